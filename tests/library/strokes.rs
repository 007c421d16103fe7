//! Strokes of open paths, with caps and dashes, held against distances that are measured by brute force.

use fastrand::Rng;
use shapewright::document::*;
use shapewright::geometry::*;
use shapewright::mesh::{Mesh, Statistics};

use crate::offsets::{assert_covers_nothing_twice, covers};
use crate::random;

fn stroked(contour: Contour, geometry: StrokeGeometry) -> Shape {
    let mut shape = Shape::path(
        "Line",
        Path {
            tolerance: 1e-3,
            ..Path::new(vec![contour])
        },
    );
    shape.details.style.is_unfilled = true;
    shape.details.style.stroke = Some(Stroke {
        color: Color::WHITE,
        geometry,
    });
    shape
}

fn open(points: &[[f64; 2]]) -> Contour {
    Contour::Open(
        points
            .iter()
            .map(|&point| Point::from(point).into())
            .collect(),
    )
}

fn mesh_of(shape: &Shape) -> Mesh {
    let meshes = shape.meshes().unwrap();
    assert!(meshes.fills.is_empty());
    meshes.stroke.unwrap()
}

fn area(shape: &Shape) -> f64 {
    let mesh = mesh_of(shape);
    Statistics::of(&mesh.positions, &mesh.triangles).area
}

/// The parts of a line that a pattern of one dash and one gap draws.
fn dashed_segments(points: &[[f64; 2]], [dash, gap]: [f64; 2], offset: f64) -> Vec<[Point; 2]> {
    let mut segments = Vec::new();
    let mut start = 0.0;
    for &[from, to] in points.array_windows() {
        let [from, to] = [from, to].map(Point::from);
        let length = from.distance(to);
        for number in -2..200 {
            let begins = f64::from(number) * (dash + gap) - offset - start;
            let [low, high] = [begins.max(0.0), (begins + dash).min(length)];
            if low < high {
                segments.push([low, high].map(|along| from + (to - from) * (along / length)));
            }
        }
        start += length;
    }
    segments
}

#[test]
fn a_round_stroke_covers_once_exactly_what_is_within_half_its_width() {
    let mut rng = Rng::with_seed(random::seed());
    for round in 0..random::rounds(400) {
        // On a small grid, lines often cross, touch and run back over themselves.
        let mut points: Vec<[f64; 2]> = (0..rng.usize(3..9))
            .map(|_| random::grid_point(&mut rng, 6).into())
            .collect();
        points.push([7.0, 3.5]);
        let width = 0.1 + 2.0 * rng.f64();
        let mut geometry = StrokeGeometry {
            join: Join::Round,
            cap: Cap::Round,
            ..StrokeGeometry::new(width)
        };
        let mut pattern = [1e3, 0.0];
        if round % 2 == 1 {
            pattern = [0.3 + 3.0 * rng.f64(), 0.3 + 3.0 * rng.f64()];
            geometry.dashes = pattern.to_vec();
            geometry.dash_offset = rng.f64() * pattern[0];
        }
        let segments = dashed_segments(&points, pattern, geometry.dash_offset);
        let shape = stroked(open(&points), geometry);
        let mesh = mesh_of(&shape);
        assert_covers_nothing_twice(&mesh);
        for _ in 0..200 {
            let point = Point::new(9.0 * rng.f64() - 1.0, 8.0 * rng.f64() - 1.0);
            let distance = segments
                .iter()
                .map(|&[a, b]| point.distance(point.nearest_on_segment(a, b)))
                .fold(f64::MAX, f64::min);
            if (distance / width - 0.5).abs() > 0.02 {
                assert_eq!(
                    covers(&mesh, point),
                    usize::from(distance < width / 2.0),
                    "{point} {shape:?}"
                );
            }
        }
    }
}

#[test]
fn no_join_or_cap_covers_a_point_twice() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(400) {
        let mut points: Vec<[f64; 2]> = (0..rng.usize(2..9))
            .map(|_| random::grid_point(&mut rng, 6).into())
            .collect();
        points.push([7.0, 3.5]);
        let geometry = StrokeGeometry {
            join: [Join::Mitre, Join::Bevel][rng.usize(..2)],
            cap: [Cap::Butt, Cap::Square][rng.usize(..2)],
            dashes: if rng.bool() {
                vec![2.0, 0.5]
            } else {
                Vec::new()
            },
            ..StrokeGeometry::new(f64::from(rng.u8(1..9)) / 4.0)
        };
        assert_covers_nothing_twice(&mesh_of(&stroked(open(&points), geometry)));
    }
}

#[test]
fn caps_joins_limits_and_sides_have_the_areas_that_svg_gives_them() {
    let corner = [[0., 0.], [10., 0.], [10., 10.]];
    let plain = StrokeGeometry {
        join: Join::Mitre,
        ..StrokeGeometry::new(2.0)
    };
    for (geometry, wanted) in [
        (plain.clone(), 40.0),
        (
            StrokeGeometry {
                cap: Cap::Square,
                ..plain.clone()
            },
            44.0,
        ),
        (
            StrokeGeometry {
                join: Join::Bevel,
                ..plain.clone()
            },
            39.5,
        ),
        (
            StrokeGeometry {
                mitre_limit: 1.41,
                ..plain.clone()
            },
            39.5,
        ),
        (
            StrokeGeometry {
                mitre_limit: 1.42,
                ..plain.clone()
            },
            40.0,
        ),
        // An odd number of lengths is repeated, so that the dashes are the gaps in the second round.
        (
            StrokeGeometry {
                dashes: vec![4.0],
                ..plain.clone()
            },
            24.0,
        ),
        (
            StrokeGeometry {
                dashes: vec![0.0, 7.0],
                cap: Cap::Square,
                ..plain.clone()
            },
            12.0,
        ),
    ] {
        let shape = stroked(open(&corner), geometry);
        assert!(
            (area(&shape) - wanted).abs() < 1e-6,
            "{} {shape:?}",
            area(&shape)
        );
    }
    let square = Contour::Primitive(Primitive::new(
        Figure::Rectangle,
        Point::ZERO,
        Point::new(10.0, 10.0),
    ));
    for (side, wanted) in [
        (Side::Inside, 64.0),
        (Side::Centred, 80.0),
        (Side::Outside, 96.0),
    ] {
        assert!(
            (area(&stroked(
                square.clone(),
                StrokeGeometry {
                    side,
                    ..plain.clone()
                }
            )) - wanted)
                .abs()
                < 1e-6
        );
    }
}

#[test]
fn too_many_dashes_are_refused() {
    let shape = stroked(
        open(&[[0., 0.], [1e9, 0.]]),
        StrokeGeometry {
            dashes: vec![1e-3],
            ..StrokeGeometry::new(1.0)
        },
    );
    assert!(
        shape
            .meshes()
            .unwrap_err()
            .to_string()
            .contains(&MAX_DASHES.to_string())
    );
}
