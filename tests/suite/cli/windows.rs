//! What only Windows asks of the commands.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;

use crate::support::*;

#[test]
fn a_star_stands_for_files_and_a_bracket_for_itself() {
    let folder = Folder::with_faces(8);
    std::fs::rename(folder.path("faces"), folder.path("sky[1]")).unwrap();
    folder.flat("sky1/other.png", [9; 4]);
    assert!(folder.run(r"build 'sky[1]\*.PNG' -o sky.zip").succeeds().contains("six 8 px faces"));
    folder.run("build nothing*.png").fails_with("`nothing*.png`");
}

#[test]
fn a_quote_that_a_backslash_escaped_is_explained() {
    let folder = Folder::empty();
    folder.flat("my sky/sky.png", [9; 4]);
    let ran = Ran::of(folder.skywright("build").raw_arg(r#"".\my sky\" -o sky.zip"#));
    assert!(ran.code == 2 && ran.err.contains("leave out the `\\`"), "{}", ran.err);
}

#[test]
fn a_pack_that_the_game_holds_open_is_kept_and_the_cause_is_named() {
    /// How Java's `ZipFile` shares a file: others may read and write it, but not replace it.
    const READ_AND_WRITE: u32 = 3;
    let folder = Folder::with_faces(8);
    folder.run("build faces -o sky.zip").succeeds();
    let old = folder.read("sky.zip");
    let held = File::options().read(true).share_mode(READ_AND_WRITE).open(folder.path("sky.zip"));
    folder.run("build faces -o sky.zip --heading 9").fails_with("another program has it open");
    drop(held.unwrap());
    assert!(folder.read("sky.zip") == old);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

/// A message box would keep a script waiting for good.
#[test]
fn a_window_that_cannot_open_says_so_where_its_output_is_read() {
    let folder = Folder::empty();
    Ran::of(folder.skywright("").env("WGPU_BACKEND", "metal")).fails_with("error: ");
}
