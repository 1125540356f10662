//! Packs to look at, whether they were opened or built.

use std::path::{Path, PathBuf};

use super::Opened;
use super::location::name_of;
use crate::check::declared_releases;
use crate::game::Release;
use crate::generate::Progress;
use crate::pack::Pack;
use crate::{Diagnostic, Result};

#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub name: String,
    /// Lowest first. With none, the game's own sky shows.
    pub packs: Vec<Pack>,
    /// The files and folders that it was read from.
    pub inputs: Vec<PathBuf>,
    /// Each file that a picture could be written over by mistake.
    pub files: Vec<PathBuf>,
    /// Whether the first pack was built just now, and so has been checked.
    pub is_built: bool,
    pub warnings: Vec<Diagnostic>,
}

impl Subject {
    pub fn of_packs(paths: &[PathBuf]) -> Result<Self> {
        let name = paths.first().map_or("vanilla".into(), |path| name_of(path));
        let mut subject = Self { name, ..Self::default() };
        paths.iter().try_for_each(|path| subject.stack(path))?;
        Ok(subject)
    }

    /// Puts the pack at `path` on top.
    pub fn stack(&mut self, path: &Path) -> Result<()> {
        let pack = Pack::open(path)?;
        if path.is_dir() {
            let own = pack.paths().filter(|file| file.contains("assets/") || *file == "pack.png");
            self.files.extend(own.map(|file| path.join(file)));
        }
        self.inputs.push(path.to_owned());
        self.packs.push(pack);
        Ok(())
    }

    pub fn build(opened: Opened, progress: Progress) -> Result<Self> {
        let built = opened.project.build(progress)?;
        let warnings = opened.warning().into_iter().chain(built.warnings).collect();
        Ok(Self {
            inputs: opened.inputs(),
            name: opened.name,
            packs: vec![built.pack],
            files: built.files,
            is_built: true,
            warnings,
        })
    }

    /// The packs that have not been checked yet.
    pub fn unchecked(&self) -> &[Pack] {
        if self.is_built && self.packs.len() == 1 { &[] } else { &self.packs }
    }

    /// The newest release that the packs declare, or else the newest of all.
    pub fn release(&self) -> &'static Release {
        declared_releases(&self.packs).newest().unwrap_or(Release::newest())
    }
}
