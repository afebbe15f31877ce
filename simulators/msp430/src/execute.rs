//! The interpreter.

use machine::{Cause, Class, Executed, Fault, Halt, Observer};

use crate::addressing::{Location, aligned, locate};
use crate::alu::{self, CARRY, CPU_OFF, FLAGS};
use crate::cpu::CALLER;
use crate::isa::{Format, Instruction, Op, Operand, PC, Repeat, SP, SR, Size};
use crate::multiplier::Port;
use crate::{Core, Msp430, timing};

pub fn run(cpu: &mut Msp430, steps: u64, observer: &mut impl Observer) -> u64 {
    let mut taken = 0;
    while taken < steps && cpu.halt.is_none() {
        let Some(executed) = step(cpu, observer) else { break };
        taken += 1;
        if !observer.executed(executed) {
            break;
        }
    }
    taken
}

/// Executes the instruction at the PC, or halts the processor with a fault and returns `None`.
fn step(cpu: &mut Msp430, observer: &mut impl Observer) -> Option<Executed> {
    let (before, address) = (cpu.registers, cpu.get(PC));
    let outcome = cpu.fetch(address).and_then(|decoded| {
        let (instruction, cycles, class) = (decoded.instruction, decoded.cycles.into(), decoded.class);
        let mut step = Step { cpu, observer, instruction, address, cycles, class };
        step.run().map(|()| (step.cycles, step.class))
    });
    match outcome {
        Ok((cycles, class)) => {
            cpu.cycles += u64::from(cycles);
            if cpu.get(PC) == CALLER {
                cpu.halt = Some(Halt::Returned);
            }
            Some(Executed {
                address,
                next: cpu.get(PC),
                cycles,
                class,
                stack_pointer: cpu.get(SP),
                carries: [before[usize::from(SR)], cpu.get(SR)].map(|status| status & CARRY != 0),
            })
        }
        Err(cause) => {
            cpu.registers = before;
            cpu.halt = Some(Halt::Fault(Fault { address, cause }));
            None
        }
    }
}

struct Step<'a, O> {
    cpu: &'a mut Msp430,
    observer: &'a mut O,
    instruction: Instruction,
    address: u32,
    cycles: u32,
    class: Class,
}

