//! The bytes of any image format to pixels.

mod animation;
mod apng;
mod avif;
mod common;
mod jpeg;
mod picture;
mod profile;
mod psd;
mod texture;
mod tiff;

use std::io::Read;
use std::time::Duration;

use image::{DynamicImage, ImageFormat};

pub use picture::{Fault, Header, Seekable, Stream};

use super::pixels;
use picture::{Alpha, Picture};

/// Enough of a file's start to tell any format by.
const SIGNATURE_BYTES: u64 = 32;

/// A picture that is upright: 8-bit sRGB, with alpha only if it needs it, or floating point.
#[derive(Clone)]
pub struct Decoded {
    pub image: DynamicImage,
    /// What was done to its colours, and what was left out.
    pub remarks: Vec<&'static str>,
}

impl Decoded {
    fn of(mut picture: Picture, header: Header, ignore_profile: bool) -> Result<Self, Fault> {
        if ignore_profile {
            picture.profile = None;
        }
        let remarks = picture.remark.into_iter().chain(profile::convert_to_srgb(&mut picture)?);
        let mut image = simplified(picture);
        image.apply_orientation(header.orientation);
        Ok(Self { image, remarks: remarks.collect() })
    }
}

#[derive(Clone, Copy)]
enum Format {
    Avif,
    Dds,
    Jpeg,
    Ktx2,
    Psd,
    Tiff,
    Common(ImageFormat),
}

/// An image whose header has been read.
pub struct Decoder<'a> {
    stream: Stream<'a>,
    format: Format,
    pub header: Header,
}

impl<'a> Decoder<'a> {
    /// The content tells the format, except for TGA, which has no signature.
    pub fn new(stream: Stream<'a>, is_named_tga: bool) -> Result<Self, Fault> {
        let mut start = Vec::new();
        Read::take(&mut *stream, SIGNATURE_BYTES).read_to_end(&mut start)?;
        stream.rewind()?;
        let by_name = is_named_tga.then_some(Format::Common(ImageFormat::Tga));
        let format = format_of(&start).or(by_name).ok_or(Fault::UnknownFormat)?;
        let header = match format {
            Format::Avif => avif::header(stream),
            Format::Dds => texture::dds_header(stream),
            Format::Jpeg => jpeg::header(stream),
            Format::Ktx2 => texture::ktx2_header(stream),
            Format::Psd => psd::header(stream),
            Format::Tiff => tiff::header(stream),
            Format::Common(format) => common::header(stream, format),
        }?;
        Ok(Self { stream, format, header })
    }

    pub fn decode(self, ignore_profile: bool) -> Result<Decoded, Fault> {
        let stream = self.stream;
        stream.rewind()?;
        let picture = match self.format {
            Format::Avif => avif::decode(stream),
            Format::Dds => texture::decode_dds(stream),
            Format::Jpeg => jpeg::decode(stream),
            Format::Ktx2 => texture::decode_ktx2(stream),
            Format::Psd => psd::decode(stream),
            Format::Tiff => tiff::decode(stream),
            Format::Common(format) => common::decode(stream, format),
        }?;
        Decoded::of(picture, self.header, ignore_profile)
    }

    /// How many frames it has, but no more than `most`.
    pub fn count_frames(self, most: usize) -> Result<usize, Fault> {
        let Format::Common(format) = self.format else { return Ok(1) };
        self.stream.rewind()?;
        animation::count(self.stream, format, most)
    }
}

/// Each frame of a file that has several, and how long it shows.
pub fn frames(
    mut stream: Box<dyn Seekable>,
    ignore_profile: bool,
) -> Result<impl Iterator<Item = Result<(Decoded, Duration), Fault>>, Fault> {
    let Decoder { format: Format::Common(format), header, .. } = Decoder::new(&mut stream, false)?
    else {
        return Err(Fault::UnknownFormat);
    };
    stream.rewind()?;
    Ok(animation::frames(stream, format)?.map(move |frame| {
        let (picture, length) = frame?;
        Ok((Decoded::of(picture, header, ignore_profile)?, length))
    }))
}

fn format_of(start: &[u8]) -> Option<Format> {
    Some(match start {
        [0xFF, 0xD8, 0xFF, ..] => Format::Jpeg,
        // 43 marks BigTIFF.
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        _ if start.starts_with(b"8BPS") => Format::Psd,
        _ if start.starts_with(b"DDS ") => Format::Dds,
        _ if start.starts_with(&ktx2::MAGIC) => Format::Ktx2,
        _ if avif::is_avif(start) => Format::Avif,
        _ => Format::Common(image::guess_format(start).ok().filter(ImageFormat::reading_enabled)?),
    })
}

/// 8-bit RGB, or RGBA where alpha says something. HDR keeps its floats, multiplied by alpha.
fn simplified(picture: Picture) -> DynamicImage {
    let Picture { mut image, alpha, .. } = picture;
    match &mut image {
        DynamicImage::ImageRgb32F(_) => {}
        DynamicImage::ImageRgba32F(_) if alpha == Alpha::Premultiplied => {}
        DynamicImage::ImageRgba32F(light) => {
            for [red, green, blue, alpha] in light.as_chunks_mut().0 {
                [*red, *green, *blue] = [*red * *alpha, *green * *alpha, *blue * *alpha];
            }
        }
        image => {
            pixels::set_alpha_channel(image, image.has_alpha());
            let is_unused = alpha == Alpha::MaybeUnused && pixels::is_invisible(image);
            pixels::set_alpha_channel(image, !is_unused && pixels::is_see_through(image));
            if let (Alpha::Premultiplied, Some(rgba)) = (alpha, image.as_mut_rgba8()) {
                pixels::divide_by_alpha(rgba);
            }
        }
    }
    image
}
