//! The frames of a GIF, an APNG or a WebP, each drawn over the earlier ones as the format says.

use std::iter;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, RgbaImage};

use super::apng;
use super::common::limits;
use super::picture::{Fault, Picture, Seekable, Stream};

/// What browsers show a frame for if its file gives it no time, which is how its maker saw it.
const UNSTATED_LENGTH: Duration = Duration::from_millis(100);

/// How many frames the file has, but no more than `most`. No pixels are decoded.
pub fn count(stream: Stream, format: ImageFormat, most: usize) -> Result<usize, Fault> {
    let count = match format {
        ImageFormat::Png => {
            let mut decoder = png::Decoder::new(stream);
            decoder.set_ignore_text_chunk(true);
            decoder.set_ignore_iccp_chunk(true);
            // Whatever is wrong with the file, decoding it will say.
            let control = decoder.read_info().ok().and_then(|png| png.info().animation_control);
            control.map_or(1, |control| control.num_frames as usize)
        }
        ImageFormat::WebP => {
            image_webp::WebPDecoder::new(stream).map_err(Fault::damaged)?.num_frames() as usize
        }
        ImageFormat::Gif => {
            let mut options = gif::DecodeOptions::new();
            options.skip_frame_decoding(true);
            let mut decoder = options.read_info(stream).map_err(Fault::damaged)?;
            let mut count = 0;
            while count < most && matches!(decoder.next_frame_info(), Ok(Some(_))) {
                count += 1;
            }
            count
        }
        _ => 1,
    };
    Ok(count.clamp(1, most))
}

type Sequence = Box<dyn Iterator<Item = Result<(RgbaImage, Duration), Fault>>>;

/// Each frame, and how long it shows. It may go on past the last with an error.
pub fn frames(
    stream: Box<dyn Seekable>,
    format: ImageFormat,
) -> Result<impl Iterator<Item = Result<(Picture, Duration), Fault>>, Fault> {
    let (profile, frames): (_, Sequence) = match format {
        ImageFormat::Png => {
            let mut player = apng::Player::new(stream)?;
            (player.icc_profile(), Box::new(iter::repeat_with(move || player.next_frame())))
        }
        ImageFormat::WebP => {
            let mut decoder = WebPDecoder::new(stream)?;
            (decoder.icc_profile()?, play(decoder))
        }
        _ => {
            let mut decoder = GifDecoder::new(stream)?;
            decoder.set_limits(limits())?;
            (decoder.icc_profile()?, play(decoder))
        }
    };
    // GIF counts in hundredths of a second, and browsers take one of them for none.
    let too_short = Duration::from_millis(if format == ImageFormat::Gif { 10 } else { 0 });
    Ok(frames.map(move |frame| {
        let (image, stated) = frame?;
        let length = if stated <= too_short { UNSTATED_LENGTH } else { stated };
        Ok((Picture::new(image.into(), profile.as_deref()), length))
    }))
}

fn play(decoder: impl AnimationDecoder<'static>) -> Sequence {
    Box::new(decoder.into_frames().map(|frame| -> Result<_, Fault> {
        let frame = frame?;
        let length = Duration::from(frame.delay());
        Ok((frame.into_buffer(), length))
    }))
}
