//! Turns usvg's tree into a tree of shapes.

use kurbo::Affine;
use usvg::{ClipPath, Group, Node, Paint, PaintOrder, Tree};

use super::css::NON_SCALING_MARK;
use super::outline::{Outline, affine, stroke_geometry, transform_of, uniform_scale};
use crate::document::{
    Color, Contour, Details, Figure, GroupKind, Limit, MAX_DEPTH, Path, Primitive, Shape, Source,
    Stroke, Style,
};
use crate::formats::ReadError;
use crate::formats::import::path_data::{self, Budget};
use crate::geometry::{FillRule, MAX_COORDINATE, Point};

/// Groups that are nested deeper give way to their shapes, which leaves room for clips.
const MOST_KEPT_DEPTH: usize = MAX_DEPTH / 2;

/// What the groups around a node pass down to it.
#[derive(Clone, Copy)]
struct Context<'a> {
    transform: Affine,
    opacity: f32,
    /// The nearest id, which shapes that have none are named after.
    label: &'a str,
    depth: usize,
}

pub(super) struct Walk {
    /// Whether [`NON_SCALING_MARK`] has its meaning.
    has_marks: bool,
    budget: Budget,
    /// How many paths have become shapes.
    count: usize,
}

impl Walk {
    pub fn new(has_marks: bool) -> Self {
        Self {
            has_marks,
            budget: Budget::default(),
            count: 0,
        }
    }

