use std::fmt;

use super::{Instruction, Op, Operand};

/// The names of an instruction that takes a bit of SREG, for bits 0 to 7.
pub type FlagAliases = (Op, [&'static str; 8]);

pub const FLAG_ALIASES: [FlagAliases; 4] = [
    (Op::Brbs, ["brcs", "breq", "brmi", "brvs", "brlt", "brhs", "brts", "brie"]),
    (Op::Brbc, ["brcc", "brne", "brpl", "brvc", "brge", "brhc", "brtc", "brid"]),
    (Op::Bset, ["sec", "sez", "sen", "sev", "ses", "seh", "set", "sei"]),
    (Op::Bclr, ["clc", "clz", "cln", "clv", "cls", "clh", "clt", "cli"]),
];

/// GNU assembler syntax.
impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { op, d, r, k } = *self;
        let Some(form) = self.form() else { return write!(out, "{self:?}") };
        let (mnemonic, operands) = match FLAG_ALIASES.iter().find(|(aliased, _)| *aliased == op) {
            Some((_, names)) => (names[usize::from(r)], &form.operands[1..]),
            None => (form.mnemonic, form.operands),
        };
        out.write_str(mnemonic)?;
        for (index, operand) in operands.iter().enumerate() {
            out.write_str(if index == 0 { " " } else { ", " })?;
            match operand {
                Operand::D(_) => write!(out, "r{d}"),
                Operand::R(_) => write!(out, "r{r}"),
                Operand::Bit => write!(out, "{r}"),
                Operand::Number if matches!(op, Op::Adiw | Op::Sbiw) => write!(out, "{k}"),
                Operand::Byte | Operand::Number => write!(out, "{k:#04x}"),
                Operand::Relative => write!(out, ".{:+}", 2 * k),
                Operand::Absolute => write!(out, "{:#x}", 2 * k),
                Operand::Pointer(_, spelling) => out.write_str(spelling),
                Operand::Displaced(_, name) => write!(out, "{name}+{k}"),
            }?;
        }
        Ok(())
    }
}
