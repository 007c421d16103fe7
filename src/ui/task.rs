//! The one way to work off the drawing thread.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use eframe::egui::Context;

/// What a task is doing.
#[derive(Clone, Default)]
pub(super) struct Stage {
    pub name: String,
    /// How much of the task is done, from 0 to 1.
    pub share: f32,
}

#[derive(Default)]
pub(super) struct Progress {
    stage: Mutex<Stage>,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn report(&self, stage: impl Into<String>, share: f32) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage {
            name: stage.into(),
            share,
        };
    }

    pub fn read(&self) -> Stage {
        self.stage
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// A writer that fails once the task is cancelled, so that an atomic write is never committed.
    pub fn guard<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        Guarded {
            out,
            progress: self,
        }
    }
}

struct Guarded<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
}

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.progress.is_cancelled() {
            Err(io::Error::other("cancelled"))
        } else {
            self.out.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A task's thread has panicked.
#[derive(Debug, thiserror::Error)]
#[error("That could not be finished, because of a bug in Shapewright. Nothing was changed.")]
pub(super) struct Crashed;

/// Work on a thread of its own. The window is repainted when it ends.
pub(super) struct Task<T> {
    progress: Arc<Progress>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(context: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let context = context.clone();
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || {
            // Nobody listens any more if the task was given up.
            let _ = sender.send(work(&shared));
            context.request_repaint();
        });
        Self { progress, result }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The result, if it comes within `patience`. It is given once.
    pub fn poll(&self, patience: Duration) -> Option<Result<T, Crashed>> {
        match self.result.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => None,
            received => Some(received.or(Err(Crashed))),
        }
    }

    /// Takes a task that has ended out of its place, and returns its result.
    pub fn take_finished(place: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        let result = place.as_ref()?.poll(Duration::ZERO)?;
        *place = None;
        Some(result)
    }

    pub fn wait(self) -> Result<T, Crashed> {
        self.result.recv().or(Err(Crashed))
    }

    pub fn cancel(self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }
}
