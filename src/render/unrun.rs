//! The shaders that packs override and that a picture says nothing about.

use std::collections::HashSet;

use crate::Diagnostic;
use crate::diagnostic::Severity;
use crate::game::Stage;
use crate::pack::{Id, Stack};

/// `run` holds the names of the files that were run.
pub fn note(stack: &Stack, run: &HashSet<&str>) -> Option<Diagnostic> {
    let mut unrun = Vec::new();
    for path in stack.list("shaders/") {
        let mut files = stack.find_all(&path);
        let Some(top) = files.next().filter(|file| !file.is_vanilla) else { continue };
        // An include of the pack's own counts with the stages that import it.
        let is_override = Stage::of_path(&path).is_some()
            || (path.ends_with(".glsl") && files.any(|file| file.is_vanilla));
        if is_override && !run.contains(top.name().as_str()) {
            let id =
                Id::of_file(&path, "shaders/", "").map(|id| id.to_string()).unwrap_or_default();
            unrun.push(id.trim_start_matches("minecraft:").to_owned());
        }
    }
    let message = match unrun.len() {
        0 => return None,
        1 => "this view did not run 1 of the packs' shaders".into(),
        count => format!("this view did not run {count} of the packs' shaders"),
    };
    let note = Diagnostic::new(Severity::Note, message).note(unrun.join(", "));
    Some(note.hint(
        "more run with the ground, the showcase, a post effect, the End or another time of day",
    ))
}
