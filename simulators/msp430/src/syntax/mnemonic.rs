//! From a mnemonic, with its `x` and its size, to the instruction that it names.

use super::lookup;
use crate::isa::table::ALIASES;
use crate::isa::{Extension, Format, Instruction, Op, Operand, PC, Size};

pub struct Meaning {
    /// With the operands that the mnemonic implies.
    pub template: Instruction,
    /// Which written operand is the source, and which the destination.
    pub slots: [Option<usize>; 2],
}

const SYNONYMS: [(&str, &str); 9] = [
    ("jnz", "jne"),
    ("jz", "jeq"),
    ("jlo", "jnc"),
    ("jhs", "jc"),
    ("branch", "br"),
    ("mov.a", "mova"),
    ("add.a", "adda"),
    ("sub.a", "suba"),
    ("cmp.a", "cmpa"),
];

/// Emulated address instructions, which have no constant generator: the operation and its `#N`.
const ON_ADDRESSES: [(&str, (Op, u32)); 6] = [
    ("clra", (Op::Mova, 0)),
    ("tsta", (Op::Cmpa, 0)),
    ("inca", (Op::Adda, 1)),
    ("incda", (Op::Adda, 2)),
    ("deca", (Op::Suba, 1)),
    ("decda", (Op::Suba, 2)),
];

/// `written` is in lower case.
pub fn read(written: &str) -> Option<Meaning> {
    let written = lookup(&SYNONYMS, written).unwrap_or(written);
    let (stem, suffix) =
        written.split_once('.').map_or((written, None), |(stem, suffix)| (stem, Some(suffix)));
    let mut meaning = plain(stem).or_else(|| extended(stem.strip_suffix('x')?))?;
    if let Some(suffix) = suffix {
        meaning.template.size =
            lookup(&[("b", Size::Byte), ("w", Size::Word), ("a", Size::Address)], suffix)?;
    }
    Some(meaning)
}

fn extended(stem: &str) -> Option<Meaning> {
    let zero_carry = stem == "rru";
    let mut meaning = plain(if zero_carry { "rrc" } else { stem })?;
    meaning.template.extension = Some(Extension { zero_carry, ..Extension::default() });
    (meaning.template.op.extends() && meaning.template.destination == Operand::None).then_some(meaning)
}

fn plain(stem: &str) -> Option<Meaning> {
    if let Some(&op) = Op::ALL.iter().find(|op| op.mnemonic() == stem) {
        let slots = match op.format() {
            Format::Bare => [None, None],
            Format::Single | Format::Jump | Format::CallAddress => [Some(0), None],
            _ => [Some(0), Some(1)],
        };
        return Some(Meaning { template: Instruction::new(op, Operand::None, Operand::None), slots });
    }
    let alias = ALIASES
        .iter()
        .find(|alias| alias.mnemonic == stem)
        .map(|alias| (alias.op, alias.source, alias.destination));
    let (op, source, destination) = match lookup(&ON_ADDRESSES, stem) {
        Some((op, number)) => (op, Some(Operand::Immediate(number)), None),
        None if stem == "bra" => (Op::Mova, None, Some(Operand::Register(PC))),
        None => alias?,
    };
    let template =
        Instruction::new(op, source.unwrap_or(Operand::None), destination.unwrap_or(Operand::None));
    Some(Meaning { template, slots: [source, destination].map(|implied| implied.is_none().then_some(0)) })
}
