//! The generations that a run covers, and those that its log has a row for.

use lifewright_core::Int;

/// The log has rows for `origin`, for each `every` generations after it, and for `target`.
pub struct Span {
    pub origin: Int,
    pub every: Int,
    pub target: Int,
}

impl Span {
    /// The last generation up to `generation` that is a whole number of intervals from the origin.
    pub fn round_down(&self, generation: &Int) -> Int {
        let past_origin = generation - &self.origin;
        generation - past_origin.div_rem(&self.every).unwrap_or_default().1
    }

    /// The first generation after `generation` that has a row, or else the target.
    pub fn row_after(&self, generation: &Int) -> Int {
        (self.round_down(generation) + &self.every).min(self.target.clone())
    }

    /// The first generation from `generation` on that has a row.
    pub fn first_row(&self, generation: &Int) -> Int {
        if self.has_row(generation) { generation.clone() } else { self.row_after(generation) }
    }

    pub fn has_row(&self, generation: &Int) -> bool {
        *generation == self.target || *generation == self.round_down(generation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_count_from_the_origin_and_end_with_the_target() {
        let span = Span { origin: (-3).into(), every: 10.into(), target: 20.into() };
        assert_eq!([-3, 6, 7, 17].map(|at| span.row_after(&at.into())), [7, 7, 17, 20]);
        assert_eq!([-3, 0, 7, 20].map(|at| span.has_row(&at.into())), [true, false, true, true]);
    }
}
