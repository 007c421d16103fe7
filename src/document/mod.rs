//! Shapes as plain data ([`Shape`]), and as a [`Document`] that is being edited and can be undone.

mod body;
mod dress;
mod edits;
mod extras;
mod history;
mod limits;
mod live_shape;
pub(crate) mod path;
mod poses;
mod remedy;
mod shape;
mod style;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use self::dress::{Dressed, MeshError};
pub use self::extras::Extras;
use self::history::History;
pub use self::history::MAX_HISTORY_BYTES;
pub use self::limits::{Limit, MAX_POINTS, MAX_SHAPES, Objection};
pub(crate) use self::limits::{MAX_CONTOURS, MAX_POSED_POINTS};
pub use self::live_shape::{LiveShape, ShapeId};
pub use self::path::{Contour, Figure, Flattened, MAX_CORNERS, Node, Path, Piece, Primitive};
pub use self::remedy::{Incurable, Proposal, Remedy};
pub use self::shape::{Details, Polygon, Shape, Source};
pub use self::style::{Border, Color, Gradient, Side, Style, UvMode};
use crate::geometry::{Bounds, Triangulation};
use crate::mesh::{Changes, Outcome};

/// What a renderer has to catch up with.
#[derive(Debug, PartialEq)]
pub(crate) enum Damage {
    /// Shapes or points were added, removed or reordered.
    Everything,
    /// The shapes at these positions changed in place.
    Shapes(Vec<(usize, Changes)>),
}

/// Shapes from back to front, with their history.
///
/// Edits pile up in an open transaction until [`commit`](Self::commit) makes them one undo step or
/// [`abort`](Self::abort) takes them back.
#[derive(Debug, Default)]
pub struct Document {
    shapes: Vec<LiveShape>,
    positions: FxHashMap<ShapeId, usize>,
    /// The shapes that have no mesh.
    troubled: BTreeSet<ShapeId>,
    /// The shapes whose style takes more than their own triangles to draw.
    styled: BTreeSet<ShapeId>,
    /// The paths that the open transaction has changed with their segment counts held.
    coarse: BTreeSet<ShapeId>,
    /// What an edit of the open transaction has found to be wrong with it.
    objection: Option<Objection>,
    history: History,
    generation: u64,
    /// The shapes that changed since damage was last taken, or `None` for all.
    damaged: Option<BTreeSet<usize>>,
}

impl Document {
    /// A document with these shapes and no history.
    pub fn new(shapes: Vec<LiveShape>) -> Self {
        let mut document = Self::default();
        document.insert(0, shapes);
        Self { history: History::default(), ..document }
    }

    /// The shapes, from back to front.
    pub fn shapes(&self) -> &[LiveShape] {
        &self.shapes
    }

    /// Where a shape is in [`Self::shapes`].
    pub fn position(&self, id: ShapeId) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// A shape, unless it has been deleted.
    pub fn get(&self, id: ShapeId) -> Option<&LiveShape> {
        self.position(id).map(|position| &self.shapes[position])
    }

    /// The shapes that are not hidden, from back to front.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &LiveShape> + Clone {
        self.shapes.iter().filter(|shape| !shape.details().hidden)
    }

    /// The shapes that have faults.
    pub(crate) fn refused(&self) -> impl Iterator<Item = &LiveShape> + Clone {
        self.troubled.iter().map(|&id| &self[id]).filter(|shape| shape.refusal().is_some())
    }

    /// The positions of the visible shapes with a border, a fringe, a texture or polar uvs, from back to front.
    pub(crate) fn styled(&self) -> Vec<usize> {
        let mut positions: Vec<usize> =
            self.styled.iter().map(|id| self.positions[id]).filter(|&at| !self.shapes[at].details.hidden).collect();
        positions.sort_unstable();
        positions
    }

    /// The shapes that have poses.
    pub(crate) fn posed(&self) -> impl Iterator<Item = &LiveShape> + Clone {
        self.styled.iter().map(|&id| &self[id]).filter(|shape| shape.is_posed())
    }

    /// A shape that waits for [`Self::install`].
    pub(crate) fn deferred(&self) -> Option<&LiveShape> {
        self.troubled.iter().map(|&id| &self[id]).find(|shape| shape.outcome() == Outcome::Deferred)
    }

    /// Hands a deferred shape the triangulation of its current rings. This is not an edit.
    pub fn install(&mut self, id: ShapeId, triangulation: Triangulation) {
        let position = self.positions[&id];
        self.shapes[position].body.mesh.install(triangulation);
        self.note_change(position);
    }

    /// The box around the visible shapes.
    pub fn bounds(&self) -> Bounds {
        self.visible().fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds()))
    }

    /// A number that grows with every change, undoing included.
    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// The shapes as plain data, for saving or exporting.
    pub fn snapshot(&self) -> Vec<Shape> {
        self.shapes.iter().map(LiveShape::to_shape).collect()
    }

    /// What has changed since the last call.
    pub(crate) fn take_damage(&mut self) -> Damage {
        let damaged = self.damaged.replace(BTreeSet::new());
        let changes: Option<Vec<_>> = damaged.map(|damaged| {
            damaged.into_iter().map(|position| (position, self.shapes[position].body.take_changes())).collect()
        });
        match changes {
            Some(changes) if changes.iter().all(|change| !change.1.renumbered) => Damage::Shapes(changes),
            _ => {
                self.shapes.iter_mut().for_each(|shape| drop(shape.body.take_changes()));
                Damage::Everything
            }
        }
    }

    fn note_change(&mut self, position: usize) {
        let shape = &mut self.shapes[position];
        shape.dressed.take();
        match shape.details.style.needs_dressing() || shape.has_own_paint() {
            true => self.styled.insert(shape.id()),
            false => self.styled.remove(&shape.id()),
        };
        match shape.outcome() {
            Outcome::Refused | Outcome::Deferred => self.troubled.insert(shape.id()),
            _ => self.troubled.remove(&shape.id()),
        };
        self.damaged.iter_mut().for_each(|damaged| _ = damaged.insert(position));
        self.generation += 1;
    }

    /// Other shapes are now at these positions.
    fn note_rearrangement(&mut self, positions: std::ops::Range<usize>) {
        self.positions.extend(positions.map(|position| (self.shapes[position].id(), position)));
        self.damaged = None;
        self.generation += 1;
    }
}

impl std::ops::Index<ShapeId> for Document {
    type Output = LiveShape;

    fn index(&self, id: ShapeId) -> &LiveShape {
        &self.shapes[self.positions[&id]]
    }
}
