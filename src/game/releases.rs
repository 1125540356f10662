//! Sets of releases, read and written as ranges.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};
use std::str::FromStr;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Release;
use super::release::in_one_line;
use crate::{Diagnostic, Error, Result};

/// A set of releases.
///
/// It is read from names and ranges with commas between them: `1.21.8`, `1.21.4..26.2`,
/// `1.21.4-26.2`, `1.21.6..`, `1.21.6+`, `..1.21.1`, `1.20.x` and `all`. It prints as
/// `1.20.2 to 1.21.4, 26.1 and 26.3`, and can be read from that too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Releases(u64);

/// Releases that follow one another, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: &'static Release,
    pub last: &'static Release,
}

impl Run {
    /// As `--game` takes it: `1.21.4` or `1.20.2..1.21.8`.
    pub fn as_written(self) -> String {
        if self.first == self.last {
            self.first.to_string()
        } else {
            format!("{}..{}", self.first, self.last.last_name())
        }
    }
}

impl Releases {
    pub fn all() -> Self {
        Self::such_that(|_| true)
    }

    pub fn such_that(test: impl Fn(&'static Release) -> bool) -> Self {
        Release::all().filter(|release| test(release)).collect()
    }

    /// `first`, `last`, and all between them.
    pub fn between(first: &Release, last: &Release) -> Self {
        let from_first = u64::MAX << first.index();
        let after_last = u64::MAX << (last.index() + 1);
        Self(from_first & !after_last)
    }

    pub fn contains(self, release: &Release) -> bool {
        !(self & Self::from(release)).is_empty()
    }

    pub fn insert(&mut self, release: &Release) {
        *self |= Self::from(release);
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'static Release> + Clone {
        Release::all().filter(move |release| self.contains(release))
    }

    pub fn oldest(self) -> Option<&'static Release> {
        self.iter().next()
    }

    pub fn newest(self) -> Option<&'static Release> {
        self.iter().next_back()
    }

    /// These releases, and all that lie between them.
    pub fn without_gaps(self) -> Self {
        match (self.oldest(), self.newest()) {
            (Some(first), Some(last)) => Self::between(first, last),
            _ => self,
        }
    }

    /// The unbroken stretches, oldest first.
    pub fn runs(self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for release in self.iter() {
            match runs.last_mut() {
                Some(run) if run.last.next() == Some(release) => run.last = release,
                _ => runs.push(Run { first: release, last: release }),
            }
        }
        runs
    }

    /// As `--game` takes it: `1.20.2..1.21.4,26.1`.
    pub fn as_written(self) -> String {
        self.runs().into_iter().map(Run::as_written).collect::<Vec<_>>().join(",")
    }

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

impl From<&Release> for Releases {
    fn from(release: &Release) -> Self {
        Self(1 << release.index())
    }
}

impl<'a> FromIterator<&'a Release> for Releases {
    fn from_iter<I: IntoIterator<Item = &'a Release>>(releases: I) -> Self {
        releases.into_iter().map(Self::from).collect()
    }
}

/// The union.
impl FromIterator<Releases> for Releases {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}

impl BitOr for Releases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Releases {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Releases {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last.last_name() {
            last if last == self.first.name => formatter.write_str(last),
            last => write!(formatter, "{} to {last}", self.first),
        }
    }
}

impl Display for Releases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs: Vec<String> = self.runs().iter().map(Run::to_string).collect();
        match runs.split_last() {
            None => formatter.write_str("no release"),
            Some((only, [])) => formatter.write_str(only),
            Some((last, others)) => write!(formatter, "{} and {last}", others.join(", ")),
        }
    }
}

impl fmt::Debug for Releases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// A list of ranges.
impl Serialize for Releases {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.runs().into_iter().map(Run::as_written))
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
        fn any_set_is_read_back_from_how_it_is_written(bits in 1..=Releases::all().0) {
            let set = Releases(bits);
            prop_assert_eq!(set.to_string().parse::<Releases>().unwrap(), set);
            let json = serde_json::to_string(&set).unwrap();
            prop_assert_eq!(serde_json::from_str::<Releases>(&json).unwrap(), set);
        }
    }
}
