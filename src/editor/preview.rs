//! Showing what a plan or an adjustment would do. The result is in the document, as an open transaction, until it is applied.

use super::gesture::{Gesture, Pending, Preview};
use super::{Editor, Tool};
use crate::document::{Shape, ShapeId};
use crate::geometry::Point;
use crate::scene::FixPlan;

/// The most edges of the old faults that are remembered.
const MOST_TRACES: usize = 2000;

impl Editor {
    /// Puts each list of shapes in the place of the shape that it was made from, for now.
    pub(crate) fn begin_preview(
        &mut self,
        plan: FixPlan,
        summary: String,
        changes: Vec<(ShapeId, Vec<Shape>)>,
    ) {
        self.cancel_gesture();
        let refused = changes.iter().map(|change| &self.scene[change.0]);
        let traces = refused.flat_map(|shape| {
            let faults = shape
                .refusal()
                .into_iter()
                .flat_map(|refusal| &refusal.faults);
            let faults =
                faults.filter(|&fault| !matches!(&plan, FixPlan::Fix(only, _) if only != fault));
            faults
                .flat_map(|fault| fault.edges(shape.rings()))
                .map(|edge| shape.rings().edge(shape.rings().number(edge)))
        });
        let traces = traces.take(MOST_TRACES).collect();
        self.replace_shapes(changes);
        match self.edit_error() {
            None => self.show_preview(Pending::FixPlan(plan), summary, traces),
            Some(error) => self.refuse(error),
        }
    }

    /// Whether an edge of a selected shape is near the middle of the canvas.
    pub(crate) fn shows_selection(&self) -> bool {
        let middle = self.camera.center;
        let reach = self.camera.visible().extent() / 2.0;
        self.selection.ids().map(|id| &self.scene[id]).any(|shape| {
            shape
                .index()
                .nearest(shape.rings(), middle, reach, |edge| {
                    middle.distance_to(edge.ends)
                })
                .is_some()
        })
    }

    pub(super) fn show_preview(
        &mut self,
        pending: Pending,
        summary: String,
        traces: Vec<[Point; 2]>,
    ) {
        self.tool = Tool::Select;
        self.gesture = Gesture::Previewing(Preview {
            pending,
            summary,
            traces,
        });
    }

    /// The plan on show.
    pub fn preview(&self) -> Option<&Preview> {
        if let Gesture::Previewing(preview) = &self.gesture {
            Some(preview)
        } else {
            None
        }
    }

    pub(super) fn apply_preview(&mut self) {
        if let Gesture::Previewing(preview) = std::mem::take(&mut self.gesture) {
            if matches!(preview.pending, Pending::FixPlan(_)) {
                self.tell(preview.summary);
            }
            self.commit(preview.pending.label());
        }
    }
}
