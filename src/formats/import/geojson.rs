//! GeoJSON: geometries, features and collections of either. Longitude is x and latitude is y.

use serde::Deserialize;
use serde_json::Value;

use crate::document::{Limit, MAX_SHAPES};
use crate::formats::json::Nested;
use crate::formats::limits::AtMost;
use crate::formats::{Import, ReadError};
use crate::geometry::Point;

/// Any GeoJSON object. Members may come in any order, so the type is looked at afterwards.
#[derive(Deserialize)]
struct Object {
    #[serde(rename = "type", alias = "Type", alias = "TYPE", default)]
    kind: String,
    #[serde(alias = "Coordinates", alias = "COORDINATES")]
    coordinates: Option<Nested>,
    #[serde(alias = "Geometry", alias = "GEOMETRY")]
    geometry: Option<Box<Object>>,
    #[serde(
        alias = "Features",
        alias = "FEATURES",
        alias = "geometries",
        alias = "Geometries",
        alias = "GEOMETRIES",
        default
    )]
    features: AtMost<Object, MAX_SHAPES>,
    #[serde(alias = "Properties", alias = "PROPERTIES")]
    properties: Option<serde_json::Map<String, Value>>,
    id: Option<Value>,
}

struct Reader {
    import: Import,
    /// Points, and lines that do not close.
    skipped: usize,
}

/// Whether this is the `type` of an object that holds others.
pub(super) fn is_container(kind: &str) -> bool {
    ["feature", "featurecollection", "geometrycollection"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(kind))
}

/// Reads every polygon of one object, or of one on each line. Closed lines count as outlines.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let mut reader = Reader {
        import: Import::from("GeoJSON"),
        skipped: 0,
    };
    for object in serde_json::Deserializer::from_str(text).into_iter() {
        reader.add(object?, name)?;
    }
    reader
        .import
        .left_out(reader.skipped, "point or open line", "points or open lines");
    reader.import.needing_shapes("it has no polygon")
}

impl Reader {
    fn add(&mut self, object: Object, inherited: &str) -> Result<(), ReadError> {
        let properties = object.properties.iter().flatten();
        let named = |wanted: &str| {
            properties
                .clone()
                .find(|(key, value)| key.eq_ignore_ascii_case(wanted) && value.is_string())
        };
        let name = match ["name", "title", "label"]
            .into_iter()
            .find_map(named)
            .map(|property| property.1)
            .or(object.id.as_ref())
        {
            Some(Value::String(name)) => name.clone(),
            Some(Value::Number(id)) => format!("{inherited} {id}"),
            _ => inherited.to_owned(),
        };
        let kind = object.kind.to_ascii_lowercase();
        let coordinates = object.coordinates;
        if kind.starts_with("multi")
            && kind != "multipoint"
            && let Some(Nested::Array(members)) = &coordinates
        {
            Limit::check(members.len(), 0)?;
        }
        let misshapen = || {
            ReadError::new(format!(
                "the coordinates of {name:?} are not nested as those of a {}",
                object.kind
            ))
        };
        let rings = |polygon: Nested| {
            polygon
                .members()?
                .into_iter()
                .map(Nested::points)
                .collect::<Option<Vec<_>>>()
        };
        let polygons: Option<Vec<Vec<Vec<Point>>>> = match kind.as_str() {
            "polygon" => coordinates.and_then(rings).map(|rings| vec![rings]),
            "multipolygon" => {
                coordinates.and_then(|all| all.members()?.into_iter().map(rings).collect())
            }
            "linestring" => coordinates
                .and_then(Nested::points)
                .map(|line| self.closed(vec![line])),
            "multilinestring" => coordinates.and_then(rings).map(|lines| self.closed(lines)),
            "point" | "multipoint" => Some(self.closed(vec![Vec::new()])),
            _ if is_container(&kind) => Some(Vec::new()),
            _ => {
                return Err(ReadError::new(format!(
                    "{:?} is not a GeoJSON type",
                    object.kind
                )));
            }
        };
        let polygons = polygons
            .ok_or_else(misshapen)?
            .into_iter()
            .filter(|rings| !rings.is_empty());
        self.import.add_polygons(&name, polygons.collect())?;
        let is_several = object.features.0.len() > 1;
        for (number, member) in (1..).zip(object.features.0) {
            let has_id = member.id.as_ref().is_some_and(Value::is_number);
            self.add(
                member,
                &if is_several && !has_id {
                    format!("{name} {number}")
                } else {
                    name.clone()
                },
            )?;
        }
        object
            .geometry
            .map_or(Ok(()), |geometry| self.add(*geometry, &name))
    }

    fn closed(&mut self, lines: Vec<Vec<Point>>) -> Vec<Vec<Vec<Point>>> {
        let (closed, open): (Vec<_>, Vec<_>) = lines
            .into_iter()
            .partition(|line| line.len() > 3 && line.first() == line.last());
        self.skipped += open.len();
        closed.into_iter().map(|line| vec![line]).collect()
    }
}
