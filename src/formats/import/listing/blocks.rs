//! Finds the runs of coordinates or indices in a tree of lists.

use super::layout;
use super::node::{Kind, Node, Value};
use super::tokens::{axis_of, mentions};
use crate::formats::ReadError;
use crate::geometry::wording::counted;

/// Lists with these words in their names hold something other than positions.
const UNRELATED: [&str; 12] = [
    "color",
    "colors",
    "colour",
    "colours",
    "linestyle",
    "normal",
    "normals",
    "reshape",
    "rgb",
    "style",
    "uv",
    "uvs",
];
/// A few numbers with these words in their name place or measure a shape, and are not on it.
const SETTINGS: [&str; 12] = [
    "anchor", "bbox", "border", "bounds", "box", "center", "centre", "offset", "pivot", "rotation",
    "scale", "size",
];
pub(super) const INDICES: [&str; 8] = [
    "cells",
    "elements",
    "faces",
    "index",
    "indexes",
    "indices",
    "triangles",
    "tris",
];

/// Numbers that belong together: usually a ring.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    /// Where it starts in the text.
    pub at: usize,
    /// The names that it goes by.
    pub label: String,
    /// The name that it is assigned to itself, if any.
    pub key: String,
    pub numbers: Vec<f64>,
    /// How many numbers make a point, if the text says.
    pub width: Option<usize>,
    /// The numbers of the points at which holes start, for a block that holds several rings.
    pub holes: Vec<f64>,
    /// Whether it is the outline of another shape than the block before.
    pub starts_shape: bool,
    /// Whether its points stood among other things, so that one or two of them are likely not a ring.
    pub is_loose: bool,
}

impl Block {
    pub fn new(at: usize, label: &str) -> Self {
        Self {
            at,
            label: label.to_owned(),
            ..Self::default()
        }
    }

    /// Appends a point of two or three numbers, which stands at `at`.
    pub fn push(&mut self, source: &str, at: usize, point: &[f64]) -> Result<(), ReadError> {
        let width = *self.width.get_or_insert(point.len().clamp(2, 3));
        if point.len() != width {
            return Err(ReadError::at(
                source,
                at,
                format!(
                    "this point has {}, not {width}",
                    counted(point.len(), "number")
                ),
            ));
        }
        self.numbers.extend(point);
        Ok(())
    }
}

struct Finder<'a> {
    source: &'a str,
    blocks: Vec<Block>,
    /// How deep the outline of the present shape lay, if it led a list of rings.
    outline_depth: Option<usize>,
}

pub(super) fn find(source: &str, root: &Node) -> Result<Vec<Block>, ReadError> {
    let mut finder = Finder {
        source,
        blocks: Vec::new(),
        outline_depth: None,
    };
    finder.visit(root, "", 0)?;
    Ok(finder.blocks)
}

fn is_flat(node: &Node) -> bool {
    node.list().is_some_and(|list| {
        list.kind != Kind::Lines || list.items.iter().all(|item| item.number().is_some())
    }) && node.items().iter().all(|item| item.list().is_none())
}

fn is_setting(node: &Node) -> bool {
    mentions(node.key, &SETTINGS)
        && node.items().len() <= 4
        && is_flat(node)
        && layout::place(node).is_none()
}

/// The one point in `[[1, 2]]` or `setPoint(0, Vec2(1, 2))`, with nothing beside it but an index or a name.
fn point_in<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Node<'a>> {
    let mut lists = node
        .items()
        .iter()
        .filter(|item| item.items().len() > 1 || item.unwrapped().items().len() > 1);
    lists
        .next()
        .filter(|point| is_point(point) && lists.next().is_none())
}

/// Whether a node is a few numbers, and not named as anything but a point.
fn is_point(node: &Node) -> bool {
    let is_otherwise_named = |name: &str| {
        axis_of(name).is_some()
            || mentions(name, &UNRELATED)
            || mentions(name, &INDICES)
            || mentions(name, &["holes"])
    };
    let inner = node.unwrapped();
    let head = node.list().map_or("", |list| list.callee);
    is_flat(inner)
        && (2..=3).contains(&inner.items().len())
        && !is_otherwise_named(node.key)
        && !is_setting(node)
        && !inner
            .items()
            .iter()
            .any(|item| mentions(item.key, &UNRELATED))
        && !mentions(head, &UNRELATED)
        && !mentions(head, &INDICES)
}

