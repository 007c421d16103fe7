//! Keeps the verdict on the blends of posed shapes in step with the document.

use eframe::egui::Context;

use super::task::Task;
use crate::document::{Layer, ShapeId};
use crate::editor::Editor;
use crate::geometry::Fault;

/// Up to this many points in all poses, the check fits in a frame, and follows a drag too.
const MOST_LIVE_POINTS: usize = 1000;

/// The first fault of a posed shape.
pub(super) struct BlendFault {
    pub shape: ShapeId,
    pub fault: Fault,
}

/// What was found in one state of the document.
struct Verdict {
    state: u64,
    faults: Vec<BlendFault>,
}

#[derive(Default)]
pub(super) struct Blends {
    verdict: Option<Verdict>,
    task: Option<Task<Verdict>>,
}

fn check(state: u64, layers: Vec<Layer>) -> Verdict {
    let first_fault = |layer: &Layer| {
        Some(BlendFault {
            shape: layer.id(),
            fault: layer.validate().err()?.faults.first()?.clone(),
        })
    };
    Verdict {
        state,
        faults: layers.iter().filter_map(first_fault).collect(),
    }
}

impl Blends {
    /// `None` until the document as it is now has been checked.
    pub fn faults(&self, editor: &Editor) -> Option<&[BlendFault]> {
        let verdict = self.verdict.as_ref()?;
        (verdict.state == editor.document().state()).then_some(&verdict.faults)
    }

    pub fn refresh(&mut self, context: &Context, editor: &Editor) {
        if let Some(verdict) = Task::take_finished(&mut self.task) {
            self.verdict = verdict.ok();
        }
        if self.faults(editor).is_some() {
            return;
        }
        let state = editor.document().state();
        let posed = editor.scene().posed();
        let points: usize = posed
            .clone()
            .map(|shape| shape.pose_names().len() * shape.rings().points().len())
            .sum();
        let layers = posed.map(|shape| shape.layer().clone()).collect();
        if points <= MOST_LIVE_POINTS {
            self.verdict = Some(check(state, layers));
            self.task = None;
        } else if editor.is_between_edits() && self.task.is_none() {
            self.task = Some(Task::start(context, move |_| check(state, layers)));
        }
    }
}
