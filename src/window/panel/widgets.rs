//! A control for each kind of value that is more than a word or a switch.

use std::path::PathBuf;

use eframe::egui::{self, CollapsingHeader, ComboBox, DragValue, Label, Slider, Ui};
use toml::Value;

use crate::cubemap::Patch;
use crate::game::{Release, Releases};
use crate::generate::{Color, Fade, Number, Rotation, Spin, Tick};
use crate::window::wording::clock;

pub fn slider(ui: &mut Ui, number: &mut f64, range: [f32; 2]) {
    let mut moved = *number;
    ui.spacing_mut().slider_width = 140.0;
    let slider = Slider::new(&mut moved, range[0].into()..=range[1].into());
    if ui.add(slider.clamping(egui::SliderClamping::Edits).max_decimals(2)).changed() {
        *number = moved;
    }
}

pub fn time(ui: &mut Ui, tick: &mut Tick) {
    let mut ticks = i64::from(tick.get());
    let drag = DragValue::new(&mut ticks)
        .speed(25)
        .custom_formatter(|ticks, _| clock(Tick::wrapping(ticks as i64)));
    ui.add(drag.custom_parser(|text| Some(text.parse::<Tick>().ok()?.get().into())));
    *tick = Tick::wrapping(ticks);
}

pub fn gradient(ui: &mut Ui, colors: &mut Vec<Color>) {
    ui.horizontal_wrapped(|ui| {
        for Color(rgba) in colors.iter_mut() {
            // The picker rounds what is see-through, even when it is not touched.
            let mut picked = *rgba;
            if ui.color_edit_button_srgba_unmultiplied(&mut picked).changed() {
                *rgba = picked;
            }
        }
        lengthen_or_shorten(ui, colors, "colour");
    });
}

pub fn fade(ui: &mut Ui, value: &mut Option<Value>) {
    let [dusk, night, dawn, morning] = Fade::NIGHT.times();
    let presets = [
        ("always", None),
        ("by day", Fade::new([dawn, morning, dusk, night])),
        ("at night", Some(Fade::NIGHT)),
    ];
    let before: Option<Fade> = value.clone().and_then(|value| value.try_into().ok());
    let mut after = before;
    ui.horizontal(|ui| {
        for (name, preset) in presets {
            ui.selectable_value(&mut after, preset, name);
        }
    });
    if let Some(mut times) = after.map(Fade::times) {
        for (name, [start, end]) in ["in", "out"].into_iter().zip(times.as_chunks_mut().0) {
            ui.horizontal(|ui| {
                ui.add_sized([22.0, 18.0], Label::new(name));
                time(ui, start);
                ui.label("to");
                time(ui, end);
            });
        }
        // A time stops where it would pass its neighbour.
        after = Fade::new(times).or(after);
    }
    if after != before {
        *value = after.and_then(|fade| Value::try_from(fade).ok());
    }
}

pub fn rotation(ui: &mut Ui, rotation: &mut Rotation) {
    let spin = if let Rotation::Spin(spin) = *rotation { spin } else { Spin::default() };
    ui.horizontal(|ui| {
        ui.selectable_value(rotation, Rotation::Still, "still");
        ui.selectable_value(rotation, Rotation::Sun, "with the sun");
        ui.selectable_value(rotation, Rotation::Spin(spin), "spin");
    });
    let Rotation::Spin(spin) = rotation else { return };
    let exact = |number: Number| {
        Value::try_from(number).ok().and_then(|value| value.as_float()).unwrap_or(0.0)
    };
    let (mut axis, mut speed) = (spin.axis.map(exact), exact(spin.speed));
    ui.add(DragValue::new(&mut speed).speed(0.05).max_decimals(2).suffix(" turns a day"));
    ui.horizontal(|ui| {
        ui.label("around");
        three_numbers(ui, &mut axis, 0.02);
    });
    ui.checkbox(&mut spin.steady, "at an even pace");
    spin.speed = speed.try_into().unwrap_or(spin.speed);
    spin.axis = axis.map(|part| part.try_into().unwrap_or_default());
}

