//! The colours of the sky at one time of day, in some weather.

use glam::{FloatExt, Vec3, Vec4};

use super::attributes::Attributes;
use super::color::{Greying, from_argb};
use super::{Dimension, Fog, Precision, Scene, SkyRules, day, formulas};

const CLOUDS: u32 = 0xccffffff;
const NIGHT_LIGHT: u32 = 0xff7a7aff;
const END_FOG: u32 = 0xff181318;
/// Before timelines, the End's biome has this fog, and the dimension dims it.
const END_BIOME_FOG: u32 = 0xffa080a0;
const END_LIGHT: u32 = 0xffac60cd;

/// What the game hands to its shaders for one scene. Channels run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    /// Degrees from the zenith, towards the west.
    pub sun_angle: f32,
    pub sky: Vec4,
    pub sunrise: Vec4,
    pub clouds: Vec4,
    pub star_brightness: f32,
    pub sky_light: Vec3,
    pub sky_light_factor: f32,
    pub fog: Fog,
}

impl Atmosphere {
    pub fn of(scene: &Scene, rules: &SkyRules) -> Self {
        let (rain, thunder) = scene.weather();
        let attributes = match scene.dimension {
            Dimension::Overworld if rules.has_timelines => Attributes::of_day(scene.time, rules)
                .under(&RAIN, rain - thunder, rules.precision)
                .under(&THUNDER, thunder, rules.precision),
            Dimension::Overworld => {
                formulas::attributes(scene.time, rain, thunder, rules.precision)
            }
            Dimension::End => Attributes::of_end(rules),
        };
        Self {
            sun_angle: rules.sun_angle(scene.time),
            sky: attributes.sky / 255.0,
            sunrise: attributes.sunrise / 255.0,
            clouds: attributes.clouds / 255.0,
            star_brightness: attributes.star_brightness,
            sky_light: attributes.sky_light.truncate() / 255.0,
            sky_light_factor: attributes.sky_light_factor,
            fog: Fog::of(scene, &attributes, rules),
        }
    }
}

/// How one kind of weather changes the attributes at full strength.
struct Weather {
    sky_grey: Greying,
    cloud_grey: Greying,
    fog_tint: Vec4,
    towards_night: f32,
}

const RAIN: Weather = Weather {
    sky_grey: Greying { brightness: 0.6, share: 0.75 },
    cloud_grey: Greying { brightness: 0.24, share: 0.5 },
    fog_tint: Vec4::new(0.5, 0.5, 0.6, 1.0),
    towards_night: 5.0 / 16.0,
};

const THUNDER: Weather = Weather {
    sky_grey: Greying { brightness: 0.24, share: 0.94 },
    cloud_grey: Greying { brightness: 0.095, share: 0.94 },
    fog_tint: Vec4::new(0.25, 0.25, 0.3, 1.0),
    towards_night: 135.0 / 256.0,
};

impl Attributes {
    fn of_day(time: f64, rules: &SkyRules) -> Self {
        let sample = |track| day::color_at(track, time, rules.precision);
        let tinted = |base, track| rules.precision.multiply(from_argb(base), sample(track));
        Self {
            sky: tinted(day::PLAINS_SKY, day::SKY_COLOR),
            fog: tinted(day::PLAINS_FOG, rules.fog_color),
            sunrise: sample(day::SUNRISE_COLOR),
            clouds: tinted(CLOUDS, day::CLOUD_COLOR),
            star_brightness: day::number_at(day::STAR_BRIGHTNESS, time),
            sky_light: sample(day::SKY_LIGHT_COLOR),
            sky_light_factor: day::number_at(day::SKY_LIGHT_FACTOR, time),
        }
    }

    fn of_end(rules: &SkyRules) -> Self {
        let dimmed = (from_argb(END_BIOME_FOG) * 0.15).with_w(255.0);
        Self {
            sky: from_argb(0xff000000),
            fog: if rules.has_timelines { from_argb(END_FOG) } else { dimmed },
            sunrise: Vec4::ZERO,
            clouds: Vec4::ZERO,
            star_brightness: 0.0,
            sky_light: from_argb(END_LIGHT),
            sky_light_factor: 0.0,
        }
    }

    fn under(self, weather: &Weather, strength: f32, precision: Precision) -> Self {
        let blend = |from, to| precision.lerp(from, to, strength);
        let tint = precision.round(weather.fog_tint * 255.0);
        let night = precision.lerp(self.sky_light, from_argb(NIGHT_LIGHT), weather.towards_night);
        Self {
            sky: blend(self.sky, precision.grey(self.sky, weather.sky_grey)),
            fog: blend(self.fog, precision.multiply(self.fog, tint)),
            sunrise: blend(self.sunrise, precision.multiply(self.sunrise, tint)),
            clouds: blend(self.clouds, precision.grey(self.clouds, weather.cloud_grey)),
            star_brightness: self.star_brightness * (1.0 - strength),
            sky_light: blend(self.sky_light, night),
            sky_light_factor: self.sky_light_factor.lerp(0.24, weather.towards_night * strength),
        }
    }
}
