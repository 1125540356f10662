//! From a project to a checked pack.

use std::path::PathBuf;

use glam::UVec2;

use super::Project;
use super::budget::{self, FileSize, Weighed};
use super::pictures::{Cache, Pictures};
use super::reading::Reading;
use crate::check::{self, Options};
use crate::game::{Release, Releases};
use crate::generate::{self, Compression, Generated, Progress, Sky};
use crate::merge::HostPack;
use crate::pack::Pack;
use crate::{Diagnostic, Result, Rule, glsl};

/// A pack in memory that has passed its own check.
#[derive(Debug)]
pub struct Built {
    pub pack: Pack,
    pub datapack: Option<Pack>,
    pub releases: Releases,
    /// What was read, and what was corrected, a line for each set of images.
    pub read: Vec<String>,
    /// What was done to put it into another pack and to keep it within a size, a line each.
    pub shipping: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// What some of the releases cannot do for this sky, a line each.
    pub limits: Vec<String>,
    /// Every file on disk that went into it.
    pub files: Vec<PathBuf>,
    /// The textures that the game makes for the pack: the celestials atlas, and the End's.
    pub textures: Vec<UVec2>,
}

/// A pack that has yet to be checked, for those who want to show it first.
pub struct Draft {
    /// Its warnings lack those of the check.
    pub built: Built,
    plan: Plan,
}

impl Draft {
    /// Fails if the game would refuse the pack, and otherwise gives the warnings about it.
    pub fn check(&self) -> Result<Vec<Diagnostic>> {
        self.plan.check(&self.built.pack)
    }

    /// Whether any layer has frames or is written in GLSL, and so may move with the world's age.
    pub fn is_animated(&self) -> bool {
        self.plan.sky.has_animations() || self.plan.sky.has_functions()
    }
}

/// A project whose files have been read.
struct Plan {
    sky: Sky,
    host: Option<HostPack>,
}

/// What comes of a plan.
struct Made {
    generated: Generated,
    shipping: Vec<String>,
}

impl Project {
    /// Makes the pack and checks it. The same project and images always give the same bytes.
    pub fn build(&self, progress: Progress) -> Result<Built> {
        let (plan, reading) = self.plan(None, progress)?;
        let (made, warnings) = if plan.host.is_none() && self.pack.max_size.is_none() {
            // Nothing changes the pack later, so it can be checked while its sheets are compressed.
            let check = |pack: &Pack| plan.check(pack);
            let (generated, warnings) = generate::generate_while(&plan.sky, progress, check)?;
            (Made { generated, shipping: Vec::new() }, warnings)
        } else {
            let made = plan.make(self.pack.max_size, progress)?;
            progress("checking", 1.0);
            let warnings = plan.check(&made.generated.pack);
            (made, warnings)
        };
        let mut built = plan.built(made, reading);
        built.warnings.extend(warnings?);
        Ok(built)
    }

    /// Makes the pack that [`Self::build`] makes, and leaves its check for later. Pictures that are
    /// in `cache` are not read again.
    pub fn draft(&self, cache: &mut Cache, progress: Progress) -> Result<Draft> {
        let (plan, reading) = self.plan(Some(cache), progress)?;
        let made = plan.make(self.pack.max_size, progress)?;
        Ok(Draft { built: plan.built(made, reading), plan })
    }

    fn plan(&self, cache: Option<&mut Cache>, progress: Progress) -> Result<(Plan, Reading)> {
        if self.layers.is_empty() && self.end.is_empty() {
            let error = Diagnostic::error("the sky has no layers");
            return Err(error.hint("add a `[[layer]]` with its `images`").into());
        }
        let open = |path| HostPack::open(path, self.pack.description.clone());
        let host = self.pack.into.as_deref().map(open).transpose()?;
        let releases = self.releases(host.as_ref())?;
        // The compiler starts up while the images are read.
        glsl::warm_up(releases);

        let (Pictures { overworld, end, bodies }, reading) = self.read_pictures(cache, progress)?;
        let description = self.pack.description.as_deref().unwrap_or("A sky made with Skywright");
        let sky = Sky {
            description: description.into(),
            releases,
            settings: self.sky.clone(),
            overworld,
            end,
            bodies,
            compression: if self.pack.smallest { Compression::Smallest } else { Compression::Fast },
            has_datapack: self.pack.datapack,
        };
        Ok((Plan { sky, host }, reading))
    }

