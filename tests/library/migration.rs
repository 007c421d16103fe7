//! Documents that the first release saved, beside the meshes that it exported from them.

use serde_json::Value;
use shapewright::formats::export::{Export, Settings};
use shapewright::formats::{read, shapes_file};

const SAVED: &str = include_str!("../fixtures/saved-by-version-1.shapes");
const EXPORTED: &str = include_str!("../fixtures/saved-by-version-1.mesh.json");

fn meshes(text: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(text).unwrap()["meshes"]
        .as_array()
        .unwrap()
        .clone()
}

fn exported(document: &str) -> Vec<Value> {
    let mut out = Vec::new();
    Export::of(&read(document, "a").unwrap().shapes, &Settings::default())
        .unwrap()
        .write(&mut out, None)
        .unwrap();
    meshes(str::from_utf8(&out).unwrap())
}

/// The area that a mesh covers, weighted by each channel of its colours.
fn ink(mesh: &Value) -> [f64; 4] {
    let number = |field: &str, index: usize| mesh[field][index].as_f64().unwrap_or(1.0);
    let indices: Vec<usize> = serde_json::from_value(mesh["indices"].clone()).unwrap();
    let mut ink = [0.0; 4];
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|vertex| {
            [0, 1]
                .map(|axis| number("positions", 3 * vertex + axis))
                .into()
        });
        for (channel, sum) in ink.iter_mut().enumerate() {
            let mean = triangle
                .iter()
                .map(|vertex| number("colors", 4 * vertex + channel))
                .sum::<f64>()
                / 3.0;
            *sum += mean * shapewright::geometry::signed_area(&corners);
        }
    }
    ink
}

#[test]
fn the_same_meshes_come_out_before_and_after_saving_as_version_2() {
    let import = read(SAVED, "a").unwrap();
    let mut saved = Vec::new();
    shapes_file::write(
        &mut saved,
        &import.shapes,
        &import.document.unwrap_or_default(),
        None,
    )
    .unwrap();
    let saved = String::from_utf8(saved).unwrap();
    assert!(SAVED.contains(r#""version": 1"#) && saved.contains(r#""version": 2"#));
    assert_eq!(read(&saved, "a").unwrap().shapes, import.shapes);

    let new = exported(SAVED);
    assert_eq!(exported(&saved), new);
    let old = meshes(EXPORTED);
    assert!(
        old.iter()
            .map(|mesh| &mesh["name"])
            .eq(new.iter().map(|mesh| &mesh["name"]))
    );
    for (old, new) in old.iter().zip(&new) {
        if old["name"].as_str().unwrap().starts_with("Plain") {
            assert_eq!(old, new);
        }
        for (was, is) in ink(old).into_iter().zip(ink(new)) {
            assert!(
                (is - was).abs() <= 0.01 * was,
                "{}: {was} became {is}",
                old["name"]
            );
        }
    }
}
