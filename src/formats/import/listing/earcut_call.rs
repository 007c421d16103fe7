//! `earcut(vertices, holeIndices, dimensions)`, with its arguments in place or assigned before it.

use rustc_hash::FxHashMap;

use super::blocks::Block;
use super::node::{Node, Value};
use super::tokens::{last_word, mentions};
use crate::formats::ReadError;

const NAMES: [&str; 2] = ["earcut", "earcutr"];
const NOTHING: [&str; 6] = ["new", "nil", "none", "null", "undefined", "vec"];

/// One block for each call, and one for a list of indices after the last. `None` if no call has flat vertices.
pub(super) fn read(source: &str, root: &Node) -> Result<Option<Vec<Block>>, ReadError> {
    if !mentions(source, &NAMES) {
        return Ok(None);
    }
    let mut definitions = FxHashMap::default();
    let mut blocks = Vec::new();
    let mut result = None;
    let mut outcome = Ok(());
    root.walk(&mut |node| {
        if node
            .list()
            .map_or(arguments_in(node.text).is_some(), |list| {
                is_earcut(list.callee)
            })
        {
            let call = read_call(source, node, &definitions);
            outcome = outcome.clone().and(call.map(|block| blocks.extend(block)));
            return false;
        }
        let names = node
            .key
            .split(':')
            .next()
            .unwrap_or_default()
            .split('[')
            .next()
            .unwrap_or_default();
        definitions.extend((!names.is_empty()).then(|| (last_word(names), node)));
        let is_numbers =
            node.items().len() >= 3 && node.items().iter().all(|item| item.number().is_some());
        result = result.or((is_numbers && !blocks.is_empty()).then_some(node));
        !is_numbers
    });
    outcome?;
    if let Some(node) = result.filter(|_| blocks.len() == 1) {
        blocks.push(Block {
            numbers: node.numbers(source)?,
            ..Block::new(node.at, "indices")
        });
    }
    Ok((!blocks.is_empty()).then_some(blocks))
}

fn is_earcut(callee: &str) -> bool {
    mentions(callee, &NAMES) && !mentions(callee, &["flatten", "deviation"])
}

/// The arguments of a call that has no number in it, and so was not kept as a list.
fn arguments_in(text: &str) -> Option<&str> {
    text.split('(')
        .zip(text.split('(').skip(1))
        .find(|(callee, _)| is_earcut(callee))?
        .1
        .split(')')
        .next()
}

fn read_call(
    source: &str,
    call: &Node,
    definitions: &FxHashMap<&str, &Node>,
) -> Result<Option<Block>, ReadError> {
    let names = arguments_in(call.text).unwrap_or_default().split(',');
    let name = |text| Node {
        at: call.at,
        text: str::trim(text),
        key: "",
        value: Value::Name,
    };
    let names: Vec<Node> = names.map(name).collect();
    let arguments = if call.list().is_some() {
        call.items()
    } else {
        &names
    };

    let resolve = |number: usize| -> Option<&Node> {
        let argument = arguments.get(number)?;
        let defined = definitions
            .get(last_word(argument.text))
            .filter(|_| matches!(argument.value, Value::Name));
        let argument = defined.map_or(argument, |&defined| defined).unwrapped();
        let is_nothing = matches!(argument.value, Value::Name)
            && (last_word(argument.text).is_empty() || mentions(argument.text, &NOTHING));
        (!is_nothing).then_some(argument)
    };
    let list = |node: &Node| match node.list() {
        Some(_) => node.numbers(source),
        None => Err(node.unknown(source, "its numbers")),
    };
    let Some(vertices) =
        resolve(0).filter(|vertices| vertices.items().iter().all(|item| item.list().is_none()))
    else {
        return Ok(None);
    };
    let width = match resolve(2).map(|node| (node, node.number())) {
        None | Some((_, Some(2.0))) => 2,
        Some((_, Some(3.0))) => 3,
        Some((node, _)) => return Err(node.unknown(source, "2 or 3")),
    };
    let numbers = list(vertices)?;
    let holes = resolve(1).map_or(Ok(Vec::new()), list)?;
    Ok(Some(Block {
        numbers,
        holes,
        width: Some(width),
        starts_shape: true,
        ..Block::new(vertices.at, "")
    }))
}
