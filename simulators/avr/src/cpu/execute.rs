//! The interpreter. Everything is inlined into one loop, so that the state stays in host registers.

use machine::{Cause, Executed, Fault, Halt, Observer};

use super::alu::Status;
use super::flash::{Decoded, Flash};
use super::{Avr, CALLER};
use crate::isa::{Op, Z};
use crate::{Chip, io};

pub const FLAG_T: u8 = 6;
const FLAG_I: u8 = 7;
const SPM_ENABLE: u8 = 1;
const TOO_FAR: Stop = Stop::Fault(Cause::Unsupported("code beyond the first 128 KiB of flash is not run"));

struct Core<'a, O> {
    chip: &'static Chip,
    flash: &'a Flash,
    data: &'a mut [u8],
    status: Status,
    /// Already past the first word of the instruction being executed.
    pc: u16,
    cycles: u64,
    observer: &'a mut O,
}

/// Why the loop must end.
enum Stop {
    Returned,
    /// The instruction has changed nothing.
    Fault(Cause),
}

pub fn run<O: Observer>(cpu: &mut Avr, steps: u64, observer: &mut O) -> u64 {
    if cpu.halt.is_some() {
        return 0;
    }
    let Avr { chip, ref flash, ref mut data, status, pc, cycles, .. } = *cpu;
    let code = &*flash.code;
    let mut core = Core { chip, flash, data, status, pc, cycles, observer };
    let mut left = steps;
    while left > 0 {
        let (pc, cycles, carry) = (core.pc, core.cycles, core.status.carry);
        let instruction = &code[usize::from(pc)];
        core.pc = pc.wrapping_add(1);
        let outcome = core.execute(instruction);
        if let Err(Stop::Fault(cause)) = outcome {
            core.pc = pc;
            cpu.halt = Some(Halt::Fault(Fault { address: 2 * u32::from(pc), cause }));
            break;
        }
        left -= 1;
        core.cycles += u64::from(instruction.cycles);
        let go_on = core.observer.executed(Executed {
            address: 2 * u32::from(pc),
            next: 2 * u32::from(core.pc),
            cycles: (core.cycles - cycles) as u32,
            class: instruction.class,
            stack_pointer: core.pair(io::SPL as u8).into(),
            carries: [carry != 0, core.status.carry != 0],
        });
        if outcome.is_err() {
            cpu.halt = Some(Halt::Returned);
            break;
        }
        if !go_on {
            break;
        }
    }
    (cpu.status, cpu.pc, cpu.cycles) = (core.status, core.pc, core.cycles);
    steps - left
}

