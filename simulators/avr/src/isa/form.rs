use machine::Class;

use super::{Instruction, Op};

/// One row of the instruction table.
#[derive(Debug)]
pub struct Form {
    pub op: Op,
    pub mnemonic: &'static str,
    pub operands: &'static [Operand],
    /// Without the extra cycles of a branch taken or a skip.
    pub cycles: u8,
    pub class: Class,
    pub words: u8,
    // The masks cover two words, the first in the upper half.
    fixed_mask: u32,
    fixed_bits: u32,
    d_mask: u32,
    r_mask: u32,
    k_mask: u32,
}

/// The registers that a field can name: `first + step * field`, up to `last`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bank {
    pub first: u8,
    pub last: u8,
    pub step: u8,
    pub description: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// A register in field `d`.
    D(Bank),
    /// A register in field `r`.
    R(Bank),
    /// A bit number in field `r`.
    Bit,
    /// An 8-bit constant.
    Byte,
    /// Any other unsigned number in `k`: a small constant, an I/O address or a data address.
    Number,
    /// A signed count of words.
    Relative,
    /// A word address in flash.
    Absolute,
    /// A pointer, spelled as given.
    Pointer(u8, &'static str),
    /// A pointer plus the displacement in `k`.
    Displaced(u8, &'static str),
}

impl Bank {
    pub fn contains(self, register: u8) -> bool {
        (self.first..=self.last).contains(&register) && register.is_multiple_of(self.step)
    }
}

impl Form {
    /// `pattern` is the opcode as the manual prints it, with `d`, `r` and `k` for the fields.
    pub(super) const fn new(
        op: Op,
        mnemonic: &'static str,
        operands: &'static [Operand],
        pattern: &str,
        cycles: u8,
        class: Class,
    ) -> Self {
        let fixed_bits = mask_of(pattern, b'1');
        Self {
            op,
            mnemonic,
            operands,
            cycles,
            class,
            words: if pattern.len() > 20 { 2 } else { 1 },
            fixed_mask: fixed_bits | mask_of(pattern, b'0'),
            fixed_bits,
            d_mask: mask_of(pattern, b'd'),
            r_mask: mask_of(pattern, b'r'),
            k_mask: mask_of(pattern, b'k'),
        }
    }

    /// The width of field `k`.
    pub fn k_bits(&self) -> u32 {
        self.k_mask.count_ones()
    }

    pub(super) fn matches(&self, first: u16) -> bool {
        u32::from(first) << 16 & self.fixed_mask == self.fixed_bits
    }

    pub(super) fn decode(&self, first: u16, second: u16) -> Instruction {
        self.unpack(u32::from(first) << 16 | u32::from(second))
    }

    /// Whether the operands survive encoding.
    pub fn accepts(&self, instruction: Instruction) -> bool {
        self.unpack(self.pack(instruction)) == instruction
    }

    pub fn encode(&self, instruction: Instruction) -> Vec<u8> {
        let [a, b, c, d] = self.pack(instruction).to_be_bytes();
        [b, a, d, c][..2 * usize::from(self.words)].to_vec()
    }

    fn unpack(&self, code: u32) -> Instruction {
        let [d, r, k] = [self.d_mask, self.r_mask, self.k_mask].map(|mask| gather(code, mask));
        let mut instruction = Instruction::new(self.op, d as u8, r as u8, k as i32);
        for operand in self.operands {
            match *operand {
                Operand::D(bank) => instruction.d = bank.first + bank.step * d as u8,
                Operand::R(bank) => instruction.r = bank.first + bank.step * r as u8,
                Operand::Pointer(pointer, _) | Operand::Displaced(pointer, _) => instruction.r = pointer,
                Operand::Relative => instruction.k -= ((k >> (self.k_bits() - 1)) << self.k_bits()) as i32,
                Operand::Bit | Operand::Byte | Operand::Number | Operand::Absolute => {}
            }
        }
        instruction
    }

    fn pack(&self, instruction: Instruction) -> u32 {
        let Instruction { mut d, mut r, k, .. } = instruction;
        for operand in self.operands {
            match *operand {
                Operand::D(bank) => d = d.wrapping_sub(bank.first) / bank.step,
                Operand::R(bank) => r = r.wrapping_sub(bank.first) / bank.step,
                _ => {}
            }
        }
        self.fixed_bits
            | scatter(d.into(), self.d_mask)
            | scatter(r.into(), self.r_mask)
            | scatter(k as u32, self.k_mask)
    }
}

const fn mask_of(pattern: &str, letter: u8) -> u32 {
    let (mut mask, mut bit, mut index) = (0, 1 << 31, 0);
    while index < pattern.len() {
        let character = pattern.as_bytes()[index];
        if character == letter {
            mask |= bit;
        }
        if character != b' ' {
            bit >>= 1;
        }
        index += 1;
    }
    mask
}

/// The positions of the set bits, lowest first.
fn positions(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        position
    })
}

fn gather(code: u32, mask: u32) -> u32 {
    positions(mask).zip(0..).map(|(position, bit)| (code >> position & 1) << bit).sum()
}

fn scatter(value: u32, mask: u32) -> u32 {
    positions(mask).zip(0..).map(|(position, bit)| (value >> bit & 1) << position).sum()
}
