//! The layers panel: the tree of shapes, front first.

mod drop;
mod panel;
mod rows;

pub(super) use self::panel::Layers;
