//! Packs stacked over the game's own files, as one release sees them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::files::Stamp;
use super::json::{Json, Located, Syntax};
use super::pattern::IdPattern;
use super::{Bytes, Id, Meta, Pack, Vanilla, is_legal_path};
use crate::Result;
use crate::diagnostic::SourceFile;
use crate::game::Release;

/// The folders whose files the game finds by listing, and not by asking for a name (`ShaderManager`).
const LISTED_FOLDERS: [&str; 2] = ["shaders/", "post_effect/"];

#[derive(Clone, Debug)]
pub struct Stack {
    pub release: &'static Release,
    /// Highest first.
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
struct Layer {
    pack: Pack,
    /// Active overlays, highest first, and then the pack's root.
    roots: Vec<String>,
    filter: Vec<Located<IdPattern>>,
    is_vanilla: bool,
}

/// One file of one pack.
#[derive(Clone, Debug)]
pub struct Resource<'a> {
    pack: &'a Pack,
    path: String,
    pub is_vanilla: bool,
    found_in: Option<Place<'a>>,
}

/// Where in a stack a file was found.
#[derive(Clone, Copy, Debug)]
struct Place<'a> {
    stack: &'a Stack,
    layer: usize,
    /// The length of the overlay's folder at the start of its path.
    root_length: usize,
}

impl Stack {
    /// Stacks `packs`, lowest first. One with no readable `pack.mcmeta` is taken to have no overlays.
    pub fn new(packs: &[Pack], vanilla: &Vanilla) -> Self {
        let release = vanilla.release;
        let mut layers = Vec::new();
        for pack in packs.iter().rev() {
            let mut layer = Layer::plain(pack, false);
            if let Ok(meta) = Meta::of(pack) {
                layer.roots = meta.roots(release);
                layer.filter = meta.filter(release).unwrap_or_default();
            }
            layers.push(layer);
        }
        layers.extend(vanilla.packs().map(|pack| Layer::plain(pack, true)));
        Self { release, layers }
    }

    /// For each pack, the stack that it would make by itself, highest first.
    pub(crate) fn each_pack_alone(&self) -> Vec<Self> {
        let (own, games) =
            self.layers.split_at(self.layers.partition_point(|layer| !layer.is_vanilla));
        let alone = |layer| [std::slice::from_ref(layer), games].concat();
        own.iter().map(|layer| Self { release: self.release, layers: alone(layer) }).collect()
    }

    /// The file that wins for `path`, which starts with `assets/`.
    pub fn find(&self, path: &str) -> Option<Resource<'_>> {
        self.find_all(path).next()
    }

    /// Each pack's file for `path`, highest first, as far down as filters allow.
    pub fn find_all<'a>(&'a self, path: &str) -> impl Iterator<Item = Resource<'a>> {
        let (mut reach, mut is_listed) = (0, false);
        if is_legal_path(path)
            && let Some(id) = Id::of_file(path, "", "")
        {
            let hider = self.layers.iter().position(|layer| layer.hides(&id));
            reach = hider.map_or(self.layers.len(), |index| index + 1);
            is_listed = LISTED_FOLDERS.iter().any(|folder| id.path.starts_with(folder));
        }
        self.layers[..reach].iter().enumerate().filter_map(move |(index, layer)| {
            let pack = &layer.pack;
            let mut paths = layer.roots.iter().map(|root| format!("{root}{path}"));
            let found = paths
                .find(|path| pack.contains(path) && !(is_listed && pack.poses_as_folder(path)))?;
            let place = Place { stack: self, layer: index, root_length: found.len() - path.len() };
            Some(Resource {
                pack,
                path: found,
                is_vanilla: layer.is_vanilla,
                found_in: Some(place),
            })
        })
    }

    /// The paths that a listing of `folder` gives, in any namespace.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let paths = self.layers.iter().flat_map(|layer| layer.list(folder));
        paths.filter(|path| self.find(path).is_some()).collect()
    }

    /// The files in `folder` of any namespace that are the packs' own and that win, by their paths.
    pub fn own_files(&self, folder: &str) -> Vec<Resource<'_>> {
        let own = self.layers.iter().filter(|layer| !layer.is_vanilla);
        let paths: BTreeSet<String> = own.flat_map(|layer| layer.list(folder)).collect();
        paths.iter().filter_map(|path| self.find(path)).filter(|file| !file.is_vanilla).collect()
    }

    /// The `pack.mcmeta` whose filter hides `path`.
    pub fn hider(&self, path: &str) -> Option<String> {
        let id = Id::of_file(path, "", "")?;
        let layer = self.layers.iter().find(|layer| layer.hides(&id))?;
        Some(layer.pack.display(super::META))
    }
}

