//! Faults in words: what, where, and what to do.

use std::fmt;

use super::{Fault, Place, Rings};

/// "the outline" or "ring 2 (a hole)".
pub(crate) fn ring_name(ring: u32) -> String {
    if ring == 0 {
        "the outline".to_owned()
    } else {
        format!("ring {ring} (a hole)")
    }
}

/// "1 point" or "3 points".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "a", "a and b" or "a, b and c", cut short after a handful.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 6;
    let more = items.len().saturating_sub(MOST);
    let mut items: Vec<String> = items
        .take(MOST)
        .chain((more > 0).then(|| format!("{more} more")))
        .collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// "edges 0 and 3 of the outline and edge 1 of ring 1 (a hole)".
pub(crate) fn named(noun: &str, places: &[Place]) -> String {
    let of_one_ring = |places: &[Place]| {
        let numbers = listed(places.iter().map(|place| place.index.to_string()));
        format!(
            "{noun}{} {numbers} of {}",
            if places.len() == 1 { "" } else { "s" },
            ring_name(places[0].ring)
        )
    };
    let by_ring: Vec<&[Place]> = places.chunk_by(|a, b| a.ring == b.ring).collect();
    listed(by_ring.into_iter().map(of_one_ring))
}

/// A number to about five digits, for reading at a glance.
pub(crate) fn rounded(value: f64) -> String {
    let trimmed = |digits: &str| {
        digits
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    };
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-3..1e9 => trimmed(&format!(
            "{value:.*}",
            (4.0 - size.log10().floor()).max(1.0) as usize
        )),
        _ => format!("{value:.2e}")
            .split_once('e')
            .map_or(value.to_string(), |(digits, power)| {
                format!("{}e{power}", trimmed(digits))
            }),
    }
}

/// "3" in the outline, and "2:3" in ring 2.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ring == 0 {
            write!(f, "{}", self.index)
        } else {
            write!(f, "{}:{}", self.ring, self.index)
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, plan) = self.words();
        write!(f, "{}. {plan}", capitalised(&what))
    }
}

impl Fault {
    /// What this kind of fault is, why tessellators fail on it, and what to do.
    pub fn explanation(&self) -> &'static str {
        match self {
            Self::TooFewPoints { .. } => {
                "A ring of under three points encloses nothing. Tessellators skip it, take it for a loose point, or read past its end. Look for an empty list or a wrong hole index."
            }
            Self::BadCoordinate { .. } => {
                "NaN and the infinities compare false with everything, so sorting and side tests give nonsense or never end. Look for a division by zero, such as normalising an edge of no length."
            }
            Self::RepeatedPoint { .. } => {
                "An edge of no length has no direction, so a tessellator cannot tell which side is inside, and normals come out as NaN. It often comes from joining curves end to end. Keep one of the points."
            }
            Self::Spike { .. } => {
                "The ring goes out and comes back along the same line, enclosing nothing. The only triangle at the tip is flat, so ear clippers stall or leave slivers. Cut the spike off."
            }
            Self::ZeroArea { .. } => {
                "A ring on one line has no inside and no winding, so there is no ear to clip. Look for a shape seen edge on, or for a wrong choice of axes."
            }
            Self::Crossing { .. } => {
                "Where edges cross, inside and outside swap. Ear clippers give up, or report success and draw something else. Points in the wrong order are the usual cause: untwist them, or split the shape there."
            }
            Self::Touching { .. } => {
                "The shape has no width where its edges meet. Ear clippers may bridge holes through the contact and overlap themselves, and sweeps meet one point twice. Part the edges, or split the shape there."
            }
            Self::HoleOutside { .. } => {
                "A hole has to be joined to the outline from inside, so tessellators drop this one or draw a bridge out to it. It is usually a second shape, or the rings are in the wrong order."
            }
            Self::HoleInHole { .. } => {
                "A ring inside a hole is an island. A tessellator that takes one outline and its holes cuts it out twice, and triangles overlap. Triangulate it as a shape of its own."
            }
            Self::Blend { edges, .. } if !edges.is_empty() => {
                "The shape runs into itself while it is animated, and would be drawn twice there."
            }
            Self::Folded { .. } | Self::Blend { .. } => {
                "The triangles of this shape are fixed, and a move or rounding has crushed one of them. A GPU would cull it or draw it backward."
            }
        }
    }

    /// How large the fault is, in a sentence, for the kinds that have a size.
    pub fn size(&self, rings: &Rings) -> Option<String> {
        match *self {
            Self::Crossing { .. } => Some(format!(
                "The nearest end is {} past the crossing.",
                rounded(self.scale(rings).unwrap_or(0.0))
            )),
            Self::Spike { .. } => {
                Some(format!("It runs back for {}.", rounded(self.scale(rings)?)))
            }
            Self::Touching { at, until, .. } if at != until => Some(format!(
                "Its ends are {} apart.",
                rounded(at.distance(until))
            )),
            _ => None,
        }
    }

    /// What and where, as a clause.
    pub(crate) fn statement(&self) -> String {
        self.words().0
    }

    fn words(&self) -> (String, &'static str) {
        match self {
            Self::TooFewPoints { ring, count } => (
                format!(
                    "{} has {}, and a ring needs 3",
                    ring_name(*ring),
                    counted(*count as usize, "point")
                ),
                "Add points, or delete the ring.",
            ),
            Self::BadCoordinate { vertex, at } => (
                format!("{} is at {at}", named("point", &[*vertex])),
                "Give it coordinates that are 0 or between 1e-40 and 1e30 in size.",
            ),
            Self::RepeatedPoint { vertices, at } => (
                format!("{} are both at {at}", named("point", vertices)),
                "Delete one, or repair the shape.",
            ),
            Self::Spike { tip, at, .. } => (
                format!(
                    "{} doubles straight back at point {}, {at}",
                    ring_name(tip.ring),
                    tip.index
                ),
                "Move or delete that point, or repair the shape.",
            ),
            Self::ZeroArea { ring } => (
                format!("all points of {} lie on one line", ring_name(*ring)),
                "Move a point off the line, or delete the ring.",
            ),
            Self::Crossing { edges: [a, b], at } => (
                format!(
                    "{} crosses {} at {at}",
                    named("edge", &[*a]),
                    named("edge", &[*b])
                ),
                "Move either edge, or repair the shape.",
            ),
            Self::Touching { edges, at, until } => {
                let place = if at == until {
                    format!("at {at}")
                } else {
                    format!("from {at} to {until}")
                };
                (
                    format!("{} touch {place}", named("edge", edges)),
                    "Move them apart, or repair the shape.",
                )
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
                format!(
                    "the triangle at {} is flat or backward near {at}",
                    named("point", vertices)
                ),
                "Retriangulate a locked shape. Make a circle larger, or move it nearer the origin.",
            ),
            Self::Blend {
                pose,
                share,
                vertices,
                edges,
                ..
            } => {
                let when = format!("at {:.1}% of the way to “{pose}”", 100.0 * share);
                let points = named("point", vertices);
                match edges.is_empty() {
                    true => (
                        format!("the triangle at {points} folds {when}"),
                        "Flip a diagonal, or move a point less far.",
                    ),
                    false => (
                        format!("{points} meets {} {when}", named("edge", edges)),
                        "Move it less far.",
                    ),
                }
            }
        }
    }
}
