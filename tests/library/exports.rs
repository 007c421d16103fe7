//! Every writer and setting, checked on the buffers and on the bytes.

use std::collections::HashMap;

use serde_json::Value;
use shapewright::document::Shape;
use shapewright::formats::export::{Export, ExportError, Format, Origin, Preset, Settings};
use shapewright::formats::{files, read};
use shapewright::geometry::Point;
use shapewright::mesh::Solid;

use crate::oracle;

const FRAME: &str = "[[[0,0],[4,0],[4,4],[0,4]],[[1,1],[1,2],[2,2],[2,1]]]";

fn shapes_in(text: &str) -> Vec<Shape> {
    read(text, "a").unwrap().shapes
}

fn examples() -> Vec<Vec<Shape>> {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples")).unwrap();
    let paths = folder
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().unwrap() == "shapes");
    let examples: Vec<_> = paths
        .map(|path| files::open(&path).unwrap().shapes)
        .collect();
    assert!(examples.len() >= 7);
    examples
}

fn bytes(shapes: &[Shape], settings: Settings) -> Vec<u8> {
    let mut out = Vec::new();
    Export::of(shapes, &settings)
        .unwrap()
        .write(&mut out, None)
        .unwrap();
    out
}

fn as_format(format: Format) -> Settings {
    Settings {
        format,
        ..Settings::default()
    }
}

fn corners(solid: &Solid) -> impl Iterator<Item = [[f64; 3]; 3]> {
    solid
        .triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| solid.positions[vertex as usize]))
}

fn area([a, b, c]: [[f64; 3]; 3]) -> f64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
}

#[test]
fn extrusions_are_watertight_and_hold_area_times_depth() {
    for shapes in examples().into_iter().chain([shapes_in(FRAME)]) {
        for batch in Export::of(
            &shapes,
            &Settings {
                extrude: Some(3.0),
                ..Settings::default()
            },
        )
        .unwrap()
        .batches
        {
            let mut edges = HashMap::new();
            for triangle in corners(&batch.solid) {
                let keys = triangle.map(|corner| corner.map(|value| (value + 0.0).to_bits()));
                for (from, to) in (0..3).map(|side| (keys[side], keys[(side + 1) % 3])) {
                    *edges.entry((from.min(to), from.max(to))).or_insert(0) +=
                        if from < to { 1 } else { -1 };
                }
            }
            assert!(
                edges.values().all(|&balance| balance == 0),
                "{}",
                batch.name()
            );
            let top = batch.solid.positions[0][2];
            // A border stands out a little, to cover its fill.
            assert!(
                top == 1.5 || (batch.name().ends_with(" border") && top > 1.5 && top <= 1.8),
                "{}",
                batch.name()
            );
            let front: f64 = corners(&batch.solid)
                .filter(|t| t.iter().all(|p| p[2] == top))
                .map(area)
                .sum();
            let volume: f64 = corners(&batch.solid)
                .map(|t| area(t) * (t[0][2] + t[1][2] + t[2][2]) / 3.0)
                .sum();
            assert!(
                front > 0.0 && (volume / (2.0 * top * front) - 1.0).abs() < 1e-9,
                "{}",
                batch.name()
            );
        }
    }
}

