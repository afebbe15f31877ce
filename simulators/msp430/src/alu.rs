//! Results and flags.

use crate::isa::{Op, Size, signed};

pub const CARRY: u32 = 1;
pub const ZERO: u32 = 1 << 1;
pub const NEGATIVE: u32 = 1 << 2;
pub const CPU_OFF: u32 = 1 << 4;
pub const OVERFLOW: u32 = 1 << 8;
pub const FLAGS: u32 = CARRY | ZERO | NEGATIVE | OVERFLOW;

pub struct Outcome {
    pub value: u32,
    /// `None` leaves them as they are.
    pub flags: Option<u32>,
}

/// `source` and `target` are already cut to `size`. An operation on one operand takes `target`.
#[inline]
pub fn apply(op: Op, size: Size, source: u32, target: u32, carry: u32) -> Outcome {
    let quiet = |value| Outcome { value, flags: None };
    // A logical result sets C unless it is zero.
    let logical = |value, overflow| flagged(size, value, value != 0, overflow);
    let shifted_right = |top: u32| flagged(size, target >> 1 | top, target & 1 != 0, false);
    let negated = !source & size.mask();
    match op {
        Op::Add | Op::Adda => add(size, source, target, 0),
        Op::Addc => add(size, source, target, carry),
        Op::Sub | Op::Cmp | Op::Suba | Op::Cmpa => add(size, negated, target, 1),
        Op::Subc => add(size, negated, target, carry),
        Op::Dadd => add_decimal(size, source, target, carry),
        Op::And | Op::Bit => logical(source & target, false),
        Op::Xor => logical(source ^ target, source & target & size.sign() != 0),
        Op::Bic => quiet(target & negated),
        Op::Bis => quiet(target | source),
        Op::Rrc | Op::Rrcm => shifted_right(carry * size.sign()),
        Op::Rra | Op::Rram => shifted_right(target & size.sign()),
        Op::Rrum => shifted_right(0),
        Op::Rlam => add(size, target, target, 0),
        Op::Swpb => quiet(target & !0xFFFF | u32::from((target as u16).swap_bytes())),
        Op::Sxt => logical(signed(target, 8) as u32 & size.mask(), false),
        _ => quiet(source),
    }
}

/// Subtraction comes here too, with the source inverted, so its C means "no borrow".
#[inline]
pub fn add(size: Size, source: u32, target: u32, carry: u32) -> Outcome {
    let sum = source + target + carry;
    let overflow = (source ^ sum) & (target ^ sum) & size.sign() != 0;
    flagged(size, sum & size.mask(), sum > size.mask(), overflow)
}

/// TI leaves V, and the sum of digits above 9, undefined.
fn add_decimal(size: Size, source: u32, target: u32, mut carry: u32) -> Outcome {
    let mut value = 0;
    for shift in (0..size.bits()).step_by(4) {
        let digit = (source >> shift & 15) + (target >> shift & 15) + carry;
        carry = u32::from(digit > 9);
        value |= ((digit + 6 * carry) & 15) << shift;
    }
    flagged(size, value, carry != 0, false)
}

#[inline]
fn flagged(size: Size, value: u32, carry: bool, overflow: bool) -> Outcome {
    let flags = (u32::from(carry) * CARRY)
        | (u32::from(value == 0) * ZERO)
        | (u32::from(value & size.sign() != 0) * NEGATIVE)
        | (u32::from(overflow) * OVERFLOW);
    Outcome { value, flags: Some(flags) }
}

pub fn jump_is_taken(op: Op, status: u32) -> bool {
    let set = |flag| status & flag != 0;
    match op {
        Op::Jne => !set(ZERO),
        Op::Jeq => set(ZERO),
        Op::Jnc => !set(CARRY),
        Op::Jc => set(CARRY),
        Op::Jn => set(NEGATIVE),
        Op::Jge => set(NEGATIVE) == set(OVERFLOW),
        Op::Jl => set(NEGATIVE) != set(OVERFLOW),
        _ => true,
    }
}
