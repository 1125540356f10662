//! Terrain as 26.4 hands it over: no attributes, but records in the texel buffer `TerrainVertexBuffer`.
//!
//! The layout is the one that `core/terrain.vsh` decodes in the tenth snapshot and after.

use glam::{Vec2, Vec3};

use super::gpu::{Gpu, Sampled};
use crate::world::{Face, MODELS, TOP};

type Texel = [u32; 4];

const WHITE: u32 = u32::MAX;
/// A record places a block within a section of this height, where we have one mesh for all heights.
const SECTION: u8 = 16;

/// A record for each face, and then the model quads that the faces name.
pub struct Faces {
    pub buffer: Sampled,
    /// `BufferStartOffsets`: where the two kinds begin.
    pub starts: Vec2,
}

impl Faces {
    pub fn new(gpu: &Gpu, faces: &[Face]) -> Self {
        let mut texels: Vec<Texel> = Vec::with_capacity(2 * faces.len());
        let mut quads = Vec::new();
        // Each model has a quad for each section that it is used in, which holds the section's height.
        let mut numbers = vec![[None; TOP as usize / SECTION as usize]; MODELS.len()];
        for face in faces {
            let section = face.place.y / SECTION;
            let number = &mut numbers[usize::from(face.model)][usize::from(section)];
            let number = *number.get_or_insert_with(|| {
                quads.push(model_quad(face, Vec3::Y * f32::from(section * SECTION)));
                quads.len() as u32 - 1
            });
            let place = (face.place % SECTION * 15 + 7).extend(0).to_array();
            let lights: [[u8; 4]; 2] = bytemuck::cast(face.lights);
            let [place, greys, first_lights, last_lights] =
                [place, face.greys, lights[0], lights[1]].map(u32::from_le_bytes);
            texels.extend([[place, WHITE, greys, first_lights], [last_lights, number, 0, 0]]);
        }
        let starts = Vec2::new(0.0, texels.len() as f32);
        texels.extend(quads.as_flattened().as_flattened());
        Self { buffer: gpu.texel_buffer(wgpu::TextureFormat::Rgba32Uint, texels), starts }
    }
}

fn model_quad(face: &Face, lift: Vec3) -> [[Texel; 2]; 4] {
    let model = face.model();
    std::array::from_fn(|corner| {
        let (position, uv) = (model.corners[corner] + lift, model.uvs[corner]);
        [position.extend(uv.x).to_array().map(f32::to_bits), [uv.y.to_bits(), WHITE, 0, 0]]
    })
}
