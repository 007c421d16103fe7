//! Listing the faults of a large shape, beside triangulating the same shape without them.

use fastrand::Rng;
use shapewright::geometry::{Point, Quality, Rings, triangulate};

use crate::Options;
use crate::families::generate;
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::best;

pub fn run(options: &Options, board: &mut Scoreboard) {
    let columns = ["shape", "valid", "1 crossing", "100 crossings", "millions"];
    scoreboard::heading("Listing faults at 100,000 points (ms)", columns);
    let mut rng = Rng::with_seed(options.seed);
    let mut cases = Vec::new();
    for (name, family) in options.families() {
        let valid = generate(family, 100_000, options.seed);
        let mut shuffled = valid.clone();
        rng.shuffle(shuffled.points_mut());
        let shapes = [
            &valid,
            &twisted(&valid, 1, &mut rng),
            &twisted(&valid, 100, &mut rng),
            &shuffled,
        ];
        let times = shapes.map(|rings| best(|| triangulate(rings, Quality::Fast)));
        scoreboard::figures(name, times.map(|time| 1e3 * time));
        cases.extend((1..4).map(|kind| {
            (
                times[kind] / times[0],
                format!("{name}, {}", columns[kind + 1]),
            )
        }));
    }
    board.worst(
        "faults: time over the valid shape's",
        Target::AtMost(10.0),
        &cases,
    );
}

/// The rings with a tiny loop, which crosses itself once, in the middle of `count` edges.
pub fn twisted(rings: &Rings, count: usize, rng: &mut Rng) -> Rings {
    let edges = rng.choose_multiple(0..rings.points().len() as u32, count);
    let with_loop = |edge: u32| {
        let [from, to] = rings.edge(edge);
        let step = (to - from) * 1e-7;
        let place = |[along, across]: [f64; 2]| {
            (from + to) * 0.5 + step * along + Point::new(-step.y, step.x) * across
        };
        let twist = [[-2.0, 0.0], [1.0, 1.0], [-1.0, 1.0], [2.0, 0.0]].map(place);
        [from].into_iter().chain(
            twist
                .into_iter()
                .take(if edges.contains(&edge) { 4 } else { 0 }),
        )
    };
    Rings::new((0..rings.ring_count()).map(|ring| rings.span(ring).flat_map(with_loop)))
}
