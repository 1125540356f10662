//! What only Windows asks of the commands.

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
