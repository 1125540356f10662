//! Settles each path that several packs have, release by release.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::Inputs;
use super::join::Joined;
use super::layout::{ByRelease, Content, File, Layout, Version, needs_root};
use super::metadata;
use super::shaders::{self, Outcome, Shaders};
use crate::Result;
use crate::diagnostic::printable;
use crate::game::{Release, Releases};

/// The most hidden files that are named for one pair of packs.
const MOST_NAMED: usize = 100;

/// A pack that hides files of another, both by their place in the list.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hiding {
    winner: usize,
    loser: usize,
}

pub struct Contest<'a> {
    inputs: &'a Inputs<'a>,
    /// Each pack's roots, in each release that is served.
    roots: BTreeMap<&'static Release, Vec<Vec<String>>>,
    shaders: Shaders<'a>,
    /// The paths that are lost.
    hidden: BTreeMap<Hiding, BTreeSet<String>>,
    report: BTreeSet<String>,
}

impl<'a> Contest<'a> {
    pub fn new(inputs: &'a Inputs<'a>, releases: Releases, shaders: Shaders<'a>) -> Self {
        let roots_in = |release| inputs.0.iter().map(|input| input.meta.roots(release)).collect();
        Self {
            inputs,
            roots: releases.iter().map(|release| (release, roots_in(release))).collect(),
            shaders,
            hidden: BTreeMap::new(),
            report: BTreeSet::new(),
        }
    }

    /// Puts into `layout` what each release gets for `path`.
    pub fn settle(&mut self, path: &str, layout: &mut Layout) -> Result<()> {
        let releases: Vec<_> = self.roots.keys().copied().collect();
        let mut cases = ByRelease::default();
        for &release in &releases {
            cases.add(self.versions(path, release), release);
        }
        let mut outcomes = ByRelease::default();
        for (versions, releases) in cases.0 {
            if shaders::is_shader(path) && !versions.is_empty() {
                for release in releases.iter() {
                    let partners = path
                        .strip_suffix(".fsh")
                        .map(|stem| self.versions(&format!("{stem}.vsh"), release));
                    let content =
                        self.shaders.merge(path, &versions, partners.as_deref(), release)?;
                    outcomes.add(Some(content), release);
                }
            } else {
                outcomes.add(self.stack(path, &versions)?, releases);
            }
        }

        // An overlay cannot take a file away, and the oldest releases read nothing but the root.
        let is_for_all = outcomes.0.iter().all(|(content, _)| content.is_some());
        let mut at_root = outcomes.0.iter().position(|(_, releases)| needs_root(*releases));
        if at_root.is_none() && is_for_all {
            at_root = Some(outcomes.0.len() - 1);
        }
        for (index, (content, releases)) in outcomes.0.iter().enumerate() {
            match content {
                Some(content) if at_root == Some(index) => layout.put(path, content),
                Some(content) => layout.put_for(*releases, path, content),
                // Empty metadata is as good as none.
                None if path.ends_with(".mcmeta") && layout.pack.contains(path) => {
                    layout.put_for(*releases, path, &Content::Made("{}\n".into()));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn shown(&self, path: &str, release: &'static Release) -> Vec<Version<'a>> {
        let version = |input: usize| {
            let file = File::shown(self.inputs.0[input].pack, &self.roots[release][input], path)?;
            Some(Version { input, file })
        };
        (0..self.inputs.0.len()).filter_map(version).collect()
    }

    /// The files for `path` that the game can reach, lowest first. Those that a filter hides are noted.
    fn versions(&mut self, path: &str, release: &'static Release) -> Vec<Version<'a>> {
        let mut versions = self.shown(path, release);
        if let Some(filtering) = self.inputs.0.iter().rposition(|input| input.hides(path)) {
            for version in versions.extract_if(.., |version| version.input < filtering) {
                self.hide(path, Hiding { winner: filtering, loser: version.input });
            }
        }
        // A picture takes no `.mcmeta` from a pack below its own (`FallbackResourceManager`).
        if let Some(picture) = path.strip_suffix(".mcmeta")
            && let Some(top) = self.shown(picture, release).last()
        {
            versions.retain(|version| version.input >= top.input);
        }
        versions
    }

    /// What the game makes of `versions` of a file that is no shader.
    fn stack(&mut self, path: &str, versions: &[Version<'a>]) -> Result<Option<Content<'a>>> {
        let Some((top, below)) = versions.split_last() else { return Ok(None) };
        if !below.is_empty()
            && let Some(kind) = Joined::of(path)
        {
            let mut joined = kind.read(&versions[0].file)?;
            for version in &versions[1..] {
                if let Some(lost) = kind.join(&mut joined, kind.read(&version.file)?) {
                    self.report
                        .insert(format!("{path}: `{}` replaces {lost}", version.file.pack.name()));
                }
            }
            self.report.insert(format!("{path}: joined"));
            return Ok(Some(Content::Made(metadata::text(&joined.into()))));
        }
        for version in below {
            if version.file.resource().bytes()? != top.file.resource().bytes()? {
                self.hide(path, Hiding { winner: top.input, loser: version.input });
            }
        }
        Ok(Some(Content::Copied(top.file.clone())))
    }

    fn hide(&mut self, path: &str, hiding: Hiding) {
        self.hidden.entry(hiding).or_default().insert(path.into());
    }

    pub fn finish(self) -> Outcome {
        let releases: Releases = self.roots.keys().copied().collect();
        let outcome = self.shaders.finish();
        let mut report: Vec<_> = self.report.into_iter().chain(outcome.report).collect();
        for (Hiding { winner, loser }, paths) in self.hidden {
            let [winner, loser] = [winner, loser].map(|index| self.inputs.0[index].pack.name());
            report.push(format!("`{winner}` hides these files of `{loser}`:"));
            report.extend(paths.iter().take(MOST_NAMED).map(|path| format!("  {path}")));
            if paths.len() > MOST_NAMED {
                report.push(format!("  and {} more", paths.len() - MOST_NAMED));
            }
        }
        for input in &self.inputs.0 {
            let unserved = input.meta.releases() - releases;
            if !unserved.is_empty() {
                let name = input.pack.name();
                report
                    .push(format!("`{name}` also declares {unserved}, which the result does not"));
            }
        }
        let report = report.iter().map(|line| printable(line)).collect();
        Outcome { report, ..outcome }
    }
}
