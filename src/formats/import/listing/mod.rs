//! Coordinates as they appear in code, logs and spreadsheets, in any language.
//!
//! `tree` parses brackets and throws away what is plainly not data. `blocks` finds the runs of numbers in the tree,
//! and `table` finds them in rows. `shapes` decides what each run is. What cannot be known is an error.

mod blocks;
mod earcut_call;
mod layout;
pub(super) mod node;
mod pen_calls;
mod shapes;
mod table;
mod tokens;
pub(super) mod tree;

use logos::Logos as _;

use self::tokens::Token;
use crate::formats::{Import, ReadError};

const MAX_MEBIBYTES: usize = 256;
const MAX_TOKENS: usize = 12_000_000;

/// Refuses text whose tree would fill the memory before its points could be counted.
pub(super) fn check_size(text: &str) -> Result<(), ReadError> {
    let mut tokens = Token::lexer(text).filter(|token| *token != Ok(Token::Comma));
    match text.len() {
        bytes if bytes > MAX_MEBIBYTES << 20 => Err(ReadError::past_limit(
            MAX_MEBIBYTES,
            "MiB of text that is not JSON",
        )),
        bytes if bytes > MAX_TOKENS && tokens.nth(MAX_TOKENS).is_some() => Err(
            ReadError::past_limit(MAX_TOKENS, "words, numbers, signs and lines"),
        ),
        _ => Ok(()),
    }
}

/// Reads the points in `text`, and any triangles that are listed with them.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    if let Some(blocks) = table::read(text) {
        return shapes::assemble(text, blocks?, name, "a table");
    }
    let root = tree::parse(text)?;
    let (blocks, origin) = match (
        earcut_call::read(text, &root)?,
        pen_calls::read(text, &root)?,
    ) {
        (Some(blocks), _) => (blocks, "an earcut call"),
        (_, Some(blocks)) => (blocks, "moveTo and lineTo calls"),
        _ => {
            let blocks = blocks::find(text, &root)?;
            let is_flat = blocks.iter().all(|block| block.width.is_none());
            (
                blocks,
                if is_flat {
                    "a flat list of numbers"
                } else {
                    "a list of points"
                },
            )
        }
    };
    shapes::assemble(text, blocks, name, origin)
}
