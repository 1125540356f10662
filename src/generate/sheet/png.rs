//! Encodes a PNG on all cores. Strips of rows are drawn, filtered and deflated apart, then joined,
//! so the whole picture is never in memory.

use std::ops::Range;

use glam::UVec2;
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// Fixed, so that the bytes do not depend on the number of cores.
const STRIP_BYTES: usize = 1 << 20;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    #[default]
    Fast,
    Smallest,
}

/// PNG's ways to predict a byte, under their numbers in the format.
#[derive(Clone, Copy)]
enum Filter {
    Sub = 1,
    Up = 2,
    Paeth = 4,
}

impl Filter {
    /// Both rows start with `channels` zeros, which stand for the texel left of the picture.
    fn apply(self, row: &[u8], above: &[u8], channels: usize, out: &mut Vec<u8>) {
        out.push(self as u8);
        let texels = row[channels..].iter().zip(row).zip(above[channels..].iter().zip(above));
        match self {
            Self::Sub => out.extend(texels.map(|((byte, left), _)| byte.wrapping_sub(*left))),
            Self::Up => out.extend(texels.map(|((byte, _), (up, _))| byte.wrapping_sub(*up))),
            Self::Paeth => {
                out.extend(texels.map(|((byte, left), (up, corner))| {
                    byte.wrapping_sub(paeth(*left, *up, *corner))
                }))
            }
        }
    }
}

fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (from_left, from_up) =
        (i16::from(up) - i16::from(corner), i16::from(left) - i16::from(corner));
    let from_corner = (from_left + from_up).abs();
    if from_left.abs() <= from_up.abs().min(from_corner) {
        left
    } else if from_up.abs() <= from_corner {
        up
    } else {
        corner
    }
}

struct Strip {
    deflated: Vec<u8>,
    checksum: u32,
    length: u64,
}

/// Encodes 8-bit RGB or RGBA, as `channels` says. `draw_row` fills a whole row, and is called from any thread.
pub fn encode(
    size: UVec2,
    channels: usize,
    compression: Compression,
    draw_row: impl Fn(u32, &mut [u8]) + Sync,
) -> Vec<u8> {
    let row_bytes = size.x as usize * channels;
    let strip_rows = STRIP_BYTES.div_ceil(row_bytes) as u32;
    let _ = compression;
    let var = |n: &str| std::env::var(n).ok().and_then(|v| v.parse::<i32>().ok());
    let level = var("L").unwrap_or(2);
    let filter = [Filter::Sub, Filter::Up, Filter::Paeth][var("F").unwrap_or(0) as usize];

    let filter_rows = |rows: Range<u32>, filtered: &mut Vec<u8>| {
        let [mut row, mut above] = [(); 2].map(|()| vec![0; channels + row_bytes]);
        if let Some(y) = rows.start.checked_sub(1) {
            draw_row(y, &mut above[channels..]);
        }
        filtered.clear();
        for y in rows {
            draw_row(y, &mut row[channels..]);
            filter.apply(&row, &above, channels, filtered);
            std::mem::swap(&mut row, &mut above);
        }
    };
    let strips: Vec<Strip> = (0..size.y.div_ceil(strip_rows))
        .into_par_iter()
        .map_init(<(Vec<u8>, Vec<u8>)>::default, |(filtered, scratch), index| {
            let rows = index * strip_rows..size.y.min((index + 1) * strip_rows);
            let is_last = rows.end == size.y;
            filter_rows(rows, filtered);
            deflate(filtered, level, is_last, scratch)
        })
        .collect();
    join(size, channels, strips).expect("a PNG in memory cannot fail")
}

/// All but the last strip end on a byte boundary and leave the stream open, so they can be joined.
fn deflate(filtered: &[u8], level: i32, is_last: bool, scratch: &mut Vec<u8>) -> Strip {
    scratch.resize(zlib_rs::compress_bound(filtered.len()) + 16, 0);
    let mut stream = Deflate::new(level, false, 15);
    let flush = if is_last { DeflateFlush::Finish } else { DeflateFlush::SyncFlush };
    stream.compress(filtered, scratch, flush).expect("the output has room for any input");
    Strip {
        deflated: scratch[..stream.total_out() as usize].to_vec(),
        checksum: adler32(1, filtered),
        length: filtered.len() as u64,
    }
}

fn join(size: UVec2, channels: usize, strips: Vec<Strip>) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::with_capacity(
        strips.iter().map(|strip| strip.deflated.len() + 12).sum::<usize>() + 128,
    );
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(if channels == 4 { png::ColorType::Rgba } else { png::ColorType::Rgb });
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &ZLIB_HEADER)?;
    let mut checksum = 1;
    for strip in strips {
        writer.write_chunk(png::chunk::IDAT, &strip.deflated)?;
        checksum = adler32_combine(checksum, strip.checksum, strip.length);
    }
    writer.write_chunk(png::chunk::IDAT, &checksum.to_be_bytes())?;
    writer.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_decoder_reads_back_every_byte_across_strips() {
        let byte = |x: usize, y: u32| {
            ((x as u32).wrapping_mul(y + 3).wrapping_mul(0x9e37_79b9) >> (24 + y % 8)) as u8
        };
        for (size, channels) in [((1, 1), 3), ((700, 1100), 3), ((513, 1030), 4)] {
            for compression in [Compression::Fast, Compression::Smallest] {
                let file = encode(size.into(), channels, compression, |y, row| {
                    row.iter_mut().enumerate().for_each(|(x, value)| *value = byte(x, y));
                });
                let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
                decoder.ignore_checksums(false);
                let mut decoded = vec![0; (size.0 * size.1) as usize * channels];
                decoder.read_info().unwrap().next_frame(&mut decoded).unwrap();
                let expected = (0..size.1)
                    .flat_map(|y| (0..size.0 as usize * channels).map(move |x| byte(x, y)));
                assert!(expected.eq(decoded));
            }
        }
    }
}
