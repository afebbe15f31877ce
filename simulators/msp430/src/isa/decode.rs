//! From words to instructions.

use super::table::{ADDRESS_FORMS, CALL_FORMS, CONSTANTS, Field, extension};
use super::{CG, Extension, Format, Instruction, Op, Operand, PC, Repeat, SR, Size, signed};
use crate::Core;

/// The instruction that `words` begin with, or `None` if `core` has no such instruction or the
/// words run out.
pub fn decode(words: &[u16], core: Core) -> Option<Instruction> {
    let (prefix, rest) = match words {
        [first, rest @ ..] if first & extension::MASK == extension::PATTERN => (Some(*first), rest),
        _ => (None, words),
    };
    let (&opcode, rest) = rest.split_first()?;
    Op::ALL
        .iter()
        .filter(|op| opcode & op.format().mask() == op.pattern() && (prefix.is_none() || op.extends()))
        .find_map(|&op| Reader { prefix, opcode, rest }.instruction(op))
        .filter(|instruction| core == Core::Extended || !instruction.needs_extended_core())
}

struct Reader<'a> {
    prefix: Option<u16>,
    opcode: u16,
    rest: &'a [u16],
}

impl Reader<'_> {
    fn instruction(&mut self, op: Op) -> Option<Instruction> {
        let plain = |source, destination| Instruction::new(op, source, destination);
        let (high, form, low) = (self.bits(8, 4) as u8, self.bits(4, 4), self.bits(0, 4) as u8);
        let counted = |count: u16, register, word_flag| Instruction {
            size: if word_flag == 1 { Size::Word } else { Size::Address },
            ..plain(Operand::Constant(count as i8 + 1), Operand::Register(register))
        };
        match op.format() {
            Format::Double => {
                let source = self.general(high, self.bits(4, 2), extension::SOURCE_SHIFT)?;
                let destination = match (self.bits(7, 1), low) {
                    (0, _) => Operand::Register(low),
                    (_, CG) => return None,
                    _ => self.general(low, 1, 0)?,
                };
                self.sized(plain(source, destination))
            }
            Format::Single => {
                // PUSHX keeps its operand's top bits where a destination's would go, as the others do.
                let operand = self.general(low, self.bits(4, 2), 0)?;
                let is_number = matches!(operand, Operand::Immediate(_) | Operand::Constant(_));
                self.sized(plain(operand, Operand::None)).filter(|_| !(is_number && op.works_in_place()))
            }
            Format::Jump => {
                let distance = 2 * signed(self.opcode.into(), 10) + 2;
                Some(plain(Operand::Relative(distance as i16), Operand::None))
            }
            Format::Bare => Some(plain(Operand::None, Operand::None)),
            Format::Address => {
                let &(.., source, destination) =
                    ADDRESS_FORMS.iter().find(|row| (row.0, row.1) == (form, op))?;
                Some(plain(self.field(source, high)?, self.field(destination, low)?))
            }
            Format::CallAddress => {
                let &(_, field) = CALL_FORMS.iter().find(|row| row.0 == form)?;
                Some(plain(self.field(field, low)?, Operand::None))
            }
            Format::Rotate => Some(counted(self.bits(10, 2), low, self.bits(4, 1))),
            Format::Multiple => {
                // Both are written with their highest register, but POPM encodes its lowest.
                let highest = if op == Op::Popm { low + form as u8 } else { low };
                (form as u8..16).contains(&highest).then(|| counted(form, highest, self.bits(8, 1)))
            }
        }
    }

    fn bits(&self, shift: u16, width: u16) -> u16 {
        (self.opcode >> shift) & ((1 << width) - 1)
    }

    fn next_word(&mut self) -> Option<u32> {
        let (&word, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some(word.into())
    }

    /// An operand of format I or II, whose bits 19:16 lie at `shift` in the extension word.
    fn general(&mut self, register: u8, mode: u16, shift: u16) -> Option<Operand> {
        if let Some(constant) = CONSTANTS.iter().find(|row| (row.register, row.mode) == (register, mode)) {
            return Some(Operand::Constant(constant.value));
        }
        let (top, bits) = self.prefix.map_or((0, 16), |prefix| (u32::from((prefix >> shift) & 15) << 16, 20));
        Some(match (mode, register) {
            (0, _) => Operand::Register(register),
            (1, SR) => Operand::Absolute(top | self.next_word()?),
            (1, _) => Operand::Indexed(register, signed(top | self.next_word()?, bits)),
            (2, _) => Operand::Indirect(register),
            (_, PC) => Operand::Immediate(top | self.next_word()?),
            _ => Operand::PostIncrement(register),
        })
    }

    fn field(&mut self, field: Field, nibble: u8) -> Option<Operand> {
        let top = u32::from(nibble) << 16;
        Some(match field {
            Field::Register => Operand::Register(nibble),
            Field::Indirect => Operand::Indirect(nibble),
            Field::PostIncrement => Operand::PostIncrement(nibble),
            Field::Indexed => Operand::Indexed(nibble, signed(self.next_word()?, 16)),
            Field::Absolute => Operand::Absolute(top | self.next_word()?),
            Field::Symbolic => Operand::Indexed(PC, signed(top | self.next_word()?, 20)),
            Field::Immediate => Operand::Immediate(top | self.next_word()?),
        })
    }

    /// Adds the size and the extension to an instruction of format I or II.
    fn sized(&self, instruction: Instruction) -> Option<Instruction> {
        let narrow = self.prefix.is_none_or(|prefix| prefix & extension::NARROW != 0);
        let size = match (narrow, self.bits(6, 1) == 1, instruction.op.takes_bytes()) {
            (true, false, _) => Size::Word,
            (true, true, true) => Size::Byte,
            (false, true, true) | (false, false, false) => Size::Address,
            _ => return None,
        };
        let extension = self.prefix.map(|prefix| {
            if !instruction.is_register_mode() {
                return Extension::default();
            }
            let count = (prefix & 15) as u8;
            let in_register = prefix & extension::COUNT_IN_REGISTER != 0;
            Extension {
                repeat: if in_register { Repeat::Register(count) } else { Repeat::Times(count + 1) },
                zero_carry: prefix & extension::ZERO_CARRY != 0,
            }
        });
        Some(Instruction { size, extension, ..instruction })
    }
}
