//! Operations on whole images, which are 8-bit RGB or RGBA unless a function says otherwise.

use std::mem;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{F32x3, F32x4, U8x3, U8x4};
use fast_image_resize::{FilterType, MulDiv, PixelTrait, ResizeAlg, ResizeOptions, Resizer};
use glam::{U8Vec4, Vec2, Vec4};
use image::{DynamicImage, GenericImageView, ImageBuffer, Rgba, RgbaImage};

use super::grid::Area;

/// Where the middle of texel `index` lies on a face of `size` texels, from -1 to 1.
pub fn texel_center(index: i32, size: u32) -> f32 {
    (2 * index + 1) as f32 / size as f32 - 1.0
}

pub fn channels(image: &DynamicImage) -> usize {
    image.color().channel_count().into()
}

/// Wraps tightly packed rows of three or four `channels`.
pub fn from_bytes(width: u32, height: u32, channels: usize, bytes: Vec<u8>) -> DynamicImage {
    let image = match channels {
        3 => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgb8),
        _ => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgba8),
    };
    image.expect("the bytes were sized for the image")
}

/// A square image with the `color` of each point, which runs right and down over -1 to 1.
pub fn paint(size: u32, color: impl Fn(Vec2) -> [u8; 4] + Sync) -> DynamicImage {
    let center = |index| texel_center(index as i32, size);
    RgbaImage::from_par_fn(size, size, |x, y| Rgba(color(Vec2::new(center(x), center(y))))).into()
}

/// A colour weighted by its alpha, from 0 to 255, which is safe to average and to compare.
pub fn premultiplied(color: [u8; 4]) -> Vec4 {
    let color = U8Vec4::from(color).as_vec4();
    (color.truncate() * color.w / 255.0).extend(color.w)
}

/// The way back from [`premultiplied`].
pub fn straight(color: Vec4) -> [u8; 4] {
    let rgb = color.truncate() * (255.0 / color.w.max(1e-6));
    (rgb.extend(color.w) + 0.5).as_u8vec4().to_array()
}

/// Premultiplied, and from a thousand of the pixels.
pub fn mean_color(image: &DynamicImage) -> Vec4 {
    let probes = Area::of(image).probes();
    let count = probes.len() as f32;
    probes.map(|at| premultiplied(image.get_pixel(at.x, at.y).0)).sum::<Vec4>() / count
}

pub fn is_see_through(image: &DynamicImage) -> bool {
    image.as_rgba8().is_some_and(|image| image.pixels().any(|pixel| pixel[3] < u8::MAX))
}

pub fn is_invisible(image: &DynamicImage) -> bool {
    image.as_rgba8().is_some_and(|image| image.pixels().all(|pixel| pixel[3] == 0))
}

/// Converts any image to RGBA if `wanted`, else to RGB, and leaves it alone if it is that already.
pub fn set_alpha_channel(image: &mut DynamicImage, wanted: bool) {
    *image = match mem::take(image) {
        old if wanted => old.into_rgba8().into(),
        DynamicImage::ImageRgba8(old) => without_alpha(old),
        old => old.into_rgb8().into(),
    };
}

/// Works in place, since the image may take a gigabyte.
fn without_alpha(image: RgbaImage) -> DynamicImage {
    let (width, height) = image.dimensions();
    let mut bytes = image.into_raw();
    let count = bytes.len() / 4;
    for pixel in 0..count {
        bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
    }
    bytes.truncate(3 * count);
    bytes.shrink_to_fit();
    from_bytes(width, height, 3, bytes)
}

pub fn multiply_by_alpha(rgba: &mut [u8]) {
    MulDiv::new().multiply_alpha_inplace_typed(&mut as_row(rgba)).expect("the pixels have alpha");
}

pub fn divide_by_alpha(rgba: &mut [u8]) {
    MulDiv::new().divide_alpha_inplace_typed(&mut as_row(rgba)).expect("the pixels have alpha");
}

fn as_row(rgba: &mut [u8]) -> TypedImage<'_, U8x4> {
    TypedImage::from_buffer((rgba.len() / 4) as u32, 1, rgba)
        .expect("the row is as long as its bytes")
}

/// Two images of one width, with the channels of the `upper`.
pub fn stack(upper: DynamicImage, mut lower: DynamicImage) -> DynamicImage {
    set_alpha_channel(&mut lower, upper.has_alpha());
    let bytes = [upper.as_bytes(), lower.as_bytes()].concat();
    from_bytes(upper.width(), upper.height() + lower.height(), channels(&upper), bytes)
}

pub fn crop(image: &DynamicImage, Area { corner, size }: Area) -> DynamicImage {
    let channels = channels(image);
    let (start, length) = (corner.x as usize * channels, size.x as usize * channels);
    let rows = image.as_bytes().chunks_exact(image.width() as usize * channels);
    let rows = rows.skip(corner.y as usize).take(size.y as usize);
    let rows: Vec<_> = rows.map(|row| &row[start..][..length]).collect();
    from_bytes(size.x, size.y, channels, rows.concat())
}

/// Resamples by alpha's weight, so that hidden colours leave no fringe. The image may be HDR.
pub fn resize(image: &mut DynamicImage, width: u32, height: u32, nearest: bool) {
    if image.dimensions() == (width, height) {
        return;
    }
    let is_hdr = image.as_flat_samples_f32().is_some();
    let algorithm = match (nearest, width > image.width()) {
        (true, true) => ResizeAlg::Nearest,
        // Dropping pixels would lose most of a field of stars.
        (true, false) => ResizeAlg::Convolution(FilterType::Box),
        // A negative lobe would draw a black ring round the sun.
        _ if is_hdr => ResizeAlg::Convolution(FilterType::Hamming),
        // Lanczos would ring visibly once its lobes are enlarged.
        (false, true) => ResizeAlg::Convolution(FilterType::CatmullRom),
        (false, false) => ResizeAlg::Convolution(FilterType::Lanczos3),
    };
    // HDR is multiplied by its alpha already.
    let options = ResizeOptions::new().resize_alg(algorithm).use_alpha(!is_hdr);
    let mut resized = DynamicImage::new(width, height, image.color());
    match &mut resized {
        DynamicImage::ImageRgb8(target) => resample::<U8x3, _>(image, target, &options),
        DynamicImage::ImageRgba8(target) => resample::<U8x4, _>(image, target, &options),
        DynamicImage::ImageRgb32F(target) => resample::<F32x3, _>(image, target, &options),
        DynamicImage::ImageRgba32F(target) => resample::<F32x4, _>(image, target, &options),
        _ => unreachable!("decoding gives no other kind of image"),
    }
    *image = resized;
}

/// Naming the `Kind` keeps the resizer's code for nine other kinds of pixel from being compiled.
fn resample<Kind: PixelTrait, P: image::Pixel<Subpixel: bytemuck::Pod>>(
    source: &DynamicImage,
    target: &mut ImageBuffer<P, Vec<P::Subpixel>>,
    options: &ResizeOptions,
) {
    let whole = "an image holds all its pixels";
    let (width, height) = target.dimensions();
    let from =
        TypedImageRef::<Kind>::from_buffer(source.width(), source.height(), source.as_bytes());
    let to = TypedImage::from_buffer(width, height, bytemuck::cast_slice_mut(target));
    let outcome = Resizer::new().resize_typed(&from.expect(whole), &mut to.expect(whole), options);
    outcome.expect("nothing is cropped");
}
