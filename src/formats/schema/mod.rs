//! How our own formats spell things, for their readers and their writers alike.

mod records;
mod unknown_fields;
mod version;

pub(super) use self::records::{
    ContourRecord, GradientRecord, Hex, Kind, Length, NodeRecord, PoseRecord, StrokeRecord,
    UvRecord,
};
pub(super) use self::unknown_fields::WithExtras;
pub(super) use self::version::{
    DOCUMENT_FORMAT, Header, LATEST_VERSION, MESH_FORMAT, gather_unknown, spell_unknown,
};
