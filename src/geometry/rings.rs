//! An outline and its holes, stored flat so that a point's number is its vertex number.

use std::ops::Range;

use super::point::edges_of;
use super::predicates::orient;
use super::{Bounds, EdgeId, Point, RingId};

/// Three vertex numbers, counter-clockwise.
pub type Triangle = [u32; 3];

/// A point or an edge in the caller's numbering. Ring 0 is the outline; edge `i` runs from point `i` to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "formats", derive(serde::Serialize))]
pub struct Place {
    /// The ring's number.
    pub ring: u32,
    /// The position in the ring.
    pub index: u32,
}

/// One outline followed by any number of holes, each in either winding and not necessarily valid.
///
/// Vertex numbers run through the outline and then through each hole. An edge has the number of its first vertex.
#[derive(Clone, Debug, PartialEq)]
pub struct Rings {
    points: Vec<Point>,
    /// Where each ring starts, and then the number of points.
    starts: Vec<u32>,
}

impl Default for Rings {
    fn default() -> Self {
        Self {
            points: Vec::new(),
            starts: vec![0],
        }
    }
}

impl Rings {
    /// Collects rings, outline first. A ring does not repeat its first point at the end.
    pub fn new<P: Into<Point>>(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Self {
        let mut all = Self::default();
        for ring in rings {
            all.push(ring);
        }
        all
    }

    /// Appends a ring.
    pub fn push<P: Into<Point>>(&mut self, ring: impl IntoIterator<Item = P>) {
        self.points.extend(ring.into_iter().map(Into::into));
        self.starts.push(self.points.len() as u32);
    }

    /// Appends all of `other`'s rings.
    pub fn append(&mut self, other: &Self) {
        for ring in other.iter() {
            self.push(ring.iter().copied());
        }
    }

    /// Every point, in vertex order.
    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Every point, to be rewritten in place.
    pub fn points_mut(&mut self) -> &mut [Point] {
        &mut self.points
    }

    /// The position of a vertex.
    #[inline]
    pub fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    /// How many rings there are, the outline included.
    #[inline]
    pub fn ring_count(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// The first vertex number of each ring.
    pub fn ring_starts(&self) -> &[u32] {
        &self.starts[..self.starts.len() - 1]
    }

    /// The vertex numbers of a ring.
    #[inline]
    pub fn span(&self, ring: u32) -> Range<u32> {
        self.starts[ring as usize]..self.starts[ring as usize + 1]
    }

    /// The points of a ring.
    #[inline]
    pub fn ring(&self, ring: u32) -> &[Point] {
        let span = self.span(ring);
        &self.points[span.start as usize..span.end as usize]
    }

    /// The points of each ring, outline first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Point]> + Clone {
        (0..self.ring_count()).map(|ring| self.ring(ring))
    }

    /// The ring that a vertex or an edge belongs to.
    #[inline]
    pub fn ring_of(&self, vertex: u32) -> u32 {
        self.starts.partition_point(|&start| start <= vertex) as u32 - 1
    }

    /// A vertex or edge number as a ring and a position in it.
    #[inline]
    pub fn place(&self, vertex: u32) -> Place {
        let ring = self.ring_of(vertex);
        Place {
            ring,
            index: vertex - self.starts[ring as usize],
        }
    }

    /// The vertex or edge number of a place.
    #[inline]
    pub fn number(&self, place: Place) -> u32 {
        self.starts[place.ring as usize] + place.index
    }

    /// The vertices before and after `vertex` in its ring.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> [u32; 2] {
        neighbours_in(&self.span(self.ring_of(vertex)), vertex)
    }

    /// The vertex before `vertex` in its ring.
    #[inline]
    pub fn previous(&self, vertex: u32) -> u32 {
        self.neighbours(vertex)[0]
    }

    /// The vertex after `vertex` in its ring.
    #[inline]
    pub fn next(&self, vertex: u32) -> u32 {
        self.neighbours(vertex)[1]
    }

    /// The two ends of an edge.
    #[inline]
    pub fn edge(&self, edge: u32) -> [Point; 2] {
        [self.point(edge), self.point(self.next(edge))]
    }

