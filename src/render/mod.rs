//! The game's passes on wgpu. They run any pack's shaders, and know nothing of our generator.

mod atlas;
mod frame;
mod gpu;
mod ground;
mod label;
mod land;
mod program;
#[cfg(test)]
mod shared_shaders;
mod sky;
pub mod views;

use glam::UVec2;
use image::RgbaImage;

pub use gpu::{Gpu, Target};
pub use land::Land;

use crate::Result;
use crate::game::Release;
use crate::game::sky::{Dimension, Scene};
use crate::glsl::{self, Sources};
use crate::pack::Stack;
use frame::Frame;
use ground::GroundPasses;
use program::Programs;
use sky::SkyPass;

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

/// One stack of packs, ready to draw.
pub struct Renderer {
    gpu: Gpu,
    release: &'static Release,
    programs: Programs,
    sky: SkyPass,
    ground: Option<GroundPasses>,
    uniforms: wgpu::Buffer,
}

impl Renderer {
    /// Whatever is unchanged from `previous` is taken over, which makes a reload quick.
    pub fn new(gpu: &Gpu, stack: &Stack, setup: Setup, previous: Option<&Self>) -> Result<Self> {
        let sources = Sources::new(stack);
        let mut wanted = SkyPass::programs(stack.release);
        wanted.extend(
            setup.ground.then(|| GroundPasses::programs(stack.release)).into_iter().flatten(),
        );
        let (programs, sky) = glsl::in_pool(|| {
            rayon::join(
                || Programs::new(gpu, &sources, wanted, previous.map(|it| &it.programs)),
                || SkyPass::new(gpu, stack, setup.padding, previous.map(|it| &it.sky)),
            )
        });
        Ok(Self {
            gpu: gpu.clone(),
            release: stack.release,
            programs: programs?,
            sky: sky?,
            ground: setup.ground.then(|| GroundPasses::new(gpu)),
            uniforms: Frame::uniform_buffer(gpu),
        })
    }

    /// Draws one frame. The land shows in the Overworld, if the renderer was set up for it.
    pub fn draw(&self, scene: &Scene, land: Option<&Land>, target: &Target) {
        let mut frame = Frame::new(self, scene, target.size);
        self.sky.draw(&mut frame, target);
        if let (Some(ground), Some(land), Dimension::Overworld) =
            (&self.ground, land, scene.dimension)
        {
            ground.draw(&mut frame, land, target);
        }
        frame.submit();
    }

    /// Draws one frame, and waits for the picture.
    pub fn image(&self, scene: &Scene, land: Option<&Land>, size: UVec2) -> Result<RgbaImage> {
        let target = Target::new(&self.gpu, size)?;
        self.draw(scene, land, &target);
        target.read(&self.gpu)
    }

    /// The 16×16 lightmap, with block light running right and sky light up.
    pub fn lightmap(&self, scene: &Scene) -> Option<Result<RgbaImage>> {
        let (ground, mut frame) =
            (self.ground.as_ref()?, Frame::new(self, scene, UVec2::splat(16)));
        let lightmap = ground.draw_lightmap(&mut frame);
        frame.submit();
        Some(lightmap.read(&self.gpu))
    }
}
