//! What reading gives: shapes, any triangles that came with them, and notes.

use crate::document::{Extras, Limit, Shape, Size};
use crate::formats::ReadError;
use crate::geometry::wording::counted;
use crate::geometry::{Point, Rings, TooTangled, Triangle, earcut};

/// The origin of JSON rings.
pub(super) const JSON_RINGS: &str = "JSON rings";

/// The origin of a whole SVG file.
pub(super) const SVG: &str = "SVG";

/// Why earcut makes nothing of rings in an upright plane.
pub(crate) const EARCUT_IGNORES_Z: &str = "earcut reads only x and y, in which these points lie on one line. Project them onto their own plane first.";

/// Triangles that another program made, to be audited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ForeignMesh {
    /// Its name, or the file's.
    pub name: String,
    /// The vertex buffer.
    pub positions: Vec<Point>,
    /// The index buffer. Every index names a position.
    pub triangles: Vec<Triangle>,
    /// What the triangles were meant to fill, if that came with them.
    pub rings: Option<Rings>,
}

impl ForeignMesh {
    /// What earcut makes of some rings, valid or not.
    pub fn by_earcut(name: &str, rings: &Rings) -> Result<Self, TooTangled> {
        Ok(Self {
            name: name.to_owned(),
            positions: rings.points().to_vec(),
            triangles: earcut(rings)?,
            rings: Some(rings.clone()),
        })
    }

    /// What earcut makes of rings that [were upright](Import::is_upright). It reads only x and y, in which they have no area.
    pub fn by_earcut_from_above(name: &str, rings: &Rings) -> Result<Self, TooTangled> {
        let from_above = Rings::new(
            rings
                .iter()
                .map(|ring| ring.iter().map(|point| Point::new(point.x, 0.0))),
        );
        let triangles = earcut(&from_above)?;
        Ok(Self {
            name: name.to_owned(),
            positions: rings.points().to_vec(),
            triangles,
            rings: Some(rings.clone()),
        })
    }

    pub(super) fn new(
        name: &str,
        positions: Vec<Point>,
        indices: &[f64],
        rings: Option<Rings>,
    ) -> Result<Self, String> {
        let count = positions.len();
        if let Some(at) = indices
            .iter()
            .position(|index| !(0.0..count as f64).contains(index) || index.fract() != 0.0)
        {
            return Err(format!(
                "triangle {} names vertex {}, and there are {count} vertices",
                at / 3,
                indices[at]
            ));
        }
        let (triangles, []) = indices.as_chunks() else {
            return Err(format!(
                "there are {} indices, which do not make triangles",
                indices.len()
            ));
        };
        let triangles = triangles
            .iter()
            .map(|triangle| triangle.map(|index| index as u32))
            .collect();
        Ok(Self {
            name: name.to_owned(),
            positions,
            triangles,
            rings,
        })
    }
}

/// The shapes that were read, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// Any triangles that came with them, or instead of them.
    pub meshes: Vec<ForeignMesh>,
    /// What the text was taken to be, such as "JSON rings".
    pub origin: &'static str,
    /// What was dropped or left out, a sentence each.
    pub notes: Vec<String>,
    /// A document's unknown top-level fields. `None` for every other format, which Save must not write over.
    pub document: Option<Extras>,
    /// Whether the points had three coordinates and lay in an upright plane, so that z has been taken as y.
    pub is_upright: bool,
    /// How many rings ended with their first point again.
    closed_rings: usize,
    /// Of the shapes, as they were read.
    size: Size,
    /// The points of the meshes that came without rings.
    loose_points: usize,
}

impl Import {
    pub(super) fn from(origin: &'static str) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    /// Adds a shape, unless that passes a limit. A short file can describe many points, so this cannot wait for its end.
    pub(super) fn add(&mut self, shape: Shape) -> Result<(), ReadError> {
        self.size.add(&shape)?;
        self.shapes.push(shape);
        Ok(())
    }

    /// The points that count toward the limit.
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether it is a whole SVG file, in which a stroke is as much a part of the picture as a fill.
    pub(crate) fn is_svg(&self) -> bool {
        self.origin == SVG
    }

    pub(super) fn add_mesh(&mut self, mesh: ForeignMesh) -> Result<(), ReadError> {
        self.loose_points += if mesh.rings.is_none() {
            mesh.positions.len()
        } else {
            0
        };
        self.meshes.push(mesh);
        Ok(Limit::check(
            self.meshes.len(),
            self.size.weight + self.loose_points,
        )?)
    }

    /// Adds a polygon from a foreign format, less one closing point in each ring that has one.
    pub(super) fn add_polygon(
        &mut self,
        name: impl Into<String>,
        rings: impl IntoIterator<Item = Vec<Point>>,
    ) -> Result<(), ReadError> {
        let rings = Rings::new(rings.into_iter().map(|mut ring| {
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
                self.closed_rings += 1;
            }
            ring
        }));
        self.add(Shape::polygon(name, rings))
    }

