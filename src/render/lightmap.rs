//! The 16×16 texture that gives each pair of light levels its colour, drawn by `core/lightmap`.

use std::sync::Mutex;

use glam::{UVec2, Vec4};
use wgpu::FilterMode;

use super::batch::Batch;
use super::frame::Frame;
use super::gpu::{COLOR, Gpu, Sampled, Target};
use super::roles;
use super::shape::Shape;
use crate::game::sky::Lightmap;
use crate::sync::lock;

pub struct LightmapPass {
    pub target: Target,
    sampled: Sampled,
    /// The tick and the values that it was last drawn with.
    drawn_with: Mutex<Option<(f64, Lightmap)>>,
}

impl LightmapPass {
    pub fn new(gpu: &Gpu) -> Self {
        let target = Target::of_format(gpu, UVec2::splat(16), COLOR);
        Self {
            sampled: target.sampled(gpu, FilterMode::Linear),
            target,
            drawn_with: Mutex::new(None),
        }
    }

    /// Draws it once a tick and whenever its values change, and binds it for the draws that follow.
    pub fn draw(&self, frame: &mut Frame) {
        let light = Lightmap::of(frame.scene, &frame.atmosphere, &frame.release.sky);
        let now = (frame.scene.game_time.floor(), light);
        if lock(&self.drawn_with).replace(now) != Some(now) {
            let batch = Batch::of(Shape::screen(frame.gpu, frame.release))
                .with("SkyFactor", light.sky_factor)
                .with("BlockFactor", light.block_factor)
                .with("NightVisionFactor", light.night_vision)
                .with("DarknessScale", light.darkness)
                .with("BrightnessFactor", light.brightness)
                .with("SkyLightColor", light.sky_color)
                .with("AmbientColor", light.ambient_color)
                .with("BlockLightTint", Lightmap::BLOCK_TINT)
                .with("NightVisionColor", Lightmap::NIGHT_VISION_COLOR);
            frame.clear(&self.target, Vec4::ONE);
            frame.play(&batch.playing(roles::LIGHTMAP));
        }
        frame.bind("Sampler2", &self.sampled);
    }
}
