//! SVG files and markup, through usvg. What is painted arrives as valid shapes, with Y flipped to look the same.

mod bare;
mod css;
mod curves;
mod limits;
mod markup;
mod omissions;
mod outlines;
mod write;

use std::borrow::Cow;

use kurbo::Affine;
use rayon::prelude::*;
use usvg::{Group, Node, Paint};

pub(super) use self::markup::escaped;
use self::markup::{SVG_NAMESPACE, XLINK_NAMESPACE};
use self::outlines::{Clip, Painted, affine};
pub(super) use self::write::write;
use super::path_data::Budget;
use super::{Import, ReadError};
use crate::document::{Color, Details, Limit, Shape, Source};
use crate::geometry::{Bounds, Point, Rings};

/// Whether the text starts like SVG markup.
pub(super) fn is_markup(text: &str) -> bool {
    const STARTS: [&str; 11] =
        ["?xml", "!", "svg", "path", "polygon", "polyline", "rect", "circle", "ellipse", "g ", "g>"];
    text.strip_prefix('<').is_some_and(|rest| {
        STARTS.iter().any(|start| rest.get(..start.len()).is_some_and(|name| name.eq_ignore_ascii_case(start)))
    })
}

/// Reads everything that is filled or stroked. The notes name what could not be brought in.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    limits::check_text(text)?;
    // Markup that is copied from a page has no namespace, and perhaps no `svg` around it.
    let root_tag = text.find("<svg").map(|at| &text[at..at + text[at..].find('>').unwrap_or(0)]);
    let namespaces = format!(r#" xmlns="{SVG_NAMESPACE}" xmlns:xlink="{XLINK_NAMESPACE}""#);
    let whole = match root_tag {
        None if text.starts_with("<?") => {
            return Err(ReadError::new("it is XML of another kind than SVG. Paste only its points"));
        }
        None => format!("<svg{namespaces}>{text}</svg>").into(),
        Some(tag) if !tag.contains("xmlns") => text.replacen("<svg", &format!("<svg{namespaces}"), 1).into(),
        Some(_) => Cow::from(text),
    };
    let xml = markup::parse(&whole)?;
    if root_tag.is_none() && bare::are_all_bare(&xml) {
        return bare::read(&xml, name);
    }
    let inlined = css::inlined(&xml)?;
    let tree = match &inlined {
        // A place in that markup would mean nothing to the user.
        Some(css::Inlined { markup, .. }) => {
            markup::tree_of(&markup::parse(markup).map_err(|error| ReadError::new(error.cause))?)?
        }
        None => markup::tree_of(&xml)?,
    };

    let size = Point::new(tree.size().width().into(), tree.size().height().into());
    let has_page = ["viewBox", "width"].into_iter().any(|attribute| xml.root_element().has_attribute(attribute));
    let page = has_page.then(|| Clip::page(Bounds::between(Point::ZERO, size)));
    let mut walk = Walk {
        name,
        painted: Vec::new(),
        clips: page.into_iter().collect(),
        has_marks: inlined.is_some(),
        opacity: 1.0,
        budget: Budget::default(),
    };
    walk.group(tree.root(), Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, size.y]), "")?;

    let mut import = Import::from("SVG");
    Limit::check(walk.painted.len(), 0)?;
    // Everything is flattened before anything is filled, which is slower, so that too many points are refused at once.
    let painted = walk.painted.par_iter().map(|(_, _, painted)| painted);
    let flat: Vec<Rings> = painted.clone().map(|painted| painted.rings(&walk.budget)).collect::<Result<_, _>>()?;
    let shapes: Vec<Vec<Source>> =
        painted.zip(flat).map(|(painted, rings)| painted.sources(rings)).collect::<Result<_, _>>()?;
    let count: usize = shapes.iter().map(Vec::len).sum();
    for ((label, color, _), polygons) in walk.painted.iter().zip(shapes) {
        let is_alone = count == 1 || (polygons.len() == 1 && label != name);
        for source in polygons {
            let number = import.shapes.len() + 1;
            let mut details = Details::named(if is_alone { label.clone() } else { format!("{label} {number}") });
            details.style.color = Some(*color);
            import.add(Shape { details, source })?;
        }
    }
    import.notes = omissions::of(&xml, &tree);
    import.notes.extend(inlined.and_then(|inlined| inlined.note));
    let why = format!("nothing in it is filled or stroked. {}", import.notes.join(" "));
    import.needing_shapes(why.trim_end_matches([' ', '.']))
}

struct Walk<'a> {
    name: &'a str,
    /// From back to front, each with its name and colour.
    painted: Vec<(String, Color, Painted<'a>)>,
    clips: Vec<Clip>,
    /// Whether [`css::NON_SCALING_MARK`] has its meaning.
    has_marks: bool,
    /// Of the groups around what is being walked.
    opacity: f32,
    budget: Budget,
}

impl<'a> Walk<'a> {
    fn group(&mut self, group: &'a Group, outer: Affine, label: &'a str) -> Result<(), ReadError> {
        let (transform, clip_count) = (outer * affine(group.transform()), self.clips.len());
        let label = if group.id().is_empty() { label } else { group.id() };
        let outer_opacity = self.opacity;
        self.opacity *= group.opacity().get();
        if let Some(clip) = group.clip_path() {
            self.clips.extend(Clip::all_of(clip, transform, &self.budget)?);
        }
        for child in group.children().iter().filter(|_| group.opacity().get() > 0.0) {
            match child {
                Node::Group(inner) => self.group(inner, transform, label)?,
                Node::Path(path) if path.is_visible() => self.path(path, transform, label),
                _ => {}
            }
        }
        self.clips.truncate(clip_count);
        self.opacity = outer_opacity;
        Ok(())
    }

    fn path(&mut self, path: &'a usvg::Path, transform: Affine, label: &str) {
        let label = [path.id(), label, self.name].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let is_non_scaling = self.has_marks && path.rendering_mode() == css::NON_SCALING_MARK;
        let fill = path.fill().map(|fill| (fill.paint(), fill.opacity().get(), None));
        let stroke = path.stroke().map(|stroke| (stroke.paint(), stroke.opacity().get(), Some(stroke)));
        let layers =
            if path.paint_order() == usvg::PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        for (paint, opacity, stroke) in layers.into_iter().flatten().filter(|layer| layer.1 > 0.0) {
            let alpha = (255.0 * opacity * self.opacity).round() as u8;
            let color = match paint {
                Paint::Color(color) => Some(*color),
                Paint::LinearGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
                Paint::RadialGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
                Paint::Pattern(_) => None,
            };
            let color = color.map_or(Color::UNSET, |color| Color([color.red, color.green, color.blue, alpha]));
            self.painted.push((
                label.to_owned(),
                color,
                Painted { path, stroke, is_non_scaling, transform, clips: self.clips.clone() },
            ));
        }
    }
}
