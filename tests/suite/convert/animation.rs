//! OptiFine's animations, which play on parts of a layer's sheet.

use image::{Rgb, RgbImage};
use skywright::game::sky::Scene;

use super::*;

const ANIM: &str = "pack/assets/minecraft/optifine/anim";

/// A black layer, with a strip of three reds for its north face and one of two for its east.
fn animated(north_keys: &str, east_keys: &str) -> Folder {
    let folder = optifine(&["blend=replace\nrotate=false"]);
    RgbImage::new(24, 16).save(folder.path(&format!("{WORLD}/Glow.png"))).unwrap();
    for (name, frames, x, keys) in [("north", 3, 8, north_keys), ("east", 2, 16, east_keys)] {
        let strip = RgbImage::from_fn(8, 8 * frames, |_, y| Rgb([80 * (1 + y as u8 / 8), 0, 0]));
        strip.save(folder.place(&format!("{ANIM}/{name}.png"))).unwrap();
        let place = format!("to=optifine/sky/world0/glow.png\nx={x}\ny=8\nw=8\nh=8");
        folder.write(
            &format!("{ANIM}/{name}.properties"),
            format!("from=./{name}.png\n{place}\n{keys}"),
        );
    }
    folder
}

/// The red in the north and in the east, at each of `ages`.
fn reds<const N: usize>(pack: &Pack, ages: [u32; N]) -> [[u8; N]; 2] {
    let draw = camera(Some(pack), release("26.3"));
    [180.0, 270.0].map(|yaw| {
        let scene = |age: u32| Scene { game_time: age.into(), ..looking(yaw, -5.0, 5000.0) };
        ages.map(|age| draw(&scene(age))[(SIZE.x / 2, SIZE.y / 2)][0])
    })
}

#[test]
fn each_part_keeps_its_own_order_and_pace_through_init_too() {
    let folder = animated("tile.0=2\ntile.1=0\ntile.2=1\nduration.2=3", "duration=2");
    assert_eq!(open(&folder, "pack").losses(), [""; 0]);
    folder.run("init pack").succeeds();
    for input in ["pack", "skywright.toml"] {
        let [north, east] = reds(&folder.build_input(input).pack, [0, 1, 2, 4, 5, 6, 19, 20]);
        assert_eq!(north, [240, 80, 160, 160, 240, 80, 160, 240]);
        assert_eq!(east, [80, 80, 160, 80, 80, 160, 160, 80]);
    }
}

#[test]
fn interpolation_becomes_a_cross_fade() {
    let folder = animated("duration=4\ninterpolate=true", "duration=4\ninterpolate=true");
    assert_eq!(reds(&folder.build_input("pack").pack, [1, 6]), [[100, 200], [100, 120]]);
}

#[test]
fn paces_that_never_meet_are_changed_a_little_and_reported() {
    let built = animated("duration=997", "duration=499").build_input("pack");
    assert!(built.read[0].contains("so that they loop together"), "{:?}", built.read);
    assert!(built.read[1].contains("in 149.55 s"), "{:?}", built.read);
}

#[test]
fn an_animation_that_optifine_cannot_play_is_left_out_and_reported() {
    for (keys, reason) in [
        ("x=20", "is not inside"),
        ("h=5", "a column of frames of 8×5"),
        ("tile.0=3", "no frame 3"),
        ("to=mcpatcher/sky/world0/glow.png", "no `mcpatcher/sky/world0/glow.png` to animate"),
        ("w=", "`w` is missing"),
    ] {
        let opened = open(&animated(keys, ""), "pack");
        assert!(opened.losses()[0].contains(reason), "{:?}", opened.losses());
        assert_eq!(opened.project.layers[0].patches.len(), 1);
    }
}
