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
const SIGNATURE: &str = "vec4 sky(vec3 direction, float time, float age, float rain)";

/// GLSL that defines `vec4 sky(vec3 direction, float time, float age, float rain)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    file_name: String,
    text: String,
}

impl Function {
    /// Refuses what would tie the text to one release. The compiler judges the rest.
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self> {
        let model = Model::new(&*file.text);
        let refuse = |tokens: Range<usize>, message: &str| {
            let error = Diagnostic::error(message).at(file.span(model.bytes(tokens)));
            Err(error.hint(format!("a layer gets all its values through `{SIGNATURE}`")).into())
        };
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
        if entry.ty != "vec4" || entry.children.len() != 4 {
            return refuse(
                entry.token..entry.token + 1,
                "`sky` takes four values and gives a `vec4`",
            );
        }
        Ok(Self { file_name: file.name.clone(), text: file.text.to_string() })
    }

    /// Its text as the layer at `index` in the shaders' table. Each global name gets a prefix, so
    /// that it clashes with no other shader's.
    pub(super) fn prefixed(&self, index: usize) -> String {
        let model = Model::new(self.text.as_str());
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

    /// The line of the user's file that `span`, in a generated file, was made from.
    pub(super) fn source_of(&self, index: usize, span: &Span) -> Option<Span> {
        let prefixed = self.prefixed(index);
        let offset = span.range.start.checked_sub(span.file.text.find(&prefixed)?)?;
        let line = prefixed.get(..offset)?.matches('\n').count();
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line).map(str::len).sum();
        let end = start + lines.next()?.trim_end().len();
        Some(SourceFile::new(&self.file_name, &self.text).span(start..end))
    }
}

fn prefixed_name(index: usize, name: &str) -> String {
    format!("sw_layer{index}_{name}")
}
