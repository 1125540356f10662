//! What the reader of each format takes and gives.

use std::fmt::Display;
use std::io::{self, BufRead, Seek};

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, Pixel};
use moxcms::ColorProfile;

pub trait Seekable: BufRead + Seek {}

impl<T: BufRead + Seek> Seekable for T {}

pub type Stream<'a> = &'a mut dyn Seekable;

/// What is known of an image before its pixels are decoded.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The size that the decoder gives, before `orientation` is applied.
    pub stored_size: UVec2,
    pub orientation: Orientation,
    /// The memory that a pixel takes while it is decoded.
    pub bytes_per_pixel: u64,
    pub is_hdr: bool,
}

impl Header {
    /// The header of an upright image that is not HDR.
    pub(super) fn new(width: u32, height: u32, bytes_per_pixel: u64) -> Self {
        let (stored_size, orientation) = (UVec2::new(width, height), Orientation::NoTransforms);
        Self { stored_size, orientation, bytes_per_pixel, is_hdr: false }
    }

    /// The upright width and height.
    pub fn size(&self) -> UVec2 {
        let UVec2 { x: width, y: height } = self.stored_size;
        // EXIF numbers the orientations that swap the axes from 5.
        if self.orientation.to_exif() >= 5 { UVec2::new(height, width) } else { self.stored_size }
    }

    pub fn pixels(&self) -> u64 {
        self.stored_size.as_u64vec2().element_product()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Straight,
    Premultiplied,
    /// Straight, but writers of the format leave it at zero to mean that it is unused.
    MaybeUnused,
}

/// Pixels as the file has them.
pub struct Picture {
    pub image: DynamicImage,
    pub alpha: Alpha,
    /// Whether the four channels of `image` are amounts of cyan, magenta, yellow and black ink.
    pub is_cmyk: bool,
    pub profile: Option<ColorProfile>,
    /// What the file holds that was left out.
    pub remark: Option<&'static str>,
}

impl Picture {
    /// A profile that cannot be parsed is passed over, as browsers do.
    pub fn new(image: DynamicImage, icc_profile: Option<&[u8]>) -> Self {
        let profile = icc_profile.and_then(|bytes| ColorProfile::new_from_slice(bytes).ok());
        Self { image, alpha: Alpha::Straight, is_cmyk: false, profile, remark: None }
    }
}

/// Why an image cannot be read.
#[derive(Debug)]
pub enum Fault {
    UnknownFormat,
    /// A known format, with a `feature` that is not read.
    Unsupported {
        feature: String,
        cure: &'static str,
    },
    Truncated,
    Damaged(String),
    Io(io::Error),
}

impl Fault {
    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(super) fn unsupported(feature: impl Display) -> Self {
        Self::Unsupported { feature: feature.to_string(), cure: "export it as PNG" }
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Io(cause),
        }
    }
}

pub fn read_all(stream: Stream) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// An image of pixels of the type `P`, from its rows of `samples`.
pub fn wrap<P: Pixel>(size: UVec2, samples: Vec<P::Subpixel>) -> Result<DynamicImage, Fault>
where
    DynamicImage: From<ImageBuffer<P, Vec<P::Subpixel>>>,
{
    let image = ImageBuffer::<P, _>::from_raw(size.x, size.y, samples);
    Ok(image.filter(|image| !image.is_empty()).ok_or(Fault::Truncated)?.into())
}
