//! One pack for many releases: the newest release's files at the root, and what differs in overlays.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::game::{Format, Release};
use crate::pack::Pack;

pub type Files = BTreeMap<String, String>;

/// Merges what `files_for` gives for each of `releases` into one pack, with its `pack.mcmeta`.
pub fn merge(
    description: &str,
    releases: &[&'static Release],
    format_of: impl Fn(&Release) -> Format,
    files_for: impl Fn(&Release) -> Files,
) -> Pack {
    let files: Vec<Files> = releases.iter().map(|release| files_for(release)).collect();
    let indices: Vec<usize> = (0..releases.len()).collect();
    let newest = releases.len() - 1;
    let directory = |first: usize, last: usize| {
        let names = BTreeSet::from([first, last]).into_iter().map(|index| releases[index].name);
        names.collect::<Vec<_>>().join("-")
    };

    let mut pack = Pack::default();
    let mut overlays = BTreeSet::new();
    for path in files.iter().flat_map(Files::keys).collect::<BTreeSet<_>>() {
        // An overlay can replace a file, but cannot take one away.
        let suits_root = files.iter().all(|files| files.contains_key(path));
        for run in indices.chunk_by(|&one, &next| files[one].get(path) == files[next].get(path)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let Some(text) = files[first].get(path) else { continue };
            if suits_root && last == newest {
                pack.insert(path, text.as_str());
            } else {
                pack.insert(format!("{}/{path}", directory(first, last)), text.as_str());
                overlays.insert((first, last));
            }
        }
    }

    let lowest = |index: usize| format_of(releases[index]).major;
    // Reaching up to the next release leaves no format in between without its files.
    let highest =
        |index: usize| if index == newest { lowest(index) } else { lowest(index + 1) - 1 };
    let mut metadata = json!({
        "pack": { "description": description, "min_format": lowest(0), "max_format": highest(newest) },
    });
    if !overlays.is_empty() {
        let entries = overlays.into_iter().map(|(first, last)| {
            json!({ "directory": directory(first, last), "min_format": lowest(first), "max_format": highest(last) })
        });
        metadata["overlays"] = json!({ "entries": entries.collect::<Vec<_>>() });
    }
    pack.insert("pack.mcmeta", format!("{metadata:#}\n"));
    pack
}
