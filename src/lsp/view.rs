//! A file of a pack, as one release sees it.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use crate::check::{Program, programs_of};
use crate::diagnostic::SourceFile;
use crate::game::{Release, Stage};
use crate::glsl::model::Import;
use crate::glsl::{Model, import_path};
use crate::pack::{Id, Pack, Stack, Vanilla};

/// More imports than this are not followed.
const MAX_IMPORTS: usize = 256;

pub struct View {
    pub stack: Stack,
    /// From `assets/` on.
    pub path: String,
    stages: OnceCell<Vec<String>>,
    /// By the names of their files. Most releases see the same files, so their views share this.
    read_shaders: Rc<RefCell<HashMap<String, Rc<Shader>>>>,
}

/// A shader's text, read.
pub struct Shader {
    /// From `assets/` on.
    pub path: String,
    pub file: Arc<SourceFile>,
    pub model: Model,
}

impl View {
    /// A view for each release that reads the file at `path` of `pack`, newest first. A file that
    /// none reads yet is taken to be for all.
    pub fn all(pack: &Pack, path: &str, games: &[Vanilla]) -> Vec<Self> {
        let inside = match path.split_once('/') {
            Some((overlay, rest)) if overlay != "assets" => rest,
            _ => path,
        };
        let read_shaders = Rc::default();
        let views = games.iter().rev().map(|vanilla| Self {
            stack: Stack::new(std::slice::from_ref(pack), vanilla),
            path: inside.to_owned(),
            stages: OnceCell::new(),
            read_shaders: Rc::clone(&read_shaders),
        });
        let (reading, others): (Vec<_>, Vec<_>) = views.partition(|view| {
            view.stack.find(inside).is_some_and(|file| file.name() == pack.display(path))
        });
        if reading.is_empty() { others } else { reading }
    }

    pub fn release(&self) -> &'static Release {
        self.stack.release
    }

    fn shader(&self, path: &str) -> Option<Rc<Shader>> {
        let resource = self.stack.find(path)?;
        // The game's files have one name on every release, but not one text.
        let key = if resource.is_vanilla {
            format!("{}:{path}", self.release())
        } else {
            resource.name()
        };
        if let Some(known) = self.read_shaders.borrow().get(&key) {
            return Some(known.clone());
        }
        let file = resource.text().ok()?;
        let model = Model::new(file.text.as_str());
        let shader = Rc::new(Shader { path: path.to_owned(), file, model });
        self.read_shaders.borrow_mut().insert(key, shader.clone());
        Some(shader)
    }

    /// The path of the file that `import` names in this file.
    pub fn resolve(&self, import: &Import) -> Option<String> {
        let stage = self.stages().first().unwrap_or(&self.path);
        import_path(import.path, import.is_quoted, stage, self.release().loader)
    }

    /// The other files whose declarations this one can use: what it imports, or for an include, the
    /// first shader that imports it and all that this imports.
    pub fn neighbours(&self) -> Vec<Rc<Shader>> {
        let mut shaders = self.with_imports(self.stages().first().unwrap_or(&self.path));
        shaders.retain(|shader| shader.path != self.path);
        shaders
    }

    /// The programs that this file is compiled in. An include that nothing imports may be for any.
    pub fn programs(&self) -> Vec<Program> {
        let stages = self.stages();
        let is_named = |id: &str, stage: Stage| {
            Id::parse(id).is_some_and(|id| stages.contains(&id.file("shaders/", stage.extension())))
        };
        let mut programs = programs_of(&self.stack);
        programs.retain(|Program { pipeline, .. }| {
            stages.is_empty()
                || is_named(&pipeline.vertex, Stage::Vertex)
                || is_named(&pipeline.fragment, Stage::Fragment)
        });
        programs
    }

    /// This file if it is a stage, and otherwise the pack's stages that import it.
    fn stages(&self) -> &[String] {
        self.stages.get_or_init(|| self.find_stages())
    }

    fn find_stages(&self) -> Vec<String> {
        if Stage::of_path(&self.path).is_some() {
            return vec![self.path.clone()];
        }
        let files = self.stack.own_files("shaders/");
        let stages =
            files.iter().map(|file| file.path()).filter(|path| Stage::of_path(path).is_some());
        let imports_this =
            |stage: &&str| self.with_imports(stage).iter().any(|shader| shader.path == self.path);
        stages.filter(imports_this).map(String::from).collect()
    }

    /// The shader at `stage`, and all that it imports in any `#if` arm.
    pub fn with_imports(&self, stage: &str) -> Vec<Rc<Shader>> {
        let mut seen = HashSet::from([stage.to_owned()]);
        let mut shaders = Vec::from_iter(self.shader(stage));
        let mut next = 0;
        while next < shaders.len().min(MAX_IMPORTS) {
            let paths = shaders[next].model.imports().take(MAX_IMPORTS).filter_map(|import| {
                import_path(import.path, import.is_quoted, stage, self.release().loader)
            });
            let new: Vec<String> = paths.filter(|path| seen.insert(path.clone())).collect();
            shaders.extend(new.iter().filter_map(|path| self.shader(path)));
            next += 1;
        }
        shaders
    }
}
