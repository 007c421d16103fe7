//! SVG files and markup, through usvg. Groups, clips, strokes, figures and curves arrive as such, with Y flipped to
//! look the same.

mod bare;
mod css;
mod figures;
mod limits;
mod links;
mod markup;
mod omissions;
mod outline;
mod read;
mod walk;

pub(super) use self::read::read;
