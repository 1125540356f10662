//! A data pack that pins the sun overhead, and tints the fog to the sky's horizon.

use std::f32::consts::TAU;

use glam::Vec3;
use serde_json::{Value, json};

use super::overlays::{self, Files};
use super::{Mode, Rotation, Sky};
use crate::game::Release;
use crate::pack::Pack;
use crate::{Diagnostic, Result};

/// Makes the data pack that goes with `sky`, whose anchor should be [`Pinned`](super::Anchor::Pinned).
pub fn datapack(sky: &Sky) -> Result<Pack> {
    let layers = &sky.overworld.layers;
    let keeps_time =
        layers.iter().any(|layer| layer.fade.is_some() || layer.rotation != Rotation::Still);
    if layers.is_empty() || keeps_time || sky.settings.mode != Mode::Still {
        return Err(Diagnostic::error(
            "a data pack needs a mode 2 sky whose layers neither fade nor turn",
        )
        .note("the shaders tell the hour by the sun, which the data pack stops")
        .into());
    }
    let horizon = horizon_color(sky);
    let description = format!("{} (still sun and matching fog)", sky.description);
    let files = |release: &Release| files(release, &horizon);
    Ok(overlays::merge(&description, &sky.releases, |release| release.data_format, files))
}

fn files(release: &Release, horizon: &str) -> Files {
    let constant = |value: Value| json!({ "keyframes": [{ "ticks": 0, "value": value }] });
    let mut timeline = json!({
        "tracks": {
            "minecraft:visual/sun_angle": constant(json!(0.0)),
            // The fog that players see is a mix of these three.
            "minecraft:visual/fog_color": constant(json!(horizon)),
            "minecraft:visual/sky_color": constant(json!(horizon)),
            "minecraft:visual/sunrise_sunset_color": constant(json!("#00000000")),
        },
    });
    if release.quirks.timelines_name_a_clock {
        timeline["clock"] = json!("minecraft:overworld");
    }
    let tag = json!({ "values": ["skywright:still_sky"] });
    Files::from([
        ("data/skywright/timeline/still_sky.json".into(), format!("{timeline:#}\n")),
        ("data/minecraft/tags/timeline/in_overworld.json".into(), format!("{tag:#}\n")),
    ])
}

/// The lowest layer's mean colour just above the horizon, where far terrain meets it.
fn horizon_color(sky: &Sky) -> String {
    const SAMPLES: u16 = 720;
    let layer = &sky.overworld.layers[0];
    let turn = layer.pose.inverse() * sky.settings.among_pictures();
    let samples = (0..SAMPLES).map(|index| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(SAMPLES)).sin_cos();
        sky.overworld.pictures[layer.picture].sample(turn * Vec3::new(sin, 0.03, cos)).truncate()
    });
    let mean = (samples.sum::<Vec3>() * 255.0 / f32::from(SAMPLES)).round().as_u8vec3();
    format!("#{:02x}{:02x}{:02x}", mean.x, mean.y, mean.z)
}
