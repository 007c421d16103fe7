//! Names the formats that are not read, so that none of them is taken for text or for a plain list of points.

use super::path_data;
use crate::formats::ReadError;

/// What a file that is not text is, as far as its first bytes tell.
pub(super) fn describe_binary(bytes: &[u8]) -> Option<String> {
    const STARTS: [(&[u8], &str); 4] = [
        (b"glTF\x02\0", "binary glTF, which is written and not read"),
        (b"%PDF-", "a PDF. Save it as SVG first"),
        (b"PK\x03\x04", "a zip archive. Unpack it first"),
        (
            b"\x1f\x8b",
            "compressed with gzip, as .svgz files are. Unpack it first",
        ),
    ];
    if let Some((_, kind)) = STARTS
        .into_iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        return Some(format!("it is {kind}"));
    }
    // Some formats of images are told by two letters, with which a text could start too.
    let is_binary = bytes.iter().take(64).any(|&byte| byte == 0);
    let format = image::guess_format(bytes).ok().filter(|_| is_binary)?;
    let kind = format.extensions_str().first()?.to_uppercase();
    Some(format!(
        "it is a {kind} image, which has no shapes. In the editor, a PNG or a JPEG can be a shape's texture, or a \
         reference image to draw over"
    ))
}

/// Refuses a text whose numbers are not coordinates as they stand.
pub(super) fn check_listing(text: &str) -> Result<(), ReadError> {
    if text.contains("Topology") && text.contains("arcs") {
        return Err(ReadError::new(
            "it is TopoJSON, whose arcs are not read. Convert it to GeoJSON first",
        ));
    }
    for (quote, _) in text.match_indices(['"', '\'']) {
        let after = &text[quote + 1..];
        let start = after[..after.floor_char_boundary(200)]
            .split(['"', '\''])
            .next()
            .unwrap_or_default();
        let has_points = |data| {
            path_data::parse(data, |_| {})
                .map_or(start.len() > 190, |path| path.elements().len() > 2)
        };
        if path_data::find(start).is_some_and(has_points) {
            return Err(ReadError::at(
                text,
                quote + 1,
                "this is SVG path data among other things. Paste it alone",
            ));
        }
    }
    Ok(())
}
