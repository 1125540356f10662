//! A layer's pose and spin: Nuit's `Rotation.apply`, and FabricSkyBoxes' `TexturedSkybox.render`.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3};

use super::file::Mod;
use super::schema::{self, Keyframes, Properties};
use crate::generate::{Number, Rotation, Spin, Tick};
use crate::project::convert::candidate::Candidate;
use crate::project::convert::files::Reason;

const DAY: f32 = Tick::DAY as f32;
const AXIS_KEY: &str = "properties.rotation.axis.";

/// The pictures are posed, and then turn about the tilted axes.
struct Motion {
    pose: Quat,
    tilt: Quat,
    /// Turns a day about each axis.
    speeds: Vec3,
    /// Turns about each axis at tick 0.
    head_start: Vec3,
    /// Whether it turns evenly, and not at the sun's pace.
    is_steady: bool,
}

pub fn apply(
    candidate: &mut Candidate,
    properties: &Properties,
    reader: Mod,
) -> Result<(), Reason> {
    let motion = match reader {
        Mod::Nuit => of_nuit(candidate, &properties.rotation)?,
        Mod::FabricSkyBoxes => of_fabric(properties)?,
    };
    let [x, y, z] = (motion.head_start * TAU).to_array();
    let head_start = motion.tilt * Quat::from_euler(EulerRot::XYZ, x, y, z) * motion.tilt.inverse();
    let (z, y, x) = (head_start * motion.pose).to_euler(EulerRot::ZYX);
    candidate.layer.pose = [x, y, z].map(|angle| Number::rounded(angle.to_degrees()));

    let Some(axis) = motion.speeds.try_normalize() else { return Ok(()) };
    let speed = motion.speeds.length();
    let has_one_axis = motion.speeds.to_array().iter().filter(|&&speed| speed != 0.0).count() == 1;
    let is_the_suns = motion.speeds.max_element() == 1.0;
    if !has_one_axis || !(motion.is_steady || is_the_suns) {
        candidate.remark("approximated its rotation by a turn about one axis");
    }
    candidate.layer.rotation = Rotation::Spin(Spin {
        axis: (motion.tilt * axis).to_array().map(Number::rounded),
        speed: Number::rounded(speed),
        steady: motion.is_steady,
    });
    Ok(())
}

/// Nuit spins a layer only if `axis` has a keyframe, and then evenly, whatever `skyboxRotation` says.
fn of_nuit(candidate: &mut Candidate, rotation: &schema::Rotation) -> Result<Motion, Reason> {
    let axis =
        schema::read::<Option<Keyframes<[f32; 3]>>>(&rotation.axis, AXIS_KEY)?.unwrap_or_default();
    if rotation.duration.is_some_and(|ticks| ticks as i64 == 0) {
        return Err("its rotation has a `duration` of 0, which Nuit divides by".into());
    }
    if axis.len() > 1 || rotation.mapping.len() > 1 {
        candidate.remark("kept only the first keyframe of its rotation");
    }
    let first = |keyframes: &Keyframes<[f32; 3]>| {
        let [x, y, z] = keyframes.values().next().unwrap_or(&[0.0; 3]).map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    };
    let speed = if axis.is_empty() { 0.0 } else { rotation.speed.unwrap_or(1.0) };
    Ok(Motion {
        pose: first(&rotation.mapping),
        tilt: first(&axis),
        speeds: Vec3::Y * speed,
        head_start: Vec3::ZERO,
        is_steady: true,
    })
}

fn of_fabric(properties: &Properties) -> Result<Motion, Reason> {
    let rotation = &properties.rotation;
    let turn = |degrees: [f32; 3]| {
        let [x, y, z] = degrees.map(f32::to_radians);
        Quat::from_euler(EulerRot::XYZ, x, y, z)
    };
    let axis: Option<[f32; 3]> = schema::read(&rotation.axis, AXIS_KEY)?;
    let given = [rotation.rotation_speed_x, rotation.rotation_speed_y, rotation.rotation_speed_z];
    let mut speeds = Vec3::from(given.map(Option::unwrap_or_default));
    let mut head_start = speeds * Vec3::from(rotation.time_shift) / DAY;
    // Before FlashyReese/nuit#79 there was one speed, about y, and the turn began at three quarters.
    let old_speed = rotation.rotation_speed.unwrap_or(1.0);
    if properties.should_rotate == Some(true) && given == [None; 3] && old_speed != 0.0 {
        speeds = Vec3::Y * old_speed;
        head_start = Vec3::Y * 0.75;
    }
    Ok(Motion {
        pose: turn(rotation.pose),
        tilt: turn(axis.unwrap_or_default()),
        speeds,
        head_start,
        is_steady: rotation.skybox_rotation != Some(false),
    })
}
