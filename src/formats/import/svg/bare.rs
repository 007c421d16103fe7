//! A `polygon` or a `path` element with no file around it. It is a paste like any other: its faults are what the user
//! came to see, so no fill rule is applied, and Y stays as it is written.

use kurbo::Affine;
use usvg::roxmltree::{Document, Node};

use crate::formats::import::path_data::{self, Budget};
use crate::formats::{Import, ReadError};

fn elements<'a>(xml: &'a Document) -> impl Iterator<Item = Node<'a, 'a>> + Clone {
    xml.root_element().children().filter(Node::is_element)
}

/// Whether the root, which stands in for the missing file, holds only elements that list their points.
pub(super) fn are_all_bare(xml: &Document) -> bool {
    elements(xml).all(|node| ["path", "polygon", "polyline"].contains(&node.tag_name().name()))
}

pub(super) fn read(xml: &Document, name: &str) -> Result<Import, ReadError> {
    let mut import = Import::from("SVG elements");
    let budget = Budget::default();
    let is_alone = elements(xml).count() == 1;
    for (number, node) in (1..).zip(elements(xml)) {
        let blame = |cause: &str| ReadError::new(format!("element {number}: {cause}"));
        let data = match (node.attribute("d"), node.attribute("points")) {
            (Some(data), _) => data.to_owned(),
            (_, Some(points)) => format!("M{points}"),
            _ => return Err(blame("it has no points")),
        };
        let mut path = path_data::parse(&data, |_| {}).map_err(|(_, cause)| blame(cause))?;
        if let Some(transform) = node.attribute("transform") {
            let svgtypes::Transform { a, b, c, d, e, f } = transform
                .parse()
                .or(Err(blame("its transform is malformed")))?;
            path.apply_affine(Affine::new([a, b, c, d, e, f]));
        }
        let rings = path_data::rings_of(&path, &budget)?;
        let unnamed = if is_alone {
            name.to_owned()
        } else {
            format!("{name} {number}")
        };
        import.add_polygon(node.attribute("id").map_or(unnamed, str::to_owned), rings)?;
    }
    import
        .noting_closed_rings()
        .needing_shapes("it has no element")
}
