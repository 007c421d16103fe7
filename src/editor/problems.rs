//! The document's faults as one list, and looking at one of them.

use super::{Editor, Selection, stepped};
use crate::document::{LiveShape, ShapeId};
use crate::geometry::Fault;

/// A fault's place in the list. It is good until the next edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultId {
    /// The refused shape.
    pub shape: ShapeId,
    /// The position in its refusal.
    pub number: usize,
}

fn fault_count(shape: &LiveShape) -> usize {
    shape.refusal().map_or(0, |refusal| refusal.faults.len())
}

impl Editor {
    /// How many faults are listed, in all shapes.
    pub(crate) fn fault_count(&self) -> usize {
        self.document.refused().map(fault_count).sum()
    }

    /// The faults from row `first` of the list on.
    pub(crate) fn faults_from(&self, mut first: usize) -> impl Iterator<Item = FaultId> {
        self.document.refused().flat_map(move |shape| {
            let rows = first.min(fault_count(shape))..fault_count(shape);
            first -= rows.start;
            rows.map(|number| FaultId { shape: shape.id(), number })
        })
    }

    /// A fault's row in the list.
    pub(crate) fn fault_row(&self, id: FaultId) -> usize {
        self.document.refused().take_while(|shape| shape.id() != id.shape).map(fault_count).sum::<usize>() + id.number
    }

    /// A fault and its shape, if they still exist.
    pub(crate) fn fault(&self, id: FaultId) -> Option<(&LiveShape, &Fault)> {
        let shape = self.document.get(id.shape)?;
        Some((shape, shape.refusal()?.faults.get(id.number)?))
    }

    /// The fault that the user last asked to see.
    pub(crate) fn focused_fault(&self) -> Option<FaultId> {
        self.focused_fault
    }

    /// The fault that is explained, and that a fix is for: the one in focus, or else the selection's first, or the first.
    pub(crate) fn current_fault(&self) -> Option<FaultId> {
        let selected = self
            .selection
            .only_shape()
            .map(|shape| FaultId { shape, number: 0 })
            .filter(|&id| self.fault(id).is_some());
        self.focused_fault.or(selected).or_else(|| self.faults_from(0).next())
    }

    /// The shape that hazards and audits are about: the one that is selected, or the only one there is.
    pub(crate) fn subject(&self) -> Option<&LiveShape> {
        match self.document.shapes() {
            [only] => Some(only),
            _ => self.document.get(self.selection.only_shape()?),
        }
    }

    /// Selects a fault's shape, and zooms to the fault.
    pub(crate) fn focus_fault(&mut self, id: FaultId) {
        let Some((shape, fault)) = self.fault(id).filter(|_| self.is_idle()) else { return };
        let area = fault.view(shape.rings());
        self.select(Selection::of_shapes([id.shape]));
        self.camera.fit(area);
        self.focused_fault = Some(id);
    }

    /// Looks at the next or the previous fault, going round.
    pub(super) fn step_fault(&mut self, forward: bool) {
        let row = stepped(self.focused_fault.map(|id| self.fault_row(id)), self.fault_count(), forward);
        let next = row.and_then(|row| self.faults_from(row).next());
        next.into_iter().for_each(|id| self.focus_fault(id));
    }
}
