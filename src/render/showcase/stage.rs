//! The part of the showcase that stands in the world, a few blocks ahead of the camera.

use std::f32::consts::PI;

use glam::{Mat4, UVec2, Vec2, Vec3};

use super::lettering::Setting;
use super::models::{self, PLAIN, corner};
use super::{Showcase, art};
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::render::batch::{Batch, Work};
use crate::render::frame::Frame;
use crate::render::roles;

const HEALTHY: Vec3 = Vec3::new(-3.6, -1.5, -4.5);
const HURT: Vec3 = Vec3::new(-2.1, -1.5, -4.5);
const SIGN: Vec3 = Vec3::new(-0.3, -0.8, -2.2);
const DROPPED: Vec3 = Vec3::new(0.7, -0.55, -2.4);
const BLOCK: Vec3 = Vec3::new(-4.4, 2.0, -6.0);
const DISPLAY: Vec3 = Vec3::new(-2.2, 1.9, -5.0);
const PARTICLES: Vec3 = Vec3::new(1.2, -0.2, -3.5);

/// From a place on the stage, whose z points at the camera, to the world as seen from the eye.
fn placed(scene: &Scene, place: Vec3) -> Mat4 {
    Mat4::from_rotation_y(PI - scene.yaw.to_radians()) * Mat4::from_translation(place)
}

/// The same, turned to face the camera whatever its pitch.
fn facing_camera(scene: &Scene, place: Vec3) -> Mat4 {
    placed(scene, place) * Mat4::from_rotation_x(-scene.pitch.to_radians())
}

impl Showcase {
    pub fn works(&self, frame: &Frame) -> Vec<Work> {
        [
            self.players(frame),
            self.labels(frame),
            self.sign(frame),
            self.things(frame),
            self.particles(frame),
        ]
        .concat()
    }

    /// The healthy player, as the game draws one that glows.
    pub fn outline(&self, frame: &Frame) -> Work {
        let body = models::player(placed(frame.scene, HEALTHY));
        let batch = Batch::quads(frame.gpu, &body, frame.scene.view());
        batch.reading("Sampler0", &self.skin).playing(roles::OUTLINE)
    }

    fn players(&self, frame: &Frame) -> Vec<Work> {
        let (gpu, view) = (frame.gpu, frame.scene.view());
        let [healthy, hurt] = [HEALTHY, HURT].map(|place| placed(frame.scene, place));
        let reddened =
            models::player(hurt).into_iter().map(|vertex| Vertex { overlay: [0, 3], ..vertex });
        let bodies: Vec<Vertex> = models::player(healthy).into_iter().chain(reddened).collect();
        // Armour is drawn a hair nearer (`LayeringTransform.VIEW_OFFSET_Z_LAYERING`).
        let nearer = view * Mat4::from_scale(Vec3::splat(1.0 - 1.0 / 4096.0));
        vec![
            Batch::quads(gpu, &bodies, view).reading("Sampler0", &self.skin).playing(roles::SKIN),
            Batch::quads(gpu, &models::armour(healthy), nearer)
                .reading("Sampler0", &self.armour)
                .playing(roles::ARMOUR),
            Batch::quads(gpu, &models::eyes(healthy), view)
                .reading("Sampler0", &self.eyes)
                .playing(roles::EYES),
        ]
    }

    /// A name tag, and a text display with its background.
    fn labels(&self, frame: &Frame) -> Vec<Work> {
        let (gpu, view) = (frame.gpu, frame.scene.view());
        let pose = |place| {
            facing_camera(frame.scene, place) * Mat4::from_scale(Vec3::new(0.025, -0.025, 0.025))
        };
        let tag = Setting { pose: pose(HEALTHY + Vec3::Y * 2.3), ..in_world(view) };
        let through_walls = Setting {
            roles: roles::SEE_THROUGH_TEXT,
            color: [255, 255, 255, 128],
            background: Some([0, 0, 0, 64]),
            ..tag
        };
        let (name, display) = (&self.texts.name, &self.texts.display);
        let start = Vec2::new(-self.fonts.measure(name).x / 2.0, 0.0);
        let mut works = self.fonts.write(gpu, name, start, &through_walls);
        works.extend(self.fonts.write(gpu, name, start, &tag));

        let size = self.fonts.measure(display);
        let mut setting = Setting { pose: pose(DISPLAY), has_shadow: true, ..in_world(view) };
        if frame.can_play(roles::TEXT_BACKGROUND) {
            let (top_left, bottom_right) = (-size / 2.0 - 1.0, size / 2.0);
            let halves =
                [[top_left, bottom_right.with_x(0.0)], [top_left.with_x(0.0), bottom_right]];
            let [left, right] = halves.map(|half| {
                models::CORNERS.map(|steps| Vertex {
                    position: setting.pose.transform_point3(corner(half, steps).extend(-0.01)),
                    color: [0, 0, 0, 64],
                    ..PLAIN
                })
            });
            // A display has one or the other, so each draws half.
            works.push(Batch::quads(gpu, &left, view).playing(roles::TEXT_BACKGROUND));
            works.push(Batch::quads(gpu, &right, view).playing(roles::SEE_THROUGH_BACKGROUND));
        } else {
            setting.background = Some([0, 0, 0, 64]);
        }
        works.extend(self.fonts.write(gpu, display, -size / 2.0, &setting));
        works
    }

