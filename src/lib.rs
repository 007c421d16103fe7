//! An exact tessellator that says why a polygon fails, and the shape editor built on it.
//!
//! | module | job |
//! |---|---|
//! | [`geometry`] | rings, faults, triangulating, certifying, repair |
//! | [`mesh`] | vertex and index buffers, and the live mesh that a drag updates |
//! | [`document`] | shapes with their curves and styles |
//! | [`formats`] | files, read and written |
//!
//! None of them needs the default `gui` feature. A build script can turn any supported text into meshes:
//!
//! ```
//! use shapewright::formats::export::{Export, Format, Settings};
//!
//! let import = shapewright::formats::read("POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))", "tile")?;
//! let export = Export::of(&import.shapes, &Settings { format: Format::Glb, ..Settings::default() })?;
//! let mut file = Vec::new();
//! export.write(&mut file, None)?;
//! assert_eq!(export.summary(), "1 mesh, 4 vertices, 2 triangles");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "the window uses the rest"))]

pub mod document;
pub mod formats;
pub mod geometry;
pub mod mesh;

// The program itself, which only its own `main`, tests and benchmarks call.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "gui")]
mod render;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
