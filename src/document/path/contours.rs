//! A path's nodes and contours.

use std::borrow::Cow;

use super::node::Node;
use super::primitive::{Figure, Primitive};
use crate::geometry::{Bounds, FillRule, Point, Rings};
use crate::mesh::TransformedCircle;

/// A new path's tolerance, as a share of its size.
const FLATNESS: f64 = 1e-3;

/// An outline, a hole or an open line.
#[derive(Clone, Debug, PartialEq)]
pub enum Contour {
    /// A closed run of nodes.
    Nodes(Vec<Node>),
    /// A run of nodes with two ends. Where it is filled, that is as if a straight edge closed it.
    Open(Vec<Node>),
    /// A figure that is still set by its numbers.
    Primitive(Primitive),
}

impl Contour {
    /// The closed runs of nodes that it stands for. Only a whole ring has two.
    pub fn loops(&self) -> Cow<'_, [Vec<Node>]> {
        match self {
            Self::Nodes(nodes) => Cow::Borrowed(std::slice::from_ref(nodes)),
            Self::Open(nodes) => {
                let mut nodes = nodes.clone();
                for (end, side) in [(0, 0), (nodes.len().saturating_sub(1), 1)] {
                    if let Some(node) = nodes.get_mut(end) {
                        node.handles[side] = Point::ZERO;
                        node.radius = 0.0;
                    }
                }
                Cow::Owned(vec![nodes])
            }
            Self::Primitive(primitive) => Cow::Owned(primitive.loops()),
        }
    }

    /// Its nodes. A primitive has none.
    pub fn nodes(&self) -> &[Node] {
        match self {
            Self::Nodes(nodes) | Self::Open(nodes) => nodes,
            Self::Primitive(_) => &[],
        }
    }

    /// Makes it run the other way. A primitive is mirrored for that.
    pub(super) fn reverse(&mut self) {
        match self {
            Self::Nodes(nodes) | Self::Open(nodes) => {
                nodes.reverse();
                for node in nodes {
                    node.handles.reverse();
                }
            }
            // Mirrored from left to right, every figure that a tool draws looks as it did.
            Self::Primitive(primitive) => {
                primitive.is_mirrored ^= true;
                primitive.rotation = (primitive.rotation + 180.0) % 360.0;
            }
        }
    }

    /// Whether it has two ends.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// An outline and holes or, with a fill rule, any contours at all.
///
/// Its nodes are numbered like the vertices of [`Self::nodes`], where a primitive counts as one node, its centre.
///
/// ```
/// use shapewright::document::{Contour, Node, Path, Shape};
/// use shapewright::geometry::{FillRule, Point};
///
/// let bow_tie = [[0., 0.], [2., 2.], [2., 0.], [0., 2.]].map(|at| Node::from(Point::from(at)));
/// let mut path = Path::new(vec![Contour::Nodes(bow_tie.into())]);
/// assert!(Shape::path("Bow tie", path.clone()).validate().is_err());
/// path.fill_rule = Some(FillRule::NonZero);
/// assert_eq!(Shape::path("Bow tie", path).meshes()?.fills.len(), 2);
/// # Ok::<(), shapewright::scene::MeshError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The outline first.
    pub contours: Vec<Contour>,
    /// With one, the contours may cross and lie anywhere. With none, they must flatten to a valid polygon.
    pub fill_rule: Option<FillRule>,
    /// How far a flattened curve may stray.
    pub tolerance: f64,
    /// The segments in each corner and each edge, held so that a drag keeps the index buffer.
    /// Where there is no number, or zero, the tolerance decides.
    pub steps: Vec<[u32; 2]>,
}

impl Path {
    /// With a tolerance that suits its size.
    pub fn new(contours: Vec<Contour>) -> Self {
        let outline = contours.first().map(Contour::loops);
        let bounds = outline
            .as_ref()
            .and_then(|loops| loops.first())
            .map_or(Bounds::EMPTY, |nodes| control_box(nodes));
        Self {
            contours,
            fill_rule: None,
            tolerance: tolerance_for(bounds),
            steps: Vec::new(),
        }
    }

    /// The same straight edges as `rings`.
    pub(crate) fn of_rings(rings: &Rings) -> Self {
        Self::new(
            rings
                .iter()
                .map(|ring| Contour::Nodes(ring.iter().map(|&point| point.into()).collect()))
                .collect(),
        )
    }

    /// The true ellipse that a circle's segments stand for.
    pub(crate) fn of_circle(circle: TransformedCircle) -> Self {
        let unit_circle = Primitive::new(Figure::ELLIPSE, Point::ZERO, Point::new(2.0, 2.0));
        let mut path = Self::new(vec![Contour::Primitive(unit_circle)]);
        let frame = circle.frame();
        path.transform(frame, |point| frame.point(point), |_| true);
        Self::new(path.contours)
    }

    /// Where the nodes are, with a ring for each contour.
    pub fn nodes(&self) -> Rings {
        Rings::new(self.contours.iter().map(|contour| match contour {
            Contour::Nodes(nodes) | Contour::Open(nodes) => {
                nodes.iter().map(|node| node.at).collect()
            }
            Contour::Primitive(primitive) => vec![primitive.center],
        }))
    }

    /// The primitive that a contour is, if it is one.
    pub fn primitive(&self, contour: u32) -> Option<Primitive> {
        if let Some(Contour::Primitive(primitive)) = self.contours.get(contour as usize) {
            Some(*primitive)
        } else {
            None
        }
    }

    /// A contour's nodes. A primitive has none.
    pub fn nodes_of(&self, contour: u32) -> &[Node] {
        self.contours
            .get(contour as usize)
            .map_or(&[], Contour::nodes)
    }

    /// Whether any contour has two ends.
    pub fn is_open(&self) -> bool {
        self.contours.iter().any(Contour::is_open)
    }

    /// The box around the nodes and their handles, which holds the curves.
    pub(crate) fn control_box(&self) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for contour in &self.contours {
            for nodes in contour.loops().iter() {
                bounds = bounds.union(control_box(nodes));
            }
        }
        bounds
    }

    /// About how much memory it takes besides itself.
    pub(crate) fn bytes(&self) -> usize {
        let nodes: usize = self
            .contours
            .iter()
            .map(|contour| size_of_val(contour.nodes()))
            .sum();
        nodes + size_of_val(&self.contours[..]) + size_of_val(&self.steps[..])
    }
}

/// The box around some nodes and their handles, which holds their curves.
pub(super) fn control_box(nodes: &[Node]) -> Bounds {
    Bounds::of(nodes.iter().flat_map(|node| {
        [
            node.at,
            node.at + node.handles[0],
            node.at + node.handles[1],
        ]
    }))
}

/// A round tolerance for a shape of this size.
pub(crate) fn tolerance_for(bounds: Bounds) -> f64 {
    format!("{:.0e}", (FLATNESS * bounds.extent()).max(1e-40))
        .parse()
        .unwrap_or(1.0)
}
