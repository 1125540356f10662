//! `pack.mcmeta`: the releases that a pack declares, its overlays and its filter.

mod formats;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::json::{self, IdPattern};
use super::{Pack, Resource};
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Format, Release};
use crate::{Diagnostic, Result, Rule};
use formats::{Declared, Fault, LAST_OLD};

pub const META: &str = "pack.mcmeta";

/// The most overlays, and the most patterns in a filter.
const MAX_ENTRIES: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Meta {
    /// What the author meant to declare, if that can be told.
    pub formats: Option<RangeInclusive<Format>>,
    /// Each directory with its formats, lowest in priority first.
    pub overlays: Vec<(String, RangeInclusive<Format>)>,
    /// Hides files of the packs below.
    pub filter: Vec<IdPattern>,
    /// What is wrong, short of a file that the game cannot read at all.
    pub faults: Vec<Diagnostic>,
}

impl Meta {
    /// Fails where the game would not list the pack.
    pub fn of(pack: &Pack) -> Result<Self> {
        if !pack.contains(META) {
            return Err(missing(pack).into());
        }
        let file = Resource::in_pack(pack, META).text()?;
        let root = json::parse_first(&file, Rule::PackMeta)?;
        if !matches!(
            root["pack"]["description"],
            Value::String(_) | Value::Array(_) | Value::Object(_)
        ) {
            let error = Rule::PackMeta.error("there is no `description` in a `pack` section");
            return Err(error.at(file.find("\"pack\"")).into());
        }
        let [overlays, filter] = [&root["overlays"]["entries"], &root["filter"]["block"]]
            .map(|list| list.as_array().map_or(&[][..], Vec::as_slice));
        if overlays.len().max(filter.len()) > MAX_ENTRIES {
            let message = format!("there are more than {MAX_ENTRIES} overlays or filter patterns");
            return Err(Rule::Limit.error(message).at(Span::of_file(&file.name)).into());
        }
        let mut meta = Self::default();
        meta.read_formats(&root["pack"], &file);
        meta.read_overlays(overlays, &file);
        meta.read_filter(filter, &file);
        Ok(meta)
    }

    pub fn declares(&self, release: &Release) -> bool {
        self.formats.as_ref().is_none_or(|formats| formats.contains(&release.resource_format))
    }

    /// The folders that hold `assets` for `release`, highest in priority first.
    pub fn roots(&self, release: &Release) -> Vec<String> {
        let active = self.overlays.iter().filter(|(_, it)| it.contains(&release.resource_format));
        active.rev().map(|(directory, _)| format!("{directory}/")).chain([String::new()]).collect()
    }

    fn read_formats(&mut self, pack: &Value, file: &Arc<SourceFile>) {
        let declared = Declared::of_pack(pack);
        self.formats = declared.as_ref().ok().and_then(Declared::meant);
        if let Err((key, message)) = declared.and_then(|declared| declared.validate(false)) {
            let hint = r#"for 1.21.11 to 26.3, declare only `"min_format": 75, "max_format": 97`"#;
            let warning = Rule::PackFormat.warning(message).at(file.find(&format!("\"{key}\"")));
            self.faults.push(warning.hint(hint));
        }
    }

    fn read_overlays(&mut self, entries: &[Value], file: &Arc<SourceFile>) {
        let lowest = |entry| Declared::of_overlay(entry).ok()?.lowest();
        let needs_old = entries.iter().filter_map(lowest).any(|lowest| lowest <= LAST_OLD);
        for entry in entries {
            let directory = entry["directory"].as_str().unwrap_or_default();
            let span = file.find(&format!("\"{directory}\""));
            match overlay_formats(directory, entry, needs_old) {
                Ok(Some(formats)) => self.overlays.push((directory.into(), formats)),
                Ok(None) => {
                    let message =
                        format!("the overlay `{directory}` declares no formats, so it is skipped");
                    self.faults.push(Rule::Overlay.warning(message).at(span));
                }
                Err((_, cause)) => {
                    let message = format!("in the overlay `{directory}`, {cause}");
                    self.faults.push(Rule::Overlay.error(message).at(span));
                    return self.overlays.clear();
                }
            }
        }
    }

    fn read_filter(&mut self, patterns: &[Value], file: &Arc<SourceFile>) {
        self.filter = patterns.iter().filter_map(|it| IdPattern::deserialize(it).ok()).collect();
        if self.filter.len() < patterns.len() || self.filter.iter().any(IdPattern::is_unreadable) {
            let warning = Rule::PackMeta.warning("a pattern of this filter cannot be read");
            let note = "it is either invalid or special to Java, and is taken to hide nothing";
            self.faults.push(warning.at(file.find("\"filter\"")).note(note));
        }
    }
}

fn overlay_formats(
    directory: &str,
    entry: &Value,
    needs_old: bool,
) -> Result<Option<RangeInclusive<Format>>, Fault> {
    let is_legal = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    if directory.is_empty() || !directory.bytes().all(is_legal) {
        return Err(("directory", "the name may hold only letters, digits and -_.".into()));
    }
    let declared = Declared::of_overlay(entry)?;
    if !declared.is_empty() {
        declared.validate(needs_old)?;
    }
    Ok(declared.meant())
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
