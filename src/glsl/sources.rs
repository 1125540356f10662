//! The shader files of a stack, each read at most once and within a budget.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::source::Source;
use crate::diagnostic::{SourceFile, Span};
use crate::game::Stage;
use crate::pack::Stack;
use crate::{Diagnostic, Result, Rule};

/// The most text that one release's shaders may come to, with their imports written out.
const MAX_BYTES: usize = 96 << 20;
/// The most tokens that all distinct variants of one release's shaders may come to.
const MAX_TOKENS: usize = 16_000_000;
/// Looking for what was meant goes through every file, so only so many missing files get it.
const MAX_ADVICE: usize = 200;

/// The shaders that one release finds in a stack of packs.
pub struct Sources<'a> {
    pub stack: &'a Stack,
    files: BTreeMap<String, Entry>,
    bytes: AtomicUsize,
    tokens: AtomicUsize,
    advised: AtomicUsize,
    changes_includes: OnceLock<bool>,
}

#[derive(Default)]
struct Entry {
    file: OnceLock<Result<Arc<SourceFile>>>,
    source: OnceLock<Result<Arc<Source>>>,
}

impl<'a> Sources<'a> {
    pub fn new(stack: &'a Stack) -> Self {
        let extensions = stack.release.loader.imports.extensions;
        let is_readable = |path: &String| {
            Stage::of_path(path).is_some() || extensions.iter().any(|end| path.ends_with(end))
        };
        let paths = stack.list("shaders/").into_iter().filter(is_readable);
        let files = paths.map(|path| (path, Entry::default())).collect();
        Self {
            stack,
            files,
            bytes: AtomicUsize::new(0),
            tokens: AtomicUsize::new(0),
            advised: AtomicUsize::new(0),
            changes_includes: OnceLock::new(),
        }
    }

    /// The stage files and includes, from `assets/` on.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| !path.ends_with(".json"))
    }

    /// Whether a pack could have a part in the stage file at `path`, told without reading it.
    pub(crate) fn may_be_touched(&self, path: &str) -> bool {
        !self.is_vanilla(path) || *self.changes_includes.get_or_init(|| self.changes_includes())
    }

    pub(crate) fn is_vanilla(&self, path: &str) -> bool {
        self.stack.find(path).is_some_and(|file| file.is_vanilla)
    }

    /// Whether a pack replaces or hides an include, which is all that the game's shaders import.
    fn changes_includes(&self) -> bool {
        let is_replaced = |path: &str| {
            !self.is_vanilla(path) && self.stack.find_all(path).any(|file| file.is_vanilla)
        };
        let mut known = self.stack.release.includes().map(|include| include_path(&include.name));
        known.any(|path| !self.is_vanilla(&path))
            || self.paths().filter(|path| path.ends_with(".glsl")).any(is_replaced)
    }

    pub(crate) fn file(&self, path: &str) -> Option<Result<Arc<SourceFile>>> {
        let read = || {
            let resource = self.stack.find(path).ok_or_else(|| self.missing_shader(path))?;
            self.spend(0, &resource.name())?;
            let file = resource.text()?;
            self.spend(file.text.len(), &file.name)?;
            Ok(file)
        };
        Some(self.files.get(path)?.file.get_or_init(read).clone())
    }

    /// Each file that has been read so far, with its path.
    pub(crate) fn files_read(&self) -> impl Iterator<Item = (&str, &Arc<SourceFile>)> {
        let files = self.files.iter();
        files.filter_map(|(path, entry)| Some((path.as_str(), entry.file.get()?.as_ref().ok()?)))
    }

    /// The source of the file at `path`, which `prepare` makes the first time.
    pub(super) fn source_with(
        &self,
        path: &str,
        prepare: impl FnOnce(Arc<SourceFile>) -> Result<Source>,
    ) -> Option<Result<&Arc<Source>>> {
        let make = || {
            let source = prepare(self.file(path).ok_or_else(|| self.missing_shader(path))??)?;
            self.spend(source.text.string.len(), &source.file.name)?;
            Ok(Arc::new(source))
        };
        Some(self.files.get(path)?.source.get_or_init(make).as_ref().map_err(Clone::clone))
    }

    pub(super) fn spend(&self, bytes: usize, file_name: &str) -> Result<()> {
        if self.bytes.fetch_add(bytes, Ordering::Relaxed) + bytes > MAX_BYTES {
            return Err(too_much(
                &format!("{} MiB with their imports", MAX_BYTES >> 20),
                file_name,
            ));
        }
        Ok(())
    }

    pub(super) fn spend_tokens(&self, tokens: usize, file_name: &str) -> Result<()> {
        if self.tokens.fetch_add(tokens, Ordering::Relaxed) + tokens > MAX_TOKENS {
            return Err(too_much(&format!("{} million tokens", MAX_TOKENS / 1_000_000), file_name));
        }
        Ok(())
    }

    pub(super) fn missing_shader(&self, path: &str) -> Diagnostic {
        self.advise(Rule::MissingShader.error(format!("there is no `{path}`")), path)
    }

    pub(super) fn missing_import(
        &self,
        name: &str,
        path: &str,
        span: Span,
        chain: &[Span],
    ) -> Diagnostic {
        let error = Rule::MissingImport
            .error(format!("cannot find the import `{name}`"))
            .at(span)
            .imported_at(chain.iter().cloned())
            .note(format!("the game looks for `{path}`"));
        self.advise(error, path)
    }

    fn advise(&self, error: Diagnostic, path: &str) -> Diagnostic {
        if let Some(meta) = self.stack.hider(path) {
            let span = error.span.clone().filter(|span| !span.file.is_vanilla);
            return error
                .at(span.unwrap_or(Span::of_file(&meta)))
                .hint(format!("the filter of `{meta}` hides it"));
        }
        if self.advised.fetch_add(1, Ordering::Relaxed) >= MAX_ADVICE {
            return error;
        }
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        if let Some(elsewhere) = self.paths().find(|known| known.rsplit('/').next() == Some(name)) {
            return error.hint(format!("there is `{elsewhere}`"));
        }
        let after = self.files.range::<str, _>((Bound::Included(folder), Bound::Unbounded));
        let beside = after.map_while(|(known, _)| known.strip_prefix(folder));
        error.suggest(name, beside.take(MAX_ADVICE))
    }
}

/// The path of the game's include that is called `name`.
pub(super) fn include_path(name: &str) -> String {
    format!("assets/minecraft/shaders/include/{name}.glsl")
}

/// With no span, all who hit the limit make one finding.
fn too_much(limit: &str, file_name: &str) -> crate::Error {
    let error = Rule::Limit.error(format!("the shaders come to more than {limit}"));
    error.note(format!("it was reached in `{file_name}`")).into()
}
