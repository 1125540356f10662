//! Colours in any space to sRGB, which is what the game takes its textures for.

use std::mem;

use image::{DynamicImage, GenericImageView, Rgb};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};
use rayon::prelude::*;

use super::picture::{Fault, Picture, wrap};

/// Samples that are converted at a time. It divides by every count of channels.
const CHUNK: usize = 12 * 1024;

/// Converts the picture if it needs that, and then says what was done.
pub fn convert_to_srgb(picture: &mut Picture) -> Result<Option<&'static str>, Fault> {
    let profile = picture.profile.take();
    if picture.is_cmyk {
        let profile = profile.filter(|profile| profile.color_space == DataColorSpace::Cmyk);
        let size = picture.image.dimensions().into();
        let inks = mem::take(&mut picture.image).into_rgba8();
        picture.image = wrap::<Rgb<u8>>(size, print(&inks, profile.as_ref())?)?;
        return Ok(Some(match profile {
            Some(_) => "converted from CMYK",
            None => "converted from CMYK without a colour profile",
        }));
    }
    // HDR holds linear light, whatever curve its profile names.
    let is_hdr = picture.image.as_flat_samples_f32().is_some();
    let Some(profile) = profile.filter(|_| !is_hdr) else { return Ok(None) };
    let is_converted = match profile.color_space {
        DataColorSpace::Rgb => convert_rgb(&mut picture.image, &profile)?,
        DataColorSpace::Gray => convert_grey(&mut picture.image, &profile)?,
        _ => false,
    };
    Ok(is_converted.then_some("applied the colour profile"))
}

/// The colours that `inks` give on paper.
fn print(inks: &[u8], profile: Option<&ColorProfile>) -> Result<Vec<u8>, CmsError> {
    let Some(profile) = profile else {
        let colors = inks.as_chunks().0.iter().flat_map(|&[cyan, magenta, yellow, black]| {
            let light = |ink: u8| (u32::from(255 - ink) * u32::from(255 - black) + 127) / 255;
            [cyan, magenta, yellow].map(|ink| light(ink) as u8)
        });
        return Ok(colors.collect());
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options)?;
    let mut colors = vec![0; inks.len() / 4 * 3];
    let chunks = inks.par_chunks(CHUNK).zip(colors.par_chunks_mut(CHUNK / 4 * 3));
    chunks.try_for_each(|(inks, colors)| transform.transform(inks, colors))?;
    Ok(colors)
}

fn convert_rgb(image: &mut DynamicImage, profile: &ColorProfile) -> Result<bool, CmsError> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    // Most profiles are sRGB under one of many names, and those must cost no pass over the pixels.
    const LEVELS: [u8; 5] = [24, 64, 112, 160, 216];
    let probes = (0..125).flat_map(|at| [at / 25, at / 5 % 5, at % 5]).map(|at| LEVELS[at]);
    let probes: Vec<u8> = probes.collect();
    let mut converted = probes.clone();
    let transform = profile.create_transform_8bit(Layout::Rgb, &srgb, Layout::Rgb, options)?;
    transform.transform(&probes, &mut converted)?;
    if are_alike(&probes, &converted) {
        return Ok(false);
    }
    let layout = if image.has_alpha() { Layout::Rgba } else { Layout::Rgb };
    let narrow = || profile.create_transform_8bit(layout, &srgb, layout, options);
    let wide = || profile.create_transform_16bit(layout, &srgb, layout, options);
    match image {
        DynamicImage::ImageRgb8(image) => apply(&*narrow()?, image)?,
        DynamicImage::ImageRgba8(image) => apply(&*narrow()?, image)?,
        DynamicImage::ImageRgb16(image) => apply(&*wide()?, image)?,
        DynamicImage::ImageRgba16(image) => apply(&*wide()?, image)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn convert_grey(image: &mut DynamicImage, profile: &ColorProfile) -> Result<bool, CmsError> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let greys: Vec<u8> = (0..=u8::MAX).collect();
    let mut colors = vec![0; 3 * greys.len()];
    let transform = profile.create_transform_8bit(Layout::Gray, &srgb, Layout::Rgb, options)?;
    transform.transform(&greys, &mut colors)?;
    let curve: Vec<u8> = colors.into_iter().step_by(3).collect();
    if are_alike(&greys, &curve) {
        return Ok(false);
    }
    let mut rgba = mem::take(image).into_rgba8();
    for [color @ .., _alpha] in rgba.as_chunks_mut::<4>().0 {
        *color = color.map(|level| curve[usize::from(level)]);
    }
    *image = rgba.into();
    Ok(true)
}

fn are_alike(one: &[u8], other: &[u8]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= 2)
}

fn apply<T: Copy + Default + Send + Sync>(
    transform: &(dyn TransformExecutor<T> + Send + Sync),
    samples: &mut [T],
) -> Result<(), CmsError> {
    samples.par_chunks_mut(CHUNK).try_for_each_with(Vec::new(), |source, target| {
        target.clone_into(source);
        transform.transform(source, target)
    })
}

impl From<CmsError> for Fault {
    fn from(cause: CmsError) -> Self {
        let cure = "pass `--ignore-profile` to take its colours as sRGB";
        Self::Unsupported {
            feature: format!("its colour profile cannot be applied: {cause}"),
            cure,
        }
    }
}
