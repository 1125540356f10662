//! DDS and KTX2, the containers of GPU textures.
//!
//! Both store a cubemap's faces in the order of the axes, so it is decoded as a 1:6 strip.

use std::io::Read;

use dds::header::{AlphaMode, ParseOptions};
use dds::{ColorFormat, DecodeOptions, DecodingError, Format, ImageViewMut, Precision, Size};
use glam::UVec2;
use image::{Rgb, Rgba};
use ktx2::SupercompressionScheme;

use super::picture::{Alpha, Fault, Header, Picture, Stream, read_all, wrap};

const EXPORT_AGAIN: &str = "export it uncompressed, as BC7, or as six PNG files";

/// The largest mip level of a texture or a cubemap.
struct Surfaces {
    size: Size,
    count: u32,
    format: Format,
}

impl Surfaces {
    fn is_hdr(&self) -> bool {
        self.format.precision() == Precision::F32
    }

    fn header(&self) -> Header {
        let height = self.size.height.saturating_mul(self.count);
        let header = Header::new(self.size.width, height, if self.is_hdr() { 12 } else { 4 });
        Header { is_hdr: self.is_hdr(), ..header }
    }

    /// Has `read` fill each surface in turn.
    fn decode(
        &self,
        alpha: Alpha,
        mut read: impl FnMut(ImageViewMut) -> Result<(), DecodingError>,
    ) -> Result<Picture, Fault> {
        let mut fill = |bytes: &mut [u8], color: ColorFormat| {
            bytes.chunks_exact_mut(bytes.len() / self.count as usize).try_for_each(|surface| {
                let view = ImageViewMut::new(surface, self.size, color);
                read(view.ok_or(DecodingError::UnexpectedSurfaceSize)?)
            })
        };
        let header = self.header();
        let (size, pixels): (UVec2, _) = (header.stored_size, header.pixels() as usize);
        // Engines give the fourth channel of an HDR texture meanings of their own.
        let image = if self.is_hdr() {
            let mut light = vec![0.0_f32; 3 * pixels];
            fill(bytemuck::cast_slice_mut(&mut light), ColorFormat::RGB_F32)?;
            wrap::<Rgb<f32>>(size, light)?
        } else {
            let mut bytes = vec![0; 4 * pixels];
            fill(&mut bytes, ColorFormat::RGBA_U8)?;
            wrap::<Rgba<u8>>(size, bytes)?
        };
        Ok(Picture { alpha, ..Picture::new(image, None) })
    }
}

pub fn dds_header(stream: Stream) -> Result<Header, Fault> {
    Ok(open_dds(stream)?.1.header())
}

pub fn decode_dds(stream: Stream) -> Result<Picture, Fault> {
    let (mut decoder, surfaces) = open_dds(stream)?;
    let mode = decoder.header().alpha_mode();
    // The crate itself divides by alpha for the formats that say so in their name.
    let is_multiplied = mode == AlphaMode::Premultiplied
        && !matches!(
            surfaces.format,
            Format::BC2_UNORM_PREMULTIPLIED_ALPHA | Format::BC3_UNORM_PREMULTIPLIED_ALPHA
        );
    let alpha = if is_multiplied { Alpha::Premultiplied } else { Alpha::MaybeUnused };
    surfaces.decode(alpha, |surface| {
        decoder.skip_mipmaps()?;
        decoder.read_surface(surface)
    })
}

fn open_dds(stream: Stream<'_>) -> Result<(dds::Decoder<Stream<'_>>, Surfaces), Fault> {
    let decoder = dds::Decoder::new_with_options(stream, &ParseOptions::new_permissive(None))?;
    let is_cubemap = decoder.layout().is_cube_map() || decoder.header().array_size() == 6;
    let count = if is_cubemap { 6 } else { 1 };
    let surfaces = Surfaces { size: decoder.main_size(), count, format: decoder.format() };
    Ok((decoder, surfaces))
}

pub fn ktx2_header(stream: Stream) -> Result<Header, Fault> {
    let mut bytes = [0; ktx2::Header::LENGTH];
    stream.read_exact(&mut bytes)?;
    Ok(ktx2_surfaces(&ktx2::Header::from_bytes(&bytes)?)?.header())
}

pub fn decode_ktx2(stream: Stream) -> Result<Picture, Fault> {
    let file = ktx2::Reader::new(read_all(stream)?)?;
    let surfaces = ktx2_surfaces(&file.header())?;
    let stored = file.levels().next().ok_or(Fault::Truncated)?.data;
    let mut level: Box<dyn Read> = match file.header().supercompression_scheme {
        None => Box::new(stored),
        Some(SupercompressionScheme::ZLIB) => Box::new(flate2::read::ZlibDecoder::new(stored)),
        Some(SupercompressionScheme::Zstandard) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(stored).map_err(Fault::damaged)?)
        }
        Some(scheme) => return Err(unsupported(format!("it is compressed with {scheme:?}"))),
    };
    let is_multiplied = file.is_alpha_premultiplied() == Some(true);
    let alpha = if is_multiplied { Alpha::Premultiplied } else { Alpha::MaybeUnused };
    let mut picture = surfaces.decode(alpha, |surface| {
        dds::decode(&mut level, surface, surfaces.format, &DecodeOptions::default())
    })?;
    // A cubemap's rows always run downwards (KTX 2.0, section 5.2).
    let runs_upwards =
        |(key, value): (&str, &[u8])| key == "KTXorientation" && value.starts_with(b"ru");
    if surfaces.count == 1 && file.key_value_data().any(runs_upwards) {
        picture.image.apply_orientation(image::metadata::Orientation::FlipVertical);
    }
    Ok(picture)
}

