//! `check`: the packs in `shader-tests`, its output formats, and packs that are out to get it.

mod again;
mod eras;
mod messages;
mod stacks;
mod zips;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;
use skywright::Rule;
use skywright::check::format::Format;
use skywright::check::{Options, check};
use skywright::pack::Pack;

use crate::support::*;

const STARS: &str = "shaders/core/stars.fsh";

fn shader(declarations: &str) -> String {
    format!("#version 330\n{declarations}\nout vec4 color;\nvoid main() {{ color = vec4(1.0); }}\n")
}

fn names_in(folder: &str) -> Vec<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// A folder is named for the one rule that it breaks, or ends in `.ok`. Set `UPDATE_EXPECTED` to
/// rewrite what is expected of each.
#[test]
fn each_test_pack_gets_the_diagnostics_beside_it() {
    let mut wrong = String::new();
    for name in names_in("shader-tests") {
        let folder = Path::new("shader-tests").join(&name);
        let report = check(&[Pack::open(&folder).unwrap()], &Options::default());
        let text = report.format(Format::Human, false) + "\n";
        let rules = report.findings.iter().filter_map(|finding| finding.diagnostic.rule);
        let named = name.split('.').next().filter(|_| !name.ends_with(".ok"));
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(folder.join("expected.txt"), &text).unwrap();
        }
        let expected = fs::read_to_string(folder.join("expected.txt")).unwrap_or_default();
        let rules: std::collections::BTreeSet<_> = rules.map(Rule::name).collect();
        if !rules.into_iter().eq(named) || text != expected {
            wrong += &format!("\n== {name} gives\n{text}-- and its expected.txt has\n{expected}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_zip_with_backslashes_is_told_its_cause() {
    let report = check(&[pack_of(&[("shaders\\core\\stars.fsh", "")])], &Options::default());
    assert!(report.findings[0].diagnostic.message.contains("`\\` between folders"));
}

#[test]
fn every_rule_has_a_test_pack_and_a_line_in_the_manual() {
    // These need a link, a second pack, `--game` or a crash, and have tests of their own.
    let packless = [Rule::Symlink, Rule::HiddenFile, Rule::UndeclaredRelease, Rule::CompilerCrash];
    let pages = ["rules", "rules-compiling", "rules-linking"];
    let manual =
        pages.map(|page| fs::read_to_string(format!("docs/reference/{page}.md")).unwrap()).concat();
    let packs = names_in("shader-tests");
    for rule in Rule::ALL {
        assert!(manual.contains(&format!("| `{rule}` |")), "{rule}");
        let has_pack = packs.iter().any(|name| name.split('.').next() == Some(rule.name()));
        assert!(has_pack || packless.contains(rule), "{rule}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_pack_is_read() {
    let folder = Folder::empty();
    folder.write("secret.glsl", "#error top secret");
    let imports = shader("#moj_import <link.glsl>");
    let mut pack = pack_of(&[
        (STARS, &imports),
        ("shaders/core/sky.fsh", &shader("#moj_import \"../../../../../secret.glsl\"")),
    ]);
    pack.write(&folder.path("pack")).unwrap();
    std::os::unix::fs::symlink(
        folder.path("secret.glsl"),
        folder.place("pack/assets/minecraft/shaders/include/link.glsl"),
    )
    .unwrap();
    let ran = folder.run("check pack --game 26.1");
    assert!(!ran.out.contains("top secret") && ran.out.contains("error[missing-import]"));
    ran.fails_with("error[symlink]");
    pack.insert("../outside.txt", "");
    pack.write(&folder.path("pack.zip")).unwrap();
    folder.run("check pack.zip").fails_with("this path leads outside the pack");
}

#[test]
fn explosions_end_in_a_diagnostic() {
    let chain =
        |count: usize, link: &dyn Fn(usize) -> String| (1..count).map(link).collect::<String>();
    let cases = [
        format!("float x = 1.0{};", " + 1.0".repeat(100_000)),
        format!("float y; float x = (y{});", ", y".repeat(400_000)),
        format!("float x = {}1.0{};", "(".repeat(200_000), ")".repeat(200_000)),
        format!("void f(bool b) {{ {} {{}} }}", "if (b) {} else ".repeat(100_000)),
        format!("#if {}1\n#endif", "!".repeat(100_000)),
        format!("#define A0 x\n{}A60", chain(61, &|n| format!("#define A{n} A{0} A{0}\n", n - 1))),
        format!("#define D(a) a ## a\n#define E(a) D(a)\n{}x{}", "E(".repeat(60), ")".repeat(60)),
        format!(
            "struct S0 {{ vec4 a; }}; const S0 c0 = S0(vec4(0));{}",
            chain(40, &|n| format!(
                "struct S{n} {{ S{0} a, b; }}; const S{n} c{n} = S{n}(c{0}, c{0});",
                n - 1
            ))
        ),
        " ".repeat(40 << 20),
    ];
    let folder = Folder::empty();
    for (index, declarations) in cases.iter().enumerate() {
        pack_of(&[(STARS, &shader(declarations))]).write(&folder.path("pack.zip")).unwrap();
        let ran = folder.run("check pack.zip --game 26.1 --format json");
        let report: Value =
            serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("case {index}: {}", ran.err));
        assert!(
            ran.code == 1
                && ["limit", "compile"].contains(&report["findings"][0]["rule"].as_str().unwrap()),
            "case {index}"
        );
    }
    let mut includes =
        pack_of(&[(STARS, &shader("#include <40.glsl>")), ("shaders/include/0.glsl", "")]);
    (1..=40).for_each(|n| {
        includes.insert(
            format!("assets/minecraft/shaders/include/{n}.glsl"),
            format!("#include <{}.glsl>\n", n - 1).repeat(2),
        )
    });
    includes.write(&folder.path("pack.zip")).unwrap();
    folder.run("check pack.zip --game 26.3").fails_with("error[limit]");
}

#[test]
fn a_higher_pack_wins_and_may_import_from_a_lower_one() {
    let library = pack_of(&[("shaders/include/tint.glsl", "// Nothing."), (STARS, "broken")]);
    let user = pack_of(&[(STARS, &shader("#moj_import <tint.glsl>"))]);
    let passes = |packs: &[Pack]| {
        check(packs, &Options { releases: release("26.1").into(), ..Options::default() }).passes()
    };
    assert_eq!(
        [
            passes(&[library.clone(), user.clone()]),
            passes(&[user.clone(), library]),
            passes(&[user])
        ],
        [true, false, false]
    );
}

/// Windows allows no folder with such a name.
#[cfg(unix)]
#[test]
fn every_format_gives_the_place_and_keeps_users_text_as_text() {
    let folder = Folder::empty();
    pack_of(&[(STARS, &shader("/* é */ #error 100% \u{1b}[2J"))])
        .write(&folder.path("a,b\n::warning c"))
        .unwrap();
    let output = |format| folder.shell(&format!("$0 check a,b* --game 26.2 --format {format}")).out;
    let json: Value = serde_json::from_str(&output("json")).unwrap();
    let finding = &json["findings"][0];
    assert_eq!(
        (&json["ok"], &finding["line"], &finding["column"], &finding["rule"]),
        (&false.into(), &2.into(), &9.into(), &"compile".into())
    );
    assert_eq!(finding["affects"].as_array().unwrap().len(), 2);

    let sarif: Value = serde_json::from_str(&output("sarif")).unwrap();
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        location["artifactLocation"]["uri"],
        "a%2Cb%0A%3A%3Awarning%20c/assets/minecraft/shaders/core/stars.fsh"
    );

    let github = output("github");
    assert_eq!(github.lines().filter(|line| line.starts_with("::")).count(), 1);
    assert!(github.starts_with("::error title=compile,file=a%2Cb\\n%3A%3Awarning c/assets/minecraft/shaders/core/stars.fsh,line=2,col=9::#error 100%25"), "{github}");
    assert!(
        !github.contains('\u{1b}')
            && !folder.shell("CLICOLOR_FORCE=1 $0 check a,b*").out.contains("\u{1b}[2J")
    );
}

#[test]
fn warnings_can_be_denied_and_rules_allowed() {
    let folder = Folder::empty();
    pack_of(&[("shaders/core/rendertype_solid.fsh", &shader(""))])
        .write(&folder.path("pack"))
        .unwrap();
    let codes =
        ["", "--deny warnings", "--deny warnings --allow unused-override", "--allow nothing"]
            .map(|options| folder.run(&format!("check pack {options}")).code);
    assert_eq!(codes, [0, 1, 0, 2]);
}

#[test]
fn a_launchers_jar_or_a_named_one_takes_the_place_of_the_stand_ins() {
    let (folder, mut jar) =
        (Folder::empty(), pack_of(&[("shaders/include/only_real.glsl", "// Nothing.")]));
    jar.insert("version.json", r#"{"id": "26.1.2"}"#);
    jar.write(&folder.path("client.zip")).unwrap();
    pack_of(&[(STARS, &shader("#moj_import <only_real.glsl>"))])
        .write(&folder.path("pack"))
        .unwrap();
    folder.run("check pack --game 26.1").fails_with("against built-in interfaces");
    folder.run("check pack --game 26.2 --vanilla client.zip").fails_with("it is 26.1");
    assert!(
        folder
            .run("check pack --game 26.1 --vanilla client.zip")
            .succeeds()
            .contains("against `client.zip`")
    );
    folder.write(".minecraft/versions/26.1.2/26.1.2.jar", folder.read("client.zip"));
    assert!(folder.run("check pack --game 26.1").succeeds().contains("26.1.2.jar`"));
}

#[test]
fn watch_checks_again_after_each_save() {
    let folder = Folder::empty();
    pack_of(&[(STARS, &shader(""))]).write(&folder.path("pack")).unwrap();
    let mut watch = folder.skywright("check pack --game 26.1 --watch");
    let mut child = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // This ends the watch when the test ends, or if a verdict never comes.
    let (is_running, ending) = std::sync::mpsc::channel::<()>();
    let stopper = std::thread::spawn(move || {
        let _ = ending.recv_timeout(std::time::Duration::from_secs(60));
        child.kill().and_then(|()| child.wait()).unwrap();
    });
    for (verdict, next) in [("ok:", "oops"), ("failed:", ""), ("ok:", "")] {
        assert!(lines.any(|line| line.starts_with(verdict)));
        folder.write(&format!("pack/assets/minecraft/{STARS}"), shader(next));
    }
    drop(is_running);
    stopper.join().unwrap();
}
