//! The document format.

use shapewright::document::{Extras, Source};
use shapewright::formats::{self, shapes_file};
use shapewright::geometry::Point;
use shapewright::mesh::{Circle, TransformedCircle};

const EVERY_FIELD: &str = include_str!("../fixtures/version-1.shapes");

fn saved(text: &str) -> String {
    let import = formats::read(text, "a").unwrap();
    let mut out = Vec::new();
    shapes_file::write(&mut out, &import.shapes, &import.document.unwrap(), None).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_version_1_document_comes_back_with_every_line_and_its_unknown_fields() {
    let lines = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let migrated = saved(EVERY_FIELD);
    assert_eq!(
        lines(&migrated),
        lines(&EVERY_FIELD.replace(r#""version": 1"#, r#""version": 2"#))
    );
    assert_eq!(saved(&migrated), migrated);
}

#[test]
fn numbers_round_trip_bit_for_bit() {
    let mut rng = fastrand::Rng::with_seed(crate::settings::seed());
    let numbers: Vec<f64> = (0..4000)
        .map(|_| f64::from_bits(rng.u64(..)))
        .filter(|n| n.is_finite())
        .chain([-0.0])
        .collect();
    let outline: Vec<[f64; 2]> = numbers.iter().map(|&number| [number, 0.0]).collect();
    let shape = serde_json::json!({"kind": "polygon", "outline": outline});
    let text =
        serde_json::json!({"format": "shapewright", "version": 1, "shapes": [shape]}).to_string();
    let shapes = formats::read(&saved(&text), "a").unwrap().shapes;
    assert!(
        shapes[0]
            .rings()
            .points()
            .iter()
            .map(|point| point.x.to_bits())
            .eq(numbers.iter().map(|n| n.to_bits()))
    );
}

#[test]
fn missing_fields_have_defaults() {
    let import = formats::read(
        r#"{"format": "shapewright", "version": 1, "shapes": [{"kind": "circle"}]}"#,
        "a",
    );
    assert_eq!(
        import.unwrap().shapes[0].source,
        Source::Circle(Default::default())
    );
}

#[test]
fn a_document_that_cannot_be_read_whole_is_not_read_at_all() {
    for (old, new, cause) in [
        (
            r#""version": 1"#,
            r#""version": 3"#,
            "needs a newer Shapewright",
        ),
        (
            r#""circle""#,
            r#""blob""#,
            "line 9, column 20: unknown variant `blob`",
        ),
        (
            r#""segments": 12"#,
            r#""segments": 1000000000"#,
            "the limit is 1000000",
        ),
        ("#2fb8a0", "teal", r#""teal" is not a colour"#),
        (r#""side""#, r#""glow""#, "unknown field `glow`"),
        (r#""points":5"#, r#""points":5000"#, "may have 3 to 1000"),
        (
            r#""segments": 12"#,
            r#""tolerance": 1"#,
            "has the fields of a \"path\"",
        ),
        (
            r#"{"kind":"rectangle"}"#,
            r#"{"kind":"rectangle","skew":3}"#,
            "unknown field `skew`",
        ),
        (
            r#""segments": 12"#,
            r#""uv": {"mode": "polar", "seam": 1}"#,
            "unknown field `seam`",
        ),
        ("[4, 4]", "[4, 4, 4]", "exactly two numbers"),
    ] {
        let error = formats::read(&EVERY_FIELD.replace(old, new), "a")
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_unknown_field_keeps_every_digit_and_its_order() {
    let value = r#"{"id":123456789012345678901234567890,"a":[-18446744073709551617,0.12345678901234567890123,1e999,1.0," \" "]}"#;
    let spaced = value.replace(',', " ,\r\n");
    let text = format!(
        r#"{{"format": "shapewright", "version": 1, "own": {spaced}, "shapes": [{{"kind": "circle", "own": {spaced}}}]}}"#
    );
    assert_eq!(
        saved(&text).matches(&format!(r#""own": {value}"#)).count(),
        2
    );
}

#[test]
fn the_fields_of_version_2_have_no_meaning_in_version_1_and_survive_in_both() {
    let text = r#"{"format": "shapewright", "version": 1, "shapes": [
        {"kind": "circle", "segments": 4, "axes": [[0, 1], [-3, 0]], "unknown": 7}]}"#;
    let mut shapes = formats::read(text, "a").unwrap().shapes;
    let circle = Circle {
        segments: 4,
        ..Circle::default()
    };
    assert_eq!(shapes[0].source, Source::Circle(circle));
    assert!(saved(text).contains(r#""axes":[[0,1],[-3,0]]"#));
    assert_eq!(formats::read(&saved(text), "a").unwrap().shapes, shapes);

    let axes = [Point::new(0.0, 1.0), Point::new(2.0, 0.0)];
    shapes[0].source = TransformedCircle { circle, axes }.into();
    let mut out = Vec::new();
    shapes_file::write(&mut out, &shapes, &Extras::new(), None).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert!(text.contains(r#""version": 2"#), "{text}");
    assert_eq!(formats::read(&text, "a").unwrap().shapes, shapes);

    let mesh = shapes[0].mesh().unwrap();
    assert_eq!(
        mesh.positions,
        [[0., 0.], [0., 1.], [2., 0.], [0., -1.], [-2., 0.]].map(Point::from)
    );
    assert_eq!(mesh.triangles, [[0, 2, 1], [0, 3, 2], [0, 4, 3], [0, 1, 4]]);
    assert_eq!(mesh.uvs, circle.mesh().unwrap().uvs);
}
