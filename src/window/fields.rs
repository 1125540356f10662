//! Each key of `skywright.toml`, with its explanation and the kind of control that sets it.

use super::action::Purpose;
use crate::generate::{Choice, Control, SETTINGS, Setting};

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    /// A sentence or two, without the last full stop.
    pub help: &'static str,
    pub widget: Widget,
}

#[derive(Clone, Copy)]
pub enum Widget {
    /// The kinds that the sky's settings have.
    Plain(&'static Control),
    /// One of `words`, or no value, which is called `unset`.
    Optional {
        unset: &'static str,
        words: &'static [&'static str],
    },
    /// A number that is worked out, until the user takes it over at `start`.
    AutomaticNumber {
        range: [f32; 2],
        start: f64,
    },
    File(Purpose),
    Text,
    Color,
    Images,
    Gradient,
    Layout,
    Set,
    Fade,
    Rotation,
    Angles,
    Weather,
    Heights,
    Patches,
    Releases,
}

const fn field(key: &'static str, widget: Widget, help: &'static str) -> Field {
    Field { key, help, widget }
}

pub const AUTOMATIC: &str = "automatic";

const fn automatic(words: &'static [&'static str]) -> Widget {
    Widget::Optional { unset: AUTOMATIC, words }
}

const SWITCH: Widget = Widget::Plain(&Control::Switch);
const SHARE: Widget = Widget::Plain(&Control::Number { unit: "SHARE", range: [0.0, 1.0] });
const YES_OR_NO: Widget = automatic(&["true", "false"]);
const TURN: Widget = automatic(&["0", "90", "180", "270"]);
const BLEND: Widget = Widget::Plain(&Control::Choice(&[
    Choice { word: "alpha", help: "Covers what is behind it, except where it is see-through" },
    Choice { word: "add", help: "Brightens what is behind it. Good for stars" },
    Choice { word: "replace", help: "Hides all that is behind it, with no fading" },
    Choice { word: "screen", help: "Brightens more gently than add" },
    Choice { word: "multiply", help: "Darkens and tints what is behind it" },
    Choice { word: "dodge", help: "Like add, even where it is see-through" },
    Choice { word: "burn", help: "Darkens what is behind it wherever it is bright" },
    Choice { word: "overlay", help: "Darkens where it is dark, and brightens where it is bright" },
    Choice { word: "subtract", help: "Shows only where it is dark behind it" },
]));

/// How a layer shows.
pub const LAYER: &[Field] = &[
    field("fade", Widget::Fade, "When it fades in and out. You can also drag the dots on its bar"),
    field("opacity", SHARE, "How strongly it shows"),
    field(
        "brightness",
        Widget::Plain(&Control::Number { unit: "TIMES", range: [0.0, 8.0] }),
        "Below 1 darkens it, and above 1 brightens it",
    ),
    field("tint", Widget::Color, "Colours it, as stained glass would. White changes nothing"),
    field("blend", BLEND, "How it mixes with the layers below"),
    field("rotation", Widget::Rotation, "Whether it stands still, turns with the sun, or spins"),
    field("pose", Widget::Angles, "Turns it, in degrees. The middle number turns it sideways"),
    field("weather", Widget::Weather, "The weather that it shows in"),
    field("heights", Widget::Heights, "It shows only while the player is between these heights"),
    field("name", Widget::Text, "What it is called in the list above"),
];

/// How a layer's pictures move.
pub const ANIMATION: &[Field] = &[
    field(
        "frame-rate",
        Widget::AutomaticNumber { range: [0.25, 60.0], start: 10.0 },
        "Frames a second, for a GIF or numbered pictures. Automatic keeps their own speed",
    ),
    field(
        "cross-fade",
        YES_OR_NO,
        "Blends each frame into the next, so that few frames look smooth",
    ),
    field(
        "patches",
        Widget::Patches,
        "Animates a part of a still picture, as OptiFine does. Choose a strip with its frames one below the other",
    ),
];

/// The `images` of a layer that is a gradient.
pub const COLORS: Field = field("images", Widget::Gradient, "From straight up to straight down");

pub const FILES: Field =
    field("images", Widget::Images, "Takes other pictures for this layer, or a .glsl function");

pub const SET: Field = field("set", Widget::Set, "This folder or zip holds several skies");

