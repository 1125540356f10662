//! The names that a shader can use, each with the releases that have it.

use std::collections::{BTreeMap, BTreeSet};

use super::protocol::{Completion, Kind};
use super::view::View;
use crate::check::Program;
use crate::diagnostic::{Span, quoted};
use crate::game::{Release, Releases, Stage, attribute_type};
use crate::glsl::Model;
use crate::glsl::model::{Declaration, Kind as Declared, Storage};
use crate::pack::Id;

/// One thing that a name stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meaning {
    kind: Kind,
    /// How it is written in a shader.
    declaration: String,
    /// A sentence on where it comes from.
    origin: String,
}

/// Something that a pipeline gives its shaders.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Supplied {
    name: String,
    meaning: Meaning,
}

/// A meaning, and where it holds.
pub struct Entry {
    meaning: Meaning,
    releases: Releases,
    /// Empty if all of the file's pipelines have it.
    only_in: BTreeSet<String>,
}

/// Each name's meanings, the newest first.
#[derive(Default)]
pub struct Symbols(BTreeMap<String, Vec<Entry>>);

impl Symbols {
    /// What the file's pipelines supply, and what its imports declare.
    pub fn of_code(views: &[View]) -> Self {
        let mut symbols = Self::default();
        for view in views {
            let supplied = symbols.add_supplied(view);
            for shader in view.neighbours() {
                let origin = format!("Declared in `{}`.", shader.file.short_name());
                let globals = shader.model.globals().filter(|global| global.name != "main");
                for global in globals.filter(|global| !supplied.contains(&global.name)) {
                    let meaning = Meaning::of(&shader.model, global, &origin);
                    symbols.add(&global.name, meaning, view.release());
                }
            }
        }
        symbols
    }

