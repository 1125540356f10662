//! Controls for the keys of `skywright.toml`. They work on TOML values, so whatever they set is
//! checked by the code that reads the file.

use eframe::egui::{self, Checkbox, ComboBox, DragValue, RichText, Slider, TextEdit, Ui};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::cubemap::Layout;
use crate::game::{Release, Releases};
use crate::generate::{Color, Control, Fade, Rotation, Spin, Tick};
use crate::project::Images;
use crate::render::views::clock;
use crate::window::fields::{Field, Widget};
use crate::window::state::{Action, Purpose};
use crate::window::wording::{label, word};

const LABEL_WIDTH: f32 = 96.0;

pub struct Form<'a> {
    /// The skies in the folder of the layer that is shown.
    pub sets: &'a [String],
    pub actions: &'a mut Vec<Action>,
}

impl Form<'_> {
    /// Shows the `fields` of `subject`. A value that a project file could not hold changes nothing.
    pub fn show<T: Serialize + DeserializeOwned>(
        &mut self,
        ui: &mut Ui,
        subject: &mut T,
        fields: &[Field],
    ) {
        let Ok(before) = Table::try_from(&*subject) else { return };
        let mut table = before.clone();
        for field in fields {
            let mut value = table.remove(field.key);
            ui.push_id(field.key, |ui| self.row(ui, field, &mut value));
            table.extend(value.map(|value| (field.key.to_owned(), value)));
        }
        if table != before
            && let Ok(changed) = table.try_into()
        {
            *subject = changed;
        }
    }

    fn row(&mut self, ui: &mut Ui, field: &Field, value: &mut Option<Value>) {
        ui.horizontal_top(|ui| {
            let name = egui::Label::new(RichText::new(label(field.key)).strong());
            ui.allocate_ui_with_layout(
                [LABEL_WIDTH, 18.0].into(),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(name);
                },
            );
            ui.vertical(|ui| self.widget(ui, field, value));
        });
        let mut help = format!("{}.", field.help);
        if let Widget::Plain(Control::Choice(choices)) = field.widget
            && let Some(choice) =
                choices.iter().find(|choice| Some(choice.word) == text(value).as_deref())
            && !choice.help.is_empty()
        {
            help += &format!(" {}.", choice.help);
        }
        ui.label(RichText::new(help).size(11.0).weak());
        ui.add_space(2.0);
    }

    fn widget(&mut self, ui: &mut Ui, field: &Field, value: &mut Option<Value>) {
        match field.widget {
            Widget::Plain(Control::Choice(choices)) => {
                menu(ui, value, false, choices.iter().map(|choice| (choice.word, choice.help)));
            }
            Widget::Plain(Control::Number { range, .. }) => {
                typed(value, 0.0, |number| slider(ui, number, *range))
            }
            Widget::Plain(Control::Time) => typed(value, Tick::NOON, |tick| time(ui, tick)),
            Widget::Plain(Control::Switch) => {
                typed(value, false, |is_on| _ = ui.add(Checkbox::without_text(is_on)))
            }
            Widget::Plain(Control::Body) => self.body(ui, field.key, value),
            Widget::Automatic(words) => menu(ui, value, true, words.iter().map(|word| (*word, ""))),
            Widget::AutomaticNumber(range) => {
                let mut is_automatic = value.is_none();
                if ui.checkbox(&mut is_automatic, "automatic").changed() {
                    *value = (!is_automatic).then_some(0.0.into());
                }
                if !is_automatic {
                    typed(value, 0.0, |number| slider(ui, number, range));
                }
            }
            Widget::Text => {
                let mut typed = text(value).unwrap_or_default();
                if ui.add(TextEdit::singleline(&mut typed)).changed() {
                    *value = (!typed.is_empty()).then(|| typed.into());
                }
            }
            Widget::Color => typed(value, Color::WHITE, |Color([rgb @ .., _])| {
                _ = ui.color_edit_button_srgb(rgb)
            }),
            Widget::Images => self.images(ui, value),
            Widget::Layout => menu(
                ui,
                value,
                true,
                Layout::ALL.map(|layout| (layout.name(), layout.description())),
            ),
            Widget::Set => {
                menu(ui, value, true, self.sets.iter().map(|set| (set.as_str(), "")));
                // A sky may be called by a number.
                *value = text(value).map(Value::String);
            }
            Widget::Fade => fade(ui, value),
            Widget::Rotation => typed(value, Rotation::Still, |turning| rotation(ui, turning)),
            Widget::Angles => typed(value, [0.0; 3], |angles| three_numbers(ui, angles, 1.0)),
            Widget::Weather => typed(value, Vec::new(), |shown| weather(ui, shown)),
            Widget::Heights => typed(value, Vec::new(), |ranges| heights(ui, ranges)),
            Widget::Releases => typed(value, Releases::default(), |games| releases(ui, games)),
        }
    }

    fn body(&mut self, ui: &mut Ui, key: &'static str, value: &mut Option<Value>) {
        let current = text(value).unwrap_or_default();
        ui.horizontal(|ui| {
            for choice in ["keep", "hide"] {
                if ui.selectable_label(current == choice, choice).clicked() {
                    *value = Some(choice.into());
                }
            }
            let is_picture = !["keep", "hide"].contains(&current.as_str());
            let button = ui.selectable_label(is_picture, "a picture…");
            if button.clicked() {
                self.actions.push(Action::Choose(Purpose::Body(key)));
            }
            if is_picture {
                button.on_hover_text(&current);
            }
        });
    }

    fn images(&mut self, ui: &mut Ui, value: &mut Option<Value>) {
        typed(value, Images::List(Vec::new()), |images| match images {
            Images::Colors { colors } => gradient(ui, colors),
            images => _ = ui.add(egui::Label::new(images.name()).truncate()),
        });
        ui.horizontal(|ui| {
            for (name, is_folder) in [("Pictures…", false), ("A folder…", true)] {
                if ui.button(name).clicked() {
                    self.actions.push(Action::Choose(Purpose::Images { is_folder }));
                }
            }
        });
    }
}

