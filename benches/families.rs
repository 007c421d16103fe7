//! Six families of valid polygons, each hard for a different kind of algorithm.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use fastrand::Rng;
use shapewright::geometry::Rings;

type Ring = Vec<[f64; 2]>;
pub type Generator = fn(usize, &mut Rng) -> Vec<Ring>;

pub const FAMILIES: [(&str, Generator); 6] = [
    ("blob", blob),
    ("star", star),
    ("coast", coast),
    ("spiral", spiral),
    ("maze", maze),
    ("holes", holes),
];

/// A shape of about `points` points.
pub fn generate(family: Generator, points: usize, seed: u64) -> Rings {
    Rings::new(family(points, &mut Rng::with_seed(seed)))
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}

fn angles(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| TAU * step as f64 / count as f64)
}

/// A smooth concave outline, like a flattened curve.
fn blob(points: usize, rng: &mut Rng) -> Vec<Ring> {
    let waves = [2.0, 3.0, 5.0, 8.0, 13.0]
        .map(|lobes| (lobes, between(rng, 20.0, 90.0), between(rng, 0.0, TAU)));
    let radius = |angle: f64| {
        waves.iter().fold(600.0, |sum, wave| {
            sum + wave.1 * (wave.0 * angle + wave.2).sin()
        })
    };
    vec![
        angles(points)
            .map(|angle| polar(radius(angle), angle))
            .collect(),
    ]
}

/// Long thin spikes, whose axis-aligned boxes all overlap.
fn star(points: usize, rng: &mut Rng) -> Vec<Ring> {
    let shortest = [400.0, 800.0].into_iter().cycle();
    vec![
        angles(points)
            .zip(shortest)
            .map(|(angle, low)| polar(between(rng, low, low + 200.0), angle))
            .collect(),
    ]
}

/// A random Koch island, with detail at every scale like a map.
fn coast(points: usize, rng: &mut Rng) -> Vec<Ring> {
    let mut ring: Ring = angles(6).map(|angle| polar(1000.0, angle)).collect();
    let mut share = 1.0;
    while share >= 1.0 && ring.len() < points {
        share = (points - ring.len()) as f64 / (3 * ring.len()) as f64;
        let mut finer = Vec::new();
        for (&[x, y], to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            finer.push([x, y]);
            if rng.f64() < share {
                let dx = to[0] - x;
                let dy = to[1] - y;
                let sign = if rng.bool() { 1.0 } else { -1.0 };
                let lifts = [
                    between(rng, -0.02, 0.02),
                    sign * between(rng, 0.08, 0.2),
                    between(rng, -0.02, 0.02),
                ];
                let bump = [0.3, 0.5, 0.7].into_iter().zip(lifts);
                finer.extend(
                    bump.map(|(along, lift)| {
                        [x + along * dx - lift * dy, y + along * dy + lift * dx]
                    }),
                );
            }
        }
        ring = finer;
    }
    vec![ring]
}

/// A narrow corridor of many turns.
fn spiral(points: usize, rng: &mut Rng) -> Vec<Ring> {
    let half = points / 2;
    let turns = ((points as f64).sqrt() / 6.0).max(1.0);
    let phase = between(rng, 0.0, TAU);
    let wall = |start: f64| {
        let shares = (0..half).map(move |step| step as f64 / half as f64);
        shares.map(move |share| polar(start + 900.0 * share, phase + TAU * turns * share))
    };
    vec![
        wall(100.0 + 450.0 / turns)
            .chain(wall(100.0).rev())
            .collect(),
    ]
}

/// Axis-parallel corridors on integers, with equal coordinates and collinear points everywhere.
fn maze(points: usize, rng: &mut Rng) -> Vec<Ring> {
    const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    const CORNERS: [(i32, i32); 5] = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
    let extent = 0..2 * ((points as f64 / 4.0).sqrt().round() as i32).max(2);
    let mut dug = BTreeSet::from([(0, 0)]);
    let mut trail = vec![(0, 0)];
    while let Some(&(x, y)) = trail.last() {
        let rooms = STEPS.map(|(dx, dy)| (x + 2 * dx, y + 2 * dy));
        let fresh = rooms
            .into_iter()
            .filter(|r| extent.contains(&r.0) && extent.contains(&r.1) && !dug.contains(r));
        match rng.choice(fresh.collect::<Vec<_>>()) {
            Some(room) => {
                dug.extend([((x + room.0) / 2, (y + room.1) / 2), room]);
                trail.push(room);
            }
            None => drop(trail.pop()),
        }
    }
    let mut walls = BTreeMap::new();
    for &(x, y) in &dug {
        for (side, _) in STEPS
            .iter()
            .enumerate()
            .filter(|(_, step)| !dug.contains(&(x + step.0, y + step.1)))
        {
            let [from, to] =
                [side, side + 1].map(|corner| (x + CORNERS[corner].0, y + CORNERS[corner].1));
            walls.insert(from, to);
        }
    }
    let walk = std::iter::successors(Some((0, 0)), |corner| {
        Some(walls[corner]).filter(|&next| next != (0, 0))
    });
    vec![walk.map(|(x, y)| [f64::from(x), f64::from(y)]).collect()]
}

/// A plate with a jittered grid of eight-point holes.
fn holes(points: usize, rng: &mut Rng) -> Vec<Ring> {
    let across = ((points as f64 / 8.0).sqrt().round() as usize).max(1);
    let width = 10.0 * across as f64;
    let mut rings = vec![vec![[0.0, 0.0], [width, 0.0], [width, width], [0.0, width]]];
    for cell in 0..across * across {
        let [x, y] = [cell % across, cell / across]
            .map(|index| 10.0 * index as f64 + between(rng, 4.0, 6.0));
        let phase = between(rng, 0.0, TAU);
        let offsets = angles(8).map(|angle| polar(between(rng, 1.5, 3.5), phase - angle));
        rings.push(offsets.map(|[dx, dy]| [x + dx, y + dy]).collect());
    }
    rings
}
