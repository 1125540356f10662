//! `pack.mcmeta`, as each release reads it: the formats that it declares, its overlays and its filter.

mod description;
mod formats;
mod manifest;

use serde_json::Value;

use super::Pack;
use super::json::{Json, Located, Syntax};
use super::pattern::IdPattern;
use crate::diagnostic::Span;
use crate::game::{Release, Releases};
use crate::{Diagnostic, Error, Result, Rule};
use formats::{Declared, major, old_range};
pub use formats::{Formats, PackKind, formats_of};
pub use manifest::{Manifest, Overlay};

pub const META: &str = "pack.mcmeta";

/// The most overlays, and the most patterns in a filter.
const MAX_ENTRIES: usize = 256;

/// A resource pack's `pack.mcmeta`.
#[derive(Clone, Debug)]
pub struct Meta {
    root: Json,
    /// The `pack` section.
    pack: Json,
    /// What only the releases that read JSON strictly refuse.
    strict_fault: Option<Error>,
}

impl Meta {
    /// Fails where no release would list the pack.
    pub fn of(pack: &Pack) -> Result<Self> {
        if !pack.contains(META) {
            return Err(missing(pack).into());
        }
        let file = pack.text(META, false)?;
        let read = || {
            let root = Json::parse(&file, Syntax::OldStart)?;
            let strict_fault = Json::parse(&file, Syntax::StrictStart).err();
            Ok(Self { pack: root.require("pack")?.clone(), root, strict_fault })
        };
        let meta = read().map_err(|error: Error| error.under(Rule::PackMeta))?;
        let (overlays, patterns) =
            (meta.items("overlays", "entries"), meta.items("filter", "block"));
        if overlays.len() > MAX_ENTRIES || patterns.len() > MAX_ENTRIES {
            let message = format!("there are more than {MAX_ENTRIES} overlays or filter patterns");
            return Err(Rule::Limit.error(message).at(Span::of_file(&file.name)).into());
        }
        Ok(meta)
    }

    pub fn to_value(&self) -> Value {
        self.root.to_value()
    }

    /// Whether the pack is meant for `release`, by the keys that the release reads if it has them.
    /// One that names no format at all counts for every release that would still list it.
    pub fn declares(&self, release: &Release) -> bool {
        let rules = release.loader.meta;
        let old =
            if rules.reads_min_and_max { None } else { self.old_formats(rules.reads_overlays) };
        match old.or_else(|| self.meant()) {
            Some(formats) => formats.contains(&release.resource_format),
            None => rules.reads_min_and_max,
        }
    }

    /// Every release that the pack [declares](Self::declares).
    pub fn releases(&self) -> Releases {
        Releases::such_that(|release| self.declares(release))
    }

    /// What the author meant over all releases, whether or not each accepts how it is written.
    pub fn manifest(&self) -> Manifest {
        let last_old = PackKind::Resources.last_old_format();
        let formats = match (self.old_formats(true), self.meant()) {
            (Some(old), Some(new)) => *old.start().min(new.start())..=*new.end(),
            (old, new) => old.or(new).unwrap_or_else(|| {
                formats_of(last_old + 1, Release::newest().resource_format.major)
            }),
        };
        let overlays = self.meant_overlays().map(|overlay| overlay.value).collect();
        Manifest { kind: PackKind::Resources, formats, overlays }
    }

    /// Fails where [`Self::manifest`] would pass over formats that it cannot make out, such as a
    /// number in quotes. Writing that back would lose them, and any overlay that has them.
    pub(crate) fn ensure_understood(&self) -> Result<()> {
        if self.old_formats(true).is_none() && self.meant().is_none() {
            let declared = Declared::of_pack(&self.pack)?;
            if !declared.is_empty() {
                declared.validate(false)?;
            }
        }
        for entry in self.items("overlays", "entries") {
            let declared = Declared::of_overlay(entry)?;
            if declared.meant().is_none() && !declared.is_empty() {
                declared.validate(false)?;
            }
        }
        Ok(())
    }

    /// The folders that hold `assets` for `release`, highest in priority first.
    pub fn roots(&self, release: &Release) -> Vec<String> {
        let overlays = self.overlays(release).unwrap_or_default();
        let active = overlays.iter().rev().map(|overlay| format!("{}/", overlay.directory));
        active.chain([String::new()]).collect()
    }

    /// The overlays that are active on `release`, lowest in priority first. One bad entry costs
    /// them all (`OverlayMetadataSection`).
    pub fn overlays(&self, release: &Release) -> Result<Vec<Located<Overlay>>> {
        let rules = release.loader.meta;
        let is_active =
            |overlay: &Located<Overlay>| overlay.formats.contains(&release.resource_format);
        let section = match self.root.get("overlays") {
            Some(section) if rules.reads_overlays => section,
            _ => return Ok(Vec::new()),
        };
        let overlays = if rules.reads_min_and_max {
            new_overlays(section)
        } else if self.meant_overlays().any(|overlay| is_active(&overlay)) {
            section.require("entries").and_then(|entries| entries.each(old_overlay))
        } else {
            // It may well refuse a list that is written for later releases, and loses nothing.
            Ok(Vec::new())
        };
        let overlays = overlays.map_err(|error| error.under(Rule::Overlay))?;
        Ok(overlays.into_iter().filter(is_active).collect())
    }

    /// Each overlay whose formats can be told, valid or not.
    fn meant_overlays(&self) -> impl Iterator<Item = Located<Overlay>> {
        self.items("overlays", "entries").iter().filter_map(|entry| {
            let formats = Declared::of_overlay(entry).ok()?.meant()?;
            let directory = entry.get("directory")?;
            Some(directory.locate(Overlay { directory: directory.string().ok()?.into(), formats }))
        })
    }

