//! Refuses an SVG that would expand without bound. usvg limits only the elements that `use` makes.

use std::f64::consts::TAU;

use kurbo::{Arc, SvgArc};
use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node, NodeId};

use super::links;
use crate::document::{Limit, MAX_POINTS};
use crate::formats::ReadError;
use crate::formats::import::path_data;

/// The deepest nesting of elements that is read, counting through references.
pub(super) const MAX_DEPTH: usize = 128;

/// The most elements, counting each use of one.
pub(super) const MAX_ELEMENTS: usize = 500_000;

/// The most bytes of path data, likewise, of style, and of what entities stand for.
pub(super) const MAX_BYTES: usize = 100_000_000;

/// The most style rules.
pub(super) const MAX_RULES: usize = 20_000;

/// The most pairs of an element and a style rule, each of which is compared.
pub(super) const MAX_MATCHES: usize = 400_000_000;

/// The properties that name another element. Children inherit the first five.
const REFERENCES: [&str; 8] = [
    "marker-mid",
    "marker-start",
    "marker-end",
    "fill",
    "stroke",
    "clip-path",
    "mask",
    "filter",
];
const INHERITED: usize = 5;

type References<'a> = [Option<Node<'a, 'a>>; REFERENCES.len()];

/// Refuses markup that the XML parser alone would fill the memory with.
pub(super) fn check_text(text: &str) -> Result<(), ReadError> {
    let value = |declaration: &str| {
        let (start, quote) = declaration.match_indices(['"', '\'']).next()?;
        let value = declaration[start + 1..].split(quote).next()?;
        Some((value.len(), value.matches('<').count(), value.contains('&')))
    };
    let entities: Vec<_> = text.split("<!ENTITY").skip(1).filter_map(value).collect();
    // The parser lets one reference lead to 255 others.
    let uses = text.matches('&').count()
        * if entities.iter().any(|entity| entity.2) {
            256
        } else {
            1
        };
    let (bytes, tags) = entities.iter().fold((0, 0), |most, entity| {
        (entity.0.max(most.0), entity.1.max(most.1))
    });
    if uses.saturating_mul(bytes) > MAX_BYTES {
        return Err(ReadError::past_limit(
            MAX_BYTES,
            "bytes once its entities are expanded",
        ));
    }
    match text
        .matches('<')
        .count()
        .saturating_add(uses.saturating_mul(tags))
        > 4 * MAX_ELEMENTS
    {
        true => Err(ReadError::past_limit(MAX_ELEMENTS, "elements")),
        false => Ok(()),
    }
}

pub(super) fn too_deep() -> ReadError {
    ReadError::new(format!("elements nest more than {MAX_DEPTH} deep"))
}

/// Follows every reference in an attribute as usvg would, but only counts.
pub(super) fn check_expansion(xml: &Document) -> Result<(), ReadError> {
    let ids = links::elements_by_id(xml);
    Walk {
        ids,
        own: FxHashMap::default(),
        open: Vec::new(),
        elements: 0,
        bytes: 0,
        curves: 0,
    }
    .visit(xml.root_element(), Default::default())
}

