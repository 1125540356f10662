//! Controls for the keys of `skywright.toml`. They work on TOML values, so whatever they set is
//! checked by the code that reads the file.

use eframe::egui::{self, Checkbox, ComboBox, RichText, TextEdit, Ui};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::widgets::{
    fade, gradient, heights, releases, rotation, slider, three_numbers, time, weather,
};
use crate::cubemap::Layout;
use crate::game::Releases;
use crate::generate::{Color, Control, Rotation, Tick};
use crate::project::Images;
use crate::window::action::{Action, Purpose};
use crate::window::fields::{Field, Widget};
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
