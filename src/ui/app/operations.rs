//! Repairs, fixes, reductions and conversions, which are worked out off the drawing thread.

use rayon::prelude::*;

use super::App;
use crate::document::{Layer, Shape, ShapeId};
use crate::editor::Conversion;
use crate::geometry::wording::counted;
use crate::scene::FixPlan;
use crate::ui::jobs::Hold;

/// How many shapes' changes are spelled out.
const MOST_DESCRIBED: usize = 3;

/// Each shape, and those that are to take its place.
type Replacements = Vec<(ShapeId, Vec<Shape>)>;

/// What a plan would do, in words and in shapes.
fn propose(plan: &FixPlan, layers: &[Layer]) -> Result<(String, Replacements), String> {
    let proposals: Vec<_> = layers.par_iter().map(|layer| plan.propose(layer)).collect();
    let mut lines = Vec::new();
    let mut replacements = Vec::new();
    for (layer, proposal) in layers.iter().zip(proposals) {
        let name = &layer.details.name;
        let proposal =
            proposal.map_err(|error| format!("“{name}” cannot be repaired: {error}."))?;
        lines.push(if layers.len() == 1 {
            proposal.summary
        } else {
            format!("“{name}”: {}", proposal.summary)
        });
        replacements.push((layer.id(), proposal.shapes));
    }
    if let more @ 1.. = lines.len().saturating_sub(MOST_DESCRIBED) {
        lines.truncate(MOST_DESCRIBED);
        lines.push(format!("And {}.", counted(more, "more shape")));
    }
    Ok((lines.join("\n"), replacements))
}

fn convert(conversion: Conversion, layer: &Layer) -> Result<(ShapeId, Vec<Shape>), String> {
    let converted = match conversion {
        Conversion::Flatten => layer.flattened(),
        Conversion::OutlineStroke => layer.outlined_stroke(),
    };
    match converted {
        Ok(Some(shape)) => Ok((layer.id(), vec![shape])),
        Ok(None) => Err(format!(
            "Nothing would be left of “{}”, so nothing was changed.",
            layer.details.name
        )),
        Err(error) => Err(format!(
            "“{}” was not changed: {error}.",
            layer.details.name
        )),
    }
}

impl App {
    fn layers_of(&self, ids: &[ShapeId]) -> Vec<Layer> {
        ids.iter()
            .filter_map(|&id| self.editor.document().get(id))
            .cloned()
            .collect()
    }

    /// Previews what a plan makes of some shapes.
    pub(super) fn propose(&mut self, plan: FixPlan, ids: &[ShapeId]) {
        let layers = self.layers_of(ids);
        self.spawn(Hold::Document, move |progress| {
            progress.report(format!("{}…", plan.label()), 0.3);
            let proposed = propose(&plan, &layers);
            move |app: &mut App| match proposed {
                Ok((summary, replacements)) => {
                    let is_reduction = plan == FixPlan::Reduce;
                    app.toast.dismiss();
                    app.editor.begin_preview(plan, summary, replacements);
                    if is_reduction
                        || !(app.editor.selection().is_empty() || app.editor.shows_selection())
                    {
                        app.editor.to_fit = Some(app.editor.selection_bounds());
                    }
                }
                Err(error) => app.fail(error),
            }
        });
    }

    pub(super) fn convert(&mut self, conversion: Conversion, ids: &[ShapeId]) {
        let layers = self.layers_of(ids);
        self.spawn(Hold::Document, move |progress| {
            progress.report("Converting…", 0.3);
            let converted: Result<Replacements, String> = layers
                .par_iter()
                .map(|layer| convert(conversion, layer))
                .collect();
            move |app: &mut App| match (converted, conversion) {
                (Ok(replacements), _) if replacements.is_empty() => {
                    app.editor.tell("The selected shapes are locked.");
                }
                (Ok(replacements), Conversion::Flatten) => {
                    app.editor.replace_shapes(replacements);
                    app.editor.commit("Flatten");
                }
                (Ok(outlines), Conversion::OutlineStroke) => {
                    app.editor.take_outlined_strokes(outlines);
                }
                (Err(why), _) => app.editor.tell(why),
            }
        });
    }
}
