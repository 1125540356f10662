//! Tries a quality on small cuts from a picture, to tell its cost and its harm without a whole build.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use image::{DynamicImage, GenericImage, GenericImageView};

use super::quality::Quality;
use crate::cubemap::{Cubemap, Face};

/// Cuts along each side of a face, and texels along each side of a cut.
const CUTS: u32 = 3;
const CUT: u32 = 80;

pub struct Sample {
    /// Each face is a mosaic of cuts from the picture's.
    mosaic: Cubemap,
    /// The picture's own size.
    size: u32,
    nearest: bool,
    /// How many such pictures the sheet holds. It is more than one for an animation.
    copies: f64,
}

impl Sample {
    pub fn of(picture: &Cubemap, nearest: bool, copies: f64) -> Self {
        let size = picture.size();
        let mosaic = picture.map(|face| {
            if size <= CUTS * CUT {
                return face.clone();
            }
            let mut mosaic = face.crop_imm(0, 0, CUTS * CUT, CUTS * CUT);
            let start = |index: u32| (2 * index + 1) * size / (2 * CUTS) - CUT / 2;
            for (column, row) in (0..CUTS * CUTS).map(|index| (index % CUTS, index / CUTS)) {
                let cut = face.crop_imm(start(column), start(row), CUT, CUT);
                mosaic.copy_from(&cut, column * CUT, row * CUT).expect("the mosaic has room");
            }
            mosaic
        });
        Self { mosaic, size, nearest, copies }
    }

    fn at(&self, quality: Quality) -> Cubemap {
        let face_size = self.mosaic.size() * quality.face_size.min(self.size) / self.size;
        Quality { face_size, ..quality }.apply(&self.mosaic, self.nearest)
    }

    /// About how many bytes the whole picture takes at `quality`.
    pub fn bytes(&self, quality: Quality) -> f64 {
        let mosaic = self.at(quality);
        let deflated = deflated_size(&Face::ALL.map(|face| mosaic.face(face))).unwrap_or_default();
        let scale = f64::from(quality.face_size.min(self.size)) / f64::from(mosaic.size());
        deflated as f64 * scale * scale * self.copies
    }

    /// The mean square of the error in a colour channel, once the picture is back at its own size.
    pub fn error(&self, quality: Quality) -> f64 {
        let side = self.mosaic.size();
        let shown = self.at(quality).resized(side, self.nearest);
        // Scaling blurs the cuts into each other at their edges, as it would not blur the picture.
        let is_inside = |at: u32| self.size == side || (CUT / 4..CUT * 3 / 4).contains(&(at % CUT));
        let (mut sum, mut count) = (0_u64, 0_u64);
        for face in Face::ALL {
            for (x, y, meant) in self.mosaic.face(face).pixels() {
                if is_inside(x) && is_inside(y) {
                    let texel = shown.face(face).get_pixel(x, y);
                    sum += (0..3)
                        .map(|channel| u64::from(meant[channel].abs_diff(texel[channel])).pow(2))
                        .sum::<u64>();
                    count += 3;
                }
            }
        }
        sum as f64 / count as f64
    }
}

/// The size of `faces` in a PNG that predicts each row by the one above.
fn deflated_size(faces: &[&DynamicImage]) -> io::Result<u64> {
    let mut encoder = DeflateEncoder::new(io::sink(), Compression::new(4));
    for face in faces {
        let bytes = face.as_bytes();
        let below = &bytes[bytes.len() / face.height() as usize..];
        let changes: Vec<_> =
            below.iter().zip(bytes).map(|(byte, above)| byte.wrapping_sub(*above)).collect();
        encoder.write_all(&changes)?;
    }
    encoder.try_finish()?;
    Ok(encoder.total_out())
}
