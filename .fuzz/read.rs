//! Any text is read or refused. What is read saves and opens the same, opens for editing, and exports or is refused.
#![no_main]

use shapewright::document::{Document, Extras, Shape};
use shapewright::formats::export::{Export, Format, Settings};
use shapewright::formats::{self, shapes_file};
use shapewright::scene::Scene;

/// Larger shapes would only slow the search.
const MOST_POINTS: usize = 3000;

fn saved(shapes: &[Shape], extras: &Extras) -> String {
    let mut out = Vec::new();
    shapes_file::write(&mut out, shapes, extras, None).unwrap();
    String::from_utf8(out).unwrap()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(import) = formats::read(text, "a") else {
        return;
    };
    let (mut shapes, extras) = (import.shapes, import.document.unwrap_or_default());
    if shapes.iter().map(|shape| shape.counts().1).sum::<usize>() > MOST_POINTS {
        return;
    }
    let first = saved(&shapes, &extras);
    let again = formats::read(&first, "a").unwrap();
    assert_eq!(saved(&again.shapes, &again.document.unwrap()), first);
    for shape in &mut shapes {
        // The search must not wander into the file system.
        shape.visit_mut(&mut |shape| shape.details.style.texture = None);
        drop(shape.hazards());
        drop(shape.flattened());
        drop(shape.outlined_stroke());
    }
    // What is edited and what is exported come to the same meshes.
    let live = Scene::following(&Document::new(shapes.clone()));
    for (live, fixed) in live.shapes().iter().zip(Scene::of(&shapes).shapes()) {
        // A live mesh holds one pose, and the window checks the blends apart from it.
        if live.is_posed() {
            continue;
        }
        assert_eq!(live.refusal().is_some(), fixed.refusal().is_some());
        assert_eq!(live.triangles(), fixed.triangles());
        assert_eq!(live.meshes().is_ok(), fixed.meshes().is_ok());
    }
    let settings = Settings::of(&extras).unwrap();
    for format in [settings.format, Format::Glb, Format::Svg] {
        if let Ok(export) = Export::of(
            &shapes,
            &Settings {
                format,
                ..settings.clone()
            },
        ) {
            export.write(&mut std::io::sink(), None).unwrap();
        }
    }
});
