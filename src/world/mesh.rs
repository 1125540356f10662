//! A chunk's visible faces, with the game's smooth light, ambient occlusion and shading.

use glam::{IVec2, IVec3, Vec2, Vec3};

use super::chunk::{BOTTOM, Cell, Channel, Grid, HEIGHT};
use super::{Block, textures};
use crate::game::sky::mesh::Vertex;

/// A side of a cube: its normal, the ways right and up as seen from outside, and its shade.
const SIDES: [(IVec3, IVec3, IVec3, f32); 6] = [
    (IVec3::Y, IVec3::X, IVec3::NEG_Z, 1.0),
    (IVec3::NEG_Y, IVec3::X, IVec3::Z, 0.5),
    (IVec3::Z, IVec3::X, IVec3::Y, 0.8),
    (IVec3::NEG_Z, IVec3::NEG_X, IVec3::Y, 0.8),
    (IVec3::X, IVec3::NEG_Z, IVec3::Y, 0.6),
    (IVec3::NEG_X, IVec3::Z, IVec3::Y, 0.6),
];

/// Anticlockwise, as steps right and up.
pub(super) const CORNERS: [[i32; 2]; 4] = [[-1, 1], [-1, -1], [1, -1], [1, 1]];

/// A mesh has a part for each of the six sides, and one for water.
pub const PARTS: usize = 7;

/// Quads, placed from the chunk's corner at y 0.
#[derive(Default)]
pub struct Mesh {
    pub parts: [Vec<Vertex>; PARTS],
}

impl Mesh {
    /// The way that all faces of a part look, so that it can be skipped from behind. Water has none.
    pub fn normal(part: usize) -> Option<Vec3> {
        SIDES.get(part).map(|side| side.0.as_vec3())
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

    /// The shade and the light at one corner of a face, from the four cells in front of it.
    fn corner(&self, front: IVec3, right: IVec3, up: IVec3) -> (f32, [i16; 2]) {
        let [middle, beside, above] = [front, front + right, front + up].map(|at| self.cell(at));
        let is_walled = beside.block.is_full() && above.block.is_full();
        let cells =
            [middle, beside, above, if is_walled { beside } else { self.cell(front + right + up) }];
        let shade = cells.iter().map(|cell| if cell.block.is_full() { 0.05 } else { 0.25 }).sum();
        // A cell with no light at all is inside a block, and counts as the one in the middle.
        let lit = cells.map(|cell| {
            if Channel::BOTH.map(|channel| cell.light(channel)) == [0, 0] { middle } else { cell }
        });
        (
            shade,
            Channel::BOTH
                .map(|channel| lit.iter().map(|cell| 4 * i16::from(cell.light(channel))).sum()),
        )
    }
}

pub fn build(grid: &Grid, column: IVec2, smooth: bool) -> Mesh {
    let (around, mut mesh) = (Around::of(grid, column), Mesh::default());
    for (x, z) in (0..16).flat_map(|x| (0..16).map(move |z| (x, z))) {
        for at in (0..HEIGHT as i32).map(|y| IVec3::new(x, BOTTOM + y, z)) {
            let block = around.cell(at).block;
            if block == Block::Air {
                continue;
            }
            for (side, (normal, ..)) in SIDES.iter().enumerate() {
                let front = around.cell(at + normal).block;
                if block == Block::Torch || !(front.is_full() || front == block) {
                    add_face(&mut mesh, &around, at, side, smooth && block.is_full());
                }
            }
        }
    }
    mesh
}

fn add_face(mesh: &mut Mesh, around: &Around, at: IVec3, side: usize, smooth: bool) {
    let (block, (normal, right, up, shade)) = (around.cell(at).block, SIDES[side]);
    let (size, shade, lit_by) = match block {
        Block::Torch => (Vec3::new(0.125, 0.625, 0.125), 1.0, at),
        Block::Water if around.cell(at + IVec3::Y).block != block => {
            (Vec3::new(1.0, 8.0 / 9.0, 1.0), shade, at + normal)
        }
        _ => (Vec3::ONE, shade, at + normal),
    };
    let flat =
        (1.0, Channel::BOTH.map(|channel| 16 * i16::from(around.cell(lit_by).light(channel))));
    let quad = CORNERS.map(|[across, rise]| {
        let (occlusion, light) =
            if smooth { around.corner(lit_by, right * across, up * rise) } else { flat };
        let offset = (normal + right * across + up * rise).as_vec3() * size / 2.0
            + Vec3::new(0.5, size.y / 2.0, 0.5);
        let point = Vec2::new(
            0.5 + (offset - 0.5).dot(right.as_vec3()),
            0.5 - (offset - 0.5).dot(up.as_vec3()),
        );
        let grey = (255.0 * shade * occlusion).round() as u8;
        Vertex {
            position: at.as_vec3() + offset,
            color: [grey, grey, grey, 255],
            uv: textures::uv(textures::tile(block, normal.y), point),
            overlay: [0; 2],
            light,
            normal: (normal * 127).as_i8vec3().extend(0).to_array(),
        }
    });
    if block == Block::Water {
        // Its pipeline culls, so the game gives water a second face to be seen from within.
        mesh.parts[PARTS - 1].extend(quad.iter().chain(quad.iter().rev()));
    } else {
        mesh.parts[side].extend(quad);
    }
}

#[cfg(test)]
mod tests {
    use super::super::chunk::Chunk;
    use super::super::light::light_alone;
    use super::*;

    /// The greys at the corners of the top of a floor block that has a block diagonally above it.
    fn greys(smooth: bool) -> Vec<u8> {
        let mut chunk = Chunk::empty(IVec2::ZERO);
        chunk.place(IVec3::new(5, 60, 5), Block::Stone);
        chunk.place(IVec3::new(6, 61, 5), Block::Stone);
        let mesh = build(&Grid::of_one(light_alone(chunk)), IVec2::ZERO, smooth);
        let sides =
            mesh.parts.each_ref().map(|part| part.iter().map(|vertex| vertex.color[0]).max());
        assert_eq!(sides, [Some(255), Some(128), Some(204), Some(204), Some(153), Some(153), None]);
        mesh.parts[0]
            .iter()
            .filter(|vertex| vertex.position.y == 61.0)
            .map(|vertex| vertex.color[0])
            .collect()
    }

    #[test]
    fn sides_are_shaded_by_direction_and_corners_by_their_neighbours() {
        assert_eq!(greys(true), [255, 255, 204, 204]);
        assert_eq!(greys(false), [255; 4]);
    }
}
