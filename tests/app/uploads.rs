//! What a drag sends to the GPU.

use shapewright::geometry::{Point, Rings};
use shapewright::mesh::Outcome;

use crate::driver::Driver;
use crate::families::{FAMILIES, generate};

/// The bytes uploaded in each frame of one drag of a plate's corner, whose holes have about `points` points.
fn bytes_of_a_drag(points: usize) -> Vec<(usize, usize)> {
    let holes = generate(FAMILIES[5].1, points, 1);
    let scale = 50.0 / holes.bounds().extent();
    let mut rings = Rings::new([[
        [-100., -100.],
        [100., -100.],
        [110., 0.],
        [200., 50.],
        [110., 100.],
        [-100., 100.],
    ]]);
    for hole in holes.iter().skip(1) {
        rings.push(hole.iter().map(|&point| point * scale));
    }
    let mut user = Driver::with(&[rings]);
    user.press([200., 50.]);
    let mut bytes = Vec::new();
    for step in 1..8 {
        user.hover(Point::new(200.0 + 10.0 * f64::from(step), 50.0));
        assert_eq!(user.shape().outcome(), Outcome::Kept);
        bytes.push(user.app().uploaded_bytes());
    }
    user.release();
    bytes.push(user.app().uploaded_bytes());
    bytes
}

#[test]
fn a_drag_uploads_the_same_few_bytes_at_any_size_and_no_indices() {
    let small = bytes_of_a_drag(8);
    assert_eq!(small, bytes_of_a_drag(50_000));
    assert!(
        small[..7]
            .iter()
            .all(|&(all, indices)| (16..200).contains(&all) && indices == 0),
        "{small:?}"
    );
    assert_eq!(small[7], (0, 0));
}
