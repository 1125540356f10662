//! The panel beside the picture.

mod form;
mod layers;
mod timeline;
mod top;
mod view;
mod widgets;

use eframe::egui::{self, Color32, Ui};

use super::faces::Faces;
use super::loader::Loaded;
use super::picture::Picture;
use super::state::{State, Tab};
use super::{fields, style, wording};
use crate::generate::Settings;
use crate::project::PackSpec;
use form::Form;

const WIDTH: f32 = 340.0;

pub fn show(ui: &mut Ui, state: &mut State, loaded: &Loaded, faces: &mut Faces, picture: &Picture) {
    let frame_rate = picture.frame_rate();
    if frame_rate.is_some() {
        // One more frame, to say that no more are coming.
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(600));
    }
    let frame = egui::Frame::NONE.inner_margin(12);
    egui::Panel::right("settings").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        top::title(ui, state, frame_rate);
        top::files(ui, state);
        top::mode(ui, state, loaded);
        top::release(ui, state, loaded);
        ui.separator();
        warnings(ui, state, loaded, picture);
        if state.document.is_some() {
            top::tabs(ui, state);
        }
        let area = egui::ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false);
        area.show(ui, |ui| tab(ui, state, loaded, faces, picture));
    });
}

/// At the foot of the panel, so that the controls stay where they are when one comes or goes.
fn warnings(ui: &mut Ui, state: &State, loaded: &Loaded, picture: &Picture) {
    let losses = state.document.as_ref().and_then(|document| document.opened.warning());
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
    let mut form = Form { sets: Vec::new(), actions: &mut state.actions };
    match (state.tab, &mut state.document) {
        (Tab::View, _) | (_, None) => view::show(ui, state, &loaded.effects, &picture.target_names),
        (Tab::Layers, _) => layers::show(ui, state, faces),
        (Tab::Pack, Some(document)) => {
            form.show(ui, &mut document.opened.project.pack, &PackSpec::default(), fields::PACK)
        }
        (Tab::Sky, Some(document)) => {
            let sky = &mut document.opened.project.sky;
            form.show(ui, sky, &Settings::default(), &fields::of_sky(false));
            let title = style::section("Advanced");
            title.show_unindented(ui, |ui| {
                form.show(ui, sky, &Settings::default(), &fields::of_sky(true))
            });
        }
    }
}
