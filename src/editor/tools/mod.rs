//! The tools. Each is one transition function from a gesture and a pointer event to the next gesture.

mod diagonal;
mod dispatch;
mod figure;
mod handle;
mod hints;
mod pen;
mod select;
