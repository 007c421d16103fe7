//! The tree: clips, booleans and fill rules against winding numbers, paint under transforms, and what undo keeps.

use fastrand::Rng;
use shapewright::document::*;
use shapewright::geometry::*;
use shapewright::scene::Scene;

use crate::offsets::covers;
use crate::{oracle, random};

const BOOLEANS: [Boolean; 4] = [
    Boolean::Union,
    Boolean::Subtract,
    Boolean::Intersect,
    Boolean::Exclude,
];

fn coverage(scene: &Scene, point: Point) -> usize {
    let meshes = scene
        .shapes()
        .iter()
        .flat_map(|shape| shape.meshes().as_ref().unwrap().iter());
    meshes.map(|mesh| covers(mesh, point)).sum()
}

/// How often a tree paints a point, from the definitions alone.
fn wanted_coverage(shape: &Shape, point: Point) -> usize {
    let counts: Vec<usize> = shape
        .children()
        .map(|child| wanted_coverage(child, point))
        .collect();
    let within = counts.iter().filter(|&&count| count > 0).count();
    match shape.source.group_kind() {
        Some(GroupKind::Plain | GroupKind::Frame { .. }) => counts.iter().sum(),
        Some(GroupKind::Clip) => counts[0].min(1) * counts[1..].iter().sum::<usize>(),
        Some(GroupKind::Boolean(Boolean::Union)) => usize::from(within > 0),
        Some(GroupKind::Boolean(Boolean::Subtract)) => usize::from(within == 1 && counts[0] > 0),
        Some(GroupKind::Boolean(Boolean::Intersect)) => usize::from(within == counts.len()),
        Some(GroupKind::Boolean(Boolean::Exclude)) => within % 2,
        None => {
            let windings: i32 = shape
                .rings()
                .iter()
                .map(|ring| oracle::winding(ring, point))
                .sum();
            match shape.source.path().and_then(|path| path.fill_rule) {
                Some(FillRule::NonZero) => usize::from(windings != 0),
                _ => usize::from(windings % 2 != 0),
            }
        }
    }
}

fn random_tree(rng: &mut Rng, depth: usize) -> Shape {
    if depth == 0 || rng.u8(..4) == 0 {
        if rng.bool() {
            return Shape::polygon("", random::valid_rings(rng, 7, 20));
        }
        let rings = random::any_rings(rng);
        let contours = rings
            .iter()
            .map(|ring| Contour::Nodes(ring.iter().map(|&point| point.into()).collect()));
        let fill_rule = Some([FillRule::NonZero, FillRule::EvenOdd][rng.usize(..2)]);
        return Shape::path(
            "",
            Path {
                fill_rule,
                ..Path::new(contours.collect())
            },
        );
    }
    let kind = match rng.usize(..6) {
        4 => GroupKind::Plain,
        5 => GroupKind::Clip,
        number => GroupKind::Boolean(BOOLEANS[number]),
    };
    let children: Vec<Shape> = (0..rng.usize(2..4))
        .map(|_| random_tree(rng, depth - 1))
        .collect();
    Shape::group("", kind, children)
}

#[test]
fn a_tree_paints_what_its_definitions_say_and_follows_an_edit_and_its_undoing() {
    let mut rng = Rng::with_seed(random::seed());
    for _ in 0..random::rounds(300) {
        let mut document = Document::new([random_tree(&mut rng, 3)]);
        let mut scene = Scene::following(&document);
        for step in 0..3 {
            if step == 1 {
                let id = rng.choice(scene.shapes()).unwrap().id();
                let mut moved = document[id].to_shape();
                moved.transform(Transform::carrying(
                    Point::ZERO,
                    random::grid_point(&mut rng, 3),
                ));
                document.set_shape(id, moved);
                scene.follow(&document);
                scene.keep_in(&mut document);
                document.commit("Move").unwrap();
            } else if step == 2 {
                document.undo();
                scene.rewind(&document);
            }
            let root = &document.shapes()[0];
            for _ in 0..40 {
                let point = Point::new(10.0 * rng.f64(), 10.0 * rng.f64());
                assert_eq!(
                    coverage(&scene, point),
                    wanted_coverage(root, point),
                    "{point} {root:?}"
                );
            }
        }
    }
}

