//! The built-in facts, against the game's own files. Those are not ours to keep, so run this with
//! `SKYWRIGHT_VANILLA=DIR cargo test -- --ignored`, where `DIR` holds client jars or their folders.

use std::collections::BTreeSet;

use skywright::check::{Checker, Report};
use skywright::pack::{Pack, Vanilla};

use super::{as_pack, check_over, describe, empty_pack, facts, rows};

fn jars() -> Vec<Vanilla> {
    let folder = std::env::var_os("SKYWRIGHT_VANILLA").expect("SKYWRIGHT_VANILLA is set");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut jars: Vec<_> = paths.map(|path| Vanilla::open(&path, None).unwrap()).collect();
    assert!(!jars.is_empty());
    jars.sort_by_key(|jar| jar.release);
    jars
}

/// What is wrong with `pack`: it has to pass, and the stand-ins may raise nothing that `jar` does not.
fn faults(jar: &Vanilla, pack: &Pack, checkers: &mut [Checker; 2]) -> Option<String> {
    let real = check_over(jar, pack, &mut checkers[0]);
    let ours = check_over(&Vanilla::built_in(jar.release), pack, &mut checkers[1]);
    let rules = |report: &Report| -> BTreeSet<_> {
        report.findings.iter().map(|finding| finding.explained().rule).collect()
    };
    if !real.passes() {
        Some(format!("{} with the jar: {}", jar.release, describe(&real)))
    } else if !ours.passes() || !rules(&ours).is_subset(&rules(&real)) {
        Some(format!("{} without the jar: {}", jar.release, describe(&ours)))
    } else {
        None
    }
}

#[test]
#[ignore = "needs the game's files"]
fn the_tables_say_what_the_jars_do() {
    for jar in jars() {
        let release = jar.release;
        // A preview differs from its release.
        if jar.stated_formats() != Some([release.resource_format, release.data_format]) {
            eprintln!("{} is a preview of {release}", jar.origin().unwrap().display());
            continue;
        }
        let read = facts::read(&Pack::open(jar.origin().unwrap()).unwrap(), release).unwrap();
        assert_eq!(read["shaders"], rows(release.shaders()), "{release}");
        assert_eq!(read["programs"], rows(release.programs()), "{release}");
        assert_eq!(read["effects"], rows(release.effects()), "{release}");
        assert_eq!(read["atlases"].len(), release.atlases().count(), "{release}");
    }
}

#[test]
#[ignore = "needs the game's files"]
fn the_games_files_pass_as_one_pack_with_or_without_the_jar() {
    let mut checkers = Default::default();
    let found: String =
        jars().iter().filter_map(|jar| faults(jar, &as_pack(jar), &mut checkers)).collect();
    assert!(found.is_empty(), "{found}");
}

#[test]
#[ignore = "needs the game's files"]
fn each_of_the_games_files_passes_alone_with_or_without_the_jar() {
    let mut checkers = Default::default();
    let mut found = String::new();
    for jar in jars() {
        let whole = as_pack(&jar);
        for path in whole.paths_under("assets/") {
            let mut pack = empty_pack(jar.release);
            pack.insert(path, whole.read(path).unwrap().to_vec());
            found.extend(faults(&jar, &pack, &mut checkers).map(|text| format!("{path}: {text}")));
        }
    }
    assert!(found.is_empty(), "{found}");
}
