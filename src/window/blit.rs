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

/// A WGSL shader that draws within egui's pass.
#[derive(Clone)]
pub struct Shader(wgpu::RenderPipeline);

impl Shader {
    /// `attributes` lie one after another, and fill a vertex.
    pub fn new(
        device: &wgpu::Device,
        source: &str,
        attributes: &[wgpu::VertexAttribute],
        target: wgpu::ColorTargetState,
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let vertices = attributes.last().map(|last| wgpu::VertexBufferLayout {
            array_stride: last.offset + last.format.size(),
            step_mode: Default::default(),
            attributes,
        });
        Self(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[vertices],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// Has `pass` draw with this shader, and with `resources` at the bindings from 0 on.
    pub fn bind<'a>(
        &self,
        device: &wgpu::Device,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
        pass: &mut wgpu::RenderPass,
    ) {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.0.get_bind_group_layout(0),
            entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
        });
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &group, &[]);
    }
}

#[derive(Clone)]
pub struct Blitter {
    device: wgpu::Device,
    shader: Shader,
}

struct Blit {
    blitter: Blitter,
    frame: wgpu::TextureView,
}

impl Blitter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { device: device.clone(), shader: Shader::new(device, SHADER, &[], format.into()) }
    }

    /// What stretches `target` over `area`.
    pub fn blit(&self, target: &Target, area: Rect) -> PaintCallback {
        let blit = Blit { blitter: self.clone(), frame: target.color.clone() };
        Callback::new_paint_callback(area, blit)
    }
}

impl CallbackTrait for Blit {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        let Blitter { device, shader } = &self.blitter;
        shader.bind(device, [wgpu::BindingResource::TextureView(&self.frame)], pass);
        pass.draw(0..3, 0..1);
    }
}
