//! Animated layers from their files to the screen, against independent maths.

use glam::{DVec3, dvec3};
use image::RgbaImage;
use skywright::game::sky::Scene;
use skywright::project::{Cache, Project};

use super::frames::apng;
use super::*;

const BARE: &str = "[sky]\nmoon = 'hide'\nstars = 'hide'\ndaylight = 'ignore'\n";

/// The oracle's sky, with a dark spot that crosses from the north face to the east one.
fn spotted(direction: DVec3, frame: u32) -> DVec3 {
    let spot = dvec3(0.4 + 0.3 * f64::from(frame), 0.2, -1.0).normalize();
    let away = (direction.normalize().distance(spot) / 0.4).min(1.0);
    oracle::color(direction) * away * away * (3.0 - 2.0 * away)
}

/// A sheet in OptiFine's order.
fn sheet_of(size: u32, color: impl Fn(DVec3) -> DVec3) -> RgbaImage {
    let sheet = oracle::paint(3 * size, 2 * size, |u, v| {
        let (x, y) = (3.0 * u, 2.0 * v);
        let face = [[5, 4, 2], [3, 0, 1]][y as usize][x as usize];
        color(oracle::on_face(face, 2.0 * x.fract() - 1.0, 2.0 * y.fract() - 1.0))
    });
    DynamicImage::from(sheet).into_rgba8()
}

/// Holds `spot.png`, whose frames show for 2, 6, 2 and 10 ticks.
fn with_spot() -> Folder {
    let frame = |(index, millis)| (sheet_of(128, |direction| spotted(direction, index)), millis);
    let folder = Folder::empty();
    folder.write("spot.png", apng(&[(0, 100), (1, 300), (2, 100), (3, 500)].map(frame)));
    folder
}

/// Holds `noise`, in whose frames nothing stands still.
fn with_noise(frames: u32) -> Folder {
    let folder = Folder::empty();
    for frame in 0..frames {
        let mut sheet = sheet_of(128, oracle::color);
        for (index, pixel) in (0_u32..).zip(sheet.pixels_mut()) {
            let hash = (index * 97 + frame * 7919).wrapping_pow(2).wrapping_mul(0x9e37_79b9);
            pixel[0] ^= (hash >> 29) as u8;
        }
        sheet.save(folder.place(&format!("noise/{frame}.png"))).unwrap();
    }
    folder
}

fn at_age(age: f64) -> Scene {
    Scene { game_time: age, ..looking(225.0, -10.0, 6000.0) }
}

#[track_caller]
fn assert_plays(pack: &Pack, release_name: &str, moments: &[(f64, &dyn Fn(DVec3) -> DVec3)]) {
    let draw = camera(Some(pack), release(release_name));
    for (age, expected) in moments {
        let scene = at_age(*age);
        let error = oracle::error(&draw(&scene), &scene, expected);
        assert!(error <= 2.5, "{error} at the age {age} in {release_name}");
    }
}

#[test]
fn frames_show_by_the_worlds_age_at_the_pace_of_their_file() {
    let pack = with_spot().build(&format!("{BARE}[[layer]]\nimages = 'spot.png'"));
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|frame| move |ray| spotted(ray, frame));
    for name in ["1.21.11", "26.3"] {
        assert_plays(&pack, name, &[(0.0, &first), (2.0, &second), (7.5, &second), (8.0, &third)]);
        assert_plays(&pack, name, &[(19.0, &fourth), (20.0, &first), (23_989.0, &third)]);
    }
}

#[test]
fn the_frame_rate_scales_the_pace_and_a_cross_fade_blends_into_the_next_frame() {
    let layer = "[[layer]]\nimages = 'spot.png'\nframe-rate = 2\ncross-fade = true";
    let pack = with_spot().build(&format!("{BARE}{layer}"));
    let between = |from, to, share| move |ray| spotted(ray, from).lerp(spotted(ray, to), share);
    assert_plays(&pack, "26.2", &[(7.0, &between(1, 2, 0.25)), (30.0, &between(3, 0, 0.5))]);
}

#[test]
fn animations_and_still_pictures_share_a_sheet() {
    let folder = with_spot();
    folder.flat("still.png", [0, 0, 255, 255]);
    folder.flat("veil/1.png", [0, 0, 0, 0]);
    folder.flat("veil/2.png", [255, 0, 0, 51]);
    let layers = "[[layer]]\nimages = 'still.png'\n[[layer]]\nimages = 'spot.png'\nopacity = 0.5\n[[layer]]\nimages = 'veil'";
    let pack = folder.build(&format!("{BARE}{layers}"));
    let bare = |ray| spotted(ray, 0).midpoint(DVec3::Z);
    let veiled = |ray| spotted(ray, 1).midpoint(DVec3::Z).lerp(DVec3::X, 0.2);
    assert_plays(&pack, "26.3", &[(1.0, &bare), (3.0, &veiled)]);
}

