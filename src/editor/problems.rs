//! The document's faults as one list, and looking at one of them.

use super::stepping::stepped;
use super::{Editor, FaultId, Request, Selection};
use crate::geometry::{Fault, FillRule};
use crate::scene::{FixPlan, SceneShape};

fn fault_count(shape: &SceneShape) -> usize {
    shape.refusal().map_or(0, |refusal| refusal.faults.len())
}

impl Editor {
    /// How many faults are listed, in all shapes.
    pub(crate) fn fault_count(&self) -> usize {
        self.scene.refused().map(fault_count).sum()
    }

    /// The faults from row `first` of the list on.
    pub(crate) fn faults_from(&self, mut first: usize) -> impl Iterator<Item = FaultId> {
        self.scene.refused().flat_map(move |shape| {
            let rows = first.min(fault_count(shape))..fault_count(shape);
            first -= rows.start;
            rows.map(|number| FaultId {
                shape: shape.id(),
                number,
            })
        })
    }

    /// A fault's row in the list.
    pub(crate) fn fault_row(&self, id: FaultId) -> usize {
        self.scene
            .refused()
            .take_while(|shape| shape.id() != id.shape)
            .map(fault_count)
            .sum::<usize>()
            + id.number
    }

    /// A fault and its shape, if they still exist.
    pub(crate) fn fault(&self, id: FaultId) -> Option<(&SceneShape, &Fault)> {
        let shape = self.scene.get(id.shape)?;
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
        self.focused_fault
            .or(selected)
            .or_else(|| self.faults_from(0).next())
    }

    /// The shape that hazards and audits are about: the one that is selected, or the only one there is.
    pub(crate) fn subject(&self) -> Option<&SceneShape> {
        let mut figures = self.scene.shapes().iter().filter(|shape| shape.is_figure());
        let only = figures.next().filter(|_| figures.next().is_none());
        only.or_else(|| {
            self.selection
                .only_shape()
                .map(|id| &self.scene[id])
                .filter(|shape| shape.is_figure())
        })
    }

    /// Selects a fault's shape, and zooms to the fault.
    pub(crate) fn focus_fault(&mut self, id: FaultId) {
        let Some((shape, fault)) = self.fault(id).filter(|_| self.is_idle()) else {
            return;
        };
        let area = fault.view(shape.rings());
        self.select(Selection::inside([id.shape]));
        self.camera.fit(area);
        self.focused_fault = Some(id);
    }

    /// Looks at the next or the previous row of the problems that are listed, going round.
    pub(super) fn step_problem(&mut self, forward: bool) {
        if self.window.findings.is_some() {
            return self.ask(Request::StepFinding { forward });
        }
        let row = stepped(
            self.focused_fault.map(|id| self.fault_row(id)),
            self.fault_count(),
            forward,
        );
        if let Some(id) = row.and_then(|row| self.faults_from(row).next()) {
            self.focus_fault(id);
        }
    }

    /// Has a fix of the current fault previewed: the one given, or the likeliest.
    pub(crate) fn ask_to_fix(&mut self, plan: Option<FixPlan>) {
        let Some((shape, fault)) = self.current_fault().and_then(|id| self.fault(id)) else {
            return;
        };
        let likeliest = || {
            FixPlan::offered_for(shape.rings(), fault)
                .into_iter()
                .find(|plan| matches!(plan, FixPlan::Fix(..)))
        };
        let plan = plan
            .or_else(likeliest)
            .unwrap_or(FixPlan::Repair(FillRule::NonZero));
        self.ask(Request::Propose(plan, vec![shape.id()]));
    }

    pub(crate) fn ask_to_repair(&mut self, rule: FillRule) {
        self.cancel_gesture();
        // A posed shape cannot be repaired, and must not hold up the others.
        let (posed, others): (Vec<_>, Vec<_>) =
            self.scene.refused().partition(|shape| shape.is_posed());
        let shapes = if others.is_empty() { posed } else { others };
        self.ask(Request::Propose(
            FixPlan::Repair(rule),
            shapes.into_iter().map(SceneShape::id).collect(),
        ));
    }

    pub(super) fn ask_to_reduce(&mut self) {
        let ids = self
            .current_fault()
            .map(|id| id.shape)
            .into_iter()
            .collect();
        self.ask(Request::Propose(FixPlan::Reduce, ids));
    }
}
