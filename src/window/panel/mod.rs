//! The panel beside the picture.

mod form;
mod layers;
mod view;
mod widgets;

use eframe::egui::{self, Button, Color32, ComboBox, ProgressBar, RichText, Ui};

use super::action::{Action, Purpose};
use super::faces::Faces;
use super::loader::Loaded;
use super::picture::Picture;
use super::state::{State, Tab};
use super::{fields, shipping, style, wording};
use crate::game::Release;
use crate::generate::Mode;
use form::Form;

const WIDTH: f32 = 340.0;
/// Three fill a row.
const BUTTON_WIDTH: f32 = 102.0;

pub fn show(ui: &mut Ui, state: &mut State, loaded: &Loaded, faces: &mut Faces, picture: &Picture) {
    let frame_rate = picture.frame_rate();
    if frame_rate.is_some() {
        // One more frame, to say that no more are coming.
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(600));
    }
    let frame = egui::Frame::NONE.inner_margin(12);
    egui::Panel::right("settings").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        title(ui, state, frame_rate);
        files(ui, state);
        showing(ui, state, loaded);
        ui.separator();
        warnings(ui, state, loaded, picture);
        if state.document.is_some() {
            ui.horizontal(|ui| {
                for (tab, name) in [
                    (Tab::Layers, "Layers"),
                    (Tab::Sky, "Sky"),
                    (Tab::Pack, "Pack"),
                    (Tab::View, "View"),
                ] {
                    if ui
                        .add_sized([75.0, 22.0], Button::new(name).selected(state.tab == tab))
                        .clicked()
                    {
                        state.tab = tab;
                    }
                }
            });
        }
        let area = egui::ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false);
        area.show(ui, |ui| tab(ui, state, loaded, faces, picture));
    });
}

/// The name, and what is being worked on.
fn title(ui: &mut Ui, state: &State, frame_rate: Option<f32>) {
    let step = state.errand_step.or(state.loading_step);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if let Some(step) = step {
                let bar = ProgressBar::new(step.share_done).text(step.name).animate(true);
                ui.add(bar.desired_width(110.0));
            } else {
                ui.weak(frame_rate.map_or(String::new(), |rate| format!("{rate:.0} fps")));
            }
            let name = egui::Label::new(RichText::new(state.title()).heading().strong()).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
        });
    });
}

fn files(ui: &mut Ui, state: &mut State) {
    let (document, actions) = (state.document.as_ref(), &mut state.actions);
    let mut button = |ui: &mut Ui, name, width: f32, works, action| {
        if ui.add_enabled(works, Button::new(name).min_size([width, 22.0].into())).clicked() {
            actions.push(action);
        }
    };
    ui.horizontal(|ui| {
        button(ui, "Open…", 56.0, true, Action::Choose(Purpose::Open { is_folder: false }));
        button(ui, "Folder…", 62.0, true, Action::Choose(Purpose::Open { is_folder: true }));
        button(ui, "Save", 50.0, document.is_some(), Action::Save);
        button(
            ui,
            "Undo",
            50.0,
            document.is_some_and(|document| document.can_undo()),
            Action::Undo,
        );
        button(
            ui,
            "Redo",
            50.0,
            document.is_some_and(|document| document.can_redo()),
            Action::Redo,
        );
    });
    let can_ship = document.is_some() && state.errand_step.is_none();
    ui.horizontal(|ui| {
        button(ui, "Export…", 78.0, can_ship, Action::Export);
        button(ui, "Install", 78.0, can_ship, Action::Install);
        button(ui, "Add to a server pack…", 148.0, can_ship, Action::Choose(Purpose::ServerPack));
    });
}

/// The mode and the release.
fn showing(ui: &mut Ui, state: &mut State, loaded: &Loaded) {
    let current = state
        .document
        .as_ref()
        .map_or(loaded.mode.clone(), |document| Ok(document.opened.project.sky.mode));
    ui.horizontal(|ui| {
        for (mode, name) in Mode::ALL.into_iter().zip(["0  Vanilla", "1  Turning", "2  Still"]) {
            let button = Button::new(name)
                .selected(current == Ok(mode))
                .min_size([BUTTON_WIDTH, 22.0].into());
            let button = ui.add_enabled(current.is_ok(), button);
            if button.on_disabled_hover_text(current.clone().err().unwrap_or_default()).clicked() {
                state.actions.push(Action::SwitchMode(mode));
            }
        }
    });
    ui.horizontal(|ui| {
        let shown = state.request.release.or(loaded.release).map_or("", |release| release.name);
        ComboBox::from_id_salt("release")
            .width(BUTTON_WIDTH)
            .height(480.0)
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for release in Release::all().rev() {
                    let name = format!(
                        "{release}{}",
                        if release.provisional { " (provisional)" } else { "" }
                    );
                    ui.selectable_value(&mut state.request.release, Some(release), name);
                }
            });
        ui.checkbox(&mut state.request.beside_vanilla, "Beside vanilla");
    });
}

/// At the foot of the panel, so that the controls stay where they are when one comes or goes.
fn warnings(ui: &mut Ui, state: &State, loaded: &Loaded, picture: &Picture) {
    let losses = state.document.as_ref().and_then(|document| shipping::losses(&document.opened));
    let all: Vec<_> = losses.iter().chain(&loaded.warnings).chain(&picture.unrun).collect();
    if all.is_empty() {
        return;
    }
    let frame =
        egui::Frame::NONE.fill(Color32::from_rgb(44, 38, 22)).inner_margin(8).corner_radius(6);
    let panel = egui::Panel::bottom("warnings").frame(frame).resizable(true).default_size(130.0);
    panel.show(ui, |ui| {
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        area.show(ui, |ui| wording::show_all(ui, all));
    });
}

fn tab(ui: &mut Ui, state: &mut State, loaded: &Loaded, faces: &mut Faces, picture: &Picture) {
    let mut form = Form { sets: &[], actions: &mut state.actions };
    match (state.tab, &mut state.document) {
        (Tab::View, _) | (_, None) => view::show(ui, state, &loaded.effects, &picture.target_names),
        (Tab::Layers, _) => layers::show(ui, state, faces),
        (Tab::Pack, Some(document)) => {
            form.show(ui, &mut document.opened.project.pack, fields::PACK)
        }
        (Tab::Sky, Some(document)) => {
            let sky = &mut document.opened.project.sky;
            form.show(ui, sky, &fields::of_sky(false));
            let title = style::section("Advanced");
            title.show_unindented(ui, |ui| form.show(ui, sky, &fields::of_sky(true)));
        }
    }
}
