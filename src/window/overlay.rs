//! What is written over the picture: the compass, errors and notices.

use std::time::Duration;

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Ui, pos2, vec2};
use glam::Vec3;

use super::action::Action;
use super::document::Document;
use super::loader::Loaded;
use super::state::State;
use super::{style, wording};
use crate::Diagnostic;
use crate::cubemap::Face;
use crate::game::Release;
use crate::game::sky::Scene;

const NOTICE_TIME: Duration = Duration::from_secs(4);
const SHADE: Color32 = Color32::from_black_alpha(130);

pub fn show(ui: &mut Ui, views: &[Rect], state: &mut State, loaded: &Loaded) {
    let area = views[0].union(views[views.len() - 1]);
    let painter = ui.painter().clone();
    if state.shows_panel
        && state.shows_compass
        && !state.shows_welcome()
        // Its boss bar is in the same place.
        && !state.request.extras.showcase
        && let Some(release) = loaded.release
    {
        for &view in views {
            compass(&painter.with_clip_rect(view), view, &state.scene, release);
        }
    }
    if let [_, vanilla] = views {
        tag(&painter, vanilla.center_bottom() - vec2(0.0, 24.0), "vanilla", 14.0);
    }
    if loaded.renderer.is_none() && !state.shows_welcome() && loaded.errors.is_empty() {
        tag(&painter, area.center(), "Loading…", 18.0);
    }
    // The first screen has no panel to show the progress in.
    if state.shows_welcome() && state.errand_step.is_some() {
        tag(&painter, area.center_top() + vec2(0.0, 60.0), "Opening…", 18.0);
    }
    if let Some(notice) = &state.notice
        && let Some(left) = NOTICE_TIME.checked_sub(notice.since.elapsed())
    {
        tag(&painter, area.center_bottom() - vec2(0.0, 56.0), &notice.text, 15.0);
        ui.ctx().request_repaint_after(left);
    } else if state.shows_panel && loaded.mode.is_ok() && state.scene.hides_the_hour() {
        let text = "In exactly this pose, the sky has to guess the time of day, as in the game";
        tag(&painter, area.center_bottom() - vec2(0.0, 56.0), text, 14.0);
    }
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let text = if state.document.is_some() { "Drop to add or open" } else { "Drop to open" };
        tag(&painter, area.center_top() + vec2(0.0, 110.0), text, 24.0);
    }
    if state.problem.is_some() || state.drawing_error.is_some() || !loaded.errors.is_empty() {
        errors(ui, area, state, loaded);
    }
}

/// Text on a dark plate, centred on `at`.
fn tag(painter: &Painter, at: Pos2, text: &str, size: f32) {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE);
    let plate = Align2::CENTER_CENTER.anchor_size(at, text.size());
    painter.rect_filled(plate.expand2(vec2(8.0, 3.0)), 6, SHADE);
    painter.galley(plate.min, text, Color32::WHITE);
}

/// A strip of headings along the top, and each face's name at its middle.
fn compass(painter: &Painter, view: Rect, scene: &Scene, release: &Release) {
    let strip = Rect::from_center_size(view.center_top() + vec2(0.0, 22.0), vec2(300.0, 24.0));
    painter.rect_filled(strip, 12, SHADE);
    for (index, name) in (0_u8..).zip(["S", "SW", "W", "NW", "N", "NE", "E", "SE"]) {
        let offset = (45.0 * f32::from(index) - scene.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let color = Color32::WHITE.gamma_multiply((1.0 - (offset / 100.0).powi(2)).max(0.0));
        painter.text(
            strip.center() + vec2(offset * 1.4, 0.0),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(13.0),
            color,
        );
    }
    painter.circle_filled(strip.center_bottom(), 2.5, Color32::WHITE);

    let to_clip = scene.projection(view.aspect_ratio(), &release.sky) * scene.view();
    for face in Face::ALL {
        // A little above the horizon, where the land leaves it free.
        let clip = to_clip * (face.direction(glam::Vec2::ZERO) + Vec3::Y * 0.3).extend(0.0);
        if clip.w > 0.01 {
            let at = view.center() + vec2(clip.x, -clip.y) / clip.w * view.size() / 2.0;
            tag(painter, at, &face.to_string(), 13.0);
        }
    }
}

fn errors(ui: &mut Ui, area: Rect, state: &mut State, loaded: &Loaded) {
    let place = Rect::from_min_max(
        pos2(area.left() + 16.0, area.top() + 48.0),
        area.max - vec2(16.0, 16.0),
    );
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(40, 10, 14, 235))
        .corner_radius(8)
        .inner_margin(14);
    ui.scope_builder(egui::UiBuilder::new().max_rect(place), |ui| {
        frame.show(ui, |ui| {
            egui::ScrollArea::vertical().max_height(area.height() * 0.6).show(ui, |ui| {
                // An export fails for the same reason as the picture.
                let is_new = |own: &&Diagnostic| {
                    loaded.errors.iter().all(|error| error.message != own.message)
                };
                let own = state.problem.iter().chain(&state.drawing_error).filter(is_new);
                wording::show_all(ui, own.chain(&loaded.errors));
            });
            if let Some(error) = loaded.errors.first() {
                offer_layout(ui, error, state);
            }
            way_back(ui, state);
        });
    });
}

/// A button for the layout that `error` suggests, if it is about the chosen layer.
fn offer_layout(ui: &mut Ui, error: &Diagnostic, state: &mut State) {
    if let Some(layout) = wording::suggested_layout(error)
        && let Some(layer) = state.chosen_layer_mut()
        && error.message.contains(&layer.images.name())
        && ui
            .add(style::main_button(&format!("Use it as a {}", wording::word(layout.name()))))
            .clicked()
    {
        layer.layout = Some(layout);
    }
}

fn way_back(ui: &mut Ui, state: &mut State) {
    if state.problem.is_some() {
        if ui.button("Close").clicked() {
            state.problem = None;
        }
    } else if state.document.as_ref().is_some_and(Document::can_undo)
        && ui.button("Undo the last change").clicked()
    {
        state.actions.push(Action::Undo);
    }
}
