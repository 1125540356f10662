//! Whatever comes from a pack is read through that pack alone.

use super::{WORLD, optifine};
use crate::cli::outputs::write_zip;
use crate::support::*;

const PRIVATE: [u8; 4] = [200, 0, 200, 255];
const PACKS_OWN: [u8; 4] = [0, 90, 0, 255];

/// The colour of the sky that `input` makes, before and after `init`.
fn colors_of(folder: &Folder, input: &str) -> [[u8; 4]; 2] {
    _ = std::fs::remove_file(folder.path("project/skywright.toml"));
    folder
        .run(&format!("init {input} -o '{}'", folder.place("project/skywright.toml").display()))
        .succeeds();
    [input, "project"].map(|input| {
        let draw = camera(Some(&folder.build_input(input).pack), release("26.3"));
        draw(&looking(0.0, -20.0, 6000.0)).get_pixel(0, 0).0
    })
}

#[test]
fn no_name_in_a_zip_leads_to_the_disk() {
    let folder = Folder::empty();
    folder.flat("own.png", PACKS_OWN);
    folder.flat("world0/sky1.png", PRIVATE);
    let absolute = format!("{}/world0/sky1", folder.path("").display());
    for stem in [&absolute, "../world0/sky1", "..\\world0\\sky1", "a::../../world0/sky1"] {
        let (picture, keys) = (format!("{stem}.png"), format!("{stem}.properties"));
        let files = [(&*picture, &*folder.read("own.png")), (&*keys, b"blend=replace")];
        write_zip(&folder, "pack.zip", &files);
        assert_eq!(colors_of(&folder, "pack.zip"), [PACKS_OWN; 2], "{stem}");
    }
}

#[cfg(unix)]
#[test]
fn no_name_in_a_folder_leads_out_of_it() {
    let folder = Folder::empty();
    folder.flat("world0/sky1.png", PRIVATE);
    folder.flat("pack/..\\world0\\sky1.png", PACKS_OWN);
    folder.write("pack/..\\world0\\sky1.properties", "blend=replace");
    assert_eq!(colors_of(&folder, "pack"), [PACKS_OWN; 2]);
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_even_if_it_appears_after_init() {
    let folder = optifine(&[""]);
    folder.flat("private/Glow.png", PRIVATE);
    folder.run("init pack").succeeds();
    let link = |target: &str, place: &str| {
        std::fs::rename(folder.path(place), folder.path(&format!("{place}.away"))).unwrap();
        std::os::unix::fs::symlink(folder.path(target), folder.path(place)).unwrap();
    };
    link("private/Glow.png", &format!("{WORLD}/Glow.png"));
    folder.run("build pack").fails_with("is a symbolic link");
    folder.run("build").fails_with("symbolic link");
    link("private", WORLD);
    folder.run("build").fails_with("there is no such file");
}

#[test]
fn a_project_that_came_inside_a_pack_names_only_that_packs_files() {
    let folder = optifine(&[""]);
    folder.flat("private.png", PRIVATE);
    folder.run("init pack -o pack/skywright.toml").succeeds();
    folder.run("build pack").succeeds();
    folder.write("pack/skywright.toml", "[[layer]]\nimages = '../private.png'");
    folder.run("build pack").fails_with("leads out of that pack");
    folder.run("build pack/skywright.toml").succeeds();
}

#[test]
fn no_output_replaces_a_picture_of_the_pack() {
    let folder = optifine(&[""]);
    let sun = "pack/assets/minecraft/textures/environment/sun.png";
    folder.flat(sun, PACKS_OWN);
    for picture in [sun, &format!("{WORLD}/Glow.png")] {
        folder.run(&format!("render pack -o {picture}")).fails_with("would replace the input");
    }
}
