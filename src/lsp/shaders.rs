//! Hover, completion and definitions in a shader.

use super::cursor::{Cursor, Definition, Language};
use super::protocol::Completion;
use super::symbols::{Meaning, Symbols};
use crate::diagnostic::Span;
use crate::glsl::Model;
use crate::glsl::model::{DirectiveKind, Import};

pub struct Glsl;

impl Language for Glsl {
    fn hover(&self, cursor: &Cursor) -> Option<String> {
        let model = Model::new(cursor.file.text.as_str());
        let token = token_at(cursor, &model)?;
        if let Some(import) = import_at(&model, token) {
            return describe_import(cursor, &import);
        }
        let declared = model.definition(token);
        let as_declared = declared.map(|declared| Meaning::of(&model, declared, "").code());
        // A local may hide one of the game's names.
        if declared.is_some_and(|declared| !declared.is_global) {
            return as_declared;
        }
        let symbols = Symbols::of_code(&cursor.views);
        symbols.describe(model.word(token), cursor.releases()).or(as_declared)
    }

    fn completions(&self, cursor: &Cursor) -> Vec<Completion> {
        let model = Model::new(cursor.file.text.as_str());
        if let Some(typed) = typed_import(cursor, &model) {
            return Symbols::of_includes(&cursor.views).completions(&typed, cursor.releases());
        }
        // `<` and `"` also ask for completions, and `.` leads to members that we do not know.
        if cursor.text_before().trim_end_matches(is_in_name).ends_with(['<', '"', '.']) {
            return Vec::new();
        }
        let typed = cursor.typed(is_in_name);
        let symbols = Symbols::of_code(&cursor.views);
        let mut completions = symbols.completions(&typed, cursor.releases());
        for own in model.visible_at(model.token_from(cursor.offset)) {
            if !own.name.is_empty() && !symbols.has(&own.name) {
                completions.push(Meaning::of(&model, own, "").completion(&own.name, &typed));
            }
        }
        completions
    }

    fn definition(&self, cursor: &Cursor) -> Option<Definition> {
        let model = Model::new(cursor.file.text.as_str());
        let token = token_at(cursor, &model)?;
        if let Some(import) = import_at(&model, token) {
            let mut views = cursor.views.iter();
            return views.find_map(|view| Definition::of_file(view, &view.resolve(&import)?));
        }
        if let Some(declared) = model.definition(token) {
            let span = cursor.file.span(model.bytes(declared.token..declared.token + 1));
            return Some(Definition { span, copy: None });
        }
        let name = model.word(token);
        cursor.views.iter().find_map(|view| {
            view.neighbours().iter().find_map(|shader| {
                let model = &shader.model;
                let declared = model.functions(name).next().or(model.global(name))?;
                let span = shader.file.span(model.bytes(declared.token..declared.token + 1));
                Some(Definition::new(span, view, &shader.path))
            })
        })
    }
}

fn describe_import(cursor: &Cursor, import: &Import) -> Option<String> {
    let mut symbols = Symbols::default();
    for view in &cursor.views {
        if let Some(path) = view.resolve(import)
            && view.stack.find(&path).is_some()
        {
            symbols.add(import.path, Meaning::of_include(view, &path, import.path), view.release());
        }
    }
    symbols.describe(import.path, cursor.releases())
}

/// What has been typed of an include's name, if the cursor is in one.
fn typed_import(cursor: &Cursor, model: &Model) -> Option<Span> {
    let token = model.token_from(cursor.offset).checked_sub(1)?;
    let directive = model.directive_at(token)?;
    let start = model.bytes(directive.arguments()).start;
    let typed = cursor.text_before().get(start..)?.strip_prefix(['<', '"'])?;
    let is_inside = directive.kind == DirectiveKind::Import && !typed.contains(['>', '"', '\n']);
    is_inside.then(|| cursor.file.span(start + 1..cursor.offset))
}

/// The token under the cursor, or the name that ends there.
fn token_at(cursor: &Cursor, model: &Model) -> Option<usize> {
    let is_at_name = cursor.file.text[cursor.offset..].starts_with(is_in_name);
    let ends_name = cursor.text_before().ends_with(is_in_name);
    model.token_at(if ends_name && !is_at_name { cursor.offset - 1 } else { cursor.offset })
}

fn import_at(model: &Model, token: usize) -> Option<Import<'_>> {
    model.imports().find(|import| import.tokens.contains(&token))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
