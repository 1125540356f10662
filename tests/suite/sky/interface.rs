//! The sky overrides shader files that the interface and other things use too. These tests draw as
//! those do, and expect every pixel to be as without the pack.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, vec3};
use image::{Rgba, RgbaImage};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::pack::Pack;
use skywright::render::{Draw, Setup, Uniforms};

use super::{build, each_era};
use crate::support::*;

/// A square that faces the camera, as like one of the sky's as such a thing can be.
struct Other {
    name: &'static str,
    is_in_perspective: bool,
    half_size: f32,
    distance: f32,
    color: [u8; 4],
    /// The UV of its far corner.
    repeats: f32,
}

const PLAIN: Other = Other {
    name: "",
    is_in_perspective: true,
    half_size: 1.0,
    distance: 1.0,
    color: [255; 4],
    repeats: 1.0,
};
const FLAT: Other = Other { is_in_perspective: false, distance: 100.0, ..PLAIN };
const END_GREY: [u8; 4] = [40, 40, 40, 255];
const SUNSET: [u8; 4] = [217, 96, 51, 255];

const TEXTURED: [Other; 9] = [
    Other { name: "a button at the sun's corners", half_size: 30.0, ..FLAT },
    Other { name: "a button at the moon's corners", half_size: 20.0, ..FLAT },
    Other {
        name: "a menu in the End's grey",
        half_size: 100.0,
        color: END_GREY,
        repeats: 16.0,
        ..FLAT
    },
    Other { name: "a faint icon", half_size: 90.0, color: [255, 255, 255, 30], ..FLAT },
    Other { name: "the panorama", ..PLAIN },
    Other { name: "the overlay under water", distance: 0.5, repeats: 4.0, ..PLAIN },
    Other { name: "fire", half_size: 0.5, distance: 0.5, color: [255, 255, 255, 230], ..PLAIN },
    Other { name: "the inside of a block", distance: 0.5, color: END_GREY, repeats: 0.25, ..PLAIN },
    Other { name: "the world border", half_size: 100.0, distance: 100.0, repeats: 16.0, ..PLAIN },
];

const COLORED: [Other; 3] = [
    Other {
        name: "the profiler's chart",
        half_size: 50.0,
        distance: 70.710_68,
        color: SUNSET,
        ..FLAT
    },
    Other { name: "a far debug shape", half_size: 50.0, distance: 70.710_68, ..PLAIN },
    Other { name: "a debug shape in the sunset's colour", color: SUNSET, ..PLAIN },
];

const UNCOLORED: [Other; 3] = [
    Other { name: "a fill", half_size: 16.0, distance: 97.0, ..FLAT },
    Other { name: "a dragon's ray at a disc's height", half_size: 16.0, distance: 20.0, ..PLAIN },
    Other { name: "a dragon's ray among the stars", half_size: 50.0, distance: 70.7, ..PLAIN },
];

impl Other {
    fn vertices(&self) -> [Vertex; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Vertex {
            position: vec3(x * self.half_size, y * self.half_size, -self.distance),
            color: self.color,
            uv: (Vec2::new(x, y) * 0.5 + 0.5) * self.repeats,
            ..Vertex::default()
        })
    }

    fn uniforms(&self) -> Uniforms {
        let uniforms = Uniforms::default().with("ColorModulator", Vec4::new(1.0, 0.9, 0.8, 0.7));
        if self.is_in_perspective {
            return uniforms;
        }
        uniforms.with("ProjMat", Mat4::from_scale(Vec3::new(0.008, 0.008, -0.005)))
    }
}

fn sheet(pack: &Pack, name: &str) -> RgbaImage {
    let path = pack.paths().find(|path| path.ends_with(name)).unwrap();
    image::load_from_memory(&pack.read(path).unwrap()).unwrap().into_rgba8()
}

fn assert_unchanged(pack: &Pack, release: &'static Release) {
    // The worst texture for the sun's tests is the sheet itself, and for the End's one of its size.
    let sky_sheet = sheet(
        pack,
        if pack.paths().any(|path| path.ends_with("/sun.png")) { "/sun.png" } else { "/sheet.png" },
    );
    let (width, height) = sheet(pack, "/end_sky.png").dimensions();
    let pattern =
        RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 9) as u8, 200, 90, y as u8 % 3 * 127]));

    let recipe = release.recipe;
    let mut users =
        vec![(recipe.bodies, &TEXTURED[..]), (recipe.end, &TEXTURED), (recipe.fan, &COLORED)];
    users.extend((recipe.disc.shader == "position").then_some((recipe.disc, &UNCOLORED[..])));
    let renderers = [&[][..], std::slice::from_ref(pack)]
        .map(|packs| renderer_with(packs, release, Setup::default()));
    for (shared, others) in users {
        for other in others {
            let texture = if other.repeats == 1.0 { &sky_sheet } else { &pattern };
            let (vertices, uniforms) = (&other.vertices(), other.uniforms());
            let draw = Draw { pipeline: shared.pipeline, vertices, texture, uniforms };
            let [without, with] = renderers.each_ref().map(|renderer| {
                renderer.draw_alone(&draw, &Scene::default(), UVec2::splat(48)).unwrap()
            });
            let place = format!("{} through {} in {release}", other.name, shared.shader);
            assert!(without.pixels().any(|pixel| pixel[1] > 5), "nothing was drawn for {place}");
            assert!(with == without, "{place}");
        }
    }
}

#[test]
fn the_other_draws_of_each_shared_shader_are_unchanged() {
    let folder = Folder::with_faces(8);
    let layers = "[[layer]]\nimages = 'faces'\n[[end]]\nimages = 'faces'";
    let pack = build(&folder, layers);
    each_era().for_each(|release| assert_unchanged(&pack, release));
    // Hiding the moon and the stars matters only where other things share their shaders.
    let pack = build(
        &folder,
        &format!("{layers}\n[[layer]]\nimages = 'faces'\n[sky]\nmoon = 'hide'\nstars = 'hide'"),
    );
    ["1.21.1", "1.21.4"]
        .map(release)
        .into_iter()
        .for_each(|release| assert_unchanged(&pack, release));
}
