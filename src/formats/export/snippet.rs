//! Shapes as text to paste into other programs. Each notation reads back to the same points.

use std::fmt::Write;

use crate::formats::json::Pair;
use crate::geometry::{Exact, Point, Rings, are_disjoint, is_valid, signed_area};

/// A way to write rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// JSON rings
    Json,
    /// An earcut call
    Earcut,
    /// Well-known text
    Wkt,
    /// SVG path data
    Path,
    /// GDScript arrays
    Godot,
    /// A three.js Shape
    Three,
    /// Rust arrays
    Rust,
}

/// SVG has no spelling for NaN or the infinities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("SVG path data cannot hold a coordinate that is NaN or infinite")]
pub struct NotFinite;

/// The shapes, one after another.
///
/// ```
/// use shapewright::formats::snippet::{self, Notation};
/// use shapewright::geometry::Rings;
///
/// let triangle = Rings::new([[[0., 0.], [4., 0.], [0., 4.]]]);
/// assert_eq!(snippet::write(&[&triangle], Notation::Wkt)?, "POLYGON ((0 0, 4 0, 0 4, 0 0))\n");
/// # Ok::<(), snippet::NotFinite>(())
/// ```
pub fn write(shapes: &[&Rings], notation: Notation) -> Result<String, NotFinite> {
    let is_finite = |rings: &&Rings| {
        rings
            .points()
            .iter()
            .all(|point| point.x.is_finite() && point.y.is_finite())
    };
    if notation == Notation::Path && !shapes.iter().all(is_finite) {
        return Err(NotFinite);
    }
    let wound;
    let shapes = if notation == Notation::Path {
        wound = wound_for_svg(shapes);
        &wound.iter().collect::<Vec<_>>()
    } else {
        shapes
    };
    let spell = |(number, rings): (usize, &&Rings)| {
        let suffix = if shapes.len() > 1 {
            format!("_{}", number + 1)
        } else {
            String::new()
        };
        notation.shape(rings, &suffix)
    };
    let spelled = shapes.iter().enumerate().map(spell).collect::<Vec<_>>();
    Ok(match (notation, &spelled[..]) {
        (Notation::Wkt, []) => "MULTIPOLYGON EMPTY\n".to_owned(),
        (Notation::Wkt, [only]) => format!("POLYGON {only}\n"),
        (Notation::Wkt, _) if are_disjoint(shapes) => {
            format!("MULTIPOLYGON ({})\n", spelled.join(", "))
        }
        // The members of a multi-polygon may not overlap or share an edge.
        (Notation::Wkt, _) => format!(
            "GEOMETRYCOLLECTION (POLYGON {})\n",
            spelled.join(", POLYGON ")
        ),
        _ => spelled.join("\n\n") + "\n",
    })
}

/// SVG fills by the non-zero rule, so a hole must wind against its outline, and outlines that overlap must wind alike.
/// A refused shape keeps its order, by which its faults are numbered.
fn wound_for_svg(shapes: &[&Rings]) -> Vec<Rings> {
    let is_counter_clockwise = |rings: &Rings, ring: u32| signed_area(rings.ring(ring)) > 0.0;
    let mut wound: Vec<Rings> = shapes.iter().map(|&rings| rings.clone()).collect();
    let mut valid: Vec<&mut Rings> = wound.iter_mut().filter(|rings| is_valid(rings)).collect();
    let overlap = !are_disjoint(&valid.iter().map(|rings| &**rings).collect::<Vec<_>>());
    let common = valid
        .first()
        .filter(|_| overlap)
        .map(|first| is_counter_clockwise(first, 0));
    for rings in &mut valid {
        let outline = common.unwrap_or_else(|| is_counter_clockwise(rings, 0));
        for ring in 0..rings.ring_count() {
            if is_counter_clockwise(rings, ring) != (outline == (ring == 0)) {
                rings.reverse(ring);
            }
        }
    }
    wound
}

