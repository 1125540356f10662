//! The system's dialogs for choosing files.

use std::path::{Path, PathBuf};

use rfd::FileDialog;

use super::action::Purpose;
use crate::output::folder_of;
use crate::project::{FILE_NAME, Opened};

/// Waits until the user has chosen. The dialog starts where the open `sky` came from.
pub fn choose(purpose: Purpose, sky: Option<&Opened>) -> Vec<PathBuf> {
    let input = sky.and_then(|sky| std::path::absolute(sky.inputs().first()?).ok());
    let mut dialog = FileDialog::new();
    let folder = input.as_deref().map(folder_of).filter(|folder| folder.is_dir());
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    let zips = |dialog: FileDialog| dialog.add_filter("Resource pack", &["zip"]);
    let one = match purpose {
        Purpose::Open { is_folder }
        | Purpose::Layers { is_folder }
        | Purpose::Images { is_folder } => {
            if !is_folder {
                return dialog
                    .set_title("Choose pictures, a pack or a project")
                    .pick_files()
                    .unwrap_or_default();
            }
            dialog.set_title("Choose a folder of faces, or a pack").pick_folder()
        }
        Purpose::Strip => dialog.set_title("Choose a strip of frames").pick_file(),
        Purpose::Body { key, is_folder: false } => {
            dialog.set_title(format!("Choose a picture for the {key}")).pick_file()
        }
        Purpose::Body { key, is_folder: true } => {
            dialog.set_title(format!("Choose a folder of the {key}'s phases")).pick_folder()
        }
        Purpose::Save => {
            let dialog = dialog.set_title("Save the project").add_filter("Project", &["toml"]);
            // The usual name is not offered where it belongs to another sky.
            let name = match sky {
                Some(sky) if folder.is_some_and(|folder| folder.join(FILE_NAME).exists()) => {
                    format!("{}.toml", sky.name)
                }
                _ => FILE_NAME.into(),
            };
            dialog.set_file_name(name).save_file().map(|path| ending_in(path, "toml"))
        }
        Purpose::Export | Purpose::Output => {
            let dialog = zips(dialog).set_title("Export the pack");
            let name = sky.map(Opened::default_output).unwrap_or_default().display().to_string();
            dialog.set_file_name(name).save_file().map(|path| ending_in(path, "zip"))
        }
        Purpose::Install => {
            dialog.set_title("Where is the game's resourcepacks folder?").pick_folder()
        }
        Purpose::ServerPack | Purpose::Into => {
            zips(dialog).set_title("Choose the server's pack").pick_file()
        }
    };
    one.into_iter().collect()
}

/// Not every system's dialog adds the extension. A name that is made so replaces no file.
fn ending_in(path: PathBuf, extension: &str) -> PathBuf {
    if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        return path;
    }
    unused_path(&path, extension)
}

/// `stem.extension`, with a number if that is taken.
pub fn unused_path(stem: &Path, extension: &str) -> PathBuf {
    let mut path = stem.with_added_extension(extension);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = format!("{}-{number}.{extension}", stem.display()).into();
    }
    path
}
