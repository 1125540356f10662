//! The worker processes, each of which holds one of glslang's tables or the graphics driver.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};

use super::process::{Process, Role};
use crate::sync::lock;

/// So many workers at their limit of memory stay within 1 GB.
const MAX_BUSY: usize = 3;

/// Unset unless the program has asked for workers.
pub static WORKERS: OnceLock<Pool> = OnceLock::new();

pub struct Pool {
    program: PathBuf,
    state: Mutex<State>,
    freed: Condvar,
}

/// There is at most one worker for each role.
#[derive(Default)]
struct State {
    idle: Vec<Process>,
    busy: Vec<Role>,
}

impl Pool {
    pub fn new(program: &Path) -> Self {
        Self { program: program.into(), state: Mutex::default(), freed: Condvar::new() }
    }

    /// Starts the worker for `role`, unless there is one.
    pub fn warm_up(&self, role: Role) {
        let mut state = lock(&self.state);
        if !state.busy.contains(&role) && state.idle.iter().all(|idle| idle.role != role) {
            // If it cannot start, the first job for it tells why.
            state.idle.extend(Process::start(&self.program, role));
        }
    }

    /// Waits for the worker for `role`, and lends it to `work`.
    pub fn lend<T>(&self, role: Role, work: impl FnOnce(&mut Process) -> T) -> io::Result<T> {
        let mut process = self.take(role)?;
        let result = work(&mut process);
        let mut state = lock(&self.state);
        state.busy.retain(|&busy| busy != role);
        state.idle.push(process);
        self.freed.notify_all();
        Ok(result)
    }

    fn take(&self, role: Role) -> io::Result<Process> {
        let must_wait =
            |state: &mut State| state.busy.len() >= MAX_BUSY || state.busy.contains(&role);
        let waited = self.freed.wait_while(lock(&self.state), must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.idle.retain_mut(Process::is_alive);
        let process = match state.idle.iter().position(|idle| idle.role == role) {
            Some(index) => state.idle.remove(index),
            None => Process::start(&self.program, role)?,
        };
        state.busy.push(role);
        Ok(process)
    }
}
