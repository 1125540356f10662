//! Loose uniforms, program JSON and plain textures, in the releases that have them.

use glam::{DVec3, Mat4, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::pack::Pack;
use skywright::render::{Draw, Setup, Uniforms};

use super::{png, with_file};
use crate::oracle::{error, is_before};
use crate::support::*;

const PLACE: &str = "#version 150
    in vec3 Position; uniform mat4 ModelViewMat, ProjMat;
    void main() { gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0); }";

fn listed(name: &str, ty: &str, count: u32, values: &[f32]) -> Value {
    json!({"name": name, "type": ty, "count": count, "values": values})
}

/// A pack whose `program` runs stages of its own, with `fragment` after the version line.
fn redirected(name: &str, program: &str, fragment: &str, extra: Value, more: &[Value]) -> Pack {
    let stage = if is_before(name, "1.21.2") { "own/probe" } else { "minecraft:core/own/probe" };
    let matrices = ["ModelViewMat", "ProjMat"].map(|name| listed(name, "matrix4x4", 16, &[]));
    let mut definition = json!({
        "vertex": stage, "fragment": stage, "attributes": ["Position"], "samplers": [],
        "uniforms": ([&matrices[..], more].concat()),
        "blend": {"func": "add", "srcrgb": "srcalpha", "dstrgb": "1-srcalpha"},
    });
    for (key, value) in extra.as_object().into_iter().flatten() {
        definition[key] = value.clone();
    }
    definition.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    pack_of(&[
        (&format!("shaders/core/{program}.json"), &definition.to_string()),
        ("shaders/core/own/probe.vsh", PLACE),
        ("shaders/core/own/probe.fsh", &format!("#version 150\nout vec4 color;\n{fragment}")),
    ])
}

/// The colour of the disc, away from the sun.
fn disc(pack: &Pack, name: &str) -> [u8; 3] {
    let scene = Scene { game_time: 6000.0, ..looking(0.0, -30.0, 6000.0) };
    let [red, green, blue, _] = camera(Some(pack), release(name))(&scene)[(48, 27)].0;
    [red, green, blue]
}

#[test]
fn a_uniform_is_set_only_if_the_programs_json_lists_it_with_its_type() {
    let fragment = "uniform float GameTime = 1.0; uniform ivec2 Own; uniform float Unlisted = 0.2;
        void main() { color = vec4(GameTime, float(Own.y) / 255.0, Unlisted, 1.0); }";
    let own = listed("Own", "int", 2, &[3.0, 77.0]);
    for name in ["1.17", "1.20.1", "1.21.4"] {
        let with =
            |more: &[Value]| disc(&redirected(name, "position", fragment, json!({}), more), name);
        assert_eq!(with(&[]), [255, 0, 51], "{name}");
        assert_eq!(with(&[listed("GameTime", "float", 1, &[0.0]), own.clone()]), [64, 77, 51]);
        assert_eq!(with(&[listed("GameTime", "int", 1, &[0.0])]), [255, 0, 51]);
    }
}

#[test]
fn the_inverse_view_is_set_from_1_18_1_to_1_20_4_and_otherwise_keeps_its_values() {
    let fragment = "uniform mat3 IViewRotMat;
        void main() { color = vec4(abs(IViewRotMat * vec3(0.0, 0.0, -1.0)), 1.0); }";
    let inverse = [listed("IViewRotMat", "matrix3x3", 9, &[0.2])];
    let forward = |name| disc(&redirected(name, "position", fragment, json!({}), &inverse), name);
    for name in ["1.18.1", "1.20.4"] {
        assert!(matches!(forward(name), [0, 127..=128, 221]), "{name}");
    }
    assert_eq!(["1.18", "1.20.5"].map(forward), [[51; 3]; 2]);
}

#[test]
fn the_defines_of_a_programs_json_reach_its_shaders() {
    let fragment = "void main() {\n#ifdef LIT\ncolor = vec4(LEVEL, 0.0, 0.0, 1.0);\n#endif\n}";
    let defines = json!({"defines": {"values": {"LEVEL": "0.6"}, "flags": ["LIT"]}});
    assert_eq!(
        disc(&redirected("1.21.4", "position", fragment, defines, &[]), "1.21.4"),
        [153, 0, 0]
    );
}

#[test]
fn in_1_21_5_the_games_own_uniforms_are_set_with_no_json() {
    let fragment = "#version 150\nuniform float FogEnd; uniform int FogShape; out vec4 color;
        void main() { color = vec4(FogEnd / 255.0, FogShape, 0.0, 1.0); }";
    assert_eq!(disc(&pack_of(&[("shaders/core/position.fsh", fragment)]), "1.21.5"), [192, 255, 0]);
}

#[test]
fn a_blend_unlike_the_games_takes_over_up_to_1_20_6() {
    let fragment = "void main() { color = vec4(0.2, 0.0, 0.0, 1.0); }";
    let sun = |name, extra| {
        let pack = redirected(name, "position_tex", fragment, extra, &[]);
        camera(Some(&pack), release(name))(&looking(0.0, -90.0, 6000.0))[(48, 27)].0
    };
    let is_added = |color: [u8; 4]| matches!(color, [170..=175, 165..=171, 255, _]);
    assert!(is_added(sun("1.20.1", json!({}))));
    assert_eq!(sun("1.20.1", json!({"blend": null})), [51, 0, 0, 255]);
    let darken = json!({"blend": {"func": "reversesubtract", "srcrgb": "one", "dstrgb": "one"}});
    assert!(matches!(sun("1.20.6", darken.clone()), [68..=73, 165..=171, 255, _]));
    assert!(is_added(sun("1.21", darken)));
}