struct Walk<'a> {
    ids: FxHashMap<&'a str, Node<'a, 'a>>,
    /// What each element names and how many curves its arcs make, worked out once however often it is used.
    own: FxHashMap<NodeId, (References<'a>, usize)>,
    open: Vec<NodeId>,
    elements: usize,
    bytes: usize,
    curves: usize,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, inherited: References<'a>) -> Result<(), ReadError> {
        // usvg drops a reference that leads back to itself.
        if self.open.contains(&node.id()) {
            return Ok(());
        }
        let data = node
            .attribute("d")
            .or(node.attribute("points"))
            .unwrap_or_default();
        self.elements += 1;
        self.bytes += data.len();
        self.check(node)?;
        let (mut references, curves) = self.look_at(node);
        self.curves = self.curves.saturating_add(curves);
        self.check(node)?;
        self.open.push(node.id());
        for property in 0..INHERITED {
            references[property] = references[property].or(inherited[property]);
        }
        let href = node
            .attributes()
            .filter(|attribute| attribute.name() == "href");
        let used: Vec<_> = href
            .filter_map(|href| {
                self.ids
                    .get(href.value().trim().strip_prefix('#')?)
                    .copied()
            })
            .collect();
        for inner in node.children().filter(Node::is_element).chain(used) {
            self.visit(inner, references)?;
        }
        let is_shape = [
            "path", "polygon", "polyline", "line", "rect", "circle", "ellipse",
        ]
        .contains(&node.tag_name().name());
        for (property, target) in references
            .into_iter()
            .enumerate()
            .filter(|named| is_shape || named.0 >= INHERITED)
        {
            // A gradient has no paths in it.
            if let Some(target) =
                target.filter(|target| !target.tag_name().name().ends_with("Gradient"))
            {
                let copies = if property == 0 {
                    svgtypes::SimplifyingPathParser::from(data)
                        .count()
                        .max(data.split([' ', ',']).count() / 2)
                } else {
                    1
                };
                (0..copies.max(1)).try_for_each(|_| self.visit(target, Default::default()))?;
            }
        }
        self.open.pop();
        Ok(())
    }

    fn check(&self, node: Node) -> Result<(), ReadError> {
        let error = match () {
            () if self.open.len() >= MAX_DEPTH => too_deep(),
            () if self.elements > MAX_ELEMENTS => {
                ReadError::past_limit(MAX_ELEMENTS, "elements, counting each use")
            }
            () if self.bytes > MAX_BYTES => {
                ReadError::past_limit(MAX_BYTES, "bytes of path data, counting each use")
            }
            () if self.curves > MAX_POINTS => ReadError::new(format!(
                "it has an arc far too large to draw, or arcs of {}",
                Limit::Points
            )),

            () => return Ok(()),
        };
        Err(ReadError::at(
            node.document().input_text(),
            node.range().start,
            error.cause,
        ))
    }

    fn look_at(&mut self, node: Node<'a, 'a>) -> (References<'a>, usize) {
        let find = || {
            let mut references = References::default();
            for attribute in node.attributes() {
                let value = attribute.value();
                for (slot, _) in references
                    .iter_mut()
                    .zip(REFERENCES)
                    .filter(|named| named.1 == attribute.name())
                {
                    let id = value
                        .split_once('#')
                        .and_then(|(_, id)| id.split([')', '"', '\'', ' ']).next());
                    *slot = id
                        .filter(|_| value.contains("url("))
                        .and_then(|id| self.ids.get(id).copied())
                        .or(*slot);
                }
            }
            (references, arc_curves(node) as usize)
        };
        *self.own.entry(node.id()).or_insert_with(find)
    }
}

/// usvg keeps within 0.1 of an arc whatever its size, with as many cubics as the sixth root of the radius.
fn arc_curves(node: Node) -> f64 {
    let curves = |radius: f64, turn: f64| {
        let count = ((12.0 * radius.abs()).powf(1.0 / 6.0).max(4.0) * (turn / TAU).abs()).ceil();
        // Its time is quadratic in those of one arc.
        if count <= 1000.0 {
            count
        } else {
            f64::INFINITY
        }
    };
    let radii = ["r", "rx", "ry"]
        .into_iter()
        .filter_map(|name| node.attribute(name)?.parse::<svgtypes::Length>().ok());
    let mut count = radii
        .map(|radius| curves(radius.number, TAU))
        .fold(0.0, f64::max);
    if let Some(data) = node.attribute("d").filter(|data| data.contains(['a', 'A'])) {
        let add = |arc: &SvgArc| {
            count += Arc::from_svg_arc(arc)
                .map_or(0.0, |arc| curves(arc.radii.hypot(), arc.sweep_angle));
        };
        drop(path_data::parse(data, add));
    }
    count
}
