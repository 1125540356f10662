//! The files of one still sky, or of one frame, and their pictures.

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::UVec2;
use image::DynamicImage;

use super::decode::Decoded;
use super::file::{ImageFile, MAX_PIXELS};
use super::grid::Area;
use super::names::Scheme;
use super::{Face, MAX_FACE_SIZE, Options, batch, pixels};
use crate::diagnostic::shown;
use crate::{Diagnostic, Result};

#[derive(Clone, Debug)]
pub enum Sky {
    Image {
        file: ImageFile,
        /// Whether the user named this file, and not only the folder or zip that holds it.
        was_named: bool,
    },
    Faces {
        /// There is none where the user said which face each file is.
        scheme: Option<Scheme>,
        /// A file for each of [`Face::ALL`] that has one.
        files: [Option<ImageFile>; 6],
    },
}

impl Sky {
    pub fn files(&self) -> impl Iterator<Item = &ImageFile> {
        let (whole, faces) = match self {
            Self::Image { file, .. } => (Some(file), &[][..]),
            Self::Faces { files, .. } => (None, &files[..]),
        };
        whole.into_iter().chain(faces.iter().flatten())
    }

    /// The path of its first file, to name it by in a message.
    pub fn path(&self) -> PathBuf {
        self.files().next().map(ImageFile::path).unwrap_or_default()
    }

    /// The memory that decoding takes.
    pub fn decoded_bytes(&self) -> u64 {
        self.files().map(ImageFile::decoded_bytes).fold(0, u64::saturating_add)
    }

    pub fn decode(&self, options: &Options) -> Result<Pictures> {
        let files: Vec<_> = self.files().collect();
        let decode = |file: &&ImageFile| {
            let max_pixels = match self {
                Self::Image { .. } => MAX_PIXELS,
                Self::Faces { .. } => u64::from(MAX_FACE_SIZE).pow(2),
            };
            let mut decoded = file.decode_within(max_pixels, options.ignore_profile)?;
            let size = Area::of(&decoded.image).size;
            if matches!(self, Self::Faces { .. }) {
                shrink(&mut decoded.image, options);
            }
            Ok((decoded, size))
        };
        let (decoded, sizes) =
            batch::map(&files, |file| file.decoded_bytes(), decode)?.into_iter().unzip();
        Ok(Pictures { sizes, ..Pictures::of(decoded) })
    }

    /// Fails if a face other than the bottom is missing.
    pub fn ensure_whole(&self) -> Result<()> {
        let Self::Faces { scheme, files } = self else { return Ok(()) };
        let missing: Vec<_> =
            Face::ALL.into_iter().filter(|&face| files[face as usize].is_none()).collect();
        if missing.iter().all(|&face| face == Face::Down) {
            return Ok(());
        }
        let word =
            |&face: &Face| format!("`{}`", scheme.unwrap_or(Scheme::Compass).usual_word(face));
        let words = missing.iter().map(word).collect::<Vec<_>>().join(", ");
        let faces = if missing.len() == 1 { "face" } else { "faces" };
        let sibling = files.iter().flatten().next().map(ImageFile::path);
        let sibling = sibling.map(|path| format!(" to go with `{}`", shown(path)));
        let message = format!("missing the {faces} {words}{}", sibling.unwrap_or_default());
        Err(Diagnostic::error(message).hint("only the bottom may be left out").into())
    }
}

/// A picture for each of a sky's files.
pub struct Pictures {
    /// Faces may have been scaled down already.
    pub images: Vec<DynamicImage>,
    /// The size that each has in its file.
    pub sizes: Vec<UVec2>,
    pub remarks: BTreeSet<&'static str>,
}

impl Pictures {
    pub fn of(decoded: Vec<Decoded>) -> Self {
        Self {
            sizes: decoded.iter().map(|picture| Area::of(&picture.image).size).collect(),
            remarks: decoded.iter().flat_map(|picture| picture.remarks.clone()).collect(),
            images: decoded.into_iter().map(|picture| picture.image).collect(),
        }
    }
}

/// Frees memory early, by scaling down a face that is larger than it can end up.
pub fn shrink(face: &mut DynamicImage, options: &Options) {
    /// Any smaller, and edges would no longer show how faces meet.
    const MIN_SIZE: u32 = 256;
    let size = Area::of(face).size.min(UVec2::splat(options.largest_face().max(MIN_SIZE)));
    pixels::resize(face, size.x, size.y, options.nearest);
}
