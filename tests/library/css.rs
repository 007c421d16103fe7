//! An SVG's CSS is honoured as in a browser, or named in a note.

use shapewright::document::{Shape, Style};
use shapewright::formats::{Import, read};
use shapewright::geometry::Bounds;

use crate::svg::{meshes, painted};

const SQUARE: &str = r#"x="10" y="10" width="20" height="10""#;

fn page(content: &str) -> Import {
    let text = format!(
        r#"<svg viewBox="0 0 100 100">{}</svg>"#,
        content.replace("SQUARE", SQUARE)
    );
    read(&text, "a").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn colors(import: &Import) -> Vec<String> {
    let color = |shape: &Shape| match &shape.details.style {
        Style {
            is_unfilled: true,
            stroke: Some(stroke),
            ..
        } => stroke.color,
        style => style.color.unwrap(),
    };
    painted(&import.shapes)
        .iter()
        .map(|shape| color(shape).to_string())
        .collect()
}

/// The left, top, right and bottom of the first shape, in the page's own coordinates.
fn sides(import: &Import) -> [f64; 4] {
    let bounds = Bounds::of(meshes(&import.shapes).remove(0).positions);
    [
        bounds.min.x,
        100.0 - bounds.max.y,
        bounds.max.x,
        100.0 - bounds.min.y,
    ]
    .map(|side| (side * 1e3).round() / 1e3)
}

#[test]
fn colours_are_read_in_every_spelling_and_every_place() {
    for (css, wanted) in [
        ("rgb(255 128 0 / 50%)", "#ff800080"),
        ("rgb(100% 0 50%)", "#ff0080"),
        ("hsl(120 100 25)", "#008000"),
        ("hwb(120 20% 40%)", "#339933"),
        ("oklch(62.8% 0.2577 29.23)", "#ff0000"),
        ("lab(50 0 0)", "#777777"),
        ("color(display-p3 0.9175 0.2003 0.1386)", "#ff0000"),
        ("color(display-p3 0 1 0)", "#00ff00"),
        ("RebeccaPurple", "#663399"),
        ("var(--missing, rgb(1 2 3))", "#010203"),
        ("var(--missing, var(--set))", "#0000ff"),
        ("rgb(var(--channels) / 0.2)", "#0a141e33"),
        ("currentcolor", "#00ffff"),
    ] {
        let root = r#"style="--set: blue; --channels: 10 20 30; color: hsl(180deg 100% 50%)""#;
        for content in [
            format!(r#"<g {root}><rect SQUARE fill="{css}"/></g>"#),
            format!(
                r#"<g {root}><rect SQUARE fill="red" style="FILL: {css} /* why */; opacity: 1"/></g>"#
            ),
            format!(
                r#"<style>g > .a, #b {{ stroke: {css}; fill: none }}</style><g {root}><rect SQUARE class="a"/></g>"#
            ),
        ] {
            let import = page(&content);
            assert_eq!(
                (colors(&import), import.notes),
                (vec![wanted.to_owned()], vec![]),
                "{content}"
            );
        }
    }
}

#[test]
fn the_cascade_goes_by_importance_then_specificity_then_order() {
    let sheet = "<style>:root { --a: #111 } #i { fill: #222 } .c { fill: #333 } .c { fill: var(--a) } .d { fill: #444 !important }</style>";
    let import = page(&format!(
        r##"{sheet}<rect SQUARE class="c" fill="red"/><rect SQUARE class="c" id="i"/><rect SQUARE class="c" style="fill:#555"/>
        <rect SQUARE class="d" style="fill:#555"/><g fill="#666"><rect SQUARE class="c" style="fill: unset"/></g>"##
    ));
    assert_eq!(
        colors(&import),
        ["#111111", "#222222", "#555555", "#444444", "#666666"]
    );
}

#[test]
fn each_use_sets_the_variables_of_what_it_draws() {
    let import = page(
        r##"<symbol id="s"><rect SQUARE fill="var(--tint)"/></symbol><defs><use id="u" href="#s"/></defs>
        <use href="#s" style="--tint: red"/><g style="--tint: blue"><use xlink:href="#u"/></g>"##,
    );
    assert_eq!(
        (colors(&import), import.notes),
        (vec!["#ff0000".to_owned(), "#0000ff".to_owned()], vec![])
    );
}

#[test]
fn transforms_take_units_percentages_and_origins() {
    for (css, wanted) in [
        ("transform: translate(5px, 10%)", [15., 20., 35., 30.]),
        (
            "transform: translateX(0.25in) scale(2, 50%)",
            [44., 5., 84., 10.],
        ),
        (
            "transform: rotate(90deg); transform-origin: 50% 50%",
            [80., 10., 90., 30.],
        ),
        (
            "transform: rotate(.25turn); transform-origin: center; transform-box: fill-box",
            [15., 5., 25., 25.],
        ),
        (
            "transform: translate(100%, 100%) scale(2); transform-box: fill-box",
            [30., 20., 70., 40.],
        ),
        ("transform: skewX(45deg)", [20., 10., 50., 20.]),
        ("transform: matrix(1, 0, 0, 2, 3, 4)", [13., 24., 33., 44.]),
        ("scale: 2; translate: 1px 2px", [35., 22., 75., 42.]),
        ("transform: none", [10., 10., 30., 20.]),
        ("width: 5px; y: 0", [17., 0., 22., 10.]),
    ] {
        let import = page(&format!(
            r#"<rect SQUARE transform="translate(7)" style="{css}"/>"#
        ));
        assert_eq!((sides(&import), import.notes), (wanted, vec![]), "{css}");
    }
}

#[test]
fn a_non_scaling_stroke_keeps_its_width() {
    let line = |more: &str| {
        page(&format!(
            r#"<path d="M5 10H15" stroke="red" stroke-width="2" transform="scale(2 5)" {more}/>"#
        ))
    };
    assert_eq!(
        sides(&line(r#"vector-effect="non-scaling-stroke""#)),
        [10., 49., 30., 51.]
    );
    assert_eq!(
        sides(&line(r#"style="vector-effect: non-scaling-stroke""#)),
        [10., 49., 30., 51.]
    );
    assert_eq!(
        sides(&line(r#"shape-rendering="crispEdges""#)),
        [10., 45., 30., 55.]
    );
    assert_eq!(
        sides(&line(r#"shape-rendering="crispEdges" style="fill:none""#)),
        [10., 45., 30., 55.]
    );
}

#[test]
fn what_cannot_be_honoured_is_named_and_falls_back_as_in_a_browser() {
    for (content, color, named) in [
        (
            r#"<rect SQUARE fill="red" style="fill: color-mix(in srgb, red, blue)"/>"#,
            "#ff0000",
            "`fill: color-mix(",
        ),
        (
            r#"<g fill="blue"><rect SQUARE fill="red" style="fill: var(--page)"/></g>"#,
            "#0000ff",
            "`fill: var(--page)`",
        ),
        (
            r#"<g fill="blue"><rect SQUARE fill="bleu"/></g>"#,
            "#0000ff",
            "`fill: bleu`",
        ),
        (
            r#"<rect SQUARE style="--a: var(--b); --b: var(--a); fill: var(--a)"/>"#,
            "#000000",
            "`fill: var(--a)`",
        ),
        (
            r#"<rect SQUARE style="transform: rotateY(20deg); fill: red"/>"#,
            "#ff0000",
            "`transform: rotateY(20deg)`",
        ),
        (
            r#"<rect SQUARE style="oops; mix-blend-mode: multiply; fill: red"/>"#,
            "#ff0000",
            "`oops`, `mix-blend-mode: multiply`",
        ),
        (
            r#"<rect SQUARE clip-path="circle(40%)"/>"#,
            "#000000",
            "`clip-path: circle(40%)`",
        ),
        (
            r#"<rect SQUARE vector-effect="non-rotation"/>"#,
            "#000000",
            "`vector-effect: non-rotation`",
        ),
        (
            "<style>@media print { rect { fill: red } } @media screen { rect { fill: blue } }</style><rect SQUARE/>",
            "#0000ff",
            "`@media print`",
        ),
        (
            "<style>rect:nth-child(2) { fill: red }</style><rect SQUARE/>",
            "#000000",
            "`rect:nth-child(2) {…}`",
        ),
        (
            r#"<rect SQUARE><set attributeName="fill" to="red"/></rect>"#,
            "#000000",
            "1 animation",
        ),
    ] {
        let import = page(content);
        assert_eq!(colors(&import), [color], "{content}");
        assert!(import.notes.concat().contains(named), "{:?}", import.notes);
    }
}

#[test]
fn variables_that_multiply_without_bound_end_quickly() {
    let levels: String = (0..30)
        .map(|n| format!("--a{n}: var(--a{0}) var(--a{0}) var(--a{0});", n + 1))
        .collect();
    let import = page(&format!(
        r#"<rect SQUARE style="{levels} --a30: x; fill: var(--a0, red)"/>"#
    ));
    assert_eq!(colors(&import), ["#ff0000"]);
}