fn disc(x: f64) -> Shape {
    let primitive = Primitive::new(
        Figure::ELLIPSE,
        Point::new(x, 0.0),
        Point::new(100.0, 100.0),
    );
    Shape::path("Disc", Path::new(vec![Contour::Primitive(primitive)]))
}

/// How far a path strays from a distance to the nearer of some centres, however finely it is flattened.
fn stray(shape: &Shape, centres: &[f64], radius: f64) -> f64 {
    let fine = Path {
        tolerance: 1e-4,
        steps: Vec::new(),
        ..shape.source.path().unwrap().clone()
    }
    .flatten()
    .rings;
    let off = |point: &Point| {
        centres
            .iter()
            .map(|&x| (point.distance(Point::new(x, 0.0)) - radius).abs())
            .fold(f64::MAX, f64::min)
    };
    fine.points().iter().map(off).fold(0.0, f64::max)
}

#[test]
fn flattening_growing_and_shrinking_keep_curves_as_curves() {
    for boolean in BOOLEANS {
        let flat = Shape::group("", GroupKind::Boolean(boolean), [disc(0.0), disc(60.0)])
            .flattened()
            .unwrap()
            .unwrap();
        assert!(
            flat.source.path().unwrap().nodes().points().len() <= 14,
            "{flat:?}"
        );
        assert!(stray(&flat, &[0.0, 60.0], 50.0) < 0.05, "{boolean:?}");
    }
    let peanut = Shape::group(
        "",
        GroupKind::Boolean(Boolean::Union),
        [disc(0.0), disc(60.0)],
    )
    .flattened()
    .unwrap()
    .unwrap();
    for (shape, centres, distance) in [
        (&peanut, &[0.0, 60.0][..], 20.0),
        (&disc(0.0), &[0.0], -20.0),
    ] {
        let grown = shape.offset(distance, Join::Round).unwrap().remove(0);
        assert!(
            grown.source.path().unwrap().nodes().points().len() <= 14,
            "{grown:?}"
        );
        assert!(stray(&grown, centres, 50.0 + distance) < 0.1);
    }
}

#[test]
fn a_texture_and_a_gradient_follow_a_flip_a_turn_and_a_scale() {
    let mut shape = Shape::polygon("", Rings::new([[[0., 0.], [8., 0.], [9., 3.], [2., 5.]]]));
    shape.details.style.texture = Some("a.png".into());
    shape.details.style.color = Some(Color::WHITE);
    shape.details.style.gradient = Some(Gradient {
        to: Color([0, 0, 0, 255]),
        degrees: 30.0,
    });
    let before = shape.meshes().unwrap().fills.remove(0);
    let scaling = |x, y| Transform::scaling(Point::ZERO, Point::new(1.0, 0.0), Point::new(x, y));
    for transform in [
        scaling(-1.0, 1.0),
        scaling(1.0, 1.0).turned(37.0),
        scaling(3.0, 0.5),
        scaling(1.0, -1.0),
    ] {
        shape.transform(transform);
        let after = shape.meshes().unwrap().fills.remove(0);
        for vertex in 0..4 {
            assert!(
                after.uvs[vertex].distance(before.uvs[vertex]) < 1e-9,
                "{transform:?}"
            );
            assert!(
                after.colors[vertex][0].abs_diff(before.colors[vertex][0]) <= 1,
                "{transform:?}"
            );
        }
    }
}

