//! The rules of a valid polygon and a right mesh, by brute force. It shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};

use shapewright::geometry::{Fault, Place, Point, Refusal, Rings, Triangle};

fn coord(point: Point) -> robust::Coord<f64> {
    robust::Coord {
        x: point.x,
        y: point.y,
    }
}

pub fn turn(a: Point, b: Point, c: Point) -> i32 {
    let area = robust::orient2d(coord(a), coord(b), coord(c));
    i32::from(area > 0.0) - i32::from(area < 0.0)
}

fn on_segment(a: Point, b: Point, p: Point) -> bool {
    turn(a, b, p) == 0
        && a.x.min(b.x) <= p.x
        && p.x <= a.x.max(b.x)
        && a.y.min(b.y) <= p.y
        && p.y <= a.y.max(b.y)
}

fn at(ring: &[Point], index: usize) -> Point {
    ring[index % ring.len()]
}

pub fn winding(ring: &[Point], p: Point) -> i32 {
    let step = |a: Point, b: Point| match (a.y > p.y, b.y > p.y, turn(a, b, p)) {
        (false, true, 1) => 1,
        (true, false, -1) => -1,
        _ => 0,
    };
    (0..ring.len())
        .map(|i| step(ring[i], at(ring, i + 1)))
        .sum()
}

/// The kinds of fault present, before any are merged into one cause, and the edges that cross.
pub fn faults(rings: &Rings) -> (BTreeSet<&'static str>, BTreeSet<[Place; 2]>) {
    let mut kinds = BTreeSet::new();
    let mut crossings = BTreeSet::new();
    let mut edges = Vec::new();
    for (r, ring) in rings.iter().enumerate() {
        if ring.len() < 3 {
            kinds.insert("too-few-points");
            continue;
        }
        for (i, &b) in ring.iter().enumerate() {
            let a = at(ring, i + ring.len() - 1);
            let c = at(ring, i + 1);
            if b == c {
                kinds.insert("repeated-point");
            } else if a != b && turn(a, b, c) == 0 && !on_segment(a, c, b) {
                kinds.insert("spike");
            }
            edges.push((
                Place {
                    ring: r as u32,
                    index: i as u32,
                },
                ring.len() as u32,
                b,
                c,
            ));
        }
    }
    for (k, &(first, len, a, b)) in edges.iter().enumerate() {
        for &(second, _, c, d) in &edges[k + 1..] {
            if first.ring == second.ring && [1, len - 1].contains(&(second.index - first.index)) {
                continue;
            }
            if turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0 {
                kinds.insert("crossing");
                crossings.insert([first, second]);
            } else if on_segment(a, b, c)
                || on_segment(a, b, d)
                || on_segment(c, d, a)
                || on_segment(c, d, b)
            {
                kinds.insert("touching");
            }
        }
    }
    if kinds.is_empty() {
        for hole in 1..rings.ring_count() {
            let inside =
                |ring: u32| ring != hole && winding(rings.ring(ring), rings.ring(hole)[0]) != 0;
            if !inside(0) {
                kinds.insert("hole-outside");
            } else if (1..rings.ring_count()).any(inside) {
                kinds.insert("hole-in-hole");
            }
        }
    }
    (kinds, crossings)
}

pub fn assert_true_refusal(rings: &Rings, refusal: &Refusal) {
    let (kinds, crossings) = faults(rings);
    assert!(!kinds.is_empty(), "refused a valid polygon: {rings:?}");
    let named: BTreeSet<_> = refusal.faults.iter().map(Fault::kind).collect();
    let crossed = refusal.faults.iter().filter_map(|fault| match fault {
        Fault::Crossing { edges, .. } => Some(*edges),
        _ => None,
    });
    assert_eq!(crossed.collect::<BTreeSet<_>>(), crossings, "{rings:?}");
    assert!(
        named.contains("zero-area") || !named.is_disjoint(&kinds),
        "{named:?} for {kinds:?}: {rings:?}"
    );
    if kinds
        .iter()
        .all(|kind| ["crossing", "touching"].contains(kind))
    {
        assert!(
            kinds.is_subset(&named),
            "{named:?} for {kinds:?}: {rings:?}"
        );
    }
    if kinds.iter().all(|kind| kind.starts_with("hole")) {
        assert_eq!(named, kinds, "{rings:?}");
    }
}

