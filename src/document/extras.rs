//! The fields of a file that this version does not know.

use std::collections::BTreeMap;

/// Unknown fields by name. Each value is kept as its JSON text, because no number type holds every number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras(BTreeMap<String, String>);

impl Extras {
    /// No fields.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether there are no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The JSON text of a field.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a field.
    pub fn insert(&mut self, name: String, value: serde_json::Value) {
        self.0.insert(name, value.to_string());
    }

    /// Sets a field to some valid JSON.
    pub(crate) fn insert_json(&mut self, name: String, json: String) {
        self.0.insert(name, json);
    }

    /// Removes a field, and returns its JSON text.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// Each name with its JSON text, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.0
            .iter()
            .map(|(name, json)| (name.as_str(), json.as_str()))
    }
}
