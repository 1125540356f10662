//! Skies that are stored in some wrong or partial way: each is put right, or refused with the cure.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, dvec3};
use image::imageops::{crop_imm, flip_horizontal, flip_vertical, resize};
use skywright::project::{Images, Project};

use super::*;

const COMPASS: &str = "north.png,east.png,south.png,west.png,top.png,bottom.png";

fn load_image(image: RgbImage) -> Loaded {
    load(&folder_of("sky.png", &[image]), "sky.png")
}

fn rgb(color: DVec3) -> Rgb<u8> {
    Rgb((color * 255.0).round().as_u8vec3().to_array())
}

/// The largest difference from the oracle's sky more than a few degrees above the horizon.
fn error_above_horizon(loaded: &Loaded) -> f64 {
    let error = |index: u32| {
        let (height, turn) = (0.12 + 0.88 * f64::from(index) / 500.0, f64::from(index) * 2.4);
        let level = DVec2::from_angle(turn) * (1.0 - height * height).sqrt();
        let direction = dvec3(level.x, height, level.y);
        let color = loaded.cubemap.sample(direction.as_vec3()).truncate().as_dvec3();
        (color - oracle::color(direction)).abs().max_element() * 255.0
    };
    (0..500).map(error).fold(0.0, f64::max)
}

/// The largest step from one row to the next, down the middle of a side and across the bottom.
fn steepest_step_down(loaded: &Loaded) -> u8 {
    let size = loaded.cubemap.size() as i32;
    let column: Vec<_> =
        (0..size * 3 / 2).map(|y| loaded.cubemap.texel(Face::East, size / 2, y)).collect();
    let steps =
        column.windows(2).flat_map(|pair| (0..3).map(|at| pair[0][at].abs_diff(pair[1][at])));
    steps.max().unwrap()
}

/// A photograph's kind of view, which is no whole sky.
fn view(width: u32, height: u32, seed: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let at = DVec2::new(x.into(), y.into()) / f64::from(height) + f64::from(seed) * 0.37;
        rgb(0.5 + 0.45 * dvec3(2.0 * at.x + at.y, at.x - 4.0 * at.y, 5.0 * at.x).map(f64::sin))
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_two_faces_that_are_mirrored_or_flipped_are_put_right(
        changes in [(0..6_usize, 0..3_usize), (0..6_usize, 0..3_usize)],
    ) {
        let mut faces = oracle::faces(SIDE);
        for (face, way) in changes {
            faces[face] = [flip_horizontal, flip_vertical, rotate180][way](&faces[face]);
        }
        let loaded = load(&folder_of(COMPASS, &faces), "");
        prop_assert_eq!((error(&loaded), loaded.warnings.len()), (0, 0), "{}", loaded.summary);
    }
}

#[test]
fn faces_that_are_all_upside_down_are_turned_over() {
    let ways = [(flip_vertical as fn(&RgbImage) -> RgbImage, "top to bottom"), (rotate180, "180°")];
    for (change, words) in ways {
        let folder = folder_of(COMPASS, &oracle::faces(SIDE).map(|face| change(&face)));
        let loaded = load(&folder, "");
        assert!(
            error(&loaded) == 0 && loaded.summary.ends_with(&format!("the faces {words}")),
            "{}",
            loaded.summary
        );
        let files = Face::ALL.map(|face| (face, folder.path(&format!("{face}.png")).into()));
        assert_eq!(
            error(&cubemap::load(&Source::Faces(files.into()), &Options::default()).unwrap()),
            0
        );
    }
}

#[test]
fn the_user_is_asked_where_colours_do_not_tell_which_way_is_up() {
    // As at night.
    let mut faces = oracle::faces(SIDE);
    faces.iter_mut().flat_map(|face| face.iter_mut()).for_each(|level| *level /= 8);
    let expected = load(&folder_of(COMPASS, &faces), "").cubemap;
    let flipped = folder_of(COMPASS, &faces.each_ref().map(flip_vertical));
    faces.swap(4, 5);
    for (folder, upside_down) in [(flipped, true), (folder_of(COMPASS, &faces), false)] {
        folder.run("build .").fails_with("pass `--upside-down` for the first");
        let options = Options { upside_down: Some(upside_down), ..Options::default() };
        assert!(try_load(&folder, "", &options).unwrap().cubemap == expected);
    }
    let panorama = folder_of("sky.png", &[flip_vertical(&oracle::panorama(512))]);
    let options = Options { upside_down: Some(true), ..Options::default() };
    assert!(error(&try_load(&panorama, "sky.png", &options).unwrap()) <= 3);
}

