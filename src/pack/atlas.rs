//! Atlas definitions, and the sprites that they give the celestials atlas.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};
use image::{DynamicImage, RgbaImage};

use super::json::{Json, Located, Syntax};
use super::pattern::IdPattern;
pub use super::texture::decode as decode_texture;
use super::texture::{self, Animation};
use super::{Id, Resource, Stack};
use crate::diagnostic::Span;
use crate::game::Release;
use crate::game::sky::{stand_in_sprite, vanilla_sprites};
use crate::{Result, Rule};

const CELESTIALS: &str = "assets/minecraft/atlases/celestials.json";
const CELESTIAL_FOLDER: &str = "environment/celestial";
/// The most `directory` and `filter` sources in one definition of the celestials. Each of them
/// goes through all files or all sprites.
const MAX_SWEEPS: usize = 256;
const TYPES: [&str; 5] = [
    "minecraft:single",
    "minecraft:directory",
    "minecraft:filter",
    "minecraft:unstitch",
    "minecraft:paletted_permutations",
];

/// One entry of a definition's `sources` (`SpriteSources`).
pub(crate) enum Source {
    Single {
        resource: Located<Id>,
        sprite: Option<Id>,
    },
    Directory {
        source: String,
        prefix: String,
    },
    Filter(IdPattern),
    Unstitch {
        resource: Located<Id>,
        regions: Vec<Region>,
    },
    /// Its sprites are named with a suffix, so none of them is drawn in the sky.
    PalettedPermutations,
}

pub(crate) struct Region {
    sprite: Id,
    part: Part,
}

/// A rectangle in a texture, in shares of the texture's width and height.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    corner: DVec2,
    size: DVec2,
}

/// Where a sprite's picture comes from.
#[derive(Clone)]
pub enum Sprite<'a> {
    /// A texture, or a part of it.
    Texture(Resource<'a>, Option<Part>),
    /// One of the game's own, by its id and size, with no jar at hand.
    StandIn(String, UVec2),
}

/// The sprites of the celestials atlas by id. Definitions that the game would skip are skipped.
pub fn celestial_sprites(stack: &Stack) -> BTreeMap<Id, Sprite<'_>> {
    let mut sprites = BTreeMap::new();
    for (path, size) in vanilla_sprites() {
        sprites.insert(Id::minecraft(&path), Sprite::StandIn(path, size));
    }
    Source::Directory { source: CELESTIAL_FOLDER.into(), prefix: String::new() }
        .apply(stack, &mut sprites);
    let own: Vec<_> = stack.find_all(CELESTIALS).filter(|file| !file.is_vanilla).collect();
    for file in own.iter().rev() {
        for source in read_definition(file, stack.release).unwrap_or_default() {
            source.apply(stack, &mut sprites);
        }
    }
    sprites
}

pub(crate) fn read_definition(file: &Resource, release: &Release) -> Result<Vec<Source>> {
    let json = file.json(Syntax::lenient_if(release.loader.textures.atlases_are_lenient))?;
    let sources = read_sources(&json)?;
    let is_sweep =
        |source: &&Source| matches!(source, Source::Directory { .. } | Source::Filter(_));
    if file.path().ends_with(CELESTIALS) && sources.iter().filter(is_sweep).count() > MAX_SWEEPS {
        let message = format!("there are more than {MAX_SWEEPS} `directory` and `filter` sources");
        return Err(Rule::Limit.error(message).at(Span::of_file(file.name())).into());
    }
    Ok(sources)
}

pub(crate) fn read_sources(definition: &Json) -> Result<Vec<Source>> {
    definition.require("sources")?.each(Source::read)
}

