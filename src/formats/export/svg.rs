//! Writes shapes as SVG that looks like the canvas, with their groups, clips, strokes, figures and curves as such.

use std::fmt::Write;

use kurbo::PathEl;
use rustc_hash::FxHashMap;

use super::error::ExportError;
use super::settings::Settings;
use crate::document::path::point_of;
use crate::document::{Color, Contour, Figure, GroupKind, Primitive, Shape, Side, Stroke};
use crate::formats::markup::escaped;
use crate::geometry::{Bounds, Cap, Exact, FillRule, Join, Point, Rings};
use crate::scene::{MeshError, Scene, SceneShape};

/// The whole file. `bounds` are around all that is painted, and `origin` is the point that becomes (0, 0).
pub(super) fn draw(
    scene: &Scene,
    bounds: Bounds,
    origin: Point,
    settings: &Settings,
) -> Result<String, ExportError> {
    let outermost: Vec<&SceneShape> = scene
        .shapes()
        .iter()
        .filter(|shape| shape.is_outermost() && shape.is_exported())
        .collect();
    let frames = outermost.iter().filter(|shape| shape.is_frame());
    let bounds = frames
        .map(|frame| frame.bounds())
        .fold(bounds, Bounds::union);
    let mut drawing = Drawing {
        scene,
        text: String::new(),
        origin,
        scale: settings.scale,
        page: bounds,
        ids: FxHashMap::default(),
    };
    let view = if bounds.is_empty() {
        Bounds::between(Point::ZERO, Point::new(1.0, 1.0))
    } else {
        Bounds::between(drawing.place(bounds.min), drawing.place(bounds.max))
    };
    let [x, y, width, height] = [view.min.x, view.min.y, view.size().x, view.size().y].map(Exact);
    drawing.line(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">"#
    ));
    for shape in scene.shapes().iter().filter(|shape| shape.is_exported()) {
        let drawn = match settings.svg_triangles {
            true => drawing.triangles(shape, view.extent() / 800.0),
            false if shape.is_outermost() && outermost.len() == 1 && is_page(shape) => {
                drawing.contents(shape)
            }
            false if shape.is_outermost() => drawing.shape(shape),
            false => Ok(()),
        };
        drawn.map_err(|error| ExportError::Shapes(vec![(shape.details().name.clone(), error)]))?;
    }
    drawing.line("</svg>");
    Ok(drawing.text)
}

/// Whether a shape does no more than the `viewBox` does, as the frame of an imported SVG.
fn is_page(shape: &SceneShape) -> bool {
    let style = &shape.details().style;
    let is_box = shape
        .rings()
        .points()
        .iter()
        .all(|point| shape.bounds().corners().contains(point))
        && shape.rings().points().len() == 4;
    matches!(
        shape.group_kind(),
        Some(GroupKind::Frame { clips: true, .. })
    ) && is_box
        && style.is_unfilled
        && style.stroke.is_none()
}

/// A move alone paints nothing, so a dot gets a line of no length.
fn drawn_elements(contour: &Contour) -> Vec<PathEl> {
    let mut elements: Vec<PathEl> = contour.to_bezier().into_iter().collect();
    if let [PathEl::MoveTo(dot)] = elements[..] {
        elements.push(PathEl::LineTo(dot));
    }
    elements
}

/// An element that has yet to be painted.
struct Element {
    tag: &'static str,
    /// The attributes that give its outline.
    geometry: String,
    rule: FillRule,
}

impl Element {
    fn rule_name(&self) -> &'static str {
        if self.rule == FillRule::EvenOdd {
            "evenodd"
        } else {
            "nonzero"
        }
    }

    fn as_clip(&self) -> String {
        format!(
            r#"<{} {} clip-rule="{}"/>"#,
            self.tag,
            self.geometry,
            self.rule_name()
        )
    }
}

struct Drawing<'a> {
    scene: &'a Scene,
    text: String,
    origin: Point,
    scale: f64,
    page: Bounds,
    /// How often each id has been asked for.
    ids: FxHashMap<String, usize>,
}

