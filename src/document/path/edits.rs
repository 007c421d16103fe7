//! Changes to a path's nodes.

use std::collections::BTreeSet;

use kurbo::{CubicBez, ParamCurve, ParamCurveNearest, PathEl, Shape as _};

use super::contours::{Contour, Path};
use super::node::{Node, cubic, kurbo_point, point_of};
use super::primitive::Primitive;
use super::spans::directions_at;
use crate::geometry::{FillRule, Place, Point, Transform};

impl Node {
    /// Sets one handle. If the node is to `stay_smooth` and is so now, the other turns with it.
    pub(crate) fn set_handle(&mut self, side: usize, offset: Point, stay_smooth: bool) {
        if stay_smooth && self.is_smooth() && offset != Point::ZERO {
            self.handles[1 - side] = offset.unit() * -self.handles[1 - side].length();
        }
        self.handles[side] = offset;
    }

    fn transformed(self, transform: Transform, place: &impl Fn(Point) -> Point) -> Self {
        Self {
            at: place(self.at),
            handles: self.handles.map(|handle| transform.offset(handle)),
            ..self
        }
    }
}

/// The methods that take a [`Place`] do nothing if it is in a primitive.
impl Path {
    /// The node at a place of [`Self::nodes`].
    pub(crate) fn node(&self, place: Place) -> Option<Node> {
        self.nodes_of(place.ring).get(place.index as usize).copied()
    }

    /// The directions into and out of a node, unless it ends an open contour.
    pub(crate) fn directions(&self, place: Place) -> Option<[Point; 2]> {
        let is_end = self.is_gap(place)
            || (place.index == 0 && self.contours.get(place.ring as usize)?.is_open());
        self.node(place)
            .filter(|_| !is_end)
            .map(|_| directions_at(self.nodes_of(place.ring), place.index as usize))
    }

    /// Whether no edge leaves a node, because it is the last of an open contour.
    pub(crate) fn is_gap(&self, place: Place) -> bool {
        let contour = self.contours.get(place.ring as usize);
        contour.is_some_and(|contour| {
            contour.is_open() && place.index as usize + 1 == contour.nodes().len()
        })
    }

    /// Closes every open contour or, if there is none, opens each run of nodes by dropping its last edge.
    pub(crate) fn toggle_closed(&mut self) {
        let closes = self.is_open();
        if !closes {
            self.expand();
        }
        for contour in &mut self.contours {
            match contour {
                Contour::Open(nodes) => {
                    let mut nodes = std::mem::take(nodes);
                    if let [first, _, .., last] = &mut nodes[..]
                        && first.at == last.at
                    {
                        first.handles[0] = last.handles[0];
                        nodes.pop();
                    }
                    *contour = Contour::Nodes(nodes);
                }
                Contour::Nodes(nodes) if !closes => *contour = Contour::Open(std::mem::take(nodes)),
                _ => {}
            }
        }
    }

    /// Changes a contour's nodes, given the position of one and of the next.
    fn edit(&mut self, place: Place, edit: impl FnOnce(&mut Vec<Node>, usize, usize)) {
        if let Some(Contour::Nodes(nodes) | Contour::Open(nodes)) =
            self.contours.get_mut(place.ring as usize)
        {
            let next = (place.index as usize + 1) % nodes.len();
            edit(nodes, place.index as usize, next);
        }
    }

    /// Changes one node.
    pub fn edit_node(&mut self, place: Place, edit: impl FnOnce(&mut Node)) {
        self.edit(place, |nodes, at, _| edit(&mut nodes[at]));
    }

    fn ends(&self, edge: Place) -> Option<[Node; 2]> {
        let nodes = if self.is_gap(edge) {
            &[]
        } else {
            self.nodes_of(edge.ring)
        };
        Some([
            *nodes.get(edge.index as usize)?,
            nodes[(edge.index as usize + 1) % nodes.len()],
        ])
    }

    /// The point halfway along an edge's parameter.
    pub fn midpoint(&self, edge: Place) -> Option<Point> {
        self.ends(edge).map(|[from, to]| {
            cubic(from, to).map_or((from.at + to.at) * 0.5, |curve| point_of(curve.eval(0.5)))
        })
    }

    /// Adds a node on an edge, as near to `point` as can be, without changing the curve.
    pub(crate) fn insert_node(&mut self, edge: Place, point: Point) {
        self.edit(edge, |nodes, at, next| {
            let mut node = Node::from(point.nearest_on_segment(nodes[at].at, nodes[next].at));
            if let Some(curve) = cubic(nodes[at], nodes[next]) {
                let share = share_nearest(curve, point).clamp(0.01, 0.99);
                let left = curve.subsegment(0.0..share);
                let right = curve.subsegment(share..1.0);
                node.at = point_of(left.p3);
                node.handles = [left.p2, right.p1].map(|control| point_of(control) - node.at);
                nodes[at].handles[1] = nodes[at].handles[1] * share;
                nodes[next].handles[0] = nodes[next].handles[0] * (1.0 - share);
            }
            nodes.insert(at + 1, node);
        });
    }

