//! The list of layers with the timeline of their fades, and the settings of the one that is chosen.

use eframe::egui::{
    self, Button, CollapsingHeader, Color32, Rect, RichText, Sense, Stroke, Ui, pos2, vec2,
};

use super::form::Form;
use crate::game::sky::{Dimension, Scene};
use crate::generate::{Color, MAX_LAYERS, Tick};
use crate::project::{Images, LayerSpec};
use crate::window::action::{Action, Purpose};
use crate::window::faces::Faces;
use crate::window::fields;
use crate::window::state::State;

const NAME_WIDTH: f32 = 110.0;
const BAR_WIDTH: f32 = 192.0;
const ROW_HEIGHT: f32 = 18.0;
/// What a new gradient starts as: a blue sky that pales towards the ground.
const FIRST_COLORS: [Color; 2] = [Color([40, 90, 200, 255]), Color([225, 240, 255, 255])];

pub fn show(ui: &mut Ui, state: &mut State, faces: &mut Faces) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut state.scene.dimension, Dimension::Overworld, "Overworld");
        ui.selectable_value(&mut state.scene.dimension, Dimension::End, "The End");
    });
    let Some(document) = &mut state.document else { return };
    let layers = document.layers_mut(state.scene.dimension);
    state.chosen_layer = state.chosen_layer.min(layers.len().saturating_sub(1));
    if layers.is_empty() {
        ui.label("There are no layers here yet. Drop a picture on the window, or add one.");
    } else {
        timeline(ui, layers, &mut state.chosen_layer, &mut state.scene);
    }
    state.reveals_pictures |= buttons(ui, layers, &mut state.chosen_layer, &mut state.actions);

    let Some(layer) = layers.get_mut(state.chosen_layer) else { return };
    let title = |text| CollapsingHeader::new(RichText::new(text).strong());
    // Whoever has a wrong layout to mend should not have to look for it.
    let opens = std::mem::take(&mut state.reveals_pictures).then_some(true);
    title("Pictures").open(opens).show_unindented(ui, |ui| {
        if !matches!(layer.images, Images::Colors { .. }) {
            faces.show(ui, layer);
        }
        Form { sets: faces.sets(), actions: &mut state.actions }.show(ui, layer, fields::PICTURES);
    });
    title("When and how it shows").default_open(true).show_unindented(ui, |ui| {
        Form { sets: &[], actions: &mut state.actions }.show(ui, layer, fields::LAYER);
    });
}

/// The layer that is drawn last is at the top.
fn timeline(ui: &mut Ui, layers: &[LayerSpec], chosen: &mut usize, scene: &mut Scene) {
    ui.horizontal(|ui| {
        ui.allocate_space(vec2(NAME_WIDTH, 12.0));
        let (_, scale) = ui.allocate_space(vec2(BAR_WIDTH, 12.0));
        for (quarter, name) in (0_u8..).zip(["6:00", "noon", "18:00", "midnight"]) {
            let at = scale.lerp_inside([f32::from(quarter) / 4.0, 0.5]);
            let (font, color) = (egui::FontId::proportional(10.0), ui.visuals().weak_text_color());
            ui.painter().text(at, egui::Align2::LEFT_CENTER, name, font, color);
        }
    });
    for (index, layer) in layers.iter().enumerate().rev() {
        ui.horizontal(|ui| {
            let name = Button::new(layer.name()).truncate().selected(index == *chosen);
            let name = ui.add_sized([NAME_WIDTH, ROW_HEIGHT], name);
            let (bar, response) =
                ui.allocate_exact_size(vec2(BAR_WIDTH, ROW_HEIGHT), Sense::click_and_drag());
            let day = f64::from(Tick::DAY);
            if let Some(pointer) = response.interact_pointer_pos() {
                let share = ((pointer.x - bar.left()) / bar.width()).clamp(0.0, 0.9999);
                scene.time = (scene.time.div_euclid(day) + f64::from(share)) * day;
            }
            if name.clicked() || response.clicked() {
                *chosen = index;
            }
            paint_fade(ui, bar, layer, (scene.time.rem_euclid(day) / day) as f32);
        });
    }
}

/// How strongly the layer shows through the day, and a line at the share of it that is `now`.
fn paint_fade(ui: &Ui, bar: Rect, layer: &LayerSpec, now: f32) {
    const STEPS: u8 = 96;
    let painter = ui.painter();
    painter.rect_filled(bar, 0, Color32::from_gray(12));
    for step in 0..STEPS {
        let [start, end] = [step, step + 1].map(|step| f32::from(step) / f32::from(STEPS));
        let tick = Tick::wrapping((start * Tick::DAY as f32) as i64);
        let strength = layer.opacity.get() * layer.fade.map_or(1.0, |fade| fade.weight_at(tick));
        let column = Rect::from_min_max(
            bar.lerp_inside([start, 1.0 - strength]),
            bar.lerp_inside([end, 1.0]),
        );
        if strength > 0.0 {
            painter.rect_filled(column, 0, Color32::from_rgb(92, 148, 224));
        }
    }
    let x = bar.lerp_inside([now, 0.0]).x;
    painter.line_segment(
        [pos2(x, bar.top() - 2.0), pos2(x, bar.bottom() + 2.0)],
        Stroke::new(1.5, Color32::WHITE),
    );
}

/// Tells whether a layer was added whose colours have yet to be chosen.
fn buttons(
    ui: &mut Ui,
    layers: &mut Vec<LayerSpec>,
    chosen: &mut usize,
    actions: &mut Vec<Action>,
) -> bool {
    let mut is_to_be_edited = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        let mut button = |name, works| ui.add_enabled(works, Button::new(name)).clicked();
        for (name, is_folder) in [("Add…", false), ("Folder…", true)] {
            if button(name, layers.len() < MAX_LAYERS) {
                actions.push(Action::Choose(Purpose::Layers { is_folder }));
            }
        }
        if button("Colours", layers.len() < MAX_LAYERS) {
            *chosen = layers.len();
            layers.push(LayerSpec::new(Images::Colors { colors: FIRST_COLORS.into() }));
            is_to_be_edited = true;
        }
        if button("Up", *chosen + 1 < layers.len()) {
            layers.swap(*chosen, *chosen + 1);
            *chosen += 1;
        }
        if button("Down", *chosen > 0) {
            layers.swap(*chosen, *chosen - 1);
            *chosen -= 1;
        }
        if button("Remove", !layers.is_empty()) {
            layers.remove(*chosen);
        }
    });
    is_to_be_edited
}
