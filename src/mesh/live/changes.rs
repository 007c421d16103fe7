//! What a renderer has to upload.

use std::ops::Range;

/// The parts of a [`LiveMesh`](super::LiveMesh)'s buffers that were rewritten.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Points were added or removed, so everything changed and the ranges are empty.
    pub renumbered: bool,
    /// Sorted ranges of positions.
    pub vertices: Vec<Range<u32>>,
    /// Sorted ranges of triangles. They may reach past the end of an index buffer that shrank.
    pub triangles: Vec<Range<u32>>,
}

impl Changes {
    pub(super) fn touch_vertices(&mut self, vertices: impl IntoIterator<Item = u32>) {
        add(
            &mut self.vertices,
            vertices.into_iter().map(|vertex| vertex..vertex + 1),
        );
    }

    pub(super) fn touch_triangles(&mut self, triangles: impl IntoIterator<Item = Range<u32>>) {
        add(&mut self.triangles, triangles);
    }

    pub(super) fn finish(mut self) -> Self {
        if self.renumbered {
            return Self {
                renumbered: true,
                ..Self::default()
            };
        }
        merge(&mut self.vertices);
        merge(&mut self.triangles);
        self
    }
}

fn add(ranges: &mut Vec<Range<u32>>, more: impl IntoIterator<Item = Range<u32>>) {
    for range in more {
        match ranges.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => {
                // Merging before growing bounds the list even if nobody ever collects it.
                if ranges.len() >= 1024 && ranges.len() == ranges.capacity() {
                    merge(ranges);
                    ranges.reserve(ranges.len());
                }
                ranges.push(range);
            }
        }
    }
}

fn merge(ranges: &mut Vec<Range<u32>>) {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let joins = later.start <= earlier.end;
        if joins {
            earlier.end = earlier.end.max(later.end);
        }
        joins
    });
}
