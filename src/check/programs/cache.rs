//! What has been compiled: each distinct text once, whichever pipelines and releases come to it.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex};

use foldhash::quality::RandomState;

use crate::glsl::{Compiler, Failure, Proven, Unit, Verdict};
use crate::sync::lock;

pub type Outcome = Result<Arc<Verdict>, Failure>;

/// Two hashes with secret seeds, which stand for texts that would fill the memory.
pub type Key = [u64; 2];

#[derive(Default)]
pub struct Cache {
    compiler: Compiler,
    proven: Proven,
    hashers: [RandomState; 2],
    verdicts: Mutex<HashMap<Key, Entry<Outcome>>>,
    /// The pairs of stages that can be previewed.
    previews: Mutex<HashMap<Key, Entry<()>>>,
    passed: Mutex<HashMap<Key, Entry<Arc<Passed>>>>,
}

/// A group of programs in which nothing was found.
pub struct Passed {
    pub pipelines: HashSet<String>,
    /// The text of each file that it drew on, the game's too, by its path from `assets/` on.
    pub texts: HashMap<String, Key>,
}

struct Entry<T> {
    value: T,
    /// Whether it has been asked for since the last sweep.
    is_used: bool,
}

impl Cache {
    /// One outcome for each of `units`.
    pub fn verdicts(&self, units: &[&Unit]) -> Vec<Outcome> {
        let keys = units.iter().map(|unit| self.key((&unit.text, unit.stage, unit.backend)));
        let keys: Vec<Key> = keys.collect();
        let (mut fresh, mut fresh_keys, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (&key, &unit) in keys.iter().zip(units) {
            if !lock(&self.verdicts).contains_key(&key) && seen.insert(key) {
                fresh.push(unit);
                fresh_keys.push(key);
            }
        }
        let outcomes = Verdict::of_all(&fresh, &self.compiler, &self.proven);
        let mut verdicts = lock(&self.verdicts);
        for (key, outcome) in fresh_keys.into_iter().zip(outcomes) {
            verdicts.insert(key, Entry { value: outcome.map(Arc::new), is_used: true });
        }
        keys.iter().map(|key| recall(&mut verdicts, key).unwrap_or(Err(Failure::NotRun))).collect()
    }

    /// Calls `attempt` unless it has succeeded for `subject` before. A failure is not kept, since it
    /// names files, and other files may come to the same text.
    pub fn preview(
        &self,
        subject: impl Hash,
        attempt: impl FnOnce() -> crate::Result<()>,
    ) -> crate::Result<()> {
        let key = self.key(subject);
        if recall(&mut lock(&self.previews), &key).is_none() {
            attempt()?;
            lock(&self.previews).insert(key, Entry { value: (), is_used: true });
        }
        Ok(())
    }

    pub fn passed(&self, group: &Key) -> Option<Arc<Passed>> {
        recall(&mut lock(&self.passed), group)
    }

    pub fn pass(&self, group: Key, passed: Arc<Passed>) {
        lock(&self.passed).insert(group, Entry { value: passed, is_used: true });
    }

    /// Ends one check. It forgets what may not hold the next time, and what a whole check did not use.
    pub fn sweep(&mut self, was_cut_short: bool) {
        self.compiler = Compiler::default();
        self.proven.forget_if_large();
        let is_wanted = |is_used: &mut bool| std::mem::take(is_used) || was_cut_short;
        lock(&self.verdicts).retain(|_, Entry { value, is_used }| {
            is_wanted(is_used) && matches!(value, Ok(_) | Err(Failure::Runaway))
        });
        lock(&self.previews).retain(|_, Entry { is_used, .. }| is_wanted(is_used));
        lock(&self.passed).retain(|_, Entry { is_used, .. }| is_wanted(is_used));
    }

    pub fn key(&self, subject: impl Hash) -> Key {
        self.hashers.each_ref().map(|hasher| hasher.hash_one(&subject))
    }
}

fn recall<T: Clone>(entries: &mut HashMap<Key, Entry<T>>, key: &Key) -> Option<T> {
    let entry = entries.get_mut(key)?;
    entry.is_used = true;
    Some(entry.value.clone())
}
