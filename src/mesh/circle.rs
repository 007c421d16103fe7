//! The circle builder.

use std::f64::consts::TAU;

use super::Mesh;
use crate::geometry::certificate::doubled_area;
use crate::geometry::{
    Bounds, Fault, Place, Point, Refusal, Rings, Transform, UNIT_AXES, validate,
};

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
        Self {
            center: Point::ZERO,
            radius: 1.0,
            segments: 32,
        }
    }
}

impl Circle {
    /// The direction of each rim point, exact at the quarter turns.
    fn directions(self) -> impl Iterator<Item = Point> {
        let segments = u64::from(self.segments);
        (0..segments).map(move |index| match 4 * index % segments {
            0 => [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]
                [(4 * index / segments) as usize]
                .into(),
            _ => {
                let (sin, cos) = (TAU * index as f64 / segments as f64).sin_cos();
                Point::new(cos, sin)
            }
        })
    }

    /// The rim as a polygon's outline, counter-clockwise from +X. A negative radius counts as zero.
    pub fn rim(self) -> Rings {
        TransformedCircle::from(self).rim()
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
        TransformedCircle::from(self).mesh()
    }
}

/// A circle that is turned, stretched or mirrored about its centre. Its segments and its uvs go along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransformedCircle {
    /// The circle as it would be without that.
    pub circle: Circle,
    /// What the unit X and Y vectors become.
    pub axes: [Point; 2],
}

impl From<Circle> for TransformedCircle {
    fn from(circle: Circle) -> Self {
        Self {
            circle,
            axes: UNIT_AXES,
        }
    }
}

impl TransformedCircle {
    /// Whether the axes change nothing.
    pub fn is_plain(self) -> bool {
        self.axes == UNIT_AXES
    }

    /// From the unit circle to this one. A negative radius counts as zero.
    pub(crate) fn frame(self) -> Transform {
        let radius = if self.circle.radius < 0.0 {
            0.0
        } else {
            self.circle.radius
        };
        Transform {
            from: Point::ZERO,
            to: self.circle.center,
            axes: self.axes.map(|axis| axis * radius),
        }
    }

    /// The box around the true ellipse.
    pub(crate) fn bounds(self) -> Bounds {
        let [x, y] = self.frame().axes;
        let half = Point::new(x.x.hypot(y.x), x.y.hypot(y.y));
        Bounds::between(self.circle.center - half, self.circle.center + half)
    }

    /// With a transform's turn and stretch, about its own centre. The radius stays the distance to rim point 0.
    pub(crate) fn transformed(self, transform: Transform) -> Self {
        if transform.is_translation() {
            return self;
        }

        let axes = self.axes.map(|axis| transform.offset(axis));
        let length = axes[0].length();
        let scale = if (length - 1.0).abs() < 1e-12 {
            1.0
        } else {
            length
        };
        Self {
            circle: Circle {
                radius: self.circle.radius * scale,
                ..self.circle
            },
            axes: axes.map(|axis| (axis / scale).without_rounding()),
        }
    }

    /// The rim as a polygon's outline.
    pub fn rim(self) -> Rings {
        let frame = self.frame();
        Rings::new([self
            .circle
            .directions()
            .map(|direction| frame.to + frame.offset(direction))])
    }

    /// Like [`Circle::mesh`]. If the axes are mirrored, each triangle names its rim points in the other order.
    pub fn mesh(self) -> Result<Mesh, Refusal> {
        let Circle {
            center, segments, ..
        } = self.circle;
        let rim = self.rim();
        validate(&rim)?;
        let is_mirrored = self.axes[0].cross(self.axes[1]) < 0.0;
        let slices = (1..=segments).map(|rim| {
            let next = rim % segments + 1;
            if is_mirrored {
                [0, next, rim]
            } else {
                [0, rim, next]
            }
        });
        let middle = Point::new(0.5, 0.5);
        let mesh = Mesh {
            uvs: [middle]
                .into_iter()
                .chain(
                    self.circle
                        .directions()
                        .map(|direction| middle + direction * 0.5),
                )
                .collect(),
            ring_starts: vec![1],
            ..Mesh::bare([&[center], rim.points()].concat(), slices.collect())
        };
        match mesh
            .triangles
            .iter()
            .find(|&&slice| doubled_area(&mesh.positions, slice) <= 0.0)
        {
            None => Ok(mesh),
            Some(slice) => {
                let vertices = slice[1..]
                    .iter()
                    .map(|vertex| Place {
                        ring: 0,
                        index: vertex - 1,
                    })
                    .collect();
                Err(Refusal {
                    faults: vec![Fault::Folded {
                        vertices,
                        at: center,
                    }],
                    truncated: false,
                })
            }
        }
    }
}
