//! Instructions as GNU assembler source.

use std::fmt;

use super::table::{ALIASES, Alias};
use super::{CG, Extension, Format, Instruction, Op, Operand, PC, Repeat, SP, SR, Size};

/// An instruction's text in pieces, for callers that put names in place of numbers.
pub struct Spelling {
    /// With its size, and any `rpt` before it.
    pub mnemonic: String,
    pub operands: Vec<Operand>,
}

impl Spelling {
    /// `name` may give the text of an operand.
    pub fn text(&self, name: impl Fn(Operand) -> Option<String>) -> String {
        let spell = |&operand: &Operand| name(operand).unwrap_or_else(|| operand.to_string());
        let operands: Vec<String> = self.operands.iter().map(spell).collect();
        format!("{} {}", self.mnemonic, operands.join(", ")).trim_end().to_owned()
    }
}

impl Instruction {
    pub fn spelling(&self) -> Spelling {
        let (mut stem, operands) =
            ALIASES.iter().find_map(|alias| self.as_alias(alias)).unwrap_or_else(|| {
                let written =
                    [self.source, self.destination].into_iter().filter(|&operand| operand != Operand::None);
                (self.op.mnemonic(), written.collect())
            });
        let extension = self.extension.unwrap_or_default();
        if self.op == Op::Rrc && extension.zero_carry {
            stem = "rru";
        }
        let repeat = match extension.repeat {
            Repeat::Times(1) => String::new(),
            Repeat::Times(times) => format!("rpt #{times} {{ "),
            Repeat::Register(register) => format!("rpt r{register} {{ "),
        };
        let extended = if self.extension.is_some() { "x" } else { "" };
        let size = match (self.size, self.op.format()) {
            (_, Format::Address | Format::CallAddress) => "",
            (Size::Byte, _) => ".b",
            (Size::Address, _) => ".a",
            (Size::Word, Format::Rotate | Format::Multiple) => ".w",
            (Size::Word, _) => "",
        };
        Spelling { mnemonic: format!("{repeat}{stem}{extended}{size}"), operands }
    }

    fn as_alias(&self, alias: &Alias) -> Option<(&'static str, Vec<Operand>)> {
        let fits = |fixed: Option<Operand>, actual| fixed.is_none_or(|fixed| fixed == actual);
        if alias.op != self.op
            || !fits(alias.source, self.source)
            || !fits(alias.destination, self.destination)
        {
            return None;
        }
        // An alias that fixes its destination has neither sizes nor an extended form.
        let is_plain = *self == Self::new(self.op, self.source, self.destination);
        let operands = match (alias.source, alias.destination) {
            (Some(_), Some(_)) if is_plain => vec![],
            (None, Some(_)) if is_plain && !matches!(self.source, Operand::Constant(_)) => vec![self.source],
            (Some(_), None) if self.has_top_bits(self.destination) => return None,
            (Some(_), None) if !matches!(self.destination, Operand::Register(PC | CG)) => {
                vec![self.destination]
            }
            (None, None) if self.source == self.destination && self.is_register_mode() => vec![self.source],
            _ => return None,
        };
        Some((alias.mnemonic, operands))
    }

    /// Whether an assembler turns its text back into the same instruction. Assemblers shorten `#1`
    /// and `0(r4)`, and have no words for some things that the processor can do.
    pub fn is_writable(&self) -> bool {
        let general = matches!(self.op.format(), Format::Double | Format::Single);
        let shortened = match self.source {
            Operand::Immediate(value) if general => {
                let whole = if self.extension.is_some() { Size::Address } else { Size::Word };
                [self.size, whole].iter().any(|&size| Operand::number(value, size) != self.source)
            }
            Operand::Indexed(register, 0) => register != PC,
            Operand::Constant(_) => self.op == Op::Call,
            _ => false,
        };
        let odd_pointer = |operand| {
            matches!(
                operand,
                Operand::Indexed(SR | CG, _)
                    | Operand::Indirect(PC | SR | CG)
                    | Operand::PostIncrement(PC | SR | CG)
            )
        };
        !(shortened || odd_pointer(self.source) || odd_pointer(self.destination) || self.trips_gnu_as())
    }

    fn trips_gnu_as(&self) -> bool {
        let Self { op, source, destination, extension, .. } = *self;
        let Extension { repeat, zero_carry } = extension.unwrap_or_default();
        let refused = match (op, source, destination) {
            (Op::Rra | Op::Rrc, Operand::Register(PC), _) => true,
            (Op::Mova, _, Operand::Register(SR | CG)) => source.is_memory(),
            (Op::Popm, Operand::Constant(count), Operand::Register(highest)) => {
                (highest + 1 - count as u8..=highest).contains(&SR)
            }
            (.., Operand::Register(PC)) => {
                op.format() == Format::Rotate || source == destination && op != Op::Mov
            }
            _ => false,
        };
        let has_no_words = zero_carry && op != Op::Rrc || repeat == Repeat::Register(PC);
        refused || has_no_words || destination == Operand::None && self.has_top_bits(source)
    }

    /// Given as a lone operand, GNU as 2.40 puts bits 19:16 of a plain number in the wrong field.
    fn has_top_bits(&self, operand: Operand) -> bool {
        let number = match operand {
            Operand::Indexed(_, offset) => offset as u32,
            Operand::Absolute(number) | Operand::Immediate(number) => number,
            _ => 0,
        };
        self.extension.is_some() && number >> 16 != 0
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spelling().text(|_| None))
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |register| match register {
            PC => "pc".to_owned(),
            SP => "sp".to_owned(),
            SR => "sr".to_owned(),
            _ => format!("r{register}"),
        };
        match *self {
            Self::None => Ok(()),
            Self::Register(register) => formatter.write_str(&name(register)),
            Self::Indexed(register, offset) => write!(formatter, "{offset}({})", name(register)),
            Self::Absolute(address) => write!(formatter, "&{address:#06x}"),
            Self::Indirect(register) => write!(formatter, "@{}", name(register)),
            Self::PostIncrement(register) => write!(formatter, "@{}+", name(register)),
            Self::Immediate(value @ 0..=64) => write!(formatter, "#{value}"),
            Self::Immediate(value) => write!(formatter, "#{value:#06x}"),
            Self::Constant(value) => write!(formatter, "#{value}"),
            Self::Relative(distance) => write!(formatter, ".{distance:+}"),
        }
    }
}
