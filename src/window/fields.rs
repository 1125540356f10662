//! Each key of `skywright.toml`, with its explanation and the kind of control that sets it.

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
    /// One of these words, or else worked out.
    Automatic(&'static [&'static str]),
    /// A number in this range, or else worked out.
    AutomaticNumber([f32; 2]),
    Text,
    Color,
    Images,
    Layout,
    Set,
    Fade,
    Rotation,
    Angles,
    Weather,
    Heights,
    Releases,
}

const fn field(key: &'static str, widget: Widget, help: &'static str) -> Field {
    Field { key, help, widget }
}

const SWITCH: Widget = Widget::Plain(&Control::Switch);
const SHARE: Widget = Widget::Plain(&Control::Number { unit: "SHARE", range: [0.0, 1.0] });
const TURN: Widget = Widget::Automatic(&["0", "90", "180", "270"]);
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
    field("fade", Widget::Fade, "The times of day at which it fades in and out"),
    field("opacity", SHARE, "How strongly it shows"),
    field(
        "brightness",
        Widget::Plain(&Control::Number { unit: "TIMES", range: [0.0, 8.0] }),
        "Multiplies the layer's colours",
    ),
    field("tint", Widget::Color, "A colour that the layer is multiplied by"),
    field("blend", BLEND, "How it mixes with the layers below"),
    field("rotation", Widget::Rotation, "Whether it stands still, turns with the sun, or spins"),
    field("pose", Widget::Angles, "Turns it by degrees about east, up and south"),
    field("weather", Widget::Weather, "The weather that it shows in"),
    field("heights", Widget::Heights, "The heights of the player's feet at which it shows"),
    field("name", Widget::Text, "What it is called here and in the shaders"),
];

/// How a layer's images are read.
pub const PICTURES: &[Field] = &[
    field("layout", Widget::Layout, "Where each face is. If the edges above are red, try another"),
    field(
        "images",
        Widget::Images,
        "One picture of the whole sky, a file for each face, a .glsl function, or colours from the top down",
    ),
    field("set", Widget::Set, "Which sky to take from a folder or zip that holds several"),
    field(
        "upside-down",
        Widget::Automatic(&["true", "false"]),
        "Whether the pictures are stored upside down",
    ),
    field("turn-top", TURN, "Turns the top face clockwise, in degrees"),
    field("turn-bottom", TURN, "Turns the bottom face clockwise, in degrees"),
    field(
        "keep-orientation",
        SWITCH,
        "Takes the faces as they are, even if their edges do not meet",
    ),
    field(
        "exposure",
        Widget::AutomaticNumber([-8.0, 8.0]),
        "Brightens or darkens an HDR picture, in stops",
    ),
    field(
        "ignore-profile",
        SWITCH,
        "Takes the colours as they are stored, without the colour profile",
    ),
    field(
        "face-size",
        Widget::Automatic(&["128", "256", "512", "1024", "2048", "4096"]),
        "Pixels along each face. Fewer make a smaller pack",
    ),
    field("nearest", SWITCH, "Keeps pixels square and sharp, for pixel art"),
];

pub const PACK: &[Field] = &[
    field("description", Widget::Text, "Shown in the game's list of packs"),
    field("games", Widget::Releases, "The oldest and the newest release that the pack serves"),
    field(
        "output",
        Widget::Text,
        "The .zip or folder that Export writes. If it is empty, Export asks",
    ),
    field(
        "into",
        Widget::Text,
        "A server's pack to put the sky into each time. That pack is not changed",
    ),
    field(
        "max-size",
        Widget::Automatic(&["1MB", "2MB", "5MB", "10MB", "25MB", "50MB", "100MB"]),
        "The most that the zip may take. The pictures shrink until it fits",
    ),
    field("smallest", SWITCH, "Takes longer to export, to make a smaller file"),
    field("datapack", SWITCH, "Also writes a data pack that matches the fog to the sky"),
];

pub fn of_sky(is_advanced: bool) -> Vec<Field> {
    let settings = SETTINGS.iter().filter(|setting| setting.is_advanced == is_advanced);
    let field = |setting: &'static Setting| {
        field(setting.key, Widget::Plain(&setting.control), setting.help)
    };
    settings.map(field).collect()
}

/// Whether the window has a control for `key`.
pub fn has_key(key: &str) -> bool {
    Setting::named(key).is_some()
        || [LAYER, PICTURES, PACK].concat().iter().any(|field| field.key == key)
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
        assert_eq!(keys(&[LAYER, PICTURES].concat()), known::<LayerSpec>(unknown()));
        assert_eq!(keys(PACK), known::<PackSpec>(unknown()));
        let Widget::Plain(Control::Choice(blends)) = BLEND else { panic!("blend is a choice") };
        let blends: BTreeSet<_> = blends.iter().map(|blend| blend.word.to_owned()).collect();
        assert_eq!(blends, known::<Blend>("unknown".into()));
    }
}
