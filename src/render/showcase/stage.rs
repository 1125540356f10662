//! The part of the showcase that stands in the world, a few blocks ahead of the camera.

use std::f32::consts::PI;

use glam::{Mat4, Vec2, Vec3};

use super::lettering::Setting;
use super::models::{self, CORNERS, FULL_LIGHT, PLAIN, corner, moved, nearer_view, placed, tinted};
use super::piece::Piece;
use super::{Showcase, art};
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::render::batch::{Batch, Work};
use crate::render::frame::Frame;
use crate::render::gpu::Target;
use crate::render::roles::{self, Role};
use crate::render::shape::{Shape, Topology};

const HEALTHY: Vec3 = Vec3::new(-3.6, -1.5, -4.5);
const HURT: Vec3 = Vec3::new(-2.1, -1.5, -4.5);
const SIGN: Vec3 = Vec3::new(-0.3, -0.8, -2.2);
const DROPPED: Vec3 = Vec3::new(0.7, -0.55, -2.4);
const BLOCK: Vec3 = Vec3::new(-4.4, 2.0, -6.0);
const GLASS: Vec3 = Vec3::new(5.6, 0.6, -8.0);
const DISPLAY: Vec3 = Vec3::new(-2.2, 1.9, -5.0);
const PARTICLES: Vec3 = Vec3::new(1.2, -0.2, -3.5);

/// The colour behind a name tag or a text display.
const BACKGROUND: [u8; 4] = [0, 0, 0, 64];

/// As [`placed`], turned to face the camera whatever its pitch.
fn facing_camera(scene: &Scene, place: Vec3) -> Mat4 {
    placed(scene, place) * Mat4::from_rotation_x(-scene.pitch.to_radians())
}

impl Showcase {
    pub fn works(&self, frame: &Frame) -> Vec<Work> {
        let scene = frame.scene;
        let mut pieces = Vec::from(self.players(scene));
        pieces.extend(self.underfoot(scene));
        pieces.extend([lead(scene), self.dropped_item(scene)]);
        pieces.extend(self.name_tag(scene));
        pieces.extend(self.text_display(frame));
        pieces.extend(self.sign(scene));
        pieces.extend(self.falling_blocks(scene));
        pieces.extend(self.scenery(scene));
        pieces.extend(self.flames_and_smoke(scene));
        let mut buffer = self.buffer;
        let works = pieces.into_iter().map(|piece| buffer.add(frame, piece));
        works.chain([self.border(frame)]).collect()
    }

    /// The healthy player, as the game draws one that glows.
    pub fn outline(&self, frame: &Frame) -> Work {
        let body = models::player(placed(frame.scene, HEALTHY));
        let batch = Batch::quads(frame.gpu, &body, frame.scene.view());
        batch.reading("Sampler0", self.texture(&art::SKIN)).playing(roles::OUTLINE)
    }

    /// From 26.3 armour has a draw for its glint only if it has a trim, so this counts as having one.
    fn players(&self, scene: &Scene) -> [Piece; 4] {
        let [healthy, hurt] = [HEALTHY, HURT].map(|place| placed(scene, place));
        let mut bodies = models::player(healthy);
        let reddened = |vertex| Vertex { overlay: [0, 3], ..vertex };
        bodies.extend(models::player(hurt).into_iter().map(reddened));
        [
            Piece::new(roles::SKIN, bodies, scene.view()).showing(self.texture(&art::SKIN)),
            Piece::new(roles::ARMOUR, models::armour(healthy), nearer_view(scene))
                .showing(self.texture(&art::ARMOUR)),
            Piece::new(roles::GLINT, models::armour(healthy), nearer_view(scene))
                .with("TextureMat", models::glint_matrix(scene, 0.16))
                .showing(self.texture(&art::ARMOUR_GLINT)),
            Piece::new(roles::EYES, models::eyes(healthy), scene.view())
                .showing(self.texture(&art::EYES)),
        ]
    }

    /// A floor for the hurt player, with a shadow (`ShadowFeatureRenderer`) and a hitbox's dot.
    fn underfoot(&self, scene: &Scene) -> [Piece; 3] {
        let (feet, view) = (placed(scene, HURT), scene.view());
        let below = placed(scene, HURT - Vec3::Y / 16.0);
        let floor = models::block(below, Vec3::new(1.2, 0.125, 1.2), [Vec2::ZERO, Vec2::ONE]);
        let shadow = CORNERS.map(|steps| {
            let at = corner([Vec2::splat(-0.5), Vec2::splat(0.5)], steps);
            let vertex = moved(feet, Vec3::new(at.x, 0.0, at.y), Vec3::Y, 0.5 - at);
            Vertex { color: [255, 255, 255, 127], light: FULL_LIGHT, ..vertex }
        });
        // No format has both `UV0` and `LineWidth`, so they share a place.
        let dot = moved(placed(scene, HEALTHY), Vec3::Y * -0.3, Vec3::ZERO, Vec2::X * 2.0);
        [
            Piece::new(roles::BOARD, floor, view).showing(self.texture(&art::PLANKS)),
            Piece::new(roles::SHADOW, shadow, nearer_view(scene))
                .showing(self.texture(&art::SHADOW)),
            Piece::new(roles::HITBOX_DOT, [dot], view).joined_as(Topology::Points),
        ]
    }

