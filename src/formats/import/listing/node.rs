//! The tree that a listing is parsed into.

use crate::formats::ReadError;

#[derive(Debug)]
pub(in crate::formats) struct Node<'a> {
    /// Where `text` starts.
    pub at: usize,
    pub text: &'a str,
    /// Whatever stands before an `=` or a `:`.
    pub key: &'a str,
    pub value: Value<'a>,
}

#[derive(Debug)]
pub(in crate::formats) enum Value<'a> {
    Number(f64),
    /// Words without any number.
    Name,
    /// Something that would have to be worked out.
    Expression,
    /// An empty line.
    Break,
    List(Box<List<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::formats) enum Kind {
    Round,
    Square,
    Curly,
    /// Statements or lines, which need have nothing to do with each other.
    Lines,
    /// Things side by side, with no brackets of their own.
    Bare,
}

#[derive(Debug)]
pub(in crate::formats) struct List<'a> {
    pub kind: Kind,
    /// The words before the bracket.
    pub head: &'a str,
    /// The last of them, if it touches the bracket.
    pub callee: &'a str,
    pub items: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn list(&self) -> Option<&List<'a>> {
        if let Value::List(list) = &self.value {
            Some(list)
        } else {
            None
        }
    }

    pub fn items(&self) -> &[Node<'a>] {
        self.list().map_or(&[], |list| &list.items)
    }

    pub fn number(&self) -> Option<f64> {
        if let Value::Number(number) = self.value {
            Some(number)
        } else {
            None
        }
    }

    /// The list inside calls that only wrap it, as in `push(new Point(1, 2))`.
    pub fn unwrapped(&self) -> &Self {
        match (self.list(), self.items()) {
            (Some(list), [only]) if list.kind != Kind::Square && only.list().is_some() => {
                only.unwrapped()
            }
            _ => self,
        }
    }

    /// The error for a node that should have been a number or a point.
    pub fn unknown(&self, source: &str, wanted: &str) -> ReadError {
        let shown: String = self
            .text
            .lines()
            .next()
            .unwrap_or_default()
            .chars()
            .take(40)
            .collect();
        let cause = match self.value {
            _ if shown.starts_with("..") || shown.starts_with('…') => {
                "some of the list has been left out here".to_owned()
            }
            Value::Name => {
                format!("the value of `{shown}` is not known. Put {wanted} in its place")
            }
            Value::Expression => {
                format!("`{shown}` would have to be worked out. Put {wanted} in its place")
            }
            _ => format!("`{shown}` is not {wanted} like the others"),
        };
        ReadError::at(source, self.at, cause)
    }

    pub fn as_number(&self, source: &str) -> Result<f64, ReadError> {
        self.number()
            .ok_or_else(|| self.unknown(source, "a number"))
    }

    /// The items, which must all be numbers.
    pub fn numbers(&self, source: &str) -> Result<Vec<f64>, ReadError> {
        self.items()
            .iter()
            .map(|item| item.as_number(source))
            .collect()
    }

    /// Visits this node and all in it, in order, but not those inside a node for which `visit` is false.
    pub fn walk<'n>(&'n self, visit: &mut impl FnMut(&'n Self) -> bool) {
        if visit(self) {
            for item in self.items() {
                item.walk(visit);
            }
        }
    }

    pub(super) fn has_numbers(&self) -> bool {
        !matches!(self.value, Value::Name | Value::Break)
    }
}
