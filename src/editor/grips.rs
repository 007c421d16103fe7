//! The handles around and on the selection, other than its vertices: where each is.

use super::{Editor, Tool};
use crate::document::{Contour, Figure, LiveShape, Node, Path, Primitive, ShapeId};
use crate::geometry::{Place, Point, Transform};

/// How far outside the selection its box is drawn, in pixels, which keeps its handles off the vertices.
const BOX_MARGIN: f64 = 11.0;
/// A corner's handle stays this many pixels inside it.
const CORNER_INSET: f64 = 20.0;
/// With more selected nodes than this, their own handles are not shown.
const MOST_NODES: usize = 24;

/// The square that a frame maps to its box.
pub(super) const UNIT_SQUARE: [Point; 4] =
    [Point::new(-1.0, -1.0), Point::new(1.0, -1.0), Point::new(1.0, 1.0), Point::new(-1.0, 1.0)];

/// A number of a primitive that has a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// The radius at this corner.
    Radius(usize),
    /// A ring's hole or a star's notches.
    Inner,
    /// Where an arc starts.
    Start,
    /// Where it ends.
    End,
}

/// A handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// A corner or a side of the box, from -1 to 1 on each of its axes.
    Scale([i8; 2]),
    /// Turns the box.
    Rotate,
    /// A circle's radius.
    Radius,
    /// The Bézier handle before (0) or after (1) a node.
    Handle(u32, usize),
    /// A node's corner radius.
    Corner(u32),
    /// A number of the selected primitive.
    Dial(Dial),
}

/// A corner as its handle sees it.
pub(super) struct Corner {
    pub at: Point,
    /// The unit vector that halves it.
    pub inward: Point,
    /// How far along that the middle of the arc or the cut lies, for each unit of radius.
    pub depth: f64,
    pub radius: f64,
}

impl Corner {
    fn between(node: Node, [arriving, leaving]: [Point; 2]) -> Option<Self> {
        let half = (1.0 + arriving.dot(leaving)) / 2.0;
        // The handle of a rounded corner is the arc's centre.
        let depth = if node.is_chamfer { (1.0 - half).sqrt() } else { half.sqrt().recip() };
        (0.002..0.998).contains(&half).then(|| Self {
            at: node.at,
            inward: (leaving - arriving).unit(),
            depth,
            radius: node.radius,
        })
    }

    pub fn of_node(shape: &LiveShape, node: u32) -> Option<Self> {
        let (nodes, place) = (shape.nodes(), shape.nodes().place(node));
        match shape.path() {
            Some(path) => Self::between(path.node(place)?, path.directions(place)?),
            None => Self::between(
                nodes.point(node).into(),
                [nodes.previous(node), node].map(|edge| nodes.edge(edge)).map(|[a, b]| (b - a).unit()),
            ),
        }
    }

    pub fn of_primitive(primitive: Primitive, corner: usize) -> Option<Self> {
        let mut path = Path { contours: vec![Contour::Primitive(primitive)], tolerance: 1.0, steps: Vec::new() };
        path.expand();
        let place = Place { ring: 0, index: corner as u32 };
        Self::between(Node { is_chamfer: primitive.is_chamfer, ..path.node(place)? }, path.directions(place)?)
    }

    fn handle(&self, pixel: f64, room: f64) -> Point {
        self.at + self.inward * (self.radius * self.depth).min(room).max(CORNER_INSET * pixel)
    }
}

impl Editor {
    /// The primitive that is selected, as a whole shape or as a hole: its shape, its contour and itself.
    pub fn selected_primitive(&self) -> Option<(ShapeId, u32, Primitive)> {
        let shape = self.document.get(self.selection.only_shape()?)?;
        let nodes = self.selection.vertices(shape.id()).filter(|nodes| nodes.len() <= 1)?;
        let contour = nodes.first().map_or(0, |&node| shape.nodes().ring_of(node));
        Some((shape.id(), contour, shape.path()?.primitive(contour)?))
    }

    /// The box around the selection, as a map from the square that runs from -1 to 1. It turns with a primitive
    /// or a circle.
    pub(crate) fn selection_frame(&self) -> Option<Transform> {
        if let Some((.., primitive)) = self.selected_primitive() {
            return Some(primitive.frame());
        }
        let circle = self.selection.only_shape().and_then(|id| self.document[id].transformed_circle());
        if let Some(frame) = circle.map(|circle| circle.frame()).filter(|frame| frame.has_right_angles()) {
            return Some(frame);
        }
        let bounds = Some(self.selection_bounds()).filter(|bounds| bounds.extent() > 0.0)?;
        let half = bounds.size() * 0.5;
        Some(Transform {
            from: Point::ZERO,
            to: bounds.center(),
            axes: [Point::new(half.x, 0.0), Point::new(0.0, half.y)],
        })
    }

