//! The instruction set. One table drives the decoder, the encoder, the disassembler and the assembler.

mod form;
mod table;
mod text;

pub use form::{Bank, Form, Operand};
pub use table::{FORMS, Op};
pub use text::{FLAG_ALIASES, FlagAliases};

/// The low registers of the three pointers.
pub const X: u8 = 26;
pub const Y: u8 = 28;
pub const Z: u8 = 30;

/// Fields that an operation does not use are zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// The destination register, or the one that is stored or tested.
    pub d: u8,
    /// The source register, the pointer, or a bit number.
    pub r: u8,
    /// A constant, a displacement or an address. Jumps count words.
    pub k: i32,
}

impl Op {
    /// It adds or subtracts the carry flag.
    pub fn takes_carry(self) -> bool {
        matches!(self, Self::Adc | Self::Sbc | Self::Sbci | Self::Cpc)
    }
}

impl Instruction {
    pub const fn new(op: Op, d: u8, r: u8, k: i32) -> Self {
        Self { op, d, r, k }
    }

    /// `second` matters only to the two-word instructions.
    pub fn decode(first: u16, second: u16) -> Option<(Self, &'static Form)> {
        let form = FORMS.iter().find(|form| form.matches(first))?;
        Some((form.decode(first, second), form))
    }

    /// The row of the table that encodes it, or `None` if its operands are out of range.
    pub fn form(self) -> Option<&'static Form> {
        FORMS.iter().find(|form| form.op == self.op && form.accepts(self))
    }

    pub fn encode(self) -> Option<Vec<u8>> {
        self.form().map(|form| form.encode(self))
    }

    /// The byte address that a direct jump, branch or call at `address` goes to.
    pub fn target(self, address: u32) -> Option<u32> {
        let word = match self.op {
            Op::Jmp | Op::Call => self.k,
            Op::Rjmp | Op::Rcall | Op::Brbs | Op::Brbc => address as i32 / 2 + 1 + self.k,
            _ => return None,
        };
        Some(u32::from(word as u16) * 2)
    }
}
