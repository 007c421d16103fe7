//! Draws the document with glow. [`Scene`] works out what to upload, without GL; [`Gpu`] uploads and draws it.

mod gpu;
mod handles;
mod scene;

pub use self::gpu::Gpu;
pub use self::scene::{Frame, Inks, Scene, Upload};
