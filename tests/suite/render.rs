//! The renderer on the game's own sky and on strangers' shaders, and what `render` writes.

mod bounds;
mod eras;
#[cfg(target_os = "linux")]
mod opengl;
mod post;
mod programs;
mod showcase;

use std::io::Cursor;

use glam::{DVec2, DVec3, UVec2};
use image::{AnimationDecoder, ImageFormat};
use skywright::game::Release;
use skywright::game::sky::{Medium, Scene};
use skywright::pack::{Pack, Stack, Vanilla};
use skywright::render::{Extras, Renderer, Setup};

use crate::oracle::{self, difference, error, error_by_pixel, pixel, sun_angle_in};
use crate::support::*;

/// A picture whose colours are given for points from 0 to 1.
fn png(width: u32, height: u32, color: impl Fn(DVec2) -> DVec3) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = oracle::paint(width, height, |u, v| color(DVec2::new(u, v)));
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A fragment shader that writes to `color`, for any release from 1.21.6.
fn fragment(code: &str) -> String {
    let extension = "#extension GL_ARB_separate_shader_objects : require";
    format!("#version 330\n{extension}\nlayout(location = 0) out vec4 color;\n{code}")
}

fn try_renderer(
    packs: &[Pack],
    name: &str,
    ground: bool,
    extras: &Extras,
) -> skywright::Result<Renderer> {
    let stack = Stack::new(packs, &Vanilla::built_in(release(name)));
    Renderer::with_extras(&GPU, &stack, Setup { ground, ..Setup::default() }, extras, None)
}

fn with_file(mut pack: Pack, path: &str, bytes: Vec<u8>) -> Pack {
    pack.insert(format!("assets/minecraft/{path}"), bytes);
    pack
}

#[test]
fn with_no_pack_the_disc_fades_from_the_skys_colour_to_the_fogs() {
    let (sky, fog) =
        (DVec3::new(120.0, 167.0, 255.0) / 255.0, DVec3::new(181.0, 208.0, 255.0) / 255.0);
    let scene = Scene { fov: 40.0, ..looking(0.0, -15.0, 6000.0) };
    let expected = |ray| sky.lerp(fog, (oracle::disc_distance(ray, 512.25) / 192.0).min(1.0));
    for release in Release::all().filter(|release| !oracle::is_before(release.name, "1.21.6")) {
        assert!(error(&camera(None, release)(&scene), &scene, expected) <= 1.5, "{release}");
    }
}

#[test]
fn the_sun_is_where_the_day_puts_it_and_rain_fades_it() {
    for name in ["1.21.1", "26.4"] {
        let draw = camera(None, release(name));
        for time in [1000.0, 4000.0, 9000.0, 11_000.0] {
            let angle = sun_angle_in(name, time).to_degrees() as f32;
            let at_sun = if angle < 180.0 {
                looking(90.0, angle - 90.0, time)
            } else {
                looking(-90.0, 270.0 - angle, time)
            };
            assert_eq!(draw(&at_sun)[(48, 27)].0, [255; 4]);
            assert!(draw(&Scene { rain: 1.0, ..at_sun })[(48, 27)][0] < 150);
        }
    }
}

#[test]
fn the_dark_disc_shows_below_sea_level_and_under_water_only_until_26_1() {
    let is_dark = |name, eye_y, medium| {
        camera(None, release(name))(&Scene { eye_y, medium, ..looking(0.0, 80.0, 1000.0) })[(5, 5)]
            [2]
            < 80
    };
    let cases = [
        ("26.3", 64.0, Medium::Air),
        ("26.3", 62.0, Medium::Air),
        ("26.1", 62.0, Medium::Water),
        ("26.2", 62.0, Medium::Water),
    ];
    assert_eq!(
        cases.map(|(name, eye_y, medium)| is_dark(name, eye_y, medium)),
        [false, true, true, false]
    );
}

#[test]
fn a_strangers_shader_runs_as_in_opengl() {
    let vertex = "#version 150
        #moj_import <projection.glsl>
        #moj_import <dynamictransforms.glsl>
        in vec3 Position; in vec4 Color; uniform float Never; uniform float Given = 0.25;
        out float pair[2]; out mat2 halves;
        void main() {
            gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
            gl_PointSize = 1.0;
            halves = inverse(mat2(2.0, 0.0, 0.0, 4.0));
            pair = float[](Never, Given * float((100000001 + gl_VertexID / 100) % 2));
        }";
    let fragment = "#version 330
        #moj_import <globals.glsl>
        in mat2 halves; in float unfed; in float pair[2]; out vec4 color;
        void main() {
            float sampler = gl_FragCoord.y / ScreenSize.y;
            color = vec4(sampler, halves[0][0] + pair[0] + pair[1], GameTime, 1.0);
        }";
    let discard = "#version 330\nvoid main() { discard; }";
    let pack = pack_of(&[
        ("shaders/core/sky.vsh", vertex),
        ("shaders/core/sky.fsh", fragment),
        ("shaders/core/position_tex.fsh", discard),
    ]);
    let picture = camera(Some(&pack), release("26.1"))(&Scene {
        game_time: 30_000.0,
        ..looking(0.0, -80.0, 6000.0)
    });
    assert!(
        error_by_pixel(&picture, |_, y| DVec3::new(1.0 - (f64::from(y) + 0.5) / 54.0, 0.75, 0.25))
            <= 1.0
    );
}

