//! Parses any bracketed text into nested lists of numbers, without the names, types, casts and sizes around them.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::node::{Kind, List, Node, Value};
use super::tokens::{self, Token, axis_of, mentions};
use crate::formats::ReadError;

/// The deepest nesting of brackets that is read.
const MAX_DEPTH: usize = 64;
/// Calls that give their one argument back.
const CASTS: [&str; 12] = [
    "as", "cast", "cgfloat", "decimal", "double", "f", "float", "int", "into", "number", "px",
    "real",
];

/// A piece of what stands between two separators.
enum Term<'a> {
    Word,
    Operator,
    Number(f64),
    List(Kind, Vec<Node<'a>>),
}

/// The terms since the last separator or key.
#[derive(Default)]
struct Slot<'a> {
    key: Option<Range<usize>>,
    terms: Vec<(Range<usize>, Term<'a>)>,
}

struct Parser<'a> {
    source: &'a str,
    lexer: Lexer<'a, Token>,
}

/// The whole text as one list.
pub(in crate::formats) fn parse(source: &str) -> Result<Node<'_>, ReadError> {
    let mut parser = Parser {
        source,
        lexer: Token::lexer(source),
    };
    let (kind, items) = parser.list(None, 0)?;
    Ok(parser.node(0..source.len(), list(kind, items)))
}

