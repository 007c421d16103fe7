//! What a depth buffer makes of an export: which meshes share a plane, and which triangles are blended.

use shapewright::document::{Color, Shape, Side, Stroke};
use shapewright::formats::export::{Export, Format, Settings};
use shapewright::geometry::{Bounds, Join, Point, Rings, StrokeGeometry};
use shapewright::mesh::Solid;

use crate::glb::Glb;

fn corners([left, bottom, right, top]: [f64; 4]) -> [Point; 4] {
    Bounds::between(Point::new(left, bottom), Point::new(right, top)).corners()
}

fn rectangle(sides: [f64; 4]) -> Shape {
    Shape::polygon("a", Rings::new([corners(sides)]))
}

fn solids(shapes: &[Shape], format: Format, extrude: Option<f64>) -> Vec<Solid> {
    let export = Export::of(
        shapes,
        &Settings {
            format,
            extrude,
            ..Settings::default()
        },
    )
    .unwrap();
    export
        .batches
        .into_iter()
        .map(|batch| batch.solid)
        .collect()
}

/// The least and the greatest coordinate along an axis.
fn reach(solid: &Solid, axis: usize) -> [f64; 2] {
    let values = solid.positions.iter().map(|position| position[axis]);
    [
        values.clone().fold(f64::MAX, f64::min),
        values.fold(f64::MIN, f64::max),
    ]
}

#[test]
fn shapes_that_do_not_overlap_share_their_z() {
    let mut shapes: Vec<Shape> = (0..100)
        .map(f64::from)
        .map(|n| rectangle([10.0 * n, 0.0, 10.0 * n + 8.0, 8.0]))
        .collect();
    shapes.extend([
        Shape::polygon(
            "frame",
            Rings::new([corners([0., 20., 90., 60.]), corners([10., 30., 80., 50.])]),
        ),
        rectangle([10., 30., 40., 50.]),
        rectangle([40., 30., 70., 45.]),
        Shape::polygon(
            "lower half",
            Rings::new([[[100., 20.], [130.3, 20.], [130.3, 50.7]]]),
        ),
        Shape::polygon(
            "upper half",
            Rings::new([[[100., 20.], [130.3, 50.7], [100., 50.7]]]),
        ),
    ]);
    for format in [Format::Glb, Format::Obj, Format::Three] {
        assert!(
            solids(&shapes, format, Some(2.0))
                .iter()
                .all(|solid| reach(solid, 2) == [-1.0, 1.0])
        );
        assert!(
            solids(&shapes, format, None)
                .iter()
                .all(|solid| reach(solid, 2) == [0.0; 2])
        );
    }
}

#[test]
fn a_shape_is_one_step_nearer_than_the_nearest_that_it_overlaps() {
    let sides = [
        [0., 0., 100., 50.],
        [5., 5., 30., 30.],
        [50., 5., 80., 30.],
        [10., 10., 60., 20.],
        [85., -5., 90., 55.],
        [0., 60., 9., 70.],
    ];
    let shapes = sides.map(rectangle);
    let heights = |format| {
        solids(&shapes, format, None)
            .iter()
            .map(|solid| solid.positions[0][2] as f32)
            .collect::<Vec<_>>()
    };
    assert_eq!(heights(Format::Glb), [0.0, 0.02, 0.02, 0.04, 0.02, 0.0]);
    assert_eq!(heights(Format::Json), [0.0; 6]);

    let pile = vec![rectangle([0., 0., 100., 100.]); 401];
    assert_eq!(reach(&solids(&pile, Format::Obj, None)[400], 2), [2.0; 2]);
    assert_eq!(
        reach(&solids(&pile, Format::Obj, Some(5.0))[400], 2),
        [-3.0, 3.0]
    );
}

#[test]
fn a_shape_is_nearer_than_one_that_only_its_pose_overlaps() {
    let text = r#"{"format": "shapewright", "version": 1, "shapes": [
        {"kind": "polygon", "outline": [[20, 0], [30, 0], [30, 9]]},
        {"kind": "polygon", "outline": [[0, 0], [9, 0], [0, 9]], "poses": [{"name": "a", "points": [[0, 0], [29, 2], [0, 9]]}]}]}"#;
    let shapes = shapewright::formats::read(text, "a").unwrap().shapes;
    assert!(solids(&shapes, Format::Glb, None)[1].positions[0][2] > 0.0);
}

