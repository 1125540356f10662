//! Improved Transparency from 26.3, in the order of 26.3's `LevelRenderer.executeOit`.
//!
//! 26.4's clouds and water mask follow Mojang's notes on its snapshots, and its shaders.

use glam::Vec4;
use wgpu::FilterMode;

use crate::Result;
use crate::game::Release;
use crate::render::batch::{Batch, Work};
use crate::render::commands::Clear;
use crate::render::frame::Frame;
use crate::render::gpu::Target;
use crate::render::program::Wanted;
use crate::render::roles::{self, Layer, Role};
use crate::render::shape::Shape;
use crate::render::state::{Output, State};

/// A pipeline, or for a phase the start of its pipelines' names, and what it draws into.
#[derive(Clone, Copy)]
struct Step {
    name: &'static str,
    output: Output,
}

// The three of `OitStage`.
const BOUNDS: Step = Step { name: "oit_depth_bounds_", output: Output::Bounds };
const TRANSMITTANCE: Step = Step { name: "oit_transmittance_", output: Output::Bins };
const ACCUMULATE: Step = Step { name: "oit_accumulate_", output: Output::Sum };

const COPY_DEPTH: Step = Step { name: "blit_depth", output: Output::Screen };
const WATER_MASK: Step = Step { name: "oit_water_mask", output: Output::Screen };
const COPY_BOUNDS: Step = Step { name: "blit_depth_bounds", output: Output::Bounds };
const CULL: Step = Step { name: "oit_depth_bounds_cull", output: Output::Bounds };
const COMPOSITE: Step = Step { name: "oit_composite", output: Output::Screen };

/// These read depths or 32-bit floats, which cannot be filtered on every GPU.
const UNFILTERED: [&str; 4] =
    ["DepthBoundsSampler", "InSampler", "InDepthSampler", "WaterMaskSampler"];

pub fn exist_in(release: &Release) -> bool {
    release.pipeline(COMPOSITE.name).is_some()
}

/// Whether the phases draw `role`. What they do not is drawn as it is without them.
pub fn take(role: Role, release: &Release) -> bool {
    matches!(role.layer, Layer::Clouds | Layer::WaterMask)
        || role.pipeline_in_phase(release, BOUNDS.name).is_some()
}

pub fn programs(release: &Release, roles: &[Role]) -> Result<Vec<Wanted>> {
    let wanted = |name: &str, step: Step| {
        let state = State::of(release, name, step.output)?;
        let unfiltered = UNFILTERED.map(String::from).into();
        Some(Wanted::named(release, name, state).map(|wanted| Wanted { unfiltered, ..wanted }))
    };
    let mut all = Vec::new();
    for step in [COPY_DEPTH, WATER_MASK, COPY_BOUNDS, CULL, COMPOSITE] {
        all.extend(wanted(step.name, step));
    }
    for phase in [BOUNDS, TRANSMITTANCE, ACCUMULATE] {
        for role in roles.iter().chain([&roles::CLOUD_PICTURE]) {
            let name = role.pipeline_in_phase(release, phase.name);
            all.extend(name.and_then(|name| wanted(&name, phase)));
        }
    }
    all.into_iter().collect()
}

/// Draws that are tested against the same depth.
struct Group<'a> {
    works: &'a [Work],
    depth: Target,
}