/// A word, a whole number or a truth value, as it is written.
fn text(value: &Option<Value>) -> Option<String> {
    value.as_ref().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
}

/// Lets `edit` work on `value` as a `T`.
fn typed<T: Serialize + DeserializeOwned + PartialEq + Clone>(
    value: &mut Option<Value>,
    default: T,
    edit: impl FnOnce(&mut T),
) {
    let before = value.clone().and_then(|value| value.try_into().ok()).unwrap_or(default);
    let mut after = before.clone();
    edit(&mut after);
    if after != before {
        *value = Value::try_from(after).ok();
    }
}

/// Each of `choices` is a word and its explanation.
fn menu<'a>(
    ui: &mut Ui,
    value: &mut Option<Value>,
    may_be_automatic: bool,
    choices: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    let current = text(value);
    let shown = current.as_deref().map_or("automatic".into(), word);
    ComboBox::from_id_salt("menu")
        .width(150.0)
        .height(400.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            if may_be_automatic {
                ui.selectable_value(value, None, "automatic");
            }
            for (choice, help) in choices {
                let entry = ui.selectable_label(current.as_deref() == Some(choice), word(choice));
                if entry.clicked() {
                    let number =
                        choice.parse().ok().filter(|number: &i64| number.to_string() == choice);
                    let parsed =
                        number.map(Value::Integer).or(choice.parse().ok().map(Value::Boolean));
                    *value = Some(parsed.unwrap_or_else(|| choice.into()));
                }
                if !help.is_empty() {
                    entry.on_hover_text(help);
                }
            }
        });
}

fn slider(ui: &mut Ui, number: &mut f64, range: [f32; 2]) {
    let mut moved = *number;
    ui.spacing_mut().slider_width = 140.0;
    let slider = Slider::new(&mut moved, range[0].into()..=range[1].into());
    if ui.add(slider.clamping(egui::SliderClamping::Edits).max_decimals(2)).changed() {
        *number = moved;
    }
}

