//! What the spacing and the indices in a listing say about its numbers.

use super::node::{Kind, Node};
use super::tokens;
use crate::formats::ReadError;

/// `Some(3)` if a flat list is set out in threes. Longer rows that cannot be pairs of positions are an error.
pub(super) fn stride(
    source: &str,
    list: &Node,
    numbers: &[f64],
) -> Result<Option<usize>, ReadError> {
    let parting: &[char] = if list.text.trim_end().lines().nth(2).is_some() {
        &['\n', '\r']
    } else {
        &[' ', '\n']
    };
    let is_joined = |a: &Node, b: &Node| {
        source
            .get(a.at + a.text.len()..b.at)
            .is_some_and(|gap| !gap.contains(parting))
    };
    let mut rows = list.items().chunk_by(is_joined).map(<[Node]>::len);
    let Some(length) = rows
        .next()
        .filter(|&first| 3 * first <= numbers.len() && rows.all(|row| row == first))
    else {
        return Ok(None);
    };
    let is_small = |number: &f64| number.abs() <= 1.0;
    let ends_in_uvs = || {
        numbers
            .chunks(length)
            .all(|row| row[length - 2..].iter().all(is_small))
            && !numbers.iter().all(is_small)
    };
    if length > 3 && length <= 12 && (length % 2 == 1 || ends_in_uvs()) {
        let cause = format!(
            "each row has {length} numbers, which may be more than a position. Keep only x and y"
        );
        return Err(ReadError::at(source, list.at, cause));
    }
    Ok((length == 3).then_some(3))
}

/// The points of `(1,50, 2,00)` and its like, as a logger writes them where the comma is decimal.
pub(super) fn decimal_tuples<'n>(items: &'n [Node<'n>]) -> Option<Vec<(&'n Node<'n>, Vec<f64>)>> {
    let fields = |item: &'n Node| {
        item.text
            .rsplit('(')
            .next()
            .unwrap_or_default()
            .trim_end_matches(')')
            .split(", ")
    };
    let read = |item: &'n Node| {
        item.list().filter(|list| {
            list.kind == Kind::Round && list.callee.is_empty() && list.items.len() <= 6
        })?;
        let number =
            |field: &str| tokens::number(&field.split_once(',').map(|(a, b)| format!("{a}.{b}"))?);
        Some((
            item,
            fields(item)
                .map(number)
                .collect::<Option<Vec<f64>>>()
                .filter(|point| point.len() > 1)?,
        ))
    };
    let tuples: Vec<_> = items
        .iter()
        .filter(|item| item.list().is_some_and(|list| list.kind != Kind::Bare))
        .map(read)
        .collect::<Option<_>>()?;
    // Three pairs are a triangle, unless one has a zero that no whole number would start with.
    let is_padded = |field: &str| {
        field
            .split_once(",0")
            .is_some_and(|(_, rest)| !rest.is_empty())
    };
    let is_decimal = tuples
        .iter()
        .any(|(item, point)| point.len() == 2 || fields(item).any(is_padded));
    (tuples.len() > 2 && is_decimal).then_some(tuples)
}

/// The array and the place in it that a point is put in: by `p[2] = …`, or by `setPoint(2, …)`.
pub(super) fn place<'a>(item: &Node<'a>) -> Option<(&'a str, usize)> {
    if let [first, second] = item.items()
        && second.list().is_some()
    {
        return Some(("", first.text.parse().ok()?));
    }
    let (array, rest) = item.key.rsplit_once('[')?;
    Some((array, rest.split_once(']')?.0.parse().ok()?))
}

/// Puts points in the order of their places, if each has a place of its own.
pub(super) fn sort_by_places(numbers: &mut Vec<f64>, width: usize, places: &[usize]) {
    let mut placed: Vec<_> = places.iter().zip(numbers.chunks(width)).collect();
    placed.sort_by_key(|point| point.0);
    if places.len() * width == numbers.len() && placed.array_windows().all(|[a, b]| a.0 != b.0) {
        *numbers = placed
            .into_iter()
            .flat_map(|point| point.1)
            .copied()
            .collect();
    }
}

/// Where the other lines of a list end in commas, one that does not makes a sum of its last number and a signed next.
pub(super) fn check_commas(source: &str, items: &[Node]) -> Result<(), ReadError> {
    let gap = |a: &Node, b: &Node| source.get(a.at + a.text.len()..b.at).unwrap_or_default();
    let line_ends = items
        .array_windows()
        .filter(|[a, b]| gap(a, b).contains(['\n', '\r']));
    let missing = line_ends
        .clone()
        .find(|[a, b]| !gap(a, b).contains([',', ';']) && b.text.starts_with(['-', '+']));
    match missing {
        Some([last, next]) if line_ends.into_iter().any(|[a, b]| gap(a, b).contains(',')) => {
            let cause = format!(
                "a comma is missing here, so a program reads `{} {}` as one number",
                last.text, next.text
            );
            Err(ReadError::at(source, last.at + last.text.len(), cause))
        }
        _ => Ok(()),
    }
}
