//! Addition, doubling, subtraction and halving with full reduction: operands and results lie below p.
//!
//! Eight registers hold half an element. The low half passes through them into memory, and the high
//! half stays in them until the masked correction has been added.

use arithmetic::words;
use msp430::isa::{Op, Operand};
use num_bigint::BigUint;

use super::{WORDS, masked_modulus, words_of};
use crate::msp430x::code::{Code, FIRST, RESULT, Reg, SECOND, number};
use crate::msp430x::phase;

const HALF: usize = WORDS / 2;
const LOW: std::ops::Range<usize> = 0..HALF;
const HIGH: std::ops::Range<usize> = HALF..WORDS;
const MASK: Reg = SECOND;
const SPARE: Reg = Reg(15);

fn held(word: usize) -> Reg {
    Reg(4 + (word % HALF) as u8)
}

pub fn add(code: &mut Code, p: &BigUint) {
    sum(code, p, |_| SECOND.next());
}

pub fn double(code: &mut Code, p: &BigUint) {
    sum(code, p, |word| held(word).into());
}

/// Adds 2^256 − p as well, which carries exactly if the sum reaches p. If it does not, p goes back.
fn sum(code: &mut Code, p: &BigUint, addend: impl Fn(usize) -> Operand) {
    let complement = words_of(&(words::power_of_two(256) - p));
    let carries = SPARE;
    code.phase(phase::ADDITION);
    code.block("Low half");
    load(code, LOW);
    LOW.for_each(|word| code.chain(Op::Add, word, addend(word), held(word)));
    code.addc(carries, carries);
    code.holds(carries, "carries");
    LOW.for_each(|word| code.chain(Op::Add, word, number(complement[word]), held(word)));
    code.addc(carries, carries);
    store(code, LOW);

    code.block("High half");
    load(code, HIGH);
    code.bit(number(2), carries);
    HIGH.for_each(|word| code.addc(addend(word), held(word)));
    code.mask_unless_carry(MASK);
    code.bit(number(1), carries);
    HIGH.for_each(|word| code.addc(number(complement[word]), held(word)));
    // The sum is below 2p, so at most one of the two chains carries out.
    code.adc(MASK);
    add_masked(code, p);
}

pub fn subtract(code: &mut Code, p: &BigUint) {
    code.phase(phase::SUBTRACTION);
    for (block, half) in [("Low half", LOW), ("High half", HIGH)] {
        code.block(block);
        load(code, half.clone());
        half.clone().for_each(|word| code.chain(Op::Sub, word, SECOND.next(), held(word)));
        if half == LOW {
            store(code, LOW);
        }
    }
    code.mask_unless_carry(MASK);
    add_masked(code, p);
}

/// Adds p to an odd number, and shifts right.
pub fn halve(code: &mut Code, p: &BigUint) {
    code.phase(phase::ADDITION);
    code.block("Make even");
    load(code, LOW);
    code.bit(number(1), held(0));
    code.mask_unless_carry(MASK);
    code.xor(number(-1), MASK);
    let masked = masked_modulus(code, p, MASK, SPARE);
    LOW.for_each(|word| code.chain(Op::Add, word, masked[word], held(word)));
    store(code, LOW);
    load(code, HIGH);
    HIGH.for_each(|word| code.addc(masked[word], held(word)));

    code.block("Shift right");
    HIGH.rev().for_each(|word| code.op(Op::Rrc, held(word), Operand::None));
    LOW.rev().for_each(|word| code.op(Op::Rrc, RESULT.word(word), Operand::None));
    store(code, HIGH);
}

fn add_masked(code: &mut Code, p: &BigUint) {
    code.phase(phase::CORRECTION);
    code.block("Masked addition of p");
    let masked = masked_modulus(code, p, MASK, SPARE);
    LOW.for_each(|word| code.chain(Op::Add, word, masked[word], RESULT.word(word)));
    HIGH.for_each(|word| code.addc(masked[word], held(word)));
    store(code, HIGH);
}

fn load(code: &mut Code, half: std::ops::Range<usize>) {
    for word in half {
        code.mov(FIRST.next(), held(word));
        code.holds(held(word), format!("word {word}"));
    }
}

fn store(code: &mut Code, half: std::ops::Range<usize>) {
    half.for_each(|word| code.mov(held(word), RESULT.word(word)));
}
