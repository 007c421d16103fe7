//! The window as a whole: it owns the parts, and does what the editor leaves to it.

mod clipboard;
mod dialogs;
mod exporting;
mod frame;
mod images;
mod input;
mod intents;
mod jobs;
mod loading;
mod operations;
mod reloading;
mod requests;
mod saving;
mod state;
mod window;

pub use self::state::App;
pub use self::window::run;
