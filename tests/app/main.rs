//! The program as people use it: the command line, gestures on the real interface, and a real window.

mod closing;
mod command_line;
mod debugging;
mod designing;
mod driver;
#[path = "../../benches/families.rs"]
mod families;
mod files;
mod gestures;
mod grouping;
mod keyboard;
#[path = "../engines/load_egui.rs"]
mod load_egui;
mod monkey;
mod posing;
#[path = "../common/settings.rs"]
mod settings;
mod stroking;
mod uploads;
#[cfg(target_os = "linux")]
mod window;
