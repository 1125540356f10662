//! Writes the formats and overlays of a `pack.mcmeta` so that every release reads them.

use serde_json::{Map, Value, json};

use super::formats::{Formats, LOWEST_MAIN, PackKind};
use crate::game::Format;

/// The formats that a pack and its overlays are for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    pub kind: PackKind,
    pub formats: Formats,
    /// Lowest in priority first.
    pub overlays: Vec<Overlay>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlay {
    pub directory: String,
    pub formats: Formats,
}

impl Manifest {
    /// A whole `pack.mcmeta`.
    pub fn text(&self, description: impl Into<Value>) -> String {
        let mut metadata = json!({ "pack": { "description": description.into() } });
        self.write_into(&mut metadata);
        format!("{metadata:#}\n")
    }

    /// Replaces the formats and the overlays in `metadata`, and leaves all else. An overlay that was
    /// there keeps the keys that mods read, such as Polytone's conditions.
    ///
    /// A release from before overlays takes only one format, so of those it serves the lowest.
    pub fn write_into(&self, metadata: &mut Value) {
        let is_old = |formats: &Formats| formats.start().major <= self.kind.last_old_format();
        let old_entries = metadata["overlays"]["entries"].as_array().cloned().unwrap_or_default();
        let root = object(metadata);
        let pack = object(root.entry("pack").or_insert(Value::Null));
        pack.retain(|key, _| !key.ends_with("_format") && key != "supported_formats");
        if is_old(&self.formats) {
            let [first, last] = majors(&self.formats);
            pack.insert("pack_format".into(), first.max(LOWEST_MAIN.min(last)).into());
            pack.insert("supported_formats".into(), json!([first, last]));
        }
        pack.extend(min_and_max(&self.formats));

        if self.overlays.is_empty() {
            root.shift_remove("overlays");
            return;
        }
        // `formats` is needed on every entry or forbidden on all (`PackFormat.validateHolderList`).
        // Where it is forbidden, the old releases drop the list, which has nothing for them anyway.
        let needs_old = self.overlays.iter().any(|overlay| is_old(&overlay.formats));
        let entries = self.overlays.iter().map(|Overlay { directory, formats }| {
            let mut entry = Map::from_iter([("directory".into(), json!(directory))]);
            if needs_old {
                entry.insert("formats".into(), json!(majors(formats)));
            }
            entry.extend(min_and_max(formats));
            let old = old_entries.iter().find(|old| old["directory"] == *directory);
            for (key, value) in old.and_then(Value::as_object).into_iter().flatten() {
                if key != "formats" {
                    entry.entry(key).or_insert(value.clone());
                }
            }
            Value::Object(entry)
        });
        root.insert("overlays".into(), json!({ "entries": entries.collect::<Value>() }));
    }
}

fn object(value: &mut Value) -> &mut Map<String, Value> {
    match value {
        Value::Object(map) => map,
        other => {
            *other = Value::Object(Map::new());
            object(other)
        }
    }
}

fn majors(formats: &Formats) -> [u32; 2] {
    [formats.start().major, formats.end().major]
}

fn min_and_max(formats: &Formats) -> [(String, Value); 2] {
    let written = |format: &Format, implied_minor| {
        if format.minor == implied_minor {
            json!(format.major)
        } else {
            json!([format.major, format.minor])
        }
    };
    [
        ("min_format".into(), written(formats.start(), 0)),
        ("max_format".into(), written(formats.end(), u32::MAX)),
    ]
}
