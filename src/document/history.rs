//! Transactions, undo and redo. Each step holds only what it changed, and applying it yields its inverse.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use super::{Details, Document, LiveShape, Objection, ShapeId};
use crate::mesh::Revision;

/// About the most memory that undo steps keep. Past it the oldest are dropped, but never the latest.
pub const MAX_HISTORY_BYTES: usize = 512 << 20;

/// Shapes are named by position, which is unambiguous because steps are only ever applied in order.
#[derive(Debug)]
pub(super) enum Step {
    Mesh(usize, Revision),
    /// For circles and paths, which are small, and for a change of form.
    Body(usize, Box<Body>),
    Details(usize, Details),
    /// Takes out the shapes at some positions, and then puts others in so that they end up at theirs. Both are sorted.
    Exchange(Vec<usize>, Vec<(usize, LiveShape)>),
    Reorder {
        from: usize,
        to: usize,
    },
}

impl Step {
    /// About how much memory it keeps.
    fn bytes(&self) -> usize {
        let held = match self {
            Self::Mesh(_, revision) => revision.bytes(),
            Self::Body(_, body) => body.bytes(),
            Self::Details(..) | Self::Reorder { .. } => 0,
            Self::Exchange(leaving, arriving) => {
                size_of_val(&leaving[..]) + arriving.iter().map(|(_, shape)| shape.body.bytes()).sum::<usize>()
            }
        };
        size_of::<Self>() + held
    }
}

#[derive(Debug)]
struct Transaction {
    label: &'static str,
    /// Names the state of the document after this transaction.
    serial: u64,
    steps: Vec<Step>,
    /// What the steps kept when they were made.
    bytes: usize,
    /// The poses that its mesh steps were made in. Showing another is no edit, so they are shown again first.
    poses: Vec<(ShapeId, usize)>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// What undoes the open transaction, in the order it happened.
    open: Vec<Step>,
    /// Each shape's latest open step, for a drag's many steps to be joined into.
    latest: FxHashMap<usize, usize>,
    /// The shapes whose details an open step restores.
    detailed: FxHashSet<usize>,
    /// As in a [`Transaction`].
    pub poses: FxHashMap<ShapeId, usize>,
    done: VecDeque<Transaction>,
    /// What those keep in all.
    done_bytes: usize,
    /// The most that they may keep, if not [`MAX_HISTORY_BYTES`].
    budget: Option<usize>,
    /// Names the state that undoing them all leads to.
    oldest_serial: u64,
    undone: Vec<Transaction>,
}

impl History {
    pub fn record(&mut self, step: Step) {
        let (Step::Mesh(position, _) | Step::Body(position, _)) = step else {
            match step {
                Step::Details(position, _) if !self.detailed.insert(position) => return,
                Step::Details(..) => {}
                _ => self.forget_positions(),
            }
            return self.open.push(step);
        };
        let step = match (self.latest.get(&position).map(|&index| &mut self.open[index]), step) {
            (Some(Step::Mesh(_, earlier)), Step::Mesh(_, later)) => {
                earlier.absorb(later).map(|r| Step::Mesh(position, r))
            }
            // The earlier body undoes whatever happens to the mesh after it.
            (Some(Step::Body(..)), Step::Body(..) | Step::Mesh(..)) => None,
            (_, step) => Some(step),
        };
        if let Some(step) = step {
            self.latest.insert(position, self.open.len());
            self.open.push(step);
        }
    }

    /// Whether an open step restores a shape's whole body, so that no other need be recorded.
    pub fn holds_body(&self, position: usize) -> bool {
        self.latest.get(&position).is_some_and(|&index| matches!(self.open[index], Step::Body(..)))
    }

    fn push_done(&mut self, transaction: Transaction) {
        self.done_bytes += transaction.bytes;
        self.done.push_back(transaction);
    }

    fn drop_oldest_past(&mut self, budget: usize) {
        while self.done.len() > 1
            && let Some(oldest) = self.done.pop_front_if(|_| self.done_bytes > budget)
        {
            self.done_bytes -= oldest.bytes;
            self.oldest_serial = oldest.serial;
        }
    }

    fn forget_positions(&mut self) {
        self.latest.clear();
        self.detailed.clear();
    }

    fn close(&mut self) -> Vec<Step> {
        self.forget_positions();
        self.poses.clear();
        std::mem::take(&mut self.open)
    }
}

impl Document {
    /// Makes the open edits one undo step, or takes them back and says why. False if there were none.
    pub fn commit(&mut self, label: &'static str) -> Result<bool, Objection> {
        self.refine_paths();
        if let Some(objection) = self.objection() {
            self.abort();
            return Err(objection);
        }
        let (poses, steps) = (self.history.poses.drain().collect(), self.history.close());
        if steps.is_empty() {
            return Ok(false);
        }
        let bytes = steps.iter().map(Step::bytes).sum();
        self.history.push_done(Transaction { label, serial: self.generation, steps, bytes, poses });
        self.history.drop_oldest_past(self.history.budget.unwrap_or(MAX_HISTORY_BYTES));
        self.history.undone.clear();
        Ok(true)
    }