impl Drawing<'_> {
    fn line(&mut self, markup: &str) {
        self.text.push_str(markup);
        self.text.push('\n');
    }

    /// SVG's Y runs down.
    fn place(&self, point: Point) -> Point {
        let placed = (point - self.origin) * self.scale;
        Point::new(placed.x, 0.0 - placed.y)
    }

    fn length(&self, length: f64) -> Exact {
        Exact(length * self.scale)
    }

    /// An id that no other element has, ready to stand between quotes.
    fn new_id(&mut self, name: &str) -> String {
        let mut id = if name.is_empty() { "shape" } else { name }.to_owned();
        while let Some(uses) = self.ids.get_mut(&id) {
            *uses += 1;
            id = format!("{id}_{uses}");
        }
        self.ids.insert(id.clone(), 1);
        escaped(&id)
    }

    fn contents(&mut self, group: &SceneShape) -> Result<(), MeshError> {
        for child in self
            .scene
            .children_of(group.id())
            .filter(|child| child.is_exported())
        {
            self.shape(child)?;
        }
        Ok(())
    }

    fn shape(&mut self, shape: &SceneShape) -> Result<(), MeshError> {
        let name = &shape.details().name;
        let mut children = self.scene.children_of(shape.id());
        let clip = match shape.group_kind() {
            None | Some(GroupKind::Boolean(_)) => return self.painted(shape, name),
            Some(GroupKind::Plain | GroupKind::Frame { clips: false, .. }) => None,
            Some(GroupKind::Frame { clips: true, .. }) => Some(vec![self.element(shape.layer())]),
            Some(GroupKind::Clip) => {
                let clip_shape = children.next().filter(|first| first.is_exported());
                clip_shape
                    .map(|first| self.silhouette(first.layer()))
                    .transpose()?
            }
        };
        let id = self.new_id(name);
        let mut clip = clip.map_or_default(|elements| self.clip_path(&elements));
        // A frame's own paint is not clipped.
        let style = &shape.details().style;
        let has_paint = shape.is_frame() && (!style.is_unfilled || style.stroke.is_some());
        let inner_clip = if has_paint {
            std::mem::take(&mut clip)
        } else {
            String::new()
        };
        self.line(&format!(r#"<g id="{id}"{clip}>"#));
        if has_paint {
            self.painted(shape, &format!("{name} box"))?;
        }
        if !inner_clip.is_empty() {
            self.line(&format!("<g{inner_clip}>"));
        }
        for child in children.filter(|child| child.is_exported()) {
            self.shape(child)?;
        }
        self.line(if inner_clip.is_empty() {
            "</g>"
        } else {
            "</g></g>"
        });
        Ok(())
    }

    /// Writes a clip path, and returns the attribute that uses it.
    fn clip_path(&mut self, elements: &[Element]) -> String {
        let id = self.new_id("clip");
        let elements: String = elements.iter().map(Element::as_clip).collect();
        self.line(&format!(r#"<clipPath id="{id}">{elements}</clipPath>"#));
        format!(r##" clip-path="url(#{id})""##)
    }

    /// Elements that together cover what a shape stands for in a clip.
    fn silhouette(&self, shape: &Shape) -> Result<Vec<Element>, MeshError> {
        let style = &shape.details.style;
        let flat = match shape.source.group_kind() {
            Some(GroupKind::Plain) => {
                let mut elements = Vec::new();
                for child in shape.children().filter(|child| child.details.is_exported()) {
                    elements.extend(self.silhouette(child)?);
                }
                return Ok(elements);
            }
            _ if style.is_unfilled && style.stroke.is_some() && !shape.is_frame() => {
                shape.outlined_stroke()?
            }
            None | Some(GroupKind::Frame { .. }) => return Ok(vec![self.element(shape)]),
            Some(GroupKind::Clip | GroupKind::Boolean(_)) => shape.flattened()?,
        };
        Ok(flat.iter().map(|flat| self.element(flat)).collect())
    }

    /// A shape's own fill and stroke.
    fn painted(&mut self, shape: &SceneShape, name: &str) -> Result<(), MeshError> {
        let element = match shape.group_kind() {
            Some(GroupKind::Boolean(_)) => match shape.layer().flattened()? {
                Some(flat) => self.element(&flat),
                None => return Ok(()),
            },
            _ => self.element(shape.layer()),
        };
        let style = &shape.details().style;
        let fill = format!(
            r#"{} fill-rule="{}""#,
            self.fill(shape),
            element.rule_name()
        );
        let is_open = shape.path().is_some_and(|path| path.is_open());
        let stroke = match &style.stroke {
            Some(stroke) if is_open || stroke.geometry.side == Side::Centred => stroke,
            Some(stroke) => {
                if !style.is_unfilled {
                    self.named(&element, name, &fill);
                }
                return self.one_sided_stroke(shape, &element, stroke, &format!("{name} border"));
            }
            None => {
                self.named(&element, name, &fill);
                return Ok(());
            }
        };
        self.named(
            &element,
            name,
            &format!("{fill} {}", self.stroke(stroke, stroke.geometry.width)),
        );
        Ok(())
    }

    /// SVG strokes only along the middle, so this is one twice as wide with its other half clipped away.
    fn one_sided_stroke(
        &mut self,
        shape: &SceneShape,
        element: &Element,
        stroke: &Stroke,
        name: &str,
    ) -> Result<(), MeshError> {
        let clip = if stroke.geometry.side == Side::Inside {
            self.clip_path(std::slice::from_ref(element))
        } else {
            let mut outside = Rings::new([self
                .page
                .union(shape.reach())
                .padded(stroke.geometry.width)
                .corners()]);
            for polygon in shape.inside()? {
                outside.append(&polygon);
            }
            self.clip_path(&[self.rings(&outside)])
        };
        let paint = format!(
            r#"fill="none" {}{clip}"#,
            self.stroke(stroke, 2.0 * stroke.geometry.width)
        );
        self.named(element, name, &paint);
        Ok(())
    }

    fn triangles(&mut self, shape: &SceneShape, line_width: f64) -> Result<(), MeshError> {
        let lines = format!(
            r#"stroke="black" stroke-opacity="0.5" stroke-linejoin="round" stroke-width="{}""#,
            line_width as f32
        );
        let meshes = shape.painted_meshes(false)?;
        let details = shape.details();
        for (number, mesh) in meshes.iter().enumerate() {
            let corners = mesh
                .triangles
                .iter()
                .map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]));
            let element = self.rings(&Rings::new(corners));
            let (name, fill) = match details
                .style
                .stroke
                .as_ref()
                .filter(|_| number == meshes.fills.len())
            {
                Some(stroke) => (
                    format!("{} border", details.name),
                    paint("fill", "fill-opacity", stroke.color),
                ),
                None => (details.name.clone(), self.fill(shape)),
            };
            self.named(&element, &name, &format!("{fill} {lines}"));
        }
        Ok(())
    }

    fn named(&mut self, Element { tag, geometry, .. }: &Element, name: &str, paint: &str) {
        let id = self.new_id(name);
        self.line(&format!(
            r#"<{tag} id="{id}" {paint} {geometry}><title>{}</title></{tag}>"#,
            escaped(name)
        ));
    }

    /// The attributes of a shape's fill. A gradient is written first.
    fn fill(&mut self, shape: &SceneShape) -> String {
        let style = &shape.details().style;
        if style.is_unfilled {
            return r#"fill="none""#.to_owned();
        }
        let Some((gradient, line)) = style.gradient.zip(shape.gradient_line()) else {
            return paint("fill", "fill-opacity", style.fill());
        };
        let id = self.new_id("gradient");
        let [start, end] = line.map(|point| self.place(point));
        let [x1, y1, x2, y2] = [start.x, start.y, end.x, end.y].map(Exact);
        let [from, to] =
            [style.fill(), gradient.to].map(|color| paint("stop-color", "stop-opacity", color));
        self.line(&format!(
            r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}">"#
        ));
        self.line(&format!(
            r#"<stop offset="0" {from}/><stop offset="1" {to}/></linearGradient>"#
        ));
        format!(r##"fill="url(#{id})""##)
    }

    fn stroke(&self, Stroke { color, geometry }: &Stroke, width: f64) -> String {
        let join = match geometry.join {
            Join::Mitre => "miter",
            Join::Round => "round",
            Join::Bevel => "bevel",
        };
        let cap = match geometry.cap {
            Cap::Butt => "butt",
            Cap::Round => "round",
            Cap::Square => "square",
        };
        let mut text = paint("stroke", "stroke-opacity", *color);
        text += &format!(
            r#" stroke-width="{}" stroke-linejoin="{join}" stroke-linecap="{cap}""#,
            self.length(width)
        );
        text += &format!(r#" stroke-miterlimit="{}""#, Exact(geometry.mitre_limit));
        if geometry.is_dashed() {
            let dashes: Vec<String> = geometry
                .dashes
                .iter()
                .map(|&length| self.length(length).to_string())
                .collect();
            text += &format!(
                r#" stroke-dasharray="{}" stroke-dashoffset="{}""#,
                dashes.join(" "),
                self.length(geometry.dash_offset)
            );
        }
        text
    }

    fn element(&self, shape: &Shape) -> Element {
        let Some(path) = shape.source.path() else {
            return self.rings(&shape.rings());
        };
        // The dashes of SVG's own figures start elsewhere, and run the other way.
        let style = &shape.details.style;
        let is_dashed = style
            .stroke
            .as_ref()
            .is_some_and(|stroke| stroke.geometry.is_dashed());
        // The transform of a turned figure would turn its gradient and its clip as well.
        let is_one_sided = style
            .stroke
            .as_ref()
            .is_some_and(|stroke| stroke.geometry.side != Side::Centred);
        let must_be_upright = is_one_sided || style.gradient.is_some();
        if let [Contour::Primitive(primitive)] = path.contours[..]
            && !is_dashed
            && (primitive.rotation == 0.0 || !must_be_upright)
            && let Some(element) = self.figure(primitive)
        {
            return element;
        }
        let mut data = String::new();
        for element in path.contours.iter().flat_map(drawn_elements) {
            match element {
                PathEl::MoveTo(to) => self.push_command(&mut data, 'M', [point_of(to)]),
                PathEl::LineTo(to) => self.push_command(&mut data, 'L', [point_of(to)]),
                PathEl::QuadTo(control, to) => {
                    self.push_command(&mut data, 'Q', [control, to].map(point_of));
                }
                PathEl::CurveTo(first, second, to) => {
                    self.push_command(&mut data, 'C', [first, second, to].map(point_of));
                }
                PathEl::ClosePath => data.push('Z'),
            }
        }
        Element {
            tag: "path",
            geometry: format!(r#"d="{data}""#),
            rule: path.fill_rule.unwrap_or(FillRule::EvenOdd),
        }
    }

    fn rings(&self, rings: &Rings) -> Element {
        let mut data = String::new();
        for ring in rings.iter().filter(|ring| !ring.is_empty()) {
            for (number, &point) in ring.iter().enumerate() {
                self.push_command(&mut data, if number == 0 { 'M' } else { 'L' }, [point]);
            }
            data.push('Z');
        }
        Element {
            tag: "path",
            geometry: format!(r#"d="{data}""#),
            rule: FillRule::EvenOdd,
        }
    }

    fn push_command<const COUNT: usize>(
        &self,
        data: &mut String,
        command: char,
        points: [Point; COUNT],
    ) {
        for (number, point) in points.into_iter().enumerate() {
            let Point { x, y } = self.place(point);
            data.push(if number == 0 { command } else { ' ' });
            write!(data, "{} {}", Exact(x), Exact(y)).expect("a string takes any text");
        }
    }

    /// A `rect` or an `ellipse`, if that says all there is to say.
    fn figure(&self, primitive: Primitive) -> Option<Element> {
        let center = self.place(primitive.center);
        let half = Point::new(primitive.size.x.abs(), primitive.size.y.abs()) * (self.scale / 2.0);
        let [cx, cy, rx, ry] = [center.x, center.y, half.x, half.y].map(Exact);
        let radius = primitive.radii[0];
        let has_one_radius =
            primitive.radii == [radius; 4] && !(primitive.is_chamfer && radius > 0.0);
        let (tag, mut geometry) = match primitive.figure {
            _ if half.x * half.y == 0.0 => return None,
            Figure::Ellipse {
                inner: 0.0,
                sweep: 360.0,
                ..
            } => (
                "ellipse",
                format!(r#"cx="{cx}" cy="{cy}" rx="{rx}" ry="{ry}""#),
            ),
            Figure::Rectangle if has_one_radius => {
                let [x, y, width, height] = [
                    center.x - half.x,
                    center.y - half.y,
                    2.0 * half.x,
                    2.0 * half.y,
                ]
                .map(Exact);
                let radius = Exact((radius * self.scale).clamp(0.0, half.x.min(half.y)));
                (
                    "rect",
                    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#),
                )
            }
            _ => return None,
        };
        if primitive.rotation != 0.0 {
            geometry += &format!(
                r#" transform="rotate({} {cx} {cy})""#,
                Exact(-primitive.rotation)
            );
        }
        Some(Element {
            tag,
            geometry,
            rule: FillRule::NonZero,
        })
    }
}

fn paint(color_key: &str, opacity_key: &str, Color([red, green, blue, alpha]): Color) -> String {
    format!(
        r#"{color_key}="{}" {opacity_key}="{}""#,
        Color([red, green, blue, u8::MAX]),
        f32::from(alpha) / 255.0
    )
}
