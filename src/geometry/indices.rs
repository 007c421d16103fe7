//! Typed indices, so that the number of one kind of thing is never taken for that of another.
//!
//! A vertex is a plain `u32`, which is what an index buffer holds. So are all numbers in the public API.

use std::ops::{Index, IndexMut};

/// Stands for no vertex or region.
pub(crate) const NONE: u32 = u32::MAX;

macro_rules! typed_index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl $name {
            /// Its place in a list.
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<T> Index<$name> for [T] {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> Index<$name> for Vec<T> {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.index()]
            }
        }
    };
}

typed_index! {
    /// The outline or a hole.
    RingId
}

typed_index! {
    /// An edge of a ring. It has the number of its first vertex.
    EdgeId
}

typed_index! {
    /// A triangle's place in an index buffer.
    TriangleId
}

typed_index! {
    /// Half-edge `3t + i` runs from corner `i` of triangle `t` to the next corner.
    HalfEdgeId
}

impl RingId {
    pub const OUTLINE: Self = Self(0);

    pub fn is_hole(self) -> bool {
        self != Self::OUTLINE
    }
}

impl EdgeId {
    /// The vertex that it leaves.
    #[inline(always)]
    pub fn start(self) -> u32 {
        self.0
    }
}

impl TriangleId {
    /// Those from one place in a buffer up to another.
    pub fn range(start: usize, end: usize) -> impl Iterator<Item = Self> {
        (start as u32..end as u32).map(Self)
    }

    #[inline(always)]
    pub fn sides(self) -> [HalfEdgeId; 3] {
        [0, 1, 2].map(|corner| HalfEdgeId(3 * self.0 + corner))
    }
}

impl HalfEdgeId {
    pub const NONE: Self = Self(NONE);

    #[inline(always)]
    pub fn exists(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    pub fn triangle(self) -> TriangleId {
        TriangleId(self.0 / 3)
    }

    /// The one after it in its triangle.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self(if self.0 % 3 == 2 {
            self.0 - 2
        } else {
            self.0 + 1
        })
    }

    /// The one before it in its triangle.
    #[inline(always)]
    pub fn previous(self) -> Self {
        Self(if self.0.is_multiple_of(3) {
            self.0 + 2
        } else {
            self.0 - 1
        })
    }
}
