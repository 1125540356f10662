//! What a frame costs, and what the land costs.

use std::path::Path;
use std::time::Instant;

use glam::{IVec3, UVec2};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::pack::{Pack, Stack, Vanilla};
use skywright::project;
use skywright::render::{Gpu, Land, Renderer, Setup, Target};
use skywright::world::Block;

use crate::timing::median;

/// The release whose frames are timed, and whose dialect `plain_sky` is written in.
const SKY_RELEASE: &str = "26.2";

/// Seconds for one frame. Several are drawn between waits, so that waiting is not what is timed.
fn frame(gpu: &Gpu, packs: &[Pack], scene: &Scene, land: Option<&Land>, size: UVec2) -> f64 {
    const BATCH: u32 = 10;
    let stack = Stack::new(packs, &Vanilla::built_in(Release::named(SKY_RELEASE).unwrap()));
    let renderer =
        Renderer::new(gpu, &stack, Setup { ground: land.is_some(), ..Setup::default() }, None)
            .unwrap();
    let target = Target::new(gpu, size).unwrap();
    let batch = median(7, || {
        (0..BATCH).for_each(|_| renderer.draw(scene, land, &target));
        gpu.finish().unwrap();
    });
    batch / f64::from(BATCH)
}

/// `pack` with the plainest sky that could be written by hand in place of its shaders. That clears
/// the screen and reads one unfiltered texel.
fn with_plain_shaders(pack: &Pack) -> Pack {
    let mut plain = pack.clone();
    for (name, text) in [
        ("sky.vsh", include_str!("plain_sky/sky.vsh")),
        ("sky.fsh", include_str!("plain_sky/sky.fsh")),
        ("position_tex.vsh", include_str!("plain_sky/position_tex.vsh")),
        ("position_tex.fsh", include_str!("plain_sky/position_tex.fsh")),
    ] {
        plain.insert(format!("{SKY_RELEASE}/assets/minecraft/shaders/core/{name}"), text);
    }
    plain
}

pub fn sky(_: &Path) {
    const NEAREST: &str = "one layer, --nearest";
    let gpu = Gpu::new().unwrap();
    println!("the sky pass at 1920×1080 on {}", gpu.name);
    let faces = crate::given("SKYWRIGHT_FACES").unwrap_or_else(|| crate::example("evening"));
    let mut skies = vec![("one layer", faces.clone()), (NEAREST, faces)];
    skies.push(("day and night", crate::example("day-and-night")));
    skies.extend(crate::given("SKYWRIGHT_OPTIFINE").map(|pack| ("the OptiFine pack", pack)));
    let packs = skies.into_iter().map(|(name, path)| {
        let mut project = project::open(&[path]).unwrap().project;
        project.pack.games = SKY_RELEASE.parse().unwrap();
        project.layers[0].nearest |= name == NEAREST;
        (name, project.build(&|_, _| {}).unwrap().pack)
    });
    let mut packs: Vec<_> = packs.collect();
    packs.insert(0, ("the plainest sky", with_plain_shaders(&packs[0].1)));
    for (hour, time) in [("noon", 6000.0), ("dusk", 13_000.0), ("midnight", 18_000.0)] {
        let scene = Scene { yaw: 30.0, pitch: -25.0, time, ..Scene::default() };
        let cost = |packs| frame(&gpu, packs, &scene, None, UVec2::new(1920, 1080));
        let vanilla = cost(&[]);
        println!("{:52}{:7.3} ms", format!("{hour}: vanilla"), vanilla * 1e3);
        for (name, pack) in &packs {
            let time = cost(std::slice::from_ref(pack));
            println!(
                "{:52}{:7.3} ms{:6.1}x vanilla",
                format!("{hour}: {name}"),
                time * 1e3,
                time / vanilla
            );
        }
    }
}

pub fn world(_: &Path) {
    let (gpu, scene) = (Gpu::new().unwrap(), Scene::default());
    let memory = || memory_stats::memory_stats().unwrap().physical_mem as f64 / 1e6;
    let (before, start, mut land) = (memory(), Instant::now(), Land::new(&gpu));
    land.advance(&gpu, &scene, None);
    gpu.queue.submit([]);
    println!(
        "{:52}{:7.3} s{:6.0} MB more",
        "12 chunks made, lit and meshed",
        start.elapsed().as_secs_f64(),
        memory() - before
    );

    // In the open, at the corner of four chunks.
    let at = IVec3::new(0, land.world.surface([0, 16].into()), 16);
    for (name, remeshes) in [
        ("a torch placed or removed: light", false),
        ("a torch placed or removed: light and meshes", true),
    ] {
        let both = median(51, || {
            for block in [Block::Torch, Block::Air] {
                land.world.set_block(at, block);
                land.world.settle();
                assert!(!remeshes || land.advance(&gpu, &scene, None));
            }
        });
        println!("{name:52}{:7.3} ms", both / 2.0 * 1e3);
    }
    for (name, rain) in [("a frame at 1280×720", 0.0), ("a frame at 1280×720 in rain", 1.0)] {
        let time = frame(&gpu, &[], &Scene { rain, ..scene }, Some(&land), UVec2::new(1280, 720));
        println!("{name:52}{:7.1} ms{:6.1} a second", time * 1e3, 1.0 / time);
    }
}
