//! Layers that are colours or functions, and the keys that restyle a layer, the sun and the moon.

use std::f64::consts::PI;

use glam::{DVec3, dvec3};
use skywright::game::sky::{Dimension, Scene};
use skywright::project;

use super::{build, each_era};
use crate::oracle::{color, error, ray};
use crate::support::*;

const BARE: &str = "[sky]\nmoon = 'hide'\nstars = 'hide'\nrain-grey = 0\n";
const SIGNATURE: &str = "vec4 sky(vec3 direction, float time, float age, float rain)";

fn failure(glsl: &str) -> String {
    let folder = Folder::empty();
    folder.write("layer.glsl", glsl);
    folder.write("skywright.toml", "[pack]\ngames = '26.1'\n[[layer]]\nimages = 'layer.glsl'");
    let opened = project::open(&[folder.path("skywright.toml")]).unwrap();
    opened.project.build(&|_, _| {}).unwrap_err().to_string()
}

#[test]
fn brightness_and_tint_multiply_a_layer() {
    let layer = "[[layer]]\nimages = 'faces'\nbrightness = 1.25\ntint = '#ff8033'";
    let pack = Folder::with_faces(128).build(&format!("{BARE}{layer}"));
    let scene = looking(30.0, -20.0, 6000.0);
    let tinted = |ray| color(ray) * dvec3(1.0, 128.0 / 255.0, 0.2) * 1.25;
    assert!(error(&camera(Some(&pack), release("26.3"))(&scene), &scene, tinted) <= 2.5);
}

#[test]
fn a_gradient_runs_from_straight_up_to_straight_down() {
    let layer = "[[layer]]\nimages = { colors = ['#ff0000', '#0000ff'] }";
    let draw = camera(Some(&Folder::empty().build(&format!("{BARE}{layer}"))), release("26.3"));
    for scene in [-50.0, 0.0, 50.0].map(|pitch| looking(30.0, pitch, 6000.0)) {
        let expected = |ray: DVec3| DVec3::X.lerp(DVec3::Z, ray.y.acos() / PI);
        assert!(error(&draw(&scene), &scene, expected) <= 2.0, "{scene:?}");
    }
}

#[test]
fn a_function_is_told_the_direction_the_time_the_age_and_the_rain_in_every_era() {
    let folder = Folder::empty();
    // Both define the same names, and one of them is also a name of the game's.
    let file = |body: &str| {
        format!(
            "\u{feff}#define DAY 24000.0\r\nconst float FogColor = 0.5;\r\n{SIGNATURE} {{ return {body}; }} // end"
        )
    };
    folder.write("a.glsl", file("vec4(direction.x * FogColor + 0.5, time / DAY, 0.0, 1.0)"));
    folder.write("b.GLSL", file("vec4(0.0, 0.0, age / DAY + rain * FogColor, 1.0)"));
    let layers = "[[layer]]\nimages = 'a.glsl'\n[[layer]]\nimages = 'b.GLSL'\nblend = 'add'";
    let pack = build(&folder, &format!("{BARE}{layers}\n[[end]]\nimages = 'a.glsl'"));
    let scene = Scene { game_time: 3000.0, rain: 0.4, ..looking(30.0, -20.0, 15_000.0) };
    for release in each_era() {
        let age = if release.name == "1.21.5" { 0.25 } else { 0.125 };
        let draw = camera(Some(&pack), release);
        let expected = |ray: DVec3| dvec3(ray.x * 0.5 + 0.5, 0.625, age + 0.2);
        assert!(error(&draw(&scene), &scene, expected) <= 1.5, "{release}");
        let end = Scene { dimension: Dimension::End, game_time: 0.0, ..scene };
        let expected = |ray: DVec3| dvec3(ray.x * 0.5 + 0.5, 2.0 * (age - 0.125), 0.0);
        assert!(error(&draw(&end), &end, expected) <= 1.5, "the End in {release}");
    }
}

