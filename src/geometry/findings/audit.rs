//! Holds someone else's triangles against themselves, and against the rings that they were made for.

use std::collections::BTreeMap;

use super::{Finding, FindingKind, MAX_FINDINGS};
use crate::geometry::certificate::doubled_area;
use crate::geometry::junctions::Junctions;
use crate::geometry::overlay::{Area, Operation, Region, Winding, overlay};
use crate::geometry::predicates::winding_step;
use crate::geometry::repair::{Repair, add_valid, border, check_tangle};
use crate::geometry::wording::{counted, listed, rounded};
use crate::geometry::{
    Bounds, Point, Quality, Rings, TooTangled, Triangle, chain, edges_of, try_triangulate,
};

/// What [`audit`] found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audit {
    /// Up to [`MAX_FINDINGS`] of each kind.
    pub findings: Vec<Finding>,
    /// How many there are of each kind that occurs, listed or not.
    pub counts: BTreeMap<FindingKind, usize>,
    /// How many triangles there are.
    pub triangles: usize,
    /// Whether most of the area winds clockwise, so that it is the other triangles which count as flipped.
    pub is_clockwise: bool,
    /// The sum of the triangles' areas.
    pub area: f64,
    /// The area that the rings fill. Without rings, neither this nor gaps and spills are checked.
    pub filled_area: Option<f64>,
}

impl Audit {
    /// Whether there are triangles, and they have no flaw.
    pub fn is_clean(&self) -> bool {
        self.triangles > 0 && self.counts.is_empty()
    }

    /// The verdict in a few sentences.
    pub fn summary(&self) -> String {
        let flaws = self
            .counts
            .iter()
            .map(|(kind, count)| format!("{} ×{count}", kind.name()));
        let flaws = match self.counts.is_empty() {
            true if self.triangles == 0 => "nothing is drawn".to_owned(),
            true => "no flaws".to_owned(),
            false => flaws.collect::<Vec<_>>().join(", "),
        };
        let winding = if self.is_clockwise {
            ", wound clockwise"
        } else {
            ""
        };
        let area = match self.filled_area {
            None => "Gaps and the area were not checked, because there are no rings".to_owned(),
            Some(0.0) => format!("Area {}, where the rings fill nothing", rounded(self.area)),
            Some(filled) => match 100.0 * (self.area - filled) / filled {
                error if error.abs() < 1e-9 => {
                    format!("Area {}, as the rings have", rounded(filled))
                }
                error => format!(
                    "Area {} for the rings' {}, an error of {}%",
                    rounded(self.area),
                    rounded(filled),
                    rounded(error)
                ),
            },
        };
        format!(
            "{}{winding}: {flaws}. {area}.",
            counted(self.triangles, "triangle")
        )
    }

    fn add(&mut self, kind: FindingKind, finding: impl FnOnce() -> Finding) {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        self.findings.extend((*count <= MAX_FINDINGS).then(finding));
    }
}

/// The triangles that today's earcut, which three.js and Pixi use, makes of any rings.
/// Those that are too tangled to audit are refused first, since earcut would take minutes over them.
pub fn earcut(rings: &Rings) -> Result<Vec<Triangle>, TooTangled> {
    check_tangle(rings)?;
    let points: Vec<[f64; 2]> = rings.points().iter().map(|&point| point.into()).collect();
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut_slice(
        &points,
        rings.ring_starts().get(1..).unwrap_or_default(),
        &mut indices,
    );
    Ok(indices.as_chunks().0.to_vec())
}

/// Finds flipped, flat and overlapping triangles and T-junctions, and with `rings` also gaps and spills.
/// Refused rings count as filling what [`repair`](crate::geometry::repair) would fill.
///
/// # Panics
/// If a triangle names a vertex that does not exist.
pub fn audit(
    positions: &[Point],
    triangles: &[Triangle],
    rings: Option<&Rings>,
) -> Result<Audit, TooTangled> {
    let mesh = Subject {
        positions,
        triangles,
    };
    let mut audit = Audit {
        triangles: triangles.len(),
        ..Audit::default()
    };
    let cover = chain::loops(positions, mesh.check_triangles(&mut audit).into_iter());
    t_junctions(&cover, &mut audit)?;

    let mut may_overlap = true;
    if let Some(fill) = rings.map(border).transpose()? {
        audit.filled_area = Some(fill.signed_area());
        let both = Rings::new(
            cover
                .iter()
                .chain(fill.iter())
                .map(|ring| ring.iter().copied()),
        );
        let edges = (0..both.points().len() as u32).map(|edge| {
            match (edge as usize) < cover.points().len() {
                true => [edge, both.next(edge)],
                false => [both.next(edge), edge],
            }
        });
        let surplus = chain::loops(both.points(), edges);
        mesh.report(
            FindingKind::Gap,
            wound(&surplus, Winding::Negative)?,
            &mut audit,
        );
        may_overlap = !wound(&surplus, Winding::Positive)?.is_empty();
        if may_overlap {
            let areas = [
                Area::of(&surplus, Winding::Positive),
                Area::of(&fill, Winding::NonZero),
            ];
            mesh.report(
                FindingKind::Spill,
                overlay(&areas, Operation::Difference, 0.0)?,
                &mut audit,
            );
        }
    }
    if may_overlap && !cover.points().is_empty() {
        // A clockwise frame takes one off every winding number.
        let mut framed = cover.clone();
        let frame = cover.bounds().padded(cover.bounds().extent() / 4.0);
        framed.push(frame.corners().into_iter().rev().map(Point::clamped));
        mesh.report(
            FindingKind::Overlap,
            wound(&framed, Winding::Positive)?,
            &mut audit,
        );
    }
    audit.findings.sort_by_key(|finding| finding.kind);
    Ok(audit)
}

