//! The game's passes on wgpu. They run any pack's shaders, and know nothing of our generator.

mod atlas;
mod commands;
mod compiled;
mod expect;
mod faces;
mod frame;
mod gpu;
mod ground;
mod label;
mod land;
mod program;
mod shape;
mod sky;
mod state;
mod texture;
mod uniforms;
pub mod views;

use glam::{UVec2, Vec4};
use image::RgbaImage;

pub use expect::Expected;
pub use gpu::{Gpu, Target};
pub use land::Land;
pub use uniforms::{Floats, Uniforms};

use crate::game::sky::mesh::Vertex;
use crate::game::sky::{Dimension, Scene};
use crate::glsl::{self, Sources};
use crate::pack::Stack;
use crate::{Diagnostic, Result};
use frame::Frame;
use ground::GroundPasses;
use program::{Program, Programs, Wanted};
use shape::Shape;
use sky::SkyPass;
use state::{State, TRANSLUCENT};

/// What is settled when packs are loaded, and not for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Texels around each sprite of the atlas, which the player's anisotropic filtering decides.
    pub padding: u32,
    /// Whether to prepare the passes that draw a [`Land`].
    pub ground: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { padding: 1, ground: false }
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
    gpu: Gpu,
    stack: Stack,
    setup: Setup,
    programs: Programs,
    sky: SkyPass,
    ground: Option<GroundPasses>,
}

impl Renderer {
    /// Whatever is unchanged from `previous` is taken over, which makes a reload quick.
    pub fn new(gpu: &Gpu, stack: &Stack, setup: Setup, previous: Option<&Self>) -> Result<Self> {
        let has_ground = setup.ground && GroundPasses::work_in(stack.release);
        let sources = Sources::new(stack);
        let mut wanted = SkyPass::programs(stack.release)?;
        if has_ground {
            wanted.extend(GroundPasses::programs(stack.release)?);
        }
        let (programs, sky) = glsl::in_pool(|| {
            rayon::join(
                || Programs::new(gpu, &sources, wanted, previous.map(|old| &old.programs)),
                || SkyPass::new(gpu, stack, setup.padding, previous.map(|old| &old.sky)),
            )
        });
        Ok(Self {
            gpu: gpu.clone(),
            stack: stack.clone(),
            setup,
            programs: programs?,
            sky: sky?,
            ground: has_ground.then(|| GroundPasses::new(gpu)).transpose()?,
        })
    }

    /// Whether a [`Land`] is drawn: it was asked for, and the release allows it.
    pub fn has_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// What its pictures leave out.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        if self.setup.ground && !self.has_ground() {
            let message = format!("the ground is left out on {}", self.stack.release);
            notes.push(Diagnostic::warning(message).hint("it can be drawn from 1.21.6 on"));
        }
        notes
    }

    /// Draws one frame. The land shows in the Overworld, if the renderer has ground.
    pub fn draw(&self, scene: &Scene, land: Option<&Land>, target: &Target) {
        let mut frame = self.frame(scene, target.size);
        self.sky.draw(&mut frame, &self.programs, target);
        if let (Some(ground), Some(land), Dimension::Overworld) =
            (&self.ground, land, scene.dimension)
        {
            ground.draw(&mut frame, &self.programs, land, target);
        }
        frame.submit();
    }

    /// Draws one frame, and waits for the picture.
    pub fn image(&self, scene: &Scene, land: Option<&Land>, size: UVec2) -> Result<RgbaImage> {
        let target = Target::new(&self.gpu, size)?;
        self.draw(scene, land, &target);
        target.read(&self.gpu)
    }

    /// A picture of one draw alone, blended over black and seen from both sides.
    pub fn draw_alone(&self, draw: &Draw, scene: &Scene, size: UVec2) -> Result<RgbaImage> {
        let gpu = &self.gpu;
        gpu.ensure_fits("the texture", draw.texture.dimensions().into())?;
        let state = State { blend: Some(TRANSLUCENT), two_sided: true, ..State::default() };
        let wanted = Wanted::named(self.stack.release, draw.pipeline, state)?;
        let known = self.programs.find(draw.pipeline);
        let program =
            glsl::in_pool(|| Program::new(gpu, &Sources::new(&self.stack), &wanted, known))?;

        let (target, mut frame) = (Target::new(gpu, size)?, self.frame(scene, size));
        frame.clear(&target, Vec4::W);
        frame.uniforms.extend(&draw.uniforms);
        frame.bind("Sampler0", &gpu.tiled(draw.texture));
        frame.draw(&program, state, &Shape::quads(gpu, draw.vertices));
        frame.submit();
        target.read(gpu)
    }

    /// The 16×16 lightmap, with block light running right and sky light up.
    pub fn lightmap(&self, scene: &Scene) -> Option<Result<RgbaImage>> {
        let (ground, mut frame) = (self.ground.as_ref()?, self.frame(scene, UVec2::splat(16)));
        let lightmap = ground.draw_lightmap(&mut frame, &self.programs);
        frame.submit();
        Some(lightmap.read(&self.gpu))
    }

    fn frame<'a>(&'a self, scene: &'a Scene, size: UVec2) -> Frame<'a> {
        Frame::new(&self.gpu, self.stack.release, scene, size)
    }
}
