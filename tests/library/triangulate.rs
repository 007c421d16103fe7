//! Triangulating and refusing.

use fastrand::Rng;
use shapewright::geometry::*;
use shapewright::mesh::{Circle, IndexType, Mesh};

use crate::families::{FAMILIES, generate};
use crate::{oracle, random};

fn check(rings: &Rings) -> bool {
    match triangulate(rings, Quality::Fast) {
        Ok(fast) => {
            assert_eq!(oracle::faults(rings).0, [].into(), "accepted {rings:?}");
            oracle::assert_right_mesh(rings, &fast.triangles);
            assert_eq!(certify(rings, &fast.triangles), Ok(()));
            let fat = triangulate(rings, Quality::Delaunay).unwrap().triangles;
            oracle::assert_right_mesh(rings, &fat);
            oracle::assert_delaunay(rings, &fat);
            true
        }
        Err(refusal) => {
            oracle::assert_true_refusal(rings, &refusal);
            assert_eq!(Mesh::polygon(rings, Quality::Fast), Err(refusal));
            false
        }
    }
}

#[test]
fn arbitrary_grid_rings_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(random::seed());
    let mut valid = 0;
    for _ in 0..random::rounds(8000) {
        let rings = random::any_rings(&mut rng);
        valid += random::disguises(&mut rng, &rings)
            .iter()
            .filter(|rings| check(rings))
            .count();
    }
    assert!(valid > random::rounds(1000));
}

#[test]
fn valid_polygons_and_those_one_edit_away_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(random::seed());
    let mut swept = 0;
    for round in 0..random::rounds(120) {
        let size = rng.i32(6..24);
        let rings = random::valid_rings(&mut rng, size, if round % 3 == 0 { 400 } else { 60 });
        swept += usize::from(
            triangulate(&rings, Quality::Fast).unwrap().triangulator == Triangulator::Sweep,
        );
        for rings in &random::disguises(&mut rng, &rings) {
            check(rings);
        }
        for _ in 0..60 {
            check(&random::mutated(&mut rng, &rings, size));
        }
    }
    assert!(
        (random::rounds(15)..random::rounds(100)).contains(&swept),
        "both triangulators should get their share: {swept}"
    );
}

#[test]
fn every_family_triangulates_at_both_qualities() {
    let mut rng = Rng::with_seed(random::seed());
    for (name, family) in FAMILIES {
        for points in [100, 1500, 12_000].repeat(random::rounds(1)) {
            let rings = generate(family, points, rng.u64(..));
            oracle::assert_right_mesh(
                &rings,
                &triangulate(&rings, Quality::Fast).expect(name).triangles,
            );
            let fat = triangulate(&rings, Quality::Delaunay)
                .expect(name)
                .triangles;
            oracle::assert_right_mesh(&rings, &fat);
            oracle::assert_delaunay(&rings, &fat);
        }
    }
}

#[test]
fn delaunay_forces_long_edges_through_a_smooth_outline() {
    let mut rng = Rng::with_seed(random::seed());
    let mut rings = generate(FAMILIES[0].1, 8000, rng.u64(..));
    for vertex in (0..8000).step_by(97) {
        rings.points_mut()[vertex] = rings.points()[vertex] * (0.5 + rng.f64());
    }
    rings.push([[-90.0, -1.0], [90.0, 0.0], [-90.0, 1.0]]);
    let fat = triangulate(&rings, Quality::Delaunay).unwrap().triangles;
    oracle::assert_right_mesh(&rings, &fat);
    oracle::assert_delaunay(&rings, &fat);
}

const SQUARE: &[[f64; 2]] = &[[0., 0.], [8., 0.], [8., 8.], [0., 8.]];

fn faults_of(rings: &[&[[f64; 2]]]) -> Vec<Fault> {
    triangulate(
        &Rings::new(rings.iter().map(|ring| ring.iter().copied())),
        Quality::Fast,
    )
    .unwrap_err()
    .faults
}

#[test]
fn one_cause_gives_one_fault() {
    let cases: [(&str, &[&[[f64; 2]]]); 16] = [
        ("too-few-points", &[]),
        ("too-few-points", &[SQUARE, &[[-1., 4.], [9., 4.]]]),
        (
            "bad-coordinate",
            &[SQUARE, &[[-1., 4.], [9., 4.], [f64::NAN, 5.]]],
        ),
        (
            "bad-coordinate",
            &[
                &[[0., 1e-41], [8., 0.], [8., 8.]],
                &[[20., 0.], [21., 0.], [20., 1.]],
            ],
        ),
        (
            "repeated-point",
            &[&[[0., 0.], [8., 0.], [8., 0.], [8., 8.]]],
        ),
        ("spike", &[&[[0., 0.], [9., 0.], [8., 0.], [8., 8.]]]),
        (
            "spike",
            &[&[
                [0., 0.],
                [8., 0.],
                [9., -1.],
                [12., 0.],
                [9., -1.],
                [8., 0.],
                [8., 8.],
            ]],
        ),
        ("zero-area", &[&[[0., 0.], [4., 4.], [8., 8.], [2., 2.]]]),
        ("zero-area", &[&[[1., 1.], [1., 1.], [1., 1.]]]),
        ("crossing", &[&[[0., 0.], [2., 2.], [2., 0.], [0., 2.]]]),
        ("touching", &[SQUARE, &[[4., 0.], [5., 2.], [3., 2.]]]),
        ("touching", &[SQUARE, &[[0., 0.], [2., 1.], [1., 2.]]]),
        ("touching", &[SQUARE, &[[2., 0.], [5., 0.], [3., 2.]]]),
        ("touching", &[SQUARE, SQUARE]),
        (
            "hole-outside",
            &[SQUARE, &[[10., 0.], [12., 0.], [10., 2.]]],
        ),
        (
            "hole-in-hole",
            &[
                SQUARE,
                &[[2., 2.], [3., 2.], [2., 3.]],
                &[[1., 1.], [6., 1.], [1., 6.]],
            ],
        ),
    ];
    for (kind, rings) in cases {
        assert_eq!(
            faults_of(rings).iter().map(Fault::kind).collect::<Vec<_>>(),
            [kind],
            "{rings:?}"
        );
    }
}

