//! What a user does and sees. No step sleeps: each waits for the one before to show on screen.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::ExitStatus;
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbaImage;

use crate::screen::{PATIENCE, Screen};
use crate::window::WHOLE;

/// A pixel of the window.
pub type Place = (u32, u32);

pub const DAY: [u8; 4] = [90, 160, 240, 255];
pub const NIGHT: [u8; 4] = [10, 20, 60, 255];
pub const GREEN: [u8; 4] = [60, 220, 120, 255];
/// A pixel of the sky that no message covers.
pub const SKY: Place = (60, 560);

pub const BUTTON: [u8; 4] = [50, 50, 50, 255];
const POPUP: [u8; 4] = [27, 27, 27, 255];

/// Opens the window on `path`, with nothing in front of the sky.
pub fn open(path: &Path, options: &[&str]) -> Screen {
    let options = [&["--no-ground", "--no-clouds", "--pitch=-40"], options].concat();
    let mut arguments = vec![&path as &dyn AsRef<OsStr>];
    arguments.extend(options.iter().map(|option| option as &dyn AsRef<OsStr>));
    Screen::preview(&arguments)
}

pub fn wait(screen: &Screen, what: &str, wanted: impl Fn(&RgbaImage) -> bool) {
    screen.wait_for_rows(what, WHOLE, wanted);
}

pub fn wait_for_sky(screen: &Screen, what: &str, color: [u8; 4]) {
    wait(screen, what, |picture| picture[SKY].0 == color);
}

pub fn wait_for_title(screen: &Screen, name: &str) {
    let title = || screen.input("search --name ^skywright getwindowname");
    wait(screen, name, |_| title().trim() == format!("skywright: {name}"));
}

/// Waits until a menu or a dialog has come up at `place`, which has to be clear of its text.
pub fn wait_for_popup(screen: &Screen, what: &str, place: Place) {
    wait(screen, what, |picture| picture[place].0 == POPUP);
}

/// A dialog dims all that is behind it.
pub fn has_dialog(picture: &RgbaImage) -> bool {
    picture[(1277, 717)][2] < 30
}

pub fn has_warnings(picture: &RgbaImage) -> bool {
    picture[(1264, 700)].0 == [44, 38, 22, 255]
}

pub fn wait_for_exit(screen: &mut Screen) -> ExitStatus {
    let start = Instant::now();
    loop {
        if let Some(status) = screen.window.try_wait().unwrap() {
            return status;
        }
        assert!(start.elapsed() < PATIENCE, "the window never closed");
        sleep(Duration::from_millis(20));
    }
}

pub fn click(screen: &Screen, (x, y): Place) {
    screen.input(&format!("mousemove {x} {y} click 1"));
}

/// Opens the menu whose button is at `menu`, and takes the entry with this number, from 0.
pub fn pick(screen: &Screen, menu: Place, entry: usize) {
    let (x, y) = (menu.0, menu.1 + 27 + 25 * entry as u32);
    click(screen, menu);
    let gap_above_entry = (x, y - 13);
    wait_for_popup(screen, "a menu", gap_above_entry);
    click(screen, (x, y));
    wait(screen, "the menu closed", |picture| picture[gap_above_entry].0 != POPUP);
}

/// Has the next file dialog answer with `path`. With no desktop portal, that dialog is `zenity`.
pub fn will_choose(screen: &Screen, path: &Path) {
    let program = screen.folder.path().join("zenity");
    fs::write(&program, format!("#!/bin/sh\necho '{}'\n", path.display())).unwrap();
    fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
}
