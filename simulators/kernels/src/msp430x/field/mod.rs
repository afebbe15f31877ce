//! Arithmetic modulo a 256-bit prime. Each generator writes the body of a routine that takes its
//! result, first operand and second operand by pointer, as C passes them, and leaves the result
//! pointer as it was. The result may overwrite either operand.

pub mod additive;
pub mod columns;
pub mod generic;
pub mod inverse;
pub mod paper;
mod pens;
mod signed;

use arithmetic::words;
use msp430::isa::Operand;
use num_bigint::BigUint;

use super::code::{Code, Reg, number};

/// An element in 16-bit words, in 32-bit digits, and in bytes.
pub const WORDS: usize = 16;
pub const DIGITS: usize = 8;
pub const BYTES: i32 = 32;

pub fn words_of(value: &BigUint) -> Vec<u16> {
    words::split(value, 16, WORDS).into_iter().map(|word| word as u16).collect()
}

pub fn bytes_of(value: &BigUint) -> Vec<u8> {
    words_of(value).into_iter().flat_map(u16::to_le_bytes).collect()
}

/// The i of the products A[i]·B[j] in `column`.
fn rows_of(column: usize) -> std::ops::RangeInclusive<usize> {
    column.saturating_sub(DIGITS - 1)..=column.min(DIGITS - 1)
}

/// The words of p AND `mask`, as operands. Apart from 0 and FFFF, either prime has one word, 1 or
/// FFFE, which goes into `spare`. Changes the flags.
fn masked_modulus(code: &mut Code, p: &BigUint, mask: Reg, spare: Reg) -> Vec<Operand> {
    code.holds(mask, "mask");
    let words = words_of(p);
    let &odd_one = words.iter().find(|word| !matches!(word, 0 | 0xFFFF)).expect("both primes have one");
    code.mov(mask, spare);
    match odd_one {
        0xFFFE => code.add(spare, spare),
        _ => code.and(number(odd_one), spare),
    }
    code.holds(spare, format!("mask & {odd_one:X}"));
    let operand = |word| match word {
        0 => number(0),
        0xFFFF => mask.into(),
        _ if word == odd_one => spare.into(),
        _ => unreachable!("neither prime has a fourth kind of word"),
    };
    words.into_iter().map(operand).collect()
}
