//! One pack for many releases. All that changes the game lies in overlays, so that a client outside
//! their ranges keeps its own sky.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::CONFIG;
use crate::game::{Release, Releases};
use crate::pack::{META, Manifest, Overlay, Pack, PackKind, formats_of};

/// Texts by their paths.
pub type Files = BTreeMap<String, String>;

pub struct Overlaid {
    kind: PackKind,
    /// They follow one another.
    releases: Releases,
    pack: Pack,
    /// The first and the last release of each.
    overlays: BTreeSet<[&'static Release; 2]>,
}

impl Overlaid {
    pub fn new(kind: PackKind, releases: Releases) -> Self {
        Self { kind, releases, pack: Pack::default(), overlays: BTreeSet::new() }
    }

    /// Adds what `files_for` gives for each release, with texts that are alike stored once.
    pub fn add_texts(&mut self, files_for: impl Fn(&'static Release) -> Files) {
        let mut versions: BTreeMap<String, BTreeMap<String, Releases>> = BTreeMap::new();
        for release in self.releases.iter() {
            for (path, text) in files_for(release) {
                versions.entry(path).or_default().entry(text).or_default().insert(release);
            }
        }
        for (path, texts) in versions {
            let is_shared = texts.len() == 1;
            for (text, releases) in texts {
                if is_shared && is_inert(&path) {
                    self.pack.insert(path.as_str(), text);
                } else {
                    self.add_for(releases, &path, text.into());
                }
            }
        }
    }

    /// Adds a file that is the same for all the releases.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        if is_inert(path) {
            self.pack.insert(path, bytes);
        } else {
            self.add_for(self.releases, path, bytes);
        }
    }

    /// Adds a file that only `releases` get, as far as overlays allow.
    pub fn add_for(&mut self, releases: Releases, path: &str, bytes: Vec<u8>) {
        if releases.iter().any(|release| !release.loader.meta.reads_overlays) {
            self.pack.insert(path, bytes);
            return;
        }
        let runs = releases.runs();
        for (run, bytes) in runs.iter().zip(std::iter::repeat_n(bytes, runs.len())) {
            let ends = [run.first, run.last];
            self.pack.insert(format!("{}/{path}", directory(ends)), bytes);
            self.overlays.insert(ends);
        }
    }

    pub fn finish(mut self, description: &str) -> Pack {
        let major = |release: &Release| match self.kind {
            PackKind::Resources => release.resource_format.major,
            PackKind::Data => release.data_format.major,
        };
        let formats = |first: &Release, last: &Release| {
            // Reaching up to the next release leaves no format in between without its files.
            let next = last.next().filter(|next| self.releases.contains(next));
            formats_of(major(first), next.map_or(major(last), |next| major(next) - 1))
        };
        let overlay = |&[first, last]: &[&'static Release; 2]| Overlay {
            directory: directory([first, last]),
            formats: formats(first, last),
        };
        let run = self.releases.runs()[0];
        let manifest = Manifest {
            kind: self.kind,
            formats: formats(run.first, run.last),
            overlays: self.overlays.iter().map(overlay).collect(),
        };
        self.pack.insert(META, manifest.text(description));
        self.pack
    }
}

fn directory([first, last]: [&Release; 2]) -> String {
    match last.last_name() {
        last_name if last_name == first.name => last_name.into(),
        last_name => format!("{first}-{last_name}"),
    }
}

/// Whether the game reads the file only when one of ours leads to it.
fn is_inert(path: &str) -> bool {
    path == CONFIG || path == "pack.png" || path.starts_with("assets/skywright/")
}
