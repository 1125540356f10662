//! The settings of the view, which are no part of any pack.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{
    Button, Color32, ComboBox, DragValue, Grid, RichText, Slider, SliderClamping, TextEdit, Ui,
};

use crate::game::sky::{Dimension, Medium, Precipitation, Scene, day};
use crate::generate::Tick;
use crate::pack::Id;
use crate::render::{Extras, Text};
use crate::window::action::Action;
use crate::window::controls::KEYS;
use crate::window::state::State;
use crate::window::style;
use crate::window::wording::{clock, word};
use crate::world::Block;

const DAY: f64 = day::TICKS as f64;

/// `effects` are the post effects that could be run, and `targets` belong to those that are.
pub fn show(ui: &mut Ui, state: &mut State, effects: &[Id], targets: &[String]) {
    ui.horizontal(|ui| {
        for (name, action) in
            [("Screenshot", Action::Screenshot), ("Copy command", Action::CopyCommand)]
        {
            if ui.button(name).clicked() {
                state.actions.push(action);
            }
        }
    });
    section(ui, "Time", true, |ui| time(ui, state));
    section(ui, "Shaders", state.document.is_none(), |ui| shaders(ui, state, effects, targets));
    section(ui, "Weather", true, |ui| weather(ui, state));
    section(ui, "Player", false, |ui| player(ui, state));
    section(ui, "World", false, |ui| world(ui, state));
    section(ui, "Keys", true, keys);
}

fn section(ui: &mut Ui, title: &str, is_open: bool, rows: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    let grid = Grid::new(title).num_columns(2).min_col_width(74.0).min_row_height(12.0);
    let header = style::section(title).default_open(is_open);
    header.show_unindented(ui, |ui| grid.spacing([6.0, 4.0]).show(ui, rows));
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) {
    ui.label(label);
    ui.horizontal(contents);
    ui.end_row();
}

fn keys(ui: &mut Ui) {
    for (key, meaning) in KEYS {
        ui.label(RichText::new(key).size(11.0).strong());
        ui.label(RichText::new(meaning).size(11.0));
        ui.end_row();
    }
}

fn menu(ui: &mut Ui, label: &str, shown: String, entries: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(label).truncate().width(170.0).selected_text(shown);
    row(ui, label, |ui| menu.show_ui(ui, entries));
}

fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    all: &[T],
    name: fn(T) -> &'static str,
) {
    menu(ui, label, word(name(*value)), |ui| {
        for &one in all {
            ui.selectable_value(value, one, word(name(one)));
        }
    });
}

fn slider<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>) {
    // A value from the command line or from flying may lie outside the slider's range.
    let slider = Slider::new(value, range).clamping(SliderClamping::Edits);
    row(ui, label, |ui| ui.add(slider.max_decimals(2)));
}

fn time(ui: &mut Ui, state: &mut State) {
    let mut tick = state.time_of_day().get();
    row(ui, &clock(state.time_of_day()), |ui| {
        if ui.add(Slider::new(&mut tick, 0..=Tick::DAY - 1)).changed() {
            state.set_time_of_day(Tick::wrapping(tick.into()));
        }
    });
    row(ui, "/time set", |ui| {
        for (name, tick) in [("day", 1000), ("noon", 6000), ("night", 13_000), ("midnight", 18_000)]
        {
            if ui.small_button(name).clicked() {
                state.set_time_of_day(Tick::wrapping(tick));
            }
        }
    });
    let play = Button::new(if state.is_playing { "Pause" } else { "Play" });
    state.is_playing ^= ui.add(play.min_size([68.0, 0.0].into())).clicked();
    let speed = Slider::new(&mut state.speed, 1.0..=1000.0).logarithmic(true);
    ui.add(speed.max_decimals(0).suffix("×"));
    ui.end_row();
    row(ui, "World's age", |ui| {
        let age = DragValue::new(&mut state.scene.game_time).speed(20);
        ui.add(age.custom_formatter(|ticks, _| format!("{ticks:.0}")));
        ui.checkbox(&mut state.is_day_frozen, "Freeze the day")
            .on_hover_text("Play then only ages the world, as when the day cycle is switched off");
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut state.plays_animations, "Play animations")
            .on_hover_text("Lets the world get older at the game's own speed");
    });
    moon(ui, &mut state.scene);
}

