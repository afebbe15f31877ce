//! From instructions to words.

use thiserror::Error;

use super::table::{ADDRESS_FORMS, CALL_FORMS, CONSTANTS, Field, extension};
use super::{CG, Extension, Format, Instruction, Op, Operand, PC, Repeat, SR, Size, signed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum Unencodable {
    #[error("{} cannot take such an operand there", .0.mnemonic())]
    Operand(Op),
    #[error("{} has no form of that size", .0.mnemonic())]
    Size(Op),
    #[error("{value} does not fit in {bits} bits")]
    Range { value: i64, bits: u32 },
    #[error("the count must be from 1 to {most}, not {count}")]
    Count { count: i16, most: u8 },
    #[error("a jump reaches even distances from -1022 to 1024 bytes, not {0}")]
    Distance(i16),
    #[error("only an extended instruction on registers can be repeated")]
    Repeat,
}

/// An operand's share of an instruction.
#[derive(Default)]
struct Part {
    nibble: u16,
    mode: u16,
    /// Up to 20 bits, of which the low 16 get a word of their own.
    number: Option<u32>,
}

impl Instruction {
    pub fn encode(&self) -> Result<Vec<u16>, Unencodable> {
        self.check_shape()?;
        let word_flag = u16::from(self.size == Size::Word);
        let (fields, parts) = match (self.op.format(), self.source, self.destination) {
            (Format::Double, source, destination) => {
                let (from, to) = (self.general(source)?, self.destination_part(destination)?);
                (from.nibble << 8 | to.mode << 7 | self.byte_flag() | from.mode << 4 | to.nibble, [from, to])
            }
            (Format::Single, operand, Operand::None) => {
                let part =
                    if self.op.works_in_place() { self.in_place(operand)? } else { self.general(operand)? };
                (self.byte_flag() | part.mode << 4 | part.nibble, [Part::default(), part])
            }
            (Format::Jump, Operand::Relative(distance), Operand::None) => {
                if distance % 2 != 0 || !(-1022..=1024).contains(&distance) {
                    return Err(Unencodable::Distance(distance));
                }
                ((distance / 2 - 1) as u16 & 0x3FF, Default::default())
            }
            (Format::Bare, Operand::None, Operand::None) => (0, Default::default()),
            (Format::Address, source, destination) => {
                let ((from_field, from), (to_field, to)) = (self.field(source)?, self.field(destination)?);
                let fits =
                    |row: &&(u16, Op, Field, Field)| (row.1, row.2, row.3) == (self.op, from_field, to_field);
                let form = ADDRESS_FORMS.iter().find(fits).ok_or(self.bad_operand())?.0;
                (from.nibble << 8 | form << 4 | to.nibble, [from, to])
            }
            (Format::CallAddress, operand, Operand::None) => {
                let (field, part) = self.field(operand)?;
                let form = CALL_FORMS.iter().find(|row| row.1 == field).ok_or(self.bad_operand())?.0;
                (form << 4 | part.nibble, [part, Part::default()])
            }
            (Format::Rotate, Operand::Constant(places), Operand::Register(register @ 0..16)) => {
                (less_one(places.into(), 4)? << 10 | word_flag << 4 | u16::from(register), Default::default())
            }
            (Format::Multiple, Operand::Constant(registers), Operand::Register(highest @ 0..16)) => {
                let others = less_one(registers.into(), highest + 1)?;
                let first = u16::from(highest) - if self.op == Op::Popm { others } else { 0 };
                (word_flag << 8 | others << 4 | first, Default::default())
            }
            _ => return Err(self.bad_operand()),
        };
        let prefix = self.extension.map(|extension| self.extension_word(extension, &parts)).transpose()?;
        let numbers = parts.iter().filter_map(|part| part.number).map(|number| number as u16);
        Ok(prefix.into_iter().chain([self.op.pattern() | fields]).chain(numbers).collect())
    }

    fn bad_operand(&self) -> Unencodable {
        Unencodable::Operand(self.op)
    }

    fn check_shape(&self) -> Result<(), Unencodable> {
        let size_exists = match (self.size, self.op.format()) {
            (Size::Byte, _) => self.op.takes_bytes(),
            (size, Format::Address | Format::CallAddress) => size == Size::Address,
            (Size::Word, _) | (_, Format::Rotate | Format::Multiple) => true,
            (Size::Address, _) => self.extension.is_some(),
        };
        match self.extension {
            _ if !size_exists => Err(Unencodable::Size(self.op)),
            Some(_) if !self.op.extends() => Err(Unencodable::Repeat),
            Some(extension) if extension != Extension::default() && !self.is_register_mode() => {
                Err(Unencodable::Repeat)
            }
            _ => Ok(()),
        }
    }

    /// 20-bit operations set it too, except for those that have no byte form.
    fn byte_flag(&self) -> u16 {
        u16::from(self.size != Size::Word && self.op.takes_bytes()) << 6
    }

    fn extension_word(
        &self,
        extension: Extension,
        [source, destination]: &[Part; 2],
    ) -> Result<u16, Unencodable> {
        let top = |part: &Part| (part.number.unwrap_or(0) >> 16) as u16;
        let repeat = match extension.repeat {
            Repeat::Times(times) => less_one(times.into(), 16)?,
            Repeat::Register(register @ 0..16) => extension::COUNT_IN_REGISTER | u16::from(register),
            Repeat::Register(_) => return Err(self.bad_operand()),
        };
        Ok(extension::PATTERN
            | if self.size == Size::Address { 0 } else { extension::NARROW }
            | if extension.zero_carry { extension::ZERO_CARRY } else { 0 }
            | repeat
            | top(source) << extension::SOURCE_SHIFT
            | top(destination))
    }

    /// A source of format I, or the operand of format II.
    fn general(&self, operand: Operand) -> Result<Part, Unencodable> {
        let bits = if self.extension.is_some() { 20 } else { 16 };
        let (register, mode, number) = match operand {
            Operand::Constant(value) => {
                let row = CONSTANTS.iter().find(|row| row.value == value).ok_or(self.bad_operand())?;
                (row.register, row.mode, None)
            }
            Operand::Absolute(address) => (SR, 1, Some(unsigned(address, bits)?)),
            Operand::Immediate(value) => (PC, 3, Some(unsigned(value, bits)?)),
            Operand::Register(register @ 0..16) => (register, 0, None),
            // These modes of the PC, SR and CG are taken by numbers.
            Operand::Indexed(SR | CG, _)
            | Operand::Indirect(SR | CG)
            | Operand::PostIncrement(PC | SR | CG) => {
                return Err(self.bad_operand());
            }
            Operand::Indexed(register @ 0..16, offset) => (register, 1, Some(index(offset, bits)?)),
            Operand::Indirect(register @ 0..16) => (register, 2, None),
            Operand::PostIncrement(register @ 0..16) => (register, 3, None),
            _ => return Err(self.bad_operand()),
        };
        Ok(Part { nibble: register.into(), mode, number })
    }

    fn destination_part(&self, operand: Operand) -> Result<Part, Unencodable> {
        match operand {
            Operand::Register(_) | Operand::Indexed(..) | Operand::Absolute(_) => self.general(operand),
            _ => Err(self.bad_operand()),
        }
    }

    fn in_place(&self, operand: Operand) -> Result<Part, Unencodable> {
        match operand {
            Operand::Immediate(_) | Operand::Constant(_) | Operand::Register(CG) => Err(self.bad_operand()),
            _ => self.general(operand),
        }
    }

    /// An operand of an address instruction.
    fn field(&self, operand: Operand) -> Result<(Field, Part), Unencodable> {
        let on = |register: u8, number| Part { nibble: register.into(), mode: 0, number };
        let split = |number: u32| on((number >> 16) as u8, Some(number));
        Ok(match operand {
            Operand::Register(register @ 0..16) => (Field::Register, on(register, None)),
            Operand::Indirect(register @ 0..16) => (Field::Indirect, on(register, None)),
            Operand::PostIncrement(register @ 0..16) => (Field::PostIncrement, on(register, None)),
            Operand::Indexed(PC, offset) if self.op == Op::Calla => {
                (Field::Symbolic, split(index(offset, 20)?))
            }
            Operand::Indexed(register @ 0..16, offset) => {
                (Field::Indexed, on(register, Some(index(offset, 16)?)))
            }
            Operand::Absolute(address) => (Field::Absolute, split(unsigned(address, 20)?)),
            Operand::Immediate(value) => (Field::Immediate, split(unsigned(value, 20)?)),
            _ => return Err(self.bad_operand()),
        })
    }
}

fn unsigned(value: u32, bits: u32) -> Result<u32, Unencodable> {
    if value >> bits == 0 { Ok(value) } else { Err(Unencodable::Range { value: value.into(), bits }) }
}

/// An index may be written signed or unsigned: the address wraps either way.
fn index(offset: i32, bits: u32) -> Result<u32, Unencodable> {
    let low = offset as u32 & ((1 << bits) - 1);
    let fits = offset == low as i32 || offset == signed(low, bits);
    if fits { Ok(low) } else { Err(Unencodable::Range { value: offset.into(), bits }) }
}

/// Counts are stored less one.
fn less_one(count: i16, most: u8) -> Result<u16, Unencodable> {
    if (1..=most.into()).contains(&count) {
        Ok(count as u16 - 1)
    } else {
        Err(Unencodable::Count { count, most })
    }
}
