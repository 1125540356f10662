//! Hover and completion in `pack.mcmeta`.

use super::cursor::{Cursor, Language};
use super::protocol::{Completion, Kind};
use crate::game::{Format, Release, Releases};
use crate::pack::PackKind;
use crate::pack::json::{Json, Syntax};

/// The keys that hold major and minor numbers (`PackFormat`).
const NEW_KEYS: [&str; 2] = ["min_format", "max_format"];
/// The keys that hold a major number, or a range of them.
const OLD_KEYS: [&str; 5] =
    ["pack_format", "supported_formats", "formats", "min_inclusive", "max_inclusive"];

pub struct Metadata;

impl Language for Metadata {
    /// Says which releases a format stands for.
    fn hover(&self, cursor: &Cursor) -> Option<String> {
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok()?;
        let value = root.at(cursor.offset);
        let key = value.key_span().unquoted();
        let major = if NEW_KEYS.contains(&key.text()) {
            // In `[97, 1]` the cursor may be on the minor number.
            let whole = root.at(key.range.start).get(key.text())?;
            whole.list().map_or(Some(whole), <[Json]>::first)?
        } else if OLD_KEYS.contains(&key.text()) {
            value
        } else {
            return None;
        };
        Some(Format::new(major.at_least(0).ok()?, 0).explain())
    }

    /// Offers each release's format.
    fn completions(&self, cursor: &Cursor) -> Vec<Completion> {
        let typed = cursor.typed(|letter| letter.is_ascii_digit());
        let Some(key) = cursor.json_key_before(&typed) else { return Vec::new() };
        if !NEW_KEYS.contains(&key) && !OLD_KEYS.contains(&key) {
            return Vec::new();
        }
        let mut majors: Vec<u32> =
            Release::all().rev().map(|release| release.resource_format.major).collect();
        majors.dedup();
        // A later one stands in the old keys only beside the new keys (`PackFormat.validate`).
        if OLD_KEYS.contains(&key) && !cursor.file.text.contains(NEW_KEYS[0]) {
            majors.retain(|&major| major <= PackKind::Resources.last_old_format());
        }
        let offer = |major: u32| {
            let releases = Releases::such_that(|release| release.resource_format.major == major);
            Completion::new(major.to_string(), Kind::Value, &typed, releases)
        };
        majors.into_iter().map(offer).collect()
    }
}
