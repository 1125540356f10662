//! Saves a project to `skywright.toml`, and changes no more of an existing file than it has to.

use std::path::Path;

use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, RawString, Table};

use crate::output::{folder_of, write_file};
use crate::project::{Opened, Project};
use crate::{Diagnostic, Result};

/// Writes a new file, with a comment on every key.
pub fn create(opened: &Opened, file: &Path) -> Result<()> {
    write_file(file, opened.to_toml(folder_of(file))?)
}

/// Makes the project in `file` equal to `project`. Comments, order and spelling stay.
pub fn update(project: &Project, file: &Path) -> Result<()> {
    let parse = |text: &str| -> Result<DocumentMut> {
        Ok(text.parse().map_err(|cause| Diagnostic::cannot("read", file, cause))?)
    };
    // Written alike, the two differ only in what the user has changed.
    let before = parse(&Project::read(file)?.to_toml(folder_of(file))?)?;
    let after = parse(&project.to_toml(folder_of(file))?)?;
    let bytes = std::fs::read(file).map_err(|cause| Diagnostic::cannot("read", file, cause))?;
    let original = encoding_rs::UTF_8.decode(&bytes).0;
    let mut document = parse(&original.replace("\r\n", "\n"))?;

    for name in ["pack", "sky"] {
        let (before, after) = (table(before.get(name).cloned()), table(after.get(name).cloned()));
        if !are_equal(&before, &after) {
            let mut own = table(document.remove(name));
            apply_changes(&mut own, &before, &after);
            document.insert(name, own.into());
        }
    }
    for name in ["layer", "end"] {
        let (before, after) = (tables(before.get(name).cloned()), tables(after.get(name).cloned()));
        let is_unchanged = before.len() == after.len()
            && before.iter().zip(&after).all(|(one, other)| are_equal(one, other));
        if !is_unchanged {
            update_layers(&mut document, name, &before, &after);
        }
    }
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    write_file(file, document.to_string().replace('\n', line_end))
}

fn table(item: Option<Item>) -> Table {
    item.and_then(|item| item.into_table().ok()).unwrap_or_default()
}

fn tables(item: Option<Item>) -> Vec<Table> {
    item.and_then(|item| item.into_array_of_tables().ok()).into_iter().flatten().collect()
}

fn text_of(table: &Table, key: &str) -> Option<String> {
    table.get(key).map(ToString::to_string)
}

fn are_equal(one: &Table, other: &Table) -> bool {
    one.len() == other.len() && one.iter().all(|(key, _)| text_of(one, key) == text_of(other, key))
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(RawString::as_str).unwrap_or("")
}

/// Changes in `own` the keys that differ between `before` and `after`.
fn apply_changes(own: &mut Table, before: &Table, after: &Table) {
    own.set_implicit(false);
    for (key, item) in after.iter().filter(|(key, _)| text_of(before, key) != text_of(after, key)) {
        let Some(mut value) = item.as_value().cloned() else { continue };
        if let Some(old) = own.get(key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        own[key] = value.into();
    }
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        // A key that is back at its default leaves its comments above the table.
        let Some((key, item)) = own.remove_entry(key) else { continue };
        let behind = item.as_value().and_then(|value| value.decor().suffix()?.as_str());
        let mut above = prefix(own.decor()).to_owned();
        for line in prefix(key.leaf_decor()).lines().chain(behind).map(str::trim) {
            if !line.is_empty() {
                above += &format!("{line}\n");
            }
        }
        own.decor_mut().set_prefix(above);
    }
}

/// Each layer keeps its table, with the comments in it and those right above it.
fn update_layers(document: &mut DocumentMut, name: &str, before: &[Table], after: &[Table]) {
    let mut own = tables(document.remove(name));
    let places: Vec<_> = own.iter().map(Table::position).collect();
    // Comments that a blank line parts from a table belong to what comes before, and stay there.
    let mut loose = Vec::new();
    for table in &mut own {
        let above = prefix(table.decor()).to_owned();
        let after_blank_line = format!("\n{above}").rfind("\n\n").map_or(0, |index| index + 1);
        let (stays, moves) = above.split_at(after_blank_line);
        loose.push(stays.to_owned());
        table.decor_mut().set_prefix(moves);
    }
    let mut layers = ArrayOfTables::new();
    for (index, origin) in origins(before, after).into_iter().enumerate() {
        let mut table = origin.and_then(|origin| own.get(origin)).cloned().unwrap_or_default();
        let old = origin.map(|origin| before[origin].clone()).unwrap_or_default();
        apply_changes(&mut table, &old, &after[index]);
        let staying = loose.get(index).map_or("\n", String::as_str);
        let above = format!("{staying}{}", prefix(table.decor()));
        table.decor_mut().set_prefix(above);
        // A table such as `[layer.fade]` belongs to whichever layer comes before it in the file.
        let place = places.get(index).or(places.last()).copied().flatten();
        table.set_position(place);
        for inner in table.iter_mut().filter_map(|(_, item)| item.as_table_mut()) {
            inner.set_position(place);
        }
        layers.push(table);
    }
    let orphans = loose.iter().skip(after.len()).filter(|text| !text.trim().is_empty());
    let end: String = orphans.map(String::as_str).chain(document.trailing().as_str()).collect();
    document.set_trailing(end);
    document.insert(name, layers.into());
}

