//! What a frame of sky costs.

mod opengl;

use std::path::{Path, PathBuf};

use glam::UVec2;
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::generate::Visibility;
use skywright::pack::{Pack, Stack, Vanilla};
use skywright::project::{self, Project};
use skywright::render::{Gpu, Land, Renderer, Setup, Target};

use crate::timing::{median, median_of};
use opengl::OpenGlSky;

/// The release whose frames are timed, and whose dialect `plain_sky` is written in.
const SKY_RELEASE: &str = "26.2";
const SKY_SIZE: UVec2 = UVec2::new(1920, 1080);
const ROUNDS: usize = 5;
const TIMES: [(&str, f64); 3] = [("noon", 6000.0), ("dusk", 13_000.0), ("midnight", 18_000.0)];

/// Seconds for one frame. Several are drawn between waits, so that waiting is not what is timed.
pub fn frame(gpu: &Gpu, packs: &[Pack], scene: &Scene, land: Option<&Land>, size: UVec2) -> f64 {
    const BATCH: u32 = 10;
    let stack = Stack::new(packs, &Vanilla::built_in(Release::named(SKY_RELEASE).unwrap()));
    let renderer =
        Renderer::new(gpu, &stack, Setup { ground: land.is_some(), ..Setup::default() }, None)
            .unwrap();
    let target = Target::new(gpu, size).unwrap();
    let batch = median(3, || {
        (0..BATCH).for_each(|_| renderer.draw(scene, land, &target));
        gpu.finish().unwrap();
    });
    batch / f64::from(BATCH)
}

/// `pack` with the plainest sky that could be written by hand in place of its shaders. That clears
/// the screen and reads one unfiltered texel.
fn with_plain_shaders(pack: &Pack) -> Pack {
    let shaders = format!("{SKY_RELEASE}/assets/minecraft/shaders/");
    assert!(pack.paths_under(&shaders).next().is_some(), "the sky's shaders are not in {shaders}");
    let mut plain = pack.clone();
    for (name, text) in [
        ("sky.vsh", include_str!("plain_sky/sky.vsh")),
        ("sky.fsh", include_str!("plain_sky/sky.fsh")),
        ("position_tex.vsh", include_str!("plain_sky/position_tex.vsh")),
        ("position_tex.fsh", include_str!("plain_sky/position_tex.fsh")),
    ] {
        plain.insert(format!("{shaders}core/{name}"), text);
    }
    plain
}

struct NamedPack {
    name: &'static str,
    pack: Pack,
}

fn build(name: &'static str, input: PathBuf, edit: impl Fn(&mut Project)) -> NamedPack {
    let mut project = project::open(&[input]).unwrap().project;
    project.pack.games = SKY_RELEASE.parse().unwrap();
    edit(&mut project);
    NamedPack { name, pack: project.build(&|_, _| {}).unwrap().pack }
}

/// The skies to time, with the plainest first.
fn skies() -> Vec<NamedPack> {
    let faces = crate::given("SKYWRIGHT_FACES").unwrap_or_else(|| crate::example("evening"));
    let one_layer = build("one layer", faces.clone(), |_| {});
    let mut skies = vec![
        NamedPack { name: "the plainest sky", pack: with_plain_shaders(&one_layer.pack) },
        one_layer,
        build("--nearest", faces.clone(), |project| project.layers[0].nearest = true),
        // The disc is then plain black, as it always is from 26.3.
        build("--nearest --under-water keep", faces, |project| {
            project.layers[0].nearest = true;
            project.sky.under_water = Visibility::Keep;
        }),
        build("day and night", crate::example("day-and-night"), |_| {}),
    ];
    if let Some(path) = crate::given("SKYWRIGHT_OPTIFINE") {
        skies.push(build("the OptiFine pack", path, |_| {}));
    }
    if let Some(path) = crate::given("SKYWRIGHT_BUILT") {
        skies.push(NamedPack { name: "the pack built before", pack: Pack::open(&path).unwrap() });
    }
    skies
}

pub fn sky(_: &Path) {
    let (gpu, skies) = (Gpu::new().unwrap(), skies());
    let release = Release::named(SKY_RELEASE).unwrap();
    let scenes = TIMES.map(|(_, time)| Scene { yaw: 30.0, pitch: -25.0, time, ..Scene::default() });

    println!("the disc and the sun at 1920×1080 on Mesa's OpenGL, against the plainest sky");
    print_costs(&skies, |pack| {
        let sky = OpenGlSky::new(pack, release, SKY_SIZE);
        scenes.map(|scene| sky.frame(&scene))
    });
    println!("the whole sky pass on {}", gpu.name);
    let on_wgpu = |packs: &[Pack]| scenes.map(|scene| frame(&gpu, packs, &scene, None, SKY_SIZE));
    let plainest = print_costs(&skies, |pack| on_wgpu(std::slice::from_ref(pack)));
    print_row("vanilla", on_wgpu(&[]), plainest);
}

/// Prints a row for each sky, and gives the first one's seconds at each of the [`TIMES`].
fn print_costs(skies: &[NamedPack], costs_of: impl Fn(&Pack) -> [f64; 3]) -> [f64; 3] {
    println!("{:32}{}", "", TIMES.map(|(name, _)| format!("{name:>18}")).concat());
    // The skies take turns, so that a busy moment of the machine does not fall on one alone.
    let round = |_| skies.iter().map(|sky| costs_of(&sky.pack)).collect();
    let rounds: Vec<Vec<[f64; 3]>> = (0..ROUNDS).map(round).collect();
    let cost =
        |sky: usize, time: usize| median_of(rounds.iter().map(|round| round[sky][time]).collect());
    let costs: Vec<_> = (0..skies.len()).map(|sky| [0, 1, 2].map(|time| cost(sky, time))).collect();
    for (sky, &own) in skies.iter().zip(&costs) {
        print_row(sky.name, own, costs[0]);
    }
    costs[0]
}

fn print_row(name: &str, costs: [f64; 3], plainest: [f64; 3]) {
    print!("{name:32}");
    for (cost, plainest) in costs.into_iter().zip(plainest) {
        print!("{:8.2} ms{:6.2}x", cost * 1e3, cost / plainest);
    }
    println!();
}
