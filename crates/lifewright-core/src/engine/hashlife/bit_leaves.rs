//! Leaves of 32×32 cells. Four make the kernel's square, which one call carries through 16 generations.

use fearless_simd::{Simd, dispatch};

use super::BATCH;
use super::table::{BYTES_PER_ENTRY, Id, Table, append, mix};
use crate::engine::kernel::{Kernel, Stepper, lanes, load, store};
use crate::engine::words::{Words, prefetch};
use crate::pattern::Block;

/// One plane of a leaf. Word y holds row y in its low half and row y + 16 in its high half,
/// so that joining and cutting leaves moves nothing between the lanes of a vector.
type Rows = [u64; 16];

const LOW: u64 = u32::MAX as u64;

#[derive(Debug)]
pub(super) struct BitLeaves {
    stepper: Stepper,
    planes: usize,
    /// The planes of every leaf.
    rows: Vec<Rows>,
    table: Table,
    squares: Words,
    /// The leaves that are being made.
    new_leaves: Vec<Rows>,
}

impl BitLeaves {
    pub(super) fn new(kernel: &Kernel) -> Self {
        let planes = kernel.planes();
        Self {
            stepper: Stepper::new(kernel),
            planes,
            rows: vec![[0; 16]; planes],
            table: Table::with_room_for(0),
            squares: Words::zeroed(BATCH * planes * 64),
            new_leaves: vec![[0; 16]; BATCH * planes],
        }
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

    fn planes_of(&self, leaf: Id) -> &[Rows] {
        &self.rows[leaf as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, leaf: Id) {
        let words = self.rows.as_ptr().wrapping_add(leaf as usize * self.planes).cast::<u64>();
        [0, 8, 15].into_iter().for_each(|word| prefetch(words.wrapping_add(word)));
    }

    /// Takes at most [`BATCH`] squares.
    pub(super) fn evolve(&mut self, quads: &[[Id; 4]], generations: u32, odd: bool, centres: &mut Vec<Id>) {
        dispatch!(self.stepper.kernel.level(), simd => self.evolve_with(simd, quads, generations, odd, centres));
    }

    #[inline(always)]
    fn evolve_with<S: Simd>(&mut self, simd: S, quads: &[[Id; 4]], generations: u32, odd: bool, centres: &mut Vec<Id>) {
        let planes = self.planes;
        let squares = &mut self.squares.as_chunks_mut::<64>().0[..quads.len() * planes];
        for (quad, square) in quads.iter().zip(squares.chunks_exact_mut(planes)) {
            for (plane, rows) in square.iter_mut().enumerate() {
                for half in 0..2 {
                    let of = |side: usize| &self.rows[quad[2 * half + side] as usize * planes + plane];
                    for index in 0..16 / lanes::<S>() {
                        let at = index * lanes::<S>();
                        let (west, east) = (load(simd, of(0), at), load(simd, of(1), at));
                        store::<S>(west & LOW | east << 32, rows, 32 * half + at);
                        store::<S>(west >> 32 | east & !LOW, rows, 32 * half + 16 + at);
                    }
                }
            }
        }
        self.stepper.evolve_squares(squares, generations, odd);
        let centre = 16 - generations.min(16);
        for (leaf, rows) in self.new_leaves.iter_mut().zip(&*squares) {
            for index in 0..16 / lanes::<S>() {
                let at = index * lanes::<S>();
                let (upper, lower) =
                    (load(simd, rows, centre as usize + at), load(simd, rows, centre as usize + 16 + at));
                store::<S>(upper >> centre & LOW | lower >> centre << 32, leaf, at);
            }
        }
        let mut hashes = [0; BATCH];
        for (slot, rows) in hashes.iter_mut().zip(self.new_leaves.chunks_exact(planes)).take(quads.len()) {
            *slot = hash(rows);
            self.table.prefetch(*slot);
        }
        hashes[..quads.len()].iter().for_each(|&hash| self.prefetch(self.table.guess(hash)));
        for (index, &hash) in hashes[..quads.len()].iter().enumerate() {
            centres.push(self.intern(index, hash));
        }
    }

    pub(super) fn centre(&mut self, quad: [Id; 4]) -> Id {
        for plane in 0..self.planes {
            let [nw, ne, sw, se] = quad.map(|leaf| &self.rows[leaf as usize * self.planes + plane]);
            let middle = |west: u64, east: u64| (west & LOW) >> 16 | (east & 0xFFFF) << 16;
            self.new_leaves[plane] =
                std::array::from_fn(|y| middle(nw[y] >> 32, ne[y] >> 32) | middle(sw[y], se[y]) << 32);
        }
        self.intern(0, hash(&self.new_leaves[..self.planes]))
    }

    /// The stored leaf that equals the new one at `index`.
    #[inline(always)]
    fn intern(&mut self, index: usize, hash: u32) -> Id {
        let (new, planes) = (self.len() as Id, self.planes);
        let rows = &self.new_leaves[index * planes..][..planes];
        let equals = |leaf: Id| {
            let pairs = self.rows[leaf as usize * planes..].iter().zip(rows);
            pairs.fold(0, |difference, (a, b)| (0..16).fold(difference, |difference, y| difference | (a[y] ^ b[y])))
                == 0
        };
        if equals(0) {
            return 0;
        }
        let leaf = self.table.find_or_add(hash, new, equals);
        if leaf == new {
            append(&mut self.rows, rows);
        }
        leaf
    }

    pub(super) fn read(&mut self, block: &Block, x: usize, y: usize) -> Id {
        for (plane, rows) in self.new_leaves[..self.planes].iter_mut().enumerate() {
            *rows = std::array::from_fn(|row| {
                block.word(plane, y + row) >> x & LOW | block.word(plane, y + row + 16) >> x << 32
            });
        }
        self.intern(0, hash(&self.new_leaves[..self.planes]))
    }

    pub(super) fn write(&self, leaf: Id, block: &mut Block, x: usize, y: usize) {
        for (plane, words) in self.planes_of(leaf).iter().enumerate() {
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
