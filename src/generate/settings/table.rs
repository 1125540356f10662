//! Each setting, described once. Its option, its line in a new project and its control in the window
//! come from here.

use toml::{Table, Value};

use super::Settings;

#[derive(Debug)]
pub struct Setting {
    /// Its key under `[sky]`, which is also the name of its option.
    pub key: &'static str,
    /// A sentence or two, without the last full stop.
    pub help: &'static str,
    pub control: Control,
    /// Whether few people need it.
    pub is_advanced: bool,
}

/// The kind of value that a setting takes.
#[derive(Debug)]
pub enum Control {
    Choice(&'static [Choice]),
    /// `unit` names it in help. `range` is what a slider should span.
    Number {
        unit: &'static str,
        range: [f32; 2],
    },
    /// A tick, or `hh:mm`.
    Time,
    /// `keep`, `hide` or the path of a picture.
    Body,
    Switch,
}

#[derive(Debug)]
pub struct Choice {
    pub word: &'static str,
    /// Empty where the word says enough.
    pub help: &'static str,
}

const fn choice(word: &'static str, help: &'static str) -> Choice {
    Choice { word, help }
}

const fn common(key: &'static str, help: &'static str, control: Control) -> Setting {
    Setting { key, help, control, is_advanced: false }
}

const fn advanced(key: &'static str, help: &'static str, control: Control) -> Setting {
    Setting { key, help, control, is_advanced: true }
}

const fn degrees(low: f32, high: f32) -> Control {
    Control::Number { unit: "DEGREES", range: [low, high] }
}

const SIZE: Control = Control::Number { unit: "TIMES", range: [0.0, 10.0] };
const BODY_BLEND: Control = Control::Choice(&[
    choice("add", "It brightens the sky, as the game's own does, so black is see-through"),
    choice("alpha", "It hides the sky and the stars, except where the picture is see-through"),
]);
const KEEP_OR_HIDE: Control = Control::Choice(&[choice("keep", ""), choice("hide", "")]);

/// Every field of [`Settings`], in the order that they are shown.
pub static SETTINGS: &[Setting] = &[
    common(
        "mode",
        "How the sky moves",
        Control::Choice(&[
            choice("0", "The game's own sky"),
            choice("1", "The sky turns with the sun"),
            choice("2", "The sky stands still"),
        ]),
    ),
    common(
        "heading",
        "Where the front picture faces, in degrees: 0 is north and 90 east",
        degrees(0.0, 360.0),
    ),
    common(
        "roll",
        "How far the sky tilts clockwise as you face the front picture, in degrees",
        degrees(-180.0, 180.0),
    ),
    common(
        "daylight",
        "Whether the sky follows the time of day",
        Control::Choice(&[
            choice(
                "follow",
                "The sky gets darker at night. With a day and a night picture, it glows at sunset",
            ),
            choice("ignore", "The pictures show as they are"),
        ]),
    ),
    common(
        "sun",
        "Keep the sun, hide it or name a picture. Most skies come with a sun painted in",
        Control::Body,
    ),
    common(
        "moon",
        "Keep the moon, hide it, or name a picture, a 4×2 sheet or a folder of phases",
        Control::Body,
    ),
    advanced("sun-size", "How big the sun is: 1 is the usual size, and 10 is the most", SIZE),
    advanced("moon-size", "How big the moon is: 1 is the usual size, and 10 is the most", SIZE),
    advanced("sun-blend", "How a picture of the sun mixes with the sky behind it", BODY_BLEND),
    advanced("moon-blend", "How a picture of the moon mixes with the sky behind it", BODY_BLEND),
    advanced(
        "mirror-sun-and-moon",
        "Mirror the sun's and the moon's pictures, as the game does with those of other packs",
        Control::Switch,
    ),
    common("stars", "Whether the game's stars show", KEEP_OR_HIDE),
    common("clouds", "Whether the game's clouds show", KEEP_OR_HIDE),
    common(
        "rain-grey",
        "How grey the sky turns in rain, from 0 to 1",
        Control::Number { unit: "AMOUNT", range: [0.0, 1.0] },
    ),
    common(
        "horizon-fog",
        "Fade the sky into the game's fog, starting this many degrees above the horizon",
        degrees(0.0, 90.0),
    ),
    common("under-water", "Whether the sky shows through underwater fog", KEEP_OR_HIDE),
    common(
        "frozen-time",
        "If your world's time is frozen, the time that it is frozen at",
        Control::Time,
    ),
    advanced(
        "datapack-sun",
        "What the data pack does with the sun",
        Control::Choice(&[
            choice("pin", "It stays overhead, unless your sky needs it to move"),
            choice("keep", "It moves as usual, so only the fog changes"),
        ]),
    ),
    advanced(
        "fixed-time",
        "With mode 2, turn the sky to where mode 1 would have it at this time of day",
        Control::Time,
    ),
    advanced(
        "anchor",
        "How the shaders work out the time of day",
        Control::Choice(&[
            choice("camera", "From the sun and the camera, whatever /time set and sleep have done"),
            choice("clock", "From the world's age. It goes wrong after sleep or /time set"),
            choice(
                "pinned",
                "From the frozen time wherever that fits. Use it if the sun never moves",
            ),
        ]),
    ),
    advanced(
        "clock-rate",
        "With the clock anchor, how fast the day runs: 1 is usual, and 0 is frozen",
        Control::Number { unit: "RATE", range: [0.0, 10.0] },
    ),
    advanced(
        "clock-direction",
        "With the clock anchor, which way the sun turns",
        Control::Choice(&[choice("forward", ""), choice("backward", "")]),
    ),
    advanced(
        "clock-axis",
        "With the clock anchor, the axis that the sun turns about",
        Control::Choice(&[choice("x", ""), choice("y", ""), choice("z", "")]),
    ),
    advanced(
        "debug-axes",
        "Show directions in place of the pictures: red is east, green is up and blue is south",
        Control::Switch,
    ),
];

impl Setting {
    pub fn named(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key == key)
    }

