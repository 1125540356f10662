//! One image file, on disk or in a pack, and its decoding.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, slice};

use glam::UVec2;
use image::DynamicImage;

use super::decode::{self, Decoded, Decoder, Fault, Header, Seekable};
use super::{MAX_FRAMES, tone};
use crate::pack::Pack;
use crate::{Diagnostic, Error, Result};

/// The most pixels in one image. An HDR image, four times as heavy, may have half as many.
pub const MAX_PIXELS: u64 = 16384 * 16384;

/// Best first, for a sky that comes in two formats.
const EXTENSIONS: [&str; 18] = [
    "png", "apng", "tga", "tif", "tiff", "bmp", "exr", "hdr", "webp", "jpg", "jpeg", "jfif", "gif",
    "psd", "psb", "avif", "ktx2", "dds",
];

/// Known as images only so that the message can say that the format is the trouble.
const FOREIGN_EXTENSIONS: [&str; 5] = ["heic", "jxl", "ktx", "pcx", "vtf"];

/// Whether `path` ends in the extension of an image format.
pub fn is_image_name(path: &Path) -> bool {
    format_rank(path).is_some()
}

pub(super) fn format_rank(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    let mut known = EXTENSIONS.iter().chain(&FOREIGN_EXTENSIONS);
    known.position(|known| extension.eq_ignore_ascii_case(known))
}

/// Where an image is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ImageFile {
    Disk(PathBuf),
    Packed(PackedImage),
    /// A link that leads out of the folder in which it was found. It is never followed, since a
    /// downloaded folder could so put one of the user's own pictures into a pack.
    LinkOut(PathBuf),
}

/// An image inside an open pack.
#[derive(Clone)]
pub struct PackedImage {
    pack: Arc<Pack>,
    path: String,
}

impl ImageFile {
    /// The image at `path` in `pack`.
    pub fn in_pack(pack: &Arc<Pack>, path: impl Into<String>) -> Self {
        Self::Packed(PackedImage { pack: pack.clone(), path: path.into() })
    }

    /// The picture, upright, in 8-bit sRGB, with alpha if any pixel is see-through.
    pub fn decode(&self) -> Result<DynamicImage> {
        // The game reads no colour profiles from a pack.
        let ignore_profile = matches!(self, Self::Packed(_));
        let mut image = self.decode_within(MAX_PIXELS, ignore_profile)?.image;
        if let Some(gain) = tone::gain(slice::from_ref(&image), 0.0) {
            tone::develop(slice::from_mut(&mut image), gain);
        }
        Ok(image)
    }

    /// The path to show, which for a packed image runs through its pack.
    pub(super) fn path(&self) -> PathBuf {
        match self {
            Self::Disk(path) | Self::LinkOut(path) => path.clone(),
            Self::Packed(image) => image.pack.display(&image.path).into(),
        }
    }

    /// The file on disk that holds the image.
    pub(super) fn container(&self) -> Option<PathBuf> {
        match self {
            Self::Disk(path) | Self::LinkOut(path) => Some(path.clone()),
            Self::Packed(image) => {
                let origin = image.pack.origin()?;
                Some(if origin.is_dir() { self.path() } else { origin.to_owned() })
            }
        }
    }

    /// The `.mcmeta` beside it, if there is one.
    pub(super) fn metadata_file(&self) -> Option<Self> {
        match self {
            Self::Disk(path) => {
                let path = path.with_added_extension("mcmeta");
                path.is_file().then_some(Self::Disk(path))
            }
            Self::Packed(image) => {
                let path = format!("{}.mcmeta", image.path);
                image.pack.contains(&path).then(|| Self::in_pack(&image.pack, path))
            }
            Self::LinkOut(_) => None,
        }
    }

    pub(super) fn header(&self) -> Result<Header> {
        // Most formats tell all at their start, which spares inflating the rest.
        if let Self::Packed(image) = self
            && let Ok(start) = image.pack.read_start(&image.path, 64 << 10)
            && let Ok(decoder) = Decoder::new(&mut Cursor::new(start.as_slice()), false)
        {
            return Ok(decoder.header);
        }
        self.with_decoder(|decoder| Ok(decoder.header))
    }

