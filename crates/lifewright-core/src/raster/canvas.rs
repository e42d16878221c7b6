//! Filling a grid of samples from a pattern's tree.
//!
//! The walk skips what is empty or out of view, and stops at a node as small as a sample, whose weight gives the
//! density. Below the size of a block it counts bits, a word at a time. A node that is met again is copied from
//! where it was first drawn, which is what makes a pattern built of repeated parts cheap.

use rustc_hash::FxHashMap;

use crate::pattern::{BLOCK_LEVEL, Block, Node, Plane, low_bits};

/// `LOW_HALVES[n]` selects every other run of 2^n bits.
const LOW_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Fewer samples on a side than this are quicker to draw than to look up.
const LEAST_COPIED: isize = 4;

pub(super) struct Canvas {
    width: isize,
    height: isize,
    level: u32,
    samples: Vec<u8>,
    /// The share of a sample that one cell is, as a square root and on a scale to 255.
    cell_share: f64,
    /// The sample for each count of cells, where samples are smaller than a block.
    densities: [u8; 32 * 32 + 1],
    /// Where each node that is wholly in view was drawn.
    drawn: FxHashMap<usize, usize>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize, level: u32) -> Self {
        let cell_share = 255.0 / f64::from(level).exp2();
        Self {
            width: width as isize,
            height: height as isize,
            level,
            samples: vec![0; width * height],
            cell_share,
            densities: std::array::from_fn(|count| density(count as f64, cell_share)),
            drawn: FxHashMap::default(),
        }
    }

    pub(super) fn into_samples(self) -> Vec<u8> {
        self.samples
    }

    /// Draws a node of this level whose top-left sample is (`x`, `y`). It must outlive the drawing of all others.
    pub(super) fn draw(&mut self, node: &Node, level: u32, x: isize, y: isize) {
        let side = 1 << (level - self.level);
        if node.is_empty() || x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if side == 1 {
            self.samples[(y * self.width + x) as usize] = density(node.weight(), self.cell_share);
            return;
        }
        if side >= LEAST_COPIED && x >= 0 && y >= 0 && x + side <= self.width && y + side <= self.height {
            let here = (y * self.width + x) as usize;
            let first = *self.drawn.entry(node.address()).or_insert(here);
            if first != here {
                return self.copy_square(first, here, side as usize);
            }
        }
        if level > BLOCK_LEVEL {
            for (at, child) in (0..).zip(node.children()) {
                self.draw(child, level - 1, x + at % 2 * side / 2, y + at / 2 * side / 2);
            }
            return;
        }
        match self.level {
            0 => self.draw_states(node.block(), x, y),
            1 => self.draw_densities::<1>(node.block(), x, y),
            2 => self.draw_densities::<2>(node.block(), x, y),
            3 => self.draw_densities::<3>(node.block(), x, y),
            4 => self.draw_densities::<4>(node.block(), x, y),
            _ => self.draw_densities::<5>(node.block(), x, y),
        }
    }

    fn copy_square(&mut self, from: usize, to: usize, side: usize) {
        for row in (0..side).map(|row| row * self.width as usize) {
            self.samples.copy_within(from + row..from + row + side, to + row);
        }
    }

    fn draw_states(&mut self, block: &Block, x: isize, y: isize) {
        for row in (0..64).filter(|&row| block.occupied(row) != 0) {
            let mut states = [0; 8];
            for (index, plane) in block.planes().iter().enumerate() {
                for (eight, bits) in states.iter_mut().zip(plane[row].to_le_bytes()) {
                    *eight |= bit_to_each_byte(bits) << index;
                }
            }
            self.put_row(states.map(u64::to_le_bytes).as_flattened(), x, y + row as isize);
        }
    }

    fn draw_densities<const LEVEL: usize>(&mut self, block: &Block, x: isize, y: isize) {
        let merged: Plane;
        let occupied = match block.planes() {
            [only] => only,
            _ => {
                merged = std::array::from_fn(|row| block.occupied(row));
                &merged
            }
        };
        let side = 1 << LEVEL;
        for (band, rows) in (0..).zip(occupied.chunks_exact(side)) {
            // Even and odd samples are summed apart, so that each sum has room to grow into its neighbour's bits.
            let (mut even, mut odd) = (0, 0);
            for &row in rows {
                let counts = count_in_runs::<LEVEL>(row);
                even += counts & LOW_HALVES[LEVEL];
                odd += counts >> side & LOW_HALVES[LEVEL];
            }
            if even | odd == 0 {
                continue;
            }
            let mut samples = [0; 32];
            for pair in 0..32 / side {
                let count = |sums: u64| (sums >> (pair * 2 * side) & low_bits(2 * side as u32)) as usize;
                samples[2 * pair] = self.densities[count(even)];
                samples[2 * pair + 1] = self.densities[count(odd)];
            }
            self.put_row(&samples[..64 / side], x, y + band);
        }
    }

    /// Writes as much of a row as is in view.
    #[inline]
    fn put_row(&mut self, samples: &[u8], x: isize, y: isize) {
        if (0..self.height).contains(&y) {
            let (start, end, row) = (x.max(0), self.width.min(x + samples.len() as isize), y * self.width);
            self.samples[(row + start) as usize..(row + end) as usize]
                .copy_from_slice(&samples[(start - x) as usize..(end - x) as usize]);
        }
    }
}

fn density(cells: f64, cell_share: f64) -> u8 {
    (cells.sqrt() * cell_share).ceil() as u8
}

/// Byte `i` of the result is bit `i` of `bits`.
#[inline]
fn bit_to_each_byte(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

/// Replaces each run of 2^`LEVEL` bits with the number of ones in it.
#[inline]
fn count_in_runs<const LEVEL: usize>(word: u64) -> u64 {
    (0..LEVEL).fold(word, |sums, step| (sums & LOW_HALVES[step]) + (sums >> (1 << step) & LOW_HALVES[step]))
}
