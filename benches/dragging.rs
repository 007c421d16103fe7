//! The steps of a vertex drag, each fully validated, beside the triangulation that other editors would run.

use std::f64::consts::TAU;

use fastrand::Rng;
use shapewright::geometry::{Point, Quality, Rings};
use shapewright::mesh::{LiveMesh, Outcome};

use crate::families::generate;
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::{once, percentile};
use crate::{Options, faults, peers};

const DRAGS: usize = 100;
const STEPS: u32 = 20;

#[derive(Clone, Copy)]
enum Reach {
    ThreeEdges,
    TenthOfTheShape,
}

/// The time and the outcome of every step of some drags of random vertices in random directions.
fn steps(rings: Rings, quality: Quality, reach: Reach, seed: u64) -> Vec<(f64, Outcome)> {
    let mut live = LiveMesh::new(rings, quality);
    let mut rng = Rng::with_seed(seed);
    let mut steps = Vec::new();
    for _ in 0..DRAGS {
        let vertex = rng.u32(..live.rings().points().len() as u32);
        let [from, next] = live.rings().edge(vertex);
        let length = match reach {
            Reach::ThreeEdges => 3.0 * from.distance(next),
            Reach::TenthOfTheShape => live.bounds().extent() / 10.0,
        };
        let (sin, cos) = (TAU * rng.f64()).sin_cos();
        let mut drag = live.move_vertices(&[]);
        for step in 1..=STEPS {
            let to = from + Point::new(cos, sin) * (length * f64::from(step) / f64::from(STEPS));
            let time = once(|| {
                (
                    drag.absorb(live.move_vertices(&[(vertex, to)])),
                    live.take_changes(),
                )
            });
            steps.push((time, live.outcome()));
        }
        live.revert(drag);
    }
    steps
}

fn at_share(steps: &[(f64, Outcome)], share: f64) -> f64 {
    percentile(
        &mut steps.iter().map(|step| step.0).collect::<Vec<_>>(),
        share,
    )
}

pub fn run(options: &Options, board: &mut Scoreboard) {
    beside_the_peer(options, board);
    growth(options, board);
}

fn beside_the_peer(options: &Options, board: &mut Scoreboard) {
    let columns = [
        "drag",
        "median",
        "99th",
        "peer",
        "× median",
        "× 99th",
        "% kept",
        "% mended",
        "% rebuilt",
        "% refused",
    ];
    scoreboard::heading("One drag step at 100,000 points (µs)", columns);
    let mut medians = Vec::new();
    let mut tails = Vec::new();
    for (name, family) in options.families() {
        let rings = generate(family, 100_000, options.seed);
        let peer = (peers::FASTEST.time)(std::slice::from_ref(&rings));
        for (quality, mesh) in [(Quality::Fast, ""), (Quality::Delaunay, ", Delaunay")] {
            for (reach, how) in [(Reach::ThreeEdges, "near"), (Reach::TenthOfTheShape, "far")] {
                let steps = steps(rings.clone(), quality, reach, options.seed);
                let case = format!("{name} {how}{mesh}");
                let [median, tail] = [0.5, 0.99].map(|share| at_share(&steps, share));
                let share = |outcome| {
                    100.0 * steps.iter().filter(|s| s.1 == outcome).count() as f64
                        / steps.len() as f64
                };
                let shares = [
                    Outcome::Kept,
                    Outcome::Mended,
                    Outcome::Rebuilt,
                    Outcome::Refused,
                ]
                .map(share);
                let times = [
                    1e6 * median,
                    1e6 * tail,
                    1e6 * peer,
                    peer / median,
                    peer / tail,
                ];
                scoreboard::figures(&case, times.into_iter().chain(shares));
                medians.push((peer / median, case.clone()));
                tails.push((peer / tail, case));
            }
        }
    }
    for (what, least, cases) in [
        ("median", 500.0, &medians),
        ("99th percentile", 10.0, &tails),
    ] {
        let what = format!("drag step, {what}: times faster than the best peer");
        board.mean(&what, Target::AtLeast(least), cases);
        board.worst(&what, Target::AtLeast(least), cases);
    }
}

fn growth(options: &Options, board: &mut Scoreboard) {
    let sizes = [1000, options.most_points];
    let columns = [
        "shape",
        "1,000 points",
        "largest",
        "1,000 points, refused",
        "largest, refused",
    ];
    scoreboard::heading("The median step of a near drag, by size (µs)", columns);
    let mut valid = Vec::new();
    let mut refused = Vec::new();
    for (name, family) in options.families() {
        let shapes = sizes.map(|size| generate(family, size, options.seed));
        let median = |rings| {
            at_share(
                &steps(rings, Quality::Fast, Reach::ThreeEdges, options.seed),
                0.5,
            )
        };
        let twist = |rings| faults::twisted(rings, 10, &mut Rng::with_seed(options.seed));
        let [small_refused, large_refused] = shapes.each_ref().map(|rings| median(twist(rings)));
        let [small, large] = shapes.map(median);
        scoreboard::figures(
            name,
            [small, large, small_refused, large_refused].map(|time| 1e6 * time),
        );
        valid.push((large / small, name.to_owned()));
        refused.push((large_refused / small_refused, name.to_owned()));
    }
    board.mean(
        &format!("drag step: growth from 1,000 to {} points", sizes[1]),
        Target::AtMost(5.0),
        &valid,
    );
    board.mean(
        "drag step: the same growth with ten faults elsewhere",
        Target::AtMost(5.0),
        &refused,
    );
}
