//! Starting and finishing the jobs that change the document or write a file.

use super::App;
use crate::editor::Command;
use crate::geometry::triangulate;
use crate::ui::jobs::Hold;
use crate::ui::task::Progress;

impl App {
    /// Queues `work`. The closure that it returns is then run on the drawing thread.
    pub(super) fn spawn<C>(
        &mut self,
        hold: Hold,
        work: impl FnOnce(&Progress) -> C + Send + 'static,
    ) where
        C: FnOnce(&mut App) + Send + 'static,
    {
        if hold.stops_editing() {
            self.editor.cancel_gesture();
        }
        self.jobs
            .push(hold, Box::new(|progress| Box::new(work(progress))));
        self.collect_jobs();
    }

    /// Finishes the jobs that are done, and starts the next.
    pub(super) fn collect_jobs(&mut self) {
        while let Some(job) = self.jobs.take_finished(&self.context) {
            // A job before this one may have left a preview, which is not this one's to commit.
            if job.hold.stops_editing() {
                self.editor.cancel_gesture();
            }
            match job.stage {
                Ok(completion) => completion(self),
                Err(crashed) => self.fail(crashed),
            }
        }
        self.describe_window();
    }

    /// Gives up what the status line shows to be under way.
    pub(super) fn cancel_work(&mut self) {
        let cancelled = self.jobs.cancel();
        self.describe_window();
        match cancelled {
            Some(Hold::LatestEdit) => self.editor.run(Command::Undo),
            Some(_) => {}
            None => self.problems.set_author(&mut self.editor, None),
        }
    }

    /// Triangulates a shape that was too large to rebuild within a frame.
    pub(super) fn rebuild_deferred(&mut self) {
        if !self.editor.is_between_edits() || self.jobs.current().is_some() {
            return;
        }
        let Some(shape) = self.editor.scene().deferred() else {
            return;
        };
        let id = shape.id();
        let rings = shape.rings().clone();
        let quality = shape.quality();
        self.context.request_repaint();
        self.spawn(Hold::LatestEdit, move |progress| {
            progress.report("Triangulating…", 0.3);
            let triangulation = triangulate(&rings, quality);
            move |app: &mut App| {
                if let Ok(triangulation) = triangulation {
                    app.editor.install(id, triangulation);
                }
            }
        });
    }
}
