//! What an instruction does with data, byte by byte, for following operands through a run.

use crate::Processor;

/// One byte of state, or one flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A register, and which of its bytes.
    Register(u8, u8),
    /// A bit of the status register.
    Flag(u8),
    Memory(u32),
    /// State of a peripheral, numbered as its core likes.
    Hidden(u8),
}

/// Is told what an instruction does. Each call takes effect before the next.
pub trait Tracker {
    /// A byte moves unchanged.
    fn copy(&mut self, to: Place, from: Place);

    /// Each of `to` gets a value that may depend on all of `from`, or a constant if that is empty.
    fn compute(&mut self, to: &[Place], from: &[Place]);

    /// A multiplication starts. The operands' bytes come lowest first.
    fn multiply(&mut self, x: &[Place], y: &[Place]);

    /// Which instruction comes next, or how long this one takes, depends on these.
    fn branch(&mut self, on: &[Place]);

    /// The address of a memory access depends on these.
    fn address(&mut self, from: &[Place]);
}

pub trait DataFlow: Processor {
    /// Describes the instruction at the program counter, which has not run yet.
    fn describe(&self, tracker: &mut impl Tracker);
}
