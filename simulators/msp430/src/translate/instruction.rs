//! One instruction, as in [`crate::execute`], but with every check before the first change.

use std::ops::Range;

use machine::Class;
use machine::translate::{Code, Flow, Operand as _, Place, Value, Width};

use super::{FROM_ELSEWHERE, FROM_PORTS, alu, register};
use crate::alu::CPU_OFF;
use crate::cpu::CALLER;
use crate::isa::{CG, Format, Instruction, Op, Operand, PC, Repeat, SP, SR, Size};
use crate::multiplier::{Port, translate as multiplier};
use crate::program::Decoded;
use crate::{Chip, Core, timing};

pub struct Writer<'a> {
    chip: &'static Chip,
    address: u32,
    decoded: Decoded,
    sources: u32,
    code: &'a mut Code,
    /// It advances as each word is fetched.
    pc: u32,
    /// What an `@Rn+` has yet to add to its register.
    step: Option<(u8, u32)>,
}

impl<'a> Writer<'a> {
    pub fn new(
        chip: &'static Chip,
        address: u32,
        decoded: Decoded,
        sources: u32,
        code: &'a mut Code,
    ) -> Self {
        let pc = address + if decoded.instruction.extension.is_some() { 4 } else { 2 };
        Self { chip, address, decoded, sources, code, pc, step: None }
    }

    pub fn write(mut self) -> Option<Flow> {
        let instruction = self.decoded.instruction;
        let Instruction { op, size, source, destination, extension } = instruction;
        let goes_elsewhere = matches!(self.decoded.class, Class::Branch | Class::Call | Class::Return);
        let can_read_port =
            source.is_memory() && !op.works_in_place() && !goes_elsewhere && size == Size::Word;
        let wraps = self.address + instruction.length() > self.chip.core.mask();
        if wraps || self.sources & FROM_PORTS != 0 && !can_read_port {
            return None;
        }
        match (op.format(), source, destination) {
            (Format::Jump, Operand::Relative(distance), _) => {
                let target = self.jump_target(self.address.wrapping_add_signed(distance.into()))?;
                let branch = |condition| Flow::Branch { condition, target, penalty: 0 };
                return Some(alu::jump_condition(op).map_or(Flow::Jump(target), branch));
            }
            (Format::Bare, ..) => return None,
            (Format::Rotate, Operand::Constant(places), Operand::Register(number)) => {
                (0..places).try_for_each(|_| self.on_register(register(CG), number))?
            }
            (Format::Multiple, Operand::Constant(count), Operand::Register(highest)) => {
                let lowest = highest + 1 - count as u8;
                (lowest > CG).then(|| match op {
                    Op::Pushm => self.push((lowest..=highest).rev().map(register).collect(), size),
                    _ => self.pop(lowest..highest + 1, size),
                })?
            }
            _ => {
                let Repeat::Times(times) = extension.unwrap_or_default().repeat else { return None };
                if times > 1 && destination == Operand::Register(SR) {
                    return None;
                }
                for _ in 1..times {
                    matches!(self.with_operands()?, Flow::Next).then_some(())?;
                }
                return self.with_operands();
            }
        }
        Some(Flow::Next)
    }

    fn with_operands(&mut self) -> Option<Flow> {
        let Instruction { op, size, source, destination, .. } = self.decoded.instruction;
        let (value, place) =
            if op.works_in_place() { (register(CG), source) } else { (self.read(source)?, destination) };
        match (op, place) {
            (Op::Push, _) => self.push(vec![value], size),
            (Op::Call | Op::Calla, _) => {
                let (flow, back) = (self.jump_to(value)?, self.code.keep(self.pc));
                self.push(vec![back], size);
                return Some(flow);
            }
            (Op::Mov | Op::Mova, Operand::Register(PC)) => {
                let flow = self.jump_to(value);
                self.take_step();
                return flow;
            }
            (_, Operand::Register(SR)) => self.on_status(value)?,
            (_, Operand::Register(number)) => self.on_register(value, number)?,
            (Op::Mov, Operand::Absolute(address))
                if size == Size::Word && self.chip.port_at(address).is_some() =>
            {
                multiplier::write(self.code, self.chip.port_at(address)?, value, self.decoded.cycles.into())?;
                self.take_step();
                self.code.note_access(address & !1);
            }
            _ => self.on_memory(value, place)?,
        }
        Some(Flow::Next)
    }

