//! Names what an SVG has that shapes cannot hold. usvg drops most of it in silence.

use usvg::roxmltree::Document;

use crate::formats::import::path_data;
use crate::geometry::wording::counted;

/// A sentence for each kind of thing.
pub(super) fn of(xml: &Document, tree: &usvg::Tree) -> Vec<String> {
    let elements = |name: &'static str| {
        xml.descendants()
            .filter(move |node| node.tag_name().name() == name)
    };
    let gradients = tree.linear_gradients().len() + tree.radial_gradients().len();
    let animations = ["animate", "animateMotion", "animateTransform", "set"]
        .into_iter()
        .map(|name| elements(name).count());
    let kinds = [
        (
            elements("text").count(),
            "text element",
            "Left out",
            ". Convert text to outlines first",
        ),
        (elements("image").count(), "image", "Left out", ""),
        (
            elements("foreignObject").count(),
            "foreign object",
            "Left out",
            "",
        ),
        (gradients, "gradient", "Used the first colour of", ""),
        (
            tree.patterns().len(),
            "pattern",
            "Used a plain colour for",
            "",
        ),
        (animations.sum(), "animation", "Ignored", ""),
        (tree.masks().len(), "mask", "Ignored", ""),
        (tree.filters().len(), "filter", "Ignored", ""),
    ];
    let present = kinds.into_iter().filter(|kind| kind.0 > 0);
    let mut notes: Vec<String> = present
        .map(|(count, noun, verb, more)| format!("{verb} {}{more}.", counted(count, noun)))
        .collect();

    let broken = elements("path")
        .filter_map(|path| path.attribute_node("d"))
        .filter_map(|data| {
            let (offset, cause) = path_data::parse(data.value(), |_| {}).err()?;
            let place = xml.text_pos_at(
                xml.input_text()
                    .floor_char_boundary(data.range_value().start + offset),
            );
            Some(format!(
                "Cut a path short, as a browser would, at line {}, column {}: {cause}.",
                place.row, place.col
            ))
        });
    notes.extend(broken.take(5));
    notes
}
