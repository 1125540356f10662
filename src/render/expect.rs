//! Holds a picture against the one that its author expects.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::{ImageReader, Rgba, RgbaImage};

use super::views;
use crate::diagnostic::shown;
use crate::{Diagnostic, Result};

pub struct Expected {
    path: PathBuf,
    picture: RgbaImage,
}

impl Expected {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
        let reader = reader.map_err(|cause| {
            Diagnostic::cannot("read", path, cause).hint("make it first, by naming it after `-o`")
        })?;
        let picture = reader.decode().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        Ok(Self { path: path.into(), picture: picture.into_rgba8() })
    }

    pub fn size(&self) -> UVec2 {
        self.picture.dimensions().into()
    }

    /// Where [`Self::verify`] shows what differs.
    pub fn difference_path(&self) -> PathBuf {
        self.path.with_extension("diff.png")
    }

    /// Fails if any channel of any pixel is off by more than `tolerance`, of 255. It then writes
    /// the expected picture in grey, with those pixels in red.
    pub fn verify(&self, actual: &RgbaImage, tolerance: u8) -> Result<()> {
        let name = shown(&self.path);
        let (wanted, size) = (self.size(), UVec2::from(actual.dimensions()));
        if size != wanted {
            let message = format!(
                "`{name}` is {}×{}, and the picture is {}×{}",
                wanted.x, wanted.y, size.x, size.y
            );
            return Err(Diagnostic::error(message).into());
        }
        let (mut count, mut largest) = (0_u64, 0);
        let difference = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let (wanted, got) = (self.picture[(x, y)], actual[(x, y)]);
            let gap = (0..3).map(|channel| wanted[channel].abs_diff(got[channel])).max();
            let gap = gap.unwrap_or_default();
            largest = largest.max(gap);
            if gap > tolerance {
                count += 1;
                return Rgba([128 + gap / 2, 0, 0, 255]);
            }
            let grey = wanted[0] / 8 + wanted[1] / 4 + wanted[2] / 8;
            Rgba([grey, grey, grey, 255])
        });
        if count == 0 {
            return Ok(());
        }
        let path = self.difference_path();
        views::save(difference, &path)?;
        let total = size.as_u64vec2().element_product();
        Err(Diagnostic::error(format!("the picture differs from `{name}`"))
            .note(format!("{count} of {total} pixels differ, by up to {largest} of 255"))
            .note(format!("`{}` shows them in red", shown(&path)))
            .into())
    }
}
