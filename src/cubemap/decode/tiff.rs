//! TIFF and BigTIFF.
//!
//! The `tiff` crate refuses palettes, and with a predictor it drops a spare channel too early, which
//! gives noise. It hands over a grey image's samples untouched, however many channels it has. So it
//! is told that every image is grey, and the samples get their meaning here.

use std::io::{self, Read, Seek, SeekFrom};

use glam::{Mat3, UVec2, Vec3};
use image::metadata::Orientation;
use image::{DynamicImage, Luma, LumaA, Rgb, Rgba};
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{
    ByteOrder, CompressionMethod, ExtraSamples, PhotometricInterpretation as Photometric,
    SampleFormat, Tag,
};

use super::picture::{Alpha, Fault, Header, Picture, Stream, wrap};

/// CMYK, alpha and a few saved selections.
const MAX_CHANNELS: usize = 8;

pub fn header(stream: Stream) -> Result<Header, Fault> {
    let mut decoder = Decoder::new(stream)?;
    let samples = Samples::of(&mut decoder)?;
    let orientation = decoder.find_tag_unsigned(Tag::Orientation)?.and_then(Orientation::from_exif);
    Ok(Header {
        stored_size: samples.size,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        bytes_per_pixel: (samples.channels.max(3) * samples.bits.div_ceil(8)) as u64,
        is_hdr: samples.is_float,
    })
}

pub fn decode(stream: Stream) -> Result<Picture, Fault> {
    let mut decoder = Decoder::new(&mut *stream)?;
    let samples = Samples::of(&mut decoder)?;
    let profile = decoder.get_tag_u8_vec(Tag::IccProfile).ok();
    let palette = decoder.find_tag_unsigned_vec::<u16>(Tag::ColorMap)?.unwrap_or_default();
    let is_grey = matches!(samples.meaning, Photometric::BlackIsZero | Photometric::WhiteIsZero);
    let meaning_at = if is_grey { None } else { place_of_meaning(&mut decoder)? };

    stream.rewind()?;
    let mut limits = Limits::default();
    // The header has bounded the size.
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut decoder = Decoder::new(AsGrey { stream, position: 0, meaning_at })?.with_limits(limits);
    let mut buffer = DecodingResult::U8(Vec::new());
    let is_planar = decoder.read_image_to_buffer(&mut buffer)?.planes > 1;

    let image = match buffer {
        DecodingResult::U8(bytes) => samples.narrow_image(bytes, is_planar, &palette),
        DecodingResult::U16(wide) if samples.meaning != Photometric::RGBPalette => {
            samples.wide_image(samples.used(wide, is_planar))
        }
        DecodingResult::F16(light) => {
            samples.hdr_image(samples.used(light, is_planar).into_iter().map(f32::from).collect())
        }
        DecodingResult::F32(light) => samples.hdr_image(samples.used(light, is_planar)),
        DecodingResult::F64(light) => {
            let light = samples.used(light, is_planar);
            samples.hdr_image(light.into_iter().map(|level| level as f32).collect())
        }
        _ => Err(Fault::unsupported(format!("it has this kind of {}-bit samples", samples.bits))),
    }?;
    Ok(Picture {
        alpha: samples.alpha.unwrap_or(Alpha::Straight),
        is_cmyk: samples.meaning == Photometric::CMYK,
        ..Picture::new(image, profile.as_deref())
    })
}

/// What the tags say of the samples.
struct Samples {
    size: UVec2,
    meaning: Photometric,
    bits: usize,
    is_float: bool,
    /// All the channels that are stored: colours, then any alpha, then spare ones.
    channels: usize,
    colors: usize,
    alpha: Option<Alpha>,
}