fn ktx2_surfaces(header: &ktx2::Header) -> Result<Surfaces, Fault> {
    let vulkan = header.format.ok_or_else(|| unsupported("it is compressed with Basis".into()))?;
    let format =
        format_of(vulkan).ok_or_else(|| unsupported(format!("its format is {vulkan:?}")))?;
    let count = if header.face_count == 6 || header.layer_count == 6 { 6 } else { 1 };
    Ok(Surfaces { size: Size::new(header.pixel_width, header.pixel_height.max(1)), count, format })
}

/// Direct3D's name for one of Vulkan's formats.
fn format_of(format: ktx2::Format) -> Option<Format> {
    use ktx2::Format as Vulkan;
    Some(match format {
        Vulkan::R8G8B8_UNORM | Vulkan::R8G8B8_SRGB => Format::R8G8B8_UNORM,
        Vulkan::B8G8R8_UNORM | Vulkan::B8G8R8_SRGB => Format::B8G8R8_UNORM,
        Vulkan::R8G8B8A8_UNORM | Vulkan::R8G8B8A8_SRGB => Format::R8G8B8A8_UNORM,
        Vulkan::B8G8R8A8_UNORM | Vulkan::B8G8R8A8_SRGB => Format::B8G8R8A8_UNORM,
        Vulkan::A2B10G10R10_UNORM_PACK32 => Format::R10G10B10A2_UNORM,
        Vulkan::R16G16B16A16_UNORM => Format::R16G16B16A16_UNORM,
        Vulkan::R16G16B16A16_SFLOAT => Format::R16G16B16A16_FLOAT,
        Vulkan::R32G32B32_SFLOAT => Format::R32G32B32_FLOAT,
        Vulkan::R32G32B32A32_SFLOAT => Format::R32G32B32A32_FLOAT,
        Vulkan::B10G11R11_UFLOAT_PACK32 => Format::R11G11B10_FLOAT,
        Vulkan::E5B9G9R9_UFLOAT_PACK32 => Format::R9G9B9E5_SHAREDEXP,
        Vulkan::BC1_RGB_UNORM_BLOCK | Vulkan::BC1_RGB_SRGB_BLOCK => Format::BC1_UNORM,
        Vulkan::BC1_RGBA_UNORM_BLOCK | Vulkan::BC1_RGBA_SRGB_BLOCK => Format::BC1_UNORM,
        Vulkan::BC2_UNORM_BLOCK | Vulkan::BC2_SRGB_BLOCK => Format::BC2_UNORM,
        Vulkan::BC3_UNORM_BLOCK | Vulkan::BC3_SRGB_BLOCK => Format::BC3_UNORM,
        Vulkan::BC6H_UFLOAT_BLOCK => Format::BC6H_UF16,
        Vulkan::BC6H_SFLOAT_BLOCK => Format::BC6H_SF16,
        Vulkan::BC7_UNORM_BLOCK | Vulkan::BC7_SRGB_BLOCK => Format::BC7_UNORM,
        Vulkan::ASTC_4x4_UNORM_BLOCK | Vulkan::ASTC_4x4_SRGB_BLOCK => Format::ASTC_4X4_UNORM,
        Vulkan::ASTC_5x5_UNORM_BLOCK | Vulkan::ASTC_5x5_SRGB_BLOCK => Format::ASTC_5X5_UNORM,
        Vulkan::ASTC_6x6_UNORM_BLOCK | Vulkan::ASTC_6x6_SRGB_BLOCK => Format::ASTC_6X6_UNORM,
        Vulkan::ASTC_8x8_UNORM_BLOCK | Vulkan::ASTC_8x8_SRGB_BLOCK => Format::ASTC_8X8_UNORM,
        _ => return None,
    })
}

fn unsupported(feature: String) -> Fault {
    Fault::Unsupported { feature, cure: EXPORT_AGAIN }
}

impl From<DecodingError> for Fault {
    fn from(cause: DecodingError) -> Self {
        match cause {
            DecodingError::Io(cause) => cause.into(),
            DecodingError::Format(cause) => unsupported(cause.to_string()),
            DecodingError::NoMoreSurfaces => Self::damaged("the cubemap lacks a face"),
            cause => Self::damaged(cause),
        }
    }
}

impl From<ktx2::ParseError> for Fault {
    fn from(cause: ktx2::ParseError) -> Self {
        match cause {
            ktx2::ParseError::UnexpectedEnd => Self::Truncated,
            cause => Self::damaged(cause),
        }
    }
}
