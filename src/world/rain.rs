//! Rain and snow, as an upright quad for each column of blocks near the camera.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::face::CORNERS;
use super::noise::random;
use super::{Channel, World};
use crate::game::sky::mesh::Vertex;
use crate::game::sky::{Precipitation, Scene};

/// In blocks, sideways and up and down.
const RADIUS: i32 = 10;

/// Quads placed from the eye, textured by [`super::textures::precipitation`].
pub fn mesh(world: &World, scene: &Scene) -> Vec<Vertex> {
    // The half of the texture, and its heights a tick.
    let (half, speed) = match scene.precipitation {
        Precipitation::Rain if scene.rain > 0.0 => (0.0, 0.11),
        Precipitation::Snow if scene.rain > 0.0 => (0.5, 0.012),
        _ => return Vec::new(),
    };
    let (eye, block) = (scene.eye(), scene.eye().floor().as_ivec3());
    let offsets =
        (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |z| IVec2::new(x, z)));
    let mut offsets: Vec<_> =
        offsets.filter(|offset| (1..=RADIUS * RADIUS).contains(&offset.length_squared())).collect();
    offsets.sort_by_key(|offset| -offset.length_squared());
    let columns = offsets.into_iter().filter_map(|offset| {
        let place = block.xz() + offset;
        let (low, high) = (world.surface(place).max(block.y - RADIUS), block.y + RADIUS);
        let (middle, across) = (place.as_vec2() + 0.5, offset.as_vec2().normalize().perp() / 2.0);
        let fallen =
            (scene.game_time * speed * f64::from(1.0 + 0.3 * random(place, 30))).fract() as f32;
        let alpha =
            scene.rain * (1.0 - 0.5 * offset.length_squared() as f32 / (RADIUS * RADIUS) as f32);
        let lit_at = IVec3::new(place.x, low.max(block.y), place.y);
        (low < high).then(|| {
            CORNERS.map(|[right, up]| {
                let (ground, y) =
                    (middle + across * right as f32, if up > 0 { high } else { low } as f32);
                Vertex {
                    position: Vec3::new(ground.x, y, ground.y) - eye,
                    color: [255, 255, 255, (alpha * 255.0) as u8],
                    uv: Vec2::new(
                        half + 0.25 + 0.25 * right as f32,
                        y / 4.0 + fallen + random(place, 31),
                    ),
                    light: Channel::BOTH
                        .map(|channel| 16 * i16::from(world.light(lit_at, channel))),
                    ..Vertex::default()
                }
            })
        })
    });
    columns.flatten().collect()
}
