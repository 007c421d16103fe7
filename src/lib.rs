//! An exact tessellator that says why a polygon fails, and the shape editor built on it.
//!
//! | module | job |
//! |---|---|
//! | [`geometry`] | rings, faults, triangulating, certifying |
//! | [`mesh`] | vertex and index buffers, and the live mesh that a drag updates |
//! | [`document`] | shapes and their history |
//! | [`formats`] | files, read and written |
//! | [`editor`] | selection, camera, tools and commands, without a window |
//!
//! Each module imports only those above it. The window needs the default `gui` feature; the rest does not.

pub mod cli;
pub mod document;
pub mod editor;
pub mod formats;
pub mod geometry;
pub mod mesh;
#[cfg(feature = "gui")]
pub mod render;
#[cfg(feature = "gui")]
pub mod ui;