    /// Bends an edge so that the point of it that was nearest to `grabbed` moves by `offset`.
    pub(crate) fn bend(&mut self, edge: Place, grabbed: Point, offset: Point) {
        self.edit(edge, |nodes, at, next| {
            if cubic(nodes[at], nodes[next]).is_none() {
                let third = (nodes[next].at - nodes[at].at) / 3.0;
                nodes[at].handles[1] = third;
                nodes[next].handles[0] = third * -1.0;
            }
            let share = cubic(nodes[at], nodes[next])
                .map_or(0.5, |curve| share_nearest(curve, grabbed))
                .clamp(0.1, 0.9);
            // Each handle moves in proportion to its pull on that point, which is the least that does it.
            let pulls = [
                3.0 * share * (1.0 - share).powi(2),
                3.0 * share.powi(2) * (1.0 - share),
            ];
            for ((node, side), pull) in [(at, 1), (next, 0)].into_iter().zip(pulls) {
                let moved = nodes[node].handles[side]
                    + offset * (pull / (pulls[0].powi(2) + pulls[1].powi(2)));
                nodes[node].set_handle(side, moved, true);
            }
        });
    }

    /// Gives a node handles in line with its neighbours, or takes its handles away.
    pub fn set_smooth(&mut self, place: Place, smooth: bool) {
        let is_open = self
            .contours
            .get(place.ring as usize)
            .is_some_and(Contour::is_open);
        self.edit(place, |nodes, at, next| {
            let here = nodes[at].at;
            let before = if is_open && at == 0 {
                here
            } else {
                nodes[(at + nodes.len() - 1) % nodes.len()].at
            };
            let after = if is_open && next == 0 {
                here
            } else {
                nodes[next].at
            };
            let along = ((here - before).unit() + (after - here).unit()).unit()
                * if smooth { 1.0 / 3.0 } else { 0.0 };
            nodes[at].handles = [along * -here.distance(before), along * here.distance(after)]
                .map(|handle| handle + Point::ZERO);
        });
    }

    /// Removes nodes, and contours that are left with too few. False, with nothing done, if that would befall the one
    /// outline, or every contour.
    pub(crate) fn remove_nodes(&mut self, numbers: &BTreeSet<u32>) -> bool {
        let all = self.nodes();
        let mut kept = Vec::new();
        for (ring, contour) in (0..).zip(&self.contours) {
            let left = self
                .nodes_of(ring)
                .iter()
                .zip(all.span(ring))
                .filter(|node| !numbers.contains(&node.1));
            let left: Vec<Node> = left.map(|node| *node.0).collect();
            match left[..] {
                _ if numbers.range(all.span(ring)).next().is_none() => kept.push(contour.clone()),
                [_, _, ..] if contour.is_open() => kept.push(Contour::Open(left)),
                [a, b] if cubic(a, b).or(cubic(b, a)).is_some() => kept.push(Contour::Nodes(left)),
                [_, _, _, ..] => kept.push(Contour::Nodes(left)),
                _ if ring == 0 && self.fill_rule.is_none() => return false,
                _ => {}
            }
        }
        if kept.is_empty() {
            return false;
        }
        self.contours = kept;
        true
    }

    /// Adds a contour that is left empty, winding it as the fill rule needs for that.
    pub(crate) fn add_hole(&mut self, mut hole: Contour) {
        let curve = hole.to_bezier();
        if self.fill_rule == Some(FillRule::NonZero)
            && let Some(start) = curve.elements().first().and_then(PathEl::end_point)
        {
            let around = |contour: &Contour| {
                Contour::Nodes(contour.loops()[0].clone())
                    .to_bezier()
                    .winding(start)
            };
            let winding: i32 = self.contours.iter().map(around).sum();
            if (winding > 0) == (curve.area() > 0.0) {
                hole.reverse();
            }
        }
        self.contours.push(hole);
    }

    /// Turns every primitive into nodes.
    pub(crate) fn expand(&mut self) {
        for contour in std::mem::take(&mut self.contours) {
            match contour {
                Contour::Primitive(primitive) => self
                    .contours
                    .extend(primitive.loops().into_iter().map(Contour::Nodes)),
                other => self.contours.push(other),
            }
        }
    }

    /// Transforms the nodes that are `chosen`. `place` is where each point goes, which may be tidier than `transform`.
    /// A primitive that would be sheared becomes nodes.
    pub(crate) fn transform(
        &mut self,
        transform: Transform,
        place: impl Fn(Point) -> Point,
        chosen: impl Fn(u32) -> bool,
    ) {
        let mut numbers = 0..;
        let mut contours = Vec::new();
        let mut is_chosen = || numbers.next().is_some_and(&chosen);
        for mut contour in std::mem::take(&mut self.contours) {
            match contour {
                Contour::Nodes(ref mut nodes) | Contour::Open(ref mut nodes) => {
                    for node in nodes {
                        if is_chosen() {
                            *node = node.transformed(transform, &place);
                        }
                    }
                    contours.push(contour);
                }
                Contour::Primitive(primitive) if is_chosen() => match primitive
                    .transformed(transform)
                {
                    Some(moved) => contours.push(Contour::Primitive(Primitive {
                        center: place(primitive.center),
                        ..moved
                    })),
                    None => {
                        let moved = |nodes: Vec<Node>| {
                            nodes
                                .into_iter()
                                .map(|node| node.transformed(transform, &place))
                                .collect()
                        };
                        contours
                            .extend(primitive.loops().into_iter().map(moved).map(Contour::Nodes));
                    }
                },
                unchanged => contours.push(unchanged),
            }
        }
        self.contours = contours;
    }
}

fn share_nearest(curve: CubicBez, point: Point) -> f64 {
    let size =
        curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2) + curve.p2.distance(curve.p3);
    if size.is_finite() && size > 0.0 {
        curve.nearest(kurbo_point(point), 1e-6 * size).t
    } else {
        0.5
    }
}
