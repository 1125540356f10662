//! One frame under construction: any vertices through any pipeline, with all else bound by name.

use std::collections::HashMap;

use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::batch::{Batch, Work};
use super::commands::{Call, Clear, Commands};
use super::gpu::{Gpu, Sampled, Target};
use super::program::{Program, Programs};
use super::roles::Role;
use super::state::{Blending, State};
use super::targets::Targets;
use super::uniforms::{Given, Uniforms};
use crate::game::Release;
use crate::game::sky::{Atmosphere, Fog, Scene, day};
use crate::game::tables::DepthTest;
use crate::glsl::translate::{LOOSE_BLOCK, Resource, ResourceKind};

pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub release: &'static Release,
    pub scene: &'a Scene,
    pub targets: &'a Targets,
    pub size: UVec2,
    pub atmosphere: Atmosphere,
    pub projection: Mat4,
    /// What the draws that follow are given, where their batches do not say.
    pub uniforms: Uniforms,
    textures: HashMap<&'static str, Sampled>,
    programs: &'a Programs,
    blending: Blending,
    commands: Commands,
}

impl<'a> Frame<'a> {
    /// Starts with the values that every draw shares.
    pub fn new(
        programs: &'a Programs,
        targets: &'a Targets,
        scene: &'a Scene,
        size: UVec2,
    ) -> Self {
        let release = programs.release;
        let atmosphere = Atmosphere::of(scene, &release.sky);
        let projection = scene.projection(size.x as f32 / size.y as f32, &release.sky);
        let block = scene.eye().floor();
        let mut uniforms = Uniforms::default()
            .with("ProjMat", projection)
            .with("ModelViewMat", Mat4::IDENTITY)
            .with("TextureMat", Mat4::IDENTITY)
            .with("IViewRotMat", Mat3::from_mat4(scene.view()).transpose())
            .with("ColorModulator", Vec4::ONE)
            .with("ModelOffset", Vec3::ZERO)
            .with("CameraBlockPos", block)
            .with("CameraOffset", block - scene.eye())
            .with("ScreenSize", size.as_vec2())
            .with("GlintAlpha", 0.75)
            .with("GameTime", day::time_of_day(scene.game_time) / day::TICKS as f32)
            .with("MenuBlurRadius", 5.0);
        uniforms.set_fog(&atmosphere.fog);
        uniforms.set_lights(Mat4::IDENTITY);
        Self {
            gpu: &programs.gpu,
            release,
            scene,
            targets,
            size,
            atmosphere,
            projection,
            uniforms,
            textures: HashMap::new(),
            programs,
            blending: Blending::default(),
            commands: Commands::default(),
        }
    }

    /// An orthographic projection of `size`, between a near and a far distance (`Projection`).
    pub fn flat_projection(&self, size: Vec2, [near, far]: [f32; 2], y_runs_down: bool) -> Mat4 {
        let (slope, offset) = if self.release.sky.reversed_depth {
            (1.0 / (far - near), far / (far - near))
        } else {
            (2.0 / (near - far), (far + near) / (near - far))
        };
        let up = if y_runs_down { -1.0 } else { 1.0 };
        Mat4::from_translation(Vec3::new(-1.0, -up, offset))
            * Mat4::from_scale(Vec3::new(2.0 / size.x, 2.0 * up / size.y, slope))
    }

    /// Gives the draws that follow no fog, as the game does for the interface.
    pub fn lift_fog(&mut self) {
        self.uniforms.set_fog(&Fog::NONE);
    }

    /// As in OpenGL, a sampler that is given nothing reads `Sampler0`.
    pub fn bind(&mut self, sampler: &'static str, texture: &Sampled) {
        self.textures.insert(sampler, texture.clone());
    }

    /// Starts to draw into the colours of some targets, and perhaps the depth of one.
    pub fn begin(&mut self, colors: &[&Target], depth: Option<&Target>, clear: Clear) {
        self.commands.begin(colors, depth, clear);
    }

    /// Starts to draw into `target`, cleared to `color` and to the farthest depth.
    pub fn clear(&mut self, target: &Target, color: Vec4) {
        self.begin(&[target], Some(target), Clear { color: Some(color), depth: self.farthest() });
    }

    /// Starts to draw over the colours of `target`, with the depth of `depth` cleared.
    pub fn clear_depth(&mut self, target: &Target, depth: &Target) {
        self.begin(&[target], Some(depth), Clear { color: None, depth: self.farthest() });
    }