    /// Every release from the oldest that is named to the newest. With none named, those that are
    /// served by default and that any `host` declares.
    fn releases(&self, host: Option<&HostPack>) -> Result<Releases> {
        // The root of a pack has room for one release with no overlays: the last of them.
        let has_overlays = |release: &Release| release.loader.meta.reads_overlays;
        let servable = Releases::such_that(|release| release.next().is_none_or(has_overlays));
        if self.pack.games.is_empty() {
            let declared = host.map_or(Releases::all(), HostPack::releases);
            let choices = [Release::served_by_default().collect(), servable];
            let served = choices
                .into_iter()
                .map(|choice| choice & declared)
                .find(|served| !served.is_empty());
            return served.map(Releases::without_gaps).ok_or_else(|| {
                Diagnostic::error("the pack declares no release that a sky can be built for")
                    .hint(format!("name releases from {servable} with `--game`"))
                    .into()
            });
        }
        let too_old = self.pack.games - servable;
        if !too_old.is_empty() {
            let error = Diagnostic::error(format!("a sky cannot be built for {too_old}"));
            return Err(error.hint(format!("name releases from {servable}")).into());
        }
        let mut served = self.pack.games;
        // Files at the root reach every release, so each later one needs the sky's overlays over them.
        if let Some(host) = host.filter(|_| !served.iter().all(has_overlays)) {
            served |= host.releases() & servable;
        }
        Ok(served.without_gaps())
    }
}

impl Plan {
    /// Generates the sky, within its size and in its host if it has those.
    fn make(&self, max_size: Option<FileSize>, progress: Progress) -> Result<Made> {
        let make = |sky: &Sky| -> Result<Made> {
            let mut generated = generate::generate(sky, progress)?;
            let shipping = match &self.host {
                Some(host) => host.take_in(&mut generated, sky.releases)?,
                None => Vec::new(),
            };
            Ok(Made { generated, shipping })
        };
        let Some(limit) = max_size else { return make(&self.sky) };
        let (mut made, account) = budget::fit(&self.sky, limit, |sky| {
            let made = make(sky)?;
            Ok(Weighed { bytes: made.generated.pack.zipped_size()?, made })
        })?;
        made.shipping.push(account);
        Ok(made)
    }

    fn check(&self, pack: &Pack) -> Result<Vec<Diagnostic>> {
        let warnings = match &self.host {
            Some(host) => host.check(pack, self.sky.releases),
            None => check_alone(pack, &self.sky),
        };
        warnings.map_err(|error| self.sky.explain(*error).into())
    }

    fn built(&self, Made { generated, shipping }: Made, reading: Reading) -> Built {
        Built {
            pack: generated.pack,
            datapack: generated.datapack,
            releases: self.sky.releases,
            read: reading.lines,
            shipping,
            warnings: reading.warnings,
            limits: generated.limits,
            files: reading.files,
            textures: generated.atlas.into_iter().chain(generated.end_sheet).collect(),
        }
    }
}

/// Fails if the game would refuse `pack`, and otherwise gives the warnings about it.
fn check_alone(pack: &Pack, sky: &Sky) -> Result<Vec<Diagnostic>> {
    let options = Options {
        releases: sky.releases,
        // What lies at the root for a release with no overlays goes unused in some later ones.
        allowed: vec![Rule::Preview, Rule::UnusedOverride],
        ..Options::default()
    };
    let report = check::check(std::slice::from_ref(pack), &options);
    let mut findings = report.findings.iter().map(|finding| finding.explained());
    if !report.passes()
        && let Some(error) = findings.next()
    {
        if sky.has_functions() {
            return Err(error.into());
        }
        return Err(error
            .note("the pack failed its own check, which is a fault in Skywright")
            .into());
    }
    Ok(findings.map(|warning| Diagnostic { span: None, ..warning }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Images;

    /// A PNG's signature and its `IHDR` chunk.
    const HEADER_BYTES: usize = 33;

    #[test]
    fn the_pack_that_is_checked_lacks_only_the_texels_of_its_sheets() {
        let colors = ["#4080ff", "#ffc080"].map(|color| color.parse().unwrap()).into();
        let mut project = Project::of_images(Images::Colors { colors });
        project.end = project.layers.clone();
        for games in ["1.21.10..26.1", "26.2", "1.20.1..1.20.2"] {
            project.pack.games = games.parse().unwrap();
            let (plan, _) = project.plan(None, &|_, _| {}).unwrap();
            let (generated, checked) =
                generate::generate_while(&plan.sky, &|_, _| {}, Pack::clone).unwrap();
            let written = generated.pack;
            assert!(checked.paths().eq(written.paths()));
            let differs = |path: &&str| checked.read(path) != written.read(path);
            let sheets: Vec<&str> = written.paths().filter(differs).collect();
            assert_eq!(sheets.len(), 2, "{sheets:?}");
            for path in sheets {
                let [header, whole] = [&checked, &written].map(|pack| pack.read(path).unwrap());
                assert_eq!(header[..HEADER_BYTES], whole[..HEADER_BYTES]);
                image::load_from_memory(&whole).unwrap();
            }
        }
    }
}
