//! What a player would see.

use std::fmt::{self, Display};

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    Unlisted,
    PacksOff,
    PacksOffInPlay,
    Crash,
    /// These drivers are known to refuse what others take.
    FailsOn(&'static [Driver]),
    /// These drivers are known to take what the specification forbids, and others may not.
    LoadsOnlyOn(&'static [Driver]),
    /// A program that does not link, in a release that only logs it.
    NothingDrawn,
    WrongValues,
    DrawsWrongly,
    NoOverlays,
    MissingTexture,
    /// Another pack's file is used in its place.
    Hidden,
    Skipped,
    /// Devices differ, and it is not known which fail.
    SomeDevices,
    Incompatible,
    None,
}

impl Effect {
    /// Whether the pack does not load, for all players or for some.
    pub fn is_refusal(self) -> bool {
        self < Self::NothingDrawn || self == Self::SomeDevices
    }
}

/// A family of OpenGL drivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Driver {
    Mesa,
    Apple,
    Amd,
    Intel,
}

impl Driver {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mesa => "Mesa (Linux, Steam Deck)",
            Self::Apple => "macOS",
            Self::Amd => "AMD on Windows",
            Self::Intel => "Intel on Windows",
        }
    }
}

impl Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |drivers: &[Driver]| {
            drivers.iter().map(|driver| driver.name()).collect::<Vec<_>>().join(", ")
        };
        formatter.write_str(match self {
            Self::Unlisted => "the game does not list the pack",
            Self::PacksOff => "the reload fails, and the game switches off every pack",
            Self::PacksOffInPlay => {
                "the game switches off every pack when the effect is first used"
            }
            Self::Crash => "the game crashes while it loads the pack",
            Self::FailsOn(drivers) => {
                return write!(formatter, "it fails for some players: on {}", names(drivers));
            }
            Self::LoadsOnlyOn(drivers) => {
                let names = names(drivers);
                return write!(formatter, "it fails for some players, though not on {names}");
            }
            Self::NothingDrawn => "the pack loads, and what this shader draws is missing",
            Self::WrongValues => "the pack loads, and the shader silently reads wrong values",
            Self::DrawsWrongly => "the pack loads, and draws wrongly",
            Self::NoOverlays => "the pack loads with none of its overlays",
            Self::MissingTexture => {
                "the pack loads, and shows the black and magenta missing texture"
            }
            Self::Hidden => "the packs load, and this file is never used",
            Self::Skipped => "the pack loads, and the game goes on without this",
            Self::SomeDevices => "the pack may load for some players and fail for others",
            Self::Incompatible => "the game lists the pack as incompatible",
            Self::None => "the pack loads",
        })
    }
}
