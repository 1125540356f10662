//! From a file's text to a tree with spans.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::syntax::{Syntax, loose_string, respell};
use super::{Content, Entry, Json, Located};
use crate::diagnostic::{Edit, SourceFile, Span};
use crate::{Diagnostic, Result};

impl Json {
    pub fn parse(file: &Arc<SourceFile>, syntax: Syntax) -> Result<Self> {
        let is_lenient = syntax.is_lenient();
        let options = ParseOptions {
            allow_loose_object_property_names: is_lenient,
            allow_trailing_commas: is_lenient,
            allow_single_quoted_strings: is_lenient,
            allow_comments: false,
            allow_missing_commas: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let respelled = respell(file, syntax)?;
        let parsed = jsonc_parser::parse_to_ast(&respelled, &CollectOptions::default(), &options)
            .map_err(|cause| explain(file, &cause))?;
        let Some(root) = parsed.value else {
            return Err(Diagnostic::error("the file is empty").at(file.span(0..0)).into());
        };
        Builder { file, respelled: &respelled }.build(root, 0..0)
    }
}

struct Builder<'a> {
    file: &'a Arc<SourceFile>,
    respelled: &'a str,
}

impl Builder<'_> {
    fn build(&self, value: ast::Value, key: Range<usize>) -> Result<Json> {
        let span = self.span_of(&value);
        let content = match value {
            ast::Value::NullKeyword(_) => Content::Null,
            ast::Value::BooleanLit(flag) => Content::Flag(flag.value),
            ast::Value::StringLit(string) if self.respelled[span.range.clone()] == *span.text() => {
                Content::Text(string.value.into_owned())
            }
            ast::Value::StringLit(_) => Content::Text(loose_string(span.unquoted().text())),
            ast::Value::NumberLit(_) => match span.text().parse() {
                Ok(number) => Content::Number(number),
                Err(_) => Content::Text(span.text().into()),
            },
            ast::Value::Array(array) => {
                let items = array.elements.into_iter().map(|item| self.build(item, key.clone()));
                let mut items = items.collect::<Result<Vec<_>>>()?;
                // Gson takes a comma at the end of a list to stand before a null.
                if let Some(comma) = self.trailing_comma(&span) {
                    items.push(Json { span: comma, key: key.clone(), content: Content::Null });
                }
                Content::List(items)
            }
            ast::Value::Object(object) => {
                if let Some(comma) = self.trailing_comma(&span) {
                    return Err(trailing_comma(comma).into());
                }
                let entries = object.properties.into_iter().map(|property| self.entry(property));
                Content::Object(entries.collect::<Result<_>>()?)
            }
        };
        Ok(Json { span, key, content })
    }

    fn entry(&self, property: ast::ObjectProp) -> Result<Entry> {
        let span = self.span_of(&property.name);
        let is_quoted = span.text().starts_with(['"', '\'']);
        let name = if is_quoted { property.name.into_string() } else { span.text().into() };
        let value = self.build(property.value, span.range.clone())?;
        Ok(Entry { key: Located { value: name, span }, value })
    }

    fn span_of(&self, node: &impl Ranged) -> Span {
        self.file.span(node.start()..node.end())
    }

    fn trailing_comma(&self, brackets: &Span) -> Option<Span> {
        let before = self.respelled[..brackets.range.end - 1].trim_end();
        before.ends_with(',').then(|| self.file.span(before.len() - 1..before.len()))
    }
}

fn explain(file: &Arc<SourceFile>, cause: &ParseError) -> Diagnostic {
    let span = file.span(cause.range().start..cause.range().end);
    if file.text.bytes().take(4).any(|byte| byte == 0) || file.text.starts_with("\u{fffd}\u{fffd}")
    {
        let error = Diagnostic::error("this file is saved as UTF-16, which the game cannot read");
        return error.at(Span::of_file(&file.name)).hint("save it as UTF-8");
    }
    let message = cause.kind().to_string().to_lowercase();
    let error = Diagnostic::error(format!("this is not JSON: {message}")).at(span.clone());
    match cause.kind() {
        ParseErrorKind::TrailingCommasNotAllowed if span.text() == "," => trailing_comma(span),
        ParseErrorKind::CommentsNotAllowed => {
            error.fix("remove the comment", [Edit::new(span, "")])
        }
        _ if file.text[span.range.start..].starts_with(['“', '”', '„']) => {
            error.hint("write straight quotes, `\"`, in place of a word processor's curly ones")
        }
        _ => error,
    }
}

fn trailing_comma(comma: Span) -> Diagnostic {
    let error = Diagnostic::error("this is not JSON: nothing follows this comma").at(comma.clone());
    error.fix("remove the comma", [Edit::new(comma, "")])
}
