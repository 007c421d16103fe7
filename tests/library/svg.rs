//! SVG markup arrives as the valid shapes that a browser would paint.

use std::f64::consts::PI;

use shapewright::document::{Color, Shape};
use shapewright::formats::read;
use shapewright::geometry::Point;
use shapewright::mesh::{Mesh, Statistics};
use shapewright::scene::Scene;

pub const SAMPLES: &[&str] = &[
    r#"<svg viewBox="0 0 20 20"><path fill-rule="evenodd" d="M0 0h10v10H0zM2 2h6v6H2zM4 4h2v2H4z"/></svg>"#,
    r#"<svg viewBox="0 0 20 20"><path d="M0 0h10v10H0zM2 2h6v6H2zM4 4h2v2H4z"/></svg>"#,
    r#"<svg viewBox="0 0 20 20"><circle cx="10" cy="10" r="5" fill="none" stroke="red" stroke-width="2"/></svg>"#,
    r#"<svg><path d="M0 0h10" stroke="red" stroke-width="2" stroke-dasharray="3 1" fill="none"/></svg>"#,
    r##"<svg width="20" height="20"><defs><rect id="r" width="2" height="3"/></defs><use href="#r" transform="scale(2)"/><use href="#r" x="19"/></svg>"##,
    r##"<svg viewBox="0 0 20 20"><clipPath id="c"><circle r="4"/><rect x="8" width="1" height="1"/></clipPath><g transform="translate(5 5)" clip-path="url(#c)"><rect width="9" height="9"/></g></svg>"##,
    r#"<svg><polygon points="0,0 2,2 2,0 0,2"/></svg>"#,
    r##"<svg viewBox="0 0 20 20"><style>:root{--w:3px} .a{width:var(--w);transform:scale(2) rotate(0.1deg)}</style><rect class="a" x="1" y="1" height="2" fill="oklch(60% .1 9)"/></svg>"##,
];

/// The shapes that paint something, without the groups around them.
pub fn painted(shapes: &[Shape]) -> Vec<Shape> {
    let scene = Scene::of(shapes);
    scene
        .shapes()
        .iter()
        .filter(|shape| shape.is_painted() && shape.is_figure())
        .map(|shape| shape.to_shape())
        .collect()
}

pub fn meshes(shapes: &[Shape]) -> Vec<Mesh> {
    Scene::of(shapes)
        .shapes()
        .iter()
        .flat_map(|shape| shape.meshes().as_ref().unwrap().iter().cloned())
        .collect()
}

pub fn painted_area(shapes: &[Shape]) -> f64 {
    meshes(shapes)
        .iter()
        .map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles).area)
        .sum()
}

#[test]
fn fill_rules_strokes_uses_and_clips_give_valid_shapes_of_the_right_area() {
    let wanted = [
        (1, 68.0),
        (1, 100.0),
        (1, 20.0 * PI),
        (1, 16.0),
        (2, 27.0),
        (1, 4.0 * PI + 1.0),
        (1, 2.0),
        (1, 24.0),
    ];
    for (text, (count, area)) in SAMPLES.iter().zip(wanted) {
        let shapes = read(text, "a").unwrap().shapes;
        let found = painted_area(&shapes);
        assert!(
            painted(&shapes).len() == count && (found / area - 1.0).abs() < 3e-3,
            "area {found}: {text}"
        );
    }
}

#[test]
fn y_is_flipped_and_names_colours_and_decimals_are_kept() {
    let text = r##"<svg viewBox="0 0 10 10"><path id="Tip" fill="#123456" opacity=".5" d="M0.1 0L4 0L0 2z"/></svg>"##;
    let shape = painted(&read(text, "a").unwrap().shapes).remove(0);
    assert_eq!(
        shape.rings().points(),
        [[0.1, 10.], [4., 10.], [0., 8.]].map(Point::from)
    );
    assert_eq!(
        (shape.details.name.as_str(), shape.details.style.color),
        ("Tip", Some(Color([0x12, 0x34, 0x56, 0x80])))
    );
}

#[test]
fn what_cannot_be_brought_in_is_named() {
    let text = r##"<svg viewBox="0 0 9 9"><linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>
        <text>Hi</text><image href="photo.png"/><path fill="url(#g)" opacity=".5" d="M0 0h4v4 oops"/></svg>"##;
    let notes = read(text, "a").unwrap().notes.join(" ");
    for named in [
        "1 text element",
        "1 image",
        "1 gradient",
        "Cut a path short, as a browser would, at line 2",
    ] {
        assert!(notes.contains(named), "{notes}");
    }
    assert!(
        read("<svg><text>Hi</text></svg>", "a")
            .unwrap_err()
            .cause
            .contains("1 text element")
    );
    let dashes = r#"<svg><path d="M0 0h1e9" stroke="red" stroke-dasharray="1"/></svg>"#;
    assert!(read(dashes, "a").unwrap_err().cause.contains("dashes"));
}

#[test]
fn curves_stay_curves_even_where_the_fill_rule_cuts_them() {
    let node_counts = |data: &str| {
        let shapes = read(
            &format!(r#"<svg><path fill-rule="evenodd" d="{data}"/></svg>"#),
            "a",
        )
        .unwrap()
        .shapes;
        painted(&shapes)
            .iter()
            .map(|shape| shape.source.path().unwrap().nodes().points().len())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        node_counts("M0 0C0 20 20 20 20 0z M8 2h4v4z M30 0q5 9 10 0z"),
        [7]
    );
    assert_eq!(node_counts("M0 0C0 20 20 20 20 0z M8 -2h4v4z"), [5]);
}

#[test]
fn a_bare_element_is_a_paste_that_keeps_its_faults_and_its_y() {
    let bow_tie = [[0., 0.], [4., 4.], [4., 0.], [0., 3.]].map(Point::from);
    for text in [
        r#"<polygon points="0,0 4,4 4,0 0,3"/>"#,
        r#"<path fill="red" transform="scale(2)" d="M0 0l2 2V0L0 1.5z"/>"#,
    ] {
        let shapes = read(text, "a").unwrap().shapes;
        assert_eq!(
            (shapes.len(), shapes[0].rings().points()),
            (1, &bow_tie[..])
        );
    }
    let two = read(
        r#"<polygon id="Tip" points="0,0 4,4 4,0"/><polyline points="0,0 4,4 4,0 0,0"/>"#,
        "a",
    )
    .unwrap();
    assert_eq!(
        [0, 1].map(|at| (
            two.shapes[at].details.name.as_str(),
            two.shapes[at].counts().1
        )),
        [("Tip", 3), ("a 2", 3)]
    );
    assert!(read(r#"<polygon points="0,0 4,4 4"/>"#, "a").is_err());
}