impl Source {
    fn read(json: &Json) -> Result<Self> {
        let kind = json.require("type")?;
        let string = |key| json.require(key)?.string().map(String::from);
        let known = TYPES.map(|name| name.trim_start_matches("minecraft:"));
        let known = if kind.string()?.contains(':') { TYPES } else { known };
        Ok(match kind.one_of(&known)?.trim_start_matches("minecraft:") {
            "single" => Self::Single {
                resource: json.require("resource")?.id()?,
                sprite: json.optional("sprite", Json::id)?.map(|id| id.value),
            },
            "directory" => Self::Directory { source: string("source")?, prefix: string("prefix")? },
            "filter" => Self::Filter(IdPattern::read(json.require("pattern")?)?),
            "unstitch" => {
                let divisor =
                    |key| json.optional(key, Json::number).map(|given| given.unwrap_or(1.0));
                let divisors = DVec2::new(divisor("divisor_x")?, divisor("divisor_y")?);
                Self::Unstitch {
                    resource: json.require("resource")?.id()?,
                    regions: json.require("regions")?.each(|json| Region::read(json, divisors))?,
                }
            }
            _ => {
                json.require("textures")?.each(Json::id)?;
                json.require("palette_key")?.id()?;
                for permutation in json.require("permutations")?.entries()? {
                    permutation.value.id()?;
                }
                Self::PalettedPermutations
            }
        })
    }

    fn apply<'a>(self, stack: &'a Stack, sprites: &mut BTreeMap<Id, Sprite<'a>>) {
        match self {
            Self::Single { resource, sprite } => {
                if let Some(file) = stack.find(&texture_file(&resource)) {
                    sprites.insert(sprite.unwrap_or(resource.value), Sprite::Texture(file, None));
                }
            }
            Self::Directory { source, prefix } => {
                let folder = format!("textures/{source}/");
                sprites.extend(stack.list(&folder).iter().filter_map(|file| {
                    let id = Id::of_file(file, &folder, ".png")?;
                    let sprite = Sprite::Texture(stack.find(file)?, None);
                    Some((Id { path: format!("{prefix}{}", id.path), ..id }, sprite))
                }));
            }
            Self::Filter(pattern) => sprites.retain(|id, _| {
                !(pattern.matches_namespace(&id.namespace) && pattern.matches_path(&id.path))
            }),
            Self::Unstitch { resource, regions } => {
                let Some(file) = stack.find(&texture_file(&resource)) else { return };
                for Region { sprite, part } in regions {
                    sprites.insert(sprite, Sprite::Texture(file.clone(), Some(part)));
                }
            }
            Self::PalettedPermutations => {}
        }
    }
}

impl Region {
    fn read(json: &Json, divisors: DVec2) -> Result<Self> {
        let number = |key| json.require(key)?.number();
        let part = Part {
            corner: DVec2::new(number("x")?, number("y")?) / divisors,
            size: DVec2::new(number("width")?, number("height")?) / divisors,
        };
        Ok(Self { sprite: json.require("sprite")?.id()?.value, part })
    }
}

pub(crate) fn texture_file(id: &Id) -> String {
    id.file("textures/", ".png")
}

impl Sprite<'_> {
    /// The size that the sprite takes in the atlas, read from the header.
    pub fn size(&self) -> Result<UVec2> {
        match self {
            Self::StandIn(_, size) => Ok(*size),
            Self::Texture(file, part) => Ok(Frame::of(file, *part, texture::size(file)?)?.size),
        }
    }

    /// The picture, or its first frame if it is animated.
    pub fn picture(&self) -> Result<RgbaImage> {
        match self {
            Self::StandIn(id, _) => Ok(DynamicImage::from(stand_in_sprite(id)).into_rgba8()),
            Self::Texture(file, part) => {
                let whole = texture::decode(file)?;
                let Frame { corner, size } = Frame::of(file, *part, whole.dimensions().into())?;
                if size == whole.dimensions().into() {
                    return Ok(whole);
                }
                Ok(image::imageops::crop_imm(&whole, corner.x, corner.y, size.x, size.y).to_image())
            }
        }
    }
}

/// What the atlas holds of a texture.
struct Frame {
    corner: UVec2,
    size: UVec2,
}

impl Frame {
    fn of(file: &Resource, part: Option<Part>, whole: UVec2) -> Result<Self> {
        if let Some(part) = part {
            let scaled = |share: DVec2| (share * whole.as_dvec2()).as_uvec2();
            let corner = scaled(part.corner).min(whole - 1);
            let size = scaled(part.size).clamp(UVec2::ONE, whole - corner);
            return Ok(Self { corner, size });
        }
        let animation = match file.texture_metadata()? {
            Some(metadata) => Animation::read(&metadata)?,
            None => None,
        };
        let size = animation.map_or(Ok(whole), |animation| animation.frame_size(whole))?;
        Ok(Self { corner: UVec2::ZERO, size })
    }
}
