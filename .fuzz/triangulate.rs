//! Any rings get a right mesh or a true refusal, also after each move of a vertex, and repair makes them valid.
#![no_main]

#[path = "../tests/library/oracle.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod oracle;

use shapewright::geometry::{
    FillRule, Point, Quality, Refusal, Rings, Triangle, audit, earcut, repair, triangulate,
};
use shapewright::mesh::LiveMesh;

/// Scales and offsets. Each small grid is full of contacts, and rounding makes near misses of them.
const FRAMES: [(f64, f64); 6] = [
    (1.0, 0.0),
    (0.1, 0.0),
    (1e-6, 5e6),
    (1e-39, 0.0),
    (3e27, 0.0),
    (1.0, 9e15),
];

fn assert_true(rings: &Rings, verdict: Result<&[Triangle], &Refusal>) {
    match verdict {
        Ok(triangles) => {
            assert!(oracle::faults(rings).0.is_empty(), "accepted {rings:?}");
            oracle::assert_right_mesh(rings, triangles);
        }
        Err(refusal) if refusal.truncated => assert!(!oracle::faults(rings).0.is_empty()),
        Err(refusal) => oracle::assert_true_refusal(rings, refusal),
    }
}

// Two bytes choose the frame and the grid. Pairs are then points, 255 ends a ring, and after 254 threes are moves.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [frame, grid, rest @ ..] = bytes else {
        return;
    };
    let ((scale, offset), mask) = (
        FRAMES[usize::from(*frame) % FRAMES.len()],
        255 >> (grid % 6),
    );
    // Squeezing the grid onto a slanted line makes bundles of edges.
    let squeeze = (frame & 128 != 0 && scale <= 1.0 && scale > 1e-9).then_some(1e-14);
    let point = |pair: [u8; 2]| {
        let [x, y] = pair.map(|byte| scale * f64::from(byte & mask));
        Point::new(
            offset + x,
            offset + squeeze.map_or(y, |squeeze| 0.37 * x + squeeze * y),
        )
    };
    let (shape, moves) = rest.split_at(
        rest.iter()
            .position(|&byte| byte == 254)
            .unwrap_or(rest.len()),
    );
    let rings = Rings::new(
        shape
            .split(|&byte| byte == 255)
            .map(|ring| ring.as_chunks().0.iter().copied().map(point)),
    );

    let quality = if grid & 64 == 0 {
        Quality::Fast
    } else {
        Quality::Delaunay
    };
    let result = triangulate(&rings, quality);
    assert_true(&rings, result.as_ref().map(|result| &result.triangles[..]));
    if let Some(result) = result.ok().filter(|_| quality == Quality::Delaunay) {
        oracle::assert_delaunay(&rings, &result.triangles);
    }

    let rule = if grid & 128 == 0 {
        FillRule::NonZero
    } else {
        FillRule::EvenOdd
    };
    for piece in repair(&rings, rule).unwrap().shapes {
        assert!(
            triangulate(&piece, Quality::Fast).is_ok(),
            "repaired {rings:?}"
        );
    }

    audit(rings.points(), &earcut(&rings).unwrap(), Some(&rings)).unwrap();

    let (count, mut live) = (rings.points().len() as u32, LiveMesh::new(rings, quality));
    for &[x, y, vertex] in moves.as_chunks().0.iter().filter(|_| count > 0) {
        live.move_vertices(&[(u32::from(vertex) % count, point([x, y]))]);
        assert_true(
            live.rings(),
            live.refusal().map_or(Ok(live.triangles()), Err),
        );
    }
});
