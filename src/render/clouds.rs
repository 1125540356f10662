//! Clouds as the game hands them over: no attributes, but faces in the texel buffer `CloudFaces`.

use std::sync::Mutex;

use glam::IVec2;
use image::RgbaImage;

use super::batch::{Batch, Work};
use super::frame::Frame;
use super::roles;
use super::shape::{Shape, Topology};
use crate::Diagnostic;
use crate::pack::Stack;
use crate::pack::atlas::decode_texture;
use crate::sync::lock;
use crate::world::clouds::{self, Cover, Viewpoint};

const TEXTURE: &str = "assets/minecraft/textures/environment/clouds.png";

#[derive(Default)]
pub struct Clouds {
    cover: Cover,
    built: Mutex<Option<Built>>,
}

/// The faces that can be seen from one cell.
struct Built {
    cell: IVec2,
    viewpoint: Viewpoint,
    batch: Batch,
}

impl Clouds {
    /// As in the game, a texture that cannot be read leaves the sky clear (`CloudRenderer.prepare`).
    pub fn new(stack: &Stack, warnings: &mut Vec<Diagnostic>) -> Self {
        let Some(file) = stack.find(TEXTURE) else { return Self::default() };
        let texture = decode_texture(&file).unwrap_or_else(|error| {
            let message = format!("there are no clouds, because `{}` cannot be read", file.name());
            warnings.push(Diagnostic::warning(message).note(error.message));
            RgbaImage::new(1, 1)
        });
        Self { cover: Cover::Texture(texture), ..Self::default() }
    }

    pub fn work(&self, frame: &Frame) -> Work {
        let (cell, offset) = clouds::position(frame.scene);
        let viewpoint = Viewpoint::of(offset.y);
        let mut built = lock(&self.built);
        built.take_if(|built| built.cell != cell || built.viewpoint != viewpoint);
        let Built { batch, .. } = built.get_or_insert_with(|| {
            let faces = clouds::faces(&self.cover, cell, viewpoint);
            let corners = 0..4 * faces.len() as u32;
            let shape = Shape::without_attributes(frame.gpu, Topology::Quads, corners);
            let buffer = frame.gpu.texel_buffer(wgpu::TextureFormat::R8Sint, faces.concat());
            Built { cell, viewpoint, batch: Batch::of(shape).reading("CloudFaces", &buffer) }
        });
        batch
            .clone()
            .with("ModelViewMat", frame.scene.view())
            .with("CloudColor", frame.atmosphere.clouds)
            .with("CloudOffset", offset)
            .with("CellSize", clouds::CELL)
            .with("FogCloudsEnd", frame.atmosphere.fog.clouds_end.min(clouds::REACH))
            .playing(roles::CLOUDS)
    }
}
