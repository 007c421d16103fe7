//! A list whose copies share the chunks that neither has changed.

use std::ops::{Index, Range};
use std::sync::Arc;

const CHUNK_LENGTH: usize = 512;

#[derive(Clone, Debug)]
struct Chunk<T> {
    /// The index of its first item.
    start: usize,
    items: Arc<[T]>,
}

/// A list that is free to copy. Changing an item then copies a few hundred others, however long the list is.
///
/// ```
/// use shapewright::document::SharedList;
///
/// let before: SharedList<u32> = (0..100_000).collect();
/// let mut after = before.clone();
/// *after.get_mut(7) = 0;
/// assert_eq!((before[7], after[7]), (7, 0));
/// ```
#[derive(Debug)]
pub struct SharedList<T> {
    /// None is empty.
    chunks: Arc<[Chunk<T>]>,
}

impl<T> Clone for SharedList<T> {
    fn clone(&self) -> Self {
        Self {
            chunks: Arc::clone(&self.chunks),
        }
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self {
            chunks: Arc::default(),
        }
    }
}

impl<T> SharedList<T> {
    fn of_chunks(chunks: impl IntoIterator<Item = Arc<[T]>>) -> Self {
        let mut numbered = Vec::new();
        let mut start = 0;
        for items in chunks {
            let length = items.len();
            numbered.push(Chunk { start, items });
            start += length;
        }
        Self {
            chunks: numbered.into(),
        }
    }

    /// How many items there are.
    pub fn len(&self) -> usize {
        self.chunks
            .last()
            .map_or(0, |last| last.start + last.items.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The items in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.items.iter())
    }

    /// An item, unless the index is past the end.
    pub fn get(&self, index: usize) -> Option<&T> {
        let chunk = self.chunks.get(self.chunk_of(index))?;
        chunk.items.get(index - chunk.start)
    }

    fn chunk_of(&self, index: usize) -> usize {
        self.chunks
            .partition_point(|chunk| chunk.start <= index)
            .saturating_sub(1)
    }

    /// Whether one is a copy of the other, and neither has been changed since.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks) || (self.is_empty() && other.is_empty())
    }

    /// The indices and items of the chunks that `other` does not have in the same place.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a T)> {
        let chunks = if self.is_same(other) {
            &[]
        } else {
            &self.chunks[..]
        };
        let is_shared = |number: usize, chunk: &Chunk<T>| {
            let theirs = other.chunks.get(number);
            theirs.is_some_and(|theirs| {
                theirs.start == chunk.start && Arc::ptr_eq(&theirs.items, &chunk.items)
            })
        };
        let own = chunks
            .iter()
            .enumerate()
            .filter(move |&(number, chunk)| !is_shared(number, chunk));
        own.flat_map(|(_, chunk)| (chunk.start..).zip(chunk.items.iter()))
    }

    /// The memory that it takes and `other` does not share, without what the items themselves point to.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        if self.is_same(other) {
            return 0;
        }
        let theirs: rustc_hash::FxHashSet<*const T> = other
            .chunks
            .iter()
            .map(|chunk| chunk.items.as_ptr())
            .collect();
        let own = self
            .chunks
            .iter()
            .filter(|chunk| !theirs.contains(&chunk.items.as_ptr()));
        size_of_val(&*self.chunks) + own.map(|chunk| size_of_val(&*chunk.items)).sum::<usize>()
    }
}

impl<T: Clone> SharedList<T> {
    /// The items in one piece.
    pub fn to_vec(&self) -> Vec<T> {
        let mut all = Vec::with_capacity(self.len());
        for chunk in self.chunks.iter() {
            all.extend_from_slice(&chunk.items);
        }
        all
    }

    /// An item to be changed in this copy alone. Panics if the index is past the end.
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let number = self.chunk_of(index);
        let chunk = &mut Arc::make_mut(&mut self.chunks)[number];
        &mut Arc::make_mut(&mut chunk.items)[index - chunk.start]
    }

    /// Puts `items` in the place of a range.
    pub fn splice(&mut self, range: Range<usize>, items: impl IntoIterator<Item = T>) {
        let first = self.chunk_of(range.start);
        let end = self.chunks.len().min(self.chunk_of(range.end) + 1);
        let offset = self.chunks.get(first).map_or(0, |chunk| chunk.start);
        let mut middle: Vec<T> = self.chunks[first..end]
            .iter()
            .flat_map(|chunk| chunk.items.iter().cloned())
            .collect();
        middle.splice(range.start - offset..range.end - offset, items);
        // Even parts leave room for the next insertion.
        let length = middle
            .len()
            .div_ceil(middle.len().div_ceil(CHUNK_LENGTH).max(1))
            .max(1);
        let shared = |chunk: &Chunk<T>| Arc::clone(&chunk.items);
        let before = self.chunks[..first].iter().map(shared);
        let after = self.chunks[end..].iter().map(shared);
        *self = Self::of_chunks(
            before
                .chain(middle.chunks(length).map(Arc::from))
                .chain(after),
        );
    }

    /// A list of `items` that shares the chunks which this one has unchanged, at its start and at its end.
    pub(crate) fn changed_to(&self, items: &[T], is_equal: impl Fn(&T, &T) -> bool) -> Self {
        let are_equal = |own: &[T], new: &[T]| own.iter().zip(new).all(|(a, b)| is_equal(a, b));
        if items.len() != self.len() {
            let same = |(a, b): &(&T, &T)| is_equal(a, b);
            let head = self.iter().zip(items).take_while(same).count();
            let most = items.len().min(self.len()) - head;
            let tail = self
                .iter()
                .rev()
                .zip(items.iter().rev())
                .take(most)
                .take_while(same)
                .count();
            let mut list = self.clone();
            list.splice(
                head..self.len() - tail,
                items[head..items.len() - tail].iter().cloned(),
            );
            return list;
        }
        let mut list = self.clone();
        for (number, chunk) in self.chunks.iter().enumerate() {
            let new = &items[chunk.start..][..chunk.items.len()];
            if !are_equal(&chunk.items, new) {
                Arc::make_mut(&mut list.chunks)[number].items = new.into();
            }
        }
        list
    }
}

impl<T: Clone> From<&[T]> for SharedList<T> {
    fn from(items: &[T]) -> Self {
        Self::of_chunks(items.chunks(CHUNK_LENGTH).map(Arc::from))
    }
}

impl<T: Clone> From<Vec<T>> for SharedList<T> {
    fn from(items: Vec<T>) -> Self {
        items[..].into()
    }
}

impl<T: Clone> FromIterator<T> for SharedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: PartialEq> PartialEq for SharedList<T> {
    fn eq(&self, other: &Self) -> bool {
        // Only the chunks that they do not share can differ.
        self.len() == other.len()
            && self
                .unshared(other)
                .all(|(index, item)| *item == other[index])
    }
}

impl<T> Index<usize> for SharedList<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is within the list")
    }
}
