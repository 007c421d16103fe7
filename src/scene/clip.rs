//! What a clipping group or a frame lets show, and cutting rings to that.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, Point, RingId, Rings, TooTangled, intersect_even_odd};

/// The clip of one group, within those of the groups around it.
#[derive(Debug)]
pub(super) struct Clip {
    pub window: Arc<Window>,
    pub outer: Option<Arc<Clip>>,
}

/// Valid polygons that do not overlap.
#[derive(Debug)]
pub(super) struct Window {
    rings: Rings,
    index: EdgeIndex,
    ring_bounds: Vec<Bounds>,
}

/// How much of something a clip lets show.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    All,
    Nothing,
    Unknown,
}

impl Window {
    pub fn of(polygons: &[Rings]) -> Self {
        let mut rings = Rings::default();
        for polygon in polygons {
            rings.append(polygon);
        }
        let ring_bounds = rings
            .iter()
            .map(|ring| Bounds::of(ring.iter().copied()))
            .collect();
        Self {
            index: EdgeIndex::new(&rings),
            rings,
            ring_bounds,
        }
    }

    pub fn is_of(&self, polygons: &[Rings]) -> bool {
        self.rings.iter().eq(polygons.iter().flat_map(Rings::iter))
    }

    fn contains(&self, point: Point) -> bool {
        let near = (0..)
            .zip(&self.ring_bounds)
            .filter(|(_, bounds)| bounds.contains(point));
        near.filter(|&(ring, _)| self.index.winding(&self.rings, RingId(ring), point) != 0)
            .count()
            % 2
            == 1
    }

    /// Decides by the box alone, which is enough for most shapes.
    fn showing(&self, bounds: Bounds) -> Showing {
        // What only lies along the window's edge is not cut by it.
        let inner = bounds.padded(-1e-9 * bounds.size().x.min(bounds.size().y));
        let search = self
            .index
            .visit(&self.rings, &OrientedBox::of_bounds(inner), |edge| {
                if inner.clip(edge.ends.into()).is_empty() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        match search {
            ControlFlow::Break(()) => Showing::Unknown,
            _ if self.contains(inner.center()) => Showing::All,
            _ => Showing::Nothing,
        }
    }

    /// The valid polygons that are left of `rings`, filled even-odd. `None` if all of them shows.
    fn cut(&self, rings: &Rings) -> Result<Option<Vec<Rings>>, TooTangled> {
        let bounds = rings.bounds();
        match self.showing(bounds) {
            Showing::All => return Ok(None),
            Showing::Nothing => return Ok(Some(Vec::new())),
            Showing::Unknown => {}
        }
        let near = (0..)
            .zip(&self.ring_bounds)
            .filter(|(_, ring)| ring.meets(bounds));
        let pieces = intersect_even_odd(rings, &self.rings.only(near.map(|(ring, _)| ring)))?;
        Ok((!is_same_outline(rings, &pieces)).then_some(pieces))
    }
}

/// Whether `pieces` have exactly the points of `rings`.
fn is_same_outline(rings: &Rings, pieces: &[Rings]) -> bool {
    let mut before: Vec<u128> = rings.points().iter().map(|point| point.key()).collect();
    let mut after: Vec<u128> = pieces
        .iter()
        .flat_map(Rings::points)
        .map(|point| point.key())
        .collect();
    before.sort_unstable();
    after.sort_unstable();
    before == after
}

impl Clip {
    /// Whether two clips have the very same windows.
    pub fn are_same(first: Option<&Self>, second: Option<&Self>) -> bool {
        let [first, second] = [first, second].map(|clip| {
            clip.into_iter()
                .flat_map(Self::windows)
                .map(std::ptr::from_ref)
        });
        first.eq(second)
    }

    fn windows(&self) -> impl Iterator<Item = &Window> {
        std::iter::successors(Some(self), |clip| clip.outer.as_deref()).map(|clip| &*clip.window)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.windows().all(|window| window.contains(point))
    }

    /// Whether everything in a box shows.
    pub fn shows_all_of(&self, bounds: Bounds) -> bool {
        self.windows()
            .all(|window| window.showing(bounds) == Showing::All)
    }

    /// The valid polygons that are left of `rings`, filled even-odd. `None` if all of them shows.
    pub fn cut(&self, rings: &Rings) -> Result<Option<Vec<Rings>>, TooTangled> {
        let mut left: Option<Vec<Rings>> = None;
        for window in self.windows() {
            let Some(pieces) = &mut left else {
                left = window.cut(rings)?;
                continue;
            };
            for piece in std::mem::take(pieces) {
                pieces.extend(window.cut(&piece)?.unwrap_or_else(|| vec![piece]));
            }
        }
        Ok(left)
    }
}
