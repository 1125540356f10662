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
    /// The padding, and each sprite's id, size and checksum.
    source: (u32, Vec<(String, UVec2)>, Vec<u32>),
}

impl Atlas {
    pub fn new(
        gpu: &Gpu,
        stack: &Stack,
        padding: u32,
        previous: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let sprites = celestial_sprites(stack);
        let sizes = sprites.iter().map(|(id, sprite)| Ok((id.to_string(), sprite.size()?)));
        let checksums = sprites.values().map(|sprite| match sprite {
            Sprite::Texture(file, part) => Ok(crc32fast::hash(&file.bytes()?)
                ^ crc32fast::hash(bytemuck::cast_slice(part.as_slice()))),
            Sprite::StandIn(..) => Ok(0),
        });
        let source =
            (padding, sizes.collect::<Result<Vec<_>>>()?, checksums.collect::<Result<_>>()?);
        if let Some(previous) = previous.filter(|atlas| atlas.source == source) {
            return Ok(previous.clone());
        }
        let stitched = stitch(&source.1, padding, MAX_SIDE);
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
    let strips = [cell.with_y(padding), cell.with_x(padding)]
        .into_iter()
        .flat_map(|strip| [(UVec2::ZERO, strip), (cell - strip, strip)]);
    for (corner, extent) in strips {
        let strip = RgbaImage::from_fn(extent.x, extent.y, |x, y| {
            let inside =
                (corner + UVec2::new(x, y)).saturating_sub(UVec2::splat(padding)).min(size - 1);
            picture[(inside.x, inside.y)]
        });
        gpu.write(texture, 0, place - padding + corner, &strip);
    }
}
