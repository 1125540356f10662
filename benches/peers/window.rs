//! The real window at 1280×720, timed by watching a virtual screen.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbaImage;

use crate::screen::Screen;
use crate::timing::{median, shell};

/// A row of sky, clear of the compass.
const ROW: std::ops::Range<u32> = 100..101;

fn left_part(row: &RgbaImage) -> &[u8] {
    &row.as_raw()[..4 * 900]
}

/// Call it straight after the window's process has started.
fn first_frame(screen: &Screen) -> f64 {
    let start = Instant::now();
    // An empty window is dark grey.
    let first = screen.wait_for_rows("a sky", ROW, |row| row[(10, 0)][2] > 64);
    let time = start.elapsed().as_secs_f64();
    sleep(Duration::from_secs(6));
    assert_eq!(screen.rows(ROW)[(10, 0)], first[(10, 0)], "that was not yet the sky");
    time
}

fn next_frame(screen: &Screen, last: &mut RgbaImage) {
    *last = screen.wait_for_rows("a new frame", ROW, |row| left_part(row) != left_part(last));
}

pub fn run(folder: &Path) {
    crate::build::prepare(folder);
    assert!(shell(folder, "$SKYWRIGHT build faces --mode 1 -o turning"));
    let pack = folder.join("turning");
    println!(
        "{:52}{:7.3} s",
        "first frame, from six 2048 px JPEGs",
        first_frame(&Screen::preview(&[&folder.join("faces")]))
    );
    for (name, ground) in [("the sky alone", "--no-ground"), ("with ground", "--ground")] {
        let screen = Screen::preview(&[&pack, &ground, &"--no-clouds"]);
        println!(
            "{:52}{:7.3} s",
            format!("first frame of their pack, {name}"),
            first_frame(&screen)
        );

        let (config, mut last, mut heading) =
            (pack.join("assets/minecraft/shaders/include/skybox_config.glsl"), screen.rows(ROW), 0);
        let text = fs::read_to_string(&config).unwrap();
        let reload = median(5, || {
            heading += 10;
            fs::write(
                &config,
                text.replace("SKY_HEADING 0.0", &format!("SKY_HEADING {heading}.0")),
            )
            .unwrap();
            next_frame(&screen, &mut last);
        });
        fs::write(&config, text).unwrap();
        println!("{:52}{reload:7.3} s", format!("from saving a shader to its picture, {name}"));

        screen.input("key p sleep 1");
        let start = Instant::now();
        (0..60).for_each(|_| next_frame(&screen, &mut last));
        println!(
            "{:52}{:7.1}",
            format!("frames a second, {name}"),
            60.0 / start.elapsed().as_secs_f64()
        );
    }
}
