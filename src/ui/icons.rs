//! Icons, drawn as strokes on an 18-unit square so that they are sharp at any scale.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Icon {
    Arrow,
    Polygon,
    Line,
    Frame,
    Group,
    Clip,
    /// Two squares that overlap.
    Boolean,
    Hole,
    Bend,
    Diagonal,
    Rectangle,
    Circle,
    Ellipse,
    Arc,
    /// This many corners, every other one at a share of the radius.
    Corners(u8, f32),
    Scissors,
    /// Along an axis, to its start, middle or end on screen.
    Align(usize, i8),
    Distribute(usize),
    Lock,
    OpenLock,
    Checker,
    Wireframe,
    Numbers,
    Magnet,
    Fit,
    Eye,
    ClosedEye,
    Fault,
    Caution,
    Check,
    Left,
    Right,
    Down,
    Close,
}

/// Draws an icon `size` pixels across.
pub(super) fn paint(painter: &Painter, icon: Icon, center: Pos2, size: f32, color: Color32) {
    let unit = size / 18.0;
    let stroke = Stroke::new(1.3, color);
    let at = |[x, y]: [f32; 2]| center + vec2(x - 9.0, y - 9.0) * unit;
    let path = |points: &[[f32; 2]]| points.iter().copied().map(at).collect::<Vec<_>>();
    let line = |points: &[[f32; 2]]| _ = painter.line(path(points), stroke);
    let ring = |points: &[[f32; 2]]| _ = painter.add(Shape::closed_line(path(points), stroke));
    let solid = |points: &[[f32; 2]]| {
        _ = painter.add(Shape::convex_polygon(path(points), color, Stroke::NONE));
    };
    let dot =
        |point: [f32; 2], radius: f32| _ = painter.circle_filled(at(point), radius * unit, color);
    let square =
        |[x, y]: [f32; 2], side: f32| [[x, y], [x + side, y], [x + side, y + side], [x, y + side]];
    let arc = |[x, y]: [f32; 2], [rx, ry]: [f32; 2]| -> Vec<[f32; 2]> {
        (0..=10u8)
            .map(|step| (f32::from(step) * 18.0).to_radians())
            .map(|a| [x + rx * a.cos(), y + ry * a.sin()])
            .collect()
    };
    match icon {
        Icon::Arrow => ring(&[[3.5, 2.5], [15.5, 8.0], [10.0, 10.0], [8.0, 15.5]]),
        Icon::Polygon => {
            let corners = [
                [3.0, 4.0],
                [15.0, 2.5],
                [10.5, 8.5],
                [15.0, 15.0],
                [3.5, 14.0],
            ];
            ring(&corners);
            for corner in corners {
                dot(corner, 1.7);
            }
        }
        Icon::Line => line(&[[3.0, 15.0], [15.0, 3.0]]),
        Icon::Frame => {
            for at in [5.5, 12.5] {
                line(&[[at, 2.0], [at, 16.0]]);
                line(&[[2.0, at], [16.0, at]]);
            }
        }
        Icon::Group => ring(&[
            [2.0, 3.5],
            [7.0, 3.5],
            [9.0, 6.0],
            [16.0, 6.0],
            [16.0, 14.5],
            [2.0, 14.5],
        ]),
        Icon::Clip => {
            ring(&square([2.5, 2.5], 13.0));
            dot([9.0, 9.0], 3.8);
        }
        Icon::Boolean => {
            ring(&square([2.0, 2.0], 9.5));
            ring(&square([6.5, 6.5], 9.5));
        }
        Icon::Down => line(&[[4.0, 7.0], [9.0, 12.0], [14.0, 7.0]]),
        Icon::Hole => {
            ring(&square([2.0, 2.0], 14.0));
            ring(&[[9.0, 5.5], [12.5, 12.0], [5.5, 12.0]]);
        }
        Icon::Circle => _ = painter.circle_stroke(center, 7.0 * unit, stroke),
        Icon::Bend => {
            line(&arc([9.0, 14.0], [6.5, -9.0]));
            line(&[[3.0, 4.0], [15.0, 4.0]]);
            for end in [[2.5, 14.0], [15.5, 14.0], [3.0, 4.0], [15.0, 4.0]] {
                dot(end, 1.5);
            }
        }
        Icon::Diagonal => {
            ring(&[[9.0, 1.5], [16.5, 9.0], [9.0, 16.5], [1.5, 9.0]]);
            line(&[[9.0, 1.5], [9.0, 16.5]]);
            for x in [5.0, 13.0] {
                dot([x, 9.0], 0.9);
            }
        }
        Icon::Rectangle => ring(&[[2.0, 4.0], [16.0, 4.0], [16.0, 14.0], [2.0, 14.0]]),
        Icon::Ellipse => {
            for height in [5.0, -5.0] {
                line(&arc([9.0, 9.0], [8.0, height]));
            }
        }
        Icon::Arc => ring(
            &[
                arc([9.0, 13.0], [8.0, -8.5]),
                arc([9.0, 13.0], [-4.0, -4.5]),
            ]
            .concat(),
        ),
        Icon::Corners(count, inner) => {
            let corner = |number: u8| {
                let (sin, cos) =
                    (std::f32::consts::TAU * f32::from(number) / f32::from(count)).sin_cos();
                let radius = if number.is_multiple_of(2) {
                    8.0
                } else {
                    8.0 * inner
                };
                [9.0 + radius * sin, 9.3 - radius * cos]
            };
            ring(&(0..count).map(corner).collect::<Vec<_>>());
        }
        Icon::Scissors => {
            for side in [-1.0, 1.0] {
                painter.circle_stroke(at([9.0 + 4.0 * side, 13.5]), 2.4 * unit, stroke);
                line(&[[9.0 + 2.8 * side, 11.4], [9.0 - 4.0 * side, 2.0]]);
            }
        }
        Icon::Align(axis, side) => {
            let side = f32::from(side);
            let turned = |[x, y]: [f32; 2]| if axis == 0 { [x, y] } else { [y, x] };
            line(&[[9.0 + 7.0 * side, 1.5], [9.0 + 7.0 * side, 16.5]].map(turned));
            for (y, half) in [(4.0, 5.5), (10.5, 3.0)] {
                let x = 9.0 + (5.5 - half) * side;
                solid(
                    &[
                        [x - half, y],
                        [x + half, y],
                        [x + half, y + 3.5],
                        [x - half, y + 3.5],
                    ]
                    .map(turned),
                );
            }
        }
        Icon::Distribute(axis) => {
            let turned = |[x, y]: [f32; 2]| if axis == 0 { [x, y] } else { [y, x] };
            for x in [2.0, 16.0] {
                line(&[[x, 2.0], [x, 16.0]].map(turned));
            }
            solid(&[[7.0, 4.5], [11.0, 4.5], [11.0, 13.5], [7.0, 13.5]].map(turned));
        }
        Icon::Lock | Icon::OpenLock => {
            ring(&[[4.0, 8.5], [14.0, 8.5], [14.0, 15.5], [4.0, 15.5]]);
            line(&arc(
                [if icon == Icon::Lock { 9.0 } else { 14.0 }, 8.5],
                [3.2, -6.0],
            ));
        }
        Icon::Checker => {
            ring(&square([2.5, 2.5], 13.0));
            for corner in [[2.5, 2.5], [9.0, 9.0]] {
                solid(&square(corner, 6.5));
            }
        }
        Icon::Wireframe => {
            ring(&square([2.5, 2.5], 13.0));
            line(&[[2.5, 15.5], [15.5, 2.5]]);
            line(&[[2.5, 2.5], [9.0, 9.0]]);
        }
        Icon::Numbers => {
            for offset in [0.0, 5.0] {
                line(&[[7.5 + offset, 2.5], [5.5 + offset, 15.5]]);
                line(&[[2.5, 6.5 + offset], [15.5, 6.5 + offset]]);
            }
        }
        Icon::Magnet => {
            let inner = arc([9.0, 9.5], [2.2, 2.2]).into_iter().rev();
            let outer = [[15.0, 2.5]]
                .into_iter()
                .chain(arc([9.0, 9.5], [6.0, 6.0]))
                .chain([[3.0, 2.5], [6.8, 2.5]]);
            ring(&outer.chain(inner).chain([[11.2, 2.5]]).collect::<Vec<_>>());
            for x in [3.0, 11.2] {
                solid(&square([x, 2.5], 3.8));
            }
        }
        Icon::Fit => {
            for [x, y] in square([-1.0, -1.0], 2.0) {
                line(
                    &[[2.5, 6.5], [6.5, 6.5], [6.5, 2.5]]
                        .map(|[dx, dy]| [9.0 + x * dx, 9.0 + y * dy]),
                );
            }
        }
        Icon::Eye => {
            for height in [4.8, -4.8] {
                line(&arc([9.0, 9.0], [7.5, height]));
            }
            dot([9.0, 9.0], 2.3);
        }
        Icon::ClosedEye => {
            line(&arc([9.0, 6.5], [7.5, 4.8]));
            for side in [-1.0, 0.0, 1.0] {
                line(&[
                    [9.0 + 4.5 * side, 11.3 - side.abs()],
                    [9.0 + 6.0 * side, 14.5 - side.abs()],
                ]);
            }
        }
        Icon::Fault => {
            ring(&[[9.0, 1.0], [17.0, 9.0], [9.0, 17.0], [1.0, 9.0]]);
            line(&[[9.0, 5.0], [9.0, 10.0]]);
            dot([9.0, 12.4], 1.0);
        }
        Icon::Caution => {
            ring(&[[9.0, 2.0], [17.0, 16.0], [1.0, 16.0]]);
            line(&[[9.0, 7.0], [9.0, 11.0]]);
            dot([9.0, 13.3], 1.0);
        }
        Icon::Check => line(&[[3.5, 9.5], [7.5, 13.5], [14.5, 5.0]]),
        Icon::Left => line(&[[11.0, 4.0], [6.0, 9.0], [11.0, 14.0]]),
        Icon::Right => line(&[[7.0, 4.0], [12.0, 9.0], [7.0, 14.0]]),
        Icon::Close => {
            for [a, b] in [[4.5, 13.5], [13.5, 4.5]] {
                line(&[[a, 4.5], [b, 13.5]]);
            }
        }
    }
}
