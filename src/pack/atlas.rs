//! Atlas definitions, and the sprites that they give the celestials atlas.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::UVec2;
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};
use serde::Deserialize;

use super::json::{self, IdPattern};
use super::{Id, Resource, Stack};
use crate::game::sky::{MAX_SIDE, stand_in_sprite, vanilla_sprites};
use crate::{Diagnostic, Result, Rule};

const CELESTIALS: &str = "assets/minecraft/atlases/celestials.json";
const CELESTIAL_FOLDER: &str = "environment/celestial";

#[derive(Deserialize)]
pub struct Definition {
    pub sources: Vec<Source>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Source {
    #[serde(alias = "minecraft:single")]
    Single { resource: Id, sprite: Option<Id> },
    #[serde(alias = "minecraft:directory")]
    Directory { source: String, prefix: String },
    #[serde(alias = "minecraft:filter")]
    Filter { pattern: IdPattern },
    #[serde(alias = "minecraft:unstitch")]
    Unstitch { resource: Id, regions: Vec<Region>, divisor_x: Option<f64>, divisor_y: Option<f64> },
    #[serde(alias = "minecraft:paletted_permutations")]
    PalettedPermutations { textures: Vec<Id>, palette_key: Id, permutations: BTreeMap<String, Id> },
}

#[derive(Deserialize)]
pub struct Region {
    sprite: Id,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// Where a sprite's picture comes from.
#[derive(Clone)]
pub enum Sprite<'a> {
    /// A texture, or the part of it given as shares of its left, top, width and height.
    Texture(Resource<'a>, Option<[f64; 4]>),
    /// One of the game's own, by its id and size, with no jar at hand.
    StandIn(String, UVec2),
}

/// The sprites of the celestials atlas by id. Definitions that the game would skip are skipped.
pub fn celestial_sprites(stack: &Stack) -> BTreeMap<Id, Sprite<'_>> {
    let mut sprites = BTreeMap::new();
    for (path, size) in vanilla_sprites() {
        let id = Id { namespace: "minecraft".into(), path: path.clone() };
        sprites.insert(id, Sprite::StandIn(path, size));
    }
    let own = stack.find_all(CELESTIALS).filter(|file| !file.is_vanilla).collect::<Vec<_>>();
    let own = own.iter().rev().filter_map(|file| read_definition(file).ok());
    let first = Source::Directory { source: CELESTIAL_FOLDER.into(), prefix: String::new() };
    for source in [first].into_iter().chain(own.flat_map(|definition| definition.sources)) {
        source.apply(stack, &mut sprites);
    }
    sprites
}

pub fn read_definition(file: &Resource) -> Result<Definition> {
    json::parse(&file.text()?, Rule::Atlas)
}

impl Source {
    fn apply<'a>(self, stack: &'a Stack, sprites: &mut BTreeMap<Id, Sprite<'a>>) {
        let sprite = |id: &Id, part| Some(Sprite::Texture(stack.find(&texture_file(id))?, part));
        match self {
            Self::Single { resource, sprite: id } => {
                sprites.extend(sprite(&resource, None).map(|it| (id.unwrap_or(resource), it)));
            }
            Self::Directory { source, prefix } => {
                let folder = format!("textures/{source}/");
                sprites.extend(stack.list(&folder).iter().filter_map(|file| {
                    let id = Id::of_file(file, &folder, ".png")?;
                    let sprite = Sprite::Texture(stack.find(file)?, None);
                    Some((Id { path: format!("{prefix}{}", id.path), ..id }, sprite))
                }));
            }
            Self::Filter { pattern } => sprites.retain(|id, _| {
                !(pattern.matches_namespace(&id.namespace) && pattern.matches_path(&id.path))
            }),
            Self::Unstitch { resource, regions, divisor_x, divisor_y } => {
                let (across, down) = (divisor_x.unwrap_or(1.0), divisor_y.unwrap_or(1.0));
                sprites.extend(regions.into_iter().filter_map(|it| {
                    let part = [it.x / across, it.y / down, it.width / across, it.height / down];
                    Some((it.sprite, sprite(&resource, Some(part))?))
                }));
            }
            // These are named with a suffix, so none of them is drawn in the sky.
            Self::PalettedPermutations { .. } => {}
        }
    }
}

pub fn texture_file(id: &Id) -> String {
    id.file("textures/", ".png")
}

impl Sprite<'_> {
    /// The size that the sprite takes in the atlas, read from the header.
    pub fn size(&self) -> Result<UVec2> {
        match self {
            Self::StandIn(_, size) => Ok(*size),
            Self::Texture(file, part) => {
                let header = file.header()?;
                let mut decoder = png::Decoder::new(Cursor::new(header.as_slice()));
                let size =
                    decoder.read_header_info().map_err(|cause| not_a_png(file, cause))?.size();
                Ok(frame(file, *part, size.into()).1)
            }
        }
    }

    /// The picture, or its first frame if it is animated.
    pub fn picture(&self) -> Result<RgbaImage> {
        match self {
            Self::StandIn(id, _) => Ok(DynamicImage::from(stand_in_sprite(id)).into_rgba8()),
            Self::Texture(file, part) => {
                let whole = decode_texture(file)?;
                let (corner, size) = frame(file, *part, whole.dimensions().into());
                if size == whole.dimensions().into() {
                    return Ok(whole);
                }
                Ok(image::imageops::crop_imm(&whole, corner.x, corner.y, size.x, size.y).to_image())
            }
        }
    }
}

/// The game reads textures as PNG, whatever their name says.
pub fn decode_texture(file: &Resource) -> Result<RgbaImage> {
    let bytes = file.bytes()?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes.as_slice()), ImageFormat::Png);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(4 * u64::from(MAX_SIDE).pow(2));
    reader.limits(limits);
    Ok(reader.decode().map_err(|cause| not_a_png(file, cause))?.into_rgba8())
}

fn not_a_png(file: &Resource, cause: impl ToString) -> Diagnostic {
    Diagnostic::cannot("read", file.name(), "it is not a whole PNG").note(cause.to_string())
}

/// The corner and the size of what the atlas holds of a texture.
fn frame(file: &Resource, part: Option<[f64; 4]>, whole: UVec2) -> (UVec2, UVec2) {
    if let Some([x, y, width, height]) = part {
        let scaled = |x, y| (glam::DVec2::new(x, y) * whole.as_dvec2()).as_uvec2();
        let corner = scaled(x, y).min(whole - 1);
        return (corner, scaled(width, height).clamp(UVec2::ONE, whole - corner));
    }
    let metadata = file.metadata().unwrap_or_default();
    let animation = &metadata["animation"];
    let side = |key| animation[key].as_f64().map(|side| side as u32);
    let size = match (side("width"), side("height")) {
        (None, None) if animation.is_object() => UVec2::splat(whole.min_element()),
        (width, height) => UVec2::new(width.unwrap_or(whole.x), height.unwrap_or(whole.y)),
    };
    (UVec2::ZERO, size.clamp(UVec2::ONE, whole))
}
