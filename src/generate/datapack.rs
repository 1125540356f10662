//! A data pack that matches the fog to the sky's horizon, and may pin the sun overhead.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec3, Vec4};
use serde_json::{Value, json};

use super::day_colors::{self, Keyframe, SKY_IN_FOG, Track};
use super::overlays::{Files, Overlaid};
use super::{Color, DatapackSun, Mode, Rotation, Sky, Tick, abilities};
use crate::game::sky::day;
use crate::game::{Release, Releases, Timelines};
use crate::pack::{Pack, PackKind};
use crate::{Diagnostic, Result};

/// Ticks between the fog's keyframes, where nothing sets them closer.
const KEYFRAME_STEP: usize = 250;

/// What the data pack does to the day.
pub struct Timeline {
    pub pins_sun: bool,
    pub fog: Track,
    /// Whether the game's sunsets are taken out, because they would tint the fog alone.
    pub hides_glow: bool,
}

impl Timeline {
    pub fn of(sky: &Sky) -> Result<Self> {
        let dome = &sky.overworld;
        if dome.layers.is_empty() || sky.settings.mode == Mode::Vanilla {
            let error = Diagnostic::error("a data pack needs a sky for the Overworld");
            return Err(error.hint("add a layer, and build it as mode 1 or 2").into());
        }
        if !sky.releases.iter().any(abilities::has_timelines) {
            let able = Releases::such_that(abilities::has_timelines);
            let error = Diagnostic::error(format!("a data pack works only in {able}"));
            return Err(error
                .hint("build for one of those releases, or leave the data pack out")
                .into());
        }
        // The shaders tell the time of day by the sun, so a pinned sun would stop any other sky.
        // They also find the moon and the stars by it, which a solid sun or moon needs.
        let is_still = sky.settings.mode == Mode::Still
            && !sky.bodies.any_is_solid()
            && dome.never_fades()
            && dome
                .layers
                .iter()
                .all(|layer| layer.rotation == Rotation::Still && layer.function.is_none());
        let pins_sun = is_still && sky.settings.datapack_sun == DatapackSun::Pin;
        let has_sunsets = !dome.is_always_covered()
            || (sky.settings.follows_daylight() && dome.is_day_and_night_pair());
        Ok(Self { pins_sun, fog: fog_track(sky, pins_sun), hides_glow: pins_sun || !has_sunsets })
    }

    pub fn pack(&self, sky: &Sky) -> Pack {
        let releases = sky.releases & Releases::such_that(abilities::has_timelines);
        let mut pack = Overlaid::new(PackKind::Data, releases);
        pack.add_texts(|release| self.files(release));
        let purpose = if self.pins_sun { "still sun and matching fog" } else { "matching fog" };
        pack.finish(&format!("{} ({purpose})", sky.description))
    }

    /// The sky's own colour is left alone, for players who do not have the resource pack.
    fn files(&self, release: &Release) -> Files {
        let constant = |value: Value| json!({ "keyframes": [{ "ticks": 0, "value": value }] });
        let keyframe = |key: &Keyframe| json!({ "ticks": key.tick, "value": hex(key.color) });
        let fog: Value = self.fog.0.iter().map(keyframe).collect();
        let mut tracks = json!({ "minecraft:visual/fog_color": { "keyframes": fog } });
        if self.hides_glow {
            tracks["minecraft:visual/sunrise_sunset_color"] = constant(json!("#00000000"));
        }
        if self.pins_sun {
            tracks["minecraft:visual/sun_angle"] = constant(json!(0.0));
        }
        let mut timeline = json!({ "period_ticks": Tick::DAY, "tracks": tracks });
        if release.recipe.timelines == Timelines::WithClock {
            timeline["clock"] = json!("minecraft:overworld");
        }
        let tag = json!({ "values": ["skywright:still_sky"] });
        Files::from([
            ("data/skywright/timeline/still_sky.json".into(), format!("{timeline:#}\n")),
            ("data/minecraft/tags/timeline/in_overworld.json".into(), format!("{tag:#}\n")),
        ])
    }
}

/// The fog colours that make far land meet the sky just above the horizon.
fn fog_track(sky: &Sky, pins_sun: bool) -> Track {
    const SAMPLES: u16 = 180;
    let around = (0..SAMPLES).map(|index| TAU * f32::from(index) / f32::from(SAMPLES));
    let horizon: Vec<_> = around.map(|angle| Vec3::new(angle.sin(), 0.03, angle.cos())).collect();
    let moonlit = sky.moonlit_tints(sky.settings.follows_daylight());
    let keyframe = |tick: Tick| {
        let shown = if pins_sun { Tick::NOON } else { tick };
        let wanted = day_colors::mean_color(sky, &horizon, shown, &moonlit);
        // The game goes on to mix its own sky into the fog, so that is taken out beforehand.
        let fog = (wanted - SKY_IN_FOG * day_colors::games_sky(tick)) / (1.0 - SKY_IN_FOG);
        let bytes = (fog.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round();
        Keyframe { tick: tick.get(), color: (bytes / 255.0).extend(1.0) }
    };
    let keyframes: Vec<_> = key_ticks(sky).into_iter().map(keyframe).collect();
    Track(without_repeats(&keyframes))
}

/// Drops each keyframe but the first that has the same colour as both of its neighbours.
fn without_repeats(keyframes: &[Keyframe]) -> Vec<Keyframe> {
    let color_at = |index: usize| keyframes[index % keyframes.len()].color;
    let is_needed = |&index: &usize| {
        index == 0
            || color_at(index - 1) != color_at(index)
            || color_at(index + 1) != color_at(index)
    };
    (0..keyframes.len()).filter(is_needed).map(|index| keyframes[index]).collect()
}

/// Evenly spaced ticks, and those at which the game's sky or a layer starts or stops changing.
fn key_ticks(sky: &Sky) -> BTreeSet<Tick> {
    let mut ticks: Vec<i64> = (0..Tick::DAY).step_by(KEYFRAME_STEP).map(i64::from).collect();
    ticks.extend(day::SKY_COLOR.iter().map(|&(tick, _)| i64::from(tick)));
    for fade in sky.overworld.layers.iter().filter_map(|layer| layer.fade) {
        // The tick before each time keeps a hard cut hard.
        let times = fade.times().map(|time| i64::from(time.get()));
        ticks.extend(times.into_iter().flat_map(|time| [time - 1, time]));
    }
    ticks.into_iter().map(Tick::wrapping).collect()
}

fn hex(color: Vec4) -> String {
    Color((color * 255.0).round().as_u8vec4().to_array()).to_string()
}
