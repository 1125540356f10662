//! The game's matrices, rounded as its maths library JOML rounds them.
//!
//! The rounding matters: a shader can tell the sun's angle from the camera's only through it.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI, TAU};

use glam::{Mat3, Mat4, Quat, Vec3, Vec4};

use super::{EndFlash, Medium, Scene, SkyRules};

const NEAR: f32 = 0.05;

/// How far the view bobs at walking speed, in blocks.
const BOB: f32 = 0.1;

impl Scene {
    /// World to view, with no translation and no roll.
    pub fn view(&self) -> Mat4 {
        let (yaw_sin, yaw_cos) = half_angle(PI - self.yaw.to_radians());
        let (pitch_sin, pitch_cos) = half_angle(-self.pitch.to_radians());
        rotation(Quat::from_xyzw(
            -yaw_cos * pitch_sin,
            -yaw_sin * pitch_cos,
            yaw_sin * pitch_sin,
            yaw_cos * pitch_cos,
        ))
    }

    /// The world direction through the middle of the screen.
    pub fn forward(&self) -> Vec3 {
        -self.view().row(2).truncate()
    }

    /// Whether the sun's matrix could be that of another time of day, because the player faces due east
    /// or west without a level gaze, or looks straight down.
    pub fn hides_the_hour(&self) -> bool {
        (self.yaw.rem_euclid(180.0) == 90.0 && self.pitch != 0.0) || self.pitch == 90.0
    }

    /// The field of view, which narrows in a liquid.
    pub fn effective_fov(&self) -> f32 {
        let is_submerged = matches!(self.medium, Medium::Water | Medium::Lava);
        if is_submerged { self.fov * 6.0 / 7.0 } else { self.fov }
    }

    /// `ProjMat`, which also holds the damage tilt, the bobbing and nausea.
    pub fn projection(&self, aspect: f32, rules: &SkyRules) -> Mat4 {
        let far = (4.0 * self.reach()).max(rules.least_far_plane);
        self.lens(aspect, far, rules) * (turn(Vec3::Z, -self.tilt) * self.bobbing()) * self.warp()
    }

    /// `ProjMat` of the player's hand, which ignores the field of view (`GameRenderer.renderLevel`).
    pub fn hand_projection(&self, aspect: f32, rules: &SkyRules) -> Mat4 {
        Self { fov: 70.0, ..*self }.lens(aspect, 100.0, rules)
    }

    /// The perspective alone, out to `far` blocks.
    pub(crate) fn lens(&self, aspect: f32, far: f32, rules: &SkyRules) -> Mat4 {
        let focal = 1.0 / (self.effective_fov().to_radians() / 2.0).tan();
        let (slope, offset) = if rules.reversed_depth {
            (NEAR / (far - NEAR), far * NEAR / (far - NEAR))
        } else {
            ((far + NEAR) / (NEAR - far), 2.0 * far * NEAR / (NEAR - far))
        };
        let depth = Vec4::new(0.0, 0.0, slope, -1.0);
        Mat4::from_cols(Vec4::X * focal / aspect, Vec4::Y * focal, depth, Vec4::Z * offset)
    }

    fn bobbing(&self) -> Mat4 {
        if self.bob == 0.0 {
            return Mat4::IDENTITY;
        }
        let phase = self.bob * PI;
        let sway = phase.sin() * BOB;
        Mat4::from_translation(Vec3::new(sway / 2.0, -(phase.cos() * BOB).abs(), 0.0))
            * turn(Vec3::Z, 3.0 * sway)
            * turn(Vec3::X, 5.0 * ((phase - 0.2).cos() * BOB).abs())
    }

    fn warp(&self) -> Mat4 {
        if self.nausea == 0.0 {
            return Mat4::IDENTITY;
        }
        let squeeze = (5.0 / (self.nausea.powi(2) + 5.0) - 0.04 * self.nausea).powi(2);
        let axis = Vec3::new(0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);
        let spin = turn(axis, (7.0 * self.game_time % 360.0) as f32);
        spin * Mat4::from_scale(Vec3::new(1.0 / squeeze, 1.0, 1.0)) * spin.transpose()
    }

    /// `ModelViewMat` of the sun or the moon from 1.21.9, `angle` degrees past the zenith.
    pub fn celestial_matrix(&self, angle: f32, half_size: f32) -> Mat4 {
        self.posed(celestial_pose(angle)) * overhead(half_size)
    }

