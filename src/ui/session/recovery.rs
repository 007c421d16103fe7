//! Keeps unsaved work on disk while editing, and offers it after a crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use super::state::Session;
use crate::document::{Extras, Layer};
use crate::editor::{Draft, Editor};
use crate::formats::files::{self, FileError};
use crate::formats::recovery::Slot;
use crate::formats::shapes_file;
use crate::ui::task::Task;

/// The least time between two writes.
const PAUSE: Duration = Duration::from_secs(2);
/// The field of a recovery file that names the files that the work came from.
const ORIGINALS: &str = "recoveredFrom";

/// Names what a recovery file holds.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    state: u64,

    /// The nodes of a ring that is being drawn.
    drafted: usize,
}

#[derive(Default)]
pub(in crate::ui) struct Recovery {
    /// Without one, nothing is kept.
    folder: Option<PathBuf>,
    pub slot: Option<Arc<Slot>>,
    writer: Option<Task<Result<(), FileError>>>,
    /// When the last write began.
    began: Option<Instant>,
    kept: Option<Version>,
    /// Work that a crash has left, to be offered once nothing else is on screen.
    pub found: Option<Slot>,
    has_failed: bool,
}

impl Session {
    /// This session's fields, and the files that its work came from.
    fn recovery_extras(&self) -> Extras {
        let files = self
            .path
            .iter()
            .chain(&self.originals)
            .chain(&self.sources)
            .filter(|file| *file != files::STANDARD_STREAM);
        let names = files.filter_map(|file| {
            Some(
                std::path::absolute(file)
                    .ok()?
                    .to_string_lossy()
                    .into_owned(),
            )
        });
        let mut extras = self.extras_for(None);
        extras.insert(ORIGINALS.to_owned(), names.collect());
        extras
    }

    /// The session of the work in a recovery file, from that of the file itself.
    pub fn recovered(self) -> Self {
        let Self {
            export,
            last_export,
            mut extras,
            ..
        } = self;
        let originals = extras
            .remove(ORIGINALS)
            .and_then(|paths| serde_json::from_str(&paths).ok())
            .unwrap_or_default();
        Self {
            export,
            last_export,
            extras,
            originals,
            has_other_changes: true,
            ..Self::default()
        }
    }
}

impl Recovery {
    /// Keeps unsaved work in `folder` from now on, and looks for any that was left there.
    pub fn keep_in(&mut self, folder: PathBuf) {
        self.found = Slot::abandoned(&folder);
        self.folder = Some(folder);
    }

    /// The work is saved, or the user has given it up.
    pub fn discard(&mut self) {
        self.began = None;
        self.kept = None;
        if let Some(slot) = self.slot.take() {
            slot.discard();
        }
    }

    /// Something has changed that the history does not show.
    pub fn touch(&mut self) {
        self.kept = None;
    }

    /// Waits for the write that is under way.
    pub fn finish(&mut self) {
        if let Some(writer) = self.writer.take() {
            drop(writer.wait());
        }
    }

    /// Writes the work if it has changed, and warns the first time that this fails.
    pub fn keep(&mut self, context: &Context, editor: &mut Editor, session: &Session) {
        let Some(folder) = self.folder.clone() else {
            return;
        };
        if let Err(error) = self.try_to_keep(&folder, context, editor, session)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            editor.tell(format!("Unsaved work would not survive a crash. {error}"));
        }
    }

    fn try_to_keep(
        &mut self,
        folder: &Path,
        context: &Context,
        editor: &Editor,
        session: &Session,
    ) -> Result<(), FileError> {
        if let Some(Ok(Err(error))) = Task::take_finished(&mut self.writer) {
            // Its folder may be gone, which a new slot makes again.
            if let Some(slot) = self.slot.take_if(|slot| !slot.path.exists()) {
                slot.discard();
            }
            self.touch();
            context.request_repaint_after(PAUSE);
            return Err(error);
        }
        if self.writer.is_some() {
            return Ok(());
        }
        let document = editor.document();
        let drafted = editor
            .draft()
            .filter(|draft| draft.can_close())
            .map_or(0, |draft| draft.nodes.len());
        if !(session.is_modified(document) || drafted > 0) || session.is_closing {
            self.discard();
            return Ok(());
        }
        // What is only on show has not been accepted, and what cannot be committed could not be read again.
        let is_tentative = editor.preview().is_some() || document.edit_error().is_some();
        let state = if is_tentative {
            document.committed_state()
        } else {
            document.state()
        };
        let version = Version { state, drafted };
        if self.kept == Some(version) {
            return Ok(());
        }
        if let Some(wait) = self
            .began
            .and_then(|began| PAUSE.checked_sub(began.elapsed()))
        {
            context.request_repaint_after(wait);
            return Ok(());
        }
        self.began = Some(Instant::now());
        self.kept = Some(version);
        let slot = match &self.slot {
            Some(slot) => Arc::clone(slot),
            None => Arc::new(
                Slot::create(folder).map_err(|error| FileError::Write(folder.to_owned(), error))?,
            ),
        };
        self.slot = Some(Arc::clone(&slot));
        let shapes = if is_tentative {
            document.committed_shapes()
        } else {
            document.shapes()
        }
        .clone();
        let draft = editor.draft().and_then(Draft::to_shape).map(Layer::from);
        let extras = session.recovery_extras();
        self.writer = Some(Task::start(context, move |_| {
            let layers: Vec<Layer> = shapes.iter().cloned().chain(draft).collect();
            files::write(&slot.path, |out| {
                shapes_file::write(out, &layers, &extras, None)
            })
        }));
        Ok(())
    }
}
