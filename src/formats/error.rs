//! Why some text cannot be read, and where.

use std::fmt;

use crate::geometry::TooTangled;

/// Why some text cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// What is wrong, as a clause without a full stop.
    pub cause: String,
    /// The line and the column, from 1.
    pub place: Option<(usize, usize)>,
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            place: None,
        }
    }

    /// An error at a byte offset of `source`.
    pub(super) fn at(source: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = &source[..source.floor_char_boundary(offset)];
        let column = before
            .chars()
            .rev()
            .take_while(|letter| !matches!(letter, '\n' | '\r'))
            .count();
        Self {
            cause: cause.into(),
            place: Some((before.matches('\n').count() + 1, column + 1)),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        let line = error.line();
        let column = error.column();
        let text = error.to_string();
        let cause = text
            .strip_suffix(&format!(" at line {line} column {column}"))
            .unwrap_or(&text)
            .replace("recursion limit exceeded", "its brackets nest too deep");
        Self {
            cause,
            place: (line > 0).then_some((line, column.max(1))),
        }
    }
}

impl From<TooTangled> for ReadError {
    fn from(error: TooTangled) -> Self {
        Self::new(error.to_string())
    }
}
