//! glslang: in worker processes that can be killed or, where none are allowed, in this one.

#[allow(unsafe_code)]
mod glslang;
mod job;
mod pool;
mod process;
mod server;

use std::path::Path;
use std::process::ExitCode;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Duration;

pub use job::{Answer, Failure, Job, Message, Rules, Table};
use pool::Pool;
use process::{Process, Role};
use server::Request;

use crate::diagnostic::Span;
use crate::game::Releases;
use crate::sync::lock;
use crate::{Diagnostic, Rule};

/// The CPU time that shaders may take between them, past what is usual for their sizes.
const SPARE_TIME: Duration = Duration::from_secs(3);
/// What a shader still gets when others have used that up.
const LAST_SPARE_TIME: Duration = Duration::from_millis(250);
/// After so many shaders have failed or been slow on top of that, no more are compiled.
const MAX_STRIKES: usize = 8;
/// A long text with errors is compiled again in each variant, for a pack that fails anyway. So what
/// such texts have past the usual length may come to only so much.
const USUAL_BYTES: usize = 32 << 10;
const MAX_REFUSED_BYTES: usize = 4 << 20;
/// How many jobs go to a worker at once.
const BATCH: usize = 32;

static WORKERS: OnceLock<Pool> = OnceLock::new();

/// Has every shader from now on compiled by `program`, in processes that can be killed.
///
/// Valid GLSL can keep glslang busy for hours or make it swallow all memory, and some invalid GLSL
/// crashes it. With workers, each of those is a finding. Without them, glslang runs in this process
/// with no limit, which suits only packs that you trust.
///
/// `program` is the `skywright` binary of the same version, or any program whose `main` starts
/// with [`serve_as_worker`]. Only the first call counts.
///
/// ```no_run
/// use skywright::glsl::{serve_as_worker, use_workers};
///
/// fn main() -> std::io::Result<std::process::ExitCode> {
///     if let Some(code) = serve_as_worker() {
///         return Ok(code);
///     }
///     use_workers(&std::env::current_exe()?);
///     // Check packs here.
///     Ok(std::process::ExitCode::SUCCESS)
/// }
/// ```
pub fn use_workers(program: &Path) {
    WORKERS.get_or_init(|| Pool::new(program));
}

/// If this process was started by [`use_workers`], does that work and gives the code to exit with.
pub fn serve_as_worker() -> Option<ExitCode> {
    serve_as_worker_with(|_| Ok(()))
}

/// The same, for a program that also draws. `driver` tries some work on the graphics driver, which
/// can crash on a shader just as glslang can. Its first work is the empty text.
pub fn serve_as_worker_with(driver: fn(&str) -> Result<(), String>) -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|argument| argument == process::ARGUMENT)?;
    Some(if server::serve(driver).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Starts the workers that the game's own shaders for `releases` need, and returns at once.
pub fn warm_up(releases: Releases) {
    for release in releases.iter() {
        for backend in release.loader.backends {
            let version = release.loader.glsl_version;
            warm_up_table(Table { version, is_vulkan: backend.uses_shaderc() });
        }
    }
}

pub fn warm_up_table(table: Table) {
    if let Some(pool) = WORKERS.get() {
        pool.warm_up(Role::Glslang(table));
    }
}

/// Starts the worker for [`on_driver`], and returns at once.
pub fn warm_up_driver() {
    if let Some(pool) = WORKERS.get() {
        pool.warm_up(Role::Driver);
    }
}

/// What the function given to [`serve_as_worker_with`] makes of `work`, within 6 s of CPU time and
/// 448 MiB. `None` if there are no workers.
pub fn on_driver(work: &str) -> Option<Result<Result<(), String>, Failure>> {
    let outcome = WORKERS.get()?.lend(Role::Driver, |process| {
        process.ask(&Request::Drive(work.into()));
        process.outcome()
    });
    Some(outcome.unwrap_or_else(|cause| Err(Failure::of_start(&cause))))
}

/// Runs `work` on threads whose stacks hold glslang's deepest recursion.
pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // Some threads only wait for a worker.
    static THREADS: LazyLock<rayon::ThreadPool> =
        LazyLock::new(|| glslang::threads(glslang::cores().min(6) + 2));
    THREADS.install(work)
}

