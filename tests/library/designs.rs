//! Figures, corners, operations and styles give certified meshes.

use fastrand::Rng;
use shapewright::document::*;
use shapewright::formats;
use shapewright::geometry::*;
use shapewright::mesh::{Circle, Mesh, Statistics};

use crate::{oracle, random};

fn area(mesh: &Mesh) -> f64 {
    Statistics::of(
        &mesh.positions,
        &mesh.triangles[..mesh.triangles.len() - mesh.fringe_triangles],
    )
    .area
}

fn total_area(shapes: &[Rings]) -> f64 {
    shapes
        .iter()
        .map(|rings| area(&Mesh::polygon(rings, Quality::Fast).unwrap()))
        .sum()
}

fn shape_of(contours: Vec<Contour>) -> Shape {
    Shape {
        details: Details::default(),
        source: Source::of_path(Path::new(contours), Quality::Delaunay, Vec::new()),
    }
}

fn any_primitive(rng: &mut Rng) -> Primitive {
    let share = |rng: &mut Rng| [0.0, 0.5, 1.0, rng.f64()][rng.usize(..4)];
    let figure = match rng.u8(..4) {
        0 => Figure::Rectangle,
        1 => Figure::Regular {
            sides: rng.u32(3..40),
        },
        2 => Figure::Star {
            points: rng.u32(3..20),
            inner: share(rng),
        },
        _ => Figure::Ellipse {
            inner: share(rng) * 0.9,
            start: 360.0 * share(rng),
            sweep: 1.0 + 359.0 * share(rng),
            round_ends: rng.bool(),
        },
    };
    let size = Point::new(10.0 + 90.0 * share(rng), 10.0 + 90.0 * share(rng));
    let radii = [0; 4].map(|_| [5.0, 50.0, 1e9][rng.usize(..3)] * share(rng));
    Primitive {
        rotation: 180.0 * share(rng),
        is_mirrored: rng.bool(),
        radii,
        is_chamfer: rng.bool(),
        ..Primitive::new(figure, Point::new(7.0, 0.1), size)
    }
}

