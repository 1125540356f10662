//! `--max-size`.

use image::{Rgb, RgbImage};
use skywright::pack::Pack;

use crate::oracle::{FACES, color, error};
use crate::support::*;

/// What the pack takes before any picture does.
fn floor(folder: &Folder) -> usize {
    folder.run("build faces --game 26.3 --face-size 1 --smallest -o floor.zip").succeeds();
    folder.read("floor.zip").len()
}

/// Builds within `limit`, and gives the report and the size.
fn within(folder: &Folder, limit: usize) -> (String, usize) {
    let report =
        folder.run(&format!("build faces --game 26.3 --max-size {limit} -o sky.zip")).succeeds();
    (report, folder.read("sky.zip").len())
}

#[test]
fn a_smooth_sky_gives_up_resolution_and_fills_the_budget() {
    let folder = Folder::with_faces(128);
    let (report, whole) = within(&folder, 5_000_000);
    assert!(report.contains("within 5 MB with nothing given up"), "{report}");
    let limit = floor(&folder) + (whole - floor(&folder)) / 3;
    let (report, size) = within(&folder, limit);
    assert!((limit * 9 / 10..=limit).contains(&size), "{size} of {limit}");
    assert!(report.contains("scaled faces down from 128 to"), "{report}");
    let (pack, scene) =
        (Pack::open(&folder.path("sky.zip")).unwrap(), looking(40.0, -20.0, 6000.0));
    assert!(error(&camera(Some(&pack), release("26.3"))(&scene), &scene, color) <= 4.0);
}

#[test]
fn a_grainy_sky_gives_up_precision_first() {
    let folder = Folder::empty();
    let mut seed = 1_u32;
    let mut grain = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        100 + (seed >> 27) as u8
    };
    for name in FACES {
        let face = RgbImage::from_fn(64, 64, |_, _| Rgb([grain(), grain(), grain()]));
        face.save(folder.place(&format!("faces/{name}.png"))).unwrap();
    }
    let (_, whole) = within(&folder, 5_000_000);
    let limit = whole - (whole - floor(&folder)) / 5;
    let (report, size) = within(&folder, limit);
    assert!(
        size <= limit && report.contains("rounded grainy parts") && !report.contains("scaled"),
        "{report}"
    );
}

#[test]
fn a_budget_that_no_sky_can_meet_is_refused() {
    let folder = Folder::with_faces(8);
    folder
        .run("build faces --game 26.3 --max-size 1kB")
        .fails_with("cannot be made as small as 1 kB");
    assert_eq!(folder.run("build faces --max-size lots").code, 2);
}
