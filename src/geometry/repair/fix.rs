//! The smallest edits that remove one fault and leave the rest of a shape alone.

use super::parting::{parting_range, rightward};
use super::tidy::is_idle;
use super::{FillRule, repair};
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{Bounds, Fault, Place, Point, RingId, Rings, TooTangled, validate};

/// One way to remove one fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Deletes the ring. The holes of a deleted outline become shapes.
    DeleteRing,
    /// Deletes the point.
    DeletePoint,
    /// Sets a coordinate that is too small to zero.
    Zero,
    /// Makes two equal points one.
    Merge,
    /// Cuts a spike off, back to where the ring goes on.
    Cut,
    /// Reverses the points between two crossing edges of one ring.
    Untwist,
    /// Makes two shapes of an outline, at its crossing.
    Split,
    /// Moves one point off a contact, by just enough to survive `f32`.
    Part,
    /// Repairs just the rings that meet.
    Resolve,
    /// Makes a hole a shape of its own.
    Detach,
}

impl Fix {
    /// The fixes for a fault, the likeliest first.
    pub fn offered_for(fault: &Fault) -> &'static [Self] {
        match fault {
            Fault::TooFewPoints { .. } | Fault::ZeroArea { .. } => &[Self::DeleteRing],
            Fault::BadCoordinate { at, .. } if at.is_drawable() => &[Self::Zero, Self::DeletePoint],
            Fault::BadCoordinate { .. } => &[Self::DeletePoint],
            Fault::RepeatedPoint { .. } => &[Self::Merge],
            Fault::Spike { .. } => &[Self::Cut],
            Fault::Crossing {
                edges: [_, Place { ring: 0, .. }],
                ..
            } => &[Self::Untwist, Self::Split],
            Fault::Crossing { edges: [a, b], .. } if a.ring == b.ring => {
                &[Self::Untwist, Self::Resolve]
            }
            Fault::Touching { at, until, .. } if at == until => &[Self::Part, Self::Resolve],
            Fault::Crossing { .. } | Fault::Touching { .. } => &[Self::Resolve],
            Fault::HoleOutside { .. } | Fault::HoleInHole { .. } => {
                &[Self::Detach, Self::DeleteRing]
            }
            Fault::Folded { .. } | Fault::Blend { .. } => &[],
        }
    }

    /// The fixed name, and the words on a button.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::DeleteRing => ("delete-ring", "Delete the ring"),
            Self::DeletePoint => ("delete-point", "Delete the point"),
            Self::Zero => ("zero", "Set it to zero"),
            Self::Merge => ("merge", "Merge the points"),
            Self::Cut => ("cut", "Cut the spike"),
            Self::Untwist => ("untwist", "Untwist"),
            Self::Split => ("split", "Split in two"),
            Self::Part => ("part", "Part the contact"),
            Self::Resolve => ("resolve", "Resolve these rings"),
            Self::Detach => ("detach", "Make it a shape"),
        }
    }

    /// The shapes that `rings` become. `fault` must be one of theirs; a fix that is not offered changes nothing.
    pub fn apply(self, rings: &Rings, fault: &Fault) -> Result<Vec<Rings>, TooTangled> {
        let edited = |ring: u32, edit: &dyn Fn(&mut Vec<Point>)| {
            let mut all: Vec<Vec<Point>> = rings.iter().map(<[Point]>::to_vec).collect();
            edit(&mut all[ring as usize]);
            vec![Rings::new(all)]
        };
        let others = |ring: u32| (0..rings.ring_count()).filter(move |&other| other != ring);
        Ok(match (self, fault, fault.whole_ring()) {
            _ if !Self::offered_for(fault).contains(&self) => vec![rings.clone()],
            (Self::DeleteRing, _, Some(0)) => others(0).map(|hole| rings.only([hole])).collect(),
            (Self::DeleteRing, _, Some(hole)) => vec![rings.only(others(hole))],
            (Self::Detach, _, Some(hole)) => detached(rings, hole),
            (Self::Zero, &Fault::BadCoordinate { vertex, at }, _) => edited(vertex.ring, &|ring| {
                ring[vertex.index as usize] = at.flushed();
            }),
            (_, &Fault::BadCoordinate { vertex, .. }, _) => {
                edited(vertex.ring, &|r| _ = r.remove(vertex.index as usize))
            }
            (
                _,
                &Fault::RepeatedPoint {
                    vertices: [a, b], ..
                },
                _,
            ) => edited(a.ring, &|ring| {
                _ = ring.remove(a.index.max(b.index) as usize);
            }),
            (_, &Fault::Spike { tip, .. }, _) => {
                edited(tip.ring, &|ring| cut(ring, tip.index as usize))
            }
            (Self::Untwist, &Fault::Crossing { edges: [a, b], .. }, _) => edited(a.ring, &|ring| {
                untwist(ring, a.index as usize + 1, b.index as usize + 1);
            }),
            (Self::Split, &Fault::Crossing { edges: [a, b], at }, _) => {
                let mut outline = rings.ring(0).to_vec();
                let cut_off =
                    outline.splice(a.index as usize + 1..=b.index as usize, [at.flushed()]);
                let pieces = [cut_off.chain([at.flushed()]).collect(), outline]
                    .map(|ring: Vec<_>| Rings::new([ring]));
                with_holes(pieces.into_iter().rev().collect(), rings, others(0))
            }
            (Self::Part, ..) => {
                part(rings, fault).map_or_else(|| resolve(rings, fault), |rings| Ok(vec![rings]))?
            }
            _ => resolve(rings, fault)?,
        })
    }
}

