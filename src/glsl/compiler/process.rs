//! One worker process, as the program that started it sees it.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::job::{Answer, Failure, Job, Table};
use super::server::{Reply, Request, send};

/// The argument that asks a program to be a worker.
pub const ARGUMENT: &str = "--compiler-worker";

/// The CPU time that building a table may take.
const TABLE_TIME: Duration = Duration::from_secs(10);

pub struct Process {
    pub table: Table,
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// Whether the reply to its first job, which builds the table, is still to be read.
    is_starting: bool,
}

impl Process {
    /// Returns at once, while the process builds its table.
    pub fn start(program: &Path, table: Table) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(windows)]
        {
            // Otherwise a program with no console would open one for each worker.
            const DETACHED_PROCESS: u32 = 8;
            std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, replies) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let replies = BufReader::new(replies);
        let mut process = Self { table, child, requests, replies, is_starting: true };
        process.ask(&[table.first_job()], TABLE_TIME);
        Ok(process)
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn ask(&mut self, jobs: &[Job], spare: Duration) {
        // A process that has ended is noticed by its missing reply.
        let _ = send(&mut self.requests, &Request { jobs: jobs.into(), spare });
    }

    /// The answer to the next job, with the spare time that it took. A failure ends the process.
    pub fn answer(&mut self) -> Result<(Answer, Duration), Failure> {
        if std::mem::take(&mut self.is_starting) {
            self.answer()?;
        }
        let mut line = String::new();
        let reply =
            self.replies.read_line(&mut line).ok().and_then(|_| serde_json::from_str(&line).ok());
        match reply {
            Some(Reply::Done { answer, overtime }) => Ok((answer, overtime)),
            Some(Reply::Runaway) => {
                self.stop();
                Err(Failure::Runaway)
            }
            None => Err(Failure::Crash(self.last_words())),
        }
    }

    /// Gives how the process ended.
    fn stop(&mut self) -> String {
        let _ = self.child.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    fn last_words(&mut self) -> String {
        let status = self.stop();
        let mut log = Vec::new();
        if let Some(errors) = self.child.stderr.take() {
            let _ = errors.take(4096).read_to_end(&mut log);
        }
        let log = String::from_utf8_lossy(&log);
        log.lines().find(|line| !line.trim().is_empty()).map_or(status, String::from)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
