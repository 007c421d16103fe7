//! The handles around and on the selection, other than its vertices: where each is.

use super::hit::UNIT_SQUARE;
use super::{Dial, Editor, Handle, Tool};
use crate::document::{Contour, Figure, Node, Path, Primitive, ShapeId};
use crate::geometry::{Bounds, Place, Point, Transform};
use crate::scene::SceneShape;

/// How far outside some points their box is drawn, in pixels, which keeps its handles off them.
const BOX_MARGIN: f64 = 11.0;
/// A corner's handle stays this many pixels inside it.
const CORNER_INSET: f64 = 20.0;
/// With more selected nodes than this, their own handles are not shown.
const MOST_NODES: usize = 24;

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
        let depth = if node.is_chamfer {
            (1.0 - half).sqrt()
        } else {
            half.sqrt().recip()
        };
        (0.002..0.998).contains(&half).then(|| Self {
            at: node.at,
            inward: (leaving - arriving).unit(),
            depth,
            radius: node.radius,
        })
    }

    pub fn of_node(shape: &SceneShape, node: u32) -> Option<Self> {
        let nodes = shape.nodes();
        let place = shape.nodes().place(node);
        match shape.path() {
            Some(path) => Self::between(path.node(place)?, path.directions(place)?),
            None => Self::between(
                nodes.point(node).into(),
                [nodes.previous(node), node]
                    .map(|edge| nodes.edge(edge))
                    .map(|[a, b]| (b - a).unit()),
            ),
        }
    }

    pub fn of_primitive(primitive: Primitive, corner: usize) -> Option<Self> {
        let mut path = Path {
            contours: vec![Contour::Primitive(primitive)],
            fill_rule: None,
            tolerance: 1.0,
            steps: Vec::new(),
        };
        path.expand();
        let place = Place {
            ring: 0,
            index: corner as u32,
        };
        Self::between(
            Node {
                is_chamfer: primitive.is_chamfer,
                ..path.node(place)?
            },
            path.directions(place)?,
        )
    }

    fn handle(&self, pixel: f64, room: f64) -> Point {
        self.at
            + self.inward
                * (self.radius * self.depth)
                    .min(room)
                    .max(CORNER_INSET * pixel)
    }
}

impl Editor {
    /// The primitive that is selected, as a whole shape or as a hole: its shape, its contour and itself.
    pub fn selected_primitive(&self) -> Option<(ShapeId, u32, Primitive)> {
        let shape = self.scene.get(self.selection.only_shape()?)?;
        let nodes = self
            .selection
            .vertices(shape.id())
            .filter(|nodes| nodes.len() <= 1)?;
        let contour = nodes.first().map_or(0, |&node| shape.nodes().ring_of(node));
        // The first contour of a compound path is no more the whole shape than any other.
        let path = shape.path().filter(|path| {
            !nodes.is_empty() || path.fill_rule.is_none() || path.contours.len() == 1
        })?;
        Some((shape.id(), contour, path.primitive(contour)?))
    }

