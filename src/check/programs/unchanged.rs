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
    /// The path of each of the packs' shader files, by its name.
    paths: HashMap<String, String>,
}

impl<'a> Unchanged<'a> {
    /// `asked` is the release, the game's files and the options.
    pub fn new(sources: &'a Sources<'a>, cache: &'a Cache, asked: impl Hash) -> Self {
        let own = sources.stack.own_files("shaders/");
        let paths: Vec<_> = own.iter().map(|file| (file.name(), file.path().to_owned())).collect();
        // A file that comes or goes may change what an import finds.
        let setting = cache.key((asked, &paths, sources.paths().collect::<Vec<_>>()));
        Self { sources, cache, setting, paths: paths.into_iter().collect() }
    }

    /// What `group` came to, if that still holds.
    pub fn recall<'g>(&self, group: &Group) -> Option<Outcome<'g>> {
        let passed = self.cache.passed(&self.key(group))?;
        let mut outcome = Outcome { pipelines: passed.pipelines.clone(), ..Outcome::default() };
        for (name, text) in &passed.texts {
            let file = self.sources.file(self.paths.get(name)?)?.ok()?;
            if self.cache.key(&file.text) != *text {
                return None;
            }
            outcome.files.insert(name.clone(), file);
        }
        Some(outcome)
    }

    /// Keeps `outcome` if neither it nor the game's import pass has anything to say.
    pub fn remember(&self, group: &Group, outcome: &Outcome) {
        let imports_well = |path: &String| self.sources.import_findings(path).is_empty();
        if outcome.findings.is_empty() && stage_paths(&group[0].pipeline).iter().all(imports_well) {
            let texts =
                outcome.files.iter().map(|(name, file)| (name.clone(), self.cache.key(&file.text)));
            let passed = Passed { pipelines: outcome.pipelines.clone(), texts: texts.collect() };
            self.cache.pass(self.key(group), Arc::new(passed));
        }
    }

    fn key(&self, group: &Group) -> Key {
        self.cache.key((self.setting, group))
    }
}
