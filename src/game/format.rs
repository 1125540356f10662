//! The numbers by which packs name releases.

use std::fmt::{self, Display};

use super::{Release, Releases};

/// A pack format, such as 97.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Format {
    pub major: u32,
    pub minor: u32,
}

impl Format {
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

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

impl Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.minor {
            0 => write!(formatter, "{}", self.major),
            minor => write!(formatter, "{}.{minor}", self.major),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
