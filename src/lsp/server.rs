//! What the server does for each message.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use lsp_server::{Message, Notification};
use serde_json::{Value, json};

use super::background::{Checked, Job};
use super::cursor::{Cursor, Definition, Language};
use super::effects::EffectJson;
use super::findings::Findings;
use super::games::Games;
use super::metadata::Metadata;
use super::protocol::{Parameters, Range, markdown, path_of};
use super::settings::ProjectFile;
use super::shaders::Glsl;
use super::view::View;
use super::workspace::Workspace;
use super::{copies, project};
use crate::Result;
use crate::pack::META;
use crate::project::FILE_NAME;
use crate::watch::Watcher;

pub struct Server {
    games: Arc<Games>,
    jobs: mpsc::Sender<Job>,
    /// Called from another thread with the root of a pack that has changed on disk.
    changed: Arc<dyn Fn(PathBuf) + Send + Sync>,
    workspace: Workspace,
    /// By the root of a pack, or the path of a project file.
    findings: HashMap<PathBuf, Findings>,
    packs: HashMap<PathBuf, OpenPack>,
    /// What is to be sent to the editor.
    pub outbox: Vec<Message>,
}

/// A pack that has a document open.
struct OpenPack {
    /// The flag of its latest job.
    is_stale: Arc<AtomicBool>,
    /// Without one, the pack is still read anew when the editor saves.
    _watcher: Option<Watcher>,
}

pub fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "skywright", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["<", "\""] },
            "definitionProvider": true,
            "hoverProvider": true,
        },
    })
}

impl Server {
    pub fn new(
        games: Arc<Games>,
        jobs: mpsc::Sender<Job>,
        changed: impl Fn(PathBuf) + Send + Sync + 'static,
    ) -> Self {
        Self {
            games,
            jobs,
            changed: Arc::new(changed),
            workspace: Workspace::default(),
            findings: HashMap::new(),
            packs: HashMap::new(),
            outbox: Vec::new(),
        }
    }

    /// `None` for a method that we do not serve.
    pub fn answer(&mut self, method: &str, parameters: &Parameters) -> Option<Result<Value>> {
        let path = path_of(&parameters.text_document.uri).unwrap_or_default();
        let (language, cursor) = (language_of(&path), self.cursor(&path, parameters));
        Some(match method {
            "textDocument/codeAction" => {
                let actions = self.findings.values().flat_map(|findings| {
                    findings.code_actions(&path, parameters.range, &self.workspace)
                });
                Ok(actions.collect())
            }
            "textDocument/hover" => {
                let text = cursor.and_then(|cursor| language.hover(&cursor));
                Ok(text.map_or(Value::Null, |text| json!({ "contents": markdown(&text) })))
            }
            "textDocument/completion" => {
                let offers = cursor.iter().flat_map(|cursor| language.completions(cursor));
                Ok(offers.enumerate().map(|(place, offer)| offer.to_value(place)).collect())
            }
            "textDocument/definition" => {
                let found = cursor.and_then(|cursor| language.definition(&cursor));
                found.map_or(Ok(Value::Null), |definition| self.location(definition))
            }
            _ => return None,
        })
    }

    pub fn notice(&mut self, method: &str, mut parameters: Parameters) {
        let document = parameters.text_document;
        let Some(path) = path_of(&document.uri) else { return };
        // A document that is being closed still has to have its pack checked again.
        let old_root = self.workspace.root_of(&path);
        match (method, parameters.content_changes.pop()) {
            ("textDocument/didOpen", _) => self.workspace.put(&path, document.uri, document.text),
            ("textDocument/didChange", Some(change)) => {
                self.workspace.put(&path, document.uri, change.text);
            }
            ("textDocument/didSave", _) => {
                if let Some(root) = &old_root {
                    self.workspace.forget_listing(root);
                }
            }
            ("textDocument/didClose", _) => self.workspace.close(&path),
            _ => return,
        }
        if is_project(&path) {
            let open = self.workspace.document(&path);
            let diagnostics = open.map(|document| project::diagnostics(&document.file));
            self.publish(&path, Findings::new(diagnostics.unwrap_or_default(), &path));
        }
        if let Some(root) = self.workspace.root_of(&path).or(old_root) {
            self.check(&root);
        }
    }

    pub fn changed_on_disk(&mut self, root: &Path) {
        self.workspace.forget_listing(root);
        self.check(root);
    }

    pub fn checked(&mut self, Checked { job, diagnostics }: Checked) {
        if !job.is_stale.load(Ordering::Relaxed) {
            self.publish(&job.root, Findings::new(diagnostics, &job.root.join(META)));
        }
    }

    /// Gives up on any earlier check of the pack, and starts another if it is still open.
    fn check(&mut self, root: &Path) {
        if let Some(open) = self.packs.get(root) {
            open.is_stale.store(true, Ordering::Relaxed);
        }
        if !self.workspace.is_open(root) {
            self.packs.remove(root);
            self.workspace.forget_listing(root);
            return self.publish(root, Findings::default());
        }
        self.findings.entry(root.to_owned()).or_default().is_outdated = true;
        let open = self.packs.entry(root.to_owned()).or_insert_with(|| {
            let (changed, watched) = (self.changed.clone(), root.to_owned());
            let watcher = Watcher::new(&[root.to_owned()], move || changed(watched.clone()));
            OpenPack { is_stale: Arc::default(), _watcher: watcher.ok() }
        });
        open.is_stale = Arc::default();
        let is_stale = open.is_stale.clone();
        match self.workspace.pack(root) {
            // The thread that takes them lives as long as we do.
            Ok(pack) => _ = self.jobs.send(Job { root: root.to_owned(), pack, is_stale }),
            Err(error) => self.publish(root, Findings::new(vec![*error], &root.join(META))),
        }
    }

    /// Replaces all that was shown for `owner`.
    fn publish(&mut self, owner: &Path, findings: Findings) {
        let old = self.findings.remove(owner).unwrap_or_default();
        for path in old.paths().chain(findings.paths()).collect::<BTreeSet<_>>() {
            let parameters = findings.publication(path, &self.workspace);
            let method = "textDocument/publishDiagnostics".into();
            self.outbox.push(Notification::new(method, parameters).into());
        }
        self.findings.insert(owner.to_owned(), findings);
    }

    fn cursor(&mut self, path: &Path, parameters: &Parameters) -> Option<Cursor> {
        let document = self.workspace.document(path)?;
        let (file, home) = (document.file.clone(), document.home.clone());
        let views = home.and_then(|home| {
            let pack = self.workspace.pack(&home.root).ok()?;
            Some(View::all(&pack, &home.path, &self.games.beneath(&pack)))
        });
        let offset = parameters.position.offset_in(&file.text);
        Some(Cursor { file, offset, views: views.unwrap_or_default() })
    }

    fn location(&self, Definition { span, copy }: Definition) -> Result<Value> {
        let path = match copy {
            Some(copy) => copies::on_disk(&span.file, &copy)?,
            None => PathBuf::from(&span.file.name),
        };
        Ok(json!({ "uri": self.workspace.uri(&path), "range": Range::of(&span) }))
    }
}

fn language_of(path: &Path) -> &'static dyn Language {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("vsh" | "fsh" | "glsl") => &Glsl,
        _ if is_project(path) => &ProjectFile,
        _ if path.ends_with(META) => &Metadata,
        _ => &EffectJson,
    }
}

fn is_project(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == FILE_NAME)
}
