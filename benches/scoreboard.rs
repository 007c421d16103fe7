//! The tables that are printed, in Markdown.

use crate::timing::{figure, geometric_mean};

/// A ratio, and the case that it was measured on.
pub type Case = (f64, String);

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// Each target beside what was measured.
#[derive(Default)]
pub struct Scoreboard {
    rows: Vec<[String; 4]>,
}

pub fn heading(title: &str, columns: impl IntoIterator<Item = impl AsRef<str>>) {
    let columns: Vec<_> = columns.into_iter().collect();
    println!("\n### {title}\n");
    row(&columns);
    println!("|---|{}", "---:|".repeat(columns.len() - 1));
}

pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) {
    println!(
        "|{}",
        cells
            .into_iter()
            .map(|cell| format!(" {} |", cell.as_ref()))
            .collect::<String>()
    );
}

/// A row of a name and some figures.
pub fn figures(name: &str, values: impl IntoIterator<Item = f64>) {
    row([name.to_owned()]
        .into_iter()
        .chain(values.into_iter().map(figure)));
}

impl Scoreboard {
    pub fn add(&mut self, what: &str, target: Target, (value, case): Case) {
        let (wanted, met) = match target {
            Target::AtLeast(least) => (format!("≥ {least}"), value >= least),
            Target::AtMost(most) => (format!("≤ {most}"), value <= most),
        };
        let measured = if case.is_empty() {
            figure(value)
        } else {
            format!("{} ({case})", figure(value))
        };
        self.rows.push([
            what.to_owned(),
            wanted,
            measured,
            if met { "met" } else { "**missed**" }.to_owned(),
        ]);
    }

    pub fn worst(&mut self, what: &str, target: Target, cases: &[Case]) {
        let sign = if matches!(target, Target::AtLeast(_)) {
            1.0
        } else {
            -1.0
        };
        let measured = cases.iter().filter(|case| case.0.is_finite());
        if let Some(worst) = measured.min_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0))) {
            self.add(&format!("{what}, worst"), target, worst.clone());
        }
    }

    pub fn mean(&mut self, what: &str, target: Target, cases: &[Case]) {
        let values: Vec<f64> = cases
            .iter()
            .map(|case| case.0)
            .filter(|value| value.is_finite())
            .collect();
        if !values.is_empty() {
            self.add(
                &format!("{what}, geometric mean"),
                target,
                (geometric_mean(values.into_iter()), String::new()),
            );
        }
    }

    pub fn print(&self) {
        heading("Targets", ["what", "target", "measured", ""]);
        for item in &self.rows {
            row(item);
        }
    }
}
