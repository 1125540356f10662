//! The frames of an animated PNG, by section 11.3.6 of the PNG specification's third edition.
//!
//! The `image` crate refuses 16 bits a channel, and where one frame is cleared and the next is
//! undone, it brings the cleared one back.

use std::time::Duration;

use glam::UVec2;
use image::{LumaA, Pixel, Rgba, RgbaImage};
use png::{BlendOp, ColorType, DecodingError, DisposeOp, FrameControl, Transformations};

use super::picture::{Fault, Seekable, wrap};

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
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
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
        let before = (control.dispose_op == DisposeOp::Previous).then(|| self.canvas.clone());
        let row_bytes = 4 * part.width() as usize;
        for (below, row) in self.rows_under(&control).zip(part.chunks_exact(row_bytes)) {
            match control.blend_op {
                BlendOp::Source => below.copy_from_slice(row),
                BlendOp::Over => blend_row(below, row),
            }
        }
        let whole = self.canvas.clone();
        if let Some(before) = before {
            self.canvas = before;
        } else if control.dispose_op == DisposeOp::Background {
            self.rows_under(&control).for_each(|row| row.fill(0));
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
        let rows = self.buffer.chunks(width as usize * channels).take(part.height as usize);
        let rows: Vec<_> = rows.map(|row| &row[..part.width as usize * channels]).collect();
        let size = UVec2::new(part.width, part.height);
        let image = match part.color_type {
            ColorType::GrayscaleAlpha => wrap::<LumaA<u8>>(size, rows.concat())?,
            _ => wrap::<Rgba<u8>>(size, rows.concat())?,
        };
        Ok(image.into_rgba8())
    }

    /// The canvas where a part goes. The crate has checked that the part lies inside it.
    fn rows_under(&mut self, part: &FrameControl) -> impl Iterator<Item = &mut [u8]> {
        let (start, length) = (4 * part.x_offset as usize, 4 * part.width as usize);
        let row_bytes = 4 * self.canvas.width() as usize;
        let rows = self.canvas.chunks_exact_mut(row_bytes);
        let rows = rows.skip(part.y_offset as usize).take(part.height as usize);
        rows.map(move |row| &mut row[start..][..length])
    }
}

fn blend_row(below: &mut [u8], row: &[u8]) {
    for (below, pixel) in below.chunks_exact_mut(4).zip(row.chunks_exact(4)) {
        Rgba::from_slice_mut(below).blend(Rgba::from_slice(pixel));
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
