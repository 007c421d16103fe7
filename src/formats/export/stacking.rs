//! Keeps meshes that overlap out of each other's plane, where a depth buffer would make them flicker.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;

use super::piece::Piece;
use super::settings::Settings;
use crate::document::Side;
use crate::geometry::edge_index::{Edge, EdgeIndex};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, EdgeId, Point, Rings, edges_of};

/// Meshes that reach into each other by less than this share of the export's size only abut, but for rounding.
const LEAST_OVERLAP: f64 = 1e-6;

type Boxed<T> = GeomWithData<Rectangle<[f64; 2]>, T>;

fn boxed<T>(bounds: Bounds, item: T) -> Boxed<T> {
    Boxed::new(
        Rectangle::from_corners(bounds.min.into(), bounds.max.into()),
        item,
    )
}

fn envelope(bounds: Bounds) -> AABB<[f64; 2]> {
    AABB::from_corners(bounds.min.into(), bounds.max.into())
}

/// What a mesh covers. One that has poses may cover anything in the box around them.
struct Footprint<'a> {
    piece: &'a Piece<'a>,
    bounds: Bounds,
    tree: OnceCell<RTree<Boxed<[Point; 3]>>>,
}

impl<'a> Footprint<'a> {
    fn of(piece: &'a Piece<'a>) -> Self {
        let posed = Bounds::of(
            piece
                .shape
                .layer()
                .poses()
                .iter()
                .flat_map(|pose| pose.points.iter().copied()),
        );
        let own = Bounds::of(piece.mesh.positions.iter().copied());
        let bounds = own.union(posed.padded(2.0 * piece.shape.details().style.fringe));
        Self {
            piece,
            bounds,
            tree: OnceCell::new(),
        }
    }

    fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        let mesh = &self.piece.mesh;
        let is_posed = !self.piece.shape.layer().poses().is_empty();
        let [a, b, c, d] = self.bounds.corners();
        let of_box = [[a, b, c], [a, c, d]].into_iter().filter(move |_| is_posed);
        let own = if is_posed { &[][..] } else { &mesh.triangles };
        of_box.chain(
            own.iter()
                .map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize])),
        )
    }

    fn tree(&self) -> &RTree<Boxed<[Point; 3]>> {
        let build = || {
            RTree::bulk_load(
                self.triangles()
                    .map(|triangle| boxed(Bounds::of(triangle), triangle))
                    .collect(),
            )
        };
        self.tree.get_or_init(build)
    }
}

/// Searches for overlaps until it has done more work than the input is worth. From then on it takes them for granted,
/// which costs only a needless step in z.
struct Search {
    margin: f64,
    steps_left: usize,
}

