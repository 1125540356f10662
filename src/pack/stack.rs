//! Packs stacked over the game's own files, as one release sees them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::json::IdPattern;
use super::{Bytes, Id, Meta, Pack, Vanilla, is_legal_path};
use crate::diagnostic::{SourceFile, Span};
use crate::game::Release;
use crate::{Result, Rule};

/// The most that a shader or a JSON file may hold.
const MAX_TEXT_BYTES: u64 = 4 << 20;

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
    filter: Vec<IdPattern>,
    is_vanilla: bool,
}

/// One file of one pack.
#[derive(Clone, Debug)]
pub struct Resource<'a> {
    pack: &'a Pack,
    path: String,
    pub is_vanilla: bool,
}

impl Stack {
    /// Stacks `packs`, lowest first. One with no readable `pack.mcmeta` is taken to have no overlays.
    pub fn new(packs: &[Pack], vanilla: &Vanilla) -> Self {
        let release = vanilla.release;
        let layer = |pack: &Pack, meta: Meta, is_vanilla| Layer {
            pack: pack.clone(),
            roots: meta.roots(release),
            filter: meta.filter,
            is_vanilla,
        };
        let own = packs.iter().rev().map(|it| layer(it, Meta::of(it).unwrap_or_default(), false));
        let games = vanilla.packs().map(|pack| layer(pack, Meta::default(), true));
        Self { release, layers: own.chain(games).collect() }
    }

    /// The file that wins for `path`, which starts with `assets/`.
    pub fn find(&self, path: &str) -> Option<Resource<'_>> {
        self.find_all(path).next()
    }

    /// Each pack's file for `path`, highest first, as far down as filters allow.
    pub fn find_all<'a>(&'a self, path: &str) -> impl Iterator<Item = Resource<'a>> {
        let id = Id::of_file(path, "", "").filter(|_| is_legal_path(path));
        let reach = id.map_or(0, |id| {
            let hider = self.layers.iter().position(|layer| layer.hides(&id));
            hider.map_or(self.layers.len(), |index| index + 1)
        });
        self.layers[..reach].iter().filter_map(move |Layer { pack, roots, is_vanilla, .. }| {
            let mut paths = roots.iter().map(|root| format!("{root}{path}"));
            let path = paths.find(|path| pack.contains(path))?;
            Some(Resource { pack, path, is_vanilla: *is_vanilla })
        })
    }

    /// The paths that [`Self::find`] finds in `folder` of any namespace.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for Layer { pack, roots, .. } in &self.layers {
            for root in roots {
                let assets = format!("{root}assets/");
                let inside = pack.paths_under(&assets).filter(|path| {
                    let below_namespace = path[assets.len()..].split_once('/');
                    below_namespace.is_some_and(|(_, rest)| rest.starts_with(folder))
                });
                paths.extend(inside.map(|path| path[root.len()..].to_owned()));
            }
        }
        paths.retain(|path| self.find(path).is_some());
        paths
    }

    /// The `pack.mcmeta` whose filter hides `path`.
    pub fn hider(&self, path: &str) -> Option<String> {
        let id = Id::of_file(path, "", "")?;
        let layer = self.layers.iter().find(|layer| layer.hides(&id))?;
        Some(layer.pack.display(super::META))
    }
}

impl Layer {
    /// The game tries all namespaces, and then all paths, so patterns cross-combine.
    fn hides(&self, id: &Id) -> bool {
        self.filter.iter().any(|pattern| pattern.matches_namespace(&id.namespace))
            && self.filter.iter().any(|pattern| pattern.matches_path(&id.path))
    }
}

impl<'a> Resource<'a> {
    pub fn in_pack(pack: &'a Pack, path: &str) -> Self {
        Self { pack, path: path.into(), is_vanilla: false }
    }

    /// The name that its author knows it by.
    pub fn name(&self) -> String {
        self.pack.display(&self.path)
    }

    pub fn bytes(&self) -> Result<Bytes> {
        self.pack.read(&self.path)
    }

    pub fn header(&self) -> Result<Bytes> {
        self.pack.read_start(&self.path, 64)
    }

    /// The file as the game decodes it: UTF-8, with bad bytes replaced and any mark left in.
    pub fn text(&self) -> Result<Arc<SourceFile>> {
        let bytes = self.pack.read_within(&self.path, MAX_TEXT_BYTES);
        let bytes =
            bytes.map_err(|it| Rule::Limit.error(it.message).at(Span::of_file(self.name())))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Arc::new(SourceFile { name: self.name(), text, is_vanilla: self.is_vanilla }))
    }

    /// The `.mcmeta` beside this file in its own pack.
    pub fn metadata(&self) -> Option<serde_json::Value> {
        let beside = Self { path: format!("{}.mcmeta", self.path), ..self.clone() };
        super::json::parse_first(&beside.text().ok()?, Rule::Atlas).ok()
    }
}
