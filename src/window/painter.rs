//! Draws egui's text and shapes with a plain shader.
//!
//! egui's own has branches for dithering and for filtering by hand. A software GPU runs them all,
//! for every pixel, and then spends as long on the panel as on the picture beside it.

use std::sync::Arc;

use eframe::egui::epaint::{ClippedShape, Mesh, Primitive};
use eframe::egui::mutex::RwLock;
use eframe::egui::{Context, FullOutput, PaintCallbackInfo, Plugin, Shape, TextureId};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, Renderer};
use wgpu::{BindingResource, BufferUsages, FilterMode};

use super::blit::Shader;
use crate::render::Gpu;

const SHADER: &str = "
@group(0) @binding(0) var font: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(linear) color: vec4f,
}

@vertex fn corner(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0), uv, color);
}

@fragment fn pixel(corner: Corner) -> @location(0) vec4f {
    return corner.color * textureSampleLevel(font, smoothly, corner.uv, 0.0);
}";

#[derive(Clone)]
pub struct Painter {
    gpu: Gpu,
    shader: Shader,
    sampler: wgpu::Sampler,
    /// It holds the texture of the font, which also has the white of all plain shapes.
    egui: Arc<RwLock<Renderer>>,
}

struct Painted {
    painter: Painter,
    mesh: Mesh,
}

impl Painter {
    pub fn new(gpu: &Gpu, egui: &RenderState) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { blend, ..egui.target_format.into() };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        });
        let shader = Shader::new(&gpu.device, SHADER, &attributes, target);
        Self { gpu: gpu.clone(), shader, sampler, egui: egui.renderer.clone() }
    }
}

impl Plugin for Painter {
    fn debug_name(&self) -> &'static str {
        "painter"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let shapes = std::mem::take(&mut output.shapes);
        for clipped in context.tessellate(shapes, output.pixels_per_point) {
            let shape = match clipped.primitive {
                Primitive::Mesh(mesh) if mesh.texture_id == TextureId::default() => {
                    let painted = Painted { painter: self.clone(), mesh };
                    Callback::new_paint_callback(context.viewport_rect(), painted).into()
                }
                Primitive::Mesh(picture) => Shape::mesh(picture),
                Primitive::Callback(callback) => Shape::Callback(callback),
                Primitive::Clear(area) => Shape::Clear(area),
            };
            output.shapes.push(ClippedShape::new(clipped.clip_rect, shape));
        }
    }
}

impl CallbackTrait for Painted {
    fn paint(
        &self,
        info: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        let Painter { gpu, shader, sampler, egui } = &self.painter;
        let font = egui.read().texture(&self.mesh.texture_id).and_then(|font| font.texture.clone());
        let Some(font) = font else { return };
        let font = font.create_view(&Default::default());
        let resources = [BindingResource::TextureView(&font), BindingResource::Sampler(sampler)];

        let mut vertices = self.mesh.vertices.clone();
        for vertex in &mut vertices {
            vertex.pos = (vertex.pos.to_vec2() / info.viewport.size()).to_pos2();
        }
        let indices = gpu.buffer(BufferUsages::INDEX, &self.mesh.indices);
        shader.bind(&gpu.device, resources, pass);
        pass.set_vertex_buffer(0, gpu.buffer(BufferUsages::VERTEX, &vertices).slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.mesh.indices.len() as u32, 0, 0..1);
    }
}
