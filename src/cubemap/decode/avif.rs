//! AVIF: `gamut-avif` reads the container, and rav1d decodes the AV1 pictures in it.

use gamut_avif::{
    Av1Config, Av1StillDecoder, AvifContainer, AvifImage, ChromaFormat, DecodeLimits, DecodedFrame,
};
use gamut_core::ErrorKind;
use gamut_isobmff::{ColourInformation, PropertyKind};
use glam::{DMat3, UVec2, Vec3};
use image::Rgba;
use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics,
};
use re_rav1d::{PixelLayout, PlanarImageComponent};

use super::picture::{Alpha, Fault, Header, Picture, Stream, read_all, wrap};

/// Whether a file's `start` lists AVIF among its brands.
pub fn is_avif(start: &[u8]) -> bool {
    let words = start.as_chunks::<4>().0;
    words.get(1) == Some(b"ftyp") && (words.contains(b"avif") || words.contains(b"avis"))
}

pub fn header(stream: Stream) -> Result<Header, Fault> {
    let bytes = read_all(stream)?;
    let file = AvifContainer::parse(&bytes)?;
    let item = file.image().primary_item();
    let size = item.dimensions().ok_or_else(|| Fault::damaged("it does not give its size"))?;
    let is_sideways = item.rotation().is_some_and(|turns| turns % 2 == 1);
    let (width, height) =
        if is_sideways { (size.height, size.width) } else { (size.width, size.height) };
    let is_hdr = is_hdr(&color_space(file.image()));
    Ok(Header { is_hdr, ..Header::new(width, height, if is_hdr { 24 } else { 16 }) })
}

pub fn decode(stream: Stream) -> Result<Picture, Fault> {
    let bytes = read_all(stream)?;
    let original = AvifContainer::parse(&bytes)?;
    let profile = original.image().primary_item().icc_profile();
    let stripped = profile.map(|_| without_profiles(original.image())).transpose()?;
    let file = AvifContainer::parse(stripped.as_ref().unwrap_or(&bytes))?;
    let (item, space) = (file.image().primary_item(), color_space(file.image()));
    let decoded = file.decode_primary_rgba16(&mut Rav1d)?;
    let size = UVec2::new(decoded.width(), decoded.height());
    let mut picture = if is_hdr(&space) {
        Picture::new(wrap::<Rgba<f32>>(size, linear_light(decoded.as_samples(), space))?, None)
    } else {
        Picture::new(wrap::<Rgba<u16>>(size, decoded.into_samples())?, profile)
    };
    picture.profile.get_or_insert_with(|| ColorProfile::new_from_cicp(space));
    if file.image().is_premultiplied(item.id()) {
        picture.alpha = Alpha::Premultiplied;
    }
    // The major brand of a file with a sequence of images.
    if bytes.get(8..12) == Some(b"avis") {
        picture.remark = Some("kept only the first frame, as animated AVIF is not played");
    }
    Ok(picture)
}

/// The same file without ICC profiles, in whose presence the crate does not convert to RGB.
fn without_profiles(image: &AvifImage) -> gamut_core::Result<Vec<u8>> {
    let mut file = image.as_isobmff().clone();
    for item in &mut file.items {
        item.properties.retain(|property| match &property.kind {
            PropertyKind::Colour(color) => matches!(color, ColourInformation::Nclx(_)),
            _ => true,
        });
    }
    gamut_isobmff::write(&file)
}

/// The primaries and the curve that the file names by their numbers in ITU-T H.273.
fn color_space(image: &AvifImage) -> CicpProfile {
    use TransferCharacteristics::{Bt470Bg, Bt470M, Hlg, Linear, Smpte2084, Srgb};
    let item = image.primary_item();
    let (primaries, curve) = match (item.colour(), image.av1_sequence_header(item.id())) {
        (Some(ColourInformation::Nclx(named)), _) => {
            (named.colour_primaries as u8, named.transfer_characteristics as u8)
        }
        (_, Ok(header)) => (header.color.color_primaries, header.color.transfer_characteristics),
        (_, Err(_)) => Default::default(),
    };
    let primaries = CicpColorPrimaries::try_from(primaries).ok();
    CicpProfile {
        color_primaries: primaries
            .filter(|&primaries| moxcms::ColorPrimaries::try_from(primaries).is_ok())
            .unwrap_or(CicpColorPrimaries::Bt709),
        // The curves of ordinary video are shown as sRGB's.
        transfer_characteristics: match TransferCharacteristics::try_from(curve) {
            Ok(curve @ (Bt470Bg | Bt470M | Hlg | Linear | Smpte2084)) => curve,
            _ => Srgb,
        },
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    }
}

