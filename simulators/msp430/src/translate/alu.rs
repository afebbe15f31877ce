//! Results and flags, as in [`crate::alu`].

use machine::translate::{Code, Operand, Place, Value};

use super::register;
use crate::alu::{CARRY, FLAGS, NEGATIVE, OVERFLOW, ZERO};
use crate::isa::{Op, SR, Size};

/// The flags are kept as what they follow from. Z is set when this is zero,
const NONZERO: Place = Place::Flag(1);
/// and N and V are the top bits of these.
const SIGN: Place = Place::Flag(2);
const OVERFLOWED: Place = Place::Flag(3);
pub const FLAG_WORDS: usize = 4;

pub fn flag_words(status: u32) -> [u32; FLAG_WORDS] {
    let is_set = |flag| u32::from(status & flag != 0);
    [is_set(CARRY), 1 - is_set(ZERO), is_set(NEGATIVE) << 31, is_set(OVERFLOW) << 31]
}

pub fn flags_of(words: &[u32]) -> u32 {
    words[0] * CARRY
        + u32::from(words[1] == 0) * ZERO
        + (words[2] >> 31) * NEGATIVE
        + (words[3] >> 31) * OVERFLOW
}

pub fn status() -> Value {
    register(SR)
        + Code::CARRY
        + NONZERO.equals(0) * ZERO
        + (SIGN >> 31) * NEGATIVE
        + (OVERFLOWED >> 31) * OVERFLOW
}

pub fn set_status(code: &mut Code, status: Place) {
    code.set(register(SR), status & (0xFFFF & !FLAGS));
    code.set(Code::CARRY, status & CARRY);
    code.set(NONZERO, status & ZERO ^ ZERO);
    code.set(SIGN, status << NEGATIVE.leading_zeros());
    code.set(OVERFLOWED, status << OVERFLOW.leading_zeros());
}

pub fn jump_condition(op: Op) -> Option<Value> {
    let is_less = || (SIGN ^ OVERFLOWED) >> 31;
    Some(match op {
        Op::Jne => NONZERO.differs_from(0),
        Op::Jeq => NONZERO.equals(0),
        Op::Jnc => Code::CARRY ^ 1,
        Op::Jc => Code::CARRY.value(),
        Op::Jn => SIGN >> 31,
        Op::Jge => is_less() ^ 1,
        Op::Jl => is_less(),
        _ => return None,
    })
}

/// `source` and `target` are already cut to `size`. Sets the flags, and gives the result.
pub fn apply(
    code: &mut Code,
    op: Op,
    size: Size,
    [source, target]: [Place; 2],
    carry: Value,
) -> Option<Place> {
    let mut alu = Alu { code, size };
    let negated = || source ^ size.mask();
    Some(match op {
        Op::Add | Op::Adda => alu.add(source, target, 0),
        Op::Addc => alu.add(source, target, carry),
        Op::Sub | Op::Cmp | Op::Suba | Op::Cmpa | Op::Subc => {
            let negated = alu.code.keep(negated());
            alu.add(negated, target, if op == Op::Subc { carry } else { 1.value() })
        }
        Op::And | Op::Bit => alu.logical(source & target, 0),
        Op::Xor => alu.logical(source ^ target, source & target),
        Op::Bic => alu.code.keep(target & negated()),
        Op::Bis => alu.code.keep(target | source),
        Op::Rrc | Op::Rrcm => alu.shift_right(target, carry * size.sign()),
        Op::Rra | Op::Rram => alu.shift_right(target, target & size.sign()),
        Op::Rrum => alu.shift_right(target, 0),
        Op::Rlam => alu.add(target, target, 0),
        Op::Swpb => alu.code.keep(target & !0xFFFF | target << 8 & 0xFF00 | target >> 8 & 0xFF),
        Op::Sxt => alu.logical(target.signed_byte() & size.mask(), 0),
        Op::Mov | Op::Mova => source,
        _ => return None,
    })
}

struct Alu<'a> {
    code: &'a mut Code,
    size: Size,
}

impl Alu<'_> {
    fn add(&mut self, source: Place, target: Place, carry: impl Operand) -> Place {
        let sum = self.code.keep(source + target + carry);
        let value = self.code.keep(sum & self.size.mask());
        self.flagged(value, sum >> self.size.bits(), (source ^ sum) & (target ^ sum))
    }

    fn logical(&mut self, value: Value, overflow: impl Operand) -> Place {
        let value = self.code.keep(value);
        self.flagged(value, value.differs_from(0), overflow)
    }

    fn shift_right(&mut self, target: Place, top: impl Operand) -> Place {
        let value = self.code.keep(target >> 1 | top);
        self.flagged(value, target & 1, 0)
    }

    /// V is in the place of the sign in `overflow`.
    fn flagged(&mut self, value: Place, carry: Value, overflow: impl Operand) -> Place {
        let to_top = 32 - self.size.bits();
        self.code.set(Code::CARRY, carry);
        self.code.set(NONZERO, value);
        self.code.set(SIGN, value << to_top);
        self.code.set(OVERFLOWED, overflow.value() << to_top);
        value
    }
}
