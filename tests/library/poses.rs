//! Locked index buffers and blends, held against the oracle at many moments.

use fastrand::Rng;
use shapewright::document::*;
use shapewright::formats::export::{Export, Settings};
use shapewright::formats::{read, shapes_file};
use shapewright::geometry::*;
use shapewright::mesh::LiveMesh;
use shapewright::scene::Scene;

use crate::{live, oracle, random, settings};

fn tiles(rings: &Rings, triangles: &[Triangle]) -> bool {
    let corners = triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| rings.point(vertex)));
    let area: f64 = corners.clone().map(|corners| signed_area(&corners)).sum();
    let filled = 2.0 * signed_area(rings.ring(0)).abs()
        - rings
            .iter()
            .map(|ring| signed_area(ring).abs())
            .sum::<f64>();
    validate(rings).is_ok()
        && corners
            .into_iter()
            .all(|[a, b, c]| oracle::turn(a, b, c) > 0)
        && (area - filled).abs() < 1e-9 * filled
}

fn posed(rest: Rings, points: Vec<Point>) -> Shape {
    let poses = vec![Pose {
        name: "b".to_owned(),
        points,
    }];
    let mut polygon = Polygon {
        poses: poses.into(),
        ..Polygon::new(rest, Quality::Fast)
    };
    polygon.topology.is_locked = true;
    Shape {
        details: Details::named("a"),
        source: Source::Polygon(polygon),
    }
}

fn at_share(shape: &Shape, share: f64) -> Rings {
    let mut rings = shape.rings().into_owned();
    for (from, &to) in rings.points_mut().iter_mut().zip(&shape.poses()[0].points) {
        *from = blended(*from, to, share);
    }
    rings
}

fn points(pairs: &[[f64; 2]]) -> Vec<Point> {
    pairs.iter().copied().map(Point::from).collect()
}

#[test]
fn a_locked_mesh_is_refused_exactly_when_its_triangles_do_not_tile() {
    let mut rng = Rng::with_seed(settings::seed());
    for _ in 0..settings::rounds(300) {
        let mut mesh = LiveMesh::locked(
            random::valid_rings(&mut rng, 12, 40),
            Vec::new(),
            Quality::Fast,
        );
        for _ in 0..20 {
            let before = mesh.rings().clone();
            let buffer = mesh.index_buffer().to_vec();
            let revision = live::random_edit(&mut rng, &mut mesh, 1.0);
            let is_move = before.points().len() == mesh.rings().points().len();
            assert!(!is_move || buffer.is_empty() || buffer == mesh.index_buffer());
            for undoes in [false, true].into_iter().take(rng.usize(1..=2)) {
                if undoes {
                    drop(mesh.revert(revision.clone()));
                    assert_eq!((&before, &buffer[..]), (mesh.rings(), mesh.index_buffer()));
                }
                let rings = mesh.rings().clone();
                let kept = mesh.index_buffer().to_vec();
                assert_eq!(
                    mesh.refusal().is_none(),
                    tiles(&rings, &kept),
                    "{rings:?} {kept:?}"
                );
                assert!(
                    kept.is_empty()
                        || kept.len() + 4 == rings.points().len() + 2 * rings.ring_count() as usize
                );
                assert_eq!(
                    LiveMesh::locked(rings, kept, Quality::Fast).refusal(),
                    mesh.refusal()
                );
            }
        }
    }
}

