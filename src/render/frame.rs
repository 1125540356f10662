//! One frame under construction: any vertices through any pipeline, with all else bound by name.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Mat3, Mat4, UVec2, Vec3, Vec4};

use super::commands::{Call, Clear, Commands};
use super::gpu::{Gpu, Sampled, Target};
use super::program::Program;
use super::shape::Shape;
use super::state::{Blending, State};
use super::uniforms::Uniforms;
use crate::game::Release;
use crate::game::sky::{Atmosphere, Ramp, Scene, day};
use crate::glsl::translate::{LOOSE_BLOCK, ResourceKind};

pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub release: &'static Release,
    pub scene: &'a Scene,
    pub atmosphere: Atmosphere,
    pub projection: Mat4,
    /// What the draws that follow are given.
    pub uniforms: Uniforms,
    textures: HashMap<String, Sampled>,
    blending: Blending,
    commands: Commands,
}

impl<'a> Frame<'a> {
    /// Starts with the values that every draw shares.
    pub fn new(gpu: &'a Gpu, release: &'static Release, scene: &'a Scene, size: UVec2) -> Self {
        let mut frame = Self {
            gpu,
            release,
            scene,
            atmosphere: Atmosphere::of(scene, &release.sky),
            projection: scene.projection(size.x as f32 / size.y as f32, &release.sky),
            uniforms: Uniforms::default(),
            textures: HashMap::new(),
            blending: Blending::default(),
            commands: Commands::default(),
        };
        let (fog, block) = (frame.atmosphere.fog, scene.eye().floor());
        frame
            .uniforms
            .set("ProjMat", frame.projection)
            .set("TextureMat", Mat4::IDENTITY)
            .set("IViewRotMat", Mat3::from_mat4(scene.view()).transpose())
            .set("FogEnvironmentalStart", fog.environmental[0])
            .set("FogEnvironmentalEnd", fog.environmental[1])
            .set("FogRenderDistanceStart", fog.render_distance[0])
            .set("FogRenderDistanceEnd", fog.render_distance[1])
            .set("FogSkyEnd", fog.sky_end)
            .set("FogCloudsEnd", fog.clouds_end)
            .set("CameraBlockPos", block)
            .set("CameraOffset", block - scene.eye())
            .set("ScreenSize", size.as_vec2())
            .set("GlintAlpha", 0.75)
            .set("GameTime", day::time_of_day(scene.game_time) / day::TICKS as f32)
            .set("MenuBlurRadius", 5.0)
            // The two lights of a level, from the class `Lighting`.
            .set("Light0_Direction", Vec3::new(0.2, 1.0, -0.7).normalize())
            .set("Light1_Direction", Vec3::new(-0.2, 1.0, 0.7).normalize());
        frame.set_fog(fog.color, fog.sky_ramp);
        frame.set_transforms(Mat4::IDENTITY, Vec4::ONE);
        frame
    }

    pub fn set_transforms(&mut self, model_view: Mat4, color: Vec4) {
        self.uniforms
            .set("ModelViewMat", model_view)
            .set("ColorModulator", color)
            .set("ModelOffset", Vec3::ZERO);
    }

    pub fn set_fog(&mut self, color: Vec4, ramp: Ramp) {
        self.uniforms
            .set("FogColor", color)
            .set("FogStart", ramp.start)
            .set("FogEnd", ramp.end)
            .set("FogShape", f32::from(ramp.is_cylinder));
    }

    /// As in OpenGL, a sampler that is given nothing reads `Sampler0`.
    pub fn bind(&mut self, sampler: &str, texture: &Sampled) {
        self.textures.insert(sampler.into(), texture.clone());
    }

    /// Starts to draw into `target`, cleared to `color` and to the farthest depth.
    pub fn clear(&mut self, target: &Target, color: Vec4) {
        let farthest = f32::from(!self.release.sky.reversed_depth);
        self.commands.begin(target, Clear { color: Some(color), depth: Some(farthest) });
    }

    /// Starts to draw over what `target` holds.
    pub fn resume(&mut self, target: &Target) {
        self.commands.begin(target, Clear::default());
    }

    /// Copies the colours of one target to another of its size. Nothing is drawn until the next start.
    pub fn copy(&mut self, from: &Target, to: &Target) {
        self.commands.copy(from.color.texture(), to.color.texture());
    }

    pub fn draw(&mut self, program: &Program, state: State, shape: &Shape) {
        self.draw_ranges(program, state, shape, vec![shape.range.clone()]);
    }

    /// Draws the triangles that `ranges` of the shape's indices name.
    pub fn draw_ranges(
        &mut self,
        program: &Program,
        state: State,
        shape: &Shape,
        mut ranges: Vec<Range<u32>>,
    ) {
        ranges.retain(|range| !range.is_empty());
        if ranges.is_empty() {
            return;
        }
        let (mut textures, mut offsets) = (Vec::new(), Vec::new());
        for resource in &program.compiled.resources {
            let name = resource.name.as_str();
            if let ResourceKind::Block { size } = resource.kind {
                let words = self.block(program, name);
                offsets.push(self.commands.store(name, words, size));
            } else {
                let bound = self.textures.get(name).or(self.textures.get("Sampler0"));
                textures.push(bound.cloned().unwrap_or_else(|| self.gpu.blank()));
            }
        }
        let blend = self.blending.next(state.blend, program.listed_blend);
        self.commands.call(Call {
            program: program.compiled.clone(),
            pipeline: program.compiled.pipeline(self.gpu, State { blend, ..state }),
            textures,
            offsets,
            shape: shape.clone(),
            ranges,
        });
    }

    /// A block that the game does not have reads as zeros.
    fn block(&self, program: &Program, name: &str) -> Vec<u32> {
        if name == LOOSE_BLOCK {
            return program.loose_words(&self.uniforms);
        }
        self.release.block(name).map(|block| self.uniforms.words_of(block)).unwrap_or_default()
    }

    pub fn submit(self) {
        self.commands.submit(self.gpu);
    }
}
