//! The timeline `minecraft:day`. Colours are ARGB.

use glam::Vec4;

use super::Precision;
use super::color::from_argb;

/// The length of a day.
pub const TICKS: u32 = 24_000;

/// When the sun's angle is 0.
pub const NOON: u32 = 6_000;

/// The control points x1, y1, x2, y2 of the cubic Bézier that eases the sun's turn from noon.
pub const SUN_EASE: [f32; 4] = [0.362, 0.241, 0.638, 0.759];

/// The moon's sprites below `moon/`, one for each day.
pub const MOON_PHASES: [&str; 8] = [
    "full_moon",
    "waning_gibbous",
    "third_quarter",
    "waning_crescent",
    "new_moon",
    "waxing_crescent",
    "first_quarter",
    "waxing_gibbous",
];

/// The sky and the fog of the plains at noon.
pub const PLAINS_SKY: u32 = 0xff78a7ff;
pub const PLAINS_FOG: u32 = 0xffc0d8ff;

/// Keyframes by ascending tick, joined by straight lines that wrap round the day.
pub type Track<T> = &'static [(u32, T)];

/// Multiplies the biome's sky colour.
pub const SKY_COLOR: Track<u32> =
    &[(133, 0xffffffff), (11867, 0xffffffff), (13670, 0xff000000), (22330, 0xff000000)];

/// Multiplies the biome's fog colour.
pub const FOG_COLOR: Track<u32> =
    &[(133, 0xffffffff), (11867, 0xffffffff), (13670, 0xff0f0f16), (22330, 0xff0f0f16)];

pub(super) const FOG_COLOR_26_2: Track<u32> =
    &[(133, 0xffffffff), (11867, 0xffffffff), (13670, 0xff0c0c16), (22330, 0xff161616)];

/// Multiplies the clouds' colour.
pub const CLOUD_COLOR: Track<u32> =
    &[(133, 0xffffffff), (11867, 0xffffffff), (13670, 0xff191926), (22330, 0xff191926)];

/// The colour of the light that the sky casts on blocks.
pub const SKY_LIGHT_COLOR: Track<u32> =
    &[(730, 0xffffffff), (11270, 0xffffffff), (13140, 0xff7a7aff), (22860, 0xff7a7aff)];

/// The strength of the light that the sky casts on blocks.
pub const SKY_LIGHT_FACTOR: Track<f32> = &[(730, 1.0), (11270, 1.0), (13140, 0.24), (22860, 0.24)];

/// The stars' colour and alpha, so they add its square.
#[rustfmt::skip]
pub const STAR_BRIGHTNESS: Track<f32> = &[
    (92, 0.037), (627, 0.0), (11373, 0.0), (11732, 0.016), (11959, 0.044), (12399, 0.143),
    (12729, 0.258), (13228, 0.5), (22772, 0.5), (23032, 0.364), (23356, 0.225), (23758, 0.101),
];

/// The glow around the rising and the setting sun.
#[rustfmt::skip]
pub const SUNRISE_COLOR: Track<u32> = &[
    (71, 0x5fefa333), (310, 0x29f5ba33), (565, 0x06fbd433), (730, 0x00ffe533),
    (11270, 0x00ffe533), (11397, 0x04fcd833), (11522, 0x0ff9cb33), (11690, 0x29f5ba33),
    (11929, 0x5fefa333), (12243, 0xb1e78733), (12358, 0xcce47e33), (12512, 0xe9e07233),
    (12613, 0xf6dd6b33), (12732, 0xfeda6333), (12841, 0xfed75c33), (13035, 0xecd25133),
    (13252, 0xc1cc4733), (13775, 0x36be3733), (13888, 0x1fbb3533), (14039, 0x09b73333),
    (14192, 0x00b33333), (21807, 0x00b23333), (21961, 0x09b73333), (22112, 0x1fbb3533),
    (22225, 0x36be3733), (22748, 0xc1cc4733), (22965, 0xecd25133), (23159, 0xfed75c33),
    (23272, 0xfeda6333), (23488, 0xe9e07233), (23642, 0xcce47e33), (23757, 0xb1e78733),
];

/// `time` within its day.
pub fn time_of_day(time: f64) -> f32 {
    time.rem_euclid(TICKS.into()) as f32
}

/// An index into [`MOON_PHASES`].
pub fn moon_phase(time: f64) -> usize {
    time.div_euclid(TICKS.into()).rem_euclid(MOON_PHASES.len() as f64) as usize
}

/// Degrees from the zenith, towards the west.
pub fn sun_angle(time: f64) -> f32 {
    let [x1, y1, x2, y2] = SUN_EASE;
    let progress = time_of_day(time - f64::from(NOON)) / TICKS as f32;
    let mut along = progress;
    // The game takes at most four Newton steps, and stops this close.
    for _ in 0..4 {
        let (reached, slope) = bezier(x1, x2, along);
        if (reached - progress).abs() < 1e-5 {
            break;
        }
        along -= (reached - progress) / slope;
    }
    360.0 * bezier(y1, y2, along).0
}

/// One coordinate of a Bézier from 0 to 1, and its slope.
fn bezier(first: f32, second: f32, along: f32) -> (f32, f32) {
    let cubic = 3.0 * first - 3.0 * second + 1.0;
    let square = -6.0 * first + 3.0 * second;
    let linear = 3.0 * first;
    let value = ((cubic * along + square) * along + linear) * along;
    (value, (3.0 * cubic * along + 2.0 * square) * along + linear)
}

pub(super) fn number_at(track: Track<f32>, time: f64) -> f32 {
    let (from, to, share) = segment_at(track, time);
    from + (to - from) * share
}

pub(super) fn color_at(track: Track<u32>, time: f64, precision: Precision) -> Vec4 {
    let (from, to, share) = segment_at(track, time);
    precision.lerp(from_argb(from), from_argb(to), share)
}

/// The values on either side of `time`, and how far it is from the first to the second.
fn segment_at<T: Copy>(track: Track<T>, time: f64) -> (T, T, f32) {
    let now = time_of_day(time);
    let next = track.partition_point(|&(tick, _)| tick as f32 <= now);
    let (start, from) = track[(next + track.len() - 1) % track.len()];
    let (end, to) = track[next % track.len()];
    let since_start = |tick: f32| (tick - start as f32).rem_euclid(TICKS as f32);
    (from, to, since_start(now) / since_start(end as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_follows_the_eased_curve() {
        let angles = [(0, 282.371), (3000, 325.399), (6000, 0.0), (13000, 93.524), (18000, 180.0)];
        for (time, angle) in angles {
            assert!((sun_angle(time.into()) - angle).abs() < 0.005, "at {time}");
        }
    }

    #[test]
    fn tracks_wrap_round_the_day() {
        let midway = f64::from(23758 + 24092) / 2.0;
        for time in [midway, midway - 24000.0, midway + 48000.0] {
            assert!((number_at(STAR_BRIGHTNESS, time) - 0.069).abs() < 1e-6);
        }
    }

    #[test]
    fn the_moon_changes_phase_each_day() {
        assert_eq!([0.0, 23999.0, 24000.0, 192000.0, -1.0].map(moon_phase), [0, 0, 1, 0, 7]);
    }
}