    /// Adds polygons that share a name, numbered if there are several.
    pub(super) fn add_polygons(
        &mut self,
        name: &str,
        polygons: Vec<Vec<Vec<Point>>>,
    ) -> Result<(), ReadError> {
        let is_alone = polygons.len() == 1;
        let name = |number: usize| {
            if is_alone {
                name.to_owned()
            } else {
                format!("{name} {number}")
            }
        };
        (1..)
            .zip(polygons)
            .try_for_each(|(number, rings)| self.add_polygon(name(number), rings))
    }

    /// How to drop the third coordinate: z, unless the points lie in an upright plane.
    pub(super) fn choose_plane<'a>(
        &mut self,
        triples: impl Iterator<Item = &'a [f64; 3]> + Clone,
    ) -> fn(&[f64; 3]) -> Point {
        let first = triples.clone().next().copied().unwrap_or_default();
        let [x, y, z] =
            [0, 1, 2].map(|axis| triples.clone().all(|triple| triple[axis] == first[axis]));
        let (note, plane): (_, fn(&[f64; 3]) -> Point) = match (x, y, z) {
            (.., true) => return |&[x, y, _]| Point::new(x, y),
            (_, true, _) => ("Took z as y, because y is constant.", |&[x, _, z]| {
                Point::new(x, z)
            }),
            (true, ..) => (
                "Took y and z as x and y, because x is constant.",
                |&[_, y, z]| Point::new(y, z),
            ),
            _ if is_in_line_from_above(triples) => (
                "Took z as y, because the points lie in an upright plane.",
                |&[x, _, z]| Point::new(x, z),
            ),
            _ => {
                self.notes
                    .push("Dropped z, which is not constant.".to_owned());
                return |&[x, y, _]| Point::new(x, y);
            }
        };
        self.is_upright = true;
        self.notes.push(note.to_owned());
        plane
    }

    /// The points of a flat vertex buffer with `width` numbers to a vertex.
    pub(super) fn points_of(
        &mut self,
        width: usize,
        numbers: &[f64],
    ) -> Result<Vec<Point>, ReadError> {
        match (width, numbers.as_chunks(), numbers.as_chunks()) {
            (2, (pairs, []), _) => Ok(pairs.iter().map(|&pair| Point::from(pair)).collect()),
            (3, _, (triples, [])) => Ok(triples
                .iter()
                .map(self.choose_plane(triples.iter()))
                .collect()),
            _ => Err(ReadError::new(format!(
                "its {} position numbers do not make points of {width}",
                numbers.len()
            ))),
        }
    }

    pub(super) fn left_out(&mut self, count: usize, one: &str, several: &str) {
        self.notes.extend((count > 0).then(|| {
            format!(
                "Left out {count} {}.",
                if count == 1 { one } else { several }
            )
        }));
    }

    /// Fails with `cause` if nothing was read.
    pub(super) fn needing_shapes(self, cause: &str) -> Result<Self, ReadError> {
        if self.shapes.is_empty() && self.meshes.is_empty() {
            Err(ReadError::new(cause))
        } else {
            Ok(self)
        }
    }

    /// For formats in which a closing point is not required.
    pub(super) fn noting_closed_rings(mut self) -> Self {
        if self.closed_rings > 0 {
            let rings = counted(self.closed_rings, "ring");
            self.notes.push(format!(
                "Dropped the last point of {rings}, because it repeats the first."
            ));
        }
        self
    }

    /// Whether the text was a document or JSON rings, which can be read only one way.
    pub(crate) fn is_native(&self) -> bool {
        self.document.is_some() || self.origin == JSON_RINGS
    }

    /// Fails if there are only triangles, for a caller that has no use for them.
    pub(crate) fn needing_rings(self) -> Result<Self, ReadError> {
        match self.shapes.is_empty() && !self.meshes.is_empty() {
            true => Err(ReadError::new(
                "it has triangles but no rings. `shapewright audit` checks those",
            )),
            false => Ok(self),
        }
    }

    /// How the text was read: "3 rings, 41 points, from an earcut call".
    pub fn summary(&self) -> String {
        if self.shapes.is_empty() && !self.meshes.is_empty() {
            let points = counted(
                self.meshes.iter().map(|mesh| mesh.positions.len()).sum(),
                "point",
            );
            let triangles = counted(
                self.meshes.iter().map(|mesh| mesh.triangles.len()).sum(),
                "triangle",
            );
            return format!("{points}, {triangles}, from {}", self.origin);
        }
        let shapes = if self.size.figures == 1 {
            String::new()
        } else {
            counted(self.size.figures, "shape") + ", "
        };
        let rings = counted(self.size.rings, "ring");
        let points = counted(self.size.points, "point");
        format!("{shapes}{rings}, {points}, from {}", self.origin)
    }
}

/// Whether x and y alone put the points on one line, to within the rounding of `f32`.
fn is_in_line_from_above<'a>(triples: impl Iterator<Item = &'a [f64; 3]> + Clone) -> bool {
    let mut points = triples.map(|&[x, y, _]| Point::new(x, y));
    let first = points.next().unwrap_or_default();
    let farthest = points
        .clone()
        .max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)))
        .unwrap_or_default();
    let along = farthest - first;
    points.all(|point| along.cross(point - first).abs() <= 1e-6 * along.dot(along))
}
