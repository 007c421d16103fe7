//! Keeps unsaved work on disk while editing, and offers it after a crash.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::App;
use super::dialogs::Dialog;
use crate::formats::files::{self, FileError};
use crate::formats::recovery::Slot;
use crate::formats::shapes_file;

/// The least time between two writes.
const PAUSE: Duration = Duration::from_secs(2);
/// The field of a recovery file that names the file that the work belongs to.
pub(super) const ORIGINAL: &str = "recoveredFrom";

#[derive(Default)]
pub(super) struct Recovery {
    /// Without one, nothing is kept.
    folder: Option<PathBuf>,
    pub slot: Option<Arc<Slot>>,
    writer: Option<JoinHandle<Result<(), FileError>>>,
    /// When the last write began, and the state of the document that it had.
    last: Option<(Instant, u64)>,
    has_failed: bool,
}

impl Recovery {
    /// The work is saved, or the user has given it up.
    pub fn discard(&mut self) {
        self.last = None;
        self.slot.take().into_iter().for_each(|slot| slot.discard());
    }

    /// Waits for the write that is under way.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.writer.take().and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))
    }
}

impl App {
    /// Keeps unsaved work in `folder` from now on, and offers any that was left there.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        if let Some(slot) = Slot::abandoned(&folder).filter(|_| self.dialog.is_none()) {
            self.dialog = Some(Dialog::Recover(Arc::new(slot)));
        }
        self.recovery.folder = Some(folder);
    }

    pub(super) fn keep_recovery(&mut self) {
        let Some(folder) = self.recovery.folder.clone() else { return };
        if self.recovery.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return self.context.request_repaint_after(PAUSE / 8);
        }
        if let Err(error) = self.recovery.finish() {
            self.recovery.last.iter_mut().for_each(|last| last.1 = u64::MAX);
            self.warn_once(error);
        }
        if !self.is_modified() || self.session.is_closing {
            return self.recovery.discard();
        }
        let (document, last) = (self.editor.document(), self.recovery.last);
        // What is only on show has not been accepted.
        let is_tentative = || self.editor.preview().is_some() || document.objection().is_some();
        if last.is_some_and(|last| last.1 == document.state()) || is_tentative() {
            return;
        }
        if let Some(wait) = last.and_then(|last| PAUSE.checked_sub(last.0.elapsed())) {
            return self.context.request_repaint_after(wait);
        }
        self.recovery.last = Some((Instant::now(), document.state()));
        let slot = match self.recovery.slot.clone().map_or_else(|| Slot::create(&folder).map(Arc::new), Ok) {
            Ok(slot) => Arc::clone(self.recovery.slot.insert(slot)),
            Err(error) => return self.warn_once(FileError::Write(folder, error)),
        };
        let (shapes, mut extras) = (document.snapshot(), self.session.extras_for(None));
        let original = self.session.file().and_then(|file| std::path::absolute(file).ok());
        extras.extend(original.map(|file| (ORIGINAL.to_owned(), file.to_string_lossy().into())));
        let write = move || files::write(&slot.path, |out| shapes_file::write(out, &shapes, &extras, None));
        self.recovery.writer = Some(std::thread::spawn(write));
        self.context.request_repaint_after(PAUSE / 8);
    }

    fn warn_once(&mut self, error: FileError) {
        if !std::mem::replace(&mut self.recovery.has_failed, true) {
            self.tell(format!("Unsaved work would not survive a crash. {error}"));
        }
    }
}