    /// Takes back the open edits.
    pub fn abort(&mut self) {
        self.coarse.clear();
        self.objection = None;
        let steps = self.history.close();
        self.unwind(steps);
    }

    /// Takes back the open edits and the latest step. False if there was no step.
    pub fn undo(&mut self) -> bool {
        self.abort();
        let Some(transaction) = self.history.done.pop_back() else { return false };
        self.history.done_bytes -= transaction.bytes;
        let inverse = self.invert(transaction);
        self.history.undone.push(inverse);
        true
    }

    /// Takes back the open edits, and makes the latest undone step again. False if there was none.
    pub fn redo(&mut self) -> bool {
        self.abort();
        let Some(transaction) = self.history.undone.pop() else { return false };
        let inverse = self.invert(transaction);
        self.history.push_done(inverse);
        true
    }

    /// The label of the step that [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&'static str> {
        self.history.done.back().map(|transaction| transaction.label)
    }

    /// Lets undo steps keep about this many bytes, in place of [`MAX_HISTORY_BYTES`], from the next commit on.
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.history.budget = Some(bytes);
    }

    /// How many steps can be undone.
    pub fn undo_count(&self) -> usize {
        self.history.done.len()
    }

    /// The label of the step that [`Self::redo`] would make again.
    pub(crate) fn redo_label(&self) -> Option<&'static str> {
        self.history.undone.last().map(|transaction| transaction.label)
    }

    /// Names the document's contents: undoing back to a state gives its number again. It is 0 before any edit.
    pub fn state(&self) -> u64 {
        if self.history.open.is_empty() { self.committed_state() } else { self.generation }
    }

    /// The same without the open edits.
    pub(crate) fn committed_state(&self) -> u64 {
        self.history.done.back().map_or(self.history.oldest_serial, |transaction| transaction.serial)
    }

    fn invert(&mut self, transaction: Transaction) -> Transaction {
        transaction.poses.iter().for_each(|&(id, number)| self.show_pose(id, number));
        Transaction { steps: self.unwind(transaction.steps), ..transaction }
    }

    fn unwind(&mut self, steps: Vec<Step>) -> Vec<Step> {
        steps.into_iter().rev().map(|step| self.apply(step)).collect()
    }

    pub(super) fn apply(&mut self, step: Step) -> Step {
        let (position, inverse) = match step {
            Step::Mesh(at, revision) => (at, Step::Mesh(at, self.shapes[at].body.mesh.revert(revision))),
            Step::Body(at, body) => {
                let old = std::mem::replace(&mut self.shapes[at].body, Body { is_new: true, ..*body });
                (at, Step::Body(at, Box::new(old)))
            }
            Step::Details(at, details) => {
                (at, Step::Details(at, std::mem::replace(&mut self.shapes[at].details, details)))
            }
            Step::Exchange(leaving, arriving) => return self.exchange(leaving, arriving),
            Step::Reorder { from, to } => {
                let passed = from.min(to)..from.max(to) + 1;
                if from < to {
                    self.shapes[passed.clone()].rotate_left(1)
                } else {
                    self.shapes[passed.clone()].rotate_right(1)
                }
                self.note_rearrangement(passed);
                return Step::Reorder { from: to, to: from };
            }
        };
        self.note_change(position);
        inverse
    }

    /// One pass over the list, however many shapes come and go.
    fn exchange(&mut self, leaving: Vec<usize>, arriving: Vec<(usize, LiveShape)>) -> Step {
        let arrived: Vec<usize> = arriving.iter().map(|shape| shape.0).collect();
        let first = leaving.first().into_iter().chain(arrived.first()).min().map_or(self.shapes.len(), |&first| first);
        let (mut arriving, mut left) = (arriving.into_iter().peekable(), Vec::new());
        for (position, shape) in (first..).zip(self.shapes.split_off(first)) {
            while let Some((_, new)) = arriving.next_if(|new| new.0 == self.shapes.len()) {
                self.shapes.push(new);
            }
            if leaving.get(left.len()) == Some(&position) {
                self.positions.remove(&shape.id());
                self.troubled.remove(&shape.id());
                self.styled.remove(&shape.id());
                left.push((position, shape));
            } else {
                self.shapes.push(shape);
            }
        }
        self.shapes.extend(arriving.map(|new| new.1));
        self.note_rearrangement(first..self.shapes.len());
        arrived.iter().for_each(|&position| self.note_change(position));
        Step::Exchange(arrived, left)
    }
}
