//! `skywright port`, as people run it.

use super::*;

fn folder_with(pack: &Pack) -> Folder {
    let folder = Folder::empty();
    pack.write(&folder.path("old")).unwrap();
    folder
}

fn particles() -> Pack {
    pack_for("1.21.5", &[("core/particle.fsh", OLD_FRAGMENT)])
}

#[test]
fn check_ends_with_the_command_that_cures_an_old_pack() {
    let folder = folder_with(&particles());
    let failed = folder.run("check old --game 26.3 --no-jar");
    let command = failed.out.lines().last().unwrap().trim().strip_prefix("skywright ").unwrap();
    assert_eq!(command, "port old --to 26.3 -o ported.zip");
    assert!(folder.run(&format!("{command} --no-jar")).succeeds().contains("SHA-1"));
    assert!(
        !folder.run("check ported.zip --game 26.3 --no-jar").succeeds().contains("skywright port")
    );
}

#[test]
fn a_diff_shows_the_edits_and_writes_nothing() {
    let folder = folder_with(&particles());
    let diff = folder.run("port old --to 1.21.6 --diff --no-jar").succeeds();
    assert!(
        diff.starts_with("--- old/assets/minecraft/shaders/core/particle.fsh\n+++ 1.21.6/"),
        "{diff}"
    );
    assert!(diff.contains("\n-uniform vec4 ColorModulator;\n"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    folder.run("port old -o old").fails_with("replace the input");
    folder.run("port old -o old/new.zip").fails_with("change the input");
}

#[test]
fn a_result_that_does_not_load_is_written_all_the_same() {
    let broken = OLD_FRAGMENT.replace("0.5;", "half_of_it;");
    let folder = folder_with(&pack_for("1.21.5", &[("core/particle.fsh", &broken)]));
    let refused = folder.run("port old -o new --no-jar");
    assert!(refused.err.contains("`half_of_it` is not declared"), "{}", refused.err);
    refused.fails_with("with `--from`");
    let written = folder.run("port old --from 1.21.5 --to 1.21.6 -o new --no-jar");
    assert!(written.out.contains("--> 1.21.6/assets/"), "{}", written.out);
    written.fails_with("`half_of_it` is not declared");
    assert!(folder.path("new/1.21.6/assets/minecraft/shaders/core/particle.fsh").exists());
}

#[test]
fn the_games_own_change_is_merged_in_where_both_jars_are_at_hand() {
    let shader = |first: &str, last: &str| {
        format!(
            "#version 330\nout vec4 color;\nvoid main() {{\n    color = vec4({first});\n    color.a = 1.0;\n    color.r = {last};\n}}\n"
        )
    };
    let folder = folder_with(&pack_for("26.1", &[("core/gui.fsh", &shader("0.0", "0.25"))]));
    for (game, text) in [("26.1", shader("0.0", "1.0")), ("26.2", shader("0.5", "1.0"))] {
        folder.write(&format!("{game}/version.json"), format!(r#"{{"id": "{game}"}}"#));
        folder.write(&format!("{game}/assets/minecraft/shaders/core/gui.fsh"), text);
    }
    folder.run("port old --to 26.2 --vanilla 26.1 --vanilla 26.2 -o new").succeeds();
    let merged = text_on(&Pack::open(&folder.path("new")).unwrap(), "26.2", "core/gui.fsh");
    assert_eq!(merged, shader("0.5", "0.25"));
}

#[test]
fn a_release_with_no_overlays_needs_a_pack_of_its_own() {
    let shader = "#version 150\nout vec4 color;\nvoid main() { color = vec4(1.0); }\n";
    let folder = folder_with(&pack_for("1.19", &[("core/position_color.fsh", shader)]));
    let command = "port old --to 1.20.1 -o new --no-jar";
    folder.run(command).fails_with("1.20 to 1.20.1 cannot read overlays");
    folder.run(&format!("{command} --only")).succeeds();
}
