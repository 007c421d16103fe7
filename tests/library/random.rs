//! Seeded rings on small integer grids, where coincidences are common.

use fastrand::Rng;
use shapewright::geometry::{Point, Rings};

use crate::oracle;

pub use crate::settings::{rounds, seed};

pub fn grid_point(rng: &mut Rng, size: i32) -> Point {
    Point::new(f64::from(rng.i32(0..=size)), f64::from(rng.i32(0..=size)))
}

/// Anything at all, and so mostly invalid.
pub fn any_rings(rng: &mut Rng) -> Rings {
    let size = rng.i32(2..8);
    let ring = |rng: &mut Rng| {
        (0..rng.usize(2..8))
            .map(|_| grid_point(rng, size))
            .collect::<Vec<_>>()
    };
    Rings::new((0..rng.usize(1..4)).map(|_| ring(rng)).collect::<Vec<_>>())
}

/// One random edit of some rings: a new point, a moved point or a new small ring.
pub fn mutated(rng: &mut Rng, rings: &Rings, size: i32) -> Rings {
    let mut all: Vec<Vec<Point>> = rings.iter().map(<[Point]>::to_vec).collect();
    let ring = &mut all[rng.usize(..rings.ring_count() as usize).min(rng.usize(..4))];
    let index = rng.usize(..ring.len());
    let near = |rng: &mut Rng, point: Point| point + grid_point(rng, 4) - Point::new(2.0, 2.0);
    match rng.u8(..8) {
        0 => {
            let corner = grid_point(rng, size);
            all.push(vec![corner, near(rng, corner), near(rng, corner)]);
        }
        1 | 2 => ring[index] = near(rng, ring[index]),
        3 => ring.insert(index, grid_point(rng, size)),
        _ => ring.insert(index, near(rng, ring[index])),
    }
    Rings::new(all)
}

/// A valid polygon, grown from a square by the random edits that keep it valid.
pub fn valid_rings(rng: &mut Rng, size: i32, edits: usize) -> Rings {
    let side = f64::from(size);
    let square = Rings::new([[[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]]]);
    (0..edits).fold(square, |rings, _| {
        Some(mutated(rng, &rings, size))
            .filter(|edited| oracle::faults(edited).0.is_empty())
            .unwrap_or(rings)
    })
}

/// The rings as they are, mirrored, rotated, tiny, huge and far from the origin. Rounding may change their faults.
pub fn disguises(rng: &mut Rng, rings: &Rings) -> [Rings; 6] {
    let (sin, cos) = (rng.f64() * 6.0).sin_cos();
    let map = |f: &dyn Fn(Point) -> Point| {
        Rings::new(rings.iter().map(|ring| ring.iter().map(|&point| f(point))))
    };
    [
        rings.clone(),
        map(&|p| Point::new(p.y, p.x)),
        map(&|p| Point::new(p.x * cos - p.y * sin, p.x * sin + p.y * cos)),
        map(&|p| p * 1e-39),
        map(&|p| p * -1e27),
        map(&|p| p * 0.1 + Point::new(5e6, -4e9)),
    ]
}
