//! A pack's shaders and their JSON as one release sees them, part of the way through a port.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::File;
use super::phrase;
use super::readings::Readings;
use crate::diagnostic::{SourceFile, Span};
use crate::game::tables::VanillaShader;
use crate::game::{Release, Stage};
use crate::pack::{Pack, Stack, Vanilla};
use crate::rewrite::Rewrite;
use crate::{Diagnostic, Result, Rule};

/// The largest published packs have a few hundred.
const MAX_FILES: usize = 1000;
/// The folders below a namespace that a port has to do with.
const FOLDERS: [&str; 2] = ["shaders/", "post_effect/"];
pub const SHADERS: &str = "assets/minecraft/shaders/";

/// The path of the game's stage `name`, such as `text`.
pub fn core(name: &str, stage: Stage) -> String {
    format!("{SHADERS}core/{name}{}", stage.extension())
}

/// The path of the include `name`, such as `fog`.
pub fn include(name: &str) -> String {
    format!("{SHADERS}include/{name}.glsl")
}

/// A file's name with no folder or extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', ':']).next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What is known of the game's own shader at `path`, if `release` has one.
pub fn games_file(release: &Release, path: &str) -> Option<&'static VanillaShader> {
    release.shader(path.strip_prefix(SHADERS)?)
}

pub fn is_json(path: &str) -> bool {
    path.ends_with(".json")
}

/// The files that `pack` shows `release` and that a port may have to change, by their path from
/// `assets/`.
pub fn own_files(
    pack: &Pack,
    release: &'static Release,
) -> Result<BTreeMap<String, Arc<SourceFile>>> {
    let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release));
    let resources = FOLDERS.into_iter().flat_map(|folder| stack.own_files(folder));
    let is_text =
        |path: &str| is_json(path) || path.ends_with(".glsl") || Stage::of_path(path).is_some();
    let texts: Vec<_> = resources.filter(|resource| is_text(resource.path())).collect();
    if texts.len() > MAX_FILES {
        let message = format!("this pack has more than {MAX_FILES} shader files for {release}");
        return Err(Rule::Limit.error(message).into());
    }
    texts.iter().map(|resource| Ok((resource.path().to_owned(), resource.text()?))).collect()
}

#[derive(Clone)]
pub struct Tree {
    /// The release that the files are being carried to.
    pub release: &'static Release,
    /// The release that they were last right for.
    pub previous: &'static Release,
    pub files: BTreeMap<String, File>,
    /// What needs a person.
    pub todos: Vec<Diagnostic>,
    /// Shared with its clones.
    pub readings: Arc<Readings>,
}

impl Tree {
    /// The files of `pack` as `release` sees them.
    pub fn of(pack: &Pack, release: &'static Release) -> Result<Self> {
        let sources = own_files(pack, release)?.into_iter();
        let files = sources.map(|(path, source)| (path, File::of_source(&source))).collect();
        Ok(Self { release, previous: release, files, todos: Vec::new(), readings: Arc::default() })
    }

    /// A pack of the files alone.
    pub fn pack(&self) -> Pack {
        let mut pack = Pack::default();
        self.files.iter().for_each(|(path, file)| pack.insert(path, file.text()));
        pack
    }

    /// The files on top of our stand-ins for `release`.
    pub fn stack(&self, release: &'static Release) -> Stack {
        Stack::new(&[self.pack()], &Vanilla::built_in(release))
    }

    /// Whether any file has been edited since `earlier` was cloned from this.
    pub fn differs_from(&self, earlier: &Self) -> bool {
        let models =
            |tree: &Self| Vec::from_iter(tree.files.values().map(|file| Arc::as_ptr(&file.model)));
        models(self) != models(earlier)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The paths of the stage files and the includes.
    pub fn shaders(&self) -> Vec<String> {
        self.files.keys().filter(|path| !is_json(path)).cloned().collect()
    }

    pub fn stages(&self) -> Vec<String> {
        self.files.keys().filter(|path| Stage::of_path(path).is_some()).cloned().collect()
    }

    /// Edits the file at `path`, if there is one.
    pub fn edit(&mut self, path: &str, edit: impl FnOnce(&mut Rewrite)) {
        if let Some(file) = self.files.get_mut(path) {
            *file = file.edited(edit);
        }
    }

    pub fn edit_each(&mut self, paths: &[String], edit: impl Fn(&mut Rewrite)) {
        paths.iter().for_each(|path| self.edit(path, &edit));
    }

    pub fn edit_all(&mut self, edit: impl Fn(&mut Rewrite)) {
        self.edit_each(&self.shaders(), edit);
    }

    /// Whether any of `paths` uses the global `name`.
    pub fn mentions(&self, paths: &[String], name: &str) -> bool {
        paths.iter().any(|path| self.files[path].model.mentions(name).next().is_some())
    }

    /// Whether any of `paths` declares the global `name`.
    pub fn declares(&self, paths: &[String], name: &str) -> bool {
        paths.iter().any(|path| self.files[path].model.global(name).is_some())
    }

    /// Whether the file at `path` takes the place of one of the game's includes.
    pub fn is_games_include(&self, path: &str) -> bool {
        games_file(self.release, path).is_some_and(|games| games.stage().is_none())
    }

    /// Leaves something about the file at `path` for a person, shown at the first of `phrases` that
    /// its author wrote.
    pub fn flag(&mut self, path: &str, phrases: &[&str], change: &str, advice: &str) {
        if let Some(file) = self.files.get(path).cloned() {
            self.flag_file(&file, phrases, change, advice);
        }
    }

    pub fn flag_file(&mut self, file: &File, phrases: &[&str], change: &str, advice: &str) {
        let Some(first) = file.origins.first() else { return };
        let mut places = file.origins.iter().flat_map(|origin| phrase::places(origin, phrases));
        let span = places.next().unwrap_or_else(|| Span::of_file(&first.name));
        let direction = if self.release < self.previous { "before" } else { "from" };
        let edge = self.release.max(self.previous);
        let mut todo =
            Diagnostic::warning(format!("{direction} {edge}, {change}")).at(span).hint(advice);
        for place in places.take(3) {
            todo = todo.label(place, "and here");
        }
        if !self.todos.iter().any(|known| known.message == todo.message && known.span == todo.span)
        {
            self.todos.push(todo);
        }
    }
}