#[test]
fn a_primitive_at_any_numbers_is_certified_or_truly_refused() {
    let mut rng = Rng::with_seed(random::seed());
    let mut refused = 0;
    for round in 0..random::rounds(3000) {
        let mut primitive = any_primitive(&mut rng);
        if round % 10 == 0 {
            let wild = [f64::NAN, f64::INFINITY, 0.0, -1.0, 1e300, 1e-300][rng.usize(..6)];
            *[
                &mut primitive.size.x,
                &mut primitive.rotation,
                &mut primitive.radii[0],
                &mut primitive.center.y,
            ][rng.usize(..4)] = wild;
        }
        let shape = shape_of(vec![Contour::Primitive(primitive)]);
        match shape.mesh() {
            Ok(mesh) => oracle::assert_right_mesh(&shape.rings(), &mesh.triangles),
            Err(_) if round % 10 == 0 => {}
            // Only the corners of an arc can run into its far side, and only chamfers can leave nothing.
            Err(refusal) => {
                assert!(
                    (matches!(primitive.figure, Figure::Ellipse { .. })
                        && primitive.radii[0] > 0.0)
                        || (primitive.is_chamfer && shape.counts().1 < 3),
                    "{refusal} {primitive:?}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused < random::rounds(60), "{refused}");
}

#[test]
fn curves_and_corners_keep_within_the_tolerance() {
    for figure in [Figure::ELLIPSE, Figure::Rectangle] {
        for tolerance in [2.0, 0.3, 0.05] {
            let disc = Primitive {
                radii: [1e3; 4],
                ..Primitive::new(figure, Point::ZERO, Point::new(100.0, 100.0))
            };
            let rings = Path {
                tolerance,
                ..Path::new(vec![Contour::Primitive(disc)])
            }
            .flatten()
            .rings;
            let strays = (0..rings.points().len() as u32)
                .map(|edge| 50.0 - (rings.edge(edge)[0] + rings.edge(edge)[1]).length() / 2.0);
            let most = strays.fold(0.0, f64::max);
            assert!(
                most <= tolerance && most > tolerance / 4.0 && validate(&rings).is_ok(),
                "{most} for {tolerance}"
            );
        }
    }
}

#[test]
fn booleans_give_valid_shapes_whose_areas_add_up() {
    let mut rng = Rng::with_seed(random::seed());
    for round in 0..random::rounds(150) {
        let [a, b] = [0; 2].map(|_| {
            let rings = random::valid_rings(&mut rng, 8, 30);
            Some(random::disguises(&mut rng, &rings)[round % 3].clone())
                .filter(|rings| validate(rings).is_ok())
                .unwrap_or(rings)
        });
        let [union, only_a, both, either] = [
            Boolean::Union,
            Boolean::Subtract,
            Boolean::Intersect,
            Boolean::Exclude,
        ]
        .map(|boolean| total_area(&combine(&[&a, &b], boolean).unwrap()));
        let [a, b] = [a, b].map(|rings| total_area(&[rings]));
        assert!(
            [
                union + both - a - b,
                only_a + both - a,
                either + both - union
            ]
            .iter()
            .all(|error| error.abs() < 2e-3)
        );
    }
}

#[test]
fn offsets_and_simplifications_are_valid_and_borders_cover_the_difference_once() {
    let mut rng = Rng::with_seed(random::seed());
    for round in 0..random::rounds(200) {
        let rings = match round % 2 {
            0 => random::valid_rings(&mut rng, 12, 40),
            _ => shape_of(vec![Contour::Primitive(any_primitive(&mut rng))])
                .rings()
                .into_owned(),
        };
        if validate(&rings).is_err() {
            continue;
        }
        let width = [0.1, 0.5, 1.0, 3.0 * rng.f64() + 0.01][rng.usize(..4)];
        let join = [Join::Mitre, Join::Round, Join::Bevel][round % 3];
        let own = total_area(std::slice::from_ref(&rings));
        let [inner, outer] = [-width, width].map(|distance| {
            total_area(&offset(&rings, distance, join, 1e-3 * rings.bounds().extent()).unwrap())
        });
        assert!(inner < own && own < outer, "{rings:?}");
        total_area(&simplify(&rings, width).unwrap());

        let mut shape = Shape::polygon("", rings);
        shape.details.style.stroke = Some(Stroke {
            color: Color::WHITE,
            geometry: StrokeGeometry {
                side: Side::Centred,
                join,
                ..StrokeGeometry::new(2.0 * width)
            },
        });
        let border = shape.meshes().unwrap().stroke.unwrap();
        let mut overlaps = audit(&border.positions, &border.triangles, None)
            .unwrap()
            .counts;
        // Across a gap exactly as wide as the border, its two sides may come to rest on each other.
        overlaps.remove(&FindingKind::TJunction);
        assert!(
            overlaps.is_empty() && (area(&border) / (outer - inner) - 1.0).abs() < 0.03,
            "{overlaps:?} {shape:?}"
        );
    }
}

#[test]
fn a_round_offset_is_everything_within_the_distance() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(60) {
        let rings = random::valid_rings(&mut rng, 12, 60);
        let distance = 6.0 * rng.f64() - 3.0;
        let grown = offset(&rings, distance, Join::Round, 1e-3).unwrap();
        let is_in = |rings: &Rings, point| {
            rings
                .iter()
                .filter(|ring| oracle::winding(ring, point) != 0)
                .count()
                == 1
        };
        for point in (0..200).map(|_| Point::new(18.0 * rng.f64() - 3.0, 18.0 * rng.f64() - 3.0)) {
            let edges = (0..rings.points().len() as u32).map(|edge| rings.edge(edge));
            let gap = edges
                .map(|[a, b]| point.distance(point.nearest_on_segment(a, b)))
                .fold(f64::MAX, f64::min);
            let beyond = if is_in(&rings, point) { -gap } else { gap } - distance;
            assert!(
                beyond.abs() < 0.01
                    || grown.iter().any(|piece| is_in(piece, point)) == (beyond < 0.0),
                "{point} {distance} {rings:?}"
            );
        }
    }
}

#[test]
fn a_fringe_comes_after_the_shapes_own_vertices_fades_out_and_never_folds() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(100) {
        let mut shape = Shape::polygon("", random::valid_rings(&mut rng, 12, 60));
        shape.details.style.fringe = rng.f64() + 0.01;
        let plain = shape.mesh().unwrap();
        let fill = shape.meshes().unwrap().fills.remove(0);
        assert!(
            fill.positions.starts_with(&plain.positions)
                && fill.uvs.starts_with(&plain.uvs)
                && fill.triangles.starts_with(&plain.triangles)
        );
        assert!(
            fill.colors
                .iter()
                .enumerate()
                .all(|(vertex, color)| (color[3] == 0) == (vertex >= plain.positions.len()))
        );
        assert_eq!(
            (fill.fringe_triangles, fill.uvs.len()),
            (
                2 * (fill.positions.len() - plain.positions.len()),
                fill.colors.len()
            )
        );
        assert!(
            fill.triangles
                .iter()
                .map(|t| t.map(|v| fill.positions[v as usize]))
                .all(|[a, b, c]| oracle::turn(a, b, c) == 1)
        );
    }
}

#[test]
fn each_uv_mode_maps_as_it_says() {
    let uvs = |source: Source, uv| {
        let details = Details {
            style: Style {
                uv,
                ..Style::default()
            },
            ..Details::default()
        };
        let mesh = Shape { details, source }.meshes().unwrap().fills.remove(0);
        mesh.triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| <[f64; 2]>::from(mesh.uvs[vertex as usize])))
            .collect::<Vec<_>>()
    };
    let wide = || {
        let rings = Rings::new([[[2., 0.], [6., 0.], [2., 2.]]]);
        let mut polygon = Polygon::new(rings, Quality::Fast);
        polygon.topology.kept = vec![[0, 1, 2]].into();
        Source::Polygon(polygon)
    };
    assert_eq!(
        uvs(wide(), UvMode::KeepAspect),
        [[[0., 0.25], [1., 0.25], [0., 0.75]]]
    );
    assert_eq!(
        uvs(wide(), UvMode::World(2.0)),
        [[[1., 0.], [3., 0.], [1., 1.]]]
    );
    assert_eq!(
        uvs(
            wide(),
            UvMode::Shared(Bounds::between(Point::ZERO, Point::new(8., 4.)))
        ),
        [[[0.25, 0.], [0.75, 0.], [0.25, 0.5]]]
    );
    let polar = uvs(
        Source::Circle(Circle {
            segments: 4,
            ..Circle::default()
        }),
        UvMode::Polar,
    );
    assert_eq!(
        [polar[0], polar[3]],
        [
            [[0.125, 0.], [0., 1.], [0.25, 1.]],
            [[0.875, 0.], [0.75, 1.], [1., 1.]]
        ]
    );
}

