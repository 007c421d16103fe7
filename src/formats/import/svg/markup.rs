//! From text to XML, and from XML to usvg's tree.

use usvg::roxmltree::{Document, Error, ParsingOptions};

use super::limits;
use crate::formats::ReadError;
use crate::geometry::{Bounds, Point};

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// XML that is known not to expand without bound by its attributes.
pub(super) fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let xml = Document::parse_with_options(text, options).map_err(|error| {
        if error == Error::NodesLimitReached {
            return limits::too_deep();
        }
        let place = error.pos();
        let cause = format!(
            "it is not well-formed SVG ({})",
            error.to_string().replace(&format!(" at {place}"), "")
        );
        ReadError {
            cause,
            place: Some((place.row as usize, place.col as usize)),
        }
    })?;
    limits::check_expansion(&xml)?;
    Ok(xml)
}

pub(super) fn tree_of(xml: &Document) -> Result<usvg::Tree, ReadError> {
    // By default usvg reads any local file that an image names.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = usvg::Options {
        max_depth: 2 * limits::MAX_DEPTH as u32,
        ..Default::default()
    };
    usvg::Tree::from_xmltree(xml, &options, &usvg::Resolvers { image_href })
        .map_err(|error| ReadError::new(error.to_string()))
}

/// The box around what one element draws. `None` if that is nothing, or if it draws what is defined elsewhere.
pub(super) fn measure(element: &str, with_stroke: bool) -> Option<Bounds> {
    let whole = format!("<svg>{element}</svg>");
    let xml = parse(&whole).ok()?;
    let tree = tree_of(&xml).ok()?;
    let rect = if with_stroke {
        tree.root().stroke_bounding_box()
    } else {
        tree.root().bounding_box()
    }?;
    let corners = [[rect.left(), rect.top()], [rect.right(), rect.bottom()]];
    let has_use = xml.descendants().any(|node| node.has_tag_name("use"));
    (!has_use).then(|| Bounds::of(corners.map(|corner| Point::from(corner.map(f64::from)))))
}
