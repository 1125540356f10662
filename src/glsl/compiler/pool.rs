//! The worker processes, each of which holds one of glslang's tables.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

use super::job::Table;
use super::lock;
use super::process::Process;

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
    busy: Vec<Table>,
    /// How many jobs each table has been asked for.
    demand: HashMap<Table, usize>,
}

impl Pool {
    pub fn new(program: &Path, cores: usize) -> Self {
        Self { program: program.into(), cores, state: Mutex::default(), freed: Condvar::new() }
    }

    /// Has a worker start on `table`, unless one has it.
    pub fn warm_up(&self, table: Table) {
        let mut state = lock(&self.state);
        if !state.busy.contains(&table) && state.idle.iter().all(|idle| idle.table != table) {
            // If it cannot start, the first job for it tells why.
            state.idle.extend(Process::start(&self.program, table));
        }
    }

    /// Waits for a worker that has `table`, and lends it to `work` for so many `jobs`.
    pub fn lend<T>(
        &self,
        table: Table,
        jobs: usize,
        work: impl FnOnce(&mut Process) -> T,
    ) -> io::Result<T> {
        let mut process = self.take(table, jobs)?;
        let result = work(&mut process);
        let mut state = lock(&self.state);
        if let Some(index) = state.busy.iter().position(|&busy| busy == table) {
            state.busy.remove(index);
        }
        state.idle.push(process);
        if state.idle.len() > MAX_IDLE {
            state.idle.remove(0);
        }
        self.freed.notify_all();
        Ok(result)
    }

    fn take(&self, table: Table, jobs: usize) -> io::Result<Process> {
        let mut state = lock(&self.state);
        *state.demand.entry(table).or_default() += jobs;
        let process = loop {
            if state.busy.len() < MAX_BUSY {
                if let Some(index) = state.idle.iter().rposition(|idle| idle.table == table) {
                    let mut process = state.idle.remove(index);
                    if process.is_alive() {
                        break process;
                    }
                    continue;
                }
                let running = state.busy.iter().filter(|&&busy| busy == table).count();
                if running < self.cores && state.demand[&table] >= running * JOBS_FOR_A_TABLE {
                    break Process::start(&self.program, table)?;
                }
            }
            state = self.freed.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        state.busy.push(table);
        Ok(process)
    }
}