    /// It is drawn faintly through walls, and then plainly where nothing hides it.
    fn name_tag(&self, scene: &Scene) -> Vec<Piece> {
        let plain = floating_text(scene, HEALTHY + Vec3::Y * 2.3);
        let through_walls = Setting {
            roles: roles::SEE_THROUGH_TEXT,
            color: [255, 255, 255, 128],
            background: Some(BACKGROUND),
            ..plain
        };
        let name = &self.texts.name;
        let start = Vec2::new(-self.fonts.measure(name).x / 2.0, 0.0);
        [through_walls, plain].map(|setting| self.fonts.write(name, start, &setting)).concat()
    }

    fn text_display(&self, frame: &Frame) -> Vec<Piece> {
        let mut setting = Setting { has_shadow: true, ..floating_text(frame.scene, DISPLAY) };
        let half = self.fonts.measure(&self.texts.display) / 2.0;
        let mut pieces = Vec::new();
        if frame.can_play(roles::TEXT_BACKGROUND) {
            let background = |role, area| {
                let vertices = CORNERS.map(|steps| Vertex {
                    position: setting.pose.transform_point3(corner(area, steps).extend(-0.01)),
                    color: BACKGROUND,
                    ..PLAIN
                });
                Piece::new(role, vertices, setting.model_view)
            };
            // A display has one or the other, so each draws half.
            let top_left = -half - 1.0;
            pieces.push(background(roles::TEXT_BACKGROUND, [top_left, half.with_x(0.0)]));
            pieces.push(background(roles::SEE_THROUGH_BACKGROUND, [top_left.with_x(0.0), half]));
        } else {
            setting.background = Some(BACKGROUND);
        }
        pieces.extend(self.fonts.write(&self.texts.display, -half, &setting));
        pieces
    }

