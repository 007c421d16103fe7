//! The circle builder.

use std::f64::consts::TAU;

use super::Mesh;
use crate::geometry::certificate::doubled_area;
use crate::geometry::{Fault, Place, Point, Refusal, Rings, validate};

/// The most segments that a document's circle may have.
pub const MAX_SEGMENTS: u32 = 1_000_000;

/// A regular polygon, meshed as slices about its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The middle, which is vertex 0.
    pub center: Point,
    /// Above 0. The default is 1.
    pub radius: f64,
    /// At least 3. The default is 32.
    pub segments: u32,
}

impl Default for Circle {
    fn default() -> Self {
        Self { center: Point::ZERO, radius: 1.0, segments: 32 }
    }
}

impl Circle {
    /// The direction of each rim point, exact at the quarter turns.
    fn directions(self) -> impl Iterator<Item = Point> {
        let segments = u64::from(self.segments);
        (0..segments).map(move |index| match 4 * index % segments {
            0 => [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][(4 * index / segments) as usize].into(),
            _ => {
                let (sin, cos) = (TAU * index as f64 / segments as f64).sin_cos();
                Point::new(cos, sin)
            }
        })
    }

    /// The rim as a polygon's outline, counter-clockwise from +X. A negative radius counts as zero.
    pub fn rim(self) -> Rings {
        let radius = if self.radius < 0.0 { 0.0 } else { self.radius };
        Rings::new([self.directions().map(|direction| self.center + direction * radius)])
    }

    /// `segments + 1` vertices, the centre first, and one triangle for each segment. Uv is the bounding square.
    ///
    /// A circle is refused if its rim is, or if it is so small for its place that rounding crushes a slice.
    ///
    /// ```
    /// let mesh = shapewright::mesh::Circle::default().mesh()?;
    /// assert_eq!((mesh.positions.len(), mesh.triangles[31]), (33, [0, 32, 1]));
    /// # Ok::<(), shapewright::geometry::Refusal>(())
    /// ```
    pub fn mesh(self) -> Result<Mesh, Refusal> {
        let rim = self.rim();
        validate(&rim)?;
        let slices = (1..=self.segments).map(|rim| [0, rim, rim % self.segments + 1]);
        let middle = Point::new(0.5, 0.5);
        let mesh = Mesh {
            uvs: [middle].into_iter().chain(self.directions().map(|direction| middle + direction * 0.5)).collect(),
            ring_starts: vec![1],
            ..Mesh::bare([&[self.center], rim.points()].concat(), slices.collect())
        };
        match mesh.triangles.iter().find(|&&slice| doubled_area(&mesh.positions, slice) <= 0.0) {
            None => Ok(mesh),
            Some(slice) => {
                let vertices = slice[1..].iter().map(|vertex| Place { ring: 0, index: vertex - 1 }).collect();
                Err(Refusal { faults: vec![Fault::Folded { vertices, at: self.center }], truncated: false })
            }
        }
    }
}
