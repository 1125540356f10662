//! Rain and snow, as an upright quad for each column of blocks near the camera.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::chunk::square;
use super::face::CORNERS;
use super::noise::random;
use super::{Channel, World};
use crate::game::sky::mesh::Vertex;
use crate::game::sky::{Precipitation, Scene};

/// In blocks, sideways and up and down.
const RADIUS: i32 = 10;

/// How rain or snow falls.
#[derive(Clone, Copy)]
struct Fall {
    /// Where its half of the texture starts.
    left: f32,
    /// In heights of the texture a tick.
    speed: f64,
}

/// Quads placed from the eye, farthest first, textured by [`super::textures::precipitation`].
pub fn mesh(world: &World, scene: &Scene) -> Vec<Vertex> {
    let fall = match scene.precipitation {
        Precipitation::Rain if scene.rain > 0.0 => Fall { left: 0.0, speed: 0.11 },
        Precipitation::Snow if scene.rain > 0.0 => Fall { left: 0.5, speed: 0.012 },
        _ => return Vec::new(),
    };
    let is_around = |offset: &IVec2| (1..=RADIUS * RADIUS).contains(&offset.length_squared());
    let mut offsets: Vec<_> = square(RADIUS).filter(is_around).collect();
    offsets.sort_by_key(|offset| -offset.length_squared());
    offsets.into_iter().filter_map(|offset| column(world, scene, fall, offset)).flatten().collect()
}

/// The quad at `offset` from the eye, turned towards it, unless the land is too high there.
fn column(world: &World, scene: &Scene, fall: Fall, offset: IVec2) -> Option<[Vertex; 4]> {
    let eye = scene.eye().floor().as_ivec3();
    let place = eye.xz() + offset;
    let (low, high) = (world.surface(place).max(eye.y - RADIUS), eye.y + RADIUS);
    if low >= high {
        return None;
    }
    let across = offset.as_vec2().normalize().perp() / 2.0;
    let pace = f64::from(1.0 + 0.3 * random(place, 30));
    let fallen = (scene.game_time * fall.speed * pace).fract() as f32;
    let alpha =
        scene.rain * (1.0 - 0.5 * offset.length_squared() as f32 / (RADIUS * RADIUS) as f32);
    let lit_at = IVec3::new(place.x, low.max(eye.y), place.y);
    let light = Channel::BOTH.map(|channel| 16 * i16::from(world.light(lit_at, channel)));
    Some(CORNERS.map(|[right, up]| {
        let ground = place.as_vec2() + 0.5 + across * right as f32;
        let y = if up > 0 { high } else { low } as f32;
        Vertex {
            position: Vec3::new(ground.x, y, ground.y) - scene.eye(),
            color: [255, 255, 255, (alpha * 255.0) as u8],
            uv: Vec2::new(
                fall.left + 0.25 + 0.25 * right as f32,
                y / 4.0 + fallen + random(place, 31),
            ),
            light,
            ..Vertex::default()
        }
    }))
}
