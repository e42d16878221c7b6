//! Assembles a sweep for AVX2 or AVX-512.

use fearless_simd::Level;
use iced_x86::Register::{self as Named, R8, R9, R10, RAX, RCX, RDI, RDX, RSI};
use iced_x86::{Code, Encoder, IcedError, Instruction, MemoryOperand};

use super::body::Body;
use super::circuit::{Arity, Circuit, Gate, LINES};
use super::registers::allocate;
use super::steps::{Binary, Place, Register, Step};
use crate::engine::kernel::logic::{Layout, Sweep};

/// A vector unit that this machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    is_avx512: bool,
}

impl Unit {
    pub(super) fn of(level: Level) -> Option<Self> {
        level.as_avx2().map(|_| Self { is_avx512: level.as_avx512().is_some() })
    }

    pub(super) fn arity(self) -> Arity {
        self.either(Arity::Two, Arity::Three)
    }

    /// In a vector.
    pub(super) fn bytes(self) -> usize {
        self.either(32, 64)
    }

    fn either<T>(self, avx2: T, avx512: T) -> T {
        if self.is_avx512 { avx512 } else { avx2 }
    }
}

/// What [`Assembler::sweep`] makes. All sizes are in bytes, and `rows` and `columns` are not 0.
pub(super) type Function = unsafe extern "sysv64" fn(
    cells: *mut u8,
    rows: usize,
    pitch: usize,
    columns: usize,
    spacing: usize,
    scratch: *mut u8,
);

/// The arguments, in that order.
const COLUMN: Named = RDI;
const ROWS: Named = RSI;
const PITCH: Named = RDX;
const COLUMNS_LEFT: Named = RCX;
const SPACING: Named = R8;
const SCRATCH: Named = R9;
/// Where the next vector is stored.
const ROW: Named = RAX;
const ROWS_LEFT: Named = R10;
const RING_VECTORS: usize = 3 * LINES;

pub(super) struct Assembler {
    unit: Unit,
    layout: Layout,
    encoder: Encoder,
    len: usize,
    spills: usize,
}

impl Assembler {
    pub(super) fn new(unit: Unit) -> Self {
        Self { unit, layout: Layout::Square, encoder: Encoder::new(64), len: 0, spills: 0 }
    }

    /// The machine code, and the bytes of scratch space that it needs.
    pub(super) fn finish(mut self) -> (Vec<u8>, usize) {
        (self.encoder.take_buffer(), (RING_VECTORS + self.spills) * self.unit.bytes())
    }

    /// Adds a [`Function`] for a normalised circuit, and says where it starts.
    pub(super) fn sweep(&mut self, circuit: &Circuit, layout: Layout) -> Result<usize, IcedError> {
        let steps = allocate(&Body::pair(circuit, layout, self.unit.arity()), self.unit.either(16, 32));
        (self.layout, self.spills) = (layout, self.spills.max(steps.spills));

        // The end comes first, so that every jump is to a place that is known.
        let end = self.len;
        self.emit(Instruction::with(Code::VEX_Vzeroupper))?;
        self.emit(Instruction::with(Code::Retnq))?;
        let next_column = self.len;
        self.emit(Instruction::with2(Code::Add_r64_rm64, COLUMN, SPACING)?)?;
        self.count_down(COLUMNS_LEFT, Code::Je_rel32_64, end)?;
        let start = self.len;
        self.emit(Instruction::with(Code::Endbr64))?;
        self.emit(Instruction::with2(Code::Mov_r64_rm64, ROW, COLUMN)?)?;
        self.emit(Instruction::with2(Code::Mov_r64_rm64, ROWS_LEFT, ROWS)?)?;
        if layout != Layout::Square {
            (0..2).try_for_each(|_| self.emit(Instruction::with2(Code::Sub_r64_rm64, ROW, PITCH)?))?;
            steps.opening.iter().try_for_each(|steps| self.row(steps))?;
        }
        let (next_rows, [first, second, third]) = (self.len, &steps.repeated);
        for steps in [first, second] {
            self.row(steps)?;
            self.count_down(ROWS_LEFT, Code::Je_rel32_64, next_column)?;
        }
        self.row(third)?;
        self.count_down(ROWS_LEFT, Code::Jne_rel32_64, next_rows)?;
        self.emit(Instruction::with_branch(Code::Jmp_rel32_64, next_column as u64)?)?;
        Ok(start)
    }

