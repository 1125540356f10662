//! The part of the showcase that is on the screen, drawn as the class `GuiRenderer` draws it.

use std::f32::consts::PI;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use wgpu::FilterMode;

use super::art::{self, Art};
use super::lettering::Setting;
use super::models::{self, CORNERS, PLAIN, corner};
use super::{Showcase, Text};
use crate::game::sky::mesh::Vertex;
use crate::render::batch::Batch;
use crate::render::frame::Frame;
use crate::render::gpu::{Sampled, Target};
use crate::render::roles::{self, Role};

/// The least room that the layout needs, in the interface's pixels.
const LEAST_SIZE: UVec2 = UVec2::new(640, 360);
const FULL_LIGHT: [i16; 2] = [240; 2];
const WHITE: [u8; 4] = [255; 4];

/// The items in slots, in the order of their cells in the atlas that they are first drawn into.
const FRUIT: usize = 0;
const SWORD: usize = 1;

struct Screen<'a, 'f> {
    showcase: &'a Showcase,
    frame: &'a mut Frame<'f>,
    /// In the interface's pixels.
    size: Vec2,
    items: Sampled,
    /// The side of a cell in `items`, as a share of the whole.
    item_side: f32,
    layer: f32,
}

impl Showcase {
    pub fn draw_interface(&self, frame: &mut Frame, target: &Target) {
        let scale = (target.size / LEAST_SIZE).min_element().max(1);
        frame.lift_fog();
        let items = self.draw_items(frame, 16 * scale);

        let size = target.size.as_vec2() / scale as f32;
        let projection = frame.flat_projection(size, [1000.0, 11_000.0], true);
        frame.uniforms.set("ProjMat", projection);
        frame.clear_depth(target, target);
        let mut screen = Screen {
            showcase: self,
            size: size.ceil(),
            items: items.sampled(frame.gpu, FilterMode::Nearest),
            item_side: (16 * scale) as f32 / items.size.x as f32,
            layer: 0.0,
            frame,
        };
        screen.hotbar();
        screen.boss_bar();
        screen.title();
        screen.chat();
        screen.container();
    }

    /// Draws each item once into an atlas, from which the slots are filled (`GuiItemAtlas`).
    fn draw_items(&self, frame: &mut Frame, side: u32) -> Target {
        let atlas = frame.targets.get(
            frame.gpu,
            "items",
            UVec2::splat((2 * side).next_power_of_two().max(512)),
        );
        let projection = frame.flat_projection(atlas.size.as_vec2(), [-1000.0, 1000.0], true);
        frame.uniforms.set("ProjMat", projection);
        frame
            .uniforms
            .set_lights(Mat4::from_rotation_y(-PI / 8.0) * Mat4::from_rotation_x(0.75 * PI));
        frame.clear(&atlas, Vec4::ZERO);
        let batch = |cell: usize, art: &Art| {
            let pose = Mat4::from_scale(Vec3::splat(side as f32))
                * Mat4::from_translation(Vec3::new(cell as f32 + 0.5, 0.5, 0.0))
                * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
            let mut vertices = models::item(pose, self.items.corners(art));
            vertices.iter_mut().for_each(|vertex| vertex.light = FULL_LIGHT);
            Batch::quads(frame.gpu, &vertices, Mat4::IDENTITY)
        };
        let (fruit, sword) = (batch(FRUIT, &art::FRUIT), batch(SWORD, &art::SWORD));
        frame.play(&fruit.reading("Sampler0", &self.items.sampled).playing(roles::ITEM));
        self.draw_glinting(frame, sword);
        atlas
    }
}

impl Screen<'_, '_> {
    fn middle(&self) -> Vec2 {
        (self.size / 2.0).floor()
    }

    fn hotbar(&mut self) {
        let cross = ((self.size - 15.0) / 2.0).floor();
        self.sprite(roles::CROSSHAIR, &art::CROSSHAIR, cross, 1.0);
        let left = Vec2::new(self.middle().x - 91.0, self.size.y - 22.0);
        self.sprite(roles::SPRITE, &art::HOTBAR, left, 1.0);
        self.sprite(roles::SPRITE, &art::SELECTION, left - 1.0, 1.0);
        self.item(SWORD, left + 3.0);
        self.item(FRUIT, left + Vec2::new(23.0, 3.0));
    }

    fn boss_bar(&mut self) {
        let (left, name) = (Vec2::new(self.middle().x - 91.0, 12.0), &self.showcase.texts.boss);
        self.sprite(roles::SPRITE, &art::BAR, left, 1.0);
        self.sprite(roles::SPRITE, &art::BAR_FILL, left, 128.0 / 182.0);
        let half = (self.showcase.fonts.measure(name).x / 2.0).trunc();
        self.text(name, Vec2::new(self.middle().x - half, 3.0), Mat4::IDENTITY, None);
    }

    fn title(&mut self) {
        let title = &self.showcase.texts.title;
        let pose = Mat4::from_translation(self.middle().extend(0.0))
            * Mat4::from_scale(Vec3::new(4.0, 4.0, 1.0));
        let half = (self.showcase.fonts.measure(title).x / 2.0).trunc();
        self.text(title, Vec2::new(-half, -10.0), pose, None);
    }

