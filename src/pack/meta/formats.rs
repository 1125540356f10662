//! The pack formats that a pack or an overlay declares, judged as the game's `PackFormat` judges them.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::game::Format;

/// The last format that had no minor number.
pub const LAST_OLD: u32 = 64;

/// The key to blame, and what is wrong.
pub type Fault = (&'static str, String);

/// The keys as written.
pub struct Declared {
    min: Option<Format>,
    max: Option<Format>,
    /// `supported_formats` or `formats`.
    old: Option<[u32; 2]>,
    old_key: &'static str,
    /// `pack_format`, which overlays do not have.
    main: Option<Option<u32>>,
}

impl Declared {
    pub fn of_pack(pack: &Value) -> Result<Self, Fault> {
        let main = read(pack, "pack_format", whole)?;
        Ok(Self { main: Some(main), ..Self::read(pack, "supported_formats")? })
    }

    pub fn of_overlay(entry: &Value) -> Result<Self, Fault> {
        Self::read(entry, "formats")
    }

    fn read(object: &Value, old_key: &'static str) -> Result<Self, Fault> {
        Ok(Self {
            min: read(object, "min_format", |value| format(value, 0))?,
            max: read(object, "max_format", |value| format(value, u32::MAX))?,
            old: read(object, old_key, old_range)?,
            old_key,
            main: None,
        })
    }

    /// The lowest major format that is named in either style.
    pub fn lowest(&self) -> Option<u32> {
        self.min.map(|min| min.major).into_iter().chain(self.old.map(|[low, _]| low)).min()
    }

    pub fn is_empty(&self) -> bool {
        self.lowest().is_none() && self.max.is_none()
    }

    /// What the author meant, whether or not the game accepts it.
    pub fn meant(&self) -> Option<RangeInclusive<Format>> {
        let [low, high] = self
            .old
            .or(self.main.flatten().map(|main| [main; 2]))
            .map_or([None; 2], |[low, high]| {
                [Some(Format::new(low, 0)), Some(Format::new(high, u32::MAX))]
            });
        Some(self.min.or(low)?..=self.max.or(high)?)
    }

    /// `needs_old` holds for every overlay once one of them reaches back to the old formats.
    pub fn validate(&self, needs_old: bool) -> Result<(), Fault> {
        let key = self.old_key;
        let too_new = |key| {
            let message = format!("formats above {LAST_OLD} need `min_format` and `max_format`");
            Err((key, message))
        };
        match (self.min, self.max, self.old) {
            (Some(_), None, _) => Err(("min_format", "`min_format` needs `max_format`".into())),
            (None, Some(_), _) => Err(("max_format", "`max_format` needs `min_format`".into())),
            (Some(min), Some(max), _) if min > max => {
                Err(("min_format", "`min_format` is above `max_format`".into()))
            }
            (Some(min), Some(max), old) if min.major > LAST_OLD && !needs_old => match old {
                Some(_) => Err((
                    key,
                    format!("`{key}` is not allowed when all formats are above {LAST_OLD}"),
                )),
                None => self.validate_main([min.major, max.major], false),
            },
            (Some(_), Some(_), None) => Err((
                "min_format",
                format!("`{key}` is needed where formats reach back to {LAST_OLD}"),
            )),
            (Some(min), Some(max), Some([low, high])) => {
                if low != min.major || (high != max.major && high != LAST_OLD) {
                    return Err((
                        key,
                        format!("`{key}` disagrees with `min_format` and `max_format`"),
                    ));
                }
                self.validate_main([min.major, max.major], true)
            }
            (None, None, Some([_, high])) if high > LAST_OLD => too_new(key),
            (None, None, Some(range)) => self.validate_main(range, true),
            (None, None, None) => match self.main.flatten() {
                Some(main) if main > LAST_OLD => too_new("pack_format"),
                Some(_) => Ok(()),
                None => Err(("pack", "no format is declared".into())),
            },
        }
    }

    fn validate_main(&self, [low, high]: [u32; 2], is_needed: bool) -> Result<(), Fault> {
        match self.main {
            Some(None) if is_needed => Err((
                self.old_key,
                format!("`pack_format` is needed where formats reach back to {LAST_OLD}"),
            )),
            Some(Some(main)) if !(low.max(15)..=high).contains(&main) => Err((
                "pack_format",
                format!("`pack_format` lies outside {} to {high}", low.max(15)),
            )),
            _ => Ok(()),
        }
    }
}

fn read<T>(
    object: &Value,
    key: &'static str,
    parse: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, Fault> {
    let value = Some(&object[key]).filter(|value| !value.is_null());
    value.map(|value| parse(value).ok_or((key, format!("`{key}` is not a format")))).transpose()
}

fn whole(value: &Value) -> Option<u32> {
    value.as_f64().filter(|number| *number >= 0.0).map(|number| number as u32)
}

fn format(value: &Value, default_minor: u32) -> Option<Format> {
    let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    Some(Format::new(whole(parts.first()?)?, parts.get(1).map_or(Some(default_minor), whole)?))
}

fn old_range(value: &Value) -> Option<[u32; 2]> {
    let [low, high] = match value {
        Value::Array(pair) => <&[Value; 2]>::try_from(pair.as_slice()).ok()?.each_ref(),
        Value::Object(_) => [&value["min_inclusive"], &value["max_inclusive"]],
        _ => [value, value],
    };
    Some([whole(low)?, whole(high)?]).filter(|[low, high]| low <= high)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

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
            (json!({"pack_format": 75}), Some("pack_format")),
            (json!({"min_format": 75}), Some("min_format")),
            (json!({"min_format": 97, "max_format": 75}), Some("min_format")),
            (json!({"min_format": 75, "max_format": 97, "pack_format": 46}), Some("pack_format")),
            (
                json!({"min_format": 75, "max_format": 97, "supported_formats": 75}),
                Some("supported_formats"),
            ),
            (json!({"min_format": 46, "max_format": 97}), Some("min_format")),
            (json!({"pack_format": 46, "supported_formats": [46, 99]}), Some("supported_formats")),
            (json!({"min_format": "75", "max_format": 97}), Some("min_format")),
        ];
        for (pack, blamed) in cases {
            let verdict = Declared::of_pack(&pack).and_then(|declared| declared.validate(false));
            assert_eq!(verdict.err().map(|(key, _)| key), blamed, "{pack}");
        }
    }

    #[test]
    fn a_bare_maximum_covers_every_minor_format() {
        let covers = |max| {
            let declared = Declared::of_pack(&json!({"min_format": 75, "max_format": max}));
            declared.unwrap().meant().unwrap().contains(&Format::new(97, 1))
        };
        assert_eq!([json!(97), json!([97]), json!([97, 0])].map(covers), [true, true, false]);
    }
}
