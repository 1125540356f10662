//! Puts the sheets and the moon where each release looks for them.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use serde_json::json;

use super::Sky;
use super::overlays::Overlaid;
use super::paths::{OWN_PLACE, Place, SUNS_PLACE};
use super::sheet::{self, Sheet};
use crate::game::Releases;
use crate::game::sky::day;
use crate::pack::Pack;

const ENVIRONMENT: &str = "assets/minecraft/textures/environment";
const END_SHEET: &str = "assets/minecraft/textures/environment/end_sky.png";
const ATLAS: &str = "assets/minecraft/atlases/celestials.json";

fn with_atlas(sky: &Sky) -> Releases {
    sky.releases & Releases::such_that(|release| release.loader.textures.has_celestials_atlas)
}

fn overworld_place(sky: &Sky) -> Place {
    if with_atlas(sky) == sky.releases { OWN_PLACE } else { SUNS_PLACE }
}

/// Stores the sheet once, for all releases.
pub fn add_overworld(pack: &mut Overlaid, sky: &Sky, sheet: &Sheet) {
    let place = overworld_place(sky);
    add_sheet(pack, place.path, sheet);
    let source =
        json!({ "type": "minecraft:single", "resource": place.id, "sprite": "minecraft:sun" });
    let atlas = format!("{:#}\n", json!({ "sources": [source] }));
    pack.add_for(with_atlas(sky), ATLAS, atlas.into());
}

pub fn add_end(pack: &mut Overlaid, sheet: &Sheet) {
    add_sheet(pack, END_SHEET, sheet);
}

/// Puts the whole PNGs of the Overworld's sheet and the End's in the place of their headers.
pub fn fill_in_sheets(pack: &mut Pack, sky: &Sky, pngs: [Option<Vec<u8>>; 2]) {
    for (path, png) in [overworld_place(sky).path, END_SHEET].into_iter().zip(pngs) {
        let in_overlay = pack.paths().find(|stored| stored.ends_with(path)).map(String::from);
        if let (Some(path), Some(png)) = (in_overlay, png) {
            pack.insert(path, png);
        }
    }
}

/// Only its header, until [`fill_in_sheets`].
fn add_sheet(pack: &mut Overlaid, path: &str, sheet: &Sheet) {
    pack.add(path, sheet.header());
    // With any other strategy the game paints over the colour of see-through texels.
    let metadata = json!({ "texture": { "mipmap_strategy": "mean" } });
    pack.add(&format!("{path}.mcmeta"), format!("{metadata:#}\n").into());
}

pub fn add_moon(pack: &mut Overlaid, sky: &Sky, phases: &[RgbaImage; 8]) {
    let mut add = |releases: Releases, name: &str, picture: &RgbaImage| {
        if !releases.is_empty() {
            let png = sheet::encode_picture(picture, sky.compression);
            pack.add_for(releases, &format!("{ENVIRONMENT}/{name}.png"), png);
        }
    };
    for (name, picture) in day::MOON_PHASES.iter().zip(phases) {
        add(with_atlas(sky), &format!("celestial/moon/{name}"), picture);
    }
    add(sky.releases - with_atlas(sky), "moon_phases", &moon_grid(phases));
}

/// The game draws a cloud for each texel that is not clear (`CloudRenderer`).
pub fn hide_clouds(pack: &mut Overlaid, sky: &Sky) {
    let png = sheet::encode_picture(&RgbaImage::new(256, 256), sky.compression);
    pack.add(&format!("{ENVIRONMENT}/clouds.png"), png);
}

/// The phases in four columns and two rows, each as large as the largest.
fn moon_grid(phases: &[RgbaImage; 8]) -> RgbaImage {
    let side = phases.iter().map(|phase| phase.width().max(phase.height())).max().unwrap_or(1);
    let mut grid = RgbaImage::new(4 * side, 2 * side);
    for (index, phase) in (0..).zip(phases) {
        let cell = imageops::resize(phase, side, side, FilterType::Nearest);
        imageops::replace(&mut grid, &cell, (index % 4 * side).into(), (index / 4 * side).into());
    }
    grid
}
