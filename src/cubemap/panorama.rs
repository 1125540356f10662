//! An equirectangular panorama to six faces.
//!
//! The panorama is first filtered until no texel of a face covers much more than one of its
//! pixels. One bilinear tap for each texel is then free of aliasing.

use std::array;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use image::DynamicImage;
use rayon::prelude::*;

use super::Cubemap;
use super::pixels::{self, texel_center};

/// Faces are drawn in tiles of this many texels a side, whose source pixels stay in the cache.
const TILE: usize = 32;

pub fn to_cube(mut image: DynamicImage, size: u32, nearest: bool) -> Cubemap {
    // Up to a quarter more pixels than texels gain nothing from a pass that takes so much memory.
    if !nearest && (image.width() > 5 * size || 2 * image.height() > 5 * size) {
        let (width, height) = (image.width().min(4 * size), image.height().min(2 * size));
        pixels::resize(&mut image, width, height, false);
    }
    let faces = match image.has_alpha() {
        true => resample::<4>(image, size, nearest),
        false => resample::<3>(image, size, nearest),
    };
    Cubemap::new(faces)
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

/// The offsets of the two pixels around a position on one axis, and the second's weight of 256.
#[derive(Clone, Copy, Default)]
struct Tap {
    first: u32,
    second: u32,
    weight: u32,
}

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
        let centers: Vec<_> = (0..size).map(|at| texel_center(at as i32, size as u32)).collect();
        let mut faces: [_; 6] = array::from_fn(|_| vec![0; size * size * CHANNELS]);
        let mut bands = faces.each_mut().map(|face| face.chunks_mut(TILE * size * CHANNELS));
        let bands: Vec<_> = (centers.chunks(TILE))
            .map(|downs| (downs, bands.each_mut().map(|band| band.next().unwrap_or_default())))
            .collect();
        bands.into_par_iter().for_each(|(downs, mut band)| {
            for (index, rights) in centers.chunks(TILE).enumerate() {
                let mut tile = band.each_mut().map(|face| &mut face[index * TILE * CHANNELS..]);
                let (sides, caps) = tile.split_at_mut(4);
                self.draw_sides(sides, size * CHANNELS, rights, downs);
                self.draw_caps(caps, size * CHANNELS, rights, downs);
            }
        });
        faces
    }

    /// The four sides share their latitudes, and longitude does not change down a side.
    fn draw_sides(&self, sides: &mut [&mut [u8]], stride: usize, rights: &[f32], downs: &[f32]) {
        let rights = padded(rights);
        let longitudes = rights.0.map(|right| angle(right, 1.0));
        let columns: [_; 4] = array::from_fn(|side| {
            longitudes.map(|longitude| self.column(longitude + side as f32 * FRAC_PI_2))
        });
        let reaches = rights.0.map(|right| (right * right + 1.0).sqrt());
        for (y, &down) in downs.iter().enumerate() {
            let rows =
                reaches.map(|reach| angle(reach, -down)).map(|from_zenith| self.row(from_zenith));
            for (side, columns) in sides.iter_mut().zip(&columns) {
                self.fill(&mut side[y * stride..][..rights.1 * CHANNELS], columns, &rows);
            }
        }
    }

    /// The bottom mirrors the top in both latitude and longitude.
    fn draw_caps(&self, caps: &mut [&mut [u8]], stride: usize, rights: &[f32], downs: &[f32]) {
        let rights = padded(rights);
        for (y, &down) in downs.iter().enumerate() {
            let longitudes = rights.0.map(|right| angle(right, down));
            let from_pole = rights.0.map(|right| angle((right * right + down * down).sqrt(), 1.0));
            for (cap, (start, sense)) in caps.iter_mut().zip([(0.0, 1.0), (PI, -1.0)]) {
                let columns = longitudes.map(|longitude| self.column(start + sense * longitude));
                let rows = from_pole.map(|from_pole| self.row(start + sense * from_pole));
                self.fill(&mut cap[y * stride..][..rights.1 * CHANNELS], &columns, &rows);
            }
        }
    }

    /// `longitude` runs east from north, over -π to 2π.
    fn column(&self, longitude: f32) -> Tap {
        let width = self.width as u32;
        let (pixel, weight) = self.split((longitude + PI) * (width as f32 / TAU));
        let wrap = |at: u32| (if at >= width { at - width } else { at }) * CHANNELS as u32;
        Tap { first: wrap(pixel.checked_sub(1).unwrap_or(width - 1)), second: wrap(pixel), weight }
    }

    fn row(&self, from_zenith: f32) -> Tap {
        let (pixel, weight) = self.split(from_zenith * (self.height as f32 / PI));
        let offset = |at: u32| at.min(self.height as u32 - 1) * (self.width * CHANNELS) as u32;
        Tap { first: offset(pixel.saturating_sub(1)), second: offset(pixel), weight }
    }

    /// The first pixel whose middle is past `position`, and its weight against the one before.
    fn split(&self, position: f32) -> (u32, u32) {
        let fixed = (position * 256.0 + 128.5) as u32;
        let weight = if self.nearest { (fixed & 128) * 2 } else { fixed & 255 };
        (fixed >> 8, weight)
    }

    /// Blends all the channels of a texel at once, in the 16-bit lanes of one integer.
    fn fill(&self, texels: &mut [u8], columns: &[Tap; TILE], rows: &[Tap; TILE]) {
        const LANES: u64 = 0x00FF_00FF_00FF_00FF;
        const HALVES: u64 = 0x0080_0080_0080_0080;
        let bytes = self.bytes.as_slice();
        let weigh = |offset: u32, weight: u32| {
            let pixel = &bytes[offset as usize..offset as usize + 4];
            let pixel = u64::from(u32::from_le_bytes([pixel[0], pixel[1], pixel[2], pixel[3]]));
            ((pixel | pixel << 24) & LANES) * u64::from(weight)
        };
        let texels = texels.as_chunks_mut::<CHANNELS>().0;
        for ((texel, column), row) in texels.iter_mut().zip(columns).zip(rows) {
            let both = (column.weight * row.weight + 128) >> 8;
            let sum = weigh(row.first + column.first, 256 + both - column.weight - row.weight)
                + weigh(row.first + column.second, column.weight - both)
                + weigh(row.second + column.first, row.weight - both)
                + weigh(row.second + column.second, both);
            let lanes = ((sum + HALVES) >> 8) & LANES;
            texel.copy_from_slice(&(lanes | lanes >> 24).to_le_bytes()[..CHANNELS]);
        }
    }
}

/// A whole tile's worth of `values`, so that loops over them vectorise, and how many are real.
fn padded(values: &[f32]) -> ([f32; TILE], usize) {
    (array::from_fn(|index| values.get(index).copied().unwrap_or_default()), values.len())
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

/// `across.atan2(along)` without branches, by Abramowitz and Stegun's polynomial 4.4.49.
#[inline(always)]
fn angle(across: f32, along: f32) -> f32 {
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
    let steep = across.abs() > along.abs();
    let (short, long) = if steep { (along, across) } else { (across, along) };
    let slope = short.abs() / (long.abs() + f32::MIN_POSITIVE);
    let octant = slope * TERMS.iter().fold(0.0, |sum, term| sum * (slope * slope) + term);
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if along < 0.0 { PI - quadrant } else { quadrant }).copysign(across)
}
