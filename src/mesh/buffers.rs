//! The finished buffers of a flat mesh.

use crate::geometry::{Bounds, Point, Quality, Refusal, Rings, Triangle, certify, triangulate, validate};

/// How wide a mesh's indices are on a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexType {
    /// Up to 65,535 vertices.
    U16,
    /// More.
    U32,
}

/// Indexed triangles in the plane `z = 0`, counter-clockwise from +Z. Flat meshes are unlit, so there are no normals.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<Point>,
    /// One for each vertex, with `u` in `x` and `v` in `y`.
    pub uvs: Vec<Point>,
    /// The index buffer.
    pub triangles: Vec<Triangle>,
    /// The first vertex of each ring, outline first.
    pub ring_starts: Vec<u32>,
}

impl Mesh {
    /// The mesh whose vertex `i` is point `i` of `rings`, with the outline's box as uv.
    /// It refuses exactly what [`triangulate`] refuses.
    pub fn polygon(rings: &Rings, quality: Quality) -> Result<Self, Refusal> {
        Ok(Self::over(rings, triangulate(rings, quality)?.triangles))
    }

    /// Like [`Self::polygon`], but with the index buffer `kept` if that is still right.
    pub fn polygon_keeping(rings: &Rings, kept: &[Triangle], quality: Quality) -> Result<Self, Refusal> {
        validate(rings)?;
        match certify(rings, kept) {
            Ok(()) => Ok(Self::over(rings, kept.to_vec())),
            Err(_) => Self::polygon(rings, quality),
        }
    }

    fn over(rings: &Rings, triangles: Vec<Triangle>) -> Self {
        let bounds = Bounds::of(rings.ring(0).iter().copied());
        let size = bounds.size();
        let uv = |&point: &Point| Point::new((point.x - bounds.min.x) / size.x, (point.y - bounds.min.y) / size.y);
        Self {
            positions: rings.points().to_vec(),
            uvs: rings.points().iter().map(uv).collect(),
            triangles,
            ring_starts: rings.ring_starts().to_vec(),
        }
    }

    /// The narrowest index type that fits.
    pub fn index_type(&self) -> IndexType {
        if self.positions.len() <= usize::from(u16::MAX) { IndexType::U16 } else { IndexType::U32 }
    }
}
