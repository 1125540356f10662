//! `port`: packs carried from one release to another.

mod command;
mod overlays;
mod pictures;
mod post;
mod rewrites;

use skywright::check::{self, check};
use skywright::diagnostic::Severity;
use skywright::game::Release;
use skywright::pack::{Manifest, Pack, PackKind, Stack, Vanilla, formats_of};
use skywright::port::{Options, Ported, port};

use crate::support::*;

/// A pack that declares only `game`, of files given by their path below `assets/minecraft/shaders`.
pub fn pack_for(game: &str, files: &[(&str, &str)]) -> Pack {
    let format = release(game).resource_format.major;
    let formats = formats_of(format, format);
    let mut pack = Pack::default();
    pack.insert(
        "pack.mcmeta",
        Manifest { kind: PackKind::Resources, formats, overlays: Vec::new() }.text("old"),
    );
    for (path, text) in files {
        pack.insert(format!("assets/minecraft/shaders/{path}"), *text);
    }
    pack
}

/// Ports `pack`, and asserts that every release on the way loads it with no error.
#[track_caller]
pub fn ported(pack: &Pack, to: &str) -> Ported {
    passing(port(pack, &Options::to(release(to))).unwrap())
}

/// The same, from a release that is named.
#[track_caller]
pub fn carried(pack: &Pack, from: &str, to: &str) -> Ported {
    passing(port(pack, &Options { from: Some(release(from)), ..Options::to(release(to)) }).unwrap())
}

#[track_caller]
fn passing(ported: Ported) -> Ported {
    let errors = ported.report.findings.iter().map(|finding| finding.explained());
    let errors: Vec<_> = errors.filter(|found| found.severity == Severity::Error).collect();
    assert!(ported.passes(), "{}\n{}", errors[0], ported.diff());
    ported
}

/// The shader that `game` reads at `path`, which has to be the pack's.
#[track_caller]
pub fn text_on(pack: &Pack, game: &str, path: &str) -> String {
    let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release(game)));
    let file = stack.find(&format!("assets/minecraft/shaders/{path}")).unwrap().text().unwrap();
    assert!(!file.is_vanilla, "{game} does not read the pack's {path}");
    file.text.clone()
}

/// The message of each thing that is left to do, with the line that it points at.
pub fn todos(ported: &Ported) -> Vec<(String, usize)> {
    let line = |span: &skywright::diagnostic::Span| span.position_of(span.range.start).0;
    let todos = ported.todos.iter();
    todos.map(|todo| (todo.message.clone(), todo.span.as_ref().map_or(0, line))).collect()
}

/// A vertex stage with light and fog, as packs for 1.21 to 1.21.5 have them.
pub const OLD_VERTEX: &str = include_str!("port/old.vsh");

pub const OLD_FRAGMENT: &str = include_str!("port/old.fsh");

pub fn old_text_pack() -> Pack {
    let stages =
        [("core/rendertype_text.vsh", OLD_VERTEX), ("core/rendertype_text.fsh", OLD_FRAGMENT)];
    pack_for("1.21", &stages)
}

#[test]
fn an_old_pack_loads_on_every_later_release_and_keeps_its_own_files() {
    let old = old_text_pack();
    let ported = ported(&old, "26.4");
    assert_eq!(ported.from, release("1.21"));
    for path in old.paths().filter(|path| *path != "pack.mcmeta") {
        assert_eq!(ported.pack.read(path).unwrap()[..], old.read(path).unwrap()[..]);
    }
    assert_eq!(text_on(&ported.pack, "1.21", "core/rendertype_text.fsh"), OLD_FRAGMENT);
    let releases = Release::all().filter(|game| *game >= ported.from).collect();
    let report = check(&[ported.pack], &check::Options { releases, ..Default::default() });
    let rules: Vec<_> = report.findings.iter().filter_map(|found| found.diagnostic.rule).collect();
    assert!(rules.iter().all(|rule| rule.name() == "unused-override"), "{rules:?}");
}

#[test]
fn the_result_reads_like_the_authors_own_port() {
    let ported = ported(&old_text_pack(), "26.3");
    let [vertex, fragment] =
        ["core/text.vsh", "core/text.fsh"].map(|path| text_on(&ported.pack, "26.3", path));
    insta::assert_snapshot!("text", vertex + "\n" + &fragment);
}