    /// The box around all drawable points.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points.iter().copied())
    }

    /// The sum of the rings' [signed areas](signed_area).
    pub fn signed_area(&self) -> f64 {
        self.iter().map(signed_area).sum()
    }

    /// The rings as an engine that works in `f32` sees them.
    pub fn rounded_to_f32(&self) -> Self {
        let round = |point: &Point| Point::new((point.x as f32).into(), (point.y as f32).into());
        Self {
            points: self.points.iter().map(round).collect(),
            starts: self.starts.clone(),
        }
    }

    /// The rings with Y negated, which look the same where Y runs down.
    pub fn with_y_down(&self) -> Self {
        let negate = |point: &Point| Point::new(point.x, 0.0 - point.y);
        Self {
            points: self.points.iter().map(negate).collect(),
            starts: self.starts.clone(),
        }
    }

    /// Some of the rings, the first as the outline.
    pub(crate) fn only(&self, rings: impl IntoIterator<Item = u32>) -> Self {
        Self::new(
            rings
                .into_iter()
                .map(|ring| self.ring(ring).iter().copied()),
        )
    }

    /// Makes a ring run the other way from its first point.
    pub(crate) fn reverse(&mut self, ring: u32) {
        let span = self.span(ring);
        self.points[span.start as usize + 1..span.end as usize].reverse();
    }

    /// Turns a valid polygon's outline counter-clockwise and its holes clockwise.
    pub(crate) fn wind_with_fill_on_left(&mut self) {
        for ring in 0..self.ring_count() {
            if !self.fills_left(ring, self.leftmost(ring)) {
                self.reverse(ring);
            }
        }
    }

    /// A valid polygon without its collinear points, and with the filled side on the left.
    pub(crate) fn corners_with_fill_on_left(&self) -> Self {
        let corners_of = |ring| self.corners(ring).map(|vertex| self.point(vertex));
        let mut corners = Self::new((0..self.ring_count()).map(corners_of));
        corners.wind_with_fill_on_left();
        corners
    }

    /// The edges that end at any of `vertices`, sorted.
    pub(crate) fn edges_at(&self, vertices: impl IntoIterator<Item = u32>) -> Vec<EdgeId> {
        let mut edges: Vec<EdgeId> = vertices
            .into_iter()
            .flat_map(|vertex| [self.previous(vertex), vertex])
            .map(EdgeId)
            .collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Positive where the ring turns left, and zero where the vertex is in line with its neighbours.
    #[inline]
    pub(crate) fn turn(&self, vertex: u32) -> f64 {
        let [before, after] = self.neighbours(vertex);
        orient(self.point(before), self.point(vertex), self.point(after))
    }

    /// The vertices of a ring at which it turns.
    pub(crate) fn corners(&self, ring: u32) -> impl Iterator<Item = u32> {
        let span = self.span(ring);
        span.clone().filter(move |&vertex| {
            let [before, after] = neighbours_in(&span, vertex);
            orient(self.point(before), self.point(vertex), self.point(after)) != 0.0
        })
    }

    /// The vertex of a ring that the sweep meets first. A simple ring turns there the way it winds.
    #[inline]
    pub(crate) fn leftmost(&self, ring: u32) -> u32 {
        let mut best = 0;
        let mut least = Point::new(f64::INFINITY, 0.0);
        for (index, &point) in self.ring(ring).iter().enumerate() {
            if point.x <= least.x && point.precedes(least) {
                best = index;
                least = point;
            }
        }
        self.starts[ring as usize] + best as u32
    }

    /// Whether a simple ring, followed in its own order, has the filled side on its left.
    pub(crate) fn fills_left(&self, ring: u32, leftmost: u32) -> bool {
        (self.turn(leftmost) > 0.0) == (ring == 0)
    }

    pub(crate) fn from_parts(points: Vec<Point>, starts: Vec<u32>) -> Self {
        Self { points, starts }
    }

    /// Where each ring starts, and then the number of points.
    pub(crate) fn starts(&self) -> &[u32] {
        &self.starts
    }
}

impl Rings {
    /// The outline and then each hole.
    pub(crate) fn ids(&self) -> impl Iterator<Item = RingId> + use<> {
        (0..self.ring_count()).map(RingId)
    }
}

impl RingId {
    #[inline]
    pub fn points(self, rings: &Rings) -> &[Point] {
        rings.ring(self.0)
    }

    pub fn edges(self, rings: &Rings) -> impl Iterator<Item = EdgeId> + use<> {
        rings.span(self.0).map(EdgeId)
    }
}

impl EdgeId {
    #[inline]
    pub fn ends(self, rings: &Rings) -> [Point; 2] {
        rings.edge(self.0)
    }

    #[inline]
    pub fn ring(self, rings: &Rings) -> RingId {
        RingId(rings.ring_of(self.0))
    }

    #[inline]
    pub fn place(self, rings: &Rings) -> Place {
        rings.place(self.0)
    }

    /// The edges before and after it in its ring.
    #[inline]
    pub fn neighbours(self, rings: &Rings) -> [Self; 2] {
        rings.neighbours(self.0).map(Self)
    }

    #[inline]
    pub fn next(self, rings: &Rings) -> Self {
        Self(rings.next(self.0))
    }

    pub fn has_length(self, rings: &Rings) -> bool {
        let [from, to] = self.ends(rings);
        from != to
    }
}

#[inline]
fn neighbours_in(span: &Range<u32>, vertex: u32) -> [u32; 2] {
    let before = if vertex == span.start {
        span.end - 1
    } else {
        vertex - 1
    };
    [
        before,
        if vertex + 1 == span.end {
            span.start
        } else {
            vertex + 1
        },
    ]
}

/// The area inside a ring, positive if it winds counter-clockwise.
pub fn signed_area(ring: &[Point]) -> f64 {
    edges_of(ring)
        .map(|[a, b]| (a - ring[0]).cross(b - a))
        .sum::<f64>()
        / 2.0
}
