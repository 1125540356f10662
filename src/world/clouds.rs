//! A layer of boxes that drifts west with the world's age.

use glam::{DVec2, IVec2, IVec3, Vec3, Vec3Swizzles};

use super::mesh::{CORNERS, SIDES};
use super::noise::smooth;
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;

const CELL: Vec3 = Vec3::new(12.0, 4.0, 12.0);
const HEIGHT: f32 = 192.33;
/// Blocks a tick.
const DRIFT: f64 = 0.03;
/// In cells. The game's clouds reach further, but these have faded out by then.
const RADIUS: i32 = 56;
pub const REACH: f32 = RADIUS as f32 * CELL.x;

/// The cell over the eye, and where that cell's corner is from the eye.
pub fn position(scene: &Scene) -> (IVec2, Vec3) {
    let place = scene.eye().xz().as_dvec2() + DVec2::X * (scene.game_time % 1e9) * DRIFT;
    let cell = (place / f64::from(CELL.x)).floor();
    let corner = (cell * f64::from(CELL.x) - place).as_vec2();
    (cell.as_ivec2(), Vec3::new(corner.x, HEIGHT - scene.eye_y, corner.y))
}

fn is_cloud(cell: IVec2) -> bool {
    smooth(cell.as_vec2() / 6.0, 20) + 0.6 * smooth(cell.as_vec2() / 2.3, 21) > 0.42
}

/// The quads around `middle`, nearest first, so that each hides those behind it.
pub fn mesh(middle: IVec2) -> Vec<Vertex> {
    let cells = (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |z| IVec2::new(x, z)));
    let mut cells: Vec<_> = cells
        .filter(|&it| it.length_squared() <= RADIUS * RADIUS && is_cloud(middle + it))
        .collect();
    cells.sort_by_key(|cell| cell.length_squared());
    let faces = cells.into_iter().flat_map(|cell| {
        let shows = move |normal: IVec3| {
            normal.y != 0 || (normal.xz().dot(cell) <= 1 && !is_cloud(middle + cell + normal.xz()))
        };
        let sides = SIDES
            .into_iter()
            .zip([255, 179, 204, 204, 230, 230])
            .filter(move |(side, _)| shows(side.0));
        sides.flat_map(move |((normal, right, up, _), grey)| {
            CORNERS.map(|[across, rise]| {
                let corner =
                    IVec3::new(cell.x, 0, cell.y) + (normal + right * across + up * rise + 1) / 2;
                Vertex {
                    position: corner.as_vec3() * CELL,
                    color: [grey, grey, grey, 255],
                    ..Vertex::default()
                }
            })
        })
    });
    faces.collect()
}
