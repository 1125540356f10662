//! One release of the game.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use super::sky::SkyRules;
use super::{Format, Loader, Recipe};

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

    /// The name that ends a range: `1.21.8` for 1.21.7, but `26.1` for 26.1.
    pub fn last_name(&self) -> &'static str {
        if self.has_hotfixes_only() { self.name } else { self.patches[self.patches.len() - 1] }
    }

    /// From 26.1 a third number marks a hotfix, where before it could mark a release of its own.
    fn has_hotfixes_only(&self) -> bool {
        !self.name.starts_with("1.")
    }

    pub(super) fn goes_by(&self, name: &str) -> bool {
        let third_number = name.strip_prefix(self.name).and_then(|rest| rest.strip_prefix('.'));
        let is_hotfix = third_number
            .and_then(|number| number.parse::<u8>().ok())
            .is_some_and(|number| number == 0 || self.has_hotfixes_only());
        is_hotfix || self.patches.contains(&name)
    }
}

impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Release {}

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
