//! How two patterns differ, and how they best lie over each other.

use rustc_hash::FxHashMap;

use super::Pattern;
use crate::Int;

/// Up to this population, shifts are also sought by pairing cells.
const MOST_PAIRED: u32 = 2000;
/// So many cells of one pattern are each paired with all of the other's.
const SAMPLE: usize = 24;

impl Pattern {
    /// The cells whose state is another in `other`, where that may be 0.
    #[must_use]
    pub fn unlike(&self, other: &Self) -> Self {
        if self.highest_state().max(other.highest_state()) <= 1 {
            return self - other;
        }
        let unlike =
            (1..=self.highest_state()).map(|state| &self.cells_in(state, state) - &other.cells_in(state, state));
        unlike.fold(Self::empty(), |all, cells| &all | &cells)
    }

    /// The number of places at which the two differ.
    pub(crate) fn distance(&self, other: &Self) -> Int {
        self.unlike(other).population() + (other - self).population()
    }

    /// A shift (dx, dy) that lays `other` over this pattern with few differences, and with none if that can be.
    /// It is (0, 0) unless another is better.
    ///
    /// ```
    /// use lifewright_core::library;
    ///
    /// let gun = library::find("Gosper glider gun")?.pattern().clone();
    /// let damaged = gun.with_cell(-9, -9, 1).with_cell(50, 50, 1).translate(7, 3);
    /// assert_eq!(gun.best_shift(&damaged), ((-7).into(), (-3).into()));
    /// # Ok::<(), lifewright_core::library::UnknownPattern>(())
    /// ```
    pub fn best_shift(&self, other: &Self) -> (Int, Int) {
        let Some((ours, theirs)) = self.bounds().zip(other.bounds()) else { return Default::default() };
        let (across, down) = (
            [ours.x() - theirs.x(), ours.right() - theirs.right()],
            [ours.y() - theirs.y(), ours.bottom() - theirs.bottom()],
        );
        let mut shifts = vec![Default::default()];
        shifts.extend(across.iter().flat_map(|dx| down.iter().map(move |dy| (dx.clone(), dy.clone()))));
        shifts.extend(self.commonest_shifts(other).into_iter().map(|(dx, dy)| (&across[0] + dx, &down[0] + dy)));
        let distinct =
            shifts.iter().enumerate().filter(|(at, shift)| !shifts[..*at].contains(shift)).map(|(_, shift)| shift);
        distinct.min_by_key(|(dx, dy)| self.distance(&other.translate(dx, dy))).cloned().unwrap_or_default()
    }

    /// With both at the origin, the few shifts that bring most cells of `other` onto cells of this one.
    fn commonest_shifts(&self, other: &Self) -> Vec<(i64, i64)> {
        if self.population().max(other.population()) > MOST_PAIRED {
            return Vec::new();
        }
        let [ours, theirs] = [self, other].map(|pattern| {
            pattern.at_origin().cells().filter_map(|cell| cell.x.to_i64().zip(cell.y.to_i64())).collect::<Vec<_>>()
        });
        let mut votes: FxHashMap<(i64, i64), u32> = FxHashMap::default();
        for &(x, y) in theirs.iter().step_by(theirs.len().div_ceil(SAMPLE).max(1)) {
            ours.iter().for_each(|to| *votes.entry((to.0 - x, to.1 - y)).or_default() += 1);
        }
        let mut votes: Vec<_> = votes.into_iter().map(|(shift, count)| (std::cmp::Reverse(count), shift)).collect();
        votes.sort_unstable();
        votes.into_iter().take(4).map(|(_, shift)| shift).collect()
    }
}