impl Samples {
    fn of(decoder: &mut Decoder<impl Read + Seek>) -> Result<Self, Fault> {
        let size = decoder.dimensions()?.into();
        let mut first = |tag| -> Result<Option<u16>, TiffError> {
            Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|values| values.first().copied()))
        };
        let meaning = first(Tag::PhotometricInterpretation)?.and_then(Photometric::from_u16);
        let meaning = meaning.unwrap_or(Photometric::BlackIsZero);
        let channels = first(Tag::SamplesPerPixel)?.unwrap_or(1).into();
        let bits: usize = first(Tag::BitsPerSample)?.unwrap_or(1).into();
        let is_float = first(Tag::SampleFormat)? == Some(SampleFormat::IEEEFP.to_u16());
        let is_jpeg = first(Tag::Compression)? == Some(CompressionMethod::ModernJPEG.to_u16());
        let colors = match meaning {
            Photometric::BlackIsZero | Photometric::WhiteIsZero | Photometric::RGBPalette => 1,
            Photometric::RGB => 3,
            // Only JPEG's decoder brings subsampled channels to their full size.
            Photometric::YCbCr if is_jpeg && channels == 3 => 3,
            Photometric::CMYK if !is_float => 4,
            _ => return Err(Fault::unsupported(format!("its colours are {meaning:?}"))),
        };
        let alpha = match first(Tag::ExtraSamples)?.map(ExtraSamples::from_u16) {
            _ if channels == colors => None,
            Some(Some(ExtraSamples::AssociatedAlpha)) => Some(Alpha::Premultiplied),
            Some(Some(ExtraSamples::UnassociatedAlpha)) | None => Some(Alpha::Straight),
            Some(_) => None,
        };
        if !(colors..=MAX_CHANNELS).contains(&channels) || (bits < 8 && channels > 1) {
            return Err(Fault::unsupported(format!("it has {channels} channels of {bits} bits")));
        }
        if meaning == Photometric::CMYK && alpha.is_some() {
            return Err(Fault::unsupported("it is CMYK with transparency"));
        }
        Ok(Self { size, meaning, bits, is_float, channels, colors, alpha })
    }

    fn used_channels(&self) -> usize {
        self.colors + usize::from(self.alpha.is_some())
    }

    /// Each pixel's colours and alpha, side by side.
    fn used<T: Copy>(&self, stored: Vec<T>, is_planar: bool) -> Vec<T> {
        let used = self.used_channels();
        if is_planar {
            let planes: Vec<_> = stored.chunks(stored.len() / self.channels).take(used).collect();
            let pixel = |index| planes.iter().map(move |plane| plane[index]);
            (0..planes[0].len()).flat_map(pixel).collect()
        } else if used < self.channels {
            stored.chunks_exact(self.channels).flat_map(|pixel| &pixel[..used]).copied().collect()
        } else {
            stored
        }
    }

    fn narrow_image(
        &self,
        stored: Vec<u8>,
        is_planar: bool,
        palette: &[u16],
    ) -> Result<DynamicImage, Fault> {
        let mut bytes =
            if self.bits < 8 { self.unpack(&stored) } else { self.used(stored, is_planar) };
        let mut channels = self.used_channels();
        if self.meaning == Photometric::RGBPalette {
            bytes = look_up(&bytes, channels, palette, 1 << self.bits)?;
            channels += 2;
        } else if self.meaning == Photometric::YCbCr {
            bytes.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = from_ycbcr(*pixel));
        } else if self.bits < 8 {
            let most = (1_u16 << self.bits) - 1;
            bytes.iter_mut().for_each(|grey| *grey = (u16::from(*grey) * 255 / most) as u8);
        }
        match channels {
            1 => wrap::<Luma<u8>>(self.size, bytes),
            2 => wrap::<LumaA<u8>>(self.size, bytes),
            3 => wrap::<Rgb<u8>>(self.size, bytes),
            _ => wrap::<Rgba<u8>>(self.size, bytes),
        }
    }

    fn wide_image(&self, samples: Vec<u16>) -> Result<DynamicImage, Fault> {
        match self.used_channels() {
            1 => wrap::<Luma<u16>>(self.size, samples),
            2 => wrap::<LumaA<u16>>(self.size, samples),
            3 => wrap::<Rgb<u16>>(self.size, samples),
            _ => wrap::<Rgba<u16>>(self.size, samples),
        }
    }

    fn hdr_image(&self, mut light: Vec<f32>) -> Result<DynamicImage, Fault> {
        if self.colors == 1 {
            let pixels = light.chunks_exact(self.used_channels());
            let as_rgb = |pixel: &[f32]| [pixel[0]; 3].into_iter().chain(pixel.get(1).copied());
            light = pixels.flat_map(as_rgb).collect();
        }
        match self.alpha {
            None => wrap::<Rgb<f32>>(self.size, light),
            Some(_) => wrap::<Rgba<f32>>(self.size, light),
        }
    }

    /// A byte for each sample of fewer than 8 bits. Each row starts on a whole byte.
    fn unpack(&self, packed: &[u8]) -> Vec<u8> {
        let (width, bits) = (self.size.x as usize, self.bits);
        let rows = packed.chunks_exact((width * bits).div_ceil(8));
        let samples = rows.flat_map(|row| {
            (0..width).map(move |x| {
                let (byte, skipped) = (x * bits / 8, x * bits % 8);
                let pair = u16::from_be_bytes([row[byte], row.get(byte + 1).copied().unwrap_or(0)]);
                (pair << skipped >> (16 - bits)) as u8
            })
        });
        samples.collect()
    }
}

