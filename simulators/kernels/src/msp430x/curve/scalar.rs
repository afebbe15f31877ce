//! The secret scalar: preparing it, taking its bits, and swapping by them without a branch.

use arithmetic::words;
use msp430::isa::{Op, Operand};
use num_bigint::BigUint;

use crate::msp430x::code::{Code, FIRST, RESULT, Reg, SECOND, number};
use crate::msp430x::field::{WORDS, words_of};
use crate::msp430x::frame::{Frame, Layout, Var, Word};
use crate::msp430x::phase;

const SWAP: &str = "swap_if";
const TAKE_BITS: &str = "take_bits";
const SCRATCH: Reg = Reg(11);
const COUNT: Reg = Reg(15);
/// The prepared scalar has a word more than a field element.
const SCALAR_WORDS: usize = WORDS + 1;

pub struct Scalar {
    pub value: Var,
    /// FFFF if n − k has taken the place of k, so that the product must be negated.
    pub is_negated: Word,
}

/// The scalars k whose place n − k takes. A large one has bit 255 set.
pub enum Reflect {
    Odd,
    Even,
    Large,
}

impl Scalar {
    pub fn new(layout: &mut Layout) -> Self {
        Self { value: Var::Local(layout.reserve(2 * SCALAR_WORDS as i32)), is_negated: layout.word() }
    }

    /// Makes the scalar k or n − k, plus `offset`, with bit `bits` − 1 the next to be taken.
    pub fn prepare(
        &self,
        frame: &mut Frame,
        n: &BigUint,
        reflect: Reflect,
        offset: &BigUint,
        bits: u16,
        spare: Var,
    ) {
        frame.code.block("Prepare the scalar");
        frame.code.phase(phase::SCALAR);
        frame.point(FIRST, self.value);
        frame.point(RESULT, spare);
        let (word, bit) = if matches!(reflect, Reflect::Large) { (WORDS - 1, 0x8000) } else { (0, 1) };
        frame.code.bit(number(bit), FIRST.word(word));
        frame.code.mask_unless_carry(SECOND);
        if !matches!(reflect, Reflect::Even) {
            frame.code.xor(number(-1), SECOND);
        }
        frame.code.mov(SECOND, frame.word(self.is_negated));
        for (word, order) in words_of(n).into_iter().enumerate() {
            frame.code.mov(number(order), SCRATCH);
            frame.code.chain(Op::Sub, word, FIRST.next(), SCRATCH);
            frame.code.mov(SCRATCH, RESULT.word(word));
        }
        swap_if(frame, self.value, spare, 1, frame.word(self.is_negated));

        frame.point(RESULT, self.value);
        frame.code.clr(RESULT.word(WORDS));
        let offset = words::split(offset, 16, SCALAR_WORDS)
            .into_iter()
            .enumerate()
            .skip_while(|&(_, value)| value == 0);
        for (index, (word, value)) in offset.enumerate() {
            frame.code.chain(Op::Add, index, number(value as u16), RESULT.word(word));
        }
        frame.code.phase(phase::CALLS);
        self.take_bits(frame, 16 * SCALAR_WORDS as u16 - bits);
    }

    /// Shifts the next `count` bits out of the top of the scalar into [`SECOND`].
    pub fn take_bits(&self, frame: &mut Frame, count: u16) {
        frame.point(RESULT, self.value);
        frame.code.mov(number(count), COUNT);
        frame.call(TAKE_BITS);
    }
}

/// Swaps `elements` field elements from `a` on with those from `b` on, if `mask` is FFFF.
pub fn swap_if(frame: &mut Frame, a: Var, b: Var, elements: u16, mask: Operand) {
    if mask != SECOND.into() {
        frame.code.mov(mask, SECOND);
    }
    frame.point(FIRST, b);
    frame.point(RESULT, a);
    frame.code.mov(number(2 * elements), COUNT);
    frame.call(SWAP);
}

pub fn routines(code: &mut Code) {
    code.routine(SWAP, |code| {
        code.phase(phase::SCALAR);
        let start = code.loop_start();
        for _ in 0..WORDS / 2 {
            code.mov(RESULT.next(), SCRATCH);
            code.xor(FIRST.next(), SCRATCH);
            code.and(SECOND, SCRATCH);
            code.xor(SCRATCH, RESULT.at(-2));
            code.xor(SCRATCH, FIRST.at(-2));
        }
        code.sub(number(1), COUNT);
        code.jump(Op::Jne, &start);
    });
    code.routine(TAKE_BITS, |code| {
        code.phase(phase::SCALAR);
        code.clr(SECOND);
        code.mov(RESULT, FIRST);
        let start = code.loop_start();
        (0..SCALAR_WORDS).for_each(|word| code.chain(Op::Add, word, FIRST.next(), RESULT.word(word)));
        code.addc(SECOND, SECOND);
        code.mov(RESULT, FIRST);
        code.sub(number(1), COUNT);
        code.jump(Op::Jne, &start);
    });
}
