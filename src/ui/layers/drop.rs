//! Where in the tree a dragged row would land.

use super::rows::Row;
use crate::document::{Document, Slot};

pub(super) enum Mark {
    /// Around a group's row.
    Into(usize),
    /// Along the top of a row, or under the last.
    Line { gap: usize, depth: usize },
}

pub(super) struct Landing {
    pub slot: Slot,
    pub mark: Mark,
}

impl Landing {
    /// `height` is the pointer's in rows from the top. Where a group ends, `depth` says how far out to go.
    pub fn at(document: &Document, rows: &[Row], height: f32, depth: usize) -> Self {
        let number = height as usize;
        if let Some(row) = rows
            .get(number)
            .filter(|_| (0.25..0.75).contains(&height.fract()))
            && document[row.id].source.group_kind().is_some()
        {
            return Self {
                slot: document.front_of(Some(row.id)),
                mark: Mark::Into(number),
            };
        }
        let gap = (height.round() as usize).min(rows.len());
        let Some(above) = gap.checked_sub(1).map(|number| rows[number]) else {
            return Self {
                slot: document.front_of(None),
                mark: Mark::Line { gap, depth: 0 },
            };
        };
        let least = rows.get(gap).map_or(0, |below| below.depth);
        if least > above.depth {
            return Self {
                slot: document.slot_before(rows[gap].id),
                mark: Mark::Line { gap, depth: least },
            };
        }
        let depth = if number >= rows.len() {
            0
        } else {
            depth.clamp(least, above.depth)
        };
        let neighbour = document
            .ancestors(above.id)
            .take(above.depth - depth)
            .last()
            .unwrap_or(above.id);
        Self {
            slot: document.slot_behind(neighbour),
            mark: Mark::Line { gap, depth },
        }
    }
}
