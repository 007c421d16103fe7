//! A node, and the curve between two.

use kurbo::CubicBez;

use crate::geometry::Point;

/// A point of a path that the user can take hold of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// Where it is.
    pub at: Point,
    /// The Bézier handles before and after it, as offsets. An edge between two zero handles is straight.
    pub handles: [Point; 2],
    /// Rounds the corner, as far as its neighbours leave room.
    pub radius: f64,
    /// Cuts the corner straight instead, `radius` along each edge.
    pub is_chamfer: bool,
}

impl From<Point> for Node {
    fn from(at: Point) -> Self {
        Self {
            at,
            ..Self::default()
        }
    }
}

impl Node {
    /// Whether the handles lie in one line, so that the curve has no corner here.
    pub fn is_smooth(self) -> bool {
        let [before, after] = self.handles.map(Point::unit);
        before.dot(after) < 0.0 && before.cross(after).abs() < 1e-4
    }
}

pub(crate) fn point_of(point: kurbo::Point) -> Point {
    Point::new(point.x, point.y)
}

pub(crate) fn kurbo_point(point: Point) -> kurbo::Point {
    kurbo::Point::new(point.x, point.y)
}

/// The edge between two nodes, unless it is straight.
pub(crate) fn cubic(from: Node, to: Node) -> Option<CubicBez> {
    let [p0, p1, p2, p3] = [
        from.at,
        from.at + from.handles[1],
        to.at + to.handles[0],
        to.at,
    ]
    .map(kurbo_point);
    (from.handles[1] != Point::ZERO || to.handles[0] != Point::ZERO).then_some(CubicBez {
        p0,
        p1,
        p2,
        p3,
    })
}
