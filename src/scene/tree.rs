//! The scene: every shape of a tree in one list, and what the groups do to the shapes in them.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::fill::Fill;
use super::follow::Following;
use super::live::Cause;
use super::shape::SceneShape;
use crate::document::{Document, Layer, Shape, ShapeId, SharedList, Source};
use crate::geometry::Bounds;
use crate::mesh::{Changes, Outcome};

/// From this many shapes on, it pays to work on them on every core.
const LEAST_IN_PARALLEL: usize = 16;

/// What a renderer has to catch up with.
#[derive(Debug, PartialEq)]
pub(crate) enum Damage {
    /// Shapes were added, removed or reordered.
    Everything,
    /// The shapes at these positions changed, and their live meshes so.
    Shapes(Vec<(usize, Changes)>),
}

/// A shape that differs from what was last worked out.
struct Change {
    position: usize,
    /// What that was, unless the shape is new.
    earlier: Option<Layer>,
}

/// The meshes and faults of a tree of shapes.
///
/// ```
/// use shapewright::document::{Document, Shape};
/// use shapewright::geometry::Rings;
/// use shapewright::mesh::Outcome;
/// use shapewright::scene::Scene;
///
/// let mut document = Document::default();
/// let id = document.add(Shape::polygon("Tile", Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]])));
/// let mut scene = Scene::following(&document);
/// document.move_vertices(id, &[(2, [5., 5.].into())]);
/// scene.follow(&document);
/// assert_eq!(scene[id].outcome(), Outcome::Kept);
/// assert_eq!(scene[id].statistics().unwrap().area, 20.0);
/// ```
#[derive(Debug, Default)]
pub struct Scene {
    /// The tree that it has caught up with, and the number of its structure.
    roots: SharedList<Layer>,
    structure: Option<u64>,
    /// From back to front, each group before the shapes in it.
    pub(super) shapes: Vec<SceneShape>,
    positions: FxHashMap<ShapeId, usize>,
    /// The positions of the shapes that are refused, or that wait for their triangles.
    troubled: BTreeSet<usize>,
    posed: BTreeSet<usize>,
    frames: BTreeSet<usize>,
    /// The shapes that have been edited since their triangles were last kept.
    pub(super) edited: BTreeSet<ShapeId>,
    /// The shapes that changed since damage was last taken, or `None` for all.
    damaged: Option<BTreeSet<usize>>,
    generation: u64,
    /// Shapes that were worked out elsewhere, and are about to be added.
    prepared: FxHashMap<ShapeId, SceneShape>,
}

impl Scene {
    /// The scene of shapes that will not be edited, from back to front.
    pub fn of<S: Borrow<Shape>>(shapes: &[S]) -> Self {
        let roots = shapes
            .iter()
            .map(|shape| Layer::from(shape.borrow().clone()))
            .collect();
        let mut scene = Self::default();
        scene.catch_up(
            &roots,
            0,
            Following {
                cause: Cause::Edit,
                is_live: false,
            },
        );
        scene
    }

    /// The same for a document as it is now. Its shapes keep their ids.
    pub fn of_document(document: &Document) -> Self {
        let mut scene = Self::default();
        scene.catch_up(
            document.shapes(),
            document.structure(),
            Following {
                cause: Cause::Edit,
                is_live: false,
            },
        );
        scene
    }

    /// The scene of a document, ready to [follow](Self::follow) its edits.
    pub fn following(document: &Document) -> Self {
        let mut scene = Self::default();
        scene.rewind(document);
        scene
    }

    /// Catches up with edits. A polygon keeps its index buffer through them, or has it mended.
    pub fn follow(&mut self, document: &Document) {
        self.catch_up(
            document.shapes(),
            document.structure(),
            Following {
                cause: Cause::Edit,
                is_live: true,
            },
        );
    }

    /// Catches up with an abort, an undo or a redo, after which a polygon has the index buffer that it had then.
    pub fn rewind(&mut self, document: &Document) {
        self.catch_up(
            document.shapes(),
            document.structure(),
            Following {
                cause: Cause::Rewind,
                is_live: true,
            },
        );
        self.edited.clear();
    }

    /// Every shape, from back to front, with each group before the shapes in it.
    pub fn shapes(&self) -> &[SceneShape] {
        &self.shapes
    }

