//! Any text is read or refused. What is read saves and opens the same, opens for editing, and exports or is refused.
#![no_main]

use shapewright::document::{Extras, LiveShape, Shape};
use shapewright::formats::export::{Export, Format, Settings};
use shapewright::formats::{self, shapes_file};

/// Larger shapes would only slow the search.
const MOST_POINTS: usize = 3000;

fn saved(shapes: &[Shape], extras: &Extras) -> String {
    let mut out = Vec::new();
    shapes_file::write(&mut out, shapes, extras, None).unwrap();
    String::from_utf8(out).unwrap()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(import) = formats::read(text, "a") else { return };
    let (mut shapes, extras) = (import.shapes, import.document.unwrap_or_default());
    if shapes.iter().map(|shape| shape.counts().1).sum::<usize>() > MOST_POINTS {
        return;
    }
    let first = saved(&shapes, &extras);
    let again = formats::read(&first, "a").unwrap();
    assert_eq!(saved(&again.shapes, &again.document.unwrap()), first);
    for shape in &mut shapes {
        // The search must not wander into the file system.
        shape.details.style.texture = None;
        let live = LiveShape::new(shape.clone());
        assert_eq!(live.refusal().is_some(), live.triangles().is_empty());
        if let Ok(mesh) = shape.mesh() {
            assert_eq!(live.triangles(), mesh.triangles);
        }
        live.dressed();
        drop(shape.hazards());
    }
    let settings = Settings::of(&extras).unwrap();
    for format in [settings.format, Format::Glb] {
        if let Ok(export) = Export::of(&shapes, &Settings { format, ..settings.clone() }) {
            export.write(&mut std::io::sink(), None).unwrap();
        }
    }
});
