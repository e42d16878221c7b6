//! The hash table that finds a node or a leaf from its contents.

use crate::engine::words::{prefer_huge_pages, prefetch};

/// The number of a node or of a leaf. The empty one is 0, at every level.
pub(super) type Id = u32;

/// Open addressing with linear probing. A slot holds a hash above an id, so a probe seldom looks at a wrong
/// node and growing looks at none. A hash's top bits pick its slot.
#[derive(Debug)]
pub(super) struct Table {
    slots: Vec<u64>,
    len: usize,
}

impl Table {
    pub(super) fn with_room_for(len: usize) -> Self {
        let slots = vec![0; (len * 2).max(256)];
        prefer_huge_pages(&slots);
        Self { slots, len: 0 }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// Starts to fetch the slot where a search for `hash` begins.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(self.home(hash)));
    }

    /// The id that a search for `hash` is likely to find, or else 0.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> Id {
        let slots = &self.slots[self.home(hash)..];
        let id = |slot: u64| if (slot >> 32) as u32 == hash { slot as Id } else { 0 };
        id(slots[0]) | id(slots.get(1).copied().unwrap_or(0))
    }

    /// The id with this hash that `matches`. If there is none, `new` is entered and returned.
    #[inline(always)]
    pub(super) fn find_or_add(&mut self, hash: u32, new: Id, matches: impl Fn(Id) -> bool) -> Id {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                self.slots[at] = u64::from(hash) << 32 | u64::from(new);
                self.len += 1;
                if self.len * 8 > self.slots.len() * 5 {
                    self.grow();
                }
                return new;
            }
            if (slot >> 32) as u32 == hash && matches(slot as Id) {
                return slot as Id;
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room_for(self.slots.len()));
        self.len = old.len;
        for slot in old.slots.into_iter().filter(|&slot| slot != 0) {
            let mut at = self.home((slot >> 32) as u32);
            while self.slots[at] != 0 {
                at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
            }
            self.slots[at] = slot;
        }
    }
}

/// The most that a table spends on an entry, just after it has grown.
pub(super) const BYTES_PER_ENTRY: usize = 26;

/// Mixes two words so that every bit of each reaches the top of the result.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x9319_8A2E_8370_7345);
    product as u64 ^ (product >> 64) as u64
}

/// Appends to an arena, which grows on huge pages and by halves: address space may be limited too.
#[inline(always)]
pub(super) fn append<T: Copy>(arena: &mut Vec<T>, items: &[T]) {
    #[cold]
    fn grow<T>(arena: &mut Vec<T>) {
        arena.reserve_exact((arena.len() / 2).max(1024));
        prefer_huge_pages(arena);
    }
    if arena.capacity() - arena.len() < items.len() {
        grow(arena);
    }
    arena.extend_from_slice(items);
}
