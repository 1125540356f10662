//! Builds the whole pack, and puts it where it is wanted.

use std::path::PathBuf;

use crate::generate::Progress;
use crate::output::{Download, create_folder, ensure_not_an_input, ensure_outside, folder_of};
use crate::pack::{Overwrite, datapack_path, is_zip};
use crate::project::Opened;
use crate::{Diagnostic, Result};

pub enum Destination {
    /// A zip, or a folder.
    Export(PathBuf),
    /// The game's `resourcepacks` folder.
    Install(PathBuf),
    /// A server's pack. It stays as it is, and a copy with the sky in it is written beside it.
    ServerPack(PathBuf),
}

/// What was written.
pub struct Receipt {
    pub title: &'static str,
    pub files: Vec<Written>,
    /// What to do next.
    pub advice: Vec<&'static str>,
    /// What was done to fit it into another pack or into a size.
    pub report: Vec<String>,
    /// What some releases cannot do.
    pub limits: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Written {
    pub path: PathBuf,
    /// A folder has none.
    pub download: Option<Download>,
}

pub fn ship(mut opened: Opened, destination: Destination, progress: Progress) -> Result<Receipt> {
    if let Destination::ServerPack(server) = &destination {
        opened.project.pack.into = Some(server.clone());
    }
    let built = opened.project.build(progress)?;
    let mut warnings: Vec<_> = opened.warning().into_iter().chain(built.warnings).collect();
    let (title, path) = match &destination {
        Destination::Export(path) => ("Exported", path.clone()),
        Destination::Install(folder) => {
            create_folder(folder)?;
            ("Installed", folder.join(opened.default_output()))
        }
        Destination::ServerPack(server) => {
            ("Added to a copy of the server's pack", server.with_file_name(opened.default_output()))
        }
    };
    let mut advice = vec![next_step(&opened, &destination)];
    let mut writes = vec![(path.clone(), built.pack)];
    if let Some(datapack) = built.datapack {
        // The game would list a data pack among the resource packs as a broken one.
        let place = match &destination {
            Destination::Install(folder) => folder_of(folder).join(opened.default_output()),
            _ => path,
        };
        writes.push((datapack_path(&place), datapack));
        advice.push("Put the data pack in a world's datapacks folder.");
    }
    let inputs = [opened.inputs(), built.files].concat();
    for (path, _) in &writes {
        ensure_not_an_input(path, &inputs)?;
        ensure_outside(path, opened.project.pack.into.as_slice())?;
        Overwrite::Untouched.permit(path)?;
    }
    progress("writing", 1.0);
    let mut files = Vec::new();
    for (path, pack) in writes {
        pack.write(&path)?;
        let download = is_zip(&path).then(|| Download::of(&path)).transpose()?;
        warnings.extend(download.as_ref().and_then(Download::warning));
        files.push(Written { path: std::path::absolute(&path).unwrap_or(path), download });
    }
    Ok(Receipt { title, files, advice, report: built.shipping, limits: built.limits, warnings })
}

fn next_step(opened: &Opened, destination: &Destination) -> &'static str {
    if matches!(destination, Destination::Install(_)) {
        "Switch it on in the game, under Options > Resource Packs."
    } else if opened.project.pack.into.is_some() {
        "Upload it in place of the server's pack, and put its SHA-1 in server.properties."
    } else {
        "Put it in the game's resourcepacks folder, and switch it on under Options > Resource Packs."
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Color;
    use crate::project::Images;

    #[test]
    fn a_data_pack_is_named_as_build_names_it_and_stays_out_of_resourcepacks() {
        let folder = tempfile::tempdir().unwrap();
        let place = |name| folder.path().join(name);
        let mut sky = Opened::of_images(Images::Colors { colors: vec![Color::WHITE] });
        sky.project.pack.games = "26.2".parse().unwrap();
        sky.project.pack.datapack = true;
        for (destination, expected) in [
            (Destination::Export(place("v1.2")), ["v1.2", "v1.2-datapack"]),
            (
                Destination::Install(place("resourcepacks")),
                ["resourcepacks/colours-sky.zip", "colours-sky-datapack.zip"],
            ),
        ] {
            let receipt = ship(sky.clone(), destination, &|_, _| {}).unwrap();
            let written: Vec<_> = receipt.files.into_iter().map(|file| file.path).collect();
            assert_eq!(written, expected.map(place));
        }
    }
}
