//! The other tessellators, each with its input already in its own form and its buffers reused between runs.

use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::{FillOptions, FillTessellator, math, path};
use shapewright::geometry::Rings;
use spade::{ConstrainedDelaunayTriangulation, Point2};

use crate::timing::best;

pub struct Peer {
    pub name: &'static str,
    /// Whether it copes with crossing input.
    pub is_checked: bool,
    /// Seconds for one triangulation.
    pub time: fn(&Rings) -> f64,
}

pub const FAST: [Peer; 6] = [
    Peer { name: "lyon", is_checked: true, time: lyon },
    Peer { name: "i_triangle", is_checked: true, time: |rings| i_triangle(rings, true, false) },
    Peer { name: "spade", is_checked: true, time: spade },
    Peer { name: "i_triangle unchecked", is_checked: false, time: |rings| i_triangle(rings, false, false) },
    Peer { name: "earcut", is_checked: false, time: |rings| earcut(rings, false) },
    Peer { name: "earcutr", is_checked: false, time: earcutr },
];

pub const DELAUNAY: [Peer; 4] = [
    Peer { name: "i_triangle", is_checked: true, time: |rings| i_triangle(rings, true, true) },
    Peer { name: "spade", is_checked: true, time: spade },
    Peer { name: "i_triangle unchecked", is_checked: false, time: |rings| i_triangle(rings, false, true) },
    Peer { name: "earcut + refine", is_checked: false, time: |rings| earcut(rings, true) },
];

/// The peer that is the fastest of all on every family at 100,000 points.
pub const FASTEST: &Peer = &FAST[3];

fn lyon(rings: &Rings) -> f64 {
    let mut builder = path::Path::builder();
    for ring in rings.iter() {
        let points: Vec<_> = ring.iter().map(|point| math::point(point.x as f32, point.y as f32)).collect();
        builder.add_polygon(path::Polygon { points: &points, closed: true });
    }
    let (path, mut tessellator) = (builder.build(), FillTessellator::new());
    let mut buffers = VertexBuffers::<math::Point, u32>::new();
    best(|| {
        buffers.clear();
        tessellator.tessellate_path(&path, &FillOptions::default(), &mut BuffersBuilder::new(&mut buffers, Positions))
    })
}

fn i_triangle(rings: &Rings, checked: bool, delaunay: bool) -> f64 {
    // The unchecked calls need the outline counter-clockwise and the holes clockwise.
    let wound = rings.iter().enumerate().map(|(number, ring)| {
        let mut points: Vec<[f64; 2]> = ring.iter().map(|&point| point.into()).collect();
        let area: f64 = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - a.y * b.x).sum();
        if (area > 0.0) != (number == 0) {
            points.reverse();
        }
        points
    });
    let shape: Vec<Vec<[f64; 2]>> = wound.collect();
    let (mut triangulator, mut out) = (Triangulator::<u32>::default(), Triangulation::with_capacity(0));
    triangulator.delaunay(delaunay);
    best(|| match checked {
        true => triangulator.triangulate_into(&shape, &mut out),
        false => triangulator.uncheck_triangulate_into(&shape, &mut out),
    })
}

fn spade(rings: &Rings) -> f64 {
    let points: Vec<_> = rings.points().iter().map(|point| Point2::new(point.x, point.y)).collect();
    let edges: Vec<_> = (0..points.len() as u32).map(|edge| [edge as usize, rings.next(edge) as usize]).collect();
    best(|| ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points.clone(), edges.clone(), drop))
}

fn earcut(rings: &Rings, refine: bool) -> f64 {
    let points: Vec<[f64; 2]> = rings.points().iter().map(|&point| point.into()).collect();
    let (mut clipper, mut refiner, mut indices) = (earcut::Earcut::new(), earcut::Refiner::new(), Vec::new());
    best(|| {
        clipper.earcut_slice(&points, &rings.ring_starts()[1..], &mut indices);
        if refine {
            refiner.refine(&mut indices, &points);
        }
    })
}

fn earcutr(rings: &Rings) -> f64 {
    let coordinates: Vec<f64> = rings.points().iter().flat_map(|point| [point.x, point.y]).collect();
    let holes: Vec<usize> = rings.ring_starts()[1..].iter().map(|&start| start as usize).collect();
    best(|| earcutr::earcut(&coordinates, &holes, 2))
}
