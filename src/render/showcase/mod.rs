//! A small stage of text, menus, items, entities and particles, for a pack's own shaders to draw.

mod art;
mod fonts;
mod interface;
mod lettering;
mod models;
mod providers;
mod stage;
mod text;

use glam::{Mat4, Vec3};
use image::{Rgba, RgbaImage};
use wgpu::FilterMode;

pub use text::Text;

use super::batch::Batch;
use super::frame::Frame;
use super::gpu::{Gpu, Sampled};
use super::roles::{self, Role};
use crate::pack::Stack;
use crate::{Diagnostic, Result};
use art::Sprites;
use fonts::{Fonts, GREY_FONT};

pub fn roles() -> Vec<Role> {
    use roles::*;

    let texts = [GUI_TEXT, WORLD_TEXT, SIGN_TEXT, SEE_THROUGH_TEXT];
    let mut all: Vec<Role> = texts.into_iter().flat_map(|text| [text.color, text.grey]).collect();
    all.extend([TEXT_BACKGROUND, SEE_THROUGH_BACKGROUND, FILL, SPRITE, ITEM_SPRITE, CROSSHAIR]);
    all.extend([ITEM, ITEM_WITH_GLINT, GLINT, SKIN, ARMOUR, EYES, BOARD, BLOCK, BLOCK_OUTLINE]);
    all.extend([PARTICLE, FAINT_PARTICLE]);
    all
}

pub struct Showcase {
    texts: Texts,
    fonts: Fonts,
    sprites: Sprites,
    items: Sprites,
    particles: Sprites,
    container: Sampled,
    skin: Sampled,
    armour: Sampled,
    eyes: Sampled,
    planks: Sampled,
    glint: Sampled,
    overlay: Sampled,
}

struct Texts {
    chat: Text,
    title: Text,
    boss: Text,
    container: Text,
    tooltip: Text,
    sign: Text,
    name: Text,
    display: Text,
}

impl Texts {
    /// Our own words, which in most places go on in the greyscale font.
    fn own(given: Option<&Text>) -> Result<Self> {
        let grey = |words| format!("{{text: '{words}', font: '{GREY_FONT}'}}");
        let read =
            |parts: &str| given.cloned().map_or_else(|| format!("['', {parts}]").parse(), Ok);
        let colors = ["red", "gold", "yellow", "green", "aqua", "blue", "light_purple"];
        let colors = colors.map(|color| format!("{{text: '{color} ', color: {color}}}"));
        let styles = ["bold", "italic", "underlined", "strikethrough"];
        let styles = styles.map(|style| format!("{{text: {style}, {style}: true}}, ' '"));
        Ok(Self {
            chat: read(&format!(
                r"'<Player> Chat: ', {}, '\n', {}, {}",
                colors.join(", "),
                styles.join(", "),
                grey("greyscale")
            ))?,
            title: read("'Title'")?,
            boss: read("'Boss bar'")?,
            container: read("'Container'")?,
            tooltip: read(r"{text: 'Sword', color: aqua}, {text: '\nA tooltip', color: gray}")?,
            sign: read(&format!(r"'A sign\n', {}", grey("in greyscale")))?,
            name: read(&format!("'Name ', {}", grey("tag")))?,
            display: read("'Text display'")?,
        })
    }

    fn all(&self) -> [&Text; 8] {
        let Self { chat, title, boss, container, tooltip, sign, name, display } = self;
        [chat, title, boss, container, tooltip, sign, name, display]
    }
}

impl Showcase {
    /// `text` takes the place of each of its own.
    pub fn new(
        gpu: &Gpu,
        stack: &Stack,
        text: Option<&Text>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        use art::*;

        let texts = Texts::own(text)?;
        let plain = |art: Art| art.load(gpu, stack, FilterMode::Nearest);
        let sprites = [HOTBAR, SELECTION, CROSSHAIR, BAR, BAR_FILL, TOOLTIP, TOOLTIP_FRAME];
        Ok(Self {
            fonts: Fonts::new(gpu, stack, &texts.all(), warnings),
            texts,
            sprites: Sprites::new(gpu, stack, &sprites)?,
            items: Sprites::new(gpu, stack, &[FRUIT, SWORD])?,
            particles: Sprites::new(gpu, stack, &[FLAME, SMOKE])?,
            container: plain(CONTAINER)?,
            skin: plain(SKIN)?,
            armour: plain(ARMOUR)?,
            eyes: plain(EYES)?,
            planks: plain(PLANKS)?,
            glint: GLINT.load(gpu, stack, FilterMode::Linear)?,
            overlay: gpu.tiled(&overlay()),
        })
    }

    /// Binds what all entities and items share.
    pub fn begin(&self, frame: &mut Frame) {
        frame.bind("Sampler1", &self.overlay);
    }

    /// Draws an enchanted item. Its glint moves by the clock, which here is the world's age.
    fn draw_glinting(&self, frame: &mut Frame, item: Batch) {
        // `TextureTransform.setupGlintTexturing`, at the default speed.
        let millis = frame.scene.game_time * 50.0 * 4.0;
        let [across, down] = [110_000.0, 30_000.0].map(|period| (millis / period).fract() as f32);
        let matrix = Mat4::from_translation(Vec3::new(-across, down, 0.0))
            * Mat4::from_rotation_z(10_f32.to_radians())
            * Mat4::from_scale(Vec3::splat(8.0));
        let plain = item.clone().reading("Sampler0", &self.items.sampled);
        if frame.can_play(roles::ITEM_WITH_GLINT) {
            let both = plain.with("TextureMat", matrix).reading("GlintSampler", &self.glint);
            frame.play(&both.playing(roles::ITEM_WITH_GLINT));
        } else {
            frame.play(&plain.playing(roles::ITEM));
            let glint = item.with("TextureMat", matrix).reading("Sampler0", &self.glint);
            frame.play(&glint.playing(roles::GLINT));
        }
    }
}

/// Red for a hurt entity above, and ever whiter to the right below (`OverlayTexture`).
fn overlay() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        let kept = (1.0 - x as f32 / 15.0 * 0.75) * 255.0;
        Rgba(if y < 8 { [255, 0, 0, 178] } else { [255, 255, 255, kept as u8] })
    })
}
