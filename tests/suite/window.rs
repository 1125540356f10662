//! The real window, on a virtual screen.

mod editor;

use std::fs;

use glam::{DMat3, DVec3};
use image::RgbaImage;
use skywright::game::sky::Scene;
use skywright::pack::Pack;

use crate::oracle::{color, difference, error_by_pixel, pixel, ray, sun_angle};
use crate::screen::Screen;
use crate::support::*;

const WHOLE: std::ops::Range<u32> = 0..720;

/// Whether a grid of pixels above any notice shows what `expected` gives for their direction.
fn shows(picture: &RgbaImage, scene: &Scene, expected: impl Fn(DVec3) -> DVec3) -> bool {
    let grid = RgbaImage::from_fn(32, 15, |x, y| picture[(40 * x, 40 * y)]);
    error_by_pixel(&grid, |x, y| expected(ray(scene, picture.dimensions().into(), 40 * x, 40 * y)))
        <= 2.0
}

fn has_error_box(picture: &RgbaImage) -> bool {
    let color = pixel(picture, 24, 60);
    color.max_element() < 0.3 && color.x > color.y
}

#[test]
fn keys_switch_modes_and_the_mouse_looks_around() {
    let (folder, scene) = (Folder::with_faces(128), looking(0.0, -10.0, 10_000.0));
    let screen =
        Screen::preview(&[&folder.path("faces"), &"--no-ground", &"--time=10000", &"--pitch=-10"]);
    let wait =
        |what, wanted: &dyn Fn(&RgbaImage) -> bool| screen.wait_for_rows(what, WHOLE, wanted);
    wait("the panel", &|picture| {
        picture[(1275, 700)].0 == [22, 25, 33, 255] && picture[(5, 700)][2] > 0
    });
    screen.input("mousemove 400 400 key h");
    let still = wait("mode 2", &|picture| shows(picture, &scene, color));
    folder.run("render faces --time 10000 --pitch -10 -o shot.png").succeeds();
    assert_eq!(
        difference(&still, &image::open(folder.path("shot.png")).unwrap().into_rgba8()),
        0.0
    );

    screen.input("key 1");
    wait("mode 1", &|picture| {
        shows(picture, &scene, |ray| color(DMat3::from_rotation_z(-sun_angle(scene.time)) * ray))
    });
    screen.input("key 0");
    wait("mode 0", &|picture| picture[(640, 700)].0 == [181, 209, 255, 255]);
    screen.input("key 2 key v");
    wait("mode 2 beside vanilla", &|picture| {
        picture[(1000, 600)].0 == [181, 209, 255, 255] && picture[(300, 600)][2] < 250
    });
    screen.input("key v mousedown 1 sleep 0.5 mousemove 420 400 sleep 0.5 mousemove 600 300 sleep 0.5 mouseup 1");
    let turned = wait("the view turned right and up", &|picture| {
        shows(picture, &looking(30.0, -25.0, scene.time), color)
    });

    screen.input("key F2");
    let saved = screen.folder.path().join("screenshot.png");
    wait("a screenshot", &|_| saved.exists());
    assert_eq!(difference(&turned, &image::open(saved).unwrap().into_rgba8()), 0.0);
    screen.input("click 4 click 4 click 4");
    wait("a narrower view", &|picture| {
        (40..69).any(|fov| {
            shows(picture, &Scene { fov: fov as f32, ..looking(30.0, -25.0, scene.time) }, color)
        })
    });
}

#[test]
fn a_saved_shader_reloads_and_a_broken_one_keeps_the_last_picture() {
    let folder = Folder::empty();
    let shader = |color: &str| {
        format!("#version 330\nout vec4 color;\nvoid main() {{ color = vec4({color}, 1.0); }}")
    };
    pack_of(&[("shaders/core/sky.fsh", &shader("1.0, 0.0, 0.0"))])
        .write(&folder.path("pack"))
        .unwrap();
    let screen = Screen::preview(&[
        &folder.path("pack"),
        &"--no-ground",
        &"--game=26.1",
        &"--pitch=-40",
        &"--time=1000",
    ]);
    let wait = |what, color: [u8; 3], is_broken| {
        screen.wait_for_rows(what, WHOLE, |picture| {
            picture[(800, 500)].0[..3] == color && has_error_box(picture) == is_broken
        });
    };
    let save = |color| folder.write("pack/assets/minecraft/shaders/core/sky.fsh", shader(color));
    wait("red", [255, 0, 0], false);
    save("0.0, 1.0, 0.0");
    wait("green", [0, 255, 0], false);
    save("oops");
    wait("an error over green", [0, 255, 0], true);
    save("0.0, 0.0, 1.0");
    wait("blue", [0, 0, 255], false);

    screen.input("search --name ^skywright windowsize 1 1 sleep 0.3 windowunmap sleep 0.3 windowmap windowsize 700 720");
    screen.wait_for_rows("a narrower window", WHOLE, |picture| {
        picture[(368, 700)].0 == [22, 25, 33, 255] && picture[(100, 500)].0 == [0, 0, 255, 255]
    });
}

#[test]
fn a_saved_image_reloads_and_the_pack_on_screen_can_be_exported() {
    let folder = Folder::empty();
    folder.flat("flat.png", [200, 0, 100, 255]);
    let screen = Screen::preview(&[&folder.path("flat.png"), &"--no-clouds", &"--chunks=3"]);
    let is_grass =
        |picture: &RgbaImage| pixel(picture, 480, 715).y > pixel(picture, 480, 715).z + 0.15;
    screen.wait_for_rows("land below the sky", WHOLE, |picture| {
        picture[(50, 100)].0 == [200, 0, 100, 255] && is_grass(picture)
    });
    folder.flat("next.png", [0, 100, 200, 255]);
    fs::rename(folder.path("next.png"), folder.path("flat.png")).unwrap();
    screen.input("key g");
    screen.wait_for_rows("the new sky alone", WHOLE, |picture| {
        picture[(480, 715)].0 == [0, 100, 200, 255]
    });

    let exported = folder.path("out.zip");
    editor::will_choose(&screen, &exported);
    screen.input("key 1 sleep 0.5 key ctrl+e");
    screen.wait_for_rows("an export", WHOLE, |_| exported.exists());
    assert_eq!(
        skywright::generate::mode_of(&Pack::open(&exported).unwrap()),
        Some(skywright::generate::Mode::Turning)
    );
}

#[test]
fn a_post_effect_and_the_showcase_show_as_render_draws_them() {
    let folder = Folder::empty();
    pack_of(&[]).write(&folder.path("pack")).unwrap();
    let screen = Screen::preview(&[&folder.path("pack"), &"--no-ground", &"--post=invert"]);
    folder.run("render pack --post invert --showcase -o shot.png").succeeds();
    let expected = image::open(folder.path("shot.png")).unwrap().into_rgba8();
    screen.input("key h key t");
    screen.wait_for_rows("the same picture", WHOLE, |picture| *picture == expected);
}
