//! Shades where the selected vertex of a locked shape can go.

use super::pen::Pen;
use crate::document::MAX_POSED_POINTS;
use crate::editor::Editor;
use crate::geometry::{Point, kernel};

pub(super) fn paint(pen: &Pen, editor: &Editor) {
    let Some(shape) = editor
        .only_figure()
        .filter(|shape| shape.is_topology_locked() && shape.is_polygon())
    else {
        return;
    };
    let only = editor
        .selection()
        .vertices(shape.id())
        .filter(|all| all.len() == 1)
        .and_then(|all| all.first());
    let is_shown =
        !shape.triangles().is_empty() && shape.rings().points().len() <= MAX_POSED_POINTS;
    let Some(&vertex) = only.filter(|_| is_shown) else {
        return;
    };
    let fan = |piece: &Vec<Point>| {
        piece[1..]
            .array_windows()
            .map(|&[a, b]| [piece[0], a, b])
            .collect::<Vec<_>>()
    };
    let pieces = kernel(shape.rings(), shape.triangles(), vertex, pen.window);
    pen.triangles(
        pieces.iter().flat_map(fan),
        pen.palette.good.gamma_multiply(0.22),
    );
}
