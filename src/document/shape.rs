//! The nodes of a document's tree.

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::extras::Extras;
use super::path::{Contour, Figure, Path, Primitive};
use super::polygon::{Polygon, Topology};
use super::shared_list::SharedList;
use super::style::Style;
use crate::geometry::{Boolean, Bounds, Point, Pose, Quality, Rings, Triangle};
use crate::mesh::{Circle, TransformedCircle};

/// Everything about a shape but its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Shown in the layers, and exported with the mesh.
    pub name: String,
    /// A hidden shape is neither drawn nor exported, and nor is what it holds.
    pub hidden: bool,
    /// A locked shape cannot be picked on the canvas, moved or deleted.
    pub locked: bool,
    /// A reference only holds a picture to draw over, and is not exported.
    pub is_reference: bool,
    /// The look. A group that is neither a frame nor a boolean has none of its own.
    pub style: Style,
    /// Unknown fields.
    pub extras: Extras,
}

impl Details {
    /// The defaults, with a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// Whether an export holds the shape, as far as the shape itself decides that.
    pub fn is_exported(&self) -> bool {
        !self.hidden && !self.is_reference
    }
}

/// What a group does with the shapes in it.
#[derive(Clone, Debug, PartialEq)]
pub enum GroupKind {
    /// Nothing but hold them.
    Plain,
    /// The one at the back is not painted, and the others show only within it.
    Clip,
    /// It has a box of its own, which is painted behind them.
    Frame {
        /// The box.
        outline: Path,
        /// Whether they show only within it.
        clips: bool,
    },
    /// They are not painted. What they combine to is, in the group's own style.
    Boolean(Boolean),
}

/// Shapes within a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// What it does with them.
    pub kind: GroupKind,
    /// From back to front.
    pub children: SharedList<Layer>,
}

/// What a shape is made from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A centre, a radius and a number of segments.
    Circle(Circle),
    /// The same, turned or stretched.
    TransformedCircle(TransformedCircle),
    /// The rings themselves.
    Polygon(Polygon),
    /// Curves, corners and primitives, and how the rings that they flatten to are triangulated.
    Path(Path, Topology),
    /// Other shapes.
    Group(Group),
}

impl From<TransformedCircle> for Source {
    fn from(circle: TransformedCircle) -> Self {
        if circle.is_plain() {
            Self::Circle(circle.circle)
        } else {
            Self::TransformedCircle(circle)
        }
    }
}

impl Source {
    /// A polygon with no index buffer to keep.
    pub fn of_rings(rings: Rings, quality: Quality) -> Self {
        Self::Polygon(Polygon::new(rings, quality))
    }

    /// A path, with the index buffer `kept` unless that is empty.
    pub fn of_path(path: Path, quality: Quality, kept: Vec<Triangle>) -> Self {
        Self::Path(
            path,
            Topology {
                quality,
                kept: kept.into(),
                is_locked: false,
            },
        )
    }

    /// The circle, if it is one.
    pub fn circle(&self) -> Option<TransformedCircle> {
        match *self {
            Self::Circle(circle) => Some(circle.into()),
            Self::TransformedCircle(circle) => Some(circle),
            _ => None,
        }
    }

    /// The polygon, if it is one.
    pub fn polygon(&self) -> Option<&Polygon> {
        if let Self::Polygon(polygon) = self {
            Some(polygon)
        } else {
            None
        }
    }

