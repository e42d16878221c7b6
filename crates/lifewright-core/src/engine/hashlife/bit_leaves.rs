//! Leaves of 32×32 cells. Four make the kernel's square, which one call carries through 16 generations.

use fearless_simd::{Simd, dispatch};

use super::table::{BYTES_PER_ENTRY, Id, Table, append, mix};
use crate::engine::kernel::{Kernel, lanes, load, store};
use crate::engine::words::Words;
use crate::pattern::Block;

/// One plane of a leaf. Word y holds row y in its low half and row y + 16 in its high half,
/// so that joining and cutting leaves moves nothing between the lanes of a vector.
type Rows = [u64; 16];

const LOW: u64 = u32::MAX as u64;

#[derive(Debug)]
pub(super) struct BitLeaves {
    kernel: Kernel,
    planes: usize,
    /// The planes of every leaf.
    rows: Vec<Rows>,
    table: Table,
    square: Words,
    /// The leaf that is being made.
    draft: Vec<Rows>,
}

impl BitLeaves {
    pub(super) fn new(kernel: &Kernel) -> Self {
        let planes = kernel.planes();
        let (rows, table, square) = (vec![[0; 16]; planes], Table::with_room_for(0), Words::zeroed(planes * 64));
        Self { kernel: kernel.clone(), planes, draft: rows.clone(), rows, table, square }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len() / self.planes
    }

    pub(super) fn bytes_each(&self) -> usize {
        self.planes * size_of::<Rows>() + BYTES_PER_ENTRY
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * self.bytes_each()
    }

    pub(super) fn evolve(&mut self, quadrants: [Id; 4], generations: u32, odd: bool) -> Id {
        dispatch!(self.kernel.level(), simd => self.evolve_with(simd, quadrants, generations, odd))
    }

    #[inline(always)]
    fn evolve_with<S: Simd>(&mut self, simd: S, quadrants: [Id; 4], generations: u32, odd: bool) -> Id {
        let square = self.square.as_chunks_mut::<64>().0;
        for (plane, rows) in square.iter_mut().enumerate() {
            for half in 0..2 {
                let of = |side: usize| &self.rows[quadrants[2 * half + side] as usize * self.planes + plane];
                for index in 0..16 / lanes::<S>() {
                    let at = index * lanes::<S>();
                    let (west, east) = (load(simd, of(0), at), load(simd, of(1), at));
                    store::<S>(west & LOW | east << 32, rows, 32 * half + at);
                    store::<S>(west >> 32 | east & !LOW, rows, 32 * half + 16 + at);
                }
            }
        }
        self.kernel.evolve_square(square, generations, odd);
        let centre = 16 - generations.min(16);
        for (draft, rows) in self.draft.iter_mut().zip(&*square) {
            for index in 0..16 / lanes::<S>() {
                let at = index * lanes::<S>();
                let (upper, lower) =
                    (load(simd, rows, centre as usize + at), load(simd, rows, centre as usize + 16 + at));
                store::<S>(upper >> centre & LOW | lower >> centre << 32, draft, at);
            }
        }
        self.intern_draft()
    }

    #[inline(always)]
    fn intern_draft(&mut self) -> Id {
        if self.draft.as_flattened().iter().fold(0, |any, word| any | word) == 0 {
            return 0;
        }
        let (new, planes) = (self.len() as Id, self.planes);
        let same = |leaf: Id| {
            let words = self.rows[leaf as usize * planes..][..planes].as_flattened();
            words.iter().zip(self.draft.as_flattened()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
        };
        let leaf = self.table.find_or_add(hash(&self.draft), new, same);
        if leaf == new {
            append(&mut self.rows, &self.draft);
        }
        leaf
    }

    pub(super) fn read(&mut self, block: &Block, x: usize, y: usize) -> Id {
        for (plane, draft) in self.draft.iter_mut().enumerate() {
            *draft = std::array::from_fn(|row| {
                block.word(plane, y + row) >> x & LOW | block.word(plane, y + row + 16) >> x << 32
            });
        }
        self.intern_draft()
    }

    pub(super) fn write(&self, leaf: Id, block: &mut Block, x: usize, y: usize) {
        for (plane, words) in self.rows[leaf as usize * self.planes..][..self.planes].iter().enumerate() {
            let rows = &mut block.plane_mut(plane)[y..y + 32];
            for (row, word) in words.iter().enumerate() {
                rows[row] |= (word & LOW) << x;
                rows[row + 16] |= word >> 32 << x;
            }
        }
    }

    /// Keeps the leaves whose entry in `renumbered` is not 0, and writes their new ids there.
    pub(super) fn retain(&mut self, renumbered: &mut [Id]) {
        self.table = Table::with_room_for(0);
        self.table = Table::with_room_for(renumbered.iter().filter(|&&mark| mark != 0).count());
        let mut len = 1;
        for (leaf, id) in renumbered.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
            self.rows.copy_within(leaf * self.planes..(leaf + 1) * self.planes, len * self.planes);
            *id = self.table.find_or_add(hash(&self.rows[len * self.planes..][..self.planes]), len as Id, |_| false);
            len += 1;
        }
        self.rows.truncate(len * self.planes);
        self.rows.shrink_to_fit();
    }
}

#[inline(always)]
fn hash(planes: &[Rows]) -> u32 {
    let hash = planes.iter().fold(0, |hash: u64, rows| {
        let pairs = rows.as_chunks::<2>().0.iter().zip(0u64..);
        let salted = pairs.map(|([a, b], index)| mix(a ^ index.wrapping_mul(0x9E37_79B9_7F4A_7C15), b ^ index));
        salted.fold(hash.rotate_left(7), u64::wrapping_add)
    });
    (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}
