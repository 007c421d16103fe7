//! The grid and the axes behind the shapes, and their numbers.

use eframe::egui::{Align2, FontId, Stroke, pos2, vec2};

use super::pen::Pen;
use crate::editor::Editor;
use crate::geometry::{Exact, Point};

struct Line {
    is_vertical: bool,
    value: f64,
    /// The screen coordinate across the line.
    at: f32,
    is_major: bool,
}

fn lines(pen: &Pen, editor: &Editor) -> impl Iterator<Item = Line> {
    let grid = editor.grid();
    let area = pen.camera.visible();
    let axes = [
        (true, area.min.x, area.max.x),
        (false, area.min.y, area.max.y),
    ];
    axes.into_iter()
        .filter(|_| editor.view.grid)
        .flat_map(move |(is_vertical, low, high)| {
            let first = (low / grid.step()).ceil();
            let count = ((high - low) / grid.step()).min(2000.0) as u32;
            (0..=count)
                .map(move |step| first + f64::from(step))
                .map(move |number| {
                    let value = grid.line(number);
                    let at = pen.on_screen(Point::new(value, value));
                    Line {
                        is_vertical,
                        value,
                        at: if is_vertical { at.x } else { at.y },
                        is_major: number % grid.major_every() == 0.0,
                    }
                })
        })
}

pub(super) fn paint(pen: &Pen, editor: &Editor) {
    let painter = &pen.painter;
    let rect = pen.rect();
    let palette = pen.palette;
    painter.rect_filled(rect, 0, palette.canvas);
    for line in lines(pen, editor) {
        let strength = match line {
            Line { value: 0.0, .. } => 0.26,
            Line { is_major: true, .. } => 0.075,
            _ => 0.028,
        };
        let stroke = Stroke::new(1.0, palette.text.gamma_multiply(strength));
        if line.is_vertical {
            painter.vline(line.at, rect.y_range(), stroke)
        } else {
            painter.hline(rect.x_range(), line.at, stroke)
        };
    }
}

pub(super) fn paint_numbers(pen: &Pen, editor: &Editor) {
    let rect = pen.rect();
    let mut free_from = pen.rect().left() + 28.0;
    for line in lines(pen, editor).filter(|line| line.is_major) {
        let label = |at, anchor| {
            let text = pen.painter.layout_no_wrap(
                Exact(line.value).to_string(),
                FontId::proportional(10.5),
                pen.palette.weak,
            );
            let place = Align2::anchor_size(anchor, at, text.size());
            // A shape may lie under it.
            pen.painter.rect_filled(
                place.expand2(vec2(2.0, 0.0)),
                0,
                pen.palette.canvas.gamma_multiply(0.85),
            );
            pen.painter.galley(place.min, text, pen.palette.weak);
            place
        };
        if line.is_vertical && (free_from..rect.right() - 40.0).contains(&line.at) {
            free_from =
                label(pos2(line.at + 4.0, rect.top() + 3.0), Align2::LEFT_TOP).right() + 8.0;
        } else if !line.is_vertical && line.at > rect.top() + 32.0 {
            label(pos2(rect.left() + 4.0, line.at - 2.0), Align2::LEFT_BOTTOM);
        }
    }
}
