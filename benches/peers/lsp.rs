//! How soon `lsp` answers.

#[path = "../../tests/suite/lsp/editor.rs"]
mod editor;

use std::fs;
use std::path::Path;
use std::process::Command;

use skywright::pack::Pack;

use crate::timing::median;
use editor::Editor;

pub fn run(folder: &Path) {
    let root = folder.join("edited");
    Pack::open(&crate::example("warm-light")).unwrap().write(&root).unwrap();
    let path = root.join("assets/warm_light/shaders/include/light.glsl");
    let text = fs::read_to_string(&path).unwrap();
    let mut editor =
        Editor::start(Command::new(env!("CARGO_BIN_EXE_skywright")).args(["lsp", "--no-jar"]));
    let row = |name: &str, time: f64| println!("{name:52}{time:7.3} s");

    // Each text is new and has a mistake, so that nothing is cached and findings have to come.
    let mut keystrokes = 0;
    let mut type_more = |editor: &mut Editor| {
        keystrokes += 1;
        editor.change(&path, &format!("{text}\nfloat typed = name{keystrokes};\n"));
        assert!(!editor.diagnostics(&path).is_empty());
    };
    editor.open(&path, &text);
    row("findings after the first keystroke", median(1, || type_more(&mut editor)));
    row("findings after each later one", median(21, || type_more(&mut editor)));
    let place = [text.lines().count() + 1, 8];
    for method in ["hover", "completion"] {
        row(method, median(9, || assert!(!editor.ask(method, &path, place).is_null())));
    }
    editor.quit();
}
