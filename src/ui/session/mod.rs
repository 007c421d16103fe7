//! The document's files: the one that it came from, those opened before, and the one that survives a crash.

mod loaded;
mod recent;
mod recovery;
mod state;

pub(super) use self::loaded::{Extra, Loaded};
pub(super) use self::recent::Recent;
pub(super) use self::recovery::Recovery;
pub(super) use self::state::{Fields, Intent, Purpose, Session, file_name, watch};
