//! The part of the showcase that is on the screen, drawn as the class `GuiRenderer` draws it.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use wgpu::FilterMode;

use super::art::{self, Art};
use super::lettering::Setting;
use super::models::{self, CORNERS, FULL_LIGHT, PLAIN, corner};
use super::piece::Piece;
use super::{Screen, Showcase, Text};
use crate::game::sky::mesh::Vertex;
use crate::render::frame::Frame;
use crate::render::gpu::{Sampled, Target};
use crate::render::roles::{self, Role};

/// The least room that the layout needs, in the interface's pixels.
const LEAST_SIZE: UVec2 = UVec2::new(640, 360);

// The cells of the items in the atlas that they are first drawn into.
const FRUIT: usize = 0;
const SWORD: usize = 1;

/// The interface's draws, from the back to the front.
struct Layout<'a> {
    showcase: &'a Showcase,
    /// In the interface's pixels.
    size: Vec2,
    /// Up to 1.21.8 each layer lies one step nearer than the last, and is tested for depth.
    has_depth: bool,
    pieces: Vec<Piece>,
}

/// The atlas from which slots are filled (`GuiItemAtlas`).
struct Items {
    sampled: Sampled,
    /// The side of a cell, as a share of the whole.
    cell_side: f32,
}

impl Showcase {
    pub fn draw_interface(&self, frame: &mut Frame, target: &Target) {
        let scale = (target.size / LEAST_SIZE).min_element().max(1);
        let size = target.size.as_vec2() / scale as f32;
        let has_depth = frame.tests_depth(roles::SPRITE);
        let mut layout =
            Layout { showcase: self, size: size.ceil(), has_depth, pieces: Vec::new() };
        frame.lift_fog();
        if self.screen == Screen::Title {
            layout.title();
            layout.button();
        } else {
            let items = self.draw_items(frame, 16 * scale);
            layout.hotbar(&items);
            layout.health_and_hunger();
            layout.boss_bar();
            layout.title();
            layout.chat();
            if self.screen == Screen::Container {
                layout.container(&items);
            }
        }

        let projection = frame.flat_projection(size, [1000.0, 11_000.0], true);
        frame.uniforms.set("ProjMat", projection);
        frame.clear_depth(target, target);
        let mut buffer = self.buffer;
        layout.pieces.into_iter().for_each(|piece| buffer.play(frame, piece));
    }

    /// `side` is that of an item, in the screen's pixels.
    fn draw_items(&self, frame: &mut Frame, side: u32) -> Items {
        let atlas_side = (2 * side).next_power_of_two().max(512);
        let atlas = frame.targets.get(frame.gpu, "items", UVec2::splat(atlas_side));
        let projection = frame.flat_projection(atlas.size.as_vec2(), [-1000.0, 1000.0], true);
        let lights = Mat4::from_rotation_y(-PI / 8.0) * Mat4::from_rotation_x(0.75 * PI);
        frame.uniforms.set("ProjMat", projection).set_lights(lights);
        frame.clear(&atlas, Vec4::ZERO);
        let item = |cell: usize, art: &Art| {
            let pose = Mat4::from_scale(Vec3::splat(side as f32))
                * Mat4::from_translation(Vec3::new(cell as f32 + 0.5, 0.5, 0.0))
                * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
            let mut vertices = models::item(pose, self.items.corners(art));
            vertices.iter_mut().for_each(|vertex| vertex.light = FULL_LIGHT);
            Piece::new(roles::ITEM, vertices, Mat4::IDENTITY)
        };
        self.buffer.clone().play(frame, item(FRUIT, &art::FRUIT).showing(&self.items.sampled));
        self.draw_glinting(frame, item(SWORD, &art::SWORD));
        Items {
            sampled: atlas.sampled(frame.gpu, FilterMode::Nearest),
            cell_side: side as f32 / atlas_side as f32,
        }
    }
}

