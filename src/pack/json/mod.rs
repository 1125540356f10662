//! JSON as the game reads it, with the place of every value.
//!
//! The methods follow the game's codecs (`JsonOps`): a null counts as absent, the last of a
//! repeated key wins, unknown keys are ignored, and no string passes for a number or a flag.

mod parse;
mod syntax;

use std::ops::{Deref, Range};

use serde_json::Value;

use super::Id;
use crate::diagnostic::{Edit, Span, nearest, quoted};
use crate::{Diagnostic, Error, Result};
pub use syntax::Syntax;

/// A value in a file.
#[derive(Clone, Debug)]
pub struct Json {
    pub span: Span,
    /// The nearest key that it stands under, by which messages name it.
    key: Range<usize>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Null,
    Flag(bool),
    Number(serde_json::Number),
    Text(String),
    List(Vec<Json>),
    Object(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Located<String>,
    pub value: Json,
}

/// Something that was read from a file, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Json {
    /// The value of `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Content::Object(entries) = &self.content else { return None };
        let entry = entries.iter().rfind(|entry| entry.key.value == key)?;
        Some(&entry.value).filter(|value| !value.is_null())
    }

    /// The innermost value that holds the byte at `offset`, or else this one.
    pub fn at(&self, offset: usize) -> &Self {
        let holds = |json: &&Self| (json.span.range.start..=json.span.range.end).contains(&offset);
        let inner = match &self.content {
            Content::List(items) => items.iter().find(holds),
            Content::Object(entries) => entries.iter().map(|entry| &entry.value).find(holds),
            _ => None,
        };
        inner.map_or(self, |inner| inner.at(offset))
    }

    pub fn require(&self, key: &str) -> Result<&Self> {
        let entries = self.entries()?;
        self.get(key).ok_or_else(|| {
            if let Some(null) = entries.iter().rfind(|entry| entry.key.value == key) {
                let error = Diagnostic::error(format!("`{key}` needs a value other than `null`"));
                return error.at(null.value.span.clone()).into();
            }
            let opening = self.span.file.span(self.span.range.start..self.span.range.start + 1);
            let error = Diagnostic::error(format!("`{key}` is missing")).at(opening);
            let is_misspelt = |entry: &&Entry| nearest(&entry.key, [key]).is_some();
            match entries.iter().find(is_misspelt) {
                Some(entry) => error.respell(entry.key.span.unquoted(), [key]).into(),
                None => error.into(),
            }
        })
    }

    /// What `read` makes of the value of `key`, if there is one.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.entries()?;
        self.get(key).map(read).transpose()
    }

    /// What `read` makes of each item of the list at `key`. A missing list is an empty one.
    pub fn each_of<'a, T>(
        &'a self,
        key: &str,
        read: impl FnMut(&'a Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.optional(key, |list| list.each(read))?.unwrap_or_default())
    }

    /// What `read` makes of each item of this list.
    pub fn each<'a, T>(&'a self, read: impl FnMut(&'a Self) -> Result<T>) -> Result<Vec<T>> {
        self.list()?.iter().map(read).collect()
    }

    pub fn list(&self) -> Result<&[Self]> {
        match &self.content {
            Content::List(items) => Ok(items),
            _ => Err(self.is_not("a list in `[` and `]`")),
        }
    }

    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.content {
            Content::Object(entries) => Ok(entries),
            _ => Err(self.is_not("an object in `{` and `}`")),
        }
    }

    pub fn string(&self) -> Result<&str> {
        match &self.content {
            Content::Text(text) => Ok(text),
            Content::Number(_) | Content::Flag(_) => {
                let quoted = Edit::new(self.span.clone(), format!("\"{}\"", self.span.text()));
                Err(self.is_not("a string").fix("put it in quotes", [quoted]).into())
            }
            _ => Err(self.is_not("a string")),
        }
    }

    /// A string, or a number or a flag as it is written (`GsonHelper.getAsString`).
    pub fn primitive(&self) -> Result<&str> {
        match &self.content {
            Content::Number(_) | Content::Flag(_) => Ok(self.span.text()),
            _ => self.string(),
        }
    }

    /// A string that has to be one of `known`.
    pub fn one_of(&self, known: &[&str]) -> Result<&str> {
        let text = self.string()?;
        if known.contains(&text) {
            return Ok(text);
        }
        let error = self.is_not(&format!("one of {}", quoted(known, known.len())));
        Err(error.respell(self.span.unquoted(), known.iter().copied()).into())
    }

    pub fn name(&self) -> Result<Located<String>> {
        Ok(self.locate(self.string()?.to_owned()))
    }

    pub fn id(&self) -> Result<Located<Id>> {
        self.name()?.to_id()
    }

    pub fn flag(&self) -> Result<bool> {
        match self.content {
            Content::Flag(flag) => Ok(flag),
            _ => Err(self.unquote_if(self.is_not("`true` or `false`"), Value::is_boolean)),
        }
    }

    pub fn number(&self) -> Result<f64> {
        match &self.content {
            Content::Number(number) => Ok(number.as_f64().unwrap_or_default()),
            _ => Err(self.unquote_if(self.is_not("a number"), Value::is_number)),
        }
    }

    /// The game takes any number where it wants an integer, and drops the fraction.
    pub fn int(&self) -> Result<i32> {
        Ok(self.number()? as i32)
    }

    pub fn at_least(&self, least: u32) -> Result<u32> {
        let number = u32::try_from(self.int()?).ok().filter(|number| *number >= least);
        number.ok_or_else(|| self.is_not(&format!("{least} or more")))
    }

    pub fn positive(&self) -> Result<u32> {
        self.at_least(1)
    }

    /// A list of exactly `count` numbers.
    pub fn numbers(&self, count: usize) -> Result<Vec<f64>> {
        match &self.content {
            Content::List(items) if items.len() == count => self.each(Self::number),
            _ => Err(self.is_not(&format!("a list of {count} numbers"))),
        }
    }

    /// A colour as one integer or as red, green, blue and alpha (`ExtraCodecs.ARGB_COLOR_CODEC`).
    pub fn color(&self) -> Result<[f32; 4]> {
        if let Ok(packed) = self.int() {
            let [alpha, red, green, blue] = packed.to_be_bytes();
            return Ok([red, green, blue, alpha].map(|level| f32::from(level) / 255.0));
        }
        let levels = self.numbers(4).map_err(|_| self.is_not("an integer or 4 numbers"))?;
        Ok(std::array::from_fn(|index| levels[index] as f32))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.content, Content::Object(_))
    }

    pub fn locate<T>(&self, value: T) -> Located<T> {
        Located { value, span: self.span.clone() }
    }

    /// The key that the value stands under, which suits a message better than many lines do.
    pub fn key_span(&self) -> Span {
        self.span.file.span(self.key.clone())
    }

    /// An error of the form "`width` has to be a number".
    pub fn is_not(&self, wanted: &str) -> Error {
        let key = self.key_span();
        let subject = match key.unquoted().text() {
            "" => "the file".into(),
            name if self.is_item() => format!("each item of `{name}`"),
            name => format!("`{name}`"),
        };
        let span = if self.span.text().contains('\n') { key } else { self.span.clone() };
        let error = Diagnostic::error(format!("{subject} has to be {wanted}")).at(span.clone());
        match span.text() {
            "," => error.fix("remove the comma", [Edit::new(span, "")]).into(),
            _ => error.into(),
        }
    }

    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Null => Value::Null,
            Content::Flag(flag) => Value::Bool(*flag),
            Content::Number(number) => Value::Number(number.clone()),
            Content::Text(text) => Value::String(text.clone()),
            Content::List(items) => items.iter().map(Self::to_value).collect(),
            Content::Object(entries) => entries
                .iter()
                .map(|entry| (entry.key.value.clone(), entry.value.to_value()))
                .collect(),
        }
    }

    fn is_item(&self) -> bool {
        self.span.file.text[self.key.end..self.span.range.start].contains('[')
    }

    /// Offers to drop the quotes round a string that would be right without them.
    fn unquote_if(&self, error: Error, is_right: impl Fn(&Value) -> bool) -> Error {
        let Content::Text(text) = &self.content else { return error };
        if !serde_json::from_str(text).is_ok_and(|value| is_right(&value)) {
            return error;
        }
        error.fix("remove the quotes", [Edit::new(self.span.clone(), text)]).into()
    }
}

impl Located<String> {
    pub fn to_id(&self) -> Result<Located<Id>> {
        let id = Id::try_from(self.value.clone())
            .map_err(|message| Diagnostic::error(message).at(self.span.clone()))?;
        Ok(Located { value: id, span: self.span.clone() })
    }
}

#[cfg(test)]
mod tests;
