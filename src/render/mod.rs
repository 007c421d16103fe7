//! Draws a scene with glow. [`Layout`] works out what to upload, without GL; [`Gpu`] uploads and draws it.

mod buffers;
mod contents;
mod gpu;
mod handles;
mod layout;
mod program;
mod solids;

pub use self::buffers::{Inks, Upload};
pub use self::gpu::Gpu;
pub use self::layout::Layout;
pub use self::solids::{Image, Solids};
