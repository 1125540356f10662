//! The things on the stage that have shaders to themselves, small enough to stand side by side.

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::models::{self, FULL_LIGHT, PLAIN, moved, placed, tinted};
use super::piece::Piece;
use super::{Showcase, art};
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::render::batch::Work;
use crate::render::frame::Frame;
use crate::render::roles;
use crate::render::shape::Topology;

const PORTAL: Vec3 = Vec3::new(-0.8, 3.6, -8.0);
const GATEWAY: Vec3 = Vec3::new(1.0, 3.6, -8.0);
const DRAGON: Vec3 = Vec3::new(3.4, 3.2, -8.0);
const BORDER: Vec3 = Vec3::new(5.4, 2.4, -8.0);
const BEAM: Vec3 = Vec3::new(8.6, -0.5, -8.0);
const LIGHTNING: Vec3 = Vec3::new(-8.6, -0.5, -8.0);
const BOAT: Vec3 = Vec3::new(4.6, -1.6, -8.0);

const WHOLE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

impl Showcase {
    pub(super) fn scenery(&self, scene: &Scene) -> Vec<Piece> {
        let mut pieces = Vec::from(self.portals(scene));
        pieces.extend(self.beam(scene));
        pieces.extend(self.dragon(scene));
        pieces.extend(self.boat(scene));
        pieces.push(lightning(scene));
        pieces
    }

    /// A portal has only its top and its bottom (`TheEndPortalRenderer`).
    fn portals(&self, scene: &Scene) -> [Piece; 2] {
        let portal = models::block(placed(scene, PORTAL), Vec3::new(1.0, 0.375, 1.0), WHOLE);
        let gateway = models::block(placed(scene, GATEWAY), Vec3::ONE, WHOLE);
        let pieces = [
            Piece::new(roles::END_PORTAL, &portal[..8], scene.view()),
            Piece::new(roles::END_GATEWAY, gateway, scene.view()),
        ];
        let (sky, specks) = (self.texture(&art::END_SKY), self.texture(&art::PORTAL));
        pieces.map(|piece| piece.showing(sky).reading("Sampler1", specks))
    }

