//! The other tessellators, each with its input already in its own form and its buffers reused between runs.

use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::{FillOptions, FillTessellator, math, path};
use shapewright::geometry::{Point, Rings, signed_area};
use spade::{ConstrainedDelaunayTriangulation, Point2};

use crate::timing::best_each;

pub struct Peer {
    pub name: &'static str,
    /// Whether it copes with crossing input.
    pub is_checked: bool,
    /// Seconds for one triangulation, on average over the shapes.
    pub time: fn(&[Rings]) -> f64,
}

pub const FAST: [Peer; 6] = [
    Peer {
        name: "lyon",
        is_checked: true,
        time: lyon,
    },
    Peer {
        name: "i_triangle",
        is_checked: true,
        time: |shapes| i_triangle(shapes, true, false),
    },
    Peer {
        name: "spade",
        is_checked: true,
        time: spade,
    },
    Peer {
        name: "i_triangle unchecked",
        is_checked: false,
        time: |shapes| i_triangle(shapes, false, false),
    },
    Peer {
        name: "earcut",
        is_checked: false,
        time: |shapes| earcut(shapes, false),
    },
    Peer {
        name: "earcutr",
        is_checked: false,
        time: earcutr,
    },
];

pub const DELAUNAY: [Peer; 4] = [
    Peer {
        name: "i_triangle",
        is_checked: true,
        time: |shapes| i_triangle(shapes, true, true),
    },
    Peer {
        name: "spade",
        is_checked: true,
        time: spade,
    },
    Peer {
        name: "i_triangle unchecked",
        is_checked: false,
        time: |shapes| i_triangle(shapes, false, true),
    },
    Peer {
        name: "earcut + refine",
        is_checked: false,
        time: |shapes| earcut(shapes, true),
    },
];

/// The peer that is the fastest of all on every family at 100,000 points.
pub const FASTEST: &Peer = &FAST[3];

fn lyon(shapes: &[Rings]) -> f64 {
    let path = |rings: &Rings| {
        let mut builder = path::Path::builder();
        for ring in rings.iter() {
            let points: Vec<_> = ring
                .iter()
                .map(|point| math::point(point.x as f32, point.y as f32))
                .collect();
            builder.add_polygon(path::Polygon {
                points: &points,
                closed: true,
            });
        }
        builder.build()
    };
    let mut tessellator = FillTessellator::new();
    let mut buffers = VertexBuffers::<math::Point, u32>::new();
    best_each(shapes.iter().map(path), |path| {
        buffers.clear();
        tessellator.tessellate_path(
            path,
            &FillOptions::default(),
            &mut BuffersBuilder::new(&mut buffers, Positions),
        )
    })
}

fn i_triangle(shapes: &[Rings], checked: bool, delaunay: bool) -> f64 {
    // The unchecked calls need the outline counter-clockwise and the holes clockwise.
    let wound = |(number, ring): (usize, &[Point])| {
        let mut points: Vec<[f64; 2]> = ring.iter().map(|&point| point.into()).collect();
        if (signed_area(ring) > 0.0) != (number == 0) {
            points.reverse();
        }
        points
    };
    let mut triangulator = Triangulator::<u32>::default();
    let mut out = Triangulation::with_capacity(0);
    triangulator.delaunay(delaunay);
    best_each(
        shapes
            .iter()
            .map(|rings| rings.iter().enumerate().map(wound).collect()),
        |shape: &Vec<_>| match checked {
            true => triangulator.triangulate_into(shape, &mut out),
            false => triangulator.uncheck_triangulate_into(shape, &mut out),
        },
    )
}

fn spade(shapes: &[Rings]) -> f64 {
    let graph = |rings: &Rings| {
        let points: Vec<_> = rings
            .points()
            .iter()
            .map(|point| Point2::new(point.x, point.y))
            .collect();
        let edges: Vec<_> = (0..points.len() as u32)
            .map(|edge| [edge as usize, rings.next(edge) as usize])
            .collect();
        (points, edges)
    };
    best_each(shapes.iter().map(graph), |(points, edges)| {
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
            points.clone(),
            edges.clone(),
            drop,
        )
    })
}

/// The points, and where each hole starts.
fn flat(rings: &Rings) -> (Vec<[f64; 2]>, Vec<usize>) {
    let holes = rings.ring_starts()[1..].iter().map(|&start| start as usize);
    (
        rings.points().iter().map(|&point| point.into()).collect(),
        holes.collect(),
    )
}

fn earcut(shapes: &[Rings], refine: bool) -> f64 {
    let narrowed = |(points, holes): (_, Vec<usize>)| {
        (
            points,
            holes.into_iter().map(|start| start as u32).collect(),
        )
    };
    let mut clipper = earcut::Earcut::new();
    let mut refiner = earcut::Refiner::new();
    let mut indices = Vec::new();
    best_each(
        shapes.iter().map(flat).map(narrowed),
        |(points, holes): &(Vec<_>, Vec<u32>)| {
            clipper.earcut_slice(points, holes, &mut indices);
            if refine {
                refiner.refine(&mut indices, points);
            }
        },
    )
}

fn earcutr(shapes: &[Rings]) -> f64 {
    best_each(shapes.iter().map(flat), |(points, holes)| {
        earcutr::earcut(points.as_flattened(), holes, 2)
    })
}
