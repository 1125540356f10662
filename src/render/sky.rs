//! The game's sky pass on the GPU: its textures, and how each part is blended.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use image::RgbImage;

use super::atlas::Atlas;
use super::batch::Batch;
use super::frame::Frame;
use super::gpu::{Gpu, Target};
use super::program::Wanted;
use super::shape::{Shape, Topology};
use super::state::{OVERLAY, State, TRANSLUCENT};
use super::texture::{Named, Texture};
use crate::Result;
use crate::game::Release;
use crate::game::sky::pass::{Part, Pass};
use crate::game::sky::{self, Fog, day};
use crate::pack::Stack;

pub struct SkyPass {
    atlas: Option<Arc<Atlas>>,
    /// For the parts whose pictures are not in the atlas.
    textures: HashMap<Part, Texture>,
}

impl SkyPass {
    pub fn programs(release: &Release) -> Result<Vec<Wanted>> {
        let wanted =
            |part: Part| Some(Wanted::named(release, part.pipeline(release.recipe)?, state(part)));
        Part::ALL.into_iter().filter_map(wanted).collect()
    }

    pub fn new(gpu: &Gpu, stack: &Stack, padding: u32, previous: Option<&Self>) -> Result<Self> {
        let mut atlas = None;
        if stack.release.loader.textures.has_celestials_atlas {
            let previous = previous.and_then(|pass| pass.atlas.as_ref());
            atlas = Some(Atlas::new(gpu, stack, padding, previous)?);
        }
        let mut textures = HashMap::new();
        for part in Part::ALL {
            if let Some(named) = plain_texture(part, stack.release) {
                let previous = previous.and_then(|pass| pass.textures.get(&part));
                textures.insert(part, Texture::load(gpu, stack, &named, previous)?);
            }
        }
        Ok(Self { atlas, textures })
    }

    pub fn draw(&self, frame: &mut Frame, target: &Target) {
        let (release, scene, atmosphere) = (frame.release, frame.scene, frame.atmosphere);
        let clear = release.sky.clear_precision.round(atmosphere.fog.color * 255.0) / 255.0;
        frame.clear(target, clear.with_w(0.0));

        let pass = Pass {
            scene,
            rules: &release.sky,
            recipe: release.recipe,
            atmosphere: &atmosphere,
            corners: &|part| self.corners(part, day::moon_phase(scene.time)),
        };
        let [start, end] = pass.occluder_angles();
        for draw in pass.draws() {
            let Some(pipeline) = draw.part.pipeline(release.recipe) else { continue };
            let plain = self.textures.get(&draw.part).map(|texture| &texture.sampled);
            if let Some(texture) = plain.or(self.atlas.as_ref().map(|atlas| &atlas.sampled)) {
                frame.bind("Sampler0", texture);
            }
            let topology = if draw.part.is_fan() { Topology::TriangleFan } else { Topology::Quads };
            let shape = Shape::new(frame.gpu, topology, draw.first_vertex, &draw.vertices);
            let mut batch = Batch::of(shape)
                .with("ModelViewMat", draw.model_view)
                .with("ColorModulator", draw.color)
                .with("OcclusionStartAngle", start)
                .with("OcclusionEndAngle", end);
            if draw.part == Part::Stars && !release.sky.has_fog_block {
                batch.uniforms.set_fog(&Fog::NONE);
            }
            frame.draw_in(state(draw.part), pipeline, &batch);
        }
    }

    fn corners(&self, part: Part, moon_phase: usize) -> [Vec2; 2] {
        match (&self.atlas, part) {
            (Some(atlas), Part::Sun) => atlas.corners("sun"),
            (Some(atlas), Part::Moon) => {
                atlas.corners(&format!("moon/{}", day::MOON_PHASES[moon_phase]))
            }
            (Some(atlas), _) => atlas.corners("end_flash"),
            (None, Part::Moon) => {
                let cell = Vec2::new((moon_phase % 4) as f32, (moon_phase / 4) as f32);
                [cell, cell + 1.0].map(|corner| corner / Vec2::new(4.0, 2.0))
            }
            (None, _) => [Vec2::ZERO, Vec2::ONE],
        }
    }
}

fn state(part: Part) -> State {
    let blend = match part {
        Part::Disc => None,
        Part::Sunrise | Part::Occluder | Part::EndSky => Some(TRANSLUCENT),
        Part::Sun | Part::Moon | Part::Stars | Part::EndFlash => Some(OVERLAY),
    };
    State { blend, ..State::PLAIN }
}

/// The texture of `part`, if it has one outside the atlas.
fn plain_texture(part: Part, release: &Release) -> Option<Named> {
    let has_atlas = release.loader.textures.has_celestials_atlas;
    let (path, stand_in): (_, fn() -> RgbImage) = match part {
        Part::EndSky => {
            ("assets/minecraft/textures/environment/end_sky.png", sky::stand_in_end_sky)
        }
        _ if has_atlas => return None,
        Part::Sun => ("assets/minecraft/textures/environment/sun.png", sky::stand_in_sun),
        Part::Moon => {
            ("assets/minecraft/textures/environment/moon_phases.png", sky::stand_in_moon_phases)
        }
        Part::EndFlash if release.recipe.has_end_flash => {
            let stand_in = || sky::stand_in_sprite("end_flash");
            ("assets/minecraft/textures/environment/end_flash.png", stand_in)
        }
        _ => return None,
    };
    Some(Named { path, stand_in, honours_blur: has_atlas || release.recipe.honours_blur })
}
