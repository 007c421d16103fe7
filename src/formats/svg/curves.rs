//! Gives a filled polygon its curves back, if each of its rings is still a whole subpath.

use kurbo::{BezPath, PathEl, QuadBez};
use rustc_hash::FxHashMap;

use crate::document::path::point_of;
use crate::document::{Contour, Node, Path, Source};
use crate::formats::path_data;
use crate::geometry::{Point, Quality, Rings, is_valid};

/// The same for a ring wherever it starts and whichever way it runs.
fn fingerprint(ring: &[Point]) -> (usize, u128) {
    (ring.len(), ring.iter().fold(0u128, |sum, point| sum.wrapping_add(point.key())))
}

#[derive(Default)]
pub(super) struct Subpaths {
    by_ring: FxHashMap<(usize, u128), Vec<Node>>,
}

impl Subpaths {
    /// `rings` are the flattened subpaths of `path`.
    pub fn of(path: &BezPath, rings: &Rings) -> Self {
        let mut by_ring = FxHashMap::default();
        for (ring, subpath) in rings.iter().zip(path_data::subpaths(path)) {
            let tolerance = path_data::tolerance(path_data::control_box(subpath));
            by_ring.insert(fingerprint(ring), nodes(subpath, tolerance / 64.0));
        }
        Self { by_ring }
    }

    pub fn restore(&self, rings: Rings) -> Source {
        let loops: Option<Vec<&Vec<Node>>> = rings.iter().map(|ring| self.by_ring.get(&fingerprint(ring))).collect();
        let curved = loops.filter(|loops| loops.iter().copied().flatten().any(|node| node.handles != [Point::ZERO; 2]));
        let path = curved.map(|loops| Path {
            tolerance: path_data::tolerance(rings.bounds()),
            ..Path::new(loops.into_iter().cloned().map(Contour::Nodes).collect())
        });
        match path.map(|path| Source::of_path(path, Quality::Delaunay, Vec::new())) {
            Some(Source::Path(path, polygon)) if is_valid(&polygon.rings) => Source::Path(path, polygon),
            _ => Source::of_rings(rings, Quality::Fast),
        }
    }
}

/// Nodes that are within `reach` of the one before are merged into it.
fn nodes(elements: &[PathEl], reach: f64) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for &element in elements {
        let pen = nodes.last().map_or(kurbo::Point::ZERO, |last| kurbo::Point::new(last.at.x, last.at.y));
        let [first, second, to] = match element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => [pen, to, to],
            PathEl::QuadTo(control, to) => {
                [QuadBez::new(pen, control, to).raise()].map(|cubic| [cubic.p1, cubic.p2, to])[0]
            }
            PathEl::CurveTo(first, second, to) => [first, second, to],
            PathEl::ClosePath => continue,
        }
        .map(point_of);
        if let Some(last) = nodes.last_mut() {
            if [first, second, to].iter().all(|point| point.distance(last.at) <= reach) {
                continue;
            }
            last.handles[1] = first - last.at;
        }
        nodes.push(Node { at: to, handles: [second - to, Point::ZERO], ..Node::default() });
    }
    if let [first, .., last] = &mut nodes[..]
        && first.at.distance(last.at) <= reach
    {
        first.handles[0] = last.handles[0];
        nodes.pop();
    }
    nodes
}
