//! Tells what the paths on a command line are, and makes a project of them.

use std::path::{Path, PathBuf};

use super::convert::{self, Biome, LeftOut};
use super::location::{has_extension, name_of};
use super::pictures::SEVERAL_SKIES;
use super::{FILE_NAME, Images, Project};
use crate::diagnostic::shown;
use crate::output::folder_of;
use crate::pack::{META, Pack, is_zip};
use crate::{Diagnostic, Result};

/// A project, and where it came from.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    pub project: Project,
    /// What to call the sky.
    pub name: String,
    /// The project file, or the pack that was converted. Plain images have none.
    pub origin: Option<PathBuf>,
    /// For a converted pack, what was kept, and then each thing that was dropped or approximated.
    pub conversion: Vec<String>,
    /// The layers of a converted pack that were dropped, but that a project could hold.
    pub left_out: Vec<LeftOut>,
    /// The biome that was asked for in a conversion.
    pub biome: Option<String>,
    /// The biomes that the layers of a converted pack name, in order.
    pub biomes: Vec<String>,
}

impl Opened {
    pub fn of_images(images: Images) -> Self {
        Self { name: images.name(), project: Project::of_images(images), ..Self::default() }
    }

    /// Everything on disk that the sky is made from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.origin.iter().cloned().chain(self.project.inputs()).collect()
    }

    /// Where the pack goes if no output is named.
    pub fn default_output(&self) -> PathBuf {
        match &self.project.pack.into {
            Some(host) => format!("{}-with-sky.zip", name_of(host)).into(),
            None => format!("{}-sky.zip", self.name.trim_end_matches("-sky")).into(),
        }
    }

    /// Each thing that a conversion dropped or approximated.
    pub fn losses(&self) -> &[String] {
        self.conversion.get(1..).unwrap_or_default()
    }

    /// The [losses](Self::losses) as one warning, if there are any.
    pub fn warning(&self) -> Option<Diagnostic> {
        if self.losses().is_empty() {
            return None;
        }
        let kept = &self.conversion[0];
        let warning = Diagnostic::warning(format!("the conversion {kept}, with losses"));
        Some(self.losses().iter().fold(warning, Diagnostic::note))
    }
}

/// Opens a project file or its folder, a pack with a mod's sky, or images.
pub fn open(paths: &[PathBuf]) -> Result<Opened> {
    open_in_biome(paths, None)
}

/// As [`open`]. Of a mod's sky, the layers are kept that show in `biome`, or else over the plains.
pub fn open_in_biome(paths: &[PathBuf], biome: Option<&str>) -> Result<Opened> {
    let opened = match paths {
        [] if Path::new(FILE_NAME).is_file() => open_project(Path::new(FILE_NAME))?,
        [] => {
            let error =
                Diagnostic::error(format!("no input is given, and there is no `{FILE_NAME}` here"));
            return Err(error.hint("name a folder of faces, an image, or an OptiFine pack").into());
        }
        [path] => open_one(path, biome)?,
        _ => open_list(paths)?,
    };
    if biome.is_some() && opened.conversion.is_empty() {
        let error = Diagnostic::error("`--biome` has no effect on this input");
        return Err(error.note("it chooses among the layers of an OptiFine or Nuit pack").into());
    }
    Ok(opened)
}

fn is_project_file(path: &Path) -> bool {
    has_extension(path, &["toml"])
}

fn open_list(paths: &[PathBuf]) -> Result<Opened> {
    let stands_alone = |path: &&PathBuf| path.is_dir() || is_zip(path) || is_project_file(path);
    if let Some(path) = paths.iter().find(stands_alone) {
        return Err(Diagnostic::cannot("use", path, "there is another input beside it")
            .note("several inputs are the faces or the frames of one sky, and each is a picture")
            .hint(SEVERAL_SKIES)
            .into());
    }
    Ok(Opened::of_images(Images::List(paths.to_vec())))
}

fn open_one(path: &Path, biome: Option<&str>) -> Result<Opened> {
    path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
    if is_project_file(path) && path.is_file() {
        return open_project(path);
    }
    if path.join(FILE_NAME).is_file() {
        let opened = open_project(&path.join(FILE_NAME))?;
        ensure_confined(&opened.project, path)?;
        return Ok(opened);
    }
    // If it cannot be listed, the search for images will say why.
    let pack = (path.is_dir() || is_zip(path)).then(|| Pack::open(path).ok()).flatten();
    let Some(pack) = pack.filter(convert::has_sky) else {
        return Ok(Opened::of_images(Images::One(path.to_owned())));
    };
    let converted = convert::convert(&pack, biome.map(Biome::named))?;
    Ok(Opened {
        project: converted.project,
        name: name_of(path),
        origin: Some(path.to_owned()),
        conversion: converted.report,
        left_out: converted.left_out,
        biome: biome.map(String::from),
        biomes: converted.biomes,
    })
}

fn open_project(file: &Path) -> Result<Opened> {
    let is_usual = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME));
    Ok(Opened {
        project: Project::read(file)?,
        name: name_of(if is_usual { folder_of(file) } else { file }),
        origin: Some(file.to_owned()),
        ..Opened::default()
    })
}

/// A project file that came inside a pack is a stranger's, so it may name only the pack's files.
fn ensure_confined(project: &Project, folder: &Path) -> Result<()> {
    if !folder.join(META).exists() && !folder.join("assets/minecraft").exists() {
        return Ok(());
    }
    let whole = folder.canonicalize().map_err(|cause| Diagnostic::cannot("read", folder, cause))?;
    let pack = Pack::open(folder)?;
    let mut reachable = project.inputs();
    reachable.extend(pack.links().map(|link| folder.join(link)));
    let is_outside =
        |path: &&PathBuf| path.canonicalize().is_ok_and(|target| !target.starts_with(&whole));
    let Some(outside) = reachable.iter().find(is_outside) else { return Ok(()) };
    let file = folder.join(FILE_NAME);
    let cause = format!("it lies in a pack, and `{}` leads out of that pack", shown(outside));
    Err(Diagnostic::cannot("use", &file, cause)
        .hint(format!("if you wrote it, name `{}` itself as the input", shown(&file)))
        .into())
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
