//! `shapewright convert`, and reading and writing shapes as `repair` and `reduce` do too.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::direction::Direction;
use super::output::{self, Failure};
use crate::document::{GroupKind, Shape};
use crate::formats::export::Settings;
use crate::formats::snippet::{self, Notation};
use crate::formats::{Import, files, shapes_file};
use crate::geometry::Rings;

#[derive(clap::Args)]
pub(super) struct Rewrite {
    /// A file in any supported format
    pub file: PathBuf,
    /// Where to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write text to paste into another program
    #[arg(long = "as", value_name = "NOTATION", ignore_case = true)]
    pub notation: Option<Notation>,
    /// Which way Y runs where that text will be drawn
    #[arg(
        long,
        value_name = "DIRECTION",
        ignore_case = true,
        requires = "notation"
    )]
    y: Option<Direction>,
    /// Take only the shapes with this name
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

impl Rewrite {
    /// The shapes, and where they are to be written.
    pub fn open(&self) -> Result<(Import, &Path), Failure> {
        let destination =
            output::destination(self.output.as_deref(), std::slice::from_ref(&self.file))?;
        let mut import = output::open(&self.file)?;
        if let Some(name) = &self.shape {
            import.shapes = import
                .shapes
                .iter()
                .flat_map(|shape| only_named(shape, name))
                .collect();
            if import.shapes.is_empty() {
                return Err(Failure::Usage(format!(
                    "{} has no shape named {name:?}.",
                    files::display_name(&self.file)
                )));
            }
        }
        if self.notation.is_some() {
            let had_shapes = !import.shapes.is_empty();
            output::note_hidden(&self.file, &import.shapes);
            import.shapes.retain(|shape| shape.details.is_exported());
            if had_shapes && import.shapes.is_empty() {
                return Err(Failure::Usage(
                    "Nothing was written, because every shape is hidden or a reference.".to_owned(),
                ));
            }
        }
        Ok((import, destination))
    }

    pub fn write(
        &self,
        import: Import,
        destination: &Path,
        notation: Option<Notation>,
    ) -> Result<(), Failure> {
        let Some(notation) = notation else {
            return self.write_document(import, destination);
        };
        let mut polygons: Vec<Rings> = output::filled_polygons(&import)?
            .into_iter()
            .map(|(_, rings)| rings)
            .collect();
        if self.y == Some(Direction::Down) {
            polygons = polygons.iter().map(Rings::with_y_down).collect();
        }
        let text = snippet::write(&polygons.iter().collect::<Vec<_>>(), notation);
        let text = text.map_err(|error| Failure::Usage(format!("{error}.")))?;
        Ok(files::write(destination, |out| {
            out.write_all(text.as_bytes())
        })?)
    }

    fn write_document(&self, import: Import, destination: &Path) -> Result<(), Failure> {
        let mut extras = import.document.unwrap_or_default();
        let folder = files::folder_of(destination);
        // Like the images, the last export is named from the document's folder.
        if let Ok(mut settings) = Settings::of(&extras)
            && let Some((last, from)) = settings.path.as_ref().zip(files::folder_of(&self.file))
        {
            settings.path = Some(files::relative(&from.join(last).clean(), folder.as_deref()));
            settings.store(&mut extras);
        }
        Ok(files::write(destination, |out| {
            shapes_file::write(out, &import.shapes, &extras, folder.as_deref())
        })?)
    }

    pub fn convert(self) -> Result<(), Failure> {
        let (import, destination) = self.open()?;
        self.write(import, destination, self.notation)
    }
}

/// The shapes with a name, in or among `shape`. Only the groups that clip them stay around them.
fn only_named(shape: &Shape, name: &str) -> Vec<Shape> {
    if shape.details.name == name {
        return vec![shape.clone()];
    }
    let mut found: Vec<Shape> = shape
        .children()
        .flat_map(|child| only_named(child, name))
        .collect();
    for inner in &mut found {
        inner.details.hidden |= shape.details.hidden;
    }
    let clip_shape = shape
        .children()
        .next()
        .filter(|first| only_named(first, name).is_empty());
    let kind = match (shape.source.group_kind(), clip_shape) {
        _ if found.is_empty() => return found,
        (Some(frame @ GroupKind::Frame { clips: true, .. }), _) => frame.clone(),
        (Some(GroupKind::Clip), Some(clip_shape)) => {
            found.insert(0, clip_shape.to_shape());
            GroupKind::Clip
        }
        _ => return found,
    };
    vec![Shape::group(shape.details.name.clone(), kind, found)]
}