impl<O: Observer> Step<'_, O> {
    fn run(&mut self) -> Result<(), Cause> {
        let Instruction { op, size, source, destination, extension } = self.instruction;
        // The PC advances as each word is fetched, which the symbolic mode and `mov pc, …` see.
        self.cpu.set(PC, self.address + if extension.is_some() { 4 } else { 2 });
        match (op.format(), source, destination) {
            (Format::Jump, Operand::Relative(distance), _) => {
                if alu::jump_is_taken(op, self.cpu.get(SR)) {
                    self.cpu.set(PC, self.address.wrapping_add_signed(distance.into()));
                }
            }
            (Format::Bare, ..) => self.return_from_interrupt()?,
            (Format::Rotate, Operand::Constant(places), Operand::Register(register)) => {
                for _ in 0..places {
                    self.compute(0, Location::Register(register), 0)?;
                }
            }
            (Format::Multiple, Operand::Constant(count), Operand::Register(highest)) => {
                let mut registers = highest + 1 - count as u8..=highest;
                if op == Op::Pushm {
                    registers.rev().try_for_each(|register| self.push(self.cpu.get(register), size))?;
                } else {
                    registers
                        .try_for_each(|register| self.pop(size).map(|value| self.cpu.set(register, value)))?;
                }
            }
            _ => {
                let times = match extension.unwrap_or_default().repeat {
                    Repeat::Times(times) => times.into(),
                    Repeat::Register(register) => (self.cpu.get(register) & 15) + 1,
                };
                self.cycles += times - 1;
                (0..times).try_for_each(|_| self.with_operands())?;
            }
        }
        if self.cpu.get(SR) & CPU_OFF != 0 {
            return Err(Cause::Unsupported("it turns the CPU off, and no interrupt is modelled to wake it"));
        }
        Ok(())
    }

    fn with_operands(&mut self) -> Result<(), Cause> {
        let Instruction { op, size, source, destination, .. } = self.instruction;
        let read_cycle = timing::source_read_cycle(&self.instruction).into();
        let first = self.locate(source);
        if op.works_in_place() {
            return self.compute(0, first, read_cycle);
        }
        let value = self.load(first, size, read_cycle)?;
        match op {
            Op::Push => self.push(value, size),
            Op::Call | Op::Calla => self.push(self.cpu.get(PC), size).map(|()| self.cpu.set(PC, value)),
            _ => {
                let second = self.locate(destination);
                // The destination is read just before it is written, or last if it is not written.
                self.compute(value, second, self.cycles - u32::from(!op.only_tests()))
            }
        }
    }

    fn compute(&mut self, source: u32, place: Location, read_cycle: u32) -> Result<(), Cause> {
        let Instruction { op, mut size, extension, .. } = self.instruction;
        if op == Op::Sxt && self.cpu.chip.core == Core::Extended && matches!(place, Location::Register(_)) {
            size = Size::Address;
        }
        let target = if matches!(op, Op::Mov | Op::Mova) { 0 } else { self.load(place, size, read_cycle)? };
        let carry = if extension.unwrap_or_default().zero_carry { 0 } else { self.cpu.get(SR) & CARRY };
        let outcome = alu::apply(op, size, source, target, carry);
        if let Some(flags) = outcome.flags {
            self.cpu.set(SR, self.cpu.get(SR) & !FLAGS | flags);
        }
        match place {
            _ if op.only_tests() => {}
            Location::Register(register) => self.cpu.set(register, outcome.value),
            Location::Memory(address) => self.store(address, outcome.value, size)?,
            Location::Number(_) => {}
        }
        Ok(())
    }

    fn locate(&mut self, operand: Operand) -> Location {
        locate(&self.instruction, operand, &mut self.cpu.registers, self.cpu.chip.core)
    }

    /// `cycle` counts from 1 for the instruction's first.
    fn load(&mut self, place: Location, size: Size, cycle: u32) -> Result<u32, Cause> {
        let value = match place {
            Location::Register(register) => self.cpu.get(register),
            Location::Number(value) => value,
            Location::Memory(address) => {
                let low = u32::from(self.read_word(address, cycle)?);
                let value = match size {
                    Size::Byte => low >> (8 * (address % 2)),
                    Size::Word => low,
                    Size::Address => low | u32::from(self.read_word(address + 2, cycle + 1)?) << 16,
                };
                self.observer.read(aligned(address, size), size.bytes());
                value
            }
        };
        Ok(value & size.mask())
    }

    fn read_word(&mut self, address: u32, cycle: u32) -> Result<u16, Cause> {
        let Some(port) = self.cpu.chip.port_at(address) else {
            return self.cpu.memory.word(address).ok_or(Cause::ReadOutside(address));
        };
        self.class = Class::Multiply;
        if let Some(mistiming) = self.cpu.multiplier.check_read(port, self.cpu.cycles + u64::from(cycle)) {
            self.observer.hazard(self.address, || mistiming.to_string());
        }
        Ok(self.cpu.multiplier.peek(port))
    }

    /// A write lands in its instruction's last cycle.
    fn store(&mut self, address: u32, value: u32, size: Size) -> Result<(), Cause> {
        let start = aligned(address, size);
        match (size, self.cpu.chip.port_at(address)) {
            (Size::Byte, Some(port)) => {
                self.write_port(port, self.port_word(port, address, value as u8), self.cycles)
            }
            (Size::Byte, None) => {
                *self.cpu.memory.byte_mut(address).ok_or(Cause::WriteOutside(address))? = value as u8
            }
            (Size::Word, _) => self.write_word(start, value as u16, self.cycles)?,
            (Size::Address, _) => {
                // Checked first, so that a fault leaves memory as it was.
                self.cpu.memory.byte_mut(start + 2).ok_or(Cause::WriteOutside(start + 2))?;
                self.write_word(start, value as u16, self.cycles - 1)?;
                self.write_word(start + 2, (value >> 16) as u16, self.cycles)?;
            }
        }
        self.observer.write(start, size.bytes());
        Ok(())
    }

    fn write_word(&mut self, address: u32, value: u16, cycle: u32) -> Result<(), Cause> {
        if let Some(port) = self.cpu.chip.port_at(address) {
            self.write_port(port, value, cycle);
        } else {
            for (at, byte) in (address..).zip(value.to_le_bytes()) {
                *self.cpu.memory.byte_mut(at).ok_or(Cause::WriteOutside(address))? = byte;
            }
        }
        Ok(())
    }

    /// What a multiplier register receives when one of its bytes is written.
    fn port_word(&self, port: Port, address: u32, byte: u8) -> u16 {
        let [low, high] = self.cpu.multiplier.peek(port).to_le_bytes();
        match (address % 2, port, self.cpu.chip.core) {
            (1, ..) => u16::from_le_bytes([low, byte]),
            (_, Port::Control, _) => u16::from_le_bytes([byte, high]),
            (.., Core::Classic) => byte.into(),
            (.., Core::Extended) => self.cpu.multiplier.widen(port, byte),
        }
    }

    fn write_port(&mut self, port: Port, value: u16, cycle: u32) {
        self.class = Class::Multiply;
        if let Some(mistiming) = self.cpu.multiplier.write(port, value, self.cpu.cycles + u64::from(cycle)) {
            self.observer.hazard(self.address, || mistiming.to_string());
        }
    }

    fn push(&mut self, value: u32, size: Size) -> Result<(), Cause> {
        self.cpu.set(SP, self.cpu.get(SP).wrapping_sub(size.bytes().max(2)));
        let top = self.cpu.get(SP);
        if !self.cpu.memory.is_ram(top) {
            return Err(Cause::StackOutside(top));
        }
        self.store(top, value & size.mask(), size)
    }

    fn pop(&mut self, size: Size) -> Result<u32, Cause> {
        let top = self.cpu.get(SP);
        self.cpu.set(SP, top + size.bytes());
        self.load(Location::Memory(top), size, self.cycles)
    }

    /// The MSP430X keeps bits 19:16 of the return address on top of the saved status.
    fn return_from_interrupt(&mut self) -> Result<(), Cause> {
        let (status, low) = (self.pop(Size::Word)?, self.pop(Size::Word)?);
        let top = if self.cpu.chip.core == Core::Extended { status & 0xF000 } else { 0 };
        self.cpu.set(SR, status ^ top);
        self.cpu.set(PC, top << 4 | low);
        Ok(())
    }
}
