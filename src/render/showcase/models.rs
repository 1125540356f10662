//! The showcase's shapes, with their vertices in the game's order.

use std::f32::consts::PI;

use glam::{Mat4, Vec2, Vec3};

use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;

/// White, under the open sky and unhurt (`OverlayTexture.NO_OVERLAY`).
pub const PLAIN: Vertex = Vertex {
    position: Vec3::ZERO,
    color: [255; 4],
    uv: Vec2::ZERO,
    overlay: [0, 10],
    light: [0, 240],
    normal: [0; 4],
};

/// The block light and the sky light of what glows.
pub const FULL_LIGHT: [i16; 2] = [240; 2];

/// Top left, bottom left, bottom right and top right, as steps right and down.
pub const CORNERS: [[usize; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

/// A corner of the rectangle between two opposite ones.
pub fn corner(rectangle: [Vec2; 2], [right, down]: [usize; 2]) -> Vec2 {
    Vec2::new(rectangle[right].x, rectangle[down].y)
}

/// From a place on the stage, whose z points at the camera, to the world as seen from the eye.
pub fn placed(scene: &Scene, place: Vec3) -> Mat4 {
    Mat4::from_rotation_y(PI - scene.yaw.to_radians()) * Mat4::from_translation(place)
}

/// A view in which all is a hair nearer (`LayeringTransform.VIEW_OFFSET_Z_LAYERING`).
pub fn nearer_view(scene: &Scene) -> Mat4 {
    scene.view() * Mat4::from_scale(Vec3::splat(1.0 - 1.0 / 4096.0))
}

/// `TextureTransform.setupGlintTexturing` at the default speed, with the world's age as its clock.
pub fn glint_matrix(scene: &Scene, scale: f32) -> Mat4 {
    let millis = scene.game_time * 50.0 * 4.0;
    let [across, down] = [110_000.0, 30_000.0].map(|period| (millis / period).fract() as f32);
    Mat4::from_translation(Vec3::new(-across, down, 0.0))
        * Mat4::from_rotation_z(10_f32.to_radians())
        * Mat4::from_scale(Vec3::splat(scale))
}

pub fn tinted(mut vertices: Vec<Vertex>, color: [u8; 4]) -> Vec<Vertex> {
    vertices.iter_mut().for_each(|vertex| vertex.color = color);
    vertices
}

pub fn moved(pose: Mat4, position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    let normal = (pose.transform_vector3(normal).normalize_or_zero() * 127.0).as_i8vec3();
    Vertex {
        position: pose.transform_point3(position),
        uv,
        normal: normal.extend(0).to_array(),
        ..PLAIN
    }
}

/// The front and the back of a flat item, one unit wide about the origin.
pub fn item(pose: Mat4, sprite: [Vec2; 2]) -> Vec<Vertex> {
    let face = |side: f32| {
        CORNERS.map(|[right, down]| {
            let right = if side > 0.0 { right } else { 1 - right };
            let position = Vec3::new(right as f32 - 0.5, 0.5 - down as f32, side / 32.0);
            moved(pose, position, Vec3::Z * side, corner(sprite, [right, down]))
        })
    };
    [face(1.0), face(-1.0)].concat()
}

/// A box of `size` about the origin, with one picture on each side: down and up come first.
pub fn block(pose: Mat4, size: Vec3, sprite: [Vec2; 2]) -> Vec<Vertex> {
    let about_x = [PI / 2.0, -PI / 2.0].map(Mat4::from_rotation_x);
    let about_y = [PI, 0.0, -PI / 2.0, PI / 2.0].map(Mat4::from_rotation_y);
    let side = |turn: Mat4| {
        CORNERS.map(|[right, down]| {
            let position =
                turn.transform_point3(Vec3::new(right as f32 - 0.5, 0.5 - down as f32, 0.5));
            moved(
                pose,
                position * size,
                turn.transform_vector3(Vec3::Z),
                corner(sprite, [right, down]),
            )
        })
    };
    about_x.into_iter().chain(about_y).flat_map(side).collect()
}

/// The twelve edges of a unit box. A line's ends come twice, and the shader moves them apart.
pub fn edges(pose: Mat4, width: f32) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for axis in 0..3 {
        let [along, across, other] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        for [one, two] in [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]] {
            let end = |end: f32| Vertex {
                color: [0, 0, 0, 102],
                ..moved(pose, across * one + other * two + along * end, along, Vec2::X * width)
            };
            vertices.extend([end(-0.5), end(-0.5), end(0.5), end(0.5)]);
        }
    }
    vertices
}

