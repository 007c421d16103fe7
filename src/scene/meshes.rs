//! A shape's meshes: its fill and its stroke, cut by its clips and painted.

use super::error::MeshError;
use super::fill::Fill;
use super::fill::meshes_of;
use super::paint::{Meshes, Paint};
use super::shape::SceneShape;
use super::stroke::Track;
use super::tree::Scene;
use crate::document::Color;
use crate::geometry::{Bounds, FillRule, Point, Rings, StrokeArea, fill_by_rule, validate};
use crate::mesh::{Mesh, Outcome};
use rayon::prelude::*;

impl SceneShape {
    /// Whether its live mesh, painted from its box, is all that there is to draw.
    pub(crate) fn is_drawn_live(&self) -> bool {
        let is_uncut = self
            .inherited
            .clip
            .as_ref()
            .is_none_or(|clip| clip.shows_all_of(self.bounds));
        self.mesh().is_some()
            && self.details().style.follows_from_box()
            && !self.is_posed()
            && is_uncut
    }

    /// The meshes as they are drawn and exported, which are none unless it [is painted](Self::is_painted).
    /// They are worked out again after each change, from the whole shape.
    pub fn meshes(&self) -> &Result<Meshes, MeshError> {
        static NONE: Result<Meshes, MeshError> = Ok(Meshes {
            fills: Vec::new(),
            stroke: None,
        });
        if self.is_painted() {
            self.own_meshes()
        } else {
            &NONE
        }
    }

    pub(super) fn own_meshes(&self) -> &Result<Meshes, MeshError> {
        self.meshes
            .get_or_init(|| Box::new(self.build_meshes(true)))
    }

    /// How many vertices and triangles an export has of it, with its stroke and its fringe.
    pub fn mesh_counts(&self) -> [usize; 2] {
        if !self.is_painted() {
            return [0; 2];
        }
        if self.is_drawn_live() {
            return [self.rings().points().len(), self.triangles().len()];
        }
        let meshes = self.meshes().iter().flat_map(Meshes::iter);
        [
            meshes.clone().map(|mesh| mesh.positions.len()).sum(),
            meshes.map(|mesh| mesh.triangles.len()).sum(),
        ]
    }

    /// What it adds to an export. That is nothing if it is not painted, and yet it may be at fault.
    pub(crate) fn painted_meshes(&self, has_fringe: bool) -> Result<Meshes, MeshError> {
        if self.is_operand() || !self.layer.has_outline() {
            return self.fill.error().map_or(Ok(Meshes::default()), Err);
        }
        self.build_meshes(has_fringe)
    }

    /// Why an export would refuse it, if it would.
    pub fn error(&self) -> Option<MeshError> {
        let has_more_than_fill = self.details().style.stroke.is_some()
            || self.is_posed()
            || self.inherited.clip.is_some();
        if has_more_than_fill {
            self.painted_meshes(false).err()
        } else {
            self.fill.error()
        }
    }

    /// Its meshes with or without a fringe, and not remembered.
    pub(crate) fn build_meshes(&self, has_fringe: bool) -> Result<Meshes, MeshError> {
        if let Some(error) = self.fill.error() {
            return Err(error);
        }
        let style = &self.details().style;
        let fringe = if has_fringe { style.fringe } else { 0.0 };
        if self.is_posed() && !style.is_unfilled {
            return self.posed_meshes(fringe);
        }
        let paint = self.paint(self.rings());
        let mut meshes = Meshes::default();
        let mut fill_fringe = fringe;
        if let Some(stroke) = style
            .stroke
            .as_ref()
            .filter(|_| self.outcome() != Outcome::Deferred)
        {
            let mut area = self.track().stroke(&stroke.geometry)?;
            if let Some(pieces) = self.cut(&area.rings)? {
                area = StrokeArea::of_polygons(&pieces);
            }
            meshes.stroke =
                (!area.triangles.is_empty()).then(|| paint.stroke(area, stroke.color, fringe));
            if !stroke.geometry.is_dashed() && !self.track().is_open() {
                fill_fringe = 0.0;
            }
        }
        let own = (!self.triangles().is_empty())
            .then(|| Mesh::over(self.rings(), self.triangles().to_vec()));
        let mut is_whole = self.fill.pieces().len() <= 1;
        for mesh in own.into_iter().chain(self.fill.pieces().iter().cloned()) {
            let cut = if self.inherited.clip.is_some() {
                self.cut(&mesh.rings())?
            } else {
                None
            };
            is_whole &= cut.is_none();
            meshes.fills.extend(
                cut.map_or_else(|| vec![mesh], |pieces| meshes_of(&pieces, self.quality())),
            );
        }
        for mesh in &mut meshes.fills {
            paint.fill(mesh, fill_fringe, is_whole);
        }
        Ok(meshes)
    }

