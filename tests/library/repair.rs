//! Repairing, fixing one fault, and reducing.

use fastrand::Rng;
use shapewright::geometry::*;

use crate::families::{FAMILIES, generate};
use crate::{oracle, random, settings};

const SQUARE: &[[f64; 2]] = &[[0., 0.], [8., 0.], [8., 8.], [0., 8.]];

fn shape(rings: &[&[[f64; 2]]]) -> Rings {
    Rings::new(rings.iter().map(|ring| ring.iter().copied()))
}

fn area(shapes: &[Rings]) -> f64 {
    let of_rings = shapes.iter().flat_map(|shape| shape.iter().enumerate());
    of_rings
        .map(|(number, ring)| signed_area(ring).abs() * if number == 0 { 1.0 } else { -1.0 })
        .sum()
}

fn repaired(rings: &Rings, rule: FillRule) -> Repair {
    let repair = repair(rings, rule).unwrap();
    for shape in &repair.shapes {
        assert_eq!(validate(shape), Ok(()), "{rule:?} {rings:?}");
    }
    repair
}

#[test]
fn any_rings_repair_to_valid_shapes_of_the_right_area() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(1500) {
        let plain = random::any_rings(&mut rng);
        for (disguise, rings) in random::disguises(&mut rng, &plain).iter().enumerate() {
            let outline = Rings::new([rings.ring(0).iter().copied()]);
            let cases = [(rings, FillRule::EvenOdd), (&outline, FillRule::NonZero)];
            for (rings, rule) in cases {
                let Repair { shapes, partings } = repaired(rings, rule);
                let extent = rings.bounds().extent();
                let wanted = oracle::filled_area(rings, rule == FillRule::EvenOdd);
                // The last disguises leave only a few digits for the shape itself.
                let slack = extent
                    * (extent * [1e-9, 1e-9, 1e-9, 1.0, 1e-9, 1e-4][disguise]
                        + 2.0 * partings.iter().sum::<f64>());
                assert!(
                    (area(&shapes) - wanted).abs() <= slack,
                    "{} for {wanted}: {rule:?} {rings:?}",
                    area(&shapes)
                );
            }
            let shapes = repaired(rings, FillRule::NonZero).shapes;
            assert!(validate(rings).is_err() || shapes == [rings.clone()]);
            assert!(
                disguise > 1
                    || shapes
                        .iter()
                        .all(|shape| validate(&shape.rounded_to_f32()).is_ok()),
                "{rings:?}"
            );
        }
    }
}

#[test]
fn holes_are_cut_and_islands_and_strays_become_shapes() {
    let cases: [(usize, f64, &[&[_]]); 9] = [
        (
            1,
            57.,
            &[
                SQUARE,
                &[[1., 1.], [3., 1.], [3., 3.], [1., 3.]],
                &[[2., 2.], [2., 4.], [4., 4.], [4., 2.]],
            ],
        ),
        (1, 62., &[SQUARE, &[[7., 1.], [9., 1.], [9., 3.], [7., 3.]]]),
        (2, 66., &[SQUARE, &[[8., 0.], [10., 0.], [8., 2.]]]),
        (
            2,
            65.5,
            &[
                SQUARE,
                &[[10., 0.], [12., 0.], [10., 2.]],
                &[[10.25, 0.25], [11.25, 0.25], [10.25, 1.25]],
            ],
        ),
        (
            2,
            52.,
            &[
                SQUARE,
                &[[2., 2.], [3., 2.], [2., 3.]],
                &[[1., 1.], [6., 1.], [1., 6.]],
            ],
        ),
        (
            2,
            53.5,
            &[
                SQUARE,
                &[[1., 1.], [3., 1.], [1., 3.]],
                &[[1., 1.], [6., 1.], [1., 6.]],
            ],
        ),
        (
            1,
            62.,
            &[
                SQUARE,
                &[[1., 1.], [3., 1.], [1., 3.]],
                &[[1., 1.], [1., 3.], [3., 1.]],
            ],
        ),
        (4, 32., &[SQUARE, &[[4., 0.], [8., 4.], [4., 8.], [0., 4.]]]),
        (0, 0., &[SQUARE, SQUARE]),
    ];
    for (count, wanted, rings) in cases {
        let shapes = repaired(&shape(rings), FillRule::NonZero).shapes;
        assert_eq!((shapes.len(), area(&shapes)), (count, wanted), "{rings:?}");
    }
}

