//! A pack's shaders as wgpu pipelines.

use std::borrow::Cow;
use std::collections::HashMap;
use std::mem::offset_of;
use std::sync::Arc;

use rayon::prelude::*;
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, CompareFunction, VertexFormat};

use super::gpu::{COLOR, DEPTH, Gpu};
use crate::diagnostic::Span;
use crate::game::Pipeline;
use crate::game::sky::mesh::Vertex;
use crate::glsl::Sources;
use crate::glsl::translate::{self, Resource, ResourceKind};
use crate::pack::{Pack, Stack, Vanilla};
use crate::{Result, Rule};

/// How the game adds the sun, the moon and the stars.
pub const OVERLAY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::SrcAlpha,
        dst_factor: BlendFactor::One,
        ..BlendComponent::REPLACE
    },
    alpha: BlendComponent::REPLACE,
};

/// A pipeline to build, with the state that the game gives it.
#[derive(Clone, Default)]
pub struct Wanted {
    pub name: &'static str,
    pub pipeline: Pipeline,
    pub blend: Option<BlendState>,
    /// Whether it writes depth, if it tests depth at all.
    pub writes_depth: Option<bool>,
    pub two_sided: bool,
    /// Shaders of the preview's own, which no pack overrides.
    pub own_shaders: Option<Pack>,
}

pub struct Program {
    pub pipeline: wgpu::RenderPipeline,
    pub layout: wgpu::BindGroupLayout,
    pub resources: Vec<Resource>,
    /// The release and the text that it was made from.
    source: (&'static str, [String; 2]),
}

pub struct Programs(HashMap<&'static str, Arc<Program>>);

impl Programs {
    pub fn new(
        gpu: &Gpu,
        sources: &Sources,
        wanted: Vec<Wanted>,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let build = |wanted: &Wanted| {
            let vanilla = Vanilla::built_in(sources.stack.release);
            let own_stack = wanted.own_shaders.clone().map(|pack| Stack::new(&[pack], &vanilla));
            let own_sources = own_stack.as_ref().map(Sources::new);
            let previous = previous.and_then(|it| it.0.get(wanted.name));
            Ok((
                wanted.name,
                Program::new(gpu, own_sources.as_ref().unwrap_or(sources), wanted, previous)?,
            ))
        };
        let built: Vec<Result<_>> = wanted.par_iter().map(build).collect();
        built.into_iter().collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, name: &str) -> &Program {
        &self.0[name]
    }
}

impl Program {
    fn new(
        gpu: &Gpu,
        sources: &Sources,
        wanted: &Wanted,
        previous: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let release = sources.stack.release;
        let units = translate::units(sources, &wanted.pipeline)?;
        let source = (release.name, units.each_ref().map(|unit| unit.text.clone()));
        if let Some(previous) = previous.filter(|it| it.source == source) {
            return Ok(previous.clone());
        }
        let translate::Program { vertex, fragment, attributes, resources, .. } =
            translate::translate(&units, &wanted.pipeline, sources)?;

        let device = &gpu.device;
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|it| device.push_error_scope(it));
        let [vertex, fragment] = [vertex, fragment].map(|module| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let entries: Vec<_> = (0..)
            .zip(&resources)
            .map(|(binding, resource)| layout_entry(binding, resource))
            .collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        };
        let attributes: Vec<_> =
            (0..).zip(&attributes).map(|(location, name)| attribute(location, name)).collect();
        let array_stride = size_of::<Vertex>() as u64;
        let nearer = if release.sky.reversed_depth {
            CompareFunction::GreaterEqual
        } else {
            CompareFunction::LessEqual
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(wanted.name),
            layout: Some(&device.create_pipeline_layout(&layouts)),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride,
                    step_mode: Default::default(),
                    attributes: &attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend: wanted.blend, ..COLOR.into() })],
            }),
            // Frames are drawn upside down, which turns the winding round.
            primitive: wgpu::PrimitiveState {
                front_face: wgpu::FrontFace::Cw,
                cull_mode: (!wanted.two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: wanted.writes_depth.map(|writes| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(nearer),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let failures: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if let Some(cause) = failures.first() {
            let error = Rule::Preview
                .error(format!("{} cannot run the pipeline `{}`", gpu.name, wanted.name));
            let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            return Err(error.at(Span::of_file(&units[1].file().name)).note(cause).into());
        }
        Ok(Arc::new(Self { pipeline, layout, resources, source }))
    }
}

fn layout_entry(binding: u32, resource: &Resource) -> wgpu::BindGroupLayoutEntry {
    let ty = match resource.kind {
        ResourceKind::Block { .. } => BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        },
        ResourceKind::Texture(_) => BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        ResourceKind::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    };
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    }
}

fn attribute(shader_location: u32, name: &str) -> wgpu::VertexAttribute {
    let (offset, format) = match name {
        "Color" => (offset_of!(Vertex, color), VertexFormat::Unorm8x4),
        "UV0" => (offset_of!(Vertex, uv), VertexFormat::Float32x2),
        "UV2" => (offset_of!(Vertex, light), VertexFormat::Sint16x2),
        "Normal" => (offset_of!(Vertex, normal), VertexFormat::Snorm8x4),
        _ => (offset_of!(Vertex, position), VertexFormat::Float32x3),
    };
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}
