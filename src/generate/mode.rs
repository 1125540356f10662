//! The three modes, and switching a built pack between them.

use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::paths::{CONFIG, OWN_PLACE, SUNS_PLACE};
use crate::glsl::Model;
use crate::pack::Pack;
use crate::rewrite::Rewrite;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Mode {
    /// The game's own sky.
    Vanilla,
    /// The sky turns with the sun.
    Turning,
    /// The sky stands still.
    #[default]
    Still,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Vanilla, Self::Turning, Self::Still];
}

impl From<Mode> for u8 {
    fn from(mode: Mode) -> Self {
        mode as Self
    }
}

impl TryFrom<u8> for Mode {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(number)).copied().ok_or("the mode is 0, 1 or 2")
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::try_from(text.parse().unwrap_or(u8::MAX))
    }
}

/// The settings file of a pack that Skywright built, and the tokens of its mode.
fn find_mode(pack: &Pack) -> Option<(Model, Range<usize>)> {
    // The technique's hand-made packs have a settings file of the same name.
    pack.paths().find(|path| path.contains("/skywright/"))?;
    let config = Model::new(String::from_utf8_lossy(&pack.read(CONFIG).ok()?).into_owned());
    let value = config.global("SUN_MODE")?.value.clone()?;
    Some((config, value))
}

/// The mode of a pack that Skywright built, or `None` for any other pack.
pub fn mode_of(pack: &Pack) -> Option<Mode> {
    let (config, value) = find_mode(pack)?;
    config.source(value).parse().ok()
}

/// The pack as it would be if its `SUN_MODE` were edited by hand.
pub fn with_mode(pack: &Pack, mode: Mode) -> Result<Pack> {
    let (config, value) = find_mode(pack)
        .ok_or_else(|| Diagnostic::error("only packs that Skywright built have modes"))?;
    let is_sheet = |path: &str| path == OWN_PLACE.path || path.ends_with(SUNS_PLACE.path);
    if mode != Mode::Vanilla && !pack.paths().any(is_sheet) {
        return Err(Diagnostic::error("this pack holds no pictures for the Overworld")
            .hint("build it again as mode 1 or 2")
            .into());
    }
    let mut edited = Rewrite::new(&config);
    edited.replace(value, u8::from(mode).to_string());
    let mut switched = pack.clone();
    switched.insert(CONFIG, edited.finish());
    Ok(switched)
}
