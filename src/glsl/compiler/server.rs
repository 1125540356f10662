//! A worker's own side: it compiles what comes on standard input, and watches its own limits.

use std::borrow::Cow;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use super::job::{Answer, Job};
use super::{glslang, lock};

/// The most memory that a worker may hold.
pub const MAX_BYTES: usize = 256 << 20;
const POLL: Duration = Duration::from_millis(10);

/// One line of JSON, to which each job gets one line in reply.
#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    pub jobs: Cow<'a, [Job<'a>]>,
    /// The CPU time that the jobs may take between them, past what is usual for their sizes.
    pub spare: Duration,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Done {
        answer: Answer,
        overtime: Duration,
    },
    /// The job went past a limit, and the worker has ended.
    Runaway,
}

/// The process's CPU time at which the job at hand is given up. Time on the clock would also count
/// a pause by Ctrl-Z, a laptop's sleep, and other programs.
static DEADLINE: Mutex<Option<Duration>> = Mutex::new(None);

/// Returns when standard input ends, or when a job goes past a limit.
pub fn serve() -> io::Result<()> {
    let (started, starts) = mpsc::channel();
    thread::Builder::new().stack_size(glslang::STACK_BYTES).spawn(move || answer_all(&started))?;
    while starts.recv().is_ok() {
        loop {
            thread::sleep(POLL);
            starts.try_iter().for_each(drop);
            let guard = lock(&DEADLINE);
            let Some(deadline) = *guard else { break };
            let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            if cpu_time()? > deadline || memory > MAX_BYTES {
                // The lock is kept for good, so that the job cannot reply as well.
                std::mem::forget(guard);
                return send(&mut io::stdout(), &Reply::Runaway);
            }
        }
    }
    Ok(())
}

fn answer_all(started: &mpsc::Sender<()>) -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let Request { jobs, mut spare } = serde_json::from_str(&line?)?;
        for job in jobs.iter() {
            let due = cpu_time()? + usual_time(job);
            *lock(&DEADLINE) = Some(due + spare);
            let _ = started.send(());
            let answer = glslang::run(job);
            *lock(&DEADLINE) = None;
            let overtime = cpu_time()?.saturating_sub(due);
            spare = spare.saturating_sub(overtime);
            send(&mut io::stdout(), &Reply::Done { answer, overtime })?;
        }
    }
    Ok(())
}

/// Many times what an ordinary shader of this size takes, and more than a tick of Windows' clock.
fn usual_time(job: &Job) -> Duration {
    Duration::from_millis(40) + Duration::from_micros(2 * job.text.len() as u64)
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
