//! From a project to a checked pack.

use std::path::PathBuf;

use glam::UVec2;

use super::Project;
use super::pictures::Reading;
use crate::check::{self, Options};
use crate::game::{RELEASES, Release};
use crate::generate::{self, Anchor, Bodies, Compression, Generated, Progress, Sky};
use crate::pack::Pack;
use crate::{Diagnostic, Result, Rule, glsl};

/// A pack in memory that has passed its own check.
#[derive(Debug)]
pub struct Built {
    pub pack: Pack,
    pub datapack: Option<Pack>,
    /// Oldest first.
    pub releases: Vec<&'static Release>,
    /// What was read, and what was corrected, a line for each set of images.
    pub read: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Every file on disk that went into it.
    pub files: Vec<PathBuf>,
    /// The textures that the game makes for the pack: the celestials atlas, and the End's.
    pub textures: Vec<UVec2>,
}

impl Project {
    /// Makes the pack. The same project and images always give the same bytes.
    pub fn build(&self, progress: Progress) -> Result<Built> {
        if self.layers.is_empty() && self.end.is_empty() {
            let error = Diagnostic::error("the sky has no layers");
            return Err(error.hint("add a `[[layer]]` with its `images`").into());
        }
        let releases = self.releases();
        // The compiler starts up while the images are read.
        glsl::warm_up(&releases);
        self.build_for(releases, progress)
    }

    fn build_for(&self, releases: Vec<&'static Release>, progress: Progress) -> Result<Built> {
        let mut reading = Reading::default();
        let bodies = reading.bodies(&self.sky)?;
        let mut sky = Sky {
            description: self
                .pack
                .description
                .clone()
                .unwrap_or_else(|| "A sky made with Skywright".into()),
            releases: releases.clone(),
            settings: self.sky.clone(),
            overworld: reading.dome(&self.layers, &bodies, progress)?,
            end: reading.dome(&self.end, &Bodies::default(), progress)?,
            bodies,
            compression: if self.pack.smallest { Compression::Smallest } else { Compression::Fast },
        };
        if self.pack.datapack {
            sky.settings.anchor = Anchor::Pinned;
        }
        let datapack = self.pack.datapack.then(|| generate::datapack(&sky)).transpose()?;
        let Generated { pack, atlas, end_sheet } = generate::generate(&sky, progress)?;

        progress("checking", 1.0);
        let options = Options {
            releases: releases.clone(),
            allowed: vec![Rule::Preview],
            ..Options::default()
        };
        let report = check::check(std::slice::from_ref(&pack), &options);
        let Reading { lines: read, mut warnings, files, .. } = reading;
        if !report.passes() {
            return Err(report.findings[0]
                .explained()
                .note("the pack failed its own check, which is a fault in Skywright")
                .into());
        }
        warnings
            .extend(report.findings.iter().map(|it| Diagnostic { span: None, ..it.explained() }));
        Ok(Built {
            pack,
            datapack,
            releases,
            read,
            warnings,
            files,
            textures: atlas.into_iter().chain(end_sheet).collect(),
        })
    }

    /// Every release from the oldest that is named to the newest.
    fn releases(&self) -> Vec<&'static Release> {
        let named = || self.pack.games.iter().map(|release| release.resource_format);
        match named().min().zip(named().max()) {
            Some((first, last)) => {
                RELEASES.iter().filter(|it| (first..=last).contains(&it.resource_format)).collect()
            }
            None => Release::stable().collect(),
        }
    }
}