impl Layout<'_> {
    fn middle(&self) -> Vec2 {
        (self.size / 2.0).floor()
    }

    /// The top left corner of something in the middle of the screen.
    fn centred(&self, size: Vec2) -> Vec2 {
        ((self.size - size) / 2.0).floor()
    }

    fn half_width(&self, text: &Text) -> f32 {
        (self.showcase.fonts.measure(text).x / 2.0).trunc()
    }

    fn hotbar(&mut self, items: &Items) {
        self.sprite(roles::CROSSHAIR, &art::CROSSHAIR, self.centred(art::CROSSHAIR.size()));
        let left = Vec2::new(self.middle().x - 91.0, self.size.y - 22.0);
        self.sprite(roles::SPRITE, &art::HOTBAR, left);
        self.sprite(roles::SPRITE, &art::SELECTION, left - 1.0);
        self.item(items, SWORD, left + 3.0);
        self.item(items, FRUIT, left + Vec2::new(23.0, 3.0));
    }

    /// Seven of ten each, and both rows from right to left (`Gui.renderHearts`, `Gui.renderFood`).
    fn health_and_hunger(&mut self) {
        let middle = Vec2::new(self.middle().x, self.size.y - 39.0);
        for number in (0..10).rev() {
            let left = middle + Vec2::X * (8 * number - 91) as f32;
            self.icon(&art::NO_HEART, (number < 7).then_some(&art::HEART), left);
        }
        for number in 0..10 {
            let left = middle + Vec2::X * (82 - 8 * number) as f32;
            self.icon(&art::NO_FOOD, (number < 7).then_some(&art::FOOD), left);
        }
    }

    fn icon(&mut self, empty: &Art, full: Option<&Art>, left: Vec2) {
        self.sprite(roles::SPRITE, empty, left);
        if let Some(full) = full {
            self.sprite(roles::SPRITE, full, left);
        }
    }

    fn boss_bar(&mut self) {
        let (left, name) = (Vec2::new(self.middle().x - 91.0, 12.0), &self.showcase.texts.boss);
        self.sprite(roles::SPRITE, &art::BAR, left);
        let (sprites, share) = (&self.showcase.interface, Vec2::new(128.0 / 182.0, 1.0));
        let [from, to] = sprites.corners(&art::BAR_FILL);
        let area = [left, left + art::BAR_FILL.size() * share];
        self.picture(roles::SPRITE, area, &sprites.sampled, [from, from + (to - from) * share]);
        self.text(name, Vec2::new(self.middle().x - self.half_width(name), 3.0), white_text());
    }

    fn title(&mut self) {
        let title = &self.showcase.texts.title;
        let pose = Mat4::from_translation(self.middle().extend(0.0))
            * Mat4::from_scale(Vec3::new(4.0, 4.0, 1.0));
        let start = Vec2::new(-self.half_width(title), -10.0);
        self.text(title, start, Setting { pose, ..white_text() });
    }

    fn button(&mut self) {
        let (label, top) = (&self.showcase.texts.button, self.middle() + Vec2::Y * 20.0);
        self.sprite(roles::SPRITE, &art::BUTTON, top - Vec2::X * 100.0);
        self.text(label, top + Vec2::new(-self.half_width(label), 6.0), white_text());
    }

    fn chat(&mut self) {
        let chat = &self.showcase.texts.chat;
        let bottom = self.size.y - 40.0;
        let top = bottom - self.showcase.fonts.measure(chat).y;
        self.fill([Vec2::new(0.0, top), Vec2::new(332.0, bottom)], [[0, 0, 0, 127]; 2]);
        self.text(chat, Vec2::new(4.0, top + 1.0), white_text());
    }

    /// `HopperScreen`, over the shade of `Screen.renderTransparentBackground`.
    fn container(&mut self, items: &Items) {
        let (showcase, size) = (self.showcase, Vec2::new(176.0, 133.0));
        self.fill([Vec2::ZERO, self.size], [[16, 16, 16, 192], [16, 16, 16, 208]]);
        let (left, shown) = (self.centred(size), [Vec2::ZERO, size / art::CONTAINER.size()]);
        self.picture(roles::SPRITE, [left, left + size], showcase.texture(&art::CONTAINER), shown);
        let grey = Setting { color: [64, 64, 64, 255], has_shadow: false, ..white_text() };
        self.text(&showcase.texts.container, left + Vec2::new(8.0, 6.0), grey);
        self.item(items, FRUIT, left + Vec2::new(44.0, 20.0));
        self.item(items, SWORD, left + Vec2::new(62.0, 20.0));

        let (tip, start) = (&showcase.texts.tooltip, left + Vec2::new(86.0, 20.0));
        let around = [start - 12.0, start + showcase.fonts.measure(tip) + Vec2::new(12.0, 11.0)];
        self.scaled(roles::SPRITE, &art::TOOLTIP, around);
        self.scaled(roles::SPRITE, &art::TOOLTIP_FRAME, around);
        self.text(tip, start, white_text());
    }

    fn next_depth(&self) -> f32 {
        if self.has_depth { self.pieces.len() as f32 + 1.0 } else { 0.0 }
    }

    fn quad(&self, area: [Vec2; 2], uv: [Vec2; 2], top_and_bottom: [[u8; 4]; 2]) -> [Vertex; 4] {
        CORNERS.map(|[right, down]| Vertex {
            position: corner(area, [right, down]).extend(self.next_depth()),
            uv: corner(uv, [right, down]),
            color: top_and_bottom[down],
            ..PLAIN
        })
    }

    fn fill(&mut self, area: [Vec2; 2], top_and_bottom: [[u8; 4]; 2]) {
        let quad = self.quad(area, [Vec2::ZERO; 2], top_and_bottom);
        self.pieces.push(Piece::new(roles::FILL, quad, model_view()));
    }

    fn picture(&mut self, role: Role, area: [Vec2; 2], texture: &Sampled, uv: [Vec2; 2]) {
        let quad = self.quad(area, uv, [PLAIN.color; 2]);
        self.pieces.push(Piece::new(role, quad, model_view()).showing(texture));
    }

    fn sprite(&mut self, role: Role, art: &Art, left: Vec2) {
        self.scaled(role, art, [left, left + art.size()]);
    }

    /// Fills `area` with a sprite, in the way that its `.mcmeta` says (`GuiGraphics.blitSprite`).
    fn scaled(&mut self, role: Role, art: &Art, [left, right]: [Vec2; 2]) {
        let sprites = &self.showcase.interface;
        let ([from, to], scaling) = (sprites.corners(art), sprites.scaling(art));
        let (room, mut vertices) = (right - left, Vec::new());
        let columns = scaling.across.slices(room.x, self.size.x);
        for row in scaling.down.slices(room.y, self.size.y) {
            for column in &columns {
                let area = rectangle(&column.place, &row.place).map(|corner| left + corner);
                let uv =
                    rectangle(&column.shown, &row.shown).map(|share| from + (to - from) * share);
                vertices.extend(self.quad(area, uv, [PLAIN.color; 2]));
            }
        }
        self.pieces.push(Piece::new(role, vertices, model_view()).showing(&sprites.sampled));
    }

    fn item(&mut self, items: &Items, cell: usize, left: Vec2) {
        // The atlas was drawn as a screen is, so its top row comes last.
        let top_left = Vec2::new(cell as f32 * items.cell_side, 1.0);
        let shown = [top_left, top_left + Vec2::new(1.0, -1.0) * items.cell_side];
        self.picture(roles::ITEM_SPRITE, [left, left + 16.0], &items.sampled, shown);
    }

    fn text(&mut self, text: &Text, start: Vec2, setting: Setting) {
        let pose = Mat4::from_translation(Vec3::Z * self.next_depth()) * setting.pose;
        self.pieces.extend(self.showcase.fonts.write(text, start, &Setting { pose, ..setting }));
    }
}

fn rectangle(across: &Range<f32>, down: &Range<f32>) -> [Vec2; 2] {
    [Vec2::new(across.start, down.start), Vec2::new(across.end, down.end)]
}

fn white_text() -> Setting {
    Setting {
        roles: roles::GUI_TEXT,
        pose: Mat4::IDENTITY,
        model_view: model_view(),
        color: PLAIN.color,
        light: FULL_LIGHT,
        has_shadow: true,
        background: None,
        is_flat: true,
    }
}

fn model_view() -> Mat4 {
    Mat4::from_translation(Vec3::Z * -11_000.0)
}