#[test]
fn a_contact_is_parted_by_just_enough_and_other_points_stay_exact() {
    let rings = shape(&[
        &[[1e-17, 0.1], [3., 0.4], [3., 3.], [0., 3.]],
        &[[1., 0.2], [1.1, 1.], [0.9, 1.]],
    ]);
    let mut touching = rings.clone();
    touching.points_mut()[4].y = 0.2f64.next_down().next_down();
    let Repair { shapes, partings } = repaired(&touching, FillRule::NonZero);
    assert!(
        shapes.len() == 1 && partings.len() == 1 && partings[0] < 2e-6,
        "{partings:?}"
    );
    assert_eq!(validate(&shapes[0].rounded_to_f32()), Ok(()));
    assert!(
        rings
            .points()
            .iter()
            .enumerate()
            .all(|(vertex, point)| vertex == 4 || shapes[0].points().contains(point))
    );
}

#[test]
fn a_wild_spike_or_a_nan_does_not_cost_the_rest_its_precision() {
    let wild = shape(&[&[
        [0., 0.],
        [8., 0.],
        [1e29, 5.],
        [8., 0.],
        [f64::NAN, 1.],
        [8., 8.],
        [0., 8.],
    ]]);
    assert_eq!(
        repaired(&wild, FillRule::NonZero).shapes,
        [shape(&[SQUARE])]
    );
}

#[test]
fn a_hopeless_scribble_is_refused_not_ground_through() {
    let mut rng = Rng::with_seed(random::seed());
    assert_eq!(
        repair(
            &Rings::new([(0..20_000).map(|_| [rng.f64(), rng.f64()])]),
            FillRule::NonZero
        ),
        Err(TooTangled)
    );
}

#[test]
fn each_fix_is_the_smallest_edit() {
    let fixed = |fix: Fix, rings: &[&[[f64; 2]]]| {
        let rings = shape(rings);
        let shapes = fix
            .apply(&rings, &validate(&rings).unwrap_err().faults[0])
            .unwrap();
        assert!(
            shapes.iter().all(|shape| validate(shape).is_ok()),
            "{fix:?} {shapes:?}"
        );
        shapes
    };
    let bow_tie: &[[f64; 2]] = &[[0., 0.], [8., 8.], [8., 0.], [0., 8.]];
    let hole: &[[f64; 2]] = &[[6., 4.], [7., 3.], [7., 5.]];
    let stray: &[[f64; 2]] = &[[10., 0.], [12., 0.], [10., 2.]];
    for (fix, rings) in [
        (
            Fix::Merge,
            &[&[[0., 0.], [8., 0.], [8., 0.], [8., 8.], [0., 8.]][..]][..],
        ),
        (
            Fix::Cut,
            &[&[
                [0., 0.],
                [8., 0.],
                [9., -1.],
                [12., 0.],
                [9., -1.],
                [8., 0.],
                [8., 8.],
                [0., 8.],
            ]],
        ),
        (Fix::Untwist, &[bow_tie]),
        (Fix::Zero, &[&[[1e-50, 0.], [8., 0.], [8., 8.], [0., 8.]]]),
        (
            Fix::DeletePoint,
            &[&[[0., 0.], [8., 0.], [f64::NAN, 0.], [8., 8.], [0., 8.]]],
        ),
        (Fix::DeleteRing, &[SQUARE, &[[1., 1.], [2., 2.]]]),
    ] {
        assert_eq!(fixed(fix, rings), [shape(&[SQUARE])], "{fix:?}");
    }
    assert_eq!(
        fixed(Fix::Detach, &[SQUARE, stray, hole]),
        [shape(&[SQUARE, hole]), shape(&[stray])]
    );
    assert_eq!(
        fixed(Fix::Split, &[bow_tie, hole])
            .iter()
            .map(Rings::ring_count)
            .collect::<Vec<_>>(),
        [1, 2]
    );
    let parted = fixed(Fix::Part, &[SQUARE, &[[4., 0.], [5., 2.], [3., 2.]]]);
    assert!(parted[0].ring(0) == shape(&[SQUARE]).ring(0) && parted[0].point(4).y < 1e-5);
    assert_eq!(
        fixed(
            Fix::Resolve,
            &[
                SQUARE,
                &[[1., 1.], [3., 1.], [1., 3.]],
                &[[2., 0.5], [2., 4.], [4., 4.]],
                hole
            ]
        )[0]
        .ring_count(),
        3
    );
}

