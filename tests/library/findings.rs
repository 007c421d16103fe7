//! Hazards, and audits of other programs' triangles.

use fastrand::Rng;
use shapewright::geometry::FindingKind::*;
use shapewright::geometry::*;

use crate::families::{FAMILIES, generate};
use crate::random;

fn hazards_of(rings: &Rings) -> Vec<Finding> {
    hazards(rings, &triangulate(rings, Quality::Fast).unwrap().triangles)
}

#[test]
fn a_near_miss_is_measured_and_closes_in_f32() {
    let dent = |gap: f64| Rings::new([[[0., 1.], [4., 1.], [4., 4.], [2., 1. + gap], [0., 4.]]]);
    let found = hazards_of(&dent(2f64.powi(-40)));
    assert_eq!(
        found.iter().map(|hazard| hazard.kind).collect::<Vec<_>>(),
        [F32Contact, NearMiss]
    );
    assert!(
        found[1]
            .message
            .starts_with("Point 3 of the outline is only 9.09e-13 from edge 0 of the outline"),
        "{found:?}"
    );
    assert_eq!(hazards_of(&dent(1e-3)), []);
}

#[test]
fn a_triangle_that_rounding_flattens_is_a_hazard() {
    let rings = Rings::new([[[0., 1.], [2., 1. - 1e-9], [4., 1.], [2., 4.]]]);
    assert_eq!(hazards(&rings, &[[0, 1, 2], [0, 2, 3]])[0].kind, F32Fold);
    assert_eq!(hazards(&rings, &[[0, 1, 3], [1, 2, 3]]), []);
}

#[test]
fn each_flaw_of_a_mesh_is_found_alone() {
    let rings = Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
    let positions = [
        rings.points(),
        &[[2., 2.], [6., 2.], [f64::NAN, 0.]].map(Point::from),
    ]
    .concat();
    let cases: [(&[Triangle], &[_], _); 9] = [
        (&[[0, 1, 2], [0, 2, 3]], &[], 16.),
        (&[[2, 1, 0], [3, 2, 0]], &[], 16.),
        (
            &[[0, 1, 4], [1, 2, 4], [2, 3, 4], [0, 3, 4]],
            &[(Flipped, 1)],
            16.,
        ),
        (&[[0, 1, 2], [0, 2, 3], [0, 4, 2]], &[(Flat, 1)], 16.),
        (&[[0, 1, 2], [0, 2, 3], [0, 1, 3]], &[(Overlap, 1)], 24.),
        (&[[0, 1, 2]], &[(Gap, 1)], 8.),
        (&[[0, 1, 2], [0, 2, 3], [1, 5, 2]], &[(Spill, 1)], 20.),
        (&[[0, 1, 4], [1, 2, 4], [0, 2, 3]], &[(TJunction, 1)], 16.),
        (
            &[[0, 1, 2], [0, 2, 3], [0, 1, 6]],
            &[(BadCoordinate, 1)],
            16.,
        ),
    ];
    for (triangles, counts, area) in cases {
        let found = audit(&positions, triangles, Some(&rings)).unwrap();
        assert_eq!(
            (found.counts, found.area, found.filled_area),
            (counts.iter().copied().collect(), area, Some(16.)),
            "{triangles:?}"
        );
    }
    let overlap = audit(&positions, cases[4].0, None).unwrap();
    assert!(
        overlap.findings[0]
            .message
            .starts_with("An area of 8 is covered more than once"),
        "{overlap:?}"
    );
    assert!(
        overlap
            .summary()
            .contains("Gaps and the area were not checked")
    );
}

#[test]
fn our_own_meshes_have_no_flaw_and_lose_a_triangle_to_a_gap() {
    let mut rng = Rng::with_seed(random::seed());
    let mut small = Vec::new();
    for _ in 0..random::rounds(40) {
        let rings = random::valid_rings(&mut rng, 12, 100);
        small.extend_from_slice(&random::disguises(&mut rng, &rings)[..2]);
    }
    for rings in small
        .into_iter()
        .chain(FAMILIES.map(|(_, family)| generate(family, 2000, 1)))
    {
        let triangles = triangulate(&rings, Quality::Delaunay).unwrap().triangles;
        assert_eq!(
            audit(rings.points(), &triangles, Some(&rings))
                .unwrap()
                .findings,
            [],
            "{rings:?}"
        );
        assert_eq!(
            audit(rings.points(), &triangles, None).unwrap().findings,
            [],
            "{rings:?}"
        );
        assert_eq!(
            audit(rings.points(), &triangles[1..], Some(&rings))
                .unwrap()
                .counts,
            [(Gap, 1)].into(),
            "{rings:?}"
        );
    }
}

#[test]
fn earcut_on_any_rings_is_audited_and_a_wrong_area_never_passes() {
    let mut rng = Rng::with_seed(random::seed());
    let mut flawed = 0;
    for round in 0..random::rounds(4000) {
        let rings = random::any_rings(&mut rng);
        let mut rings = random::disguises(&mut rng, &rings)[round % 6].clone();
        if round % 11 == 0 {
            let vertex = rng.usize(..rings.points().len());
            rings.points_mut()[vertex].x =
                [f64::NAN, f64::INFINITY, 1e300, -1e30, 1e-300][rng.usize(..5)];
        }
        let found = audit(rings.points(), &earcut(&rings).unwrap(), Some(&rings)).unwrap();
        let is_wrong = (found.area - found.filled_area.unwrap()).abs()
            > 1e-3 * rings.bounds().extent().powi(2);
        assert!(
            !is_wrong || round % 6 == 3 || !found.counts.is_empty(),
            "{rings:?}"
        );
        flawed += usize::from(is_wrong);
    }
    assert!(flawed > 1000);
}
