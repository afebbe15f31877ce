//! An instruction as the inner loop wants it.

use machine::Class;

use crate::isa::{CG, Format, Op, Operand, PC, SP, SR, Size};
use crate::multiplier::{Mode, Port, Role};
use crate::program::Decoded;
use crate::{Chip, timing};

#[derive(Debug, Clone, Copy)]
pub struct Quick {
    pub path: Path,
    pub op: Op,
    pub class: Class,
    /// One, or two for a [pair](super::pair).
    pub instructions: u8,
    pub cycles: u8,
    pub length: u8,
    pub read_cycle: u8,
    /// For a write to the multiplier.
    pub port: Port,
    pub mode: Mode,
    pub source: Reach,
    pub destination: Reach,
    /// The destination of a pair's second instruction.
    pub high_register: u8,
    /// An addition takes `source ^ invert` and a carry of `C & carry_kept | carry_forced`.
    pub invert: u16,
    pub carry_kept: u8,
    pub carry_forced: u8,
}

/// A number or an address, as a register plus an offset. CG stands in where there is no register.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reach {
    pub register: u8,
    pub increment: u8,
    pub offset: u16,
}

/// The kinds of instruction that get code of their own.
#[derive(Debug, Clone, Copy)]
pub enum Path {
    General,
    Nop,
    ClearCarry,
    PushMany,
    Move,
    Load,
    Store,
    Copy,
    /// From memory to a half of a 32-bit operand of the multiplier.
    FeedFirstLow,
    FeedFirstHigh,
    FeedSecondLow,
    FeedSecondHigh,
    /// A register or a number to any register of the multiplier.
    FeedValue,
    AddValue,
    AddMemory,
    AddToMemory,
    OtherValue,
    OtherMemory,
    OtherToMemory,
    FeedFirstPair,
    FeedSecondPair,
    AddPair,
}

impl Reach {
    const NONE: Self = Self { register: CG, increment: 0, offset: 0 };

    fn of(operand: Operand) -> Option<Self> {
        let reach = match operand {
            Operand::Register(register) | Operand::Indirect(register) => Self { register, ..Self::NONE },
            Operand::PostIncrement(register) => Self { register, increment: 2, offset: 0 },
            Operand::Indexed(register, offset) => Self { register, increment: 0, offset: offset as u16 },
            Operand::Absolute(number) | Operand::Immediate(number) => {
                Self { offset: number as u16, ..Self::NONE }
            }
            Operand::Constant(value) => Self { offset: value as u16, ..Self::NONE },
            Operand::None | Operand::Relative(_) => return None,
        };
        // The inner loop keeps the PC and the flags to itself.
        (reach.register != PC && reach.register != SR).then_some(reach)
    }
}

impl Quick {
    pub const NONE: Self = Self {
        path: Path::General,
        op: Op::Mov,
        class: Class::Other,
        instructions: 1,
        cycles: 0,
        length: 0,
        read_cycle: 0,
        port: Port::Mpy,
        mode: Mode::Mpy,
        source: Reach::NONE,
        destination: Reach::NONE,
        high_register: CG,
        invert: 0,
        carry_kept: 0,
        carry_forced: 0,
    };

    pub fn new(decoded: &Decoded, chip: &Chip) -> Self {
        let &Decoded { instruction, cycles, class } = decoded;
        let op = instruction.op;
        let reach = |operand| Reach::of(operand).unwrap_or(Reach::NONE);
        let port = if let Operand::Absolute(address) = instruction.destination {
            chip.port_at(address)
        } else {
            None
        };
        Self {
            path: path(decoded, port).unwrap_or(Path::General),
            op,
            class,
            cycles,
            length: instruction.length() as u8,
            read_cycle: timing::source_read_cycle(&instruction),
            port: port.unwrap_or(Port::Mpy),
            mode: if let Some(Role::FirstLow(mode) | Role::FirstHigh(mode)) = port.map(Port::role) {
                mode
            } else {
                Mode::Mpy
            },
            source: reach(instruction.source),
            destination: reach(instruction.destination),
            invert: if matches!(op, Op::Sub | Op::Subc) { 0xFFFF } else { 0 },
            carry_kept: matches!(op, Op::Addc | Op::Subc).into(),
            carry_forced: (op == Op::Sub).into(),
            ..Self::NONE
        }
    }
}

fn path(Decoded { instruction, .. }: &Decoded, port: Option<Port>) -> Option<Path> {
    let (op, from, to) = (instruction.op, instruction.source, instruction.destination);
    if instruction.size != Size::Word || instruction.extension.is_some() {
        return None;
    }
    match (op, from, to) {
        (Op::Mov, Operand::Constant(_), Operand::Register(CG)) => return Some(Path::Nop),
        (Op::Bic, Operand::Constant(1), Operand::Register(SR)) => return Some(Path::ClearCarry),
        (Op::Pushm, Operand::Constant(count), Operand::Register(highest)) => {
            return (highest >= CG + count as u8).then_some(Path::PushMany);
        }
        (.., Operand::Register(SP | CG)) => return None,
        _ => {}
    }
    let (source, destination) = (Reach::of(from)?, Reach::of(to)?);
    let steps_destination = source.increment != 0 && source.register == destination.register;
    if op.format() != Format::Double || op.only_tests() || steps_destination {
        return None;
    }
    let is_addition = matches!(op, Op::Add | Op::Addc | Op::Sub | Op::Subc);
    Some(match (op, from.is_memory(), to.is_memory(), port.map(Port::role)) {
        (Op::Mov, false, _, Some(_)) => Path::FeedValue,
        (Op::Mov, true, _, Some(Role::FirstLow(_))) => Path::FeedFirstLow,
        (Op::Mov, true, _, Some(Role::FirstHigh(_))) => Path::FeedFirstHigh,
        (Op::Mov, true, _, Some(Role::SecondLow)) => Path::FeedSecondLow,
        (Op::Mov, true, _, Some(Role::SecondHigh)) => Path::FeedSecondHigh,
        (.., Some(_)) => return None,
        (Op::Mov, false, false, _) => Path::Move,
        (Op::Mov, true, false, _) => Path::Load,
        (Op::Mov, false, true, _) => Path::Store,
        (Op::Mov, true, true, _) => Path::Copy,
        (_, true, true, _) => return None,
        (_, false, false, _) if is_addition => Path::AddValue,
        (_, true, false, _) if is_addition => Path::AddMemory,
        (_, false, true, _) if is_addition => Path::AddToMemory,
        (_, false, false, _) => Path::OtherValue,
        (_, true, false, _) => Path::OtherMemory,
        (_, false, true, _) => Path::OtherToMemory,
    })
}