/// Replaces the first of each pixel's `channels`. A palette is all its reds, then greens, then blues.
fn look_up(
    pixels: &[u8],
    channels: usize,
    palette: &[u16],
    count: usize,
) -> Result<Vec<u8>, Fault> {
    if palette.len() != 3 * count {
        return Err(Fault::damaged("its palette has the wrong length"));
    }
    let colors = pixels.chunks_exact(channels).flat_map(|pixel| {
        let color =
            [0, 1, 2].map(|part| (palette[part * count + usize::from(pixel[0])] >> 8) as u8);
        color.into_iter().chain(pixel.get(1).copied())
    });
    Ok(colors.collect())
}

/// By JFIF's formula.
fn from_ycbcr(pixel: [u8; 3]) -> [u8; 3] {
    const TO_RGB: Mat3 =
        Mat3::from_cols_array(&[1.0, 1.0, 1.0, 0.0, -0.344_136, 1.772, 1.402, -0.714_136, 0.0]);
    let centered = Vec3::from(pixel.map(f32::from)) - Vec3::new(0.0, 128.0, 128.0);
    (TO_RGB * centered + 0.5).as_u8vec3().to_array()
}

/// Where in the file the low byte of the photometric interpretation is.
fn place_of_meaning(decoder: &mut Decoder<impl Read + Seek>) -> io::Result<Option<u64>> {
    let Some(directory) = decoder.ifd_pointer() else { return Ok(None) };
    decoder.goto_offset(2)?;
    let is_big = decoder.read_short()? == 43;
    // An entry is a tag and a type of two bytes each, and a count and a value of one word each.
    let (count_bytes, word) = if is_big { (8, 8) } else { (2, 4) };
    decoder.goto_offset_u64(directory.0)?;
    let count = if is_big { decoder.read_long8()? } else { decoder.read_short()?.into() };
    for index in 0..count {
        let entry = directory.0 + count_bytes + index * (4 + 2 * word);
        decoder.goto_offset_u64(entry)?;
        if decoder.read_short()? == Tag::PhotometricInterpretation.to_u16() {
            let low_byte = u64::from(decoder.byte_order() == ByteOrder::BigEndian);
            return Ok(Some(entry + 4 + word + low_byte));
        }
    }
    Ok(None)
}

/// A TIFF file that reads as if it said that it is grey.
struct AsGrey<'a> {
    stream: Stream<'a>,
    position: u64,
    meaning_at: Option<u64>,
}

impl Read for AsGrey<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let read = self.position..self.position + count as u64;
        if let Some(at) = self.meaning_at.filter(|at| read.contains(at)) {
            buffer[(at - read.start) as usize] = Photometric::BlackIsZero.to_u16() as u8;
        }
        self.position = read.end;
        Ok(count)
    }
}

impl Seek for AsGrey<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.stream.seek(to)?;
        Ok(self.position)
    }
}

impl From<TiffError> for Fault {
    fn from(cause: TiffError) -> Self {
        match cause {
            TiffError::IoError(cause) => cause.into(),
            TiffError::UnsupportedError(cause) => Self::unsupported(cause),
            cause => Self::damaged(cause),
        }
    }
}
