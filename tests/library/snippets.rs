//! Text to paste means to its own readers what the shapes mean here.

use shapewright::formats::snippet::{Notation, write};
use shapewright::geometry::Rings;

fn square(left: f64, bottom: f64, side: f64) -> [[f64; 2]; 4] {
    [
        [left, bottom],
        [left + side, bottom],
        [left + side, bottom + side],
        [left, bottom + side],
    ]
}

/// The area that SVG fills of the path data.
fn filled_area(shapes: &[&Rings]) -> f64 {
    let markup = format!(
        r#"<svg viewBox="0 0 99 99"><path d="{}"/></svg>"#,
        write(shapes, Notation::Path).unwrap()
    );
    crate::svg::painted_area(&shapewright::formats::read(&markup, "a").unwrap().shapes)
}

#[test]
fn path_data_fills_the_same_area_under_the_default_rule() {
    let backward = |mut ring: [[f64; 2]; 4]| {
        ring.reverse();
        ring
    };
    for outline in [square(0.0, 0.0, 10.0), backward(square(0.0, 0.0, 10.0))] {
        let frame = Rings::new([
            outline,
            square(1.0, 1.0, 2.0),
            backward(square(4.0, 4.0, 1.0)),
        ]);
        assert_eq!(filled_area(&[&frame]), 95.0);
        assert_eq!(
            filled_area(&[&frame, &Rings::new([square(8.0, 8.0, 4.0)])]),
            107.0
        );
    }
}

#[test]
fn wkt_is_a_multi_polygon_only_if_the_shapes_are_apart() {
    let frame = Rings::new([square(0.0, 0.0, 10.0), square(2.0, 2.0, 4.0)]);
    for (other, kind) in [
        (square(20.0, 0.0, 5.0), "MULTIPOLYGON ((("),
        (square(3.0, 3.0, 1.0), "MULTIPOLYGON ((("),
        (square(8.0, 8.0, 5.0), "GEOMETRYCOLLECTION (POLYGON (("),
        (square(7.0, 7.0, 1.0), "GEOMETRYCOLLECTION (POLYGON (("),
        (square(10.0, 0.0, 5.0), "GEOMETRYCOLLECTION (POLYGON (("),
    ] {
        let text = write(&[&frame, &Rings::new([other])], Notation::Wkt).unwrap();
        assert!(text.starts_with(kind), "{text}");
    }
}

#[test]
fn wkt_spells_what_is_empty_as_its_grammar_does() {
    let wkt = |shapes: &[&Rings]| write(shapes, Notation::Wkt).unwrap();
    let empty = Rings::new([Vec::<[f64; 2]>::new()]);
    let triangle = vec![[0., 0.], [1., 0.], [0., 1.]];
    assert_eq!(
        [wkt(&[&empty]), wkt(&[&Rings::default()])],
        ["POLYGON EMPTY\n"; 2]
    );
    assert_eq!(wkt(&[]), "MULTIPOLYGON EMPTY\n");
    assert_eq!(
        wkt(&[&empty, &Rings::new([triangle, Vec::new()])]),
        "GEOMETRYCOLLECTION (POLYGON EMPTY, POLYGON ((0 0, 1 0, 0 1, 0 0), EMPTY))\n"
    );
}
