//! Rectangles, ellipses, rings, arcs, regular polygons and stars.

use super::node::Node;
use crate::geometry::{Point, Transform};

/// The most sides of a regular polygon, and the most points of a star.
pub const MAX_CORNERS: u32 = 1000;

/// What fills a primitive's box. Angles are in degrees, counter-clockwise from +X.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "lowercase",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
pub enum Figure {
    /// The box itself.
    Rectangle,
    /// An ellipse, or with `inner` a ring, or with less than a whole `sweep` an arc or a slice.
    Ellipse {
        /// The hole's share of the radius, from 0 to 1.
        #[serde(default)]
        inner: f64,
        /// Where an arc starts.
        #[serde(default)]
        start: f64,
        /// How far it goes, up to 360.
        #[serde(default = "whole_turn")]
        sweep: f64,
        /// Whether an arc ends in half circles.
        #[serde(default)]
        round_ends: bool,
    },
    /// A regular polygon with a corner at the top.
    Regular {
        /// From 3 to [`MAX_CORNERS`].
        sides: u32,
    },
    /// A star with a point at the top.
    Star {
        /// From 3 to [`MAX_CORNERS`].
        points: u32,
        /// The notches' share of the radius, from 0 to 1.
        inner: f64,
    },
}

fn whole_turn() -> f64 {
    360.0
}

impl Figure {
    /// A whole ellipse.
    pub const ELLIPSE: Self = Self::Ellipse {
        inner: 0.0,
        start: 0.0,
        sweep: 360.0,
        round_ends: false,
    };

    /// What to call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangle => "Rectangle",
            Self::Ellipse { sweep: ..360.0, .. } => "Arc",
            Self::Ellipse { inner: 0.0, .. } => "Ellipse",
            Self::Ellipse { .. } => "Ring",
            Self::Regular { .. } => "Regular polygon",
            Self::Star { .. } => "Star",
        }
    }
}

/// A figure in a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Primitive {
    /// What it is.
    pub figure: Figure,
    /// The middle of the box.
    pub center: Point,
    /// The box's width and height.
    pub size: Point,
    /// In degrees, counter-clockwise.
    pub rotation: f64,
    /// Whether the figure is upside down in its box.
    pub is_mirrored: bool,
    /// A rectangle's corners, counter-clockwise from the lower left. Other figures use the first for all.
    pub radii: [f64; 4],
    /// Whether the corners are cut straight.
    pub is_chamfer: bool,
}

impl Primitive {
    /// Upright, with sharp corners.
    pub fn new(figure: Figure, center: Point, size: Point) -> Self {
        Self {
            figure,
            center,
            size,
            rotation: 0.0,
            is_mirrored: false,
            radii: [0.0; 4],
            is_chamfer: false,
        }
    }

    /// From the square that runs from -1 to 1, to the box.
    pub fn frame(self) -> Transform {
        let axis = Point::at_degrees(self.rotation);
        let up = axis.left() * if self.is_mirrored { -0.5 } else { 0.5 };
        Transform {
            from: Point::ZERO,
            to: self.center,
            axes: [axis * (0.5 * self.size.x), up * self.size.y],
        }
    }

    /// The inverse of [`Self::frame`].
    pub fn local(self, point: Point) -> Point {
        self.frame().origin_of(point)
    }

    /// With the same corner radii. `None` if the box would no longer have right angles.
    pub(crate) fn transformed(self, transform: Transform) -> Option<Self> {
        let center = transform.point(self.center);
        if transform.is_translation() {
            return Some(Self { center, ..self });
        }
        let [x, y] = self.frame().axes.map(|axis| transform.offset(axis));
        // Twelve digits undo the rounding in a turn by a round angle.
        let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
        let size = Point::new(tidy(2.0 * x.length()), tidy(2.0 * y.length()));
        let rotation = (x.degrees() * 1e9).round() / 1e9;
        (x.unit().dot(y.unit()).abs() < 1e-9).then_some(Self {
            center,
            size,
            rotation,
            is_mirrored: x.cross(y) < 0.0,
            ..self
        })
    }

