//! An exact tessellator that says why a polygon fails, and the shape editor built on it.

pub mod geometry;
pub mod mesh;
