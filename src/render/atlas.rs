//! The celestials atlas, stitched as the game stitches it.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::gpu::{Gpu, Sampled};
use crate::game::sky::{MAX_SIDE, stitch};
use crate::pack::Stack;
use crate::pack::atlas::{Sprite, celestial_sprites};
use crate::{Diagnostic, Result};

pub struct Atlas {
    pub sampled: Sampled,
    /// Each sprite's opposite corners, from 0 to 1.
    corners: HashMap<String, [Vec2; 2]>,
    source: Source,
}

/// All that an atlas is made from, so that a reload can keep it.
#[derive(PartialEq)]
struct Source {
    padding: u32,
    /// Each sprite's id and size, as [`stitch`] takes them.
    sizes: Vec<(String, UVec2)>,
    checksums: Vec<u32>,
}

fn checksum(sprite: &Sprite) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    if let Sprite::Texture(file, part) = sprite {
        hasher.update(&file.bytes()?);
        hasher.update(bytemuck::cast_slice(part.as_slice()));
    }
    Ok(hasher.finalize())
}

impl Atlas {
    pub fn new(
        gpu: &Gpu,
        stack: &Stack,
        padding: u32,
        previous: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let sprites = celestial_sprites(stack);
        let mut source = Source { padding, sizes: Vec::new(), checksums: Vec::new() };
        for (id, sprite) in &sprites {
            source.sizes.push((id.to_string(), sprite.size()?));
            source.checksums.push(checksum(sprite)?);
        }
        if let Some(previous) = previous.filter(|atlas| atlas.source == source) {
            return Ok(previous.clone());
        }
        let stitched = stitch(&source.sizes, padding, MAX_SIDE);
        let stitched = stitched
            .ok_or_else(|| Diagnostic::error("the celestials atlas is too large for the game"))?;
        gpu.ensure_fits("the celestials atlas", stitched.size)?;

        let texture = gpu.picture_texture(stitched.size, 1);
        let mut corners = HashMap::new();
        for ((id, sprite), place) in sprites.iter().zip(stitched.places) {
            let Some(place) = place else { continue };
            let picture = sprite.picture()?;
            write_padded(gpu, &texture, place, padding, &picture);
            let ends = [place, place + UVec2::from(picture.dimensions())];
            corners.insert(id.to_string(), ends.map(|end| end.as_vec2() / stitched.size.as_vec2()));
        }
        let sampled =
            gpu.sampled(&texture, wgpu::FilterMode::Nearest, wgpu::AddressMode::ClampToEdge);
        Ok(Arc::new(Self { sampled, corners, source }))
    }

    /// The corners of one of the game's sprites, or of the one that it shows for a lost sprite.
    pub fn corners(&self, name: &str) -> [Vec2; 2] {
        let find = |name| self.corners.get(&format!("minecraft:{name}")).copied();
        find(name).or_else(|| find("missingno")).unwrap_or_default()
    }
}

/// The padding repeats the picture's outermost texels.
fn write_padded(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    place: UVec2,
    padding: u32,
    picture: &RgbaImage,
) {
    gpu.write(texture, 0, place, picture);
    let size = UVec2::from(picture.dimensions());
    let cell = size + 2 * padding;
    let (row, column) = (cell.with_y(padding), cell.with_x(padding));
    for (corner, extent) in
        [(UVec2::ZERO, row), (cell - row, row), (UVec2::ZERO, column), (cell - column, column)]
    {
        let strip = RgbaImage::from_fn(extent.x, extent.y, |x, y| {
            let inside =
                (corner + UVec2::new(x, y)).saturating_sub(UVec2::splat(padding)).min(size - 1);
            picture[(inside.x, inside.y)]
        });
        gpu.write(texture, 0, place - padding + corner, &strip);
    }
}