#[test]
fn every_example_has_its_meshes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let documents: Vec<_> = files
        .filter(|path| path.extension().unwrap() == "shapes")
        .map(|path| formats::files::open(&path).unwrap())
        .collect();
    assert!(
        documents.len() == 8
            && documents.iter().all(|document| formats::export::Export::of(
                &document.shapes,
                &Default::default()
            )
            .is_ok())
    );
}

#[test]
fn a_flipped_figure_is_the_mirror_image_of_what_it_was() {
    let arc = Figure::Ellipse {
        inner: 0.5,
        start: 10.0,
        sweep: 100.0,
        round_ends: false,
    };
    let mut shape = Shape::path(
        "",
        Path::new(vec![Contour::Primitive(Primitive::new(
            arc,
            Point::ZERO,
            Point::new(40.0, 20.0),
        ))]),
    );
    let before = shape.rings().into_owned();
    shape.transform(Transform::scaling(
        Point::ZERO,
        Point::new(1.0, 0.0),
        Point::new(-1.0, 1.0),
    ));
    let after = shape.rings();
    assert!(shape.source.path().unwrap().primitive(0).is_some());
    for point in before.points() {
        assert!(
            after
                .points()
                .iter()
                .any(|other| other.distance(Point::new(-point.x, point.y)) < 1e-9),
            "{point}"
        );
    }
}

#[test]
fn the_smooth_end_of_an_open_path_points_at_its_one_neighbour() {
    let nodes = [[0., 0.], [9., 0.], [9., 9.]].map(|at| Node::from(Point::from(at)));
    let mut path = Path::new(vec![Contour::Open(nodes.into())]);
    for index in [0, 2] {
        path.set_smooth(Place { ring: 0, index }, true);
    }
    assert_eq!(
        path.nodes_of(0)[0].handles,
        [Point::ZERO, Point::new(3.0, 0.0)]
    );
    assert_eq!(
        path.nodes_of(0)[2].handles,
        [Point::new(0.0, -3.0), Point::ZERO]
    );
}
