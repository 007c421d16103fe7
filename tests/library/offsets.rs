//! Strokes, fringes and offsets, held against distances that are measured by brute force.

use fastrand::Rng;
use shapewright::document::*;
use shapewright::geometry::*;
use shapewright::mesh::{Mesh, Statistics};
use shapewright::scene::Meshes;

use crate::{oracle, random};

const JOINS: [Join; 3] = [Join::Mitre, Join::Round, Join::Bevel];

fn edges(rings: &Rings) -> impl Iterator<Item = [Point; 2]> {
    (0..rings.points().len() as u32).map(|edge| rings.edge(edge))
}

fn distance_to(rings: &Rings, point: Point) -> f64 {
    edges(rings)
        .map(|[a, b]| point.distance(point.nearest_on_segment(a, b)))
        .fold(f64::MAX, f64::min)
}

fn is_inside(rings: &Rings, point: Point) -> bool {
    rings
        .iter()
        .filter(|ring| oracle::winding(ring, point) != 0)
        .count()
        == 1
}

pub fn covers(mesh: &Mesh, point: Point) -> usize {
    let corners = mesh
        .triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]));
    corners
        .filter(|triangle| oracle::winding(triangle, point) != 0)
        .count()
}

fn with_stroke(mut shape: Shape, width: f64, side: Side, join: Join) -> Shape {
    shape.details.style.stroke = Some(Stroke {
        color: Color::WHITE,
        geometry: StrokeGeometry {
            side,
            join,
            ..StrokeGeometry::new(width)
        },
    });
    shape
}

fn shape_of(path: Path) -> Shape {
    Shape {
        details: Details::default(),
        source: Source::of_path(path, Quality::Fast, Vec::new()),
    }
}

fn figure(figure: Figure, size: [f64; 2], radius: f64, tolerance: f64) -> Path {
    let primitive = Primitive {
        radii: [radius; 4],
        ..Primitive::new(figure, Point::ZERO, size.into())
    };
    Path {
        tolerance,
        ..Path::new(vec![Contour::Primitive(primitive)])
    }
}

/// A star-shaped polygon with edges of very different lengths.
fn jagged(rng: &mut Rng) -> Rings {
    let mut angles: Vec<f64> = (0..rng.usize(5..14)).map(|_| 360.0 * rng.f64()).collect();
    angles.sort_by(f64::total_cmp);
    let mut ring = Vec::new();
    for angle in angles {
        let radius = 2.0 + 4.0 * rng.f64();
        ring.push(Point::at_degrees(angle) * radius);
        if rng.bool() {
            ring.push(Point::at_degrees(angle + rng.f64()) * (radius + rng.f64() - 0.5));
        }
    }
    Rings::new([ring])
}

/// Whatever the join, a stroke covers once what any edge sweeps on its way sideways, and nothing far from the rings.
fn assert_right_stroke(shape: &Shape, rng: &mut Rng) {
    let StrokeGeometry {
        width, side, join, ..
    } = shape.details.style.stroke.as_ref().unwrap().geometry;
    let rings = shape.rings();
    let stroke = shape.meshes().unwrap().stroke.unwrap();
    let reach = if side == Side::Centred {
        width / 2.0
    } else {
        width
    };
    let farthest = if join == Join::Mitre {
        4.0 * reach
    } else {
        1.01 * reach
    };
    for _ in 0..300 {
        let [from, to] = rings.edge(rng.u32(..rings.points().len() as u32));
        let normal = Point::new(to.y - from.y, from.x - to.x) / from.distance(to);
        let depth = reach * (2.6 * rng.f64() - 1.3);
        let along = 1.2 * rng.f64() - 0.1;
        let point = from + (to - from) * along + normal * depth;
        let distance = distance_to(&rings, point);
        let is_on_its_side =
            side == Side::Centred || is_inside(&rings, point) == (side == Side::Inside);
        // A strip that has left the shape and come back is not the edge's own any more.
        let starts_inside = is_inside(&rings, from + (to - from) * along + normal * (1e-9 * depth));
        let is_swept = (0.001..0.999).contains(&along)
            && depth.abs() < 0.999 * reach
            && starts_inside == is_inside(&rings, point);
        let count = covers(&stroke, point);
        if !is_on_its_side || distance > farthest {
            assert_eq!(count, 0, "{point} {shape:?}");
        } else if is_swept || (join == Join::Round && distance < 0.99 * reach) {
            assert_eq!(count, 1, "{point} {shape:?}");
        }
    }
}

