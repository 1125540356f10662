//! Tells when files have been saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::output::folder_of;
use crate::{Diagnostic, Result};

/// Editors save in several steps, which come closer together than this.
const SETTLE: Duration = Duration::from_millis(15);

/// Watches for as long as it lives.
pub struct Watcher {
    _inner: RecommendedWatcher,
}

impl Watcher {
    /// Calls `changed` from another thread after each save in or of `paths`.
    pub fn new(paths: &[PathBuf], changed: impl Fn() + Send + 'static) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.iter().filter_map(|path| resolve(path)).collect();
        let (sender, saves) = mpsc::channel();
        let watched = paths.clone();
        let forward = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_save(&event, &watched)) {
                let _ = sender.send(());
            }
        };
        let cannot = |path: &Path, cause| Diagnostic::cannot("watch", path, cause);
        let mut inner = notify::recommended_watcher(forward)
            .map_err(|cause| cannot("files".as_ref(), cause))?;
        for path in &paths {
            // Editors and `build` replace a file or a folder, which only its parent sees.
            let _ = inner.watch(folder_of(path), RecursiveMode::NonRecursive);
        }
        for path in paths.iter().filter(|path| path.is_dir()) {
            inner.watch(path, RecursiveMode::Recursive).map_err(|cause| cannot(path, cause))?;
        }
        std::thread::spawn(move || {
            while saves.recv().is_ok() {
                while saves.recv_timeout(SETTLE).is_ok() {}
                changed();
            }
        });
        Ok(Self { _inner: inner })
    }
}

/// Whether `event` may have changed something in or of the `watched` paths.
fn is_save(event: &Event, watched: &[PathBuf]) -> bool {
    // Hidden files are editors' scratch copies, version control, and our own staging.
    let is_hidden = |path: &Path| path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    let matters = |path: &PathBuf| {
        watched.iter().any(|root| path.strip_prefix(root).is_ok_and(|inside| !is_hidden(inside)))
    };
    // When many files change at once, the system drops its events and says only that it has.
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters))
}

/// The real path, even of a file that is missing for the moment.
fn resolve(path: &Path) -> Option<PathBuf> {
    path.canonicalize()
        .ok()
        .or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
}

#[cfg(test)]
mod tests {
    use notify::EventKind;
    use notify::event::Flag;

    use super::*;

    #[test]
    fn lost_events_count_as_a_save_and_hidden_files_do_not() {
        let change = |path: &str| Event::new(EventKind::Any).add_path(path.into());
        let lost = Event::new(EventKind::Other).set_flag(Flag::Rescan);
        let events = [lost, change("pack/a.fsh"), change("pack/.git/index"), change("other/a.fsh")];
        assert_eq!(
            events.map(|event| is_save(&event, &["pack".into()])),
            [true, true, false, false]
        );
    }
}
