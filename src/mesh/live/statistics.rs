//! A mesh's area and smallest angle, in a tree so that a drag updates them without walking the mesh.

use crate::geometry::{Point, Triangle, TriangleId};

const FANOUT: usize = 16;

/// Figures about a valid mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    /// The sum of the triangles' areas.
    pub area: f64,
    /// The squared sine of the smallest angle, which is cheap and rises with it up to 60°.
    sharpest: f64,
}

impl Statistics {
    const NOTHING: Self = Self {
        area: 0.0,
        sharpest: 1.0,
    };

    /// The figures of `triangles`.
    pub fn of(points: &[Point], triangles: &[Triangle]) -> Self {
        Self::total(
            triangles
                .iter()
                .map(|&triangle| Self::of_triangle(points, triangle)),
        )
    }

    /// The figures of several meshes together, if there are any.
    pub fn of_all(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut parts = parts.into_iter().peekable();
        parts.peek().is_some().then(|| Self::total(parts))
    }

    /// The smallest angle of any triangle, in degrees.
    pub fn smallest_angle(self) -> f64 {
        self.sharpest.sqrt().asin().to_degrees()
    }

    #[inline]
    fn of_triangle(points: &[Point], triangle: Triangle) -> Self {
        let [a, b, c] = triangle.map(|vertex| points[vertex as usize]);
        let [p, q, r] = [b - a, c - b, a - c].map(|side| side.dot(side));
        let doubled = (b - a).cross(c - a);
        Self {
            area: doubled / 2.0,
            sharpest: doubled * doubled / (p * q).max(q * r).max(r * p),
        }
    }

    #[inline]
    fn total(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::NOTHING, |all, part| Self {
            area: all.area + part.area,
            sharpest: if part.sharpest < all.sharpest {
                part.sharpest
            } else {
                all.sharpest
            },
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Level 0 has an entry for each triangle that the mesh could ever have.
    levels: Vec<Vec<Statistics>>,
}

impl Tally {
    pub fn new(points: &[Point], triangles: &[Triangle], capacity: usize) -> Self {
        let mut level: Vec<_> = triangles
            .iter()
            .map(|&triangle| Statistics::of_triangle(points, triangle))
            .collect();
        level.resize(capacity.max(1), Statistics::NOTHING);
        let above = |level: &Vec<Statistics>| {
            (level.len() > 1).then(|| {
                level
                    .chunks(FANOUT)
                    .map(|group| Statistics::total(group.iter().copied()))
                    .collect()
            })
        };
        Self {
            levels: std::iter::successors(Some(level), above).collect(),
        }
    }

    /// Measures the `stale` triangles again. Those past the end have been removed.
    pub fn refresh(
        &mut self,
        points: &[Point],
        triangles: &[Triangle],
        mut slots: Vec<TriangleId>,
    ) {
        slots.sort_unstable();
        for &slot in &slots {
            let measured = triangles
                .get(slot.index())
                .map(|&triangle| Statistics::of_triangle(points, triangle));
            self.levels[0][slot] = measured.unwrap_or(Statistics::NOTHING);
        }
        let mut stale: Vec<usize> = slots.into_iter().map(TriangleId::index).collect();
        for level in 1..self.levels.len() {
            for node in &mut stale {
                *node /= FANOUT;
            }
            stale.dedup();
            for &node in &stale {
                let children = self.levels[level - 1][node * FANOUT..].iter().take(FANOUT);
                self.levels[level][node] = Statistics::total(children.copied());
            }
        }
    }

    pub fn total(&self) -> Statistics {
        self.levels
            .last()
            .map_or(Statistics::NOTHING, |root| root[0])
    }
}
