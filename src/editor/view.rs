//! What the canvas shows.

/// What fills the triangles on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Paint {
    /// The shape's colour.
    Solid,
    /// A checkerboard through the uvs.
    Checker,
}

impl Paint {
    pub(super) fn other(self) -> Self {
        if self == Self::Solid {
            Self::Checker
        } else {
            Self::Solid
        }
    }
}

/// What the canvas shows. None of it is part of the document.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct View {
    /// The fill.
    pub paint: Paint,
    /// The triangles' edges.
    pub wireframe: bool,
    /// The selected shapes' vertex numbers.
    pub numbers: bool,
    /// Arrows along the selected shapes' rings.
    pub directions: bool,
    /// Marks on the vertices that no triangle uses.
    pub unused: bool,
    /// The grid and the axes.
    pub grid: bool,
    /// Whether drawing and dragging land on the grid, on points and in line with things.
    pub snap: bool,
    /// Shows only the meshes, as an engine would.
    #[serde(skip)]
    pub is_clean: bool,
    /// What is behind them then, in sRGB.
    pub backdrop: [u8; 3],
}

impl Default for View {
    fn default() -> Self {
        Self {
            paint: Paint::Checker,
            wireframe: true,
            numbers: false,
            directions: false,
            unused: true,
            grid: true,
            snap: true,
            is_clean: false,
            backdrop: [0x1b, 0x1f, 0x2a],
        }
    }
}
