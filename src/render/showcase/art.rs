//! The showcase's pictures: a pack's or the jar's where there is one, and otherwise our own.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage, imageops};
use wgpu::{AddressMode, FilterMode};

use crate::game::sky::{MAX_SIDE, stitch};
use crate::pack::{Stack, texture};
use crate::render::gpu::{Gpu, Sampled};
use crate::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub struct Art {
    /// Below `textures/`, with no ending.
    path: &'static str,
    size: [u32; 2],
    /// Gives a texel as RGBA.
    paint: fn(IVec2) -> u32,
}

const CLEAR: u32 = 0;

const fn art(path: &'static str, size: [u32; 2], paint: fn(IVec2) -> u32) -> Art {
    Art { path, size, paint }
}

pub const HOTBAR: Art = art("gui/sprites/hud/hotbar", [182, 22], |at| {
    let is_frame = inset(IVec2::new((at.x - 1).rem_euclid(20), at.y - 1), [20, 20]) < 2;
    if is_frame || inset(at, [182, 22]) < 1 { 0x56607aff } else { 0x10142490 }
});
pub const SELECTION: Art = art("gui/sprites/hud/hotbar_selection", [24, 23], |at| {
    if inset(at, [24, 24]) < 3 { 0xf0e6c0ff } else { CLEAR }
});
pub const CROSSHAIR: Art = art("gui/sprites/hud/crosshair", [15, 15], |at| {
    if (at - 7).abs().min_element() == 0 && inset(at, [15, 15]) > 2 { 0xffffffff } else { CLEAR }
});
pub const BAR: Art = art("gui/sprites/boss_bar/pink_background", [182, 5], |_| 0x48203cff);
pub const BAR_FILL: Art = art("gui/sprites/boss_bar/pink_progress", [182, 5], |at| {
    if at.y < 2 { 0xff8cd0ff } else { 0xe040a0ff }
});
pub const TOOLTIP: Art = art("gui/sprites/tooltip/background", [100, 100], |at| {
    if inset(at, [100, 100]) < 8 { CLEAR } else { 0x101828f0 }
});
pub const TOOLTIP_FRAME: Art = art("gui/sprites/tooltip/frame", [100, 100], |at| {
    if inset(at, [100, 100]) == 9 { 0x4080ffa0 } else { CLEAR }
});
/// A hopper's screen: five slots, and the player's own below.
pub const CONTAINER: Art = art("gui/container/hopper", [256, 256], |at| {
    let grids = [([43, 19], [90, 18]), ([7, 50], [162, 54]), ([7, 108], [162, 18])];
    let mut within = grids.into_iter().map(|(corner, size)| (at - IVec2::from(corner), size));
    match within.find(|&(at, size)| inset(at, size) >= 0) {
        Some((at, _)) if inset(at % 18, [18, 18]) > 0 => 0x8890a0ff,
        Some(_) => 0x586070ff,
        None if inset(at, [176, 133]) < 0 => CLEAR,
        None if inset(at, [176, 133]) < 2 => 0x404858ff,
        None => 0xc4cad6ff,
    }
});

pub const FRUIT: Art = art("item/apple", [16, 16], |at| match distance(at, [8.0, 9.5]) {
    _ if distance(at, [6.0, 7.5]) < 1.2 => 0xffc0b0ff,
    ..5.5 => 0xd82828ff,
    _ if distance(at, [9.0, 3.0]) < 1.6 => 0x48a030ff,
    _ => CLEAR,
});
pub const SWORD: Art =
    art("item/diamond_sword", [16, 16], |at| match ((at.x + at.y - 15).abs(), at.x - at.y) {
        (..=5, -6..=-5) | (..=1, -13..=-7) => 0x705030ff,
        (0, -4..=13) => 0xc8fff4ff,
        (..=2, -4..=11) => 0x40d0c0ff,
        _ => CLEAR,
    });
pub const GLINT: Art = art("misc/enchanted_glint_item", [128, 128], |at| {
    let streak = ((at.x + at.y / 2) % 32 - 16).unsigned_abs();
    (9 * streak) << 24 | (4 * streak) << 16 | (14 * streak) << 8 | 0xff
});

pub const FLAME: Art = art("particle/flame", [8, 8], |at| match distance(at, [4.0, 4.5]) {
    ..1.6 => 0xfff0a0ff,
    ..3.0 => 0xff8820ff,
    _ => CLEAR,
});
pub const SMOKE: Art = art("particle/big_smoke_4", [16, 16], |at| {
    if distance(at, [8.0, 8.0]) < 6.5 { 0x909090ff } else { CLEAR }
});