/// For each layer of `after`, the one of `before` that it was.
fn origins(before: &[Table], after: &[Table]) -> Vec<Option<usize>> {
    let mut origins = vec![None; after.len()];
    let mut pair_where = |is_same: &dyn Fn(usize, usize) -> bool| {
        for new in 0..after.len() {
            if origins[new].is_none() {
                let mut unpaired = (0..before.len()).filter(|&old| !origins.contains(&Some(old)));
                origins[new] = unpaired.find(|&old| is_same(old, new));
            }
        }
    };
    // The surest sign comes first.
    pair_where(&|old, new| are_equal(&before[old], &after[new]));
    pair_where(&|old, new| text_of(&before[old], "images") == text_of(&after[new], "images"));
    pair_where(&|old, new| old == new && before.len() == after.len());
    origins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Fade, Number};
    use crate::project::{Images, LayerSpec};

    const FILE: &str = "\
# My sky.
[sky]
# Towards the lake.
heading = 90 # east
roll = 5 # a little
# stars = 'hide'

# By day.
[[layer]]
images = 'day.png'

# By night.
[[layer]]
images   =   'night.png' # painted
opacity = 0.5
";

    /// Checks too that the file then holds the changed project.
    fn text_after(text: &str, change: impl FnOnce(&mut Project, &Path)) -> String {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("skywright.toml");
        std::fs::write(&file, text).unwrap();
        let mut project = Project::read(&file).unwrap();
        change(&mut project, folder.path());
        update(&project, &file).unwrap();
        assert_eq!(Project::read(&file).unwrap(), project);
        std::fs::read_to_string(file).unwrap()
    }

    #[test]
    fn only_what_was_changed_is_written_anew() {
        assert_eq!(text_after(FILE, |_, _| {}), FILE);
        for text in [FILE.to_owned(), FILE.replace('\n', "\r\n")] {
            let turned =
                text_after(&text, |project, _| project.sky.heading = Number::rounded(45.5));
            assert_eq!(turned, text.replace("= 90", "= 45.5"));
        }
        let level = text_after(FILE, |project, _| project.sky.roll = Number::ZERO);
        assert!(!level.contains("roll") && level.contains("# a little\n"), "{level}");
    }

    #[test]
    fn comments_move_with_their_layers() {
        let swapped = text_after(FILE, |project, _| {
            project.layers.swap(0, 1);
            project.layers[0].opacity = Number::rounded(0.25);
        });
        let layers = "# stars = 'hide'\n\n# By night.\n[[layer]]\nimages   =   'night.png' # painted\n\
            opacity = 0.25\n\n# By day.\n[[layer]]\nimages = 'day.png'\n";
        assert!(swapped.ends_with(layers), "{swapped}");
        let emptied = text_after(FILE, |project, _| project.layers.clear());
        assert!(emptied.contains("# stars") && !emptied.contains("By day"), "{emptied}");
    }

    #[test]
    fn any_spelling_of_a_project_takes_new_keys_layers_and_sections() {
        let inline = "sky = { heading = 3 }\nlayer = [{ images = 'a.png', fade.in = [1, 2], fade.out = [3, 4] }]";
        let nested = "sky.heading = 3\n[[layer]]\nimages = 'a.png'\n[layer.fade]\nin = [1, 2]\nout = [3, 4]\n\
            [[layer]]\nimages = 'b.png'\n[layer.rotation]\nspeed = 2";
        for text in [FILE, inline, nested, include_str!("../../tests/projects/version-1.toml")] {
            text_after(text, |project, folder| {
                let added = LayerSpec::new(Images::One(folder.join("new.png")));
                project.layers[0].fade = Some(Fade::NIGHT);
                project.layers.reverse();
                project.layers.insert(1, added.clone());
                project.end.push(added);
                project.pack.description = Some("\"quoted\"\nand long".into());
                project.sky.roll = Number::ONE;
            });
        }
    }
}
