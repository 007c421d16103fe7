//! The window: events in, drawing out. What things mean is decided in [`crate::editor`].
//!
//! Each part owns its state and is handed the editor. Only `app` knows them all.

mod analysis;
mod app;
mod blends;
mod canvas;
mod color_picker;
mod command_widgets;
mod dialogs;
mod examples;
mod export_form;
mod fields;
mod icons;
mod images;
mod inspector;
mod jobs;
mod keys;
mod layers;
mod menus;
mod palette;
mod preview_bar;
mod problems;
mod session;
mod shortcut_sheet;
mod solid_view;
mod status;
mod task;
mod theme;
mod toast;
mod widgets;

pub use self::app::{App, run};