fn is_hdr(space: &CicpProfile) -> bool {
    use TransferCharacteristics::{Hlg, Smpte2084};
    matches!(space.transfer_characteristics, Hlg | Smpte2084)
}

/// RGBA in sRGB's primaries.
fn linear_light(samples: &[u16], space: CicpProfile) -> Vec<f32> {
    let share = |sample: u16| f64::from(sample) / f64::from(u16::MAX);
    let light = |sample| space.transfer_characteristics.linearize(share(sample)) as f32;
    let curve: Vec<f32> = (0..=u16::MAX).map(light).collect();
    let rows = ColorProfile::new_from_cicp(space).transform_matrix(&ColorProfile::new_srgb()).v;
    let to_srgb = DMat3::from_cols_array_2d(&rows).transpose().as_mat3();
    let pixels = samples.as_chunks::<4>().0.iter().flat_map(|&[color @ .., alpha]| {
        let color = Vec3::from(color.map(|sample| curve[usize::from(sample)]));
        (to_srgb * color).extend(share(alpha) as f32).to_array()
    });
    pixels.collect()
}

struct Rav1d;

impl Av1StillDecoder for Rav1d {
    fn decode_still(
        &mut self,
        config: &Av1Config,
        payload: &[u8],
    ) -> gamut_core::Result<DecodedFrame> {
        let mut stream = Vec::new();
        config.full_stream(payload, &mut stream)?;
        let picture = decode_av1(stream)
            .map_err(|_| gamut_core::Error::invalid_input("rav1d", "its AV1 data is not valid"))?;
        let chroma = match picture.pixel_layout() {
            PixelLayout::I400 => ChromaFormat::Monochrome,
            PixelLayout::I420 => ChromaFormat::Yuv420,
            PixelLayout::I422 => ChromaFormat::Yuv422,
            PixelLayout::I444 => ChromaFormat::Yuv444,
        };
        let (width, height) = (picture.width(), picture.height());
        let luma = plane(&picture, PlanarImageComponent::Y, width);
        let [blue, red] =
            [PlanarImageComponent::U, PlanarImageComponent::V].map(|component| match chroma {
                ChromaFormat::Monochrome => Vec::new(),
                _ => plane(&picture, component, chroma.chroma_dimensions(width, height).0),
            });
        DecodedFrame::new(width, height, picture.bit_depth() as u8, chroma, luma, blue, red)
    }
}

fn decode_av1(stream: Vec<u8>) -> Result<re_rav1d::Picture, re_rav1d::Error> {
    let mut settings = re_rav1d::Settings::new();
    settings.set_max_frame_delay(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(DecodeLimits::default().max_pixels as u32);
    let mut decoder = re_rav1d::Decoder::with_settings(&settings)?;
    match decoder.send_data(stream, None, None, None) {
        // The first picture is ready, and more data follows it.
        Ok(()) | Err(re_rav1d::Error::Again) => decoder.get_picture(),
        Err(cause) => Err(cause),
    }
}

/// One channel's samples, without the padding of its rows.
fn plane(picture: &re_rav1d::Picture, component: PlanarImageComponent, width: u32) -> Vec<u16> {
    let (bytes, width) = (picture.plane(component), width as usize);
    let mut samples = Vec::new();
    for row in bytes.chunks(picture.stride(component) as usize) {
        if picture.bit_depth() == 8 {
            samples.extend(row[..width].iter().copied().map(u16::from));
        } else {
            samples.extend(row.as_chunks().0[..width].iter().copied().map(u16::from_ne_bytes));
        }
    }
    samples
}

impl From<gamut_core::Error> for Fault {
    fn from(cause: gamut_core::Error) -> Self {
        match cause.kind() {
            ErrorKind::Unsupported => Self::unsupported(cause),
            _ => Self::damaged(cause),
        }
    }
}
