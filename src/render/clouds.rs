//! Clouds as the game hands them over: no attributes, but faces in the texel buffer `CloudFaces`.

use std::sync::Mutex;

use glam::IVec2;

use super::batch::{Batch, Work};
use super::frame::Frame;
use super::roles;
use super::shape::Shape;
use crate::glsl::lock;
use crate::world::clouds::{self, Viewpoint};

#[derive(Default)]
pub struct Clouds {
    /// With the cell and the side that their faces were chosen for.
    built: Mutex<Option<((IVec2, Viewpoint), Batch)>>,
}

impl Clouds {
    pub fn work(&self, frame: &Frame) -> Work {
        let (cell, offset) = clouds::position(frame.scene);
        let seen_from = (cell, Viewpoint::of(offset.y));
        let mut built = lock(&self.built);
        built.take_if(|(before, _)| *before != seen_from);
        let (_, batch) = built.get_or_insert_with(|| {
            let faces = clouds::faces(cell, seen_from.1);
            let shape = Shape::without_attributes(frame.gpu, faces.len());
            let buffer = frame.gpu.texel_buffer(wgpu::TextureFormat::R8Sint, faces.concat());
            (seen_from, Batch::of(shape).reading("CloudFaces", &buffer))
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
