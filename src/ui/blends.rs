//! Keeps the verdict on the blends of posed shapes in step with the document.

use std::thread::JoinHandle;

use super::App;
use crate::document::{Shape, ShapeId};
use crate::geometry::Fault;

/// Up to this many points in all poses, the check fits in a frame, and follows a drag too.
const MOST_LIVE_POINTS: usize = 1000;

/// The first fault of each posed shape that has one.
type Faults = Vec<(ShapeId, Fault)>;

#[derive(Default)]
pub(super) struct Blends {
    /// With the state of the document that they were found in.
    checked: Option<(u64, Faults)>,
    running: Option<JoinHandle<(u64, Faults)>>,
    is_current: bool,
}

impl Blends {
    /// `None` until the document as it is now has been checked.
    pub fn faults(&self) -> Option<&Faults> {
        self.checked.as_ref().filter(|_| self.is_current).map(|checked| &checked.1)
    }
}

fn check(shapes: Vec<(ShapeId, Shape)>) -> Faults {
    shapes.into_iter().filter_map(|(id, shape)| Some((id, shape.validate().err()?.faults.first()?.clone()))).collect()
}

impl App {
    /// A long check has a thread of its own, so that no save has to queue behind it.
    pub(super) fn check_blends(&mut self) {
        let (document, blends) = (self.editor.document(), &mut self.blends);
        if let Some(done) = blends.running.take_if(|thread| thread.is_finished()) {
            blends.checked = done.join().ok();
        }
        let state = document.state();
        blends.is_current = blends.checked.as_ref().is_some_and(|checked| checked.0 == state);
        if blends.is_current {
            return;
        }
        let work: usize = document.posed().map(|shape| shape.pose_names().len() * shape.rings().points().len()).sum();
        let shapes = || document.posed().map(|shape| (shape.id(), shape.to_shape())).collect();
        if work <= MOST_LIVE_POINTS {
            *blends = Blends { checked: Some((state, check(shapes()))), running: None, is_current: true };
        } else if self.editor.is_settled() {
            blends.running.get_or_insert_with(|| {
                let shapes = shapes();
                std::thread::spawn(move || (state, check(shapes)))
            });
            self.context.request_repaint_after(std::time::Duration::from_millis(30));
        }
    }
}
