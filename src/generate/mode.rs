//! The three modes, and switching a built pack between them.

use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use super::SHEET;
use super::shaders::CONFIG;
use crate::pack::Pack;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(try_from = "u8", into = "u8")]
pub enum Mode {
    /// The game's own sky
    #[value(name = "0")]
    Vanilla,
    /// The sky turns with the sun
    #[value(name = "1")]
    Turning,
    /// The sky stands still
    #[default]
    #[value(name = "2")]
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

static SUN_MODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m-u)^[ \t]*#[ \t]*define[ \t]+SUN_MODE[ \t]+([012])\b").expect("a valid pattern")
});

/// The pack's settings file, and where its mode's digit is.
fn find_mode(pack: &Pack) -> Option<(Vec<u8>, usize)> {
    // The technique's hand-made packs have a settings file of the same name.
    pack.paths().find(|path| path.starts_with("assets/skywright/"))?;
    let config = pack.read(CONFIG).ok()?;
    let digit = SUN_MODE.captures(&config)?.get(1)?.start();
    Some((config.to_vec(), digit))
}

/// The mode of a pack that Skywright built, or `None` for any other pack.
pub fn mode_of(pack: &Pack) -> Option<Mode> {
    let (config, digit) = find_mode(pack)?;
    Mode::try_from(config[digit] - b'0').ok()
}

/// The pack as it would be if its `SUN_MODE` were edited by hand.
pub fn with_mode(pack: &Pack, mode: Mode) -> Result<Pack> {
    let (mut config, digit) = find_mode(pack)
        .ok_or_else(|| Diagnostic::error("only packs that Skywright built have modes"))?;
    if mode != Mode::Vanilla && !pack.contains(SHEET) {
        return Err(Diagnostic::error("this pack holds no pictures for the Overworld")
            .hint("build it again as mode 1 or 2")
            .into());
    }
    config[digit] = b'0' + u8::from(mode);
    let mut switched = pack.clone();
    switched.insert(CONFIG, config);
    Ok(switched)
}
