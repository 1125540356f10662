//! One shader or JSON file, part of the way through a port.

use std::sync::Arc;

use serde_json::Value;

use crate::diagnostic::SourceFile;
use crate::game::Release;
use crate::glsl::Model;
use crate::pack::json::{Json, Syntax};
use crate::pack::{Stack, Vanilla};
use crate::rewrite::Rewrite;

#[derive(Clone, Debug)]
pub struct File {
    pub model: Arc<Model>,
    /// The author's files that it is made from. What is left to do is shown in those.
    pub origins: Vec<Arc<SourceFile>>,
}

impl File {
    /// A file that the port adds.
    pub fn new(text: impl Into<String>) -> Self {
        Self { model: Arc::new(Model::new(text)), origins: Vec::new() }
    }

    /// A file of the author's. GLSL also ends a line at a lone `\r`, which the rewrites do not.
    pub fn of_source(source: &Arc<SourceFile>) -> Self {
        let lines: Vec<String> =
            source.text.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
        Self { origins: vec![source.clone()], ..Self::new(lines.join("\r\n")) }
    }

    /// The file that `vanilla` has at `path`: the game's own, or our stand-in for it.
    pub fn of_game(vanilla: &Vanilla, path: &str) -> Option<Self> {
        Some(Self::new(Stack::new(&[], vanilla).find(path)?.text().ok()?.text.as_str()))
    }

    pub fn text(&self) -> &str {
        self.model.text()
    }

    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { origins: self.origins.clone(), ..Self::new(text) }
    }

    pub fn edited(&self, edit: impl FnOnce(&mut Rewrite)) -> Self {
        let mut rewrite = Rewrite::new(&self.model);
        edit(&mut rewrite);
        if rewrite.is_empty() { self.clone() } else { self.with_text(rewrite.finish()) }
    }

    /// `value`, with each entry of a list on one line, as the game lays its own files out.
    pub fn with_json(&self, value: &Value) -> Self {
        self.with_text(lay_out(value, "") + "\n")
    }

    /// Its value as JSON, or null if it cannot be read.
    pub fn json(&self) -> Value {
        let parsed = Json::parse(&SourceFile::new("", self.text()), Syntax::Any);
        parsed.map(|json| json.to_value()).unwrap_or_default()
    }
}

/// The game's file at `path` as our stand-ins have it.
pub fn stand_in(release: &'static Release, path: &str) -> Option<File> {
    File::of_game(&Vanilla::built_in(release), path)
}

fn lay_out(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}    ");
    let (items, [open, close]): (Vec<String>, _) = match value {
        Value::Array(items) => {
            (items.iter().map(|item| lay_out(item, &inner)).collect(), ["[", "]"])
        }
        Value::Object(entries) => {
            let entry = |(key, item): (&String, _)| {
                format!("{}: {}", Value::from(&**key), lay_out(item, &inner))
            };
            (entries.iter().map(entry).collect(), ["{", "}"])
        }
        plain => return plain.to_string(),
    };
    let line = items.join(", ");
    let is_long = line.len() > 160 || line.contains(['\n', '{']) || indent.is_empty();
    if is_long {
        format!("{open}\n{inner}{}\n{indent}{close}", items.join(&format!(",\n{inner}")))
    } else {
        format!("{open}{line}{close}")
    }
}
