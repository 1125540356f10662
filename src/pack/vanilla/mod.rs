//! The game's own files: from its jar where there is one, and otherwise stand-ins of ours.

mod launcher;
mod stand_in;

use std::path::Path;

pub use launcher::game_folder;

use super::{Pack, Resource, json};
use crate::game::Release;
use crate::{Diagnostic, Result, Rule};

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
        let mut jars = launcher::jars(release).filter_map(|jar| Self::open(&jar, None).ok());
        jars.find(|vanilla| vanilla.release == release).unwrap_or_else(|| Self::built_in(release))
    }

    /// A client jar or its unpacked files. `assumed` is their release if they do not say.
    pub fn open(path: &Path, assumed: Option<&'static Release>) -> Result<Self> {
        let jar = Pack::open(path)?;
        let cannot = |cause: &str| Diagnostic::cannot("use", path, cause);
        if jar.paths_under("assets/minecraft/shaders/").next().is_none() {
            return Err(cannot("it holds no shaders").hint("name the client's jar").into());
        }
        let release = match stated_release(&jar) {
            Some((_, Some(release))) => release,
            Some((id, None)) => return Err(cannot(&format!("{id} is not supported")).into()),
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

    /// Highest first.
    pub(super) fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.jar.iter().chain([stand_in::pack(self.release)])
    }
}

/// The version's id, and the release that it is a patch or a preview of.
fn stated_release(jar: &Pack) -> Option<(String, Option<&'static Release>)> {
    let file = Resource::in_pack(jar, "version.json").text().ok()?;
    let id = json::parse_first(&file, Rule::PackMeta).ok()?["id"].as_str()?.to_owned();
    let release = id.split('-').next().and_then(|name| Release::named(name).ok());
    Some((id, release))
}
