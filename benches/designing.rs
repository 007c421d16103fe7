//! Dragging a curved shape with a stroke and a fringe beside lyon, and a boolean beside bare i_overlay.

use fastrand::Rng;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::{
    FillOptions, FillTessellator, StrokeOptions, StrokeTessellator, math, path,
};
use shapewright::document::{
    Color, Contour, Details, Document, Node, Path, Shape, Side, Source, Stroke,
};
use shapewright::geometry::{Boolean, Join, Place, Point, Quality, Rings, StrokeGeometry, combine};
use shapewright::scene::Scene;

use crate::Options;
use crate::families::generate;
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::{best, once, percentile};

const TOLERANCE: f64 = 0.1;

/// 200 smooth nodes round a circle, each up to `roughness` in or out.
fn curved(roughness: f64, rng: &mut Rng) -> Path {
    let node = |number: u32| {
        Node::from(
            Point::at_degrees(1.8 * f64::from(number))
                * (600.0 + roughness * (2.0 * rng.f64() - 1.0)),
        )
    };
    let mut path = Path {
        tolerance: TOLERANCE,
        ..Path::new(vec![Contour::Nodes((0..200).map(node).collect())])
    };
    for index in 0..200 {
        path.set_smooth(Place { ring: 0, index }, true);
    }
    path
}

fn drag_step(path: &Path, width: f64) -> f64 {
    // As in the editor, the curves hold their segments through a drag.
    let path = Path {
        steps: path.flatten().steps,
        ..path.clone()
    };
    let mut details = Details::default();
    details.style.stroke = Some(Stroke {
        color: Color::WHITE,
        geometry: StrokeGeometry {
            side: Side::Centred,
            join: Join::Mitre,
            ..StrokeGeometry::new(width)
        },
    });
    details.style.fringe = 0.5;
    let mut document = Document::new([Shape {
        details,
        source: Source::of_path(path, Quality::Delaunay, Vec::new()),
    }]);
    let mut scene = Scene::following(&document);
    let id = document.shapes()[0].id();
    let steps = (0..400).map(|step| {
        once(|| {
            let place = Place {
                ring: 0,
                index: step / 20 * 10,
            };
            let outward = if step % 20 < 10 { 1.0005 } else { 0.9995 };
            document.edit_path(id, |path| {
                path.edit_node(place, |node| node.at = node.at * outward);
            });
            scene.follow(&document);
            assert!(scene[id].meshes().is_ok());
        })
    });
    percentile(&mut steps.collect::<Vec<_>>(), 0.5)
}

fn lyon(nodes: &[Node], width: f64) -> f64 {
    let mut builder = path::Path::builder();
    let point = |point: Point| math::point(point.x as f32, point.y as f32);
    builder.begin(point(nodes[0].at));
    for (from, to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        builder.cubic_bezier_to(
            point(from.at + from.handles[1]),
            point(to.at + to.handles[0]),
            point(to.at),
        );
    }
    builder.close();
    let path = builder.build();
    let mut buffers = VertexBuffers::<math::Point, u32>::new();
    let mut filler = FillTessellator::new();
    let mut stroker = StrokeTessellator::new();
    let stroke = StrokeOptions::tolerance(TOLERANCE as f32).with_line_width(width as f32);
    best(|| {
        buffers.clear();
        let filled = filler.tessellate_path(
            &path,
            &FillOptions::tolerance(TOLERANCE as f32),
            &mut BuffersBuilder::new(&mut buffers, Positions),
        );
        (
            filled,
            stroker.tessellate_path(
                &path,
                &stroke,
                &mut BuffersBuilder::new(&mut buffers, Positions),
            ),
        )
    })
}

pub fn run(options: &Options, board: &mut Scoreboard) {
    scoreboard::heading(
        "A drag step of 200 curved nodes with stroke and fringe (ms)",
        ["shape", "ours", "lyon's fill and stroke"],
    );
    let mut rng = Rng::with_seed(options.seed);
    let mut drags = Vec::new();
    let mut booleans = Vec::new();
    let shapes = [
        ("gentle", 4.0, 4.0),
        ("bends tighter than the stroke", 20.0, 10.0),
    ]
    .map(|(name, roughness, width)| (name, curved(roughness, &mut rng), width));
    for (name, path, width) in &shapes {
        let ours = drag_step(path, *width);
        let theirs = lyon(path.nodes_of(0), *width);
        scoreboard::figures(name, [1e3 * ours, 1e3 * theirs]);
        drags.push((ours / theirs, (*name).to_owned()));
    }
    for case in drags {
        board.add(
            "curve drag: time over lyon's fill and stroke",
            Target::AtMost(2.0),
            case,
        );
    }

    scoreboard::heading(
        "The union of a shape and a shifted copy (ms)",
        ["shape", "ours", "bare i_overlay"],
    );
    let large = options
        .families()
        .filter(|family| family.0 != "star")
        .map(|(name, family)| {
            (
                format!("{name} 10000"),
                generate(family, 10_000, options.seed),
            )
        });
    for (name, first) in [("200 curved nodes".to_owned(), shapes[1].1.flatten().rings)]
        .into_iter()
        .chain(large)
    {
        let shift = Point::new(0.2137, 0.1093) * first.bounds().extent();
        let second = Rings::new(
            first
                .iter()
                .map(|ring| ring.iter().map(|&point| point + shift)),
        );
        let [subject, clip] = [&first, &second].map(|rings| {
            rings
                .iter()
                .map(|ring| ring.iter().map(|&point| point.into()).collect())
                .collect::<Vec<Vec<[f64; 2]>>>()
        });
        let ours = best(|| combine(&[&first, &second], Boolean::Union).expect("few crossings"));
        let theirs = best(|| subject.overlay(&clip, OverlayRule::Union, FillRule::EvenOdd));
        scoreboard::figures(&name, [1e3 * ours, 1e3 * theirs]);
        booleans.push((ours / theirs, name));
    }
    board.add(
        "boolean: time over bare i_overlay",
        Target::AtMost(2.0),
        booleans[0].clone(),
    );
    board.worst(
        "boolean: time over bare i_overlay",
        Target::AtMost(2.0),
        &booleans,
    );
}
