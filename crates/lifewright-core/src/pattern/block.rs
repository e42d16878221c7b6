//! The leaves of a pattern: squares of 64×64 cells, as bit planes.

/// A block's side is `1 << BLOCK_LEVEL`.
pub(crate) const BLOCK_LEVEL: u32 = 6;

/// One bit of the state of 64×64 cells. Bit `x` of word `y` is the cell (x, y).
pub(crate) type Plane = [u64; 64];

/// 64×64 cells. Plane `i` holds bit `i` of their states, and a missing plane is all zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block {
    planes: Vec<Plane>,
}

impl Block {
    pub(crate) const EMPTY: &Self = &Self { planes: Vec::new() };

    pub(crate) fn from_planes(planes: Vec<Plane>) -> Self {
        Self { planes }
    }

    pub(crate) fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// The plane with this index, added if it is missing.
    #[inline]
    pub(crate) fn plane_mut(&mut self, index: usize) -> &mut Plane {
        if index >= self.planes.len() {
            self.planes.reserve_exact(index + 1 - self.planes.len());
            self.planes.resize(index + 1, [0; 64]);
        }
        &mut self.planes[index]
    }

    /// Row `y` of one plane.
    #[inline]
    pub(crate) fn word(&self, plane: usize, y: usize) -> u64 {
        self.planes.get(plane).map_or(0, |plane| plane[y])
    }

    /// The cells of row `y` whose state is not 0.
    #[inline]
    pub(crate) fn occupied(&self, y: usize) -> u64 {
        self.planes.iter().fold(0, |row, plane| row | plane[y])
    }

    #[inline]
    pub(crate) fn get(&self, x: usize, y: usize) -> u8 {
        self.planes.iter().rev().fold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
    }

    /// Gives `state` to the cells of row `y` that `mask` selects.
    #[inline]
    pub(crate) fn paint(&mut self, y: usize, mask: u64, state: u8) {
        for index in 0..self.planes.len().max(planes_for(state)) {
            let word = &mut self.plane_mut(index)[y];
            *word = if state >> index & 1 == 1 { *word | mask } else { *word & !mask };
        }
    }

    pub(crate) fn highest_state(&self) -> u8 {
        let mut candidates = [!0; 64];
        self.planes.iter().rev().fold(0, |state, plane| {
            let narrowed: Plane = std::array::from_fn(|y| candidates[y] & plane[y]);
            let found = narrowed != [0; 64];
            if found {
                candidates = narrowed;
            }
            state << 1 | u8::from(found)
        })
    }

    /// Drops the empty planes at the top, so that equal cells make equal blocks.
    pub(super) fn trim(&mut self) {
        while self.planes.pop_if(|plane| *plane == [0; 64]).is_some() {}
    }
}

/// How many planes it takes to hold `state`.
pub(crate) fn planes_for(state: u8) -> usize {
    (u8::BITS - state.leading_zeros()) as usize
}

/// A word whose lowest `count` bits are set, for `count` up to 64.
#[inline]
pub(crate) fn low_bits(count: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - count)
}

/// The indices of the set bits, from the lowest.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}
