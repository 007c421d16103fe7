//! Turns any rings into valid polygons that fill the same area.

mod filling;
mod fix;
mod outcome;
mod parting;
mod roles;
mod tidy;

pub use self::fix::Fix;
pub(crate) use self::parting::add_valid;

pub use self::filling::{FillRule, repair};
pub(super) use self::filling::{border, check_tangle};
pub use self::outcome::Repair;
