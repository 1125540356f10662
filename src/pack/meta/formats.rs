//! The pack formats that a pack or an overlay declares, in the old keys and in the new.

use std::ops::RangeInclusive;

use crate::diagnostic::Span;
use crate::game::Format;
use crate::pack::json::{Json, Located};
use crate::{Diagnostic, Result};

/// The lowest `pack_format` that a pack for several formats may have
/// (`PackFormat.validatePackFormatForRange`).
pub const LOWEST_MAIN: u32 = 15;
const LAST_OLD: u32 = PackKind::Resources.last_old_format();

/// A range of pack formats. An end whose minor number is `u32::MAX` covers every minor number.
pub type Formats = RangeInclusive<Format>;

/// Every format from the major number `first` to the major number `last`.
pub fn formats_of(first: u32, last: u32) -> Formats {
    Format::new(first, 0)..=Format::new(last, u32::MAX)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackKind {
    Resources,
    Data,
}

impl PackKind {
    /// The last format that had no minor number (`PackFormat.lastPreMinorVersion`).
    pub const fn last_old_format(self) -> u32 {
        match self {
            Self::Resources => 64,
            Self::Data => 81,
        }
    }
}

/// The keys as written.
pub struct Declared {
    min: Option<Located<Format>>,
    max: Option<Located<Format>>,
    old: Option<Located<[u32; 2]>>,
    /// `supported_formats` or `formats`.
    old_key: &'static str,
    /// `pack_format`.
    main: Option<Located<u32>>,
    is_pack: bool,
    /// What to blame for a key that is missing.
    whole: Span,
}

impl Declared {
    pub fn of_pack(pack: &Json) -> Result<Self> {
        let main = pack.optional("pack_format", |json| Ok(json.locate(major(json)?)))?;
        Ok(Self { main, is_pack: true, ..Self::read(pack, "supported_formats", pack.key_span())? })
    }

    pub fn of_overlay(entry: &Json) -> Result<Self> {
        let whole = entry.get("directory").unwrap_or(entry).span.clone();
        Self::read(entry, "formats", whole)
    }

    fn read(object: &Json, old_key: &'static str, whole: Span) -> Result<Self> {
        Ok(Self {
            min: object.optional("min_format", |json| Ok(json.locate(format(json, 0)?)))?,
            max: object.optional("max_format", |json| Ok(json.locate(format(json, u32::MAX)?)))?,
            old: object.optional(old_key, |json| Ok(json.locate(old_range(json)?)))?,
            old_key,
            main: None,
            is_pack: false,
            whole,
        })
    }

    pub fn reaches_old_formats(&self) -> bool {
        self.min.as_ref().is_some_and(|min| min.major <= LAST_OLD)
            || self.old.as_ref().is_some_and(|old| old[0] <= LAST_OLD)
    }

    pub fn is_empty(&self) -> bool {
        self.min.is_none() && self.max.is_none() && self.old.is_none()
    }

    /// What the author meant, whether or not the game accepts it. The new keys count for more.
    pub fn meant(&self) -> Option<Formats> {
        let main = self.main.as_ref().map(|main| [main.value; 2]);
        let old = self.old.as_ref().map(|old| old.value).or(main);
        let old = old.map(|[low, high]| formats_of(low, high));
        let min = self.min.as_deref().or(old.as_ref().map(Formats::start))?;
        let max = self.max.as_deref().or(old.as_ref().map(Formats::end))?;
        Some(*min..=*max)
    }

    /// Judges the keys as `PackFormat.IntermediaryFormat.validate` does. `needs_old` holds for every
    /// overlay once one of them reaches back to the old formats.
    pub fn validate(&self, needs_old: bool) -> Result<()> {
        let key = self.old_key;
        let too_new = format!("formats above {LAST_OLD} need `min_format` and `max_format`");
        match (&self.min, &self.max, &self.old) {
            (Some(min), None, _) => refuse(&min.span, "`min_format` needs `max_format`"),
            (None, Some(max), _) => refuse(&max.span, "`max_format` needs `min_format`"),
            (Some(min), Some(max), _) if min.value > max.value => {
                refuse(&min.span, "`min_format` is above `max_format`")
            }
            (Some(min), Some(max), old) if min.major > LAST_OLD && !needs_old => match old {
                Some(old) => {
                    let message =
                        format!("`{key}` is not allowed when all formats are above {LAST_OLD}");
                    refuse(&old.span, message)
                }
                None => self.validate_main([min.major, max.major], false),
            },
            (Some(min), Some(_), None) => {
                let reason = if self.is_pack { "formats reach" } else { "any overlay reaches" };
                refuse(&min.span, format!("`{key}` is needed where {reason} back to {LAST_OLD}"))
            }
            (Some(min), Some(max), Some(old)) => {
                let [low, high] = old.value;
                if low != min.major || (high != max.major && high != LAST_OLD) {
                    let message = format!("`{key}` disagrees with `min_format` and `max_format`");
                    return refuse(&old.span, message);
                }
                self.validate_main([min.major, max.major], true)
            }
            (None, None, Some(old)) if old[1] > LAST_OLD => refuse(&old.span, too_new),
            (None, None, Some(old)) => self.validate_main(old.value, true),
            (None, None, None) => match &self.main {
                Some(main) if main.value > LAST_OLD => refuse(&main.span, too_new),
                Some(_) => Ok(()),
                None => refuse(&self.whole, "no format is declared"),
            },
        }
    }

    fn validate_main(&self, [low, high]: [u32; 2], is_needed: bool) -> Result<()> {
        let low = low.max(LOWEST_MAIN);
        match &self.main {
            None if is_needed && self.is_pack => {
                let message =
                    format!("`pack_format` is needed where formats reach back to {LAST_OLD}");
                refuse(&self.whole, message)
            }
            Some(main) if !(low..=high).contains(&main.value) => {
                refuse(&main.span, format!("`pack_format` lies outside {low} to {high}"))
            }
            _ => Ok(()),
        }
    }
}

fn refuse(span: &Span, message: impl Into<String>) -> Result<()> {
    Err(Diagnostic::error(message).at(span.clone()).into())
}

pub fn major(json: &Json) -> Result<u32> {
    Ok(json.int()?.max(0) as u32)
}

/// `97`, `[97]` or `[97, 1]` (`PackFormat.fullCodec`).
fn format(json: &Json, default_minor: u32) -> Result<Format> {
    let whole = |json: &Json| json.at_least(0);
    let parts = if json.is_list() { json.each(whole)? } else { vec![whole(json)?] };
    match parts[..] {
        [] => Err(json.is_not("a format")),
        [major] => Ok(Format::new(major, default_minor)),
        [major, minor, ..] => Ok(Format::new(major, minor)),
    }
}

/// `46`, `[18, 46]`, or an object with both ends (`InclusiveRange.codec`).
pub fn old_range(json: &Json) -> Result<[u32; 2]> {
    let ends = if json.is_list() {
        let [low, high] = json.list()? else { return Err(json.is_not("a list of 2 numbers")) };
        [low, high]
    } else if json.is_object() {
        [json.require("min_inclusive")?, json.require("max_inclusive")?]
    } else {
        [json, json]
    };
    let [low, high] = [major(ends[0])?, major(ends[1])?];
    if low > high {
        return Err(json.is_not("a range with its lower end first"));
    }
    Ok([low, high])
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::diagnostic::SourceFile;
    use crate::pack::json::Syntax;

    fn declared(pack: &Value) -> Result<Declared> {
        let file = SourceFile::new("", pack.to_string());
        Declared::of_pack(&Json::parse(&file, Syntax::Strict)?)
    }

    #[test]
    fn declarations_are_judged_as_in_the_game() {
        let cases = [
            (json!({"min_format": 75, "max_format": [97, 1]}), None),
            (json!({"min_format": 75, "max_format": 97, "pack_format": 84}), None),
            (json!({"pack_format": 46}), None),
            (
                json!({"pack_format": 46, "supported_formats": [46, 64], "min_format": 46, "max_format": 97}),
                None,
            ),
            (json!({"pack_format": 75}), Some("75")),
            (json!({"min_format": 75}), Some("75")),
            (json!({"min_format": 97, "max_format": 75}), Some("97")),
            (json!({"min_format": 75, "max_format": 97, "pack_format": 46}), Some("46")),
            (json!({"min_format": 75, "max_format": 97, "supported_formats": 76}), Some("76")),
            (json!({"min_format": 46, "max_format": 97}), Some("46")),
            (json!({"pack_format": 46, "supported_formats": [46, 99]}), Some("[46,99]")),
            (json!({"min_format": "75", "max_format": 97}), Some("\"75\"")),
        ];
        for (pack, blamed) in cases {
            let verdict = declared(&pack).and_then(|declared| declared.validate(false));
            let span = verdict.err().and_then(|error| error.span);
            assert_eq!(span.as_ref().map(Span::text), blamed, "{pack}");
        }
    }

    #[test]
    fn a_bare_maximum_covers_every_minor_format() {
        let covers = |max| {
            let declared = declared(&json!({"min_format": 75, "max_format": max}));
            declared.unwrap().meant().unwrap().contains(&Format::new(97, 1))
        };
        assert_eq!([json!(97), json!([97]), json!([97, 0])].map(covers), [true, true, false]);
    }
}
