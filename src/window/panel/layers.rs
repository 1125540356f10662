//! The layers, and the settings of the one that is chosen.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{Button, ComboBox, Ui, Vec2};

use super::form::Form;
use super::timeline;
use crate::game::sky::Dimension;
use crate::generate::MAX_LAYERS;
use crate::project::{Images, LayerSpec, Opened};
use crate::window::action::{Action, Purpose};
use crate::window::faces::Faces;
use crate::window::state::State;
use crate::window::{fields, style};

/// Four fill a row.
const BUTTON_SIZE: Vec2 = Vec2::new(73.0, 20.0);

pub fn show(ui: &mut Ui, state: &mut State, faces: &mut Faces) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut state.scene.dimension, Dimension::Overworld, "Overworld");
        ui.selectable_value(&mut state.scene.dimension, Dimension::End, "The End");
        if let Some(document) = &state.document {
            biome_menu(ui, &document.opened, &mut state.actions);
        }
    });
    match state.layers().map_or(0, <[_]>::len).checked_sub(1) {
        Some(last) => {
            state.chosen_layer = state.chosen_layer.min(last);
            timeline::show(ui, state);
        }
        None => _ = ui.label("There are no layers here yet. Drop a picture on the window."),
    }
    let Some(document) = &mut state.document else { return };
    let layers = document.layers_mut(state.scene.dimension);
    ui.horizontal(|ui| {
        ui.add_enabled_ui(layers.len() < MAX_LAYERS, |ui| add_menu(ui, &mut state.actions));
        arrange(ui, layers, &mut state.chosen_layer);
    });

    let Some(layer) = layers.get_mut(state.chosen_layer) else { return };
    let plain = LayerSpec::new(layer.images.clone());
    let mut form = Form { sets: Vec::new(), actions: &mut state.actions };
    if matches!(layer.images, Images::Colors { .. }) {
        form.show(ui, layer, &plain, &[fields::COLORS]);
    } else if layer.images.is_function() {
        form.show(ui, layer, &plain, &[fields::FILES]);
    } else {
        // Whoever has a wrong layout to mend should not have to look for it.
        let opens = std::mem::take(&mut state.reveals_pictures).then_some(true);
        style::section("Pictures").open(opens).show_unindented(ui, |ui| {
            form.sets = faces.sets().to_vec();
            if form.sets.len() > 1 || layer.set.is_some() {
                form.show(ui, layer, &plain, &[fields::SET]);
            }
            faces.show(ui, layer);
            form.show(ui, layer, &plain, fields::PICTURES);
        });
        let section = style::section("Animation");
        section.show_unindented(ui, |ui| form.show(ui, layer, &plain, fields::ANIMATION));
    }
    let section = style::section("When and how it shows").default_open(true);
    section.show_unindented(ui, |ui| form.show(ui, layer, &plain, fields::LAYER));
}

/// For a converted pack whose layers depend on the biome.
fn biome_menu(ui: &mut Ui, opened: &Opened, actions: &mut Vec<Action>) {
    if opened.biomes.is_empty() {
        return;
    }
    let name =
        |biome: Option<&String>| biome.map_or("plains".into(), |name| name.replace('_', " "));
    let others = opened.biomes.iter().filter(|biome| *biome != "plains").map(Some);
    let shown = format!("Biome: {}", name(opened.biome.as_ref()));
    let menu = ComboBox::from_id_salt("biome").width(160.0).truncate().selected_text(shown);
    let menu = menu.show_ui(ui, |ui| {
        for biome in [None].into_iter().chain(others) {
            if ui.selectable_label(biome == opened.biome.as_ref(), name(biome)).clicked() {
                actions.push(Action::Convert(biome.cloned()));
            }
        }
    });
    menu.response.on_hover_text("A sky looks the same everywhere. Choose whose layers it keeps");
}

fn add_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    MenuButton::from_button(Button::new("Add").min_size(BUTTON_SIZE)).ui(ui, |ui| {
        for (name, action) in [
            ("Pictures…", Action::Choose(Purpose::Layers { is_folder: false })),
            ("A folder of faces or frames…", Action::Choose(Purpose::Layers { is_folder: true })),
            ("Colours", Action::AddColors),
        ] {
            if ui.button(name).clicked() {
                actions.push(action);
            }
        }
    });
}

fn arrange(ui: &mut Ui, layers: &mut Vec<LayerSpec>, chosen: &mut usize) {
    let mut button =
        |name, works| ui.add_enabled(works, Button::new(name).min_size(BUTTON_SIZE)).clicked();
    if button("Up", *chosen + 1 < layers.len()) {
        layers.swap(*chosen, *chosen + 1);
        *chosen += 1;
    }
    if button("Down", (1..layers.len()).contains(chosen)) {
        layers.swap(*chosen, *chosen - 1);
        *chosen -= 1;
    }
    if button("Remove", *chosen < layers.len()) {
        layers.remove(*chosen);
    }
}
