//! Copies a frame into the window. egui's own shader would halve a software GPU's frame rate.

use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};

use crate::render::Target;

const SHADER: &str = "
@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(linear) texel: vec2f }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let at = vec2f(vec2u(index & 1, index >> 1)) * 2.0;
    return Corner(vec4f(at * 2.0 - 1.0, 0.0, 1.0), at * vec2f(textureDimensions(frame)));
}

@fragment fn pixel(corner: Corner) -> @location(0) vec4f {
    return vec4f(textureLoad(frame, vec2i(corner.texel), 0).rgb, 1.0);
}";

pub struct Blitter(wgpu::RenderPipeline);

/// Draws one target.
#[derive(Clone)]
pub struct Blit(wgpu::RenderPipeline, wgpu::BindGroup);

impl Blitter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let options = wgpu::PipelineCompilationOptions::default;
        Self(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    pub fn of(&self, device: &wgpu::Device, target: &Target) -> Blit {
        let entries = &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(&target.color),
        }];
        let descriptor = wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.0.get_bind_group_layout(0),
            entries,
        };
        Blit(self.0.clone(), device.create_bind_group(&descriptor))
    }
}

impl Blit {
    pub fn into_area(self, area: Rect) -> PaintCallback {
        Callback::new_paint_callback(area, self)
    }
}

impl CallbackTrait for Blit {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1, &[]);
        pass.draw(0..3, 0..1);
    }
}
