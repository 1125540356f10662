//! Makes up a missing bottom from the lowest rows of the sides.

use glam::{DVec4, Vec3};
use image::{DynamicImage, GenericImageView};

use super::{Face, pixels};

/// A face that meets the four square `sides` exactly, and blurs to their mean in its middle.
pub fn fill_from(sides: &[DynamicImage]) -> DynamicImage {
    let size = sides[0].width();
    let rim = sides.iter().flat_map(|side| (0..size).map(move |x| side.get_pixel(x, size - 1).0));
    let rim: Vec<_> = rim.map(|color| pixels::premultiplied(color).as_dvec4()).collect();
    // Running totals over three laps give the mean of any stretch round the middle lap.
    let mut totals = vec![DVec4::ZERO];
    for color in rim.iter().cycle().take(3 * rim.len()) {
        totals.push(totals[totals.len() - 1] + color);
    }
    pixels::paint(size, |point| {
        let (side, along) = Face::locate(Vec3::new(point.x, 0.0, point.y));
        let position = ((side as u8 as f32 + 0.5 + 0.5 * along.x) * size as f32) as usize;
        let position = rim.len() + position.min(rim.len() - 1);
        let inward = (1.0 - 1.0 / size as f32 - point.abs().max_element()).max(0.0);
        let reach = ((inward * (0.3 + inward)).min(1.0) * 2.0 * size as f32) as usize;
        let sum = totals[position + reach + 1] - totals[position - reach];
        let color =
            (sum.truncate() * (255.0 / sum.w.max(1e-6))).extend(sum.w / (2 * reach + 1) as f64);
        (color + 0.5).as_u8vec4().to_array()
    })
}
