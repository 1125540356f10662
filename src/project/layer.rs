//! One `[[layer]]` or `[[end]]` table.

use std::path::PathBuf;

use glam::{EulerRot, Quat};
use serde::{Deserialize, Deserializer, Serialize};

use super::Images;
use super::location::has_extension;
use crate::cubemap::{self, Layout, Patch, Turn};
use crate::generate::{Blend, Color, Fade, Heights, Layer, Number, Rotation, Tick, Weather};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LayerSpec {
    pub images: Images,
    pub name: Option<String>,
    #[serde(default)]
    pub blend: Blend,
    #[serde(default = "full", deserialize_with = "Number::read_up_to::<1, _>")]
    pub opacity: Number,
    #[serde(default = "full", deserialize_with = "Number::read_up_to::<8, _>")]
    pub brightness: Number,
    #[serde(default)]
    pub tint: Color,
    pub fade: Option<Fade>,
    #[serde(default)]
    pub rotation: Rotation,
    /// Degrees about east, up and south, applied in that order.
    #[serde(default)]
    pub pose: [Number; 3],
    #[serde(default = "all_weather")]
    pub weather: Vec<Weather>,
    #[serde(default)]
    pub heights: Vec<Heights>,

    /// Frames a second, in place of an animation's own pace.
    #[serde(default, deserialize_with = "read_frame_rate")]
    pub frame_rate: Option<Number>,
    pub cross_fade: Option<bool>,
    #[serde(default)]
    pub patches: Vec<Patch<PathBuf>>,

    pub layout: Option<Layout>,
    pub set: Option<String>,
    #[serde(default)]
    pub keep_orientation: bool,
    pub upside_down: Option<bool>,
    pub turn_top: Option<Turn>,
    pub turn_bottom: Option<Turn>,
    pub exposure: Option<Number>,
    #[serde(default)]
    pub ignore_profile: bool,
    pub face_size: Option<u32>,
    #[serde(default)]
    pub nearest: bool,
}

fn full() -> Number {
    Number::ONE
}

fn read_frame_rate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Number>, D::Error> {
    let rate = Number::deserialize(deserializer)?;
    LayerSpec::valid_frame_rate(rate).map(Some).map_err(serde::de::Error::custom)
}

fn all_weather() -> Vec<Weather> {
    Weather::ALL.into()
}

impl LayerSpec {
    /// A still layer that always shows.
    pub fn new(images: Images) -> Self {
        Self {
            images,
            name: None,
            blend: Blend::default(),
            opacity: full(),
            brightness: full(),
            tint: Color::WHITE,
            fade: None,
            rotation: Rotation::default(),
            pose: Default::default(),
            weather: all_weather(),
            heights: Vec::new(),
            frame_rate: None,
            cross_fade: None,
            patches: Vec::new(),
            layout: None,
            set: None,
            keep_orientation: false,
            upside_down: None,
            turn_top: None,
            turn_bottom: None,
            exposure: None,
            ignore_profile: false,
            face_size: None,
            nearest: false,
        }
    }

    /// `rate`, if an animation can play so many frames a second.
    pub fn valid_frame_rate(rate: Number) -> Result<Number, String> {
        let fits = (0.001..=360.0).contains(&rate.get());
        fits.then_some(rate).ok_or_else(|| format!("{} is not between 0.001 and 360", rate.get()))
    }

    /// Its own name, or else that of its images.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.images.name())
    }

    pub(super) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let strips = self.patches.iter_mut().map(|patch| &mut patch.strip);
        self.images.paths_mut().into_iter().chain(strips)
    }

    /// Whether it is the night: seen at midnight, and at noon faded out or hidden by one `above`.
    pub(super) fn is_night_under(&self, above: &[Self]) -> bool {
        // Whether a day covers all is not known before it is read, but an HDR sky is never clouds.
        let is_hdr_day = |layer: &Self| {
            let is_hdr =
                matches!(&layer.images, Images::One(path) if has_extension(path, &["hdr", "exr"]));
            is_hdr && layer.shows_at(Tick::NOON) && !layer.shows_at(Tick::MIDNIGHT)
        };
        self.shows_at(Tick::MIDNIGHT)
            && (!self.shows_at(Tick::NOON) || above.iter().any(is_hdr_day))
    }

    fn shows_at(&self, time: Tick) -> bool {
        self.fade.is_none_or(|fade| fade.weight_at(time) > 0.5)
    }

    pub(crate) fn image_options(&self) -> cubemap::Options {
        cubemap::Options {
            layout: self.layout,
            set: self.set.clone(),
            are_frames: self.frame_rate.is_some(),
            keep_orientation: self.keep_orientation,
            upside_down: self.upside_down,
            turn_top: self.turn_top,
            turn_bottom: self.turn_bottom,
            exposure: self.exposure.map(Number::get),
            ignore_profile: self.ignore_profile,
            nearest: self.nearest,
            face_size: self.face_size,
            ..cubemap::Options::default()
        }
    }

    pub(super) fn to_layer(&self, picture: usize) -> Layer {
        let [x, y, z] = self.pose.map(|degrees| degrees.get().to_radians());
        Layer {
            name: self.name(),
            picture,
            animation: None,
            function: None,
            tint: self.tint.get().truncate() * self.brightness.get(),
            nearest: self.nearest,
            blend: self.blend,
            fade: self.fade,
            opacity: self.opacity.get(),
            weather: self.weather.clone(),
            heights: self.heights.clone(),
            rotation: self.rotation,
            pose: Quat::from_euler(EulerRot::ZYX, z, y, x),
        }
    }
}
