//! The settings of the view, which are no part of any pack.

use eframe::egui::{self, Button, ComboBox, DragValue, Grid, RichText, Slider, Ui};

use crate::game::sky::{Dimension, Medium, Precipitation, day};
use crate::pack::Id;
use crate::render::Text;
use crate::render::views::clock;
use crate::window::action::Action;
use crate::window::controls::KEYS;
use crate::window::state::State;
use crate::window::style;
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
    section(ui, "Weather", true, |ui| weather(ui, state));
    section(ui, "Player", false, |ui| player(ui, state));
    section(ui, "World", false, |ui| world(ui, state));
    section(ui, "Shaders", true, |ui| shaders(ui, state, effects, targets));
    section(ui, "Keys", true, |ui| KEYS.iter().for_each(|(key, what)| keys_row(ui, key, what)));
}

fn section(ui: &mut Ui, title: &str, is_open: bool, rows: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    style::section(title).default_open(is_open).show_unindented(ui, |ui| {
        Grid::new(title)
            .num_columns(2)
            .min_col_width(74.0)
            .min_row_height(12.0)
            .spacing([6.0, 4.0])
            .show(ui, rows)
    });
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(contents);
    ui.end_row();
}

fn keys_row(ui: &mut Ui, key: &str, what: &str) {
    ui.label(RichText::new(key).size(11.0).strong());
    ui.label(RichText::new(what).size(11.0));
    ui.end_row();
}

fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    all: &[T],
    name: fn(T) -> &'static str,
) {
    let name = |value: &T| name(*value).replace('-', " ");
    row(ui, label, |ui| {
        ComboBox::from_id_salt(label).selected_text(name(value)).show_ui(ui, |ui| {
            all.iter().for_each(|one| _ = ui.selectable_value(value, *one, name(one)));
        });
    });
}

fn slider<T: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
) {
    // A value from the command line or from flying may lie outside the slider's range.
    row(ui, label, |ui| {
        _ = ui.add(Slider::new(value, range).clamping(egui::SliderClamping::Edits).max_decimals(2))
    });
}

fn time(ui: &mut Ui, state: &mut State) {
    let scene = &mut state.scene;
    let (mut days, mut tick) = (scene.time.div_euclid(DAY), scene.time.rem_euclid(DAY));
    let before = (days, tick);
    row(ui, &clock(tick), |ui| {
        _ = ui.add(
            Slider::new(&mut tick, 0.0..=DAY - 1.0)
                .clamping(egui::SliderClamping::Edits)
                .custom_formatter(|ticks, _| format!("{ticks:.0}")),
        )
    });
    row(ui, "/time set", |ui| {
        for (name, named) in
            [("day", 1000.0), ("noon", 6000.0), ("night", 13_000.0), ("midnight", 18_000.0)]
        {
            tick = if ui.small_button(name).clicked() { named } else { tick };
        }
    });
    if ui
        .add(
            Button::new(if state.is_playing { "Pause" } else { "Play" })
                .min_size([68.0, 0.0].into()),
        )
        .clicked()
    {
        state.is_playing ^= true;
    }
    ui.add(
        Slider::new(&mut state.speed, 1.0..=1000.0).logarithmic(true).max_decimals(0).suffix("×"),
    );
    ui.end_row();
    row(ui, "World's age", |ui| {
        ui.add(
            DragValue::new(&mut scene.game_time)
                .speed(20)
                .custom_formatter(|ticks, _| format!("{ticks:.0}")),
        );
        ui.checkbox(&mut state.is_day_frozen, "Freeze the day")
            .on_hover_text("As with advance_time off: only the age runs");
    });
    row(ui, "Moon", |ui| {
        let name = |phase: usize| day::MOON_PHASES[phase].replace('_', " ");
        ComboBox::from_id_salt("moon").selected_text(name(day::moon_phase(scene.time))).show_ui(
            ui,
            |ui| {
                (0..8).for_each(|phase| {
                    _ = ui.selectable_value(&mut days, phase as f64, name(phase))
                });
            },
        );
    });
    if (days, tick) != before {
        scene.time = days * DAY + tick;
    }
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
    row(ui, "", |ui| _ = ui.checkbox(&mut extras.improved_transparency, "Improved transparency"));
    row(ui, "Text", |ui| {
        let field =
            egui::TextEdit::singleline(&mut state.text).hint_text("Words, or a text component");
        let is_changed = ui.add(field.desired_width(200.0)).changed();
        match state.text.parse::<Text>() {
            Ok(text) if is_changed => {
                (extras.showcase, extras.text) = (true, (!state.text.is_empty()).then_some(text));
            }
            Ok(_) => {}
            Err(error) => {
                _ = ui.colored_label(egui::Color32::LIGHT_RED, "?").on_hover_text(error.message)
            }
        }
    });
    row(ui, "Post effect", |ui| {
        let shown = extras.post.last().map_or("none".into(), Id::to_string);
        ComboBox::from_id_salt("effect").truncate().width(200.0).selected_text(shown).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut extras.post, Vec::new(), "none");
                for effect in effects {
                    ui.selectable_value(&mut extras.post, vec![effect.clone()], effect.to_string());
                }
            },
        );
    });
    if targets.is_empty() {
        return;
    }
    row(ui, "Target", |ui| {
        let shown = state.target.as_deref().unwrap_or("the frame");
        ComboBox::from_id_salt("target").truncate().width(200.0).selected_text(shown).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut state.target, None, "the frame");
                for name in targets {
                    ui.selectable_value(&mut state.target, Some(name.clone()), name);
                }
            },
        );
    });
}
