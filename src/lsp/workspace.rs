//! The documents that the editor has open, and the packs that they belong to.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::protocol::uri_of;
use crate::diagnostic::{SourceFile, shown};
use crate::pack::{Home, Pack};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    /// As the editor spells it, which is how it has to be given back.
    uri: String,
    /// The text in the editor, saved or not.
    pub file: Arc<SourceFile>,
    pub home: Option<Home>,
    /// An editor hides the mark, and writes it again with each save.
    is_saved_with_mark: bool,
}

#[derive(Default)]
pub struct Workspace {
    documents: HashMap<PathBuf, Document>,
    /// Each pack as it is on disk. Listing a large one takes longer than checking it.
    listings: HashMap<PathBuf, Pack>,
}

impl Workspace {
    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    /// The root of the pack that the open document at `path` is in.
    pub fn root_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.document(path)?.home.as_ref()?.root.clone())
    }

    /// Passes over a data pack's files. It has a `pack.mcmeta` too, but other formats.
    pub fn put(&mut self, path: &Path, uri: String, text: String) {
        let home = Home::of(path);
        let holds = |folder| home.as_ref().is_some_and(|home| home.root.join(folder).is_dir());
        if holds("data") && !holds("assets") {
            return;
        }
        let mut start = [0; BYTE_ORDER_MARK.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        let document = Document {
            uri,
            is_saved_with_mark: read.is_ok() && start == BYTE_ORDER_MARK.as_bytes(),
            file: SourceFile::new(shown(path), text),
            home,
        };
        self.documents.insert(path.to_owned(), document);
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
    }

    pub fn uri(&self, path: &Path) -> String {
        self.document(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    pub fn is_open(&self, root: &Path) -> bool {
        self.documents_of(root).next().is_some()
    }

    pub fn forget_listing(&mut self, root: &Path) {
        self.listings.remove(root);
    }

    /// The pack at `root`, as it would be if all its open documents were saved.
    pub fn pack(&mut self, root: &Path) -> crate::Result<Pack> {
        let mut pack = match self.listings.get(root) {
            Some(pack) => pack.clone(),
            None => Pack::open(root)?,
        };
        self.listings.insert(root.to_owned(), pack.clone());
        for (home, document) in self.documents_of(root) {
            let mark = if document.is_saved_with_mark { BYTE_ORDER_MARK } else { "" };
            let text = document.file.text.trim_start_matches(BYTE_ORDER_MARK);
            pack.insert(home.path.clone(), format!("{mark}{text}"));
        }
        Ok(pack)
    }

    fn documents_of(&self, root: &Path) -> impl Iterator<Item = (&Home, &Document)> {
        let documents = self.documents.values();
        documents
            .filter_map(|document| Some((document.home.as_ref()?, document)))
            .filter(move |(home, _)| home.root == root)
    }
}
