//! Answers about the place of the cursor: hover, completion and definition.

use std::sync::Arc;

use serde_json::{Value, json};

use super::protocol::Range;
use super::symbols::{Meaning, Symbols, describe};
use super::view::View;
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Format, Release, Releases, Stage};
use crate::glsl::Model;
use crate::glsl::model::{Declaration, DirectiveKind, Import};
use crate::pack::json::{Json, Syntax};
use crate::pack::{Id, META};

pub struct Cursor {
    pub file: Arc<SourceFile>,
    pub offset: usize,
    /// Newest first. Empty for a file that is in no pack.
    pub views: Vec<View>,
}

/// Where something is declared, and for which release.
pub struct Definition {
    pub span: Span,
    /// Set for a file of the game's: its release, and its path from `assets/` on.
    pub games: Option<(&'static Release, String)>,
}

impl Cursor {
    pub fn hover(&self) -> Option<Value> {
        let text = if self.is_shader() { self.describe_code()? } else { self.describe_format()? };
        Some(json!({ "contents": { "kind": "markdown", "value": text } }))
    }

    pub fn completions(&self) -> Vec<Value> {
        if !self.is_shader() {
            return Vec::new();
        }
        let model = self.model();
        let typed = self.typed_import(&model);
        // `<` also asks for completions, and `.` leads to members that we do not know.
        let before = self.file.text[..self.offset].trim_end_matches(is_in_name);
        if typed.is_none() && before.ends_with(['<', '.']) {
            return Vec::new();
        }
        let symbols = match typed {
            Some(_) => Symbols::of_includes(&self.views),
            None => Symbols::of_code(&self.views),
        };
        let mut items = Vec::new();
        for (name, entries) in &symbols.0 {
            let releases: Releases = entries.iter().map(|entry| entry.releases).collect();
            let mut item = completion(name, &entries[0].meaning);
            item["detail"] = format!("{} ({releases})", first_line(&entries[0].meaning)).into();
            item["documentation"] =
                json!({ "kind": "markdown", "value": describe(entries, self.releases()) });
            if let Some(typed) = &typed {
                item["textEdit"] = json!({ "range": Range::of(typed), "newText": name });
            }
            items.push(item);
        }
        if typed.is_none() {
            let own = model.visible_at(model.token_from(self.offset));
            let own = own.filter(|own| !own.name.is_empty() && !symbols.0.contains_key(&own.name));
            items.extend(own.map(|own| completion(&own.name, &own_meaning(&model, own))));
        }
        items
    }

    pub fn definition(&self) -> Option<Definition> {
        if !self.is_shader() {
            return self.named_shader();
        }
        let model = self.model();
        let token = self.token(&model)?;
        if let Some(import) = import_at(&model, token) {
            return self.views.iter().find_map(|view| whole_file(view, &view.resolve(&import)?));
        }
        if let Some(declared) = model.definition(token) {
            let span = self.file.span(model.bytes(declared.token..declared.token + 1));
            return Some(Definition { span, games: None });
        }
        let name = model.word(token);
        self.views.iter().find_map(|view| {
            view.neighbours().iter().find_map(|shader| {
                let model = &shader.model;
                let declared = model.functions(name).next().or(model.global(name))?;
                let span = shader.file.span(model.bytes(declared.token..declared.token + 1));
                Some(Definition::new(span, view, &shader.path))
            })
        })
    }

    fn describe_code(&self) -> Option<String> {
        let model = self.model();
        let token = self.token(&model)?;
        if let Some(import) = import_at(&model, token) {
            let mut symbols = Symbols::default();
            for view in &self.views {
                if let Some(path) =
                    view.resolve(&import).filter(|path| view.stack.find(path).is_some())
                {
                    symbols.add("", Meaning::of_include(view, &path, import.path), view.release());
                }
            }
            return Some(describe(symbols.0.get("")?, self.releases()));
        }
        let declared = model.definition(token);
        // A local may hide one of the game's names.
        let symbols = match declared {
            Some(local) if !local.is_global => Symbols::default(),
            _ => Symbols::of_code(&self.views),
        };
        match symbols.0.get(model.word(token)) {
            Some(entries) => Some(describe(entries, self.releases())),
            None => Some(own_meaning(&model, declared?).code()),
        }
    }

