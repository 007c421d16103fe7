//! `shapewright repair`, `reduce` and `convert`, which all write shapes.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rayon::prelude::*;

use super::export::Direction;
use super::output::{self, Failure};
use crate::document::{Proposal, Remedy, Shape};
use crate::formats::export::Settings;
use crate::formats::snippet::{self, Notation};
use crate::formats::{Import, files, shapes_file};
use crate::geometry::wording::{counted, listed};
use crate::geometry::{FillRule, Fix};

#[derive(clap::Args)]
pub(super) struct Rewrite {
    /// A file in any supported format
    file: PathBuf,
    /// Where to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write text to paste into another program
    #[arg(long = "as", value_name = "NOTATION", ignore_case = true)]
    notation: Option<Notation>,
    /// Which way Y runs where that text will be drawn
    #[arg(long, value_name = "DIRECTION", ignore_case = true, requires = "notation")]
    y: Option<Direction>,
    /// Take only the shapes with this name
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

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
    /// How to fix that fault, where there is a choice: untwist, split, part, resolve, detach, delete-ring…
    #[arg(long, value_name = "NAME", requires = "fault")]
    fix: Option<String>,
}

impl Rewrite {
    fn open(&self) -> Result<(Import, &Path), Failure> {
        let destination = output::destination(self.output.as_deref(), std::slice::from_ref(&self.file))?;
        let mut import = output::open(&self.file)?;
        if let Some(name) = &self.shape {
            import.shapes.retain(|shape| shape.details.name == *name);
            if import.shapes.is_empty() {
                return Err(Failure::Usage(format!(
                    "{} has no shape named {name:?}.",
                    files::display_name(&self.file)
                )));
            }
        }
        if self.notation.is_some() {
            let had_shapes = !import.shapes.is_empty();
            output::note_hidden(&self.file, &import.shapes);
            import.shapes.retain(|shape| shape.details.is_exported());
            if had_shapes && import.shapes.is_empty() {
                return Err(Failure::Usage(
                    "Nothing was written, because every shape is hidden or a reference.".to_owned(),
                ));
            }
        }
        Ok((import, destination))
    }

    fn write(&self, import: Import, destination: &Path, notation: Option<Notation>) -> Result<(), Failure> {
        let Some(notation) = notation else {
            let (mut extras, folder) = (import.document.unwrap_or_default(), files::folder_of(destination));
            // Like the images, the last export is named from the document's folder.
            if let (Ok(settings @ Settings { path: Some(last), .. }), Some(from)) =
                (&Settings::of(&extras), files::folder_of(&self.file))
            {
                Settings {
                    path: Some(files::relative(&from.join(last).clean(), folder.as_deref())),
                    ..settings.clone()
                }
                .store(&mut extras);
            }
            return Ok(files::write(destination, |out| {
                shapes_file::write(out, &import.shapes, &extras, folder.as_deref())
            })?);
        };
        let mut rings: Vec<_> = import.shapes.iter().map(Shape::rings).collect();
        if self.y == Some(Direction::Down) {
            rings = rings.iter().map(|rings| Cow::Owned(rings.with_y_down())).collect();
        }
        let text = snippet::write(&rings.iter().map(AsRef::as_ref).collect::<Vec<_>>(), notation);
        let text = text.map_err(|error| Failure::Usage(format!("{error}.")))?;
        Ok(files::write(destination, |out| out.write_all(text.as_bytes()))?)
    }

    pub fn convert(self) -> Result<(), Failure> {
        let (import, destination) = self.open()?;
        self.write(import, destination, self.notation)
    }

    pub fn reduce(self) -> Result<(), Failure> {
        let (mut import, destination) = self.open()?;
        let Some(first) = import.shapes.iter().find(|shape| shape.validate().is_err()) else {
            output::print_notes(&self.file, &["There is no fault to reduce to.".to_owned()]);
            return Ok(());
        };
        import.shapes = report(&self.file, first, Remedy::Reduce.propose(first))?;
        let shown = import.shapes.iter().filter_map(|shape| shape.validate().err());
        shown.for_each(|refusal| output::note(&crate::formats::report::describe("reduced", &refusal)));
        let is_document = destination.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shapes"));
        self.write(import, destination, self.notation.or((!is_document).then_some(Notation::Json)))
    }
}

impl Repair {
    pub fn run(self) -> Result<(), Failure> {
        let ((mut import, destination), file) = (self.rewrite.open()?, &self.rewrite.file);
        import.shapes = match self.fault {
            Some(number) => self.fix_one(import.shapes, number)?,
            None => repair_all(file, import.shapes, self.even_odd)?,
        };
        self.rewrite.write(import, destination, self.rewrite.notation)
    }

    fn fix_one(&self, mut shapes: Vec<Shape>, number: usize) -> Result<Vec<Shape>, Failure> {
        let refused = shapes.iter().enumerate().find_map(|(position, shape)| Some((position, shape.validate().err()?)));
        let (position, refusal) = refused.unwrap_or_default();
        let Some(fault) = number.checked_sub(1).and_then(|index| refusal.faults.get(index)) else {
            return Err(Failure::Usage(format!(
                "There is no fault {number} among {}.",
                counted(refusal.faults.len(), "fault")
            )));
        };
        let offered = Fix::offered_for(fault);
        let is_chosen = |fix: &&Fix| self.fix.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(fix.names().0));
        let Some(&fix) = offered.iter().find(is_chosen) else {
            let names = listed(offered.iter().map(|fix| fix.names().0.to_owned()).collect::<Vec<_>>().into_iter());
            let names = if offered.is_empty() { "none: repair the whole shape".to_owned() } else { names };
            return Err(Failure::Usage(format!("The fixes for this {} fault are {names}.", fault.kind())));
        };
        let shape = &shapes[position];
        let pieces = report(&self.rewrite.file, shape, Remedy::Fix(fault.clone(), fix).propose(shape))?;
        shapes.splice(position..=position, pieces);
        Ok(shapes)
    }
}

/// Prints what was done to a shape, and returns what it became.
fn report(
    file: &Path,
    shape: &Shape,
    proposal: Result<Proposal, impl std::error::Error>,
) -> Result<Vec<Shape>, Failure> {
    let text = proposal.as_ref().map_or_else(|error| format!("It cannot be repaired: {error}."), |p| p.summary.clone());
    output::print_notes(file, &[format!("{:?}: {text}", shape.details.name)]);
    proposal.map(|proposal| proposal.shapes).or(Err(Failure::Refused))
}

/// Valid shapes stay as they are. It is a refusal if no shape is left.
pub(super) fn repair_all(file: &Path, shapes: Vec<Shape>, even_odd: bool) -> Result<Vec<Shape>, Failure> {
    let remedy = Remedy::Repair(if even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
    let bar = output::progress_bar("Repairing", shapes.len());
    let proposals = shapes.par_iter().map(|shape| shape.validate().err().map(|_| remedy.propose(shape)));
    let proposals: Vec<_> = proposals.inspect(|_| bar.inc(1)).collect();
    drop(bar);
    let (was_empty, mut repaired) = (shapes.is_empty(), Vec::new());
    for (shape, proposal) in shapes.into_iter().zip(proposals) {
        match proposal {
            Some(proposal) => repaired.extend(report(file, &shape, proposal)?),
            None => repaired.push(shape),
        }
    }
    if repaired.is_empty() && !was_empty {
        output::print_notes(file, &["Nothing was written, because nothing is filled.".to_owned()]);
        return Err(Failure::Refused);
    }
    Ok(repaired)
}