    /// A core that turns, and a faint glow around it (`BeaconRenderer.submitBeaconBeam`).
    fn beam(&self, scene: &Scene) -> [Piece; 2] {
        const HEIGHT: f32 = 2048.0;
        let ticks = scene.game_time.rem_euclid(40.0) as f32;
        let bottom = (-0.2 * ticks).rem_euclid(1.0) - 1.0;
        let tube = |pose: Mat4, corners: [Vec2; 4], repeats: f32, alpha: u8| {
            let mut vertices = Vec::new();
            for [from, to] in [[0, 1], [3, 2], [1, 3], [2, 0]] {
                for (corner, u, up) in
                    [(from, 1.0, 1.0), (from, 1.0, 0.0), (to, 0.0, 0.0), (to, 0.0, 1.0)]
                {
                    let position = Vec3::new(corners[corner].x, up * HEIGHT, corners[corner].y);
                    let uv = Vec2::new(u, bottom + up * HEIGHT * repeats);
                    let (color, light) = ([249, 255, 254, alpha], FULL_LIGHT);
                    vertices.push(Vertex { color, light, ..moved(pose, position, Vec3::Y, uv) });
                }
            }
            vertices
        };
        let still = placed(scene, BEAM);
        let turning = still * Mat4::from_rotation_y((2.25 * ticks - 45.0).to_radians());
        let diamond = [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| corner * 0.2);
        let square = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]].map(Vec2::from);
        let pieces = [
            Piece::new(roles::BEAM, tube(turning, diamond, 2.5, 255), scene.view()),
            Piece::new(roles::BEAM_GLOW, tube(still, square, 1.0, 32), scene.view()),
        ];
        pieces.map(|piece| piece.showing(self.texture(&art::BEAM)))
    }

    /// A piece of a dragon that is dying, with some of its rays (`EnderDragonRenderer`).
    fn dragon(&self, scene: &Scene) -> [Piece; 5] {
        const DEATH: u8 = 80;
        let (pose, view) = (placed(scene, DRAGON), scene.view());
        let flank = [64.0, 88.0].map(|texel| Vec2::splat(texel / 256.0));
        let body = |role, alpha| {
            let vertices = tinted(models::block(pose, Vec3::ONE, flank), [255, 255, 255, alpha]);
            Piece::new(role, vertices, view)
        };
        let (skin, death) = (self.texture(&art::DRAGON), self.texture(&art::DRAGON_DEATH));

        let tips = [[-0.17, 1.4, -0.1], [0.17, 1.4, -0.1], [0.0, 1.4, 0.2]].map(Vec3::from);
        let mut rays = Vec::new();
        for angle in [0.5, 2.6, 4.7] {
            let pose = pose * Mat4::from_rotation_z(angle);
            let at = |position| moved(pose, position, Vec3::ZERO, Vec2::ZERO);
            let tip = |index: usize| Vertex { color: [255, 0, 255, 0], ..at(tips[index % 3]) };
            rays.extend((0..3).flat_map(|side| [at(Vec3::ZERO), tip(side), tip(side + 1)]));
        }
        let rays = Piece::new(roles::DRAGON_RAYS, rays, view).joined_as(Topology::Triangles);
        [
            body(roles::DRAGON_SHAPE, DEATH).showing(death),
            body(roles::DRAGON_SKIN, 255).showing(skin),
            body(roles::DISSOLVING_DRAGON, 255 - DEATH)
                .showing(skin)
                .reading("DissolveMaskSampler", death),
            rays.clone(),
            rays.playing(roles::DRAGON_RAYS_DEPTH),
        ]
    }

    /// A raft, and the unseen box above it in which no water shows (`BoatRenderer`).
    fn boat(&self, scene: &Scene) -> [Piece; 2] {
        let size = Vec3::new(1.75, 0.1875, 1.0);
        let hull = models::block(placed(scene, BOAT), size, WHOLE);
        let patch = models::block(placed(scene, BOAT + Vec3::Y * size.y), size, WHOLE);
        [
            Piece::new(roles::BOARD, hull, scene.view()).showing(self.texture(&art::PLANKS)),
            Piece::new(roles::WATER_MASK, patch, scene.view()),
        ]
    }

    /// Two blocks by two of the border, which has a buffer of its own (`WorldBorderRenderer`).
    pub(super) fn border(&self, frame: &Frame) -> Work {
        let (scene, turn) = (frame.scene, placed(frame.scene, Vec3::ZERO));
        let vertices = [[2.0, 0.0], [0.0, 0.0], [0.0, 2.0], [2.0, 2.0]].map(|[x, y]| Vertex {
            position: turn.transform_point3(Vec3::new(x, y, 0.0)),
            uv: 1.0 - Vec2::new(x, y) / 2.0,
            ..PLAIN
        });
        // The game goes by the clock, and repeats every three seconds.
        let drift = (scene.game_time / 60.0).rem_euclid(1.0) as f32;
        let piece = Piece::new(roles::BORDER, vertices, scene.view())
            .with("ModelOffset", turn.transform_point3(BORDER))
            .with("TextureMat", Mat4::from_translation(Vec3::new(drift, drift, 0.0)))
            .with("ColorModulator", Vec4::new(32.0, 160.0, 255.0, 255.0) / 255.0)
            .showing(self.texture(&art::BORDER));
        self.buffer.clone().add(frame, piece)
    }
}

/// Four shells, one around another, that each add some light (`LightningBoltRenderer`).
fn lightning(scene: &Scene) -> Piece {
    let pose = placed(scene, LIGHTNING);
    let joints = [0.0, 0.0, 0.3, -0.2, 0.2, -0.3, 0.1];
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let mut vertices = Vec::new();
    for radius in [0.025, 0.075, 0.125, 0.175] {
        let at = |joint: usize, corner: usize| {
            let [x, z] = corners[corner % 4];
            let position = Vec3::new(joints[joint] + x * radius, joint as f32, z * radius);
            moved(pose, position, Vec3::ZERO, Vec2::ZERO)
        };
        for (lower, upper) in (1..joints.len()).map(|upper| (upper - 1, upper)) {
            for (from, to) in (0..4).map(|side| (side, side + 1)) {
                vertices.extend([at(lower, from), at(upper, from), at(upper, to), at(lower, to)]);
            }
        }
    }
    Piece::new(roles::LIGHTNING, tinted(vertices, [114, 114, 127, 76]), scene.view())
}
