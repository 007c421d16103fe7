//! Reads a JSON object as a struct, and sets aside the text of the fields that the struct does not have.
//!
//! serde's `flatten` would parse those fields, which rounds a number that has more digits than `f64` holds.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::version::{LATEST_VERSION, has_field};
use crate::document::Extras;

/// The fields of an object that a version of the document knows, and the others.
pub struct WithExtras<T, const VERSION: u8 = LATEST_VERSION> {
    pub known: T,
    pub extras: Extras,
}

impl<'de, T: Deserialize<'de>, const VERSION: u8> Deserialize<'de> for WithExtras<T, VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut extras = Extras::new();
        let known = T::deserialize(Object {
            deserializer,
            version: VERSION,
            extras: &mut extras,
        })?;
        Ok(Self { known, extras })
    }
}

/// Learns the names of the fields from the struct that asks to be read.
struct Object<'a, D> {
    deserializer: D,
    version: u8,
    extras: &'a mut Extras,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Object<'_, D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_map(Filter {
            inner: visitor,
            names,
            version: self.version,
            extras: self.extras,
        })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_struct("", &[], visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Stands before a visitor, and then before the entries that it reads, and passes on only those with these names.
struct Filter<'a, T> {
    inner: T,
    names: &'static [&'static str],
    version: u8,
    extras: &'a mut Extras,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Filter<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Filter {
            inner: entries,
            names: self.names,
            version: self.version,
            extras: self.extras,
        })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Filter<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(name) = self.inner.next_key::<String>()? {
            if self.names.contains(&name.as_str()) && has_field(self.version, &name) {
                return seed.deserialize(StrDeserializer::new(&name)).map(Some);
            }
            if self.extras.get(&name).is_some() {
                return Err(Error::custom(format!("duplicate field `{name}`")));
            }
            let value: &RawValue = self.inner.next_value()?;
            self.extras.insert_json(name, minified(value.get()));
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

/// Valid JSON without the spacing between its tokens, so that a field takes one line whatever line ends it came with.
fn minified(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    let mut is_in_string = false;
    let mut is_escaped = false;
    for letter in json.chars() {
        if is_in_string || !letter.is_ascii_whitespace() {
            text.push(letter);
        }
        is_in_string ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
    }
    text
}
