//! Which bytes and flags each instruction reads, and which it writes.

use machine::Processor;
use machine::flow::Place::{self, Flag};
use machine::flow::{DataFlow, Tracker};

use super::Atmega128;
use super::flash::Decoded;
use crate::io;
use crate::isa::{Op, Z as POINTER_Z};

const SREG: [Place; 8] = [Flag(0), Flag(1), Flag(2), Flag(3), Flag(4), Flag(5), Flag(6), Flag(7)];
const C: Place = Flag(0);
const Z: Place = Flag(1);
const T: Place = Flag(6);
const STACK_POINTER: [Place; 2] = [Place::Memory(io::SPL as u32), Place::Memory(io::SPH as u32)];

fn register(index: u8) -> Place {
    Place::Register(index, 0)
}

fn pair(low: u8) -> [Place; 2] {
    [register(low), register(low + 1)]
}

fn data(address: u16) -> Place {
    if address < io::BASE { register(address as u8) } else { Place::Memory(address.into()) }
}

fn load(tracker: &mut impl Tracker, to: Place, address: u16) {
    if address == io::SREG { tracker.compute(&[to], &SREG) } else { tracker.copy(to, data(address)) }
}

fn store(tracker: &mut impl Tracker, address: u16, from: Place) {
    if address == io::SREG { tracker.compute(&SREG, &[from]) } else { tracker.copy(data(address), from) }
}

impl DataFlow for Atmega128 {
    fn describe(&self, tracker: &mut impl Tracker) {
        let Decoded { op, d, r, k, .. } = self.flash.code[usize::from(self.pc)];
        let (rd, rr) = (register(d), register(r));
        let [_, _, n, v, s, h, ..] = SREG;
        let (arithmetic, shift, logic) = ([rd, C, Z, n, v, s, h], [rd, C, Z, n, v, s], [rd, Z, n, v, s]);
        // A register taken from itself gives zero, whatever it held.
        let difference: &[Place] = if d == r { &[] } else { &[rd, rr] };
        match op {
            Op::Add => tracker.compute(&arithmetic, &[rd, rr]),
            Op::Adc => tracker.compute(&arithmetic, &[rd, rr, C]),
            Op::Sub => tracker.compute(&arithmetic, difference),
            Op::Cp => tracker.compute(&arithmetic[1..], difference),
            Op::Subi | Op::Neg => tracker.compute(&arithmetic, &[rd]),
            Op::Cpi => tracker.compute(&arithmetic[1..], &[rd]),
            Op::Sbc | Op::Cpc | Op::Sbci => {
                let from = if op == Op::Sbci { vec![rd, C] } else { [difference, &[C]].concat() };
                tracker.compute(&[rd, C, n, v, s, h][usize::from(op == Op::Cpc)..], &from);
                tracker.compute(&[Z], &[Z, C]);
            }
            Op::Adiw | Op::Sbiw => tracker.compute(&[register(d + 1), rd, C, Z, n, v, s], &pair(d)),
            Op::And | Op::Or if d == r => tracker.compute(&logic[1..], &[rd]),
            Op::And | Op::Or => tracker.compute(&logic, &[rd, rr]),
            Op::Eor => tracker.compute(&logic, difference),
            Op::Andi | Op::Ori | Op::Inc | Op::Dec => tracker.compute(&logic, &[rd]),
            Op::Com => {
                tracker.compute(&logic, &[rd]);
                tracker.compute(&[C], &[]);
            }
            Op::Asr | Op::Lsr => tracker.compute(&shift, &[rd]),
            Op::Ror => tracker.compute(&shift, &[rd, C]),
            Op::Swap => tracker.compute(&[rd], &[rd]),
            Op::Bset | Op::Bclr => tracker.compute(&[Flag(r)], &[]),
            Op::Bst => tracker.compute(&[T], &[rd]),
            Op::Bld => tracker.compute(&[rd], &[rd, T]),
            Op::Sbi | Op::Cbi => tracker.compute(&[data(io::BASE + k)], &[data(io::BASE + k)]),
            Op::Mul | Op::Muls | Op::Mulsu | Op::Fmul | Op::Fmuls | Op::Fmulsu => {
                tracker.multiply(&[rd], &[rr]);
                tracker.compute(&[register(0), register(1), C, Z], &[rd, rr]);
            }
            Op::Mov => tracker.copy(rd, rr),
            Op::Movw => pair(d).into_iter().zip(pair(r)).for_each(|(to, from)| tracker.copy(to, from)),
            Op::Ldi => tracker.compute(&[rd], &[]),
            Op::In => load(tracker, rd, io::BASE + k),
            Op::Out => store(tracker, io::BASE + k, rd),
            Op::Lds => load(tracker, rd, k),
            Op::Sts => store(tracker, k, rd),
            Op::Ld | Op::LdInc | Op::LdDec | Op::St | Op::StInc | Op::StDec => {
                let pointer = u16::from_le_bytes([r, r + 1].map(|index| self.data[usize::from(index)]));
                let address =
                    pointer.wrapping_add(k).wrapping_sub(matches!(op, Op::LdDec | Op::StDec).into());
                tracker.address(&pair(r));
                if matches!(op, Op::Ld | Op::LdInc | Op::LdDec) {
                    load(tracker, rd, address)
                } else {
                    store(tracker, address, rd)
                }
            }
            Op::LpmR0 | Op::Lpm | Op::LpmInc | Op::ElpmR0 | Op::Elpm | Op::ElpmInc => {
                let address = [register(POINTER_Z), register(POINTER_Z + 1), data(io::RAMPZ)];
                let address = &address[..if matches!(op, Op::LpmR0 | Op::Lpm | Op::LpmInc) { 2 } else { 3 }];
                tracker.address(address);
                tracker.compute(&[rd], address);
            }
            Op::Push | Op::Pop | Op::Rcall | Op::Icall | Op::Call | Op::Ret | Op::Reti => {
                let top = |offset: i16| (self.stack_pointer() as u16).wrapping_add_signed(offset);
                tracker.address(&STACK_POINTER);
                match op {
                    Op::Push => store(tracker, top(0), rd),
                    Op::Pop => load(tracker, rd, top(1)),
                    Op::Ret | Op::Reti => tracker.branch(&[data(top(1)), data(top(2))]),
                    _ => tracker.compute(&[data(top(0)), data(top(-1))], &[]),
                }
                if op == Op::Icall {
                    tracker.branch(&pair(POINTER_Z));
                }
            }
            Op::Ijmp => tracker.branch(&pair(POINTER_Z)),
            Op::Brbs | Op::Brbc => tracker.branch(&[Flag(r)]),
            Op::Cpse => tracker.branch(difference),
            Op::Sbrc | Op::Sbrs => tracker.branch(&[rd]),
            Op::Sbic | Op::Sbis => tracker.branch(&[data(io::BASE + k)]),
            Op::Rjmp | Op::Jmp | Op::Nop | Op::Sleep | Op::Break | Op::Wdr | Op::Spm | Op::Invalid => {}
        }
    }
}
