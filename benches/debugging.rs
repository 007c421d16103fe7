//! How importing, repairing and auditing grow with the number of points.

use fastrand::Rng;
use shapewright::formats::snippet::{self, Notation};
use shapewright::formats::{self, ForeignMesh};
use shapewright::geometry::{FillRule, Quality, Rings, audit, repair, triangulate};

use crate::Options;
use crate::families::generate;
use crate::faults::twisted;
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::best;

type Job = (&'static str, fn(&Rings) -> f64);

const JOBS: [Job; 6] = [
    ("import code", |rings| {
        import(spelled(rings, Notation::Three))
    }),
    ("import WKT", |rings| import(spelled(rings, Notation::Wkt))),
    ("import SVG", |rings| {
        import(format!(
            r#"<path fill-rule="evenodd" d="{}"/>"#,
            spelled(rings, Notation::Path)
        ))
    }),
    ("repair", |rings| {
        let broken = twisted(rings, rings.points().len() / 1000, &mut Rng::with_seed(1));
        best(|| repair(&broken, FillRule::NonZero).expect("few crossings"))
    }),
    ("audit", |rings| {
        let mut triangles = triangulate(rings, Quality::Fast)
            .expect("the shape is valid")
            .triangles;
        // Gaps, and as many triangles drawn twice.
        for slot in (1..triangles.len()).step_by(1000) {
            triangles[slot] = triangles[slot - 1];
        }
        best(|| audit(rings.points(), &triangles, Some(rings)).expect("few crossings"))
    }),
    ("earcut view", |rings| {
        best(|| {
            let mesh = ForeignMesh::by_earcut("", rings).unwrap();
            audit(&mesh.positions, &mesh.triangles, Some(rings)).expect("few crossings")
        })
    }),
];

fn spelled(rings: &Rings, notation: Notation) -> String {
    snippet::write(&[rings], notation).expect("the coordinates are finite")
}

fn import(text: String) -> f64 {
    best(|| formats::read(&text, "").expect("our own text reads"))
}

pub fn run(options: &Options, board: &mut Scoreboard) {
    scoreboard::heading(
        "The debugger (ms)",
        ["shape"].into_iter().chain(JOBS.map(|job| job.0)),
    );
    let mut growth = JOBS.map(|_| Vec::new());
    for (name, family) in options.families() {
        let [small, large] = [10_000, 100_000].map(|size| {
            let rings = generate(family, size, options.seed);
            let times = JOBS.map(|job| job.1(&rings));
            scoreboard::figures(&format!("{name} {size}"), times.map(|time| 1e3 * time));
            times
        });
        for job in 0..JOBS.len() {
            growth[job].push((large[job] / small[job], name.to_owned()));
        }
    }
    // The last is mostly earcut's own time.
    for (job, cases) in JOBS.iter().zip(&growth).take(5) {
        board.worst(
            &format!("{}: cost of 100,000 points over 10,000", job.0),
            Target::AtMost(20.0),
            cases,
        );
    }
}
