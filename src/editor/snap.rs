//! Snapping to points, alignments, angles and the grid, with guides that show what snapped.

use rustc_hash::FxHashSet;

use super::{Editor, Grid, Guide};
use crate::document::ShapeId;
use crate::geometry::{Bounds, Point};
use crate::scene::SceneShape;

/// How near something must be to snap to it, in pixels.
const REACH: f64 = 6.0;
/// How far away, in pixels, a shape may be to align with it.
const SIGHT: f64 = 360.0;
/// Angles snap to multiples of this many degrees.
pub(super) const ANGLE_STEP: f64 = 15.0;

/// What is being placed.
#[derive(Default)]
pub(super) struct Placing<'a> {
    /// Whether it is the selection, which cannot snap to itself.
    pub is_selection: bool,
    /// A shape whose rings it must not land on.
    pub host: Option<ShapeId>,
    /// The box around it, measured from the point that is aimed, if that aligns instead of the point.
    pub extent: Option<Bounds>,
    /// More points to align with.
    pub peers: &'a [Point],
}

fn features(bounds: Bounds) -> [Point; 3] {
    [bounds.center(), bounds.min, bounds.max]
}

/// The vertices and midpoints of a shape that may be within `reach` of `point`.
fn landmarks(shape: &SceneShape, point: Point, reach: f64) -> Vec<(Point, &'static str)> {
    let Some(edge) = shape.edge_near(point, reach) else {
        return Vec::new();
    };
    let piece = shape.piece(edge.id).edges;
    let rings = shape.rings();
    let [from, to] = [rings.point(piece.start), rings.edge(piece.end - 1)[1]];
    let middle =
        (piece.len() == 1 && shape.circle().is_none()).then(|| ((from + to) * 0.5, "Midpoint"));
    [(from, "Vertex"), (to, "Vertex")]
        .into_iter()
        .chain(middle)
        .collect()
}

impl Editor {
    pub(super) fn snaps(&self) -> bool {
        self.view.snap && !self.keys.command
    }

    /// The grid, while things snap.
    pub(super) fn snap_grid(&self) -> Option<Grid> {
        self.snaps().then(|| self.grid())
    }

    pub(super) fn on_grid(&self, point: Point) -> Point {
        self.snap_grid().map_or(point, |grid| grid.snap(point))
    }

    /// What the last pointer event snapped to.
    pub fn guides(&self) -> &[Guide] {
        &self.guides
    }

    /// Where `target` lands: on a point, or else on each axis in line with something or on the grid.
    pub(super) fn snap(&mut self, target: Point, placing: &Placing) -> Point {
        self.guides.clear();
        if !self.snaps() {
            return target;
        }
        let reach = REACH / self.camera.zoom;
        let sight = Bounds::between(target, target).padded(SIGHT / self.camera.zoom);
        let sight = placing.extent.map_or(sight, |extent| Bounds {
            min: sight.min + extent.min,
            max: sight.max + extent.max,
        });
        // The box of a group follows the shapes in it, so they cannot snap to that either.
        let selected = self.selection.ids().filter(|_| placing.is_selection);
        let around: FxHashSet<ShapeId> = selected
            .flat_map(|id| self.document.ancestors(id))
            .collect();
        let moves = |shape: &SceneShape| {
            (around.contains(&shape.id()) && !shape.is_frame()) || self.is_in_selection(shape.id())
        };
        let is_other = |shape: &&SceneShape| {
            shape.bounds().meets(sight) && !(placing.is_selection && moves(shape))
        };
        let others: Vec<&SceneShape> = self.scene.visible().filter(is_other).collect();

        let near = others.iter().filter(|shape| {
            placing.extent.is_none() && shape.bounds().padded(reach).contains(target)
        });
        let points = near.flat_map(|shape| {
            let on_rings = if placing.host == Some(shape.id()) {
                Vec::new()
            } else {
                landmarks(shape, target, reach)
            };
            on_rings
                .into_iter()
                .chain([(shape.own_box().center(), "Centre")])
        });
        let nearest = points
            .filter(|found| found.0.distance(target) < reach)
            .min_by_key(|found| found.0.distance(target).to_bits());
        if let Some((point, name)) = nearest {
            self.guides = vec![Guide::On(point, name)];
            return point;
        }

        let references = others.iter().flat_map(|shape| {
            features(shape.own_box())
                .into_iter()
                .take(if placing.host == Some(shape.id()) {
                    1
                } else {
                    3
                })
        });
        let references: Vec<Point> = references.chain(placing.peers.iter().copied()).collect();
        let own = features(
            placing
                .extent
                .unwrap_or(Bounds::between(Point::ZERO, Point::ZERO)),
        );
        let along = |point: Point, axis: usize| <[f64; 2]>::from(point)[axis];
        let aligned = [0, 1].map(|axis| {
            let pairs = references
                .iter()
                .flat_map(|&reference| own.map(|offset| (reference, offset)));
            let miss = |&(reference, offset): &(Point, Point)| {
                along(target + offset - reference, axis).abs()
            };
            pairs
                .filter(|pair| miss(pair) < 0.7 * reach)
                .min_by_key(|pair| miss(pair).to_bits())
        });
        let on_grid = self.on_grid(target);
        let landed = Point::from([0, 1].map(|axis| {
            along(
                aligned[axis].map_or(on_grid, |(reference, offset)| reference - offset),
                axis,
            )
        }));
        let guide = |axis: usize| {
            let (reference, offset) = aligned[axis]?;
            let own = landed + offset;
            Some(Guide::Aligned([
                reference,
                if axis == 0 {
                    Point::new(reference.x, own.y)
                } else {
                    Point::new(own.x, reference.y)
                },
            ]))
        };
        self.guides = (0..2).filter_map(guide).collect();
        landed
    }

    /// Where something that starts at `from` lands when taken to `to`. Shift keeps it to multiples of `degrees`.
    pub(super) fn aim(&mut self, from: Point, to: Point, degrees: f64, placing: &Placing) -> Point {
        let snapped = self.snap(to, placing);
        if !self.keys.shift {
            return snapped;
        }
        self.guides.clear();
        let direction = Point::at_degrees(((to - from).degrees() / degrees).round() * degrees);
        let aimed = match direction {
            Point { x: 0.0, .. } => Point::new(from.x, snapped.y),
            _ if direction.x.abs() > 0.7 => Point::new(
                snapped.x,
                from.y + (snapped.x - from.x) * direction.y / direction.x,
            ),
            _ => Point::new(
                from.x + (snapped.y - from.y) * direction.x / direction.y,
                snapped.y,
            ),
        };
        self.guides.push(Guide::Aligned([from, aimed]));
        self.snap_grid().map_or(aimed, |grid| grid.tidy(aimed))
    }
}
