//! A described sky to a pack: the sheets, the atlas definition and the shaders.

mod datapack;
mod glsl;
mod icon;
mod layer;
mod mode;
mod number;
mod overlays;
mod settings;
mod shaders;
mod sheet;
mod time;

use glam::UVec2;
use image::RgbaImage;
use serde_json::json;

pub use datapack::datapack;
pub use layer::{Blend, Heights, Layer, MAX_LAYERS, Rotation, Spin, Weather};
pub use mode::{Mode, mode_of, with_mode};
pub use number::Number;
pub use settings::{Anchor, Axis, Body, Direction, Settings, Visibility};
pub(crate) use sheet::too_large;
pub use sheet::{Compression, Shape};
pub use time::{Fade, Tick};

use crate::Result;
use crate::cubemap::Cubemap;
use crate::game::Release;
use crate::game::sky::{day, stand_in_sun};
use crate::pack::Pack;
use sheet::{Room, Sheet};

const SHEET: &str = "assets/skywright/textures/sky/sheet.png";
const END_SHEET: &str = "assets/minecraft/textures/environment/end_sky.png";
const ATLAS: &str = "assets/minecraft/atlases/celestials.json";
const MOON_FOLDER: &str = "assets/minecraft/textures/environment/celestial/moon";

/// Told what is being done, and how much of it is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(&'static str, f32) + Sync);

/// Everything that goes into a pack.
#[derive(Clone, Debug)]
pub struct Sky {
    pub description: String,
    /// Consecutive releases, oldest first. There is at least one.
    pub releases: Vec<&'static Release>,
    pub settings: Settings,
    pub overworld: Dome,
    pub end: Dome,
    pub bodies: Bodies,
    pub compression: Compression,
}

/// One dimension's layers, lowest first, and the pictures that they share.
#[derive(Clone, Debug, Default)]
pub struct Dome {
    pub layers: Vec<Layer>,
    pub pictures: Vec<Cubemap>,
}

/// Pictures to show in place of the game's.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    pub sun: Option<RgbaImage>,
    /// In the game's order of phases, from the full moon.
    pub moon: Option<[RgbaImage; 8]>,
}

pub struct Generated {
    pub pack: Pack,
    /// The celestial atlas that the game makes for the pack, if the pack changes it.
    pub atlas: Option<UVec2>,
    pub end_sheet: Option<UVec2>,
}

impl Bodies {
    /// The largest size to which faces may be held so that all `shapes` fit an atlas of 8192.
    pub fn largest_face(&self, shapes: &[Shape]) -> u32 {
        self.room().largest_face(shapes)
    }

    fn room(&self) -> Room {
        let size = |picture: &RgbaImage| UVec2::from(picture.dimensions());
        let moon = self.moon.as_ref().map(|phases| phases.each_ref().map(size));
        Room::new(size(&self.sun_picture()), moon)
    }

    fn sun_picture(&self) -> RgbaImage {
        self.sun.clone().unwrap_or_else(|| image::DynamicImage::from(stand_in_sun()).into_rgba8())
    }
}

/// Makes the pack. The same sky always gives the same bytes.
pub fn generate(sky: &Sky, progress: Progress) -> Result<Generated> {
    let replaces_sky = sky.settings.mode != Mode::Vanilla;
    let has_sheet = |dome: &Dome| replaces_sky && !dome.layers.is_empty();
    let sun = sky.bodies.sun_picture();
    let overworld = has_sheet(&sky.overworld)
        .then(|| Sheet::arrange(&sky.overworld.pictures, Some(&sun), &sky.bodies.room()))
        .transpose()?;
    let end = has_sheet(&sky.end)
        .then(|| Sheet::arrange(&sky.end.pictures, None, &Room::default()))
        .transpose()?;

    let mut pack = overlays::merge(
        &sky.description,
        &sky.releases,
        |release| release.resource_format,
        |release| shaders::files(sky, overworld.as_ref(), end.as_ref(), release),
    );
    pack.insert("pack.png", sheet::encode_picture(&icon::draw(sky), sky.compression));
    for (sheet, path) in [(&overworld, SHEET), (&end, END_SHEET)] {
        let Some(sheet) = sheet else { continue };
        pack.insert(path, sheet.encode(sky.compression, progress));
        // With any other strategy the game paints over the colour of see-through texels.
        let metadata = json!({ "texture": { "mipmap_strategy": "mean" } });
        pack.insert(format!("{path}.mcmeta"), format!("{metadata:#}\n"));
    }
    if overworld.is_some() {
        let source = json!({ "type": "minecraft:single", "resource": "skywright:sky/sheet", "sprite": "minecraft:sun" });
        pack.insert(ATLAS, format!("{:#}\n", json!({ "sources": [source] })));
    }
    if replaces_sky && let Some(phases) = &sky.bodies.moon {
        for (name, picture) in day::MOON_PHASES.iter().zip(phases) {
            let png = sheet::encode_picture(picture, sky.compression);
            pack.insert(format!("{MOON_FOLDER}/{name}.png"), png);
        }
    }
    Ok(Generated {
        pack,
        atlas: overworld.map(|sheet| sheet.layout.atlas),
        end_sheet: end.map(|sheet| sheet.layout.size),
    })
}