#[test]
fn a_stroke_covers_what_is_within_its_width_once() {
    let mut rng = Rng::with_seed(random::seed());
    let mut checked = 0;
    for round in 0..random::rounds(900) {
        let rings = if round % 4 == 0 {
            random::valid_rings(&mut rng, 12, 40)
        } else {
            jagged(&mut rng)
        };
        if validate(&rings).is_ok() {
            let side = [Side::Inside, Side::Centred, Side::Outside][rng.usize(..3)];
            let shape = with_stroke(
                Shape::polygon("", rings),
                0.05 + 2.0 * rng.f64(),
                side,
                JOINS[round % 3],
            );
            assert_right_stroke(&shape, &mut rng);
            checked += 1;
        }
    }
    assert!(checked > random::rounds(600));
}

#[test]
fn a_stroke_that_is_wider_than_fine_corners_is_built() {
    let mut rng = Rng::with_seed(random::seed());
    let octagon = shape_of(figure(Figure::Regular { sides: 8 }, [200.0; 2], 20.0, 1e-6));
    let shape = with_stroke(octagon, 30.0, Side::Inside, Join::Mitre);
    let area = |mesh: &Mesh| Statistics::of(&mesh.positions, &mesh.triangles).area;
    let Meshes { fills, stroke } = shape.meshes().unwrap();
    let apothem = 100.0 * 22.5f64.to_radians().cos() - 30.0;
    let inner_octagon = 8.0 * apothem * apothem * 22.5f64.to_radians().tan();
    assert!((area(&fills[0]) - area(&stroke.unwrap()) - inner_octagon).abs() < 1e-6);

    let star = Figure::Star {
        points: 5,
        inner: 0.5,
    };
    for (kind, size, side) in [
        (Figure::Rectangle, [100.0, 40.0], Side::Inside),
        (Figure::ELLIPSE, [200.0, 44.0], Side::Inside),
        (star, [200.0; 2], Side::Outside),
        (star, [200.0; 2], Side::Centred),
    ] {
        let shape = shape_of(figure(kind, size, 2.0, 1e-4));
        assert_right_stroke(
            &with_stroke(shape, 19.0, side, JOINS[rng.usize(..3)]),
            &mut rng,
        );
    }
}

pub fn assert_covers_nothing_twice(mesh: &Mesh) {
    let mut flaws = audit(&mesh.positions, &mesh.triangles, None)
        .unwrap()
        .counts;
    flaws.remove(&FindingKind::TJunction);
    assert!(flaws.is_empty(), "{flaws:?} {mesh:?}");
}

#[test]
fn a_fringe_covers_neither_the_fill_nor_itself() {
    let mut rng = Rng::with_seed(random::seed());
    for round in 0..random::rounds(400) {
        let rings = if round % 2 == 0 {
            random::valid_rings(&mut rng, 12, 60)
        } else {
            jagged(&mut rng)
        };
        if validate(&rings).is_err() {
            continue;
        }
        let mut shape = with_stroke(
            Shape::polygon("", rings),
            0.02 + rng.f64() / 4.0,
            Side::Inside,
            JOINS[round % 3],
        );
        shape.details.style.fringe = 0.01 + 3.0 * rng.f64();
        assert_covers_nothing_twice(&shape.meshes().unwrap().stroke.unwrap());
        shape.details.style.stroke = None;
        let fill = shape.meshes().unwrap().fills.remove(0);
        assert_covers_nothing_twice(&fill);
        assert_eq!(
            fill.fringe_triangles,
            2 * (fill.positions.len() - fill.ring_end as usize)
        );
    }
}