/// Its phase goes by the number of the day.
fn moon(ui: &mut Ui, scene: &mut Scene) {
    let name = |phase: usize| day::MOON_PHASES[phase].replace('_', " ");
    let current = day::moon_phase(scene.time);
    menu(ui, "Moon", name(current), |ui| {
        for phase in 0..day::MOON_PHASES.len() {
            if ui.selectable_label(phase == current, name(phase)).clicked() {
                scene.time = phase as f64 * DAY + scene.time.rem_euclid(DAY);
            }
        }
    });
}

fn weather(ui: &mut Ui, state: &mut State) {
    slider(ui, "Rain", &mut state.scene.rain, 0.0..=1.0);
    slider(ui, "Thunder", &mut state.scene.thunder, 0.0..=1.0);
    choice(
        ui,
        "Falls as",
        &mut state.scene.precipitation,
        &Precipitation::ALL,
        Precipitation::name,
    );
}

fn player(ui: &mut Ui, state: &mut State) {
    let scene = &mut state.scene;
    slider(ui, "Yaw", &mut scene.yaw, -180.0..=180.0);
    slider(ui, "Pitch", &mut scene.pitch, -90.0..=90.0);
    slider(ui, "Field of view", &mut scene.fov, 30.0..=110.0);
    slider(ui, "Eye height", &mut scene.eye_y, -64.0..=320.0);
    slider(ui, "Damage tilt", &mut scene.tilt, 0.0..=14.0);
    slider(ui, "Brightness", &mut scene.gamma, 0.0..=1.0);
    choice(ui, "Inside", &mut scene.medium, &Medium::ALL, Medium::name);
    row(ui, "", |ui| {
        if ui.checkbox(&mut state.is_walking, "Walking").changed() {
            scene.bob = 0.0;
        }
        ui.checkbox(&mut scene.night_vision, "Night vision");
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut scene.blindness, "Blindness");
        ui.checkbox(&mut scene.darkness, "Darkness");
    });
}

fn world(ui: &mut Ui, state: &mut State) {
    choice(ui, "Dimension", &mut state.scene.dimension, &Dimension::ALL, Dimension::name);
    slider(ui, "Chunks", &mut state.scene.chunks, 2..=32);
    row(ui, "", |ui| {
        ui.checkbox(&mut state.request.ground, "Ground");
        ui.checkbox(&mut state.shows_compass, "Compass");
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut state.scene.no_clouds, "No clouds");
        ui.checkbox(&mut state.scene.flat_light, "Flat light");
    });
    row(ui, "Place", |ui| {
        for (block, name) in
            [(Block::Torch, "Torch"), (Block::Planks, "Planks"), (Block::Stone, "Stone")]
        {
            ui.selectable_value(&mut state.held_block, block, name);
        }
    });
}

fn shaders(ui: &mut Ui, state: &mut State, effects: &[Id], targets: &[String]) {
    let extras = &mut state.request.extras;
    row(ui, "", |ui| {
        ui.checkbox(&mut extras.showcase, "Showcase")
            .on_hover_text("Text, menus, items, entities and particles");
    });
    row(ui, "", |ui| ui.checkbox(&mut extras.improved_transparency, "Improved transparency"));
    row(ui, "Text", |ui| text_field(ui, &mut state.text, extras));
    menu(ui, "Post effect", extras.post.last().map_or("none".into(), Id::to_string), |ui| {
        ui.selectable_value(&mut extras.post, Vec::new(), "none");
        for effect in effects {
            ui.selectable_value(&mut extras.post, vec![effect.clone()], effect.to_string());
        }
    });
    if !targets.is_empty() {
        menu(ui, "Target", state.target.clone().unwrap_or("the frame".into()), |ui| {
            ui.selectable_value(&mut state.target, None, "the frame");
            for name in targets {
                ui.selectable_value(&mut state.target, Some(name.clone()), name);
            }
        });
    }
}

fn text_field(ui: &mut Ui, typed: &mut String, extras: &mut Extras) {
    let field = TextEdit::singleline(typed).hint_text("Words, or a text component");
    let is_changed = ui.add(field.desired_width(200.0)).changed();
    match typed.parse::<Text>() {
        Ok(text) if is_changed => {
            extras.showcase = true;
            extras.text = (!typed.is_empty()).then_some(text);
        }
        Ok(_) => {}
        Err(error) => _ = ui.colored_label(Color32::LIGHT_RED, "?").on_hover_text(error.message),
    }
}
