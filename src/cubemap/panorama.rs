//! An equirectangular panorama to six faces.
//!
//! The panorama is first filtered until no texel of a face covers much more than one of its
//! pixels. One bilinear tap for each texel is then free of aliasing.

use std::array;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u16x16, u32x8};
use image::DynamicImage;
use rayon::prelude::*;

use super::Cubemap;
use super::pixels::{self, texel_center};

/// So many texels of a row are worked out at once.
const LANES: usize = 8;
/// Faces are drawn in tiles of this many texels a side, whose source pixels stay in the cache.
const TILE: usize = 32;

pub fn to_cube(mut image: DynamicImage, size: u32, nearest: bool) -> Cubemap {
    // Up to a quarter more pixels than texels gain nothing from a pass that takes so much memory.
    if !nearest && (image.width() > 5 * size || 2 * image.height() > 5 * size) {
        let (width, height) = (image.width().min(4 * size), image.height().min(2 * size));
        pixels::resize(&mut image, width, height, false);
    }
    let resample = if image.has_alpha() { resample::<4> } else { resample::<3> };
    Cubemap::new(resample(image, size, nearest))
}

fn resample<const CHANNELS: usize>(
    image: DynamicImage,
    size: u32,
    nearest: bool,
) -> [DynamicImage; 6] {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut panorama = Panorama::<CHANNELS> { bytes: image.into_bytes(), width, height, nearest };
    let weighted = CHANNELS == 4 && !nearest;
    if weighted {
        pixels::multiply_by_alpha(&mut panorama.bytes);
    }
    if !nearest {
        panorama.soften_poles(size);
    }
    // Every pixel is loaded as four bytes, the last one too.
    panorama.bytes.reserve_exact(1);
    panorama.bytes.push(0);

    panorama.draw(size as usize).map(|mut face| {
        if weighted {
            pixels::divide_by_alpha(&mut face);
        }
        pixels::from_bytes(size, size, CHANNELS, face)
    })
}

struct Panorama<const CHANNELS: usize> {
    bytes: Vec<u8>,
    width: usize,
    height: usize,
    nearest: bool,
}

/// For each lane, the offsets of the two pixels around a position on one axis, and the second's
/// weight of 256.
#[derive(Clone, Copy)]
struct Taps<S: Simd> {
    first: u32x8<S>,
    second: u32x8<S>,
    weight: u32x8<S>,
}

// All that `draw_band` calls is inlined, so that it is compiled for the processor's widest vectors.
impl<const CHANNELS: usize> Panorama<CHANNELS> {
    /// Averages each row over the stretch that one texel spans, which grows towards the poles.
    fn soften_poles(&mut self, size: u32) {
        let (width, height) = (self.width, self.height);
        let pixels_per_texel = (width as f32 / (PI * size as f32)).max(1.0);
        self.bytes.par_chunks_mut(width * CHANNELS).enumerate().for_each(|(y, row)| {
            let from_pole = y.min(height - 1 - y);
            let span = pixels_per_texel / ((from_pole as f32 + 0.5) / height as f32 * PI).tan();
            // The outermost row is a single point, so it gets a single colour.
            let window = match from_pole {
                0 if height > 2 => width,
                _ => ((span - 0.5) as usize | 1).min(width),
            };
            if window > 1 {
                blur_around(row.as_chunks_mut::<CHANNELS>().0, window);
            }
        });
    }

    fn draw(&self, size: usize) -> [Vec<u8>; 6] {
        let center = |texel| texel_center(texel as i32, size as u32);
        // The last lanes of a row may lie past its end.
        let centers: Vec<f32> =
            (0..size + LANES).map(|texel| center(texel.min(size - 1))).collect();
        let mut faces: [_; 6] = array::from_fn(|_| vec![0; size * size * CHANNELS]);
        let mut bands = faces.each_mut().map(|face| face.chunks_mut(TILE * size * CHANNELS));
        let bands: Vec<_> = (centers[..size].chunks(TILE))
            .map(|downs| (downs, bands.each_mut().map(|band| band.next().unwrap_or_default())))
            .collect();
        bands.into_par_iter().for_each(|(downs, mut band)| {
            dispatch!(Level::new(), simd => self.draw_band(simd, &mut band, &centers, downs));
        });
        faces
    }

    /// `band` holds the rows of each face whose middles are at `downs`. `rights` are the middles of
    /// the columns, and a few to spare.
    #[inline(always)]
    fn draw_band<S: Simd>(
        &self,
        simd: S,
        band: &mut [&mut [u8]; 6],
        rights: &[f32],
        downs: &[f32],
    ) {
        let size = rights.len() - LANES;
        for left in (0..size).step_by(TILE) {
            for (y, &down) in downs.iter().enumerate() {
                for x in (left..size.min(left + TILE)).step_by(LANES) {
                    let texels = y * size + x..y * size + size.min(x + LANES);
                    let right = f32x8::from_slice(simd, &rights[x..x + LANES]);
                    self.draw_texels(band, texels, right, f32x8::splat(simd, down));
                }
            }
        }
    }

    /// Draws the same few `texels` of every face, whose middles are at `right` and `down`.
    #[inline(always)]
    fn draw_texels<S: Simd>(
        &self,
        faces: &mut [&mut [u8]; 6],
        texels: Range<usize>,
        right: f32x8<S>,
        down: f32x8<S>,
    ) {
        let bytes = texels.start * CHANNELS..texels.end * CHANNELS;
        let (sides, caps) = faces.split_at_mut(4);
        let one = f32x8::splat(right.token(), 1.0);

        // The four sides share their latitudes.
        let longitude = angle(right, one);
        let rows = self.rows(angle((right * right + 1.0).sqrt(), -down));
        for (turns, side) in sides.iter_mut().enumerate() {
            let columns = self.columns(longitude + turns as f32 * FRAC_PI_2);
            self.fill(&mut side[bytes.clone()], columns, rows);
        }

        // The bottom mirrors the top in both latitude and longitude.
        let longitude = angle(right, down);
        let from_pole = angle((right * right + down * down).sqrt(), one);
        for (cap, (start, sense)) in caps.iter_mut().zip([(0.0, 1.0), (PI, -1.0)]) {
            let columns = self.columns(longitude * sense + start);
            let rows = self.rows(from_pole * sense + start);
            self.fill(&mut cap[bytes.clone()], columns, rows);
        }
    }

