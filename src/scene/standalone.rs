//! The meshes and faults of one shape, for a caller who has no use for a whole scene.

use std::borrow::Cow;

use super::error::MeshError;
use super::paint::Meshes;
use super::tree::Scene;
use crate::document::{Shape, Source};
use crate::geometry::{Finding, Refusal, Rings, validate};
use crate::mesh::Mesh;

impl Shape {
    fn scene(&self) -> Scene {
        Scene::of(std::slice::from_ref(self))
    }

    /// The rings that faults are numbered by. A circle's are its rim, and a boolean's are those of its result.
    pub fn rings(&self) -> Cow<'_, Rings> {
        Cow::Owned(match (&self.source, self.source.circle()) {
            (Source::Polygon(polygon), _) => polygon.rings.to_rings(),
            (Source::Path(path, _), _) => path.flatten().rings,
            (_, Some(circle)) => circle.rim(),
            _ => self.scene().shapes[0].rings().clone(),
        })
    }

    /// The faults of it, or of the first shape within it that has any.
    pub fn validate(&self) -> Result<(), Refusal> {
        self.scene()
            .refused()
            .find_map(|shape| shape.refusal().cloned())
            .map_or(Ok(()), Err)
    }

    /// Its fill without its style, as one mesh. It refuses what [`Self::validate`] refuses.
    ///
    /// The pieces of a compound path, a boolean or a group follow each other in it.
    pub fn mesh(&self) -> Result<Mesh, Refusal> {
        let mut plain = self.clone();
        plain.details.hidden = false;
        plain.visit_mut(&mut |shape| {
            let style = std::mem::take(&mut shape.details.style);
            shape.details.style.is_unfilled = style.is_unfilled;
        });
        let scene = plain.scene();
        if let Some(refusal) = scene.refused().find_map(|shape| shape.refusal()) {
            return Err(refusal.clone());
        }
        let mut whole = Mesh::bare(Vec::new(), Vec::new());
        for shape in scene.shapes.iter().filter(|shape| shape.is_painted()) {
            // What is too tangled to fill has its crossings for faults.
            let tangle = |_| {
                validate(shape.rings()).err().unwrap_or(Refusal {
                    faults: Vec::new(),
                    truncated: true,
                })
            };
            for mesh in shape.build_meshes(false).map_err(tangle)?.fills {
                let first = whole.positions.len() as u32;
                whole
                    .ring_starts
                    .extend(mesh.ring_starts.iter().map(|start| first + start));
                whole.triangles.extend(
                    mesh.triangles
                        .iter()
                        .map(|triangle| triangle.map(|vertex| first + vertex)),
                );
                whole.positions.extend(mesh.positions);
                whole.uvs.extend(mesh.uvs);
            }
        }
        whole.ring_end = whole.positions.len() as u32;
        Ok(whole)
    }

    /// Its own meshes, with its style in them. A plain group has none, and a [`Scene`] has those of the shapes in it.
    pub fn meshes(&self) -> Result<Meshes, MeshError> {
        self.scene().shapes[0].build_meshes(true)
    }

    /// The hazards of a valid shape, or the faults of any other.
    pub fn hazards(&self) -> Result<Vec<Finding>, Refusal> {
        let scene = self.scene();
        let shape = &scene.shapes[0];
        shape
            .refusal()
            .cloned()
            .map_or_else(|| Ok(shape.hazards()), Err)
    }
}
