//! A plain texture of the packs, outside any atlas.

use image::{DynamicImage, RgbImage};
use wgpu::{AddressMode, FilterMode};

use super::gpu::{Gpu, Sampled};
use crate::Result;
use crate::pack::Stack;
use crate::pack::atlas::decode_texture;

#[derive(Clone)]
pub struct Texture {
    pub sampled: Sampled,
    /// `None` for a picture of our own.
    source: Option<Source>,
}

#[derive(Clone, Copy, PartialEq)]
struct Source {
    checksum: u32,
    filter: FilterMode,
    edge: AddressMode,
}

/// A texture to load.
pub struct Named {
    pub path: &'static str,
    /// What shows where neither a pack nor a jar has it.
    pub stand_in: fn() -> RgbImage,
    pub honours_blur: bool,
}

impl Texture {
    /// It is nearest and repeats, unless its `.mcmeta` has `blur` or `clamp` (`SimpleTexture`).
    pub fn load(gpu: &Gpu, stack: &Stack, named: &Named, previous: Option<&Self>) -> Result<Self> {
        let Some(file) = stack.find(named.path) else {
            let picture = DynamicImage::from((named.stand_in)()).into_rgba8();
            return Ok(Self { sampled: gpu.tiled(&picture), source: None });
        };
        let metadata = file.metadata().unwrap_or_default();
        let is_blurred = named.honours_blur && metadata["texture"]["blur"] == true;
        let is_clamped = metadata["texture"]["clamp"] == true;
        let source = Source {
            checksum: crc32fast::hash(&file.bytes()?),
            filter: if is_blurred { FilterMode::Linear } else { FilterMode::Nearest },
            edge: if is_clamped { AddressMode::ClampToEdge } else { AddressMode::Repeat },
        };
        if let Some(previous) = previous.filter(|previous| previous.source == Some(source)) {
            return Ok(previous.clone());
        }
        let picture = decode_texture(&file)?;
        gpu.ensure_fits(&format!("`{}`", file.name()), picture.dimensions().into())?;
        let sampled = gpu.sampled(&gpu.upload(&picture), source.filter, source.edge);
        Ok(Self { sampled, source: Some(source) })
    }
}
