//! Writes a project as a commented `skywright.toml`.

use std::path::{Path, PathBuf, absolute};

use serde::Serialize;
use toml::Table;

use super::{Images, LayerSpec, LeftOut, Opened, PackSpec, Project, location};
use crate::diagnostic::printable;
use crate::game::sky::Dimension;
use crate::generate::Settings;
use crate::{Diagnostic, Result};

const TEMPLATE: &str = include_str!("../../templates/skywright.toml");

impl Opened {
    /// The text of a project file that is to lie in `folder`. What a conversion lost is in
    /// comments, with each dropped layer in its place.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        write(&self.project, folder, &self.left_out, self.losses())
    }
}

impl Project {
    /// The text of a project file that is to lie in `folder`.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        write(self, folder, &[], &[])
    }
}

fn write(
    project: &Project,
    folder: &Path,
    left_out: &[LeftOut],
    remarks: &[String],
) -> Result<String> {
    let relocate =
        |path: &mut PathBuf| *path = location::moved(path, |path| seen_from(folder, path));
    let mut project = project.clone();
    project.change_paths(relocate);
    let (pack, rest) = TEMPLATE.split_at(TEMPLATE.find("[sky]").unwrap_or_default());
    let (sky, layer) = rest.split_at(rest.find("# Layers are").unwrap_or_default());
    let mut text = fill(pack, changes(&project.pack, &PackSpec::default())?);
    text += &fill(sky, changes(&project.sky, &Settings::default())?);

    let plain = LayerSpec::new(Images::List(Vec::new()));
    // The first layer that is kept shows every key.
    let mut explained = Some(layer);
    for dimension in [Dimension::Overworld, Dimension::End] {
        let (header, layers) = match dimension {
            Dimension::Overworld => ("[[layer]]", &project.layers),
            Dimension::End => ("[[end]]", &project.end),
        };
        for index in 0..=layers.len() {
            for dropped in left_out {
                if dropped.dimension == dimension && dropped.layers_below == index {
                    let mut spec = dropped.layer.clone();
                    spec.paths_mut().for_each(relocate);
                    let table = format!("{header}\n{}", assignments(&changes(&spec, &plain)?));
                    text += &format!("\n## Dropped, as {}.\n", printable(&dropped.reason));
                    text.extend(table.lines().map(|line| format!("# {line}\n")));
                }
            }
            let Some(spec) = layers.get(index) else { continue };
            let keys = changes(spec, &plain)?;
            if !text.ends_with("\n\n") {
                text.push('\n');
            }
            text += &match explained.take() {
                Some(section) => {
                    fill(&section.replace("\n[[layer]]", &format!("\n{header}")), keys)
                }
                None => format!("{header}\n{}", assignments(&keys)),
            };
        }
    }
    if !remarks.is_empty() {
        text += "\n# What the conversion dropped or approximated:\n";
        text.extend(remarks.iter().map(|remark| format!("# - {}\n", printable(remark))));
    }
    Ok(text)
}

/// The path that leads from `folder` to `path`, with `/` between its parts.
fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let whole = absolute(path).unwrap_or_else(|_| path.to_owned());
    // `..` leaves the folder that a link points to, so the way is found between real folders.
    let real = whole
        .ancestors()
        .skip(1)
        .find_map(|above| Some(above.canonicalize().ok()?.join(whole.strip_prefix(above).ok()?)));
    let relative = real.zip(folder.canonicalize().ok()).and_then(|(real, folder)| {
        let is_on_same_drive = real.components().next() == folder.components().next();
        pathdiff::diff_paths(real, folder).filter(|_| is_on_same_drive)
    });
    let text = relative.unwrap_or(whole).to_string_lossy().replace('\\', "/");
    if text.is_empty() { ".".into() } else { text.into() }
}

/// The keys in which `value` differs from `default`.
fn changes<T: Serialize>(value: &T, default: &T) -> Result<Table> {
    let table = |value| {
        Table::try_from(value).map_err(|cause| Box::new(Diagnostic::error(cause.to_string())))
    };
    let (mut changed, default) = (table(value)?, table(default)?);
    changed.retain(|key, value| default.get(key) != Some(value));
    Ok(changed)
}

fn assignments(keys: &Table) -> String {
    keys.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}

/// Puts each of `keys` in the place of the comment that shows it, or else at the end.
fn fill(section: &str, mut keys: Table) -> String {
    let mut text = String::new();
    for line in section.lines() {
        let example = line.strip_prefix("# ").and_then(|comment| comment.split_once(" = "));
        text += &match example.and_then(|(key, _)| keys.remove_entry(key)) {
            Some((key, value)) => format!("{key} = {value}\n"),
            None => format!("{line}\n"),
        };
    }
    text + &assignments(&keys)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::SourceFile;

    #[test]
    fn a_project_that_sets_every_key_is_read_back_whole() {
        let text = include_str!("../../tests/projects/version-1.toml");
        let project = Project::parse(&SourceFile::new("", text)).unwrap();
        let written = write(&project, ".".as_ref(), &[], &["a\nb".into()]).unwrap();
        assert_eq!(Project::parse(&SourceFile::new("", written)).unwrap(), project);
    }

    #[test]
    fn every_line_of_the_template_can_be_uncommented() {
        let key = regex::Regex::new(r"(?m)^# ([a-z-]+ = )").unwrap();
        let project =
            Project::parse(&SourceFile::new("", key.replace_all(TEMPLATE, "$1"))).unwrap();
        assert_eq!(project.sky, Settings::default());
    }
}
