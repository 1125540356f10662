//! Linear HDR light to 8-bit sRGB: exposure, a tone curve and dither.

use std::sync::LazyLock;

use glam::Vec3A;
use image::{ColorType, DynamicImage};
use rayon::prelude::*;

use super::pixels;

/// Where exposure puts the typical brightness, a little above middle grey as skies are bright.
const TYPICAL: f32 = 0.22;
/// The most that exposure allows the brightest tenth to start at, so dark land cannot burn a sky.
const HIGHLIGHTS: f32 = 0.75;
/// Light below this is left as it is.
const SHOULDER: f32 = 0.6;
/// Automatic exposure makes any sky as bright as day. A night is this much darker, near level 30.
pub const NIGHT_STOPS: f32 = -4.0;
const METERED_PIXELS: usize = 1 << 15;
const CURVE_STEPS: usize = 4096;

/// sRGB levels from 0 to 255 by the square root of linear light, which spaces them evenly.
static SRGB: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let encode = |light: f32| match light {
        ..0.003_130_8 => 12.92 * light,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    let light = |step| (step as f32 / CURVE_STEPS as f32).powi(2);
    (0..=CURVE_STEPS).map(|step| 255.0 * encode(light(step))).collect()
});

fn is_hdr(color: ColorType) -> bool {
    matches!(color, ColorType::Rgb32F | ColorType::Rgba32F)
}

/// What to multiply the light of `images` by, if any of them is HDR.
pub fn gain(images: &[DynamicImage], extra_stops: f32) -> Option<f32> {
    let has_hdr = images.iter().any(|image| is_hdr(image.color()));
    has_hdr.then(|| meter(images) * extra_stops.exp2())
}

/// Brings those of `images` that are HDR down to 8 bits.
pub fn develop(images: &mut [DynamicImage], gain: f32) {
    for image in images {
        if let Some(samples) = image.as_flat_samples_f32() {
            let (width, channels) = (image.width(), pixels::channels(image));
            let bytes = expose(samples.samples, width as usize * channels, channels, gain);
            *image = pixels::from_bytes(width, image.height(), channels, bytes);
            pixels::set_alpha_channel(image, pixels::is_see_through(image));
        }
    }
}

/// The gain of the automatic exposure.
fn meter(images: &[DynamicImage]) -> f32 {
    let mut levels = Vec::new();
    for image in images {
        let Some(flat) = image.as_flat_samples_f32() else { continue };
        let all = flat.samples.chunks_exact(pixels::channels(image));
        // An odd stride does not fall into columns on the usual widths.
        let stride = (all.len() / METERED_PIXELS) | 1;
        levels.extend(all.step_by(stride).map(|pixel| light_of(pixel).max_element()));
    }
    // Black is the unused part of a cross, or the ground of a sky dome.
    levels.retain(|level| level.is_normal());
    if levels.is_empty() {
        return 1.0;
    }
    let mut percentile = |percent: usize| {
        let rank = levels.len() * percent / 100;
        *levels.select_nth_unstable_by(rank, f32::total_cmp).1
    };
    (TYPICAL / percentile(50)).min(HIGHLIGHTS / percentile(90))
}

/// Real files hold negative, infinite and undefined values.
fn light_of(pixel: &[f32]) -> Vec3A {
    let light = Vec3A::from_slice(pixel);
    Vec3A::select(light.cmpgt(Vec3A::ZERO), light, Vec3A::ZERO).min(Vec3A::splat(1e12))
}

fn expose(samples: &[f32], row_length: usize, channels: usize, gain: f32) -> Vec<u8> {
    let srgb = SRGB.as_slice();
    let mut bytes = vec![0; samples.len()];
    let rows = bytes.par_chunks_mut(row_length).zip(samples.par_chunks(row_length));
    rows.enumerate().for_each(|(y, (targets, sources))| {
        let row = targets.chunks_exact_mut(channels).zip(sources.chunks_exact(channels));
        for (x, (target, source)) in row.enumerate() {
            let mut light = light_of(source) * gain;
            if let [.., alpha] = &mut target[3..] {
                *alpha = (source[3] * 255.0 + 0.5) as u8;
                // The light comes multiplied by alpha.
                light /= source[3].clamp(1.0 / 255.0, 1.0);
            }
            let steps = (roll_off(light).sqrt() * CURVE_STEPS as f32 + 0.5).as_uvec3();
            let levels =
                Vec3A::from(steps.to_array().map(|step| srgb[CURVE_STEPS.min(step as usize)]));
            // The noise fades out at both ends, to keep black and white pure.
            let room = levels.min(255.0 - levels).min(Vec3A::ONE);
            let dithered = levels + room * noise((y * row_length + x) as u32) + 0.5;
            target[..3].copy_from_slice(&dithered.to_array().map(|level| level as u8));
        }
    });
    bytes
}

/// Squeezes all light above the shoulder into 0 to 1, keeping its hue as it pales to white.
fn roll_off(light: Vec3A) -> Vec3A {
    let peak = light.max_element();
    if peak <= SHOULDER {
        return light;
    }
    let headroom = 1.0 - SHOULDER;
    let squeezed = 1.0 - headroom * headroom / (peak - SHOULDER + headroom);
    let paleness = 1.0 - 1.0 / (1.0 + 0.15 * (peak - squeezed));
    (light * (squeezed / peak)).lerp(Vec3A::splat(squeezed), paleness)
}

/// Triangular noise from -1 to 1, the same on every run.
fn noise(index: u32) -> f32 {
    let hash = (index ^ (index >> 15)).wrapping_mul(0x9E37_79B1);
    let hash = (hash ^ (hash >> 14)).wrapping_mul(0x85EB_CA6B);
    (f32::from((hash >> 24) as u8) - f32::from((hash >> 16) as u8)) / 256.0
}
