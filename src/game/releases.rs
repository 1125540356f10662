//! Sets of releases, and the ranges that they are written as.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Serialize, Serializer};

use super::Release;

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