#[test]
fn an_extruded_border_wraps_its_fill_at_the_front_at_the_back_and_round_the_wall() {
    for format in [Format::Glb, Format::Obj, Format::Json] {
        for (side, wall, front) in [
            (Side::Inside, 100.02, 1.02),
            (Side::Centred, 105.0, 1.02),
            (Side::Outside, 110.0, 1.0),
        ] {
            let mut shape = rectangle([0., 0., 100., 100.]);
            shape.details.style.stroke = Some(Stroke {
                color: Color::WHITE,
                geometry: StrokeGeometry {
                    side,
                    join: Join::Mitre,
                    ..StrokeGeometry::new(10.0)
                },
            });
            let [fill, border] =
                <[Solid; 2]>::try_from(solids(&[shape], format, Some(2.0))).unwrap();
            assert_eq!(
                [0, 1, 2].map(|axis| reach(&fill, axis)),
                [[0.0, 100.0], [0.0, 100.0], [-1.0, 1.0]]
            );
            let found = [
                reach(&border, 0)[1],
                100.0 - reach(&border, 1)[0],
                reach(&border, 2)[1],
                -reach(&border, 2)[0],
            ];
            let is_right = found
                .iter()
                .zip([wall, wall, front, front])
                .all(|(found, wanted)| (found - wanted).abs() < 3e-3);
            assert!(is_right, "{found:?} for {side:?} in {format:?}");
        }
    }
}

#[test]
fn only_the_walls_that_would_lie_in_one_plane_are_parted() {
    let shapes = [
        rectangle([0., 0., 100., 50.]),
        rectangle([20., 30., 100., 40.]),
    ];
    let header = &solids(&shapes, Format::Glb, Some(10.0))[1];
    assert_eq!(
        [reach(header, 0), reach(header, 1)],
        [[20.0, f64::from(100.02f32)], [30.0, 40.0]]
    );
}

#[test]
fn opaque_triangles_go_in_an_opaque_primitive() {
    let mut shapes = [[0., 0., 9., 9.], [20., 0., 29., 9.], [40., 0., 49., 9.]].map(rectangle);
    shapes[0].details.style.fringe = 1.0;
    shapes[1].details.style.color = Some(Color([9, 9, 9, 128]));
    shapes[2].details.style.color = Some(Color::WHITE);
    let describe = |glb: &Glb, mesh: usize| {
        let primitives = glb.primitives(mesh).iter().map(|primitive| {
            let colors = glb.corners::<4>(primitive, "COLOR_0");
            let mut triangles = colors
                .chunks(3)
                .map(|corners| corners.iter().any(|color| color[3] < 1.0));
            assert!(triangles.all(|is_translucent| is_translucent == glb.is_blended(primitive)));
            (glb.is_blended(primitive), colors.len() / 3)
        });
        primitives.collect::<Vec<_>>()
    };
    let apart = Glb::of(&shapes, Settings::default());
    assert_eq!(
        [0, 1, 2].map(|mesh| describe(&apart, mesh)),
        [
            vec![(false, 2), (true, 8)],
            vec![(true, 2)],
            vec![(false, 2)]
        ]
    );

    let merged = Glb::of(
        &shapes,
        Settings {
            merge: true,
            ..Settings::default()
        },
    );
    assert_eq!(describe(&merged, 0), [(false, 4), (true, 10)]);
    let ranges = merged.json["nodes"][0]["extras"]["ranges"]
        .as_array()
        .unwrap()
        .iter();
    let ranges = ranges.map(|range| {
        ["primitive", "vertexStart", "indexStart", "indexCount"]
            .map(|key| range[key].as_u64().unwrap())
    });
    assert_eq!(
        ranges.collect::<Vec<_>>(),
        [[0, 0, 0, 6], [0, 12, 6, 6], [1, 0, 0, 24], [1, 8, 24, 6]]
    );
}

#[test]
fn merging_into_obj_changes_no_colour() {
    let mut shapes = [[0., 0., 9., 9.], [20., 0., 29., 9.]].map(rectangle);
    shapes[0].details.style.color = Some(Color([255, 0, 0, 255]));
    let [apart, merged] = [false, true].map(|merge| {
        let mut bytes = Vec::new();
        Export::of(
            &shapes,
            &Settings {
                format: Format::Obj,
                merge,
                ..Settings::default()
            },
        )
        .unwrap()
        .write(&mut bytes, None)
        .unwrap();
        let text = String::from_utf8(bytes).unwrap();
        text.lines()
            .filter(|line| line.starts_with("v "))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    });
    assert_eq!(
        [&merged[0], &merged[4]],
        ["v 0 0 0 1 0 0", "v 20 0 0 1 1 1"]
    );
    assert_eq!(apart, merged);
}