#[test]
fn line_ends_and_the_bytes_of_each_run_stay_the_same() {
    let windows = OLD_FRAGMENT.replace('\n', "\r\n");
    let pack = pack_for("1.21.5", &[("core/particle.fsh", &windows)]);
    let [first, second] = [(); 2].map(|()| ported(&pack, "26.3"));
    assert_eq!(first.diff(), second.diff());
    let text = text_on(&first.pack, "26.3", "core/particle.fsh");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn a_file_that_releases_share_is_written_once() {
    let pack = pack_for("1.21.5", &[("core/particle.fsh", OLD_FRAGMENT)]);
    let ported = ported(&pack, "26.4");
    let folders: Vec<_> =
        ported.pack.paths().filter_map(|path| path.split_once("/assets")).collect();
    assert_eq!(
        Vec::from_iter(folders.iter().map(|(folder, _)| *folder)),
        ["1.21.6-26.2", "26.3-26.4"]
    );
}

#[test]
fn the_start_is_where_the_shaders_are_in_use_and_not_where_the_range_ends() {
    let open = |files: &[(&str, &str)]| {
        let mut pack = pack_for("1.21", files);
        let formats = formats_of(34, 999);
        let manifest = Manifest { kind: PackKind::Resources, formats, overlays: Vec::new() };
        pack.insert("pack.mcmeta", manifest.text(""));
        ported(&pack, "26.3").from.name
    };
    assert_eq!(open(&[("core/rendertype_text.fsh", OLD_FRAGMENT)]), "1.21.5");
    // Later releases load this one too, but only because they ignore the file.
    assert_eq!(open(&[("core/rendertype_solid.fsh", OLD_FRAGMENT)]), "1.21");
}

#[test]
fn what_needs_a_person_is_shown_in_the_authors_file() {
    let vertex =
        OLD_VERTEX.replace("    texCoord0 =", "    gl_Position.z -= Position.z;\n    texCoord0 =");
    let fragment = OLD_FRAGMENT.replace("ink.g *= 0.5", "if (FogEnd > 1e9) ink.g *= 0.5");
    let files = [
        ("core/rendertype_text.vsh", &*vertex),
        ("core/rendertype_text_background.vsh", &*OLD_VERTEX.replace("= UV0", "= vec2(0)")),
        ("core/entity.fsh", &*fragment),
    ];
    let todos = todos(&ported(&pack_for("1.21.5", &files), "26.3"));
    for (start, line) in [
        ("from 1.21.6, the GUI's depth", 22),
        ("from 1.21.6, fog has two ranges", 19),
        ("from 26.1, items are drawn by `item`", 1),
        ("on 26.3 the game's `entity` does more than yours", 1),
        ("from 26.2, depth runs the other way", 22),
        ("from 26.3, the game does not use `text_background`", 1),
    ] {
        let is_it = |(message, at): &(String, usize)| message.starts_with(start) && *at == line;
        assert!(todos.iter().any(is_it), "{start}: {todos:#?}");
    }
}

#[test]
fn a_pack_for_the_newest_dialect_goes_back_to_the_first_blocks() {
    let only = Options { only: true, ..Options::to(release("26.3")) };
    let back = ported(&port(&old_text_pack(), &only).unwrap().pack, "1.21.6");
    assert!(text_on(&back.pack, "1.21.6", "core/rendertype_text.fsh").contains("// Less green."));
    let too_far = port(&back.pack, &Options::to(release("1.21.5")));
    assert!(too_far.is_err_and(|error| error.message.contains("back to 1.21.5")));
}

#[test]
fn a_pack_of_too_many_shaders_is_refused() {
    let mut pack = old_text_pack();
    (0..1000).for_each(|index| pack.insert(format!("assets/own/shaders/include/{index}.glsl"), ""));
    let refused = port(&pack, &Options::to(release("26.3")));
    assert!(refused.is_err_and(|error| error.message.contains("more than 1000 shader files")));
}

#[test]
fn a_ported_pack_needs_no_second_port() {
    let first = ported(&old_text_pack(), "26.3").pack;
    let second = ported(&first, "26.3");
    assert_eq!((second.from, second.file_count()), (release("26.3"), 0));
}

#[test]
fn lines_that_end_in_a_lone_return_are_ported_as_others_are() {
    let text = OLD_FRAGMENT.replace("out vec4", "#define HALF \\\n    0.5\nout vec4");
    let [plain, old_mac] = [text.clone(), text.replace('\n', "\r")].map(|text| {
        let new = carried(&pack_for("1.21.5", &[("core/particle.fsh", &text)]), "1.21.5", "26.3");
        text_on(&new.pack, "26.3", "core/particle.fsh")
    });
    assert_eq!(old_mac, plain);
}