    /// The fill where it is now, with the uvs and colours that it has at rest.
    pub(super) fn posed_meshes(&self, fringe: f64) -> Result<Meshes, MeshError> {
        let posed = Bounds::of(
            self.layer
                .poses()
                .iter()
                .flat_map(|pose| pose.points.iter().copied()),
        );
        let rest = self.rest();
        let is_uncut = self
            .inherited
            .clip
            .as_ref()
            .is_none_or(|clip| clip.shows_all_of(posed.union(rest.bounds())));
        if !self.details().style.follows_poses() || !is_uncut {
            return Err(MeshError::Poses);
        }
        let mut mesh = Mesh::over(&rest, self.triangles().to_vec());
        self.paint(&rest).fill(&mut mesh, fringe, true);
        if rest != *self.rings() {
            mesh.positions = mesh.positions_in_pose(self.rings().points(), fringe);
        }
        Ok(Meshes {
            fills: vec![mesh],
            stroke: None,
        })
    }

    pub(super) fn paint(&self, rings: &Rings) -> Paint<'_> {
        let figure = self.path().and_then(|path| path.primitive(0));
        Paint::new(
            &self.details().style,
            rings,
            self.transformed_circle(),
            figure,
        )
    }

    /// Where its gradient starts and ends, if it has one.
    pub(crate) fn gradient_line(&self) -> Option<[Point; 2]> {
        self.paint(self.rings()).gradient_line()
    }

    /// The colour of its fill at a point.
    pub(crate) fn color_at(&self, point: Point) -> Color {
        let style = &self.details().style;
        if style.follows_from_box() {
            style.fill_at(self.own_box(), point)
        } else {
            self.paint(self.rings()).color_at(point)
        }
    }

    pub(super) fn cut(&self, rings: &Rings) -> Result<Option<Vec<Rings>>, MeshError> {
        let clip = self
            .inherited
            .clip
            .as_ref()
            .filter(|_| !rings.points().is_empty());
        Ok(clip.map_or(Ok(None), |clip| clip.cut(rings))?)
    }

    /// What is inside its rings, for a stroke that keeps to one side.
    pub(super) fn rule(&self) -> FillRule {
        self.path()
            .and_then(|path| path.fill_rule)
            .unwrap_or(FillRule::EvenOdd)
    }

    pub(super) fn track(&self) -> Track<'_> {
        let is_circle = self.circle().is_some() && !self.fill.pieces().is_empty();
        Track {
            rings: self.rings(),
            open_ends: self.curves.as_ref().map_or(&[], |curves| &curves.open_ends),
            is_polygon: is_circle || !self.triangles().is_empty(),
            rule: self.rule(),
            tolerance: self.tolerance(),
        }
    }

    /// The valid polygons that its own outline stands for in a boolean or a clip: its fill, or else its stroke.
    pub(super) fn own_region(&self) -> Result<Vec<Rings>, MeshError> {
        // It takes part at rest, whatever becomes of the pose that is on show.
        if self.is_posed() {
            let rest = self.rest();
            validate(&rest)?;
            return Ok(vec![rest]);
        }
        if let Some(error) = self.fill.error() {
            return Err(error);
        }
        let style = &self.details().style;
        Ok(match &style.stroke {
            Some(stroke) if style.is_unfilled => fill_by_rule(
                &self.track().stroke(&stroke.geometry)?.rings,
                FillRule::EvenOdd,
            )?,
            _ if style.is_unfilled => self.inside()?,

            _ if self.mesh().is_some() || !self.triangles().is_empty() => {
                vec![self.rings().clone()]
            }
            _ => self.fill.pieces().iter().map(Mesh::rings).collect(),
        })
    }

    /// The valid polygons that its rings enclose, filled or not.
    pub(crate) fn inside(&self) -> Result<Vec<Rings>, MeshError> {
        self.fill
            .error()
            .map_or_else(|| Ok(fill_by_rule(self.rings(), self.rule())?), Err)
    }
}

impl Scene {
    /// The meshes of each shape, which are none for one that is not exported.
    pub(crate) fn exported_meshes(&self, has_fringes: bool) -> Vec<Result<Meshes, MeshError>> {
        let build = |shape: &SceneShape| {
            if shape.is_exported() {
                shape.painted_meshes(has_fringes)
            } else {
                Ok(Meshes::default())
            }
        };
        self.shapes.par_iter().map(build).collect()
    }

    /// Frees the points and the triangles of the polygons, which then count as empty.
    pub(crate) fn forget_polygons(&mut self) {
        for shape in self.shapes.iter_mut().filter(|shape| shape.is_polygon()) {
            shape.fill = Fill::empty();
        }
    }
}
