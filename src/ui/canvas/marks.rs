//! What is drawn over the shapes while editing: hover, the ring being drawn, and labels.

use std::ops::Range;

use eframe::egui::{Align2, FontId, Rect, Stroke, StrokeKind, vec2};

use super::pen::{Pen, Thinning};
use super::{faults, handles};
use crate::editor::{Draft, Editor, Hit, Part};
use crate::geometry::{EdgeId, Point, edges_of};
use crate::scene::SceneShape;

/// About how many vertices are considered for labels, in all selected shapes together.
const LABEL_BUDGET: usize = 600;
/// A larger ring is not traced on hover, which would cost more than the rest of the frame.
const MOST_TRACED_POINTS: usize = 400;

pub(super) fn paint(pen: &Pen, editor: &Editor) {
    let selected = editor.selection().ids().map(|id| &editor.scene()[id]);
    let in_view = |shape: &&SceneShape| !shape.is_hidden() && shape.bounds().meets(pen.window);
    // Marks that are on by default get less, so that a dense shape costs no more than a small one.
    let budget = if editor.view.numbers || editor.view.directions {
        LABEL_BUDGET
    } else {
        LABEL_BUDGET / 4
    };
    let budget = (budget / selected.len().max(1)).max(16);
    let mut thinning = [
        Thinning::new(24.0, 16.0),
        Thinning::new(28.0, 28.0),
        Thinning::new(12.0, 12.0),
    ];
    for shape in selected.filter(in_view).take(LABEL_BUDGET / 16) {
        if shape.is_figure() && shape.circle().is_none() {
            label(pen, editor, shape, budget, &mut thinning);
        }
    }
    frame_names(pen, editor);
    if let Some(hit) = editor.hover() {
        hover(pen, editor, hit);
    }
    if let Some(draft) = editor.draft() {
        draft_ring(pen, draft);
    }
    if let Some(point) = editor.landing() {
        pen.handle(point, 4.0, true);
    }
    if let Some(area) = editor.marquee() {
        let rect = Rect::from_two_pos(pen.on_screen(area.min), pen.on_screen(area.max));
        let accent = pen.palette.accent;
        let rect = rect.intersect(pen.rect().expand(4.0));
        pen.painter.rect(
            rect,
            0,
            accent.gamma_multiply(0.12),
            Stroke::new(1.0, accent),
            StrokeKind::Middle,
        );
    }
    for &edge in editor
        .preview()
        .into_iter()
        .flat_map(|preview| &preview.traces)
    {
        pen.segment(edge, 1.2, pen.palette.fault.gamma_multiply(0.6));
    }
}

fn frame_names(pen: &Pen, editor: &Editor) {
    let hovered = editor.hover().map(|hit| hit.shape);
    for (frame, label) in editor.frame_labels().take(LABEL_BUDGET) {
        let is_lit = editor.selection().has(frame.id()) || hovered == Some(frame.id());
        let color = if is_lit {
            pen.palette.accent
        } else {
            pen.palette.weak
        };
        let place = Rect::from_min_max(pen.in_window(label.min), pen.in_window(label.max));
        let painter = pen.painter.with_clip_rect(place.expand2(vec2(12.0, 0.0)));
        painter.text(
            place.left_center(),
            Align2::LEFT_CENTER,
            &frame.details().name,
            FontId::proportional(12.0),
            color,
        );
    }
}

/// Vertex numbers, ring directions and unused vertices, as far as there is room.
fn label(
    pen: &Pen,
    editor: &Editor,
    shape: &SceneShape,
    budget: usize,
    [numbers, arrows, unused]: &mut [Thinning; 3],
) {
    let view = editor.view;
    let rings = shape.rings();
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
            let wings = vec![
                at - along + along.rot90(),
                at + along * 0.4,
                at - along - along.rot90(),
            ];
            pen.painter.line(wings, Stroke::new(1.8, pen.palette.text));
        }
        let Some(at) = pen.visible(edge.ends[0]) else {
            continue;
        };
        if view.unused
            && shape
                .mesh()
                .is_some_and(|mesh| mesh.is_unused(edge.id.start()))
            && unused.admits(at)
        {
            pen.painter
                .circle_stroke(at, 6.0, Stroke::new(1.4, pen.palette.caution));
        }
        if view.numbers && numbers.admits(at) {
            let text = rings.place(edge.id.start()).to_string();
            let ground = pen.palette.raised.gamma_multiply(0.9);
            pen.chip(
                at + vec2(5.0, 5.0),
                Align2::LEFT_TOP,
                text,
                [pen.palette.text, ground],
            );
        }
    }
}

