use serde::Serialize;
use tsify::Tsify;

use crate::translate::Pass;
use crate::{Device, Halt};

/// One core with its memory. Its whole state is its value, so a clone is a checkpoint: share the
/// decoded program through `Rc`. All addresses count bytes.
pub trait Processor: Clone {
    fn device(&self) -> &'static Device;

    /// Puts the stack at the end of RAM and enters the routine at `entry` as a CALL would, at no
    /// cost. Its return halts the processor with [`Halt::Returned`].
    fn call(&mut self, entry: u32);

    /// Executes up to `steps` instructions and returns how many it did. It stops early when it
    /// halts or the observer asks. A final return counts as a step; a faulting instruction does not.
    fn execute<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64;

    fn halt(&self) -> Option<&Halt>;
    fn cycles(&self) -> u64;
    fn pc(&self) -> u32;
    fn stack_pointer(&self) -> u32;
    /// The status register, whose bits [`Device::flags`] names.
    fn status(&self) -> u32;
    fn set_carry(&mut self, carry: bool);
    fn register(&self, index: usize) -> u32;
    fn set_register(&mut self, index: usize, value: u32);

    /// Reads data memory with no side effect. `None` is outside memory.
    fn peek(&self, address: u32) -> Option<u8>;
    /// Writes data memory, and says whether the address is writable.
    fn poke(&mut self, address: u32, value: u8) -> bool;

    /// The bytes of [`Device::ram`].
    fn ram(&self) -> &[u8];
    fn ram_mut(&mut self) -> &mut [u8];

    /// The instruction at `address`, a `.word` if it is none, or `None` where nothing is loaded.
    fn disassemble(&self, address: u32) -> Option<Disassembly>;

    /// Puts a 16-bit pointer in a register, or in a pair of them, low byte first.
    fn set_pointer(&mut self, register: usize, address: u32) {
        if self.device().register_bits == 8 {
            self.set_register(register, address & 0xFF);
            self.set_register(register + 1, address >> 8);
        } else {
            self.set_register(register, address);
        }
    }

    /// Returns the first address that is not writable, if any.
    fn write_bytes(&mut self, address: u32, bytes: &[u8]) -> Result<(), u32> {
        let offset = address.wrapping_sub(self.device().ram.start) as usize;
        if let Some(place) = self.ram_mut().get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
            return Ok(());
        }
        bytes.iter().zip(0..).try_for_each(|(&byte, offset)| {
            let at = address.saturating_add(offset);
            self.poke(at, byte).then_some(()).ok_or(at)
        })
    }

    /// Returns the first address that is outside memory, if any.
    fn read_bytes(&self, address: u32, length: u32) -> Result<Vec<u8>, u32> {
        let offset = address.wrapping_sub(self.device().ram.start) as usize;
        if let Some(bytes) = self.ram().get(offset..).and_then(|rest| rest.get(..length as usize)) {
            return Ok(bytes.to_vec());
        }
        (0..length).map(|offset| address.saturating_add(offset)).map(|at| self.peek(at).ok_or(at)).collect()
    }
}

/// Watches a run. `()` watches nothing, and compiles to nothing.
pub trait Observer {
    const PACE: Pace = Pace::Instruction;

    /// An instruction reads data memory. Fetches are not reported.
    fn read(&mut self, _address: u32, _bytes: u32) {}

    /// An instruction reads a constant from a program memory that has addresses of its own.
    fn read_program(&mut self, _address: u32) {}

    fn write(&mut self, _address: u32, _bytes: u32) {}

    /// The instruction at `address` does something that silicon may not. Comes before `executed`.
    fn hazard(&mut self, _address: u32, _describe: impl FnOnce() -> String) {}

    /// An instruction is done. Returning `false` pauses the run.
    fn executed(&mut self, _instruction: Executed) -> bool {
        true
    }

    /// Translated code has done several instructions. This stands for all the calls above.
    fn passed(&mut self, _pass: Pass) {}

    /// The lowest that the stack pointer has been in the passes since this was last called.
    fn stack_reached(&mut self, _stack_pointer: u32) {}
}

/// How closely an observer must follow. Only one that sees each instruction may pause a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Instruction,
    /// A pass will do, with its accesses and carries.
    DetailedPass,
    Pass,
    Unwatched,
}

impl Observer for () {
    const PACE: Pace = Pace::Unwatched;
}

/// For an observer that wraps the one in this field.
macro_rules! forward_all_but_reads {
    ($inner:ident) => {
        #[inline]
        fn read_program(&mut self, address: u32) {
            self.$inner.read_program(address);
        }

        #[inline]
        fn write(&mut self, address: u32, bytes: u32) {
            self.$inner.write(address, bytes);
        }

        #[inline]
        fn hazard(&mut self, address: u32, describe: impl FnOnce() -> String) {
            self.$inner.hazard(address, describe);
        }
    };
}
pub(crate) use forward_all_but_reads;

#[derive(Debug, Clone, Copy)]
pub struct Executed {
    pub address: u32,
    /// Where the program counter went.
    pub next: u32,
    pub cycles: u32,
    pub class: Class,
    pub stack_pointer: u32,
    /// The carry flag that it finds, and the one that it leaves.
    pub carries: [bool; 2],
}

/// What an instruction spends its cycles on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Class {
    /// A multiply instruction, or an access to a multiplier peripheral.
    Multiply,
    Arithmetic,
    Logic,
    Move,
    Load,
    Store,
    /// A push or a pop.
    Stack,
    /// A jump, a branch or a skip.
    Branch,
    Call,
    Return,
    Other,
}

impl Class {
    pub const ALL: [Self; 11] = [
        Self::Multiply,
        Self::Arithmetic,
        Self::Logic,
        Self::Move,
        Self::Load,
        Self::Store,
        Self::Stack,
        Self::Branch,
        Self::Call,
        Self::Return,
        Self::Other,
    ];

    /// An AVR moves its stack pointer a byte at a time, through values that mean nothing.
    pub fn leaves_stack_pointer_whole(self) -> bool {
        self != Self::Move
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Multiply => "Multiply",
            Self::Arithmetic => "Add, subtract",
            Self::Logic => "Logic, clear",
            Self::Move => "Move",
            Self::Load => "Load",
            Self::Store => "Store",
            Self::Stack => "Push, pop",
            Self::Branch => "Branch",
            Self::Call => "Call",
            Self::Return => "Return",
            Self::Other => "Other",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disassembly {
    pub bytes: Vec<u8>,
    /// GNU assembler syntax that assembles back to `bytes`.
    pub text: String,
    pub class: Class,
    /// Where a direct jump, branch or call goes.
    pub target: Option<u32>,
    /// It adds or subtracts the carry flag.
    pub takes_carry: bool,
    /// A branch or a skip that may go either way.
    pub is_conditional: bool,
}
