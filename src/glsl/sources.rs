//! The shader files of a stack, each read and split into tokens at most once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::lexer::Lexed;
use super::text::Text;
use super::{Unit, moj_import, preprocess};
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Backend, Dialect, Stage};
use crate::pack::{Id, Stack};
use crate::{Diagnostic, Result, Rule};

/// The most text that one release's shaders may come to, with their imports written out.
const MAX_BYTES: usize = 96 << 20;
/// The most tokens that all variants of one release's shaders may come to.
const MAX_TOKENS: usize = 25_000_000;

pub struct Sources<'a> {
    pub stack: &'a Stack,
    files: BTreeMap<String, Entry>,
    bytes: AtomicUsize,
    tokens: AtomicUsize,
}

#[derive(Default)]
struct Entry {
    file: OnceLock<Result<Arc<SourceFile>>>,
    source: OnceLock<Result<Arc<Source>>>,
}

/// A file as the compiler is given it.
#[derive(Debug)]
pub struct Source {
    pub file: Arc<SourceFile>,
    pub text: Text,
    pub lexed: Lexed,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Sources<'a> {
    pub fn new(stack: &'a Stack) -> Self {
        let mut paths = stack.list("shaders/");
        paths.retain(|path| path.ends_with(".glsl") || Stage::of_path(path).is_some());
        let files = paths.into_iter().map(|path| (path, Entry::default())).collect();
        Self { stack, files, bytes: 0.into(), tokens: 0.into() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// One stage of a pipeline, as `backend` compiles it with `defines`.
    pub fn unit(&self, id: &Id, stage: Stage, defines: &[&str], backend: Backend) -> Result<Unit> {
        let path = id.file("shaders/", stage.extension());
        let source = self.source(&path).ok_or_else(|| self.missing_shader(&path))??;
        preprocess::run(self, source, stage, defines, backend)
    }

    /// What the game's import pass has to say of the stage file at `path`, compiled or not.
    pub fn import_faults(&self, path: &str) -> Vec<Diagnostic> {
        match self.source(path) {
            Some(Ok(source)) => source.warnings.clone(),
            Some(Err(error)) => vec![*error],
            None => Vec::new(),
        }
    }

    pub(super) fn file(&self, path: &str) -> Option<Result<Arc<SourceFile>>> {
        let (entry, resource) = (self.files.get(path)?, self.stack.find(path)?);
        let read = || {
            self.spend(0, &Span::of_file(resource.name()))?;
            let file = resource.text()?;
            self.spend(file.text.len(), &file.span(0..0))?;
            Ok(file)
        };
        Some(entry.file.get_or_init(read).clone())
    }

    pub(super) fn source(&self, path: &str) -> Option<Result<&Arc<Source>>> {
        let entry = self.files.get(path)?;
        let prepare = || {
            let file = self.file(path).ok_or_else(|| self.missing_shader(path))??;
            let (text, warnings) = match self.stack.release.dialect {
                Dialect::MojImport => moj_import::expand(self, path, &file)?,
                Dialect::Include => (Text::of(&file), Vec::new()),
            };
            self.spend(text.string.len(), &file.span(0..0))?;
            Ok(Arc::new(Source { lexed: Lexed::new(&text.string), file, text, warnings }))
        };
        Some(entry.source.get_or_init(prepare).as_ref().map_err(Clone::clone))
    }

    pub(super) fn spend(&self, bytes: usize, blamed: &Span) -> Result<()> {
        let message =
            || format!("the shaders come to more than {} MiB with their imports", MAX_BYTES >> 20);
        spend(&self.bytes, bytes, MAX_BYTES, message, blamed)
    }

    pub(super) fn spend_tokens(&self, tokens: usize, blamed: &Span) -> Result<()> {
        let message =
            || format!("the shaders come to more than {} million tokens", MAX_TOKENS / 1_000_000);
        spend(&self.tokens, tokens, MAX_TOKENS, message, blamed)
    }

    fn missing_shader(&self, path: &str) -> Diagnostic {
        let error = Rule::MissingShader.error(format!("there is no `{path}`"));
        self.advise(error, path)
    }

    pub(super) fn missing_import(
        &self,
        name: &str,
        path: &str,
        span: Span,
        chain: &[Span],
    ) -> Diagnostic {
        let error = Rule::MissingImport.error(format!("cannot find the import `{name}`"));
        let error =
            chain.iter().fold(error.at(span), |error, it| error.note(format!("imported at {it}")));
        self.advise(error.note(format!("the game looks for `{path}`")), path)
    }

    fn advise(&self, error: Diagnostic, path: &str) -> Diagnostic {
        if let Some(meta) = self.stack.hider(path) {
            let span = error.span.clone().filter(|span| !span.file.is_vanilla);
            return error
                .at(span.unwrap_or(Span::of_file(&meta)))
                .hint(format!("the filter of `{meta}` hides it"));
        }
        let file_name = |path: &'_ str| path.rsplit('/').next().unwrap_or_default().to_owned();
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        match self.paths().find(|known| file_name(known) == name) {
            Some(elsewhere) => error.hint(format!("there is `{elsewhere}`")),
            None => {
                let beside =
                    self.paths().filter_map(|known| known.strip_prefix(folder)?.strip_prefix('/'));
                error.suggest(name, beside)
            }
        }
    }
}

fn spend(
    spent: &AtomicUsize,
    amount: usize,
    limit: usize,
    message: impl Fn() -> String,
    blamed: &Span,
) -> Result<()> {
    match spent.fetch_add(amount, Ordering::Relaxed) + amount <= limit {
        true => Ok(()),
        // With no span, all who hit the limit make one finding.
        false => Err(Rule::Limit
            .error(message())
            .note(format!("it was reached in `{}`", blamed.file.name))
            .into()),
    }
}
