//! The tool that flips a diagonal.

use super::{Gesture, Pointer};
use crate::document::ShapeId;
use crate::editor::pick::VERTEX_REACH;
use crate::editor::{Editor, Selection};
use crate::geometry::Point;
use crate::mesh::Diagonal;

pub(super) fn step(editor: &mut Editor, event: Pointer, at: Point) -> Gesture {
    if let (Pointer::Press | Pointer::DoublePress, Some((id, diagonal))) = (event, under(editor, at)) {
        match diagonal.flipped {
            Some(_) => editor.edit().flip(id, diagonal),
            None => editor.notice = Some("The other diagonal would leave these two triangles.".to_owned()),
        }
        editor.select(Selection::of_shapes([id]));
        editor.commit("Flip diagonal");
    }
    editor.diagonal = under(editor, at).map(|found| found.1);
    Gesture::Idle
}

fn under(editor: &Editor, at: Point) -> Option<(ShapeId, Diagonal)> {
    let id = editor.shape_at(at)?;
    Some((id, editor.document[id].mesh()?.diagonal_near(at, VERTEX_REACH / editor.camera.zoom)?))
}