    /// The path, or a frame's box.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path, _)
            | Self::Group(Group {
                kind: GroupKind::Frame { outline: path, .. },
                ..
            }) => Some(path),
            _ => None,
        }
    }

    /// The same, to be changed.
    pub fn path_mut(&mut self) -> Option<&mut Path> {
        match self {
            Self::Path(path, _)
            | Self::Group(Group {
                kind: GroupKind::Frame { outline: path, .. },
                ..
            }) => Some(path),
            _ => None,
        }
    }

    /// How a polygon or a path is triangulated.
    pub fn topology(&self) -> Option<&Topology> {
        match self {
            Self::Polygon(Polygon { topology, .. }) | Self::Path(_, topology) => Some(topology),
            _ => None,
        }
    }

    /// The same, to be changed.
    pub fn topology_mut(&mut self) -> Option<&mut Topology> {
        match self {
            Self::Polygon(Polygon { topology, .. }) | Self::Path(_, topology) => Some(topology),
            _ => None,
        }
    }

    /// How it is triangulated afresh. A shape that has no such setting gets the fattest triangles.
    pub fn quality(&self) -> Quality {
        self.topology()
            .map_or(Quality::Delaunay, |topology| topology.quality)
    }

    /// What a group does with its shapes.
    pub fn group_kind(&self) -> Option<&GroupKind> {
        if let Self::Group(group) = self {
            Some(&group.kind)
        } else {
            None
        }
    }

    /// The same outline as a path. A circle becomes an ellipse, unless its segments were chosen.
    pub fn to_path(&self) -> Option<Path> {
        match (self.circle(), self.polygon()) {
            (Some(round), _) if round.circle.segments == Circle::default().segments => {
                Some(Path::of_circle(round))
            }
            (Some(round), _) => Some(Path::of_rings(&round.rim())),
            (_, Some(polygon)) => Some(Path::of_rings(&polygon.rings.to_rings())),
            _ => self.path().cloned(),
        }
    }
}

/// A node of a document: a figure, or a group of other shapes.
///
/// ```
/// use shapewright::document::{GroupKind, Shape};
/// use shapewright::geometry::{Boolean, Bounds};
///
/// let plate = Shape::rectangle("Plate", Bounds::between([0., 0.].into(), [8., 4.].into()));
/// let notch = Shape::rectangle("Notch", Bounds::between([3., 3.].into(), [5., 5.].into()));
/// let badge = Shape::group("Badge", GroupKind::Boolean(Boolean::Subtract), [plate, notch]);
/// assert_eq!(badge.mesh()?.triangles.len(), 6);
/// # Ok::<(), shapewright::geometry::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Name and look.
    pub details: Details,
    /// Geometry.
    pub source: Source,
}

impl Shape {
    /// A polygon with the default look and quality.
    pub fn polygon(name: impl Into<String>, rings: Rings) -> Self {
        Self {
            details: Details::named(name),
            source: Source::of_rings(rings, Quality::Fast),
        }
    }

    /// A path with the default look.
    pub fn path(name: impl Into<String>, path: Path) -> Self {
        Self {
            details: Details::named(name),
            source: Source::Path(path, Quality::Delaunay.into()),
        }
    }

    /// A rectangle with the default look.
    pub fn rectangle(name: impl Into<String>, bounds: Bounds) -> Self {
        let rectangle = Primitive::new(Figure::Rectangle, bounds.center(), bounds.size());
        Self::path(name, Path::new(vec![Contour::Primitive(rectangle)]))
    }

    /// A group of shapes that are given from back to front. A frame starts without a fill.
    pub fn group<S: Into<Layer>>(
        name: impl Into<String>,
        kind: GroupKind,
        children: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut details = Details::named(name);
        details.style.is_unfilled = matches!(kind, GroupKind::Frame { .. });
        Self {
            details,
            source: Source::Group(Group {
                kind,
                children: children.into_iter().map(Into::into).collect(),
            }),
        }
    }