    /// The box around the selection, as a map from the square that runs from -1 to 1. It turns with a primitive
    /// or a circle.
    pub(crate) fn selection_frame(&self) -> Option<Transform> {
        if let Some((.., primitive)) = self.selected_primitive() {
            return Some(primitive.frame());
        }
        let circle = self
            .selection
            .only_shape()
            .and_then(|id| self.scene[id].transformed_circle());
        if let Some(frame) = circle
            .map(|circle| circle.frame())
            .filter(|frame| frame.has_right_angles())
        {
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
                .selected()
                .any(|shape| !shape.is_locked() && !shape.is_hidden())
    }

    /// The corners of the box as it is drawn, if there is one.
    pub(crate) fn selection_box(&self) -> Option<[Point; 4]> {
        let frame = self.padded_frame()?;
        Some(UNIT_SQUARE.map(|corner| frame.point(corner)))
    }

    fn padded_frame(&self) -> Option<Transform> {
        let has_box = !self.selection.is_inside()
            || (self.selection.has_vertices() && self.selected_edge().is_none());
        let is_boxed = self.is_adjustable() && self.tool == Tool::Select && has_box;
        let has_handles_on_rim =
            self.selection.is_inside() || self.only_figure().is_some_and(SceneShape::is_round);
        let margin = BOX_MARGIN / self.camera.zoom;
        let frame = is_boxed.then(|| self.selection_frame()).flatten()?;
        let padded = |axis: usize| {
            let direction = Some(frame.axes[axis].unit())
                .filter(|&unit| unit != Point::ZERO)
                .unwrap_or([[1., 0.], [0., 1.]][axis].into());
            // The handles of a small box leave room between them to take hold of the shape.
            let room = (1.3 * margin - frame.axes[axis].length()).max(0.0);
            frame.axes[axis] + direction * if has_handles_on_rim { margin } else { room }
        };
        Some(Transform {
            axes: [0, 1].map(padded),
            ..frame
        })
    }

    /// Shows every visible shape.
    pub(crate) fn fit_all(&mut self) {
        self.camera.fit(self.scene.bounds());
    }

    pub(super) fn fit_selection(&mut self) {
        let frame = self
            .selection_frame()
            .map(|frame| Bounds::of(UNIT_SQUARE.map(|corner| frame.point(corner))));
        self.camera.fit(frame.unwrap_or(self.selection_bounds()));
    }

    /// Every handle with its place, the one that wins a press first.
    pub fn handles(&self) -> Vec<(Handle, Point)> {
        let mut handles = Vec::new();
        let pixel = 1.0 / self.camera.zoom;
        if let Some(shape) = self
            .selection
            .only_shape()
            .filter(|_| self.is_adjustable())
            .map(|id| &self.scene[id])
        {
            handles.extend(
                shape
                    .transformed_circle()
                    .map(|circle| (Handle::Radius, circle.frame().point(Point::new(1.0, 0.0)))),
            );
            let nodes = self
                .selection
                .vertices(shape.id())
                .filter(|nodes| nodes.len() <= MOST_NODES);
            for &node in nodes.into_iter().flatten() {
                let levers = shape
                    .path()
                    .and_then(|path| path.node(shape.nodes().place(node)))
                    .unwrap_or_default()
                    .handles;
                let at = shape.nodes().point(node);
                handles.extend(
                    (0..2)
                        .filter(|&side| levers[side] != Point::ZERO)
                        .map(|side| (Handle::Curve(node, side), at + levers[side])),
                );
                let room = shape
                    .nodes()
                    .neighbours(node)
                    .map(|other| shape.nodes().point(other).distance(at))
                    .into_iter()
                    .fold(f64::MAX, f64::min);
                let corner = Corner::of_node(shape, node)
                    .filter(|corner| room > 1.5 * CORNER_INSET * pixel || corner.radius > 0.0);
                handles.extend(
                    corner.map(|corner| (Handle::Corner(node), corner.handle(pixel, 0.7 * room))),
                );
            }
            handles.extend(
                self.selected_primitive()
                    .into_iter()
                    .flat_map(|(.., primitive)| dials(primitive, pixel))
                    .map(|(dial, at)| (Handle::Dial(dial), at)),
            );
        }
        if let Some(frame) = self.padded_frame() {
            let is_roomy = |axis: usize| frame.axes[axis].length() > 24.0 * pixel;
            for side in [
                [-1, -1],
                [1, -1],
                [1, 1],
                [-1, 1],
                [0, -1],
                [1, 0],
                [0, 1],
                [-1, 0],
            ] {
                let is_shown = (0..2).all(|axis| side[axis] != 0 || is_roomy(axis));
                handles.extend(
                    is_shown
                        .then(|| (Handle::Scale(side), frame.point(side.map(f64::from).into()))),
                );
            }
            handles.push((
                Handle::Rotate,
                frame.to + frame.axes[1] + frame.axes[1].unit() * (22.0 * pixel),
            ));
        }
        handles
    }
}

fn dials(primitive: Primitive, pixel: f64) -> Vec<(Dial, Point)> {
    let room = primitive.size.x.abs().min(primitive.size.y.abs()) / 2.0;
    let at = |degrees: f64, share: f64| primitive.frame().point(Point::at_degrees(degrees) * share);
    let corner = |number: usize| {
        Some((
            Dial::Radius(number),
            Corner::of_primitive(primitive, number)?.handle(pixel, 1.2 * room),
        ))
    };
    match primitive.figure {
        _ if room < 1.3 * CORNER_INSET * pixel => Vec::new(),
        Figure::Rectangle => (0..4).filter_map(corner).collect(),
        Figure::Regular { .. } => corner(0).into_iter().collect(),
        Figure::Star { points, inner } => {
            [(Dial::Inner, at(90.0 - 180.0 / f64::from(points), inner))]
                .into_iter()
                .chain(corner(0))
                .collect()
        }
        Figure::Ellipse {
            inner,
            start,
            sweep,
            ..
        } => {
            let across = (1.0 + inner) / 2.0;
            let start_dial = (sweep < 360.0).then(|| (Dial::Start, at(start, across)));
            let hole = (
                Dial::Inner,
                at(start + sweep / 2.0, inner.max(12.0 * pixel / room)),
            );
            [
                (
                    Dial::End,
                    at(start + sweep, if sweep < 360.0 { across } else { 1.0 }),
                ),
                hole,
            ]
            .into_iter()
            .chain(start_dial)
            .collect()
        }
    }
}