    /// Its nodes. A whole ring has two loops.
    pub fn loops(self) -> Vec<Vec<Node>> {
        let around = |count: u32, inner: f64| {
            let corner = |number: u32| {
                Point::at_degrees(90.0 + 360.0 * f64::from(number) / f64::from(count))
                    * [1.0, inner][number as usize % 2]
            };
            vec![(0..count).map(|number| corner(number).into()).collect()]
        };
        let mut loops: Vec<Vec<Node>> = match self.figure {
            Figure::Rectangle => {
                vec![
                    [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]]
                        .map(|corner| Point::from(corner).into())
                        .into(),
                ]
            }
            Figure::Regular { sides } => around(sides.clamp(3, MAX_CORNERS), 1.0),
            Figure::Star { points, inner } => {
                around(2 * points.clamp(3, MAX_CORNERS), inner.clamp(0.01, 1.0))
            }
            Figure::Ellipse {
                inner,
                start,
                sweep,
                round_ends,
            } => sector(
                inner.clamp(0.0, 0.99),
                start,
                sweep.clamp(0.01, 360.0),
                round_ends,
            ),
        };
        let frame = self.frame();
        for (number, node) in loops.iter_mut().flatten().enumerate() {
            let radius = if node.is_smooth() {
                0.0
            } else {
                self.radii[if self.figure == Figure::Rectangle {
                    number
                } else {
                    0
                }]
            };
            let handles = node.handles.map(|handle| frame.offset(handle));
            *node = Node {
                at: frame.point(node.at),
                handles,
                radius,
                is_chamfer: self.is_chamfer && radius > 0.0,
            };
        }
        loops
    }
}

/// Nodes along a circle, at most a quarter turn apart. The first has no handle before it, and the last none after.
fn arc(center: Point, radius: f64, start: f64, sweep: f64) -> Vec<Node> {
    let count = (sweep.abs() / 90.0 - 1e-9).ceil().clamp(1.0, 4.0) as u32;
    let reach = 4.0 / 3.0 * (sweep / f64::from(count) / 4.0).to_radians().tan() * radius;
    let node = |number: u32| {
        let direction = Point::at_degrees(start + sweep * f64::from(number) / f64::from(count));
        let handles = [(number > 0, -reach), (number < count, reach)].map(|(has, reach)| {
            if has {
                direction.left() * reach
            } else {
                Point::ZERO
            }
        });
        Node {
            at: center + direction * radius,
            handles,
            ..Node::default()
        }
    };
    (0..=count).map(node).collect()
}

/// One loop of arcs that each end where the next begins.
fn chained(arcs: &[Vec<Node>]) -> Vec<Node> {
    let joined = |(number, arc): (usize, &Vec<Node>)| {
        let before = &arcs[(number + arcs.len() - 1) % arcs.len()];
        let mut nodes = arc[..arc.len() - 1].to_vec();
        nodes[0].handles[0] = before[before.len() - 1].handles[0];
        nodes
    };
    arcs.iter().enumerate().flat_map(joined).collect()
}

fn sector(inner: f64, start: f64, sweep: f64, round_ends: bool) -> Vec<Vec<Node>> {
    let along = |radius: f64, start: f64, sweep: f64| arc(Point::ZERO, radius, start, sweep);
    let middle = (1.0 + inner) / 2.0;
    let cap = (1.0 - inner) / 2.0;
    match (sweep == 360.0, inner == 0.0) {
        (true, true) => vec![chained(&[along(1.0, start, sweep)])],
        (true, false) => vec![
            chained(&[along(1.0, start, sweep)]),
            chained(&[along(inner, start, -sweep)]),
        ],
        (false, true) => vec![[along(1.0, start, sweep), vec![Node::default()]].concat()],
        (false, false) if !round_ends => vec![
            [
                along(1.0, start, sweep),
                along(inner, start + sweep, -sweep),
            ]
            .concat(),
        ],
        (false, false) => {
            // The ends stop short of meeting.
            let sweep = sweep.min(358.0 - 2.0 * (cap / middle).asin().to_degrees());
            let end = |angle: f64, from: f64| {
                arc(Point::at_degrees(angle) * middle, cap, angle + from, 180.0)
            };
            vec![chained(&[
                along(1.0, start, sweep),
                end(start + sweep, 0.0),
                along(inner, start + sweep, -sweep),
                end(start, 180.0),
            ])]
        }
    }
}
