//! Puts a sky into a pack, whose own files all stay as they are.
//!
//! The sky goes into overlays above the pack's. Where the pack has a shader that the sky needs, the
//! overlay holds a copy of it with the sky's part after it. So taking the sky out again is a matter
//! of removing what was added, and the pack's maker goes on editing the files that they know.

mod programs;
mod record;
mod wrap;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::join::Joined;
use super::layout::{ByRelease, Content, File, Files, Layout, needs_root, shown_files};
use super::{metadata, verdict};
use crate::diagnostic::{Severity, printable};
use crate::game::{Release, Releases};
use crate::generate::Generated;
use crate::pack::{META, Meta, Overlay, Pack};
use crate::{Diagnostic, Result, check};
use record::Record;

/// What the folder of each of the sky's overlays starts with.
const PREFIX: &str = "skywright-";
/// The sprite whose place the sheet takes, in the releases that have an atlas for it.
const SUN: &str = "assets/minecraft/textures/environment/celestial/sun.png";

/// A pack to put a sky into, with any earlier sky taken out.
pub struct HostPack {
    pack: Pack,
    meta: Meta,
    had_sky: bool,
    /// What to show in place of its own.
    description: Option<String>,
}

impl HostPack {
    pub fn open(path: &Path, description: Option<String>) -> Result<Self> {
        let opened = Pack::open(path)?;
        let cleared = record::without_sky(&opened)?;
        let had_sky = cleared.is_some();
        let pack = cleared.unwrap_or(opened);
        if holds_a_sky(&pack) {
            let cause = "it already has a sky, which cannot be taken out because `--into` did not put it there";
            return Err(Diagnostic::cannot("use", path, cause)
                .hint("use a copy of the pack from before the sky was added")
                .into());
        }
        let meta = Meta::of(&pack)?;
        meta.ensure_understood()?;
        Ok(Self { meta, pack, had_sky, description })
    }

    pub fn releases(&self) -> Releases {
        self.meta.releases()
    }

    /// Turns the pack of `generated`, which is for `releases`, into this one with that sky in it.
    /// Gives a line on each thing that was done.
    pub fn take_in(&self, generated: &mut Generated, releases: Releases) -> Result<Vec<String>> {
        let Generated { pack: sky, guests, .. } = &*generated;
        let sky_meta = Meta::of(sky)?;
        metadata::ensure_overlays_work(&self.meta, releases)?;
        let mut report = BTreeSet::new();
        let mut wanted: BTreeMap<String, ByRelease<Content>> = BTreeMap::new();
        for release in releases.iter() {
            let mut files = shown_files(sky, &sky_meta.roots(release));
            let guests: Vec<_> = guests.iter().filter(|guest| guest.release == release).collect();
            programs::share(&self.pack, &guests, &mut files, &mut report)?;
            self.make_room(&mut files, release, &mut report)?;
            for (path, content) in files {
                wanted.entry(path).or_default().add(content, release);
            }
        }

        generated.pack = self.with_files(&wanted, releases, &sky_meta);

        let done = if self.had_sky { "replaced the sky in" } else { "combined the sky with" };
        let mut lines = vec![format!("{done} `{}`", self.pack.name())];
        lines.extend(report.iter().map(|line| format!("  {line}")));
        let (unserved, undeclared) = (self.releases() - releases, releases - self.releases());
        if !unserved.is_empty() {
            lines.push(format!("  on {unserved} the pack is as it was, with no sky"));
        }
        if !undeclared.is_empty() {
            lines.push(format!("  the pack now also declares {undeclared}"));
        }
        Ok(lines.iter().map(|line| printable(line)).collect())
    }

