//! The baseline: Montgomery multiplication for any odd 256-bit modulus, with the reduction in the
//! multiplier too. It takes 2n² + n = 136 products. Operands and result lie below the modulus.

use arithmetic::words;
use msp430::F5529;
use msp430::isa::{Op, Operand};
use msp430::multiplier::Port;
use num_bigint::BigUint;

use super::{BYTES, DIGITS, WORDS, bytes_of, pens, rows_of};
use crate::msp430x::code::{Code, FIRST, Pointer, RESULT, Reg, SECOND, STACK, address_of, number};
use crate::msp430x::phase;

const WINDOW: [Reg; 5] = [Reg(4), Reg(5), Reg(6), Reg(7), Reg(8)];
const COUNT: Reg = WINDOW[4];
const MODULUS: Reg = Reg(9);
const RES: Reg = Reg(10);
const SUMEXT: Reg = Reg(11);
const QUOTIENT: Reg = Reg(15);
const MPY: [Port; 2] = [Port::Mpy32L, Port::Mpy32H];
const MAC: [Port; 2] = [Port::Mac32L, Port::Mac32H];
const OP2: [Port; 2] = [Port::Op2L, Port::Op2H];
const RESULT_PORTS: [Port; 4] = [Port::Res0, Port::Res1, Port::Res2, Port::Res3];

pub fn multiply(code: &mut Code, modulus: &BigUint) {
    set_up(code, modulus);
    // A and B, then Q and M.
    let mut factors = [[FIRST, SECOND], [QUOTIENT, MODULUS]].map(|pair| pair.map(Pointer::new));
    let pens = [(phase::PRODUCTS, pens::product(false)), (phase::REDUCTION, pens::multiplied_reduction())];
    for column in 0..2 * DIGITS - 1 {
        code.block(format!("Column {column}"));
        let reductions = rows_of(column).filter(|&i| i < column).map(|i| (1, i));
        let products: Vec<_> = rows_of(column).map(|i| (0, i)).chain(reductions).collect();
        for (index, &(kind, i)) in products.iter().enumerate() {
            let [x, y] = &mut factors[kind];
            code.dot(pens[kind].0, &pens[kind].1, i, column - i);
            x.seek(code, i as i32);
            y.seek(code, (column - i) as i32);
            (if index == 0 { MPY } else { MAC }).into_iter().for_each(|port| code.feed(x.next(), port));
            if index > 1 {
                code.collect(Op::Add, SUMEXT.pointee(), Port::SumExt, COUNT);
            }
            OP2.into_iter().for_each(|port| code.feed(y.next(), port));
        }
        code.phase(phase::SUMS);
        add_result(code);
        if column < DIGITS {
            code.dot(phase::REDUCTION, &pens[1].1, column, 0);
            clear_low_digit(code, column);
        } else {
            store_digit(code, column - DIGITS);
        }
        code.phase(phase::SUMS);
        (0..3).for_each(|word| code.mov(WINDOW[word + 2], WINDOW[word]));
        WINDOW[3..].iter().for_each(|&register| code.clr(register));
    }
    store_digit(code, DIGITS - 1);
    code.advance(STACK, BYTES);
    final_subtraction(code);
}

fn set_up(code: &mut Code, modulus: &BigUint) {
    let radix = words::power_of_two(32);
    let inverse = &radix - modulus.modinv(&radix).expect("the modulus is odd");
    code.constant("modulus", bytes_of(modulus));
    code.constant("inverse", bytes_of(&inverse)[..4].to_vec());
    code.phase(phase::POINTERS);
    code.block("Set-up");
    code.advance(STACK, -BYTES);
    code.mov(STACK, QUOTIENT);
    code.holds(QUOTIENT, "→ Q");
    point_at_modulus(code);
    for (register, port) in [(RES, Port::Res0), (SUMEXT, Port::SumExt)] {
        code.mov(Operand::Immediate(F5529.address_of(port)), register);
        code.holds(register, format!("→ {}", port.name()));
    }
    for (word, register) in WINDOW.into_iter().enumerate() {
        code.clr(register);
        code.holds(register, format!("sum, word {word}"));
    }
}

fn point_at_modulus(code: &mut Code) {
    code.refer(Op::Mov, "modulus", Operand::Immediate(0), MODULUS);
    code.holds(MODULUS, "→ M");
}

fn add_result(code: &mut Code) {
    for (word, port) in RESULT_PORTS.into_iter().enumerate() {
        code.collect(if word == 0 { Op::Add } else { Op::Addc }, RES.next(), port, WINDOW[word]);
    }
    code.collect(Op::Addc, SUMEXT.pointee(), Port::SumExt, COUNT);
    code.sub(number(8), RES);
}

/// Q[k] is the low digit times M′, and adding Q[k]·M[0] clears that digit.
fn clear_low_digit(code: &mut Code, k: usize) {
    let multiply_by = |code: &mut Code, constant| {
        for (port, offset) in OP2.into_iter().zip([0, 2]) {
            code.refer(Op::Mov, constant, Operand::Absolute(offset), address_of(port));
        }
    };
    MPY.into_iter().zip(WINDOW).for_each(|(port, register)| code.feed(register, port));
    multiply_by(code, "inverse");
    let quotient = [STACK.word(2 * k), STACK.word(2 * k + 1)];
    for (half, port) in quotient.into_iter().zip(RESULT_PORTS) {
        code.collect(Op::Mov, address_of(port), port, half);
    }
    MPY.into_iter().zip(quotient).for_each(|(port, half)| code.feed(half, port));
    multiply_by(code, "modulus");
    add_result(code);
}

fn store_digit(code: &mut Code, place: usize) {
    code.phase(phase::STORES);
    (2 * place..).zip(&WINDOW[..2]).for_each(|(word, &register)| code.mov(register, RESULT.word(word)));
}

/// Subtracts M, and adds it back under a mask if that borrowed.
fn final_subtraction(code: &mut Code) {
    let (keep_out, masked) = (WINDOW[2], WINDOW[0]);
    code.phase(phase::CORRECTION);
    code.block("Final subtraction");
    point_at_modulus(code);
    (0..WORDS).for_each(|word| code.chain(Op::Sub, word, MODULUS.next(), RESULT.word(word)));
    code.subc(number(0), keep_out);
    code.xor(number(-1), keep_out);
    code.holds(keep_out, "inverted mask");
    point_at_modulus(code);
    for word in 0..WORDS {
        code.mov(MODULUS.next(), masked);
        // Unlike AND, BIC leaves the carry alone.
        code.bic(keep_out, masked);
        code.chain(Op::Add, word, masked, RESULT.word(word));
    }
}
