//! The game's passes on wgpu. They run any pack's shaders, and know nothing of our generator.

mod atlas;
mod batch;
mod clouds;
mod commands;
mod compiled;
mod expect;
mod faces;
mod frame;
mod gpu;
mod ground;
mod label;
mod land;
mod level;
mod lightmap;
mod post;
mod program;
mod roles;
mod shape;
mod showcase;
mod sky;
mod state;
mod targets;
mod texture;
mod transparency;
mod trial;
mod uniforms;
mod unrun;
pub mod views;

use std::collections::BTreeSet;

use glam::{UVec2, Vec4};
use image::RgbaImage;

pub use expect::Expected;
pub use gpu::{Gpu, Target};
pub use land::Land;
pub use level::Extras;
pub use showcase::{Screen, Text};
pub use trial::try_pipeline;
pub use uniforms::{Floats, Uniforms};

use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::pack::Stack;
use crate::{Diagnostic, Result, glsl};
use batch::Batch;
use frame::Frame;
use level::Level;
use program::{Programs, Wanted};
use shape::Shape;
use sky::SkyPass;
use state::{State, TRANSLUCENT};
use targets::Targets;

/// What is settled when packs are loaded, and not for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Texels around each sprite of the atlas, which the player's anisotropic filtering decides.
    pub padding: u32,
    /// Whether to prepare the passes that draw a [`Land`].
    pub ground: bool,
    /// Whether the packs' shaders are known not to crash or stall a driver, as those of a generated
    /// sky are. They then go to it without a trial in a worker process, which is quicker.
    pub is_trusted: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { padding: 1, ground: false, is_trusted: false }
    }
}

/// Quads to put through one of the game's pipelines.
pub struct Draw<'a> {
    /// The name of a pipeline, or of a program up to 1.21.4.
    pub pipeline: &'a str,
    pub vertices: &'a [Vertex],
    /// What `Sampler0` reads.
    pub texture: &'a RgbaImage,
    /// What differs from the scene's values, in which `ModelViewMat` is the identity.
    pub uniforms: Uniforms,
}

/// One stack of packs, ready to draw.
pub struct Renderer {
    stack: Stack,
    programs: Programs,
    targets: Targets,
    sky: SkyPass,
    level: Level,
    overrides: unrun::Overrides,
}

impl Renderer {
    /// Whatever is unchanged from `previous` is taken over, which makes a reload quick.
    pub fn new(gpu: &Gpu, stack: &Stack, setup: Setup, previous: Option<&Self>) -> Result<Self> {
        Self::with_extras(gpu, stack, setup, &Extras::default(), previous)
    }

    pub fn with_extras(
        gpu: &Gpu,
        stack: &Stack,
        setup: Setup,
        extras: &Extras,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let level = Level::new(gpu, stack, setup.ground, extras)?;
        let mut wanted = SkyPass::programs(stack.release)?;
        wanted.extend(level.programs(stack.release)?);
        let (roles, old_programs) = (level.roles(), previous.map(|old| &old.programs));
        let (programs, sky) = glsl::in_pool(|| {
            rayon::join(
                || Programs::new(gpu, stack, wanted, &roles, old_programs, setup.is_trusted),
                || SkyPass::new(gpu, stack, setup.padding, previous.map(|old| &old.sky)),
            )
        });
        let (programs, sky) = (programs?, sky?);
        let (targets, overrides) = Default::default();
        Ok(Self { stack: stack.clone(), programs, targets, sky, level, overrides })
    }

    /// Whether a [`Land`] is drawn: it was asked for, and the release allows it.
    pub fn has_ground(&self) -> bool {
        self.level.has_ground()
    }

    /// What its pictures leave out: an error for each shader that cannot be drawn, and a warning for
    /// what was asked for in vain.
    pub fn notes(&self) -> Vec<Diagnostic> {
        [&self.programs.failures[..], &self.level.warnings].concat()
    }

    /// Names the packs' shaders that no frame so far has run.
    pub fn unrun_shaders(&self) -> Option<Diagnostic> {
        self.overrides.note(&self.stack, &self.programs)
    }

    /// Whether a frame depends on those before it, through a post effect's persistent target.
    pub fn has_history(&self) -> bool {
        self.level.effects().any(post::Effect::has_history)
    }

    /// The targets of the post effects by their names, as the last frame left them.
    pub fn post_targets(&self) -> Vec<(String, Target)> {
        let names: BTreeSet<String> =
            self.level.effects().flat_map(post::Effect::target_names).collect();
        let found = |name: String| self.targets.find(&name).map(|target| (name, target));
        names.into_iter().filter_map(found).collect()
    }

    /// Draws one frame. The land shows in the Overworld, if the renderer has ground.
    pub fn draw(&self, scene: &Scene, land: Option<&Land>, target: &Target) {
        let mut frame = Frame::new(&self.programs, &self.targets, scene, target.size);
        if let Some(title) = self.level.title() {
            self.level.draw_title(&mut frame, title, target);
        } else {
            self.sky.draw(&mut frame, target);
            self.level.draw(&mut frame, land, target);
        }
        frame.submit();
    }

    /// Draws one frame, and waits for the picture.
    pub fn image(&self, scene: &Scene, land: Option<&Land>, size: UVec2) -> Result<RgbaImage> {
        let target = Target::new(&self.programs.gpu, size)?;
        self.draw(scene, land, &target);
        target.read(&self.programs.gpu)
    }

    /// A picture of one draw alone, blended over black and seen from both sides.
    pub fn draw_alone(&self, draw: &Draw, scene: &Scene, size: UVec2) -> Result<RgbaImage> {
        let gpu = &self.programs.gpu;
        gpu.ensure_fits("the texture", draw.texture.dimensions().into())?;
        let state = State { blend: Some(TRANSLUCENT), two_sided: true, ..State::PLAIN };
        let wanted = vec![Wanted::named(self.stack.release, draw.pipeline, state)?];
        let programs = glsl::in_pool(|| {
            Programs::new(gpu, &self.stack, wanted, &[], Some(&self.programs), false)
        })?;

        let shape = Shape::quads(gpu, draw.vertices);
        let batch = Batch { uniforms: draw.uniforms.clone(), ..Batch::of(shape) };
        let target = Target::new(gpu, size)?;
        let mut frame = Frame::new(&programs, &self.targets, scene, size);
        frame.clear(&target, Vec4::W);
        frame.draw(draw.pipeline, &batch.reading("Sampler0", &gpu.tiled(draw.texture)));
        frame.submit();
        target.read(gpu)
    }

    /// The 16×16 lightmap, with block light running right and sky light up.
    pub fn lightmap(&self, scene: &Scene) -> Option<Result<RgbaImage>> {
        let lightmap = self.level.lightmap.as_ref()?;
        let mut frame = Frame::new(&self.programs, &self.targets, scene, lightmap.target.size);
        lightmap.draw(&mut frame);
        frame.submit();
        Some(lightmap.target.read(&self.programs.gpu))
    }
}
