//! Applies a file's CSS as a browser would, and writes the file again with plain attributes alone.
//!
//! usvg knows neither today's colours, nor variables, nor transforms with units, and misreads them in silence.

mod ignored;
mod properties;
mod sheet;
mod transform;
mod variables;

use std::collections::BTreeMap;
use std::fmt::Write;

use cssparser::Parser;
use rustc_hash::FxHashMap;
use svgtypes::{Length, LengthUnit, TransformOrigin, ViewBox};
use usvg::roxmltree::{Document, Node};

use self::ignored::Ignored;
use self::properties::{Reading, TRANSFORMS};
use self::sheet::{Declaration, Sheet};
use self::variables::{Scope, Substitution};
use super::limits::{MAX_BYTES, MAX_MATCHES, MAX_RULES};
use super::markup::{self, SVG_NAMESPACE};
use crate::formats::ReadError;
use crate::formats::import::svg::links;
use crate::formats::markup::escaped;
use crate::geometry::{Bounds, Point};

/// usvg drops `vector-effect`, and keeps `shape-rendering`, which means nothing to a mesh. So in the markup that is
/// written here, this value marks a non-scaling stroke.
pub(super) const NON_SCALING_MARK: usvg::ShapeRendering = usvg::ShapeRendering::CrispEdges;
const NON_SCALING_ATTRIBUTE: &str = r#" shape-rendering="crispEdges""#;

/// Markup without CSS, and a note of the CSS that is not in it.
pub(super) struct Inlined {
    pub markup: String,
    pub note: Option<String>,
}

/// The values that win the cascade, by property.
type Styles = BTreeMap<String, String>;

/// `None` if usvg reads the file rightly as it is.
pub(super) fn inlined(xml: &Document) -> Result<Option<Inlined>, ReadError> {
    let has_css = |node: Node| {
        let mut attributes = node.attributes();
        node.tag_name().name() == "style"
            || attributes.any(|own| {
                own.name() == "style" || properties::needs_reading(own.name(), own.value())
            })
    };
    if !xml.descendants().any(has_css) {
        return Ok(None);
    }
    let texts = sheet::texts_in(xml);
    let mut ignored = Ignored::default();
    let sheet = Sheet::parse(&texts, &mut ignored);
    if sheet.rule_count() > MAX_RULES {
        return Err(ReadError::past_limit(MAX_RULES, "style rules"));
    }
    let mut inliner = Inliner {
        sheet: &sheet,
        ids: links::elements_by_id(xml),
        ignored,
        instances: String::new(),
        open: Vec::new(),
        elements: 0,
        lookups: 0,
        bytes: 0,
    };
    let mut text = String::new();
    inliner.write_element(
        &mut text,
        xml.root_element(),
        &Scope::default(),
        Identity::Own,
    )?;
    Ok(Some(Inlined {
        markup: text,
        note: inliner.ignored.note(),
    }))
}

#[derive(Clone, Copy)]
enum Identity {
    /// The element keeps its id.
    Own,
    /// It is the copy with this number, which one `use` draws.
    Instance(usize),
    /// It is within such a copy.
    Anonymous,
}

struct Inliner<'a> {
    sheet: &'a Sheet<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'a>>,
    ignored: Ignored,
    /// Copies of the elements whose variables a `use` has set.
    instances: String,
    /// The elements that are being written, one within another.
    open: Vec<Node<'a, 'a>>,
    elements: usize,
    /// How many variables have been looked up.
    lookups: usize,
    /// How much style has been gone through, counting each use.
    bytes: usize,
}

impl<'a> Inliner<'a> {
    fn write_element(
        &mut self,
        out: &mut String,
        node: Node<'a, 'a>,
        outer: &Scope,
        identity: Identity,
    ) -> Result<(), ReadError> {
        let tag = node.tag_name().name();
        let is_svg = node
            .tag_name()
            .namespace()
            .is_none_or(|namespace| namespace == SVG_NAMESPACE);
        if !is_svg || tag == "style" {
            return Ok(());
        }
        self.open.push(node);
        let declarations = self.declarations(node)?;
        let variables = declarations
            .iter()
            .filter(|declaration| declaration.name.starts_with("--"));
        let own = variables
            .map(|variable| (variable.name.as_str(), variable.value))
            .collect();
        let scope = Scope {
            own,
            parent: Some(outer),
        };
        let styles = self.cascade(&declarations, tag, &scope)?;

        let start = out.len();
        let _ = write!(out, "<{tag}");
        self.write_attributes(out, node, &styles, &scope, identity)?;
        let end_of_attributes = out.len();
        out.push('>');
        let inner = if let Identity::Own = identity {
            identity
        } else {
            Identity::Anonymous
        };
        for child in node.children().filter(Node::is_element) {
            self.write_element(out, child, &scope, inner)?;
        }
        if node.parent_element().is_none() {
            let _ = write!(out, "<defs>{}</defs>", self.instances);
        }
        let _ = write!(out, "</{tag}>");
        let transform = self.transform_attributes(node, &styles, &out[start..])?;
        out.insert_str(end_of_attributes, &transform);
        self.open.pop();
        Ok(())
    }

