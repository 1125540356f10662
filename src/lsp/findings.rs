//! Diagnostics and their fixes, as an editor takes them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::protocol::Range;
use super::workspace::Workspace;
use crate::Diagnostic;
use crate::diagnostic::{Fix, Severity, Span};

/// No one reads more in one file, and editors slow down.
const MAX_IN_A_FILE: usize = 200;

/// The diagnostics of one pack or project, by the file that each is shown in.
#[derive(Default)]
pub struct Findings {
    files: BTreeMap<PathBuf, Vec<Placed>>,
    /// Whether the text has changed since, so that the edits of the fixes no longer fit.
    pub is_outdated: bool,
}

struct Placed {
    range: Range,
    diagnostic: Diagnostic,
}

impl Findings {
    /// What has no place in the user's files is shown at the top of `fallback`.
    pub fn new(diagnostics: Vec<Diagnostic>, fallback: &Path) -> Self {
        let mut findings = Self::default();
        for diagnostic in diagnostics {
            let Diagnostic { span, trace, labels, .. } = &diagnostic;
            let mut spans = span.iter().chain(trace).chain(labels.iter().map(|label| &label.span));
            let (path, range) = match spans.find(|span| !span.file.is_vanilla) {
                Some(span) => (path_of(span).to_owned(), Range::of(span)),
                None => (fallback.to_owned(), Range::default()),
            };
            let in_file = findings.files.entry(path).or_default();
            if in_file.len() < MAX_IN_A_FILE {
                in_file.push(Placed { range, diagnostic });
            }
        }
        findings
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    /// The parameters of `textDocument/publishDiagnostics`.
    pub fn publication(&self, path: &Path, workspace: &Workspace) -> Value {
        let diagnostics = self.of_file(path).iter().map(|placed| placed.to_value(workspace));
        json!({ "uri": workspace.uri(path), "diagnostics": diagnostics.collect::<Value>() })
    }

    /// A quick fix for each cure of each diagnostic on the lines of `range`.
    pub fn code_actions(&self, path: &Path, range: Range, workspace: &Workspace) -> Vec<Value> {
        let current = if self.is_outdated { &[] } else { self.of_file(path) };
        let mut actions = Vec::new();
        for placed in current.iter().filter(|placed| placed.range.shares_a_line_with(range)) {
            let fixes = placed.diagnostic.fixes.iter().filter(|fix| can_be_applied(fix));
            actions.extend(fixes.enumerate().map(|(index, fix)| {
                json!({
                    "title": fix.title,
                    "kind": "quickfix",
                    "isPreferred": index == 0,
                    "diagnostics": [placed.to_value(workspace)],
                    "edit": { "changes": changes(fix, workspace) },
                })
            }));
        }
        actions
    }

    fn of_file(&self, path: &Path) -> &[Placed] {
        self.files.get(path).map_or(&[], Vec::as_slice)
    }
}

impl Placed {
    fn to_value(&self, workspace: &Workspace) -> Value {
        let diagnostic = &self.diagnostic;
        let labels = diagnostic.labels.iter().map(|label| (&label.span, label.text.as_str()));
        let imports = diagnostic.trace.iter().map(|import| (import, "imported here"));
        let own = labels.chain(imports).filter(|(span, _)| !span.file.is_vanilla);
        let related = own.map(|(span, text)| {
            let location = json!({ "uri": workspace.uri(path_of(span)), "range": Range::of(span) });
            json!({ "location": location, "message": text })
        });
        let severity = match diagnostic.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Note => 3,
        };
        let mut value = json!({
            "range": self.range,
            "severity": severity,
            "source": "skywright",
            "message": diagnostic.full_text(),
            "relatedInformation": related.collect::<Value>(),
        });
        if let Some(rule) = diagnostic.rule {
            value["code"] = rule.name().into();
        }
        value
    }
}

/// The game's files cannot be edited, and a byte order mark is no part of an editor's text.
fn can_be_applied(fix: &Fix) -> bool {
    fix.edits.iter().all(|edit| !edit.span.file.is_vanilla && edit.span.text() != "\u{feff}")
}

fn changes(fix: &Fix, workspace: &Workspace) -> BTreeMap<String, Vec<Value>> {
    let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for edit in &fix.edits {
        let change = json!({ "range": Range::of(&edit.span), "newText": edit.text });
        changes.entry(workspace.uri(path_of(&edit.span))).or_default().push(change);
    }
    changes
}

fn path_of(span: &Span) -> &Path {
    Path::new(&span.file.name)
}
