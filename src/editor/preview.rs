//! Showing what a remedy or an adjustment would do. The result is in the document, as an open transaction, until it is applied.

use super::tools::Gesture;
use super::{Adjustment, Editor, Selection, Tool};
use crate::document::{LiveShape, Remedy, ShapeId};
use crate::geometry::Point;

/// The most edges of the old faults that are remembered.
const MOST_TRACES: usize = 2000;

/// What is on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    /// Something done about faults.
    Remedy(Remedy),
    /// An operation with numbers.
    Adjustment(Adjustment),
}

impl Pending {
    /// The name of its undo step.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Remedy(remedy) => remedy.label(),
            Self::Adjustment(adjustment) => adjustment.label(),
        }
    }
}

/// A change that waits to be applied or cancelled.
#[derive(Clone, Debug)]
pub struct Preview {
    /// What is being done.
    pub pending: Pending,
    /// What it changes, in words.
    pub summary: String,
    /// The edges that were at fault, to be drawn faintly over the result.
    pub traces: Vec<[Point; 2]>,
}

impl Editor {
    /// Puts each list of shapes in the place of the shape that it was made from, for now.
    pub(crate) fn begin_preview(&mut self, remedy: Remedy, summary: String, changes: Vec<(ShapeId, Vec<LiveShape>)>) {
        self.cancel_gesture();
        let refused = changes.iter().map(|change| &self.document[change.0]);
        let traces = refused.flat_map(|shape| {
            let faults = shape.refusal().into_iter().flat_map(|refusal| &refusal.faults);
            let faults = faults.filter(|&fault| !matches!(&remedy, Remedy::Fix(only, _) if only != fault));
            faults
                .flat_map(|fault| fault.edges(shape.rings()))
                .map(|edge| shape.rings().edge(shape.rings().number(edge)))
        });
        let traces = traces.take(MOST_TRACES).collect();
        self.swap_in(changes);
        match self.document.objection() {
            None => self.show_preview(Pending::Remedy(remedy), summary, traces),
            Some(objection) => self.refuse(objection),
        }
    }

    /// Whether an edge of a selected shape is near the middle of the canvas.
    pub(crate) fn shows_selection(&self) -> bool {
        let (middle, reach) = (self.camera.center, self.camera.visible().extent() / 2.0);
        self.selection.ids().map(|id| &self.document[id]).any(|shape| {
            shape.index().nearest(shape.rings(), middle, reach, |edge| middle.distance_to(edge.ends)).is_some()
        })
    }

    /// Replaces shapes, as part of the open transaction, and selects the new ones.
    pub(super) fn swap_in(&mut self, changes: Vec<(ShapeId, Vec<LiveShape>)>) {
        let selection = Selection::of_shapes(changes.iter().flat_map(|change| &change.1).map(LiveShape::id));
        self.edit().replace(changes);
        self.select(selection);
    }

    pub(super) fn show_preview(&mut self, pending: Pending, summary: String, traces: Vec<[Point; 2]>) {
        (self.tool, self.gesture) = (Tool::Select, Gesture::Previewing(Preview { pending, summary, traces }));
    }

    /// The remedy on show.
    pub fn preview(&self) -> Option<&Preview> {
        if let Gesture::Previewing(preview) = &self.gesture { Some(preview) } else { None }
    }

    pub(super) fn apply_preview(&mut self) {
        if let Gesture::Previewing(preview) = std::mem::take(&mut self.gesture) {
            self.notice = matches!(preview.pending, Pending::Remedy(_)).then_some(preview.summary);
            self.commit(preview.pending.label());
        }
    }
}
