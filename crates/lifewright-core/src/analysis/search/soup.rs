//! Catagolue's soups.

use sha2::{Digest, Sha256};

use crate::Pattern;
use crate::pattern::set_bits;

/// The soup of this number in the search with this seed: Catagolue's 16×16 soup without symmetry (C1),
/// with its top-left cell at (0, 0).
///
/// ```
/// let soup = lifewright_core::analysis::soup("abc", 0);
/// assert_eq!(soup.bounds(), Some(lifewright_core::Rect::new(0, 0, 16, 16)));
/// ```
pub fn soup(seed: &str, number: u64) -> Pattern {
    pattern(rows(seed, number))
}

pub(super) fn pattern(rows: [u16; 16]) -> Pattern {
    let rows = rows.into_iter().zip(0..);
    Pattern::from_cells(rows.flat_map(|(row, y)| set_bits(row.into()).map(move |x| (x as i64, y))))
}

/// Bit `x` of row `y` is the cell (x, y).
pub(super) fn rows(seed: &str, number: u64) -> [u16; 16] {
    let hash = Sha256::new().chain_update(seed).chain_update(number.to_string()).finalize();
    std::array::from_fn(|y| u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits())
}
