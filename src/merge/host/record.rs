//! What a pack remembers of the sky that was put into it, so that the sky can be taken out again.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::merge::metadata;
use crate::pack::json::Syntax;
use crate::pack::{META, Meta, Pack, Resource};
use crate::{Diagnostic, Result};

/// The game reads nothing in this folder.
const FOLDER: &str = "skywright-sky/";
const FILE: &str = "skywright-sky/added.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The folders of the sky's overlays.
    pub overlays: Vec<String>,
    pub root_files: Vec<String>,
    /// The pack's own, if it was given another.
    pub description: Option<Value>,
}

/// Where the pack's own file waits while the sky has its place at the root.
pub fn kept(path: &str) -> String {
    format!("{FOLDER}kept/{path}")
}

impl Record {
    pub fn write_into(&self, pack: &mut Pack) {
        pack.insert(FILE, metadata::text(&serde_json::json!(self)));
    }
}

/// The pack as it was before a sky was put into it, or `None` if none was.
pub fn without_sky(with_sky: &Pack) -> Result<Option<Pack>> {
    if !with_sky.contains(FILE) {
        return Ok(None);
    }
    let json = Resource::in_pack(with_sky, FILE).json(Syntax::Strict)?.to_value();
    let record = Record::deserialize(json)
        .map_err(|cause| Diagnostic::cannot("read", with_sky.display(FILE), cause))?;

    let mut pack = with_sky.clone();
    for path in &record.root_files {
        pack.remove(path);
        pack.copy_from(path, with_sky, &kept(path));
    }
    for folder in record.overlays.iter().map(|name| format!("{name}/")).chain([FOLDER.into()]) {
        with_sky.paths_under(&folder).for_each(|path| pack.remove(path));
    }

    let mut json = Meta::of(with_sky)?.to_value();
    if let Some(Value::Array(entries)) = json.pointer_mut("/overlays/entries") {
        entries.retain(|entry| !record.overlays.iter().any(|name| entry["directory"] == *name));
    }
    if let (Some(own), Some(given)) = (record.description, json.pointer_mut("/pack/description")) {
        *given = own;
    }
    pack.insert(META, metadata::text(&json));
    Ok(Some(pack))
}
