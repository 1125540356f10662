//! The guides' commands work as they are written, and every link in the manual leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use skywright::pack::Pack;
use walkdir::WalkDir;

use crate::support::*;

const TEXT_SHADER: &str = "assets/minecraft/shaders/core/rendertype_text.fsh";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// The files that the guides call the reader's own.
fn readers_folder() -> Folder {
    let folder = Folder::empty();
    folder.flat("my-sky.png", [90, 140, 230, 255]);
    folder.flat("day.png", [90, 140, 230, 255]);
    folder.flat("night.png", [5, 5, 20, 255]);
    fs::copy(example("fireworks/fireworks.png"), folder.path("fireworks.png")).unwrap();

    let rainbow = Pack::open(&example("rainbow-text")).unwrap();
    rainbow.write(&folder.path("my-pack")).unwrap();
    rainbow.write(&folder.path("server.zip")).unwrap();
    let mut broken = rainbow.clone();
    let shader = String::from_utf8(rainbow.read(TEXT_SHADER).unwrap().to_vec()).unwrap();
    broken.insert(TEXT_SHADER, shader.replace("ScreenSize", "Screensize"));
    broken.write(&folder.path("broken-pack")).unwrap();

    let mut ranks = Pack::default();
    ranks.copy_from("pack.mcmeta", &rainbow, "pack.mcmeta");
    ranks.insert("assets/ranks/lang/en_us.json", r#"{"rank.first": "Captain"}"#);
    ranks.write(&folder.path("ranks.zip")).unwrap();

    let mut old = Pack::default();
    old.copy_from("pack.mcmeta", &rainbow, "pack.mcmeta");
    old.insert("assets/minecraft/optifine/sky/world0/sky1.png", folder.read("day.png"));
    old.insert("assets/minecraft/optifine/sky/world0/sky1.properties", "blend=replace");
    old.write(&folder.path("old-pack.zip")).unwrap();
    folder
}

/// Runs each command of a guide. A block of `text` is a part of what the last one printed, and only
/// a command whose error is shown that way may fail.
fn follow(guide: &str) {
    let (folder, page) = (readers_folder(), read(&root().join("docs").join(guide)));
    let fenced = Regex::new(r"(?s)```(\w+)\n(.*?)```").unwrap();
    let blocks: Vec<[&str; 2]> =
        fenced.captures_iter(&page).map(|block| block.extract().1).collect();
    let mut printed = None;
    for (index, [language, body]) in blocks.iter().copied().enumerate() {
        if language == "text" {
            let printed: &String = printed.as_ref().unwrap();
            assert!(printed.contains(body.trim_end()), "{guide} shows:\n{body}\nnot:\n{printed}");
        }
        if language != "sh" {
            continue;
        }
        let shows_error = blocks.get(index + 1).is_some_and(|[_, next]| next.starts_with("error"));
        for arguments in body.lines().filter_map(|line| line.strip_prefix("skywright ")) {
            // It would wait for its window to be closed.
            if arguments.starts_with("preview") {
                continue;
            }
            let ran = folder.run(arguments);
            assert_eq!(ran.code, i32::from(shows_error), "{arguments}\n{}{}", ran.out, ran.err);
            printed = Some(ran.out + &ran.err);
        }
    }
    assert!(printed.is_some(), "{guide} has no command");
}

#[test]
fn a_reader_can_get_started() {
    follow("getting-started.md");
}

#[test]
fn a_reader_can_make_a_sky() {
    follow("make-a-sky.md");
}

#[test]
fn a_reader_can_put_a_sky_on_a_server() {
    follow("servers.md");
}

#[test]
fn a_reader_can_convert_a_sky() {
    follow("convert-a-sky.md");
}

#[test]
fn a_reader_can_check_a_shader() {
    follow("check-a-shader.md");
}

#[test]
fn a_reader_can_port_a_pack() {
    follow("port-a-pack.md");
}

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![root().join("README.md"), root().join("CHANGELOG.md")];
    let files = WalkDir::new(root().join("docs")).into_iter().map(|file| file.unwrap().into_path());
    pages.extend(files.filter(|file| file.extension().is_some_and(|ending| ending == "md")));
    pages
}

/// The name that GitHub gives a heading in links.
fn anchor(heading: &str) -> String {
    let mut name = heading.trim_start_matches('#').trim().to_lowercase();
    name.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    name.replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)#?([^):]*)\)").unwrap();
    let mut broken = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&read(&page)) {
            let (whole, [file, heading]) = found.extract();
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_named = |line: &str| line.starts_with('#') && anchor(line) == heading;
            if !target.exists() || !(heading.is_empty() || read(&target).lines().any(is_named)) {
                broken.push(format!("{}: {whole}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