impl Search {
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }

    fn overlaps(&mut self, front: &Footprint, back: &Footprint) -> bool {
        let common = front.bounds.intersection(back.bounds).size();
        if common.x.min(common.y) <= self.margin {
            return false;
        }
        for triangle in front.triangles() {
            let bounds = Bounds::of(triangle);
            if !self.spend(1) {
                return true;
            }
            if !bounds.meets(back.bounds) {
                continue;
            }
            for other in back
                .tree()
                .locate_in_envelope_intersecting(envelope(bounds))
            {
                let are_apart =
                    self.has_gap(triangle, other.data) || self.has_gap(other.data, triangle);
                if !are_apart || !self.spend(1) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether an edge of one triangle has all of the other outside it.
    fn has_gap(&self, triangle: [Point; 3], other: [Point; 3]) -> bool {
        edges_of(&triangle).any(|[from, to]| {
            let along = (to - from).unit();
            other
                .iter()
                .all(|&corner| along.cross(corner - from) <= self.margin)
        })
    }
}

/// Gives the pieces their levels, and returns the height of one level in the document's units.
pub(super) fn stack(pieces: &mut [Piece], settings: &Settings, extent: f64) -> f64 {
    if settings.format.is_single() {
        assign_levels(pieces, extent);
    } else if settings.extrude.is_some() {
        // In mesh JSON every fill has exactly the depth that was asked for, and only a stroke over one stands out.
        for piece in pieces.iter_mut().filter(|piece| piece.is_stroke) {
            let style = &piece.shape.details().style;
            let is_over_fill = |side| side != Side::Outside && !style.is_unfilled;
            piece.level = style
                .stroke
                .as_ref()
                .is_some_and(|stroke| is_over_fill(stroke.geometry.side))
                .into();
        }
    }
    let highest = pieces
        .iter()
        .map(|piece| piece.level)
        .max()
        .unwrap_or(0)
        .max(1);
    // Each step is enough for a 24-bit depth buffer, and all together are too little to see.
    let room = (0.02 * extent).min(settings.extrude.map_or(f64::INFINITY, |depth| 0.1 * depth));
    let step = (2e-4 * extent).min(room / f64::from(highest));
    if settings.extrude.is_some() {
        part_walls(pieces, step);
    }
    step
}

/// Puts each piece one level above the highest of those behind it that it overlaps, or else at level 0.
fn assign_levels(pieces: &mut [Piece], extent: f64) {
    let footprints: Vec<Footprint> = pieces.iter().map(Footprint::of).collect();
    let boxes = footprints
        .iter()
        .enumerate()
        .map(|(number, footprint)| boxed(footprint.bounds, number));
    let tree = RTree::bulk_load(boxes.collect());
    let triangles: usize = pieces.iter().map(|piece| piece.mesh.triangles.len()).sum();
    let mut search = Search {
        margin: LEAST_OVERLAP * extent,
        steps_left: 20_000_000 + 100 * triangles,
    };

    let mut levels: Vec<u32> = Vec::with_capacity(pieces.len());
    let mut highest = 0;
    for (number, footprint) in footprints.iter().enumerate() {
        let level = if search.spend(1) {
            let near = tree.locate_in_envelope_intersecting(envelope(footprint.bounds));
            let mut behind: Vec<usize> = near.map(|other| other.data).collect();
            search.spend(behind.len());
            behind.retain(|&other| other < number);
            behind.sort_unstable_by_key(|&other| Reverse((levels[other], other)));
            let covered = behind
                .into_iter()
                .find(|&other| search.overlaps(footprint, &footprints[other]));
            covered.map_or(0, |other| levels[other] + 1)
        } else {
            highest + 1
        };
        highest = highest.max(level);
        levels.push(level);
    }
    for (piece, level) in pieces.iter_mut().zip(levels) {
        piece.level = level;
    }
}

/// Where the wall of a piece would lie in that of a lower one, moves it outward by `step` for each of its levels.
fn part_walls(pieces: &mut [Piece], step: f64) {
    if pieces.iter().all(|piece| piece.level == 0) {
        return;
    }
    let mut outlines = Rings::default();
    let mut owners = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        for ring in piece.mesh.outlines().iter() {
            outlines.push(ring.iter().copied());
            owners.push(number);
        }
    }
    let index = EdgeIndex::new(&outlines);
    let margin = step / 4.0;
    let mut normals: Vec<FxHashMap<u128, [Point; 2]>> = vec![FxHashMap::default(); pieces.len()];
    for number in 0..outlines.points().len() as u32 {
        let edge = Edge::of(&outlines, EdgeId(number));
        let owner = owners[edge.ring];
        let level = pieces[owner].level;
        let is_flush = |other: Edge| {
            let is_lower = pieces[owners[other.ring]].level < level;
            if is_lower && runs_along(edge.ends, other.ends, margin) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        if level > 0
            && index
                .visit(
                    &outlines,
                    &OrientedBox::of_segment(edge.ends).grown(margin),
                    is_flush,
                )
                .is_break()
        {
            let normal = (edge.ends[0] - edge.ends[1]).unit().left();
            for (side, end) in edge.ends.into_iter().enumerate() {
                normals[owner].entry(end.key()).or_default()[side] = normal;
            }
        }
    }
    for (piece, normals) in pieces.iter_mut().zip(normals) {
        for position in &mut piece.mesh.positions {
            if let Some(&[after, before]) = normals.get(&position.key()) {
                // This moves both walls by the same distance, unless the corner is very sharp.
                let direction = (after + before) / (1.0 + after.dot(before)).max(0.25);
                *position = *position + direction * (step * f64::from(piece.level));
            }
        }
    }
}

/// Whether two edges run the same way, within `margin` of each other, for more than that length.
fn runs_along([from, to]: [Point; 2], [start, end]: [Point; 2], margin: f64) -> bool {
    let along = (to - from).unit();
    let [start, end] =
        [start, end].map(|point| Point::new(along.dot(point - from), along.cross(point - from)));
    let first = start.x.max(0.0);
    let last = end.x.min(from.distance(to));
    let gap_at = |x: f64| (start.y + (end.y - start.y) * (x - start.x) / (end.x - start.x)).abs();
    last - first > margin.min(from.distance(to) / 2.0)
        && gap_at(first) <= margin
        && gap_at(last) <= margin
}
