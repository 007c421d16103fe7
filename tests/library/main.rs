//! The library, held against an independent oracle. One binary, because each one takes long to link.

mod css;
mod designs;
mod documents;
mod exports;
#[path = "../../benches/families.rs"]
mod families;
mod findings;
mod glb;
mod groups;
mod layers;
mod limits;
mod live;
mod migration;
mod offsets;
mod oracle;
mod poses;
mod random;
mod reading;
mod repair;
#[path = "../common/settings.rs"]
mod settings;
mod snippets;
mod stacking;
mod strokes;
mod svg;
mod svg_structure;
mod textures;
mod triangulate;
