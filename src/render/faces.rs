//! Terrain as 26.4 hands it over: no attributes, but records in the texel buffer `TerrainVertexBuffer`.
//!
//! The layout is the one that `core/terrain.vsh` decodes in the tenth snapshot and after.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::game::sky::mesh::Vertex;

type Texel = [u32; 4];

/// A record for each face, and then the model quads that the faces name.
pub struct Faces {
    pub texels: Vec<Texel>,
    /// `BufferStartOffsets`: where the two kinds begin.
    pub starts: Vec2,
}

impl Faces {
    pub fn of(vertices: &[Vertex]) -> Self {
        let (mut texels, mut models) = (Vec::new(), Vec::new());
        let mut numbers = HashMap::new();
        for quad in vertices.as_chunks::<4>().0 {
            // A record places a block within 16 of the corner. The model takes up the rest.
            let block = quad[0].position.floor().rem_euclid(Vec3::splat(16.0));
            let model = quad.map(|corner| model_corner(corner.position - block, corner.uv));
            let number = *numbers.entry(model).or_insert_with(|| {
                models.push(model);
                models.len() as u32 - 1
            });
            let place = (block * 15.0 + 7.0).as_u8vec3().extend(0).to_array();
            let brightness = quad.map(|corner| corner.color[0]);
            let light = quad.map(|corner| corner.light.map(|level| level as u8));
            let [first, second] = bytemuck::cast::<_, [[u8; 4]; 2]>(light).map(u32::from_le_bytes);
            let white = u32::MAX;
            texels.push([u32::from_le_bytes(place), white, u32::from_le_bytes(brightness), first]);
            texels.push([second, number, 0, 0]);
        }
        let starts = Vec2::new(0.0, texels.len() as f32);
        texels.extend(models.as_flattened().as_flattened());
        Self { texels, starts }
    }
}

fn model_corner(position: Vec3, uv: Vec2) -> [Texel; 2] {
    let no_tint = u32::MAX;
    [position.extend(uv.x).to_array().map(f32::to_bits), [uv.y.to_bits(), no_tint, 0, 0]]
}