/// For east, up and south.
pub fn three_numbers(ui: &mut Ui, numbers: &mut [f64; 3], speed: f64) {
    ui.horizontal(|ui| {
        for (number, name) in numbers.iter_mut().zip(["east", "up", "south"]) {
            ui.add(DragValue::new(number).speed(speed).max_decimals(2)).on_hover_text(name);
        }
    });
}

pub fn weather(ui: &mut Ui, shown: &mut Vec<String>) {
    ui.horizontal(|ui| {
        for weather in ["clear", "rain"] {
            let mut shows = shown.iter().any(|other| other == weather);
            if ui.checkbox(&mut shows, weather).changed() {
                shown.retain(|other| other != weather);
                shown.extend(shows.then(|| weather.to_owned()));
                shown.sort();
            }
        }
    });
}

pub fn heights(ui: &mut Ui, ranges: &mut Vec<[i32; 2]>) {
    ranges.retain_mut(|[low, high]| {
        let row = ui.horizontal(|ui| {
            ui.add(DragValue::new(low));
            ui.label("to");
            ui.add(DragValue::new(high));
            !ui.small_button("Remove").clicked()
        });
        row.inner
    });
    let name = if ranges.is_empty() { "Limit the heights" } else { "Add a range" };
    if ui.button(name).clicked() {
        ranges.push([-64, 320]);
    }
}

pub fn patches(ui: &mut Ui, patches: &mut Vec<Patch<PathBuf>>) {
    let mut removed = None;
    for (index, own) in patches.iter_mut().enumerate() {
        ui.push_id(index, |ui| patch(ui, own));
        if ui.small_button("Remove").clicked() {
            removed = Some(index);
        }
        ui.separator();
    }
    if let Some(index) = removed {
        patches.remove(index);
    }
}

fn patch(ui: &mut Ui, patch: &mut Patch<PathBuf>) {
    let name = patch.strip.file_name().unwrap_or_default();
    ui.add(Label::new(name.to_string_lossy()).truncate());
    for (name, [x, y], help) in [
        ("at", &mut patch.at, "The part's top left corner, in pixels"),
        ("size", &mut patch.size, "The part's width and height, in pixels"),
    ] {
        ui.horizontal(|ui| {
            ui.add_sized([26.0, 18.0], Label::new(name));
            ui.add(DragValue::new(x)).on_hover_text(help);
            ui.add(DragValue::new(y)).on_hover_text(help);
        });
    }
    CollapsingHeader::new("Frames").show_unindented(ui, |ui| frames(ui, &mut patch.frames));
}

/// Each is a frame's number, and the ticks that it shows for.
fn frames(ui: &mut Ui, frames: &mut Vec<[u32; 2]>) {
    for [frame, ticks] in frames.iter_mut() {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(frame).speed(0.1).prefix("frame "));
            ui.label("for");
            ui.add(DragValue::new(ticks).speed(0.1).suffix(" ticks"));
        });
    }
    ui.horizontal(|ui| lengthen_or_shorten(ui, frames, "frame"));
}

/// Buttons that repeat the last `thing` in `list`, and that remove it.
fn lengthen_or_shorten<T: Copy + Default>(ui: &mut Ui, list: &mut Vec<T>, thing: &str) {
    if ui.button("+").on_hover_text(format!("Adds a {thing}")).clicked() {
        list.push(list.last().copied().unwrap_or_default());
    }
    if list.len() > 1 && ui.button("−").on_hover_text(format!("Removes the last {thing}")).clicked()
    {
        list.pop();
    }
}

pub fn releases(ui: &mut Ui, games: &mut Releases) {
    let served = if games.is_empty() { Release::served_by_default().collect() } else { *games };
    let (Some(oldest), Some(newest)) = (served.oldest(), served.newest()) else { return };
    let mut ends = [oldest, newest];
    ui.horizontal(|ui| {
        for (index, end) in ends.iter_mut().enumerate() {
            if index > 0 {
                ui.label("to");
            }
            ComboBox::from_id_salt(index).width(76.0).selected_text(end.name).show_ui(ui, |ui| {
                for release in Release::all().rev() {
                    ui.selectable_value(end, release, release.name);
                }
            });
        }
    });
    if ends != [oldest, newest] {
        *games = ends.into_iter().collect();
    }
}