fn time(ui: &mut Ui, tick: &mut Tick) {
    let mut ticks = i64::from(tick.get());
    let drag = DragValue::new(&mut ticks).speed(25).custom_formatter(|ticks, _| clock(ticks));
    ui.add(drag.custom_parser(|text| Some(text.parse::<Tick>().ok()?.get().into())));
    *tick = Tick::wrapping(ticks);
}

fn gradient(ui: &mut Ui, colors: &mut Vec<Color>) {
    ui.horizontal_wrapped(|ui| {
        for Color([rgb @ .., _]) in colors.iter_mut() {
            ui.color_edit_button_srgb(rgb);
        }
        if ui.button("More").clicked() {
            colors.push(colors.last().copied().unwrap_or_default());
        }
        if colors.len() > 1 && ui.button("Fewer").clicked() {
            colors.pop();
        }
    });
}

fn fade(ui: &mut Ui, value: &mut Option<Value>) {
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
                time(ui, start);
                ui.label("to");
                time(ui, end);
                ui.label(name);
            });
        }
        // A time stops where it would pass its neighbour.
        after = Fade::new(times).or(after);
    }
    if after != before {
        *value = after.and_then(|fade| Value::try_from(fade).ok());
    }
}

fn rotation(ui: &mut Ui, rotation: &mut Rotation) {
    let spin = if let Rotation::Spin(spin) = *rotation { spin } else { Spin::default() };
    ui.horizontal(|ui| {
        ui.selectable_value(rotation, Rotation::Still, "still");
        ui.selectable_value(rotation, Rotation::Sun, "with the sun");
        ui.selectable_value(rotation, Rotation::Spin(spin), "spin");
    });
    let Rotation::Spin(spin) = rotation else { return };
    let exact = |number: crate::generate::Number| {
        Value::try_from(number).ok().and_then(|value| value.as_float()).unwrap_or(0.0)
    };
    let (mut axis, mut speed) = (spin.axis.map(exact), exact(spin.speed));
    ui.add(DragValue::new(&mut speed).speed(0.05).max_decimals(2).suffix(" turns a day"));
    ui.horizontal(|ui| {
        ui.label("about");
        three_numbers(ui, &mut axis, 0.02);
    });
    ui.checkbox(&mut spin.steady, "at an even pace");
    spin.speed = speed.try_into().unwrap_or(spin.speed);
    spin.axis = axis.map(|part| part.try_into().unwrap_or_default());
}

/// For east, up and south.
fn three_numbers(ui: &mut Ui, numbers: &mut [f64; 3], speed: f64) {
    ui.horizontal(|ui| {
        for (number, name) in numbers.iter_mut().zip(["east", "up", "south"]) {
            ui.add(DragValue::new(number).speed(speed).max_decimals(2)).on_hover_text(name);
        }
    });
}

fn weather(ui: &mut Ui, shown: &mut Vec<String>) {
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

fn heights(ui: &mut Ui, ranges: &mut Vec<[i32; 2]>) {
    ranges.retain_mut(|[low, high]| {
        let row = ui.horizontal(|ui| {
            ui.add(DragValue::new(low));
            ui.label("to");
            ui.add(DragValue::new(high));
            !ui.small_button("Remove").clicked()
        });
        row.inner
    });
    if ui
        .button(if ranges.is_empty() { "All heights: limit them" } else { "Add a range" })
        .clicked()
    {
        ranges.push([-64, 320]);
    }
}

fn releases(ui: &mut Ui, games: &mut Releases) {
    let served = if games.is_empty() { Release::served_by_default().collect() } else { *games };
    let Some(before) = served.oldest().zip(served.newest()).map(<[_; 2]>::from) else { return };
    let mut after = before;
    ui.horizontal(|ui| {
        for (index, end) in after.iter_mut().enumerate() {
            ComboBox::from_id_salt(index).width(80.0).selected_text(end.name).show_ui(ui, |ui| {
                for release in Release::all().rev() {
                    ui.selectable_value(end, release, release.name);
                }
            });
        }
    });
    if after != before {
        *games = after.into_iter().collect();
    }
}
