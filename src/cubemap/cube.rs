//! Six square faces, and the directions that they show.

use std::fmt::{self, Display};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::{DynamicImage, GenericImageView};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pixels::{self, texel_center};

/// A face as seen from inside the cube. The top and the bottom hinge on north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Face {
    North,
    East,
    South,
    West,
    #[serde(rename = "top", alias = "up")]
    Up,
    #[serde(rename = "bottom", alias = "down")]
    Down,
}

impl Face {
    pub const ALL: [Self; 6] =
        [Self::North, Self::East, Self::South, Self::West, Self::Up, Self::Down];

    /// The game direction through `point`, which runs right and down over -1 to 1.
    pub fn direction(self, point: Vec2) -> Vec3 {
        let Vec2 { x: right, y: down } = point;
        match self {
            Self::North => Vec3::new(right, -down, -1.0),
            Self::East => Vec3::new(1.0, -down, right),
            Self::South => Vec3::new(-right, -down, 1.0),
            Self::West => Vec3::new(-1.0, -down, -right),
            Self::Up => Vec3::new(right, 1.0, -down),
            Self::Down => Vec3::new(right, -1.0, down),
        }
    }

    /// The face and the point on it that `direction` passes through.
    pub fn locate(direction: Vec3) -> (Self, Vec2) {
        let Vec3 { x, y, z } = direction;
        let reach = direction.abs();
        let (face, right, down) = match reach.max_position() {
            0 if x > 0.0 => (Self::East, z, -y),
            0 => (Self::West, -z, -y),
            1 if y > 0.0 => (Self::Up, x, -z),
            1 => (Self::Down, x, z),
            _ if z > 0.0 => (Self::South, -x, -y),
            _ => (Self::North, x, -y),
        };
        (face, Vec2::new(right, down) / reach.max_element())
    }
}

impl Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["north", "east", "south", "west", "top", "bottom"][*self as usize])
    }
}

/// Six faces of one size, all 8-bit RGB or, if any texel is see-through, all 8-bit RGBA.
///
/// Cloning copies no texels.
#[derive(Clone, Debug)]
pub struct Cubemap {
    faces: Arc<[DynamicImage; 6]>,
}

impl PartialEq for Cubemap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faces, &other.faces) || self.faces == other.faces
    }
}

impl Cubemap {
    /// Takes six square RGB or RGBA faces of one size, in the order of [`Face::ALL`].
    pub(super) fn new(mut faces: [DynamicImage; 6]) -> Self {
        let see_through = faces.par_iter().any(pixels::is_see_through);
        faces.par_iter_mut().for_each(|face| pixels::set_alpha_channel(face, see_through));
        Self { faces: Arc::new(faces) }
    }

    /// Paints each texel with the `color` of the unit direction through its middle.
    pub fn from_fn(size: u32, color: impl Fn(Vec3) -> [u8; 4] + Sync) -> Self {
        let size = size.max(1);
        Self::new(
            Face::ALL.map(|face| pixels::paint(size, |at| color(face.direction(at).normalize()))),
        )
    }

    /// The same sky with faces of `size` texels. Costs nothing if they have that size.
    pub fn resized(mut self, size: u32, nearest: bool) -> Self {
        let size = size.max(1);
        if size != self.size() {
            let faces = Arc::make_mut(&mut self.faces);
            faces.par_iter_mut().for_each(|face| pixels::resize(face, size, size, nearest));
        }
        self
    }

    /// The sky whose faces are what `change` makes of these. They have to be square and of one size.
    pub(crate) fn map(&self, change: impl Fn(&DynamicImage) -> DynamicImage) -> Self {
        Self::new(self.faces.each_ref().map(change))
    }

    /// Texels along a face's side.
    pub fn size(&self) -> u32 {
        self.faces[0].width()
    }

    pub fn has_alpha(&self) -> bool {
        self.faces[0].has_alpha()
    }

    pub fn face(&self, face: Face) -> &DynamicImage {
        &self.faces[face as usize]
    }

    /// A texel of `face` or, where `x` or `y` lies past its edge, the neighbour's texel there.
    pub fn texel(&self, face: Face, x: i32, y: i32) -> [u8; 4] {
        let size = self.size();
        if self.face(face).in_bounds(x as u32, y as u32) {
            return self.face(face).get_pixel(x as u32, y as u32).0;
        }
        let beyond = Vec2::new(texel_center(x, size), texel_center(y, size));
        let edge = beyond.clamp(Vec2::NEG_ONE, Vec2::ONE);
        // Folding over the edge, unlike projecting, keeps the two faces' rows in step.
        let fold = face.direction(Vec2::ZERO) * (beyond - edge).abs().max_element();
        let (neighbor, point) = Face::locate(face.direction(edge) - fold);
        let [x, y] = ((point + 1.0) * 0.5 * size as f32).to_array().map(|at| at as u32);
        self.face(neighbor).get_pixel(x.min(size - 1), y.min(size - 1)).0
    }

    /// The colour in `direction`, from 0 to 1 with straight alpha, filtered across edges too.
    pub fn sample(&self, direction: Vec3) -> Vec4 {
        let (face, point) = Face::locate(direction);
        let position = (point + 1.0) * 0.5 * self.size() as f32 - 0.5;
        let (corner, blend) = (position.floor().as_ivec2(), position - position.floor());
        let texel = |right, down| {
            pixels::premultiplied(self.texel(face, corner.x + right, corner.y + down)) / 255.0
        };
        let row = |down| texel(0, down).lerp(texel(1, down), blend.x);
        let mixed = row(0).lerp(row(1), blend.y);
        (mixed.truncate() / mixed.w.max(f32::MIN_POSITIVE)).extend(mixed.w)
    }
}
