//! Well-known text, anywhere in a file: alone, in SQL or in a column of a table.

use super::listing::node::{Node, Value};
use super::listing::tree;
use crate::formats::{Import, ReadError};
use crate::geometry::Point;

/// Each type that has rings, and how many brackets deep its points lie.
const TYPES: [(&str, usize); 8] = [
    ("tin", 3),
    ("polyhedralsurface", 3),
    ("multipolygon", 3),
    ("polygon", 2),
    ("triangle", 2),
    ("multilinestring", 2),
    ("linestring", 1),
    ("linearring", 1),
];
const OTHER_TYPES: [&str; 3] = ["point", "multipoint", "geometrycollection"];
/// The types that may hold arcs, whose points are not the corners of a ring.
const CURVED_TYPES: [&str; 5] = [
    "circularstring",
    "compoundcurve",
    "curvepolygon",
    "multicurve",
    "multisurface",
];

/// The last word before a bracket, leaving aside the Z and M marks.
fn type_of(head: &str) -> String {
    let words = head
        .rsplit(|letter: char| !letter.is_ascii_alphabetic())
        .filter(|word| !word.is_empty());
    let word = words
        .map(str::to_ascii_lowercase)
        .find(|word| !["z", "m", "zm"].contains(&word.as_str()));
    word.unwrap_or_default()
        .trim_end_matches(['z', 'm'])
        .to_owned()
}

/// The type of a geometry that is only the word `EMPTY`, in brackets or not.
fn empty_type(text: &str) -> String {
    text.to_ascii_lowercase()
        .split_once("empty")
        .map(|(head, _)| type_of(head))
        .unwrap_or_default()
}

/// Whether a type's name is followed by a bracket and two numbers with only space between, or by `EMPTY`.
pub(super) fn is_wkt(text: &str) -> bool {
    let is_type = |before: &str| {
        let name = type_of(&before[before.floor_char_boundary(before.len().saturating_sub(32))..]);
        TYPES.iter().any(|known| known.0 == name)
            || OTHER_TYPES.contains(&name.as_str())
            || CURVED_TYPES.contains(&name.as_str())
    };
    let is_geometry = |(at, _): (usize, &str)| {
        let after = text[at..text.floor_char_boundary(at + 400)]
            .trim_start_matches(|letter: char| letter == '(' || letter.is_whitespace());
        let first = after.split([',', ')']).next().unwrap_or_default();
        let is_point = first
            .split_whitespace()
            .filter(|number| number.parse::<f64>().is_ok())
            .count()
            >= 2;
        (is_point || first.trim().eq_ignore_ascii_case("empty")) && is_type(&text[..at])
    };
    text.match_indices('(').take(100).any(is_geometry)
        || (text.len() < 200 && TYPES.iter().any(|known| known.0 == empty_type(text)))
}

/// Reads every polygon. Closed lines count as outlines.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let root = tree::parse(text)?;
    let mut geometries = Vec::new();
    let mut points = 0;
    let mut curved = None;
    root.walk(&mut |node| {
        let name = node
            .list()
            .map_or_else(|| empty_type(node.text), |list| type_of(list.head));
        let known = TYPES.iter().find(|known| known.0 == name);
        curved = curved.or(CURVED_TYPES.contains(&name.as_str()).then_some(node.at));
        points += usize::from(name.ends_with("point"));
        geometries.extend(known.map(|&known| (known, node)));
        known.is_none()
    });
    if let Some(at) = curved {
        return Err(ReadError::at(
            text,
            at,
            "curved geometries are not read. Turn it into lines first, as ST_CurveToLine does",
        ));
    }
    let mut import = Import::from("WKT");
    let mut polygons = Vec::new();
    for ((kind, depth), node) in geometries {
        match depth {
            _ if node.list().is_none() => polygons.push(Vec::new()),
            3 => parts(text, node)?
                .try_for_each(|polygon| rings(text, polygon).map(|rings| polygons.push(rings)))?,
            2 if kind == "multilinestring" => {
                polygons.extend(rings(text, node)?.into_iter().map(|line| vec![line]));
            }
            // CSS writes a polygon with one pair of brackets.
            2 if node.items().iter().any(|ring| {
                ring.items().iter().any(|point| point.number().is_some())
                    && !ring.text.contains('(')
            }) =>
            {
                polygons.push(vec![ring(text, node)?]);
            }
            2 => polygons.push(rings(text, node)?),
            _ => polygons.push(vec![ring(text, node)?]),
        }
    }
    // An empty geometry is what the user came to see only if there is nothing else.
    if polygons.iter().any(|rings| !rings.is_empty()) {
        let empty = polygons.extract_if(.., |rings| rings.is_empty()).count();
        import.left_out(empty, "empty geometry", "empty geometries");
    }
    import.left_out(points, "point geometry", "point geometries");
    import.add_polygons(name, polygons)?;
    import.needing_shapes("it has no polygon")
}

/// The members of a list. One that is `EMPTY` has no items, and becomes a ring with too few points.
fn parts<'n, 'a>(
    text: &str,
    node: &'n Node<'a>,
) -> Result<impl Iterator<Item = &'n Node<'a>>, ReadError> {
    let is_empty = |item: &Node| {
        matches!(item.value, Value::Name) && item.text.to_ascii_lowercase().contains("empty")
    };
    match node
        .items()
        .iter()
        .find(|item| item.list().is_none() && !is_empty(item))
    {
        Some(stray) => Err(stray.unknown(text, "a list in brackets")),
        None => Ok(node.items().iter()),
    }
}

fn rings(text: &str, polygon: &Node) -> Result<Vec<Vec<Point>>, ReadError> {
    parts(text, polygon)?.map(|node| ring(text, node)).collect()
}

fn ring(text: &str, ring: &Node) -> Result<Vec<Point>, ReadError> {
    let point = |node: &Node| match node.numbers(text)?[..] {
        [x, y] | [x, y, _] | [x, y, _, _] => Ok(Point::new(x, y)),
        _ => Err(node.unknown(text, "a point")),
    };
    // A ring of one point is parsed as that point's numbers.
    let is_single =
        ring.list().is_some() && ring.items().iter().all(|item| item.number().is_some());
    if is_single {
        Ok(vec![point(ring)?])
    } else {
        ring.items().iter().map(point).collect()
    }
}