    /// The operand's value, cut to size.
    fn read(&mut self, operand: Operand) -> Option<Place> {
        let size = self.decoded.instruction.size;
        let value = match operand {
            Operand::Register(number) => self.register(number) & size.mask(),
            Operand::Immediate(value) => {
                self.pc += 2;
                (value & size.mask()).value()
            }
            Operand::Constant(value) => (value as u32 & size.mask()).value(),
            _ => {
                let address = self.locate(operand)?;
                let value = self.load(address);
                self.code.note_access(address);
                value
            }
        };
        Some(self.code.keep(value))
    }

    /// From where it has read before. What has read the multiplier has its class, and so must read nothing else.
    fn load(&mut self, address: Place) -> Value {
        let (instruction, device) = (self.decoded.instruction, &self.chip.device);
        let size = instruction.size;
        if self.sources & FROM_PORTS == 0 {
            let lies_outside = |memory| address.lies_outside(&fitting(memory, size));
            let is_outside_flash =
                if self.sources & FROM_ELSEWHERE != 0 { lies_outside(&device.flash) } else { 1.value() };
            self.code.decline_if(lies_outside(&device.ram) & is_outside_flash);
            return load(address, size);
        }
        let cycle = timing::source_read_cycle(&instruction).into();
        let (mut is_amiss, mut value) = (1.value(), None);
        for &port in Port::ALL.iter().filter(|&&port| self.sources >> port as u32 & 1 != 0) {
            let is_elsewhere = || address.differs_from(self.chip.address_of(port));
            is_amiss = is_amiss & (is_elsewhere() | multiplier::is_early(self.code, port, cycle));
            let here = multiplier::peek(self.code, port);
            value = Some(match value {
                Some(others) => is_elsewhere().choose(others, here),
                None => here,
            });
        }
        self.code.decline_if(is_amiss);
        value.expect("it has read a port")
    }

    /// The aligned address of an operand in memory.
    fn locate(&mut self, operand: Operand) -> Option<Place> {
        let Instruction { op, size, extension, .. } = self.decoded.instruction;
        let address = match operand {
            Operand::Indexed(number, offset) => {
                let base = self.code.keep(self.register(number));
                let is_classic = extension.is_none() && !matches!(op, Op::Mova | Op::Calla);
                let mask = if is_classic {
                    0xFFFF.lies_below(base).choose(0xF_FFFF, 0xFFFF)
                } else {
                    0xF_FFFF.value()
                };
                (base + offset as u32) & mask
            }
            Operand::Absolute(address) => address.value(),
            Operand::Indirect(number) => self.register(number),
            Operand::PostIncrement(number) if number == SP || number > CG => {
                let address = self.register(number);
                self.step = Some((number, size.bytes().max(if number == SP { 2 } else { 1 })));
                address
            }
            _ => return None,
        };
        self.pc += 2 * u32::from(operand.has_word());
        Some(self.code.keep(if size == Size::Byte { address } else { address & !1 }))
    }

    fn register(&self, number: u8) -> Value {
        match (number, self.step) {
            (PC, _) => self.pc.value(),
            (SR, _) => alu::status(),
            (_, Some((stepped, bytes))) if stepped == number => {
                (register(number) + bytes) & self.chip.core.mask()
            }
            _ => register(number).value(),
        }
    }

    /// The first change, so it comes after the last check.
    fn take_step(&mut self) {
        if let Some((number, _)) = self.step {
            self.code.set(register(number), self.register(number));
            self.step = None;
        }
    }

    fn compute(&mut self, size: Size, source: Place, target: impl FnOnce() -> Value) -> Option<Place> {
        let Instruction { op, extension, .. } = self.decoded.instruction;
        if matches!(op, Op::Mov | Op::Mova) {
            return Some(source);
        }
        let carry = if extension.unwrap_or_default().zero_carry { 0.value() } else { Code::CARRY.value() };
        let target = self.code.keep(target());
        alu::apply(self.code, op, size, [source, target], carry)
    }

