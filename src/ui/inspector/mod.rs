//! The inspector: what can be set on the selection, and the figures of its mesh.

mod fill;
mod geometry;
mod mesh;
mod panel;
mod poses;
mod primitive;
mod stroke;
mod summary;
mod table;
mod texture;

pub(super) use self::panel::Inspector;
