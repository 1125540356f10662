//! The three ways in which the game lays what is see-through over what is solid.

use glam::Vec4;
use wgpu::FilterMode;

use super::batch::{Batch, Work};
use super::commands::Clear;
use super::frame::Frame;
use super::gpu::Target;
use super::post::Effect;
use super::program::Wanted;
use super::roles::{Layer, Role};
use super::shape::Shape;
use super::state::{Output, State};
use crate::Result;
use crate::game::Release;

pub enum Transparency {
    /// Each draw is blended onto the screen in its turn.
    InOrder,
    /// Up to 26.2, Improved Transparency gives each kind a target, and a post effect sorts them.
    Layers(Effect),
    /// From 26.3 it draws all of them three times over, in any order.
    Phases,
}

const LAYERS: [(Layer, &str); 5] = [
    (Layer::Items, "minecraft:item_entity"),
    (Layer::Water, "minecraft:translucent"),
    (Layer::Particles, "minecraft:particles"),
    (Layer::Clouds, "minecraft:clouds"),
    (Layer::Weather, "minecraft:weather"),
];

/// One of `OitStage`.
#[derive(Clone, Copy)]
struct Phase {
    prefix: &'static str,
    output: Output,
}

const BOUNDS: Phase = Phase { prefix: "oit_depth_bounds_", output: Output::Bounds };
const TRANSMITTANCE: Phase = Phase { prefix: "oit_transmittance_", output: Output::Bins };
const ACCUMULATE: Phase = Phase { prefix: "oit_accumulate_", output: Output::Sum };

/// The passes over the whole screen.
const CULL: (&str, Output) = ("oit_depth_bounds_cull", Output::Bounds);
const COMPOSITE: (&str, Output) = ("oit_composite", Output::Screen);

/// Its 32-bit floats cannot be filtered on every GPU.
const BOUNDS_SAMPLER: &str = "DepthBoundsSampler";

impl Transparency {
    pub fn has_phases(release: &Release) -> bool {
        release.pipeline(COMPOSITE.0).is_some()
    }

    /// The programs of its phases, if it has any.
    pub fn programs(&self, release: &Release, roles: &[Role]) -> Result<Vec<Wanted>> {
        if !matches!(self, Self::Phases) {
            return Ok(Vec::new());
        }
        let mut named =
            Vec::from([CULL, COMPOSITE].map(|(name, output)| (name.to_owned(), output)));
        for Phase { prefix, output } in [BOUNDS, TRANSMITTANCE, ACCUMULATE] {
            let names = roles.iter().filter_map(|role| role.pipeline_in_phase(release, prefix));
            named.extend(names.map(|name| (name, output)));
        }
        let wanted = |(name, output): (String, Output)| {
            let state = State::of(release, &name, output).unwrap_or(State::PLAIN);
            let unfiltered = vec![BOUNDS_SAMPLER.into()];
            Ok(Wanted { unfiltered, ..Wanted::named(release, &name, state)? })
        };
        named.into_iter().map(wanted).collect()
    }

    /// Draws `works` over what `target` holds.
    pub fn draw(&self, frame: &mut Frame, works: Vec<Work>, target: &Target) {
        let (mut blended, solid): (Vec<_>, Vec<_>) =
            works.into_iter().partition(|work| frame.blends(work.role));
        // Before 26.3, text that shows through walls is drawn in its turn with the entities.
        let comes_last = Self::has_phases(frame.release);
        blended.sort_by_key(|work| match work.role.layer {
            Layer::OnTop if !comes_last => Layer::Entities,
            layer => layer,
        });
        frame.resume(target);
        solid.iter().for_each(|work| frame.play(work));
        match self {
            Self::InOrder => blended.iter().for_each(|work| frame.play(work)),
            Self::Layers(effect) => draw_in_layers(frame, &blended, effect, target),
            Self::Phases => {
                let has_phases = |work: &Work| {
                    work.role.pipeline_in_phase(frame.release, BOUNDS.prefix).is_some()
                };
                let (phased, rest): (Vec<_>, Vec<_>) = blended.into_iter().partition(has_phases);
                draw_in_phases(frame, &phased, target);
                rest.iter().for_each(|work| frame.play(work));
            }
        }
    }
}

fn draw_in_layers(frame: &mut Frame, works: &[Work], effect: &Effect, target: &Target) {
    let layers = LAYERS.map(|(_, name)| frame.targets.get(frame.gpu, name, target.size));
    for ((layer, _), own) in LAYERS.iter().zip(&layers) {
        frame.clear(own, Vec4::ZERO);
        if *layer < Layer::Clouds {
            frame.copy_depth(target, own);
            frame.resume(own);
        }
        works.iter().filter(|work| work.role.layer == *layer).for_each(|work| frame.play(work));
    }
    frame.resume(target);
    let has_no_layer = |work: &&Work| LAYERS.iter().all(|(layer, _)| *layer != work.role.layer);
    works.iter().filter(has_no_layer).for_each(|work| frame.play(work));
    effect.run(frame, target);
}

/// As `LevelRenderer.executeOit` in 26.3.
fn draw_in_phases(frame: &mut Frame, works: &[Work], target: &Target) {
    let gpu = frame.gpu;
    let scratch =
        |name, output: Output| frame.targets.of_format(gpu, name, target.size, output.formats()[0]);
    let [bounds, culled] = ["bounds", "culled bounds"].map(|name| scratch(name, Output::Bounds));
    let bins = ["near bins", "far bins"].map(|name| scratch(name, Output::Bins));
    let sum = scratch("sum", Output::Sum);
    let screen = Batch::of(Shape::screen(gpu, frame.release));
    let clear = |color| Clear { color: Some(color), depth: None };

    frame.begin(&[&bounds], Some(target), clear(Vec4::ZERO.with_x(f32::MIN)));
    BOUNDS.draw(frame, works);
    frame.copy(&bounds, &culled);
    frame.bind(BOUNDS_SAMPLER, &bounds.sampled(gpu, FilterMode::Nearest));
    frame.begin(&[&culled], Some(target), Clear::default());
    frame.draw(CULL.0, &screen);

    frame.bind(BOUNDS_SAMPLER, &culled.sampled(gpu, FilterMode::Nearest));
    frame.begin(&bins.each_ref(), Some(target), clear(Vec4::ZERO));
    TRANSMITTANCE.draw(frame, works);

    // 26.3 has wavelet coefficients where 26.4 has bins.
    for (own, names) in bins.iter().zip([["Coeff0", "Bins0"], ["Coeff1", "Bins1"]]) {
        let sampled = own.sampled(gpu, FilterMode::Nearest);
        names.into_iter().for_each(|name| frame.bind(name, &sampled));
    }
    frame.begin(&[&sum], Some(target), clear(Vec4::ZERO));
    ACCUMULATE.draw(frame, works);

    let sum = sum.sampled(gpu, FilterMode::Nearest);
    frame.resume(target);
    frame.draw(COMPOSITE.0, &screen.reading("Sampler0", &sum).reading("AccumulateSampler", &sum));
}

impl Phase {
    fn draw(self, frame: &mut Frame, works: &[Work]) {
        for alike in works.chunk_by(|one, other| one.role == other.role) {
            if let Some(name) = alike[0].role.pipeline_in_phase(frame.release, self.prefix) {
                alike.iter().for_each(|work| frame.draw(&name, &work.batch));
            }
        }
    }
}
