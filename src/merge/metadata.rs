//! Writes a `pack.mcmeta` that keeps all that mods and the game read in the packs' own.

use serde_json::Value;

use crate::Result;
use crate::game::Releases;
use crate::pack::Meta;

/// Refuses a pack whose overlays the game drops on one of `releases`. Writing them anew would switch
/// on files that its players have never seen.
pub fn ensure_overlays_work(meta: &Meta, releases: Releases) -> Result<()> {
    for release in releases.iter() {
        meta.overlays(release).map_err(|error| {
            error
                .note(format!("so {release} reads none of this pack's overlays"))
                .hint("fix it, or leave those releases out with `--game`")
        })?;
    }
    Ok(())
}

/// Lays `upper` over `lower`: tables key by key, and lists one after the other.
pub fn lay_over(lower: &mut Value, upper: Value) {
    match (lower, upper) {
        (Value::Object(lower), Value::Object(upper)) => {
            for (key, value) in upper {
                lay_over(lower.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(lower), Value::Array(mut upper)) => {
            upper.retain(|item| !lower.contains(item));
            lower.append(&mut upper);
        }
        (lower, upper) => *lower = upper,
    }
}

pub fn overlay_entries(metadata: &mut Value) -> &mut [Value] {
    let entries = metadata.pointer_mut("/overlays/entries").and_then(Value::as_array_mut);
    entries.map_or(&mut [], Vec::as_mut_slice)
}

pub fn text(json: &Value) -> String {
    format!("{json:#}\n")
}