#[test]
fn a_panorama_gives_back_the_sky_that_was_built() {
    let folder = Folder::with_faces(128);
    folder.run("render faces --moon hide --stars hide --time 9000 --panorama --size 512x256 -o all.png").succeeds();
    let [ours, expected] =
        [image::open(folder.path("all.png")).unwrap(), oracle::panorama(512).into()]
            .map(|picture| picture.into_rgba8());
    assert!(difference(&ours, &expected) <= 3.0);
}

#[test]
fn a_contact_sheet_and_an_animation_run_through_the_day() {
    let folder = Folder::empty();
    folder.run("render --sheet --size 160x90 -o sheet.png").succeeds();
    let sheet = image::open(folder.path("sheet.png")).unwrap().into_rgba8();
    assert_eq!(sheet.dimensions(), (800, 720));
    assert!(pixel(&sheet, 150, 2 * 90 + 5).z > 0.9 && pixel(&sheet, 150, 6 * 90 + 5).z < 0.2);

    folder.run("render --animate 4 --size 32x18 -o day.gif").succeeds();
    folder.run("render --animate 4 --size 32x18 -o day.png").succeeds();
    let bytes = |name| Cursor::new(folder.read(name));
    let gif = image::codecs::gif::GifDecoder::new(bytes("day.gif")).unwrap().into_frames();
    let apng = image::codecs::png::PngDecoder::new(bytes("day.png"))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames();
    for frames in [gif, apng] {
        let blues: Vec<_> = frames.map(|frame| frame.unwrap().buffer()[(2, 2)][2]).collect();
        assert!(blues.len() == 4 && blues[0] > 240 && blues[2] < 40, "{blues:?}");
    }
}

#[test]
fn an_animation_in_real_time_ages_the_world_by_a_tick_a_frame() {
    let folder = Folder::empty();
    let clock = "#version 330\n#moj_import <globals.glsl>\nout vec4 color;
        void main() { color = vec4(GameTime * 24000.0 / 255.0); }";
    pack_of(&[("shaders/core/sky.fsh", clock)]).write(&folder.path("clock")).unwrap();
    let scene = "--game 26.1 --game-time 40 --pitch -30 --size 8x8";
    folder.run(&format!("render clock {scene} --animate 3 --real-time -o ticks.png")).succeeds();
    let decoder = image::codecs::png::PngDecoder::new(Cursor::new(folder.read("ticks.png")));
    let frames = decoder.unwrap().apng().unwrap().into_frames();
    let reds: Vec<u8> = frames.map(|frame| frame.unwrap().buffer()[(0, 4)][0]).collect();
    assert_eq!(reds, [40, 41, 42]);
}

#[test]
fn an_expected_picture_passes_or_has_its_differences_marked() {
    let folder = Folder::empty();
    folder.run("render --expect shot.png").fails_with("make it first");
    folder.run("render --size 32x18 -o shot.png").succeeds();
    let mut shot = image::open(folder.path("shot.png")).unwrap().into_rgb8();
    shot[(3, 4)][0] -= 9;
    shot[(5, 6)][1] -= 2;
    shot.save(folder.path("shot.png")).unwrap();

    assert!(folder.run("render --expect shot.png --tolerance 9").succeeds().contains("matches"));
    assert!(!folder.path("shot.diff.png").exists());
    folder.run("render --expect shot.png").fails_with("1 of 576 pixels differ, by up to 9");
    let marked = image::open(folder.path("shot.diff.png")).unwrap().into_rgb8();
    let red = marked.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] != pixel[1]);
    assert_eq!(red.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(3, 4)]);
    folder.run("render --expect shot.png -o shot.png").fails_with("would replace the input");
    folder.run("render --expect shot.png --size 8x8").fails_with("is 32×18");
}

#[test]
fn what_cannot_be_drawn_gets_a_clear_error() {
    let folder = Folder::empty();
    pack_of(&[("shaders/core/sky.fsh", "#version 330\nvoid main() { oops; }")])
        .write(&folder.path("broken"))
        .unwrap();
    folder.run("render broken -o shot.png").fails_with("sky.fsh:2:15");
    assert_eq!(folder.run("render --panorama --showcase -o shot.png").code, 2);
    folder.run("render -o shot.txt").fails_with("has to end in .png");
    // Other systems always have a display and a driver.
    #[cfg(target_os = "linux")]
    {
        folder
            .shell("env -u DISPLAY -u WAYLAND_DISPLAY $0 preview")
            .fails_with("`skywright render`");
        folder
            .shell("VK_ICD_FILENAMES=none VK_DRIVER_FILES=none $0 render -o shot.png")
            .fails_with("apt install mesa-vulkan-drivers");
    }
    let renderer = renderer_with(&[], release("26.3"), Setup::default());
    assert!(renderer.image(&Scene::default(), None, UVec2::new(1, 100_000)).is_err());
}
