//! Checks packs on a thread of its own, so that the editor never waits for a compiler.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use super::games::Games;
use crate::Diagnostic;
use crate::check::{Checker, Finding, Options};
use crate::pack::Pack;

pub struct Job {
    pub root: PathBuf,
    pub pack: Pack,
    /// Set once the pack has changed again.
    pub is_stale: Arc<AtomicBool>,
}

pub struct Checked {
    pub job: Job,
    pub diagnostics: Vec<Diagnostic>,
}

/// The thread ends when the sender that this gives is dropped.
pub fn start(games: Arc<Games>, done: impl Fn(Checked) + Send + 'static) -> mpsc::Sender<Job> {
    let (sender, jobs) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let mut checker = Checker::default();
        for job in jobs {
            let diagnostics = check(&job, &mut checker, &games);
            done(Checked { job, diagnostics });
        }
    });
    sender
}

/// Stops early once the job is stale, and what it then gives is incomplete.
fn check(job: &Job, checker: &mut Checker, games: &Games) -> Vec<Diagnostic> {
    if job.is_stale.load(Ordering::Relaxed) {
        return Vec::new();
    }
    let options = Options { cancelled: job.is_stale.clone(), ..games.options_for(&job.pack) };
    let check = || checker.check(std::slice::from_ref(&job.pack), &options);
    match catch_unwind(AssertUnwindSafe(check)) {
        Ok(report) => report.findings.iter().map(Finding::explained).collect(),
        Err(_) => {
            *checker = Checker::default();
            vec![Diagnostic::error("the check stopped because of a bug in Skywright")]
        }
    }
}
