//! Makes up what a sky lacks below, from the lowest row that it has.

use glam::{DVec4, Vec3, Vec4, uvec2};
use image::{DynamicImage, GenericImageView, Rgba, RgbaImage};

use super::grid::Area;
use super::{Face, pixels};

/// The colours all the way round the lower edge of a sky.
pub struct Rim {
    length: usize,
    /// Running totals over three laps give the mean of any stretch round the middle lap.
    totals: Vec<DVec4>,
}

impl Rim {
    /// The lowest rows of `images` that stand side by side.
    pub fn under(images: &[DynamicImage]) -> Self {
        let colors = images.iter().flat_map(|image| {
            (0..image.width()).map(move |x| image.get_pixel(x, image.height() - 1).0)
        });
        let colors: Vec<_> = colors.map(|color| pixels::premultiplied(color).as_dvec4()).collect();
        let mut totals = vec![DVec4::ZERO];
        for color in colors.iter().cycle().take(3 * colors.len()) {
            totals.push(totals[totals.len() - 1] + color);
        }
        Self { length: colors.len(), totals }
    }

    /// The colour at `position`, blurred more the farther `away` it is: 1 gives the mean of all.
    fn color(&self, position: usize, away: f32) -> Vec4 {
        let position = self.length + position.min(self.length - 1);
        let reach = ((away * (0.3 + away)).min(1.0) * self.length as f32 / 2.0) as usize;
        let sum = self.totals[position + reach + 1] - self.totals[position - reach];
        (sum / (2 * reach + 1) as f64).as_vec4()
    }

    /// Rows that go on from the rim, and blur to its mean, or fade to the colour of a `floor`.
    pub fn fade_down(&self, height: u32, floor: Option<Vec4>) -> DynamicImage {
        let color = |x: u32, y: u32| {
            let depth = y as f32 / height as f32;
            let color = self.color(x as usize, 1.2 * depth);
            let share = depth * depth * (3.0 - 2.0 * depth);
            Rgba(pixels::straight(color.lerp(floor.unwrap_or(color), share)))
        };
        RgbaImage::from_par_fn(self.length as u32, height, color).into()
    }
}

/// A face that meets the four square `sides` exactly, and blurs to their mean in its middle.
pub fn bottom_under(sides: &[DynamicImage]) -> DynamicImage {
    let (rim, size) = (Rim::under(sides), sides[0].width());
    pixels::paint(size, |point| {
        let (side, along) = Face::locate(Vec3::new(point.x, 0.0, point.y));
        let position = (f32::from(side as u8) + 0.5 + 0.5 * along.x) * size as f32;
        let inward = (1.0 - 1.0 / size as f32 - point.abs().max_element()).max(0.0);
        pixels::straight(rim.color(position as usize, inward))
    })
}

/// Makes four `sides` that end at the horizon square, fading to the `bottom` if there is one.
pub fn extend_sides(sides: &mut [DynamicImage], bottom: Option<&DynamicImage>) {
    let (width, height) = sides[0].dimensions();
    let ground = Rim::under(sides).fade_down(width - height, bottom.map(pixels::mean_color));
    for (index, side) in (0..).zip(sides) {
        let area = Area { corner: uvec2(index * width, 0), size: uvec2(width, width - height) };
        *side = pixels::stack(std::mem::take(side), pixels::crop(&ground, area));
    }
}
