//! Dragging, inserting, deleting and undoing, with the mesh certified after every step.

use fastrand::Rng;
use shapewright::geometry::*;
use shapewright::mesh::{LiveMesh, Outcome, Statistics};

use crate::families::{FAMILIES, generate};
use crate::{oracle, random};

/// A copy of the buffers that hears only of the reported changes, as a GPU would.
#[derive(Default)]
struct Mirror {
    points: Vec<Point>,
    triangles: Vec<Triangle>,
}

impl Mirror {
    fn check(&mut self, live: &mut LiveMesh) {
        let changes = live.take_changes();
        let rings = live.rings();
        let buffer = live.index_buffer();
        if changes.renumbered {
            *self = Self {
                points: rings.points().to_vec(),
                triangles: buffer.to_vec(),
            };
        }
        for vertex in changes.vertices.into_iter().flatten() {
            self.points[vertex as usize] = rings.point(vertex);
        }
        self.triangles.resize(buffer.len(), [0; 3]);
        for slot in changes
            .triangles
            .into_iter()
            .flatten()
            .map(|slot| slot as usize)
            .filter(|&s| s < buffer.len())
        {
            self.triangles[slot] = buffer[slot];
        }
        assert!(
            self.points == rings.points() && self.triangles == buffer,
            "a change went unreported"
        );

        assert_eq!(live.bounds(), rings.bounds());
        match (validate(rings), live.refusal()) {
            (Ok(()), None) if live.outcome() == Outcome::Deferred => {
                assert!(live.triangles().is_empty());
            }
            (Ok(()), None) => {
                oracle::assert_right_mesh(rings, live.triangles());
                let kept = live.statistics().unwrap();
                let fresh = Statistics::of(rings.points(), live.triangles());
                assert!((kept.area - fresh.area).abs() <= 1e-9 * fresh.area);
                assert_eq!(kept.smallest_angle(), fresh.smallest_angle());
            }
            (Err(fresh), Some(kept)) if fresh.truncated => {
                assert!(kept.truncated && kept.faults.len() == MAX_FAULTS);
            }
            (fresh, kept) => assert_eq!(fresh.as_ref().err(), kept, "{rings:?}"),
        }
        assert_eq!(live.refusal().is_some(), live.outcome() == Outcome::Refused);
    }
}

fn snapshot(live: &LiveMesh) -> (Rings, Vec<Triangle>) {
    (live.rings().clone(), live.triangles().to_vec())
}

pub fn random_edit(rng: &mut Rng, live: &mut LiveMesh, unit: f64) -> shapewright::mesh::Revision {
    let rings = live.rings();
    let vertex = rng.u32(..rings.points().len() as u32);
    let reach = if rng.bool() { 1 } else { 5 };
    let offset =
        (random::grid_point(rng, 2 * reach) - Point::new(reach.into(), reach.into())) * unit;
    let shifted = |vertices: Vec<u32>| {
        vertices
            .into_iter()
            .map(|v| (v, rings.point(v) + offset))
            .collect::<Vec<_>>()
    };
    match rng.u8(..16) {
        0 => live.move_vertices(&shifted(rings.span(rings.ring_of(vertex)).collect())),
        1 => live.move_vertices(&shifted(vec![vertex, rings.next(vertex)])),
        2 => live.move_vertices(&shifted(
            (0..rings.points().len() as u32)
                .filter(|_| rng.u8(..8) == 0)
                .collect(),
        )),
        3 => {
            let [a, b] = rings.edge(vertex);
            live.splice(&Splice::insert(
                rings,
                vertex,
                a + (b - a) * [0.5, 0.3][rng.usize(..2)],
            ))
        }
        4 if rings.ring(0).len() > 3 => live.splice(&Splice::remove(rings, [vertex])),
        5 if rings.ring_of(vertex) > 0 => {
            live.splice(&Splice::remove(rings, rings.span(rings.ring_of(vertex))))
        }
        _ => live.move_vertices(&shifted(vec![vertex])),
    }
}

#[test]
fn random_edits_keep_a_right_mesh_or_a_true_refusal_and_undo_exactly() {
    let mut rng = Rng::with_seed(random::seed());
    let mut seen = [0; 5];
    for round in 0..random::rounds(150) {
        let size = rng.i32(6..20);
        let rings = random::valid_rings(&mut rng, size, 80);
        let rings = random::disguises(&mut rng, &rings)[[0, 0, 2, 5][round % 4]].clone();
        let mut live = LiveMesh::new(rings, [Quality::Fast, Quality::Delaunay][round % 2]);
        let mut mirror = Mirror::default();
        let mut history = Vec::new();
        for _ in 0..150 {
            let before = snapshot(&live);
            history.push((
                before,
                random_edit(&mut rng, &mut live, if round % 4 == 3 { 0.1 } else { 1.0 }),
            ));
            mirror.check(&mut live);
            seen[live.outcome() as usize] += 1;
            while live.refusal().is_some() && rng.u8(..4) > 0 {
                let Some((before, revision)) = history.pop() else {
                    break;
                };
                live.revert(revision);
                mirror.check(&mut live);
                assert_eq!(snapshot(&live), before);
            }
        }
        for _ in ["undo", "redo"] {
            for (wanted, revision) in std::mem::take(&mut history).into_iter().rev() {
                history.push((snapshot(&live), live.revert(revision)));
                mirror.check(&mut live);
                assert_eq!(snapshot(&live), wanted);
            }
        }
    }
    let [kept, mended, rebuilt, refused, _] = seen;
    assert!(
        kept.min(mended).min(refused) > random::rounds(2000) && rebuilt < mended / 5,
        "{seen:?}"
    );
}