/// How a layer's images are read.
pub const PICTURES: &[Field] = &[
    field("layout", Widget::Layout, "Where each face is. If you see red edges, try another"),
    FILES,
    field("upside-down", YES_OR_NO, "Whether the pictures are upside down"),
    field("turn-top", TURN, "Turns the top face clockwise, in degrees"),
    field("turn-bottom", TURN, "Turns the bottom face clockwise, in degrees"),
    field(
        "keep-orientation",
        SWITCH,
        "Takes the faces as they are, even if their edges do not meet",
    ),
    field(
        "exposure",
        Widget::AutomaticNumber { range: [-8.0, 8.0], start: 0.0 },
        "Brightens or darkens an HDR picture. Each step of 1 doubles its light",
    ),
    field(
        "ignore-profile",
        SWITCH,
        "Takes the colours as they are stored, without the colour profile",
    ),
    field(
        "face-size",
        automatic(&["128", "256", "512", "1024", "2048", "4096"]),
        "Pixels along each face. Fewer make a smaller pack",
    ),
    field("nearest", SWITCH, "Keeps pixels square and sharp, for pixel art"),
];

pub const PACK: &[Field] = &[
    field("description", Widget::Text, "Shown in the game's list of packs"),
    field("games", Widget::Releases, "The oldest and the newest release that the pack works on"),
    field(
        "output",
        Widget::File(Purpose::Output),
        "Where Export writes the pack. If you choose nothing, it asks each time",
    ),
    field(
        "into",
        Widget::File(Purpose::Into),
        "Export and Install always put the sky into a copy of this pack",
    ),
    field(
        "max-size",
        Widget::Optional {
            unset: "no limit",
            words: &["1 MB", "2 MB", "5 MB", "10 MB", "25 MB", "50 MB", "100 MB"],
        },
        "The largest that the zip may be. The pictures are shrunk to fit when you export",
    ),
    field(
        "video-memory",
        automatic(&["16 MB", "32 MB", "64 MB", "128 MB", "256 MB", "512 MB"]),
        "The most that the sky may take of a player's graphics card. Less suits weak computers, but blurs large pictures",
    ),
    field("smallest", SWITCH, "Takes longer to export, to make a smaller file"),
    field("datapack", SWITCH, "Also writes a data pack that matches the fog to the sky"),
];

/// The mode is left out, since it has buttons of its own.
pub fn of_sky(is_advanced: bool) -> Vec<Field> {
    SETTINGS
        .iter()
        .filter(|setting| setting.is_advanced == is_advanced && setting.key != "mode")
        .map(|setting| field(setting.key, Widget::Plain(&setting.control), setting.help))
        .collect()
}

fn of_layer() -> Vec<Field> {
    [LAYER, &[SET], PICTURES, ANIMATION].concat()
}

/// Whether the window has a control for `key`.
pub fn has_key(key: &str) -> bool {
    Setting::named(key).is_some() || of_layer().iter().chain(PACK).any(|field| field.key == key)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde::de::DeserializeOwned;

    use super::*;
    use crate::generate::Blend;
    use crate::project::{LayerSpec, PackSpec};

    /// What the refusal of `unknown` lists as the choices.
    fn known<T: DeserializeOwned>(unknown: toml::Value) -> BTreeSet<String> {
        let refusal = unknown.try_into::<T>().err().unwrap();
        refusal.message().split('`').skip(3).step_by(2).map(String::from).collect()
    }

    #[test]
    fn every_key_of_a_layer_and_of_the_pack_has_a_control() {
        let keys = |fields: &[Field]| {
            fields.iter().map(|field| field.key.to_owned()).collect::<BTreeSet<_>>()
        };
        let unknown = || toml::toml! { unknown = 1 }.into();
        assert_eq!(keys(&of_layer()), known::<LayerSpec>(unknown()));
        assert_eq!(keys(PACK), known::<PackSpec>(unknown()));
        let Widget::Plain(Control::Choice(blends)) = BLEND else { panic!("blend is a choice") };
        let blends: BTreeSet<_> = blends.iter().map(|blend| blend.word.to_owned()).collect();
        assert_eq!(blends, known::<Blend>("unknown".into()));
    }

    #[test]
    fn free_text_is_only_for_keys_that_take_any_words() {
        let layer = toml::toml! { images = "sky.png" };
        let with_words = |mut table: toml::Table, field: &Field| {
            table.insert(field.key.into(), "any words".into());
            table
        };
        let is_text = |field: &&Field| matches!(field.widget, Widget::Text);
        for field in of_layer().iter().filter(is_text) {
            with_words(layer.clone(), field).try_into::<LayerSpec>().unwrap();
        }
        for field in PACK.iter().filter(is_text) {
            with_words(toml::Table::new(), field).try_into::<PackSpec>().unwrap();
        }
    }
}
