//! Every operation with its mnemonic and bit pattern, and the other fixed facts of the encoding.

use super::{CG, Operand, PC, SP, SR};

/// The layout of an opcode word. In the patterns, `s` and `d` are registers, `A` addressing modes
/// and `B` the byte flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `oooo ssss ABAA dddd`, TI's format I.
    Double,
    /// `oooo oooo oBAA ssss`, TI's format II.
    Single,
    /// `oooo oo`, then a signed distance in words.
    Jump,
    /// No operands.
    Bare,
    /// `0000 ssss ffff dddd`, where `f` is a row of [`ADDRESS_FORMS`].
    Address,
    /// `0001 0011 ffff ssss`, where `f` is a row of [`CALL_FORMS`].
    CallAddress,
    /// `0000 nnoo 010W dddd`: n + 1 places.
    Rotate,
    /// `0001 01oW nnnn dddd`: n + 1 registers.
    Multiple,
}

impl Format {
    /// The bits that tell the operation.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Double | Self::Address => 0xF000,
            Self::Single => 0xFF80,
            Self::Jump => 0xFC00,
            Self::Bare => 0xFFFF,
            Self::CallAddress => 0xFF00,
            Self::Rotate => 0xF3E0,
            Self::Multiple => 0xFE00,
        }
    }
}

macro_rules! operations {
    ($($op:ident $mnemonic:literal $format:ident $pattern:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Op { $($op),* }

        impl Op {
            pub const ALL: &[Self] = &[$(Self::$op),*];

            pub const fn mnemonic(self) -> &'static str {
                match self { $(Self::$op => $mnemonic),* }
            }

            pub const fn format(self) -> Format {
                match self { $(Self::$op => Format::$format),* }
            }

            /// Its opcode word with every operand field zero.
            pub const fn pattern(self) -> u16 {
                match self { $(Self::$op => $pattern),* }
            }
        }
    };
}

operations! {
    Mov   "mov"   Double      0x4000,
    Add   "add"   Double      0x5000,
    Addc  "addc"  Double      0x6000,
    Subc  "subc"  Double      0x7000,
    Sub   "sub"   Double      0x8000,
    Cmp   "cmp"   Double      0x9000,
    Dadd  "dadd"  Double      0xA000,
    Bit   "bit"   Double      0xB000,
    Bic   "bic"   Double      0xC000,
    Bis   "bis"   Double      0xD000,
    Xor   "xor"   Double      0xE000,
    And   "and"   Double      0xF000,
    Rrc   "rrc"   Single      0x1000,
    Swpb  "swpb"  Single      0x1080,
    Rra   "rra"   Single      0x1100,
    Sxt   "sxt"   Single      0x1180,
    Push  "push"  Single      0x1200,
    Call  "call"  Single      0x1280,
    Reti  "reti"  Bare        0x1300,
    Jne   "jne"   Jump        0x2000,
    Jeq   "jeq"   Jump        0x2400,
    Jnc   "jnc"   Jump        0x2800,
    Jc    "jc"    Jump        0x2C00,
    Jn    "jn"    Jump        0x3000,
    Jge   "jge"   Jump        0x3400,
    Jl    "jl"    Jump        0x3800,
    Jmp   "jmp"   Jump        0x3C00,
    Mova  "mova"  Address     0x0000,
    Cmpa  "cmpa"  Address     0x0000,
    Adda  "adda"  Address     0x0000,
    Suba  "suba"  Address     0x0000,
    Calla "calla" CallAddress 0x1300,
    Rrcm  "rrcm"  Rotate      0x0040,
    Rram  "rram"  Rotate      0x0140,
    Rlam  "rlam"  Rotate      0x0240,
    Rrum  "rrum"  Rotate      0x0340,
    Pushm "pushm" Multiple    0x1400,
    Popm  "popm"  Multiple    0x1600,
}

impl Op {
    /// Whether it has a `.b` form.
    pub const fn takes_bytes(self) -> bool {
        matches!(self.format(), Format::Double) || matches!(self, Self::Rrc | Self::Rra | Self::Push)
    }

    /// Whether an extension word may stand before it.
    pub const fn extends(self) -> bool {
        matches!(self.format(), Format::Double | Format::Single) && !matches!(self, Self::Call)
    }

    /// Whether its one operand is also where its result goes.
    pub const fn works_in_place(self) -> bool {
        matches!(self, Self::Rrc | Self::Rra | Self::Swpb | Self::Sxt)
    }

    /// Whether it adds or subtracts the carry flag.
    pub const fn takes_carry(self) -> bool {
        matches!(self, Self::Addc | Self::Subc)
    }

    /// Whether it sets flags and stores nothing.
    pub const fn only_tests(self) -> bool {
        matches!(self, Self::Cmp | Self::Bit | Self::Cmpa)
    }
}

