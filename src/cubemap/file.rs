//! One image file, on disk or in a pack, and its decoding.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, slice};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{pixels, tone};
use crate::pack::{Bytes, Pack};
use crate::{Diagnostic, Error, Result};

/// The most pixels in one image. An HDR image, four times as heavy, may have half as many.
pub const MAX_PIXELS: u64 = 16384 * 16384;

/// Best first, for a sky that comes in two formats.
const EXTENSIONS: [&str; 12] =
    ["png", "tga", "tif", "tiff", "bmp", "exr", "hdr", "webp", "jpg", "jpeg", "jfif", "gif"];

/// Known as images only so that the message can name the format.
const FOREIGN_EXTENSIONS: [&str; 9] =
    ["avif", "dds", "heic", "jxl", "ktx", "ktx2", "pcx", "psd", "vtf"];

/// Whether `path` ends in the extension of an image format.
pub fn is_image_name(path: &Path) -> bool {
    format_rank(path).is_some()
}

pub(super) fn format_rank(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    EXTENSIONS.iter().chain(&FOREIGN_EXTENSIONS).position(|it| extension.eq_ignore_ascii_case(it))
}

/// Where an image is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ImageFile {
    Disk(PathBuf),
    Packed(PackedImage),
}

/// An image inside an open pack.
#[derive(Clone)]
pub struct PackedImage {
    pack: Arc<Pack>,
    path: String,
}

trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

struct SharedBytes(Bytes);

impl ImageFile {
    /// The image at `path` in `pack`.
    pub fn in_pack(pack: &Arc<Pack>, path: impl Into<String>) -> Self {
        Self::Packed(PackedImage { pack: pack.clone(), path: path.into() })
    }

    /// The picture, upright, in 8-bit RGB or, if any pixel is see-through, in RGBA.
    pub fn decode(&self) -> Result<DynamicImage> {
        let mut image = self.decode_within(MAX_PIXELS)?;
        tone::develop(slice::from_mut(&mut image), 0.0);
        Ok(image)
    }

    /// The path to show, which for a packed image runs through its pack.
    pub(super) fn path(&self) -> PathBuf {
        match self {
            Self::Disk(path) => path.clone(),
            Self::Packed(image) => image.pack.display(&image.path).into(),
        }
    }

    /// The file on disk that holds the image.
    pub(super) fn container(&self) -> Option<PathBuf> {
        match self {
            Self::Disk(path) => Some(path.clone()),
            Self::Packed(image) => {
                let origin = image.pack.origin()?;
                Some(if origin.is_dir() { self.path() } else { origin.to_owned() })
            }
        }
    }

    /// The upright width and height, read from the header.
    pub(super) fn dimensions(&self) -> Option<(u32, u32)> {
        let mut decoder = self.reader().ok()?.into_decoder().ok()?;
        let (width, height) = decoder.dimensions();
        // EXIF numbers the orientations that swap the axes from 5.
        let sideways = decoder.orientation().is_ok_and(|it| it.to_exif() >= 5);
        Some(if sideways { (height, width) } else { (width, height) })
    }

    /// As [`Self::decode`], but HDR stays in floating point.
    pub(super) fn decode_within(&self, max_pixels: u64) -> Result<DynamicImage> {
        let reader = self.reader()?;
        let format = reader.format();
        let mut decoder = reader.into_decoder().map_err(|cause| self.explain(cause))?;
        self.check_size(&decoder, max_pixels)?;
        if format == Some(ImageFormat::Jpeg) && !jpeg_is_whole(&self.bytes()?) {
            return Err(self.cut_short());
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(|cause| self.explain(cause))?;
        image.apply_orientation(orientation);
        if !tone::is_hdr(image.color()) {
            simplify(&mut image, format);
        }
        Ok(image)
    }

    fn bytes(&self) -> Result<Bytes> {
        match self {
            Self::Disk(path) => fs::read(path).map(Arc::new).map_err(|it| self.cannot(it)),
            Self::Packed(image) => image.pack.read(&image.path),
        }
    }

    fn reader(&self) -> Result<ImageReader<Box<dyn Stream>>> {
        let stream: Box<dyn Stream> = match self {
            Self::Disk(path) => {
                Box::new(BufReader::new(File::open(path).map_err(|cause| self.cannot(cause))?))
            }
            Self::Packed(_) => Box::new(Cursor::new(SharedBytes(self.bytes()?))),
        };
        let mut reader = ImageReader::new(stream);
        // Content outranks the name, but TGA has no signature.
        if ImageFormat::from_path(self.path()).is_ok_and(|format| format == ImageFormat::Tga) {
            reader.set_format(ImageFormat::Tga);
        }
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(MAX_PIXELS * 16);
        reader.limits(limits);
        reader.with_guessed_format().map_err(|cause| self.cannot(cause))
    }

    fn check_size(&self, decoder: &impl ImageDecoder, max_pixels: u64) -> Result<()> {
        let (width, height) = decoder.dimensions();
        let limit = if tone::is_hdr(decoder.color_type()) { max_pixels / 2 } else { max_pixels };
        match u64::from(width) * u64::from(height) {
            0 => Err(self.cannot("it has no pixels")),
            pixels if pixels <= limit => Ok(()),
            _ => {
                let millions = limit / 1_000_000;
                let cause = format!("{width}×{height} is past the limit of {millions} megapixels");
                Err(self.cannot(cause).hint("scale the image down").into())
            }
        }
    }

    fn explain(&self, cause: ImageError) -> Error {
        match cause {
            ImageError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                self.cut_short()
            }
            ImageError::Unsupported(cause) => {
                let error = self.cannot("it is not an image in a supported format");
                let formats = "save it as PNG, JPEG, WebP, TGA, TIFF, BMP, GIF, HDR or EXR";
                error.note(cause.to_string()).hint(formats).into()
            }
            cause => self.cannot("the image is damaged").note(cause.to_string().trim()).into(),
        }
    }

    fn cut_short(&self) -> Error {
        self.cannot("the file is truncated").hint("download or export it again").into()
    }

    fn cannot(&self, cause: impl fmt::Display) -> Error {
        Diagnostic::cannot("read", self.path(), cause).into()
    }
}

/// Converts to 8-bit RGB, or to RGBA where alpha says something.
fn simplify(image: &mut DynamicImage, format: Option<ImageFormat>) {
    pixels::set_alpha_channel(image, image.has_alpha());
    // Writers of these formats often leave the fourth byte at zero to mean that it is unused.
    let unused = matches!(format, Some(ImageFormat::Tga | ImageFormat::Bmp))
        && image.as_rgba8().is_some_and(|image| image.pixels().all(|pixel| pixel[3] == 0));
    pixels::set_alpha_channel(image, !unused && pixels::is_see_through(image));
}

/// Whether an end marker follows the scan. The decoder would fill a missing end with grey.
fn jpeg_is_whole(mut bytes: &[u8]) -> bool {
    // Segments are stepped over, since a thumbnail inside one has an end marker of its own.
    loop {
        bytes = match bytes {
            [] => return false,
            [0xFF, 0xDA, scan @ ..] => return scan.windows(2).rev().any(|it| it == [0xFF, 0xD9]),
            [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}

impl<P: Into<PathBuf>> From<P> for ImageFile {
    fn from(path: P) -> Self {
        Self::Disk(path.into())
    }
}

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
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
