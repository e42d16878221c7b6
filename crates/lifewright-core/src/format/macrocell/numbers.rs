//! Gives each distinct node a number, from 1, in the order in which they are met.
//!
//! In a soup nearly every node is new, and the time goes on cache misses in these tables.

use rustc_hash::FxHashMap;

/// A node's number, and whether it has only now been given one.
pub(super) type Numbered = (u32, bool);

pub(super) struct Numbers {
    /// The key is in halves, so that an entry has 12 bytes and not 16.
    leaves: FxHashMap<[u32; 2], u32>,
    /// For each node, where in `firsts` is the first branch whose newest child it is. A branch comes soon after its
    /// newest child, so these two lists are in the cache, and most branches need no other table.
    first_parent: Vec<u32>,
    firsts: Vec<([u32; 4], u32)>,
    /// The other branches. Children imply their parent's level.
    branches: FxHashMap<[u32; 4], u32>,
}

const NONE: u32 = u32::MAX;

impl Numbers {
    pub(super) fn new(expected_leaves: usize) -> Self {
        let leaves = FxHashMap::with_capacity_and_hasher(expected_leaves, Default::default());
        Self { leaves, first_parent: vec![NONE], firsts: Vec::new(), branches: FxHashMap::default() }
    }

    /// Looks the leaves up ahead of time, so that their cache misses overlap.
    pub(super) fn warm(&self, leaves: &[u64]) {
        std::hint::black_box(leaves.iter().filter(|&&cells| self.leaves.contains_key(&halves(cells))).count());
    }

    #[inline]
    pub(super) fn leaf(&mut self, cells: u64) -> Numbered {
        let number = *self.leaves.entry(halves(cells)).or_insert(self.first_parent.len() as u32);
        self.note(number)
    }

    #[inline]
    pub(super) fn branch(&mut self, children: [u32; 4]) -> Numbered {
        let next = self.first_parent.len() as u32;
        let first = &mut self.first_parent[children.into_iter().fold(0, u32::max) as usize];
        let number = match self.firsts.get(*first as usize) {
            Some(&(known, number)) if known == children => number,
            Some(_) => *self.branches.entry(children).or_insert(next),
            None => {
                *first = self.firsts.len() as u32;
                self.firsts.push((children, next));
                next
            }
        };
        self.note(number)
    }

    #[inline]
    fn note(&mut self, number: u32) -> Numbered {
        let is_new = number as usize == self.first_parent.len();
        if is_new {
            self.first_parent.push(NONE);
        }
        (number, is_new)
    }
}

fn halves(cells: u64) -> [u32; 2] {
    [cells as u32, (cells >> 32) as u32]
}