    fn sign(&self, frame: &Frame) -> Vec<Work> {
        let (view, pose) = (frame.scene.view(), placed(frame.scene, SIGN));
        let board =
            models::block(pose, Vec3::new(1.0, 0.5, 1.0 / 12.0), [Vec2::ZERO, Vec2::new(1.0, 0.5)]);
        let front = Mat4::from_translation(Vec3::Z * 0.046_666_667);
        let setting = Setting {
            roles: roles::SIGN_TEXT,
            pose: pose * front * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0) / 96.0),
            color: [0, 0, 0, 255],
            ..in_world(view)
        };
        let text = &self.texts.sign;
        let mut works =
            self.fonts.write(frame.gpu, text, -self.fonts.measure(text) / 2.0, &setting);
        works.push(
            Batch::quads(frame.gpu, &board, view)
                .reading("Sampler0", &self.planks)
                .playing(roles::BOARD),
        );
        works
    }

    /// A dropped item, which turns and bobs, and a falling block with the outline of one in reach.
    fn things(&self, frame: &Frame) -> Vec<Work> {
        let (gpu, scene, view) = (frame.gpu, frame.scene, frame.scene.view());
        let age = (scene.game_time % 24_000.0) as f32;
        let spinning = placed(scene, DROPPED + Vec3::Y * 0.1 * (age / 10.0).sin())
            * Mat4::from_rotation_y(age / 20.0)
            * Mat4::from_scale(Vec3::splat(0.5));
        let fruit = models::item(spinning, self.items.corners(&art::FRUIT));
        let at_block = placed(scene, BLOCK);
        let block = models::block(at_block, Vec3::ONE, [Vec2::ZERO, Vec2::ONE]);
        vec![
            Batch::quads(gpu, &fruit, view)
                .reading("Sampler0", &self.items.sampled)
                .playing(roles::ITEM),
            Batch::quads(gpu, &block, view).reading("Sampler0", &self.planks).playing(roles::BLOCK),
            Batch::quads(gpu, &models::edges(at_block, 2.5), view)
                .with("LineWidth", 2.5)
                .playing(roles::BLOCK_OUTLINE),
        ]
    }

    fn particles(&self, frame: &Frame) -> Vec<Work> {
        let kinds = [
            (art::FLAME, roles::PARTICLE, 0.08, Vertex { light: [240; 2], ..PLAIN }),
            (
                art::SMOKE,
                roles::FAINT_PARTICLE,
                0.2,
                Vertex { color: [255, 255, 255, 150], ..PLAIN },
            ),
        ];
        let mut works = Vec::new();
        for (row, (art, role, half_size, like)) in (0_u8..).zip(kinds) {
            let (sprite, mut vertices) = (self.particles.corners(&art), Vec::new());
            for step in [0.0, 1.0, 2.0] {
                let offset = Vec3::new(0.12 * step, 0.22 * step + 0.6 * f32::from(row), 0.1 * step);
                let pose = facing_camera(frame.scene, PARTICLES + offset);
                vertices.extend([[1, 1], [1, 0], [0, 0], [0, 1]].map(|steps| {
                    let position =
                        corner([Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0)], steps) * half_size;
                    Vertex {
                        position: pose.transform_point3(position.extend(0.0)),
                        uv: corner(sprite, steps),
                        ..like
                    }
                }));
            }
            let batch = Batch::quads(frame.gpu, &vertices, frame.scene.view());
            works.push(batch.reading("Sampler0", &self.particles.sampled).playing(role));
        }
        works
    }

    /// A sword in the hand, which has a projection of its own and is placed in the world's axes.
    pub fn draw_hand(&self, frame: &mut Frame, size: UVec2) {
        let (scene, view) = (frame.scene, frame.scene.view());
        let projection = scene.hand_projection(size.x as f32 / size.y as f32, &frame.release.sky);
        let pose = view.transpose()
            * Mat4::from_translation(Vec3::new(0.63, -0.32, -0.65))
            * Mat4::from_rotation_y(-PI / 2.0)
            * Mat4::from_rotation_z(25_f32.to_radians())
            * Mat4::from_scale(Vec3::splat(0.68));
        let sword = models::item(pose, self.items.corners(&art::SWORD));
        self.draw_glinting(
            frame,
            Batch::quads(frame.gpu, &sword, view).with("ProjMat", projection),
        );
    }
}

fn in_world(view: Mat4) -> Setting {
    Setting {
        roles: roles::WORLD_TEXT,
        pose: Mat4::IDENTITY,
        model_view: view,
        color: [255; 4],
        light: PLAIN.light,
        has_shadow: false,
        background: None,
        is_flat: false,
    }
}