#[test]
fn an_accepted_blend_tiles_throughout_and_a_refused_one_fails_when_it_is_said_to() {
    let mut rng = Rng::with_seed(settings::seed());
    let mut counts = [0; 2];
    for _ in 0..settings::rounds(1500) {
        let rest = random::valid_rings(&mut rng, 12, 25);
        let shift = |rng: &mut Rng| {
            (random::grid_point(rng, 6) - Point::new(3., 3.)) * f64::from(rng.u8(..5) == 0)
        };
        let shape = posed(
            rest.clone(),
            rest.points()
                .iter()
                .map(|&point| point + shift(&mut rng))
                .collect(),
        );
        match shape.mesh() {
            Ok(mesh) => assert!(
                (0..=64)
                    .all(|step| tiles(&at_share(&shape, f64::from(step) / 64.), &mesh.triangles))
            ),
            Err(refusal) => {
                let Fault::Blend {
                    share,
                    vertices,
                    edges,
                    ..
                } = &refusal.faults[0]
                else {
                    panic!("{refusal}")
                };
                let rings = at_share(&shape, *share);
                let corners: Vec<Point> = vertices
                    .iter()
                    .map(|&place| rings.point(rings.number(place)))
                    .collect();
                let gap = edges.first().map_or(signed_area(&corners).abs(), |&edge| {
                    let [a, b] = rings.edge(rings.number(edge));
                    corners[0].distance(corners[0].nearest_on_segment(a, b))
                });
                assert!(gap < 1e-6, "{refusal} {shape:?}");
            }
        }
        counts[usize::from(shape.mesh().is_ok())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_fold_between_two_good_ends_is_found_with_its_moment() {
    let rest = Rings::new([[[-1., -1.], [1., -1.], [0., 1.]]]);
    let half_turn = rest.points().iter().map(|&point| point * -1.0).collect();
    assert!(
        posed(rest, half_turn)
            .validate()
            .unwrap_err()
            .to_string()
            .contains("at 50.0% of the way to “b”")
    );
}

#[test]
fn a_point_in_line_at_rest_is_in_the_triangles_and_diagonals_are_flipped_to_hold() {
    let rest = Rings::new([[[0., 0.], [2., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
    let shape = posed(
        rest,
        points(&[[0., 0.], [2., 3.], [4., 0.], [4., 4.], [0., 4.]]),
    );
    let mesh = shape.mesh().unwrap();
    assert!(
        mesh.triangles.len() == 3 && mesh.triangles.iter().all(|triangle| triangle.contains(&1))
    );
}

#[test]
fn retriangulating_a_refused_pose_leaves_the_rest_its_triangles() {
    let rest = Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
    let bow_tie = points(&[[0., 0.], [4., 0.], [0., 4.], [4., 4.]]);
    let mut document = Document::new([posed(rest.clone(), bow_tie)]);
    let id = document.shapes()[0].id();
    let mut scene = Scene::following(&document);
    scene.show_pose(id, 1);
    document.retriangulate(id, Quality::Delaunay);
    scene.follow(&document);
    scene.keep_in(&mut document);
    assert!(scene[id].refusal().is_some());
    assert!(tiles(
        &rest,
        &document[id].source.topology().unwrap().kept.to_vec()
    ));
}

#[test]
fn a_blend_is_shown_between_the_rest_and_the_pose_and_is_no_edit() {
    let rest = Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
    let shape = posed(
        rest.clone(),
        points(&[[0., 0.], [8., 0.], [8., 4.], [0., 4.]]),
    );
    let document = Document::new([shape.clone()]);
    let id = document.shapes()[0].id();
    let mut scene = Scene::following(&document);
    for share in [0.0, 0.25, 1.0] {
        scene.show_blend(id, share);
        assert_eq!(*scene[id].rings(), at_share(&shape, share));
    }
    scene.show_pose(id, 0);
    assert_eq!(
        (scene[id].rings(), document.has_open_edits()),
        (&rest, false)
    );
}

#[test]
fn the_kernel_is_where_a_move_leaves_a_locked_mesh_good() {
    let mut rng = Rng::with_seed(settings::seed());
    for _ in 0..settings::rounds(300) {
        let mesh = LiveMesh::locked(
            random::valid_rings(&mut rng, 12, 40),
            Vec::new(),
            Quality::Delaunay,
        );
        let vertex = rng.u32(..mesh.rings().points().len() as u32);
        let window = Bounds::between(Point::new(-40., -40.), Point::new(50., 50.));
        let pieces = kernel(mesh.rings(), mesh.triangles(), vertex, window);
        for _ in 0..20 {
            let mut moved = mesh.clone();
            let to =
                mesh.rings().point(vertex) + Point::new(rng.f64() - 0.5, rng.f64() - 0.5) * 12.0;
            drop(moved.move_vertices(&[(vertex, to)]));
            let is_shaded = pieces.iter().any(|piece| oracle::winding(piece, to) != 0);
            assert_eq!(
                is_shaded,
                moved.refusal().is_none(),
                "{vertex} to {to} in {:?}",
                mesh.rings()
            );
        }
    }
}

#[test]
fn poses_follow_new_points_survive_saving_and_merge_by_name() {
    let rest = Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
    let shape = posed(
        rest.clone(),
        points(&[[0., 0.], [8., 0.], [8., 4.], [0., 4.]]),
    );
    let mut document = Document::new([shape.clone()]);
    let id = document.shapes()[0].id();
    document.splice(id, &Splice::insert(&rest, 0, Point::new(1., 0.)));
    assert_eq!(document[id].poses()[0].points[1], Point::new(2., 0.));
    document.splice(id, &Splice::remove(&document[id].rings(), [4]));
    let mut shapes = vec![document[id].to_shape()];
    assert_eq!(
        shapes[0].rings().points(),
        points(&[[0., 0.], [1., 0.], [4., 0.], [4., 4.]])
    );
    document.abort();
    assert_eq!(document.shapes().to_vec()[0].poses(), shape.poses());

    let mut text = Vec::new();
    shapes_file::write(&mut text, &shapes, &Extras::new(), None).unwrap();
    assert_eq!(
        read(str::from_utf8(&text).unwrap(), "").unwrap().shapes,
        shapes
    );

    shapes.extend([Shape::polygon("still", rest), shape]);
    let settings = Settings {
        merge: true,
        extrude: Some(1.0),
        ..Settings::default()
    };
    let solid = Export::of(&shapes, &settings)
        .unwrap()
        .batches
        .remove(0)
        .solid;
    let volume = |positions: &[[f64; 3]]| -> f64 {
        let prism = |corners: [[f64; 3]; 3]| {
            signed_area(&corners.map(|[x, y, _]| Point::new(x, y))) * corners[0][2]
        };
        solid
            .triangles
            .iter()
            .map(|triangle| prism(triangle.map(|vertex| positions[vertex as usize])))
            .sum()
    };
    assert_eq!(
        (
            solid.targets.len(),
            volume(&solid.positions),
            volume(&solid.targets[0].positions)
        ),
        (1, 40., 64.)
    );
}

#[test]
fn undo_and_redo_give_the_same_poses_whichever_is_shown_meanwhile() {
    let mut rng = Rng::with_seed(settings::seed());
    for _ in 0..settings::rounds(200) {
        let rest = random::valid_rings(&mut rng, 12, 40);
        let mut document = Document::new([posed(rest.clone(), rest.points().to_vec())]);
        let mut scene = Scene::following(&document);
        let id = document.shapes()[0].id();
        let contents = |document: &Document| {
            document
                .shapes()
                .to_vec()
                .pop()
                .map(|shape| (shape.rings().into_owned(), shape.poses().to_vec()))
        };
        let mut states = std::collections::HashMap::from([(0, contents(&document))]);
        for _ in 0..60 {
            let vertex = rng.u32(..document[id].rings().points().len() as u32);
            let near = document[id].rings().point(vertex)
                + Point::new(rng.f64() - 0.5, rng.f64() - 0.5) * 8.0;
            match rng.u8(..12) {
                0..2 => document.move_vertices(id, &[(vertex, near)]),
                2 => document.splice_in_pose(
                    id,
                    scene[id].shown_pose(),
                    &Splice::insert(scene[id].rings(), vertex, near),
                ),
                3 => document.retriangulate(id, Quality::Delaunay),
                4..8 => {
                    if rng.bool() {
                        document.undo()
                    } else {
                        document.redo()
                    };
                    scene.rewind(&document);
                }
                _ => scene.show_pose(id, rng.usize(..2)),
            }
            scene.follow(&document);
            scene.keep_in(&mut document);
            document.commit("Edit").unwrap();
            assert_eq!(
                *states
                    .entry(document.state())
                    .or_insert(contents(&document)),
                contents(&document)
            );
            let afresh = LiveMesh::locked(
                scene[id].rings().clone(),
                scene[id].mesh().unwrap().index_buffer().to_vec(),
                Quality::Delaunay,
            );
            assert_eq!(scene[id].refusal(), afresh.refusal());
        }
    }
}

#[test]
fn a_posed_shape_clips_at_rest_even_while_it_shows_a_pose_that_folds() {
    let square = |side: f64| Rings::new([[[0., 0.], [side, 0.], [side, side], [0., side]]]);
    let flipped = points(&[[0., 0.], [4., 0.], [4., -4.], [0., -4.]]);
    let shapes = [
        posed(square(4.0), flipped),
        Shape::polygon("Ground", square(9.0)),
    ];
    let mut document = Document::new([Shape::group("Clip", GroupKind::Clip, shapes)]);
    let mut scene = Scene::following(&document);
    let [clip, ground] = [1, 2].map(|position| scene.shapes()[position].id());
    scene.show_pose(clip, 1);
    document.move_vertices(ground, &[(2, Point::new(10.0, 10.0))]);
    scene.follow(&document);
    assert!(scene[clip].refusal().is_some());
    let fill = &scene[ground].meshes().as_ref().unwrap().fills[0];
    assert_eq!(
        Bounds::of(fill.positions.iter().copied()).max,
        Point::new(4.0, 4.0)
    );
}

#[test]
fn neither_a_stroke_nor_polar_uvs_can_follow_poses() {
    let rest = Rings::new([[[0., 0.], [4., 0.], [0., 4.]]]);
    let stroke = Some(Stroke {
        color: Color::WHITE,
        geometry: StrokeGeometry::new(1.0),
    });
    for style in [
        Style {
            stroke,
            ..Style::default()
        },
        Style {
            uv: UvMode::Polar,
            ..Style::default()
        },
    ] {
        let mut shape = posed(rest.clone(), rest.points().to_vec());
        shape.details.style = style;
        assert!(matches!(
            shape.meshes(),
            Err(shapewright::scene::MeshError::Poses)
        ));
    }
}
