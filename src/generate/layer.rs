//! One layer of a sky: how it blends, when it shows and how it turns.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::word::in_any_case;
use super::{Animation, Fade, Function, Number, Tick};
use crate::diagnostic::printable;

in_any_case!(Blend, Weather);

/// The shaders keep a bit for each layer in two words.
pub const MAX_LAYERS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// For the reader of the shaders.
    pub name: String,
    /// An index into its dome's pictures.
    pub picture: usize,
    /// The frames that it shows. Its picture is then one of them, and is not stored again.
    pub animation: Option<Animation>,
    /// What gives its colours in place of the picture.
    pub function: Option<Function>,
    /// What its colours are multiplied by.
    pub tint: Vec3,
    /// Whether texels show as squares.
    pub nearest: bool,
    pub blend: Blend,
    /// `None` shows the layer all day.
    pub fade: Option<Fade>,
    pub opacity: f32,
    pub weather: Vec<Weather>,
    /// Empty for all heights.
    pub heights: Vec<Heights>,
    pub rotation: Rotation,
    /// How the pictures are turned before any spin.
    pub pose: Quat,
}

impl Layer {
    /// Its strength in `weather`, when fully faded in.
    pub(super) fn strength_in(&self, weather: Weather) -> f32 {
        if self.weather.contains(&weather) { self.opacity } else { 0.0 }
    }

    /// Its strength at `tick`, in clear weather.
    pub(super) fn weight_at(&self, tick: Tick) -> f32 {
        self.strength_in(Weather::Clear) * self.fade.map_or(1.0, |fade| fade.weight_at(tick))
    }

    pub(super) fn shows_at_height(&self, height: i32) -> bool {
        let holds = |&Heights([low, high]): &Heights| (low..=high).contains(&height);
        self.heights.is_empty() || self.heights.iter().any(holds)
    }

    /// The share of a day after which its spin starts again. Shaders are not told the day's number,
    /// so a speed that is no whole number has to jump, and does that while the layer is hidden.
    pub(super) fn restart(&self) -> f32 {
        let (Rotation::Spin(spin), Some(fade)) = (self.rotation, self.fade) else { return 1.0 };
        if !spin.jumps() || fade.is_hidden_around(spin.start()) {
            return 1.0;
        }
        spin.start().until(fade.middle_of_hiding()) as f32 / Tick::DAY as f32
    }

    /// Whether its spin has to start again while players can see it.
    pub(super) fn jumps_in_view(&self) -> bool {
        matches!(self.rotation, Rotation::Spin(spin) if spin.jumps()) && self.fade.is_none()
    }

    /// A line for the build's report, if its animation has to play at a pace that people could tell
    /// from its own.
    pub(super) fn change_of_pace(&self) -> Option<String> {
        let change = 100.0 * (self.animation.as_ref()?.speed() - 1.0);
        let way = if change > 0.0 { "faster" } else { "slower" };
        (change.abs() >= 2.0).then(|| {
            format!(
                "the layer `{}` plays {:.0}% {way}, so that it ends when the game's clock starts again, every 20 minutes",
                printable(&self.name),
                change.abs()
            )
        })
    }

    /// Whether it hides all beneath it at every time and height, and in all weather.
    pub(super) fn always_covers(&self, opaque: bool) -> bool {
        let covers = self.blend == Blend::Replace || (self.blend == Blend::Alpha && opaque);
        let is_full = Weather::ALL.iter().all(|&weather| self.strength_in(weather) >= 1.0);
        covers && is_full && self.fade.is_none() && self.heights.is_empty()
    }
}

/// OptiFine's nine ways to mix a layer with what lies beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Blend {
    Add,
    #[default]
    Alpha,
    Replace,
    Screen,
    Multiply,
    Dodge,
    Burn,
    Overlay,
    Subtract,
}

/// The game tells the sun's shaders of rain, but not of thunder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Weather {
    Clear,
    Rain,
}

impl Weather {
    pub const ALL: [Self; 2] = [Self::Clear, Self::Rain];
}

/// The lowest and the highest block, inclusive, that the player's feet may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[i32; 2]", into = "[i32; 2]")]
pub struct Heights([i32; 2]);

impl TryFrom<[i32; 2]> for Heights {
    type Error = &'static str;

    fn try_from([low, high]: [i32; 2]) -> Result<Self, Self::Error> {
        (low <= high).then_some(Self([low, high])).ok_or("the lower height comes first")
    }
}

impl From<Heights> for [i32; 2] {
    fn from(heights: Heights) -> Self {
        heights.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rotation {
    #[default]
    Still,
    Sun,
    #[serde(untagged)]
    Spin(Spin),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spin {
    /// East, up and south, at any length. The turn is right-handed.
    pub axis: [Number; 3],
    /// Turns a day.
    pub speed: Number,
    /// Whether it turns evenly from tick 0, and not at the sun's pace from noon.
    pub steady: bool,
}

impl Default for Spin {
    fn default() -> Self {
        Self { axis: [Number::ZERO, Number::ZERO, Number::ONE], speed: Number::ONE, steady: false }
    }
}

impl Spin {
    /// `None` if the axis has no length.
    pub fn unit_axis(&self) -> Option<Vec3> {
        Vec3::from(self.axis.map(Number::get)).try_normalize()
    }

    /// When it has not turned at all.
    fn start(&self) -> Tick {
        if self.steady { Tick::wrapping(0) } else { Tick::NOON }
    }

    /// Whether a day leaves it at another angle than it began with.
    fn jumps(&self) -> bool {
        self.speed.get().fract() != 0.0
    }

    /// How far it has turned at `tick`, given its layer's [`restart`](Layer::restart).
    pub(super) fn turn_at(&self, tick: Tick, restart: f32) -> Quat {
        let of_day = self.start().until(tick) as f32 / Tick::DAY as f32;
        let eased = (2.0 * of_day + 0.5 - 0.5 * (PI * of_day).cos()) / 3.0;
        let days = if self.steady { of_day } else { eased } - f32::from(of_day >= restart);
        Quat::from_axis_angle(self.unit_axis().unwrap_or(Vec3::Z), TAU * self.speed.get() * days)
    }
}

// Written out because serde's untagged enums lose the place and the cause of an error.
impl<'de> Deserialize<'de> for Rotation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::Still)
    }
}

impl<'de> Visitor<'de> for Rotation {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(r#""still", "sun" or a table such as { axis = [0, 1, 0], speed = 2 }"#)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self, E> {
        match word.to_lowercase().as_str() {
            "still" => Ok(Self::Still),
            "sun" => Ok(Self::Sun),
            _ => Err(E::unknown_variant(word, &["still", "sun"])),
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self, M::Error> {
        let spin = Spin::deserialize(MapAccessDeserializer::new(map))?;
        spin.unit_axis().ok_or_else(|| de::Error::custom("the axis has no length"))?;
        Ok(Self::Spin(spin))
    }
}
