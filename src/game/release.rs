//! One release, and the names that it goes by.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::history::RELEASES;
use super::sky::SkyRules;
use super::{Format, Loader, Recipe, Releases};
use crate::{Diagnostic, Result};

/// A release together with those of its patches that a pack cannot tell from it. Releases are
/// ordered by age; their formats are not enough for that, since 1.18 to 1.18.2 share one.
pub struct Release {
    /// The first of `patches`.
    pub name: &'static str,
    /// Every name that it goes by, oldest first.
    pub patches: &'static [&'static str],
    /// Whether it is known only from pre-releases.
    pub provisional: bool,
    pub resource_format: Format,
    pub data_format: Format,
    pub loader: &'static Loader,
    pub recipe: &'static Recipe,
    pub sky: SkyRules,
}

impl Release {
    pub(super) const fn new(
        patches: &'static [&'static str],
        resource_format: Format,
        data_format: Format,
        loader: &'static Loader,
        recipe: &'static Recipe,
        sky: SkyRules,
    ) -> Self {
        Self {
            name: patches[0],
            patches,
            provisional: false,
            resource_format,
            data_format,
            loader,
            recipe,
            sky,
        }
    }

    pub(super) const fn provisionally(self) -> Self {
        Self { provisional: true, ..self }
    }

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = &'static Self> + Clone {
        RELEASES.iter()
    }

    /// The releases that one pack serves with nothing at its root, oldest first.
    pub fn served_by_default() -> impl DoubleEndedIterator<Item = &'static Self> + Clone {
        Self::all().filter(|release| release.loader.meta.reads_overlays)
    }

    pub fn oldest() -> &'static Self {
        &RELEASES[0]
    }

    pub fn newest() -> &'static Self {
        &RELEASES[RELEASES.len() - 1]
    }

    /// The release that goes by `name`, as `1.21.8` and `26.1.2` do.
    pub fn named(name: &str) -> Result<&'static Self> {
        let name = name.trim();
        Self::all().find(|release| release.goes_by(name)).ok_or_else(|| unknown(name).into())
    }

    /// The name that ends a range: `1.21.8` for 1.21.7, but `26.1` for 26.1.
    pub fn last_name(&self) -> &'static str {
        if self.has_hotfixes_only() { self.name } else { self.patches[self.patches.len() - 1] }
    }

    pub fn previous(&self) -> Option<&'static Self> {
        RELEASES.get(self.index().checked_sub(1)?)
    }

    pub fn next(&self) -> Option<&'static Self> {
        RELEASES.get(self.index() + 1)
    }

    /// Its place in [`Self::all`].
    pub fn index(&self) -> usize {
        Self::all().take_while(|release| !std::ptr::eq(*release, self)).count()
    }

    /// From 26.1 a third number marks a hotfix, where before it could mark a release of its own.
    fn has_hotfixes_only(&self) -> bool {
        !self.name.starts_with("1.")
    }

    fn goes_by(&self, name: &str) -> bool {
        let third_number = name.strip_prefix(self.name).and_then(|rest| rest.strip_prefix('.'));
        let is_hotfix = third_number
            .and_then(|number| number.parse::<u8>().ok())
            .is_some_and(|number| number == 0 || self.has_hotfixes_only());
        is_hotfix || self.patches.contains(&name)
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
pub(super) fn in_one_line(error: &Diagnostic) -> String {
    let mut parts = vec![error.message.as_str()];
    parts.extend(error.notes.iter().chain(&error.hints).map(String::as_str));
    parts.join("; ")
}

impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Release {}

impl PartialOrd for Release {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Release {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index().cmp(&other.index())
    }
}

impl Hash for Release {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Release::named(&name).map_err(|error| serde::de::Error::custom(in_one_line(&error)))
    }
}

impl Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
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
    fn formats_never_fall_from_one_release_to_the_next() {
        assert!(Release::all().is_sorted_by_key(|release| release.resource_format));
        assert!(Release::all().is_sorted_by_key(|release| release.data_format));
    }
}