    fn is_adjustable(&self) -> bool {
        self.tool.selects()
            && self.preview().is_none()
            && self
                .selection
                .ids()
                .any(|id| !(self.document[id].details().locked || self.document[id].details().hidden))
    }

    /// The corners of the box as it is drawn, if there is one.
    pub(crate) fn selection_box(&self) -> Option<[Point; 4]> {
        let frame = self.padded_frame()?;
        Some(UNIT_SQUARE.map(|corner| frame.point(corner)))
    }

    fn padded_frame(&self) -> Option<Transform> {
        let is_boxed = self.is_adjustable() && self.tool == Tool::Select && self.selected_edge().is_none();
        let frame = is_boxed.then(|| self.selection_frame()).flatten()?;
        let padded = |axis: usize| {
            let direction = Some(frame.axes[axis].unit())
                .filter(|&unit| unit != Point::ZERO)
                .unwrap_or([[1., 0.], [0., 1.]][axis].into());
            frame.axes[axis] + direction * (BOX_MARGIN / self.camera.zoom)
        };
        Some(Transform { axes: [0, 1].map(padded), ..frame })
    }

    /// Every handle with its place, the one that wins a press first.
    pub fn grips(&self) -> Vec<(Grip, Point)> {
        let (mut grips, pixel) = (Vec::new(), 1.0 / self.camera.zoom);
        if let Some(shape) = self.selection.only_shape().filter(|_| self.is_adjustable()).map(|id| &self.document[id]) {
            grips.extend(
                shape.transformed_circle().map(|circle| (Grip::Radius, circle.frame().point(Point::new(1.0, 0.0)))),
            );
            let nodes = self.selection.vertices(shape.id()).filter(|nodes| nodes.len() <= MOST_NODES);
            for &node in nodes.into_iter().flatten() {
                let handles =
                    shape.path().and_then(|path| path.node(shape.nodes().place(node))).unwrap_or_default().handles;
                let at = shape.nodes().point(node);
                grips.extend(
                    (0..2)
                        .filter(|&side| handles[side] != Point::ZERO)
                        .map(|side| (Grip::Handle(node, side), at + handles[side])),
                );
                let room = shape
                    .nodes()
                    .neighbours(node)
                    .map(|other| shape.nodes().point(other).distance(at))
                    .into_iter()
                    .fold(f64::MAX, f64::min);
                let corner = Corner::of_node(shape, node)
                    .filter(|corner| room > 1.5 * CORNER_INSET * pixel || corner.radius > 0.0);
                grips.extend(corner.map(|corner| (Grip::Corner(node), corner.handle(pixel, 0.7 * room))));
            }
            grips.extend(
                self.selected_primitive()
                    .into_iter()
                    .flat_map(|(.., primitive)| dials(primitive, pixel))
                    .map(|(dial, at)| (Grip::Dial(dial), at)),
            );
        }
        if let Some(frame) = self.padded_frame() {
            let is_roomy = |axis: usize| frame.axes[axis].length() > 24.0 * pixel;
            for side in [[-1, -1], [1, -1], [1, 1], [-1, 1], [0, -1], [1, 0], [0, 1], [-1, 0]] {
                let is_shown = (0..2).all(|axis| side[axis] != 0 || is_roomy(axis));
                grips.extend(is_shown.then(|| (Grip::Scale(side), frame.point(side.map(f64::from).into()))));
            }
            grips.push((Grip::Rotate, frame.to + frame.axes[1] + frame.axes[1].unit() * (22.0 * pixel)));
        }
        grips
    }
}

fn dials(primitive: Primitive, pixel: f64) -> Vec<(Dial, Point)> {
    let (room, at) = (primitive.size.x.abs().min(primitive.size.y.abs()) / 2.0, |degrees: f64, share: f64| {
        primitive.frame().point(Point::at_degrees(degrees) * share)
    });
    let corner = |number: usize| {
        Some((Dial::Radius(number), Corner::of_primitive(primitive, number)?.handle(pixel, 1.2 * room)))
    };
    match primitive.figure {
        _ if room < 1.3 * CORNER_INSET * pixel => Vec::new(),
        Figure::Rectangle => (0..4).filter_map(corner).collect(),
        Figure::Regular { .. } => corner(0).into_iter().collect(),
        Figure::Star { points, inner } => {
            [(Dial::Inner, at(90.0 - 180.0 / f64::from(points), inner))].into_iter().chain(corner(0)).collect()
        }
        Figure::Ellipse { inner, start, sweep, .. } => {
            let across = (1.0 + inner) / 2.0;
            let start_dial = (sweep < 360.0).then(|| (Dial::Start, at(start, across)));
            let hole = (Dial::Inner, at(start + sweep / 2.0, inner.max(12.0 * pixel / room)));
            [(Dial::End, at(start + sweep, if sweep < 360.0 { across } else { 1.0 })), hole]
                .into_iter()
                .chain(start_dial)
                .collect()
        }
    }
}
