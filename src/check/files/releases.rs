//! The releases that packs declare, against those that are asked for and those that they serve.

use super::opened::Opened;
use crate::check::{Effect, Report};
use crate::game::{Release, Releases};
use crate::pack::{Id, Meta, Pack};
use crate::{Diagnostic, Rule};

/// The releases that every one of `packs` declares.
pub fn declared_releases(packs: &[Pack]) -> Releases {
    common(packs.iter().flat_map(Meta::of).map(|meta| meta.releases()))
}

fn common(declared: impl Iterator<Item = Releases>) -> Releases {
    declared.fold(Releases::all(), |common, releases| common & releases)
}

pub fn choose(packs: &[Opened], report: &mut Report) -> Releases {
    let releases = common(packs.iter().map(|pack| pack.declared));
    if releases.is_empty() {
        report.add(no_release(packs), Effect::Incompatible, releases);
    }
    releases
}

fn no_release(packs: &[Opened]) -> Diagnostic {
    let Some(Opened { meta, .. }) = packs.iter().find(|pack| pack.declared.is_empty()) else {
        let mut error = Rule::NoRelease.error("these packs declare no release in common");
        for Opened { meta, declared, .. } in packs {
            error = error.label(meta.formats_span(), format!("declares {declared}"));
        }
        return error.hint("name the release to check them on with `--game`");
    };
    let formats = meta.manifest().formats;
    let (first, last) = (*formats.start(), *formats.end());
    let declared = if first.major == last.major {
        format!("format {}", first.major)
    } else {
        format!("formats {} to {}", first.major, last.major)
    };
    let message = format!("this pack declares {declared}, and so none of {}", Releases::all());
    let mut error = Rule::NoRelease.error(message).at(meta.formats_span()).note(first.explain());
    // A pack made on a snapshot is nearest to the release that the snapshot led to.
    let next = Release::all().find(|release| release.resource_format.major >= last.major);
    let nearest = next.unwrap_or(Release::newest());
    if nearest.resource_format.major == last.major {
        let format = nearest.resource_format;
        error = error.note(format!("{nearest} has the format {format}, which this leaves out"));
    }
    error.hint(format!("to check it anyway, pass `--game {nearest}`"))
}

pub fn check(opened: &Opened, checked: Releases, report: &mut Report) {
    let Opened { meta, declared, .. } = opened;
    // `PackCompatibility.forVersion`. Such a pack loads once the player has confirmed.
    let undeclared = checked - *declared;
    if !undeclared.is_empty() {
        let warning = Rule::UndeclaredRelease
            .warning(format!("this pack does not declare {undeclared}"))
            .at(meta.formats_span())
            .note(format!("it declares {declared}"));
        report.add(warning, Effect::Incompatible, undeclared);
    }
    let served = served_releases(opened);
    let inactive = (checked & *declared) - served;
    // Where the overlays are lost, that is the cause, and has been said.
    let inactive: Releases =
        inactive.iter().filter(|release| meta.overlays(release).is_ok()).collect();
    if !served.is_empty() && !inactive.is_empty() {
        let warning = Rule::InactiveRelease
            .warning(format!("this pack declares {inactive}, but has no shader there"))
            .at(meta.formats_span())
            .note(format!("its shaders are all in overlays for {served}"))
            .hint("widen an overlay's formats, add an overlay, or declare fewer formats");
        report.add(warning, Effect::Skipped, inactive);
    }
}

/// The releases that see any of the pack's shaders or post effects.
fn served_releases(opened: &Opened) -> Releases {
    let files = opened.pack.paths().map(|path| opened.rooted(path));
    let is_shader = |path| {
        ["shaders/", "post_effect/"].iter().any(|folder| Id::of_file(path, folder, "").is_some())
    };
    files.filter(|file| is_shader(file.inside)).map(|file| file.releases).collect()
}
