//! Decides which blocks of numbers are rings, where holes start, and which are triangles.

use super::blocks::{Block, INDICES};
use super::tokens::{axis_of, mentions};
use crate::formats::{ForeignMesh, Import, ReadError};
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::wording::counted;
use crate::geometry::{Bounds, Point, RingId, Rings};

pub(super) fn assemble(
    source: &str,
    blocks: Vec<Block>,
    name: &str,
    origin: &'static str,
) -> Result<Import, ReadError> {
    let mut import = Import::from(origin);
    let mut blocks = join_hole_starts(join_axes(source, name_axes(blocks))?);
    check_meanings(source, &blocks)?;
    if let Some(largest) = blocks
        .iter()
        .map(|block| block.numbers.len())
        .max()
        .filter(|&largest| largest >= 6)
    {
        let is_stray = |block: &mut Block| {
            block.is_loose
                && block.numbers.len() <= 4.max(2 * block.width.unwrap_or(0)).min(largest - 1)
        };
        let strays: Vec<Block> = blocks.extract_if(.., is_stray).collect();
        let notes = strays
            .iter()
            .take(3)
            .map(|stray| ReadError::at(source, stray.at, "these numbers are in no ring"));
        import
            .notes
            .extend(notes.map(|place| format!("Left out {place}.")));
    }
    let indices = take_indices(&mut blocks);
    if blocks.is_empty() {
        return Err(ReadError::new(
            "it has no coordinates. Give points such as [[0, 0], [4, 0], [0, 4]], WKT, GeoJSON or SVG",
        ));
    }
    for block in &mut blocks {
        fit_width(source, block, indices.as_ref())?;
    }
    let plane = import.choose_plane(
        blocks
            .iter()
            .filter(|b| b.width == Some(3))
            .flat_map(|b| b.numbers.as_chunks().0),
    );

    let mut shapes: Vec<Vec<Vec<Point>>> = Vec::new();
    let is_polyshape = source.contains("polyshape");
    let mut outline_key = "";
    for block in &blocks {
        let points = match block.width {
            Some(3) => block.numbers.as_chunks().0.iter().map(plane).collect(),
            _ => block
                .numbers
                .as_chunks()
                .0
                .iter()
                .map(|&pair| Point::from(pair))
                .collect(),
        };
        let rings = if is_polyshape {
            split_at_nan(points)
        } else {
            split_at_holes(points, &block.holes)
        };
        let rings = rings.map_err(|cause| ReadError::at(source, block.at, cause))?;
        let is_outline = block.starts_shape
            || (mentions(&block.label, &["outline"]) && !mentions(&block.label, &["hole"]))
            || shapes.last().is_some_and(|shape| {
                block.key == outline_key && is_another_shape(&block.key, &shape[0], &rings[0])
            });
        if is_outline || shapes.is_empty() {
            outline_key = &block.key;
        }
        match shapes.last_mut().filter(|_| !is_outline) {
            Some(shape) => shape.extend(rings),
            None => shapes.push(rings),
        }
    }
    if let Some(indices) = indices {
        // A lone list of positions is a vertex buffer, which need not run round the outline.
        let has_rings = blocks.len() > 1 || blocks[0].starts_shape || !blocks[0].holes.is_empty();
        let rings = Rings::new(shapes.concat());
        let mesh = ForeignMesh::new(
            name,
            rings.points().to_vec(),
            &indices.numbers,
            has_rings.then_some(rings),
        );
        import.add_mesh(mesh.map_err(|cause| ReadError::at(source, indices.at, cause))?)?;
        if !has_rings {
            import.origin = "positions and indices";
            return Ok(import);
        }
    }
    import.add_polygons(name, shapes)?;
    Ok(import.noting_closed_rings())
}

