//! `shapewright repair` and `reduce`.

use std::path::Path;

use rayon::prelude::*;

use super::output::{self, Failure};
use super::rewrite::Rewrite;
use crate::document::{Document, Layer, Shape, ShapeId};
use crate::formats::report;
use crate::formats::snippet::Notation;
use crate::geometry::FillRule;
use crate::geometry::wording::{counted, listed};
use crate::scene::{FixError, FixPlan, Proposal, Scene, SceneShape};

#[derive(clap::Args)]
pub(super) struct Repair {
    #[command(flatten)]
    rewrite: Rewrite,
    /// Fill what an odd number of rings surround, instead of cutting the holes from the outline
    #[arg(long)]
    even_odd: bool,
    /// Fix only this fault of the first refused shape, counting from 1 as `check` lists them
    #[arg(long, value_name = "NUMBER", conflicts_with = "even_odd")]
    fault: Option<usize>,
    /// How to fix that fault, where there is a choice: untwist, split, part, resolve, detach, delete-ring, fill-by-rule…
    #[arg(long, value_name = "NAME", requires = "fault")]
    fix: Option<String>,
}

impl Repair {
    pub fn run(self) -> Result<(), Failure> {
        let (mut import, destination) = self.rewrite.open()?;
        import.shapes = match self.fault {
            Some(number) => self.fix_one(import.shapes, number)?,
            None => repair_all(&self.rewrite.file, import.shapes, self.even_odd, |_| true)?,
        };
        self.rewrite
            .write(import, destination, self.rewrite.notation)
    }

    fn fix_one(&self, shapes: Vec<Shape>, number: usize) -> Result<Vec<Shape>, Failure> {
        let document = Document::new(shapes);
        let scene = Scene::of_document(&document);
        let shape = scene.refused().next();
        let faults = shape
            .and_then(SceneShape::refusal)
            .map_or(&[][..], |refusal| &refusal.faults);
        let Some((shape, fault)) =
            shape.zip(number.checked_sub(1).and_then(|index| faults.get(index)))
        else {
            return Err(Failure::Usage(format!(
                "There is no fault {number} among {}.",
                counted(faults.len(), "fault")
            )));
        };
        let offered = FixPlan::offered_for(shape.rings(), fault);
        let is_chosen = |plan: &&FixPlan| {
            self.fix
                .as_ref()
                .is_none_or(|name| name.eq_ignore_ascii_case(plan.name()))
        };
        let Some(plan) = offered.iter().find(is_chosen) else {
            let names = listed(offered.iter().map(|plan| plan.name().to_owned()));
            let names = if offered.is_empty() {
                "none: repair the whole shape".to_owned()
            } else {
                names
            };
            return Err(Failure::Usage(format!(
                "The fixes for this {} fault are {names}.",
                fault.kind()
            )));
        };
        let pieces = report(&self.rewrite.file, shape, plan.propose(shape.layer()))?;
        Ok(replaced(document, vec![(shape.id(), pieces)]))
    }
}

pub(super) fn reduce(rewrite: &Rewrite) -> Result<(), Failure> {
    let (mut import, destination) = rewrite.open()?;
    let scene = Scene::of(&import.shapes);
    let Some(first) = scene.refused().next() else {
        output::print_notes(
            &rewrite.file,
            &["There is no fault to reduce to.".to_owned()],
        );
        return Ok(());
    };
    import.shapes = report(&rewrite.file, first, FixPlan::Reduce.propose(first.layer()))?;
    for shape in &mut import.shapes {
        shape.details.hidden = false;
        if let Err(refusal) = shape.validate() {
            output::note(&report::describe("reduced", &refusal));
        }
    }
    let is_document = destination
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("shapes"));
    rewrite.write(
        import,
        destination,
        rewrite
            .notation
            .or((!is_document).then_some(Notation::Json)),
    )
}

/// Prints what was done to a shape, and returns what it became.
fn report(
    file: &Path,
    shape: &SceneShape,
    proposal: Result<Proposal, FixError>,
) -> Result<Vec<Shape>, Failure> {
    let text = match &proposal {
        Ok(proposal) => proposal.summary.clone(),
        Err(error) => format!("It cannot be repaired: {error}."),
    };
    output::print_notes(file, &[format!("{:?}: {text}", shape.details().name)]);
    proposal
        .map(|proposal| proposal.shapes)
        .or(Err(Failure::Refused))
}

fn replaced(mut document: Document, changes: Vec<(ShapeId, Vec<Shape>)>) -> Vec<Shape> {
    document.replace(changes);
    document.shapes().iter().map(Layer::to_shape).collect()
}

/// Repairs the refused shapes that are `wanted`. It is a refusal if no shape is left.
pub(super) fn repair_all(
    file: &Path,
    shapes: Vec<Shape>,
    even_odd: bool,
    wanted: fn(&SceneShape) -> bool,
) -> Result<Vec<Shape>, Failure> {
    let plan = FixPlan::Repair(if even_odd {
        FillRule::EvenOdd
    } else {
        FillRule::NonZero
    });
    let document = Document::new(shapes);
    let scene = Scene::of_document(&document);
    let refused: Vec<&SceneShape> = scene.refused().filter(|shape| wanted(shape)).collect();
    let bar = output::progress_bar("Repairing", refused.len());
    let proposals = refused.par_iter().map(|shape| plan.propose(shape.layer()));
    let proposals: Vec<_> = proposals.inspect(|_| bar.inc(1)).collect();
    drop(bar);
    let mut changes = Vec::new();
    for (shape, proposal) in refused.iter().zip(proposals) {
        changes.push((shape.id(), report(file, shape, proposal)?));
    }
    let repaired = replaced(document, changes);
    if repaired.is_empty() && !refused.is_empty() {
        output::print_notes(
            file,
            &["Nothing was written, because nothing is filled.".to_owned()],
        );
        return Err(Failure::Refused);
    }
    Ok(repaired)
}
