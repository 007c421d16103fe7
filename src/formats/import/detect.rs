//! Tells the formats apart by their content, since pasted text has no file name.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{
    document, geojson, json_rings, listing, mesh_json, path_data, three_json, unread, wkt,
};
use crate::formats::schema::{DOCUMENT_FORMAT, MESH_FORMAT};
use crate::formats::{Import, ReadError, limits};

/// How many lines of title may stand before JSON, markup or path data.
const MOST_TITLE_LINES: usize = 5;

type Reader = fn(&str, &str) -> Result<Import, ReadError>;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    #[serde(rename = "type", alias = "Type", alias = "TYPE")]
    kind: Option<String>,
    metadata: Option<IgnoredAny>,
    shapes: Option<IgnoredAny>,
    #[serde(alias = "Coordinates", alias = "COORDINATES")]
    coordinates: Option<IgnoredAny>,
}

/// Reads the shapes in `text`, whatever its format. Shapes without a name of their own get `name`.
///
/// ```
/// let import = shapewright::formats::read("vec![Vec2::new(0.0, 0.0), Vec2::new(4.0, 0.0), Vec2::new(0.0, 4.0)]", "a")?;
/// assert_eq!(import.summary(), "1 ring, 3 points, from a list of points");
/// # Ok::<(), shapewright::formats::ReadError>(())
/// ```
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let text = text.trim_start_matches('\u{feff}');
    // A Markdown fence opens like a title, and closes like nothing else.
    let text = text.trim_end().strip_suffix("```").unwrap_or(text);
    if text.trim().is_empty() {
        return Err(ReadError::new("it is empty"));
    }
    if text.contains('\0') {
        return Err(ReadError::new(
            "it is not text in UTF-8, or in UTF-16 with a byte order mark",
        ));
    }
    let body = without_title(text);
    let title_lines = text[..text.len() - body.len()].matches('\n').count();
    let below_title = |error: ReadError| ReadError {
        place: error
            .place
            .map(|(line, column)| (line + title_lines, column)),
        ..error
    };
    if body.starts_with(['{', '[']) {
        limits::check_json(body)?;
    }
    if let Some(reader) = json_reader(body) {
        reader(body, name).map_err(below_title)
    } else if is_markup(body) && !wkt::is_wkt(body.split(['=', '>']).next().unwrap_or_default()) {
        read_svg(body, name).map_err(below_title)
    } else if let Some(data) = path_data::find(body) {
        path_data::read(text, data, name)
    } else if let Some(import) = json_rings::read(body, name) {
        import
    } else {
        listing::check_size(text)?;
        if wkt::is_wkt(text) {
            return wkt::read(text, name);
        }
        unread::check_listing(text)?;
        listing::read(text, name)
    }
}

/// The text from the first line that starts like JSON, markup or path data, if only words come before it.
fn without_title(text: &str) -> &str {
    let mut rest = text.trim_start();
    for _ in 0..=MOST_TITLE_LINES {
        if rest.starts_with(['{', '[', '<']) || path_data::find(rest).is_some() {
            return rest;
        }
        match rest.split_once('\n') {
            Some((title, below)) if !title.contains(['{', '[', '=']) => rest = below.trim_start(),
            _ => break,
        }
    }
    text
}

/// The reader for a JSON object of a kind that is known. Other objects are read as any listing.
fn json_reader(text: &str) -> Option<Reader> {
    let document: Reader = |text, _| document::read(text);
    let start = text
        .get(..text.floor_char_boundary(4096))
        .filter(|start| start.starts_with('{'))?;
    match serde_json::Deserializer::from_str(text)
        .into_iter::<Header>()
        .next()?
    {
        Ok(header) if header.format.as_deref() == Some(MESH_FORMAT) => {
            Some(|text, _| mesh_json::read(text))
        }
        Ok(header)
            if header.format.as_deref() == Some(DOCUMENT_FORMAT) || header.shapes.is_some() =>
        {
            Some(document)
        }
        Ok(header)
            if header.kind.as_ref().is_some_and(|kind| {
                header.coordinates.is_some() || geojson::is_container(kind)
            }) =>
        {
            Some(geojson::read)
        }
        Ok(header) => (header.metadata.is_some() && text.contains("Geometry")
            || header.kind.as_deref() == Some("BufferGeometry"))
        .then_some(three_json::read),
        // A damaged file must be reported, and never half read as a listing.
        Err(_)
            if start.contains("\"shapewright")
                || start.contains("\"shapes\"")
                || start.contains("\"BufferGeometry\"") =>
        {
            Some(document)
        }
        Err(_) => ["\"coordinates\"", "\"features\""]
            .iter()
            .any(|key| start.contains(key))
            .then_some(geojson::read),
    }
}

/// Whether the text starts like SVG markup.
fn is_markup(text: &str) -> bool {
    const STARTS: [&str; 11] = [
        "?xml", "!", "svg", "path", "polygon", "polyline", "rect", "circle", "ellipse", "g ", "g>",
    ];
    text.strip_prefix('<').is_some_and(|rest| {
        STARTS.iter().any(|start| {
            rest.get(..start.len())
                .is_some_and(|name| name.eq_ignore_ascii_case(start))
        })
    })
}

#[cfg(feature = "svg")]
use super::svg::read as read_svg;

#[cfg(not(feature = "svg"))]
fn read_svg(_: &str, _: &str) -> Result<Import, ReadError> {
    Err(ReadError::new(
        "it is SVG, and this build of Shapewright lacks the `svg` feature",
    ))
}