#[test]
fn a_message_says_what_where_and_what_to_do() {
    let faults = faults_of(&[
        &[[0., 0.], [4., 0.], [8., 0.], [8., 8.], [0., 8.]],
        &[[7., 2.5], [9., 3.5], [7., 6.]],
    ]);
    assert_eq!(
        faults[0].to_string(),
        "Edge 2 of the outline crosses edge 0 of ring 1 (a hole) at (8, 3). Move either edge, or repair the shape."
    );
}

#[test]
fn a_list_of_faults_is_cut_short_only_past_a_thousand() {
    for (strays, truncated) in [(1000, false), (1001, true)] {
        let mut rings = Rings::new([SQUARE.iter().copied()]);
        for x in (0..strays).map(|n| f64::from(10 + 2 * n)) {
            rings.push([[x, 0.], [x + 1., 0.], [x, 1.]]);
        }
        let refusal = validate(&rings).unwrap_err();
        assert_eq!((refusal.faults.len(), refusal.truncated), (1000, truncated));
    }
    let mut rng = Rng::with_seed(random::seed());
    let scribble =
        validate(&Rings::new([(0..20_000).map(|_| [rng.f64(), rng.f64()])])).unwrap_err();
    assert_eq!((scribble.faults.len(), scribble.truncated), (1000, true));
}

#[test]
fn the_certificate_rejects_wrong_buffers() {
    let rings = Rings::new([[[0., 0.], [4., 0.], [8., 0.], [8., 8.], [0., 8.]]]);
    assert_eq!(certify(&rings, &[[0, 2, 3], [0, 3, 4]]), Ok(()));
    assert_eq!(
        certify(&rings, &[[0, 2, 3], [0, 4, 3]]),
        Err(CertificateError::Folded(1))
    );
    assert_eq!(
        certify(&rings, &[[0, 2, 3], [0, 3, 5]]),
        Err(CertificateError::NoSuchVertex(1))
    );
    assert_eq!(certify(&rings, &[]), Err(CertificateError::MissingEdge(0)));
    let doubled = [[0, 2, 3], [0, 3, 4], [0, 2, 4], [2, 3, 4]];
    for wrong in [
        &[[0, 2, 3]][..],
        &[[0, 1, 3], [1, 2, 3], [0, 3, 4]],
        &doubled,
    ] {
        assert!(
            matches!(certify(&rings, wrong), Err(CertificateError::StrayEdge(..))),
            "{wrong:?}"
        );
    }
}

#[test]
fn a_circle_is_a_centre_and_a_rim() {
    let mesh = Circle {
        center: Point::new(10., 20.),
        radius: 2.,
        segments: 4,
    }
    .mesh()
    .unwrap();
    assert_eq!(
        mesh.positions,
        [[10., 20.], [12., 20.], [10., 22.], [8., 20.], [10., 18.]].map(Point::from)
    );
    assert_eq!(
        mesh.uvs,
        [[0.5, 0.5], [1., 0.5], [0.5, 1.], [0., 0.5], [0.5, 0.]].map(Point::from)
    );
    assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]]);
    let index_type = |segments| {
        Circle {
            segments,
            ..Circle::default()
        }
        .mesh()
        .unwrap()
        .index_type()
    };
    assert_eq!(
        [index_type(65_534), index_type(65_535)],
        [IndexType::U16, IndexType::U32]
    );
}

#[test]
fn a_circle_that_cannot_be_built_is_refused() {
    let kind = |circle: Circle| circle.mesh().unwrap_err().faults[0].kind();
    assert_eq!(
        kind(Circle {
            segments: 2,
            ..Circle::default()
        }),
        "too-few-points"
    );
    assert_eq!(
        kind(Circle {
            radius: -1.,
            ..Circle::default()
        }),
        "zero-area"
    );
    assert_eq!(
        kind(Circle {
            radius: f64::NAN,
            ..Circle::default()
        }),
        "bad-coordinate"
    );
    assert_eq!(
        kind(Circle {
            center: Point::new(1e17, 1e17),
            ..Circle::default()
        }),
        "zero-area"
    );
}
