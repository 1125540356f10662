//! Finds the faces that may colour a pixel of a picture, by drawing their outlines on the CPU.
//!
//! Most faces lie behind a hill, look away, or slip between two rows of pixels. A software GPU takes
//! many times longer to find that out. Every doubt counts for the face, so the picture is the same.

use std::ops::Range;

use glam::{Mat4, UVec2, Vec3, Vec4, Vec4Swizzles};

use super::face::{Face, MODELS};

/// How many pixels a driver's edge may lie from ours. Software drivers round corners to 1/256.
const EDGE_DOUBT: f32 = 1.0 / 128.0;
/// How many blocks a shader's corner may lie from ours, as both are rounded.
const CORNER_DOUBT: f32 = 2e-5;
/// A face is hidden only by what is nearer than this share of its distance, which any depth
/// buffer can tell.
const DEPTH_DOUBT: f32 = 0.99;
/// What is nearer than this may be cut by the near plane.
const NEAR: f32 = 0.1;

pub struct Sight {
    /// From the eye to pixels, whose middles lie at whole numbers, before the division by `w`.
    to_screen: Mat4,
    size: UVec2,
    /// How many pixels [`CORNER_DOUBT`] comes to, one block from the eye.
    corner_doubt: f32,
    /// Each of [`MODELS`], put through `to_screen`.
    models: Vec<Corners>,
    /// For each pixel, a distance beyond which all is hidden.
    walls: Vec<f32>,
}

/// Four corners, one in each lane.
struct Corners {
    x: Vec4,
    y: Vec4,
    w: Vec4,
    is_opaque: bool,
}

impl Sight {
    /// `to_clip` is the projection times the view.
    pub fn new(to_clip: Mat4, size: UVec2) -> Self {
        let half = size.as_vec2() / 2.0;
        let to_screen = Mat4::from_translation((half - 0.5).extend(0.0))
            * Mat4::from_scale(half.extend(1.0))
            * to_clip;
        let models = MODELS.iter().map(|model| {
            let [first, second, third, fourth] =
                model.corners.map(|corner| to_screen * corner.extend(0.0));
            let lanes = Mat4::from_cols(first, second, third, fourth).transpose();
            Corners {
                x: lanes.x_axis,
                y: lanes.y_axis,
                w: lanes.w_axis,
                is_opaque: model.is_opaque,
            }
        });
        Self {
            to_screen,
            size,
            corner_doubt: CORNER_DOUBT * to_screen.row(1).truncate().length(),
            models: models.collect(),
            walls: vec![f32::INFINITY; size.element_product() as usize],
        }
    }

    /// Tells whether `face` may show, and lets it hide later ones. So it pays to start with the
    /// nearest. `corner` is where its chunk lies from the eye.
    pub fn look_at(&mut self, face: &Face, corner: Vec3) -> bool {
        let model = &self.models[usize::from(face.model)];
        let block = self.to_screen * (corner + face.place.as_vec3()).extend(1.0);
        let w = model.w + block.w;
        let (nearest, farthest) = (w.min_element(), w.max_element());
        if nearest < NEAR {
            return farthest > 0.0;
        }
        let (x, y) = ((model.x + block.x) / w, (model.y + block.y) / w);
        let doubt = EDGE_DOUBT + self.corner_doubt / nearest;
        let rows = pixels(y.min_element() - doubt, y.max_element() + doubt, self.size.y);
        let (left, right) = (x.min_element() - doubt, x.max_element() + doubt);
        if rows.is_empty() || pixels(left, right, self.size.x).is_empty() {
            return false;
        }

        let outline = Outline::new(x, y, doubt);
        let mut may_show = false;
        for row in rows {
            let walls = &mut self.walls[row * self.size.x as usize..];
            if !may_show {
                let [from, to] = outline.span(row, 1.0);
                let mut touched = pixels(from.max(left), to.min(right), self.size.x);
                may_show = touched.any(|column| walls[column] > nearest * DEPTH_DOUBT);
            }
            if may_show && model.is_opaque {
                let [from, to] = outline.span(row, -1.0);
                for wall in walls.get_mut(pixels(from, to, self.size.x)).unwrap_or_default() {
                    *wall = wall.min(farthest);
                }
            }
        }
        may_show
    }
}

/// The pixels whose middles lie between two places, of `count` in a row.
fn pixels(from: f32, to: f32, count: u32) -> Range<usize> {
    let after = |place: f32| ((place + 1.0) as u32).min(count) as usize;
    after(from)..after(to)
}

/// The four edges of a face on the screen, one in each lane.
struct Outline {
    x: Vec4,
    y: Vec4,
    /// How far each runs right as it rises by one.
    slope: Vec4,
    /// Anticlockwise, an edge that rises has the face on its left.
    rise: Vec4,
    /// The doubt about each, as a step along a row that leads out of the face.
    outwards: Vec4,
}

impl Outline {
    fn new(x: Vec4, y: Vec4, doubt: f32) -> Self {
        let (run, rise) = (x.yzwx() - x, y.yzwx() - y);
        // A level edge is tilted a little, so that it crosses each row far off on the proper side.
        let rise = Vec4::select(rise.cmpeq(Vec4::ZERO), Vec4::splat(1e-12), rise);
        let length = run.abs() + rise.abs() + 1e-4;
        Self { x, y, slope: run / rise, rise, outwards: doubt * length / rise }
    }

    /// From where to where it covers a row: at most if `widening` is 1, and at least if it is -1.
    /// A face that looks away ends before it starts.
    fn span(&self, row: usize, widening: f32) -> [f32; 2] {
        let crossings = self.x + (row as f32 - self.y) * self.slope + widening * self.outwards;
        let is_right = self.rise.cmpgt(Vec4::ZERO);
        [
            Vec4::select(is_right, Vec4::NEG_INFINITY, crossings).max_element(),
            Vec4::select(is_right, crossings, Vec4::INFINITY).min_element(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use glam::U8Vec3;

    use super::super::Block;
    use super::super::face::Model;
    use super::*;
    use crate::game::sky::{Scene, V26_3};

    const NORTH: usize = 3;
    const SOUTH: usize = 2;

    /// Which of some faces may show to an eye that looks south at their middles.
    fn seen<const COUNT: usize>(faces: [(Block, usize, u8); COUNT]) -> [bool; COUNT] {
        let scene = Scene::default();
        let mut sight = Sight::new(scene.projection(1.0, &V26_3) * scene.view(), UVec2::splat(64));
        faces.map(|(block, side, z)| {
            let model = Model::number(block as usize, side);
            let face = Face { place: U8Vec3::Z * z, model, greys: [0; 4], lights: [[0; 2]; 4] };
            sight.look_at(&face, Vec3::new(-0.5, -0.5, 0.0))
        })
    }

    #[test]
    fn stone_hides_what_is_behind_it_and_water_does_not() {
        let faces = [(Block::Water, NORTH, 2), (Block::Stone, NORTH, 4), (Block::Stone, NORTH, 6)];
        assert_eq!(seen(faces), [true, true, false]);
    }

    #[test]
    fn a_face_that_looks_away_or_lies_between_pixels_does_not_show() {
        let faces =
            [(Block::Stone, SOUTH, 2), (Block::Stone, NORTH, 60), (Block::Stone, NORTH, 30)];
        assert_eq!(seen(faces), [false, false, true]);
    }
}
