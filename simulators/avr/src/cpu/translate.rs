//! Each instruction as translated code does it. Data memory lies at its own addresses, registers and all.

use std::cell::RefCell;
use std::rc::Rc;

use machine::translate::{
    Code, FLAG_CELLS, Flow, Instance, Operand, Place, Shape, Translatable, Translator, Value, Width,
};
use machine::{Device, Observer};

use super::alu::Status;
use super::flash::Decoded;
use super::{Avr, CALLER, execute};
use crate::io;
use crate::isa::{Op, Z};

const FLASH: u32 = 0x1_0000;
const STACK_POINTER: Place = Place::Memory(Width::Half, io::SPL as u32);

/// The fields of [`Status`].
const CARRY: Place = Code::CARRY;
const NONZERO: Place = Place::Flag(1);
const HALF: Place = Place::Flag(2);
const SIGNS: Place = Place::Flag(3);
const CONTROL: Place = Place::Flag(4);

impl Translatable for Avr {
    const STACK_POINTER: Place = STACK_POINTER;

    fn interpret<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64 {
        execute::run(self, steps, observer)
    }

    fn translator(&self) -> Rc<RefCell<Translator>> {
        self.flash.translator.clone()
    }

    fn source(_: &Device, _: u32) -> u32 {
        1
    }

    fn shape(&self, address: u32, _: u32) -> Option<Shape> {
        let decoded = self.flash.code.get(address as usize / 2)?;
        let bytes = 2 * u32::from(decoded.words());
        Some(Shape {
            bytes,
            cycles: decoded.cycles.into(),
            class: decoded.class,
            takes_carry: decoded.op.takes_carry(),
        })
    }

    fn translate(&self, address: u32, _: u32, code: &mut Code) -> Option<Flow> {
        let decoded = self.flash.code[address as usize / 2];
        // The program counter would wrap.
        let next = ((address / 2) as u16).checked_add(decoded.words().into())?;
        Writer { cpu: self, code, next }.instruction(decoded)
    }

    fn write_constants(&self, instance: &mut dyn Instance) {
        instance.write(FLASH, &self.flash.bytes);
    }

    fn write_state(&self, instance: &mut dyn Instance) -> bool {
        instance.write(0, &self.data[..self.chip.device.ram.start as usize]);
        instance.write_words(FLAG_CELLS, self.status.words());
        true
    }

    fn read_state(&mut self, instance: &mut dyn Instance, pc: u32, cycles: u32) {
        instance.read(0, &mut self.data[..self.chip.device.ram.start as usize]);
        self.status = Status::from_words(instance.read_words(FLAG_CELLS));
        self.pc = (pc / 2) as u16;
        self.cycles += u64::from(cycles);
    }
}

fn byte(address: impl Into<u32>) -> Place {
    Place::Memory(Width::Byte, address.into())
}

fn pair(low: u8) -> Place {
    Place::Memory(Width::Half, low.into())
}

/// A bit of SREG.
fn flag(bit: u8) -> Value {
    let negative = || SIGNS >> 7 & 1;
    let overflow = || (SIGNS >> 15 ^ SIGNS >> 16) & 1;
    match bit {
        0 => CARRY.value(),
        1 => NONZERO.equals(0),
        2 => negative(),
        3 => overflow(),
        4 => negative() ^ overflow() ^ SIGNS >> 17 & 1,
        5 => HALF >> 4 & 1,
        _ => CONTROL >> u32::from(bit) & 1,
    }
}

fn status() -> Value {
    (0..6).fold(CONTROL.value(), |sreg, bit| sreg | flag(bit) << u32::from(bit))
}

struct Writer<'a> {
    cpu: &'a Avr,
    code: &'a mut Code,
    /// In words.
    next: u16,
}

