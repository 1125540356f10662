//! Opens a project's images, and keeps the account of what was read.

use std::path::{Path, PathBuf};

use super::location::{Locator, holder, on_disk};
use super::{Images, LayerSpec};
use crate::cubemap::{self, ImageFile, Loaded, Options, Patch, Source};
use crate::{Diagnostic, Result};

/// What was read on the way to a pack.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// A line for each distinct set of images.
    pub lines: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub files: Vec<PathBuf>,
    locator: Locator,
}

impl Reading {
    /// The image at `path`, which may lead into a pack.
    pub fn image(&mut self, path: &Path) -> Result<ImageFile> {
        self.files.push(holder(path));
        self.locator.image(path)
    }

    pub fn source(&mut self, images: &Images, patches: &[Patch<PathBuf>]) -> Result<Source> {
        let is_packed = |path: &PathBuf| on_disk(path) != path;
        Ok(match images {
            Images::One(path) if !patches.is_empty() && !path.is_dir() => {
                let picture = self.image(path)?;
                let opened =
                    patches.iter().map(|patch| Ok(patch.with_strip(self.image(&patch.strip)?)));
                Source::Patched(picture, opened.collect::<Result<_>>()?)
            }
            _ if !patches.is_empty() => {
                let error =
                    Diagnostic::error("`patches` need a layer whose `images` is one picture");
                return Err(error.into());
            }
            Images::One(path) if is_packed(path) => Source::Image(self.image(path)?),
            Images::One(path) => Source::Paths(vec![path.clone()]),
            Images::List(paths) if paths.iter().any(is_packed) => {
                Source::Frames(paths.iter().map(|path| self.image(path)).collect::<Result<_>>()?)
            }
            Images::List(paths) => Source::Paths(paths.clone()),
            Images::Colors { .. } => Source::Paths(Vec::new()),
            Images::Faces(paths) => {
                let files = paths.iter().map(|(face, path)| Ok((*face, self.image(path)?)));
                Source::Faces(files.collect::<Result<_>>()?)
            }
        })
    }
}

impl LayerSpec {
    /// Reads its images alone, as faces of `size` texels. Of an animation it reads one frame.
    pub fn load_small(&self, size: u32) -> Result<Loaded> {
        let options = Options { face_size: Some(size), ..self.image_options() };
        cubemap::load(&Reading::default().source(&self.images, &self.patches)?, &options)
    }
}