#[test]
fn the_ranges_of_a_merged_mesh_hold_the_separate_meshes() {
    for shapes in examples() {
        let [apart, merged] = [false, true].map(|merge| {
            Export::of(
                &shapes,
                &Settings {
                    merge,
                    ..Settings::default()
                },
            )
            .unwrap()
            .batches
        });
        assert_eq!((merged.len(), merged[0].parts.len()), (1, apart.len()));
        let all: Vec<_> = corners(&merged[0].solid).collect();
        for (part, alone) in merged[0].parts.iter().zip(&apart) {
            assert_eq!(part.name, alone.name());
            assert_eq!(
                all[part.triangles.clone()],
                corners(&alone.solid).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn single_precision_never_turns_a_triangle_over_and_keeps_the_stacking_order() {
    for (shapes, format) in examples()
        .iter()
        .flat_map(|shapes| [Format::Glb, Format::Obj].map(|f| (shapes, f)))
    {
        let batches = Export::of(
            shapes,
            &Settings {
                y_down: true,
                ..as_format(format)
            },
        )
        .unwrap()
        .batches;
        assert!(
            batches
                .iter()
                .flat_map(|batch| corners(&batch.solid))
                .all(|triangle| area(triangle) > 0.0)
        );
        for (number, front) in batches.iter().enumerate() {
            let middles = corners(&front.solid)
                .map(|[a, b, c]| [0, 1].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0));
            let middles: Vec<Point> = middles.map(Point::from).collect();
            for back in batches[..number]
                .iter()
                .filter(|back| back.solid.positions[0][2] >= front.solid.positions[0][2])
            {
                for triangle in
                    corners(&back.solid).map(|triangle| triangle.map(|[x, y, _]| Point::new(x, y)))
                {
                    assert!(
                        middles
                            .iter()
                            .all(|&middle| oracle::winding(&triangle, middle) == 0),
                        "{}",
                        front.name()
                    );
                }
            }
        }
    }
}

#[test]
fn data_far_from_the_origin_is_offset_or_refused() {
    let shapes = shapes_in("[[5e8,5e8],[500000004,5e8],[5e8,500000003]]");
    let glb = Export::of(&shapes, &as_format(Format::Glb))
        .unwrap()
        .batches
        .remove(0);
    assert_eq!(
        (glb.offset.x, corners(&glb.solid).map(area).sum::<f64>()),
        (500000002.0, 6.0)
    );
    for format in [Format::Three, Format::Obj] {
        let refusal = Export::of(&shapes, &as_format(format));
        assert!(matches!(refusal, Err(ExportError::Unfit(why)) if why.contains("--origin")));
        assert!(
            Export::of(
                &shapes,
                &Settings {
                    origin: Origin::Centre,
                    ..as_format(format)
                }
            )
            .is_ok()
        );
    }
}

#[test]
fn presets_set_the_axes_the_winding_and_v() {
    let shapes = shapes_in("[[1,1],[5,1],[1,4]]");
    for (preset, apex, v, signed_area) in [
        (Preset::Three, [1.0, 4.0], 1.0, 6.0),
        (Preset::Unity, [1.0, 4.0], 1.0, -6.0),
        (Preset::Bevy, [1.0, 4.0], 0.0, 6.0),
        (Preset::Egui, [0.0, 0.0], 0.0, 6.0),
        (Preset::Godot, [1.0, -4.0], 1.0, 6.0),
    ] {
        let solid = Export::of(&shapes, &Settings::default().with_preset(preset, None))
            .unwrap()
            .batches
            .remove(0)
            .solid;
        let found = (
            &solid.positions[2][..2],
            solid.uvs[2].y,
            corners(&solid).map(area).sum(),
        );
        assert_eq!(found, (&apex[..], v, signed_area), "{preset:?}");
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    const NAME: &str = "a\"<b>&\\\nv 9 9 9 # c";
    let mut shapes = shapes_in(FRAME);
    shapes[0].details.name = NAME.to_owned();
    let text = |format| String::from_utf8(bytes(&shapes, as_format(format))).unwrap();
    assert_eq!(
        text(Format::Obj)
            .lines()
            .filter(|line| line.starts_with("v "))
            .count(),
        8
    );
    assert_eq!(
        crate::svg::painted(&shapes_in(&text(Format::Svg)))[0]
            .rings()
            .points()
            .len(),
        8
    );
    assert_eq!(
        serde_json::from_str::<Value>(&text(Format::Json)).unwrap()["meshes"][0]["name"],
        NAME
    );
    let glb = bytes(&shapes, as_format(Format::Glb));
    let [whole, json] =
        [8, 12].map(|at| u32::from_le_bytes(glb[at..at + 4].try_into().unwrap()) as usize);
    assert_eq!(whole, glb.len());
    assert_eq!(
        serde_json::from_slice::<Value>(&glb[20..20 + json]).unwrap()["nodes"][0]["name"],
        NAME
    );
}

#[test]
fn a_speck_that_rounding_flattens_is_left_out_with_a_note() {
    let speck = "[[1000, 1000], [1000.00001, 1000], [1000, 1000.00001]]";
    let shapes = [shapes_in("[[0, 0], [9, 0], [0, 9]]"), shapes_in(speck)].concat();
    let export = Export::of(&shapes, &as_format(Format::Three)).unwrap();
    assert!(export.notes.concat().contains("Left out 1 triangle"));
}
