//! Brings one shape's outline and fill in step with what the document now has.

use std::sync::OnceLock;

use super::fill::{Fill, Interior, agrees_with_rule};
use super::live::{self, Cause};
use super::outline::Curves;
use super::shape::{Inherited, SceneShape};
use crate::document::{Layer, Limit, MAX_POINTS, Path, Polygon, Source, Topology};
use crate::geometry::{Bounds, Pose, Quality, Rings, is_valid};

/// How a scene takes a change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Following {
    pub cause: Cause,
    /// Whether more edits may come, so that live meshes are worth their cost.
    pub is_live: bool,
}

impl SceneShape {
    /// A shape that has yet to [catch up](Self::catch_up).
    pub(super) fn blank(layer: Layer) -> Self {
        Self {
            layer,
            parent: None,
            descendants: 0,
            inherited: Inherited::default(),
            fill: Fill::empty(),
            curves: None,
            bounds: Bounds::EMPTY,
            window: None,
            pose: 0,
            meshes: OnceLock::new(),
        }
    }

    /// Works out what depends on this shape alone. `earlier` is what it was last worked out from.
    pub(super) fn catch_up(&mut self, earlier: Option<&Layer>, following: Following) {
        self.meshes.take();
        let layer = self.layer.clone();
        let is_unfilled = layer.details.style.is_unfilled;
        let earlier = earlier.filter(|earlier| earlier.details.style.is_unfilled == is_unfilled);
        let earlier = earlier.map(|earlier| &earlier.source);
        let shown = std::mem::replace(&mut self.pose, 0);
        match &layer.source {
            Source::Polygon(polygon) => {
                self.pose = shown.min(polygon.poses.len());
                self.curves = None;
                self.follow_polygon(polygon, earlier, following);
            }
            Source::Path(path, topology) => self.follow_path(path, topology, earlier, following),
            Source::Group(_) => match layer.source.path() {
                Some(outline) if earlier.and_then(Source::path) == Some(outline) => {}
                Some(outline) => {
                    let fixed = Following {
                        is_live: false,
                        ..following
                    };
                    self.follow_path(outline, &Quality::Delaunay.into(), None, fixed);
                }
                None => {
                    self.curves = None;
                    self.fill = Fill::empty();
                }
            },
            Source::Circle(_) | Source::TransformedCircle(_) => {
                self.curves = None;
                if let Some(circle) = layer.source.circle() {
                    let slices = || {
                        circle
                            .mesh()
                            .map(|mesh| Interior::Pieces(vec![mesh]))
                            .map_err(Into::into)
                    };
                    self.fill = if is_unfilled {
                        Fill::unfilled(circle.rim())
                    } else {
                        Fill::fixed(circle.rim(), slices())
                    };
                }
            }
        }
        self.bounds = self.fill.bounds();
    }

    fn follow_polygon(
        &mut self,
        polygon: &Polygon,
        earlier: Option<&Source>,
        following: Following,
    ) {
        if let Fill::Live(live) = &mut self.fill
            && let Some(old) = earlier.and_then(Source::topology)
        {
            // The points that a drag has moved are found without looking at the others.
            let at_rest = earlier
                .and_then(Source::polygon)
                .filter(|old| old.poses.is_empty() && polygon.poses.is_empty());
            let has_followed = match at_rest.and_then(|old| polygon.rings.moves_since(&old.rings)) {
                Some(moves) => {
                    live::move_vertices(live, &moves);
                    true
                }
                None => live::follow_rings(
                    live,
                    &polygon.pose_rings(self.pose),
                    following.cause == Cause::Edit,
                ),
            };
            if has_followed && live::follow_topology(live, old, &polygon.topology, following.cause)
            {
                return;
            }
        }
        self.fill = self.polygon_fill(
            polygon.rings.to_rings(),
            &polygon.topology,
            &polygon.poses,
            following,
        );
        if self.pose > 0 {
            self.show_points(&polygon.pose_rings(self.pose));
        }
    }

    fn follow_path(
        &mut self,
        path: &Path,
        topology: &Topology,
        earlier: Option<&Source>,
        following: Following,
    ) {
        let Some(flat) = path.flatten_within(MAX_POINTS) else {
            self.curves = Some(Box::new(Curves::split(path, Default::default()).0));
            self.fill = Fill::fixed(Rings::default(), Err(Limit::Points.into()));
            return;
        };
        let (curves, rings) = Curves::split(path, flat);
        self.curves = Some(Box::new(curves));
        let is_polygon = |rule| agrees_with_rule(&rings, rule) && is_valid(&rings);
        let rule = path
            .fill_rule
            .filter(|&rule| !self.details().style.is_unfilled && !is_polygon(rule));
        if let Some(rule) = rule {
            self.fill = Fill::by_rule(rings, rule, topology.quality);
            return;
        }
        if let Fill::Live(live) = &mut self.fill
            && let Some(old) = earlier.and_then(Source::topology)
            && live::follow_rings(live, &rings, false)
            && live::follow_topology(live, old, topology, following.cause)
        {
            return;
        }
        self.fill = self.polygon_fill(rings, topology, &[], following);
    }

    fn polygon_fill(
        &self,
        rings: Rings,
        topology: &Topology,
        poses: &[Pose],
        following: Following,
    ) -> Fill {
        if self.details().style.is_unfilled {
            Fill::unfilled(rings)
        } else if following.is_live {
            Fill::Live(Box::new(live::build(rings, topology, poses)))
        } else {
            Fill::polygon(rings, topology, poses)
        }
    }

    /// Shows a polygon with its points elsewhere, as in a pose or a blend.
    pub(super) fn show_points(&mut self, rings: &Rings) {
        match &mut self.fill {
            Fill::Live(live) => _ = live::follow_rings(live, rings, false),
            Fill::Fixed(_) => self.fill = Fill::unfilled(rings.clone()),
        }
        self.bounds = self.fill.bounds();
        self.meshes.take();
    }
}
