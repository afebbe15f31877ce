//! Routines made of calls to the field operations, on variables in a stack frame.

use msp430::isa::{Op, Operand};

use super::code::{Code, FIRST, RESULT, Reg, SECOND, STACK, number};
use super::field::{BYTES, WORDS};
use super::phase;

/// The names of the routines that a [`Frame`] calls.
pub mod routine {
    pub const ADD: &str = "field_add";
    pub const DOUBLE: &str = "field_dbl";
    pub const SUBTRACT: &str = "field_sub";
    pub const HALVE: &str = "field_half";
    pub const MULTIPLY: &str = "field_mul";
    pub const SQUARE: &str = "field_sqr";
    pub const INVERT: &str = "field_inv";
    pub const COPY: &str = "copy";
}

/// Where a field element is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Var {
    /// So many bytes into the frame.
    Local(i32),
    /// At an offset from the address that a word of the frame holds.
    Via(Word, i32),
    Constant(&'static str),
}

/// A 16-bit variable, so many bytes into the frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word(pub i32);

/// Hands out the places of a frame.
#[derive(Default)]
pub struct Layout {
    pub bytes: i32,
}

impl Layout {
    pub fn reserve(&mut self, bytes: i32) -> i32 {
        self.bytes += bytes;
        self.bytes - bytes
    }

    pub fn word(&mut self) -> Word {
        Word(self.reserve(2))
    }

    /// One after the other in memory.
    pub fn elements<const N: usize>(&mut self) -> [Var; N] {
        std::array::from_fn(|_| Var::Local(self.reserve(BYTES)))
    }
}

pub struct Frame<'a> {
    pub code: &'a mut Code,
    /// The bytes between the stack pointer and the frame: a return address for each level of call.
    depth: i32,
    /// What the result pointer points to, if that is known. Field operations leave it as it is.
    pointed_at: Option<Var>,
}

impl<'a> Frame<'a> {
    /// For code that runs `calls` levels below the routine that owns the frame.
    pub fn new(code: &'a mut Code, calls: i32) -> Self {
        code.phase(phase::CALLS);
        Self { code, depth: 2 * calls, pointed_at: None }
    }

    pub fn word(&self, word: Word) -> Operand {
        STACK.at(self.depth + word.0)
    }

    pub fn point(&mut self, register: Reg, at: Var) {
        let is_known = self.pointed_at == Some(at);
        let offset = match at {
            _ if is_known && register == RESULT => return,
            _ if is_known => return self.code.mov(RESULT, register),
            Var::Local(offset) => {
                self.code.mov(STACK, register);
                self.depth + offset
            }
            Var::Via(pointer, offset) => {
                self.code.mov(self.word(pointer), register);
                offset
            }
            Var::Constant(name) => {
                self.code.refer(Op::Mov, name, Operand::Immediate(0), register);
                0
            }
        };
        if offset != 0 {
            self.code.advance(register, offset);
        }
        if register == RESULT {
            self.pointed_at = Some(at);
        }
    }

    /// Calls a routine that may change the result pointer.
    pub fn call(&mut self, routine: &str) {
        self.code.call(routine);
        self.pointed_at = None;
    }

    fn apply(&mut self, routine: &str, result: Var, operands: &[Var]) {
        let operands = || operands.iter().zip([FIRST, SECOND]);
        let earlier = self.pointed_at;
        let is_earlier = |operand: Var| Some(operand) == earlier;
        operands()
            .filter(|(operand, _)| is_earlier(**operand))
            .for_each(|(&operand, to)| self.point(to, operand));
        self.point(RESULT, result);
        operands()
            .filter(|(operand, _)| !is_earlier(**operand))
            .for_each(|(&operand, to)| self.point(to, operand));
        self.code.call(routine);
    }

    pub fn add(&mut self, result: Var, a: Var, b: Var) {
        self.apply(routine::ADD, result, &[a, b]);
    }

    pub fn sub(&mut self, result: Var, a: Var, b: Var) {
        self.apply(routine::SUBTRACT, result, &[a, b]);
    }

    pub fn mul(&mut self, result: Var, a: Var, b: Var) {
        self.apply(routine::MULTIPLY, result, &[a, b]);
    }

    pub fn dbl(&mut self, result: Var, a: Var) {
        self.apply(routine::DOUBLE, result, &[a]);
    }

    pub fn half(&mut self, result: Var, a: Var) {
        self.apply(routine::HALVE, result, &[a]);
    }

    pub fn sqr(&mut self, result: Var, a: Var) {
        self.apply(routine::SQUARE, result, &[a]);
    }

    pub fn inv(&mut self, result: Var, a: Var) {
        self.apply(routine::INVERT, result, &[a]);
    }

    pub fn copy(&mut self, result: Var, a: Var) {
        self.apply(routine::COPY, result, &[a]);
    }

    /// Runs `body` `times` times, counting in `counter`.
    pub fn repeat(&mut self, counter: Word, times: u16, body: impl FnOnce(&mut Self)) {
        self.pointed_at = None;
        self.repeat_pointing(counter, times, body);
    }

    /// Squares `value` `times` times over.
    pub fn sqr_times(&mut self, counter: Word, times: u16, value: Var) {
        self.point(RESULT, value);
        match times {
            0 => {}
            1 => self.sqr(value, value),
            _ => self.repeat_pointing(counter, times, |frame| frame.sqr(value, value)),
        }
    }

    /// Like [`Self::repeat`], for a body that ends with the result pointer where it began.
    fn repeat_pointing(&mut self, counter: Word, times: u16, body: impl FnOnce(&mut Self)) {
        self.code.mov(number(times), self.word(counter));
        let start = self.code.loop_start();
        body(self);
        self.code.sub(number(1), self.word(counter));
        self.code.jump(Op::Jne, &start);
    }

    /// Makes a pointer variable point at `target`.
    pub fn aim(&mut self, pointer: Word, target: Var) {
        self.point(FIRST, target);
        self.code.mov(FIRST, self.word(pointer));
        self.pointed_at = None;
    }
}

/// The body of [`routine::COPY`].
pub fn copy(code: &mut Code) {
    code.phase(phase::STORES);
    (0..WORDS).for_each(|word| code.mov(FIRST.next(), RESULT.word(word)));
}