impl Layer {
    fn plain(pack: &Pack, is_vanilla: bool) -> Self {
        Self { pack: pack.clone(), roots: vec![String::new()], filter: Vec::new(), is_vanilla }
    }

    /// The game tries all namespaces, and then all paths, so patterns cross-combine
    /// (`ResourceFilterSection`).
    fn hides(&self, id: &Id) -> bool {
        self.filter.iter().any(|pattern| pattern.matches_namespace(&id.namespace))
            && self.filter.iter().any(|pattern| pattern.matches_path(&id.path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        for root in &self.roots {
            for namespace in self.pack.folders_in(&format!("{root}assets/")) {
                let prefix = format!("{namespace}{folder}");
                let listed =
                    self.pack.paths_under(&prefix).filter(|path| !self.pack.poses_as_folder(path));
                paths.extend(listed.map(|path| path[root.len()..].to_owned()));
            }
        }
        paths
    }
}

impl<'a> Resource<'a> {
    pub fn in_pack(pack: &'a Pack, path: &str) -> Self {
        Self { pack, path: path.into(), is_vanilla: false, found_in: None }
    }

    /// The name that its author knows it by.
    pub fn name(&self) -> String {
        self.pack.display(&self.path)
    }

    /// The path that the game asks for it by, without the folder of any overlay.
    pub fn path(&self) -> &str {
        &self.path[self.found_in.map_or(0, |place| place.root_length)..]
    }

    pub fn bytes(&self) -> Result<Bytes> {
        self.pack.read(&self.path)
    }

    /// Whether it lies in an overlay, over a file at the root of the same pack.
    pub(crate) fn covers_root_file(&self) -> bool {
        self.path() != self.path && self.pack.contains(self.path())
    }

    pub(crate) fn shares_pack_with(&self, other: &Resource) -> bool {
        self.pack.is_clone_of(other.pack)
    }

    /// Looks at the starts first, since large pictures nearly always differ there.
    pub(crate) fn has_same_bytes(&self, other: &Resource) -> bool {
        let start = |file: &Resource| {
            let bytes = file.start(4096).unwrap_or_default();
            bytes[..bytes.len().min(4096)].to_vec()
        };
        start(self) == start(other) && self.bytes() == other.bytes()
    }

    pub(super) fn start(&self, length: u64) -> Result<Bytes> {
        self.pack.read_start(&self.path, length)
    }

    pub(super) fn stamp(&self) -> Option<Stamp> {
        self.pack.stamp(&self.path)
    }

    /// The file as the game decodes it: UTF-8, with bad bytes replaced and any mark left in.
    pub fn text(&self) -> Result<Arc<SourceFile>> {
        self.pack.text(&self.path, self.is_vanilla)
    }

    pub fn json(&self, syntax: Syntax) -> Result<Json> {
        Json::parse(&self.text()?, syntax)
    }

    /// The release that found it. A file that was taken straight from a pack has none.
    pub(super) fn release(&self) -> Option<&'static Release> {
        Some(self.found_in?.stack.release)
    }

    /// Its `.mcmeta`, which may lie in its own pack or in a higher one
    /// (`FallbackResourceManager.createStackMetadataFinder`).
    pub(super) fn metadata_file(&self) -> Option<Self> {
        let Place { stack, layer, .. } = self.found_in?;
        let beside = stack.find(&format!("{}.mcmeta", self.path()))?;
        (beside.found_in?.layer <= layer).then_some(beside)
    }
}
