//! Repairs, fixes, reductions and booleans, which are worked out off the drawing thread.

use rayon::prelude::*;

use super::App;
use super::jobs::Hold;
use crate::document::{LiveShape, Remedy, Shape, ShapeId};
use crate::editor::{Command, combined};
use crate::geometry::wording::counted;
use crate::geometry::{Boolean, FillRule, Fix};

/// How many shapes' changes are spelled out.
const MOST_DESCRIBED: usize = 3;

impl App {
    /// Previews a fix of the current fault: the one given, or the likeliest.
    pub(super) fn propose_fix(&mut self, fix: Option<Fix>) {
        let Some((shape, fault)) = self.editor.current_fault().and_then(|id| self.editor.fault(id)) else { return };
        let fix = fix.or(Fix::offered_for(fault).first().copied());
        let remedy = fix.map_or(Remedy::Repair(FillRule::NonZero), |fix| Remedy::Fix(fault.clone(), fix));
        self.propose(remedy, vec![shape.id()]);
    }

    pub(super) fn propose_repair(&mut self, rule: FillRule) {
        self.editor.cancel_gesture();
        // A posed shape cannot be repaired, and must not hold up the others.
        let (posed, others): (Vec<_>, Vec<_>) = self.editor.document().refused().partition(|shape| shape.is_posed());
        self.propose(
            Remedy::Repair(rule),
            if others.is_empty() { posed } else { others }.into_iter().map(LiveShape::id).collect(),
        );
    }

    pub(super) fn propose_reduction(&mut self) {
        self.propose(Remedy::Reduce, self.editor.current_fault().map(|id| id.shape).into_iter().collect());
    }

    fn propose(&mut self, remedy: Remedy, ids: Vec<ShapeId>) {
        let shapes: Vec<_> = ids.into_iter().map(|id| (id, self.editor.document()[id].to_shape())).collect();
        self.spawn(Hold::Document, move |progress| {
            progress.report(format!("{}…", remedy.label()), 0.3);
            let proposals = shapes.par_iter().map(|(id, shape)| match remedy.propose(shape) {
                Ok(proposal) => {
                    let summary = if shapes.len() == 1 {
                        proposal.summary
                    } else {
                        format!("“{}”: {}", shape.details.name, proposal.summary)
                    };
                    Ok((summary, (*id, proposal.shapes.into_iter().map(LiveShape::new).collect())))
                }
                Err(error) => Err(format!("“{}” cannot be repaired: {error}.", shape.details.name)),
            });
            let proposals: Result<(Vec<String>, Vec<_>), _> = proposals.collect();
            move |app: &mut App| match proposals {
                Ok((mut lines, changes)) => {
                    let more = lines.split_off(lines.len().min(MOST_DESCRIBED)).len();
                    lines.extend((more > 0).then(|| format!("And {}.", counted(more, "more shape"))));
                    app.toast = None;
                    app.editor.begin_preview(remedy.clone(), lines.join("\n"), changes);
                    if remedy == Remedy::Reduce || !(app.editor.selection().is_empty() || app.editor.shows_selection())
                    {
                        app.canvas.to_fit = Some(app.editor.selection_bounds());
                    }
                }
                Err(error) => app.fail(error),
            }
        });
    }

    /// Puts what a boolean makes of the selected shapes in their place.
    pub(super) fn combine(&mut self, command: Command, boolean: Boolean) {
        let (ids, shapes): (Vec<ShapeId>, Vec<Shape>) = match self.editor.operands() {
            Ok(operands) if operands.len() < 2 => return self.tell("Select two or more shapes that are not locked."),
            Ok(operands) => operands.into_iter().map(|shape| (shape.id(), shape.to_shape())).unzip(),
            Err(why) => return self.tell(why),
        };
        self.spawn(Hold::Document, move |progress| {
            progress.report(format!("{}…", command.name()), 0.3);
            let made =
                combined(&shapes, boolean).map(|shapes| shapes.into_iter().map(LiveShape::new).collect::<Vec<_>>());
            move |app: &mut App| match made {
                Ok(shapes) => {
                    if shapes.len() > 1 {
                        app.tell(format!("The result is in {} pieces, and each is a shape.", shapes.len()));
                    }
                    app.editor.replace_shapes(&ids, shapes, command.name())
                }
                Err(why) => app.tell(why),
            }
        });
    }
}
