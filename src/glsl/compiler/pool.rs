//! The worker processes, each of which holds one of glslang's tables or the graphics driver.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;
use super::process::{Process, Role};

/// So many workers at their limit of memory stay within 1 GB.
const MAX_BUSY: usize = 3;
const MAX_IDLE: usize = 6;
/// How many jobs make it worth building a table once more, in another worker.
const JOBS_FOR_A_TABLE: usize = 150;

pub struct Pool {
    program: PathBuf,
    cores: usize,
    state: Mutex<State>,
    freed: Condvar,
}

#[derive(Default)]
struct State {
    /// The longest idle comes first.
    idle: Vec<Process>,
    busy: Vec<Role>,
    /// How many jobs each role has been asked for.
    demand: HashMap<Role, usize>,
}

impl Pool {
    pub fn new(program: &Path, cores: usize) -> Self {
        Self { program: program.into(), cores, state: Mutex::default(), freed: Condvar::new() }
    }

    /// Has a worker start on `role`, unless one has it.
    pub fn warm_up(&self, role: Role) {
        let mut state = lock(&self.state);
        if !state.busy.contains(&role) && state.idle.iter().all(|idle| idle.role != role) {
            // If it cannot start, the first job for it tells why.
            state.idle.extend(Process::start(&self.program, role));
        }
    }

    /// Waits for a worker that has `role`, and lends it to `work` for so many `jobs`.
    pub fn lend<T>(
        &self,
        role: Role,
        jobs: usize,
        work: impl FnOnce(&mut Process) -> T,
    ) -> io::Result<T> {
        let mut process = self.take(role, jobs)?;
        let result = work(&mut process);
        let mut state = lock(&self.state);
        if let Some(index) = state.busy.iter().position(|&busy| busy == role) {
            state.busy.remove(index);
        }
        state.idle.push(process);
        if state.idle.len() > MAX_IDLE {
            state.idle.remove(0);
        }
        self.freed.notify_all();
        Ok(result)
    }

    fn take(&self, role: Role, jobs: usize) -> io::Result<Process> {
        let mut state = lock(&self.state);
        *state.demand.entry(role).or_default() += jobs;
        let process = loop {
            if state.busy.len() < MAX_BUSY {
                if let Some(index) = state.idle.iter().rposition(|idle| idle.role == role) {
                    let mut process = state.idle.remove(index);
                    if process.is_alive() {
                        break process;
                    }
                    continue;
                }
                let running = state.busy.iter().filter(|&&busy| busy == role).count();
                if running < self.cores && state.demand[&role] >= running * JOBS_FOR_A_TABLE {
                    break Process::start(&self.program, role)?;
                }
            }
            state = self.freed.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        state.busy.push(role);
        Ok(process)
    }
}
