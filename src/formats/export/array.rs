//! Long flat JSON arrays of numbers in their shortest exact spelling, spelled on every core.

use std::io::{self, Write};

use core::fmt::NumBuffer;
use rayon::prelude::*;

use crate::geometry::Exact;

fn push(text: &mut Vec<u8>, number: &str) {
    text.extend_from_slice(number.as_bytes());
    text.push(b',');
}

/// The shortest spelling that reads back to the same `f32`.
pub(super) fn single(number: f32, buffer: &mut zmij::Buffer) -> &str {
    buffer.format(number + 0.0).trim_suffix(".0")
}

pub(super) fn doubles<T: Sync, const N: usize>(
    out: &mut dyn Write,
    items: &[T],
    numbers: impl Fn(&T) -> [f64; N] + Sync,
) -> io::Result<()> {
    write_array(out, items, "", |text, item| {
        for number in numbers(item) {
            push(text, Exact(number).spell(&mut zmij::Buffer::new()));
        }
    })
}

pub(super) fn singles<T: Sync, const N: usize>(
    out: &mut dyn Write,
    items: &[T],
    numbers: impl Fn(&T) -> [f32; N] + Sync,
) -> io::Result<()> {
    write_array(out, items, "", |text, item| {
        for number in numbers(item) {
            push(text, single(number, &mut zmij::Buffer::new()));
        }
    })
}

pub(super) fn integers(out: &mut dyn Write, items: &[u32]) -> io::Result<()> {
    write_array(out, items, "", |text, &number| {
        push(text, number.format_into(&mut NumBuffer::new()));
    })
}

/// `push` ends each item with a comma. `end` goes between the last and the closing bracket.
pub(super) fn write_array<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    end: &str,
    push: impl Fn(&mut Vec<u8>, &T) + Sync,
) -> io::Result<()> {
    const CHUNK: usize = 4096;
    let spell = |chunk: &[T]| {
        let mut text = Vec::with_capacity(8 * size_of_val(chunk) / 3);
        for item in chunk {
            push(&mut text, item);
        }
        text
    };
    let mut pending = vec![b'['];
    for batch in items.chunks(16 * CHUNK) {
        for text in batch.par_chunks(CHUNK).map(spell).collect::<Vec<_>>() {
            out.write_all(&std::mem::replace(&mut pending, text))?;
        }
    }
    if pending.pop_if(|last| *last == b',').is_some() {
        pending.extend_from_slice(end.as_bytes());
    }
    pending.push(b']');
    out.write_all(&pending)
}

/// An object for each target: its name, then `fields`, which end in the key of the array that `positions` writes.
pub(super) fn targets(
    out: &mut dyn Write,
    targets: &[crate::mesh::Target],
    fields: &str,
    positions: impl Fn(&mut dyn Write, &[[f64; 3]]) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "[")?;
    for (number, target) in targets.iter().enumerate() {
        let before = if number == 0 { "" } else { "," };
        let name = crate::formats::json::quoted(&target.name);
        write!(out, "{before}\n    {{\"name\": {name}, {fields}: ")?;
        positions(out, &target.positions).and_then(|()| write!(out, "}}"))?;
    }
    write!(out, "]")
}
