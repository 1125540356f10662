//! Controls for the keys of `skywright.toml`. They work on TOML values, so whatever they set is
//! checked by the code that reads the file.

use std::path::PathBuf;

use eframe::egui::{self, Align, Checkbox, ComboBox, Rect, RichText, TextEdit, Ui, vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::widgets::{
    fade, gradient, heights, patches, releases, rotation, slider, three_numbers, time, weather,
};
use crate::cubemap::Layout;
use crate::diagnostic::shown;
use crate::game::Releases;
use crate::generate::{Color, Control, Rotation, Tick};
use crate::project::Images;
use crate::window::action::{Action, Purpose};
use crate::window::fields::{AUTOMATIC, Field, Widget};
use crate::window::wording::{label, word};

const LABEL_WIDTH: f32 = 96.0;
const CONTROL_WIDTH: f32 = 192.0;

pub struct Form<'a> {
    /// The skies in the folder of the layer that is shown.
    pub sets: Vec<String>,
    pub actions: &'a mut Vec<Action>,
}

impl Form<'_> {
    /// Shows the `fields` of `subject`. A value that a project file could not hold changes nothing.
    pub fn show<T: Serialize + DeserializeOwned>(
        &mut self,
        ui: &mut Ui,
        subject: &mut T,
        defaults: &T,
        fields: &[Field],
    ) {
        let (Ok(before), Ok(defaults)) = (Table::try_from(&*subject), Table::try_from(defaults))
        else {
            return;
        };
        let mut table = before.clone();
        for field in fields {
            let mut value = table.remove(field.key);
            ui.push_id(field.key, |ui| self.row(ui, field, &mut value, defaults.get(field.key)));
            table.extend(value.map(|value| (field.key.to_owned(), value)));
        }
        if table != before
            && let Ok(changed) = table.try_into()
        {
            *subject = changed;
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        value: &mut Option<Value>,
        default: Option<&Value>,
    ) {
        let corner = ui.available_rect_before_wrap().left_top();
        ui.horizontal_top(|ui| {
            let name = match field.widget {
                Widget::Gradient => "Colours".into(),
                _ => label(field.key),
            };
            let (size, layout) =
                ([LABEL_WIDTH, 18.0].into(), egui::Layout::left_to_right(Align::Center));
            ui.allocate_ui_with_layout(size, layout, |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.strong(name);
            });
            ui.vertical(|ui| {
                ui.set_max_width(CONTROL_WIDTH);
                self.widget(ui, field, value);
            });
        });
        ui.label(RichText::new(help(field, value)).size(11.0).weak());
        ui.add_space(2.0);
        if value.as_ref() != default {
            let offset = vec2(LABEL_WIDTH + CONTROL_WIDTH + 6.0, 0.0);
            let place = Rect::from_min_size(corner + offset, vec2(14.0, 18.0));
            let reset =
                ui.place(place, egui::Button::new(RichText::new("×").size(17.0)).frame(false));
            if reset.on_hover_text("Go back to the default").clicked() {
                *value = default.cloned();
            }
        }
    }

    fn widget(&mut self, ui: &mut Ui, field: &Field, value: &mut Option<Value>) {
        match field.widget {
            Widget::Plain(Control::Choice(choices)) => {
                menu(ui, value, None, choices.iter().map(|choice| (choice.word, choice.help)));
            }
            Widget::Plain(Control::Number { range, .. }) => {
                typed(value, 0.0, |number| slider(ui, number, *range))
            }
            Widget::Plain(Control::Time) => typed(value, Tick::NOON, |tick| time(ui, tick)),
            Widget::Plain(Control::Switch) => {
                typed(value, false, |is_on| _ = ui.add(Checkbox::without_text(is_on)))
            }
            Widget::Plain(Control::Body) => self.body(ui, field.key, value),
            Widget::Optional { unset, words } => {
                menu(ui, value, Some(unset), words.iter().map(|word| (*word, "")));
            }
            Widget::AutomaticNumber { range, start } => {
                let mut is_automatic = value.is_none();
                if ui.checkbox(&mut is_automatic, AUTOMATIC).changed() {
                    *value = (!is_automatic).then_some(start.into());
                }
                if !is_automatic {
                    typed(value, 0.0, |number| slider(ui, number, range));
                }
            }
            Widget::Text => {
                let mut words = text(value).unwrap_or_default();
                if ui.add(TextEdit::singleline(&mut words)).changed() {
                    *value = (!words.is_empty()).then(|| words.into());
                }
            }
            Widget::Color => typed(value, Color::WHITE, |Color([rgb @ .., _])| {
                _ = ui.color_edit_button_srgb(rgb)
            }),
            Widget::Images => self.images(ui, value),
            Widget::Gradient => typed(value, Images::List(Vec::new()), |images| {
                if let Images::Colors { colors } = images {
                    gradient(ui, colors);
                }
            }),
            Widget::File(purpose) => self.file(ui, purpose, value),
            Widget::Layout => menu(
                ui,
                value,
                Some(AUTOMATIC),
                Layout::ALL.map(|layout| (layout.name(), layout.description())),
            ),
            Widget::Set => {
                menu(ui, value, Some(AUTOMATIC), self.sets.iter().map(|set| (set.as_str(), "")));
                // A sky may be called by a number.
                *value = text(value).map(Value::String);
            }
            Widget::Fade => fade(ui, value),
            Widget::Rotation => typed(value, Rotation::Still, |turning| rotation(ui, turning)),
            Widget::Angles => typed(value, [0.0; 3], |angles| three_numbers(ui, angles, 1.0)),
            Widget::Weather => typed(value, Vec::new(), |shown| weather(ui, shown)),
            Widget::Heights => typed(value, Vec::new(), |ranges| heights(ui, ranges)),
            Widget::Patches => {
                typed(value, Vec::new(), |all| patches(ui, all));
                if ui.button("Add a strip…").clicked() {
                    self.actions.push(Action::Choose(Purpose::Strip));
                }
            }
            Widget::Releases => typed(value, Releases::default(), |games| releases(ui, games)),
        }
    }

    fn body(&mut self, ui: &mut Ui, key: &'static str, value: &mut Option<Value>) {
        let current = text(value).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            for choice in ["keep", "hide"] {
                if ui.selectable_label(current == choice, choice).clicked() {
                    *value = Some(choice.into());
                }
            }
            let is_picture = !["keep", "hide"].contains(&current.as_str());
            let button = ui.selectable_label(is_picture, "a picture…");
            if button.clicked() {
                self.actions.push(Action::Choose(Purpose::Body { key, is_folder: false }));
            }
            if is_picture {
                button.on_hover_text(&current);
            }
            if key == "moon" && ui.selectable_label(false, "a folder…").clicked() {
                self.actions.push(Action::Choose(Purpose::Body { key, is_folder: true }));
            }
        });
    }

    fn file(&mut self, ui: &mut Ui, purpose: Purpose, value: &Option<Value>) {
        let path = PathBuf::from(text(value).unwrap_or_default());
        let name = path.file_name().map_or("Choose…".into(), |name| name.to_string_lossy());
        let mut button = ui.add(egui::Button::new(name).truncate());
        if value.is_some() {
            button = button.on_hover_text(shown(&path));
        }
        if button.clicked() {
            self.actions.push(Action::Choose(purpose));
        }
    }

    fn images(&mut self, ui: &mut Ui, value: &mut Option<Value>) {
        typed(value, Images::List(Vec::new()), |images| {
            ui.add(egui::Label::new(images.name()).truncate());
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

/// What the key does, and what the choice that was made does.
fn help(field: &Field, value: &Option<Value>) -> String {
    if let Widget::Plain(Control::Choice(choices)) = field.widget
        && let Some(choice) =
            choices.iter().find(|choice| Some(choice.word) == text(value).as_deref())
        && !choice.help.is_empty()
    {
        return format!("{}. {}.", field.help, choice.help);
    }
    format!("{}.", field.help)
}

/// A word, a whole number or a truth value, as it is written.
fn text(value: &Option<Value>) -> Option<String> {
    value.as_ref().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
}

/// The opposite of [`text`].
fn value_of(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(truth)) => truth.into(),
        _ => text.into(),
    }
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

/// Each of `choices` is a word and its explanation. `unset` names the lack of a value, if it may lack.
fn menu<'a>(
    ui: &mut Ui,
    value: &mut Option<Value>,
    unset: Option<&str>,
    choices: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    let current = text(value);
    let shown = current.as_deref().map(word).or(unset.map(String::from)).unwrap_or_default();
    ComboBox::from_id_salt("menu")
        .width(150.0)
        .height(400.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            if let Some(unset) = unset {
                ui.selectable_value(value, None, unset);
            }
            for (choice, help) in choices {
                let entry = ui.selectable_label(current.as_deref() == Some(choice), word(choice));
                if entry.clicked() {
                    *value = Some(value_of(choice));
                }
                if !help.is_empty() {
                    entry.on_hover_text(help);
                }
            }
        });
}