#[test]
fn a_faulty_function_is_refused_with_its_cause() {
    let good = format!("{SIGNATURE} {{ return vec4(1.0); }}");
    for (glsl, cause) in [
        (format!("#version 330\n{good}"), "work on every release"),
        (format!("uniform float GameTime;\n{good}"), "no uniforms"),
        ("void main() {}".into(), "has no function `sky`"),
        ("vec3 sky(vec3 direction) { return direction; }".into(), "three `float`s"),
        (good.replace("float time", "int time"), "three `float`s"),
        (good.replace("vec4 sky", "vec4\u{a0}sky"), "no-break space"),
        (format!("{SIGNATURE} {{\n    if (rain > 0.5) {{ return vec4(1.0);\n}}"), "never closed"),
        (format!("{SIGNATURE} {{ }}"), "does not return a value: sky"),
        (format!("// Green.\n\n{}", good.replace("1.0", "glow")), "layer.glsl:3:"),
    ] {
        let error = failure(&glsl);
        assert!(error.contains(cause) && !error.contains("fault in Skywright"), "{error}");
    }
}

#[test]
fn a_faulty_function_is_shown_in_its_own_file_when_the_sky_goes_into_a_pack() {
    let folder = Folder::empty();
    folder.write("layer.glsl", format!("{SIGNATURE} {{\n    return vec4(glow);\n}}"));
    folder.write("server/pack.mcmeta", pack_of(&[]).read("pack.mcmeta").unwrap().as_slice());
    folder.run("build layer.glsl --into server --game 26.1").fails_with("layer.glsl:2:");
}

#[test]
fn the_sun_and_the_moon_take_their_sizes_in_every_era() {
    let folder = Folder::empty();
    image::RgbaImage::from_pixel(4, 4, [255; 4].into()).save(folder.path("white.png")).unwrap();
    let sky = "[sky]\nsun = 'white.png'\nmoon = 'white.png'\nstars = 'hide'\nsun-size = 0.5\nmoon-size = 2";
    let pack = build(&folder, &format!("{sky}\n[[layer]]\nimages = {{ colors = ['#000000'] }}"));
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        for (time, half_size) in [(6000.0, 0.15), (18_000.0, 0.4)] {
            let scene = looking(20.0, -80.0, time);
            for (x, y, pixel) in draw(&scene).enumerate_pixels() {
                let ray = ray(&scene, SIZE, x, y);
                let from_edge = ray.x.abs().max(ray.z.abs()) / ray.y - half_size;
                let is_right = (pixel[0] > 128) == (from_edge < 0.0) || from_edge.abs() < 0.002;
                assert!(is_right, "{x}, {y} at {time} in {release}");
            }
        }
    }
}

#[test]
fn hidden_clouds_are_a_clear_texture_in_an_overlay() {
    let pack = Folder::with_faces(8).build("[sky]\nclouds = 'hide'\n[[layer]]\nimages = 'faces'");
    let path = "1.21.11-26.4/assets/minecraft/textures/environment/clouds.png";
    let clouds = image::load_from_memory(&pack.read(path).unwrap()).unwrap().into_rgba8();
    assert!(clouds.pixels().all(|texel| texel[3] == 0));
}

#[test]
fn the_aurora_shows_in_the_north_at_night_and_moves() {
    let opened = project::open(&[example("aurora")]).unwrap();
    let draw = camera(Some(&opened.project.build(&|_, _| {}).unwrap().pack), release("26.3"));
    let is_green =
        |scene: &Scene| draw(scene).pixels().any(|pixel| pixel[1] > pixel[2].saturating_add(20));
    let north = looking(180.0, -15.0, 17_000.0);
    assert!(is_green(&north) && !is_green(&Scene { time: 6000.0, ..north }));
    assert!(draw(&north) != draw(&Scene { game_time: 100.0, ..north }));
}