#[test]
fn half_height_sides_go_above_the_horizon_unless_they_go_on_into_the_bottom() {
    let names = "sky_rt.tga,sky_ft.tga,sky_lf.tga,sky_bk.tga,sky_up.tga,sky_dn.tga";
    let mut faces = oracle::faces(SIDE);
    let mut squashed = faces.clone();
    for side in 0..4 {
        squashed[side] = resize(&faces[side], SIDE, SIDE / 2, FilterType::Triangle);
        faces[side] = crop_imm(&faces[side], 0, 0, SIDE, SIDE / 2).to_image();
    }
    faces[5] = RgbImage::from_pixel(4, 4, Rgb([60, 110, 50]));
    for count in [5, 6] {
        let loaded = load(&folder_of(names, &faces[..count]), "");
        assert!(
            error_above_horizon(&loaded) < 2.0 && loaded.warnings.is_empty(),
            "{}",
            loaded.summary
        );
        assert!(steepest_step_down(&loaded) <= 20);
    }
    assert!(error(&load(&folder_of(names, &squashed), "")) <= 8);
}

#[test]
fn a_cross_needs_no_bottom() {
    for (cells, margin) in [
        (".U../LFRB", 0),
        ("U.../FRBL", 0),
        ("..U./BLFR", 9),
        (".U../LFRB/....", 0),
        (".U../LFRB/....", 30),
    ] {
        let loaded = load_image(sheet(cells, margin));
        assert_eq!(error_on(&loaded, 5), 0, "{cells}: {}", loaded.summary);
        assert!(steepest_step_down(&loaded) <= 12, "{cells}");
    }
}

#[test]
fn a_cross_of_stars_on_black_is_found_in_any_shape() {
    for (cells, height) in [(".U../LFRB", 128), (".U../LFRB/.D..", 171)] {
        let mut stars = resize(&sheet(cells, 0), 256, height, FilterType::Nearest);
        for (x, y, pixel) in stars.enumerate_pixels_mut() {
            *pixel =
                Rgb([if pixel.0 != [255; 3] && (x * 7 + y * 3) % 23 == 0 { 200 } else { 0 }; 3]);
        }
        assert!(load_image(stars).summary.contains("horizontal cross"), "{cells}");
    }
}

#[test]
fn a_cross_that_was_resized_keeps_its_layout_and_gets_no_lines() {
    let sizes = [
        (0, 384, 256),
        (0, 400, 200),
        (0, 300, 300),
        (0, 333, 250),
        (11, 401, 310),
        (20, 480, 270),
    ];
    for (margin, width, height) in sizes {
        let loaded = load_image(resize(
            &sheet(".U../LFRB/.D..", margin),
            width,
            height,
            FilterType::Lanczos3,
        ));
        assert!(
            error(&loaded) <= 40 && loaded.warnings.is_empty(),
            "{}: {}",
            loaded.summary,
            error(&loaded)
        );
    }
}

#[test]
fn a_panorama_in_the_shape_of_a_sheet_is_still_a_panorama() {
    for (width, height) in [(480, 320), (480, 360), (360, 480)] {
        let loaded =
            load_image(resize(&oracle::panorama(512), width, height, FilterType::Triangle));
        assert!(error(&loaded) <= 4, "{}", loaded.summary);
    }
}

#[test]
fn the_upper_half_of_a_panorama_and_a_fisheye_dome_give_the_sky_above_the_horizon() {
    let fisheye = |width: u32| {
        RgbImage::from_fn(width, 200, |x, y| {
            let at = (DVec2::new(x.into(), y.into()) + 0.5 - DVec2::new(width.into(), 200.0) / 2.0)
                / 100.0;
            let (level, height) = (at.length() * FRAC_PI_2).sin_cos();
            let level = at.normalize() * level;
            if at.length() > 1.0 {
                Rgb([0; 3])
            } else {
                rgb(oracle::color(dvec3(level.x, height, -level.y)))
            }
        })
    };
    for image in
        [crop_imm(&oracle::panorama(400), 0, 0, 400, 100).to_image(), fisheye(200), fisheye(300)]
    {
        let loaded = load_image(image);
        assert!(
            error_above_horizon(&loaded) < 5.0,
            "{}: {}",
            loaded.summary,
            error_above_horizon(&loaded)
        );
        assert!(loaded.cubemap.size() == 100 && steepest_step_down(&loaded) <= 12);
    }
}

#[test]
fn a_mirror_ball_is_not_taken_for_a_dome() {
    let ball = oracle::paint(200, 200, |u, v| {
        let at = DVec2::new(2.0 * u - 1.0, 1.0 - 2.0 * v);
        let depth = 2.0 * (1.0 - at.length_squared()).sqrt();
        match at.y {
            _ if at.length() > 1.0 => DVec3::ZERO,
            0.0.. => dvec3(0.6, 0.75, 1.0) - 0.2 * at.y * depth,
            _ => dvec3(0.25, 0.4, 0.15),
        }
    });
    let folder = folder_of("ball.png", &[ball]);
    folder.run("build ball.png").fails_with("it looks like a mirror ball");
    folder.run("build ball.png --layout fisheye --game 26.3").succeeds();
}

