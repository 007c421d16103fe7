//! Work that takes longer than a few frames, run one job at a time off the drawing thread.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::App;
use crate::editor::Command;
use crate::geometry::triangulate;

/// A job that ends this soon is waited for, and never shows its progress.
const UNNOTICED: Duration = Duration::from_millis(8);

/// What is left to do on the drawing thread once a job is done.
pub(super) type Sequel = Box<dyn FnOnce(&mut App) + Send>;
type Work = Box<dyn FnOnce(&Progress) -> Sequel + Send>;

#[derive(Default)]
pub(super) struct Progress {
    stage: Mutex<(String, f32)>,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn report(&self, stage: impl Into<String>, share: f32) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage.into(), share);
    }

    pub fn read(&self) -> (String, f32) {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// A writer that fails once the job is cancelled, so that an atomic write is never committed.
    pub fn guard<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        Guarded { out, progress: self }
    }
}

struct Guarded<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
}

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.progress.is_cancelled() { Err(io::Error::other("cancelled")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether editing may go on during a job.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// The job works on a copy.
    Nothing,
    /// Likewise, and it is started whenever the audit is stale, so cancelling it closes the audit.
    Audit,
    /// The job will replace or change the document.
    Document,
    /// Likewise, and it completes the latest edit, so cancelling it undoes that.
    LatestEdit,
    /// The job leads to closing the document, once those before it have succeeded.
    Intent,
}

impl Hold {
    fn stops_editing(self) -> bool {
        matches!(self, Self::Document | Self::LatestEdit | Self::Intent)
    }
}

struct Running {
    hold: Hold,
    progress: Arc<Progress>,
    sequel: Receiver<Sequel>,
}

#[derive(Default)]
pub(super) struct Jobs {
    running: Option<Running>,
    waiting: VecDeque<(Hold, Work)>,
}

impl Jobs {
    pub fn current(&self) -> Option<&Progress> {
        self.running.as_ref().map(|job| &*job.progress)
    }

    /// Something has gone wrong that the user must see, so the document stays open.
    pub fn drop_intents(&mut self) {
        self.waiting.retain(|job| job.0 != Hold::Intent);
    }

    pub fn holds_the_document(&self) -> bool {
        self.running.iter().map(|job| job.hold).chain(self.waiting.iter().map(|job| job.0)).any(Hold::stops_editing)
    }
}

impl App {
    /// Queues `work`. The closure that it returns is then run on the drawing thread.
    pub(super) fn spawn<S>(&mut self, hold: Hold, work: impl FnOnce(&Progress) -> S + Send + 'static)
    where
        S: FnOnce(&mut App) + Send + 'static,
    {
        if hold.stops_editing() {
            self.editor.cancel_gesture();
        }
        self.cancel_study();
        self.jobs.waiting.push_back((hold, Box::new(|progress| Box::new(work(progress)))));
        self.collect_jobs();
    }

    /// Abandons a job that only studies the document, so that nothing has to wait for it.
    fn cancel_study(&mut self) {
        if self.jobs.running.as_ref().is_some_and(|job| job.hold == Hold::Audit) {
            self.jobs.running = None;
        }
    }

    /// Finishes the job that is done, and starts the next.
    pub(super) fn collect_jobs(&mut self) {
        loop {
            let received = match &self.jobs.running {
                Some(job) => job.sequel.try_recv(),
                None => {
                    let Some((hold, work)) = self.jobs.waiting.pop_front() else { return };
                    let job = self.jobs.running.insert(start(hold, work, self.context.clone()));
                    job.sequel.recv_timeout(UNNOTICED).or(Err(TryRecvError::Empty))
                }
            };
            if received.as_ref().is_err_and(|&error| error == TryRecvError::Empty) {
                return;
            }
            // A job before this one may have left a preview, which is not this one's to commit.
            if self.jobs.running.take().is_some_and(|job| job.hold.stops_editing()) {
                self.editor.cancel_gesture();
            }
            match received {
                Ok(sequel) => sequel(self),
                Err(_) => {
                    self.set_author(None);
                    self.fail("That could not be finished, because of a bug in Shapewright. Nothing was changed.")
                }
            }
        }
    }

    /// Abandons the jobs that would change or replace the document. Saves and exports go on.
    pub(super) fn cancel_changes(&mut self) {
        self.jobs.waiting.retain(|job| job.0 != Hold::Document);
        if self.jobs.running.as_ref().is_some_and(|job| job.hold == Hold::Document) {
            self.cancel_job();
        }
    }

    /// Abandons the running job, and any closing that waits for it.
    pub(super) fn cancel_job(&mut self) {
        let Some(job) = self.jobs.running.take() else { return };
        job.progress.cancelled.store(true, Ordering::Relaxed);
        self.jobs.drop_intents();
        match job.hold {
            Hold::LatestEdit => self.editor.run(Command::Undo),
            Hold::Audit => self.set_author(None),
            Hold::Nothing | Hold::Document | Hold::Intent => {}
        }
    }

    /// Triangulates a shape that was too large to rebuild within a frame.
    pub(super) fn rebuild_deferred(&mut self) {
        let waiting = self.editor.document().deferred().filter(|_| self.editor.is_settled() && !self.is_working());
        let Some((id, Some(mesh))) = waiting.map(|shape| (shape.id(), shape.mesh())) else { return };
        let (rings, quality) = (mesh.rings().clone(), mesh.quality());
        self.context.request_repaint();
        self.spawn(Hold::LatestEdit, move |progress| {
            progress.report("Triangulating…", 0.3);
            let triangulation = triangulate(&rings, quality);
            move |app: &mut App| {
                triangulation.into_iter().for_each(|triangulation| app.editor.install(id, triangulation))
            }
        });
    }
}

fn start(hold: Hold, work: Work, context: eframe::egui::Context) -> Running {
    let (progress, (sender, sequel)) = (Arc::new(Progress::default()), mpsc::channel());
    let shared = Arc::clone(&progress);
    std::thread::spawn(move || {
        // Nobody listens any more if the job was cancelled.
        let _ = sender.send(work(&shared));
        context.request_repaint();
    });
    Running { hold, progress, sequel }
}
