//! Keeps unsaved work on disk while editing, and offers it after a crash.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Session;
use crate::editor::Draft;
use crate::formats::files::{self, FileError};
use crate::formats::recovery::Slot;
use crate::formats::shapes_file;
use crate::ui::App;
use crate::ui::dialogs::Dialog;

/// The least time between two writes.
const PAUSE: Duration = Duration::from_secs(2);
/// The field of a recovery file that names the files that the work came from.
pub(super) const ORIGINALS: &str = "recoveredFrom";

/// Names what a recovery file holds.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    state: u64,
    committed: u64,
    /// The nodes of a ring that is being drawn.
    drafted: usize,
}

#[derive(Default)]
pub(in crate::ui) struct Recovery {
    /// Without one, nothing is kept.
    folder: Option<PathBuf>,
    pub slot: Option<Arc<Slot>>,
    writer: Option<JoinHandle<Result<(), FileError>>>,
    /// When the last write began.
    began: Option<Instant>,
    kept: Option<Version>,
    /// Work that a crash has left, to be offered once nothing else is on screen.
    found: Option<Slot>,
    has_failed: bool,
}

impl Recovery {
    /// The work is saved, or the user has given it up.
    pub fn discard(&mut self) {
        (self.began, self.kept) = (None, None);
        self.slot.take().into_iter().for_each(|slot| slot.discard());
    }

    /// Something has changed that the history does not show.
    pub fn touch(&mut self) {
        self.kept = None;
    }

    /// Waits for the write that is under way.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.writer.take().and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))
    }
}

impl App {
    /// Keeps unsaved work in `folder` from now on, and offers any that was left there.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        (self.recovery.found, self.recovery.folder) = (Slot::abandoned(&folder), Some(folder));
    }

    /// Writes what is not yet kept without the usual pause, since nothing is written during a preview.
    pub(in crate::ui) fn keep_recovery_now(&mut self) {
        if let Err(error) = self.recovery.finish() {
            self.warn_once(error);
        }
        self.recovery.began = None;
        self.keep_recovery();
    }

    pub(in crate::ui) fn keep_recovery(&mut self) {
        let Some(folder) = self.recovery.folder.clone() else { return };
        let is_free = self.dialog.is_none() && !self.is_working() && !self.is_modified();
        if let Some(slot) = self.recovery.found.take_if(|_| is_free) {
            self.dialog = Some(Dialog::Recover(Arc::new(slot)));
            self.context.request_repaint();
        }
        if self.recovery.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return self.context.request_repaint_after(PAUSE / 8);
        }
        if let Err(error) = self.recovery.finish() {
            // Its folder may be gone, which a new slot makes again.
            self.recovery.slot.take_if(|slot| !slot.path.exists()).into_iter().for_each(|slot| slot.discard());
            self.recovery.touch();
            self.warn_once(error);
        }
        let drafted = self.editor.draft().filter(|draft| draft.can_close()).map_or(0, |draft| draft.nodes.len());
        if !(self.is_modified() || drafted > 0) || self.session.is_closing {
            return self.recovery.discard();
        }
        let document = self.editor.document();
        let state = Version { state: document.state(), committed: document.committed_state(), drafted };
        // Copying a large document would cost a drag a frame, so one that is under way is not worth a write.
        let is_kept = |kept: Version| {
            kept == state || (kept.committed == state.committed && drafted == 0 && self.editor.is_dragging())
        };
        if self.recovery.kept.is_some_and(is_kept) {
            return;
        }
        // What is only on show has not been accepted.
        if self.editor.preview().is_some() {
            return;
        }
        if let Some(wait) = self.recovery.began.and_then(|began| PAUSE.checked_sub(began.elapsed())) {
            return self.context.request_repaint_after(wait);
        }
        if document.objection().is_some() {
            return;
        }
        (self.recovery.began, self.recovery.kept) = (Some(Instant::now()), Some(state));
        let slot = match self.recovery.slot.clone().map_or_else(|| Slot::create(&folder).map(Arc::new), Ok) {
            Ok(slot) => Arc::clone(self.recovery.slot.insert(slot)),
            Err(error) => return self.warn_once(FileError::Write(folder, error)),
        };
        let (mut shapes, mut extras) = (document.snapshot(), self.session.extras_for(None));
        shapes.extend(self.editor.draft().and_then(Draft::to_shape));
        let Session { path, originals, sources, .. } = &self.session;
        let files = path.iter().chain(originals).chain(sources).filter(|file| *file != files::STANDARD_STREAM);
        let names = files.filter_map(|file| Some(std::path::absolute(file).ok()?.to_string_lossy().into_owned()));
        extras.insert(ORIGINALS.to_owned(), names.collect());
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
