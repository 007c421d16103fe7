//! Lists every fault of some rings, and keeps the list true as their points move.

mod nesting;
mod standing;
mod state;
mod touches;
mod update;

pub(crate) use self::nesting::HoleBoxes;

pub(crate) use self::state::Validation;
pub(super) use self::state::list_faults;

pub(crate) use self::update::MovedEdge;
