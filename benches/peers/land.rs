//! What the land costs to make, to change and to draw.

use std::path::Path;
use std::time::Instant;

use glam::{IVec3, UVec2};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::pack::{Stack, Vanilla};
use skywright::render::{Gpu, Land, Renderer, Setup, Target};
use skywright::world::Block;

use crate::frames::frame;
use crate::timing::median;

fn megabytes() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / 1e6
}

pub fn run(_: &Path) {
    let (gpu, scene) = (Gpu::new().unwrap(), Scene::default());
    // Its terrain has vertices, which are larger than the records of 26.4.
    let stack = Stack::new(&[], &Vanilla::built_in(Release::named("26.2").unwrap()));
    let setup = Setup { ground: true, ..Setup::default() };
    let renderer = Renderer::new(&gpu, &stack, setup, None).unwrap();
    // A chunk goes to the GPU when a face of it is first seen, so that is counted by drawing.
    let target = Target::new(&gpu, UVec2::new(160, 90)).unwrap();
    let draw = |scene: &Scene, land: &Land| {
        renderer.draw(scene, Some(land), &target);
        gpu.finish().unwrap();
    };
    let mut land = Land::new(&gpu);
    let near = Scene { chunks: 2, pitch: 30.0, ..scene };
    land.advance(&near, None);
    draw(&near, &land);

    let (before, start, mut land) = (megabytes(), Instant::now(), Land::new(&gpu));
    land.advance(&scene, None);
    let (name, seconds) = ("12 chunks made, lit and meshed", start.elapsed().as_secs_f64());
    println!("{name:52}{seconds:7.3} s{:6.0} MB more", megabytes() - before);
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        draw(&Scene { yaw, eye_y: 140.0, pitch: 40.0, fov: 100.0, ..scene }, &land);
    }
    println!("{:61}{:6.0} MB more", "after a look all around from above", megabytes() - before);

    // In the open, at the corner of four chunks.
    let at = IVec3::new(0, land.world.surface([0, 16].into()), 16);
    let frame_alone = median(51, || draw(&near, &land));
    let mut torch = |then: &dyn Fn(&mut Land)| {
        let both = median(51, || {
            for block in [Block::Torch, Block::Air] {
                land.world.set_block(at, block);
                land.world.settle();
                then(&mut land);
            }
        });
        both / 2.0
    };
    let light = torch(&|_| {});
    let meshes = torch(&|land| assert!(land.advance(&scene, None)));
    let with_frame = torch(&|land| {
        land.advance(&scene, None);
        draw(&near, land);
    });
    for (steps, seconds) in [
        ("light", light),
        ("light and meshes", meshes),
        ("light, meshes and upload", with_frame - frame_alone),
    ] {
        println!("{:52}{:7.3} ms", format!("a torch placed or removed: {steps}"), seconds * 1e3);
    }

    for (name, size, rain) in [
        ("a frame at 1280×720", [1280, 720], 0.0),
        ("a frame at 1280×720 in rain", [1280, 720], 1.0),
        ("a frame at 640×360", [640, 360], 0.0),
    ] {
        let time = frame(&gpu, &[], &Scene { rain, ..scene }, Some(&land), size.into());
        println!("{name:52}{:7.1} ms{:6.1} a second", time * 1e3, 1.0 / time);
    }
}
