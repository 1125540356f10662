//! Tells what the paths on a command line are, and makes a project of them.

use std::path::{Path, PathBuf};

use super::{FILE_NAME, Images, Project, convert};
use crate::pack::{META, Pack, is_zip};
use crate::{Diagnostic, Result};

/// A project, and where it came from.
#[derive(Clone, Debug)]
pub struct Opened {
    pub project: Project,
    /// What to call the sky.
    pub name: String,
    /// The project file, or the pack that was converted. Plain images have none.
    pub origin: Option<PathBuf>,
    /// For a converted pack, what was kept, and then each thing that was dropped or approximated.
    pub conversion: Vec<String>,
}

impl Opened {
    pub fn of_images(images: Images) -> Self {
        Self {
            name: images.name(),
            project: Project::of_images(images),
            origin: None,
            conversion: Vec::new(),
        }
    }

    /// Everything on disk that the sky is made from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.origin.iter().cloned().chain(self.project.inputs()).collect()
    }
}

/// Opens a project file or its folder, a pack with a mod's sky, or images.
pub fn open(paths: &[PathBuf]) -> Result<Opened> {
    let path = match paths {
        [] if Path::new(FILE_NAME).is_file() => Path::new(FILE_NAME),
        [] => {
            let error =
                Diagnostic::error(format!("no input is given, and there is no `{FILE_NAME}` here"));
            return Err(error.hint("name a folder of faces, an image, or an OptiFine pack").into());
        }
        [path] => path,
        _ => return Ok(Opened::of_images(Images::List(paths.to_vec()))),
    };
    path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
    let is_project = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let file = if is_project { path.to_owned() } else { path.join(FILE_NAME) };
    if file.is_file() {
        let is_usual = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME));
        let name = name_of(if is_usual { crate::output::folder_of(&file) } else { &file });
        return Ok(Opened {
            project: Project::read(&file)?,
            name,
            origin: Some(file),
            conversion: Vec::new(),
        });
    }
    // If it cannot be listed, the search for images will say why.
    let pack = (path.is_dir() || is_zip(path)).then(|| Pack::open(path).ok()).flatten();
    match pack.filter(convert::has_sky) {
        Some(pack) => {
            let (project, conversion) = convert::convert(&pack)?;
            Ok(Opened { project, name: name_of(path), origin: Some(path.to_owned()), conversion })
        }
        None => Ok(Opened::of_images(Images::One(path.to_owned()))),
    }
}

/// Whether `path` is a pack to show as it is. One with a mod's sky is that only if `as_is`.
pub fn is_resource_pack(path: &Path, as_is: bool) -> bool {
    let is_pack = |pack: Pack| {
        let has_shaders = pack.paths_under("assets/minecraft/shaders/").next().is_some();
        (pack.contains(META) || has_shaders)
            && !pack.contains(FILE_NAME)
            && (as_is || !convert::has_sky(&pack))
    };
    (path.is_dir() || is_zip(path)) && Pack::open(path).is_ok_and(is_pack)
}

/// A folder's name, or a file's without its extension.
pub(super) fn name_of(path: &Path) -> String {
    let whole = path
        .file_name()
        .map_or_else(|| path.canonicalize().unwrap_or_default(), |_| path.to_owned());
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.map_or("sky".into(), |name| name.to_string_lossy().into())
}
