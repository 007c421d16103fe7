//! The selection's box and handles, a path's nodes, snapping guides, and the figures beside the pointer.

use eframe::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::pen::{Pen, Thinning};
use crate::editor::{Editor, Guide, Handle, Part, free_nodes};
use crate::geometry::{Point, edges_of};

/// The most nodes of paths that are drawn in one frame.
const MOST_NODES: usize = 1500;

pub(super) fn paint(pen: &Pen, editor: &Editor) {
    if editor.tool().selects() && editor.shows_points() && editor.preview().is_none() {
        nodes(pen, editor);
    }
    let accent = pen.palette.accent;
    let corners = editor.selection_box();
    for side in corners.iter().flat_map(|corners| edges_of(corners)) {
        pen.segment(side, 1.0, accent.gamma_multiply(0.55));
    }
    let hovered = editor.hover().map(|hit| hit.part);
    let shape = editor
        .selection()
        .only_shape()
        .map(|id| &editor.scene()[id]);
    for (handle, world) in editor.handles() {
        let size = if hovered == Some(Part::Handle(handle)) {
            5.5
        } else {
            4.0
        };
        match (handle, shape, corners) {
            (Handle::Curve(node, _), Some(shape), _) => {
                lever(pen, shape.nodes().point(node), world, size);
            }
            (Handle::Scale(_), ..) => {
                let squares = pen
                    .visible(world)
                    .into_iter()
                    .map(|at| Rect::from_center_size(at, Vec2::splat(1.8 * size)));
                for square in squares {
                    pen.painter.rect(
                        square,
                        1,
                        Color32::WHITE,
                        Stroke::new(1.2, accent),
                        StrokeKind::Middle,
                    );
                }
            }
            (Handle::Rotate, _, Some([_, _, right, left])) => {
                pen.segment(
                    [(left + right) * 0.5, world],
                    1.0,
                    accent.gamma_multiply(0.55),
                );
                pen.handle(world, size + 0.5, false);
            }
            _ => {
                pen.handle(world, size + 1.0, false);
                if let Some(at) = pen.visible(world) {
                    pen.painter.circle_filled(at, 1.4, accent);
                }
            }
        }
    }
    if let Some(diagonal) = editor.diagonal() {
        pen.segment(
            diagonal.ends,
            2.4,
            if diagonal.flipped.is_some() {
                accent
            } else {
                pen.palette.weak
            },
        );
        let flipped = diagonal.flipped.and_then(|ends| pen.clip_segment(ends));
        if let Some(ends) = flipped {
            pen.painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(1.6, pen.palette.text),
                6.0,
                4.0,
            ));
        }
    }
    for &guide in editor.guides() {
        draw_guide(pen, guide);
    }
    if let Some((text, at)) = editor
        .readout()
        .zip(editor.pointer_position().and_then(|at| pen.visible(at)))
    {
        pen.chip(
            at + vec2(16.0, 18.0),
            Align2::LEFT_TOP,
            text.to_owned(),
            [Color32::WHITE, accent],
        );
    }
}

/// The GPU draws a polygon's vertices. A path's nodes are not among its vertices.
fn nodes(pen: &Pen, editor: &Editor) {
    let mut thinning = Thinning::new(6.0, 6.0);
    let selected = editor
        .selection()
        .iter()
        .map(|(id, held)| (&editor.scene()[id], held));
    let shown = selected.filter(|(shape, _)| !shape.is_hidden() && !shape.is_locked());
    let nodes = shown.flat_map(|(shape, held)| {
        free_nodes(shape).map(|(number, at)| (at, held.contains(&number)))
    });
    let in_view = nodes.filter(|&(at, is_held)| {
        pen.visible(at)
            .is_some_and(|at| thinning.admits(at) || is_held)
    });
    for (at, is_held) in in_view.take(MOST_NODES) {
        pen.handle(at, if is_held { 4.9 } else { 4.0 }, is_held);
    }
}

/// A Bézier handle.
pub(super) fn lever(pen: &Pen, node: Point, tip: Point, size: f32) {
    pen.segment([node, tip], 1.0, pen.palette.text.gamma_multiply(0.7));
    if let Some(at) = pen.visible(tip) {
        let corners = [
            vec2(0.0, -1.0),
            vec2(1.0, 0.0),
            vec2(0.0, 1.0),
            vec2(-1.0, 0.0),
        ]
        .map(|corner| at + corner * (size + 0.5));
        pen.painter.add(Shape::convex_polygon(
            corners.into(),
            Color32::WHITE,
            Stroke::new(1.2, pen.palette.accent),
        ));
    }
}

fn draw_guide(pen: &Pen, guide: Guide) {
    let stroke = Stroke::new(1.2, pen.palette.guide);
    let cross = |world: Point| {
        let arms = pen
            .visible(world)
            .into_iter()
            .flat_map(|at| [vec2(4.0, 4.0), vec2(4.0, -4.0)].map(|arm| [at - arm, at + arm]));
        for arm in arms {
            pen.painter.line_segment(arm, stroke);
        }
    };
    match guide {
        Guide::Aligned(ends) => {
            pen.segment(ends, 1.0, stroke.color);
            cross(ends[0]);
        }
        Guide::On(point, name) => {
            cross(point);
            let place = pen.on_screen(point) + vec2(9.0, -9.0);
            pen.chip(
                place,
                Align2::LEFT_BOTTOM,
                name.to_owned(),
                [pen.palette.guide, pen.palette.raised],
            );
        }
    }
}