impl Writer<'_> {
    fn instruction(&mut self, Decoded { op, d, r, k, .. }: Decoded) -> Option<Flow> {
        let (rd, rr, constant, bit) = (byte(d), byte(r), u32::from(k as u8), u32::from(r));
        let port = io::BASE.wrapping_add(k);
        let relative = 2 * u32::from(self.next.wrapping_add(k));
        match op {
            Op::Add => self.arithmetic(Some(rd), rd, rr, rd + rr),
            Op::Adc => self.arithmetic(Some(rd), rd, rr, rd + rr + CARRY),
            Op::Sub | Op::Cp => self.subtract((op == Op::Sub).then_some(rd), rd, rr),
            Op::Subi | Op::Cpi => self.subtract((op == Op::Subi).then_some(rd), rd, constant),
            Op::Sbc | Op::Cpc => self.subtract_with_carry((op == Op::Sbc).then_some(rd), rd, rr),
            Op::Sbci => self.subtract_with_carry(Some(rd), rd, constant),
            Op::Neg => self.subtract(Some(rd), 0, rd),
            Op::Inc => self.test(rd, (rd + 1) & 0xFF, Some(rd.equals(0x7F))),
            Op::Dec => self.test(rd, (rd - 1) & 0xFF, Some(rd.equals(0x80))),
            Op::Adiw => self.step_pair(pair(d), pair(d) + u32::from(k)),
            Op::Sbiw => self.step_pair(pair(d), pair(d) - u32::from(k)),

            Op::And => self.test(rd, rd & rr, None),
            Op::Andi => self.test(rd, rd & constant, None),
            Op::Or => self.test(rd, rd | rr, None),
            Op::Ori => self.test(rd, rd | constant, None),
            Op::Eor => self.test(rd, rd ^ rr, None),
            Op::Com => {
                self.test(rd, rd ^ 0xFF, None);
                self.code.set(CARRY, 1);
            }
            Op::Asr => self.shift_right(rd, rd >> 7),
            Op::Lsr => self.shift_right(rd, 0),
            Op::Ror => self.shift_right(rd, CARRY),
            Op::Swap => self.code.set(rd, rd << 4 | rd >> 4),
            Op::Bset | Op::Bclr => self.set_flag(r, u32::from(op == Op::Bset)),
            Op::Bst => self.set_flag(execute::FLAG_T, rd >> bit & 1),
            Op::Bld => self.code.set(rd, rd & !(1 << bit) | flag(execute::FLAG_T) << bit),
            Op::Sbi | Op::Cbi => {
                let others = self.load(port)? & !(1 << bit);
                self.store(port, others | u32::from(op == Op::Sbi) << bit)?;
            }

            Op::Mul => self.multiply(rd * rr, 0),
            Op::Muls => self.multiply((rd.signed_byte() * rr.signed_byte()) & 0xFFFF, 0),
            Op::Mulsu => self.multiply((rd.signed_byte() * rr) & 0xFFFF, 0),
            Op::Fmul => self.multiply(rd * rr, 1),
            Op::Fmuls => self.multiply((rd.signed_byte() * rr.signed_byte()) & 0xFFFF, 1),
            Op::Fmulsu => self.multiply((rd.signed_byte() * rr) & 0xFFFF, 1),

            Op::Mov => self.code.set(rd, rr),
            Op::Ldi => self.code.set(rd, constant),
            Op::Movw => self.code.set(pair(d), pair(r)),
            Op::In | Op::Lds => {
                let value = self.load(if op == Op::In { port } else { k })?;
                self.code.set(rd, value);
            }
            Op::Out => self.store(port, rd)?,
            Op::Sts => self.store(k, rd)?,
            // The interpreter reports this as a hazard.
            Op::LdInc | Op::LdDec | Op::StInc | Op::StDec if d & !1 == r => return None,
            Op::LpmInc | Op::ElpmInc if d & !1 == Z => return None,
            Op::Ld | Op::LdInc | Op::LdDec => {
                let address = self.through_pointer(op, pair(r), k);
                self.code.note_access(address);
                self.code.set(rd, address.load(Width::Byte, 0));
            }
            Op::St | Op::StInc | Op::StDec => {
                let address = self.through_pointer(op, pair(r), k);
                self.code.note_write(address, 1);
                self.code.store(Width::Byte, 0, address, rd);
            }
            Op::LpmR0 | Op::Lpm | Op::LpmInc => self.load_program(rd, false, op == Op::LpmInc),
            Op::ElpmR0 | Op::Elpm | Op::ElpmInc => self.load_program(rd, true, op == Op::ElpmInc),
            Op::Push => self.push(vec![rd.value()]),
            Op::Pop => {
                let lowest = self.stack(STACK_POINTER + 1, 1);
                self.pop(lowest, 1);
                self.code.set(rd, lowest.load(Width::Byte, 0));
            }

            Op::Rjmp => return Some(Flow::Jump(relative)),
            Op::Jmp => return Some(Flow::Jump(2 * u32::from(k))),
            Op::Ijmp => return Some(Flow::Computed(self.code.keep(pair(Z) << 1))),
            Op::Brbs | Op::Brbc => {
                let condition = flag(r) ^ u32::from(op == Op::Brbc);
                return Some(Flow::Branch { condition, target: relative, penalty: 1 });
            }
            Op::Cpse => return Some(self.skip_if(rd.equals(rr))),
            Op::Sbrc | Op::Sbrs => return Some(self.skip_if(rd >> bit & 1 ^ u32::from(op == Op::Sbrc))),
            Op::Sbic | Op::Sbis => {
                let is_set = self.load(port)? >> bit & 1;
                return Some(self.skip_if(is_set ^ u32::from(op == Op::Sbic)));
            }
            Op::Rcall => return Some(self.call(Flow::Jump(relative))),
            Op::Call => return Some(self.call(Flow::Jump(2 * u32::from(k)))),
            Op::Icall => {
                let target = self.code.keep(pair(Z) << 1);
                return Some(self.call(Flow::Computed(target)));
            }
            Op::Ret => return Some(self.return_to_caller()),

            Op::Nop | Op::Wdr | Op::Break => {}
            Op::Eijmp | Op::Eicall | Op::Reti | Op::Sleep | Op::Spm | Op::Invalid => return None,
        }
        Some(Flow::Next)
    }

    /// `result` has nine bits.
    fn arithmetic(
        &mut self,
        target: Option<Place>,
        a: impl Operand + Copy,
        b: impl Operand + Copy,
        result: Value,
    ) {
        let result = self.code.keep(result);
        self.code.set(NONZERO, result & 0xFF);
        self.finish_arithmetic(target, a.value() ^ b, result);
    }

    fn finish_arithmetic(&mut self, target: Option<Place>, a_xor_b: Value, result: Place) {
        self.code.set(CARRY, result >> 8);
        self.code.set(HALF, a_xor_b.clone() ^ result);
        self.code.set(SIGNS, (a_xor_b ^ result) << 8 | result & 0xFF);
        if let Some(target) = target {
            self.code.set(target, result);
        }
    }

    fn subtract(&mut self, target: Option<Place>, a: impl Operand + Copy, b: impl Operand + Copy) {
        self.arithmetic(target, a, b, (a.value() - b) & 0x1FF);
    }

    fn subtract_with_carry(&mut self, target: Option<Place>, a: Place, b: impl Operand + Copy) {
        let result = self.code.keep((a - b - CARRY) & 0x1FF);
        self.code.set(NONZERO, NONZERO | result & 0xFF);
        self.finish_arithmetic(target, a ^ b, result);
    }

    fn test(&mut self, target: Place, result: Value, overflow: Option<Value>) {
        let result = self.code.keep(result);
        self.code.set(NONZERO, result);
        self.code.set(SIGNS, overflow.map_or_else(|| result.value(), |overflow| overflow << 15 | result));
        self.code.set(target, result);
    }

    fn shift_right(&mut self, target: Place, top_bit: impl Operand) {
        let (value, top_bit) = (self.code.keep(target), self.code.keep(top_bit));
        self.code.set(CARRY, value & 1);
        self.test(target, value >> 1 | top_bit << 7, Some(top_bit ^ value & 1));
    }

    fn step_pair(&mut self, target: Place, result: Value) {
        let result = self.code.keep(result);
        self.code.set(CARRY, result >> 16 & 1);
        self.code.set(NONZERO, result & 0xFFFF);
        // A step this small overflows if the sign changes without a carry.
        self.code.set(SIGNS, result >> 8 & 0xFF | (target ^ result ^ result >> 1) & 0x8000);
        self.code.set(target, result);
    }

    fn multiply(&mut self, product: Value, shift: u32) {
        let product = self.code.keep(product);
        let result = if shift == 0 { product } else { self.code.keep(product << shift & 0xFFFF) };
        self.code.set(CARRY, product >> 15);
        self.code.set(NONZERO, result);
        self.code.set(pair(0), result);
    }

    fn set_flag(&mut self, bit: u8, value: impl Operand) {
        let with_it = |others: Value, value: Value| others & !(1 << bit) | value << u32::from(bit);
        match bit {
            0 => self.code.set(CARRY, value),
            6 | 7 => self.code.set(CONTROL, with_it(CONTROL.value(), value.value())),
            _ => self.set_status(with_it(status(), value.value())),
        }
    }

    fn set_status(&mut self, sreg: impl Operand) {
        let sreg = self.code.keep(sreg);
        let [c, z, n, v, s, h] = [0, 1, 2, 3, 4, 5].map(|bit| sreg >> bit & 1);
        self.code.set(CARRY, c);
        self.code.set(NONZERO, z ^ 1);
        self.code.set(HALF, h << 4);
        self.code.set(SIGNS, n.clone() << 7 | v.clone() << 15 | (s ^ n ^ v) << 17);
        self.code.set(CONTROL, sreg & 0xC0);
    }

    fn load(&mut self, address: u16) -> Option<Value> {
        (u32::from(address) < self.cpu.chip.device.ram.end).then(|| {
            self.code.note_access(u32::from(address));
            if address == io::SREG { status() } else { byte(address).value() }
        })
    }

    fn store(&mut self, address: u16, value: impl Operand) -> Option<()> {
        (u32::from(address) < self.cpu.chip.device.ram.end).then(|| {
            self.code.set(byte(address), value);
            self.code.note_write(u32::from(address), 1);
            if address == io::SREG {
                self.set_status(byte(address));
            }
        })
    }

    /// The address, which lies in RAM. Moves the pointer.
    fn through_pointer(&mut self, op: Op, pointer: Place, displacement: u16) -> Place {
        let address = self.code.keep(match op {
            Op::LdDec | Op::StDec => pointer - 1,
            Op::LdInc | Op::StInc => pointer.value(),
            _ => pointer + u32::from(displacement),
        });
        self.code.decline_if(address.lies_outside(&self.cpu.chip.device.ram));
        match op {
            Op::LdDec | Op::StDec => self.code.set(pointer, address),
            Op::LdInc | Op::StInc => self.code.set(pointer, address + 1),
            _ => {}
        }
        address
    }

    fn load_program(&mut self, target: Place, extended: bool, increment: bool) {
        let address =
            self.code.keep(if extended { byte(io::RAMPZ) << 16 | pair(Z) } else { pair(Z).value() });
        self.code.decline_if(address.lies_outside(&self.cpu.chip.device.flash));
        if increment {
            self.code.set(pair(Z), address + 1);
            if extended {
                self.code.set(byte(io::RAMPZ), (address + 1) >> 16);
            }
        }
        self.code.note_access(address);
        self.code.set(target, address.load(Width::Byte, FLASH));
    }

    /// `lowest`, once it is sure that so many bytes from there lie in RAM.
    fn stack(&mut self, lowest: Value, bytes: u32) -> Place {
        let (lowest, ram) = (self.code.keep(lowest), &self.cpu.chip.device.ram);
        self.code.decline_if(lowest.lies_outside(&(ram.start..ram.end + 1 - bytes)));
        lowest
    }

    /// The last byte is pushed first.
    fn push(&mut self, bytes: Vec<Value>) {
        let count = bytes.len() as u32;
        let lowest = self.stack(STACK_POINTER - (count - 1), count);
        for (offset, value) in (0..).zip(bytes) {
            self.code.store(Width::Byte, offset, lowest, value);
        }
        self.code.note_access(lowest);
        self.code.set(STACK_POINTER, lowest - 1);
    }

    fn pop(&mut self, lowest: Place, bytes: u32) {
        self.code.note_access(lowest);
        self.code.set(STACK_POINTER, lowest + (bytes - 1));
    }

    fn call(&mut self, flow: Flow) -> Flow {
        let back = u32::from(self.next).to_be_bytes();
        let back = &back[4 - self.cpu.chip.device.call_bytes as usize..];
        self.push(back.iter().map(|&byte| u32::from(byte).value()).collect());
        flow
    }

    fn return_to_caller(&mut self) -> Flow {
        let bytes = self.cpu.chip.device.call_bytes;
        let lowest = self.stack(STACK_POINTER + 1, bytes);
        let target =
            self.code.keep(lowest.load(Width::Byte, bytes - 2) << 8 | lowest.load(Width::Byte, bytes - 1));
        self.code.decline_if(target.equals(u32::from(CALLER)));
        self.pop(lowest, bytes);
        Flow::Computed(self.code.keep(target << 1))
    }

    /// A skip costs one cycle for each word that it passes.
    fn skip_if(&self, condition: Value) -> Flow {
        let words = self.cpu.flash.code[usize::from(self.next)].words();
        Flow::Branch {
            condition,
            target: 2 * u32::from(self.next.wrapping_add(words.into())),
            penalty: words.into(),
        }
    }
}