#[test]
fn fixing_the_first_fault_again_and_again_ends_with_none() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(1500) {
        let start = random::any_rings(&mut rng);
        let mut open = vec![start.clone()];
        let mut steps = 0;
        while let Some(rings) = open.pop() {
            let Err(refusal) = validate(&rings) else {
                continue;
            };
            let fault = &refusal.faults[rng.usize(..refusal.faults.len())];
            open.extend(
                rng.choice(Fix::offered_for(fault))
                    .unwrap()
                    .apply(&rings, fault)
                    .unwrap(),
            );
            steps += 1;
            assert!(steps < 200, "{start:?} {rings:?}");
        }
    }
}

#[test]
fn a_reduction_is_a_few_original_points_with_the_same_first_fault() {
    let mut rng = Rng::with_seed(random::seed());
    let large = FAMILIES.map(|(_, family)| {
        let mut rings = generate(family, 3000, 1);
        rings.points_mut().swap(1500, 1507);
        rings
    });
    for rings in (0..random::rounds(800))
        .map(|_| random::any_rings(&mut rng))
        .chain(large)
    {
        let Err(refusal) = validate(&rings) else {
            assert_eq!(reduce(&rings), None);
            continue;
        };
        let Reduced { rings: few, places } = reduce(&rings).unwrap();
        assert!(
            places.len() <= 12
                && places
                    .iter()
                    .map(|&place| rings.point(rings.number(place)))
                    .eq(few.points().iter().copied()),
            "{places:?}"
        );
        let is_same = |fault: &Fault| {
            (fault.kind(), fault.at()) == (refusal.faults[0].kind(), refusal.faults[0].at())
        };
        assert!(
            validate(&few).unwrap_err().faults.iter().any(is_same),
            "{rings:?}"
        );
    }
}

#[test]
fn an_edge_that_is_retraced_with_rounding_noise_is_one_edge() {
    let mut rng = Rng::with_seed(settings::seed());
    for _ in 0..settings::rounds(60) {
        let noise = 10f64.powi(-rng.i32(11..17));
        let is_staggered = rng.bool();
        let count = rng.u32(10..60);
        let mut retraced =
            |along: f64| Point::new(along + noise * rng.f64(), 0.37 * along + noise * rng.f64());
        let inset = |step: u32| {
            if is_staggered && step > 0 && step < 2 * count - 1 {
                0.4 * (0.618 * f64::from(step)).fract()
            } else {
                0.0
            }
        };
        let bundle: Vec<Point> = (0..2 * count)
            .map(|step| {
                retraced(if step % 2 == 0 {
                    inset(step)
                } else {
                    1.0 - inset(step)
                })
            })
            .collect();
        let shapes = repair(
            &Rings::new([bundle.into_iter().chain([Point::new(0.0, 1.0)])]),
            FillRule::NonZero,
        )
        .unwrap()
        .shapes;
        let area: f64 = shapes.iter().map(|shape| shape.signed_area().abs()).sum();
        assert!(
            (area - 0.5).abs() < 1e-6 && shapes.iter().all(|shape| validate(shape).is_ok()),
            "{area}"
        );
    }
}