/// Runs jobs within one allowance of time, so that many slow shaders cost little more than one.
#[derive(Default)]
pub struct Compiler {
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    overtime: Duration,
    strikes: usize,
    refused_bytes: usize,
    /// Whether jobs that were done together have failed, so that all are now done apart.
    is_wary: bool,
}

impl Compiler {
    pub fn run(&self, job: Job) -> Result<Answer, Failure> {
        self.run_all(&[job]).pop().unwrap_or(Err(Failure::NotRun))
    }

    /// Gives one outcome for each job, in their order.
    pub fn run_all(&self, jobs: &[Job]) -> Vec<Result<Answer, Failure>> {
        let Some(pool) = WORKERS.get() else {
            return jobs.iter().map(|job| Ok(glslang::run(job))).collect();
        };
        let mut outcomes = Vec::with_capacity(jobs.len());
        while let rest @ [next, ..] = &jobs[outcomes.len()..] {
            let table = next.table();
            let count = rest.iter().take(BATCH).take_while(|job| job.table() == table).count();
            if self.spare().is_none() {
                outcomes.push(Err(Failure::NotRun));
                continue;
            }
            let run = |process: &mut Process| self.run_on(process, &rest[..count]);
            let answered = pool.lend(Role::Glslang(table), run).unwrap_or_else(|cause| {
                lock(&self.spent).strikes += 1;
                vec![Err(Failure::of_start(&cause))]
            });
            for (job, outcome) in rest.iter().zip(answered) {
                if outcome.as_ref().is_ok_and(|answer| !answer.errors.is_empty()) {
                    lock(&self.spent).refused_bytes += job.text.len().saturating_sub(USUAL_BYTES);
                }
                outcomes.push(outcome);
            }
        }
        outcomes
    }

    /// Gives the outcomes up to the first failure, or none if it is not known which job failed.
    fn run_on(&self, process: &mut Process, jobs: &[Job]) -> Vec<Result<Answer, Failure>> {
        let Some(spare) = self.spare() else { return vec![Err(Failure::NotRun)] };
        if jobs.len() > 1 && !lock(&self.spent).is_wary {
            process.ask(&Request::Together(jobs.into()));
            let answers = process.answers();
            lock(&self.spent).is_wary |= answers.is_none();
            return answers.into_iter().flatten().map(Ok).collect();
        }
        process.ask(&Request::Apart { jobs: jobs.into(), spare });
        let mut outcomes = Vec::new();
        while outcomes.len() < jobs.len() && outcomes.last().is_none_or(Result::is_ok) {
            let outcome = process.answer();
            let mut spent = lock(&self.spent);
            let overtime = match outcome {
                Ok((_, overtime)) => overtime,
                Err(Failure::Runaway) => spare,
                Err(_) => Duration::ZERO,
            };
            if outcome.is_err() || (spent.overtime >= SPARE_TIME && !overtime.is_zero()) {
                spent.strikes += 1;
            }
            spent.overtime += overtime;
            outcomes.push(outcome.map(|(answer, _)| answer));
        }
        outcomes
    }

    fn spare(&self) -> Option<Duration> {
        let spent = lock(&self.spent);
        let left = SPARE_TIME.saturating_sub(spent.overtime);
        let may_go_on = spent.strikes < MAX_STRIKES && spent.refused_bytes < MAX_REFUSED_BYTES;
        may_go_on.then_some(left.max(LAST_SPARE_TIME))
    }
}

impl Failure {
    fn of_start(cause: &std::io::Error) -> Self {
        Self::Crash(format!("its process could not start: {cause}"))
    }

    /// The finding about the stage file that is called `name`.
    pub fn explain(&self, name: &str) -> Diagnostic {
        match self {
            Self::Runaway => Rule::Limit
                .error(format!(
                    "compiling this shader takes more than {} s or {} MiB",
                    SPARE_TIME.as_secs(),
                    server::MAX_BYTES >> 20
                ))
                .at(Span::of_file(name))
                .hint("look for a huge array, or for constants that are built from one another"),
            Self::Crash(words) => Rule::CompilerCrash
                .error("glslang, the GLSL compiler, crashes on this shader")
                .at(Span::of_file(name))
                .note(format!("it ended with: {words}"))
                .hint("take out parts of the shader until you find the line that it trips over"),
            // With no span, all such shaders make one finding.
            Self::NotRun => Rule::Limit
                .error("some shaders were not compiled, since others kept the compiler too long"),
        }
    }
}
