//! Lights up the offending edges and points of refused shapes.

use eframe::egui::{Align2, Color32, Pos2, Shape, Stroke, vec2};
use rustc_hash::FxHashSet;

use super::pen::{Pen, Thinning};
use crate::editor::{Editor, FaultId};
use crate::formats::report::fault_count;
use crate::geometry::{EdgeId, Fault, Point, Refusal, RingId};
use crate::scene::SceneShape;

/// The most edges lit in one frame, which keeps a hopeless shape from costing frames.
const MOST_EDGES: usize = 6000;

struct Lights<'a> {
    pen: &'a Pen,
    edges_left: usize,
    /// Edges on screen, to a pixel or two. Hundreds of faults can share one, or lie closer than can be seen.
    lit: FxHashSet<[i32; 4]>,
    markers: Vec<(Pos2, usize)>,
    thinning: Thinning,
}

pub(super) fn paint(pen: &Pen, editor: &Editor, emphasised: Option<FaultId>) {
    let fresh = || Lights {
        pen,
        edges_left: MOST_EDGES,
        lit: FxHashSet::default(),
        markers: Vec::new(),
        thinning: Thinning::new(9.0, 9.0),
    };
    let mut lights = fresh();
    for (shape, refusal) in refused_in_view(pen, editor) {
        for fault in &refusal.faults {
            lights.add(shape, fault, 2.4, pen.palette.fault);
        }
    }
    for &(at, stacked) in &lights.markers {
        marker(pen, at, stacked, 6.5);
    }

    if let Some((shape, fault)) = emphasised.and_then(|id| editor.fault(id)) {
        fresh().add(shape, fault, 11.0, pen.palette.fault.gamma_multiply(0.3));
        let mut lights = fresh();
        lights.add(shape, fault, 3.4, pen.palette.fault);
        for &(at, stacked) in &lights.markers {
            marker(pen, at, stacked, 9.5);
        }
    }
}

fn refused_in_view<'a>(
    pen: &Pen,
    editor: &'a Editor,
) -> impl Iterator<Item = (&'a SceneShape, &'a Refusal)> {
    let shapes = editor
        .scene()
        .refused()
        .filter(|shape| !shape.is_hidden() && shape.bounds().meets(pen.window));
    shapes.filter_map(|shape| Some((shape, shape.refusal()?)))
}

/// Says above each shape that it is refused.
pub(super) fn paint_badges(pen: &Pen, editor: &Editor) {
    let mut thinning = Thinning::new(130.0, 22.0);
    for (shape, refusal) in refused_in_view(pen, editor) {
        let [a, b] = [shape.bounds().min, shape.bounds().max].map(|corner| pen.on_screen(corner));
        let corner = (a.min(b) - vec2(0.0, 17.0)).max(pen.rect().min + vec2(44.0, 38.0));
        if thinning.admits(corner) {
            pen.chip(
                corner,
                Align2::LEFT_BOTTOM,
                format!("Refused · {}", fault_count(refusal)),
                [Color32::WHITE, pen.palette.fault],
            );
        }
    }
}

impl Lights<'_> {
    fn add(&mut self, shape: &SceneShape, fault: &Fault, width: f32, color: Color32) {
        let rings = shape.rings();
        // A fault on a curve lights the whole curve, which is what the user can take hold of.
        let piece = |edge: u32| {
            if fault.whole_ring().is_some() {
                edge..edge + 1
            } else {
                shape.piece(EdgeId(edge)).edges
            }
        };
        let edges = fault
            .edges(rings)
            .flat_map(|place| piece(rings.number(place)));
        match fault
            .whole_ring()
            .filter(|&ring| rings.span(ring).len() > self.edges_left)
        {
            Some(ring) if self.edges_left > 0 => {
                let sample = shape
                    .index()
                    .sample(rings, self.pen.window, self.edges_left);
                for edge in sample.iter().filter(|edge| edge.ring == RingId(ring)) {
                    self.light(edge.ends, width, color);
                }
            }
            _ => {
                for edge in edges.take(self.edges_left) {
                    self.light(rings.edge(edge), width, color);
                }
            }
        }
        if let Fault::Folded { vertices, .. } = fault
            && let [a, b, c] = vertices[..]
        {
            self.pen.triangles(
                [[a, b, c].map(|place| rings.point(rings.number(place)))],
                color.gamma_multiply(0.3),
            );
        }
        for point in fault.markers(rings) {
            if let Some(at) = self
                .pen
                .visible(point)
                .filter(|&at| self.thinning.admits(at))
            {
                self.markers.push((at, shape.vertices_at(point)));
            }
        }
    }

    fn light(&mut self, ends: [Point; 2], width: f32, color: Color32) {
        let Some([a, b]) = self.pen.clip_segment(ends) else {
            return;
        };
        if self
            .lit
            .insert([a.x, a.y, b.x, b.y].map(|coordinate| (coordinate / 1.5) as i32))
        {
            self.pen
                .painter
                .line_segment([a, b], Stroke::new(width, color));
            self.edges_left = self.edges_left.saturating_sub(1);
        }
    }
}

/// A diamond, so that a fault does not rest on colour alone, with a badge if several vertices are stacked there.
pub(super) fn marker(pen: &Pen, at: Pos2, stacked: usize, size: f32) {
    let corners = [
        vec2(0.0, -size),
        vec2(size, 0.0),
        vec2(0.0, size),
        vec2(-size, 0.0),
    ]
    .map(|corner| at + corner);
    pen.painter.add(Shape::convex_polygon(
        corners.into(),
        pen.palette.fault,
        Stroke::new(1.4, Color32::WHITE),
    ));
    pen.painter.circle_filled(at, 1.3, Color32::WHITE);
    if stacked > 1 {
        pen.chip(
            at + vec2(size, -size),
            Align2::LEFT_BOTTOM,
            format!("×{stacked}"),
            [Color32::WHITE, pen.palette.fault],
        );
    }
}
