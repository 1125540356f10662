//! The game's own Overworld sky before timelines, up to 1.21.10, found by casting each ray.

use std::f64::consts::{PI, SQRT_2};

use glam::{DMat3, DVec2, DVec3, DVec4, dvec2, dvec3};
use skywright::game::sky::Scene;

use super::{cosine_sun_angle, is_before};

/// The colours of one scene, from 0 to 1.
pub struct OldSky {
    pub sun_angle: f64,
    pub sky: DVec3,
    pub fog: DVec3,
    pub sunrise: DVec4,
    reach: f64,
    dryness: f64,
    has_smooth_fog: bool,
}

impl OldSky {
    pub fn of(release: &str, scene: &Scene) -> Self {
        let sun_angle = cosine_sun_angle(scene.time);
        let (rain, thunder) = (f64::from(scene.rain), f64::from(scene.rain * scene.thunder));
        let daylight = (2.0 * sun_angle.cos() + 0.5).clamp(0.0, 1.0);
        let greyed = |color: DVec3, level: f64, share: f64| {
            color.lerp(DVec3::splat(level * color.dot(dvec3(0.3, 0.59, 0.11))), share)
        };
        let sky = dvec3(120.0, 167.0, 255.0) / 255.0 * daylight;
        let sky = greyed(greyed(sky, 0.6, 0.75 * rain), 0.2, 0.75 * thunder);

        let risen = (sun_angle.cos() / 0.8 + 0.5).clamp(0.0, 1.0);
        let glow = (0.01 + 0.99 * (PI * risen).sin()).powi(2);
        let sunrise = DVec4::new(0.7 + 0.3 * risen, 0.2 + 0.7 * risen * risen, 0.2, glow);

        let [yaw, pitch] = [scene.yaw, scene.pitch].map(|angle| f64::from(angle).to_radians());
        let facing_sun = (yaw.sin() * pitch.cos() * sun_angle.sin().signum()).max(0.0);
        let night = dvec3(0.06, 0.06, 0.09);
        let fog = dvec3(192.0, 216.0, 255.0) / 255.0 * (night + (1.0 - night) * daylight);
        let fog = fog.lerp(sunrise.truncate(), facing_sun * glow);
        let fog = sky.lerp(fog, (0.25 + 0.75 * f64::from(scene.chunks) / 32.0).powf(0.25));
        Self {
            sun_angle,
            sky,
            fog: fog * (1.0 - rain * dvec3(0.5, 0.5, 0.4)) * (1.0 - thunder / 2.0),
            sunrise,
            reach: f64::from(scene.chunks) * 16.0,
            dryness: 1.0 - rain,
            has_smooth_fog: is_before(release, "1.21.6"),
        }
    }

    /// All but the stars. `sun` and `moon` colour a point of their pictures, from 0 to 1.
    pub fn color(
        &self,
        ray: DVec3,
        sun: impl Fn(DVec2) -> DVec3,
        moon: impl Fn(DVec2) -> DVec3,
    ) -> DVec3 {
        let behind = self.disc(ray).lerp(self.sunrise.truncate(), self.glow(ray));
        // In the sun's frame x is south, y is towards the sun, and z is where the sun is going.
        let (sin, cos) = self.sun_angle.sin_cos();
        let height = ray.dot(dvec3(-sin, cos, 0.0));
        let across = dvec2(ray.z, ray.dot(dvec3(-cos, -sin, 0.0))) * 100.0 / height.abs();
        let point =
            if height > 0.0 { 0.5 + across / 60.0 } else { 0.5 + across * dvec2(-1.0, 1.0) / 40.0 };
        if point.min_element() < 0.0 || point.max_element() > 1.0 {
            return behind;
        }
        behind + self.dryness * if height > 0.0 { sun(point) } else { moon(point) }
    }

    fn disc(&self, ray: DVec3) -> DVec3 {
        let rim = if self.has_smooth_fog { 512.0 } else { 512.25 };
        let share = (disc_distance(ray, rim) / self.reach).min(1.0);
        let smoothed = share * share * (3.0 - 2.0 * share);
        self.sky.lerp(self.fog, if self.has_smooth_fog { smoothed } else { share })
    }

    /// How much the fan covers: a cone whose tip is on the horizon, on the sun's side.
    fn glow(&self, ray: DVec3) -> f64 {
        let sunwards = dvec3(-self.sun_angle.sin().signum(), 0.0, 0.0);
        let rim = |step: u8| {
            let (sin, cos) = (f64::from(step) * PI / 8.0).sin_cos();
            (sunwards * 120.0 + DVec3::Y * 40.0 * self.sunrise.w) * cos + DVec3::Z * 120.0 * sin
        };
        let share_of_tip = |step: u8| {
            let weights =
                DMat3::from_cols(sunwards * 100.0, rim(step), rim(step + 1)).inverse() * ray;
            (weights.min_element() >= 0.0).then(|| weights.x / weights.element_sum())
        };
        (0..16).find_map(share_of_tip).unwrap_or(0.0) * self.sunrise.w
    }
}

/// The distance that fog goes by where `ray` meets the sky's disc: an octagon 16 above the eye,
/// whose corners' distances are interpolated.
pub fn disc_distance(ray: DVec3, at_rim: f64) -> f64 {
    let [x, z] = [ray.x, ray.z].map(|along| along.abs() * 16.0 / ray.y.max(1e-9));
    let outwards = (x.max(z) + (SQRT_2 - 1.0) * x.min(z)) / 512.0;
    16.0 + (at_rim - 16.0) * outwards
}
