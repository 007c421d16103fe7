//! An SVG's groups, names, clips, strokes and primitives are read as such, and written back as such.

use shapewright::document::*;
use shapewright::formats::export::{Export, Format, Settings};
use shapewright::formats::read;
use shapewright::geometry::{Cap, FillRule, Join};
use shapewright::scene::Scene;

use crate::svg::painted_area;

const HUD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
  <clipPath id="window"><circle cx="50" cy="50" r="40"/></clipPath>
  <g id="map" clip-path="url(#window)">
    <rect id="ground" width="100" height="60" rx="8" fill="#336699"/>
    <g id="a &amp; &lt;b&gt;"><ellipse id="pin" cx="50" cy="50" rx="9" ry="5" fill="#fff"/></g>
  </g>
  <path id="route" d="M110 10C150 10 150 90 190 90" fill="none" stroke="#f00" stroke-width="4"
        stroke-linecap="round" stroke-linejoin="bevel" stroke-dasharray="12 8" stroke-dashoffset="2"/>
  <path id="knot" fill-rule="evenodd" d="M110 60h30v30h-30zM120 70h30v25h-30z"/>
</svg>"##;

fn find(shapes: &[Shape], name: &str) -> Shape {
    let scene = Scene::of(shapes);
    scene
        .shapes()
        .iter()
        .find(|shape| shape.details().name == name)
        .expect(name)
        .to_shape()
}

fn assert_has_the_structure(shapes: &[Shape]) {
    let map = find(shapes, "map");
    assert_eq!(map.source.group_kind(), Some(&GroupKind::Clip));
    assert_eq!(
        map.children()
            .skip(1)
            .map(|child| &*child.details.name)
            .collect::<Vec<_>>(),
        ["ground", "a & <b>"]
    );
    let primitive = |name| {
        find(shapes, name)
            .source
            .path()
            .unwrap()
            .primitive(0)
            .expect(name)
    };
    assert_eq!(
        (primitive("ground").figure, primitive("ground").radii),
        (Figure::Rectangle, [8.0; 4])
    );
    assert_eq!(
        (primitive("pin").figure, primitive("pin").size),
        (Figure::ELLIPSE, [18.0, 10.0].into())
    );
    let route = find(shapes, "route");
    let stroke = &route.details.style.stroke.as_ref().unwrap().geometry;
    assert_eq!(
        (
            stroke.width,
            stroke.cap,
            stroke.join,
            &stroke.dashes[..],
            stroke.dash_offset
        ),
        (4.0, Cap::Round, Join::Bevel, &[12.0, 8.0][..], 2.0)
    );
    let path = route.source.path().unwrap();
    assert!(route.details.style.is_unfilled && path.is_open() && path.nodes().points().len() == 2);
    assert_eq!(
        find(shapes, "knot").source.path().unwrap().fill_rule,
        Some(FillRule::EvenOdd)
    );
}

#[test]
fn structure_survives_reading_writing_and_reading_again() {
    let shapes = read(HUD, "hud").unwrap().shapes;
    assert_has_the_structure(&shapes);
    let text = written(&shapes);
    for markup in ["<g ", "<clipPath", "<rect", "<ellipse", "stroke-dasharray"] {
        assert!(text.contains(markup), "{markup} in {text}");
    }
    let again = read(&text, "hud").unwrap().shapes;
    assert_has_the_structure(&again);
    assert_eq!(
        Scene::of(&again).shapes().len(),
        Scene::of(&shapes).shapes().len()
    );
    assert!((painted_area(&again) / painted_area(&shapes) - 1.0).abs() < 1e-3);
}

#[test]
fn a_dot_is_written_so_that_it_is_painted() {
    let dots = r#"<svg viewBox="0 0 99 99"><path d="M20 20h0M50 50zM80 80l0 0" stroke="red" stroke-width="10" stroke-linecap="round"/></svg>"#;
    let shapes = read(dots, "a").unwrap().shapes;
    let again = read(&written(&shapes), "a").unwrap().shapes;
    for shapes in [shapes, again] {
        assert!((painted_area(&shapes) / (75.0 * std::f64::consts::PI) - 1.0).abs() < 0.01);
    }
}

fn written(shapes: &[Shape]) -> String {
    let mut text = Vec::new();
    let settings = Settings {
        format: Format::Svg,
        ..Settings::default()
    };
    Export::of(shapes, &settings)
        .unwrap()
        .write(&mut text, None)
        .unwrap();
    String::from_utf8(text).unwrap()
}