    /// Where a shape is in [`Self::shapes`].
    pub fn position(&self, id: ShapeId) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// A shape, unless it has been deleted.
    pub fn get(&self, id: ShapeId) -> Option<&SceneShape> {
        self.position(id).map(|position| &self.shapes[position])
    }

    /// A shape and then all that are within it.
    pub fn subtree(&self, id: ShapeId) -> &[SceneShape] {
        &self.shapes[self.span(self.positions[&id])]
    }

    fn span(&self, position: usize) -> Range<usize> {
        position..position + 1 + self.shapes[position].descendants
    }

    /// The positions of the shapes directly in a group.
    pub(super) fn children(&self, position: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.span(position).end;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(position + 1), move |&child| {
            within(self.span(child).end)
        })
    }

    /// The shapes directly in a group, from back to front.
    pub fn children_of(&self, id: ShapeId) -> impl Iterator<Item = &SceneShape> + Clone {
        self.children(self.positions[&id])
            .map(|child| &self.shapes[child])
    }

    /// The shapes that are not hidden, from back to front.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &SceneShape> + Clone {
        self.shapes.iter().filter(|shape| !shape.is_hidden())
    }

    /// The shapes that have faults.
    pub fn refused(&self) -> impl Iterator<Item = &SceneShape> + Clone {
        self.troubled
            .iter()
            .map(|&position| &self.shapes[position])
            .filter(|shape| shape.refusal().is_some())
    }

    /// A shape that waits for [`Self::install`].
    pub(crate) fn deferred(&self) -> Option<&SceneShape> {
        self.troubled
            .iter()
            .map(|&position| &self.shapes[position])
            .find(|shape| shape.outcome() == Outcome::Deferred)
    }

    /// The shapes that have poses.
    pub(crate) fn posed(&self) -> impl Iterator<Item = &SceneShape> + Clone {
        self.posed.iter().map(|&position| &self.shapes[position])
    }

    /// The frames, from back to front.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &SceneShape> + Clone {
        self.frames.iter().map(|&position| &self.shapes[position])
    }

    /// The box around the visible shapes.
    pub fn bounds(&self) -> Bounds {
        let outermost = self.visible().filter(|shape| shape.parent.is_none());
        outermost
            .map(SceneShape::bounds)
            .fold(Bounds::EMPTY, Bounds::union)
    }

    /// A number that grows with every change, undoing included.
    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// Takes the place of another scene, whose generations must not come again.
    pub(crate) fn succeed(&mut self, old: &Self) {
        self.generation += old.generation + 1;
    }

    /// Takes another scene's work on shapes that the next edit adds.
    pub(crate) fn prepare(&mut self, other: Self) {
        self.prepared = other
            .shapes
            .into_iter()
            .map(|shape| (shape.id(), shape))
            .collect();
        self.edited.extend(self.prepared.keys());
    }

    /// What has changed since the last call.
    pub(crate) fn take_damage(&mut self) -> Damage {
        let take_changes = |shape: &mut SceneShape| match &mut shape.fill {
            Fill::Live(live) => live.take_changes(),
            Fill::Fixed(_) => Changes {
                renumbered: true,
                ..Changes::default()
            },
        };
        let Some(damaged) = self.damaged.replace(BTreeSet::new()) else {
            for shape in &mut self.shapes {
                take_changes(shape);
            }
            return Damage::Everything;
        };
        Damage::Shapes(
            damaged
                .into_iter()
                .map(|position| (position, take_changes(&mut self.shapes[position])))
                .collect(),
        )
    }

    /// Takes the document's shapes for its own, where they differ only in what this scene has had them keep.
    pub(super) fn adopt(&mut self, document: &Document) {
        let old = std::mem::replace(&mut self.roots, document.shapes().clone());
        self.swap_changed(document.shapes(), &old, &mut Vec::new());
    }

    fn catch_up(&mut self, roots: &SharedList<Layer>, structure: u64, following: Following) {
        let old = std::mem::replace(&mut self.roots, roots.clone());
        let is_rearranged = self.structure.replace(structure) != Some(structure);
        let mut changes = Vec::new();
        if is_rearranged {
            self.list_again(roots, &mut changes);
        } else {
            self.swap_changed(roots, &old, &mut changes);
        }
        self.catch_up_each(&changes, following);
        // A group comes before its shapes, and depends on them.
        for change in changes.iter().rev() {
            self.combine_children(change.position);
        }
        if is_rearranged {
            for position in 0..self.shapes.len() {
                self.inherit(position);
                self.note_change(position);
            }
            self.generation += 1;
        }
        for change in &changes {
            if !is_rearranged {
                self.pass_down(change.position);
            }
            self.note_change(change.position);
            if following.is_live {
                self.edited.insert(self.shapes[change.position].id());
            }
        }
    }

    /// Takes the shapes that differ between two lists of the same structure.
    fn swap_changed(
        &mut self,
        new: &SharedList<Layer>,
        old: &SharedList<Layer>,
        changes: &mut Vec<Change>,
    ) {
        for (index, layer) in new
            .unshared(old)
            .filter(|&(index, layer)| !layer.is_same(&old[index]))
        {
            let position = self.positions[&layer.id()];
            let earlier = std::mem::replace(&mut self.shapes[position].layer, layer.clone());
            changes.push(Change {
                position,
                earlier: Some(earlier),
            });
            if let (Source::Group(new), Source::Group(old)) = (&layer.source, &old[index].source) {
                self.swap_changed(&new.children, &old.children, changes);
            }
        }
    }

    /// Lists the shapes in their new order, with what is known of those that were there before.
    fn list_again(&mut self, roots: &SharedList<Layer>, changes: &mut Vec<Change>) {
        let mut known: Vec<Option<SceneShape>> = self.shapes.drain(..).map(Some).collect();
        let old_positions = std::mem::take(&mut self.positions);
        self.positions.reserve(old_positions.len());
        let mut waiting: Vec<(&Layer, Option<usize>)> =
            roots.iter().rev().map(|layer| (layer, None)).collect();
        while let Some((layer, parent)) = waiting.pop() {
            let position = self.shapes.len();
            let old = old_positions
                .get(&layer.id())
                .and_then(|&old| known[old].take())
                .or_else(|| self.prepared.remove(&layer.id()));
            let earlier = old.as_ref().map(|old| old.layer.clone());
            if !earlier
                .as_ref()
                .is_some_and(|earlier| earlier.is_same(layer))
            {
                changes.push(Change { position, earlier });
            }
            let shape = old.unwrap_or_else(|| SceneShape::blank(layer.clone()));
            self.shapes.push(SceneShape {
                layer: layer.clone(),
                parent,
                descendants: 0,
                ..shape
            });
            self.positions.insert(layer.id(), position);
            waiting.extend(layer.children().rev().map(|child| (child, Some(position))));
        }
        for position in (0..self.shapes.len()).rev() {
            if let Some(parent) = self.shapes[position].parent {
                self.shapes[parent].descendants += 1 + self.shapes[position].descendants;
            }
        }
        self.troubled.clear();
        self.posed.clear();
        self.frames.clear();
        self.damaged = None;
    }

    /// The changes must be sorted by position.
    fn catch_up_each(&mut self, changes: &[Change], following: Following) {
        let mut work = Vec::with_capacity(changes.len());
        let mut shapes = self.shapes.iter_mut();
        let mut next = 0;
        for change in changes {
            work.extend(
                shapes
                    .nth(change.position - next)
                    .map(|shape| (shape, change.earlier.as_ref())),
            );
            next = change.position + 1;
        }
        let catch_up = |(shape, earlier): (&mut SceneShape, Option<&Layer>)| {
            shape.catch_up(earlier, following);
        };
        let is_bulk = work.len() >= LEAST_IN_PARALLEL
            || changes
                .iter()
                .filter(|change| change.earlier.is_none())
                .count()
                > 1;
        if is_bulk {
            work.into_par_iter().for_each(catch_up);
        } else {
            for job in work {
                catch_up(job);
            }
        }
    }

    pub(super) fn note_change(&mut self, position: usize) {
        let shape = &self.shapes[position];
        let is_troubled = matches!(shape.outcome(), Outcome::Refused | Outcome::Deferred);
        for (set, holds) in [
            (&mut self.troubled, is_troubled),
            (&mut self.posed, shape.is_posed()),
            (&mut self.frames, shape.is_frame()),
        ] {
            if holds {
                set.insert(position);
            } else {
                set.remove(&position);
            }
        }
        if let Some(damaged) = &mut self.damaged {
            damaged.insert(position);
        }
        self.generation += 1;
    }
}

impl std::ops::Index<ShapeId> for Scene {
    type Output = SceneShape;

    fn index(&self, id: ShapeId) -> &SceneShape {
        &self.shapes[self.positions[&id]]
    }
}