fn list(kind: Kind, items: Vec<Node<'_>>) -> Value<'_> {
    Value::List(Box::new(List {
        kind,
        head: "",
        callee: "",
        items,
    }))
}

impl<'a> Parser<'a> {
    fn node(&self, span: Range<usize>, value: Value<'a>) -> Node<'a> {
        Node {
            at: span.start,
            text: &self.source[span],
            key: "",
            value,
        }
    }

    /// Parses up to the bracket that closes the one at `opened`.
    fn list(
        &mut self,
        opened: Option<usize>,
        depth: usize,
    ) -> Result<(Kind, Vec<Node<'a>>), ReadError> {
        let (kind, closer) = match opened.map(|at| self.source.as_bytes()[at]) {
            None => (Kind::Bare, ""),
            Some(b'[') => (Kind::Square, "]"),
            Some(b'{') => (Kind::Curly, "}"),
            Some(b'<') => (Kind::Round, ">"),
            Some(_) => (Kind::Round, ")"),
        };
        let mut lines = Vec::new();
        let mut items = Vec::new();
        let mut slot = Slot::default();
        let mut last = Token::Newline;
        let mut is_new_line = false;
        loop {
            let token = self.lexer.next().map(|token| token.unwrap_or(Token::Word));
            let span = self.lexer.span();
            let text = &self.source[span.clone()];
            let token = match token {
                None if closer.is_empty() || closer == ">" => break,
                None => {
                    return Err(ReadError::at(
                        self.source,
                        opened.unwrap_or(0),
                        "this bracket is never closed",
                    ));
                }
                Some(Token::Close) if text == closer => break,
                Some(Token::Close) if text == ">" || opened.is_none() => continue,
                Some(Token::Close) => {
                    return Err(ReadError::at(
                        self.source,
                        span.start,
                        format!("expected `{closer}`"),
                    ));
                }
                Some(Token::Newline)
                    if matches!(last, Token::Comma | Token::Assign | Token::Operator) =>
                {
                    continue;
                }
                Some(token) => token,
            };
            // A line's end only ends a statement if no comma follows.
            if std::mem::take(&mut is_new_line) && token != Token::Comma && kind != Kind::Square {
                lines.extend(self.statement(&mut items));
            }
            match token {
                Token::Comma | Token::Semicolon | Token::Newline => {
                    self.flush(&mut slot, &mut items);
                    is_new_line = token != Token::Comma;
                    if opened.is_none()
                        && (last, token) == (Token::Newline, Token::Newline)
                        && self.starts_line(&span)
                    {
                        lines.push(self.node(span, Value::Break));
                    }
                }
                Token::Assign => self.take_key(&mut slot, &mut items, span),
                Token::Open if text == "<" && last == Token::Word => {
                    self.skip_type_arguments(&mut slot, span);
                }
                Token::Open if depth == MAX_DEPTH => {
                    return Err(ReadError::at(
                        self.source,
                        span.start,
                        format!("brackets nest more than {MAX_DEPTH} deep"),
                    ));
                }
                Token::Open => {
                    let (kind, mut inner) = self.list(Some(span.start), depth + 1)?;
                    inner.shrink_to_fit();
                    let touches = slot.terms.last().is_some_and(|term| {
                        term.0.end == span.start && matches!(term.1, Term::Word)
                    });
                    let is_size = kind == Kind::Square
                        && touches
                        && inner.len() == 1
                        && inner[0].list().is_none();
                    let is_data = !is_size && inner.iter().any(Node::has_numbers);
                    let term = if is_data {
                        Term::List(kind, inner)
                    } else {
                        Term::Word
                    };
                    slot.terms.push((span.start..self.lexer.span().end, term));
                }
                Token::Operator if text == "-" && opened.is_none() && self.starts_line(&span) => {}
                Token::Operator => slot.terms.push((span, Term::Operator)),
                Token::Number => slot
                    .terms
                    .push((span, tokens::value(text).map_or(Term::Word, Term::Number))),
                Token::Word | Token::Close => slot.terms.push((span, Term::Word)),
            }
            last = token;
        }
        self.flush(&mut slot, &mut items);
        if lines.is_empty() {
            return Ok((kind, self.spread(self.by_axis(items))));
        }
        lines.extend(self.statement(&mut items));
        Ok(match <[Node; 1]>::try_from(lines) {
            Ok(
                [
                    Node {
                        value: Value::List(only),
                        ..
                    },
                ],
            ) if only.kind == Kind::Bare => (kind, only.items),
            Ok([only]) => (kind, vec![only]),
            Err(lines) => (Kind::Lines, self.spread(self.by_axis(lines))),
        })
    }

    fn starts_line(&self, token: &Range<usize>) -> bool {
        let before = self.source[..token.start].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    fn statement(&self, items: &mut Vec<Node<'a>>) -> Option<Node<'a>> {
        match items.len() {
            0 | 1 => items.pop(),
            _ => Some(self.bare(self.by_axis(std::mem::take(items)))),
        }
    }

    fn bare(&self, items: Vec<Node<'a>>) -> Node<'a> {
        let ends = items
            .iter()
            .flat_map(|item| [item.at, item.at + item.text.len()]);
        let span = ends.clone().min().unwrap_or(0)..ends.max().unwrap_or(0);
        let has_numbers = items.iter().any(Node::has_numbers);
        self.node(
            span,
            if has_numbers {
                list(Kind::Bare, items)
            } else {
                Value::Name
            },
        )
    }

    /// Skips `<Point, 4>`. Without an end on the same line, the `<` is a comparison.
    fn skip_type_arguments(&mut self, slot: &mut Slot<'a>, open: Range<usize>) {
        let mut depth = 1;
        let rest = self
            .lexer
            .remainder()
            .bytes()
            .take(200)
            .take_while(|byte| !b"\n;(".contains(byte));
        let depths = rest.map(|byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth
        });
        match (
            depths.into_iter().position(|depth| depth == 0),
            slot.terms.last_mut(),
        ) {
            (Some(end), Some(word)) => {
                self.lexer.bump(end + 1);
                word.0.end = self.lexer.span().end;
            }
            _ => slot.terms.push((open, Term::Operator)),
        }
    }

    /// What stands before `=` or `:` is a name or a type, unless it is the value of an earlier key, as in `x=1 y=2`.
    fn take_key(&self, slot: &mut Slot<'a>, items: &mut Vec<Node<'a>>, sign: Range<usize>) {
        if let (Some(_), [.., (_, Term::Number(_) | Term::List(..)), (_, Term::Word)]) =
            (&slot.key, &slot.terms[..])
        {
            let word = slot.terms.pop();
            self.flush(slot, items);
            slot.terms.extend(word);
        }
        let start = slot
            .key
            .as_ref()
            .or(slot.terms.first().map(|term| &term.0))
            .unwrap_or(&sign)
            .start;
        slot.key = Some(start..sign.start);
        slot.terms.clear();
    }

    fn flush(&self, slot: &mut Slot<'a>, items: &mut Vec<Node<'a>>) {
        let key = slot.key.take().map_or("", |key| &self.source[key]);
        let first = items.len();
        let Some(whole) = slot
            .terms
            .first()
            .zip(slot.terms.last())
            .map(|(a, b)| a.0.start..b.0.end)
        else {
            return;
        };
        slot.terms
            .iter_mut()
            .fold(0..0, |before, term| self.undo_cast(before, term));
        let has = |test: fn(&Term) -> bool| slot.terms.iter().any(|term| test(&term.1));
        let has_number = has(|term| matches!(term, Term::Number(_)));
        let has_list = has(|term| matches!(term, Term::List(..)));
        if self.is_expression(&slot.terms, has_list) && (has_number || has_list) {
            items.push(self.node(whole, Value::Expression));
        } else if has_list {
            let mut head = whole.start;
            let mut callee = 0..0;
            for (span, term) in slot.terms.drain(..) {
                if let Term::List(kind, inner) = term {
                    let callee = if callee.end == span.start && callee.start >= head {
                        &self.source[callee]
                    } else {
                        ""
                    };
                    let list = List {
                        kind,
                        head: &self.source[head..span.start],
                        callee,
                        items: inner,
                    };
                    items.push(self.node(head..span.end, Value::List(Box::new(list))));
                    head = span.end;
                }
                callee = span;
            }
        } else if has_number {
            let number = |(span, term)| {
                if let Term::Number(n) = term {
                    Some(self.node(span, Value::Number(n)))
                } else {
                    None
                }
            };
            items.extend(slot.terms.drain(..).filter_map(number));
            if items.len() > first + 1 {
                let run = self.bare(items.split_off(first));
                items.push(run);
            }
        } else {
            items.push(self.node(whole, Value::Name));
        }
        slot.terms.clear();
        for item in &mut items[first..] {
            item.key = key;
        }
    }

    /// Makes `float(4)` and `(4)` a number. Returns the term's span.
    fn undo_cast(
        &self,
        before: Range<usize>,
        (span, term): &mut (Range<usize>, Term<'a>),
    ) -> Range<usize> {
        if let Term::List(Kind::Round, inner) = term
            && let [
                Node {
                    value: Value::Number(number),
                    ..
                },
            ] = inner[..]
            && (before.end != span.start
                || before.is_empty()
                || mentions(&self.source[before], &CASTS))
        {
            *term = Term::Number(number);
        }
        span.clone()
    }

    fn is_expression(&self, terms: &[(Range<usize>, Term<'a>)], has_list: bool) -> bool {
        let is_point = |term: &Term| matches!(term, Term::List(_, items) if items.iter().all(|item| item.list().is_none()));
        let is_signed = |span: &Range<usize>| self.source[span.clone()].starts_with(['-', '+']);
        let joins = |[(left, a), (right, b)]: &[(Range<usize>, Term); 2]| match (a, b) {
            (Term::List(..), Term::Operator) => true,
            (Term::List(..), Term::Number(_)) => is_signed(right),
            (Term::Operator, list) => is_point(list),
            (Term::Number(_), Term::Number(_)) => left.end == right.start,
            _ => false,
        };
        let is_foreign = |(span, term): &(Range<usize>, Term)| match term {
            Term::Word => {
                &self.source[span.clone()] != "()" && !mentions(&self.source[span.clone()], &CASTS)
            }
            other => matches!(other, Term::Operator),
        };
        let is_ellipsis = |(span, _): &(Range<usize>, Term)| {
            ["..", "…"]
                .iter()
                .any(|dots| self.source[span.clone()].starts_with(dots))
        };
        terms.array_windows().any(joins)
            || terms.iter().any(is_ellipsis)
            || (!has_list && terms.iter().any(is_foreign))
    }

    /// Numbers with only spaces between them are one flat list, unless they come in twos or threes.
    fn spread(&self, items: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let is_run = |item: &Node| {
            item.list().is_some_and(|list| list.kind == Kind::Bare)
                && item.items().iter().all(|n| n.number().is_some())
        };
        let is_flat = items
            .first()
            .is_some_and(|first| is_run(first) && (items.len() == 1 || first.items().len() > 4));
        if !is_flat
            || !items
                .iter()
                .all(|item| is_run(item) || item.number().is_some())
        {
            return items;
        }
        let spread = |item: Node<'a>| {
            if let Value::List(run) = item.value {
                run.items
            } else {
                vec![item]
            }
        };
        items.into_iter().flat_map(spread).collect()
    }

    /// Puts values that are named x, y and z in that order, as points, and drops their other fields.
    fn by_axis(&self, items: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let axis = |item: &Node| axis_of(item.key).filter(|_| item.list().is_none());
        if ![0, 1]
            .into_iter()
            .all(|wanted| items.iter().any(|item| axis(item) == Some(wanted)))
        {
            return items;
        }
        if items.iter().any(|item| item.list().is_some()) {
            return items
                .into_iter()
                .filter(|item| axis(item).is_none())
                .collect();
        }
        let mut points: Vec<[Option<Node>; 3]> = Vec::new();
        for (axis, item) in items
            .into_iter()
            .filter_map(|item| Some((axis(&item)?, item)))
        {
            if points.last().is_none_or(|point| point[axis].is_some()) {
                points.push([None, None, None]);
            }
            for (point, item) in points.last_mut().into_iter().zip([item]) {
                point[axis] = Some(item);
            }
        }
        let unnamed = |item: Node<'a>| Node { key: "", ..item };
        let mut points: Vec<Vec<Node>> = points
            .into_iter()
            .map(|point| point.into_iter().flatten().map(unnamed).collect())
            .collect();
        if points.len() == 1 {
            points.remove(0)
        } else {
            points.into_iter().map(|point| self.bare(point)).collect()
        }
    }
}