    fn farthest(&self) -> Option<f32> {
        Some(f32::from(!self.release.sky.reversed_depth))
    }

    /// Starts to draw over what `target` holds.
    pub fn resume(&mut self, target: &Target) {
        self.begin(&[target], Some(target), Clear::default());
    }

    /// Copies the colours of one target to another like it. Nothing is drawn until the next start.
    pub fn copy(&mut self, from: &Target, to: &Target) {
        self.commands.copy(from.color.texture(), to.color.texture());
    }

    pub fn copy_depth(&mut self, from: &Target, to: &Target) {
        self.commands.copy(from.depth.texture(), to.depth.texture());
    }

    pub fn program(&self, role: Role) -> Option<&Program> {
        self.programs.playing(role)
    }

    /// Whether the release has a pipeline for `role`, and it can be drawn.
    pub fn can_play(&self, role: Role) -> bool {
        self.programs.playing(role).is_some()
    }

    pub fn blends(&self, role: Role) -> bool {
        self.programs.playing(role).is_some_and(|program| program.state.blend.is_some())
    }

    pub fn tests_depth(&self, role: Role) -> bool {
        self.programs.playing(role).is_some_and(|program| program.state.depth != DepthTest::Off)
    }

    /// A role whose program cannot be drawn is passed over.
    pub fn play(&mut self, work: &Work) {
        if let Some(program) = self.programs.playing(work.role) {
            self.run(program, program.state, &work.batch);
        }
    }

    pub fn draw(&mut self, program: &str, batch: &Batch) {
        if let Some(program) = self.programs.find(program) {
            self.run(program, program.state, batch);
        }
    }

    /// Up to 1.21.4 the game draws with one program in several states.
    pub fn draw_in(&mut self, state: State, program: &str, batch: &Batch) {
        if let Some(program) = self.programs.find(program) {
            self.run(program, state, batch);
        }
    }

    fn run(&mut self, program: &Program, state: State, batch: &Batch) {
        if batch.shape.ranges.iter().all(|range| range.is_empty()) {
            return;
        }
        program.mark_as_run();
        let (mut textures, mut offsets) = (Vec::new(), Vec::new());
        for resource in &program.compiled.resources {
            if let ResourceKind::Block { size } = resource.kind {
                let words = self.block(program, batch, &resource.name);
                offsets.push(self.commands.store(&resource.name, words, size));
            } else {
                textures.push(self.texture(batch, resource));
            }
        }
        let blend = self.blending.next(state.blend, program.listed_blend);
        self.commands.call(Call {
            program: program.compiled.clone(),
            pipeline: program.compiled.pipeline(self.gpu, State { blend, ..state }),
            textures,
            offsets,
            shape: batch.shape.clone(),
        });
    }

    /// A block that nothing fills reads as zeros.
    fn block(&self, program: &Program, batch: &Batch, name: &str) -> Vec<u32> {
        let given = Given { own: &batch.uniforms, shared: &self.uniforms };
        if name == LOOSE_BLOCK {
            return program.loose_words(given);
        }
        match batch.blocks.iter().find(|(own, _)| own == name) {
            Some((_, words)) => words.clone(),
            None => self.release.block(name).map(|block| given.words_of(block)).unwrap_or_default(),
        }
    }

    fn texture(&self, batch: &Batch, resource: &Resource) -> Sampled {
        let find = |name: &str| {
            let own = batch.textures.iter().find(|(sampler, _)| sampler == name);
            own.map(|(_, texture)| texture).or(self.textures.get(name))
        };
        let found = find(&resource.name).or_else(|| find("Sampler0"));
        // A unit of OpenGL's holds a texture of each shape, and a sampler reads that of its own.
        let has_its_shape = |texture: &&Sampled| {
            let is_cube_map = texture.view.texture().depth_or_array_layers() > 1;
            resource.kind == ResourceKind::Sampler
                || is_cube_map == (resource.kind == ResourceKind::CubeMap)
        };
        found.filter(has_its_shape).cloned().unwrap_or_else(|| self.gpu.blank(resource.kind))
    }

    /// Has the GPU start on all so far. Nothing more is drawn until the next start.
    pub fn submit(&mut self) {
        std::mem::take(&mut self.commands).submit(self.gpu);
    }
}