pub const SKIN: Art = art("entity/player/wide/steve", [64, 64], |at| match (at.x, at.y) {
    (9..=10 | 13..=14, 12) => 0x203050ff,
    (..32, ..10) | (24..32, ..16) => 0xc06820ff,
    (..32, ..16) | (40..56, 24..32) | (32..48, 56..) => 0xe8b890ff,
    (16..56, 16..32) | (32..48, 48..) => 0xe0b020ff,
    (..16, 16..32) | (16..32, 48..) => 0x386848ff,
    _ => CLEAR,
});
pub const ARMOUR: Art = art("entity/equipment/humanoid/iron", [64, 32], |at| match (at.x, at.y) {
    (..32, ..11) | (16..40, 20..30) | (44..48, 16..20) | (40..56, 20..24) | (..16, 28..) => {
        0xb8c4d0ff
    }
    _ => CLEAR,
});
pub const EYES: Art = art("entity/enderman/enderman_eyes", [64, 32], |at| {
    if matches!((at.x, at.y), (9..=10 | 13..=14, 12)) { 0x60ffffff } else { CLEAR }
});
pub const PLANKS: Art =
    art("block/oak_planks", [16, 16], |at| if at.y % 4 == 3 { 0x9c7a48ff } else { 0xc09a60ff });

/// How far a texel lies inside a rectangle at the origin. It is negative outside.
fn inset(at: IVec2, size: [i32; 2]) -> i32 {
    at.min(IVec2::from(size) - 1 - at).min_element()
}

fn distance(at: IVec2, point: [f32; 2]) -> f32 {
    (at.as_vec2() + 0.5).distance(point.into())
}

impl Art {
    /// Of an animation, the first frame.
    fn picture(&self, stack: &Stack) -> Result<RgbaImage> {
        let [width, height] = self.size;
        let Some(file) = stack.find(&format!("assets/minecraft/textures/{}.png", self.path)) else {
            let texel = |x, y| Rgba((self.paint)(UVec2::new(x, y).as_ivec2()).to_be_bytes());
            return Ok(RgbaImage::from_fn(width, height, texel));
        };
        let whole = texture::decode(&file)?;
        if !file.metadata().is_some_and(|metadata| metadata["animation"].is_object()) {
            return Ok(whole);
        }
        Ok(imageops::crop_imm(&whole, 0, 0, whole.width(), (whole.width() * height / width).max(1))
            .to_image())
    }

    /// As a texture of its own, which repeats.
    pub fn load(&self, gpu: &Gpu, stack: &Stack, filter: FilterMode) -> Result<Sampled> {
        let picture = self.picture(stack)?;
        gpu.ensure_fits(self.path, picture.dimensions().into())?;
        Ok(gpu.sampled(&gpu.upload(&picture), filter, AddressMode::Repeat))
    }

    /// The size at which the interface shows it, whatever a pack's picture has.
    pub fn size(&self) -> Vec2 {
        UVec2::from(self.size).as_vec2()
    }
}

/// Pictures in an atlas, so that their texture coordinates are as small as in the game's.
pub struct Sprites {
    pub sampled: Sampled,
    corners: HashMap<&'static str, [Vec2; 2]>,
}

impl Sprites {
    pub fn new(gpu: &Gpu, stack: &Stack, all: &[Art]) -> Result<Self> {
        let pictures = all.iter().map(|art| art.picture(stack)).collect::<Result<Vec<_>>>()?;
        let sizes =
            all.iter().zip(&pictures).map(|(art, picture)| (art.path, picture.dimensions().into()));
        let mut sizes: Vec<(&str, UVec2)> = sizes.collect();
        sizes.push(("the game's other sprites", UVec2::splat(510)));
        let stitched = stitch(&sizes, 1, MAX_SIDE).ok_or_else(|| {
            Diagnostic::error("the showcase's sprites are too large for an atlas")
        })?;
        gpu.ensure_fits("an atlas of the showcase", stitched.size)?;

        let (texture, mut corners) = (gpu.picture_texture(stitched.size, 1), HashMap::new());
        for ((art, picture), place) in all.iter().zip(&pictures).zip(stitched.places) {
            let Some(place) = place else { continue };
            gpu.write(&texture, 0, place, picture);
            let ends = [place, place + UVec2::from(picture.dimensions())];
            corners.insert(art.path, ends.map(|end| end.as_vec2() / stitched.size.as_vec2()));
        }
        let sampled = gpu.sampled(&texture, FilterMode::Nearest, AddressMode::ClampToEdge);
        Ok(Self { sampled, corners })
    }

    /// Its top left and its bottom right.
    pub fn corners(&self, art: &Art) -> [Vec2; 2] {
        self.corners.get(art.path).copied().unwrap_or_default()
    }
}
