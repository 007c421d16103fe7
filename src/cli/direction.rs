//! Which way an axis runs, as an option says it.

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Direction {
    Up,
    Down,
}
