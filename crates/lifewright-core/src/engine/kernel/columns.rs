//! Adjacent columns of words, with a band of rows in each lane.

use fearless_simd::{Simd, dispatch};

use super::sweep::{Column, drift};
use super::{Kernel, ageing};

impl Kernel {
    /// The planes that a column has: with many states, one more in front that marks the cells in state 1.
    pub(in crate::engine) fn column_planes(&self) -> usize {
        self.planes() + usize::from(self.states > 2)
    }

    /// Fills in the front plane of a column whose states have been set.
    pub(in crate::engine) fn prepare_column(&self, column: &mut [u64]) {
        if self.states > 2 {
            let (alive, planes) = column.split_at_mut(column.len() / self.column_planes());
            ageing::find_alive(alive, planes);
        }
    }

    /// Runs adjacent columns of `len` words for one generation. Each plane is a [`Column`].
    pub(in crate::engine) fn step_columns(&mut self, columns: &mut [u64], len: usize, odd: bool) {
        dispatch!(self.level, simd => self.any_columns(simd, columns, len, odd));
    }

    /// The last column is only read.
    #[inline(always)]
    fn any_columns<S: Simd>(&mut self, simd: S, mut columns: &mut [u64], len: usize, odd: bool) {
        let plane_len = len / self.column_planes();
        while columns.len() > len {
            let (column, east) = columns.split_at_mut(len);
            let (alive, planes) = column.split_at_mut(plane_len);
            self.logic(odd).apply(simd, Column::new(simd, alive, &east[..plane_len]));
            if !planes.is_empty() {
                for (plane, east) in planes.chunks_exact_mut(plane_len).zip(east[plane_len..].chunks_exact(plane_len)) {
                    drift(Column::new(simd, plane, east));
                }
                ageing::age(simd, self.states, alive, planes);
            }
            columns = east;
        }
    }
}