    fn chat(&mut self) {
        let chat = &self.showcase.texts.chat;
        let bottom = self.size.y - 40.0;
        let top = bottom - self.showcase.fonts.measure(chat).y;
        self.fill([Vec2::new(0.0, top), Vec2::new(332.0, bottom)], [0, 0, 0, 127]);
        self.text(chat, Vec2::new(4.0, top + 1.0), Mat4::IDENTITY, None);
    }

    /// The game centres it and darkens the whole screen, which would hide all the rest.
    fn container(&mut self) {
        let (showcase, size) = (self.showcase, Vec2::new(176.0, 133.0));
        let left = Vec2::new(self.size.x - size.x - 8.0, 28.0);
        self.fill([left - 4.0, left + size + 4.0], [16, 16, 16, 192]);
        let shown = [Vec2::ZERO, size / art::CONTAINER.size()];
        self.quad(roles::SPRITE, [left, left + size], Some((&showcase.container, shown)), WHITE);
        self.text(
            &showcase.texts.container,
            left + Vec2::new(8.0, 6.0),
            Mat4::IDENTITY,
            Some([64, 64, 64, 255]),
        );
        self.item(FRUIT, left + Vec2::new(44.0, 20.0));
        self.item(SWORD, left + Vec2::new(62.0, 20.0));

        let (tip, start) = (&showcase.texts.tooltip, left + Vec2::new(60.0, 46.0));
        let around = [start - 12.0, start + showcase.fonts.measure(tip) + Vec2::new(12.0, 11.0)];
        self.nine_slices(&art::TOOLTIP, around, 9.0);
        self.nine_slices(&art::TOOLTIP_FRAME, around, 10.0);
        self.text(tip, start, Mat4::IDENTITY, None);
    }

    /// Up to 1.21.8 each layer lies one step nearer than the last, and is tested for depth.
    fn next_depth(&mut self) -> f32 {
        if self.frame.tests_depth(roles::FILL) {
            self.layer += 1.0;
        }
        self.layer
    }

    fn quad(
        &mut self,
        role: Role,
        area: [Vec2; 2],
        texture: Option<(&Sampled, [Vec2; 2])>,
        color: [u8; 4],
    ) {
        let (depth, uv) = (self.next_depth(), texture.map(|(_, uv)| uv).unwrap_or_default());
        let vertices = CORNERS.map(|steps| Vertex {
            position: corner(area, steps).extend(depth),
            uv: corner(uv, steps),
            color,
            ..PLAIN
        });
        let mut batch = Batch::quads(self.frame.gpu, &vertices, model_view());
        if let Some((texture, _)) = texture {
            batch = batch.reading("Sampler0", texture);
        }
        self.frame.play(&batch.playing(role));
    }

    fn fill(&mut self, area: [Vec2; 2], color: [u8; 4]) {
        self.quad(roles::FILL, area, None, color);
    }

    /// Shows `share` of the sprite's width.
    fn sprite(&mut self, role: Role, art: &Art, left: Vec2, share: f32) {
        let (sprites, share) = (&self.showcase.sprites, Vec2::new(share, 1.0));
        let [from, to] = sprites.corners(art);
        let shown = (&sprites.sampled, [from, from + (to - from) * share]);
        self.quad(role, [left, left + art.size() * share], Some(shown), WHITE);
    }

    /// Keeps the sprite's border, and stretches what is within it.
    fn nine_slices(&mut self, art: &Art, area: [Vec2; 2], border: f32) {
        let sprites = &self.showcase.sprites;
        let uv = sprites.corners(art);
        let cuts = |[from, to]: [Vec2; 2], border: Vec2| [from, from + border, to - border, to];
        let (places, uvs) =
            (cuts(area, Vec2::splat(border)), cuts(uv, (uv[1] - uv[0]) * border / art.size()));
        for (row, column) in (0..9).map(|slice| (slice / 3, slice % 3)) {
            let slice = |cuts: [Vec2; 4]| {
                [0, 1].map(|end| Vec2::new(cuts[column + end].x, cuts[row + end].y))
            };
            self.quad(roles::SPRITE, slice(places), Some((&sprites.sampled, slice(uvs))), WHITE);
        }
    }

    fn item(&mut self, cell: usize, left: Vec2) {
        // The atlas was drawn as a screen is, so its top row comes last.
        let top_left = Vec2::new(cell as f32 * self.item_side, 1.0);
        let shown = [top_left, top_left + Vec2::new(1.0, -1.0) * self.item_side];
        self.quad(
            roles::ITEM_SPRITE,
            [left, left + 16.0],
            Some((&self.items.clone(), shown)),
            WHITE,
        );
    }

    /// White with a shadow, or else in `plain` with none.
    fn text(&mut self, text: &Text, start: Vec2, pose: Mat4, plain: Option<[u8; 4]>) {
        let setting = Setting {
            roles: roles::GUI_TEXT,
            pose: Mat4::from_translation(Vec3::Z * self.next_depth()) * pose,
            model_view: model_view(),
            color: plain.unwrap_or(WHITE),
            light: FULL_LIGHT,
            has_shadow: plain.is_none(),
            background: None,
            is_flat: true,
        };
        let works = self.showcase.fonts.write(self.frame.gpu, text, start, &setting);
        works.iter().for_each(|work| self.frame.play(work));
    }
}

fn model_view() -> Mat4 {
    Mat4::from_translation(Vec3::Z * -11_000.0)
}
