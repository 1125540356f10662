//! glslang: in worker processes that can be killed or, where none are allowed, in this one.

mod allowance;
#[allow(unsafe_code)]
mod glslang;
mod job;
mod pool;
mod process;
mod server;

use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

pub use allowance::Compiler;
pub use job::{Answer, Failure, Job, Message, Rules, Table};
use pool::{Pool, WORKERS};
use process::Role;
use server::Request;

use crate::game::Releases;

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