    /// The shapes directly in it, from back to front.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Layer> + Clone {
        let list = if let Source::Group(group) = &self.source {
            Some(&group.children)
        } else {
            None
        };
        list.into_iter().flat_map(SharedList::iter)
    }

    /// Whether it is a frame.
    pub fn is_frame(&self) -> bool {
        matches!(self.source.group_kind(), Some(GroupKind::Frame { .. }))
    }

    /// Whether it has an outline and a look of its own, as all have but plain and clipping groups.
    pub fn has_outline(&self) -> bool {
        !matches!(
            self.source.group_kind(),
            Some(GroupKind::Plain | GroupKind::Clip)
        )
    }

    /// Calls `visit` on it and on every shape within it, each group before its shapes.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for child in self.children() {
            child.visit(visit);
        }
    }

    /// The same, to change them.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        if let Source::Group(group) = &mut self.source {
            for index in 0..group.children.len() {
                group.children.get_mut(index).make_mut().visit_mut(visit);
            }
        }
    }

    /// The poses besides the rest.
    pub fn poses(&self) -> &[Pose] {
        self.source.polygon().map_or(&[], |polygon| &polygon.poses)
    }

    /// Drops any kept index buffer, so that the shape is triangulated afresh at `quality`.
    pub fn retriangulate(&mut self, quality: Quality) {
        if let Some(topology) = self.source.topology_mut() {
            topology.quality = quality;
            topology.kept = SharedList::default();
        }
    }

    /// Polygons with this shape's look and quality. The first has its name, and the rest are numbered.
    pub fn pieces(&self, pieces: Vec<Rings>) -> Vec<Self> {
        self.numbered(
            pieces
                .into_iter()
                .map(|rings| Source::of_rings(rings, self.source.quality())),
        )
    }

    /// Shapes with this one's look. The first has its name, and the rest are numbered.
    pub(crate) fn numbered(&self, sources: impl IntoIterator<Item = Source>) -> Vec<Self> {
        let mut shapes = Vec::new();
        for (number, source) in (1..).zip(sources) {
            let mut details = self.details.clone();
            if number > 1 {
                details.name = format!("{} ({number})", details.name);
            }
            shapes.push(Self { details, source });
        }
        shapes
    }

    /// About how much memory it takes that `other` does not share, without the shapes within it.
    pub(super) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let other = other.map(|other| &other.source);
        let nothing = Topology::default();
        let kept = self.source.topology().unwrap_or(&nothing);
        let mut bytes = size_of::<Self>() + self.details.name.len();
        bytes += kept
            .kept
            .bytes_beyond(&other.and_then(Source::topology).unwrap_or(&nothing).kept);
        bytes += self.source.path().map_or(0, Path::bytes);
        if let Some(polygon) = self.source.polygon() {
            let theirs = other.and_then(Source::polygon);
            let points = polygon.rings.points();
            bytes += points.bytes_beyond(
                theirs.map_or(&SharedList::default(), |theirs| theirs.rings.points()),
            );
            if !theirs.is_some_and(|theirs| Arc::ptr_eq(&theirs.poses, &polygon.poses)) {
                bytes += polygon.poses.len() * points.len() * size_of::<Point>();
            }
        }
        bytes
    }
}

/// Names a shape for as long as the program runs, whatever its place in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(u64);

/// A shape in a tree: it has an id, and its copies share it until one of them is changed.
#[derive(Clone, Debug)]
pub struct Layer {
    id: ShapeId,
    shape: Arc<Shape>,
}

impl From<Shape> for Layer {
    fn from(shape: Shape) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: ShapeId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            shape: Arc::new(shape),
        }
    }
}

impl Layer {
    /// The shape's id.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// The shape, to be changed in this copy alone.
    pub fn make_mut(&mut self) -> &mut Shape {
        Arc::make_mut(&mut self.shape)
    }

    /// Gives it another shape under the same id.
    pub fn set(&mut self, shape: Shape) {
        self.shape = Arc::new(shape);
    }

    /// The shape as a value of its own.
    pub fn to_shape(&self) -> Shape {
        Shape::clone(&self.shape)
    }

    /// A copy in which it and every shape within it have new ids.
    pub fn duplicate(&self) -> Self {
        let mut copy = self.to_shape();
        if let Source::Group(group) = &mut copy.source {
            group.children = group.children.iter().map(Self::duplicate).collect();
        }
        copy.into()
    }

    /// Whether one is a copy of the other, and neither has been changed since.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape)
    }
}

impl Deref for Layer {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        &self.shape
    }
}

impl Borrow<Shape> for Layer {
    fn borrow(&self) -> &Shape {
        &self.shape
    }
}

/// The ids are not compared.
impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.shape == other.shape
    }
}
