//! Tells when a file of what is shown has been saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Result;
use crate::project::Project;
use crate::watch::Watcher;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    /// Pictures take long to read, so they are read again only after this.
    Picture,
    /// A project file, a function or a file of a pack.
    Other,
}

pub struct Watching {
    tell: Arc<dyn Fn(Saved) + Send + Sync>,
    paths: Option<Paths>,
    watchers: Vec<Watcher>,
}

#[derive(Default, PartialEq)]
struct Paths {
    pictures: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl Watching {
    pub fn new(tell: impl Fn(Saved) + Send + Sync + 'static) -> Self {
        Self { tell: Arc::new(tell), paths: None, watchers: Vec::new() }
    }

    /// Call it after a save, which may have put a new folder in the place of a watched one.
    pub fn outdate(&mut self) {
        self.paths = None;
    }

    /// Watches `inputs` and the files of `project` in place of what was watched.
    pub fn watch(&mut self, inputs: &[PathBuf], project: Option<&Project>) -> Result<()> {
        let mut paths = Paths::default();
        paths.others.extend(inputs.iter().map(|path| first_missing_part(path).to_owned()));
        for path in project.map(Project::inputs).unwrap_or_default() {
            let kind = if is_function(&path) { &mut paths.others } else { &mut paths.pictures };
            kind.push(first_missing_part(&path).to_owned());
        }
        if self.paths.as_ref() == Some(&paths) {
            return Ok(());
        }
        let mut watchers = Vec::new();
        for (paths, saved) in [(&paths.pictures, Saved::Picture), (&paths.others, Saved::Other)] {
            let tell = self.tell.clone();
            if !paths.is_empty() {
                watchers.push(Watcher::new(paths, move || tell(saved))?);
            }
        }
        self.watchers = watchers;
        self.paths = Some(paths);
        Ok(())
    }
}

fn is_function(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glsl"))
}

/// `path`, or the outermost of its folders that does not exist yet.
fn first_missing_part(path: &Path) -> &Path {
    let missing = path.ancestors().take_while(|part| !part.exists() && part.file_name().is_some());
    missing.last().unwrap_or(path)
}