    /// The includes, by the names that every one of the releases takes.
    pub fn of_includes(views: &[View]) -> Self {
        let take_namespaces =
            views.iter().all(|view| view.release().loader.imports.take_namespaces);
        let mut symbols = Self::default();
        for view in views {
            for path in view.stack.list("shaders/include/") {
                let Some(id) = Id::of_file(&path, "shaders/include/", "") else { continue };
                let is_bare = id.namespace == "minecraft" && !take_namespaces;
                let name = if is_bare { id.path } else { id.to_string() };
                symbols.add(&name, Meaning::of_include(view, &path, &name), view.release());
            }
        }
        symbols
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// All that is known of `name`, as Markdown. `checked` holds the releases that were looked at.
    pub fn describe(&self, name: &str, checked: Releases) -> Option<String> {
        let entries = self.0.get(name)?;
        let mut parts = Vec::new();
        for Entry { meaning, releases, only_in } in entries {
            let limit = match only_in.len() {
                0 => String::new(),
                _ => format!(", only in {}", quoted(only_in, 4)),
            };
            parts.push(format!("{}\n{} On {releases}{limit}.", meaning.code(), meaning.origin));
        }
        let lacking = checked - entries.iter().map(|entry| entry.releases).collect();
        if !lacking.is_empty() {
            parts.push(format!("**Not on {lacking}.**"));
        }
        Some(parts.join("\n\n"))
    }

    /// Every name, to take the place of what is `typed`.
    pub fn completions(&self, typed: &Span, checked: Releases) -> Vec<Completion> {
        let mut completions = Vec::new();
        for (name, entries) in &self.0 {
            let releases: Releases = entries.iter().map(|entry| entry.releases).collect();
            let mut completion = entries[0].meaning.completion(name, typed);
            completion.detail += &format!(" ({releases})");
            completion.documentation = self.describe(name, checked).unwrap_or_default();
            completions.push(completion);
        }
        completions
    }

    /// Gives the names that it has added.
    fn add_supplied(&mut self, view: &View) -> BTreeSet<String> {
        let programs = view.programs();
        let count: usize = programs.iter().map(|program| program.pipeline.names.len()).sum();
        let mut users: BTreeMap<Supplied, Vec<&String>> = BTreeMap::new();
        for program in &programs {
            for supplied in supplied_by(program, view) {
                users.entry(supplied).or_default().extend(program.pipeline.names.iter());
            }
        }
        let mut names = BTreeSet::new();
        for (Supplied { name, meaning }, pipelines) in users {
            let entry = self.add(&name, meaning, view.release());
            if pipelines.len() < count {
                entry.only_in.extend(pipelines.into_iter().cloned());
            }
            names.insert(name);
        }
        names
    }

    pub fn add(&mut self, name: &str, meaning: Meaning, release: &Release) -> &mut Entry {
        let entries = self.0.entry(name.to_owned()).or_default();
        let index =
            entries.iter().position(|entry| entry.meaning == meaning).unwrap_or_else(|| {
                entries.push(Entry {
                    meaning,
                    releases: Releases::default(),
                    only_in: BTreeSet::new(),
                });
                entries.len() - 1
            });
        entries[index].releases.insert(release);
        &mut entries[index]
    }
}

fn supplied_by(program: &Program, view: &View) -> Vec<Supplied> {
    let (release, pipeline) = (view.release(), &program.pipeline);
    let mut supplied = Vec::new();
    let mut add = |name: &str, kind, declaration: String, origin: &str| {
        let meaning = Meaning { kind, declaration, origin: origin.into() };
        supplied.push(Supplied { name: name.to_owned(), meaning });
    };
    if Stage::of_path(&view.path) != Some(Stage::Fragment) {
        for name in pipeline.attributes.iter() {
            let declaration = format!("in {} {name}", attribute_type(name));
            add(name, Kind::Variable, declaration, "An attribute of each vertex.");
        }
    }
    for define in pipeline.defines.iter() {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        let declaration = format!("#define {name} {value}").trim_end().to_owned();
        add(name, Kind::Constant, declaration, "The game defines it.");
    }
    const LOOSE: &str = "A uniform that the game gives a value.";
    for uniform in &program.listed {
        add(
            &uniform.name,
            Kind::Variable,
            format!("uniform {} {}", uniform.ty, uniform.name),
            LOOSE,
        );
    }
    for name in pipeline.uniforms.iter() {
        let own = program.blocks.iter().find(|block| block.name == *name);
        if let Some(block) = own.or(release.block(name)) {
            let include = release.includes().find(|include| include.block.as_ref() == Some(name));
            let source = include.map(|include| format!(", from `{}.glsl`", include.name));
            let source = source.unwrap_or_default();
            add(name, Kind::Struct, block.to_string(), &format!("A block of uniforms{source}."));
            let origin = format!("A uniform in the block `{name}`{source}.");
            for member in block.members.iter().filter(|member| !member.name.is_empty()) {
                add(&member.name, Kind::Field, format!("{} {}", member.ty, member.name), &origin);
            }
        } else if let Some(uniform) = release.loose_uniform(name) {
            add(name, Kind::Variable, format!("uniform {} {name}", uniform.ty), LOOSE);
        } else {
            let mut variables = release.shaders().flat_map(|shader| shader.variables());
            let games = variables.find(|variable| variable.name == *name);
            let declaration =
                format!("uniform {} {name}", games.map_or("sampler2D", |games| &games.ty));
            add(name, Kind::Variable, declaration, "A texture that the game supplies.");
        }
    }
    supplied
}

impl Meaning {
    pub fn of(model: &Model, declared: &Declaration, origin: &str) -> Self {
        let kind = match declared.kind {
            Declared::Function => Kind::Function,
            Declared::Macro => Kind::Constant,
            Declared::Struct | Declared::Block => Kind::Struct,
            Declared::Member => Kind::Field,
            Declared::Variable | Declared::Parameter => Kind::Variable,
        };
        let end = declared.body.as_ref().map_or(declared.statement.end, |body| body.start);
        let declaration = model.source(declared.statement.start..end).trim_end_matches(';');
        // A table of constants may run to thousands of lines.
        let declaration = declaration[..declaration.floor_char_boundary(300)].to_owned();
        Self { kind, declaration, origin: origin.into() }
    }

    pub fn of_include(view: &View, path: &str, name: &str) -> Self {
        let is_games = view.stack.find(path).is_some_and(|file| file.is_vanilla);
        let origin =
            if is_games { "One of the game's includes." } else { "An include of this pack." };
        let declaration = format!("{} <{name}>", view.release().loader.dialect.directive());
        Self { kind: Kind::File, declaration, origin: origin.into() }
    }

    /// The file at `path`, by the uniforms that it and its imports declare.
    pub fn of_uniforms(view: &View, path: &str) -> Self {
        let mut lines = Vec::new();
        for shader in view.with_imports(path) {
            let model = &shader.model;
            let uniforms = model.globals().filter(|global| {
                global.storage == Storage::Uniform && global.kind != Declared::Member
            });
            lines
                .extend(uniforms.map(|uniform| model.source(uniform.statement.clone()).to_owned()));
        }
        lines.dedup();
        let is_games = view.stack.find(path).is_some_and(|file| file.is_vanilla);
        let origin = if is_games { "One of the game's files." } else { "A file of this pack." };
        lines.insert(0, format!("// {path}"));
        Self { kind: Kind::File, declaration: lines.join("\n"), origin: origin.into() }
    }

    pub fn code(&self) -> String {
        format!("```glsl\n{}\n```", self.declaration)
    }

    pub fn completion(&self, name: &str, typed: &Span) -> Completion {
        let first_line = self.declaration.lines().next().unwrap_or_default();
        Completion::new(name, self.kind, typed, first_line.trim_end_matches(" {"))
    }
}
