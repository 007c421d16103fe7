//! Faults in words: what, where, and what to do.

use std::fmt;

use super::{Fault, Place};

/// "the outline" or "ring 2 (a hole)".
pub(crate) fn ring_name(ring: u32) -> String {
    if ring == 0 { "the outline".to_owned() } else { format!("ring {ring} (a hole)") }
}

/// "1 point" or "3 points".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a and b" or "a, b and c", cut short after a handful.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 6;
    let more = items.len().saturating_sub(MOST);
    let mut items: Vec<String> = items.take(MOST).chain((more > 0).then(|| format!("{more} more"))).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "edges 0 and 3 of the outline and edge 1 of ring 1 (a hole)".
pub(crate) fn named(noun: &str, places: &[Place]) -> String {
    let of_one_ring = |places: &[Place]| {
        let numbers = listed(places.iter().map(|place| place.index.to_string()));
        format!("{noun}{} {numbers} of {}", if places.len() == 1 { "" } else { "s" }, ring_name(places[0].ring))
    };
    let by_ring: Vec<&[Place]> = places.chunk_by(|a, b| a.ring == b.ring).collect();
    listed(by_ring.into_iter().map(of_one_ring))
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, remedy) = match self {
            Self::TooFewPoints { ring, count } => (
                format!("{} has {}, and a ring needs 3", ring_name(*ring), counted(*count as usize, "point")),
                "Add points, or delete the ring.",
            ),
            Self::BadCoordinate { vertex, at } => (
                format!("{} is at {at}", named("point", &[*vertex])),
                "Give it coordinates that are 0 or between 1e-40 and 1e30 in size.",
            ),
            Self::RepeatedPoint { vertices, at } => {
                (format!("{} are both at {at}", named("point", vertices)), "Delete one, or repair the shape.")
            }
            Self::Spike { tip, at, .. } => (
                format!("{} doubles straight back at point {}, {at}", ring_name(tip.ring), tip.index),
                "Move or delete that point, or repair the shape.",
            ),
            Self::ZeroArea { ring } => (
                format!("all points of {} lie on one line", ring_name(*ring)),
                "Move a point off the line, or delete the ring.",
            ),
            Self::Crossing { edges: [a, b], at } => (
                format!("{} crosses {} at {at}", named("edge", &[*a]), named("edge", &[*b])),
                "Move either edge, or repair the shape.",
            ),
            Self::Touching { edges, at, until } => {
                let place = if at == until { format!("at {at}") } else { format!("from {at} to {until}") };
                (format!("{} touch {place}", named("edge", edges)), "Move them apart, or repair the shape.")
            }
            Self::HoleOutside { ring } => (
                format!("{} is not inside the outline", ring_name(*ring)),
                "Move it inside, or make it a shape of its own.",
            ),
            Self::HoleInHole { ring, container } => (
                format!("{} lies inside {}", ring_name(*ring), ring_name(*container)),
                "Move it out, or make it a shape of its own.",
            ),
            Self::Folded { vertices, at } => (
                format!("the triangle at {} is flat or backward near {at}", named("point", vertices)),
                "Make the shape larger, or move it nearer the origin.",
            ),
        };
        write!(f, "{}. {remedy}", capitalised(&what))
    }
}
