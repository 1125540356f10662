//! The game's own files: from its jar where there is one, and otherwise stand-ins of ours.

mod launcher;
mod stand_in;
mod version;

use std::path::Path;

pub use launcher::game_folder;

use super::Pack;
use crate::game::{Format, Release, Releases};
use crate::{Diagnostic, Result};
use version::Version;

/// What lies beneath all packs in one release.
#[derive(Clone, Debug)]
pub struct Vanilla {
    pub release: &'static Release,
    jar: Option<Pack>,
}

impl Vanilla {
    /// Shaders of our own, with the interfaces of the game's.
    pub fn built_in(release: &'static Release) -> Self {
        Self { release, jar: None }
    }

    /// The jar that a launcher on this machine has for `release`, or else the built-in files.
    pub fn installed(release: &'static Release) -> Self {
        let mut jars = launcher::jars(release).filter_map(|path| Pack::open(&path).ok());
        let jar = jars.find(|jar| {
            has_shaders(jar)
                && Version::of(jar).is_some_and(|version| version.can_stand_for(release))
        });
        Self { release, jar }
    }

    /// A client jar or its unpacked files. `assumed` is their release if they do not say.
    pub fn open(path: &Path, assumed: Option<&'static Release>) -> Result<Self> {
        let jar = Pack::open(path)?;
        let cannot = |cause: &str| Diagnostic::cannot("use", path, cause);
        if !has_shaders(&jar) {
            return Err(cannot("it holds no shaders").hint("name the client's jar").into());
        }
        let release = match Version::of(&jar) {
            Some(version) => version.release().ok_or_else(|| {
                let error = cannot(&format!("{} is not supported", version.id));
                let error = match version.resource_format {
                    Some(format) => error.note(format.explain()),
                    None => error,
                };
                error.hint(format!("name the jar of a release from {}", Releases::all()))
            })?,
            None => assumed.ok_or_else(|| {
                cannot("it has no `version.json`").hint("name its release with `--game`")
            })?,
        };
        Ok(Self { release, jar: Some(jar) })
    }

    /// Where the real files are, if they are in use.
    pub fn origin(&self) -> Option<&Path> {
        self.jar.as_ref()?.origin()
    }

    /// The resource format and the data format that the jar states, if one is in use.
    pub fn stated_formats(&self) -> Option<[Format; 2]> {
        let version = Version::of(self.jar.as_ref()?)?;
        Some([version.resource_format?, version.data_format?])
    }

    /// Highest first.
    pub(super) fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.jar.iter().chain([stand_in::pack(self.release)])
    }
}

fn has_shaders(jar: &Pack) -> bool {
    jar.paths_under("assets/minecraft/shaders/").next().is_some()
}
