//! A tree over numbered boxes that may grow, which finds those near a place.

use super::Bounds;

const FANOUT: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    /// The numbers of the boxes, with neighbours together.
    order: Vec<u32>,
    /// Where each box is in that order.
    ranks: Vec<u32>,
    /// The boxes in that order, and then those around each few of the level before.
    levels: Vec<Vec<Bounds>>,
}

impl BoxTree {
    pub fn new(boxes: &[Bounds]) -> Self {
        let mut order: Vec<u32> = (0..boxes.len() as u32).collect();
        cluster(&mut order, boxes);
        let mut ranks = vec![0; boxes.len()];
        for (rank, &number) in (0..).zip(&order) {
            ranks[number as usize] = rank;
        }
        let around = |group: &[Bounds]| group.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let above = |level: &Vec<Bounds>| {
            (level.len() > 1).then(|| level.chunks(FANOUT).map(around).collect())
        };
        let leaves = order.iter().map(|&number| boxes[number as usize]).collect();
        Self {
            order,
            ranks,
            levels: std::iter::successors(Some(leaves), above).collect(),
        }
    }

    pub fn get(&self, number: u32) -> Bounds {
        self.levels[0][self.ranks[number as usize] as usize]
    }

    /// Makes a box hold `more` as well.
    pub fn grow(&mut self, number: u32, more: Bounds) {
        let mut node = self.ranks[number as usize] as usize;
        for level in &mut self.levels {
            level[node] = level[node].union(more);
            node /= FANOUT;
        }
    }

    /// The numbers of the boxes that meet `area`.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = u32> {
        let mut rank = 0;
        std::iter::from_fn(move || {
            while rank < self.order.len() {
                // The largest node that starts here and misses the area says how many boxes to skip.
                let starting_here = (rank.trailing_zeros() / FANOUT.ilog2()) as usize + 1;
                let misses = |&height: &usize| {
                    !self.levels[height][rank / FANOUT.pow(height as u32)].meets(area)
                };
                let missed = (0..starting_here.min(self.levels.len())).rev().find(misses);
                rank += FANOUT.pow(missed.unwrap_or(0) as u32);
                if missed.is_none() {
                    return Some(self.order[rank - 1]);
                }
            }
            None
        })
    }
}

/// Halves the boxes again and again across the longer side of their centres, where the tree's nodes part.
fn cluster(numbers: &mut [u32], boxes: &[Bounds]) {
    if numbers.len() <= FANOUT {
        return;
    }
    let center = |number: u32| boxes[number as usize].center();
    let spread = Bounds::of(numbers.iter().map(|&number| center(number))).size();
    let along = |number: u32| {
        if spread.x > spread.y {
            center(number).x
        } else {
            center(number).y
        }
    };
    let middle = numbers.len().next_power_of_two() / 2;
    numbers.select_nth_unstable_by(middle, |&a, &b| along(a).total_cmp(&along(b)));
    let (first, second) = numbers.split_at_mut(middle);
    cluster(first, boxes);
    cluster(second, boxes);
}