#[test]
fn a_whole_drag_joins_into_one_revision_in_every_family() {
    let mut rng = Rng::with_seed(random::seed());
    for (name, family) in FAMILIES {
        let mut live = LiveMesh::new(generate(family, 1500, rng.u64(..)), Quality::Fast);
        let mut mirror = Mirror::default();
        let start = snapshot(&live);
        for drag in 0..random::rounds(12) {
            let vertex = rng.u32(..start.0.points().len() as u32);
            let reach = live.bounds().extent() * if drag % 2 == 0 { 0.3 } else { 0.02 };
            let way = Point::new(rng.f64() - 0.5, rng.f64() - 0.5) * reach;
            let mut whole = live.move_vertices(&[]);
            for step in (1..=12).chain((1..12).rev()) {
                let later = live.move_vertices(&[(
                    vertex,
                    start.0.point(vertex) + way * (f64::from(step) / 12.0),
                )]);
                assert!(whole.absorb(later).is_none());
                mirror.check(&mut live);
                assert_ne!(live.outcome(), Outcome::Rebuilt, "{name}");
            }
            live.revert(whole);
            mirror.check(&mut live);
            assert!(snapshot(&live) == start, "{name}");
        }
    }
}

#[test]
fn a_list_that_was_cut_short_becomes_whole_again() {
    let mut live = LiveMesh::new(generate(FAMILIES[1].1, 20_000, 1), Quality::Fast);
    let mut mirror = Mirror::default();
    let home = live.rings().point(1);
    for (to, truncated) in [
        (Point::new(-300.0, 640.0), true),
        (home + Point::new(0.0, 40.0), false),
    ] {
        live.move_vertices(&[(1, to)]);
        mirror.check(&mut live);
        assert_eq!(live.refusal().unwrap().truncated, truncated);
    }
    live.move_vertices(&[(1, home)]);
    assert_eq!(live.outcome(), Outcome::Kept);
}

fn frame() -> LiveMesh {
    let outline = vec![[0., 0.], [10., 1.], [10., 10.], [0., 10.]];
    LiveMesh::new(
        Rings::new([outline, vec![[2., 4.], [2., 6.], [4., 5.]]]),
        Quality::Delaunay,
    )
}

#[test]
fn a_hole_carried_over_an_edge_in_one_step_is_outside_and_comes_back_with_its_buffer() {
    let mut live = frame();
    let (rings, triangles) = snapshot(&live);
    let hole = |shift: f64| {
        rings
            .span(1)
            .map(|v| (v, rings.point(v) + Point::new(shift, 0.0)))
            .collect::<Vec<_>>()
    };
    live.move_vertices(&hole(20.0));
    assert_eq!(
        live.refusal().unwrap().faults,
        [Fault::HoleOutside { ring: 1 }]
    );
    assert!(live.triangles().is_empty());
    live.move_vertices(&hole(0.1));
    assert_eq!(
        (live.outcome(), live.triangles()),
        (Outcome::Kept, &triangles[..])
    );
}

#[test]
fn a_point_inserted_on_a_slanted_edge_leaves_no_sliver() {
    for quality in [Quality::Fast, Quality::Delaunay] {
        for share in 1..20 {
            let mut live = LiveMesh::new(frame().rings().clone(), quality);
            let point = Point::new(10.0, 1.0) * (f64::from(share) / 20.1);
            live.splice(&Splice::insert(live.rings(), 0, point));
            assert_ne!(live.outcome(), Outcome::Rebuilt);
            assert!(live.statistics().unwrap().smallest_angle() > 1.0, "{share}");
        }
    }
}

#[test]
fn a_vertex_joins_and_leaves_the_mesh_as_it_leaves_and_joins_a_line() {
    let mut live = frame();
    live.splice(&Splice::insert(live.rings(), 1, Point::new(10.0, 5.0)));
    assert_eq!(
        (live.outcome(), live.is_unused(2), live.triangles().len()),
        (Outcome::Kept, true, 7)
    );
    live.move_vertices(&[(3, Point::new(11.0, 10.0))]);
    assert_eq!(
        (live.outcome(), live.is_unused(2), live.triangles().len()),
        (Outcome::Mended, false, 8)
    );
    live.move_vertices(&[(3, Point::new(10.0, 11.0))]);
    assert_eq!(
        (live.outcome(), live.is_unused(2), live.triangles().len()),
        (Outcome::Mended, true, 7)
    );
}

#[test]
fn a_bad_coordinate_is_refused_and_forgiven() {
    let mut live = frame();
    for bad in [f64::NAN, f64::NEG_INFINITY, -1e300, 1e-300] {
        live.move_vertices(&[(2, Point::new(bad, 10.0))]);
        assert_eq!(live.refusal().unwrap().faults[0].kind(), "bad-coordinate");
        live.move_vertices(&[(2, Point::new(10.0, 10.0))]);
        assert_eq!(live.outcome(), Outcome::Kept);
    }
}

#[test]
fn a_deferred_rebuild_waits_for_its_triangles_and_still_undoes() {
    let mut live = frame();
    let mut mirror = Mirror::default();
    let start = snapshot(&live);
    live.defer_rebuilds_above(3);
    let first = live.retriangulate(Quality::Fast);
    let second = live.move_vertices(&[(4, Point::new(1.0, 1.0))]);
    assert_eq!(live.outcome(), Outcome::Deferred);
    live.install(triangulate(live.rings(), Quality::Fast).unwrap());
    assert_eq!(live.triangles().len(), 7);
    for revision in [second, first] {
        mirror.check(&mut live);
        live.revert(revision);
    }
    assert_eq!(snapshot(&live), start);
}
