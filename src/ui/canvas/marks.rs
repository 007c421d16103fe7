//! What is drawn over the shapes while editing: hover, the ring being drawn, handles and labels.

use eframe::egui::{Align2, Color32, FontId, Rect, Stroke, StrokeKind, vec2};

use super::faults;
use super::pen::{Pen, Thinning};
use crate::document::LiveShape;
use crate::editor::{Draft, Editor, Hit, Part};
use crate::geometry::{Point, edges_of};

/// About how many vertices are considered for labels, in all selected shapes together.
const LABEL_BUDGET: usize = 600;
/// A larger ring is not traced on hover, which would cost more than the rest of the frame.
const MOST_TRACED_POINTS: usize = 400;

pub(super) fn paint(pen: &Pen, editor: &Editor) {
    let selected = editor.selection().ids().map(|id| &editor.document()[id]);
    let in_view = |shape: &&LiveShape| !shape.details().hidden && shape.bounds().meets(pen.window);
    // Marks that are on by default get less, so that a dense shape costs no more than a small one.
    let budget = if editor.view.numbers || editor.view.directions { LABEL_BUDGET } else { LABEL_BUDGET / 4 };
    let budget = (budget / selected.len().max(1)).max(16);
    let mut thinning = [Thinning::new(24.0, 16.0), Thinning::new(28.0, 28.0), Thinning::new(12.0, 12.0)];
    for shape in selected.filter(in_view).take(LABEL_BUDGET / 16) {
        match shape.circle() {
            Some(circle) => {
                let handle = circle.center + Point::new(circle.radius, 0.0);
                pen.segment([circle.center, handle], 1.0, Color32::from_white_alpha(150));
                pen.handle(circle.center, 3.0, true);
                pen.handle(handle, 5.0, false);
            }
            None => label(pen, editor, shape, budget, &mut thinning),
        }
    }
    editor.hover().into_iter().for_each(|hit| hover(pen, editor, hit));
    editor.draft().into_iter().for_each(|draft| draft_ring(pen, draft));
    editor.landing().into_iter().for_each(|point| pen.handle(point, 4.0, true));
    if let Some(area) = editor.marquee() {
        let (rect, accent) = (Rect::from_two_pos(pen.on_screen(area.min), pen.on_screen(area.max)), pen.palette.accent);
        let rect = rect.intersect(pen.rect().expand(4.0));
        pen.painter.rect(rect, 0, accent.gamma_multiply(0.12), Stroke::new(1.0, accent), StrokeKind::Middle);
    }
    for &edge in editor.preview().into_iter().flat_map(|preview| &preview.traces) {
        pen.segment(edge, 1.2, pen.palette.fault.gamma_multiply(0.6));
    }
}

/// What to do with an empty canvas.
pub(super) fn invite(pen: &Pen) {
    let text = "Press P and click to draw, paste coordinates, or drop a file here";
    pen.painter.text(
        pen.rect().center() - vec2(0.0, 40.0),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(16.0),
        pen.palette.weak,
    );
}

/// Vertex numbers, ring directions and unused vertices, as far as there is room.
fn label(pen: &Pen, editor: &Editor, shape: &LiveShape, budget: usize, [numbers, arrows, unused]: &mut [Thinning; 3]) {
    let (view, rings) = (editor.view, shape.rings());
    if !(view.numbers || view.directions || view.unused) {
        return;
    }
    for edge in shape.index().sample(rings, pen.window, budget) {
        if view.directions
            && let Some([from, to]) = pen.clip_segment(edge.ends)
            && let at = from.lerp(to, 0.62)
            && arrows.admits(at)
        {
            let along = pen.screen_direction(edge.ends) * 5.0;
            let wings = vec![at - along + along.rot90(), at + along * 0.4, at - along - along.rot90()];
            pen.painter.line(wings, Stroke::new(1.8, pen.palette.text));
        }
        let Some(at) = pen.visible(edge.ends[0]) else { continue };
        if view.unused && shape.polygon().is_some_and(|mesh| mesh.is_unused(edge.number)) && unused.admits(at) {
            pen.painter.circle_stroke(at, 6.0, Stroke::new(1.4, pen.palette.caution));
        }
        if view.numbers && numbers.admits(at) {
            let text = rings.place(edge.number).to_string();
            let ground = pen.palette.raised.gamma_multiply(0.9);
            pen.chip(at + vec2(5.0, 5.0), Align2::LEFT_TOP, text, [pen.palette.text, ground]);
        }
    }
}

fn hover(pen: &Pen, editor: &Editor, Hit { shape, part }: Hit) {
    let Some(shape) = editor.document().get(shape) else { return };
    let (rings, accent) = (shape.rings(), pen.palette.accent);
    let trace = |ring: u32| {
        let points = Some(rings.ring(ring)).filter(|points| points.len() <= MOST_TRACED_POINTS);
        points.into_iter().flat_map(edges_of).for_each(|edge| pen.segment(edge, 2.0, accent));
    };
    match part {
        Part::Vertex(vertex) => {
            let selected = editor.selection().vertices(shape.id()).is_some_and(|held| held.contains(&vertex));
            pen.handle(rings.point(vertex), 6.0, selected);
        }
        Part::Edge(edge) | Part::Midpoint(edge) => {
            pen.segment(rings.edge(edge), 2.6, accent);
            rings.edge(edge).into_iter().for_each(|end| pen.handle(end, 4.0, false));
            let radius = if matches!(part, Part::Midpoint(_)) { 6.0 } else { 4.0 };
            editor.midpoint_handle(shape, edge).into_iter().for_each(|middle| pen.handle(middle, radius, true));
        }
        Part::Hole(ring) => trace(ring),
        Part::Fill if !editor.selection().has(shape.id()) => trace(0),
        Part::Fill | Part::Radius => {}
    }
}

fn draft_ring(pen: &Pen, draft: &Draft) {
    let palette = pen.palette;
    let fill =
        if draft.host.is_some() { palette.canvas.gamma_multiply(0.75) } else { palette.accent.gamma_multiply(0.2) };
    pen.triangles(draft.fill.iter().copied(), fill);
    draft.points.array_windows().for_each(|&edge| pen.segment(edge, 1.8, palette.accent));
    pen.segment([draft.next, draft.points[0]], 1.0, palette.accent.gamma_multiply(0.45));
    let (width, color) = if draft.conflicts.is_empty() { (1.8, palette.accent) } else { (2.4, palette.fault) };
    pen.segment([draft.points[draft.points.len() - 1], draft.next], width, color);
    draft.conflicts.iter().for_each(|conflict| pen.segment(conflict.0, 2.4, palette.fault));
    draft.points.iter().for_each(|&point| pen.handle(point, 4.0, false));
    pen.handle(draft.next, if draft.closes() { 7.0 } else { 4.0 }, true);
    draft
        .conflicts
        .iter()
        .filter_map(|conflict| pen.visible(conflict.1))
        .for_each(|at| faults::marker(pen, at, 1, 6.5));
}
