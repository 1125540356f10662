//! A small stage with one of each kind of thing that the game draws, for a pack's own shaders.

mod art;
mod fonts;
mod interface;
mod lettering;
mod models;
mod panorama;
mod piece;
mod providers;
mod scaling;
mod scenery;
mod sprites;
mod stage;
mod text;
mod texts;

use std::collections::HashMap;

use image::{Rgba, RgbaImage};
use wgpu::{AddressMode, FilterMode};

pub use text::Text;

use super::frame::Frame;
use super::gpu::{Gpu, Sampled};
use super::roles::{self, Role};
use crate::pack::Stack;
use crate::{Diagnostic, Result};
use art::Art;
use fonts::Fonts;
use piece::{Piece, VertexBuffer};
use sprites::Sprites;
use texts::Texts;

/// One of the game's screens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// The world, with the hotbar, the chat, a title and a boss bar.
    #[default]
    Game,
    /// The same behind an open hopper, with a tooltip.
    Container,
    /// The title screen's panorama, with a button.
    Title,
}

impl Screen {
    pub const ALL: [Self; 3] = [Self::Game, Self::Container, Self::Title];

    /// As `--screen` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Container => "container",
            Self::Title => "title",
        }
    }

    pub(super) fn roles(self) -> Vec<Role> {
        use roles::*;

        let mut all = vec![SPRITE_FRAME, FADING_SPRITE_FRAME, SPRITE];
        all.extend([GUI_TEXT.color, GUI_TEXT.grey]);
        if self == Self::Title {
            all.push(PANORAMA);
            return all;
        }
        for text in [WORLD_TEXT, SIGN_TEXT, SEE_THROUGH_TEXT] {
            all.extend([text.color, text.grey]);
        }
        all.extend([TEXT_BACKGROUND, SEE_THROUGH_BACKGROUND, FILL, ITEM_SPRITE, CROSSHAIR]);
        all.extend([ITEM, ITEM_WITH_GLINT, GLINT, HAND_DEPTH, PARTICLE, FAINT_PARTICLE]);
        all.extend([SKIN, ARMOUR, EYES, SHADOW, LEAD, HITBOX_DOT, BOARD, WATER_MASK]);
        all.extend([BLOCK, CLEAR_BLOCK, CRACKS, BLOCK_OUTLINE, BORDER]);
        all.extend([END_PORTAL, END_GATEWAY, BEAM, BEAM_GLOW, LIGHTNING]);
        all.extend([DRAGON_SHAPE, DRAGON_SKIN, DISSOLVING_DRAGON, DRAGON_RAYS, DRAGON_RAYS_DEPTH]);
        all
    }
}

pub struct Showcase {
    pub screen: Screen,
    texts: Texts,
    fonts: Fonts,
    /// An empty one, from which each group of draws starts.
    buffer: VertexBuffer,
    interface: Sprites,
    blocks: Sprites,
    items: Sprites,
    particles: Sprites,
    /// Those that are in no atlas, by their paths.
    textures: HashMap<&'static str, Sampled>,
    overlay: Sampled,
    /// Only the title screen has it.
    panorama: Option<Sampled>,
}

impl Showcase {
    /// `text` takes the place of each of its own.
    pub fn new(
        gpu: &Gpu,
        stack: &Stack,
        screen: Screen,
        text: Option<&Text>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        use art::*;

        let mut textures = HashMap::new();
        let sharp = [CONTAINER, SKIN, ARMOUR, EYES, PLANKS, CRACKS, SHADOW, BORDER, BEAM];
        let of_the_end = [END_SKY, PORTAL, DRAGON, DRAGON_DEATH];
        let sharp = sharp.into_iter().chain(of_the_end).map(|art| (art, FilterMode::Nearest));
        for (art, filter) in sharp.chain([GLINT, ARMOUR_GLINT].map(|art| (art, FilterMode::Linear)))
        {
            let picture = art.picture(stack)?;
            gpu.ensure_fits(art.path, picture.dimensions().into())?;
            let sampled = gpu.sampled(&gpu.upload(&picture), filter, AddressMode::Repeat);
            textures.insert(art.path, sampled);
        }
        let texts = Texts::new(text)?;
        let hud = [HOTBAR, SELECTION, CROSSHAIR, NO_HEART, HEART, NO_FOOD, FOOD, BAR, BAR_FILL];
        let interface = [&hud[..], &[TOOLTIP, TOOLTIP_FRAME, BUTTON]].concat();
        Ok(Self {
            screen,
            fonts: Fonts::new(gpu, stack, &texts.all(), warnings),
            texts,
            buffer: VertexBuffer::new(stack),
            interface: Sprites::of_interface(gpu, stack, &interface)?,
            blocks: Sprites::new(gpu, stack, &[MAGMA, GLASS])?,
            items: Sprites::new(gpu, stack, &[FRUIT, SWORD])?,
            particles: Sprites::new(gpu, stack, &[FLAME, SMOKE])?,
            textures,
            overlay: gpu.tiled(&overlay()),
            panorama: (screen == Screen::Title).then(|| panorama::load(gpu, stack)).transpose()?,
        })
    }

    /// Fills the atlases, and binds what all entities and items share.
    pub fn begin(&self, frame: &mut Frame) {
        for atlas in [&self.interface, &self.blocks, &self.items, &self.particles] {
            atlas.update(frame);
        }
        frame.bind("Sampler1", &self.overlay);
    }

    fn texture(&self, art: &Art) -> &Sampled {
        &self.textures[art.path]
    }

    /// Draws an enchanted item.
    fn draw_glinting(&self, frame: &mut Frame, item: Piece) {
        let matrix = models::glint_matrix(frame.scene, 8.0);
        let (mut buffer, glint) = (self.buffer, self.texture(&art::GLINT));
        let plain = item.clone().showing(&self.items.sampled);
        if frame.can_play(roles::ITEM_WITH_GLINT) {
            let both = plain.with("TextureMat", matrix).reading("GlintSampler", glint);
            buffer.play(frame, both.playing(roles::ITEM_WITH_GLINT));
        } else {
            buffer.play(frame, plain);
            let shine = item.with("TextureMat", matrix).showing(glint);
            buffer.play(frame, shine.playing(roles::GLINT));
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