#[test]
fn video_memory_decides_the_size_and_what_stands_still_takes_none() {
    let folder = with_noise(12);
    let still = |frame: u32| (sheet_of(128, |direction| spotted(direction, frame % 2)), 100);
    folder.write("calm.png", apng(&(0..12).map(still).collect::<Vec<_>>()));
    let build = |images: &str| {
        let pack = "[pack]\nvideo-memory = '1MB'\ngames = ['26.3']";
        folder.write("skywright.toml", format!("{BARE}{pack}\n[[layer]]\nimages = '{images}'"));
        let built = folder.build_input("skywright.toml");
        assert!(built.textures[0].element_product() * 4 <= 1 << 20, "{:?}", built.textures);
        built
    };
    let calm = build("calm.png").read.join("\n");
    assert!(calm.contains("stored once") && !calm.contains("scaled"), "{calm}");
    let noisy = build("noise");
    let told = noisy.read.last().unwrap();
    assert!(told.contains("from 128 to") && told.contains("1 MB of video memory"), "{told}");
    // Twelve frames of 60 px would fill it to the last texel. The moon, the sun, the padding and
    // the tiles' overlap take about a third of so small an atlas.
    let size: u32 = told.split(" px").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    assert!((45..60).contains(&size), "{told}");
    let scene = at_age(9.0);
    let shot = camera(Some(&noisy.pack), release("26.3"))(&scene);
    assert!(oracle::error(&shot, &scene, oracle::color) <= 10.0);

    let too_large = "build noise --video-memory 1MB --face-size 128";
    folder.run(too_large).fails_with("do not fit in 1 MB of video memory");
}

#[test]
fn video_memory_holds_still_pictures_too() {
    let folder = Folder::with_faces(256);
    let project = "[pack]\nvideo-memory = '1MB'\ngames = '26.3'\n[[layer]]\nimages = 'faces'";
    folder.write("skywright.toml", project);
    let built = folder.build_input("skywright.toml");
    assert!(built.read[0].contains("scaled faces down from 256"), "{:?}", built.read);
    assert_eq!(built.textures[0].element_product() * 4, 1 << 20);
    folder.run("build --moon faces/north.png").fails_with("the moon do not fit in 1 MB");
}

#[test]
fn an_animation_goes_through_init_max_size_and_into() {
    let folder = with_noise(4);
    folder.write("server/pack.mcmeta", pack_of(&[]).read("pack.mcmeta").unwrap().as_slice());
    folder.run("init noise --frame-rate 4 --cross-fade --video-memory 64MB --game 26.3").succeeds();
    let out = folder.run("build --into server --max-size 150kB -o sky.zip").succeeds();
    assert!(out.contains("4 frames in 1 s, 4 a second, cross-faded"), "{out}");
    assert!(out.contains("scaled faces down from 128"), "{out}");
    assert!((100_000..=150_000).contains(&folder.read("sky.zip").len()), "{out}");
    let draw = camera(Some(&Pack::open(&folder.path("sky.zip")).unwrap()), release("26.3"));
    let [start, later, again] = [0.0, 5.0, 20.0].map(|age| draw(&at_age(age)));
    assert!(start != later && oracle::difference(&start, &again) <= 1.0);
}

#[test]
fn a_draft_takes_its_pictures_from_the_cache_and_equals_the_build() {
    let folder = with_noise(2);
    folder.flat("still.png", [0, 0, 255, 255]);
    let layers = "[[layer]]\nimages = 'still.png'\n[[layer]]\nimages = 'noise'";
    folder.write("skywright.toml", format!("[pack]\ngames = '26.2'\n{layers}"));
    let first = Project::read(&folder.path("skywright.toml")).unwrap();
    let mut second = first.clone();
    second.layers[1].cross_fade = Some(true);
    let expected = second.build(&|_, _| {}).unwrap().pack;

    let mut cache = Cache::default();
    first.draft(&mut cache, &|_, _| {}).unwrap();
    std::fs::remove_dir_all(folder.path("noise")).unwrap();
    std::fs::remove_file(folder.path("still.png")).unwrap();
    let draft = second.draft(&mut cache, &|_, _| {}).unwrap();
    assert!(draft.is_animated() && draft.built.pack.paths().eq(expected.paths()));
    for path in expected.paths() {
        assert!(draft.built.pack.read(path) == expected.read(path), "{path}");
    }
    second.layers.pop();
    assert!(!second.draft(&mut cache, &|_, _| {}).unwrap().is_animated());
}
