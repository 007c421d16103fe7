//! Finds how wide a fringe can be along each edge.
//!
//! Each edge has a quadrilateral of two triangles. If all of those are counter-clockwise, and the outer loops meet
//! no loop and swallow no island, then the band covers nothing twice and none of the fill.

use std::ops::ControlFlow;

use crate::geometry::edge_index::{Edge, EdgeIndex};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::predicates::{contact, orient};
use crate::geometry::sweep::{Fill, sweep};
use crate::geometry::{Bounds, EdgeId, Point, RingId, Rings, edges_of, signed_area};

/// At a sharp corner the band reaches at most this many widths.
const MOST_REACH: f64 = 2.0;
/// The share of a gap that the band on each side of it takes.
const SHARE_OF_GAP: f64 = 0.49;
/// How often a cramped edge's band is narrowed by a little, and how often in all before it is left out.
const GENTLE_ROUNDS: usize = 6;
const ROUNDS: usize = 24;

pub(super) struct Band {
    /// The loops of the mesh's border, with the fill on their left, and then the same loops moved outward.
    rings: Rings,
    /// For each edge of the border, the outward unit vector.
    normals: Vec<Point>,
    widths: Vec<f64>,
    /// The first vertex of each loop that runs round a piece, if there are several pieces.
    islands: Vec<u32>,
    /// The edges that have no room even at the narrowest, sorted.
    cramped: Vec<u32>,
}

impl Band {
    /// The band round `loops`, `width` wide wherever there is room.
    pub fn fitted(loops: &Rings, width: f64) -> Self {
        let mut band = Self::new(loops, width);
        let is_folded = (0..band.count()).any(|edge| band.is_folded(edge));
        if is_folded || !band.islands.is_empty() || sweep(&band.rings, Fill::EvenOdd).is_none() {
            band.share_gaps(loops, width);
            band.narrow(width);
        }
        band
    }

    pub fn outer_point(&self, vertex: u32) -> Point {
        self.rings.point(self.count() + vertex)
    }

    pub fn has_room(&self, edge: u32) -> bool {
        self.cramped.binary_search(&edge).is_err()
    }

    fn new(loops: &Rings, width: f64) -> Self {
        let is_outline = |&ring: &u32| signed_area(loops.ring(ring)) > 0.0;
        let outlines: Vec<u32> = (0..loops.ring_count())
            .filter(is_outline)
            .map(|ring| loops.span(ring).start)
            .collect();
        let mut band = Self {
            rings: Rings::new(
                loops
                    .iter()
                    .chain(loops.iter())
                    .map(|ring| ring.iter().copied()),
            ),
            normals: loops
                .iter()
                .flat_map(edges_of)
                .map(|[from, to]| (from - to).unit().left())
                .collect(),
            widths: vec![width; loops.points().len()],
            islands: if outlines.len() > 1 {
                outlines
            } else {
                Vec::new()
            },
            cramped: Vec::new(),
        };
        for vertex in 0..band.count() {
            band.place(vertex);
        }
        band
    }

    fn count(&self) -> u32 {
        self.widths.len() as u32
    }

    /// Whether the edges at a vertex are near enough to a right angle for each to have a width of its own there.
    fn is_square(&self, vertex: u32) -> bool {
        self.normals[self.rings.previous(vertex) as usize]
            .cross(self.normals[vertex as usize])
            .abs()
            > 0.7
    }

    /// Puts a vertex's outer point where the widths of its two edges want it.
    fn place(&mut self, vertex: u32) {
        let edges = [self.rings.previous(vertex) as usize, vertex as usize];
        let [before, after] = edges.map(|edge| self.normals[edge]);
        let [first, second] = edges.map(|edge| self.widths[edge]);
        let offset = if first != second && self.is_square(vertex) {
            let crossing = (before * second - after * first).left() / before.cross(after);
            crossing.unit() * crossing.length().min(MOST_REACH * first.max(second))
        } else {
            let sum = before + after;
            sum.unit() * (first.min(second) * (2.0 / sum.length()).min(MOST_REACH))
        };
        let outer = (self.count() + vertex) as usize;
        self.rings.points_mut()[outer] = (self.rings.point(vertex) + offset).clamped();
    }

    fn triangles(&self, edge: u32) -> [[Point; 3]; 2] {
        let [from, to] = self.rings.edge(edge);
        let [outer_from, outer_to] = self.rings.edge(self.count() + edge);
        [[to, from, outer_from], [to, outer_from, outer_to]]
    }

    fn is_folded(&self, edge: u32) -> bool {
        self.triangles(edge)
            .into_iter()
            .any(|[a, b, c]| orient(a, b, c) <= 0.0)
    }

