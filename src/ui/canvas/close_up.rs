//! Draws shapes that are magnified beyond the GPU's precision, from the few edges and triangles in view.

use eframe::egui::Color32;

use super::pen::Pen;
use crate::document::{LiveShape, ShapeId};
use crate::editor::Editor;
use crate::geometry::predicates::orient;
use crate::geometry::{Bounds, Point, edges_of};
use crate::ui::theme::color32;

const MOST_EDGES: usize = 4000;
const MOST_WIRED_TRIANGLES: usize = 2000;

/// The triangles near the view, found again only when the view leaves their area or the document changes.
#[derive(Default)]
pub(super) struct Cache {
    made_for: Option<(u64, Vec<ShapeId>, Bounds)>,
    triangles: Vec<Vec<[Point; 3]>>,
}

impl Cache {
    pub fn paint(&mut self, pen: &Pen, editor: &Editor, shapes: &[&LiveShape], fills: bool) {
        let (generation, ids) = (editor.document().generation(), shapes.iter().map(|shape| shape.id()).collect());
        let is_fresh = self.made_for.as_ref().is_some_and(|(made, of, area)| {
            (*made, of) == (generation, &ids)
                && area.union(pen.window) == *area
                && area.extent() < 12.0 * pen.window.extent()
        });
        if !is_fresh {
            let area = pen.window.padded(pen.window.extent());
            self.triangles = shapes.iter().map(|shape| triangles_near(shape, area)).collect();
            self.made_for = Some((generation, ids, area));
        }
        for (shape, triangles) in shapes.iter().zip(&self.triangles) {
            let triangles = if fills { &triangles[..] } else { &[] };
            pen.triangles(
                triangles.iter().copied(),
                color32(shape.details().style.fill_at(shape.own_box(), pen.camera.center)),
            );
            if editor.view.wireframe && triangles.len() <= MOST_WIRED_TRIANGLES {
                let sides = triangles.iter().flat_map(|triangle| edges_of(triangle));
                sides.for_each(|side| pen.segment(side, 1.0, Color32::from_black_alpha(70)));
            }
            let (edges, held) =
                (shape.index().sample(shape.rings(), pen.window, MOST_EDGES), editor.selection().vertices(shape.id()));
            let color = if held.is_some() && shape.refusal().is_none() { pen.palette.accent } else { pen.palette.weak };
            edges.iter().for_each(|edge| pen.segment(edge.ends, 1.6, color));
            if let Some(held) = held.filter(|_| shape.is_polygon()) {
                edges.iter().for_each(|edge| pen.handle(edge.ends[0], 4.0, held.contains(&edge.number)));
            }
        }
    }
}

fn triangles_near(shape: &LiveShape, area: Bounds) -> Vec<[Point; 3]> {
    let triangles = shape.triangles().iter().map(|triangle| triangle.map(|vertex| shape.positions()[vertex as usize]));
    let reaches = |&[a, b, c]: &[Point; 3]| {
        let faces_area =
            |[from, to]: [Point; 2]| area.corners().into_iter().any(|corner| orient(from, to, corner) > 0.0);
        Bounds::between(a, b).union(Bounds::between(c, c)).meets(area)
            && [[a, b], [b, c], [c, a]].into_iter().all(faces_area)
    };
    triangles.filter(reaches).collect()
}
