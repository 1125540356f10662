//! Lays out files that differ between releases, with an overlay for each run of releases.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Format, Release, Releases};
use crate::pack::{Formats, Overlay, Pack, Resource};

/// A file as it lies in one of the packs.
#[derive(Clone, Debug)]
pub struct File<'a> {
    pub pack: &'a Pack,
    /// With the folder of any overlay.
    pub path: String,
}

impl<'a> File<'a> {
    /// The file that `pack` shows for `path`, given its `roots` in some release.
    pub fn shown(pack: &'a Pack, roots: &[String], path: &str) -> Option<Self> {
        let mut places = roots.iter().map(|root| format!("{root}{path}"));
        places.find(|place| pack.contains(place)).map(|path| Self { pack, path })
    }

    pub fn resource(&self) -> Resource<'a> {
        Resource::in_pack(self.pack, &self.path)
    }
}

impl PartialEq for File<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.pack, other.pack) && self.path == other.path
    }
}

/// One pack's file for a path.
#[derive(Clone, PartialEq)]
pub struct Version<'a> {
    /// The pack's place in the list.
    pub input: usize,
    pub file: File<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content<'a> {
    /// Carried over unread, and so never compressed again.
    Copied(File<'a>),
    Made(String),
}

/// Files by their paths, as one release sees them.
pub type Files<'a> = BTreeMap<String, Content<'a>>;

/// The game's files that `pack` shows through `roots`.
pub fn shown_files<'a>(pack: &'a Pack, roots: &[String]) -> Files<'a> {
    let mut files = Files::new();
    for root in roots.iter().rev() {
        for path in pack.paths_under(&format!("{root}assets/")) {
            files.insert(
                path[root.len()..].into(),
                Content::Copied(File { pack, path: path.into() }),
            );
        }
    }
    files
}

/// Different things, each with the releases that get it.
pub struct ByRelease<T>(pub Vec<(T, Releases)>);

impl<T> Default for ByRelease<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> ByRelease<T> {
    pub fn add(&mut self, thing: T, releases: impl Into<Releases>) {
        match self.0.iter_mut().find(|(known, _)| *known == thing) {
            Some((_, known)) => *known |= releases.into(),
            None => self.0.push((thing, releases.into())),
        }
    }
}

/// The releases that read only a pack's root.
fn without_overlays() -> Releases {
    Releases::such_that(|release| !release.loader.meta.reads_overlays)
}

/// Whether a file for `releases` has to lie at the root, since one of them reads no overlays.
pub fn needs_root(releases: Releases) -> bool {
    !(releases & without_overlays()).is_empty()
}

pub struct Layout {
    pub pack: Pack,
    /// What the name of each new overlay starts with.
    prefix: String,
    releases: Releases,
    /// How far the overlays of the first and the last release reach.
    reach: Formats,
    runs: BTreeSet<[&'static Release; 2]>,
}

impl Layout {
    pub fn new(pack: Pack, prefix: &str, releases: Releases, reach: Formats) -> Self {
        Self { pack, prefix: prefix.into(), releases, reach, runs: BTreeSet::new() }
    }

    pub fn put(&mut self, path: &str, content: &Content) {
        match content {
            Content::Copied(file) => self.pack.copy_from(path, file.pack, &file.path),
            Content::Made(text) => self.pack.insert(path, text.as_str()),
        }
    }

    /// Puts a file where only `releases` see it.
    pub fn put_for(&mut self, releases: Releases, path: &str, content: &Content) {
        for run in (releases - without_overlays()).runs() {
            let ends = [run.first, run.last];
            self.put(&format!("{}/{path}", self.directory(ends)), content);
            self.runs.insert(ends);
        }
    }

    /// The overlays that [`Self::put_for`] has filled. No two have the same file for one release.
    pub fn overlays(&self) -> Vec<Overlay> {
        let overlay = |&[first, last]: &[&'static Release; 2]| {
            let start = match first.previous() {
                Some(previous) if self.releases.contains(previous) => {
                    Format::new(first.resource_format.major, 0)
                }
                _ => *self.reach.start(),
            };
            // Reaching up to the next release leaves no snapshot in between without its files.
            let end = match last.next().filter(|next| self.releases.contains(next)) {
                Some(next) => Format::new(next.resource_format.major - 1, u32::MAX),
                None => *self.reach.end(),
            };
            Overlay { directory: self.directory([first, last]), formats: start..=end }
        };
        self.runs.iter().map(overlay).collect()
    }

    fn directory(&self, [first, last]: [&Release; 2]) -> String {
        match last.last_name() {
            name if name == first.name => format!("{}{name}", self.prefix),
            name => format!("{}{first}-{name}", self.prefix),
        }
    }
}