/// The extension word is `0001 1`, then the fields below.
pub mod extension {
    pub const MASK: u16 = 0xF800;
    pub const PATTERN: u16 = 0x1800;
    pub const ZERO_CARRY: u16 = 1 << 8;
    pub const COUNT_IN_REGISTER: u16 = 1 << 7;
    /// TI's A/L: clear for 20-bit operands.
    pub const NARROW: u16 = 1 << 6;
    /// Outside register mode, where bits 19:16 of the source go. The destination's go in 3:0.
    pub const SOURCE_SHIFT: u16 = 7;
}

/// A number that a register yields in one of its addressing modes.
pub struct Constant {
    pub value: i8,
    pub register: u8,
    pub mode: u16,
}

pub const CONSTANTS: [Constant; 6] = [
    Constant { value: 0, register: CG, mode: 0 },
    Constant { value: 1, register: CG, mode: 1 },
    Constant { value: 2, register: CG, mode: 2 },
    Constant { value: -1, register: CG, mode: 3 },
    Constant { value: 4, register: SR, mode: 2 },
    Constant { value: 8, register: SR, mode: 3 },
];

/// What a four-bit field of an address instruction stands for. In the last three modes it holds
/// bits 19:16 of a number, and the next word holds the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Register,
    Indirect,
    PostIncrement,
    Indexed,
    Absolute,
    Symbolic,
    Immediate,
}

/// Bits 7:4 of the opcode, the operation, its source and its destination.
pub const ADDRESS_FORMS: [(u16, Op, Field, Field); 14] = [
    (0x0, Op::Mova, Field::Indirect, Field::Register),
    (0x1, Op::Mova, Field::PostIncrement, Field::Register),
    (0x2, Op::Mova, Field::Absolute, Field::Register),
    (0x3, Op::Mova, Field::Indexed, Field::Register),
    (0x6, Op::Mova, Field::Register, Field::Absolute),
    (0x7, Op::Mova, Field::Register, Field::Indexed),
    (0x8, Op::Mova, Field::Immediate, Field::Register),
    (0x9, Op::Cmpa, Field::Immediate, Field::Register),
    (0xA, Op::Adda, Field::Immediate, Field::Register),
    (0xB, Op::Suba, Field::Immediate, Field::Register),
    (0xC, Op::Mova, Field::Register, Field::Register),
    (0xD, Op::Cmpa, Field::Register, Field::Register),
    (0xE, Op::Adda, Field::Register, Field::Register),
    (0xF, Op::Suba, Field::Register, Field::Register),
];

/// Bits 7:4 of a CALLA, and its operand.
pub const CALL_FORMS: [(u16, Field); 7] = [
    (0x4, Field::Register),
    (0x5, Field::Indexed),
    (0x6, Field::Indirect),
    (0x7, Field::PostIncrement),
    (0x8, Field::Absolute),
    (0x9, Field::Symbolic),
    (0xB, Field::Immediate),
];

/// One of TI's emulated instructions. An operand that is `None` here is the one the user writes;
/// if both are, the user's operand is both.
pub struct Alias {
    pub mnemonic: &'static str,
    pub op: Op,
    pub source: Option<Operand>,
    pub destination: Option<Operand>,
}

const fn alias(
    mnemonic: &'static str,
    op: Op,
    source: Option<Operand>,
    destination: Option<Operand>,
) -> Alias {
    Alias { mnemonic, op, source, destination }
}

const fn constant(value: i8) -> Option<Operand> {
    Some(Operand::Constant(value))
}

const fn register(number: u8) -> Option<Operand> {
    Some(Operand::Register(number))
}

const POPPED: Option<Operand> = Some(Operand::PostIncrement(SP));

/// The first row that fits names an instruction.
pub const ALIASES: [Alias; 25] = [
    alias("nop", Op::Mov, constant(0), register(CG)),
    alias("ret", Op::Mov, POPPED, register(PC)),
    alias("reta", Op::Mova, POPPED, register(PC)),
    alias("clrc", Op::Bic, constant(1), register(SR)),
    alias("clrz", Op::Bic, constant(2), register(SR)),
    alias("clrn", Op::Bic, constant(4), register(SR)),
    alias("dint", Op::Bic, constant(8), register(SR)),
    alias("setc", Op::Bis, constant(1), register(SR)),
    alias("setz", Op::Bis, constant(2), register(SR)),
    alias("setn", Op::Bis, constant(4), register(SR)),
    alias("eint", Op::Bis, constant(8), register(SR)),
    alias("br", Op::Mov, None, register(PC)),
    alias("pop", Op::Mov, POPPED, None),
    alias("clr", Op::Mov, constant(0), None),
    alias("inc", Op::Add, constant(1), None),
    alias("incd", Op::Add, constant(2), None),
    alias("adc", Op::Addc, constant(0), None),
    alias("dec", Op::Sub, constant(1), None),
    alias("decd", Op::Sub, constant(2), None),
    alias("sbc", Op::Subc, constant(0), None),
    alias("tst", Op::Cmp, constant(0), None),
    alias("dadc", Op::Dadd, constant(0), None),
    alias("inv", Op::Xor, constant(-1), None),
    alias("rla", Op::Add, None, None),
    alias("rlc", Op::Addc, None, None),
];
