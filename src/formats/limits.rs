//! Refuses text that holds too much, before parsing it takes the memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::ReadError;
use crate::document::{Limit, MAX_POINTS};

/// A document of [`MAX_POINTS`] has fewer of each, its triangles included.
const MAX_JSON_OBJECTS: usize = MAX_POINTS + MAX_POINTS / 2;
const MAX_JSON_ARRAYS: usize = 5 * MAX_POINTS;
const MAX_JSON_VALUES: usize = 10 * MAX_POINTS;

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self::new(format!("it has {limit}"))
    }
}

impl ReadError {
    pub(super) fn past_limit(limit: usize, of_what: &str) -> Self {
        Self::new(format!(
            "it has more than {limit} {of_what}, which is the limit"
        ))
    }
}

/// Refuses JSON that would fill the memory before its points could be counted.
pub(super) fn check_json(text: &str) -> Result<(), ReadError> {
    let limits = [
        ('{', MAX_JSON_OBJECTS, "objects"),
        ('[', MAX_JSON_ARRAYS, "arrays"),
        (',', MAX_JSON_VALUES, "values"),
    ];
    let exceeds = |&(sign, limit, _): &(char, usize, &str)| {
        text.len() > limit && text.bytes().filter(|&byte| byte == sign as u8).count() > limit
    };
    limits
        .into_iter()
        .find(exceeds)
        .map_or(Ok(()), |(_, limit, what)| {
            Err(ReadError::past_limit(limit, what))
        })
}

/// A JSON array that is refused as soon as it has more than `LIMIT` items.
pub(super) struct AtMost<T, const LIMIT: usize>(pub Vec<T>);

impl<T, const LIMIT: usize> Default for AtMost<T, LIMIT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The rest of an array, after `items`.
pub(super) fn collect<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    mut items: Vec<T>,
    mut rest: A,
    limit: usize,
) -> Result<Vec<T>, A::Error> {
    while let Some(item) = rest.next_element()? {
        if items.len() == limit {
            return Err(de::Error::custom(ReadError::past_limit(
                limit,
                "items in this list",
            )));
        }
        items.push(item);
    }
    Ok(items)
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for AtMost<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T>(usize, PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an array")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
                collect(Vec::new(), items, self.0)
            }
        }
        deserializer
            .deserialize_seq(Items(LIMIT, PhantomData))
            .map(Self)
    }
}
