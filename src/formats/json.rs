//! Numbers and points in JSON, which has no spelling of its own for NaN and the infinities.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use crate::document::MAX_POINTS;
use crate::geometry::{Exact, Point};

/// A number, or one of the strings `"NaN"`, `"Infinity"` and `"-Infinity"`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Number(pub f64);

/// `[x, y]`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pair(pub Point);

impl From<Pair> for Point {
    fn from(pair: Pair) -> Self {
        pair.0
    }
}

impl Number {
    /// What goes on both sides of a value that JSON has no number for.
    fn quote(self) -> Option<u8> {
        (!self.0.is_finite()).then_some(b'"')
    }

    #[inline]
    pub fn push_to(self, text: &mut Vec<u8>) {
        let quote = self.quote();
        text.extend(quote);
        text.extend_from_slice(Exact(self.0).spell(&mut zmij::Buffer::new()).as_bytes());
        text.extend(quote);
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quote().map(char::from) {
            None => Exact(self.0).fmt(f),
            Some(quote) => write!(f, "{quote}{}{quote}", Exact(self.0)),
        }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", Number(self.0.x), Number(self.0.y))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if (whole as i32 as f64).to_bits() == whole.to_bits() => {
                serializer.serialize_i32(whole as i32)
            }
            finite if finite.is_finite() => serializer.serialize_f64(finite),
            other => serializer.collect_str(&Exact(other)),
        }
    }
}

impl Serialize for Pair {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [Number(self.0.x), Number(self.0.y)].serialize(serializer)
    }
}

/// `text` as a JSON string.
pub(super) fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

impl<'de> Deserialize<'de> for Number {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberVisitor;
        impl Visitor<'_> for NumberVisitor {
            type Value = f64;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number")
            }
            fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
                Ok(value)
            }
            fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
                Ok(value as f64)
            }
            fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
                Ok(value as f64)
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
                match text {
                    "NaN" => Ok(f64::NAN),
                    "Infinity" => Ok(f64::INFINITY),
                    "-Infinity" => Ok(f64::NEG_INFINITY),
                    _ => Err(E::invalid_type(de::Unexpected::Str(text), &self)),
                }
            }
        }
        deserializer.deserialize_any(NumberVisitor).map(Self)
    }
}

impl<'de> Deserialize<'de> for Pair {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PairVisitor;
        impl<'de> Visitor<'de> for PairVisitor {
            type Value = Point;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a point such as [4, 0]")
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Point, A::Error> {
                match (numbers.next_element()?, numbers.next_element()?) {
                    (Some(Number(x)), Some(Number(y)))
                        if numbers.next_element::<de::IgnoredAny>()?.is_none() =>
                    {
                        Ok(Point::new(x, y))
                    }
                    _ => Err(de::Error::custom("a point needs exactly two numbers")),
                }
            }
        }
        deserializer.deserialize_seq(PairVisitor).map(Self)
    }
}

/// Arrays to any depth, with positions at the bottom. Numbers after a position's first two are dropped.
pub(super) enum Nested {
    Number(f64),
    Position(Point),
    Array(Vec<Nested>),
}

impl Nested {
    pub fn members(self) -> Option<Vec<Self>> {
        if let Self::Array(members) = self {
            Some(members)
        } else {
            None
        }
    }

    pub fn points(self) -> Option<Vec<Point>> {
        let point = |member| {
            if let Self::Position(point) = member {
                Some(point)
            } else {
                None
            }
        };
        self.members()?.into_iter().map(point).collect()
    }
}

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NestedVisitor;
        impl<'de> Visitor<'de> for NestedVisitor {
            type Value = Nested;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number or an array")
            }
            fn visit_f64<E>(self, value: f64) -> Result<Nested, E> {
                Ok(Nested::Number(value))
            }
            fn visit_i64<E>(self, value: i64) -> Result<Nested, E> {
                Ok(Nested::Number(value as f64))
            }
            fn visit_u64<E>(self, value: u64) -> Result<Nested, E> {
                Ok(Nested::Number(value as f64))
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Nested, A::Error> {
                let first = items.next_element()?;
                if let Some(Nested::Number(x)) = first {
                    let Number(y) = items
                        .next_element()?
                        .ok_or(de::Error::custom("a position needs two numbers"))?;
                    while items.next_element::<de::IgnoredAny>()?.is_some() {}
                    return Ok(Nested::Position(Point::new(x, y)));
                }
                first
                    .map_or(Ok(Vec::new()), |first| {
                        super::limits::collect(vec![first], items, MAX_POINTS + 1)
                    })
                    .map(Nested::Array)
            }
        }
        deserializer.deserialize_any(NestedVisitor)
    }
}
