//! `lsp`, through the protocol.

mod editor;
mod json;
mod project;

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::*;
use editor::{Editor, uri};

const STARS: &str = "shaders/core/stars.fsh";
const GOOD: &str = "#version 330\nout vec4 color;\nvoid main() { color = vec4(1.0); }\n";

struct Session {
    folder: Folder,
    editor: Editor,
}

impl Session {
    /// The pack declares 1.21.11 to 26.2, and `files` lie below its `assets/minecraft`.
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Folder::empty();
        let meta = r#"{"pack": {"description": "", "min_format": 75, "max_format": 88}}"#;
        folder.write("my pack/pack.mcmeta", meta);
        for (path, text) in files {
            folder.write(&format!("my pack/assets/minecraft/{path}"), text);
        }
        let mut command = folder.command(env!("CARGO_BIN_EXE_skywright"));
        let editor = Editor::start(command.env_remove("XDG_CACHE_HOME").arg("lsp"));
        Self { folder, editor }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path(&format!("my pack/assets/minecraft/{path}"))
    }

    fn open(&mut self, path: &str, text: &str) -> PathBuf {
        let path = self.path(path);
        self.editor.open(&path, text);
        path
    }

    /// Asks about the place just inside the last `word` of `text`.
    fn ask_at(&mut self, method: &str, path: &str, text: &str, word: &str) -> Value {
        let before = &text[..text.rfind(word).unwrap() + 1];
        let place = [before.matches('\n').count(), before.rsplit('\n').next().unwrap().len()];
        let path = self.open(path, text);
        self.editor.ask(method, &path, place)
    }

    /// Asks about the place of the `|` in `text`, in the file at `path` below the session's folder.
    fn ask_in(&mut self, method: &str, path: &str, text: &str) -> Value {
        let (before, after) = text.split_once('|').unwrap();
        let place = [before.matches('\n').count(), before.rsplit('\n').next().unwrap().len()];
        let path = self.folder.path(path);
        self.editor.open(&path, &format!("{before}{after}"));
        self.editor.ask(method, &path, place)
    }

    fn hover(&mut self, path: &str, text: &str) -> String {
        self.ask_in("hover", path, text)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    fn offers(&mut self, path: &str, text: &str) -> Vec<String> {
        labels(&self.ask_in("completion", path, text)).into_iter().map(String::from).collect()
    }
}