    /// Its value in `settings`, as [`Self::set`] reads it.
    pub fn get(&self, settings: &Settings) -> String {
        match table_of(settings).remove(self.key) {
            Some(Value::String(text)) => text,
            Some(Value::Float(number)) => number.to_string(),
            value => value.map(|value| value.to_string()).unwrap_or_default(),
        }
    }

    /// Sets it from the text of an option. A value that is refused changes nothing.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), String> {
        let value = match self.control {
            Control::Number { .. } => {
                Value::Float(text.parse().map_err(|_| format!("`{text}` is not a number"))?)
            }
            Control::Choice(_) => text.parse().map_or_else(|_| text.into(), Value::Integer),
            Control::Switch => text.parse().map_or_else(|_| text.into(), Value::Boolean),
            Control::Time | Control::Body => text.into(),
        };
        let mut table = table_of(settings);
        table.insert(self.key.into(), value);
        *settings =
            table.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
        Ok(())
    }
}

fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fmt::Write;

    use super::*;

    #[test]
    fn every_key_has_one_setting_and_every_choice_is_read_back() {
        let defaults = table_of(&Settings::default());
        let keys: BTreeSet<_> = SETTINGS.iter().map(|setting| setting.key).collect();
        assert_eq!(keys, defaults.keys().map(String::as_str).collect());
        assert_eq!(keys.len(), SETTINGS.len());
        for setting in SETTINGS {
            let mut settings = Settings::default();
            setting.set(&mut settings, &setting.get(&Settings::default())).unwrap();
            assert_eq!(settings, Settings::default(), "{}", setting.key);
            let Control::Choice(choices) = setting.control else { continue };
            for choice in choices {
                setting.set(&mut settings, &choice.word.to_uppercase()).unwrap();
                assert_eq!(setting.get(&settings), choice.word);
            }
            // The refusal lists the words that the key takes, so none can be missing here.
            let refusal = setting.set(&mut settings, "other").unwrap_err();
            if refusal.starts_with("unknown variant") {
                assert_eq!(refusal.matches('`').count() / 2 - 1, choices.len(), "{refusal}");
            }
        }
    }

    #[test]
    fn a_new_project_explains_every_setting_and_shows_its_default() {
        let defaults = table_of(&Settings::default());
        let mut section = String::from("[sky]\n");
        for setting in SETTINGS {
            writeln!(section, "# {}.", setting.help).unwrap();
            if let Control::Choice(choices) = setting.control {
                let words: Vec<_> = choices.iter().map(|choice| choice.word).collect();
                if choices[0].help.is_empty() {
                    writeln!(section, "#   {}", words.join(" or ")).unwrap();
                }
                for choice in choices.iter().filter(|choice| !choice.help.is_empty()) {
                    writeln!(section, "#   {}: {}.", choice.word, choice.help).unwrap();
                }
            }
            writeln!(section, "# {} = {}\n", setting.key, defaults[setting.key]).unwrap();
        }
        let template = include_str!("../../../templates/skywright.toml");
        assert!(template.contains(&section), "the template should hold:\n{section}");
    }

    #[test]
    fn the_manual_has_a_row_for_every_setting() {
        let manual = include_str!("../../../docs/reference/settings.md");
        for Setting { key, .. } in SETTINGS {
            assert!(manual.contains(&format!("\n| `{key}` |")), "{key}");
        }
    }
}