/// Refuses lists of numbers that are likely something other than the rings that they would be read as.
fn check_meanings(source: &str, blocks: &[Block]) -> Result<(), ReadError> {
    let is_edges = |block: &&Block| {
        mentions(
            &block.label,
            &["constraints", "edges", "facets", "segments"],
        ) && block.numbers.iter().all(is_whole)
    };
    if let Some(edges) = blocks.iter().find(is_edges).filter(|_| blocks.len() > 1) {
        let cause = "these are numbers of points, and edges given so are not read. List the points of each ring in order";
        return Err(ReadError::at(source, edges.at, cause));
    }
    for calls in blocks.chunk_by(|a, b| a.label == b.label && a.numbers.len() == b.numbers.len()) {
        let Block {
            at,
            label,
            numbers,
            width,
            ..
        } = &calls[0];
        let is_vertex =
            numbers.len() == 4 || (numbers.len() > 4 && mentions(label, &["point", "vertex"]));
        if calls.len() > 2 && 2 * calls.len() > blocks.len() && width.is_none() && is_vertex {
            let cause = format!(
                "each of these has {} numbers, which may be more than a position. Keep only x and y",
                numbers.len()
            );
            return Err(ReadError::at(source, *at, cause));
        }
    }
    Ok(())
}

/// Whether a ring that is assigned to the same name as the outline before it is no hole in that.
fn is_another_shape(key: &str, outline: &[Point], ring: &[Point]) -> bool {
    let is_apart = !Bounds::of(outline.iter().copied()).meets(Bounds::of(ring.iter().copied()));
    !key.is_empty() && (is_apart || mentions(key, &["polygon", "shape"]))
}

/// MATLAB's `polyshape` parts its boundaries by NaN, and tells holes by where they lie.
fn split_at_nan(points: Vec<Point>) -> Result<Vec<Vec<Point>>, String> {
    let rings = points
        .split(|point| point.x.is_nan() && point.y.is_nan())
        .filter(|ring| !ring.is_empty());
    let rings: Vec<Vec<Point>> = rings.map(<[Point]>::to_vec).collect();
    let Some((outline, others)) = rings.split_first() else {
        return Ok(vec![points]);
    };
    let outline = Rings::new([outline.iter().copied()]);
    let index = EdgeIndex::new(&outline);
    if others
        .iter()
        .any(|ring| index.winding(&outline, RingId::OUTLINE, ring[0]) == 0)
    {
        return Err("these boundaries are not one outline followed by its holes. Paste one region at a time".to_owned());
    }
    Ok(rings)
}

/// Two flat lists of one length are x and y if they are too short for rings, or are given to a call that takes them so.
fn name_axes(mut blocks: Vec<Block>) -> Vec<Block> {
    const TAKERS: [&str; 7] = ["fill", "int", "np", "numpy", "patch", "plot", "polyshape"];
    let is_unnamed = |block: &Block| {
        block.width.is_none()
            && axis_in(&block.label).is_none()
            && !mentions(&block.label, &INDICES)
            && !mentions(&block.label, &["hole", "holes", "outline"])
    };
    if let [x, y] = &mut blocks[..]
        && let count = x.numbers.len()
        && count == y.numbers.len()
        && x.label.trim() == y.label.trim()
        && is_unnamed(x)
        && (count == 4 || count % 2 == 1 && count % 3 != 0 || mentions(&x.label, &TAKERS))
    {
        x.label = "x".to_owned();
        y.label = "y".to_owned();
    }
    blocks
}

fn axis_in(label: &str) -> Option<usize> {
    label
        .split(|letter: char| !letter.is_alphanumeric())
        .find_map(axis_of)
}

/// `x = [...]` and `y = [...]` are one ring.
fn join_axes(source: &str, blocks: Vec<Block>) -> Result<Vec<Block>, ReadError> {
    let axis = |block: &Block| axis_in(&block.label).filter(|_| block.width.is_none());
    let mut joined: Vec<Block> = Vec::new();
    for block in blocks {
        match joined.last_mut().filter(|earlier| {
            matches!(
                (axis(earlier), axis(&block)),
                (Some(0), Some(1)) | (Some(1), Some(0))
            )
        }) {
            None if axis(&block) == Some(2) => {}
            None => joined.push(block),
            Some(earlier) if earlier.numbers.len() != block.numbers.len() => {
                let cause = format!(
                    "this list has {} numbers, and the one before {}",
                    block.numbers.len(),
                    earlier.numbers.len()
                );
                return Err(ReadError::at(source, block.at, cause));
            }
            Some(earlier) => {
                let pairs = earlier.numbers.iter().zip(&block.numbers);
                let is_y = axis(&block) == Some(1);
                earlier.numbers = pairs
                    .flat_map(|(&a, &b)| if is_y { [a, b] } else { [b, a] })
                    .collect();
                earlier.width = Some(2);
                earlier.is_loose = false;
            }
        }
    }
    Ok(joined)
}

