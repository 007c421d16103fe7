//! The canvas: the grid, the GPU's drawing of the scene, and the marks over it.

mod backdrop;
mod close_up;
mod faults;
mod findings;
mod handles;
mod input;
mod kernel;
mod marks;
mod pen;
mod renderer;
mod view;

pub(super) use self::view::Canvas;
