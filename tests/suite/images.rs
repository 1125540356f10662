//! Sky images as people have them, read back from a sky with no symmetry.

mod animation;
mod formats;
mod frames;
mod hdr;
mod mending;

use std::fs;

use image::imageops::{self, FilterType, rotate90, rotate180};
use image::{DynamicImage, GenericImageView, ImageEncoder, Rgb, RgbImage};
use proptest::prelude::*;
use skywright::cubemap::{self, Face, Layout, Loaded, Options, Source};
use skywright::pack::Pack;

use crate::oracle::{self, FACES};
use crate::support::*;

const SIDE: u32 = 64;

fn try_load(folder: &Folder, name: &str, options: &Options) -> Result<Loaded, String> {
    cubemap::load(&Source::Paths(vec![folder.path(name)]), options)
        .map_err(|error| error.to_string())
}

#[track_caller]
fn load(folder: &Folder, name: &str) -> Loaded {
    try_load(folder, name, &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// The largest difference from the oracle's sky on the first `count` faces.
fn error_on(loaded: &Loaded, count: usize) -> u8 {
    let expected = oracle::faces(loaded.cubemap.size());
    let faces = Face::ALL
        .into_iter()
        .map(|face| loaded.cubemap.face(face).to_rgb8())
        .zip(expected)
        .take(count);
    faces
        .filter_map(|(ours, expected)| {
            ours.iter().zip(expected.iter()).map(|(one, other)| one.abs_diff(*other)).max()
        })
        .max()
        .unwrap()
}

fn error(loaded: &Loaded) -> u8 {
    error_on(loaded, 6)
}

fn folder_of(names: &str, faces: &[RgbImage]) -> Folder {
    let folder = Folder::empty();
    names.split(',').zip(faces).for_each(|(name, face)| face.save(folder.place(name)).unwrap());
    folder
}

/// Lays faces out by their initials, with `/` between rows. A lower-case one is upside down.
fn sheet(cells: &str, margin: u32) -> RgbImage {
    let (rows, faces) = (cells.split('/').collect::<Vec<_>>(), oracle::faces(SIDE));
    let [width, height] = [rows[0].len(), rows.len()].map(|count| count as u32 * SIDE + 2 * margin);
    let mut sheet = RgbImage::from_pixel(width, height, Rgb([255; 3]));
    for (y, row) in (0..).zip(rows) {
        for (x, initial) in (0..).zip(row.chars()) {
            let Some(face) = "FRBLUD".find(initial.to_ascii_uppercase()).map(|index| &faces[index])
            else {
                continue;
            };
            let face = if initial.is_lowercase() { rotate180(face) } else { face.clone() };
            imageops::replace(
                &mut sheet,
                &face,
                (x * SIDE + margin).into(),
                (y * SIDE + margin).into(),
            );
        }
    }
    sheet
}

#[test]
fn every_naming_scheme_is_read_without_resampling() {
    let schemes = [
        "north,east,south,west,up,down",
        "Sky North,Sky East,Sky South,Sky West,Sky TOP,Sky Bottom",
        "pz,px,nz,nx,py,ny",
        "sea-zpos,sea-xpos,sea-zneg,sea-xneg,sea-ypos,sea-yneg",
        "POS_Z,POS_X,NEG_Z,NEG_X,POS_Y,NEG_Y",
        "front,right,back,left,top,bottom",
        "Day_Front,Day_Left,Day_Back,Day_Right,Day_Up,Day_Down",
        "desertrt,desertft,desertlf,desertbk,desertup,desertdn",
        "panorama_0,panorama_1,panorama_2,panorama_3,panorama_4,panorama_5",
        "deep/er/cubemap_0,deep/er/cubemap_1,deep/er/cubemap_2,deep/er/cubemap_3,deep/er/cubemap_4,deep/er/cubemap_5",
    ];
    for names in schemes {
        let folder = folder_of(&(names.replace(',', ".png,") + ".PNG"), &oracle::faces(SIDE));
        ["Thumbs.db", "._north.png", "readme.txt"]
            .iter()
            .for_each(|stray| folder.write(stray, "stray"));
        folder.flat("preview.png", [0; 4]);
        let loaded = load(&folder, "");
        assert_eq!((error(&loaded), loaded.warnings.len()), (0, 0), "{names}: {}", loaded.summary);
    }
}

#[test]
fn faces_may_be_zipped_listed_or_named_one_by_one() {
    let folder = Folder::with_faces(SIDE);
    Pack::open(&folder.path("faces")).unwrap().write(&folder.path("faces.zip")).unwrap();
    assert_eq!(error(&load(&folder, "faces.zip")), 0);
    let named = FACES.map(|face| format!("--{face} faces/{face}.png")).join(" ");
    let listed = FACES.map(|face| format!("faces/{face}.png")).join(" ");
    for (index, input) in ["faces", &listed, &named].into_iter().enumerate() {
        folder.run(&format!("build {input} -o {index} --game 26.3")).succeeds();
        let [first, this] = [0, index].map(|output| {
            folder.read(&format!("{output}/assets/skywright/textures/sky/sheet.png"))
        });
        assert!(first == this, "{input}");
    }
}

#[test]
fn every_layout_of_one_image_is_told_from_its_shape_and_edges() {
    let layouts = [
        (".U../LFRB/.D..", 0),
        ("..U./BLFR/..D.", 0),
        (".U../LFRB/.D..", 21),
        (".U./LFR/.D./.b.", 0),
        (".U./LFR/.D./.b.", 10),
        ("RLUDFB", 0),
        ("R/L/U/D/F/B", 0),
        ("FRBLUD", 0),
        ("DUB/LFR", 0),
        ("RLU/DFB", 0),
    ];
    for (cells, margin) in layouts {
        let loaded = load(&folder_of("sky.png", &[sheet(cells, margin)]), "sky.png");
        assert_eq!(error(&loaded), 0, "{cells}: {}", loaded.summary);
    }
}

#[test]
fn a_sheet_need_not_divide_evenly() {
    let uneven = imageops::resize(&sheet("DUB/LFR", 0), 640, 427, FilterType::Nearest);
    let loaded = load(&folder_of("sky.png", &[uneven]), "sky.png");
    assert!(loaded.cubemap.size() == 213 && error(&loaded) <= 12, "{}", error(&loaded));
}

#[test]
fn a_panorama_has_no_join_pinch_or_aliasing() {
    assert!(error(&load(&folder_of("sky.png", &[oracle::panorama(1024)]), "sky.png")) <= 2);
    let checks = RgbImage::from_fn(2048, 1024, |x, y| Rgb([255 * ((x + y) % 2) as u8; 3]));
    let small = Options { face_size: Some(50), ..Options::default() };
    let cube = try_load(&folder_of("sky.png", &[checks]), "sky.png", &small).unwrap().cubemap;
    assert!(
        Face::ALL
            .iter()
            .flat_map(|&face| cube.face(face).as_bytes())
            .all(|grey| grey.abs_diff(128) <= 3)
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_order_of_sides_and_any_turn_of_the_caps_is_put_right(
        sides in Just(vec![1, 2, 3]).prop_shuffle(),
        caps in Just(vec![4, 5]).prop_shuffle(),
        turns in [0..4, 0..4],
    ) {
        let mut faces = oracle::faces(SIDE);
        for (cap, turns) in faces[4..].iter_mut().zip(turns) {
            (0..turns).for_each(|_| *cap = rotate90(cap));
        }
        let shuffled: Vec<_> = [vec![0], sides, caps].concat().into_iter().map(|index| faces[index].clone()).collect();
        let loaded = load(&folder_of(&FACES.map(|name| format!("{name}.png")).join(","), &shuffled), "");
        prop_assert_eq!(error(&loaded), 0, "{}", loaded.summary);
    }
}

#[test]
fn a_correction_is_reported_and_can_be_overridden() {
    let folder = Folder::with_faces(SIDE);
    rotate90(&oracle::faces(SIDE)[4]).save(folder.path("faces/top.png")).unwrap();
    assert!(load(&folder, "faces").summary.ends_with("turned the top 90° anticlockwise"));
    assert!(
        error(
            &try_load(&folder, "faces", &Options { keep_orientation: true, ..Options::default() })
                .unwrap()
        ) > 50
    );
    let forced = Options { layout: Some(Layout::Ffmpeg), ..Options::default() };
    assert!(
        error(
            &try_load(&folder_of("sky.png", &[sheet("DUB/LFR", 0)]), "sky.png", &forced).unwrap()
        ) > 50
    );
}

#[test]
fn flat_faces_keep_the_convention_and_their_seam_is_named() {
    let faces =
        [0, 1, 2, 3, 4, 5].map(|index| RgbImage::from_pixel(16, 16, Rgb([index * 50, 0, 0])));
    let loaded =
        load(&folder_of("front.png,right.png,back.png,left.png,top.png,bottom.png", &faces), "");
    assert_eq!(
        Face::ALL.map(|face| loaded.cubemap.face(face).get_pixel(0, 0)[0]),
        [0, 50, 100, 150, 200, 250]
    );
    assert_eq!(loaded.warnings[0].message, "a seam shows between top and north");
}

#[test]
fn uneven_faces_are_resized_and_a_missing_bottom_meets_the_sides() {
    let mut faces = oracle::faces(SIDE);
    faces[1] = imageops::resize(&oracle::faces(256)[1], 128, SIDE, FilterType::Triangle);
    faces[4] = oracle::faces(256)[4].clone();
    let loaded = load(&folder_of("north.png,east.png,south.png,west.png,top.png", &faces), "");
    assert!(loaded.cubemap.size() == SIDE && error_on(&loaded, 5) <= 3);
    for x in 0..SIDE {
        let [side, bottom] = [(Face::North, SIDE - 1), (Face::Down, 0)]
            .map(|(face, y)| loaded.cubemap.face(face).get_pixel(x, y));
        assert!(side.0.iter().zip(bottom.0).all(|(one, other)| one.abs_diff(other) <= 6));
    }
}

#[test]
fn every_format_gives_the_same_sky() {
    let sheet = DynamicImage::from(sheet("DUB/LFR", 0));
    let kinds = [
        ("png", sheet.to_rgb16().into()),
        ("png", sheet.to_rgba8().into()),
        ("webp", sheet.clone()),
        ("tga", sheet.clone()),
        ("tiff", sheet.clone()),
        ("bmp", sheet.clone()),
    ];
    for (extension, image) in kinds {
        let (folder, name) = (Folder::empty(), format!("sky.{extension}"));
        image.save(folder.path(&name)).unwrap();
        let loaded = load(&folder, &name);
        assert!(error(&loaded) == 0 && !loaded.cubemap.has_alpha(), "{extension}");
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says_whatever_its_name() {
    let (folder, mut bytes) = (Folder::empty(), Vec::new());
    let sideways = imageops::rotate270(&oracle::panorama(512));
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 98);
    // One entry: orientation 6, a quarter turn clockwise.
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".into(),
        )
        .unwrap();
    sideways.write_with_encoder(encoder).unwrap();
    folder.write("sky.png", bytes);
    assert!(error(&load(&folder, "sky.png")) <= 6);
}

#[test]
fn several_skies_in_one_folder_are_listed() {
    let folder = Folder::empty();
    for (set, (name, face)) in ["dawn", "dusk"]
        .into_iter()
        .flat_map(|set| FACES.into_iter().zip(oracle::faces(8)).map(move |face| (set, face)))
    {
        face.save(folder.path(&format!("{set}_{name}.png"))).unwrap();
    }
    folder.run("build .").fails_with("they are `dawn`, `dusk`");
    folder.run("build . --set dusc").fails_with("did you mean `dusk`?");
    folder.run("build . --set DUSK -o sky.zip").succeeds();
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let folder = Folder::with_faces(SIDE);
    let refusal = |name| try_load(&folder, name, &Options::default()).unwrap_err();
    for extension in ["png", "jpg"] {
        let name = format!("cut.{extension}");
        oracle::panorama(512).save(folder.path(&name)).unwrap();
        folder.write(&name, &folder.read(&name)[..3000]);
        let message = try_load(&folder, &name, &Options::default()).unwrap_err();
        assert!(message.contains(&name) && message.contains("truncated"), "{message}");
    }
    RgbImage::new(50, 10).save(folder.path("odd.png")).unwrap();
    assert!(refusal("odd.png").contains("its shape, 50×10, fits no layout"));
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 40_000, 20_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    folder.write("huge.png", huge);
    assert!(refusal("huge.png").contains("40000×20000 is past the limit"));
    fs::remove_file(folder.path("faces/east.png")).unwrap();
    assert!(refusal("faces").contains("missing the face `east`"));
}

#[test]
fn each_layout_is_read_back_from_its_name() {
    for layout in Layout::ALL {
        assert_eq!(layout.name().to_uppercase().parse(), Ok(layout));
    }
    let folder = folder_of("sky.png", &[oracle::panorama(64)]);
    folder.run("build sky.png --layout Equirectangular --turn-top -90").succeeds();
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_followed_only_within_that_folder() {
    let folder = Folder::with_faces(SIDE);
    let link_top_to = |target: &str| {
        fs::remove_file(folder.path("faces/top.png")).unwrap();
        oracle::faces(SIDE)[4]
            .save_with_format(folder.path(target), image::ImageFormat::Png)
            .unwrap();
        std::os::unix::fs::symlink(folder.path(target), folder.path("faces/top.png")).unwrap();
    };
    link_top_to("faces/original");
    assert_eq!(error(&load(&folder, "faces")), 0);
    link_top_to("private.png");
    folder.run("build faces").fails_with("it is a link to a file outside its folder");
    folder.shell("$0 build faces/*.png -o sky.zip").succeeds();
}