fn hover(pen: &Pen, editor: &Editor, Hit { shape, part }: Hit) {
    let Some(shape) = editor.scene().get(shape) else {
        return;
    };
    let rings = shape.rings();
    let nodes = shape.nodes();
    let accent = pen.palette.accent;
    let trace = |edges: Range<u32>, width: f32| {
        let edges = Some(edges).filter(|edges| edges.len() <= MOST_TRACED_POINTS);
        for edge in edges
            .into_iter()
            .flatten()
            .filter(|&edge| !shape.is_gap(EdgeId(edge)))
        {
            pen.segment(rings.edge(edge), width, accent);
        }
    };
    match part {
        Part::Vertex(vertex) => {
            let selected = editor
                .selection()
                .vertices(shape.id())
                .is_some_and(|held| held.contains(&vertex));
            pen.handle(nodes.point(vertex), 6.0, selected);
        }
        Part::Edge(edge) | Part::Midpoint(edge) => {
            trace(shape.edges_from(edge), 2.6);
            for end in nodes.edge(edge) {
                pen.handle(end, 4.0, false);
            }
            let radius = if matches!(part, Part::Midpoint(_)) {
                6.0
            } else {
                4.0
            };
            if let Some(middle) = editor.midpoint_handle(shape, edge) {
                pen.handle(middle, radius, true);
            }
        }
        Part::Hole(contour) => trace(
            rings.span(rings.ring_of(shape.edges_from(nodes.span(contour).start).start)),
            2.0,
        ),
        Part::Handle(_) => {}
        Part::Fill if editor.selection().has(shape.id()) => {}
        Part::Fill if (1..=MOST_TRACED_POINTS).contains(&rings.points().len()) => {
            trace(0..rings.points().len() as u32, 2.0);
        }
        Part::Fill => {
            for side in edges_of(&shape.bounds().corners()) {
                pen.segment(side, 1.5, accent);
            }
        }
    }
}

fn draft_ring(pen: &Pen, draft: &Draft) {
    let palette = pen.palette;
    let fill = if draft.host.is_some() {
        palette.canvas.gamma_multiply(0.75)
    } else {
        palette.accent.gamma_multiply(0.2)
    };
    pen.triangles(draft.fill.iter().copied(), fill);
    let newest = if draft.conflicts.is_empty() {
        (1.8, palette.accent)
    } else {
        (2.4, palette.fault)
    };
    for (line, (width, color)) in draft.lines.iter().zip([
        (1.8, palette.accent),
        newest,
        (1.0, palette.accent.gamma_multiply(0.45)),
    ]) {
        for &edge in line.array_windows() {
            pen.segment(edge, width, color);
        }
    }
    for conflict in &draft.conflicts {
        pen.segment(conflict.0, 2.4, palette.fault);
    }
    for node in draft
        .nodes
        .last()
        .into_iter()
        .chain(draft.nodes.first().filter(|_| draft.closes()))
    {
        for handle in node
            .handles
            .into_iter()
            .filter(|&handle| handle != Point::ZERO)
        {
            handles::lever(pen, node.at, node.at + handle, 3.5);
        }
    }
    for node in &draft.nodes {
        pen.handle(node.at, 4.0, false);
    }
    pen.handle(draft.next, if draft.closes() { 7.0 } else { 4.0 }, true);
    for at in draft
        .conflicts
        .iter()
        .filter_map(|conflict| pen.visible(conflict.1))
    {
        faults::marker(pen, at, 1, 6.5);
    }
}
