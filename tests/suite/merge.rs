//! `merge`: one pack that shows what several show when they are stacked.

mod into;
mod shaders;

use proptest::prelude::*;
use serde_json::{Value, json};
use skywright::game::Releases;
use skywright::merge::{Merged, Options, merge};
use skywright::pack::{Manifest, Overlay, Pack, PackKind, Stack, Vanilla, formats_of};

use crate::support::*;

/// A pack with `metadata`, whose files' paths have `@` for `assets/minecraft/`.
fn pack_with(metadata: Value, files: &[(&str, &str)]) -> Pack {
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", metadata.to_string());
    for (path, text) in files {
        pack.insert(path.replace('@', "assets/minecraft/"), *text);
    }
    pack
}

fn declaring(first: u32, last: u32) -> Value {
    json!({ "pack": { "description": "", "min_format": first, "max_format": last } })
}

fn merged(packs: &[Pack]) -> Merged {
    let merged = merge(packs, &Options::default()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(merged.errors, []);
    merged
}

fn json_of(pack: &Pack, path: &str) -> Value {
    serde_json::from_slice(&pack.read(&path.replace('@', "assets/minecraft/")).unwrap()).unwrap()
}

/// The join of two versions of the file at `path`, and the report.
fn joined(path: &str, lower: Value, upper: Value) -> (Value, String) {
    let packs =
        [lower, upper].map(|json| pack_with(declaring(88, 88), &[(path, &json.to_string())]));
    let merged = merged(&packs);
    (json_of(&merged.pack, path), merged.report.join("\n"))
}

#[test]
fn atlases_run_the_lowest_packs_sources_first() {
    let source = |name| json!({ "type": "directory", "source": name, "prefix": "" });
    let [lower, upper] = ["a", "b"].map(|name| json!({ "sources": [source(name)] }));
    let (atlas, _) = joined("@atlases/blocks.json", lower, upper);
    assert_eq!(atlas, json!({ "sources": [source("a"), source("b")] }));
}

#[test]
fn an_atlas_that_the_game_skips_is_not_joined_with_a_good_one() {
    let with = |text| pack_with(declaring(88, 88), &[("@atlases/blocks.json", text)]);
    let packs = [r#"{"sources": [{"type": "single"}]}"#, r#"{"sources": []}"#].map(with);
    let error = merge(&packs, &Options::default()).unwrap_err();
    assert_eq!(error.message, "`resource` is missing");
}

#[test]
fn fonts_ask_the_highest_packs_providers_first_and_tell_what_that_hides() {
    let bitmap =
        |file, chars| json!({ "type": "bitmap", "file": file, "ascent": 7, "chars": [chars] });
    let (lower, upper) = (bitmap("a.png", "\u{e000}\u{e001}\0"), bitmap("b.png", "\u{e001}\0"));
    let fonts = [&lower, &upper].map(|provider| json!({ "providers": [provider] }));
    let (font, report) = joined("@font/default.json", fonts[0].clone(), fonts[1].clone());
    assert_eq!(font, json!({ "providers": [upper, lower] }));
    assert!(report.contains("replaces the characters `U+E001`\n"), "{report}");
}

#[test]
fn languages_are_joined_key_by_key() {
    let (lower, upper) =
        (json!({ "a": "1", "b": "2", "c": "3" }), json!({ "b": "2", "c": "4", "d": "5" }));
    let (language, report) = joined("@lang/en_us.json", lower, upper);
    assert_eq!(language, json!({ "a": "1", "b": "2", "c": "4", "d": "5" }));
    assert!(report.contains("replaces the texts `c`\n"), "{report}");
}

#[test]
fn sounds_are_added_to_an_event_unless_they_replace_it() {
    let lower = json!({ "a": { "sounds": ["1"], "replace": true, "subtitle": "s" }, "b": { "sounds": ["2"] } });
    let upper = json!({ "a": { "sounds": ["3"] }, "b": { "sounds": ["4"], "replace": true } });
    let (sounds, report) = joined("@sounds.json", lower, upper.clone());
    assert_eq!(sounds["a"], json!({ "sounds": ["1", "3"], "replace": true, "subtitle": "s" }));
    assert_eq!(sounds["b"], upper["b"]);
    assert!(report.contains("replaces the sounds `b`\n"), "{report}");
}

#[test]
fn block_states_are_joined_where_no_state_would_be_named_twice() {
    let file = |state: &str, model| json!({ "variants": { state: { "model": model } } });
    let path = "@blockstates/note_block.json";
    let (both, _) =
        joined(path, file("note=1,powered=true", "a"), file("powered=true,note=2", "b"));
    assert_eq!(both["variants"].as_object().unwrap().len(), 2);
    let (top, report) = joined(path, file("note=1", "a"), file("", "b"));
    assert_eq!(top, file("", "b"));
    assert!(report.contains("replaces the block states"), "{report}");
}

#[test]
fn a_hidden_file_is_named_and_takes_its_mcmeta_with_it() {
    let lower =
        [("@textures/a.png", "1"), ("@textures/a.png.mcmeta", "{}"), ("@textures/same.png", "3")];
    let upper = [("@textures/a.png", "2"), ("@textures/same.png", "3")];
    let merged =
        merged(&[pack_with(declaring(88, 88), &lower), pack_with(declaring(88, 88), &upper)]);
    assert!(!merged.pack.contains("assets/minecraft/textures/a.png.mcmeta"));
    assert_eq!(merged.report[1..], ["  assets/minecraft/textures/a.png"]);
}

#[test]
fn a_filter_hides_the_lower_packs_files_and_goes_on_hiding_the_games() {
    let mut metadata = declaring(88, 88);
    metadata["filter"] = json!({ "block": [{ "path": "texts/" }] });
    let lower = pack_with(declaring(88, 88), &[("@texts/a.txt", ""), ("@other.txt", "")]);
    let merged = merged(&[lower, pack_with(metadata.clone(), &[("@texts/b.txt", "")])]);
    let paths: Vec<_> = merged.pack.paths_under("assets/").map(|path| &path[17..]).collect();
    assert_eq!(paths, ["other.txt", "texts/b.txt"]);
    assert_eq!(json_of(&merged.pack, "pack.mcmeta")["filter"], metadata["filter"]);
    assert!(merged.report.iter().any(|line| line.ends_with("texts/a.txt")));
}

#[test]
fn the_result_serves_what_the_packs_have_in_common_or_else_all() {
    let serves = |lower: [u32; 2], upper: [u32; 2]| {
        let merged =
            merged(&[lower, upper].map(|[first, last]| pack_with(declaring(first, last), &[])));
        (merged.releases.to_string(), merged.warnings.len())
    };
    assert_eq!(serves([75, 88], [84, 97]), ("26.1 to 26.2".into(), 0));
    assert_eq!(serves([75, 75], [88, 88]), ("1.21.11 to 26.2".into(), 2));
}

#[test]
fn what_mods_read_in_pack_mcmeta_is_kept() {
    let with = |language: &str| {
        let mut metadata = declaring(88, 88);
        metadata["language"] = json!({ language: { "name": language, "region": "" } });
        let entry = json!({ "directory": "new", "min_format": 88, "max_format": 88, "condition": language });
        metadata["overlays"] = json!({ "entries": [entry] });
        pack_with(metadata, &[(&format!("new/@{language}.txt"), "")])
    };
    let pack = merged(&[with("aa"), with("bb")]).pack;
    let metadata = json_of(&pack, "pack.mcmeta");
    assert_eq!(metadata["language"].as_object().unwrap().len(), 2);
    let second = &metadata["overlays"]["entries"][1];
    assert_eq!([&second["directory"], &second["condition"]], ["new2", "bb"]);
    assert!(pack.contains("new2/assets/minecraft/bb.txt"));
}

#[test]
fn overlays_that_the_game_drops_are_not_switched_on() {
    let mut metadata = declaring(88, 88);
    metadata["overlays"] = json!({ "entries": [{ "directory": "new", "formats": [70, 90] }] });
    let error = merge(&[pack_with(metadata, &[])], &Options::default()).unwrap_err();
    assert!(error.to_string().contains("26.2 reads none of this pack's overlays"), "{error}");
}

#[test]
fn no_output_changes_an_input() {
    let folder = Folder::empty();
    for name in ["a", "b.zip"] {
        pack_with(declaring(88, 88), &[]).write(&folder.path(name)).unwrap();
    }
    folder.run("merge a b.zip -o b.zip --force").fails_with("would replace the input");
    folder.run("merge a b.zip -o a/out.zip").fails_with("would change the input `a`");
    folder.run("merge a b.zip -o out.zip --prefer c").fails_with("does not name one of the packs");
    for _ in 0..2 {
        assert!(folder.run("merge a b.zip -o out.zip").succeeds().contains("SHA-1"));
    }
}

#[test]
fn the_receipts_of_two_folders_are_not_reported_as_hidden() {
    let folder = Folder::empty();
    for name in ["a", "b"] {
        let path = format!("@texts/{name}.txt");
        pack_with(declaring(88, 88), &[(&path, "")]).write(&folder.path(name)).unwrap();
    }
    let report = folder.run("merge a b -o out.zip").succeeds();
    assert!(report.starts_with("checked for 26.2"), "{report}");
}

const PATHS: [&str; 3] = ["texts/a.png", "texts/a.png.mcmeta", "texts/b.txt"];

/// A pack for 1.20 to 26.3 with two overlays, in which each file says where it is.
fn overlaid() -> impl Strategy<Value = (Vec<[u32; 2]>, u16)> {
    let format = || prop::sample::select(vec![18, 34, 46, 64, 75, 88, 97]);
    let range = [format(), format()].prop_map(|[one, other]| [one.min(other), one.max(other)]);
    (prop::collection::vec(range, 2), any::<u16>())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_release_sees_what_it_sees_in_the_stack(plans in prop::collection::vec(overlaid(), 2..4)) {
        let mut packs = Vec::new();
        for (index, (ranges, present)) in plans.iter().enumerate() {
            let overlay = |(name, &[first, last]): (&str, &[u32; 2])| {
                Overlay { directory: name.into(), formats: formats_of(first, last) }
            };
            let overlays = ["x", "y"].into_iter().zip(ranges).map(overlay).collect();
            let manifest = Manifest { kind: PackKind::Resources, formats: formats_of(15, 97), overlays };
            let mut pack = Pack::default();
            pack.insert("pack.mcmeta", manifest.text(""));
            let places = ["", "x/", "y/"].iter().flat_map(|root| PATHS.map(|path| format!("{root}assets/a/{path}")));
            for (bit, place) in places.enumerate() {
                // A pack's root has a picture wherever it has that picture's `.mcmeta`.
                if present >> bit & 1 == 1 || (bit == 0 && present & 2 != 0) {
                    pack.insert(&place, json!({ "from": format!("{index} {place}") }).to_string());
                }
            }
            packs.push(pack);
        }
        let merged = merged(&packs);
        prop_assert_eq!(merged.releases, "1.20..26.3".parse::<Releases>().unwrap());
        for release in merged.releases.iter() {
            let seen = |packs: &[Pack]| {
                let stack = Stack::new(packs, &Vanilla::built_in(release));
                let [picture, text] = [PATHS[0], PATHS[2]].map(|path| stack.find(&format!("assets/a/{path}")));
                let metadata = picture.as_ref().and_then(|file| file.metadata()).unwrap_or(json!({}));
                ([picture, text].map(|file| file.map(|file| file.bytes().unwrap())), metadata)
            };
            prop_assert_eq!(seen(std::slice::from_ref(&merged.pack)), seen(&packs), "{}", release);
        }
    }
}
