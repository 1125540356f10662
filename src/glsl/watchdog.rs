//! Notices a shader that keeps the compiler busy or makes it swallow memory.
//!
//! Valid GLSL can do both, as with constants that double in size, and glslang cannot be interrupted.
//! So a program that takes strangers' packs calls [`guard`], and exits when it is told to.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::diagnostic::Span;
use crate::{Diagnostic, Rule};

const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_GROWTH: usize = 512 << 20;
const POLL: Duration = Duration::from_millis(20);

static RUNNING: Mutex<Vec<Job>> = Mutex::new(Vec::new());
static GUARD: Mutex<Option<thread::Thread>> = Mutex::new(None);

struct Job {
    thread: ThreadId,
    name: String,
    since: Instant,
    /// The process's memory when the guard first saw the job.
    memory: Option<usize>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks this thread as compiling for as long as it lives.
pub(super) struct Running;

impl Running {
    pub fn new(name: &str) -> Self {
        let (thread, name) = (thread::current().id(), name.to_owned());
        lock(&RUNNING).push(Job { thread, name, since: Instant::now(), memory: None });
        lock(&GUARD).iter().for_each(thread::Thread::unpark);
        Self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        lock(&RUNNING).retain(|job| job.thread != thread::current().id());
    }
}

/// Calls `give_up` from a thread of its own if one shader takes 5 s or 512 MiB to compile.
pub fn guard(give_up: impl FnOnce(Diagnostic) + Send + 'static) {
    let watcher = thread::spawn(move || {
        loop {
            thread::sleep(POLL);
            if let Some(name) = runaway() {
                let message = format!(
                    "compiling this shader takes more than {} s or {} MiB",
                    MAX_TIME.as_secs(),
                    MAX_GROWTH >> 20
                );
                return give_up(Rule::Limit.error(message).at(Span::of_file(name)));
            }
            if lock(&RUNNING).is_empty() {
                thread::park();
            }
        }
    });
    *lock(&GUARD) = Some(watcher.thread().clone());
}

fn runaway() -> Option<String> {
    let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    lock(&RUNNING).iter_mut().find_map(|job| {
        let growth = memory.saturating_sub(*job.memory.get_or_insert(memory));
        (job.since.elapsed() > MAX_TIME || growth > MAX_GROWTH).then(|| job.name.clone())
    })
}
