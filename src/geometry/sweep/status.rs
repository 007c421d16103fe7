//! The open regions from bottom to top, kept in blocks so that adding and removing one moves little memory.

const BLOCK: usize = 64;

#[derive(Clone, Copy)]
struct Block {
    len: usize,
    regions: [u32; BLOCK],
}

/// A gap in the order, found by [`Status::search`] and good until the next change.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    rank: usize,
    offset: usize,
}

#[derive(Default)]
pub(super) struct Status {
    blocks: Vec<Block>,
    /// The blocks that hold any region, in order.
    order: Vec<u32>,
    spare: Vec<u32>,
    block_of: Vec<u32>,
}

impl Status {
    /// The last region for which `is_below` holds, and the gap after it.
    #[inline]
    pub fn search(&self, mut is_below: impl FnMut(u32) -> bool) -> (Option<u32>, Slot) {
        let Some(later) = self.order.get(1..) else {
            return (None, Slot::default());
        };
        let rank = count_while(later, |block| {
            is_below(self.blocks[block as usize].regions[0])
        });
        let block = &self.blocks[self.order[rank] as usize];
        let known = usize::from(rank > 0);
        let offset = known + count_while(&block.regions[known..block.len], is_below);
        (
            offset.checked_sub(1).map(|last| block.regions[last]),
            Slot { rank, offset },
        )
    }

    pub fn first(&self) -> Option<u32> {
        self.order
            .first()
            .map(|&block| self.blocks[block as usize].regions[0])
    }

    #[inline]
    pub fn insert(&mut self, Slot { rank, offset }: Slot, region: u32) {
        if self.order.is_empty() {
            self.add_block(0);
        }
        if self.block_of.len() <= region as usize {
            self.block_of.resize(region as usize + 1, 0);
        }
        let id = self.order[rank];
        self.block_of[region as usize] = id;
        let block = &mut self.blocks[id as usize];
        block.regions.copy_within(offset..block.len, offset + 1);
        block.regions[offset] = region;
        block.len += 1;
        if block.len == BLOCK {
            block.len = BLOCK / 2;
            let full = block.regions;
            let upper = self.add_block(rank + 1);
            let block = &mut self.blocks[upper as usize];
            block.regions[..BLOCK / 2].copy_from_slice(&full[BLOCK / 2..]);
            block.len = BLOCK / 2;
            for &moved in &full[BLOCK / 2..] {
                self.block_of[moved as usize] = upper;
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, region: u32) {
        let id = self.block_of[region as usize];
        let block = &mut self.blocks[id as usize];
        let offset = block
            .regions
            .iter()
            .take_while(|&&other| other != region)
            .count();
        block.regions.copy_within(offset + 1..block.len, offset);
        block.len -= 1;
        if block.len == 0 {
            let rank = self.order.iter().take_while(|&&other| other != id).count();
            self.spare.push(self.order.remove(rank));
        }
    }

    fn add_block(&mut self, rank: usize) -> u32 {
        let id = self.spare.pop().unwrap_or_else(|| {
            self.blocks.push(Block {
                len: 0,
                regions: [0; BLOCK],
            });
            self.blocks.len() as u32 - 1
        });
        self.order.insert(rank, id);
        id
    }
}

/// Binary search that, unlike `partition_point`, promises to have tested the items on both sides of its answer.
/// That matters because crossed chains leave the items out of order until the sweep notices.
#[inline(always)]
fn count_while(items: &[u32], mut holds: impl FnMut(u32) -> bool) -> usize {
    let mut low = 0;
    let mut high = items.len();
    while low < high {
        let middle = (low + high) / 2;
        if holds(items[middle]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}