fn labels(completions: &Value) -> Vec<&str> {
    completions.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn findings_follow_unsaved_text_and_go_when_it_is_mended() {
    let mut session = Session::new(&[(STARS, GOOD)]);
    let path = session.open(STARS, &GOOD.replace("{ color", "{ /* 🌙 */ colour"));
    let [error] = session.editor.diagnostics(&path).try_into().unwrap();
    assert_eq!(error["range"]["start"], json!({ "line": 2, "character": 23 }));
    assert_eq!((&error["code"], &error["severity"]), (&json!("compile"), &json!(1)));
    assert!(error["message"].as_str().unwrap().contains("on 1.21.11 to 26.2"), "{error}");
    session.editor.change(&path, GOOD);
    assert!(session.editor.diagnostics(&path).is_empty());
    session.editor.quit();
}

#[test]
fn a_file_that_another_program_saves_is_checked_again() {
    let text = GOOD.replace("out", "#moj_import <own.glsl>\nout");
    let mut session = Session::new(&[(STARS, &text)]);
    let path = session.open(STARS, &text);
    assert_eq!(session.editor.diagnostics(&path)[0]["code"], "missing-import");
    session.folder.write("my pack/assets/minecraft/shaders/include/own.glsl", "int own;");
    while !session.editor.diagnostics(&path).is_empty() {}
    session.editor.quit();
}

#[test]
fn a_byte_order_mark_that_the_editor_hides_is_still_reported() {
    let mut session = Session::new(&[(STARS, &format!("\u{feff}{GOOD}"))]);
    let path = session.open(STARS, GOOD);
    assert_eq!(session.editor.diagnostics(&path)[0]["code"], "byte-order-mark");
    session.editor.quit();
}

#[test]
fn a_quick_fix_cures_its_finding() {
    let mut session = Session::new(&[]);
    let path = session.folder.path("my pack/pack.mcmeta");
    let mut text =
        r#"{"pack": {"description": "", "min_format": "75", "max_format": 88}}"#.to_owned();
    session.editor.open(&path, &text);
    assert_eq!(session.editor.diagnostics(&path)[0]["code"], "pack-format");
    let actions = session.editor.ask("codeAction", &path, [0, 0]);
    let edit = &actions[0]["edit"]["changes"][uri(&path)][0];
    let [start, end] =
        ["start", "end"].map(|end| edit["range"][end]["character"].as_u64().unwrap());
    text.replace_range(start as usize..end as usize, edit["newText"].as_str().unwrap());
    session.editor.change(&path, &text);
    assert!(session.editor.diagnostics(&path).is_empty());
    session.editor.quit();
}

#[test]
fn definitions_are_found_through_imports_and_in_the_games_files() {
    let include = "#moj_import <fog.glsl>\n\nvec4 tint() { return FogColor; }\n";
    let mut session = Session::new(&[(STARS, GOOD), ("shaders/include/own.glsl", include)]);
    let text =
        "#version 330\n#moj_import <own.glsl>\nout vec4 c;\nvoid main() { c = tint() * FogColor; }";
    let own = uri(&session.path("shaders/include/own.glsl"));
    assert_eq!(session.ask_at("definition", STARS, text, "own.glsl")["uri"], own);
    let tint = session.ask_at("definition", STARS, text, "tint");
    assert_eq!((&tint["uri"], &tint["range"]["start"]["line"]), (&json!(own), &json!(2)));
    assert_eq!(session.ask_at("definition", STARS, text, "c =")["range"]["start"]["line"], 2);

    let fog = session.ask_at("definition", STARS, text, "FogColor");
    let start = if cfg!(windows) { "file:///" } else { "file://" };
    let copy = std::fs::read_to_string(&fog["uri"].as_str().unwrap()[start.len()..]).unwrap();
    let line = fog["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(copy.lines().nth(line).unwrap().contains("vec4 FogColor"), "{fog}");

    let effect = r#"{"passes": [{"fragment_shader": "minecraft:core/stars"}]}"#;
    let named = session.ask_at("definition", "post_effect/blur.json", effect, "core/stars");
    assert_eq!(named["uri"], uri(&session.path(STARS)));
    session.editor.quit();
}

#[test]
fn hover_says_which_releases_and_pipelines_have_a_name() {
    let mut session = Session::new(&[]);
    let text = "#version 330\nin vec3 Normal;\n#ifdef ALPHA_CUTOUT\n#endif\nfloat f() { return GameTime; }\nvec4 t = texture(Sampler2);";
    let mut hover = |word| {
        let hover = session.ask_at("hover", "shaders/core/terrain.vsh", text, word);
        hover["contents"]["value"].as_str().unwrap().to_owned()
    };
    let normal = hover("Normal");
    assert!(normal.contains("On 1.21.11.") && normal.contains("Not on 26.1 to 26.2"), "{normal}");
    assert!(hover("ALPHA_CUTOUT").contains("only in `cutout_terrain`"));
    assert!(hover("GameTime").contains("in the block `Globals`, from `globals.glsl`"));
    assert!(hover("Sampler2").contains("uniform sampler2D Sampler2"));
    session.editor.quit();
}

#[test]
fn completion_offers_what_this_files_pipelines_have() {
    let mut session = Session::new(&[("shaders/include/own.glsl", "float own() { return 1.0; }")]);
    let text = "#version 330\n#moj_import <own.glsl>\nvoid main() { float local; P }";
    let offered = session.ask_at("completion", "shaders/core/stars.vsh", text, "P }");
    for name in ["Position", "ProjMat", "own", "local"] {
        assert!(labels(&offered).contains(&name), "{name}");
    }
    assert!(!labels(&offered).contains(&"UV0") && !labels(&offered).contains(&"Sampler0"));

    let includes = session.ask_at("completion", STARS, "#version 330\n#moj_import <m\n", "m");
    assert!(labels(&includes).contains(&"minecraft:fog.glsl"), "{includes}");
    assert!(labels(&includes).contains(&"minecraft:own.glsl"));
    assert_eq!(includes[0]["textEdit"]["range"]["start"], json!({ "line": 1, "character": 13 }));
    session.editor.quit();
}

#[test]
fn no_text_and_no_place_ends_the_server() {
    let mut session = Session::new(&[(STARS, GOOD)]);
    let path = session.open(STARS, GOOD);
    let deep = format!("{GOOD}float x = {}1.0;", "(".repeat(50_000));
    for text in ["", "#moj_import <", "#moj_import \"é", "é.\r\n}{ struct", &deep] {
        session.editor.change(&path, text);
        for method in ["hover", "completion", "definition", "codeAction"] {
            for place in [[0, 0], [0, 13], [99, 99]] {
                session.editor.ask(method, &path, place);
            }
        }
    }
    assert!(session.editor.request("textDocument/rename", json!(5)).response_result.is_err());
    session.editor.change(&path, &GOOD.replace("1.0", "last"));
    let is_last = |found: &Value| found["message"].as_str().unwrap().contains("`last`");
    while !session.editor.diagnostics(&path).iter().any(is_last) {}
    session.editor.quit();
}

#[test]
fn an_overlay_may_have_assets_in_its_name() {
    let mut session = Session::new(&[]);
    let path = "my pack/new_assets/assets/minecraft/shaders/core/stars.vsh";
    let offered = session.offers(path, "#version 330\nvoid main() { P| }");
    assert!(offered.contains(&"Position".into()) && !offered.contains(&"UV0".into()));
    session.editor.quit();
}
