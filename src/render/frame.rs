//! One frame under construction: its uniform blocks, and its draws.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::ops::Range;

use bytemuck::bytes_of;
use glam::{Mat4, UVec2, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages, LoadOp, StoreOp};

use super::Renderer;
use super::gpu::{Gpu, Sampled, Target};
use super::program::Program;
use crate::game::sky::mesh::Vertex;
use crate::game::sky::{Atmosphere, Scene, SkyRules, day};
use crate::glsl::translate::ResourceKind;

/// Enough for four blocks for each chunk at the longest render distance.
const UNIFORM_BYTES: u64 = 5 << 20;
/// No block of the game's is larger, and every GPU allows this alignment.
const SLOT_BYTES: usize = 256;

/// Vertices, and the order in which they make triangles.
#[derive(Clone)]
pub struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

// Each triangle starts with the corner that OpenGL ends on, from which both take `flat` values.
impl Shape {
    pub fn fan(gpu: &Gpu, vertices: &[Vertex]) -> Self {
        let indices: Vec<u32> =
            (2..vertices.len() as u32).flat_map(|last| [last, 0, last - 1]).collect();
        Self::indexed(gpu, vertices, &gpu.buffer(BufferUsages::INDEX, &indices))
    }

    pub fn quads(gpu: &Gpu, vertices: &[Vertex]) -> Self {
        Self::indexed(gpu, vertices, &Self::quad_indices(gpu, vertices.len() / 4))
    }

    pub fn quad_indices(gpu: &Gpu, quads: usize) -> wgpu::Buffer {
        let indices: Vec<u32> =
            (0..quads as u32).flat_map(|quad| [2, 0, 1, 0, 2, 3].map(|it| 4 * quad + it)).collect();
        gpu.buffer(BufferUsages::INDEX, &indices)
    }

    pub fn indexed(gpu: &Gpu, vertices: &[Vertex], indices: &wgpu::Buffer) -> Self {
        Self { vertices: gpu.buffer(BufferUsages::VERTEX, vertices), indices: indices.clone() }
    }

    pub fn all(&self) -> Range<u32> {
        0..self.indices.size() as u32 / 4
    }
}

pub struct Frame<'a> {
    renderer: &'a Renderer,
    pub scene: &'a Scene,
    pub rules: &'static SkyRules,
    pub atmosphere: Atmosphere,
    pub projection: Mat4,
    encoder: wgpu::CommandEncoder,
    pass: Option<wgpu::RenderPass<'static>>,
    program: Option<(&'a Program, wgpu::BindGroup)>,
    /// Starts with a slot of zeros, for blocks that nothing fills.
    uniforms: Vec<u8>,
    /// Where each block's latest values are.
    offsets: HashMap<&'static str, u32>,
}

impl<'a> Frame<'a> {
    pub fn uniform_buffer(gpu: &Gpu) -> wgpu::Buffer {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: UNIFORM_BYTES,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Starts with the blocks that every draw shares.
    pub fn new(renderer: &'a Renderer, scene: &'a Scene, size: UVec2) -> Self {
        let rules = &renderer.release.sky;
        let mut frame = Self {
            renderer,
            scene,
            rules,
            atmosphere: Atmosphere::of(scene, rules),
            projection: scene.projection(size.x as f32 / size.y as f32, rules),
            encoder: renderer.gpu.device.create_command_encoder(&Default::default()),
            pass: None,
            program: None,
            uniforms: vec![0; SLOT_BYTES],
            offsets: HashMap::new(),
        };
        let (fog, projection, block) =
            (frame.atmosphere.fog, frame.projection, scene.eye().floor());
        frame.set("Projection", &[("ProjMat", bytes_of(&projection))]);
        frame.set(
            "Fog",
            &[
                ("FogColor", bytes_of(&fog.color)),
                ("FogEnvironmentalStart", bytes_of(&fog.environmental[0])),
                ("FogEnvironmentalEnd", bytes_of(&fog.environmental[1])),
                ("FogRenderDistanceStart", bytes_of(&fog.render_distance[0])),
                ("FogRenderDistanceEnd", bytes_of(&fog.render_distance[1])),
                ("FogSkyEnd", bytes_of(&fog.sky_end)),
                ("FogCloudsEnd", bytes_of(&fog.clouds_end)),
            ],
        );
        frame.set(
            "Globals",
            &[
                ("CameraBlockPos", bytes_of(&block.as_ivec3())),
                ("CameraOffset", bytes_of(&(block - scene.eye()))),
                ("ScreenSize", bytes_of(&size.as_vec2())),
                ("GlintAlpha", bytes_of(&0.75_f32)),
                ("GameTime", bytes_of(&(day::time_of_day(scene.game_time) / day::TICKS as f32))),
                ("MenuBlurRadius", bytes_of(&5)),
            ],
        );
        frame
    }

    pub fn gpu(&self) -> &'a Gpu {
        &self.renderer.gpu
    }

