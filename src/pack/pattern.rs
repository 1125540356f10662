//! The patterns by which a pack's filter, or an atlas's, picks ids.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use super::json::Json;
use crate::Result;

/// A pair of Java patterns, either of which may be absent. They match anywhere in the text
/// (`IdentifierPattern`).
#[derive(Clone, Debug)]
pub struct IdPattern {
    namespace: Option<Pattern>,
    path: Option<Pattern>,
}

impl IdPattern {
    pub fn read(json: &Json) -> Result<Self> {
        let pattern =
            |json: &Json| Ok(Pattern { text: json.string()?.into(), compiled: OnceLock::new() });
        Ok(Self {
            namespace: json.optional("namespace", pattern)?,
            path: json.optional("path", pattern)?,
        })
    }

    pub fn matches_namespace(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|pattern| pattern.matches(namespace))
    }

    pub fn matches_path(&self, path: &str) -> bool {
        self.path.as_ref().is_none_or(|pattern| pattern.matches(path))
    }

    /// Whether a pattern uses syntax that only Java has, such as look-around, or is not valid.
    pub fn is_unreadable(&self) -> bool {
        self.namespace.iter().chain(&self.path).any(|pattern| pattern.regex().is_none())
    }
}

#[derive(Clone, Debug)]
struct Pattern {
    text: String,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    fn regex(&self) -> Option<&Regex> {
        let compile = || RegexBuilder::new(&self.text).size_limit(1 << 17).build().ok();
        self.compiled.get_or_init(compile).as_ref()
    }

    fn matches(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }
}
