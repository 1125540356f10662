//! The panel of settings.

use eframe::egui::{
    self, Button, CollapsingHeader, Color32, ComboBox, DragValue, Grid, RichText, Slider, Ui,
};

use super::controls::KEYS;
use super::loader::Loaded;
use super::state::{Action, State};
use crate::game::Release;
use crate::game::sky::{Dimension, Medium, Precipitation, day};
use crate::generate::Mode;
use crate::render::views::clock;
use crate::world::Block;

const DAY: f64 = day::TICKS as f64;

pub fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = Color32::from_rgb(22, 25, 33);
        style.visuals.selection.bg_fill = Color32::from_rgb(52, 104, 186);
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        style.visuals.slider_trailing_fill = true;
        style.spacing.slider_width = 170.0;
        style.spacing.item_spacing.x = 5.0;
        style.spacing.item_spacing.y = 5.0;
    });
}

pub fn show(ui: &mut Ui, state: &mut State, loaded: &Loaded, frame_rate: Option<f32>) {
    if frame_rate.is_some() {
        // One more frame, to say that no more are coming.
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(600));
    }
    let frame = egui::Frame::NONE.inner_margin(12);
    egui::Panel::right("settings").exact_size(340.0).resizable(false).frame(frame).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.weak(frame_rate.map_or("idle".into(), |rate| format!("{rate:.0} fps")));
                    let name =
                        egui::Label::new(RichText::new(&loaded.name).heading().strong()).truncate();
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(name)
                    });
                });
            });
            pack(ui, state, loaded);
            section(ui, "Time", true, |ui| time(ui, state));
            section(ui, "Weather", true, |ui| weather(ui, state));
            section(ui, "Player", false, |ui| player(ui, state));
            section(ui, "World", false, |ui| world(ui, state));
            section(ui, "Keys", true, |ui| {
                KEYS.iter().for_each(|(key, what)| keys_row(ui, key, what))
            });
        });
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, rows: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show_unindented(
        ui,
        |ui| {
            Grid::new(title)
                .num_columns(2)
                .min_col_width(74.0)
                .min_row_height(12.0)
                .spacing([6.0, 4.0])
                .show(ui, rows)
        },
    );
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

fn pack(ui: &mut Ui, state: &mut State, loaded: &Loaded) {
    ui.horizontal(|ui| {
        for (mode, name) in Mode::ALL.into_iter().zip(["0  Vanilla", "1  Turning", "2  Still"]) {
            let button =
                Button::new(name).selected(loaded.mode == Ok(mode)).min_size([102.0, 26.0].into());
            if ui.add_enabled(loaded.mode.is_ok(), button).clicked() {
                state.actions.push(Action::SwitchMode(mode));
            }
        }
    });
    if let Err(reason) = &loaded.mode {
        ui.weak(reason);
    }
    ui.horizontal(|ui| {
        let release = state.request.release.or(loaded.release).map_or("", |release| release.name);
        ComboBox::from_id_salt("release").width(102.0).selected_text(release).show_ui(ui, |ui| {
            for release in Release::all() {
                let name =
                    format!("{release}{}", if release.provisional { " (provisional)" } else { "" });
                ui.selectable_value(&mut state.request.release, Some(release), name);
            }
        });
        ui.checkbox(&mut state.request.beside_vanilla, "Beside vanilla");
    });
    ui.horizontal(|ui| {
        let buttons = [
            ("Screenshot", true, Action::Screenshot),
            ("Export pack", loaded.mode.is_ok(), Action::Export),
            ("Copy command", true, Action::CopyCommand),
        ];
        let clicked = buttons.into_iter().filter(|(name, works, _)| {
            ui.add_enabled(*works, Button::new(*name).min_size([102.0, 0.0].into())).clicked()
        });
        state.actions.extend(clicked.map(|(.., action)| action));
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
                .custom_formatter(|it, _| format!("{it:.0}")),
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
                .custom_formatter(|it, _| format!("{it:.0}")),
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
