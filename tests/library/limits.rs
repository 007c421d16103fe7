//! Input past a limit is refused by name, and input that once took quadratic time is answered.

use shapewright::document::{Document, EditError, Limit, MAX_POINTS, MAX_SHAPES, Path, Shape};
use shapewright::formats;
use shapewright::geometry::{FillRule, Point, Rings, TooTangled, earcut, repair, validate};

use crate::oracle;

fn document(shape: &str, count: usize) -> String {
    format!(
        r#"{{"format": "shapewright", "version": 1, "shapes": [{}]}}"#,
        vec![shape; count].join(",")
    )
}

fn square(half: f64) -> Vec<[f64; 2]> {
    vec![[-half, -half], [half, -half], [half, half], [-half, half]]
}

#[test]
fn a_short_file_that_describes_too_much_is_refused() {
    let star =
        r#"{"figure": {"kind": "star", "points": 1000, "inner": 0.5}, "radii": [1, 1, 1, 1]}"#;
    let stars = format!(
        r#"{{"kind": "path", "tolerance": 1e-30, "contours": [{}]}}"#,
        vec![star; 20].join(",")
    );
    for (text, cause) in [
        (
            document(r#"{"kind": "circle", "segments": 1000000}"#, 5),
            "more than 4000000 points",
        ),
        (document(&stars, 1), "more than 4000000 points"),
        (
            document(r#"{"kind": "circle"}"#, MAX_SHAPES + 1),
            "more than 200000 items",
        ),
        (
            "POLYGON((0 0,1 0,0 1))\n".repeat(MAX_SHAPES + 1),
            "more than 200000 shapes",
        ),
        (
            format!("[{}[]]", "[],".repeat(5 * MAX_POINTS)),
            "20000000 arrays",
        ),
        ("a ".repeat(12_000_001), "words, numbers, signs and lines"),
    ] {
        let error = formats::read(&text, "a").map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_svg_that_expands_without_bound_is_refused() {
    let levels = |tag: &str, reference: &str| -> String {
        let level = |n: usize| {
            format!(
                "<{tag} id='n{n}'>{}</{tag}>",
                reference.replace('?', &(n + 1).to_string()).repeat(10)
            )
        };
        (0..12).map(level).collect()
    };
    let zigzag = format!("M0 0{}", "l1 1".repeat(1000));
    let markers = format!(
        "<marker id='m'><path class='b' d='{zigzag}'/></marker><marker id='n'><path d='{zigzag}'/></marker>"
    );
    let styles = "<style>.a {marker: url(#m)} .b {marker-mid: url('#n')}</style>";
    let chain: String = (0..500)
        .map(|n| format!("<clipPath id='c{n}' clip-path='url(#c{})'/>", n + 1))
        .collect();
    for (text, cause) in [
        (levels("g", "<use href='#n?'/>"), "500000 elements"),
        (
            levels(
                "clipPath",
                "<rect width='9' height='9' clip-path='url(#n?)'/>",
            ),
            "500000 elements",
        ),
        (
            levels(
                "pattern",
                "<rect width='9' height='9' style='fill:url(#n?)'/>",
            ),
            "500000 elements",
        ),
        (
            format!("{styles}{markers}<g class='a'><path d='{zigzag}'/></g>"),
            "bytes of path data",
        ),
        (chain, "nest more than 128"),
        (
            "<path d='M0 0a2 2 0 0 1-1e60 9'/>".to_owned(),
            "far too large",
        ),
        (
            "<path d='M0 0A1 1e40 0 0 1 2 0'/>".to_owned(),
            "far too large",
        ),
        (
            "<g a='/>'>".repeat(200) + &"</g>".repeat(200),
            "nest more than 128",
        ),
        (
            format!("<style>{}</style>", "a{}".repeat(20_001)),
            "style rules",
        ),
    ] {
        let error = formats::read(&format!("<svg>{text}</svg>"), "a")
            .map(drop)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
    let entities = format!(
        "<!DOCTYPE svg [<!ENTITY a '{}'>]><svg>{}</svg>",
        "x".repeat(100_000),
        "&a;".repeat(2000)
    );
    assert!(
        formats::read(&entities, "a")
            .unwrap_err()
            .cause
            .contains("entities")
    );
    let harmless = "<!DOCTYPE svg [<!ENTITY a 'fill:red'>]><svg><g id='a'><rect width='9' height='9' style='&a;'/></g><use x='20' href='#a'/></svg>";
    assert_eq!(formats::read(harmless, "a").unwrap().shapes.len(), 2);
}

#[test]
fn an_edit_cannot_make_a_document_that_would_not_open() {
    let zigzag = (0..40_000)
        .map(|n| [f64::from(n), f64::from(n % 2)])
        .chain([[0.0, -9.0]]);
    let mut document = Document::new([Shape::polygon("a", Rings::new([zigzag]))]);
    let id = document.shapes()[0].id();
    let before = document.shapes().to_vec();
    let mut scene = shapewright::scene::Scene::following(&document);
    document.edit_path(id, |path: &mut Path| {
        path.tolerance = 1e-30;
        for index in 0..40_000 {
            path.edit_node(shapewright::geometry::Place { ring: 0, index }, |node| {
                node.radius = 0.1;
            });
        }
    });
    scene.keep_in(&mut document);
    assert_eq!(
        document.commit("Round"),
        Err(EditError::TooLarge(Limit::Points))
    );
    assert!(document.shapes().to_vec() == before);
}

#[test]
fn a_large_ring_that_has_collapsed_is_one_fault() {
    let kinds = |rings: Rings| {
        validate(&rings)
            .unwrap_err()
            .faults
            .iter()
            .map(|fault| fault.kind())
            .collect::<Vec<_>>()
    };
    let to_and_fro = (0..300_000).map(|n| [f64::from(n % 2), 0.0]);
    assert_eq!(
        kinds(Rings::new([vec![[1.0, 2.0]; 300_000]])),
        ["zero-area"]
    );
    assert_eq!(kinds(Rings::new([to_and_fro.clone()])), ["zero-area"]);
    assert_eq!(
        kinds(Rings::new([to_and_fro.chain([[f64::NAN, 0.0]])])),
        ["bad-coordinate"]
    );

    let line = |place: fn(f64) -> [f64; 2]| (0..100).map(|n| place(f64::from(n) - 30.25)).collect();
    let crossed = Rings::new([
        square(50.0),
        line(|along| [along, 0.0]),
        line(|along| [0.0, along]),
    ]);
    oracle::assert_true_refusal(&crossed, &validate(&crossed).unwrap_err());
}

#[test]
fn a_fault_in_a_tight_coil_is_found_and_deep_nesting_is_not_repaired() {
    let onion = |count: u32| Rings::new((0..count).map(|ring| square(f64::from(count - ring))));
    let mut small = onion(200);
    small.points_mut()[402] = Point::new(103.5, 99.5);
    oracle::assert_true_refusal(&small, &validate(&small).unwrap_err());

    let large = onion(100_000);
    assert!(validate(&large).unwrap_err().truncated);
    assert_eq!(repair(&large, FillRule::NonZero), Err(TooTangled));
    assert_eq!(earcut(&large), Err(TooTangled));
}

#[test]
fn a_border_or_a_tile_of_an_absurd_size_is_bounded() {
    let read = |fields: &str| {
        formats::read(
            &document(
                &format!(r#"{{"kind": "circle", "segments": 2000, {fields}}}"#),
                1,
            ),
            "a",
        )
        .unwrap()
        .shapes
    };
    let wide = read(
        r##""border": {"width": 1e12, "color": "#ffffff", "side": "outside", "join": "round"}"##,
    );
    assert_eq!(
        wide[0].meshes().unwrap().stroke.unwrap().positions.len(),
        4000
    );
    let tiled = read(r#""uv": {"mode": "world", "tile": 1e-320}"#);
    assert!(
        formats::export::Export::of(&tiled, &Default::default())
            .unwrap_err()
            .to_string()
            .contains("uvs")
    );
}

#[test]
fn history_keeps_within_its_budget_by_dropping_the_oldest_steps() {
    let zigzag = (0..30_000)
        .map(|n| [f64::from(n), f64::from(n % 2)])
        .chain([[0.0, -9.0]]);
    let mut document = Document::new([Shape::polygon("a", Rings::new([zigzag]))]);
    let id = document.shapes()[0].id();
    let mut states = vec![document.state()];
    document.set_history_budget(2 << 20);
    for step in 1..=12 {
        let rings = document[id].rings().into_owned();
        let lifted = rings
            .points()
            .iter()
            .map(|&point| point + Point::new(0.0, 1.0));
        let moves: Vec<_> = (0..).zip(lifted).collect();
        document.move_vertices(id, &moves);
        assert_eq!(document.commit("Move"), Ok(true));
        assert_eq!(document[id].rings().point(0).y, f64::from(step));
        states.push(document.state());
    }
    assert_eq!(document.undo_count(), 4);
    while document.undo() {}
    assert_eq!(
        (document[id].rings().point(0).y, document.state()),
        (8.0, states[8])
    );
}
