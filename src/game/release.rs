//! The supported releases.

use std::fmt::{self, Display};

use super::Dialect;
use super::sky::{self, SkyRules};
use crate::{Diagnostic, Result};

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
}

#[derive(Debug)]
pub struct Release {
    pub name: &'static str,
    /// Known only from pre-releases, so used only when asked for by name.
    pub provisional: bool,
    pub resource_format: Format,
    pub data_format: Format,
    pub dialect: Dialect,
    /// Whether a data pack's timeline has to name its clock.
    pub timelines_name_a_clock: bool,
    pub sky: SkyRules,
}

/// Every release, oldest first.
pub static RELEASES: [Release; 5] = [
    Release {
        name: "1.21.11",
        provisional: false,
        resource_format: Format::new(75, 0),
        data_format: Format::new(94, 1),
        dialect: Dialect::MojImport,
        timelines_name_a_clock: false,
        sky: sky::V1_21_11,
    },
    Release {
        name: "26.1",
        provisional: false,
        resource_format: Format::new(84, 0),
        data_format: Format::new(101, 1),
        dialect: Dialect::MojImport,
        timelines_name_a_clock: true,
        sky: sky::V26_1,
    },
    Release {
        name: "26.2",
        provisional: false,
        resource_format: Format::new(88, 0),
        data_format: Format::new(107, 1),
        dialect: Dialect::MojImport,
        timelines_name_a_clock: true,
        sky: sky::V26_2,
    },
    Release {
        name: "26.3",
        provisional: false,
        resource_format: Format::new(97, 1),
        data_format: Format::new(121, 0),
        dialect: Dialect::Include,
        timelines_name_a_clock: true,
        sky: sky::V26_3,
    },
    Release {
        name: "26.4",
        provisional: true,
        resource_format: Format::new(104, 0),
        data_format: Format::new(128, 2),
        dialect: Dialect::Include,
        timelines_name_a_clock: true,
        sky: sky::V26_4,
    },
];

impl Release {
    /// The releases that are not provisional, oldest first.
    pub fn stable() -> impl DoubleEndedIterator<Item = &'static Self> + Clone {
        RELEASES.iter().filter(|release| !release.provisional)
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        RELEASES.iter().find(|release| release.name == name).ok_or_else(|| {
            let known = RELEASES.each_ref().map(|release| release.name).join(", ");
            Diagnostic::error(format!("unknown release `{name}`"))
                .hint(format!("choose from {known}"))
                .into()
        })
    }
}

impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Release {}

impl Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
