//! Merges edges that run along one line and cross again and again, as where a path is retraced with rounding noise.
//!
//! Rounding each of those crossings would bend an edge across its neighbours, and i_overlay would split them for ever.

use rustc_hash::FxHashMap;

use super::predicates::orient;
use super::{Bounds, Point, Rings};

/// Fewer such crossings settle by themselves, and their points stay exactly where they are.
const LEAST_CROSSINGS: usize = 16;

/// The widest bundle, in steps of `f64` and as a share of the shape.
const MOST_STEPS: f64 = 1e6;
const MOST_SHARE: f64 = 1e-7;

#[derive(Default)]
pub(super) struct Bundles {
    /// The edges in any of them, once for each crossing.
    edges: Vec<u32>,
    width: f64,
    most_width: f64,
}

impl Bundles {
    pub fn within(bounds: Bounds) -> Self {
        Self {
            most_width: (MOST_STEPS * resolution(bounds)).min(MOST_SHARE * bounds.extent()),
            ..Self::default()
        }
    }

    /// Takes in two edges that meet.
    pub fn note(&mut self, numbers: [u32; 2], [a, b]: [[Point; 2]; 2]) {
        let [short, [from, to]] = if a[0].distance(a[1]) < b[0].distance(b[1]) {
            [a, b]
        } else {
            [b, a]
        };
        let width = short
            .map(|end| orient(from, to, end).abs() / from.distance(to))
            .into_iter()
            .fold(0.0, f64::max);
        if width > 0.0 && width <= self.most_width.min(1e-3 * short[0].distance(short[1])) {
            self.edges.extend(numbers);
            self.width = self.width.max(width);
        }
    }

    /// The rings with the ends of bundled edges welded, which edges those are, and how near they count as one line.
    pub fn welded(&self, rings: &Rings) -> Option<(Rings, Vec<bool>, f64)> {
        (self.edges.len() >= 2 * LEAST_CROSSINGS).then_some(())?;
        let mut welded = rings.clone();
        let mut is_bundled = vec![false; rings.points().len()];
        for &edge in &self.edges {
            is_bundled[edge as usize] = true;
        }
        let reach = 2.0 * self.width + 8.0 * resolution(rings.bounds());
        let mut anchors = Anchors::default();
        for (vertex, point) in (0..).zip(welded.points_mut()) {
            if is_bundled[vertex as usize] || is_bundled[rings.previous(vertex) as usize] {
                *point = anchors.weld(
                    [point.x, point.y].map(|coordinate| (coordinate / reach).floor() as i64),
                    *point,
                );
            }
        }
        Some((welded, is_bundled, 3.0 * reach))
    }
}

/// The first point in each cell of a grid.
pub(super) struct Anchors<P>(pub FxHashMap<[i64; 2], P>);

impl<P> Default for Anchors<P> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<P: Copy> Anchors<P> {
    /// The anchor in this cell or one beside it, or else `point`, which becomes one.
    pub fn weld(&mut self, [x, y]: [i64; 2], point: P) -> P {
        let mut cells = [0, -1, 1]
            .into_iter()
            .flat_map(|dx| [0, -1, 1].map(|dy| [x + dx, y + dy]));
        cells
            .find_map(|cell| self.0.get(&cell).copied())
            .unwrap_or_else(|| *self.0.entry([x, y]).or_insert(point))
    }
}

/// The distance between neighbouring `f64` values at the far side of `bounds`, but never out of range.
pub(super) fn resolution(bounds: Bounds) -> f64 {
    let size = bounds.min.magnitude().max(bounds.max.magnitude());
    (size.next_up() - size).max(2f64.powi(-132))
}
