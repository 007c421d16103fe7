//! Tasks that must run one at a time and in order, such as a save and the closing that waits for it.

use std::collections::VecDeque;
use std::time::Duration;

use eframe::egui::Context;

use super::task::{Crashed, Progress, Task};

/// A job that ends this soon is waited for, and never shows its progress.
const UNNOTICED: Duration = Duration::from_millis(8);

/// What is left to do on the drawing thread once a job is done.
type Completion<Host> = Box<dyn FnOnce(&mut Host) + Send>;
type Work<Host> = Box<dyn FnOnce(&Progress) -> Completion<Host> + Send>;

/// Whether editing may go on during a job.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// The job works on a copy.
    Nothing,
    /// The job will replace or change the document.
    Document,
    /// Likewise, and it completes the latest edit, so cancelling it undoes that.
    LatestEdit,
    /// The job leads to closing the document, once those before it have succeeded.
    Intent,
}

impl Hold {
    pub fn stops_editing(self) -> bool {
        self != Self::Nothing
    }
}

/// A job at one stage of its life: its work, its task or its result.
pub(super) struct Job<T> {
    pub hold: Hold,
    pub stage: T,
}

pub(super) struct Jobs<Host> {
    running: Option<Job<Task<Completion<Host>>>>,
    waiting: VecDeque<Job<Work<Host>>>,
}

impl<Host> Default for Jobs<Host> {
    fn default() -> Self {
        Self {
            running: None,
            waiting: VecDeque::new(),
        }
    }
}

impl<Host: 'static> Jobs<Host> {
    pub fn push(&mut self, hold: Hold, work: Work<Host>) {
        self.waiting.push_back(Job { hold, stage: work });
    }

    pub fn current(&self) -> Option<&Progress> {
        self.running.as_ref().map(|job| job.stage.progress())
    }

    pub fn holds_the_document(&self) -> bool {
        let running = self.running.iter().map(|job| job.hold);
        running
            .chain(self.waiting.iter().map(|job| job.hold))
            .any(Hold::stops_editing)
    }

    /// Starts the next job if none is running, and returns the running one if it has ended.
    pub fn take_finished(
        &mut self,
        context: &Context,
    ) -> Option<Job<Result<Completion<Host>, Crashed>>> {
        let mut patience = Duration::ZERO;
        if self.running.is_none() {
            let Job { hold, stage: work } = self.waiting.pop_front()?;
            self.running = Some(Job {
                hold,
                stage: Task::start(context, work),
            });
            patience = UNNOTICED;
        }
        let result = self.running.as_ref()?.stage.poll(patience)?;
        Some(Job {
            hold: self.running.take()?.hold,
            stage: result,
        })
    }

    /// Something has gone wrong that the user must see, so the document stays open.
    pub fn drop_intents(&mut self) {
        self.waiting.retain(|job| job.hold != Hold::Intent);
    }

    /// Abandons the running job, and any closing that waits for it.
    pub fn cancel(&mut self) -> Option<Hold> {
        let job = self.running.take()?;
        job.stage.cancel();
        self.drop_intents();
        Some(job.hold)
    }

    /// Abandons the jobs that would change or replace the document. Saves and exports go on.
    pub fn cancel_changes(&mut self) {
        self.waiting.retain(|job| job.hold != Hold::Document);
        if self
            .running
            .as_ref()
            .is_some_and(|job| job.hold == Hold::Document)
        {
            self.cancel();
        }
    }
}
