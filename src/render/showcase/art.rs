//! The showcase's pictures: a pack's or the jar's where there is one, and otherwise our own.

use glam::{IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::Result;
use crate::pack::{Resource, Stack, texture};

#[derive(Clone, Copy)]
pub struct Art {
    /// Below `textures/`, with no ending.
    pub path: &'static str,
    /// Its path before 26.1, if that was another.
    older_path: Option<&'static str>,
    size: [u32; 2],
    /// Gives a texel as RGBA.
    paint: fn(IVec2) -> u32,
    /// How many ticks each of our own frames takes to fade into the next, if it has several.
    pub fade_ticks: Option<u32>,
    /// How much of our own picture's edge keeps its size when the interface stretches it.
    pub border: Option<f32>,
}

const CLEAR: u32 = 0;

const fn art(path: &'static str, size: [u32; 2], paint: fn(IVec2) -> u32) -> Art {
    Art { path, older_path: None, size, paint, fade_ticks: None, border: None }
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
pub const NO_HEART: Art =
    art("gui/sprites/hud/heart/container", [9, 9], |at| gem(at, 4, 0x201820ff));
pub const HEART: Art = art("gui/sprites/hud/heart/full", [9, 9], |at| gem(at, 3, 0xe83040ff));
pub const NO_FOOD: Art = art("gui/sprites/hud/food_empty", [9, 9], |at| gem(at, 4, 0x201820ff));
pub const FOOD: Art = art("gui/sprites/hud/food_full", [9, 9], |at| gem(at, 3, 0xc08848ff));
pub const BAR: Art = art("gui/sprites/boss_bar/pink_background", [182, 5], |_| 0x48203cff);
pub const BAR_FILL: Art = art("gui/sprites/boss_bar/pink_progress", [182, 5], |at| {
    if at.y < 2 { 0xff8cd0ff } else { 0xe040a0ff }
});
pub const TOOLTIP: Art = Art {
    border: Some(9.0),
    ..art("gui/sprites/tooltip/background", [100, 100], |at| {
        if inset(at, [100, 100]) < 8 { CLEAR } else { 0x101828f0 }
    })
};
pub const TOOLTIP_FRAME: Art = Art {
    border: Some(10.0),
    ..art("gui/sprites/tooltip/frame", [100, 100], |at| {
        if inset(at, [100, 100]) == 9 { 0x4080ffa0 } else { CLEAR }
    })
};
pub const BUTTON: Art = art("gui/sprites/widget/button", [200, 20], |at| {
    if inset(at, [200, 20]) < 1 { 0x101018ff } else { 0x68728aff }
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
pub const GLINT: Art = art("misc/enchanted_glint_item", [128, 128], streaks);
pub const ARMOUR_GLINT: Art = art("misc/enchanted_glint_armor", [128, 128], streaks);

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

pub const MAGMA: Art = Art {
    fade_ticks: Some(8),
    ..art("block/magma", [16, 32], |at| match (noise(at % 16 / 2) % 3, at.y < 16) {
        (0, true) => 0xffa030ff,
        (0, false) => 0xc85010ff,
        _ => 0x904838ff,
    })
};
pub const GLASS: Art = art("block/red_stained_glass", [16, 16], |at| {
    if inset(at, [16, 16]) < 1 { 0xc03030c0 } else { 0xc0303060 }
});
pub const CRACKS: Art = art("block/destroy_stage_7", [16, 16], |at| {
    let zigzag = (at.y % 6 - 3).abs();
    if at.x == 2 + zigzag || at.x == 4 + at.y / 2 + zigzag { 0x303030ff } else { CLEAR }
});

pub const SHADOW: Art = art("misc/shadow", [64, 64], |at| {
    if distance(at, [32.0, 32.0]) < 30.0 { 0x000000ff } else { CLEAR }
});
pub const BORDER: Art =
    art("misc/forcefield", [16, 16], |at| if (at.x + at.y) % 8 < 3 { 0xffffffff } else { CLEAR });
pub const BEAM: Art = Art {
    older_path: Some("entity/beacon_beam"),
    ..art("entity/beacon/beacon_beam", [16, 16], |at| grey(190 + noise(at / 2) % 64))
};
pub const END_SKY: Art = art("environment/end_sky", [16, 16], |at| grey(100 + noise(at) % 64));
pub const PORTAL: Art = Art {
    older_path: Some("entity/end_portal"),
    ..art("entity/end_portal/end_portal", [64, 64], |at| {
        grey(if noise(at).is_multiple_of(40) { 255 } else { 0 })
    })
};
pub const DRAGON: Art =
    art("entity/enderdragon/dragon", [256, 256], |at| grey(40 + noise(at / 2) % 32));
/// A texel of the dragon goes once its death has come further than the alpha here.
pub const DRAGON_DEATH: Art =
    art("entity/enderdragon/dragon_exploding", [256, 256], |at| 0xffffff00 | (noise(at / 3) % 256));

/// In the order of a cube map's faces (`CubeMapTexture`).
pub const PANORAMA: [Art; 6] = [
    art("gui/title/background/panorama_1", [64, 64], hills),
    art("gui/title/background/panorama_3", [64, 64], hills),
    art("gui/title/background/panorama_5", [64, 64], |_| GRASS),
    art("gui/title/background/panorama_4", [64, 64], |_| SKY),
    art("gui/title/background/panorama_0", [64, 64], hills),
    art("gui/title/background/panorama_2", [64, 64], hills),
];
const GRASS: u32 = 0x4c8040ff;
const SKY: u32 = 0x80b0f0ff;

fn streaks(at: IVec2) -> u32 {
    let streak = ((at.x + at.y / 2) % 32 - 16).unsigned_abs();
    (9 * streak) << 24 | (4 * streak) << 16 | (14 * streak) << 8 | 0xff
}

/// A square on its tip, in the middle of an icon.
fn gem(at: IVec2, reach: i32, color: u32) -> u32 {
    if (at - 4).abs().element_sum() <= reach { color } else { CLEAR }
}

fn hills(at: IVec2) -> u32 {
    if at.y > 30 + (at.x % 32 - 16).abs() / 2 { GRASS } else { SKY }
}

fn grey(level: u32) -> u32 {
    level * 0x01010100 + 0xff
}

/// A number that looks random, and is always the same for a texel.
fn noise(at: IVec2) -> u32 {
    crc32fast::hash(&(at.x * 7919 + at.y * at.y * 31 + at.x * at.y).to_le_bytes()) >> 8
}

/// How far a texel lies inside a rectangle at the origin. It is negative outside.
fn inset(at: IVec2, size: [i32; 2]) -> i32 {
    at.min(IVec2::from(size) - 1 - at).min_element()
}

fn distance(at: IVec2, point: [f32; 2]) -> f32 {
    (at.as_vec2() + 0.5).distance(point.into())
}

impl Art {
    /// The file of a pack or of the jar, if there is one.
    pub fn file<'a>(&self, stack: &'a Stack) -> Option<Resource<'a>> {
        let is_older = !stack.release.loader.textures.has_entity_folders;
        let path = self.older_path.filter(|_| is_older).unwrap_or(self.path);
        stack.find(&format!("assets/minecraft/textures/{path}.png"))
    }

    pub fn picture(&self, stack: &Stack) -> Result<RgbaImage> {
        if let Some(file) = self.file(stack) {
            return texture::decode(&file);
        }
        let texel = |x, y| Rgba((self.paint)(UVec2::new(x, y).as_ivec2()).to_be_bytes());
        Ok(RgbaImage::from_fn(self.size[0], self.size[1], texel))
    }

    /// The size at which the interface shows it, whatever a pack's picture has.
    pub fn size(&self) -> Vec2 {
        UVec2::from(self.size).as_vec2()
    }
}