impl Notation {
    /// Whether Y runs down in the programs that read it.
    pub fn has_y_down(self) -> bool {
        matches!(self, Self::Path | Self::Godot)
    }

    fn shape(self, rings: &Rings, suffix: &str) -> String {
        // Readers drop one closing point, so a ring that really ends on its first point gets another.
        let closed = |ring: &[Point]| {
            let closes = self == Self::Wkt || (ring.len() > 1 && ring.first() == ring.last());
            ring.iter()
                .chain(ring.first().filter(|_| closes))
                .copied()
                .collect::<Vec<_>>()
        };
        let rings = Rings::new(rings.iter().map(closed));
        let each = |separator: &str, spell: &dyn Fn(usize, String) -> String| {
            rings
                .iter()
                .enumerate()
                .map(|(number, ring)| spell(number, self.points(ring)))
                .collect::<Vec<_>>()
                .join(separator)
        };
        let name = |ring: usize| {
            if ring == 0 {
                format!("outline{suffix}")
            } else {
                format!("hole{suffix}_{ring}")
            }
        };
        match self {
            Self::Json => format!("[{}]", each(",\n ", &|_, points| format!("[{points}]"))),
            Self::Wkt if rings.points().is_empty() => "EMPTY".to_owned(),
            Self::Wkt => {
                let ring = |_, points: String| {
                    if points.is_empty() {
                        "EMPTY".to_owned()
                    } else {
                        format!("({points})")
                    }
                };
                format!("({})", each(", ", &ring))
            }
            Self::Path => each("\n", &|_, points| {
                if points.is_empty() {
                    points
                } else {
                    format!("M {points} Z")
                }
            }),
            Self::Godot => each("\n", &|ring, points| {
                format!("var {} = PackedVector2Array([{points}])", name(ring))
            }),
            Self::Rust => each("\n", &|ring, points| {
                format!("let {}: Vec<[f64; 2]> = vec![{points}];", name(ring))
            }),
            Self::Three => each("\n", &|ring, points| match ring {
                0 => format!("const {} = new THREE.Shape([{points}]);", name(0)),
                _ => format!(
                    "const {0} = new THREE.Path([{points}]);\n{1}.holes.push({0});",
                    name(ring),
                    name(0)
                ),
            }),
            Self::Earcut => {
                let holes: Vec<String> = rings
                    .ring_starts()
                    .iter()
                    .skip(1)
                    .map(u32::to_string)
                    .collect();
                format!(
                    "earcut([{}], [{}], 2);",
                    self.points(rings.points()),
                    holes.join(", ")
                )
            }
        }
    }

    fn points(self, points: &[Point]) -> String {
        let mut text = String::new();
        for (number, &point) in points.iter().enumerate() {
            let [x, y] = [point.x, point.y].map(|coordinate| self.number(coordinate));
            text += [if self == Self::Path { " L " } else { ", " }, ""][usize::from(number == 0)];
            let _ = match self {
                Self::Json => write!(text, "{}", Pair(point)),
                Self::Earcut => write!(text, "{x}, {y}"),
                Self::Wkt | Self::Path => write!(text, "{x} {y}"),
                Self::Godot => write!(text, "Vector2({x}, {y})"),
                Self::Three => write!(text, "new THREE.Vector2({x}, {y})"),
                Self::Rust => write!(text, "[{x}, {y}]"),
            };
        }
        text
    }

    fn number(self, value: f64) -> String {
        match (self, value) {
            (Self::Rust, f64::INFINITY) => "f64::INFINITY".to_owned(),
            (Self::Rust, f64::NEG_INFINITY) => "f64::NEG_INFINITY".to_owned(),
            (Self::Rust, _) if value.is_nan() => "f64::NAN".to_owned(),
            (Self::Rust, _) => format!("{value:?}"),
            (Self::Godot, _) if !value.is_finite() => value.to_string().to_uppercase(),
            _ => Exact(value).to_string(),
        }
    }
}
