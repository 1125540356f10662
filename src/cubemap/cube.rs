//! Six square faces, and the directions that they show.

use glam::{Vec2, Vec3};
use image::DynamicImage;

/// A face as seen from inside the cube. The top and the bottom hinge on north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    North,
    East,
    South,
    West,
    Up,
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

/// Six faces of one size, all 8-bit RGB or, if any texel is see-through, all 8-bit RGBA.
#[derive(Clone, Debug, PartialEq)]
pub struct Cubemap {
    faces: [DynamicImage; 6],
}

impl Cubemap {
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
}