fn wound(loops: &Rings, winding: Winding) -> Result<Vec<Region>, TooTangled> {
    let regions = overlay(&[Area::of(loops, winding)], Operation::Subject, 0.0)?;
    Ok(regions
        .into_iter()
        .filter(|region| !region.is_sliver())
        .collect())
}

fn t_junctions(cover: &Rings, audit: &mut Audit) -> Result<(), TooTangled> {
    let mut junctions = Junctions::of(cover)?.on_edges;
    junctions.sort_by_key(|junction| junction.1.key());
    junctions.dedup_by_key(|junction| junction.1);
    for (ends @ [from, to], at) in junctions
        .into_iter()
        .map(|(edge, at)| (cover.edge(edge), at))
    {
        audit.add(FindingKind::TJunction, || {
            let message = format!("The vertex at {at} lies inside the edge from {from} to {to}.");
            let view = Bounds::between(from, to);
            Finding {
                kind: FindingKind::TJunction,
                message,
                at,
                view,
                edges: vec![ends],
                fill: Vec::new(),
            }
        });
    }
    Ok(())
}

struct Subject<'a> {
    positions: &'a [Point],
    triangles: &'a [Triangle],
}

impl Subject<'_> {
    fn corners(&self, triangle: Triangle) -> [Point; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }

    /// Returns the edges of the triangles that have an area, each triangle taken counter-clockwise.
    fn check_triangles(&self, audit: &mut Audit) -> Vec<[u32; 2]> {
        let in_range = |&triangle: &Triangle| {
            self.corners(triangle)
                .iter()
                .all(|corner| corner.is_in_range())
        };
        let area = |triangle: &Triangle| {
            in_range(triangle).then(|| doubled_area(self.positions, *triangle) / 2.0)
        };
        audit.is_clockwise = self.triangles.iter().filter_map(area).sum::<f64>() < 0.0;
        let mut edges = Vec::with_capacity(3 * self.triangles.len());
        for (number, triangle @ &[a, b, c]) in self.triangles.iter().enumerate() {
            let flaw = match area(triangle) {
                None => Some((FindingKind::BadCoordinate, "has a corner out of range")),
                Some(0.0) => Some((FindingKind::Flat, "has no area")),
                Some(area) => {
                    audit.area += area.abs();
                    edges.extend(if area > 0.0 {
                        [[a, b], [b, c], [c, a]]
                    } else {
                        [[a, c], [c, b], [b, a]]
                    });
                    ((area < 0.0) != audit.is_clockwise)
                        .then_some((FindingKind::Flipped, "winds against the others"))
                }
            };
            if let Some((kind, what)) = flaw {
                let message =
                    || format!("Triangle {number}, of vertices {a}, {b} and {c}, {what}.");
                audit.add(kind, || {
                    Finding::of_triangle(kind, message(), self.corners(*triangle))
                });
            }
        }
        edges
    }

    /// Lists regions, the largest first, with the triangles that lie over each.
    fn report(&self, kind: FindingKind, mut regions: Vec<Region>, audit: &mut Audit) {
        regions.retain(|region| !region.is_sliver());
        regions
            .sort_by_cached_key(|region| std::cmp::Reverse(region.exact.signed_area().to_bits()));
        for region in regions {
            audit.add(kind, || self.finding(kind, region));
        }
    }

    fn finding(&self, kind: FindingKind, region: Region) -> Finding {
        let area = rounded(region.exact.signed_area());
        let view = region.exact.bounds();
        let edges = region.exact.iter().flat_map(edges_of).collect();
        let mut valid = Repair::default();
        add_valid(region, &mut valid);
        let tiles = |rings: &Rings| {
            let triangles = try_triangulate(rings, Quality::Fast)
                .unwrap_or_default()
                .triangles;
            triangles
                .into_iter()
                .map(|triangle| triangle.map(|vertex| rings.point(vertex)))
                .collect::<Vec<_>>()
        };
        let fill: Vec<[Point; 3]> = valid.shapes.iter().flat_map(tiles).collect();
        let largest = fill
            .iter()
            .max_by_key(|[a, b, c]| (*b - *a).cross(*c - *a).abs().to_bits());
        let at = largest.map_or(view.center(), |&[a, b, c]| (a + b + c) / 3.0);

        let covers = |&number: &usize| {
            let [a, b, c] = self.corners(self.triangles[number]);
            [[a, b], [b, c], [c, a]]
                .into_iter()
                .map(|edge| winding_step(edge, at))
                .sum::<i32>()
                != 0
        };
        let over: Vec<usize> = (0..self.triangles.len())
            .filter(|_| kind != FindingKind::Gap)
            .filter(covers)
            .collect();
        let plural = if over.len() == 1 { "" } else { "s" };
        let over = listed(over.iter().map(usize::to_string));
        let near = format!("({}, {})", rounded(at.x), rounded(at.y));
        let message = match kind {
            FindingKind::Gap => format!("No triangle covers an area of {area} around {near}."),
            FindingKind::Spill => {
                format!(
                    "An area of {area} outside the shape is covered, at {near} by triangle{plural} {over}."
                )
            }
            _ => format!(
                "An area of {area} is covered more than once, at {near} by triangle{plural} {over}."
            ),
        };
        Finding {
            kind,
            message,
            at,
            view,
            edges,
            fill,
        }
    }
}
