//! The tool that flips a diagonal.

use crate::document::ShapeId;
use crate::editor::gesture::Gesture;
use crate::editor::pick::VERTEX_REACH;
use crate::editor::{Editor, Pointer, Selection};
use crate::geometry::Point;
use crate::mesh::Diagonal;

pub(super) fn step(editor: &mut Editor, event: Pointer, at: Point) -> Gesture {
    if let (Pointer::Press | Pointer::DoublePress, Some((id, diagonal))) =
        (event, under(editor, at))
    {
        match diagonal.flipped {
            Some(_) => {
                editor.begin_edit();
                editor.scene.flip(&mut editor.document, id, diagonal);
            }
            None => editor.tell("The other diagonal would leave these two triangles."),
        }
        editor.select(Selection::inside([id]));
        editor.commit("Flip diagonal");
    }
    editor.diagonal = under(editor, at).map(|found| found.1);
    Gesture::Idle
}

fn under(editor: &Editor, at: Point) -> Option<(ShapeId, Diagonal)> {
    let id = editor.shape_at(at)?;
    Some((
        id,
        editor.scene[id]
            .mesh()?
            .diagonal_near(at, VERTEX_REACH / editor.camera.zoom)?,
    ))
}