fn cut(ring: &mut Vec<Point>, tip: usize) {
    // Both ends of the stretch that is left, counted on from the tip.
    let count = ring.len();
    let at = |offset: usize| ring[(tip + offset) % ring.len()];
    let mut first = 1;
    let mut last = count - 1;
    while last - first >= 3 {
        if is_idle([at(last), at(first), at(first + 1)]) {
            first += 1;
        } else if is_idle([at(last - 1), at(last), at(first)]) {
            last -= 1;
        } else {
            break;
        }
    }
    let mut offsets = (0..count).map(|index| (index + count - tip) % count);
    ring.retain(|_| {
        offsets
            .next()
            .is_some_and(|offset| (first..=last).contains(&offset))
    });
}

/// Reverses `from..to`, or the rest of the ring if that is shorter, so that most points keep their numbers.
fn untwist(ring: &mut [Point], from: usize, to: usize) {
    let (start, length) = if 2 * (to - from) <= ring.len() {
        (from, to - from)
    } else {
        (to, ring.len() + from - to)
    };
    ring.rotate_left(start);
    ring[..length].reverse();
    ring.rotate_right(start);
}

/// The hole leaves, with the holes inside it.
fn detached(rings: &Rings, hole: u32) -> Vec<Rings> {
    let index = EdgeIndex::new(rings);
    let surrounds = |ring: u32| {
        rings
            .ring(ring)
            .first()
            .is_some_and(|&p| p.is_in_range() && index.winding(rings, RingId(hole), p) != 0)
    };
    let others = (0..rings.ring_count()).filter(|&ring| ring != hole);
    let (leaving, staying): (Vec<u32>, Vec<u32>) =
        others.partition(|&ring| !surrounds(0) && surrounds(ring));
    vec![
        rings.only(staying),
        rings.only([hole].into_iter().chain(leaving)),
    ]
}

/// Gives each of the `holes` of `rings` to the smallest piece that surrounds it, or else to the first.
fn with_holes(
    mut pieces: Vec<Rings>,
    rings: &Rings,
    holes: impl Iterator<Item = u32>,
) -> Vec<Rings> {
    let outlines = Rings::new(pieces.iter().map(|piece| piece.ring(0).iter().copied()));
    let index = EdgeIndex::new(&outlines);
    let boxes = pieces.iter().map(Rings::bounds).collect::<Vec<_>>();
    for hole in holes.map(|hole| rings.ring(hole)) {
        let probe = hole
            .iter()
            .copied()
            .find(|point| point.is_in_range())
            .unwrap_or_default();
        let surrounds = |&piece: &usize| {
            boxes[piece].contains(probe)
                && index.winding(&outlines, RingId(piece as u32), probe) != 0
        };
        let host = (0..boxes.len())
            .filter(surrounds)
            .min_by_key(|&piece| boxes[piece].extent().to_bits());
        match pieces.get_mut(host.unwrap_or(0)) {
            Some(piece) => piece.push(hole.iter().copied()),
            None => pieces.push(Rings::new([hole.iter().copied()])),
        }
    }
    pieces
}

/// The rings with one vertex of a contact moved aside, if that leaves fewer faults.
fn part(rings: &Rings, fault: &Fault) -> Option<Rings> {
    let fault_count = |rings: &Rings| {
        validate(rings)
            .err()
            .map_or(0, |refusal| refusal.faults.len())
    };
    let before = fault_count(rings);
    let extent = rings.bounds().extent();
    let edges = fault
        .named_edges()
        .iter()
        .rev()
        .map(|&edge| rings.number(edge));
    let vertices = edges
        .filter(|&vertex| Some(rings.point(vertex)) == fault.at())
        .take(4);
    let mut candidates = vertices
        .flat_map(|vertex| [(vertex, 1.0), (vertex, -1.0)])
        .map(|(vertex, side)| {
            let offset =
                rightward(rings, vertex) * (side * 2.0 * parting_range(rings, vertex, extent).0);
            let mut moved = rings.clone();
            moved.points_mut()[vertex as usize] = (rings.point(vertex) + offset).flushed();
            moved
        });
    candidates.find(|moved| fault_count(moved) < before)
}

fn resolve(rings: &Rings, fault: &Fault) -> Result<Vec<Rings>, TooTangled> {
    let mut meeting: Vec<u32> = fault.named_edges().iter().map(|edge| edge.ring).collect();
    meeting.dedup();
    let others = (0..rings.ring_count()).filter(|ring| meeting.binary_search(ring).is_err());
    if meeting[0] == 0 {
        return Ok(with_holes(
            repair(&rings.only(meeting.clone()), FillRule::NonZero)?.shapes,
            rings,
            others,
        ));
    }
    // Holes that meet only each other are cut from a plate, whose holes they then are.
    let holes = rings.only(meeting.clone());
    let mut plate = Rings::new([Bounds::padded(holes.bounds(), holes.bounds().extent()).corners()]);
    for hole in holes.iter() {
        plate.push(hole.iter().copied());
    }
    let mut shapes = repair(&plate, FillRule::NonZero)?.shapes;
    let mut whole = rings.only(others);
    for hole in shapes.iter().take(1).flat_map(|plate| plate.iter().skip(1)) {
        whole.push(hole.iter().copied());
    }
    shapes.splice(..shapes.len().min(1), [whole]);
    Ok(shapes)
}
