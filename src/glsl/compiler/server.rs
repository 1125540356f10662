//! A worker's own side: it compiles what comes on standard input, and watches its own limits.

use std::borrow::Cow;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::glslang::{self, cores};
use super::job::{Answer, Job};
use crate::sync::lock;

/// The most memory that a worker may hold as it compiles.
pub const MAX_BYTES: usize = 256 << 20;
/// A software driver holds about 120 MB before it has compiled anything.
const DRIVER_BYTES: usize = 448 << 20;
const DRIVER_TIME: Duration = Duration::from_secs(6);
const MAX_THREADS: usize = 4;
/// A job in an uncommon version of GLSL first has its table built.
const TIME_FOR_A_TABLE: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(10);

/// One line of JSON, to which each piece of work gets one line in reply.
#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// Jobs to do side by side, in the time that is usual for them. They get one reply.
    Together(Cow<'a, [Job<'a>]>),
    /// Jobs to do one by one, so that a failure names its job.
    Apart {
        jobs: Cow<'a, [Job<'a>]>,
        /// The CPU time that the jobs may take between them, past what is usual for their sizes.
        spare: Duration,
    },
    /// Work for the graphics driver, which only the [`Driver`] function can read.
    Drive(Cow<'a, str>),
}

/// Tries something on the graphics driver, and gives its complaint if it has one.
pub type Driver = fn(&str) -> Result<(), String>;

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Compiled {
        answer: Answer,
        overtime: Duration,
    },
    AllCompiled(Vec<Answer>),
    Driven(Result<(), String>),
    /// The work went past a limit, and the worker has ended.
    Runaway,
}

/// When the work at hand is given up.
#[derive(Clone, Copy)]
struct Limits {
    /// In the process's CPU time. Time on the clock would also count a pause by Ctrl-Z, a laptop's
    /// sleep, and other programs.
    deadline: Duration,
    bytes: usize,
}

static LIMITS: Mutex<Option<Limits>> = Mutex::new(None);

/// Returns when standard input ends, or when some work goes past a limit.
pub fn serve(driver: Driver) -> io::Result<()> {
    let (started, starts) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(glslang::STACK_BYTES);
    builder.spawn(move || answer_all(driver, &started))?;
    while starts.recv().is_ok() {
        loop {
            thread::sleep(POLL);
            starts.try_iter().for_each(drop);
            let guard = lock(&LIMITS);
            let Some(Limits { deadline, bytes }) = *guard else { break };
            let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            if cpu_time()? > deadline || memory > bytes {
                // The lock is kept for good, so that the work cannot reply as well.
                std::mem::forget(guard);
                return send(&mut io::stdout(), &Reply::Runaway);
            }
        }
    }
    Ok(())
}

fn answer_all(driver: Driver, started: &mpsc::Sender<()>) -> io::Result<()> {
    let threads = glslang::threads(cores().min(MAX_THREADS));
    for line in io::stdin().lock().lines() {
        match serde_json::from_str(&line?)? {
            Request::Together(jobs) => {
                let usual: Duration = jobs.iter().map(usual_time).sum();
                let deadline = cpu_time()? + usual + TIME_FOR_A_TABLE;
                let compile = || threads.install(|| jobs.par_iter().map(glslang::run).collect());
                let answers = watched(Limits { deadline, bytes: MAX_BYTES }, started, compile);
                send(&mut io::stdout(), &Reply::AllCompiled(answers))?;
            }
            Request::Apart { jobs, mut spare } => {
                for job in jobs.iter() {
                    let due = cpu_time()? + usual_time(job);
                    let limits = Limits { deadline: due + spare, bytes: MAX_BYTES };
                    let answer = watched(limits, started, || glslang::run(job));
                    let overtime = cpu_time()?.saturating_sub(due);
                    spare = spare.saturating_sub(overtime);
                    send(&mut io::stdout(), &Reply::Compiled { answer, overtime })?;
                }
            }
            Request::Drive(work) => {
                let limits = Limits { deadline: cpu_time()? + DRIVER_TIME, bytes: DRIVER_BYTES };
                let outcome = watched(limits, started, || driver(&work));
                send(&mut io::stdout(), &Reply::Driven(outcome))?;
            }
        }
    }
    Ok(())
}

fn watched<T>(limits: Limits, started: &mpsc::Sender<()>, work: impl FnOnce() -> T) -> T {
    *lock(&LIMITS) = Some(limits);
    let _ = started.send(());
    let result = work();
    *lock(&LIMITS) = None;
    result
}

/// Several times what an ordinary shader of this size takes, and more than a tick of Windows' clock.
fn usual_time(job: &Job) -> Duration {
    Duration::from_millis(40) + Duration::from_micros(job.text.len() as u64)
}

fn cpu_time() -> io::Result<Duration> {
    Ok(ProcessTime::try_now()?.as_duration())
}

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}