impl Finder<'_> {
    fn visit(&mut self, node: &Node, inherited: &str, depth: usize) -> Result<(), ReadError> {
        let Some(list) = node.list() else {
            return Ok(());
        };
        let topic = list
            .items
            .first()
            .filter(|first| matches!(first.value, Value::Name))
            .map_or("", |first| first.text);
        let label = match list.kind {
            Kind::Lines => String::new(),
            _ => [
                if node.key.is_empty() {
                    inherited
                } else {
                    node.key
                },
                list.head,
                topic,
            ]
            .join(" "),
        };
        if mentions(&label, &UNRELATED) && !mentions(&label, &["polygon", "points", "vertices"]) {
            return Ok(());
        }
        if is_flat(node) {
            return self.flat(node, &label);
        }
        if let Some(tuples) = layout::decimal_tuples(&list.items) {
            let mut block = Block::new(node.at, &label);
            tuples
                .iter()
                .try_for_each(|(item, point)| block.push(self.source, item.at, point))?;
            self.blocks.push(block);
            return Ok(());
        }
        let points = list
            .items
            .iter()
            .filter(|item| is_point(item) && item.key.is_empty())
            .count();
        if list.kind != Kind::Lines
            && points > usize::from(list.kind != Kind::Square && list.items.len() > 1)
        {
            let mut block = Block {
                is_loose: list.items.len() == 1,
                ..Block::new(node.at, &label)
            };
            list.items
                .iter()
                .try_for_each(|item| self.push_point(&mut block, item))?;
            self.blocks.push(block);
            return Ok(());
        }
        let first = self.blocks.len();
        self.mixed(node, &label, depth)?;
        if let (
            Kind::Round,
            [
                ..,
                Node {
                    value: Value::Number(stride @ (2.0 | 3.0)),
                    ..
                },
            ],
        ) = (list.kind, &list.items[..])
        {
            for block in &mut self.blocks[first..] {
                block.width.get_or_insert(*stride as usize);
            }
        }
        Ok(())
    }

    fn push_point(&self, block: &mut Block, item: &Node) -> Result<(), ReadError> {
        let point = Some(item.unwrapped()).filter(|point| is_flat(point));
        block.push(
            self.source,
            item.at,
            &point
                .ok_or_else(|| item.unknown(self.source, "a point"))?
                .numbers(self.source)?,
        )
    }

    fn flat(&mut self, node: &Node, label: &str) -> Result<(), ReadError> {
        let items = node.items();
        let kind = node.list().map(|list| list.kind);
        // Settings, log prefixes and calls such as `setLineWidth(2)` are no business of ours.
        let is_array = matches!(kind, Some(Kind::Square | Kind::Curly)) && !node.key.is_empty();
        let is_named = items.iter().any(|item| !item.key.is_empty());
        if !is_named
            && (items.len() > 1 || is_array)
            && (kind != Some(Kind::Bare) || items.len() > 3 || is_point(node))
        {
            // A call may take a quoted mode first.
            let has_mode = kind == Some(Kind::Round)
                && items.len() > 6
                && items[0].number().is_none()
                && self.source[..items[0].at].ends_with(['"', '\'']);
            let numbers = items[usize::from(has_mode)..]
                .iter()
                .map(|item| item.as_number(self.source));
            let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
            layout::check_commas(self.source, items)?;
            let width = match label.contains("ector3") {
                true => Some(3),
                false if has_mode || mentions(label, &INDICES) || axis_of(label).is_some() => None,
                false => layout::stride(self.source, node, &numbers)?,
            };
            let is_loose = items.len() <= 4 && (!is_array || is_setting(node));
            self.blocks.push(Block {
                numbers,
                width,
                is_loose,
                ..Block::new(node.at, label)
            });
        }
        Ok(())
    }

    /// Statements, arguments, fields or rings. Points among them are gathered by the call that they are in.
    fn mixed(&mut self, node: &Node, label: &str, depth: usize) -> Result<(), ReadError> {
        let kind = node.list().map(|list| list.kind);
        let mut open = Vec::<OpenCall>::new();
        let first_block = self.blocks.len();
        let mut places = Vec::<Vec<usize>>::new();
        // Beside real rings, a list of one point is a ring too.
        let wraps_points = kind == Some(Kind::Lines)
            || (node.items().len() > 2 && node.items().iter().all(|item| point_in(item).is_some()));
        let holds_rings = matches!(kind, Some(Kind::Square | Kind::Curly))
            && node.items().iter().all(|item| item.key.is_empty());
        let is_bare =
            |item: &Node| item.list().is_some_and(|list| list.kind == Kind::Bare) && is_flat(item);
        let is_row = |item: &Node| {
            is_bare(item) && item.items().iter().all(|field| field.number().is_some())
        };
        let has_rows = node.items().iter().any(is_row);
        let mut has_ended_shape = false;
        for (number, item) in node.items().iter().enumerate() {
            let callee = item.list().map_or("", |list| list.callee);
            match item.value {
                Value::Break => open.retain(|call| !call.callee.is_empty()),
                Value::Name if item.text.contains("endShape(") => {
                    open.clear();
                    has_ended_shape = true;
                }
                Value::Name | Value::Expression
                    if item.text.split_whitespace().count() <= 2
                        && mentions(item.text, &["contour", "hole", "ring"])
                        && kind == Some(Kind::Lines) =>
                {
                    open.clear();
                }
                // Prose has commas too.
                Value::List(_)
                    if kind == Some(Kind::Lines)
                        && is_bare(item)
                        && (!has_rows
                            || (number == 0
                                && item.items().iter().all(|word| word.number().is_none()))) => {}
                Value::List(_) if is_point(item) || (wraps_points && point_in(item).is_some()) => {
                    // A handful of calls is all that a listing has; more would make this search slow.
                    open.drain(..open.len().saturating_sub(16));
                    let (array, place) = layout::place(item).unzip();
                    let array = array.unwrap_or_default();
                    let known = open
                        .iter()
                        .find(|call| (call.callee, call.array) == (callee, array))
                        .map(|call| call.block);
                    let at = known.unwrap_or_else(|| {
                        open.push(OpenCall {
                            callee,
                            array,
                            block: self.blocks.len(),
                        });
                        let starts_shape = std::mem::take(&mut has_ended_shape);
                        self.blocks.push(Block {
                            is_loose: true,
                            starts_shape,
                            ..Block::new(item.at, callee)
                        });
                        places.resize(self.blocks.len() - first_block, Vec::new());
                        self.blocks.len() - 1
                    });
                    places[at - first_block].extend(place);
                    let mut block = std::mem::take(&mut self.blocks[at]);
                    self.push_point(&mut block, point_in(item).unwrap_or(item))?;
                    self.blocks[at] = block;
                }
                Value::List(_) => {
                    let first = self.blocks.len();
                    self.visit(item, label, depth + 1)?;
                    let is_ring = self.blocks.len() == first + 1
                        && item
                            .unwrapped()
                            .items()
                            .iter()
                            .all(|n| n.list().is_none() || is_point(n));
                    if is_ring && !item.key.is_empty() {
                        item.key.clone_into(&mut self.blocks[first].key);
                    }
                    if holds_rings && number == 0 && is_ring && !mentions(label, &["hole", "holes"])
                    {
                        self.blocks[first].starts_shape = self.outline_depth == Some(depth);
                        self.outline_depth = self.outline_depth.or((first == 0).then_some(depth));
                    }
                }
                Value::Number(_) if kind == Some(Kind::Square) && number == 0 => {
                    return node.numbers(self.source).map(drop);
                }
                _ if kind == Some(Kind::Square) => {
                    return Err(item.unknown(self.source, "a list of points"));
                }
                _ => {}
            }
        }
        for (block, places) in self.blocks[first_block..]
            .iter_mut()
            .zip(places)
            .filter(|both| !both.1.is_empty())
        {
            layout::sort_by_places(&mut block.numbers, block.width.unwrap_or(2), &places);
        }
        // A call like those that gave points must not be passed over for having no plain numbers.
        let is_missed = |item: &&Node| {
            let calls = |callee: &str| {
                item.text
                    .match_indices(callee)
                    .any(|(at, _)| item.text[at + callee.len()..].starts_with('('))
            };
            let is_alike = |call: &OpenCall| {
                if call.callee.is_empty() {
                    item.text
                        .trim_start_matches(['-', '.', ' '])
                        .starts_with(['(', '[', '{'])
                        && item.text.contains(',')
                } else {
                    calls(call.callee)
                }
            };
            !is_point(item)
                && !is_setting(item)
                && (item.list().is_none() || is_flat(item.unwrapped()))
                && open.iter().any(is_alike)
        };
        node.items()
            .iter()
            .find(is_missed)
            .map_or(Ok(()), |item| Err(item.unknown(self.source, "a point")))
    }
}

/// A call that has given points, and may give more to the same block.
struct OpenCall<'a> {
    callee: &'a str,
    array: &'a str,
    block: usize,
}