    /// What applies to an element, the strongest last.
    fn declarations(&mut self, node: Node<'a, 'a>) -> Result<Vec<Declaration<'a>>, ReadError> {
        self.elements += 1;
        if self.elements * self.sheet.rule_count() > MAX_MATCHES {
            return Err(ReadError::past_limit(
                MAX_MATCHES,
                "pairs of an element and a style rule",
            ));
        }
        let mut all = Vec::new();
        for attribute in node
            .attributes()
            .filter(|own| properties::needs_reading(own.name(), own.value()))
        {
            all.push(Declaration {
                name: attribute.name().to_owned(),
                value: attribute.value(),
                is_important: false,
            });
        }
        all.extend(self.sheet.matching(node).cloned());
        if let Some(style) = node.attribute("style") {
            all.extend(sheet::declarations(
                &mut Parser::new(style),
                &mut self.ignored,
            ));
        }
        self.spend(all.iter().map(|declaration| declaration.name.len()).sum())?;
        all.sort_by_key(|declaration| declaration.is_important);
        Ok(all)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.bytes += bytes;
        (self.bytes <= MAX_BYTES)
            .ok_or_else(|| ReadError::past_limit(MAX_BYTES, "bytes of style, counting each use"))
    }

    /// A property that is unset has an empty value, which hides any attribute of its name.
    fn cascade(
        &mut self,
        declarations: &[Declaration],
        tag: &str,
        scope: &Scope,
    ) -> Result<Styles, ReadError> {
        let mut styles = Styles::new();
        for Declaration { name, value, .. } in declarations.iter().rev() {
            if styles.contains_key(name) || !properties::matters(name, tag) {
                continue;
            }
            let mut substitution = Substitution::default();
            let is_defined = substitution.append(value, scope);
            self.lookups += substitution.lookups;
            self.spend(substitution.bytes_read)?;
            let reading = if is_defined {
                properties::read(name, substitution.text.trim())
            } else {
                Reading::Unsupported
            };
            let text = match reading {
                Reading::Value(text) => text,
                Reading::Unset => String::new(),
                Reading::Unsupported => {
                    if self.is_drawn_as_it_stands() || is_defined {
                        self.ignored.add(&format!("{name}: {value}"));
                    }
                    // A browser finds out too late about a variable for a weaker declaration to take its place.
                    if substitution.lookups == 0 {
                        continue;
                    }
                    String::new()
                }
            };
            let names = if name == "marker" {
                &["marker-start", "marker-mid", "marker-end"][..]
            } else {
                &[name.as_str()]
            };
            for &name in names {
                styles
                    .entry(name.to_owned())
                    .or_insert_with(|| text.clone());
            }
        }
        Ok(styles)
    }

    /// False within a definition that is not being copied for a `use`, which may be what sets its variables.
    fn is_drawn_as_it_stands(&self) -> bool {
        let is_within = |tags: &[&str]| {
            self.open
                .iter()
                .any(|node| tags.contains(&node.tag_name().name()))
        };
        is_within(&["use"]) || !is_within(&["defs", "symbol"])
    }

    fn write_attributes(
        &mut self,
        out: &mut String,
        node: Node<'a, 'a>,
        styles: &Styles,
        scope: &Scope,
        identity: Identity,
    ) -> Result<(), ReadError> {
        let mut write =
            |name: &str, value: &str| _ = write!(out, r#" {name}="{}""#, escaped(value));
        let is_written_apart = |name: &str| {
            name.starts_with("transform")
                || [
                    "class",
                    "href",
                    "id",
                    "shape-rendering",
                    "style",
                    "vector-effect",
                ]
                .contains(&name)
                || (TRANSFORMS.contains(&name) && styles.contains_key(name))
        };
        for attribute in node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none())
        {
            let name = attribute.name();
            if !is_written_apart(name)
                && !styles.contains_key(name)
                && !properties::needs_reading(name, attribute.value())
            {
                write(name, attribute.value());
            }
        }
        for (name, value) in styles {
            if !is_written_apart(name) && !value.is_empty() {
                write(name, value);
            }
        }
        match (identity, node.attribute("id")) {
            (Identity::Own, Some(id)) => write("id", id),
            (Identity::Instance(number), _) => write("id", &instance_id(number)),
            _ => {}
        }
        if let Some(href) = links::href(node) {
            match self.instantiate(node, href, scope)? {
                Some(number) => write("href", &format!("#{}", instance_id(number))),
                None => write("href", href),
            }
        }
        if styles
            .get("vector-effect")
            .is_some_and(|effect| effect == "non-scaling-stroke")
        {
            *out += NON_SCALING_ATTRIBUTE;
        }
        Ok(())
    }

    /// What a `use` draws inherits its variables, so an element that looks any up is copied for it.
    fn instantiate(
        &mut self,
        node: Node,
        href: &str,
        scope: &Scope,
    ) -> Result<Option<usize>, ReadError> {
        let target = href
            .trim()
            .strip_prefix('#')
            .and_then(|id| self.ids.get(id).copied());
        let Some(target) =
            target.filter(|target| node.tag_name().name() == "use" && !self.open.contains(target))
        else {
            return Ok(None);
        };
        if scope.is_empty() {
            return Ok(None);
        }
        let number = self.elements;
        let lookups = self.lookups;
        let mut copy = String::new();
        self.write_element(&mut copy, target, scope, Identity::Instance(number))?;
        self.spend(copy.len())?;
        if self.lookups == lookups {
            return Ok(None);
        }
        self.instances += &copy;
        Ok(Some(number))
    }

    /// `written` is the element's markup so far, which is all of it but these attributes.
    fn transform_attributes(
        &mut self,
        node: Node,
        styles: &Styles,
        written: &str,
    ) -> Result<String, ReadError> {
        let value = |name: &str| {
            styles.get(name).map(String::as_str).or(node
                .attribute(name)
                .filter(|_| name.starts_with("transform")))
        };
        if TRANSFORMS.iter().all(|name| value(name).is_none()) {
            return Ok(String::new());
        }
        let own_box = match styles.get("transform-box").map(String::as_str) {
            Some(kind @ ("fill-box" | "content-box" | "stroke-box" | "border-box")) => {
                self.spend(written.len())?;
                let measured =
                    markup::measure(written, matches!(kind, "stroke-box" | "border-box"));
                if measured.is_none() {
                    self.ignored.add(&format!("transform-box: {kind}"));
                }
                measured
            }
            _ => None,
        };
        let size = own_box.map_or_else(|| viewport_size(node), Bounds::size);
        let mut steps = Vec::new();
        for name in TRANSFORMS {
            if let Some(css) = styles.get(name) {
                let [a, b, c, d, e, f] = transform::read(name, css, size)
                    .unwrap_or_default()
                    .as_coeffs();
                steps.push(format!("matrix({a} {b} {c} {d} {e} {f})"));
            } else {
                steps.extend(value(name).map(escaped));
            }
        }
        let origin = value("transform-origin").filter(|origin| !origin.is_empty());
        let origin = match own_box {
            Some(own_box) => Some(origin_in(own_box, origin.unwrap_or("0 0"))),
            None => origin.map(escaped),
        };
        let origin = origin.map_or_default(|origin| format!(r#" transform-origin="{origin}""#));
        Ok(format!(r#" transform="{}"{origin}"#, steps.join(" ")))
    }
}

/// It starts with a character for private use, which keeps it apart from the ids of the file.
fn instance_id(number: usize) -> String {
    format!("\u{e000}{number}")
}

/// The size that percentages are of: that of the nearest viewport, in its own units.
fn viewport_size(node: Node) -> Point {
    let size = |viewport: Node| {
        let length = |name| {
            viewport
                .attribute(name)?
                .parse::<Length>()
                .ok()
                .map(|length| length.number)
        };
        let view_box = viewport
            .attribute("viewBox")
            .and_then(|text| text.parse::<ViewBox>().ok());
        view_box
            .map(|view| Point::new(view.w, view.h))
            .or_else(|| Some(Point::new(length("width")?, length("height")?)))
    };
    node.ancestors()
        .filter(|node| ["svg", "symbol"].contains(&node.tag_name().name()))
        .find_map(size)
        .unwrap_or_default()
}

/// A `transform-origin` that is measured in an element's own box, as one that is measured from the origin.
fn origin_in(own_box: Bounds, origin: &str) -> String {
    let offset = |length: Length, whole: f64| match length.unit {
        LengthUnit::Percent => length.number / 100.0 * whole,
        _ => length.number,
    };
    let offset = origin
        .parse::<TransformOrigin>()
        .map_or(Point::ZERO, |origin| {
            Point::new(
                offset(origin.x_offset, own_box.size().x),
                offset(origin.y_offset, own_box.size().y),
            )
        });
    let Point { x, y } = own_box.min + offset;
    format!("{x} {y}")
}