    /// Says whose format a number in `pack.mcmeta` is.
    fn describe_format(&self) -> Option<String> {
        let root = Json::parse(&self.file, Syntax::Lenient).ok()?;
        let value = root.at(self.offset);
        let is_format = value.key_span().text().contains("format");
        let major =
            value.at_least(0).ok().filter(|_| is_format && self.file.name.ends_with(META))?;
        Some(Format::new(major, 0).explain())
    }

    /// The file that a post effect or a program's JSON names under the cursor.
    fn named_shader(&self) -> Option<Definition> {
        let root = Json::parse(&self.file, Syntax::Lenient).ok()?;
        let value = root.at(self.offset);
        let extension = match value.key_span().unquoted().text() {
            "vertex" | "vertex_shader" => Stage::Vertex.extension(),
            "fragment" | "fragment_shader" => Stage::Fragment.extension(),
            "program" | "name" => ".json",
            _ => return None,
        };
        let id = Id::parse(value.string().ok()?)?;
        self.views.iter().find_map(|view| {
            // Up to 1.21.1 the folder goes without saying.
            let folder =
                if view.path.contains("/core/") { "shaders/core/" } else { "shaders/program/" };
            ["shaders/", folder]
                .iter()
                .find_map(|folder| whole_file(view, &id.file(folder, extension)))
        })
    }

    /// What has been typed of an include's name, if the cursor is in one.
    fn typed_import(&self, model: &Model) -> Option<Span> {
        let token = model.token_from(self.offset).checked_sub(1)?;
        let directive = model.directive_at(token)?;
        let start = model.bytes(directive.arguments()).start;
        let typed = self.file.text.get(start..self.offset)?.strip_prefix(['<', '"'])?;
        let is_inside =
            directive.kind == DirectiveKind::Import && !typed.contains(['>', '"', '\n']);
        is_inside.then(|| self.file.span(start + 1..self.offset))
    }

    /// The token under the cursor, or the name that ends there.
    fn token(&self, model: &Model) -> Option<usize> {
        let is_at_name = self.file.text[self.offset..].starts_with(is_in_name);
        let ends_name = self.file.text[..self.offset].ends_with(is_in_name);
        model.token_at(self.offset - usize::from(ends_name && !is_at_name))
    }

    fn model(&self) -> Model {
        Model::new(self.file.text.as_str())
    }

    fn is_shader(&self) -> bool {
        Stage::of_path(&self.file.name).is_some() || self.file.name.ends_with(".glsl")
    }

    fn releases(&self) -> Releases {
        self.views.iter().map(View::release).collect()
    }
}

impl Definition {
    fn new(span: Span, view: &View, path: &str) -> Self {
        let games = span.file.is_vanilla.then(|| (view.release(), path.to_owned()));
        Self { span, games }
    }
}

fn whole_file(view: &View, path: &str) -> Option<Definition> {
    Some(Definition::new(view.stack.find(path)?.text().ok()?.span(0..0), view, path))
}

fn import_at(model: &Model, token: usize) -> Option<Import<'_>> {
    model.imports().find(|import| import.tokens.contains(&token))
}

fn own_meaning(model: &Model, declared: &Declaration) -> Meaning {
    Meaning::of(model, declared, String::new())
}

fn completion(name: &str, meaning: &Meaning) -> Value {
    json!({ "label": name, "kind": meaning.kind as u8, "detail": first_line(meaning) })
}

fn first_line(meaning: &Meaning) -> &str {
    meaning.declaration.lines().next().unwrap_or_default().trim_end_matches(" {")
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
