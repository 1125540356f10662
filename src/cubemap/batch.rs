//! Runs heavy work in parallel, but never more of it at once than a bound on memory allows.

use rayon::prelude::*;

use crate::Result;

/// The most bytes of pixels to work on at once. Anything heavier has a batch to itself.
const MAX_BYTES: u64 = 256 << 20;

/// The outcome of `work` on each of `items`, which takes so many `bytes`, or else the first failure.
///
/// Batches stand in for a semaphore, which could block a thread on work that it has itself put aside.
pub fn map<T: Sync, U: Send>(
    items: &[T],
    bytes: impl Fn(&T) -> u64 + Send + Sync,
    work: impl Fn(&T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    if let [only] = items {
        return Ok(vec![work(only)?]);
    }
    let weights: Vec<_> = items.par_iter().map(bytes).collect();
    let mut done = Vec::new();
    while done.len() < items.len() {
        let count = batch_length(&weights[done.len()..]);
        // Collected in order first, so that the same failure is reported on every run.
        let outcomes: Vec<_> = items[done.len()..][..count].par_iter().map(&work).collect();
        for outcome in outcomes {
            done.push(outcome?);
        }
    }
    Ok(done)
}

/// How many of `weights`, from the first, stay within the bound together. It is at least one.
fn batch_length(weights: &[u64]) -> usize {
    let mut total = 0_u64;
    let first_over = weights.iter().position(|&weight| {
        total = total.saturating_add(weight);
        total > MAX_BYTES
    });
    first_over.unwrap_or(weights.len()).max(1)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;

    #[test]
    fn work_in_progress_stays_within_the_bound_unless_it_is_one_item() {
        let items = [1, 2, 1, 3, 9, 1, 1, 4, 2, 3].map(|quarters| quarters * MAX_BYTES / 4);
        let in_progress = AtomicU64::new(0);
        let work = |&bytes: &u64| {
            let others = in_progress.fetch_add(bytes, SeqCst);
            assert!(others == 0 || others + bytes <= MAX_BYTES);
            std::thread::sleep(std::time::Duration::from_millis(5));
            in_progress.fetch_sub(bytes, SeqCst);
            Ok(bytes)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        assert_eq!(pool.install(|| map(&items, |&bytes| bytes, work)).unwrap(), items);
    }
}