    fn on_register(&mut self, source: Place, number: u8) -> Option<()> {
        let Instruction { op, size, .. } = self.decoded.instruction;
        let size = if op == Op::Sxt && self.chip.core == Core::Extended { Size::Address } else { size };
        if number == PC || number == SR {
            return None;
        }
        self.take_step();
        let result = self.compute(size, source, || register(number) & size.mask())?;
        match number {
            _ if op.only_tests() => {}
            CG => {}
            SP => self.code.set(register(SP), result & !1),
            _ => self.code.set(register(number), result),
        }
        Some(())
    }

    /// Only what leaves the flags alone, so that it can still decline.
    fn on_status(&mut self, source: Place) -> Option<()> {
        let Instruction { op, size, .. } = self.decoded.instruction;
        if size != Size::Word || !matches!(op, Op::Mov | Op::Bic | Op::Bis) {
            return None;
        }
        let status = self.compute(size, source, alu::status)?;
        self.code.decline_if(status & CPU_OFF);
        self.take_step();
        alu::set_status(self.code, status);
        Some(())
    }

    fn on_memory(&mut self, source: Place, place: Operand) -> Option<()> {
        let Instruction { op, size, .. } = self.decoded.instruction;
        let ram = fitting(&self.chip.device.ram, size);
        if matches!(place, Operand::Absolute(address) if !ram.contains(&address)) {
            return None;
        }
        let address = self.locate(place)?;
        self.code.decline_if(address.lies_outside(&ram));
        self.take_step();
        if !matches!(op, Op::Mov | Op::Mova) {
            self.code.note_access(address);
        }
        let result = self.compute(size, source, || load(address, size))?;
        if !op.only_tests() {
            self.code.store(width(size), 0, address, result);
            self.code.note_write(address, size.bytes());
        }
        Some(())
    }

    fn jump_target(&self, target: u32) -> Option<u32> {
        Some(target & self.chip.core.mask() & !1).filter(|&target| target != CALLER)
    }

    fn jump_to(&mut self, value: Place) -> Option<Flow> {
        let Instruction { source, size, .. } = self.decoded.instruction;
        if let Operand::Immediate(target) = source {
            return self.jump_target(target & size.mask()).map(Flow::Jump);
        }
        let target = self.code.keep(value & !1);
        self.code.decline_if(target.equals(CALLER));
        Some(Flow::Computed(target))
    }

    /// `lowest`, once it is sure that so many bytes from there lie in RAM.
    fn stack(&mut self, lowest: Value, bytes: u32) -> Place {
        let (lowest, ram) = (self.code.keep(lowest), &self.chip.device.ram);
        self.code.decline_if(lowest.lies_outside(&(ram.start..ram.end + 1 - bytes)));
        lowest
    }

    fn push(&mut self, values: Vec<Place>, size: Size) {
        let (each, count) = (size.bytes().max(2), values.len() as u32);
        let lowest = self.stack(self.register(SP) - each * count, each * count);
        self.take_step();
        for (slot, value) in (0..count).rev().zip(values) {
            self.code.store(width(size), each * slot, lowest, value & size.mask());
            self.code.note_access(lowest + each * slot);
        }
        self.code.set(register(SP), lowest);
    }

    fn pop(&mut self, numbers: Range<u8>, size: Size) {
        let bytes = size.bytes() * numbers.len() as u32;
        let lowest = self.stack(self.register(SP), bytes);
        for (offset, number) in (0..).step_by(size.bytes() as usize).zip(numbers) {
            self.code.note_access(lowest + offset);
            self.code.set(register(number), lowest.load(width(size), offset) & size.mask());
        }
        self.code.set(register(SP), lowest + bytes);
    }
}

/// Where in `memory` a whole operand can begin.
fn fitting(memory: &Range<u32>, size: Size) -> Range<u32> {
    memory.start..memory.end + 1 - size.bytes()
}

fn width(size: Size) -> Width {
    match size {
        Size::Byte => Width::Byte,
        Size::Word => Width::Half,
        Size::Address => Width::Word,
    }
}

fn load(address: Place, size: Size) -> Value {
    let value = address.load(width(size), 0);
    if size == Size::Address { value & size.mask() } else { value }
}
