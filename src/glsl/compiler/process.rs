//! One worker process, as the program that started it sees it.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::job::{Answer, Failure, Table};
use super::server::{Reply, Request, send};

/// The argument that asks a program to be a worker.
pub const ARGUMENT: &str = "--compiler-worker";

/// The CPU time that building a table may take.
const TABLE_TIME: Duration = Duration::from_secs(10);

/// glslang spends an eighth of its time on page faults and small allocations. These have glibc grow
/// the heap in large steps of huge pages, and keep more freed blocks at hand.
const MALLOC_SETTINGS: &str =
    "glibc.malloc.top_pad=16777216:glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=4000";

/// What a worker has made ready, and so is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Glslang(Table),
    Driver,
}

pub struct Process {
    pub role: Role,
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// Reads standard error to its end, so that the process never waits on a full pipe.
    last_words: Option<JoinHandle<Option<String>>>,
    /// Whether the reply to its first request, which makes it ready, is still to be read.
    is_starting: bool,
}

impl Process {
    /// Returns at once, while the process makes itself ready.
    pub fn start(program: &Path, role: Role) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if cfg!(target_env = "gnu") && std::env::var_os("GLIBC_TUNABLES").is_none() {
            command.env("GLIBC_TUNABLES", MALLOC_SETTINGS);
        }
        #[cfg(windows)]
        {
            // Otherwise a program with no console would open one for each worker.
            const DETACHED_PROCESS: u32 = 8;
            std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
        }
        let mut child = command.spawn()?;
        let (Some(requests), Some(replies), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let last_words = Some(thread::Builder::new().spawn(|| last_line(errors))?);
        let replies = BufReader::new(replies);
        let mut process = Self { role, child, requests, replies, last_words, is_starting: true };
        process.ask(&match role {
            Role::Glslang(table) => {
                Request::Apart { jobs: vec![table.first_job()].into(), spare: TABLE_TIME }
            }
            Role::Driver => Request::Drive("".into()),
        });
        Ok(process)
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn ask(&mut self, request: &Request) {
        // A process that has ended is noticed by its missing reply.
        let _ = send(&mut self.requests, request);
    }

    /// The answer to the next job, with the spare time that it took. A failure ends the process.
    pub fn answer(&mut self) -> Result<(Answer, Duration), Failure> {
        match self.reply() {
            Some(Reply::Compiled { answer, overtime }) => Ok((answer, overtime)),
            other => Err(self.failure(other)),
        }
    }

    /// The answers to jobs that were done together. Without them, the process is ended.
    pub fn answers(&mut self) -> Option<Vec<Answer>> {
        if let Some(Reply::AllCompiled(answers)) = self.reply() {
            return Some(answers);
        }
        self.stop();
        None
    }

    /// What the driver made of its work. A failure ends the process.
    pub fn outcome(&mut self) -> Result<Result<(), String>, Failure> {
        match self.reply() {
            Some(Reply::Driven(outcome)) => Ok(outcome),
            other => Err(self.failure(other)),
        }
    }

    fn reply(&mut self) -> Option<Reply> {
        if std::mem::take(&mut self.is_starting) {
            self.reply()?;
        }
        let mut line = String::new();
        self.replies.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }

    fn failure(&mut self, reply: Option<Reply>) -> Failure {
        let status = self.stop();
        if let Some(Reply::Runaway) = reply {
            return Failure::Runaway;
        }
        let words = self.last_words.take().and_then(|reader| reader.join().ok()?);
        Failure::Crash(words.unwrap_or(status))
    }

    /// Gives how the process ended.
    fn stop(&mut self) -> String {
        let _ = self.child.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

fn last_line(errors: ChildStderr) -> Option<String> {
    let lines = BufReader::new(errors).split(b'\n').map_while(Result::ok);
    let last = lines.filter(|line| !line.trim_ascii().is_empty()).last()?;
    Some(String::from_utf8_lossy(last.trim_ascii()).into_owned())
}