#[test]
fn a_step_costs_memory_by_what_it_changed_and_a_snapshot_shares_everything() {
    let bytes_of_a_nudge = |total: u32, moved: usize| {
        let mut document = Document::new((0..total).map(|number| disc(f64::from(number))));
        let mut scene = Scene::following(&document);
        let snapshot = document.shapes().clone();
        assert!(snapshot.is_same(document.shapes()));
        for layer in snapshot.iter().take(moved) {
            let mut shape = layer.to_shape();
            shape.transform(Transform::carrying(Point::ZERO, Point::new(1.0, 0.0)));
            document.set_shape(layer.id(), shape);
        }
        scene.follow(&document);
        scene.keep_in(&mut document);
        document.commit("Nudge").unwrap();
        assert!(
            snapshot
                .iter()
                .zip(document.shapes().iter())
                .skip(moved)
                .all(|(old, new)| old.is_same(new))
        );
        document.history_bytes()
    };
    assert!(
        bytes_of_a_nudge(10_000, 1) < 20_000,
        "{}",
        bytes_of_a_nudge(10_000, 1)
    );
    assert!(
        (200_000..1_500_000).contains(&bytes_of_a_nudge(1000, 1000)),
        "{}",
        bytes_of_a_nudge(1000, 1000)
    );
}

#[test]
fn nesting_past_the_limit_is_refused_in_an_edit_and_in_a_file() {
    let mut document = Document::new([disc(0.0)]);
    let mut outermost = document.shapes()[0].id();
    let error = loop {
        outermost = document.wrap(
            &[outermost],
            Shape::group("", GroupKind::Plain, Vec::<Shape>::new()),
        );
        if let Err(error) = document.commit("Group") {
            break error;
        }
    };
    assert_eq!(error, EditError::TooLarge(Limit::Depth));
    let mut text = Vec::new();
    shapewright::formats::shapes_file::write(
        &mut text,
        &document.shapes().to_vec(),
        &Extras::new(),
        None,
    )
    .unwrap();
    let deepest = shapewright::formats::read(str::from_utf8(&text).unwrap(), "a").unwrap();
    assert_eq!(deepest.shapes, [document.shapes()[0].to_shape()]);
    for depth in [MAX_DEPTH + 1, 100_000] {
        let groups = r#"{"kind": "group", "shapes": ["#.repeat(depth) + &"]}".repeat(depth);
        let text = format!(r#"{{"format": "shapewright", "version": 2, "shapes": [{groups}]}}"#);
        let error = shapewright::formats::read(&text, "a")
            .unwrap_err()
            .to_string();
        assert!(error.contains("deep") || error.contains("nest"), "{error}");
    }
}

#[test]
fn a_flattened_group_or_frame_paints_the_same_area_in_the_style_of_its_back_shape() {
    let square = |low: f64, high: f64| {
        Shape::rectangle("", Bounds::between([low; 2].into(), [high; 2].into()))
    };
    let mut back = square(5.0, 15.0);
    back.details.style.color = Some(Color([1, 2, 3, 255]));
    let outline = square(0.0, 10.0).source.path().unwrap().clone();
    for (group, area) in [
        (
            Shape::group("", GroupKind::Plain, [back.clone(), square(0.0, 10.0)]),
            175.0,
        ),
        (
            Shape::group("", GroupKind::Clip, [square(0.0, 10.0), back.clone()]),
            25.0,
        ),
        (
            Shape::group(
                "",
                GroupKind::Frame {
                    outline,
                    clips: true,
                },
                [back.clone()],
            ),
            25.0,
        ),
    ] {
        let flat = group.flattened().unwrap().unwrap();
        assert_eq!(flat.details.style, back.details.style);
        assert_eq!(crate::svg::painted_area(&[flat]), area);
    }
}

#[test]
fn replacing_a_shape_returns_those_that_take_its_place() {
    let mut document = Document::new([disc(0.0), disc(1.0)]);
    let old = document.shapes()[0].id();
    let new = document.replace(vec![(old, vec![disc(2.0), disc(3.0)])]);
    assert!(
        document
            .shapes()
            .iter()
            .take(2)
            .map(Layer::id)
            .eq(new.iter().copied())
    );
    assert_eq!(
        (document[new[1]].to_shape(), document.shapes().len()),
        (disc(3.0), 3)
    );
}
