//! `moveTo` and `lineTo` calls, in any spelling. Each `moveTo` starts a ring.

use super::blocks::Block;
use super::node::{Kind, Node};
use super::tokens::{last_word, mentions};
use crate::formats::ReadError;

const CURVES: [&str; 10] = [
    "absarc",
    "absellipse",
    "arc",
    "bezier",
    "circle",
    "cubic",
    "curve",
    "ellipse",
    "quad",
    "quadratic",
];

/// Calls that add a whole ring to a path.
const BOXES: [&str; 5] = [
    "addRect",
    "addRoundRect",
    "cairo_rectangle",
    "rect",
    "roundRect",
];

/// `None` if there is no `lineTo`.
pub(super) fn read(source: &str, root: &Node) -> Result<Option<Vec<Block>>, ReadError> {
    let is_line = |name: &str| {
        mentions(name, &["lineto"]) || (mentions(name, &["line"]) && mentions(name, &["to", "add"]))
    };
    let is_move = |name: &str| mentions(name, &["moveto", "move", "begin"]);
    if !is_line(source) {
        return Ok(None);
    }
    let mut calls = Vec::new();
    root.walk(&mut |node| {
        // A call without a number in it was not kept as a list, and may also hide in a chain of calls.
        let (callee, is_list) = node
            .list()
            .map_or((node.text, false), |list| (list.callee, true));
        let skipped = node
            .list()
            .filter(|list| list.kind == Kind::Round)
            .map_or("", |list| &list.head[..list.head.len() - callee.len()]);
        let is_call = |text: &str| {
            text.contains('(') && (is_line(text) || mentions(text, &["moveto", "move"]))
        };
        let is_step = is_list
            && (is_line(callee)
                || is_move(callee)
                || mentions(callee, &CURVES)
                || BOXES.contains(&last_word(callee)));
        let is_unknown = is_call(if is_list { skipped } else { callee });
        calls.extend((is_step || is_unknown).then_some((node, callee, is_unknown)));
        !is_step
    });
    if !calls.iter().any(|call| is_line(call.1)) {
        return Ok(None);
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (node, callee, is_unknown) in calls {
        if is_unknown {
            return Err(ReadError::at(
                source,
                node.at,
                "this call's coordinates are not known. Put numbers in their place",
            ));
        }
        if !is_line(callee) && !is_move(callee) || mentions(callee, &["rel", "relative"]) {
            let cause = format!(
                "`{callee}` is not a straight line to a point. Paste SVG path data for curves"
            );
            return Err(ReadError::at(source, node.at, cause));
        }
        if !is_line(callee) || blocks.is_empty() {
            blocks.push(Block::new(node.at, ""));
        }
        let point = node.unwrapped();
        // C libraries take their context first.
        let skip = usize::from(point.items().len() == 3 && point.items()[0].number().is_none());
        let numbers = point.items()[skip..]
            .iter()
            .map(|item| item.as_number(source));
        let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
        blocks
            .last_mut()
            .map_or(Ok(()), |block| block.push(source, node.at, &numbers))?;
    }
    Ok(Some(blocks))
}