#[test]
fn a_fringe_shares_a_narrow_slot_and_keeps_its_width_beside_it() {
    let outline = [
        [0., 0.],
        [20., 0.],
        [20., 20.],
        [10.25, 20.],
        [10.25, 5.],
        [9.75, 5.],
        [9.75, 20.],
        [0., 20.],
    ];
    let mut shape = Shape::polygon("", Rings::new([outline]));
    shape.details.style.fringe = 1.0;
    let fill = shape.meshes().unwrap().fills.remove(0);
    assert_covers_nothing_twice(&fill);
    for point in [
        [9.95, 12.0],
        [10.05, 12.0],
        [9.0, 20.95],
        [11.0, 20.95],
        [-0.95, 10.0],
    ] {
        assert_eq!(covers(&fill, point.into()), 1, "{point:?}");
    }
}

#[test]
fn a_grown_or_shrunk_path_keeps_within_its_tolerance_of_the_true_offset() {
    let node = |at: [f64; 2], before: [f64; 2], after: [f64; 2]| Node {
        at: at.into(),
        handles: [before.into(), after.into()],
        ..Node::default()
    };
    let lens = vec![
        node([-50., 0.], [30., 40.], [30., -40.]),
        node([50., 0.], [-30., -40.], [-30., 40.]),
    ];
    let lens = Path {
        tolerance: 0.1,
        ..Path::new(vec![Contour::Nodes(lens)])
    };
    let smooth = [
        figure(Figure::ELLIPSE, [100.0, 60.0], 0.0, 0.1),
        figure(Figure::Rectangle, [100.0, 60.0], 12.0, 0.1),
    ];
    let cases = smooth
        .iter()
        .flat_map(|path| JOINS.map(|join| (path, join)))
        .chain([(&lens, Join::Round)]);
    for (path, join) in cases {
        let truth = Path {
            tolerance: 1e-9,
            ..path.clone()
        }
        .flatten()
        .rings;
        for distance in [-20.0, -5.0, 3.0, 40.0, 300.0] {
            let [grown] = <[Rings; 1]>::try_from(path.offset(distance, join).unwrap()).unwrap();
            let points = edges(&grown).flat_map(|[from, to]| [from, (from + to) * 0.5]);
            let stray = points
                .map(|point| (distance_to(&truth, point) - distance.abs()).abs())
                .fold(0.0, f64::max);
            assert!(
                stray <= path.tolerance && grown.points().len() < 600,
                "{stray} at {distance}, {join:?}"
            );
        }
    }
    // The lens's tips meet at twice the angle whose sine is 0.8.
    let tip = lens.offset(40.0, Join::Mitre).unwrap()[0].bounds().max.x;
    assert!((tip - (50.0 + 40.0 / 0.8)).abs() < 0.1, "{tip}");
}

#[test]
fn a_round_join_keeps_within_a_fine_tolerance() {
    let triangle = Rings::new([[[0., 0.], [100., 0.], [0., 100.]]]);
    let grown = offset(&triangle, 50.0, Join::Round, 1e-3)
        .unwrap()
        .remove(0);
    let stray = edges(&grown)
        .map(|[a, b]| 50.0 - distance_to(&triangle, (a + b) * 0.5))
        .fold(0.0, f64::max);
    assert!((5e-4..=1e-3).contains(&stray), "{stray}");
}