    /// `longitude` runs east from north, over -π to 2π.
    #[inline(always)]
    fn columns<S: Simd>(&self, longitude: f32x8<S>) -> Taps<S> {
        let width = self.width as u32;
        let Taps { first, second, weight } = self.taps((longitude + PI) * (width as f32 / TAU));
        // Numbers below 0 wrap round, so of the columns a turn apart the least is the real one.
        let first = first.min(first + width).min(first - width);
        let second = second.min(second - width);
        Taps { first: first * CHANNELS as u32, second: second * CHANNELS as u32, weight }
    }

    #[inline(always)]
    fn rows<S: Simd>(&self, from_zenith: f32x8<S>) -> Taps<S> {
        let Taps { first, second, weight } = self.taps(from_zenith * (self.height as f32 / PI));
        let (last, stride) = (self.height as u32 - 1, (self.width * CHANNELS) as u32);
        Taps {
            first: first.min(second).min(last) * stride,
            second: second.min(last) * stride,
            weight,
        }
    }

    /// In pixels. Before the middle of pixel 0, the first wraps round to `u32::MAX`.
    #[inline(always)]
    fn taps<S: Simd>(&self, position: f32x8<S>) -> Taps<S> {
        let fixed = (position * 256.0 + 128.5).to_int::<i32x8<S>>().cast_unsigned();
        let weight = if self.nearest { (fixed & 128) << 1 } else { fixed & 255 };
        Taps { first: (fixed >> 8) - 1, second: fixed >> 8, weight }
    }

    /// Blends four pixels into each of `texels`.
    #[inline(always)]
    fn fill<S: Simd>(&self, texels: &mut [u8], column: Taps<S>, row: Taps<S>) {
        let both = (column.weight * row.weight + 128) >> 8;
        let corners = [
            (row.first + column.first, both + 256 - column.weight - row.weight),
            (row.first + column.second, column.weight - both),
            (row.second + column.first, row.weight - both),
            (row.second + column.second, both),
        ];
        // Each channel is summed in 16 bits: red with blue, and green with alpha.
        let [mut even, mut odd] = [u16x16::splat(both.token(), 128); 2];
        for (offsets, weight) in corners {
            let pixels: u16x16<S> = self.pixels(offsets).bitcast();
            let weight: u16x16<S> = (weight | weight << 16).bitcast();
            even += (pixels & 255) * weight;
            odd += (pixels >> 8) * weight;
        }
        let blended: u32x8<S> = (even >> 8 | odd & 0xFF00).bitcast();
        let texels = texels.as_chunks_mut::<CHANNELS>().0;
        for (texel, color) in texels.iter_mut().zip(blended.as_array()) {
            texel.copy_from_slice(&color.to_le_bytes()[..CHANNELS]);
        }
    }

    #[inline(always)]
    fn pixels<S: Simd>(&self, offsets: u32x8<S>) -> u32x8<S> {
        let mut pixels = [0; LANES];
        for (pixel, &offset) in pixels.iter_mut().zip(offsets.as_array()) {
            let bytes = &self.bytes[offset as usize..offset as usize + 4];
            *pixel = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        }
        u32x8::load_array(offsets.token(), pixels)
    }
}

/// A box blur that wraps round the row's ends.
fn blur_around<const CHANNELS: usize>(row: &mut [[u8; CHANNELS]], window: usize) {
    let before = window / 2;
    let wrapped = [&row[row.len() - before..], row, &row[..window - before]].concat();
    let mut sums = [0_u32; CHANNELS];
    for pixel in &wrapped[..window] {
        sums = array::from_fn(|channel| sums[channel] + u32::from(pixel[channel]));
    }
    let share = (1_u64 << 40) / window as u64;
    for ((pixel, leaving), entering) in row.iter_mut().zip(&wrapped).zip(&wrapped[window..]) {
        for channel in 0..CHANNELS {
            pixel[channel] = ((u64::from(sums[channel]) * share + (1 << 39)) >> 40) as u8;
            sums[channel] += u32::from(entering[channel]);
            sums[channel] -= u32::from(leaving[channel]);
        }
    }
}

/// `across.atan2(along)`, by Abramowitz and Stegun's polynomial 4.4.49.
#[inline(always)]
fn angle<S: Simd>(across: f32x8<S>, along: f32x8<S>) -> f32x8<S> {
    const TERMS: [f32; 9] = [
        0.002_866_225_7,
        -0.016_165_737,
        0.042_909_615,
        -0.075_289_64,
        0.106_562_64,
        -0.142_089,
        0.199_935_51,
        -0.333_331_47,
        1.0,
    ];
    let slope = across.abs().min(along.abs()) / (across.abs().max(along.abs()) + f32::MIN_POSITIVE);
    let mut sum = f32x8::splat(slope.token(), 0.0);
    for term in TERMS {
        sum = sum * (slope * slope) + term;
    }
    let octant = slope * sum;
    let quadrant = across.abs().simd_gt(along.abs()).select(-octant + FRAC_PI_2, octant);
    along.simd_lt(0.0).select(-quadrant + PI, quadrant).copysign(across)
}