    /// Gives each edge that faces another across a narrow gap its share of that gap, which leaves few bands to collide.
    fn share_gaps(&mut self, loops: &Rings, width: f64) {
        let index = EdgeIndex::new(loops);
        let reach = width / SHARE_OF_GAP;
        for edge in 0..self.count() {
            let [from, to] = loops.edge(edge);
            let middle = (from + to) * 0.5;
            let normal = self.normals[edge as usize];
            let distance = |other: Edge| {
                if other.id == EdgeId(edge) {
                    f64::INFINITY
                } else {
                    ray_hit(middle, normal, other.ends)
                }
            };
            // The search for the nearest is quick only once something is known to be in the way.
            let ray = OrientedBox::of_segment([middle, middle + normal * reach]);
            let search = index.visit(loops, &ray, |other| match distance(other) < reach {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            });
            if search.is_break()
                && let Some(nearest) = index.nearest(loops, middle, reach, distance)
            {
                self.widths[edge as usize] = SHARE_OF_GAP * distance(nearest);
            }
        }
        for vertex in 0..self.count() {
            self.place(vertex);
        }
    }

    /// Narrows the band wherever it folds or collides, until it does so nowhere.
    fn narrow(&mut self, width: f64) {
        let mut index = EdgeIndex::new(&self.rings);
        let mut moved: Vec<u32> = (0..self.count()).collect();
        for round in 0.. {
            self.cramped = self.cramped_among(&moved, &index, width);
            if self.cramped.is_empty() || round == ROUNDS {
                return;
            }
            let is_gentle = round < GENTLE_ROUNDS;
            let mut narrowed = self.cramped.clone();
            for &edge in &self.cramped {
                // At a square corner it may be the neighbour's width that is in the way.
                if !is_gentle || self.is_folded(edge) {
                    let [before, after] = self.rings.neighbours(edge);
                    narrowed.extend(self.is_square(edge).then_some(before));
                    narrowed.extend(self.is_square(after).then_some(after));
                }
            }
            narrowed.sort_unstable();
            narrowed.dedup();
            for &edge in &narrowed {
                self.widths[edge as usize] *= if is_gentle { 0.7 } else { 0.3 };
            }
            let vertices: Vec<u32> = narrowed
                .iter()
                .flat_map(|&edge| [edge, self.rings.next(edge)])
                .collect();
            for &vertex in &vertices {
                self.place(vertex);
            }
            moved = self
                .rings
                .edges_at(vertices)
                .into_iter()
                .map(EdgeId::start)
                .collect();
            let outer_edges: Vec<EdgeId> = moved
                .iter()
                .map(|edge| EdgeId(self.count() + edge))
                .collect();
            index.refit(&self.rings, &outer_edges);
        }
    }

    /// The edges whose band folds or collides, given that only `moved` ones can have come to.
    fn cramped_among(&self, moved: &[u32], index: &EdgeIndex, width: f64) -> Vec<u32> {
        let mut cramped = Vec::new();
        for &edge in moved {
            if self.is_folded(edge) {
                cramped.push(edge);
                continue;
            }
            let own = Edge::of(&self.rings, EdgeId(self.count() + edge));
            let _ = index.visit(&self.rings, &OrientedBox::of_segment(own.ends), |other| {
                let is_beside = other.id == own.id || other.id == own.next || other.next == own.id;
                if is_beside || contact(own.ends, other.ends).is_none() {
                    return ControlFlow::Continue(());
                }
                cramped.push(edge);
                cramped.extend(other.id.0.checked_sub(self.count()));
                ControlFlow::Break(())
            });
        }
        for &island in &self.islands {
            let point = self.rings.point(island);
            let ring = RingId(self.rings.ring_of(island));
            let near =
                OrientedBox::of_bounds(Bounds::between(point, point).padded(MOST_REACH * width));
            let _ = index.visit(&self.rings, &near, |other| {
                if other.id.0 < self.count() && other.ring != ring && self.covers(other.id.0, point)
                {
                    cramped.push(other.id.0);
                }
                ControlFlow::Continue(())
            });
        }
        cramped.sort_unstable();
        cramped.dedup();
        cramped
    }

    fn covers(&self, edge: u32, point: Point) -> bool {
        self.triangles(edge)
            .iter()
            .any(|triangle| edges_of(triangle).all(|[a, b]| orient(a, b, point) >= 0.0))
    }
}

/// How far along a ray a segment is, or infinity if the ray misses it.
fn ray_hit(origin: Point, direction: Point, [from, to]: [Point; 2]) -> f64 {
    let crossing = direction.cross(to - from);
    let distance = (from - origin).cross(to - from) / crossing;
    let share = (from - origin).cross(direction) / crossing;
    if distance > 0.0 && (0.0..=1.0).contains(&share) {
        distance
    } else {
        f64::INFINITY
    }
}
