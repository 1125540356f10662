//! Rounds a picture's colours to fewer levels where its own grain hides that.
//!
//! Rounding every texel would save more, but it draws bands across a clear sky, and dithering them
//! away costs as many bytes as the rounding saves.

use std::ops::Range;

use image::DynamicImage;
use rayon::prelude::*;

/// The steps that leave black and white as they are, the coarsest first.
pub const STEPS: [u8; 2] = [5, 3];
/// The side of the squares that are rounded or left alone.
const BLOCK: usize = 8;

/// `face` with each block rounded to the coarsest step up to `coarsest` that shows no band there.
pub fn rounded(face: &DynamicImage, coarsest: u8) -> DynamicImage {
    let mut face = face.clone();
    let (width, channels) = (face.width() as usize, usize::from(face.color().channel_count()));
    let bytes: &mut [u8] = match &mut face {
        DynamicImage::ImageRgb8(picture) => picture,
        DynamicImage::ImageRgba8(picture) => picture,
        _ => &mut [],
    };
    bytes.par_chunks_mut(BLOCK * width * channels).for_each(|rows| {
        for left in (0..width).step_by(BLOCK) {
            let mut block = Block { rows, width, channels, columns: left..width.min(left + BLOCK) };
            let grain = block.grain();
            let is_hidden = |&step: &u8| step <= coarsest && 4.0 * grain >= f32::from(step);
            if let Some(step) =
                STEPS.into_iter().filter(is_hidden).find(|&step| block.keeps_its_mean(step))
            {
                block.round(step);
            }
        }
    });
    face
}

fn nearest(level: u8, step: u8) -> u8 {
    ((u16::from(level) + u16::from(step / 2)) / u16::from(step)) as u8 * step
}

struct Block<'a> {
    rows: &'a mut [u8],
    width: usize,
    channels: usize,
    columns: Range<usize>,
}

impl Block<'_> {
    /// Where each of its texels starts, row by row.
    fn texels(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { width, channels, .. } = *self;
        let columns = self.columns.clone();
        let rows = 0..self.rows.len() / (width * channels);
        rows.flat_map(move |y| columns.clone().map(move |x| (y * width + x) * channels))
    }

    /// The mean difference between a texel and its neighbours to the right and below, in levels.
    fn grain(&self) -> f32 {
        let (mut sum, mut count) = (0, 0_u32);
        for texel in self.texels() {
            let has_right = texel / self.channels % self.width + 1 < self.columns.end;
            let right = has_right.then_some(texel + self.channels);
            let below =
                Some(texel + self.width * self.channels).filter(|&below| below < self.rows.len());
            for other in right.into_iter().chain(below) {
                let differences = (0..3)
                    .map(|channel| self.rows[texel + channel].abs_diff(self.rows[other + channel]));
                sum += differences.map(u32::from).sum::<u32>();
                count += 3;
            }
        }
        sum as f32 / count.max(1) as f32
    }

    /// Whether rounding moves its mean colour by half a level at most, as 8 bits do anyway.
    fn keeps_its_mean(&self, step: u8) -> bool {
        (0..3).all(|channel| {
            let levels = self.texels().map(|texel| self.rows[texel + channel]);
            let shift: i32 =
                levels.map(|level| i32::from(nearest(level, step)) - i32::from(level)).sum();
            2 * shift.unsigned_abs() as usize <= self.texels().count()
        })
    }

    fn round(&mut self, step: u8) {
        for texel in self.texels() {
            for level in &mut self.rows[texel..texel + 3] {
                *level = nearest(*level, step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    #[test]
    fn a_smooth_sky_is_left_exact_and_a_grainy_one_is_rounded() {
        let smooth = DynamicImage::from(RgbImage::from_fn(61, 61, |x, y| {
            Rgb([(x / 3) as u8, (y / 4) as u8, 201])
        }));
        assert_eq!(rounded(&smooth, 5), smooth);

        let noise = |x: u32, y: u32| ((x * 73 + y * 151).wrapping_mul(0x9e37_79b9) >> 24) as u8;
        let grainy = DynamicImage::from(RgbImage::from_fn(61, 61, |x, y| Rgb([noise(x, y); 3])));
        let result = rounded(&grainy, 5);
        let pairs = || grainy.as_bytes().iter().zip(result.as_bytes());
        assert!(pairs().all(|(before, after)| before.abs_diff(*after) <= 2));
        assert!(pairs().filter(|(_, after)| *after % 5 == 0).count() > pairs().count() * 9 / 10);
    }
}