impl<O: Observer> Core<'_, O> {
    #[inline(always)]
    fn execute(&mut self, instruction: &Decoded) -> Result<(), Stop> {
        let Decoded { op, d, r, k, .. } = *instruction;
        let (rd, rr, constant) = (self.data[usize::from(d)], self.data[usize::from(r)], k as u8);
        let (signed_rd, signed_rr) = (i32::from(rd as i8), i32::from(rr as i8));
        let status = &mut self.status;
        let target = &mut self.data[usize::from(d)];
        match op {
            Op::Add => *target = status.add(rd, rr, 0),
            Op::Adc => *target = status.add(rd, rr, status.carry),
            Op::Sub => *target = status.subtract(rd, rr),
            Op::Subi => *target = status.subtract(rd, constant),
            Op::Sbc => *target = status.subtract_with_carry(rd, rr),
            Op::Sbci => *target = status.subtract_with_carry(rd, constant),
            Op::Cp => _ = status.subtract(rd, rr),
            Op::Cpi => _ = status.subtract(rd, constant),
            Op::Cpc => _ = status.subtract_with_carry(rd, rr),
            Op::Neg => *target = status.subtract(0, rd),
            Op::Inc => *target = status.test(rd.wrapping_add(1), rd == 0x7F),
            Op::Dec => *target = status.test(rd.wrapping_sub(1), rd == 0x80),
            Op::Adiw => self.step_pair(d, k as i16),
            Op::Sbiw => self.step_pair(d, -(k as i16)),

            Op::And => *target = status.test(rd & rr, false),
            Op::Andi => *target = status.test(rd & constant, false),
            Op::Or => *target = status.test(rd | rr, false),
            Op::Ori => *target = status.test(rd | constant, false),
            Op::Eor => *target = status.test(rd ^ rr, false),
            Op::Com => (*target, status.carry) = (status.test(!rd, false), 1),
            Op::Asr => *target = status.shift_right(rd, rd >> 7),
            Op::Lsr => *target = status.shift_right(rd, 0),
            Op::Ror => *target = status.shift_right(rd, status.carry as u8),
            Op::Swap => *target = rd.rotate_left(4),
            Op::Bset | Op::Bclr => status.set_flag(r, op == Op::Bset),
            Op::Bst => status.set_flag(FLAG_T, rd >> r & 1 != 0),
            Op::Bld => *target = rd & !(1 << r) | u8::from(status.flag(FLAG_T)) << r,
            Op::Sbi | Op::Cbi => {
                let others = self.load(io::BASE + k)? & !(1 << r);
                self.store(io::BASE + k, others | u8::from(op == Op::Sbi) << r)?;
            }

            Op::Mul => self.multiply(rd.into(), rr.into(), 0),
            Op::Muls => self.multiply(signed_rd, signed_rr, 0),
            Op::Mulsu => self.multiply(signed_rd, rr.into(), 0),
            Op::Fmul => self.multiply(rd.into(), rr.into(), 1),
            Op::Fmuls => self.multiply(signed_rd, signed_rr, 1),
            Op::Fmulsu => self.multiply(signed_rd, rr.into(), 1),

            Op::Mov => *target = rr,
            Op::Ldi => *target = constant,
            Op::Movw => self.set_pair(d, self.pair(r)),
            Op::In => self.data[usize::from(d)] = self.load(io::BASE + k)?,
            Op::Out => self.store(io::BASE + k, rd)?,
            Op::Ld => self.data[usize::from(d)] = self.load(self.pair(r).wrapping_add(k))?,
            Op::St => self.store(self.pair(r).wrapping_add(k), rd)?,
            Op::LdInc | Op::LdDec => {
                let (address, after) = self.moved_pointer(d, r, op == Op::LdInc);
                let value = self.load(address)?;
                self.set_pair(r, after);
                self.data[usize::from(d)] = value;
            }
            Op::StInc | Op::StDec => {
                let (address, after) = self.moved_pointer(d, r, op == Op::StInc);
                self.store(address, rd)?;
                self.set_pair(r, after);
            }
            Op::Lds => {
                self.data[usize::from(d)] = self.load(k)?;
                self.jump_by(1);
            }
            Op::Sts => {
                self.store(k, rd)?;
                self.jump_by(1);
            }
            Op::LpmR0 | Op::Lpm | Op::LpmInc => self.load_program(d, false, op == Op::LpmInc),
            Op::ElpmR0 | Op::Elpm | Op::ElpmInc => self.load_program(d, true, op == Op::ElpmInc),
            Op::Push => self.push([rd])?,
            Op::Pop => [self.data[usize::from(d)]] = self.pop()?,

            Op::Rjmp => self.jump_by(k),
            Op::Jmp => self.pc = k,
            Op::Ijmp => self.pc = self.pair(Z),
            Op::Eijmp | Op::Eicall if self.data[usize::from(io::EIND)] != 0 => return Err(TOO_FAR),
            Op::Eijmp => self.pc = self.pair(Z),
            Op::Brbs | Op::Brbc => {
                if status.flag(r) == (op == Op::Brbs) {
                    self.jump_by(k);
                    self.cycles += 1;
                }
            }
            Op::Cpse => self.skip_if(rd == rr),
            Op::Sbrc | Op::Sbrs => self.skip_if((rd >> r & 1 != 0) == (op == Op::Sbrs)),
            Op::Sbic | Op::Sbis => {
                let set = self.load(io::BASE + k)? >> r & 1 != 0;
                self.skip_if(set == (op == Op::Sbis));
            }
            Op::Rcall => self.call(self.pc.wrapping_add(k), self.pc)?,
            Op::Icall | Op::Eicall => self.call(self.pair(Z), self.pc)?,
            Op::Call => self.call(k, self.pc.wrapping_add(1))?,
            Op::Ret | Op::Reti => {
                self.pc = match self.chip.has_long_returns() {
                    true => self.pop().map(|[_, high, low]| u16::from_be_bytes([high, low]))?,
                    false => u16::from_be_bytes(self.pop()?),
                };
                if op == Op::Reti {
                    self.status.set_flag(FLAG_I, true);
                }
                if self.pc == CALLER && usize::from(self.pair(io::SPL as u8)) == self.data.len() - 1 {
                    return Err(Stop::Returned);
                }
            }

            // Each of these does nothing unless its peripheral is enabled.
            Op::Nop | Op::Wdr | Op::Break => {}
            Op::Sleep => {
                let (control, enable) = self.chip.sleep_enable;
                self.refuse_if(control, enable, "it sleeps, and no interrupt can wake it")?
            }
            Op::Spm => {
                self.refuse_if(self.chip.spm_control, SPM_ENABLE, "self-programming is not emulated")?
            }
            Op::Invalid if self.flash.decode(self.pc.wrapping_sub(1)).is_some() => return Err(TOO_FAR),
            Op::Invalid => {
                let word = self.flash.word(self.pc.wrapping_sub(1));
                return Err(Stop::Fault(word.map_or(Cause::NoCode, Cause::IllegalOpcode)));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pair(&self, low: u8) -> u16 {
        u16::from_le_bytes([self.data[usize::from(low)], self.data[usize::from(low) + 1]])
    }

    #[inline(always)]
    fn set_pair(&mut self, low: u8, value: u16) {
        self.data[low.into()..][..2].copy_from_slice(&value.to_le_bytes());
    }

    #[inline(always)]
    fn step_pair(&mut self, low: u8, step: i16) {
        let value = self.status.step_word(self.pair(low), step);
        self.set_pair(low, value);
    }

    #[inline(always)]
    fn multiply(&mut self, a: i32, b: i32, shift: u32) {
        let product = self.status.multiply(a, b, shift);
        self.set_pair(0, product);
    }

    #[inline(always)]
    fn load(&mut self, address: u16) -> Result<u8, Stop> {
        let &value =
            self.data.get(usize::from(address)).ok_or(Stop::Fault(Cause::ReadOutside(address.into())))?;
        self.observer.read(address.into(), 1);
        Ok(if address == io::SREG { self.status.byte() } else { value })
    }

    #[inline(always)]
    fn store(&mut self, address: u16, value: u8) -> Result<(), Stop> {
        *self.data.get_mut(usize::from(address)).ok_or(Stop::Fault(Cause::WriteOutside(address.into())))? =
            value;
        self.observer.write(address.into(), 1);
        if address == io::SREG {
            self.status = Status::from_byte(value);
        }
        Ok(())
    }

    /// The address to access and the pointer's new value, for `X+` or `-X`.
    #[inline(always)]
    fn moved_pointer(&mut self, register: u8, pointer: u8, up: bool) -> (u16, u16) {
        self.check_overlap(register, pointer);
        let value = self.pair(pointer);
        if up { (value, value.wrapping_add(1)) } else { (value.wrapping_sub(1), value.wrapping_sub(1)) }
    }

    #[inline(always)]
    fn check_overlap(&mut self, register: u8, pointer: u8) {
        if register & !1 == pointer {
            self.observer.hazard(2 * u32::from(self.pc.wrapping_sub(1)), || {
                format!("r{register} is part of the pointer that moves, so the result is undefined")
            });
        }
    }

    #[inline(always)]
    fn load_program(&mut self, register: u8, extended: bool, increment: bool) {
        let page = if extended { self.data[usize::from(io::RAMPZ)] } else { 0 };
        let address = u32::from(page) << 16 | u32::from(self.pair(Z));
        if increment {
            self.check_overlap(register, Z);
            self.set_pair(Z, (address + 1) as u16);
            if extended {
                self.data[usize::from(io::RAMPZ)] = ((address + 1) >> 16) as u8;
            }
        }
        self.observer.read_program(address);
        self.data[usize::from(register)] = self.flash.byte(address);
    }

    /// The stack's bytes from `lowest` up, if all of them are in RAM.
    #[inline(always)]
    fn stack<const N: usize>(&mut self, lowest: u16) -> Result<&mut [u8; N], Stop> {
        let outside = Stop::Fault(Cause::StackOutside(self.pair(io::SPL as u8).into()));
        let bytes = self.data.get_mut(usize::from(lowest)..).and_then(|bytes| bytes.first_chunk_mut());
        bytes.filter(|_| u32::from(lowest) >= self.chip.device.ram.start).ok_or(outside)
    }

    /// The last byte is pushed first.
    #[inline(always)]
    fn push<const N: usize>(&mut self, bytes: [u8; N]) -> Result<(), Stop> {
        let after = self.pair(io::SPL as u8).wrapping_sub(N as u16);
        *self.stack(after.wrapping_add(1))? = bytes;
        self.observer.write(u32::from(after) + 1, N as u32);
        self.set_pair(io::SPL as u8, after);
        Ok(())
    }

    #[inline(always)]
    fn pop<const N: usize>(&mut self) -> Result<[u8; N], Stop> {
        let before = self.pair(io::SPL as u8);
        let bytes = *self.stack(before.wrapping_add(1))?;
        self.observer.read(u32::from(before) + 1, N as u32);
        self.set_pair(io::SPL as u8, before + N as u16);
        Ok(bytes)
    }

    #[inline(always)]
    fn call(&mut self, target: u16, back: u16) -> Result<(), Stop> {
        let [high, low] = back.to_be_bytes();
        if self.chip.has_long_returns() {
            self.push([0, high, low])?
        } else {
            self.push([high, low])?
        }
        self.pc = target;
        Ok(())
    }

    #[inline(always)]
    fn jump_by(&mut self, words: u16) {
        self.pc = self.pc.wrapping_add(words);
    }

    /// A skip costs one cycle for each word that it passes.
    #[inline(always)]
    fn skip_if(&mut self, condition: bool) {
        if condition {
            let words = self.flash.code[usize::from(self.pc)].words();
            self.jump_by(words.into());
            self.cycles += u64::from(words);
        }
    }

    #[inline(always)]
    fn refuse_if(&self, control: u16, enable: u8, reason: &'static str) -> Result<(), Stop> {
        let enabled = self.data[usize::from(control)] & enable != 0;
        if enabled { Err(Stop::Fault(Cause::Unsupported(reason))) } else { Ok(()) }
    }
}
