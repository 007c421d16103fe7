//! Notices when files change on disk, without polling.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// How long to let a program finish writing.
const PAUSE: Duration = Duration::from_millis(150);

/// When a file was last written, and its size. It is empty if there is no such file.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        Self(metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))))
    }
}

/// Some files, watched for as long as this lives.
#[derive(Default)]
pub struct Watch {
    /// Each file as it was when it was last read or written here.
    files: Vec<(PathBuf, Stamp)>,
    _watcher: Option<RecommendedWatcher>,
    was_touched: Arc<AtomicBool>,
    due: Option<Instant>,
}

impl Watch {
    /// Call it before reading the files, so that no change can slip between.
    /// `wake` is called, on another thread, when [`Self::take_change`] is worth asking.
    pub fn new(paths: &[PathBuf], wake: impl Fn() + Send + 'static) -> Self {
        let files: Vec<PathBuf> = paths
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let was_touched = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&was_touched);
        let watched = files.clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| {
                    !event.kind.is_access() && event.paths.iter().any(|path| watched.contains(path))
                }) {
                    flag.store(true, Ordering::Relaxed);
                    wake();
                }
            });
        // Programs replace a file as often as they write into it, so it is the folder that is watched.
        // If the system refuses, nothing is noticed.
        for folder in files.iter().filter_map(|file| file.parent()) {
            let _ = watcher
                .as_mut()
                .map(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        let files = files
            .iter()
            .map(|path| (path.clone(), Stamp::of(path)))
            .collect();
        Self {
            files,
            _watcher: watcher.ok(),
            was_touched,
            due: None,
        }
    }

    /// Whether a file has been rewritten since this last said so.
    /// While a change may still be under way, it says no, and calls `ask_again` with when to.
    pub fn take_change(&mut self, ask_again: impl FnOnce(Duration)) -> bool {
        if self.was_touched.swap(false, Ordering::Relaxed) {
            self.due.get_or_insert(Instant::now() + PAUSE);
        }
        match self
            .due
            .map(|due| due.saturating_duration_since(Instant::now()))
        {
            None => return false,
            Some(Duration::ZERO) => self.due = None,
            Some(wait) => {
                ask_again(wait);
                return false;
            }
        }
        let changed = self.files.iter_mut().map(|(path, known)| {
            Stamp::of(path)
                .0
                .is_some_and(|now| known.0.replace(now) != Some(now))
        });
        changed.filter(|&changed| changed).count() > 0
    }
}
