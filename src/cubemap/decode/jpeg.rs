//! JPEG. The `image` crate would turn CMYK to RGB before its profile could be applied.

use glam::UVec2;
use image::metadata::Orientation;
use image::{Rgb, Rgba};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::{ZByteReaderTrait, ZCursor};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::picture::{Fault, Header, Picture, Stream, read_all, wrap};

pub fn header(stream: Stream) -> Result<Header, Fault> {
    let (decoder, size) = open(stream)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let header = Header::new(size.x, size.y, if is_cmyk(&decoder) { 7 } else { 3 });
    Ok(Header { orientation: orientation.unwrap_or(Orientation::NoTransforms), ..header })
}

pub fn decode(stream: Stream) -> Result<Picture, Fault> {
    let bytes = read_all(stream)?;
    if !is_whole(&bytes) {
        return Err(Fault::Truncated);
    }
    let (mut decoder, size) = open(ZCursor::new(&bytes))?;
    let is_cmyk = is_cmyk(&decoder);
    let output = if is_cmyk { ColorSpace::CMYK } else { ColorSpace::RGB };
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(output));
    // `decode` would first write zeros over memory that is zero already.
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.decode_into(&mut samples).map_err(Fault::damaged)?;
    let image = if is_cmyk {
        // Photoshop stores 255 for no ink, and other programs have followed it.
        samples.iter_mut().for_each(|ink| *ink = u8::MAX - *ink);
        wrap::<Rgba<u8>>(size, samples)?
    } else {
        wrap::<Rgb<u8>>(size, samples)?
    };
    Ok(Picture { is_cmyk, ..Picture::new(image, decoder.icc_profile().as_deref()) })
}

fn open<T: ZByteReaderTrait>(source: T) -> Result<(JpegDecoder<T>, UVec2), Fault> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(source, options);
    decoder.decode_headers().map_err(Fault::damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok((decoder, UVec2::new(width as u32, height as u32)))
}

fn is_cmyk<T: ZByteReaderTrait>(decoder: &JpegDecoder<T>) -> bool {
    matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
}

/// Whether an end marker follows the scan. The decoder would fill a missing end with grey.
fn is_whole(mut bytes: &[u8]) -> bool {
    // Segments are stepped over, since a thumbnail inside one has an end marker of its own.
    loop {
        bytes = match bytes {
            [] => return false,
            [0xFF, 0xDA, scan @ ..] => {
                return scan.windows(2).rev().any(|pair| pair == [0xFF, 0xD9]);
            }
            [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