    /// The view times `pose`.
    pub(super) fn posed(&self, pose: Mat4) -> Mat4 {
        let view = self.view();
        let [x_axis, y_axis, z_axis] =
            [0, 1, 2].map(|index| rotate(view, pose.col(index).truncate()));
        Mat4::from_mat3(Mat3::from_cols(x_axis, y_axis, z_axis))
    }
}

/// JOML sums each product from the right.
pub(super) fn rotate(turn: Mat4, vector: Vec3) -> Vec3 {
    (turn.x_axis * vector.x + (turn.y_axis * vector.y + turn.z_axis * vector.z)).truncate()
}

/// The turn of the sun, the moon or the stars, `angle` degrees past the zenith.
pub(super) fn celestial_pose(angle: f32) -> Mat4 {
    turn(Vec3::Y, -90.0) * turn(Vec3::X, angle)
}

pub(super) fn flash_pose(flash: &EndFlash) -> Mat4 {
    turn(Vec3::Y, 180.0 - flash.yaw) * turn(Vec3::X, -90.0 - flash.pitch)
}

/// The turn of the glow to the sun's side of the sky.
pub(super) fn sunrise_pose(sun_angle: f32) -> Mat4 {
    turn(Vec3::X, 90.0) * turn(Vec3::Z, if sun_angle > 180.0 { 270.0 } else { 90.0 })
}

/// Moves a unit quad to the zenith.
pub(super) fn overhead(half_size: f32) -> Mat4 {
    Mat4::from_translation(Vec3::Y * 100.0) * Mat4::from_scale(Vec3::new(half_size, 1.0, half_size))
}

fn turn(axis: Vec3, degrees: f32) -> Mat4 {
    let (sin, cos) = half_angle(degrees.to_radians());
    rotation(Quat::from_vec4((axis * sin).extend(cos)))
}

/// The sine and cosine of half an angle. JOML takes the cosine from the sine, losing digits.
fn half_angle(radians: f32) -> (f32, f32) {
    let half = radians * 0.5;
    let sin = f64::from(half).sin() as f32;
    let cos = (1.0 - sin * sin).sqrt();
    (sin, if (half + FRAC_PI_2).rem_euclid(TAU) >= PI { -cos } else { cos })
}

fn rotation(quaternion: Quat) -> Mat4 {
    let [x, y, z, w] = quaternion.to_array();
    let [xx, yy, zz, ww] = [x * x, y * y, z * z, w * w];
    Mat4::from_mat3(Mat3::from_cols(
        Vec3::new(ww + xx - zz - yy, 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)),
        Vec3::new(2.0 * (x * y - z * w), yy - zz + ww - xx, 2.0 * (y * z + x * w)),
        Vec3::new(2.0 * (x * z + y * w), 2.0 * (y * z - x * w), zz - yy - xx + ww),
    ))
}

#[cfg(test)]
mod tests {
    use super::super::{V26_1, V26_3};
    use super::*;

    #[test]
    fn the_camera_looks_where_the_game_says() {
        for yaw in (-720..720).step_by(15).map(|yaw| yaw as f32) {
            for pitch in [-90.0_f32, -31.0, 0.0, 64.0, 90.0] {
                let (yaw_sin, yaw_cos) = yaw.to_radians().sin_cos();
                let (pitch_sin, pitch_cos) = pitch.to_radians().sin_cos();
                let expected = Vec3::new(-yaw_sin * pitch_cos, -pitch_sin, yaw_cos * pitch_cos);
                let forward = Scene { yaw, pitch, ..Scene::default() }.forward();
                assert!(forward.abs_diff_eq(expected, 1e-5), "yaw {yaw}, pitch {pitch}");
            }
        }
    }

    #[test]
    fn the_sun_sets_in_the_west() {
        let facing_west = Scene { yaw: 90.0, ..Scene::default() };
        let sun = facing_west.celestial_matrix(90.0, 30.0).w_axis.truncate();
        assert!(sun.abs_diff_eq(Vec3::NEG_Z * 100.0, 1e-3));
    }

    #[test]
    fn depth_is_reversed_in_later_releases() {
        for (rules, expected) in [(V26_1, [-1.0, 1.0]), (V26_3, [1.0, 0.0])] {
            let projection = Scene::default().projection(1.0, &rules);
            for (distance, depth) in [NEAR, 2048.0].into_iter().zip(expected) {
                assert!((projection.project_point3(Vec3::NEG_Z * distance).z - depth).abs() < 1e-5);
            }
        }
    }
}