    /// The pack with the files that each release is to see. `sky_meta` is the sky's own `pack.mcmeta`.
    fn with_files(
        &self,
        wanted: &BTreeMap<String, ByRelease<Content>>,
        releases: Releases,
        sky_meta: &Meta,
    ) -> Pack {
        let mut layout =
            Layout::new(self.pack.clone(), PREFIX, releases, sky_meta.manifest().formats);
        let mut record = Record::default();
        for (path, contents) in wanted {
            for (content, releases) in &contents.0 {
                // A file in the sky's own namespace does nothing until another file names it.
                let is_inert = path.starts_with("assets/skywright/") && contents.0.len() == 1;
                let mut in_overlays = *releases;
                if needs_root(*releases) || is_inert {
                    layout.pack.copy_from(record::kept(path), &self.pack, path);
                    layout.put(path, content);
                    record.root_files.push(path.clone());
                    let is_covered = |release: &&Release| self.has_in_overlay(path, release);
                    in_overlays = releases.iter().filter(is_covered).collect();
                }
                layout.put_for(in_overlays, path, content);
            }
        }

        let overlays = layout.overlays();
        record.overlays = overlays.iter().map(|overlay| overlay.directory.clone()).collect();
        let mut json = self.metadata_with(overlays, sky_meta);
        if let (Some(given), Some(own)) = (&self.description, json.pointer_mut("/pack/description"))
        {
            record.description = Some(std::mem::replace(own, given.as_str().into()));
        }
        layout.pack.insert(META, metadata::text(&json));
        record.write_into(&mut layout.pack);
        layout.pack
    }

    /// Fails if `with_sky` has a fault that keeps it from being written, and gives the others.
    pub fn check(&self, with_sky: &Pack, releases: Releases) -> Result<Vec<Diagnostic>> {
        let options = check::Options { releases, ..Default::default() };
        let mut verdict = verdict::of(with_sky, std::slice::from_ref(&self.pack), &options);
        // A release that refuses the pack anyway is no reason to keep the sky from the others.
        if (releases - verdict.refused_on).is_empty() {
            verdict.new.append(&mut verdict.refusals);
        }
        if let Some(error) = verdict.new.into_iter().next() {
            return Err(error.into());
        }
        let refusals = verdict.refusals.into_iter();
        Ok(refusals
            .map(|error| error.with_severity(Severity::Warning))
            .chain(verdict.warnings)
            .collect())
    }

    /// Joins the sky's atlas to the pack's, and says which of the pack's pictures the sky's replace.
    fn make_room(
        &self,
        files: &mut Files,
        release: &Release,
        report: &mut BTreeSet<String>,
    ) -> Result<()> {
        let roots = self.meta.roots(release);
        // The pack's `.mcmeta` would otherwise animate a picture of the sky's.
        let pictures = files.keys().filter(|path| path.ends_with(".png"));
        for path in pictures.map(|path| format!("{path}.mcmeta")).collect::<Vec<_>>() {
            if File::shown(&self.pack, &roots, &path).is_some() {
                files.entry(path).or_insert(Content::Made("{}\n".into()));
            }
        }
        for (path, content) in files {
            let (Some(own), Content::Copied(from_sky)) =
                (File::shown(&self.pack, &roots, path), &*content)
            else {
                continue;
            };
            if let Some(kind) = Joined::of(path) {
                let mut joined = kind.read(&own)?;
                kind.join(&mut joined, kind.read(from_sky)?);
                *content = Content::Made(metadata::text(&joined.into()));
            } else if !std::ptr::eq(from_sky.pack, &self.pack) && !path.ends_with(".mcmeta") {
                report.insert(format!("{}: replaced by the sky", own.path));
            }
        }
        if roots.iter().any(|root| self.pack.contains(&format!("{root}{SUN}"))) {
            report.insert(format!("{SUN}: not shown, unless `--sun` names it"));
        }
        Ok(())
    }

    fn has_in_overlay(&self, path: &str, release: &Release) -> bool {
        File::shown(&self.pack, &self.meta.roots(release), path)
            .is_some_and(|file| file.path != path)
    }

    /// The pack declares what it did, unless the sky is for more releases than that.
    fn metadata_with(&self, overlays: Vec<Overlay>, sky_meta: &Meta) -> serde_json::Value {
        let mut manifest = self.meta.manifest();
        manifest.overlays.extend(overlays);
        let (own, wanted) = (manifest.formats, sky_meta.manifest().formats);
        manifest.formats = *own.start().min(wanted.start())..=*own.end().max(wanted.end());
        let mut json = self.meta.to_value();
        let declared = json["pack"].clone();
        manifest.write_into(&mut json);
        if (sky_meta.releases() - self.releases()).is_empty() {
            json["pack"] = declared;
        }
        json
    }
}

/// Whether Skywright has made a sky's files in `pack`. Before 1.21.2 they have no namespace.
pub fn holds_a_sky(pack: &Pack) -> bool {
    let folders = ["assets/skywright/", "data/skywright/", "shaders/include/skywright/"];
    pack.paths().any(|path| folders.iter().any(|folder| path.contains(folder)))
}
