//! What the game's own shaders have learnt that a rewrite does not add.

use super::tree::{Tree, core};
use crate::Diagnostic;
use crate::diagnostic::{Severity, Span};
use crate::game::{Release, Stage};

struct Gain {
    shader: &'static str,
    /// A name that the game's fragment stage uses for it.
    sign: &'static str,
    /// What the game does with it.
    does: &'static str,
}

const GAINS: [Gain; 5] = [
    Gain {
        shader: "entity",
        sign: "vertexPerFaceColorBack",
        does: "lights the back of a face apart from its front",
    },
    Gain { shader: "entity", sign: "DissolveMaskSampler", does: "dissolves the dying dragon" },
    Gain {
        shader: "item",
        sign: "overlayColor",
        does: "shows the overlay's red and white flashes",
    },
    Gain {
        shader: "terrain",
        sign: "UseRgss",
        does: "filters its own textures, and fades new chunks in",
    },
    Gain { shader: "terrain", sign: "SkySampler", does: "fades into the sky with Improved Fog" },
];

/// A note for each of `tree`'s shaders that lacks what the game's has gained since `from`.
pub fn missing(tree: &Tree, from: &Release) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for gains in GAINS.chunk_by(|first, second| first.shader == second.shader) {
        let shader = gains[0].shader;
        let path = core(shader, Stage::Fragment);
        let Some(origin) = tree.files.get(&path).and_then(|file| file.origins.first()) else {
            continue;
        };
        let uses = |release: &Release, sign: &str| {
            let mut uses = release
                .shader(&format!("core/{shader}.fsh"))
                .into_iter()
                .flat_map(|games| &games.uses);
            uses.any(|names| names.item.split(' ').any(|name| name == sign))
        };
        let is_lacking = |gain: &&Gain| {
            uses(tree.release, gain.sign)
                && !uses(from, gain.sign)
                && !tree.mentions(&tree.closure(&path), gain.sign)
        };
        let lacking: Vec<&Gain> = gains.iter().filter(is_lacking).collect();
        if !lacking.is_empty() {
            let message = format!("on {} the game's `{shader}` does more than yours", tree.release);
            let mut note = Diagnostic::new(Severity::Note, message).at(Span::of_file(&origin.name));
            note.notes.extend(lacking.iter().map(|gain| format!("it {}", gain.does)));
            notes.push(note.hint("copy that from the game's shader, or name the old and the new jar with `--vanilla` to have it merged in"));
        }
    }
    notes
}