/// One box of a model, in sixteenths of a block with y running down.
struct Cube {
    corner: [f32; 3],
    size: [f32; 3],
    texel: [f32; 2],
    /// Where its second layer is in a skin.
    outer_texel: [f32; 2],
    /// Where armour has it, which uses one picture for both arms and one for both legs.
    armour_texel: [f32; 2],
}

#[rustfmt::skip]
const HUMANOID: [Cube; 6] = [
    Cube { corner: [-4.0, -8.0, -4.0], size: [8.0, 8.0, 8.0], texel: [0.0, 0.0], outer_texel: [32.0, 0.0], armour_texel: [0.0, 0.0] },
    Cube { corner: [-4.0, 0.0, -2.0], size: [8.0, 12.0, 4.0], texel: [16.0, 16.0], outer_texel: [16.0, 32.0], armour_texel: [16.0, 16.0] },
    Cube { corner: [-8.0, 0.0, -2.0], size: [4.0, 12.0, 4.0], texel: [40.0, 16.0], outer_texel: [40.0, 32.0], armour_texel: [40.0, 16.0] },
    Cube { corner: [4.0, 0.0, -2.0], size: [4.0, 12.0, 4.0], texel: [32.0, 48.0], outer_texel: [48.0, 48.0], armour_texel: [40.0, 16.0] },
    Cube { corner: [-3.9, 12.0, -2.0], size: [4.0, 12.0, 4.0], texel: [0.0, 16.0], outer_texel: [0.0, 32.0], armour_texel: [0.0, 16.0] },
    Cube { corner: [-0.1, 12.0, -2.0], size: [4.0, 12.0, 4.0], texel: [16.0, 48.0], outer_texel: [0.0, 48.0], armour_texel: [0.0, 16.0] },
];

/// A player whose feet are at the origin of `pose`, facing along its z.
pub fn player(pose: Mat4) -> Vec<Vertex> {
    let both_layers = |(index, cube): (usize, &Cube)| {
        let growth = if index == 0 { 0.5 } else { 0.25 };
        [cube.faces(pose, cube.texel, 0.0, 64.0), cube.faces(pose, cube.outer_texel, growth, 64.0)]
            .concat()
    };
    HUMANOID.iter().enumerate().flat_map(both_layers).collect()
}

pub fn armour(pose: Mat4) -> Vec<Vertex> {
    HUMANOID.iter().flat_map(|cube| cube.faces(pose, cube.armour_texel, 1.0, 32.0)).collect()
}

/// The head again, for a picture of its eyes alone.
pub fn eyes(pose: Mat4) -> Vec<Vertex> {
    HUMANOID[0].faces(pose, HUMANOID[0].texel, 0.0, 32.0)
}

impl Cube {
    /// As `ModelPart.Cube`, in a texture 64 wide, and turned upright as `LivingEntityRenderer` does.
    fn faces(&self, pose: Mat4, texel: [f32; 2], growth: f32, texture_height: f32) -> Vec<Vertex> {
        let pose = pose
            * Mat4::from_scale(Vec3::new(1.0, -1.0, -1.0) * 0.9375)
            * Mat4::from_translation(Vec3::Y * -1.501)
            * Mat4::from_scale(Vec3::splat(1.0 / 16.0));
        let (size, [width, height, depth]) = (Vec3::from(self.size), self.size);
        let point = |index: usize| {
            let far = Vec3::new(
                f32::from(matches!(index % 4, 1 | 2)),
                (index % 4 / 2) as f32,
                (index / 4) as f32,
            );
            Vec3::from(self.corner) - growth + far * (size + 2.0 * growth)
        };
        let (side, bottom) = (depth + width, depth + height);
        let faces = [
            (Vec3::NEG_Y, [5, 4, 0, 1], [[depth, 0.0], [side, depth]]),
            (Vec3::Y, [2, 3, 7, 6], [[side, depth], [side + width, 0.0]]),
            (Vec3::NEG_X, [0, 4, 7, 3], [[0.0, depth], [depth, bottom]]),
            (Vec3::NEG_Z, [1, 0, 3, 2], [[depth, depth], [side, bottom]]),
            (Vec3::X, [5, 1, 2, 6], [[side, depth], [side + depth, bottom]]),
            (Vec3::Z, [4, 5, 6, 7], [[side + depth, depth], [2.0 * side, bottom]]),
        ];
        let mut vertices = Vec::new();
        for (normal, points, texels) in faces {
            let uv = texels
                .map(|at| (Vec2::from(texel) + Vec2::from(at)) / Vec2::new(64.0, texture_height));
            for (index, steps) in points.into_iter().zip([[1, 0], [0, 0], [0, 1], [1, 1]]) {
                vertices.push(moved(pose, point(index), normal, corner(uv, steps)));
            }
        }
        vertices
    }
}
