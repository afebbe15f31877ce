//! A method's word operations, in order. The one schedule is evaluated, drawn and lowered to
//! machine code. It depends on the sizes, the settings and the modulus, never on the operands.

mod builder;
mod op;
mod signed;

pub use builder::{Builder, Pen};
pub use op::{Array, Op, Pass, Register, Rule, Span, Subtraction, Word};
pub use signed::{Addends, SignedOp, Term};

use crate::track::Track;

#[derive(Clone, Debug)]
pub struct Schedule {
    pub word_bits: u32,
    /// Words in an operand.
    pub n: usize,
    pub ops: Vec<Op>,
    pub passes: Vec<Pass>,
    pub track: Track,
    /// Arrays that are filled before the run, such as M and M′.
    pub constants: Vec<(Array, Vec<u64>)>,
    pub result: Span,
    /// The position before the final subtraction, and where the value then stands.
    pub unreduced: Option<(u32, Span)>,
    /// Where each step begins in `ops`.
    step_starts: Vec<u32>,
    lens: [usize; Array::ALL.len()],
}

impl Schedule {
    /// The operations of the step that ends at `position`, which runs from 1 to `track.end()`.
    pub fn ops_of(&self, position: u32) -> &[Op] {
        let start =
            |index: usize| self.step_starts.get(index).map_or(self.ops.len(), |&start| start as usize);
        &self.ops[start(position as usize - 1)..start(position as usize)]
    }

    /// Every step's position with its operations.
    pub fn steps(&self) -> impl Iterator<Item = (u32, &[Op])> {
        (1..=self.track.end()).map(|position| (position, self.ops_of(position)))
    }

    /// How many words of `array` the schedule uses.
    pub fn len_of(&self, array: Array) -> usize {
        self.lens[array as usize]
    }
}