#[test]
fn pictures_that_make_no_sky_are_refused_with_the_option_that_takes_them() {
    let unrelated =
        folder_of(COMPASS, &[0, 1, 2, 3, 4, 5].map(|seed| view(SIDE, SIDE, seed * seed)));
    unrelated.run("build .").fails_with("of the cube's 12 edges do not meet");
    unrelated.run("build . --keep-orientation -o sky.zip").succeeds();
    for (width, layout) in
        [(192, "panorama"), (144, "panorama"), (128, "panorama"), (384, "half-panorama")]
    {
        let folder = folder_of("lobby.png", &[view(width, 96, 0)]);
        folder.run("build .").fails_with(&format!("`--layout {layout}`"));
        folder.run(&format!("build . --layout {layout} -o sky.zip")).succeeds();
    }
}

#[test]
fn a_screenshot_is_a_sky_only_if_it_is_named_outright() {
    for name in ["Screen Shot 3.png", "2025-06-01_12.30.05.png"] {
        let folder = folder_of(name, &[oracle::panorama(128)]);
        assert!(
            try_load(&folder, "", &Options::default()).unwrap_err().contains("only screenshots")
        );
        assert!(load(&folder, name).warnings.is_empty());
    }
    assert_eq!(load_image(view(192, 96, 0)).warnings[0].message, "a seam shows in the south");
}

#[test]
fn a_bedrock_pack_gives_its_sky_and_not_its_title_screen() {
    let folder = Folder::empty();
    let sky = "textures/environment/overworld_cubemap/cubemap";
    for (index, face) in oracle::faces(SIDE).iter().enumerate() {
        face.save(folder.place(&format!("pack/{sky}_{index}.png"))).unwrap();
        for other in ["textures/ui/panorama".to_owned(), format!("subpacks/dark/{sky}")] {
            RgbImage::new(8, 8).save(folder.place(&format!("pack/{other}_{index}.png"))).unwrap();
        }
    }
    Pack::open(&folder.path("pack")).unwrap().write(&folder.path("pack.zip")).unwrap();
    fs::rename(folder.path("pack.zip"), folder.path("pack.mcpack")).unwrap();
    assert_eq!([error(&load(&folder, "pack")), error(&load(&folder, "pack.mcpack"))], [0, 0]);
    let title = Options { set: Some("panorama".into()), ..Options::default() };
    assert_eq!(try_load(&folder, "pack", &title).unwrap().cubemap.size(), 8);
}

#[test]
fn a_wide_moon_is_cut_into_phases_only_if_it_shows_eight() {
    let folder = Folder::with_faces(8);
    let moons = |name: &str, picture: RgbImage| {
        picture.save(folder.path(name)).unwrap();
        let mut project = Project::of_images(Images::One(folder.path("faces")));
        project.sky.moon = skywright::generate::Body::Replace(folder.path(name));
        let pack = project.build(&|_, _| {}).unwrap().pack;
        let paths = pack
            .paths()
            .filter(|path| path.ends_with("full_moon.png") || path.ends_with("new_moon.png"));
        let moons: Vec<_> =
            paths.map(|path| image::load_from_memory(&pack.read(path).unwrap()).unwrap()).collect();
        (moons[0].dimensions(), moons[0] == moons[1])
    };
    let disc = |x: u32, y: u32, middle: DVec2, radius: f64| {
        DVec2::new(x.into(), y.into()).distance(middle) < radius
    };
    let phases = RgbImage::from_fn(128, 64, |x, y| {
        Rgb([if disc(x % 32, y % 32, DVec2::splat(16.0), 6.0) {
            250 - (y / 32 * 100) as u8
        } else {
            0
        }; 3])
    });
    assert_eq!(moons("eight.png", phases), ((32, 32), false));
    let one = RgbImage::from_fn(128, 64, |x, y| {
        Rgb([200 * u8::from(disc(x, y, DVec2::new(64.0, 32.0), 30.0)); 3])
    });
    assert_eq!(moons("one.png", one.clone()), ((64, 64), true));
    assert_eq!(moons("photo.png", view(128, 64, 0)), ((128, 128), true));
    assert_eq!(moons("moon_phases.png", one).0, (32, 32));
}

#[test]
fn a_dark_cross_on_black_is_found_in_any_shape() {
    let mut night = resize(&sheet(".U../LFRB/.D..", 0), 256, 128, FilterType::Nearest);
    night.iter_mut().for_each(|level| *level = if *level == 255 { 0 } else { 1 + *level / 32 });
    assert!(load_image(night).summary.contains("horizontal cross"));
}

#[test]
fn a_dark_view_is_no_panorama_either() {
    let mut night = view(192, 96, 0);
    night.iter_mut().for_each(|level| *level /= 16);
    folder_of("lobby.png", &[night]).run("build .").fails_with("it is not a panorama");
}