    /// The names of the overlays that declare no formats.
    pub(crate) fn formatless_overlays(&self) -> impl Iterator<Item = Located<String>> {
        let entries = self.items("overlays", "entries").iter();
        entries
            .filter(|entry| Declared::of_overlay(entry).is_ok_and(|declared| declared.is_empty()))
            .filter_map(|entry| entry.get("directory")?.name().ok())
    }

    /// What hides files of the packs below. One bad pattern costs all (`ResourceFilterSection`).
    pub(crate) fn filter(&self, release: &Release) -> Result<Vec<Located<IdPattern>>> {
        match self.root.get("filter") {
            Some(filter) if release.loader.meta.reads_filter => {
                filter.require("block")?.each(|json| Ok(json.locate(IdPattern::read(json)?)))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Fails where `release` would not list the pack, its overlays aside (`Pack.readPackMetadata`).
    pub(crate) fn ensure_listed(&self, release: &Release) -> Result<()> {
        let rules = release.loader.meta;
        if release.loader.strict_json
            && let Some(fault) = &self.strict_fault
        {
            return Err(fault.clone());
        }
        description::validate(self.pack.require("description")?, rules.strict_descriptions)?;
        if !rules.reads_min_and_max {
            self.pack.require("pack_format")?.int()?;
        }
        // The releases that hide a pack for its overlays do so for any section that they cannot read.
        if rules.bad_overlay_hides_pack
            && let Some(features) = self.root.get("features")
        {
            features.require("enabled")?.each(Json::id)?;
        }
        Ok(())
    }

    /// Fails where `release` does not take the declared formats as they are written.
    pub(crate) fn validate_formats(&self, release: &Release) -> Result<()> {
        let rules = release.loader.meta;
        if rules.reads_min_and_max {
            return Declared::of_pack(&self.pack)?.validate(false);
        }
        let (Some(main), Some(range)) =
            (self.pack.get("pack_format"), self.pack.get("supported_formats"))
        else {
            return Ok(());
        };
        // `Pack.getDeclaredPackVersions` drops such a range.
        let [low, high] = old_range(range)?;
        if rules.reads_overlays && !(low..=high).contains(&major(main)?) {
            let message = "`supported_formats` leaves out `pack_format`, and so is ignored";
            return Err(Diagnostic::error(message).at(range.span.clone()).into());
        }
        Ok(())
    }

    /// Where the formats are declared.
    pub(crate) fn formats_span(&self) -> Span {
        let keys = ["max_format", "supported_formats", "pack_format"];
        let value = keys.iter().find_map(|key| self.pack.get(key));
        value.unwrap_or(&self.pack).key_span()
    }

    fn meant(&self) -> Option<Formats> {
        Declared::of_pack(&self.pack).ok().and_then(|declared| declared.meant())
    }

    /// The formats for a release from before `min_format`.
    fn old_formats(&self, reads_range: bool) -> Option<Formats> {
        let main = major(self.pack.get("pack_format")?).ok()?;
        let range = self.pack.get("supported_formats").and_then(|range| old_range(range).ok());
        let range = range.filter(|&[low, high]| reads_range && (low..=high).contains(&main));
        let [low, high] = range.unwrap_or([main; 2]);
        Some(formats_of(low, high))
    }

    fn items(&self, section: &str, key: &str) -> &[Json] {
        let list = self.root.get(section).and_then(|section| section.get(key));
        list.and_then(|list| list.list().ok()).unwrap_or_default()
    }
}

fn old_overlay(entry: &Json) -> Result<Located<Overlay>> {
    let [low, high] = old_range(entry.require("formats")?)?;
    Ok(overlay(directory(entry)?, formats_of(low, high)))
}

fn new_overlays(section: &Json) -> Result<Vec<Located<Overlay>>> {
    if section.is_list() {
        let error = section.is_not("an object in `{` and `}`");
        return Err(error.hint(r#"write `"overlays": {"entries": [...]}`"#).into());
    }
    let entries = section.require("entries")?;
    let declarations = entries.each(Declared::of_overlay)?;
    let needs_old = declarations.iter().any(Declared::reaches_old_formats);
    let mut overlays = Vec::new();
    for (entry, declared) in entries.list()?.iter().zip(declarations) {
        let directory = directory(entry)?;
        if !declared.is_empty() {
            declared.validate(needs_old)?;
            overlays.extend(declared.meant().map(|formats| overlay(directory, formats)));
        }
    }
    Ok(overlays)
}

fn overlay(directory: Located<String>, formats: Formats) -> Located<Overlay> {
    Located { value: Overlay { directory: directory.value, formats }, span: directory.span }
}

fn directory(entry: &Json) -> Result<Located<String>> {
    let json = entry.require("directory")?;
    let name = json.name()?;
    let is_legal = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    if name.is_empty() || !name.bytes().all(is_legal) {
        return Err(json.is_not("one name of letters, digits and -_."));
    }
    Ok(name)
}

fn missing(pack: &Pack) -> Diagnostic {
    let error = Rule::PackLayout.error(format!("there is no `{META}` at the top of the pack"));
    let error = error.at(Span::of_file(pack.display("")));
    let near = pack.paths().filter(|path| path.to_lowercase().contains(META));
    match near.min_by_key(|path| path.len()) {
        Some(path) if path.contains('/') => {
            error.hint(format!("there is `{path}`; the pack is what lies inside its folder"))
        }
        Some(path) => error.hint(format!("rename `{path}`")),
        None => error,
    }
}

#[cfg(test)]
mod tests;
