//! Puts a shape's style into its meshes.

use super::path::tolerance_for;
use super::{Border, Figure, Path, Primitive, Side, Style, UvMode};
use crate::geometry::flatness::Flatness;
use crate::geometry::offset::band;
use crate::geometry::{Bounds, Refusal, Rings, TooTangled};
use crate::mesh::{Mesh, TransformedCircle};

/// The meshes of one shape, from back to front.
#[derive(Clone, Debug, PartialEq)]
pub struct Dressed {
    /// The shape's own vertices come first in it.
    pub fill: Mesh,
    /// It covers nothing twice.
    pub border: Option<Mesh>,
}

/// Why a shape has no meshes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MeshError {
    /// It has faults.
    #[error("{0}")]
    Refused(#[from] Refusal),
    /// Its border is far wider than its detail.
    #[error("Its border cannot be built: {0}. Make the border thinner, or simplify the shape.")]
    Border(#[from] TooTangled),
}

/// What dressing needs to know of a valid shape.
pub(super) struct Model<'a> {
    pub rings: &'a Rings,
    pub circle: Option<TransformedCircle>,
    pub path: Option<&'a Path>,
}

/// A shape's box, which for a circle is that of its true curve.
pub(super) fn own_box(circle: Option<TransformedCircle>, bounds: Bounds) -> Bounds {
    circle.map_or(bounds, TransformedCircle::bounds)
}

impl Model<'_> {
    pub fn dress(&self, mut fill: Mesh, style: &Style) -> Result<Dressed, TooTangled> {
        if *style == Style::default() {
            return Ok(Dressed { fill, border: None });
        }
        let bounds = own_box(self.circle, self.rings.bounds());
        let border = style.border.map(|border| self.border(border, style, bounds)).transpose()?;
        let has_fringe = style.fringe > 0.0 && border.is_none();
        if style.color.is_some() || style.gradient.is_some() || has_fringe {
            fill.colors = fill.positions.iter().map(|&point| style.fill_at(bounds, point).0).collect();
        }
        let own_uvs = std::mem::take(&mut fill.uvs);
        if has_fringe {
            fill.add_fringe(style.fringe);
        }
        if style.uv == UvMode::Polar {
            let disc = self.path.and_then(|path| path.primitive(0)).unwrap_or(Primitive::new(
                Figure::ELLIPSE,
                bounds.center(),
                bounds.size(),
            ));
            let frame = self.circle.map_or(disc.frame(), TransformedCircle::frame);
            fill.map_polar(|point| frame.origin_of(point));
        } else {
            fill.map_box(style.uv_box(bounds));
        }
        if style.uv == UvMode::Stretch {
            fill.uvs[..own_uvs.len()].copy_from_slice(&own_uvs);
        }
        if has_fringe {
            fill.clamp_fringe_uvs(style.repeats(&fill));
        }
        Ok(Dressed { fill, border })
    }

    fn border(
        &self,
        Border { width, color, side, join }: Border,
        style: &Style,
        bounds: Bounds,
    ) -> Result<Mesh, TooTangled> {
        let outer = match side {
            Side::Inside => 0.0,
            Side::Centred => width / 2.0,
            Side::Outside => width,
        };
        let tolerance = self.path.map_or_else(|| tolerance_for(bounds), |path| path.tolerance);
        let flatness = Flatness::new(tolerance, bounds.extent()).in_shape(bounds.extent());
        let join_radius = outer.max(width - outer);
        let (rings, triangles) = band(self.rings, [outer - width, outer], join, flatness.of_arc(join_radius))?;
        let (colors, ring_starts) = (vec![color.0; rings.points().len()], rings.ring_starts().to_vec());
        let mut mesh = Mesh { colors, ring_starts, ..Mesh::bare(rings.points().to_vec(), triangles) };
        if style.fringe > 0.0 {
            mesh.add_fringe(style.fringe);
        }
        mesh.map_box(style.uv_box(bounds));
        Ok(mesh)
    }
}
