//! The raw offset curve: each edge moved sideways and joined to the next, crossings and all.
//!
//! Its winding number is the polygon's own, plus or minus one for each edge that sweeps a point and for each join
//! that covers it. The offset polygon is where that is positive.

use std::f64::consts::PI;

use super::style::{Cap, Join};
use crate::geometry::flatness::{arc_points, arc_steps};
use crate::geometry::overlay::{Area, Operation, Winding, overlay};
use crate::geometry::{Point, Rings, TooTangled, edges_of, is_valid};

/// From this many folded edges in a row, joining what they sweep is quicker than letting each cross all the others.
const LEAST_FAN: usize = 12;

/// Rings whose positive winding numbers are an offset polygon.
pub(super) struct Raw {
    pub rings: Rings,
    /// Whether they are that polygon as they stand.
    pub is_clean: bool,
}

/// How far to offset, and how to go round corners.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub distance: f64,
    pub join: Join,
    /// A mitre that would reach farther than this many offsets is bevelled.
    pub mitre_limit: f64,
    /// How far a round join or cap may stray.
    pub tolerance: f64,
}

struct Corner {
    at: Point,
    /// At the end of an open line, what takes the place of the join.
    cap: Option<Cap>,
    /// The unit direction of the edge before it.
    arriving: Point,
    /// Likewise of the edge after it.
    leaving: Point,
    /// The length of the edge after it.
    length: f64,
    /// How much it takes from each of its moved edges, where they close on each other.
    bite: f64,
}

/// One ring, with what its offset needs to know.
struct Offsetting {
    corners: Vec<Corner>,
    distance: f64,
}

impl Raw {
    /// `rings` have only corners, and the filled side on the left.
    pub fn new(rings: &Rings, offset: Offset) -> Result<Self, TooTangled> {
        let distance = offset.distance;
        if distance == 0.0 {
            return Ok(Self {
                rings: rings.clone(),
                is_clean: true,
            });
        }
        let bounds = rings.bounds();
        if -2.0 * distance >= bounds.size().x.min(bounds.size().y) {
            return Ok(Self {
                rings: Rings::default(),
                is_clean: true,
            });
        }
        // Very far from the shape, its own tolerance would give every corner the most steps.
        let tolerance = offset
            .tolerance
            .max(1e-4 * (distance - 10.0 * bounds.extent()));
        let mut raw = Self {
            rings: Rings::default(),
            is_clean: true,
        };
        for ring in rings.iter() {
            raw.add(
                &Offsetting::new(ring, distance),
                Offset {
                    tolerance,
                    ..offset
                },
            )?;
        }
        raw.is_clean = raw.is_clean && is_valid(&raw.rings);
        Ok(raw)
    }

    /// Adds both sides of a closed line. Their own winding numbers cancel, which leaves what the line sweeps.
    pub fn add_loop(&mut self, points: &[Point], offset: Offset) -> Result<(), TooTangled> {
        let backward: Vec<Point> = points.iter().rev().copied().collect();
        self.add(&Offsetting::new(points, offset.distance), offset)?;
        self.add(&Offsetting::new(&backward, offset.distance), offset)
    }

    /// Adds an open line, as a ring that runs there and back. It starts and ends in the unit `directions`.
    pub fn add_line(
        &mut self,
        points: &[Point],
        directions: [Point; 2],
        cap: Cap,
        offset: Offset,
    ) -> Result<(), TooTangled> {
        let last = points.len().max(2) - 1;
        let mut there_and_back = points.to_vec();
        there_and_back.resize(last + 1, points[0]);
        there_and_back.extend(points[1..last].iter().rev());
        let mut ring = Offsetting::new(&there_and_back, offset.distance);
        for (at, outward) in [(0, directions[0] * -1.0), (last, directions[1])] {
            let end = &mut ring.corners[at];
            end.cap = Some(cap);
            end.arriving = outward;
            end.leaving = outward * -1.0;
            end.bite = 0.0;
        }
        self.add(&ring, offset)
    }

    fn add(&mut self, ring: &Offsetting, offset: Offset) -> Result<(), TooTangled> {
        let count = ring.corners.len();
        let is_folded: Vec<bool> = (0..count).map(|at| ring.is_folded(at)).collect();
        let is_in_fan = fan_edges(&is_folded);
        let mut points = Vec::with_capacity(count + 8);
        let mut fan_pieces = Rings::default();
        for (at, corner) in ring.corners.iter().enumerate() {
            if !is_folded[at] {
                match corner.cap {
                    Some(cap) => ring.push_cap(&mut points, corner, cap, offset.tolerance),
                    None => ring.push_join(&mut points, corner, offset),
                }
                continue;
            }
            // Going back through the corner makes a loop that the winding numbers cancel.
            self.is_clean = false;
            let [from, to] = ring.moved_ends(corner);
            let follows_fan = is_in_fan[ring.before(at)];
            if !follows_fan {
                points.push(from);
            }
            points.push(corner.at);
            if !is_in_fan[at] {
                points.push(to);
                continue;
            }
            if follows_fan {
                // The swept strips part again beyond the centre of the bend, and this closes the gap between two.
                fan_pieces.push([corner.at, to, from]);
            }
            let next = &ring.corners[ring.after(at)];
            fan_pieces.push([corner.at, to, ring.moved_ends(next)[0], next.at]);
        }
        self.rings.push(points.into_iter().map(Point::clamped));

        let fans = union(&fan_pieces.iter().collect::<Vec<_>>())?;
        for fan in fans.iter() {
            self.rings.push(fan.iter().copied());
            if ring.distance < 0.0 {
                self.rings.reverse(self.rings.ring_count() - 1);
            }
        }
        Ok(())
    }
}

