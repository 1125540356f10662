//! A built sky overrides shader files that the interface and debug shapes use too. These tests draw
//! as those do, which no scene does, and expect every pixel to be as without the pack.

use bytemuck::bytes_of;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::frame::{Frame, Shape};
use super::{Gpu, Renderer, Setup, Target};
use crate::game::RELEASES;
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::pack::{Pack, Stack, Vanilla};
use crate::project::{Images, Project};

/// A pack with a sky in both dimensions.
fn sky() -> Pack {
    let sheet = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    RgbaImage::from_pixel(6, 4, Rgba([255, 0, 255, 255])).save(&sheet).unwrap();
    let mut project = Project::of_images(Images::One(sheet.path().into()));
    project.end = project.layers.clone();
    project.pack.games = RELEASES.iter().collect();
    project.build(&|_, _| {}).unwrap().pack
}

/// Draws a quad with the shaders of `program`, whose corners are as like the sky's as they can be.
fn assert_unchanged(program: &str, projection: Mat4, model_view: Mat4, colors: [[u8; 4]; 2]) {
    let (gpu, packs, size) = (Gpu::new().unwrap(), [sky()], UVec2::splat(48));
    let sheet = packs[0].read("assets/minecraft/textures/environment/end_sky.png").unwrap();
    let mut picture = image::load_from_memory(&sheet).unwrap().into_rgba8();
    picture
        .enumerate_pixels_mut()
        .for_each(|(x, y, texel)| *texel = Rgba([(x * 9) as u8, 200, 90, y as u8 % 3 * 127]));
    let texture = gpu.tiled(&picture, wgpu::FilterMode::Nearest);
    for (release, color) in RELEASES.iter().flat_map(|release| colors.map(|color| (release, color)))
    {
        let corner = |[x, y]: [f32; 2]| Vertex {
            position: Vec3::new(x, y, -1.0) * 100.0,
            color,
            uv: Vec2::new(x, y) / 2.0,
            ..Vertex::default()
        };
        let quad =
            Shape::quads(&gpu, &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner));
        let [without, with] = [&packs[..0], &packs].map(|packs| {
            let stack = Stack::new(packs, &Vanilla::built_in(release));
            let renderer = Renderer::new(&gpu, &stack, Setup::default(), None).unwrap();
            let (scene, target) = (Scene::default(), Target::new(&gpu, size).unwrap());
            let mut frame = Frame::new(&renderer, &scene, size);
            frame.set("Projection", &[("ProjMat", bytes_of(&projection))]);
            frame.set_transforms(model_view, Vec4::new(1.0, 0.9, 0.8, 0.7), Vec3::ZERO);
            frame.begin(&target, Some(Vec4::W));
            frame.use_program(program, &texture, None);
            frame.draw(&quad, quad.all());
            frame.submit();
            target.read(&gpu).unwrap()
        });
        assert!(without.pixels().any(|pixel| pixel[1] > 10), "nothing was drawn");
        assert!(with == without, "{release} with {color:?}");
    }
}

fn perspective() -> Mat4 {
    Scene { fov: 100.0, ..Scene::default() }.projection(1.0, &RELEASES[3].sky)
}

#[test]
fn the_interface_is_unchanged_even_in_the_ends_grey() {
    let flat = Mat4::from_scale(Vec3::new(0.008, 0.008, -0.005));
    assert_unchanged("end_sky", flat, Mat4::IDENTITY, [[40, 40, 40, 255], [255; 4]]);
}

#[test]
fn overlays_in_perspective_are_unchanged() {
    assert_unchanged(
        "end_sky",
        perspective(),
        Mat4::IDENTITY,
        [[255, 255, 255, 230], [41, 41, 41, 255]],
    );
}

#[test]
fn debug_shapes_are_unchanged() {
    assert_unchanged("sunrise_sunset", perspective(), Mat4::IDENTITY, [[255; 4], [0, 255, 0, 100]]);
}
