//! JSON as the game reads it: strict, after any byte order mark, with the last of a repeated key.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::diagnostic::SourceFile;
use crate::{Diagnostic, Result, Rule};

/// Reads a whole file.
pub fn parse<T: DeserializeOwned>(file: &Arc<SourceFile>, rule: Rule) -> Result<T> {
    let text = without_mark(file);
    let value: Value = serde_json::from_str(text).map_err(|cause| explain(file, rule, &cause))?;
    // Only an error from the text knows its place.
    T::deserialize(value).map_err(|cause| {
        explain(file, rule, &serde_json::from_str::<T>(text).err().unwrap_or(cause))
    })
}

/// Reads a file's first value, and ignores any text after it.
pub fn parse_first(file: &Arc<SourceFile>, rule: Rule) -> Result<Value> {
    Value::deserialize(&mut serde_json::Deserializer::from_str(without_mark(file)))
        .map_err(|cause| explain(file, rule, &cause))
}

fn without_mark(file: &SourceFile) -> &str {
    file.text.trim_start_matches('\u{feff}')
}

fn explain(file: &Arc<SourceFile>, rule: Rule, cause: &serde_json::Error) -> crate::Error {
    let text = without_mark(file);
    let lines = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let end = file.text.len() - text.len() + lines.map(str::len).sum::<usize>() + cause.column();
    let message = cause.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let error = Diagnostic { rule: Some(rule), ..Diagnostic::from_serde(message) }
        .at(file.span(end.saturating_sub(1)..end));
    match cause.is_data() {
        true => error.into(),
        false => error.hint("the game allows no comments, trailing commas or bare keys").into(),
    }
}

/// The game takes any number where it wants an integer, and drops the fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Int(pub i32);

impl<'de> Deserialize<'de> for Int {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(|number| Self(number as i32))
    }
}

/// A pair of Java patterns, either of which may be absent. They match anywhere in the text.
#[derive(Clone, Debug, Deserialize)]
pub struct IdPattern {
    namespace: Option<Pattern>,
    path: Option<Pattern>,
}

impl IdPattern {
    pub fn matches_namespace(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|pattern| pattern.matches(namespace))
    }

    pub fn matches_path(&self, path: &str) -> bool {
        self.path.as_ref().is_none_or(|pattern| pattern.matches(path))
    }

    /// Whether a pattern uses syntax that only Java has, such as look-around, or is not valid.
    pub fn is_unreadable(&self) -> bool {
        [&self.namespace, &self.path].into_iter().flatten().any(|pattern| pattern.0.is_none())
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
struct Pattern(Option<regex::Regex>);

impl Pattern {
    fn matches(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        Self(regex::RegexBuilder::new(&text).size_limit(1 << 17).build().ok())
    }
}
