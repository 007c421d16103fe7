//! Draws shapes that are magnified beyond the GPU's precision, from the few edges and triangles in view.

use eframe::egui::Color32;

use super::pen::Pen;
use crate::document::ShapeId;
use crate::editor::Editor;
use crate::geometry::predicates::orient;
use crate::geometry::{Bounds, Point, Triangle, edges_of};
use crate::scene::SceneShape;
use crate::ui::theme::color32;

const MOST_EDGES: usize = 4000;
const MOST_WIRED_TRIANGLES: usize = 2000;

/// The triangles near the view, found again only when the view leaves their area or the scene changes.
#[derive(Default)]
pub(super) struct Cache {
    generation: u64,
    ids: Vec<ShapeId>,
    area: Option<Bounds>,
    triangles: Vec<Nearby>,
}

#[derive(Default)]
struct Nearby {
    fill: Vec<[Point; 3]>,
    stroke: Vec<[Point; 3]>,
}

impl Nearby {
    fn of(shape: &SceneShape, area: Bounds) -> Self {
        let mut nearby = Self::default();
        if shape.is_painted() && shape.is_drawn_live() {
            nearby.fill = triangles_near(shape.rings().points(), shape.triangles(), area);
        } else if let Ok(meshes) = shape.meshes() {
            for mesh in &meshes.fills {
                nearby
                    .fill
                    .extend(triangles_near(&mesh.positions, mesh.own_triangles(), area));
            }
            if let Some(mesh) = &meshes.stroke {
                nearby.stroke = triangles_near(&mesh.positions, mesh.own_triangles(), area);
            }
        }
        nearby
    }
}

impl Cache {
    pub fn paint(&mut self, pen: &Pen, editor: &Editor, shapes: &[&SceneShape], has_fills: bool) {
        let generation = editor.scene().generation();
        let ids: Vec<ShapeId> = shapes.iter().map(|shape| shape.id()).collect();
        let suits = |area: Bounds| {
            area.union(pen.window) == area && area.extent() < 12.0 * pen.window.extent()
        };
        if self.generation != generation || self.ids != ids || !self.area.is_some_and(suits) {
            let area = pen.window.padded(pen.window.extent());
            let triangles = shapes.iter().map(|shape| Nearby::of(shape, area)).collect();
            *self = Self {
                generation,
                ids,
                area: Some(area),
                triangles,
            };
        }
        for (shape, nearby) in shapes.iter().zip(&self.triangles) {
            if has_fills {
                paint_triangles(pen, editor, shape, nearby);
            }
            paint_edges(pen, editor, shape);
        }
    }
}

fn paint_triangles(pen: &Pen, editor: &Editor, shape: &SceneShape, nearby: &Nearby) {
    pen.triangles(
        nearby.fill.iter().copied(),
        color32(shape.color_at(pen.camera.center)),
    );
    if let Some(stroke) = &shape.details().style.stroke {
        pen.triangles(nearby.stroke.iter().copied(), color32(stroke.color));
    }
    if editor.view.wireframe && nearby.fill.len() <= MOST_WIRED_TRIANGLES {
        for side in nearby.fill.iter().flat_map(|triangle| edges_of(triangle)) {
            pen.segment(side, 1.0, Color32::from_black_alpha(70));
        }
    }
}

fn paint_edges(pen: &Pen, editor: &Editor, shape: &SceneShape) {
    let edges = shape.index().sample(shape.rings(), pen.window, MOST_EDGES);
    let held = editor.selection().vertices(shape.id());
    let color = if held.is_some() && shape.refusal().is_none() {
        pen.palette.accent
    } else {
        pen.palette.weak
    };
    for edge in edges.iter().filter(|edge| !shape.is_gap(edge.id)) {
        pen.segment(edge.ends, 1.6, color);
    }
    if let Some(held) = held.filter(|_| shape.is_polygon() && editor.shows_points()) {
        for edge in &edges {
            pen.handle(edge.ends[0], 4.0, held.contains(&edge.id.start()));
        }
    }
}

fn triangles_near(points: &[Point], triangles: &[Triangle], area: Bounds) -> Vec<[Point; 3]> {
    let triangles = triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| points[vertex as usize]));
    let reaches = |&[a, b, c]: &[Point; 3]| {
        let faces_area = |[from, to]: [Point; 2]| {
            area.corners()
                .into_iter()
                .any(|corner| orient(from, to, corner) > 0.0)
        };
        Bounds::between(a, b)
            .union(Bounds::between(c, c))
            .meets(area)
            && [[a, b], [b, c], [c, a]].into_iter().all(faces_area)
    };
    triangles.filter(reaches).collect()
}
