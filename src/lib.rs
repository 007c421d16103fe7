//! An exact tessellator that says why a polygon fails, and the shape editor built on it.
//!
//! ```
//! use shapewright::geometry::{Quality, Rings, triangulate};
//!
//! let frame = Rings::new([vec![(0, 0), (4, 0), (4, 4), (0, 4)], vec![(1, 1), (1, 2), (2, 1)]]);
//! assert_eq!(triangulate(&frame, Quality::Fast)?.triangles.len(), 7);
//! # Ok::<(), shapewright::geometry::Refusal>(())
//! ```
//!
//! Each Cargo feature takes in those above it. `mint` stands alone, and adds conversions of points.
//!
//! | feature | adds |
//! |---|---|
//! | none | [`geometry`]: rings, faults, triangulating, certifying; [`mesh`]: buffers, and the live mesh that a drag updates |
//! | `booleans` | booleans, repair, offsets, strokes and audits in [`geometry`] |
//! | `document` | `document`: a tree of shapes with their curves and styles; `scene`: their meshes and faults |
//! | `formats` | `formats`: every file that is written, and every one that is read but SVG |
//! | `svg` | reading SVG |
//! | `cli` | the program, without its window |
//! | `gui`, the default | the window |
#![cfg_attr(
    feature = "formats",
    doc = r#"
A build script can turn any supported text into meshes:

```
use shapewright::formats::export::{Export, Format, Settings};

let import = shapewright::formats::read("POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))", "tile")?;
let export = Export::of(&import.shapes, &Settings { format: Format::Glb, ..Settings::default() })?;
let mut file = Vec::new();
export.write(&mut file, None)?;
assert_eq!(export.summary(), "1 mesh, 4 vertices, 2 triangles");
# Ok::<(), Box<dyn std::error::Error>>(())
```"#
)]
#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "the window uses the rest")
)]

#[cfg(feature = "document")]
pub mod document;
#[cfg(feature = "formats")]
pub mod formats;
pub mod geometry;
pub mod mesh;
#[cfg(feature = "document")]
pub mod scene;

// The program itself, which only its own `main`, tests and benchmarks call.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "gui")]
mod render;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