pub fn draw(frame: &mut Frame, works: Vec<Work>, target: &Target) {
    let gpu = frame.gpu;
    let scratch =
        |name, output: Output| frame.targets.of_format(gpu, name, target.size, output.formats()[0]);
    let [bounds, culled] = ["bounds", "culled bounds"].map(|name| scratch(name, Output::Bounds));
    let bins = ["near bins", "far bins"].map(|name| scratch(name, Output::Bins));
    let sum = scratch("sum", Output::Sum);
    let screen = Batch::of(Shape::screen(gpu, frame.release));

    let mut others = works;
    let [masks, water, clouds] = [Layer::WaterMask, Layer::Water, Layer::Clouds]
        .map(|layer| others.extract_if(.., |work| work.role.layer == layer).collect::<Vec<_>>());
    let others = Group { works: &others, depth: target.clone() };
    let water = Group { works: &water, depth: mask_water(frame, &masks, target) };

    begin(frame, &[&bounds], target, Vec4::ZERO.with_x(f32::MIN));
    draw_phase(frame, BOUNDS, &[&bounds], &[&water, &others]);

    // Nothing behind the nearest opaque surface needs a share of the depth bins.
    let unculled = bounds.sampled(gpu, FilterMode::Nearest);
    frame.bind("DepthBoundsSampler", &unculled);
    frame.begin(&[&culled], Some(target), Clear::default());
    frame.draw(COPY_BOUNDS.name, &screen.clone().reading("InSampler", &unculled));
    frame.draw(CULL.name, &screen);
    frame.bind("DepthBoundsSampler", &culled.sampled(gpu, FilterMode::Nearest));

    let (clouds, depth) = prepare_clouds(frame, clouds, target);
    let clouds = Group { works: &clouds, depth };
    draw_phase(frame, BOUNDS, &[&culled], &[&clouds]);
    mask_water(frame, &masks, target);

    let groups = [&water, &others, &clouds];
    begin(frame, &bins.each_ref(), target, Vec4::ZERO);
    draw_phase(frame, TRANSMITTANCE, &bins.each_ref(), &groups);

    // 26.3 has wavelet coefficients where 26.4 has bins.
    for (own, names) in bins.iter().zip([["Coeff0", "Bins0"], ["Coeff1", "Bins1"]]) {
        let sampled = own.sampled(gpu, FilterMode::Nearest);
        names.into_iter().for_each(|name| frame.bind(name, &sampled));
    }
    begin(frame, &[&sum], target, Vec4::ZERO);
    draw_phase(frame, ACCUMULATE, &[&sum], &groups);

    let sum = sum.sampled(gpu, FilterMode::Nearest);
    let composite = screen.reading("Sampler0", &sum).reading("AccumulateSampler", &sum);
    frame.resume(target);
    frame.draw(COMPOSITE.name, &composite);
}

fn begin(frame: &mut Frame, colors: &[&Target], depth: &Target, color: Vec4) {
    frame.begin(colors, Some(depth), Clear { color: Some(color), depth: None });
}

fn draw_phase(frame: &mut Frame, phase: Step, colors: &[&Target], groups: &[&Group]) {
    for group in groups.iter().filter(|group| !group.works.is_empty()) {
        frame.begin(colors, Some(&group.depth), Clear::default());
        for alike in group.works.chunk_by(|one, other| one.role == other.role) {
            if let Some(name) = alike[0].role.pipeline_in_phase(frame.release, phase.name) {
                alike.iter().for_each(|work| frame.draw(&name, &work.batch));
            }
        }
    }
}

/// Starts to draw into a target of its own. In 26.3 that gets a copy of the depth of `target`.
fn begin_aside(frame: &mut Frame, name: &str, target: &Target) -> Target {
    let own = frame.targets.get(frame.gpu, name, target.size);
    frame.clear(&own, Vec4::ZERO);
    let screen = Batch::of(Shape::screen(frame.gpu, frame.release));
    frame.draw(COPY_DEPTH.name, &screen.reading("InSampler", &target.depths(frame.gpu)));
    own
}

fn copies_depth(release: &Release) -> bool {
    release.pipeline(COPY_DEPTH.name).is_some()
}

/// Gives the depth that water is tested against. From 26.4 its shader tests the mask itself.
fn mask_water(frame: &mut Frame, masks: &[Work], target: &Target) -> Target {
    if masks.is_empty() && copies_depth(frame.release) {
        return target.clone();
    }
    let masked = begin_aside(frame, "water mask", target);
    masks.iter().for_each(|mask| frame.draw(WATER_MASK.name, &mask.batch));
    frame.bind("WaterMaskSampler", &masked.depths(frame.gpu));
    if copies_depth(frame.release) { masked } else { target.clone() }
}

/// Gives the clouds' draws and their depth. Either way only the nearest face of a cloud shows.
fn prepare_clouds(frame: &mut Frame, clouds: Vec<Work>, target: &Target) -> (Vec<Work>, Target) {
    if clouds.is_empty() {
        return (clouds, target.clone());
    }
    let own = begin_aside(frame, "clouds", target);
    if copies_depth(frame.release) {
        return (clouds, own);
    }
    clouds.iter().for_each(|work| frame.play(work));
    let picture = Batch::of(Shape::screen(frame.gpu, frame.release))
        .reading("InSampler", &own.sampled(frame.gpu, FilterMode::Nearest))
        .reading("InDepthSampler", &own.depths(frame.gpu));
    (vec![picture.playing(roles::CLOUD_PICTURE)], target.clone())
}