    /// The memory that decoding takes. A file that cannot be read takes none.
    pub(super) fn decoded_bytes(&self) -> u64 {
        self.header().map_or(0, |header| header.pixels().saturating_mul(header.bytes_per_pixel))
    }

    /// As [`Self::decode`], but HDR stays in floating point.
    pub(super) fn decode_within(&self, max_pixels: u64, ignore_profile: bool) -> Result<Decoded> {
        self.with_decoder(|decoder| {
            self.check_size(&decoder.header, max_pixels)?;
            decoder.decode(ignore_profile).map_err(|fault| self.explain(fault))
        })
    }

    /// How many frames it has. An animation past the limit gives one more than that.
    pub(crate) fn count_frames(&self) -> Result<usize> {
        self.with_decoder(|decoder| {
            decoder.count_frames(MAX_FRAMES + 1).map_err(|fault| self.explain(fault))
        })
    }

    /// Each frame of a file that has several, and how long it shows.
    pub(super) fn frames(
        &self,
        ignore_profile: bool,
    ) -> Result<impl Iterator<Item = Result<(Decoded, Duration)>>> {
        self.check_size(&self.header()?, MAX_PIXELS / 4)?;
        let frames = decode::frames(self.open()?, ignore_profile);
        let frames = frames.map_err(|fault| self.explain(fault))?;
        Ok(frames.map(|frame| frame.map_err(|fault| self.explain(fault))))
    }

    fn with_decoder<T>(&self, work: impl FnOnce(Decoder) -> Result<T>) -> Result<T> {
        let is_named_tga =
            self.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("tga"));
        let mut stream = self.open()?;
        work(Decoder::new(&mut stream, is_named_tga).map_err(|fault| self.explain(fault))?)
    }

    pub(super) fn open(&self) -> Result<Box<dyn Seekable>> {
        match self {
            Self::Disk(path) => {
                Ok(Box::new(BufReader::new(File::open(path).map_err(|cause| self.cannot(cause))?)))
            }
            Self::Packed(image) => {
                Ok(Box::new(Cursor::new(Arc::unwrap_or_clone(image.pack.read(&image.path)?))))
            }
            Self::LinkOut(_) => {
                let error = self.cannot("it is a link to a file outside its folder");
                Err(error.hint("if the link is yours, name the files instead of the folder").into())
            }
        }
    }

    fn check_size(&self, header: &Header, max_pixels: u64) -> Result<()> {
        let UVec2 { x: width, y: height } = header.size();
        let limit = if header.is_hdr { max_pixels / 2 } else { max_pixels };
        match header.pixels() {
            0 => Err(self.cannot("it has no pixels").into()),
            pixels if pixels <= limit => Ok(()),
            _ => {
                let millions = limit / 1_000_000;
                let cause = format!("{width}×{height} is past the limit of {millions} megapixels");
                Err(self.cannot(cause).hint("scale the image down").into())
            }
        }
    }

    fn explain(&self, fault: Fault) -> Error {
        let error = match fault {
            Fault::UnknownFormat => self.cannot("it is not an image in a supported format").hint(
                "save it as PNG, JPEG, WebP, AVIF, TGA, TIFF, BMP, GIF, PSD, DDS, KTX2, HDR or EXR",
            ),
            Fault::Unsupported { feature, cure } => self.cannot(feature).hint(cure),
            Fault::Truncated => {
                self.cannot("the file is truncated").hint("download or export it again")
            }
            Fault::Damaged(cause) => self.cannot("the image is damaged").note(cause.trim()),
            Fault::Io(cause) => self.cannot(cause),
        };
        error.into()
    }

    pub(super) fn cannot(&self, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic::cannot("read", self.path(), cause)
    }
}

impl<P: Into<PathBuf>> From<P> for ImageFile {
    fn from(path: P) -> Self {
        Self::Disk(path.into())
    }
}

impl PartialEq for PackedImage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pack, &other.pack) && self.path == other.path
    }
}

impl Eq for PackedImage {}

impl Hash for PackedImage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl fmt::Debug for PackedImage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pack.display(&self.path).fmt(formatter)
    }
}
