//! The frames of an animated PNG, by section 11.3.6 of the PNG specification's third edition.
//!
//! The `image` crate refuses 16 bits a channel, and where one frame is cleared and the next is
//! undone, it brings the cleared one back.

use std::time::Duration;

use image::{Pixel, Rgba, RgbaImage, imageops};
use png::{BlendOp, DecodingError, DisposeOp, Transformations};

use super::picture::{Fault, Seekable};

/// Above what a colour profile and the rows of the most frames take.
const LIMITS: png::Limits = png::Limits { bytes: 1 << 30 };

pub struct Player {
    reader: png::Reader<Box<dyn Seekable>>,
    buffer: Vec<u8>,
    /// What the next frame is drawn over.
    canvas: RgbaImage,
}

impl Player {
    pub fn new(stream: Box<dyn Seekable>) -> Result<Self, Fault> {
        let mut decoder = png::Decoder::new_with_limits(stream, LIMITS);
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
        // A first picture with no control of its own is for viewers that cannot animate.
        if reader.info().frame_control.is_none() {
            reader.next_frame(&mut buffer)?;
        }
        let canvas = RgbaImage::new(reader.info().width, reader.info().height);
        Ok(Self { reader, buffer, canvas })
    }

    pub fn icc_profile(&self) -> Option<Vec<u8>> {
        self.reader.info().icc_profile.as_deref().map(Vec::from)
    }

    /// The whole picture at the next frame, and how long it shows.
    pub fn next_frame(&mut self) -> Result<(RgbaImage, Duration), Fault> {
        let part = self.read_part()?;
        let control = self.reader.info().frame_control.ok_or(Fault::Truncated)?;
        let (left, top) = (control.x_offset, control.y_offset);
        let mut whole = self.canvas.clone();
        for (x, y, &pixel) in part.enumerate_pixels() {
            let below = &mut whole[(left + x, top + y)];
            match control.blend_op {
                BlendOp::Source => *below = pixel,
                BlendOp::Over => below.blend(&pixel),
            }
        }
        match control.dispose_op {
            DisposeOp::None => self.canvas.clone_from(&whole),
            DisposeOp::Background => {
                let clear = RgbaImage::new(part.width(), part.height());
                imageops::replace(&mut self.canvas, &clear, left.into(), top.into());
            }
            DisposeOp::Previous => {}
        }
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        Ok((whole, Duration::from_secs(control.delay_num.into()) / per_second.into()))
    }

    /// The part of the picture that the next frame changes.
    fn read_part(&mut self) -> Result<RgbaImage, Fault> {
        let part = self.reader.next_frame(&mut self.buffer)?;
        let channels = part.color_type.samples();
        // The crate spaces the rows of an interlaced part as those of the whole picture.
        let width = if self.reader.info().interlaced { self.canvas.width() } else { part.width };
        Ok(RgbaImage::from_fn(part.width, part.height, |x, y| {
            let stored = &self.buffer[(y * width + x) as usize * channels..];
            Rgba(match channels {
                1 => [stored[0], stored[0], stored[0], u8::MAX],
                2 => [stored[0], stored[0], stored[0], stored[1]],
                3 => [stored[0], stored[1], stored[2], u8::MAX],
                _ => [stored[0], stored[1], stored[2], stored[3]],
            })
        }))
    }
}

impl From<DecodingError> for Fault {
    fn from(cause: DecodingError) -> Self {
        match cause {
            DecodingError::IoError(cause) => cause.into(),
            cause => Self::damaged(cause),
        }
    }
}
