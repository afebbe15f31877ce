//! The inner loop. Word operations on general registers, RAM and the multiplier are nearly all that
//! a kernel does, so they get a short path. Whatever else comes up, even half-way through working
//! out an operand, goes to [`execute::step`] with nothing changed.

use std::rc::Rc;

use machine::{Class, Executed, Observer};

use crate::alu::{self, CARRY, FLAGS};
use crate::isa::{CG, Format, Op, Operand, PC, SP, SR, Size};
use crate::multiplier::Port;
use crate::program::Decoded;
use crate::{Chip, Msp430, execute, timing};

#[derive(Debug, Clone, Copy)]
pub struct Quick {
    path: Path,
    op: Op,
    class: Class,
    cycles: u8,
    length: u8,
    read_cycle: u8,
    port: Port,
    source: Reach,
    destination: Reach,
    /// An addition takes `source ^ invert` and a carry of `C & carry_kept | carry_forced`.
    invert: u16,
    carry_kept: u8,
    carry_forced: u8,
}

/// A number or an address, as a register plus an offset. CG stands in where there is no register.
#[derive(Debug, Clone, Copy)]
struct Reach {
    register: u8,
    increment: u8,
    offset: u16,
}

/// The combinations of [`Origin`], [`Action`] and [`Target`] that get code of their own.
#[derive(Debug, Clone, Copy)]
enum Path {
    General,
    Move,
    Load,
    Store,
    Copy,
    FeedValue,
    FeedMemory,
    AddValue,
    AddMemory,
    AddToMemory,
    OtherValue,
    OtherMemory,
    OtherToMemory,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Value,
    Memory,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Move,
    Add,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Register,
    Memory,
    Multiplier,
}

pub fn run<O: Observer>(cpu: &mut Msp430, steps: u64, observer: &mut O) -> u64 {
    let program = Rc::clone(&cpu.memory.program);
    let mut taken = 0;
    while taken < steps && cpu.halt.is_none() {
        let mut address = cpu.get(PC);
        while let Some(quick) = program.quick.get(address as usize / 2)
            && let Some(class) = quick.run(cpu, address, observer)
        {
            let (next, cycles) = (address + u32::from(quick.length), quick.cycles.into());
            cpu.cycles += u64::from(cycles);
            taken += 1;
            let go_on =
                observer.executed(Executed { address, next, cycles, class, stack_pointer: cpu.get(SP) });
            address = next;
            if !go_on || taken == steps {
                cpu.set(PC, address);
                return taken;
            }
        }
        cpu.set(PC, address);
        let Some(executed) = execute::step(cpu, observer) else { break };
        taken += 1;
        if !observer.executed(executed) {
            break;
        }
    }
    taken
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
        (reach.register != PC).then_some(reach)
    }

    /// A base above 64 KB keeps its top bits, and so gives an address that the short path declines.
    #[inline(always)]
    fn sum(self, cpu: &Msp430) -> u32 {
        let base = cpu.get(self.register);
        base & 0xF_0000 | u32::from((base as u16).wrapping_add(self.offset))
    }
}

impl Quick {
    pub const NONE: Self = Self {
        path: Path::General,
        op: Op::Mov,
        class: Class::Other,
        cycles: 0,
        length: 0,
        read_cycle: 0,
        port: Port::Mpy,
        source: Reach::NONE,
        destination: Reach::NONE,
        invert: 0,
        carry_kept: 0,
        carry_forced: 0,
    };

    pub fn new(decoded: &Decoded, chip: &Chip) -> Self {
        Self::short(decoded, chip).unwrap_or(Self::NONE)
    }

    fn short(&Decoded { instruction, cycles, class }: &Decoded, chip: &Chip) -> Option<Self> {
        let op = instruction.op;
        let (source, destination) = (Reach::of(instruction.source)?, Reach::of(instruction.destination)?);
        let is_plain = op.format() == Format::Double
            && instruction.size == Size::Word
            && instruction.extension.is_none();
        let is_special = matches!(instruction.destination, Operand::Register(SP | SR | CG));
        let steps_destination = source.increment != 0 && source.register == destination.register;
        if !is_plain || op.only_tests() || is_special || steps_destination {
            return None;
        }
        let port = if let Operand::Absolute(address) = instruction.destination {
            chip.port_at(address)
        } else {
            None
        };
        let action = match op {
            Op::Mov => Action::Move,
            Op::Add | Op::Addc | Op::Sub | Op::Subc => Action::Add,
            _ => Action::Other,
        };
        let from = if instruction.source.is_memory() { Origin::Memory } else { Origin::Value };
        let to = match port {
            Some(_) => Target::Multiplier,
            None if instruction.destination.is_memory() => Target::Memory,
            None => Target::Register,
        };
        let path = match (from, action, to) {
            (Origin::Value, Action::Move, Target::Register) => Path::Move,
            (Origin::Memory, Action::Move, Target::Register) => Path::Load,
            (Origin::Value, Action::Move, Target::Memory) => Path::Store,
            (Origin::Memory, Action::Move, Target::Memory) => Path::Copy,
            (Origin::Value, Action::Move, Target::Multiplier) => Path::FeedValue,
            (Origin::Memory, Action::Move, Target::Multiplier) => Path::FeedMemory,
            (Origin::Value, Action::Add, Target::Register) => Path::AddValue,
            (Origin::Memory, Action::Add, Target::Register) => Path::AddMemory,
            (Origin::Value, Action::Add, Target::Memory) => Path::AddToMemory,
            (Origin::Value, Action::Other, Target::Register) => Path::OtherValue,
            (Origin::Memory, Action::Other, Target::Register) => Path::OtherMemory,
            (Origin::Value, Action::Other, Target::Memory) => Path::OtherToMemory,
            _ => return None,
        };
        Some(Self {
            path,
            op,
            class,
            cycles,
            length: instruction.length() as u8,
            read_cycle: timing::source_read_cycle(&instruction),
            port: port.unwrap_or(Port::Mpy),
            source,
            destination,
            invert: if matches!(op, Op::Sub | Op::Subc) { 0xFFFF } else { 0 },
            carry_kept: matches!(op, Op::Addc | Op::Subc).into(),
            carry_forced: (op == Op::Sub).into(),
        })
    }