    fn sign(&self, scene: &Scene) -> Vec<Piece> {
        let pose = placed(scene, SIGN);
        let front = Mat4::from_translation(Vec3::Z * 0.046_666_667);
        let setting = Setting {
            roles: roles::SIGN_TEXT,
            pose: pose * front * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0) / 96.0),
            color: [0, 0, 0, 255],
            ..floating_text(scene, SIGN)
        };
        let text = &self.texts.sign;
        let mut pieces = self.fonts.write(text, -self.fonts.measure(text) / 2.0, &setting);
        let size = Vec3::new(1.0, 0.5, 1.0 / 12.0);
        let board = models::block(pose, size, [Vec2::ZERO, size.truncate()]);
        let planks = self.texture(&art::PLANKS);
        pieces.push(Piece::new(roles::BOARD, board, scene.view()).showing(planks));
        pieces
    }

    /// It turns and bobs (`ItemEntityRenderer`).
    fn dropped_item(&self, scene: &Scene) -> Piece {
        let age = (scene.game_time % 24_000.0) as f32;
        let pose = placed(scene, DROPPED + Vec3::Y * 0.1 * (age / 10.0).sin())
            * Mat4::from_rotation_y(age / 20.0)
            * Mat4::from_scale(Vec3::splat(0.5));
        let fruit = models::item(pose, self.items.corners(&art::FRUIT));
        Piece::new(roles::ITEM, fruit, scene.view()).showing(&self.items.sampled)
    }

    /// One of glass, and one with the cracks and the outline of a block that is being mined.
    fn falling_blocks(&self, scene: &Scene) -> [Piece; 4] {
        const LINE_WIDTH: f32 = 2.5;
        let cube = |role, place, sprite| {
            Piece::new(role, models::block(placed(scene, place), Vec3::ONE, sprite), scene.view())
        };
        let edges = models::edges(placed(scene, BLOCK), LINE_WIDTH);
        let blocks = &self.blocks;
        [
            cube(roles::BLOCK, BLOCK, blocks.corners(&art::MAGMA)).showing(&blocks.sampled),
            cube(roles::CLEAR_BLOCK, GLASS, blocks.corners(&art::GLASS)).showing(&blocks.sampled),
            cube(roles::CRACKS, BLOCK, [Vec2::ZERO, Vec2::ONE]).showing(self.texture(&art::CRACKS)),
            Piece::new(roles::BLOCK_OUTLINE, edges, nearer_view(scene))
                .joined_as(Topology::Lines)
                .with("LineWidth", LINE_WIDTH),
        ]
    }

    fn flames_and_smoke(&self, scene: &Scene) -> [Piece; 2] {
        let three = |role: Role, art, first: Vec3, half_size: f32, like: Vertex| {
            let square = [Vec2::new(-half_size, half_size), Vec2::new(half_size, -half_size)];
            let mut vertices = Vec::new();
            for step in [0.0, 1.0, 2.0] {
                let pose = facing_camera(scene, first + Vec3::new(0.12, 0.22, 0.1) * step);
                vertices.extend([[1, 1], [1, 0], [0, 0], [0, 1]].map(|steps| Vertex {
                    position: pose.transform_point3(corner(square, steps).extend(0.0)),
                    uv: corner(self.particles.corners(art), steps),
                    ..like
                }));
            }
            Piece::new(role, vertices, scene.view()).showing(&self.particles.sampled)
        };
        let glowing = Vertex { light: FULL_LIGHT, ..PLAIN };
        let faint = Vertex { color: [255, 255, 255, 150], ..PLAIN };
        [
            three(roles::PARTICLE, &art::FLAME, PARTICLES, 0.08, glowing),
            three(roles::FAINT_PARTICLE, &art::SMOKE, PARTICLES + Vec3::Y * 0.6, 0.2, faint),
        ]
    }

    /// A sword in the hand, which has a projection of its own and is placed in the world's axes.
    /// `depth` is what it is tested against.
    pub fn draw_hand(&self, frame: &mut Frame, target: &Target, depth: &Target) {
        let (scene, view) = (frame.scene, frame.scene.view());
        let aspect = target.size.x as f32 / target.size.y as f32;
        let pose = view.transpose()
            * Mat4::from_translation(Vec3::new(0.63, -0.32, -0.65))
            * Mat4::from_rotation_y(-PI / 2.0)
            * Mat4::from_rotation_z(25_f32.to_radians())
            * Mat4::from_scale(Vec3::splat(0.68));
        let sword = models::item(pose, self.items.corners(&art::SWORD));
        let projection = scene.hand_projection(aspect, &frame.release.sky);
        self.draw_glinting(frame, Piece::new(roles::ITEM, sword, view).with("ProjMat", projection));

        // `GameRenderer.integrate3DHudDepth`.
        if frame.can_play(roles::HAND_DEPTH) {
            let screen = Batch::of(Shape::screen(frame.gpu, frame.release));
            let batch = screen.reading("InSampler", &depth.depths(frame.gpu));
            frame.resume(target);
            frame.play(&batch.playing(roles::HAND_DEPTH));
        }
    }
}

/// Two striped bands, there and back, that sag between the players (`LeashFeatureRenderer`).
fn lead(scene: &Scene) -> Piece {
    const STEPS: u8 = 24;
    const WIDTH: f32 = 0.05;
    let (start, end) = (HEALTHY + Vec3::new(0.4, 0.8, 0.0), HURT + Vec3::new(-0.2, 1.3, 0.0));
    let (pose, span) = (placed(scene, start), end - start);
    let pair = |step: u8, is_going_back: bool| {
        let along = f32::from(step) / f32::from(STEPS);
        let middle = (span * along).with_y(span.y * along * along + WIDTH / 2.0);
        let aside = Vec3::new(0.0, if is_going_back { -1.0 } else { 1.0 }, 1.0) * WIDTH / 2.0;
        let is_dark = step.is_multiple_of(2) != is_going_back;
        let ends = [aside, -aside].map(|aside| moved(pose, middle + aside, Vec3::ZERO, Vec2::ZERO));
        tinted(ends.into(), if is_dark { [89, 71, 53, 255] } else { [127, 102, 76, 255] })
    };
    let there = (0..=STEPS).flat_map(|step| pair(step, false));
    let back = (0..=STEPS).rev().flat_map(|step| pair(step, true));
    let vertices: Vec<Vertex> = there.chain(back).collect();
    Piece::new(roles::LEAD, vertices, scene.view()).joined_as(Topology::TriangleStrip)
}

/// White text that faces the camera, at the size of a name tag.
fn floating_text(scene: &Scene, place: Vec3) -> Setting {
    Setting {
        roles: roles::WORLD_TEXT,
        pose: facing_camera(scene, place) * Mat4::from_scale(Vec3::new(0.025, -0.025, 0.025)),
        model_view: scene.view(),
        color: [255; 4],
        light: PLAIN.light,
        has_shadow: false,
        background: None,
        is_flat: false,
    }
}
