//! Validating and triangulating on one thread, beside the peers.

use shapewright::formats::files;
use shapewright::geometry::{Quality, Rings, triangulate};

use crate::Options;
use crate::families::generate;
use crate::peers::{self, Peer};
use crate::scoreboard::{self, Case, Scoreboard, Target};
use crate::timing::best_each;

/// A peer that would take longer than this sits a size out, unless it was the fastest of its kind at the last.
const PATIENCE: f64 = 2.0;

#[derive(Default)]
struct Ratios {
    over_checked: Vec<Case>,
    over_any: Vec<Case>,
    growth: Vec<Case>,
}

pub fn fast(options: &Options, board: &mut Scoreboard) {
    let ratios = race(
        options,
        "Validate and triangulate (ms)",
        Quality::Fast,
        &peers::FAST,
    );
    board.worst(
        "triangulate: times faster than the best checked peer",
        Target::AtLeast(2.0),
        &ratios.over_checked,
    );
    board.mean(
        "triangulate: times faster than the best checked peer",
        Target::AtLeast(3.5),
        &ratios.over_checked,
    );
    board.mean(
        "triangulate: times faster than the best peer of any kind",
        Target::AtLeast(1.3),
        &ratios.over_any,
    );
    board.worst(
        "triangulate: cost of ten times the points",
        Target::AtMost(20.0),
        &ratios.growth,
    );
}

pub fn delaunay(options: &Options, board: &mut Scoreboard) {
    let ratios = race(
        options,
        "Validate and triangulate, Delaunay (ms)",
        Quality::Delaunay,
        &peers::DELAUNAY,
    );
    board.mean(
        "Delaunay: times faster than the best checked peer",
        Target::AtLeast(2.0),
        &ratios.over_checked,
    );
    board.mean(
        "Delaunay: times faster than the best peer of any kind",
        Target::AtLeast(2.0),
        &ratios.over_any,
    );
    board.worst(
        "Delaunay: cost of ten times the points (quadratic is 100)",
        Target::AtMost(30.0),
        &ratios.growth,
    );
}

fn race(options: &Options, title: &str, quality: Quality, peers: &[Peer]) -> Ratios {
    let names = peers.iter().map(|peer| peer.name);
    scoreboard::heading(
        title,
        ["shape", "ours"]
            .into_iter()
            .chain(names)
            .chain(["× checked", "× any"]),
    );
    let mut ratios = Ratios::default();
    for (name, family) in options.families() {
        let mut entered = vec![true; peers.len()];
        let mut last = None::<(f64, f64, Vec<f64>)>;
        for size in (2..=6)
            .map(|power| 10usize.pow(power))
            .filter(|&size| size <= options.most_points)
        {
            // One small shape run again and again teaches the branch predictor its every turn, as no real use does.
            let seeds = (options.seed..).take((100_000 / size).max(1));
            let shapes: Vec<_> = seeds.map(|seed| generate(family, size, seed)).collect();
            let case = format!("{name} {size}");
            let (ours, theirs) = heat(&shapes, &case, quality, (peers, &entered), &mut ratios);
            let count = shapes[0].points().len() as f64;
            if let Some((old_count, old_ours, old_theirs)) = last.filter(|_| size > 1000) {
                ratios
                    .growth
                    .push((ours / old_ours * 10.0 * old_count / count, case));
                for (number, peer) in peers.iter().enumerate() {
                    let expected = theirs[number] * theirs[number] / old_theirs[number];
                    entered[number] = expected < PATIENCE
                        || theirs[number] == least(peers, &theirs, peer.is_checked);
                }
            }
            last = Some((count, ours, theirs));
        }
    }
    for path in &options.files {
        let import = files::open(path).unwrap_or_else(|error| panic!("{error}"));
        for shape in import
            .shapes
            .iter()
            .filter(|shape| shape.validate().is_ok())
        {
            heat(
                &[shape.rings().into_owned()],
                &shape.details.name,
                quality,
                (peers, &vec![true; peers.len()]),
                &mut ratios,
            );
        }
    }
    ratios
}

fn least(peers: &[Peer], times: &[f64], only_checked: bool) -> f64 {
    let eligible = peers
        .iter()
        .zip(times)
        .filter(|(peer, _)| peer.is_checked || !only_checked);
    eligible
        .map(|(_, &time)| time)
        .fold(f64::INFINITY, f64::min)
}

/// Our time and each peer's on shapes of one kind and size.
fn heat(
    shapes: &[Rings],
    case: &str,
    quality: Quality,
    (peers, entered): (&[Peer], &[bool]),
    ratios: &mut Ratios,
) -> (f64, Vec<f64>) {
    let ours = best_each(shapes.iter(), |rings| {
        triangulate(rings, quality).expect("the shape is valid")
    });
    let time = |(peer, &entered): (&Peer, &bool)| {
        if entered {
            (peer.time)(shapes)
        } else {
            f64::INFINITY
        }
    };
    let theirs: Vec<f64> = peers.iter().zip(entered).map(time).collect();
    let [checked, any] =
        [true, false].map(|only_checked| least(peers, &theirs, only_checked) / ours);
    scoreboard::figures(
        case,
        [ours]
            .iter()
            .chain(&theirs)
            .map(|time| 1e3 * time)
            .chain([checked, any]),
    );
    // The generators only come near the size that they are asked for.
    if shapes[0].points().len() >= 900 {
        ratios.over_checked.push((checked, case.to_owned()));
        ratios.over_any.push((any, case.to_owned()));
    }
    (ours, theirs)
}
