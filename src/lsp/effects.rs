//! Hover, completion and definitions in a post effect, and in the JSON of an old program.

use std::collections::BTreeMap;

use super::cursor::{Cursor, Definition, Language};
use super::protocol::{Completion, Kind};
use super::symbols::{Meaning, Symbols};
use super::view::View;
use crate::game::{PostFormat, Releases, Stage};
use crate::glsl::model::{Declaration, Storage};
use crate::pack::Id;
use crate::pack::json::{Json, Syntax};

pub struct EffectJson;

/// The files that the value of some key can name.
struct Named {
    /// Below a namespace.
    folder: &'static str,
    extension: &'static str,
}

impl Language for EffectJson {
    /// Shows the uniforms that the shader under the cursor has to be given.
    fn hover(&self, cursor: &Cursor) -> Option<String> {
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok()?;
        let value = root.at(cursor.offset);
        let name = value.string().ok()?;
        let mut symbols = Symbols::default();
        for view in &cursor.views {
            if let Some(path) = path_named_by(value, view) {
                symbols.add(name, Meaning::of_uniforms(view, &path), view.release());
            }
        }
        symbols.describe(name, cursor.releases())
    }

    fn completions(&self, cursor: &Cursor) -> Vec<Completion> {
        let typed = cursor.typed(|letter| letter.is_alphanumeric() || "_-./:".contains(letter));
        let is_in_string = cursor.file.text[..typed.range.start].ends_with('"');
        let Some(key) = cursor.json_key_before(&typed).filter(|_| is_in_string) else {
            return Vec::new();
        };
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok();
        let mut offers: BTreeMap<String, Releases> = BTreeMap::new();
        for view in &cursor.views {
            let values = match (key, &root) {
                ("target" | "output" | "intarget" | "outtarget", _) => targets(view, root.as_ref()),
                ("sampler_name", Some(root)) => sampler_names(view, root, cursor.offset),
                _ => Named::by(key, view).map(|named| named.all(view)).unwrap_or_default(),
            };
            for value in values {
                offers.entry(value).or_default().insert(view.release());
            }
        }
        let offer = |(value, releases)| Completion::new(value, Kind::Value, &typed, releases);
        offers.into_iter().map(offer).collect()
    }

    fn definition(&self, cursor: &Cursor) -> Option<Definition> {
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok()?;
        let value = root.at(cursor.offset);
        cursor.views.iter().find_map(|view| Definition::of_file(view, &path_named_by(value, view)?))
    }
}

impl Named {
    /// `None` if `key` names no file.
    fn by(key: &str, view: &View) -> Option<Self> {
        // Up to 1.21.1 a name has no namespace, and its folder goes without saying.
        let has_ids = view.release().loader.post.format != PostFormat::NamedPrograms;
        let extension = match key {
            "vertex" | "vertex_shader" => Stage::Vertex.extension(),
            "fragment" | "fragment_shader" => Stage::Fragment.extension(),
            "program" => ".json",
            "name" if !has_ids && view.path.contains("/shaders/post/") => ".json",
            _ => return None,
        };
        let folder = match view.path.contains("/shaders/core/") {
            _ if has_ids => "shaders/",
            true => "shaders/core/",
            false => "shaders/program/",
        };
        Some(Self { folder, extension })
    }

    /// The name of each such file.
    fn all(&self, view: &View) -> Vec<String> {
        let paths = view.stack.list(self.folder);
        let ids = paths.iter().filter_map(|path| Id::of_file(path, self.folder, self.extension));
        ids.map(|id| if self.folder == "shaders/" { id.to_string() } else { id.path }).collect()
    }
}

/// The path of the file that `value` names, if there is one.
fn path_named_by(value: &Json, view: &View) -> Option<String> {
    let named = Named::by(value.key_span().unquoted().text(), view)?;
    let path = Id::parse(value.string().ok()?)?.file(named.folder, named.extension);
    view.stack.find(&path).is_some().then_some(path)
}

/// The game's targets that this effect may use, and its own.
fn targets(view: &View, root: Option<&Json>) -> Vec<String> {
    let release = view.release();
    let id = Id::of_file(&view.path, release.loader.post.folder, ".json");
    let games = id.and_then(|id| release.effect_targets(&id.to_string()));
    let mut names: Vec<String> = games
        .iter()
        .flat_map(|names| names.iter())
        .filter_map(|name| Some(Id::parse(name)?.to_string()))
        .collect();
    let Some(own) = root.and_then(|root| root.get("targets")) else { return names };
    names.extend(own.entries().into_iter().flatten().map(|entry| entry.key.value.clone()));
    // Up to 1.21.1 they are a list of names, or of objects that have one.
    for target in own.list().into_iter().flatten() {
        names.extend(target.get("name").unwrap_or(target).string().map(String::from));
    }
    names
}

/// What the inputs of the pass at `offset` have to be called for its shaders to get them.
fn sampler_names(view: &View, root: &Json, offset: usize) -> Vec<String> {
    let passes = root.get("passes").and_then(|passes| passes.list().ok()).unwrap_or_default();
    let Some(pass) = passes.iter().find(|pass| pass.span.range.contains(&offset)) else {
        return Vec::new();
    };
    let stages = ["vertex_shader", "fragment_shader"].into_iter();
    let paths = stages.filter_map(|key| path_named_by(pass.get(key)?, view));
    // The game adds `Sampler` to the name (`PostPass`).
    let input_name = |global: &Declaration| {
        let name = global.name.strip_suffix("Sampler")?;
        (global.storage == Storage::Uniform).then(|| name.to_owned())
    };
    let mut names = Vec::new();
    for shader in paths.flat_map(|path| view.with_imports(&path)) {
        names.extend(shader.model.globals().filter_map(input_name));
    }
    names
}
