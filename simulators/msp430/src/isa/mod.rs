//! The instruction set as data. One table drives decoding, encoding and disassembly.

mod decode;
mod encode;
pub mod table;
mod text;

pub use decode::decode;
pub use encode::Unencodable;
pub use table::{Format, Op};
pub use text::Spelling;

pub const PC: u8 = 0;
pub const SP: u8 = 1;
pub const SR: u8 = 2;
/// The second constant generator. It reads as zero, and what is written to it is lost.
pub const CG: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    pub size: Size,
    /// The first operand as written, and so the only one of a single-operand instruction.
    pub source: Operand,
    pub destination: Operand,
    /// The extension word that turns, say, ADD into ADDX.
    pub extension: Option<Extension>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Byte,
    Word,
    /// 20 bits, which take four bytes in memory.
    Address,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    None,
    Register(u8),
    /// `x(Rn)`. On the PC this is the symbolic mode, counted from the word that holds `x`.
    Indexed(u8, i32),
    Absolute(u32),
    Indirect(u8),
    PostIncrement(u8),
    /// `#N` in a word of its own.
    Immediate(u32),
    /// `#N` from a constant generator, or the count of a rotation, PUSHM or POPM.
    Constant(i8),
    /// A jump's distance in bytes from its own address.
    Relative(i16),
}

/// Both fields apply only when every operand is a register or a generated constant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extension {
    pub repeat: Repeat,
    /// The instruction takes the carry as 0.
    pub zero_carry: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    /// 1 to 16.
    Times(u8),
    /// One more than the low four bits of this register.
    Register(u8),
}

impl Default for Repeat {
    fn default() -> Self {
        Self::Times(1)
    }
}

impl Size {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Byte => 8,
            Self::Word => 16,
            Self::Address => 20,
        }
    }

    pub const fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
            Self::Address => 4,
        }
    }

    pub const fn mask(self) -> u32 {
        (1 << self.bits()) - 1
    }

    pub const fn sign(self) -> u32 {
        1 << (self.bits() - 1)
    }
}

impl Operand {
    /// `#value` as an assembler encodes it: from a constant generator where there is one.
    pub fn number(value: u32, size: Size) -> Self {
        let generated = table::CONSTANTS.iter().find(|row| (row.value as u32 ^ value) & size.mask() == 0);
        generated.map_or(Self::Immediate(value & size.mask()), |row| Self::Constant(row.value))
    }

    /// Whether a word of its own follows the opcode.
    pub fn has_word(self) -> bool {
        matches!(self, Self::Indexed(..) | Self::Absolute(_) | Self::Immediate(_))
    }

    pub fn is_memory(self) -> bool {
        matches!(self, Self::Indexed(..) | Self::Absolute(_) | Self::Indirect(_) | Self::PostIncrement(_))
    }
}

impl Instruction {
    /// An instruction with no extension word, of the operation's default size.
    pub const fn new(op: Op, source: Operand, destination: Operand) -> Self {
        let size = match op.format() {
            Format::Address | Format::CallAddress => Size::Address,
            _ => Size::Word,
        };
        Self { op, size, source, destination, extension: None }
    }

    /// In bytes.
    pub fn length(&self) -> u32 {
        let extra_words = [self.extension.is_some(), self.source.has_word(), self.destination.has_word()];
        2 + 2 * extra_words.into_iter().map(u32::from).sum::<u32>()
    }

    /// Whether no operand needs a memory access, which is when an extension word can repeat it.
    pub fn is_register_mode(&self) -> bool {
        matches!(self.source, Operand::Register(_) | Operand::Constant(_))
            && matches!(self.destination, Operand::Register(_) | Operand::None)
    }

    /// Whether only the MSP430X has it.
    pub fn needs_extended_core(&self) -> bool {
        self.extension.is_some()
            || !matches!(self.op.format(), Format::Double | Format::Single | Format::Jump | Format::Bare)
    }

    /// Where a direct jump, branch or call at `address` goes.
    pub fn target(&self, address: u32) -> Option<u32> {
        match (self.op, self.source, self.destination) {
            (_, Operand::Relative(distance), _) => Some(address.wrapping_add_signed(distance.into())),
            (Op::Call | Op::Calla, Operand::Immediate(target), _)
            | (Op::Mov | Op::Mova, Operand::Immediate(target), Operand::Register(PC)) => Some(target),
            _ => None,
        }
    }
}

/// Reads the low `bits` bits as a two's complement number.
pub(crate) const fn signed(value: u32, bits: u32) -> i32 {
    ((value << (32 - bits)) as i32) >> (32 - bits)
}
