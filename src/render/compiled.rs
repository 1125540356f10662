//! A pair of shaders on the device, with a wgpu pipeline for each state that it is drawn in.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Mutex;

use naga::ScalarKind;
use wgpu::{BindingType, ColorWrites, CompareFunction, SamplerBindingType, TextureSampleType};

use super::gpu::{DEPTH, Gpu};
use super::shape::{VERTEX_BYTES, attribute};
use super::state::{Output, State};
use crate::game::tables::{Channels, DepthTest};
use crate::glsl::translate::{self, Loose, Resource, ResourceKind};
use crate::sync::lock;

pub struct Compiled {
    pub layout: wgpu::BindGroupLayout,
    pub resources: Vec<Resource>,
    pub loose: Vec<Loose>,
    vertex: wgpu::ShaderModule,
    fragment: wgpu::ShaderModule,
    attributes: Vec<wgpu::VertexAttribute>,
    reversed_depth: bool,
    pipelines: Mutex<HashMap<State, wgpu::RenderPipeline>>,
}

impl Compiled {
    /// Builds the pipeline for `state` at once. The error is the device's reason.
    pub fn new(
        gpu: &Gpu,
        program: translate::Program,
        state: State,
        reversed_depth: bool,
        unfiltered: &[String],
    ) -> Result<Self, String> {
        let device = &gpu.device;
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|filter| device.push_error_scope(filter));
        let [vertex, fragment] = [program.vertex, program.fragment].map(|module| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let entry = |(binding, resource): (u32, &Resource)| {
            layout_entry(binding, resource.kind, !unfiltered.contains(&resource.name))
        };
        let entries: Vec<_> = (0..).zip(&program.resources).map(entry).collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let attributes = (0..).zip(&program.attributes).map(|(at, name)| attribute(at, name));
        let compiled = Self {
            layout,
            attributes: attributes.collect(),
            resources: program.resources,
            loose: program.loose,
            vertex,
            fragment,
            reversed_depth,
            pipelines: Mutex::default(),
        };
        compiled.pipeline(gpu, state);
        let failures: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        match failures.first() {
            Some(cause) => Err(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ")),
            None => Ok(compiled),
        }
    }

    pub fn pipeline(&self, gpu: &Gpu, state: State) -> wgpu::RenderPipeline {
        let mut pipelines = lock(&self.pipelines);
        pipelines.entry(state).or_insert_with(|| self.build(&gpu.device, state)).clone()
    }

    fn build(&self, device: &wgpu::Device, state: State) -> wgpu::RenderPipeline {
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layout)],
            ..Default::default()
        };
        let compare = match state.depth {
            DepthTest::Off | DepthTest::Always => CompareFunction::Always,
            DepthTest::Equal => CompareFunction::Equal,
            DepthTest::Nearer if self.reversed_depth => CompareFunction::GreaterEqual,
            DepthTest::Nearer => CompareFunction::LessEqual,
        };
        let nearer = if self.reversed_depth { 1 } else { -1 };
        let [slope, constant] = state.depth_bias.map(|bias| nearer * i32::from(bias));
        let write_mask = match state.channels {
            Channels::All => ColorWrites::ALL,
            Channels::Color => ColorWrites::COLOR,
            Channels::None => ColorWrites::empty(),
        };
        let target =
            |&format| Some(wgpu::ColorTargetState { format, blend: state.blend, write_mask });
        let targets: Vec<_> = state.output.formats().iter().map(target).collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layouts)),
            vertex: wgpu::VertexState {
                module: &self.vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: VERTEX_BYTES,
                    step_mode: Default::default(),
                    attributes: &self.attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            // Frames are drawn upside down, which turns the winding round.
            primitive: wgpu::PrimitiveState {
                topology: state.topology,
                front_face: wgpu::FrontFace::Cw,
                cull_mode: (!state.two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: (state.output != Output::Flat).then_some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(state.writes_depth),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: wgpu::DepthBiasState { constant, slope_scale: slope as f32, clamp: 0.0 },
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn layout_entry(binding: u32, kind: ResourceKind, filterable: bool) -> wgpu::BindGroupLayoutEntry {
    let ty = match kind {
        ResourceKind::Block { .. } => BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        },
        ResourceKind::Texture(texels) => BindingType::Texture {
            sample_type: match texels {
                ScalarKind::Sint => TextureSampleType::Sint,
                ScalarKind::Uint => TextureSampleType::Uint,
                _ => TextureSampleType::Float { filterable },
            },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        ResourceKind::CubeMap => BindingType::Texture {
            sample_type: TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::Cube,
            multisampled: false,
        },
        ResourceKind::Sampler if filterable => BindingType::Sampler(SamplerBindingType::Filtering),
        ResourceKind::Sampler => BindingType::Sampler(SamplerBindingType::NonFiltering),
    };
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    }
}
