//! A layer of boxes that drifts west with the world's age. See the class `CloudRenderer`.

use glam::{DVec2, IVec2, UVec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::chunk::square;
use super::noise::smooth;
use crate::game::sky::Scene;

pub const CELL: Vec3 = Vec3::new(12.0, 4.0, 12.0);
const HEIGHT: f32 = 192.33;
/// Blocks a tick.
const DRIFT: f64 = 0.03;
/// How many blocks the layer lies north of where its cells would put it.
const SHIFT: f64 = 3.96;
/// A texel with less alpha than this has no cloud.
const LEAST_ALPHA: u8 = 10;
/// In cells, as with the game's cloud distance at 42 chunks.
const RADIUS: i32 = 56;
pub const REACH: f32 = RADIUS as f32 * CELL.x;

/// The cell over the eye, and where that cell's corner is from the eye.
pub fn position(scene: &Scene) -> (IVec2, Vec3) {
    let place = scene.eye().xz().as_dvec2() + DVec2::new(scene.game_time % 1e9 * DRIFT, SHIFT);
    let cell = (place / f64::from(CELL.x)).floor();
    let corner = (cell * f64::from(CELL.x) - place).as_vec2();
    (cell.as_ivec2(), Vec3::new(corner.x, HEIGHT - scene.eye_y, corner.y))
}

/// Which cells have a cloud.
#[derive(Default)]
pub enum Cover {
    /// Our own pattern, for want of the game's.
    #[default]
    StandIn,
    /// `clouds.png`, which repeats. Only its alpha counts.
    Texture(RgbaImage),
}

impl Cover {
    fn has_cloud(&self, cell: IVec2) -> bool {
        match self {
            Self::StandIn => {
                smooth(cell.as_vec2() / 6.0, 20) + 0.6 * smooth(cell.as_vec2() / 2.3, 21) > 0.42
            }
            Self::Texture(texture) => {
                let texel = cell.rem_euclid(UVec2::from(texture.dimensions()).as_ivec2());
                texture[texel.as_uvec2().into()][3] >= LEAST_ALPHA
            }
        }
    }
}

/// Where the eye is, which decides the faces that can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Below,
    Inside,
    Above,
}

impl Viewpoint {
    /// `height` is that of the clouds' underside, from the eye.
    pub fn of(height: f32) -> Self {
        if height > 0.0 {
            Self::Below
        } else if height + CELL.y < 0.0 {
            Self::Above
        } else {
            Self::Inside
        }
    }
}

/// The faces around `middle`, nearest first so that each hides those behind it, in the three bytes
/// of `CloudRenderer.encodeFace`.
pub fn faces(cover: &Cover, middle: IVec2, viewpoint: Viewpoint) -> Vec<[u8; 3]> {
    const DOWN: u8 = 0;
    const UP: u8 = 1;
    const INSIDE_FACE: u8 = 16;
    /// North, south, west and east, which are the game's directions from 2 on.
    const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];

    let mut cells: Vec<_> = square(RADIUS)
        .filter(|&cell| cell.length_squared() <= RADIUS * RADIUS && cover.has_cloud(middle + cell))
        .collect();
    cells.sort_by_key(|cell| cell.length_squared());
    let mut faces = Vec::new();
    for cell in cells {
        let mut directions = Vec::new();
        if viewpoint != Viewpoint::Below {
            directions.push(UP);
        }
        if viewpoint != Viewpoint::Above {
            directions.push(DOWN);
        }
        for (direction, side) in (2..).zip(SIDES) {
            if side.dot(cell) < 0 && !cover.has_cloud(middle + cell + side) {
                directions.push(direction);
            }
        }
        if cell.abs().max_element() <= 1 {
            directions.extend(INSIDE_FACE..INSIDE_FACE + 6);
        }
        let odd = ((cell.x & 1) << 7 | (cell.y & 1) << 6) as u8;
        let [x, z] = (cell >> 1_i32).to_array().map(|half| half as u8);
        faces.extend(directions.into_iter().map(|direction| [x, z, direction | odd]));
    }
    faces
}
