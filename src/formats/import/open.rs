//! Opening a file of any supported format.

use std::path::Path;

use path_clean::PathClean;

use super::{detect, unread};
use crate::formats::disk::{self, FileError};
use crate::formats::{Import, ReadError};

/// Reads the shapes in a file of any supported format, in UTF-8 or in the UTF-16 that its byte order mark names.
pub fn open(path: &Path) -> Result<Import, FileError> {
    let bytes = disk::read_bytes(path)?;
    let blame = |error| FileError::Read(path.to_owned(), error);
    if let Some(cause) = unread::describe_binary(&bytes) {
        return Err(blame(ReadError::new(cause)));
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(&bytes);
    let mut import = detect::read(&text, &disk::shape_name(path)).map_err(blame)?;
    // In a log they do no harm, but a document would be saved with its names spoiled.
    if has_bad_bytes && import.document.is_some() {
        return Err(blame(ReadError::at(
            &text,
            text.find('\u{fffd}').unwrap_or(0),
            "this is not UTF-8",
        )));
    }
    let folder = disk::folder_of(path).unwrap_or_default();
    for shape in &mut import.shapes {
        shape.visit_mut(&mut |shape| {
            if let Some(image) = &mut shape.details.style.texture {
                *image = folder.join(&*image).clean();
            }
        });
    }
    Ok(import)
}
