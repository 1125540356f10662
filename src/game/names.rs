//! Reads releases and ranges as players write them, and says what is wrong with a name or a format.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Format, Release, Releases};
use crate::{Diagnostic, Error, Result};

impl Release {
    /// The release that goes by `name`, as `1.21.8` and `26.1.2` do.
    pub fn named(name: &str) -> Result<&'static Self> {
        let name = name.trim();
        Self::all().find(|release| release.goes_by(name)).ok_or_else(|| unknown(name).into())
    }

    /// As [`Self::named`], but gives an error's advice on the same line as its message.
    pub fn parse_argument(name: &str) -> Result<&'static Self, String> {
        Self::named(name).map_err(|error| in_one_line(&error))
    }
}

impl Releases {
    /// Reads as [`FromStr`] does, but gives an error's advice on the same line as its message.
    pub fn parse_argument(text: &str) -> Result<Self, String> {
        text.parse().map_err(|error: Error| in_one_line(&error))
    }

    fn parse_range(text: &str) -> Result<Self> {
        if text == "all" {
            return Ok(Self::all());
        }
        if let Some(stem) = text.strip_suffix(".x") {
            let family = Self::such_that(|release| {
                let rest = release.name.strip_prefix(stem);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            });
            if !family.is_empty() {
                return Ok(family);
            }
        }
        // A hyphen before a word belongs to a name such as `26.4-pre-1`.
        let hyphenated = text
            .split_once(['-', '–'])
            .filter(|(_, last)| !last.trim_start().starts_with(char::is_alphabetic));
        let open_ended = text.strip_suffix('+').map(|first| (first, ""));
        let ends = text.split_once("..").or(text.split_once(" to ")).or(hyphenated).or(open_ended);
        let Some((first, last)) = ends else { return Release::named(text).map(Self::from) };
        let first = if first.is_empty() { Release::oldest() } else { Release::named(first)? };
        let last = if last.is_empty() { Release::newest() } else { Release::named(last)? };
        if first > last {
            let error = Diagnostic::error(format!("the range `{text}` runs backwards"));
            return Err(error.hint("put the older release first").into());
        }
        Ok(Self::between(first, last))
    }
}

impl FromStr for Releases {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let ranges = text.split(',').flat_map(|part| part.split(" and "));
        ranges.map(|range| Self::parse_range(range.trim())).collect()
    }
}

fn unknown(name: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("unknown release `{name}`"));
    let error = match name.parse() {
        Ok(major) => error.note(Format::new(major, 0).explain()),
        Err(_) => error,
    };
    error.hint(format!("name a release from {}, such as 1.21.8", Releases::all()))
}

/// The message and its advice on one line, for parsers that can show no more.
fn in_one_line(error: &Diagnostic) -> String {
    let mut parts = vec![error.message.as_str()];
    parts.extend(error.notes.iter().chain(&error.hints).map(String::as_str));
    parts.join("; ")
}

impl Format {
    /// Says in one sentence whose resource format this is: a release's, or a snapshot's.
    pub fn explain(self) -> String {
        let owners = Releases::such_that(|release| release.resource_format.major == self.major);
        if !owners.is_empty() {
            return format!("format {} is that of {owners}", self.major);
        }
        let before = Release::all().rfind(|release| release.resource_format < self);
        let after = Release::all().find(|release| release.resource_format > self);
        let place = match (before, after) {
            (Some(before), Some(after)) => format!(
                "belongs to no release: it lies among the snapshots between {} (format {}) and \
                 {after} (format {})",
                before.last_name(),
                before.resource_format,
                after.resource_format
            ),
            (None, _) => {
                format!("is older than {}, which brought core shaders", Release::oldest())
            }
            (Some(newest), None) => format!(
                "is newer than {newest} (format {}), the newest release that Skywright knows",
                newest.resource_format
            ),
        };
        let data_owners = Releases::such_that(|release| release.data_format.major == self.major);
        if data_owners.is_empty() {
            format!("format {self} {place}")
        } else {
            format!("format {self} {place}; data packs for {data_owners} use that number")
        }
    }
}

impl<'de> Deserialize<'de> for &'static Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Release::parse_argument(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// One string, or a list of them.
impl<'de> Deserialize<'de> for Releases {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ReleasesVisitor)
    }
}

struct ReleasesVisitor;

impl<'de> Visitor<'de> for ReleasesVisitor {
    type Value = Releases;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(r#"releases in quotes, such as "26.2" or "1.21.4..26.2""#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Releases, E> {
        Releases::parse_argument(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Releases, A::Error> {
        let mut releases = Releases::default();
        while let Some(more) = items.next_element()? {
            releases |= more;
        }
        Ok(releases)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_patch_names_its_release() {
        let name_of = |name| Release::named(name).map(|release| release.name).ok();
        assert_eq!(name_of("1.20.1"), Some("1.20"));
        assert_eq!(name_of("1.21.0"), Some("1.21"));
        assert_eq!(name_of("1.21.1"), Some("1.21"));
        assert_eq!(name_of("1.21.10"), Some("1.21.9"));
        assert_eq!(name_of("26.1.2"), Some("26.1"));
        assert_eq!(name_of("26.3.1"), Some("26.3"));
        for unknown in ["1.16.5", "1.21.12", "26.10", "26", ""] {
            assert_eq!(name_of(unknown), None, "{unknown}");
        }
    }

    #[test]
    fn a_format_is_explained_by_the_releases_around_it() {
        let explain = |major| Format::new(major, 0).explain();
        assert_eq!(explain(8), "format 8 is that of 1.18 to 1.18.2");
        assert_eq!(explain(97), "format 97 is that of 26.3");
        assert!(explain(93).ends_with("between 26.2 (format 88) and 26.3 (format 97.1)"));
        assert!(explain(48).ends_with("data packs for 1.21 to 1.21.1 use that number"));
        assert!(explain(6).contains("older than 1.17"));
        assert!(explain(500).contains("newer than"));
    }

    #[test]
    fn ranges_are_read_as_players_write_them() {
        let read = |text: &str| text.parse::<Releases>().unwrap().to_string();
        for text in ["1.21.3..26.1.2", "1.21.2-26.1", "1.21.2 - 26.1", "1.21.2 to 26.1"] {
            assert_eq!(read(text), "1.21.2 to 26.1");
        }
        assert_eq!(read("26.2+"), read("26.2.."));
        assert_eq!(read("..1.20"), "1.17 to 1.20.1");
        assert_eq!(read("1.20.x"), "1.20 to 1.20.6");
        assert_eq!(read("26.3, 1.21.8,26.1"), "1.21.7 to 1.21.8, 26.1 and 26.3");
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        let refusal = |text| Releases::parse_argument(text).unwrap_err();
        assert!(refusal("26.2..1.21").contains("runs backwards"));
        assert!(refusal("26.4-pre-1").contains("unknown release `26.4-pre-1`"));
        assert!(refusal("1.2.x").contains("unknown release `1.2.x`"));
        assert!(refusal("46").contains("format 46 is that of 1.21.4"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_set_is_read_back_from_how_it_is_written(bits in 1..=u32::MAX) {
            let set = Releases::such_that(|release| bits >> release.index() & 1 == 1);
            prop_assume!(!set.is_empty());
            prop_assert_eq!(set.to_string().parse::<Releases>().unwrap(), set);
            let json = serde_json::to_string(&set).unwrap();
            prop_assert_eq!(serde_json::from_str::<Releases>(&json).unwrap(), set);
        }
    }
}
