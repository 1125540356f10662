//! Spares a later check the groups in which nothing was found, as long as their files stay the same.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::cache::{Cache, Key, Passed};
use super::group::{Group, Outcome};
use crate::check::pipelines::stage_paths;
use crate::glsl::Sources;

/// What one release's groups came to in the check before.
pub struct Unchanged<'a> {
    sources: &'a Sources<'a>,
    cache: &'a Cache,
    /// Stands for all that bears on a group, besides its programs and the text of its files.
    setting: Key,
}

impl<'a> Unchanged<'a> {
    /// `asked` is the release and the options.
    pub fn new(sources: &'a Sources<'a>, cache: &'a Cache, asked: impl Hash) -> Self {
        let own = sources.stack.own_files("shaders/");
        let own: Vec<&str> = own.iter().map(|file| file.path()).collect();
        // A file that comes or goes may change what an import finds.
        let setting = cache.key((asked, own, sources.paths().collect::<Vec<_>>()));
        Self { sources, cache, setting }
    }

    /// What `group` came to, if that still holds.
    pub fn recall<'g>(&self, group: &Group) -> Option<Outcome<'g>> {
        let passed = self.cache.passed(&self.key(group))?;
        let mut outcome = Outcome { pipelines: passed.pipelines.clone(), ..Outcome::default() };
        for (path, text) in &passed.texts {
            let file = self.sources.file(path)?.ok()?;
            if self.cache.key(&file.text) != *text {
                return None;
            }
            outcome.files.insert(file.name.clone(), file);
        }
        Some(outcome)
    }

    /// Keeps `outcome` if neither it nor the game's import pass has anything to say.
    pub fn remember(&self, group: &Group, outcome: &Outcome) {
        let imports_well = |path: &String| self.sources.import_findings(path).is_empty();
        let stages = stage_paths(&group[0].pipeline);
        if !outcome.findings.is_empty() || !stages.iter().all(imports_well) {
            return;
        }
        let mut texts = HashMap::new();
        for (path, file) in self.sources.files_read() {
            if outcome.files.contains_key(&file.name) {
                texts.insert(path.to_owned(), self.cache.key(&file.text));
            }
        }
        let passed = Passed { pipelines: outcome.pipelines.clone(), texts };
        self.cache.pass(self.key(group), Arc::new(passed));
    }

    fn key(&self, group: &Group) -> Key {
        self.cache.key((self.setting, group))
    }
}
