//! A column of multiply-accumulates, done at once when nobody watches. Multi-precision code consists
//! of little else than `mul`, `add low, r0`, `adc high, r1`, perhaps `clr top`, and `adc top, zero`.

use super::DATA_BYTES;
use super::alu::Status;
use super::flash::Decoded;
use crate::isa::Op;

/// The instructions for each product after the first.
const STRIDE: u8 = 4;

/// The column that starts at a `mul`.
#[derive(Debug, Clone, Copy)]
pub struct Column {
    /// In instructions, or 0 where there is none.
    pub length: u8,
    /// Low, high, top and zero.
    registers: [u8; 4],
}

impl Column {
    pub const NONE: Self = Self { length: 0, registers: [0; 4] };

    /// The columns that start later in `code` must be known already.
    pub fn starting(code: &[Decoded]) -> Option<Self> {
        let [Decoded { op: Op::Mul, .. }, add, adc, rest @ ..] = code else { return None };
        let (length, last) = match rest {
            [clear, last, ..] if (clear.op, clear.d, clear.r) == (Op::Eor, last.d, last.d) => {
                (STRIDE + 1, last)
            }
            _ => (STRIDE, rest.first()?),
        };
        let registers = [add.d, adc.d, last.d, last.r];
        // They must all differ, so that they can be read before any is written.
        let touched = registers.iter().fold(0b11u32, |set, register| set | 1 << register);
        if (add.op, add.r, adc.op, adc.r, last.op, touched.count_ones())
            != (Op::Add, 0, Op::Adc, 1, Op::Adc, 6)
        {
            return None;
        }
        let joins = |next: &&Decoded| {
            let reads_untouched = touched & (1 << next.d | 1 << next.r) == 0;
            next.column.registers == registers && next.column.length.is_multiple_of(STRIDE) && reads_untouched
        };
        let joined = code
            .get(usize::from(length))
            .filter(joins)
            .and_then(|next| next.column.length.checked_add(length));
        Some(Self { length: joined.unwrap_or(length), registers })
    }

    /// Leaves the state that its instructions would, one by one, and returns their cycles.
    #[inline(always)]
    pub fn run(self, code: &[Decoded], data: &mut [u8; DATA_BYTES], status: &mut Status) -> u64 {
        let value = |register: u8| u32::from(data[usize::from(register)]);
        let product_of = |mul: &Decoded| value(mul.d) * value(mul.r);
        let [low, high, top, zero] = self.registers;
        let clears = usize::from(self.length % STRIDE);
        let mut sum = value(low) | value(high) << 8 | if clears == 0 { value(top) << 16 } else { 0 };
        let mut product = product_of(&code[0]);
        for instructions in code[clears..self.length.into()].chunks_exact(STRIDE.into()).skip(1) {
            sum += product + (value(zero) << 16);
            product = product_of(&instructions[0]);
        }
        // The last `adc` sets every flag.
        let below = (sum & 0xFFFF) + product;
        data[usize::from(top)] = status.add((sum >> 16) as u8, value(zero) as u8, below >> 16);
        [data[usize::from(low)], data[usize::from(high)], ..] = below.to_le_bytes();
        [data[0], data[1], ..] = product.to_le_bytes();
        // A multiply takes two cycles, and the others one.
        u64::from(self.length) + u64::from(self.length / STRIDE)
    }
}
