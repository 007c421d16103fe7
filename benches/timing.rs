//! Clocks and averages. Times are in seconds.

use std::hint::black_box;
use std::time::Instant;

pub fn once<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The best of as many runs as fit in a moment, and of at least five unless they are very slow.
pub fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut best = f64::INFINITY;
    let mut spent = 0.0;
    let mut runs = 0;
    while spent < 0.06 || (runs < 5 && spent < 1.5) {
        let time = once(&mut work);
        best = best.min(time);
        spent += time;
        runs += 1;
    }
    best
}

/// The best time for a round of all the inputs, divided among them.
pub fn best_each<I, T>(inputs: impl Iterator<Item = I>, mut work: impl FnMut(&I) -> T) -> f64 {
    let inputs: Vec<I> = inputs.collect();
    best(|| {
        for input in &inputs {
            black_box(work(input));
        }
    }) / inputs.len() as f64
}

/// NaN if there are no values.
pub fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values
        .get((share * values.len() as f64) as usize)
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// About three digits.
pub fn figure(value: f64) -> String {
    match value {
        _ if !value.is_finite() => "–".to_owned(),
        0.0 | 100.0.. => format!("{value:.0}"),
        _ => format!(
            "{value:.*}",
            (2.0 - value.log10().floor()).min(6.0) as usize
        ),
    }
}
