//! A layer that is a function in GLSL, written by the user.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{SourceFile, Span};
use crate::glsl::Model;
use crate::glsl::model::{DirectiveKind, Storage};
use crate::rewrite::Rewrite;
use crate::{Diagnostic, Result};

const ENTRY: &str = "sky";
const PARAMETER_TYPES: [&str; 4] = ["vec3", "float", "float", "float"];
const SIGNATURE: &str = "vec4 sky(vec3 direction, float time, float age, float rain)";

/// GLSL that defines `vec4 sky(vec3 direction, float time, float age, float rain)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    file: Arc<SourceFile>,
}

impl Function {
    /// Refuses what would tie the text to one release. The compiler judges the rest.
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self> {
        let model = Model::new(&*file.text);
        let refuse = |tokens: Range<usize>, message: &str| {
            let error = Diagnostic::error(message).at(file.span(model.bytes(tokens)));
            Err(error.hint(format!("a layer gets all its values through `{SIGNATURE}`")).into())
        };
        if let Some(token) = model.tokens().find(|&token| model.word(token).contains('\u{a0}')) {
            let error = Diagnostic::error("GLSL does not allow a no-break space")
                .at(file.span(model.bytes(token..token + 1)));
            return Err(error.hint("web pages often use them; type the spaces here again").into());
        }
        for kind in [DirectiveKind::Version, DirectiveKind::Extension, DirectiveKind::Import] {
            if let Some(directive) = model.directives_of(kind).next() {
                let message = "a layer has to work on every release, so it cannot have this line";
                return refuse(directive.tokens.clone(), message);
            }
        }
        for global in model.globals() {
            if !matches!(global.storage, Storage::Plain | Storage::Const) {
                let message = "a layer can have no uniforms, inputs or outputs of its own";
                return refuse(global.token..global.token + 1, message);
            }
        }
        let Some(entry) = model.functions(ENTRY).next() else {
            let error = Diagnostic::error(format!("`{}` has no function `{ENTRY}`", file.name));
            return Err(error.hint(format!("define `{SIGNATURE}`")).into());
        };
        let types = entry.children.iter().map(|&parameter| model[parameter].ty.as_str());
        if entry.ty != "vec4" || !types.eq(PARAMETER_TYPES) {
            return refuse(
                entry.token..entry.token + 1,
                "`sky` has to take a `vec3` and three `float`s, and return a `vec4`",
            );
        }
        Ok(Self { file: file.clone() })
    }

    /// Its text as the layer at `index` in the shaders' table. Each global name gets a prefix, so
    /// that it clashes with no other shader's.
    pub(super) fn prefixed(&self, index: usize) -> String {
        let model = Model::new(&*self.file.text);
        let names: BTreeSet<_> = model.globals().map(|global| &global.name).collect();
        let mut rewrite = Rewrite::new(&model);
        for name in names {
            rewrite.rename(name, &prefixed_name(index, name));
        }
        rewrite.finish()
    }

    /// What its function is called after [`Self::prefixed`].
    pub(super) fn entry(index: usize) -> String {
        prefixed_name(index, ENTRY)
    }

    /// `error`, from a check of the pack, as one in the user's file if it arose there.
    pub(super) fn explain(&self, index: usize, error: &Diagnostic) -> Option<Diagnostic> {
        let span = self.source_of(index, error.span.as_ref()?)?;
        let unprefixed = |text: &String| text.replace(&prefixed_name(index, ""), "");
        Some(Diagnostic {
            notes: error.notes.iter().map(unprefixed).collect(),
            hints: error.hints.iter().map(unprefixed).collect(),
            ..Diagnostic::error(unprefixed(&error.message)).at(span)
        })
    }

    /// The compiler notices a missing `}` only in whatever follows the user's text.
    pub(super) fn unclosed_brace(&self) -> Option<Diagnostic> {
        let model = Model::new(&*self.file.text);
        let is_unclosed =
            |&token: &usize| model.word(token) == "{" && model.partner(token).is_none();
        let token = model.tokens().find(is_unclosed)?;
        let span = self.file.span(model.bytes(token..token + 1));
        Some(Diagnostic::error("this `{` is never closed").at(span))
    }

    /// The line of the user's file that `span`, in a generated file, was made from.
    fn source_of(&self, index: usize, span: &Span) -> Option<Span> {
        let prefixed = self.prefixed(index);
        let offset = span.range.start.checked_sub(span.file.text.find(&prefixed)?)?;
        let line = prefixed.get(..offset)?.matches('\n').count();
        let mut lines = self.file.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line).map(str::len).sum();
        let end = start + lines.next()?.trim_end().len();
        Some(self.file.span(start..end))
    }
}

fn prefixed_name(index: usize, name: &str) -> String {
    format!("sw_layer{index}_{name}")
}