/// Each directed edge of the triangles, and the corner across from it.
fn apexes(triangles: &[Triangle]) -> BTreeMap<[u32; 2], u32> {
    triangles
        .iter()
        .flat_map(|&[a, b, c]| [([a, b], c), ([b, c], a), ([c, a], b)])
        .collect()
}

/// For rings that are valid.
pub fn assert_right_mesh(rings: &Rings, triangles: &[Triangle]) {
    let context = || {
        if triangles.len() < 100 {
            format!("{rings:?} {triangles:?}")
        } else {
            String::new()
        }
    };
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| rings.point(vertex));
        assert_eq!(turn(a, b, c), 1, "{triangle:?} is folded: {}", context());
    }
    let sides = apexes(triangles);
    assert_eq!(
        sides.len(),
        3 * triangles.len(),
        "two triangles on one side of an edge: {}",
        context()
    );
    let mut border = BTreeSet::new();
    for ((r, ring), &start) in rings.iter().enumerate().zip(rings.ring_starts()) {
        let turn_at = |i: usize| turn(at(ring, i + ring.len() - 1), ring[i], at(ring, i + 1));
        let mut corners: Vec<usize> = (0..ring.len()).filter(|&i| turn_at(i) != 0).collect();
        let lowest = corners.iter().min_by(|&&i, &&j| {
            (ring[i].y, ring[i].x)
                .partial_cmp(&(ring[j].y, ring[j].x))
                .unwrap()
        });
        if (turn_at(*lowest.unwrap()) > 0) != (r == 0) {
            corners.reverse();
        }
        border.extend(
            (0..corners.len())
                .map(|k| [k, k + 1].map(|k| start + corners[k % corners.len()] as u32)),
        );
    }
    let open: BTreeSet<_> = sides
        .keys()
        .copied()
        .filter(|&[a, b]| !sides.contains_key(&[b, a]))
        .collect();
    assert!(
        open == border,
        "the mesh's border is not the rings' corners: {}",
        context()
    );
}

pub fn assert_delaunay(rings: &Rings, triangles: &[Triangle]) {
    let sides = apexes(triangles);
    for (&[a, b], &c) in &sides {
        if let Some(&d) = sides.get(&[b, a]) {
            let [a, b, c, d] = [a, b, c, d].map(|vertex| coord(rings.point(vertex)));
            assert!(
                robust::incircle(a, b, c, d) <= 0.0,
                "an edge is not Delaunay"
            );
        }
    }
}

/// The area that is filled even-odd or non-zero, summed over the strips between vertices and crossings.
pub fn filled_area(rings: &Rings, even_odd: bool) -> f64 {
    let origin = rings.points()[0];
    let edges = rings
        .iter()
        .flat_map(|ring| (0..ring.len()).map(|i| [ring[i] - origin, at(ring, i + 1) - origin]));
    let edges: Vec<[Point; 2]> = edges.filter(|[a, b]| a.x != b.x).collect();
    let cross = |p: Point, q: Point| p.x * q.y - p.y * q.x;
    let mut cuts: Vec<f64> = edges.iter().flatten().map(|point| point.x).collect();
    for (&[a, b], &[c, d]) in edges
        .iter()
        .flat_map(|first| edges.iter().map(move |second| (first, second)))
    {
        let share = cross(c - a, d - c) / cross(b - a, d - c);
        cuts.extend(
            (0.0..1.0)
                .contains(&share)
                .then_some(a.x + (b.x - a.x) * share),
        );
    }
    cuts.sort_by(f64::total_cmp);
    let strip = |&[left, right]: &[f64; 2]| {
        let x = (left + right) / 2.0;
        let spanning = edges.iter().filter(|[a, b]| (a.x < x) != (b.x < x));
        let mut heights: Vec<_> = spanning
            .map(|[a, b]| {
                (
                    a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x),
                    if a.x < b.x { 1 } else { -1 },
                )
            })
            .collect();
        heights.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        let mut filled = 0.0;
        for [below, above] in heights.array_windows() {
            winding += below.1;
            filled += if (even_odd && winding % 2 == 0) || winding == 0 {
                0.0
            } else {
                above.0 - below.0
            };
        }
        filled * (right - left)
    };
    cuts.array_windows().map(strip).sum()
}
