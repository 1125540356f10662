//! The supported releases.

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::sky::{self, SkyRules};
use super::{Backend, Dialect};
use crate::diagnostic::quoted;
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
    pub backends: &'static [Backend],
    pub quirks: Quirks,
    pub sky: SkyRules,
}

/// Small ways in which releases differ.
#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    /// Whether a data pack's timeline has to name its clock.
    pub timelines_name_a_clock: bool,
    /// Whether one bad overlay hides the pack, where otherwise it loads with none.
    pub bad_overlay_hides_pack: bool,
    /// Whether a post shader that fails switches the packs off, where otherwise its pass is skipped.
    pub bad_post_shader_is_fatal: bool,
    /// Whether bad JSON or a bad target in a post effect switches the packs off.
    pub bad_post_effect_is_fatal: bool,
    /// Whether a post effect's `vec3` takes 16 bytes, against std140.
    pub pads_post_vectors: bool,
}

const QUIRKS_1_21_11: Quirks = Quirks {
    timelines_name_a_clock: false,
    bad_overlay_hides_pack: false,
    bad_post_shader_is_fatal: false,
    bad_post_effect_is_fatal: true,
    pads_post_vectors: true,
};
const QUIRKS_26_1: Quirks =
    Quirks { timelines_name_a_clock: true, bad_overlay_hides_pack: true, ..QUIRKS_1_21_11 };
const QUIRKS_26_2: Quirks = Quirks { bad_post_shader_is_fatal: true, ..QUIRKS_26_1 };
const QUIRKS_26_3: Quirks =
    Quirks { bad_post_effect_is_fatal: false, pads_post_vectors: false, ..QUIRKS_26_2 };

/// Every release, oldest first.
pub static RELEASES: [Release; 5] = [
    Release {
        name: "1.21.11",
        provisional: false,
        resource_format: Format::new(75, 0),
        data_format: Format::new(94, 1),
        dialect: Dialect::MojImport,
        backends: &[Backend::OpenGl],
        quirks: QUIRKS_1_21_11,
        sky: sky::V1_21_11,
    },
    Release {
        name: "26.1",
        provisional: false,
        resource_format: Format::new(84, 0),
        data_format: Format::new(101, 1),
        dialect: Dialect::MojImport,
        backends: &[Backend::OpenGl],
        quirks: QUIRKS_26_1,
        sky: sky::V26_1,
    },
    Release {
        name: "26.2",
        provisional: false,
        resource_format: Format::new(88, 0),
        data_format: Format::new(107, 1),
        dialect: Dialect::MojImport,
        backends: &[Backend::OpenGl, Backend::Vulkan],
        quirks: QUIRKS_26_2,
        sky: sky::V26_2,
    },
    Release {
        name: "26.3",
        provisional: false,
        resource_format: Format::new(97, 1),
        data_format: Format::new(121, 0),
        dialect: Dialect::Include,
        backends: &[Backend::SpirV],
        quirks: QUIRKS_26_3,
        sky: sky::V26_3,
    },
    Release {
        name: "26.4",
        provisional: true,
        resource_format: Format::new(104, 0),
        data_format: Format::new(128, 2),
        dialect: Dialect::Include,
        backends: &[Backend::SpirV],
        quirks: QUIRKS_26_3,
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

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Release::named(&name).map_err(|_| {
            let known = quoted(&RELEASES, RELEASES.len());
            serde::de::Error::custom(format!("unknown release `{name}`, expected one of {known}"))
        })
    }
}

impl Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
