//! The packs to merge: their overlays, their formats, and the paths that they contest.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::{Value, json};

use super::metadata;
use crate::game::{Release, Releases};
use crate::pack::{Formats, META, Meta, Overlay, Pack, Stack, Vanilla, formats_of};
use crate::rewrite::free_name;
use crate::{Diagnostic, Result};

const NAME_RELEASES: &str = "use `--game` to say which releases the result is for";

/// Lowest first. There is at least one.
pub struct Inputs<'a>(pub Vec<Input<'a>>);

pub struct Input<'a> {
    pub pack: &'a Pack,
    pub meta: Meta,
    /// The folder that each of its overlays has in the result.
    folders: HashMap<String, String>,
    /// The pack alone, if it has a filter.
    filter: Option<Stack>,
}

impl Input<'_> {
    /// The overlay's folder with its `/`, if `path` lies in one, and the rest.
    pub fn split<'p>(&self, path: &'p str) -> (&'p str, &'p str) {
        match path.split_once('/') {
            Some((folder, _)) if self.folders.contains_key(folder) => {
                path.split_at(folder.len() + 1)
            }
            _ => ("", path),
        }
    }

    pub fn new_root(&self, root: &str) -> String {
        let folder = self.folders.get(root.trim_end_matches('/'));
        folder.map_or_else(String::new, |folder| format!("{folder}/"))
    }

    pub fn roots_in(&self, releases: Releases) -> HashSet<String> {
        releases.iter().flat_map(|release| self.meta.roots(release)).collect()
    }

    pub fn renamed_overlays(&self) -> impl Iterator<Item = Overlay> {
        let overlays = self.meta.manifest().overlays.into_iter();
        overlays.map(|overlay| Overlay {
            directory: self.folders[&overlay.directory].clone(),
            ..overlay
        })
    }

    /// Whether its filter hides `path` in the packs below it.
    pub fn hides(&self, path: &str) -> bool {
        self.filter.as_ref().is_some_and(|stack| stack.hider(path).is_some())
    }
}

fn top_folders(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.folders_in("").into_iter().map(|folder| folder.trim_end_matches('/'))
}

impl<'a> Inputs<'a> {
    pub fn of(packs: &'a [Pack]) -> Result<Self> {
        if packs.is_empty() {
            return Err(Diagnostic::error("there are no packs to merge").into());
        }
        let mut inputs = Vec::new();
        let mut taken = HashSet::new();
        for pack in packs {
            let meta = Meta::of(pack)?;
            meta.ensure_understood()?;
            let overlays = meta.manifest().overlays.into_iter();
            let folders: HashMap<_, _> =
                overlays.map(|overlay| (overlay.directory, String::new())).collect();
            let others = top_folders(pack).filter(|folder| !folders.contains_key(*folder));
            taken.extend(others.map(str::to_lowercase));
            let has_filter = meta.to_value().get("filter").is_some();
            let alone =
                || Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(Release::newest()));
            inputs.push(Input { pack, meta, folders, filter: has_filter.then(alone) });
        }
        for input in &mut inputs {
            for (folder, new) in input.folders.iter_mut().collect::<BTreeMap<_, _>>() {
                // Disks may ignore letter case.
                *new = free_name(folder, "", |name| taken.insert(name.to_lowercase()));
            }
        }
        Ok(Self(inputs))
    }

    /// What no folder of the result starts with.
    pub fn unused_prefix(&self, word: &str) -> String {
        let folders: Vec<_> = self.0.iter().flat_map(|input| top_folders(input.pack)).collect();
        let is_free = |word: &str| {
            !folders.iter().any(|folder| folder.to_lowercase().starts_with(&format!("{word}-")))
        };
        free_name(word, "", is_free) + "-"
    }

    /// The formats to declare, and their releases: those that are `named`, or else those that the
    /// packs have in common, or else all from the oldest pack's to the newest's.
    pub fn range(&self, named: Releases) -> Result<(Formats, Releases)> {
        let mut common = self.0[0].meta.manifest().formats;
        let mut all = common.clone();
        for formats in self.0.iter().map(|input| input.meta.manifest().formats) {
            common = *common.start().max(formats.start())..=*common.end().min(formats.end());
            all = *all.start().min(formats.start())..=*all.end().max(formats.end());
        }
        let candidates = match named.oldest().zip(named.newest()) {
            Some((first, last)) => {
                vec![formats_of(first.resource_format.major, last.resource_format.major)]
            }
            None => vec![common, all],
        };
        for formats in candidates.into_iter().filter(|formats| !formats.is_empty()) {
            let mut manifest = self.0[0].meta.manifest();
            manifest.formats = formats;
            let mut trial = Pack::default();
            trial.insert(META, manifest.text(""));
            let releases = Meta::of(&trial)?.releases();
            if !releases.is_empty() {
                return Ok((manifest.formats, releases));
            }
        }
        let error = Diagnostic::error(format!("these packs declare none of {}", Releases::all()));
        Err(error.hint(NAME_RELEASES).into())
    }

    /// The paths, without any overlay's folder, for which the result is not simply one pack's file.
    pub fn contested_paths(&self) -> BTreeSet<&'a str> {
        let mut highest: HashMap<&str, usize> = HashMap::new();
        let mut contested = BTreeSet::new();
        for (index, input) in self.0.iter().enumerate() {
            for path in input.pack.paths() {
                let (_, path) = input.split(path);
                let is_shared = highest.insert(path, index).is_some_and(|other| other != index);
                if is_shared || self.0[index + 1..].iter().any(|above| above.hides(path)) {
                    contested.insert(path);
                }
            }
        }
        // A picture's `.mcmeta`, and a fragment stage's locations, go with the file beside it.
        let follows = |path: &str| {
            let picture = path.strip_suffix(".mcmeta").map(str::to_owned);
            let leader = picture.or(path.strip_suffix(".fsh").map(|stem| format!("{stem}.vsh")));
            leader.is_some_and(|leader| {
                contested.contains(leader.as_str())
                    || highest.get(leader.as_str()) > highest.get(path)
            })
        };
        let followers: Vec<_> = highest.keys().copied().filter(|path| follows(path)).collect();
        contested.extend(followers);
        contested
    }

    /// Every pack's `pack.mcmeta` in one, with the top pack's description.
    pub fn metadata(&self) -> Value {
        let mut all = json!({});
        for input in &self.0 {
            let mut json = input.meta.to_value();
            for entry in metadata::overlay_entries(&mut json) {
                if let Some(new) =
                    entry["directory"].as_str().and_then(|old| input.folders.get(old))
                {
                    entry["directory"] = new.as_str().into();
                }
            }
            all["pack"] = Value::Null;
            metadata::lay_over(&mut all, json);
        }
        all
    }

    pub fn warnings(&self, releases: Releases, named: Releases) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for input in &self.0 {
            let undeclared = releases - input.meta.releases();
            if named.is_empty() && !undeclared.is_empty() {
                let message = format!("`{}` does not declare {undeclared}", input.pack.name());
                let note = "the packs have no release in common, so the result is for all of their releases";
                warnings.push(Diagnostic::warning(message).note(note).hint(NAME_RELEASES));
            }
        }
        if self.0.iter().filter(|input| input.filter.is_some()).count() > 1 {
            let warning = Diagnostic::warning(
                "the packs' filters may hide more files now that they are merged",
            );
            warnings.push(warning.note("the game hides a file if any pattern matches its namespace and any matches its path"));
        }
        warnings
    }
}
