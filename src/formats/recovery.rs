//! Files that keep unsaved work. Each is owned by whoever holds its lock, which the system frees if that process dies.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

/// One recovery file, locked for as long as this lives.
#[derive(Debug)]
pub struct Slot {
    /// The document. It is replaced whole on each write, so the lock is on a file beside it.
    pub path: PathBuf,
    _lock: File,
    is_discarded: AtomicBool,
}

impl Slot {
    /// A new slot in `folder`, with no document yet.
    pub fn create(folder: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        Self::lock(folder.join(format!("{:016x}.shapes", fastrand::u64(..))))
    }

    /// The newest document in `folder` that no living window owns.
    pub fn abandoned(folder: &Path) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let documents = entries.filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "shapes")
        });
        let mut dated: Vec<_> = documents
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        dated.sort();
        dated
            .into_iter()
            .rev()
            .filter_map(|(_, path)| Self::lock(path).ok())
            .find(|slot| slot.path.exists())
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self {
            path,
            _lock: lock,
            is_discarded: AtomicBool::new(false),
        })
    }

    /// Has the files deleted when the slot is dropped, and so after any write that is under way.
    pub fn discard(&self) {
        self.is_discarded.store(true, Ordering::Relaxed);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if *self.is_discarded.get_mut() {
            // At worst, work that was saved is offered again.
            for path in [self.path.clone(), self.path.with_extension("lock")] {
                let _ = fs::remove_file(path);
            }
        }
    }
}
