//! Puts a shape's style into its meshes, as colours, uvs and a fringe.

use crate::document::{Color, Figure, Primitive, Style, UvMode};
use crate::geometry::{Bounds, Point, Rings, StrokeArea, Transform, UNIT_AXES};
use crate::mesh::{Mesh, TransformedCircle};

/// The meshes of one shape, from back to front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meshes {
    /// One for each connected piece of its fill. An uncut polygon has one, in which its own points come first.
    pub fills: Vec<Mesh>,
    /// It covers nothing twice.
    pub stroke: Option<Mesh>,
}

impl Meshes {
    /// The fills and then the stroke.
    pub fn iter(&self) -> impl Iterator<Item = &Mesh> + Clone {
        self.fills.iter().chain(&self.stroke)
    }
}

/// A style, laid out over one shape.
pub(super) struct Paint<'a> {
    style: &'a Style,
    /// From the paint's own space to the document's.
    space: Transform,
    /// The shape's box in the paint's space.
    bounds: Bounds,
    /// From the unit disc to the shape's own circle or figure, if it has one.
    disc: Option<Transform>,
}

impl<'a> Paint<'a> {
    pub fn new(
        style: &'a Style,
        rings: &Rings,
        circle: Option<TransformedCircle>,
        figure: Option<Primitive>,
    ) -> Self {
        let space = Transform::of_axes(style.axes);
        let mut paint = Self {
            style,
            space,
            bounds: Bounds::EMPTY,
            disc: figure.map(Primitive::frame),
        };
        paint.bounds = match circle {
            Some(mut round) => {
                paint.disc = Some(round.frame());
                round.circle.center = paint.local(round.circle.center);
                round.axes = round.axes.map(|axis| paint.local(axis));
                round.bounds()
            }
            None => Bounds::of(rings.points().iter().map(|&point| paint.local(point))),
        };
        paint
    }

    fn local(&self, point: Point) -> Point {
        if self.space.axes == UNIT_AXES {
            point
        } else {
            self.space.origin_of(point)
        }
    }

    /// The colour of the fill at a point.
    pub fn color_at(&self, point: Point) -> Color {
        self.style.fill_at(self.bounds, self.local(point))
    }

    /// Where the gradient starts and ends, on a line square to its bands.
    pub fn gradient_line(&self) -> Option<[Point; 2]> {
        let gradient = self.style.gradient?;
        let share = |point: Point| gradient.share(self.bounds, self.local(point));
        let center = self.space.point(self.bounds.center());
        let reach = self.bounds.extent();
        let [along_x, along_y] =
            UNIT_AXES.map(|axis| (share(center + axis * reach) - share(center)) / reach);
        let slope = Point::new(along_x, along_y);
        let half = slope * (0.5 / slope.dot(slope));
        Some([center - half, center + half])
    }

    /// Paints a piece of the fill. `is_whole` says that it is all of the fill, uncut.
    pub fn fill(&self, mesh: &mut Mesh, fringe: f64, is_whole: bool) {
        let style = self.style;
        if style.color.is_some() || style.gradient.is_some() || fringe > 0.0 {
            mesh.colors = mesh
                .positions
                .iter()
                .map(|&point| self.color_at(point).0)
                .collect();
        }
        // A polygon's uvs are its own box and a circle's turn with it, unless one image lies across several pieces.
        let is_own_box = style.axes == UNIT_AXES && (is_whole || style.texture.is_none());
        let is_round = is_whole && mesh.ring_starts.first() == Some(&1);
        let keeps_uvs = style.uv == UvMode::Stretch && (is_own_box || is_round);
        if keeps_uvs && fringe == 0.0 {
            return;
        }
        let own_uvs = std::mem::take(&mut mesh.uvs);
        if fringe > 0.0 {
            mesh.add_fringe(fringe);
        }
        if style.uv == UvMode::Polar {
            let ellipse =
                Primitive::new(Figure::ELLIPSE, self.bounds.center(), self.bounds.size()).frame();
            mesh.map_polar(|point| match self.disc {
                Some(disc) => disc.origin_of(point),
                None => ellipse.origin_of(self.local(point)),
            });
        } else if keeps_uvs && !is_whole {
            mesh.map_box(Bounds::of(mesh.positions[..own_uvs.len()].iter().copied()));
        } else {
            self.map_box(mesh);
        }
        if keeps_uvs {
            mesh.uvs[..own_uvs.len()].copy_from_slice(&own_uvs);
        }
        if fringe > 0.0 {
            mesh.clamp_fringe_uvs(style.repeats(mesh));
        }
    }

    pub fn stroke(&self, area: StrokeArea, color: Color, fringe: f64) -> Mesh {
        let mut mesh = Mesh::bare(area.rings.points().to_vec(), area.triangles);
        mesh.colors = vec![color.0; mesh.positions.len()];
        mesh.ring_starts = area.rings.ring_starts().to_vec();
        if fringe > 0.0 {
            mesh.add_fringe(fringe);
        }
        // A straight line has no box to lay uvs across.
        let is_flat = self.bounds.size().x <= 1e-9 * self.bounds.size().y
            || self.bounds.size().y <= 1e-9 * self.bounds.size().x;
        if is_flat {
            mesh.map_box(area.rings.bounds());
        } else {
            self.map_box(&mut mesh);
        }
        mesh
    }

    fn map_box(&self, mesh: &mut Mesh) {
        let area = self.style.uv_box(self.bounds);
        if matches!(self.style.uv, UvMode::World(_)) {
            mesh.map_box(area);
        } else {
            mesh.map_box_through(area, |point| self.local(point));
        }
    }
}

impl Style {
    /// Whether a texture on this fill must repeat along u, and along v. Where it need not, it is clamped, so that its
    /// far side does not bleed into the edge.
    pub(crate) fn repeats(&self, fill: &Mesh) -> [bool; 2] {
        match self.uv {
            UvMode::Stretch | UvMode::KeepAspect => [false; 2],
            UvMode::World(_) => [true; 2],
            UvMode::Shared(_) => fill.leaves_unit_square(),
            UvMode::Polar => [true, fill.leaves_unit_square()[1]],
        }
    }
}