    /// The shapes of a whole file. If it has a page, they are in a frame that clips them.
    pub fn page(
        mut self,
        tree: &Tree,
        name: &str,
        has_page: bool,
    ) -> Result<Vec<Shape>, ReadError> {
        let size = Point::from([tree.size().width(), tree.size().height()]);
        let mut context = Context {
            transform: Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, size.y]),
            opacity: 1.0,
            label: name,
            depth: 0,
        };
        let mut root = tree.root();
        // usvg makes a group of the view box.
        if let [Node::Group(only)] = root.children()
            && only.id().is_empty()
            && !only.transform().is_identity()
            && !only.should_isolate()
        {
            context.transform *= affine(only.transform());
            root = only;
        }
        let mut shapes = self.children(root, context)?;
        if let [only] = &mut shapes[..]
            && only.details.name == format!("{name} 1")
        {
            name.clone_into(&mut only.details.name);
        }
        if !has_page || shapes.is_empty() {
            return Ok(shapes);
        }
        let outline = Path::new(vec![Contour::Primitive(Primitive::new(
            Figure::Rectangle,
            size * 0.5,
            size,
        ))]);
        Ok(vec![Shape::group(
            name,
            GroupKind::Frame {
                outline,
                clips: true,
            },
            shapes,
        )])
    }

    fn children(&mut self, group: &Group, context: Context) -> Result<Vec<Shape>, ReadError> {
        let mut shapes = Vec::new();
        for child in group.children() {
            match child {
                Node::Group(inner) if inner.opacity().get() > 0.0 => {
                    shapes.extend(self.group(inner, context)?);
                }
                Node::Path(path) if path.is_visible() => shapes.extend(self.path(path, context)?),
                _ => {}
            }
        }
        Ok(shapes)
    }

    fn group(&mut self, group: &Group, outer: Context) -> Result<Vec<Shape>, ReadError> {
        let id = group.id();
        // usvg wraps a lone element in a group for its transform or its opacity.
        let is_kept =
            (!id.is_empty() || group.children().len() > 1) && outer.depth < MOST_KEPT_DEPTH;
        let context = Context {
            transform: outer.transform * affine(group.transform()),
            opacity: outer.opacity * group.opacity().get(),
            label: if id.is_empty() { outer.label } else { id },
            depth: outer.depth + usize::from(is_kept || group.clip_path().is_some()),
        };
        let shapes = self.children(group, context)?;
        Ok(match group.clip_path() {
            _ if shapes.is_empty() => shapes,
            Some(clip) => self
                .clipped(shapes, or_else(id, "Clip"), clip, context)?
                .into_iter()
                .collect(),
            None if is_kept => vec![Shape::group(or_else(id, "Group"), GroupKind::Plain, shapes)],
            None => shapes,
        })
    }

    /// `None` if the clip lets nothing show.
    fn clipped(
        &mut self,
        shapes: Vec<Shape>,
        name: &str,
        clip: &ClipPath,
        context: Context,
    ) -> Result<Option<Shape>, ReadError> {
        let label = or_else(clip.id(), "Clip shape");
        let transform = context.transform * affine(clip.transform());
        let count = self.count;
        let mut silhouette = self.children(
            clip.root(),
            Context {
                transform,
                opacity: 1.0,
                label,
                depth: context.depth + 1,
            },
        )?;
        self.count = count;
        let mut clip_shape = match silhouette.len() {
            0 => return Ok(None),
            1 => silhouette.remove(0),
            _ => Shape::group(label, GroupKind::Plain, silhouette),
        };
        label.clone_into(&mut clip_shape.details.name);
        let group = Shape::group(
            name,
            GroupKind::Clip,
            [clip_shape].into_iter().chain(shapes),
        );
        match clip.clip_path() {
            Some(outer) => self.clipped(vec![group], name, outer, context),
            None => Ok(Some(group)),
        }
    }

    /// One shape, or two if the stroke cannot be that of the fill.
    fn path(&mut self, path: &usvg::Path, context: Context) -> Result<Vec<Shape>, ReadError> {
        let outline = Outline::of(path, context.transform);
        let fill = path
            .fill()
            .filter(|fill| fill.opacity().get() > 0.0 && outline.has_area());
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        if fill.is_none() && stroke.is_none() {
            return Ok(Vec::new());
        }
        self.count += 1;
        Limit::check(self.count, 0)?;
        let name = if path.id().is_empty() {
            format!("{} {}", context.label, self.count)
        } else {
            path.id().to_owned()
        };
        let rule = fill.map(|fill| {
            if fill.rule() == usvg::FillRule::EvenOdd {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            }
        });
        let color = fill.map(|fill| color_of(fill.paint(), fill.opacity().get() * context.opacity));
        let shape =
            |outline: &Outline, name: &str, color: Option<Color>, stroke: Option<Stroke>| {
                let source = outline.source(
                    rule,
                    stroke.as_ref().map(|stroke| &stroke.geometry),
                    &self.budget,
                )?;
                let style = Style {
                    is_unfilled: color.is_none(),
                    color,
                    stroke,
                    ..Style::default()
                };
                Ok::<_, ReadError>(Shape {
                    details: Details {
                        style,
                        ..Details::named(name)
                    },
                    source,
                })
            };
        let Some(stroke) = stroke else {
            return Ok(vec![shape(&outline, &name, color, None)?]);
        };

        let is_non_scaling = self.has_marks && path.rendering_mode() == NON_SCALING_MARK;
        let scale = if is_non_scaling {
            Some(1.0)
        } else {
            uniform_scale(context.transform)
        };
        let stroke = Stroke {
            color: color_of(stroke.paint(), stroke.opacity().get() * context.opacity),
            geometry: stroke_geometry(stroke, scale.unwrap_or(1.0)),
        };
        let longest = stroke
            .geometry
            .dashes
            .iter()
            .copied()
            .fold(stroke.geometry.width, f64::max);
        if !(stroke.geometry.width > 0.0 && longest <= MAX_COORDINATE) {
            return Err(ReadError::new("a stroke has a length that is out of range"));
        }
        let is_stroke_behind = path.paint_order() == PaintOrder::StrokeAndFill && fill.is_some();
        if scale.is_some() && !is_stroke_behind {
            return Ok(vec![shape(&outline, &name, color, Some(stroke))?]);
        }

        let stroke_name = if fill.is_some() {
            format!("{name} border")
        } else {
            name.clone()
        };
        let mut shapes = Vec::new();
        if fill.is_some() {
            shapes.push(shape(&outline, &name, color, None)?);
        }
        if scale.is_some() {
            shapes.push(shape(&outline, &stroke_name, None, Some(stroke))?);
        } else {
            let unplaced = shape(
                &Outline::of(path, Affine::IDENTITY),
                &stroke_name,
                None,
                Some(stroke),
            )?;
            shapes.extend(stretched_stroke(&unplaced, context.transform)?);
        }
        if is_stroke_behind {
            shapes.reverse();
        }
        Ok(shapes)
    }
}

/// A stroke that a transform makes wider one way than another, as a shape of its own.
fn stretched_stroke(line: &Shape, transform: Affine) -> Result<Option<Shape>, ReadError> {
    let outlined = line.outlined_stroke().map_err(|error| {
        ReadError::new(format!("{:?}: {error}", line.details.name).trim_end_matches('.'))
    })?;
    let Some(mut shape) = outlined else {
        return Ok(None);
    };
    let Some(mut path) = shape.source.to_path() else {
        return Ok(None);
    };
    let transform = transform_of(transform);
    path.transform(
        transform,
        |point| transform.point(point).flushed(),
        |_| true,
    );
    path.tolerance = path_data::tolerance(path.control_box());
    path.fill_rule = Some(FillRule::EvenOdd);
    shape.source = Source::Path(path, shape.source.quality().into());
    Ok(Some(shape))
}

fn or_else<'a>(id: &'a str, name: &'a str) -> &'a str {
    if id.is_empty() { name } else { id }
}

fn color_of(paint: &Paint, opacity: f32) -> Color {
    let color = match paint {
        Paint::Color(color) => Some(*color),
        Paint::LinearGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
        Paint::RadialGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
        Paint::Pattern(_) => None,
    };
    color.map_or(Color::UNSET, |color| {
        Color([
            color.red,
            color.green,
            color.blue,
            (255.0 * opacity).round() as u8,
        ])
    })
}
