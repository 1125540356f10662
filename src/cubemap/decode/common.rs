//! The formats that the `image` crate reads whole: PNG, WebP, TGA, BMP, GIF, HDR and EXR.

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::picture::{Alpha, Fault, Header, Picture, Stream};

/// Above what any image within the limit on pixels takes.
const MAX_ALLOCATION: u64 = 4 << 30;

pub fn header(stream: Stream, format: ImageFormat) -> Result<Header, Fault> {
    let mut decoder = open(stream, format)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    Ok(Header {
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        is_hdr: matches!(color, ColorType::Rgb32F | ColorType::Rgba32F),
        // Grey becomes RGB.
        ..Header::new(width, height, color.bytes_per_pixel().max(3).into())
    })
}

pub fn decode(stream: Stream, format: ImageFormat) -> Result<Picture, Fault> {
    let mut decoder = open(stream, format)?;
    let profile = decoder.icc_profile().ok().flatten();
    let alpha = match format {
        ImageFormat::Tga | ImageFormat::Bmp => Alpha::MaybeUnused,
        ImageFormat::OpenExr => Alpha::Premultiplied,
        _ => Alpha::Straight,
    };
    Ok(Picture { alpha, ..Picture::new(DynamicImage::from_decoder(decoder)?, profile.as_deref()) })
}

pub fn limits() -> image::Limits {
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_ALLOCATION);
    limits
}

fn open(stream: Stream, format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    let mut reader = ImageReader::with_format(stream, format);
    reader.limits(limits());
    reader.into_decoder()
}

impl From<ImageError> for Fault {
    fn from(cause: ImageError) -> Self {
        match cause {
            ImageError::IoError(cause) => cause.into(),
            ImageError::Unsupported(cause) => Self::unsupported(cause),
            cause => Self::damaged(cause),
        }
    }
}
