//! Machine code in memory, and the one place that calls it.

use memmap2::{Mmap, MmapMut};

use super::circuit::{Arity, Circuit};
use super::x86::{Assembler, Function, Unit};
use crate::engine::kernel::logic::{Layout, Sweep};
use crate::engine::words::Words;

const LAYOUTS: [Layout; 3] = [Layout::Interleaved, Layout::Banded, Layout::Square];

#[derive(Debug)]
pub(super) struct Code {
    unit: Unit,
    memory: Mmap,
    /// Where the function for each of [`LAYOUTS`] starts.
    starts: [usize; 3],
    scratch_words: usize,
    /// Those of the circuit, and of the sum of a row.
    pub(super) gates: u32,
}

impl Code {
    /// `None` if the system gives no memory that can be executed.
    pub(super) fn new(circuit: &Circuit, unit: Unit) -> Option<Self> {
        let (circuit, mut assembler) = (circuit.clone().normalised(), Assembler::new(unit));
        let starts = LAYOUTS.map(|layout| assembler.sweep(&circuit, layout).expect("every step has an instruction"));
        let (bytes, scratch_bytes) = assembler.finish();
        let gates = circuit.gates.len() as u32 + if unit.arity() == Arity::Three { 2 } else { 5 };
        // The memory is first writable and then executable, and never both.
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(&bytes);
        Some(Self { unit, memory: memory.make_exec().ok()?, starts, scratch_words: scratch_bytes / 8, gates })
    }

    /// Runs one generation.
    #[expect(unsafe_code, reason = "the compiler cannot check code that is made at run time")]
    #[inline]
    pub(super) fn step(&self, sweep: Sweep, cells: &mut [u64], scratch: &mut Words) {
        let Sweep { layout, rows, pitch, columns, spacing } = sweep;
        if rows == 0 || columns == 0 {
            return;
        }
        let reach = sweep.last() + (2 * sweep.diagonal().0 + self.unit.bytes()) as u64;
        assert!(reach <= size_of_val(cells) as u64, "a sweep stays within its cells");
        scratch.grow_to(self.scratch_words);
        let (start, cells) = (self.memory[self.starts[layout as usize]..].as_ptr(), cells.as_mut_ptr().cast());
        // SAFETY: a `Function` starts there, and `Unit` proves that this machine has its instructions. It touches only
        // `reach` and `scratch_words`, which were both just checked, and it needs no alignment.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(start);
            function(cells, rows.into(), pitch.into(), columns.into(), spacing as usize, scratch.as_mut_ptr().cast());
        }
    }
}