    #[inline(always)]
    fn run(&self, cpu: &mut Msp430, address: u32, observer: &mut impl Observer) -> Option<Class> {
        let step = (cpu, address, observer);
        match self.path {
            Path::General => None,
            Path::Move => self.run_as(Origin::Value, Action::Move, Target::Register, step),
            Path::Load => self.run_as(Origin::Memory, Action::Move, Target::Register, step),
            Path::Store => self.run_as(Origin::Value, Action::Move, Target::Memory, step),
            Path::Copy => self.run_as(Origin::Memory, Action::Move, Target::Memory, step),
            Path::FeedValue => self.run_as(Origin::Value, Action::Move, Target::Multiplier, step),
            Path::FeedMemory => self.run_as(Origin::Memory, Action::Move, Target::Multiplier, step),
            Path::AddValue => self.run_as(Origin::Value, Action::Add, Target::Register, step),
            Path::AddMemory => self.run_as(Origin::Memory, Action::Add, Target::Register, step),
            Path::AddToMemory => self.run_as(Origin::Value, Action::Add, Target::Memory, step),
            Path::OtherValue => self.run_as(Origin::Value, Action::Other, Target::Register, step),
            Path::OtherMemory => self.run_as(Origin::Memory, Action::Other, Target::Register, step),
            Path::OtherToMemory => self.run_as(Origin::Value, Action::Other, Target::Memory, step),
        }
    }

    /// Inlined with constant arguments, so that each path keeps only its own branches.
    #[inline(always)]
    fn run_as(
        &self,
        from: Origin,
        action: Action,
        to: Target,
        (cpu, address, observer): (&mut Msp430, u32, &mut impl Observer),
    ) -> Option<Class> {
        let (source, destination) = (self.source.sum(cpu), self.destination.sum(cpu));
        let (value, class) =
            if from == Origin::Memory { self.read(cpu, source)? } else { (source as u16, self.class) };
        let target =
            if to == Target::Memory { cpu.memory.ram_word(destination)? } else { destination as u16 };

        if from == Origin::Memory {
            cpu.registers[usize::from(self.source.register & 15)] += u32::from(self.source.increment);
            observer.read(source & !1, 2);
        }
        let result = if action == Action::Move { value } else { self.compute(action, cpu, value, target) };
        match to {
            Target::Register => cpu.registers[usize::from(self.destination.register & 15)] = result.into(),
            Target::Memory => cpu.memory.set_ram_word(destination, result)?,
            Target::Multiplier => {
                if let Some(mistiming) =
                    cpu.multiplier.write(self.port, result, cpu.cycles + u64::from(self.cycles))
                {
                    observer.hazard(address, || mistiming.to_string());
                }
            }
        }
        if to == Target::Memory && action != Action::Move {
            observer.read(destination & !1, 2);
        }
        if to != Target::Register {
            observer.write(destination & !1, 2);
        }
        Some(class)
    }

    #[inline(always)]
    fn read(&self, cpu: &Msp430, address: u32) -> Option<(u16, Class)> {
        if let Some(word) = cpu.memory.ram_word(address) {
            return Some((word, self.class));
        }
        let port = cpu.chip.port_at(address)?;
        let is_on_time = cpu.multiplier.check_read(port, cpu.cycles + u64::from(self.read_cycle)).is_none();
        is_on_time.then(|| (cpu.multiplier.peek(port), Class::Multiply))
    }

    #[inline(always)]
    fn compute(&self, action: Action, cpu: &mut Msp430, value: u16, target: u16) -> u16 {
        let status = cpu.get(SR);
        let outcome = if action == Action::Add {
            let carry = status & u32::from(self.carry_kept) | u32::from(self.carry_forced);
            alu::add(Size::Word, (value ^ self.invert).into(), target.into(), carry)
        } else {
            alu::apply(self.op, Size::Word, value.into(), target.into(), status & CARRY)
        };
        if let Some(flags) = outcome.flags {
            cpu.registers[usize::from(SR)] = status & !FLAGS | flags;
        }
        outcome.value as u16
    }
}