    /// Fills a block for the draws that follow. What this release does not have is passed over.
    pub fn set(&mut self, name: &'static str, values: &[(&str, &[u8])]) {
        let Some(block) = self.renderer.release.block(name) else { return };
        let start = self.uniforms.len();
        self.uniforms.resize(start + SLOT_BYTES, 0);
        for (member, bytes) in
            values.iter().filter_map(|(name, bytes)| Some((block.member(name)?, bytes)))
        {
            self.uniforms[start + member.offset as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        self.offsets.insert(name, start as u32);
    }

    pub fn set_transforms(&mut self, model_view: Mat4, color: Vec4, offset: Vec3) {
        self.set(
            "DynamicTransforms",
            &[
                ("ModelViewMat", bytes_of(&model_view)),
                ("ColorModulator", bytes_of(&color)),
                ("ModelOffset", bytes_of(&offset)),
                ("TextureMat", bytes_of(&Mat4::IDENTITY)),
            ],
        );
    }

    /// Starts a pass that clears `target` to a colour, or else keeps its colours and tests depth.
    pub fn begin(&mut self, target: &Target, clear: Option<Vec4>) {
        self.pass = None;
        let color =
            |it: glam::DVec4| LoadOp::Clear(wgpu::Color { r: it.x, g: it.y, b: it.z, a: it.w });
        let ops = wgpu::Operations {
            load: clear.map_or(LoadOp::Load, |it| color(it.as_dvec4())),
            store: StoreOp::Store,
        };
        let farthest = wgpu::Operations {
            load: LoadOp::Clear(f32::from(!self.rules.reversed_depth)),
            store: StoreOp::Discard,
        };
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.color,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: clear.is_none().then_some(
                wgpu::RenderPassDepthStencilAttachment {
                    view: &target.depth,
                    depth_ops: Some(farthest),
                    stencil_ops: None,
                },
            ),
            ..Default::default()
        });
        self.pass = Some(pass.forget_lifetime());
    }

    /// Chooses the program for the draws that follow. As in OpenGL, any other sampler reads the first.
    pub fn use_program(&mut self, name: &str, first: &Sampled, lightmap: Option<&Sampled>) {
        let program = self.renderer.programs.get(name);
        let entries = (0..).zip(&program.resources).map(|(binding, resource)| {
            let sampled = lightmap.filter(|_| resource.name == "Sampler2").unwrap_or(first);
            let resource = match resource.kind {
                ResourceKind::Block { size } => {
                    let (buffer, size) = (&self.renderer.uniforms, NonZeroU64::new(size.into()));
                    BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
                }
                ResourceKind::Texture(_) => BindingResource::TextureView(&sampled.view),
                ResourceKind::Sampler => BindingResource::Sampler(&sampled.sampler),
            };
            wgpu::BindGroupEntry { binding, resource }
        });
        let descriptor = wgpu::BindGroupDescriptor {
            label: None,
            layout: &program.layout,
            entries: &entries.collect::<Vec<_>>(),
        };
        self.program = Some((program, self.gpu().device.create_bind_group(&descriptor)));
        self.pass.iter_mut().for_each(|pass| pass.set_pipeline(&program.pipeline));
    }

    /// Draws the triangles that `indices` of `shape` name.
    pub fn draw(&mut self, shape: &Shape, indices: Range<u32>) {
        let (Some(pass), Some((program, group))) = (&mut self.pass, &self.program) else { return };
        let blocks =
            program.resources.iter().filter(|it| matches!(it.kind, ResourceKind::Block { .. }));
        let offsets: Vec<u32> =
            blocks.map(|it| self.offsets.get(it.name.as_str()).copied().unwrap_or(0)).collect();
        pass.set_bind_group(0, group, &offsets);
        pass.set_vertex_buffer(0, shape.vertices.slice(..));
        pass.set_index_buffer(shape.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, 0, 0..1);
    }

    pub fn submit(mut self) {
        self.pass = None;
        let queue = &self.gpu().queue;
        queue.write_buffer(&self.renderer.uniforms, 0, &self.uniforms);
        queue.submit([self.encoder.finish()]);
    }
}