impl Offsetting {
    fn new(ring: &[Point], distance: f64) -> Self {
        let mut arriving = (ring[0] - ring[ring.len() - 1]).unit();
        let mut corners = Vec::with_capacity(ring.len());
        for [at, next] in edges_of(ring) {
            let leaving = (next - at).unit();
            let bite =
                -distance * arriving.cross(leaving) / (1.0 + arriving.dot(leaving)).max(1e-300);
            corners.push(Corner {
                at,
                cap: None,
                arriving,
                leaving,
                length: at.distance(next),
                bite: bite.max(0.0),
            });
            arriving = leaving;
        }
        Self { corners, distance }
    }

    fn before(&self, at: usize) -> usize {
        at.checked_sub(1).unwrap_or(self.corners.len() - 1)
    }

    fn after(&self, at: usize) -> usize {
        if at + 1 == self.corners.len() {
            0
        } else {
            at + 1
        }
    }

    /// Where the moved edge before a corner ends, and where the one after it starts.
    fn moved_ends(&self, corner: &Corner) -> [Point; 2] {
        [corner.arriving, corner.leaving]
            .map(|along| (corner.at - along.left() * self.distance).clamped())
    }

    /// Whether a corner's moved edges close on each other, and cannot simply be cut where they cross.
    ///
    /// Cutting them takes one cover from the kite between the corner and the crossing, so both edges must sweep all of it.
    fn is_folded(&self, at: usize) -> bool {
        let corner = &self.corners[at];
        let kite_length = (self.distance * corner.arriving.cross(corner.leaving)).abs();
        let is_long_enough = |edge: usize| {
            let Corner { length, bite, .. } = self.corners[edge];
            bite + self.corners[self.after(edge)].bite < length && kite_length <= length
        };
        corner.bite > 0.0 && !(is_long_enough(at) && is_long_enough(self.before(at)))
    }

    fn push_cap(&self, points: &mut Vec<Point>, corner: &Corner, cap: Cap, tolerance: f64) {
        let [from, to] = self.moved_ends(corner);
        let beyond = if cap == Cap::Square {
            corner.arriving * self.distance
        } else {
            Point::ZERO
        };
        points.push(from + beyond);
        if cap == Cap::Round {
            points.extend(arc_points(
                from,
                to,
                PI,
                arc_steps(self.distance, PI, tolerance),
            ));
        }
        points.push(to + beyond);
    }

    fn push_join(&self, points: &mut Vec<Point>, corner: &Corner, offset: Offset) {
        let Offset {
            join,
            mitre_limit,
            tolerance,
            ..
        } = offset;
        let spread = 1.0 + corner.arriving.dot(corner.leaving);
        let reach = (2.0 / spread).sqrt();
        let is_nearly_straight = (reach - 1.0) * self.distance.abs() <= tolerance && reach < 1.1;
        if corner.bite > 0.0 || is_nearly_straight || (join == Join::Mitre && reach <= mitre_limit)
        {
            points.push(
                corner.at - (corner.arriving + corner.leaving).left() * (self.distance / spread),
            );
            return;
        }
        let [from, to] = self.moved_ends(corner);
        points.push(from);
        if join == Join::Round {
            // Where a line doubles straight back, only the side tells which way round the arc goes.
            let turn = corner
                .arriving
                .turn_to(corner.leaving)
                .copysign(self.distance);
            points.extend(arc_points(
                from,
                to,
                turn,
                arc_steps(self.distance.abs(), turn, tolerance),
            ));
        }
        points.push(to);
    }
}

/// Which edges lie in a long run whose corners are all folded, as round a bend that is tighter than the offset.
fn fan_edges(is_folded: &[bool]) -> Vec<bool> {
    let count = is_folded.len();
    let Some(first) = is_folded.iter().position(|&is_folded| !is_folded) else {
        return vec![count >= LEAST_FAN; count];
    };
    let mut is_in_fan = vec![false; count];
    let mut run_start = first + 1;
    for at in first + 1..=first + count {
        if is_folded[at % count] {
            continue;
        }
        if at - run_start > LEAST_FAN {
            for edge in run_start..at - 1 {
                is_in_fan[edge % count] = true;
            }
        }
        run_start = at + 1;
    }
    is_in_fan
}

/// What some pieces that all wind one way cover. Neighbours are joined first, so that few edges are left to cross.
fn union(pieces: &[&[Point]]) -> Result<Rings, TooTangled> {
    const MOST_AT_ONCE: usize = 24;
    const PARTS: usize = 4;
    let mut parts = Vec::new();
    let rings = if pieces.len() <= MOST_AT_ONCE {
        pieces.to_vec()
    } else {
        for part in pieces.chunks(pieces.len().div_ceil(PARTS)) {
            parts.push(union(part)?);
        }
        parts.iter().flat_map(Rings::iter).collect()
    };
    let regions = overlay(
        &[Area {
            rings,
            winding: Winding::NonZero,
        }],
        Operation::Subject,
        0.0,
    )?;
    Ok(Rings::new(
        regions
            .iter()
            .flat_map(|region| region.exact.iter())
            .map(|ring| ring.iter().copied()),
    ))
}
