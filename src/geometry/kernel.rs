//! Where one vertex can go while the index buffer stays.

use super::predicates::orient;
use super::{Bounds, Point, Rings, Triangle, signed_area};

/// The part of a convex polygon that is left of a line.
fn clipped(polygon: &[Point], [a, b]: [Point; 2]) -> Vec<Point> {
    let kept = super::bounds::clipped(polygon.to_vec(), |point| orient(a, b, point));
    if kept.len() < 3 { Vec::new() } else { kept }
}

/// Convex pieces of the part of `window` in which `vertex` folds no triangle and its edges meet no other.
pub fn kernel(
    rings: &Rings,
    triangles: &[Triangle],
    vertex: u32,
    window: Bounds,
) -> Vec<Vec<Point>> {
    let across = triangles.iter().filter_map(|triangle| {
        let at = triangle.iter().position(|&corner| corner == vertex)?;
        Some([1, 2].map(|step| rings.point(triangle[(at + step) % 3])))
    });
    let lines = across.chain([winding_limit(rings, triangles, vertex)]);
    let kernel = lines.fold(window.corners().to_vec(), |polygon, line| {
        clipped(&polygon, line)
    });
    let eyes = rings
        .neighbours(vertex)
        .map(|neighbour| rings.point(neighbour));
    let reach = Bounds::of(kernel.iter().copied().chain(eyes));
    let others = (0..rings.points().len() as u32)
        .filter(|&edge| edge != vertex && rings.next(edge) != vertex);
    let mut pieces = vec![kernel];
    for [a, b] in others
        .map(|edge| rings.edge(edge))
        .filter(|&[a, b]| Bounds::between(a, b).meets(reach))
    {
        // An edge hides what lies behind it from each neighbour.
        for eye in eyes.into_iter().filter(|&eye| orient(eye, a, b) != 0.0) {
            let [a, b] = if orient(eye, a, b) > 0.0 {
                [a, b]
            } else {
                [b, a]
            };
            pieces = pieces
                .into_iter()
                .flat_map(|piece| without(piece, [[b, a], [eye, a], [b, eye]]))
                .collect();
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The line that `vertex` must stay left of, or its ring turns inside out. A ring's area is linear in each point.
fn winding_limit(rings: &Rings, triangles: &[Triangle], vertex: u32) -> [Point; 2] {
    let ring = rings.ring_of(vertex);
    let next = rings.next(vertex);
    let is_forward = triangles
        .iter()
        .any(|&[a, b, c]| [[a, b], [b, c], [c, a]].contains(&[vertex, next]));
    let others: Vec<Point> = rings
        .span(ring)
        .filter(|&other| other != vertex)
        .map(|other| rings.point(other))
        .collect();
    let [a, b] = rings
        .neighbours(vertex)
        .map(|neighbour| rings.point(neighbour));
    let shift = (b - a).left() * (2.0 * signed_area(&others) / (b - a).dot(b - a));
    if is_forward == (ring == 0) {
        [b + shift, a + shift]
    } else {
        [a + shift, b + shift]
    }
}

/// What is left of a convex polygon without the area that is left of all three lines.
fn without(polygon: Vec<Point>, lines: [[Point; 2]; 3]) -> Vec<Vec<Point>> {
    let mut inside = polygon.clone();
    let mut outside = Vec::new();
    for [a, b] in lines {
        outside.push(clipped(&inside, [b, a]));
        inside = clipped(&inside, [a, b]);
    }
    outside.retain(|piece| !piece.is_empty());
    if inside.is_empty() {
        vec![polygon]
    } else {
        outside
    }
}
