//! The file that a `#moj_import` names, in each era.

use std::sync::Arc;

use regex::{Captures, Match};

use crate::diagnostic::{Edit, SourceFile, Span};
use crate::game::{Dialect, Imports, Loader};
use crate::pack::{Id, is_legal_path};
use crate::{Diagnostic, Result, Rule};

const INCLUDES: &str = "assets/minecraft/shaders/include/";

pub struct Import {
    pub span: Span,
    /// What stands between the brackets or quotation marks.
    written: Span,
    /// The same, after the folder of the quoted import that led here.
    pub name: String,
    is_quoted: bool,
}

impl Import {
    /// `found` matched in the text of `file` from `start` on.
    pub fn new(file: &Arc<SourceFile>, found: &Captures, start: usize, prefix: &str) -> Self {
        let span = |part: Match| file.span(start + part.start()..start + part.end());
        let written = span(found.get(1).or(found.get(2)).unwrap_or(found.get_match()));
        Self {
            span: span(found.get_match()),
            name: format!("{prefix}{}", written.text()),
            written,
            is_quoted: found.get(1).is_some(),
        }
    }

    /// The directive as the game writes it into a comment, when it is not the first for its file.
    pub fn directive(&self) -> String {
        let [open, close] = if self.is_quoted { ['"', '"'] } else { ['<', '>'] };
        format!("#moj_import {open}{}{close}", self.written.text())
    }

    /// What the game puts before the names of the imports inside this one.
    pub fn inner_prefix(&self) -> &str {
        if self.is_quoted { folder_of(&self.name) } else { "" }
    }

    /// Up to 1.21.1 the stages of post effects, which lie in `shaders/program`, cannot import
    /// (`EffectProgram`).
    pub fn may_import(&self, stage_path: &str, rules: Imports) -> bool {
        rules.work_in_post_effects || !stage_path.contains("/shaders/program/")
    }

    /// The path from `assets/` on, when the stage file at `stage_path` leads to this import.
    pub fn path(&self, stage_path: &str, loader: &Loader) -> Result<String> {
        let rules = loader.imports;
        if !self.may_import(stage_path, rules) {
            let error =
                Rule::WrongDialect.error("a post effect's shaders cannot import before 1.21.2");
            return Err(error.hint("copy what the shader needs into it").into());
        }
        let path = import_path(&self.name, self.is_quoted, stage_path, loader);
        path.ok_or_else(|| self.why_malformed(rules).into())
    }

    fn why_malformed(&self, rules: Imports) -> Diagnostic {
        let written = self.written.text();
        let id = Id::parse(written).filter(|_| !self.is_quoted && written.contains(':'));
        match id {
            Some(id) if !rules.take_namespaces => {
                let error = Rule::MalformedImport.error("imports take no namespace before 1.21.2");
                if id.namespace != "minecraft" {
                    return error.hint(format!("move the file into `{INCLUDES}`"));
                }
                let title = format!("write `<{}>`, which later releases read too", id.path);
                error.fix(title, [Edit::new(self.written.clone(), &id.path)])
            }
            Some(_) => Rule::MalformedImport
                .error(format!("the game reads this import as `{}`", self.name))
                .note("inside a file that is imported as \"folder/file.glsl\", it puts that folder before every name")
                .hint("move this import to the shader itself, or import this file with `<...>`"),
            None => malformed(),
        }
    }
}

/// The path from `assets/` on of the file that an import of `name` means, where the stage file at
/// `stage_path` leads to it. `None` if the name is malformed.
pub fn import_path(
    name: &str,
    is_quoted: bool,
    stage_path: &str,
    loader: &Loader,
) -> Option<String> {
    // From 26.3 quotation marks mean the same as angle brackets (`GlslCompiler`).
    let is_relative = is_quoted && loader.dialect == Dialect::MojImport;
    if !is_relative && loader.imports.take_namespaces {
        return Id::parse(name).map(|id| id.file("shaders/include/", ""));
    }
    let folder = if is_relative { folder_of(stage_path) } else { INCLUDES };
    Some(normalized(&format!("{folder}{name}"))).filter(|path| is_legal_path(path))
}

pub fn malformed() -> Diagnostic {
    Rule::MalformedImport
        .error("this import does not name a file")
        .hint("write `<namespace:file.glsl>` in a-z, 0-9 and _-./, with no `>` later on the line")
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    // Java's `FilenameUtils.normalize` takes a backslash for a slash.
    for part in path.split(['/', '\\']) {
        match part {
            // The game works on the path below the namespace, which `..` cannot leave.
            ".." if parts.len() > 2 && parts.last() != Some(&"..") => drop(parts.pop()),
            "." | "" => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
