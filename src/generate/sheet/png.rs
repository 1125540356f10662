//! Encodes a PNG on all cores. Strips of rows are drawn, filtered and deflated apart, then joined,
//! so the whole picture is never in memory.

use std::ops::Range;

use glam::UVec2;
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    #[default]
    Fast,
    Smallest,
}

impl Compression {
    /// zlib's level, and the bytes in a strip, which are fixed so that cores do not change the file.
    fn effort(self) -> (i32, usize) {
        match self {
            Self::Fast => (2, 1 << 20),
            Self::Smallest => (7, 4 << 20),
        }
    }
}

/// PNG's ways to predict a byte, under their numbers in the format. On skies the others gain nothing.
#[derive(Clone, Copy)]
enum Filter {
    Left = 1,
    Up = 2,
}

impl Filter {
    /// Both rows start with `channels` zeros, which stand for the texel left of the picture.
    fn apply(self, row: &[u8], above: &[u8], channels: usize, out: &mut Vec<u8>) {
        let predicted = match self {
            Self::Left => row,
            Self::Up => &above[channels..],
        };
        out.push(self as u8);
        out.extend(
            row[channels..].iter().zip(predicted).map(|(byte, guess)| byte.wrapping_sub(*guess)),
        );
    }
}

/// Keeps whichever of the last two rows of `length` has fewer kinds of byte pair, and so deflates better.
fn keep_plainer(rows: &mut Vec<u8>, length: usize) {
    let variety = |start: usize| {
        let mut seen = [0_u8; 1 << 16];
        for pair in rows[start..start + length].windows(2) {
            seen[usize::from(u16::from_le_bytes([pair[0], pair[1]]))] = 1;
        }
        seen.iter().map(|&is_seen| u32::from(is_seen)).sum::<u32>()
    };
    let last = rows.len() - length;
    if variety(last) < variety(last - length) {
        rows.copy_within(last.., last - length);
    }
    rows.truncate(last);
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
    let (level, strip_bytes) = compression.effort();
    let strip_rows = strip_bytes.div_ceil(row_bytes) as u32;
    let filter_rows = |rows: Range<u32>, filtered: &mut Vec<u8>| {
        let [mut row, mut above] = [(); 2].map(|()| vec![0; channels + row_bytes]);
        if let Some(y) = rows.start.checked_sub(1) {
            draw_row(y, &mut above[channels..]);
        }
        filtered.clear();
        for y in rows {
            draw_row(y, &mut row[channels..]);
            Filter::Up.apply(&row, &above, channels, filtered);
            if compression == Compression::Smallest {
                Filter::Left.apply(&row, &above, channels, filtered);
                keep_plainer(filtered, row_bytes + 1);
            }
            std::mem::swap(&mut row, &mut above);
        }
    };
    let strips: Vec<Strip> = (0..size.y.div_ceil(strip_rows))
        .into_par_iter()
        // Otherwise one core can be left with a run of strips while the others have finished.
        .with_max_len(1)
        .map_init(<(Vec<u8>, Vec<u8>)>::default, |(filtered, scratch), index| {
            let rows = index * strip_rows..size.y.min((index + 1) * strip_rows);
            let is_last = rows.end == size.y;
            filter_rows(rows, filtered);
            deflate(filtered, level, is_last, scratch)
        })
        .collect();
    join(size, channels, strips).expect("a PNG in memory cannot fail")
}

/// What [`encode`] gives, without the texels.
pub fn header(size: UVec2, channels: usize) -> Vec<u8> {
    join(size, channels, Vec::new()).expect("a PNG in memory cannot fail")
}

/// All but the last strip end on a byte boundary and leave the stream open, so they can be joined.
fn deflate(filtered: &[u8], level: i32, is_last: bool, scratch: &mut Vec<u8>) -> Strip {
    scratch.resize(zlib_rs::compress_bound(filtered.len()) + 16, 0);
    let config = DeflateConfig { level, window_bits: -15, mem_level: 9, ..Default::default() };
    let mut stream = Deflate::new_with_config(config);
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
        for (size, channels) in [((1, 1), 3), ((1300, 1100), 3), ((513, 1030), 4)] {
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
