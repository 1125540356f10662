//! The list of layers, each with a bar that shows its fade through the day.

use eframe::egui::{
    self, Align2, Button, Color32, CursorIcon, FontId, Rect, Response, Sense, Stroke, Ui, pos2,
    vec2,
};

use crate::generate::{Fade, Tick};
use crate::project::LayerSpec;
use crate::window::state::State;
use crate::window::wording::clock;

const NAME_WIDTH: f32 = 102.0;
const BAR_WIDTH: f32 = 200.0;
const ROW_HEIGHT: f32 = 22.0;
/// A dragged time keeps to the clock's tens of minutes.
const STEPS_A_DAY: f32 = 144.0;

/// The layer that is drawn last is at the top.
pub fn show(ui: &mut Ui, state: &mut State) {
    ruler(ui, state);
    for index in (0..state.layers().map_or(0, <[_]>::len)).rev() {
        ui.horizontal(|ui| row(ui, state, index));
    }
}

fn ruler(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        let play = Button::new(if state.is_playing { "Pause" } else { "Play" });
        let play = ui.add_sized([48.0, 18.0], play).on_hover_text("Runs through the day, sped up");
        state.is_playing ^= play.clicked();
        let rest = NAME_WIDTH - play.rect.width() - ui.spacing().item_spacing.x;
        ui.add_sized([rest, 18.0], egui::Label::new(clock(state.time_of_day())));

        let scale = ui.allocate_response(vec2(BAR_WIDTH, 18.0), Sense::click_and_drag());
        for (quarter, name) in (0_u8..).zip(["6:00", "noon", "18:00", "midnight"]) {
            let place = scale.rect.lerp_inside([f32::from(quarter) / 4.0, 1.0]);
            let color = ui.visuals().weak_text_color();
            ui.painter().vline(place.x, place.y - 10.0..=place.y + 4.0, Stroke::new(1.0, color));
            let font = FontId::proportional(10.0);
            ui.painter().text(place + vec2(3.0, 0.0), Align2::LEFT_BOTTOM, name, font, color);
        }
        set_time(&scale, state);
    });
}

fn row(ui: &mut Ui, state: &mut State, index: usize) {
    let (is_chosen, now) = (index == state.chosen_layer, state.time_of_day());
    let Some(document) = &mut state.document else { return };
    let layer = &mut document.layers_mut(state.scene.dimension)[index];
    let name = Button::new(layer.name()).truncate().selected(is_chosen);
    let name = ui.add_sized([NAME_WIDTH, ROW_HEIGHT], name);
    let bar = ui.allocate_response(vec2(BAR_WIDTH, ROW_HEIGHT), Sense::click_and_drag());
    paint_fade(ui, bar.rect, layer, now);
    if is_chosen && let Some(fade) = &mut layer.fade {
        corners(ui, &bar, fade);
    }
    if name.clicked() {
        state.choose_layer(index);
    } else if bar.clicked() {
        state.chosen_layer = index;
    }
    set_time(&bar, state);
}

/// Follows the pointer while it is pressed on `bar`.
fn set_time(bar: &Response, state: &mut State) {
    if let Some(pointer) = bar.interact_pointer_pos() {
        let x = pointer.x.clamp(bar.rect.left(), bar.rect.right() - 1.0);
        state.set_time_of_day(time_at(bar.rect, x));
    }
}

/// Past either end of the bar, the day starts again.
fn time_at(bar: Rect, x: f32) -> Tick {
    let step = ((x - bar.left()) / bar.width() * STEPS_A_DAY).round();
    Tick::wrapping((step * Tick::DAY as f32 / STEPS_A_DAY).floor() as i64)
}

fn place_of(bar: Rect, time: Tick) -> f32 {
    bar.left() + bar.width() * time.get() as f32 / Tick::DAY as f32
}

/// How strongly the layer shows through the day, and a line at the time on screen.
fn paint_fade(ui: &Ui, bar: Rect, layer: &LayerSpec, now: Tick) {
    let mut columns = egui::Mesh::default();
    for x in (0..BAR_WIDTH as u16).step_by(2).map(|offset| bar.left() + f32::from(offset)) {
        let weight = layer.fade.map_or(1.0, |fade| fade.weight_at(time_at(bar, x + 1.0)));
        let top = bar.bottom() - bar.height() * weight * layer.opacity.get();
        let column = Rect::from_min_max(pos2(x, top), pos2(x + 2.0, bar.bottom()));
        columns.add_colored_rect(column, Color32::from_rgb(92, 148, 224));
    }
    ui.painter().rect_filled(bar, 0, Color32::from_gray(12));
    ui.painter().add(columns);
    ui.painter().vline(
        place_of(bar, now),
        bar.y_range().expand(2.0),
        Stroke::new(1.5, Color32::WHITE),
    );
}

/// A handle to drag at each of the fade's four times.
fn corners(ui: &Ui, bar: &Response, fade: &mut Fade) {
    let (top, bottom) = (bar.rect.top() + 4.0, bar.rect.bottom() - 4.0);
    let corners = [
        (bottom, "Starts to fade in"),
        (top, "Fully in"),
        (top, "Starts to fade out"),
        (bottom, "Gone"),
    ];
    for (index, (y, meaning)) in corners.into_iter().enumerate() {
        let time = fade.times()[index];
        let center = pos2(place_of(bar.rect, time), y);
        let reach = Rect::from_center_size(center, vec2(13.0, 13.0));
        let handle = ui.interact(reach, bar.id.with(index), Sense::drag());
        if let Some(pointer) = handle.interact_pointer_pos()
            && handle.drag_delta().x != 0.0
        {
            *fade = with_time(*fade, index, time_at(bar.rect, pointer.x));
        }
        let radius = if handle.hovered() || handle.dragged() { 5.5 } else { 4.0 };
        ui.painter().circle(center, radius, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
        let help = format!("{meaning} at {}", clock(time));
        handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).on_hover_text(help);
    }
}

/// `fade` with one of its times moved to `wanted`, or as far as the neighbour that is in the way.
fn with_time(fade: Fade, index: usize, wanted: Tick) -> Fade {
    let moved = |time| {
        let mut times = fade.times();
        times[index] = time;
        Fade::new(times)
    };
    let [before, after] = [3, 1].map(|step| fade.times()[(index + step) % 4]);
    let nearest = if wanted.until(before) < after.until(wanted) { before } else { after };
    moved(wanted).or(moved(nearest)).unwrap_or(fade)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_time_stops_at_its_neighbours_and_may_cross_the_morning() {
        let fade = Fade::new([12_000, 14_000, 22_000, 500].map(Tick::wrapping)).unwrap();
        let dragged = |index, to| with_time(fade, index, Tick::wrapping(to)).times()[index].get();
        assert_eq!(
            [dragged(1, 15_000), dragged(1, 11_000), dragged(1, 23_000)],
            [15_000, 12_000, 22_000]
        );
        assert_eq!([dragged(3, 23_000), dragged(3, 21_000)], [23_000, 22_000]);
    }

    #[test]
    fn every_place_on_the_bar_is_a_round_time_on_the_clock() {
        let bar = Rect::from_min_size(pos2(7.0, 0.0), vec2(BAR_WIDTH, ROW_HEIGHT));
        for x in -50_i16..250 {
            let written = toml::Value::from(time_at(bar, x.into()));
            assert!(written.as_str().is_some_and(|time| time.ends_with('0')), "{written}");
        }
    }
}
