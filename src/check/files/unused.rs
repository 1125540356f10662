//! Shaders that no program names. The game passes over them without a word (seen in the game).

use std::collections::HashSet;

use crate::check::{Effect, Log};
use crate::diagnostic::Span;
use crate::game::{Release, Stage};
use crate::glsl::Sources;
use crate::pack::Stack;
use crate::{Diagnostic, Rule};

const CORE: &str = "assets/minecraft/shaders/core/";

/// `used` holds the paths that programs name, and the names of the files that they import.
pub fn check_unused(sources: &Sources, used: &HashSet<String>, log: &mut Log) {
    let stack = sources.stack;
    for file in stack.own_files("shaders/") {
        let path = file.path();
        let Some(stage) = Stage::of_path(path) else { continue };
        if used.contains(path) || used.contains(&file.name()) {
            continue;
        }
        // An overlay cannot take away a file that older releases need, and so has to replace it.
        if file.covers_root_file() {
            continue;
        }
        let core = Core { stack, stage };
        let stem = path.trim_end_matches(stage.extension());
        let warning = match stem.strip_prefix(CORE).filter(|name| !name.contains('/')) {
            Some(name) => core.unknown(name),
            None => core.misplaced(stem.rsplit('/').next().unwrap_or_default()),
        };
        if let Some(warning) = warning {
            log.add(warning.at(Span::of_file(file.name())), Effect::Skipped);
        }
    }
}

/// The shaders of one stage in `core/`, by their names without an extension.
struct Core<'a> {
    stack: &'a Stack,
    stage: Stage,
}

impl Core<'_> {
    fn unknown(&self, name: &str) -> Option<Diagnostic> {
        let release = self.stack.release;
        // The JSON that would name it is broken or names another.
        if release.loader.program_json.is_some() && self.games().any(|known| known == name) {
            return None;
        }
        // A new file beside the one that it takes over from is there for newer releases.
        let is_predecessor = |old: &str| {
            self.is_own(old) && Release::all().any(|later| later.successor(old) == Some(name))
        };
        if self.games().any(is_predecessor) {
            return None;
        }
        let extension = self.stage.extension();
        let warning =
            Rule::UnusedOverride.warning(format!("nothing uses `core/{name}{extension}`"));
        match release.successor(name) {
            // The old file is there for older releases.
            Some(successor) if self.is_own(successor) => None,
            Some(successor) => {
                Some(warning.hint(format!("`core/{successor}{extension}` has taken its place")))
            }
            None if self.games().any(|known| known == name) => {
                Some(warning.note("the game has a file of this name, but draws nothing with it"))
            }
            None => Some(warning.suggest(name, self.games())),
        }
    }

    /// Outside `core/`, only a name of the game's shows that a file was meant to run.
    fn misplaced(&self, name: &str) -> Option<Diagnostic> {
        if self.is_own(name) || !self.games().any(|known| known == name) {
            return None;
        }
        let warning = Rule::UnusedOverride.warning("the game does not look for this shader here");
        Some(warning.hint(format!("move it to `{}`", self.path(name))))
    }

    fn games(&self) -> impl Iterator<Item = &'static str> {
        let files = self.stack.release.stages();
        files.filter_map(|known| {
            known.file.strip_prefix("core/")?.strip_suffix(self.stage.extension())
        })
    }

    fn is_own(&self, name: &str) -> bool {
        self.stack.find(&self.path(name)).is_some_and(|file| !file.is_vanilla)
    }

    fn path(&self, name: &str) -> String {
        format!("{CORE}{name}{}", self.stage.extension())
    }
}