#[test]
fn simplifying_keeps_the_corners_and_drops_only_what_is_within_the_tolerance() {
    let mut rng = Rng::with_seed(random::seed());
    let corners = [
        [0., 0.],
        [100., 0.],
        [100., 40.],
        [40., 40.],
        [40., 100.],
        [0., 100.],
    ]
    .map(Point::from);
    for _ in 0..random::rounds(20) {
        let mut ring = Vec::new();
        for [from, to] in edges(&Rings::new([corners])) {
            ring.push(from);
            for step in 1..10 {
                let noise = Point::new(rng.f64() - 0.5, rng.f64() - 0.5) * 0.5;
                ring.push(from + (to - from) * (f64::from(step) / 10.0) + noise);
            }
        }
        let noisy = Rings::new([ring]);
        let coarse = simplify(&noisy, 1.0).unwrap().remove(0);
        // The ring is opened at its leftmost point, which therefore stays.
        assert!(
            corners
                .iter()
                .all(|corner| coarse.points().contains(corner))
                && coarse.points().len() <= 7,
            "{coarse:?}"
        );

        let tolerance = 0.05 + 0.2 * rng.f64();
        let fine = simplify(&noisy, tolerance).unwrap().remove(0);
        assert!(fine.points().len() < noisy.points().len());
        assert!(
            fine.points()
                .iter()
                .all(|point| noisy.points().contains(point))
        );
        assert!(
            noisy
                .points()
                .iter()
                .all(|&point| distance_to(&fine, point) <= tolerance)
        );
    }
}

#[test]
fn small_curves_are_round_in_a_large_path() {
    let stray = |ring: &[Point], center: [f64; 2]| {
        let ring = Rings::new([ring.iter().copied()]);
        let middles = edges(&ring).map(|[a, b]| ((a + b) * 0.5).distance(center.into()));
        middles
            .filter(|&distance| distance < 5.0)
            .map(|distance| 1.0 - distance / 5.0)
            .fold(0.0, f64::max)
    };
    let circle = "M95 100a5 5 0 0 0 10 0a5 5 0 0 0 -10 0z";
    let in_svg = |data: &str, paint: &str| {
        format!(r#"<svg viewBox="0 0 2000 200"><path {paint} d="{data}"/></svg>"#)
    };
    for text in [
        format!("M0 0H1000V200H0z{circle}"),
        in_svg(&format!("M0 0H1000V200H0z{circle}"), ""),
        in_svg(&format!("M0 0H1000V20H0z{circle}"), ""),
        in_svg(
            &format!("M0 0H1000V200H0z M900 -5h9v9z{circle}"),
            r#"fill-rule="evenodd""#,
        ),
        in_svg("M0 0H1000V100H105a5 5 0 0 0 -10 0H0z", ""),
        in_svg(
            "M900 20H1900 M100 100h0.0001",
            r#"stroke="red" stroke-width="10" stroke-linecap="round""#,
        ),
    ] {
        let shapes = shapewright::formats::read(&text, "a").unwrap().shapes;
        let rings: Vec<Rings> = crate::svg::meshes(&shapes)
            .iter()
            .map(Mesh::rings)
            .collect();
        let most = rings
            .iter()
            .flat_map(Rings::iter)
            .map(|ring| stray(ring, [100.0; 2]))
            .fold(0.0, f64::max);
        assert!(most > 0.0 && most < 0.007, "{most} in {text}");
    }

    let hole = Primitive::new(Figure::ELLIPSE, Point::ZERO, Point::new(10.0, 10.0));
    let mut panel = Path::new(figure(Figure::Rectangle, [1000.0, 200.0], 5.0, 1.0).contours);
    panel.contours.push(Contour::Primitive(hole));
    let rings = panel.flatten().rings;
    assert!(stray(rings.ring(0), [495.0, 95.0]) < 0.007 && stray(rings.ring(1), [0.0; 2]) < 0.007);
    assert!(rings.points().len() <= 72, "{}", rings.points().len());

    let sharp = shape_of(figure(Figure::Rectangle, [1000.0, 200.0], 0.0, 1.0));
    let stroke = with_stroke(sharp, 5.0, Side::Outside, Join::Round)
        .meshes()
        .unwrap()
        .stroke
        .unwrap();
    let outer = &stroke.positions[..stroke.ring_starts[1] as usize];
    assert!((1e-4..0.007).contains(&stray(outer, [500.0, 100.0])));
}
