//! A frame's work, gathered first so that one buffer of the right size can hold all its uniforms.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use wgpu::{BindingResource, BufferUsages, LoadOp, StoreOp};

use super::compiled::Compiled;
use super::gpu::{Gpu, Sampled, Target};
use super::shape::Shape;
use crate::glsl::translate::ResourceKind;

/// Every GPU allows a block to start at a multiple of 256 bytes.
const ALIGNMENT_WORDS: usize = 64;

#[derive(Default)]
pub struct Commands {
    steps: Vec<Step>,
    words: Vec<u32>,
    /// Where each block's latest values are, so that draws can share them.
    latest: HashMap<String, Range<usize>>,
}

enum Step {
    Pass(Pass),
    Copy { from: wgpu::Texture, to: wgpu::Texture },
}

struct Pass {
    colors: Vec<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
    clear: Clear,
    calls: Vec<Call>,
}

/// What a pass starts with. `None` keeps what is there.
#[derive(Clone, Copy, Default)]
pub struct Clear {
    pub color: Option<Vec4>,
    pub depth: Option<f32>,
}

pub struct Call {
    pub program: Arc<Compiled>,
    pub pipeline: wgpu::RenderPipeline,
    /// One for each of the program's textures and samplers.
    pub textures: Vec<Sampled>,
    /// One for each of the program's blocks, in bytes.
    pub offsets: Vec<u32>,
    pub shape: Shape,
}

impl Commands {
    /// Stores the block `name`, cut or padded to `size` bytes, and gives its offset.
    pub fn store(&mut self, name: &str, mut words: Vec<u32>, size: u32) -> u32 {
        words.resize(size as usize / 4, 0);
        let known = self.latest.get(name).filter(|&place| self.words[place.clone()] == words);
        if let Some(place) = known {
            return 4 * place.start as u32;
        }
        let start = self.words.len().next_multiple_of(ALIGNMENT_WORDS);
        self.words.resize(start, 0);
        self.words.extend(words);
        self.latest.insert(name.into(), start..self.words.len());
        4 * start as u32
    }

    pub fn begin(&mut self, colors: &[&Target], depth: Option<&Target>, clear: Clear) {
        self.steps.push(Step::Pass(Pass {
            colors: colors.iter().map(|target| target.color.clone()).collect(),
            depth: depth.map(|target| target.depth.clone()),
            clear,
            calls: Vec::new(),
        }));
    }

    /// Adds to the pass that was begun last.
    pub fn call(&mut self, call: Call) {
        if let Some(Step::Pass(pass)) = self.steps.last_mut() {
            pass.calls.push(call);
        }
    }

    /// Ends the pass, and copies a texture whole.
    pub fn copy(&mut self, from: &wgpu::Texture, to: &wgpu::Texture) {
        self.steps.push(Step::Copy { from: from.clone(), to: to.clone() });
    }

    pub fn submit(self, gpu: &Gpu) {
        let uniforms = gpu.buffer(BufferUsages::UNIFORM, &self.words);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for step in &self.steps {
            match step {
                Step::Pass(pass) => pass.encode(gpu, &uniforms, &mut encoder),
                Step::Copy { from, to } => {
                    let size = from.size();
                    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), size);
                }
            }
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

impl Pass {
    fn encode(&self, gpu: &Gpu, uniforms: &wgpu::Buffer, encoder: &mut wgpu::CommandEncoder) {
        let color = self.clear.color.map(|color| {
            let [r, g, b, a] = color.as_dvec4().to_array();
            wgpu::Color { r, g, b, a }
        });
        let attach = |view| {
            let ops = operations(color);
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        };
        let depth = self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(self.clear.depth)),
            stencil_ops: None,
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &self.colors.iter().map(attach).collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            ..Default::default()
        });
        let binds_alike = |one: &Call, other: &Call| {
            one.pipeline == other.pipeline && one.textures == other.textures
        };
        for calls in self.calls.chunk_by(binds_alike) {
            let group = calls[0].bind_group(gpu, uniforms);
            pass.set_pipeline(&calls[0].pipeline);
            for call in calls {
                pass.set_bind_group(0, &group, &call.offsets);
                pass.set_vertex_buffer(0, call.shape.vertices.slice(..));
                pass.set_index_buffer(call.shape.indices.slice(..), wgpu::IndexFormat::Uint32);
                for range in &call.shape.ranges {
                    pass.draw_indexed(range.clone(), 0, 0..1);
                }
            }
        }
    }
}

fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
    wgpu::Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store }
}

impl Call {
    fn bind_group(&self, gpu: &Gpu, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
        let mut textures = self.textures.iter();
        let entries = (0..).zip(&self.program.resources).filter_map(|(binding, resource)| {
            let resource = match resource.kind {
                ResourceKind::Block { size } => {
                    let size = NonZeroU64::new(size.into());
                    BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
                }
                ResourceKind::Texture(_) | ResourceKind::CubeMap => {
                    BindingResource::TextureView(&textures.next()?.view)
                }
                ResourceKind::Sampler => BindingResource::Sampler(&textures.next()?.sampler),
            };
            Some(wgpu::BindGroupEntry { binding, resource })
        });
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.program.layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}