fn is_whole(number: &f64) -> bool {
    *number >= 0.0 && number.fract() == 0.0
}

/// `holes: [4, 8]` belongs to the vertices before it.
fn join_hole_starts(blocks: Vec<Block>) -> Vec<Block> {
    let mut joined: Vec<Block> = Vec::new();
    for block in blocks {
        let is_named = mentions(&block.label, &["holes", "starts"])
            || (mentions(&block.label, &["hole"]) && mentions(&block.label, &INDICES));
        let is_starts = is_named
            && block.width.is_none()
            && block.numbers.iter().all(is_whole)
            && block.numbers.is_sorted_by(|a, b| a < b);
        match joined.last_mut().filter(|_| is_starts) {
            Some(vertices) => {
                vertices.holes = block.numbers;
                vertices.starts_shape = true;
            }
            None => joined.push(block),
        }
    }
    joined
}

/// The block of triangles: one that is named so, or a last one that can hardly be anything else.
fn take_indices(blocks: &mut Vec<Block>) -> Option<Block> {
    let fits = |block: &Block| block.width != Some(2) && block.numbers.iter().all(is_whole);
    let named = blocks
        .iter()
        .position(|block| fits(block) && mentions(&block.label, &INDICES));
    let evident = match &blocks[..] {
        [first, last]
            if fits(last)
                && last.numbers.len() % 3 == 0
                && !mentions(&last.label, &["hole", "holes"]) =>
        {
            let mut used = last
                .numbers
                .iter()
                .map(|&index| index as usize)
                .collect::<Vec<_>>();
            used.sort_unstable();
            used.dedup();
            let uses_all = [2, 3]
                .into_iter()
                .any(|width| first.width.unwrap_or(width) * used.len() == first.numbers.len());
            let is_triangles = last
                .numbers
                .as_chunks()
                .0
                .iter()
                .all(|[a, b, c]| a != b && b != c && c != a);
            (uses_all && is_triangles && used.last().is_some_and(|&last| last + 1 == used.len()))
                .then_some(1)
        }
        _ => None,
    };
    named
        .filter(|_| blocks.len() > 1)
        .or(evident)
        .map(|at| blocks.remove(at))
}

/// A flat list is pairs, unless every third number is the same z, or the indices count three numbers to a vertex.
fn fit_width(source: &str, block: &mut Block, indices: Option<&Block>) -> Result<(), ReadError> {
    let count = block.numbers.len();
    let (triples, rest) = block.numbers.as_chunks::<3>();
    let is_level = |axis: usize| triples.iter().all(|triple| triple[axis] == 0.0);
    let indexed = indices.map(|indices| indices.numbers.iter().copied().fold(0.0, f64::max) + 1.0);
    let is_triples = match indexed {
        Some(vertices) if 2.0 * vertices == count as f64 => false,
        Some(vertices) => rest.is_empty() && (3.0 * vertices == count as f64 || is_level(2)),
        None => rest.is_empty() && count >= 9 && is_level(2),
    };
    match *block.width.get_or_insert(if is_triples { 3 } else { 2 }) {
        width if count.is_multiple_of(width) => Ok(()),
        2 => Err(ReadError::at(
            source,
            block.at,
            format!(
                "this list has {}, an odd count, so one is missing or spare",
                counted(count, "number")
            ),
        )),
        _ => Err(ReadError::at(
            source,
            block.at,
            format!(
                "this list has {}, which do not make points of 3",
                counted(count, "number")
            ),
        )),
    }
}

fn split_at_holes(mut points: Vec<Point>, holes: &[f64]) -> Result<Vec<Vec<Point>>, String> {
    let count = points.len() as f64;
    let mut rings = Vec::new();
    // Some libraries also list where the outline starts, or where the last ring ends.
    for &start in holes
        .iter()
        .rev()
        .filter(|&&start| start != 0.0 && start != count)
    {
        if !is_whole(&start) || start > points.len() as f64 {
            return Err(format!(
                "a hole starts at {start}, but holes must start in order among these {count} points"
            ));
        }
        rings.push(points.split_off(start as usize));
    }
    Ok([points]
        .into_iter()
        .chain(rings.into_iter().rev())
        .collect())
}
