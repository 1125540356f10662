//! Stale work is cancelled. Through the protocol, that would show only as a matter of time.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::background::Job;
use super::*;
use crate::pack::{META, Pack};

const METADATA: &str = r#"{"pack": {"description": "", "min_format": 75, "max_format": 88}}"#;
const STARS: &str = "assets/minecraft/shaders/core/stars.fsh";

fn games() -> Arc<Games> {
    Arc::new(Games::new(Options::default()))
}

#[test]
fn an_edit_makes_the_earlier_check_stale_and_its_findings_are_never_shown() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(META), METADATA).unwrap();
    let document = json!({ "uri": protocol::uri_of(&folder.path().join(STARS)) });
    let edit = json!({ "textDocument": document, "contentChanges": [{ "text": "" }] });
    let (sender, jobs) = mpsc::channel();
    let mut server = Server::new(games(), sender, |_| {});
    for method in ["textDocument/didOpen", "textDocument/didChange"] {
        server.notice(method, serde_json::from_value(edit.clone()).unwrap());
    }

    for (job, is_stale) in [(jobs.recv().unwrap(), true), (jobs.recv().unwrap(), false)] {
        assert_eq!(job.is_stale.load(Ordering::Relaxed), is_stale);
        server.checked(Checked { job, diagnostics: vec![Diagnostic::error("found")] });
        assert_eq!(server.outbox.is_empty(), is_stale);
    }
}

/// How many findings a broken shader gets, if its job goes stale as the check reads it.
fn findings(goes_stale: bool) -> usize {
    let is_stale = Arc::new(AtomicBool::new(false));
    let flag = is_stale.clone();
    let mut pack = Pack::default();
    pack.insert(META, METADATA);
    pack.insert_lazily(STARS.into(), move || {
        flag.store(goes_stale, Ordering::Relaxed);
        "#version 330\nvoid main() { oops; }".into()
    });
    let (sender, checked) = mpsc::channel();
    let jobs = background::start(games(), move |done| sender.send(done).unwrap());
    jobs.send(Job { root: PathBuf::new(), pack, is_stale }).unwrap();
    checked.recv().unwrap().diagnostics.len()
}

#[test]
fn a_check_that_goes_stale_stops_before_it_compiles() {
    assert_eq!([findings(false), findings(true)], [1, 0]);
}
