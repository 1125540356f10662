//! Writes a project as a commented `skywright.toml`.

use std::path::{Path, absolute};

use serde::Serialize;
use toml::Table;

use super::{Images, LayerSpec, PackSpec, Project};
use crate::diagnostic::printable;
use crate::generate::Settings;
use crate::{Diagnostic, Result};

const TEMPLATE: &str = include_str!("../../templates/skywright.toml");

impl Project {
    /// The text of a project file that is to lie in `folder`, with `remarks` as comments at its end.
    pub fn to_toml(&self, folder: &Path, remarks: &[String]) -> Result<String> {
        let mut project = self.clone();
        project.change_paths(|path| {
            let relative = absolute(&path).ok().zip(absolute(folder).ok());
            let relative = relative.and_then(|(path, folder)| pathdiff::diff_paths(path, folder));
            let text = relative.as_ref().unwrap_or(path).to_string_lossy().replace('\\', "/");
            *path = if text.is_empty() { ".".into() } else { text.into() };
        });
        let (pack, rest) = TEMPLATE.split_at(TEMPLATE.find("[sky]").unwrap_or_default());
        let (sky, layer) = rest.split_at(rest.find("# Layers are").unwrap_or_default());
        let mut text = fill(pack, &changes(&project.pack, &PackSpec::default())?);
        text += &fill(sky, &changes(&project.sky, &Settings::default())?);

        let plain = LayerSpec::new(Images::List(Vec::new()));
        let headed = project
            .layers
            .iter()
            .map(|it| ("layer", it))
            .chain(project.end.iter().map(|it| ("end", it)));
        for (index, (header, spec)) in headed.enumerate() {
            let keys = changes(spec, &plain)?;
            if index == 0 {
                text += &fill(&layer.replace("\n[[layer]]", &format!("\n[[{header}]]")), &keys);
            } else {
                text += &format!("\n[[{header}]]\n");
                text.extend(keys.iter().map(|(key, value)| format!("{key} = {value}\n")));
            }
        }
        if !remarks.is_empty() {
            text += "\n# What the conversion dropped or approximated:\n";
            text.extend(remarks.iter().map(|remark| format!("# - {}\n", printable(remark))));
        }
        Ok(text)
    }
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

/// Puts each of `keys` in the place of the comment that shows it.
fn fill(section: &str, keys: &Table) -> String {
    let line = |line: &str| {
        let key = line.strip_prefix("# ").and_then(|it| it.split_once(" = ")).map(|(key, _)| key);
        match key.and_then(|key| keys.get_key_value(key)) {
            Some((key, value)) => format!("{key} = {value}\n"),
            None => format!("{line}\n"),
        }
    };
    section.lines().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::SourceFile;

    #[test]
    fn a_project_that_sets_every_key_is_read_back_whole() {
        let text = include_str!("../../tests/projects/version-1.toml");
        let project = Project::parse(&SourceFile::new("", text)).unwrap();
        let written = project.to_toml(".".as_ref(), &["a\nb".into()]).unwrap();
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