#[test]
fn the_suns_texture_is_blurred_and_clamped_as_its_mcmeta_and_the_release_allow() {
    // At midnight the sun is straight down, on the fog alone. Its left half is black.
    let scene = Scene { fov: 30.0, ..looking(90.0, 90.0, 18_000.0) };
    let halves = png(2, 1, |point| DVec3::X * point.x.round() * 0.8);
    let reds = |name, metadata: &str| {
        let pack = pack_of(&[("textures/environment/sun.png.mcmeta", metadata)]);
        let pack = with_file(pack, "textures/environment/sun.png", halves.clone());
        let picture = camera(Some(&pack), release(name))(&scene);
        let mut reds = [20, 47].map(|x| picture[(x, 27)][0].min(picture[(95 - x, 27)][0]));
        reds.iter_mut().for_each(|red| *red -= picture[(0, 27)][0]);
        reds.map(|red| red > 50)
    };
    let blurred = r#"{"texture": {"blur": true}}"#;
    for name in ["1.20.1", "1.21.3", "1.21.8", "1.21.10"] {
        assert_eq!(reds(name, "{}"), [false, false], "{name}");
        assert_eq!(reds(name, blurred), [true, true], "{name}");
        assert_eq!(reds(name, r#"{"texture": {"blur": true, "clamp": true}}"#), [false, true]);
    }
    assert_eq!(["1.21.4", "1.21.5"].map(|name| reds(name, blurred)), [[false; 2]; 2]);
}

#[test]
fn any_quad_can_be_drawn_alone_with_uniforms_by_name() {
    let corner = |[x, y]: [f32; 2]| Vertex {
        position: Vec3::new(x, y, 0.0),
        color: [255, 255, 102, 255],
        uv: Vec2::ZERO,
        ..Vertex::default()
    };
    let scene = Scene::default();
    for release in Release::all() {
        let draw = Draw {
            pipeline: release.recipe.end.pipeline,
            vertices: &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner),
            texture: &RgbaImage::from_pixel(1, 1, Rgba([204, 255, 255, 255])),
            uniforms: Uniforms::default()
                .with("ProjMat", Mat4::from_scale(Vec3::splat(2.0)))
                .with("ModelViewMat", Mat4::from_translation(Vec3::new(-0.5, -0.5, 0.1)))
                .with("ColorModulator", Vec4::new(1.0, 0.2, 1.0, 1.0)),
        };
        let renderer = renderer_with(&[], release, Setup::default());
        let picture = renderer.draw_alone(&draw, &scene, SIZE).unwrap();
        assert!(error(&picture, &scene, |_| DVec3::new(0.8, 0.2, 0.4)) < 0.5, "{release}");
    }
}

fn whole_screen(color: [u8; 4]) -> [Vertex; 4] {
    let corner =
        |[x, y]: [f32; 2]| Vertex { position: Vec3::new(x, y, 0.0), color, ..Vertex::default() };
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner)
}

#[test]
fn a_vertex_colour_equals_its_bytes_over_255_exactly() {
    let vertex = "#version 330
        in vec3 Position; in vec4 Color;
        void main() {
            bool is_exact = Color == vec4(168 / 255., 160 / 255., 12 / 255., 3 / 255.);
            gl_Position = vec4(is_exact ? Position : vec3(0.0), 1.0);
        }";
    let white = super::fragment("void main() { color = vec4(1.0); }");
    let pack = pack_of(&[("shaders/core/gui.vsh", vertex), ("shaders/core/gui.fsh", &white)]);
    let draw = Draw {
        pipeline: "gui",
        vertices: &whole_screen([168, 160, 12, 3]),
        texture: &RgbaImage::new(1, 1),
        uniforms: Uniforms::default(),
    };
    let renderer = renderer_with(&[pack], release("26.1"), Setup::default());
    assert_eq!(renderer.draw_alone(&draw, &Scene::default(), SIZE).unwrap()[(9, 9)].0, [255; 4]);
}

#[test]
fn a_shader_may_give_its_own_things_the_names_of_vulkans_types() {
    let fragment = "#version 150
        out vec4 color;
        float textureCube(float sampler, float sampler_) { return sampler - sampler_; }
        void main() { float texture3D = 0.2; color = vec4(textureCube(1.0, 0.4), texture3D, 0.0, 1.0); }";
    assert_eq!(disc(&pack_of(&[("shaders/core/sky.fsh", fragment)]), "26.1"), [153, 51, 0]);
}

#[test]
fn a_texel_is_fetched_at_its_offset() {
    let fragment = "#version 330
        uniform sampler2D Sampler0; out vec4 color; const int ONE = 1;
        void main() { color = texelFetchOffset(Sampler0, ivec2(3) - 2, 0, ivec2(ONE, -ONE)); }";
    let pack = pack_of(&[("shaders/core/position_tex.fsh", fragment)]);
    let draw = Draw {
        pipeline: release("26.1").recipe.bodies.pipeline,
        vertices: &whole_screen([255; 4]),
        texture: &RgbaImage::from_fn(4, 4, |x, y| Rgba([x as u8, y as u8, 0, 255])),
        uniforms: Uniforms::default().with("ProjMat", Mat4::IDENTITY),
    };
    let renderer = renderer_with(&[pack], release("26.1"), Setup::default());
    let picture = renderer.draw_alone(&draw, &Scene::default(), SIZE).unwrap();
    assert_eq!(picture[(9, 9)].0, [2, 0, 0, 255]);
}