    fn row(&mut self, steps: &[Step]) -> Result<(), IcedError> {
        if self.layout == Layout::Banded {
            self.emit(Instruction::with1(Code::Prefetcht0_m8, bottom_row(Sweep::AHEAD as i32))?)?;
        }
        steps.iter().try_for_each(|&step| self.emit(self.instruction(step)?))?;
        self.emit(Instruction::with2(Code::Add_r64_rm64, ROW, PITCH)?)
    }

    fn count_down(&mut self, counter: Named, jump: Code, target: usize) -> Result<(), IcedError> {
        self.emit(Instruction::with2(Code::Sub_rm64_imm8, counter, 1)?)?;
        self.emit(Instruction::with_branch(jump, target as u64)?)
    }

    fn emit(&mut self, instruction: Instruction) -> Result<(), IcedError> {
        self.len += self.encoder.encode(&instruction, self.len as u64)?;
        Ok(())
    }

    fn instruction(&self, step: Step) -> Result<Instruction, IcedError> {
        let unit = self.unit;
        let load = unit.either(Code::VEX_Vmovdqu_ymm_ymmm256, Code::EVEX_Vmovdqu64_zmm_k1z_zmmm512);
        let store = unit.either(Code::VEX_Vmovdqu_ymmm256_ymm, Code::EVEX_Vmovdqu64_zmmm512_k1z_zmm);
        let shift = unit.either(Code::VEX_Vpsrlq_ymm_ymm_imm8, Code::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8);
        // The same call, with whichever kind of operand the place is.
        macro_rules! with {
            ($place:expr, |$operand:ident| $call:expr) => {
                match self.operand($place) {
                    Operand::Vector($operand) => $call,
                    Operand::Memory($operand) => $call,
                }
            };
        }
        match step {
            Step::Load { to, from } => with!(from, |from| Instruction::with2(load, self.vector(to), from)),
            Step::Store { to, from } => with!(to, |to| Instruction::with2(store, to, self.vector(from))),
            Step::ShiftRight { to, from, by } => {
                Instruction::with3(shift, self.vector(to), self.vector(from), u32::from(by))
            }
            Step::Binary { function, to, first, second } => {
                with!(second, |second| Instruction::with3(
                    self.code(function),
                    self.vector(to),
                    self.vector(first),
                    second
                ))
            }
            Step::Ternary { table, first, second, third } => {
                // The instruction numbers its inputs the other way round.
                let table = u32::from(Gate { inputs: [0, 1, 2], table }.reordered([2, 1, 0]).table);
                let code = Code::EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;
                with!(third, |third| Instruction::with4(code, self.vector(first), self.vector(second), third, table))
            }
        }
    }

    fn code(&self, function: Binary) -> Code {
        let (avx2, avx512) = match function {
            Binary::And => (Code::VEX_Vpand_ymm_ymm_ymmm256, Code::EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64),
            Binary::Or => (Code::VEX_Vpor_ymm_ymm_ymmm256, Code::EVEX_Vporq_zmm_k1z_zmm_zmmm512b64),
            Binary::Xor => (Code::VEX_Vpxor_ymm_ymm_ymmm256, Code::EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64),
            Binary::NotAnd => (Code::VEX_Vpandn_ymm_ymm_ymmm256, Code::EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64),
        };
        self.unit.either(avx2, avx512)
    }

    fn vector(&self, register: Register) -> Named {
        self.unit.either(Named::YMM0, Named::ZMM0) + u32::from(register)
    }

    fn scratch(&self, index: usize) -> MemoryOperand {
        MemoryOperand::with_base_displ(SCRATCH, (index * self.unit.bytes()) as i64)
    }

    fn operand(&self, place: Place) -> Operand {
        Operand::Memory(match place {
            Place::Register(register) => return Operand::Vector(self.vector(register)),
            Place::Cells(offset) if self.layout == Layout::Square => MemoryOperand::with_base_displ(ROW, offset.into()),
            Place::Cells(offset) => bottom_row(offset),
            Place::Output => MemoryOperand::with_base(ROW),
            Place::Ring { row, line } => self.scratch(row * LINES + line),
            Place::Spill(index) => self.scratch(RING_VECTORS + index),
        })
    }
}

fn bottom_row(offset: i32) -> MemoryOperand {
    MemoryOperand::with_base_index_scale_displ_size(ROW, PITCH, 2, offset.into(), 1)
}

enum Operand {
    Vector(Named),
    Memory(MemoryOperand),
}
