//! A chunk's visible faces, with the game's smooth light, ambient occlusion and shading.

use std::ops::Range;

use glam::{IVec2, IVec3, U8Vec3, Vec3};

use super::Block;
use super::chunk::{BOTTOM, Cell, Channel, Grid, HEIGHT};
use super::face::{CORNERS, Face, Model, SIDES, SURFACE, Side};

/// The faces of one chunk, placed from its corner at y 0.
pub struct Mesh {
    pub(crate) faces: Vec<Face>,
    /// The solid faces that look each way, so that they can be skipped from behind.
    sides: [Range<u32>; SIDES.len()],
    pub(crate) water: Range<u32>,
    /// Opposite corners of a box around all faces.
    pub(crate) bounds: [Vec3; 2],
}

impl Mesh {
    fn of(solid: [Vec<Face>; SIDES.len()], water: &[Face]) -> Self {
        let mut faces = Vec::with_capacity(solid.iter().map(Vec::len).sum::<usize>() + water.len());
        let mut add = |part: &[Face]| {
            let start = faces.len() as u32;
            faces.extend_from_slice(part);
            start..faces.len() as u32
        };
        let sides = solid.each_ref().map(|part| add(part));
        let water = add(water);
        let places = || faces.iter().map(|face| face.place);
        let low = places().reduce(U8Vec3::min).unwrap_or_default();
        let high = places().reduce(U8Vec3::max).unwrap_or_default();
        Self { faces, sides, water, bounds: [low.as_vec3(), high.as_vec3() + 1.0] }
    }

    /// The solid faces that may be turned towards `eye`, which is placed as they are.
    pub(crate) fn facing(&self, eye: Vec3) -> Vec<Range<u32>> {
        let mut facing = Vec::new();
        for (side, faces) in SIDES.iter().zip(&self.sides) {
            let normal = side.normal.as_vec3();
            if self.bounds.iter().any(|&corner| normal.dot(eye - corner) > 0.0) {
                facing.push(faces.clone());
            }
        }
        facing
    }
}

/// A chunk's cells, with a rim of one from its neighbours.
struct Around(Vec<Cell>);

impl Around {
    const STACK: usize = HEIGHT + 2;

    fn of(grid: &Grid, column: IVec2) -> Self {
        let mut cells = Vec::with_capacity(18 * 18 * Self::STACK);
        for index in 0..18 * 18 {
            let stack = grid.stack(column * 16 + IVec2::new(index / 18, index % 18) - 1);
            let stack = stack.unwrap_or(&[Cell::OPEN_SKY; HEIGHT]);
            cells.push(stack[0]);
            cells.extend_from_slice(stack);
            cells.push(Cell::OPEN_SKY);
        }
        Self(cells)
    }

    fn cell(&self, at: IVec3) -> Cell {
        self.0[((at.x + 1) * 18 + at.z + 1) as usize * Self::STACK + (at.y - BOTTOM + 1) as usize]
    }

    /// The four cells in front of one corner of a face. The first is `front` itself.
    fn at_corner(&self, front: IVec3, right: IVec3, up: IVec3) -> [Cell; 4] {
        let [middle, beside, above] = [front, front + right, front + up].map(|at| self.cell(at));
        let is_walled = beside.block.is_full() && above.block.is_full();
        [middle, beside, above, if is_walled { beside } else { self.cell(front + right + up) }]
    }

    fn face(&self, at: IVec3, side: usize, smooth: bool) -> Face {
        let block = self.cell(at).block;
        let Side { normal, right, up, shade } = SIDES[side];
        let (shade, front) = if block == Block::Torch { (1.0, at) } else { (shade, at + normal) };
        let is_surface = block == Block::Water && self.cell(at + IVec3::Y).block != Block::Water;
        let mut face = Face {
            place: at.as_u8vec3(),
            model: Model::number(if is_surface { SURFACE } else { block as usize }, side),
            greys: [grey(shade); 4],
            lights: [Channel::BOTH.map(|channel| 16 * self.cell(front).light(channel)); 4],
        };
        if smooth && block.is_full() {
            for (corner, [across, rise]) in CORNERS.into_iter().enumerate() {
                let cells = self.at_corner(front, right * across, up * rise);
                face.greys[corner] = grey(shade * occlusion(cells));
                face.lights[corner] = smooth_light(cells);
            }
        }
        face
    }
}

fn grey(brightness: f32) -> u8 {
    (255.0 * brightness).round() as u8
}

fn occlusion(cells: [Cell; 4]) -> f32 {
    cells.iter().map(|cell| if cell.block.is_full() { 0.05 } else { 0.25 }).sum()
}

fn smooth_light(cells: [Cell; 4]) -> [u8; 2] {
    // A cell with no light at all is inside a block, and counts as the one in front of the face.
    let is_dark = |cell: Cell| Channel::BOTH.iter().all(|&channel| cell.light(channel) == 0);
    let lit = cells.map(|cell| if is_dark(cell) { cells[0] } else { cell });
    Channel::BOTH.map(|channel| lit.iter().map(|cell| 4 * cell.light(channel)).sum())
}

pub fn build(grid: &Grid, column: IVec2, smooth: bool) -> Mesh {
    let around = Around::of(grid, column);
    let mut solid: [Vec<Face>; SIDES.len()] = Default::default();
    let mut water = Vec::new();
    for (x, z) in (0..16).flat_map(|x| (0..16).map(move |z| (x, z))) {
        for at in (0..HEIGHT as i32).map(|y| IVec3::new(x, BOTTOM + y, z)) {
            let block = around.cell(at).block;
            if block == Block::Air {
                continue;
            }
            for (side, Side { normal, .. }) in SIDES.iter().enumerate() {
                let front = around.cell(at + normal).block;
                if block != Block::Torch && (front.is_full() || front == block) {
                    continue;
                }
                let face = around.face(at, side, smooth);
                if block == Block::Water {
                    // Its pipeline culls, so the game gives water a second face to be seen from within.
                    water.extend([face, Face { model: face.model + 1, ..face }]);
                } else {
                    solid[side].push(face);
                }
            }
        }
    }
    Mesh::of(solid, &water)
}

#[cfg(test)]
mod tests {
    use super::super::chunk::Chunk;
    use super::super::light::light_alone;
    use super::*;

    /// The greys at the corners of the top of a floor block that has a block diagonally above it.
    fn greys(smooth: bool) -> [u8; 4] {
        let mut chunk = Chunk::empty(IVec2::ZERO);
        chunk.place(IVec3::new(5, 60, 5), Block::Stone);
        chunk.place(IVec3::new(6, 61, 5), Block::Stone);
        let mesh = build(&Grid::of_one(light_alone(chunk)), IVec2::ZERO, smooth);
        let brightest =
            |side: Range<u32>| side.flat_map(|face| mesh.faces[face as usize].greys).max();
        assert_eq!(mesh.sides.clone().map(brightest), [255, 128, 204, 204, 153, 153].map(Some));
        assert_eq!(mesh.faces[0].vertices().map(|vertex| vertex.position.y), [61.0; 4]);
        mesh.faces[0].greys
    }

    #[test]
    fn sides_are_shaded_by_direction_and_corners_by_their_neighbours() {
        assert_eq!(greys(true), [255, 255, 204, 204]);
        assert_eq!(greys(false), [255; 4]);
    }
}
