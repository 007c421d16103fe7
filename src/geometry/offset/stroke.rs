//! The area that a stroke covers, as triangles that cover no point twice.

use super::line::{Line, MAX_DASHES};
use super::raw::{Offset, Raw};
use super::style::{Cap, Side, StrokeGeometry};
use crate::geometry::overlay::{Area, Operation, Winding, overlay};
use crate::geometry::sweep::{Fill, sweep, sweep_disjoint};
use crate::geometry::{FillRule, Quality, Repair, Rings, TooTangled, Triangle, try_triangulate};

/// Why a stroke cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrokeError {
    /// It is far wider than its detail.
    #[error("{0}. Make it thinner, or simplify the shape")]
    Tangled(#[from] TooTangled),
    /// There would be more than [`MAX_DASHES`].
    #[error("it has more than {MAX_DASHES} dashes, which is the limit. Make them longer")]
    TooManyDashes,
}

/// What a stroke covers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StrokeArea {
    /// Its border, to be filled even-odd. No two rings meet.
    pub rings: Rings,
    /// Triangles over the points of the rings.
    pub triangles: Vec<Triangle>,
}

impl StrokeArea {
    /// What some valid polygons that do not overlap cover.
    pub(crate) fn of_polygons(polygons: &[Rings]) -> Self {
        let mut area = Self::default();
        for polygon in polygons {
            let first = area.rings.points().len() as u32;
            let own = try_triangulate(polygon, Quality::Fast)
                .unwrap_or_default()
                .triangles;
            area.triangles.extend(
                own.into_iter()
                    .map(|triangle| triangle.map(|vertex| first + vertex)),
            );
            area.rings.append(polygon);
        }
        area
    }

    fn of_overlay(areas: &[Area], operation: Operation) -> Result<Self, TooTangled> {
        Ok(Self::of_polygons(
            &Repair::of_regions(overlay(areas, operation, 0.0)?).shapes,
        ))
    }
}

/// Strokes some lines, whose points must be in range. `rule` says what is inside them, for a stroke that keeps to one
/// side. Round joins and caps stray by at most `tolerance`.
///
/// ```
/// use shapewright::geometry::{FillRule, Line, StrokeGeometry, stroke};
///
/// let cross = [Line::open([[-5., 0.], [5., 0.]]), Line::open([[0., -5.], [0., 5.]])];
/// let area = stroke(&cross, FillRule::NonZero, &StrokeGeometry::new(2.0), 0.01)?;
/// assert_eq!(area.rings.signed_area(), 36.0); // The middle is covered once.
/// # Ok::<(), shapewright::geometry::StrokeError>(())
/// ```
pub fn stroke(
    lines: &[Line],
    rule: FillRule,
    geometry: &StrokeGeometry,
    tolerance: f64,
) -> Result<StrokeArea, StrokeError> {
    let is_open = lines.iter().any(|line| line.directions.is_some());
    let side = if is_open {
        Side::Centred
    } else {
        geometry.side
    };
    // A stroke on one side is what that side has of one twice as wide.
    let distance = if side == Side::Centred {
        geometry.width / 2.0
    } else {
        geometry.width
    };
    let offset = Offset {
        distance,
        join: geometry.join,
        mitre_limit: geometry.mitre_limit,
        tolerance,
    };
    let dashes = if geometry.is_dashed() {
        Some(dashes_of(lines, geometry)?)
    } else {
        None
    };
    let mut raw = Raw {
        rings: Rings::default(),
        is_clean: true,
    };
    for line in dashes.as_deref().unwrap_or(lines) {
        match (line.directions, line.points.len()) {
            (_, 0) => {}
            (_, 1) if geometry.cap == Cap::Butt => {}
            (Some(directions), _) => {
                raw.add_line(&line.points, directions, geometry.cap, offset)?;
            }
            (None, _) => raw.add_loop(&line.points, offset)?,
        }
    }
    if side == Side::Centred
        && raw.is_clean
        && let Some(triangles) = sweep_disjoint(&raw.rings)
    {
        return Ok(StrokeArea {
            rings: raw.rings,
            triangles,
        });
    }
    let swept = Area::of(&raw.rings, Winding::Positive);
    let inside = Area {
        rings: lines.iter().map(|line| &line.points[..]).collect(),
        winding: rule.into(),
    };
    Ok(match side {
        Side::Centred => StrokeArea::of_overlay(&[swept], Operation::Subject)?,
        Side::Inside => StrokeArea::of_overlay(&[swept, inside], Operation::Intersect)?,
        Side::Outside => StrokeArea::of_overlay(&[swept, inside], Operation::Difference)?,
    })
}

fn dashes_of(lines: &[Line], geometry: &StrokeGeometry) -> Result<Vec<Line>, StrokeError> {
    let length: f64 = lines.iter().map(Line::length).sum();
    let patterns = length / geometry.dashes.iter().sum::<f64>();
    if patterns * geometry.dashes.len() as f64 > 2.0 * MAX_DASHES as f64 {
        return Err(StrokeError::TooManyDashes);
    }
    Ok(lines
        .iter()
        .flat_map(|line| line.dashed(&geometry.dashes, geometry.dash_offset))
        .collect())
}

/// The solid stroke of a valid polygon. It is the band between two offsets, which most often needs no overlay.
pub(crate) fn stroke_polygon(
    rings: &Rings,
    geometry: &StrokeGeometry,
    tolerance: f64,
) -> Result<StrokeArea, TooTangled> {
    let StrokeGeometry {
        width,
        side,
        join,
        mitre_limit,
        ..
    } = *geometry;
    let outward = match side {
        Side::Inside => 0.0,
        Side::Centred => width / 2.0,
        Side::Outside => width,
    };
    let corners = rings.corners_with_fill_on_left();
    let inner = Raw::new(
        &corners,
        Offset {
            distance: outward - width,
            join,
            mitre_limit,
            tolerance,
        },
    )?;
    let outer = Raw::new(
        &corners,
        Offset {
            distance: outward,
            join,
            mitre_limit,
            tolerance,
        },
    )?;
    if inner.is_clean && outer.is_clean {
        let mut both = outer.rings.clone();
        both.append(&inner.rings);
        if let Some(triangles) = sweep(&both, Fill::EvenOdd) {
            return Ok(StrokeArea {
                rings: both,
                triangles,
            });
        }
    }
    let sides = [&outer, &inner].map(|side| Area::of(&side.rings, Winding::Positive));
    StrokeArea::of_overlay(&sides, Operation::Difference)
}
