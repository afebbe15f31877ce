//! Writes one block as a function. It takes the place of its record in the log and the cycles so far,
//! and returns the number of the exit that it took.

use wasm_encoder::{Function, ValType};

use super::module::{LOWEST_STACK_POINTER, NEXT, RECORD_HEADER_WORDS};
use super::pass::{Block, Extent, Step, Write};
use super::value::{Known, Operand, Place, Value, Width};
use crate::Class;

const RECORD: Place = Place::Local(0);
pub(super) const CYCLES: u32 = 1;
const PARAMETERS: u32 = 2;
const ALL_FLAGS: u8 = u8::MAX;

/// What is known of an instruction before it runs.
#[derive(Clone, Copy)]
pub struct Shape {
    pub bytes: u32,
    /// If it does not branch.
    pub cycles: u32,
    pub class: Class,
    pub takes_carry: bool,
}

/// Where an instruction goes on to.
pub enum Flow {
    Next,
    /// To `target` for `penalty` more cycles, or else to the next.
    Branch {
        condition: Value,
        target: u32,
        penalty: u32,
    },
    Jump(u32),
    Computed(Place),
}

pub(super) struct Exit {
    pub extent: Extent,
    pub penalty: u32,
    /// `None` if it is computed.
    pub next: Option<u32>,
    /// The interpreter must do the next instruction.
    pub declines: bool,
}

/// A piece of the function, which ends at `end`.
struct Statement {
    end: usize,
    reads: u8,
    /// The flag that it sets, if that is all it does.
    sets: u8,
}

pub struct Code {
    stack_pointer: Place,
    is_detailed: bool,
    first_exit: usize,
    text: Value,
    statements: Vec<Statement>,
    remembered: Vec<(Place, Known)>,
    block: Block,
    exits: Vec<Exit>,
    /// The instruction being written, and the block before it.
    address: u32,
    before: Extent,
    words: u32,
    locals: u32,
    most_locals: u32,
    stack_may_be_lower: bool,
}

/// What the cores write with. An instruction must decline before it changes anything.
impl Code {
    /// Every core keeps its carry here, as 0 or 1.
    pub const CARRY: Place = Place::Flag(0);

    /// Works a value out once. It lasts for this instruction.
    pub fn keep(&mut self, value: impl Operand) -> Place {
        if let Some(known) = value.known() {
            return Place::Known(known);
        }
        let local = Place::Local(PARAMETERS + self.locals);
        self.locals += 1;
        self.most_locals = self.most_locals.max(self.locals);
        self.set(local, value);
        local
    }

    pub fn set(&mut self, place: Place, value: impl Operand) {
        match place {
            Place::Local(index) => {
                value.append_to(&mut self.text);
                self.text.sink().local_set(index);
                self.end_statement();
            }
            Place::Known(_) => panic!("{place:?} cannot be set"),
            Place::Flag(flag) => {
                self.store(Width::Word, place.address(), 0, value);
                self.statements.last_mut().expect("it was just written").sets = 1 << flag;
            }
            Place::Memory(width, address) => {
                self.stack_may_be_lower |= address.wrapping_sub(self.stack_pointer.address()) < 2;
                self.store(width, address, 0, value);
            }
        }
    }

    /// Like `set`, for a place that is never set otherwise. [`Self::recall`] may then know its value.
    pub fn remember(&mut self, place: Place, value: impl Operand) {
        let known = value.known();
        if known.is_none() || self.recall(place).known() != known {
            self.set(place, value);
        }
        self.remembered.retain(|&(other, _)| other != place);
        self.remembered.extend(known.map(|known| (place, known)));
    }

    pub fn recall(&self, place: Place) -> Place {
        self.remembered
            .iter()
            .find(|&&(other, _)| other == place)
            .map_or(place, |&(_, known)| Place::Known(known))
    }

    /// Writes at `base` plus `address`.
    pub fn store(&mut self, width: Width, base: u32, address: impl Operand, value: impl Operand) {
        address.append_to(&mut self.text);
        value.append_to(&mut self.text);
        width.store(&mut self.text.sink(), base);
        self.end_statement();
    }

    pub fn decline_if(&mut self, condition: impl Operand) {
        let exit = Exit { extent: self.before, penalty: 0, next: Some(self.address), declines: true };
        if condition.known() != Some(Known::Number(0)) {
            self.leave_if(condition, exit);
        }
    }

    /// The time in this instruction's `cycle`, counted from when the state was copied in.
    pub fn time(&self, cycle: u32) -> Place {
        Place::Known(Known::Time(self.before.cycles + cycle))
    }

    /// Reports a read, a push, or a write to a scratch port.
    pub fn note_access(&mut self, address: impl Operand) {
        if self.is_detailed {
            self.block.accesses.push(self.words);
            self.log(Width::Word, address);
        }
    }

    /// Reports any other write, once the stack pointer is final.
    pub fn note_write(&mut self, address: impl Operand, bytes: u32) {
        if self.is_detailed {
            self.block.writes.push(Write { instruction: self.address, bytes, word: self.words });
            self.note_access(address);
            self.log(Width::Word, self.stack_pointer);
        }
    }
}

impl Code {
    pub(super) fn new(stack_pointer: Place, is_detailed: bool, first_exit: usize) -> Self {
        Self {
            stack_pointer,
            is_detailed,
            first_exit,
            text: Value::default(),
            statements: Vec::new(),
            remembered: Vec::new(),
            block: Block::default(),
            exits: Vec::new(),
            address: 0,
            before: Extent { words: RECORD_HEADER_WORDS, ..Extent::default() },
            words: RECORD_HEADER_WORDS,
            locals: 0,
            most_locals: 0,
            stack_may_be_lower: true,
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.before.steps
    }

    /// Adds the instruction that `write` writes, and says whether the block goes on after it.
    /// `None` if there is no translation, and then the block is as it was.
    pub(super) fn add(
        &mut self,
        address: u32,
        shape @ Shape { class, .. }: Shape,
        write: impl FnOnce(&mut Self) -> Option<Flow>,
    ) -> Option<bool> {
        let (statements, exits, carries) = (self.statements.len(), self.exits.len(), self.words);
        let is_sum = self.is_detailed && (class == Class::Arithmetic || shape.takes_carry);
        (self.address, self.locals) = (address, 0);
        if is_sum {
            self.log(Width::Byte, Self::CARRY);
        }
        let Some(flow) = write(self) else {
            self.statements.truncate(statements);
            self.text.bytes.truncate(self.statements.last().map_or(0, |last| last.end));
            self.exits.truncate(exits);
            return None;
        };

        let step = Step { address, cycles: shape.cycles, class };
        self.block.steps.push(step);
        if is_sum {
            self.store(Width::Byte, 4 * carries + 1, RECORD, Self::CARRY);
            self.block.sums.push((step, carries));
        }
        if self.stack_may_be_lower && class.leaves_stack_pointer_whole() {
            let (now, lowest) = (self.stack_pointer, LOWEST_STACK_POINTER);
            self.set(lowest, now.lies_below(lowest).choose(now, lowest));
            self.stack_may_be_lower = false;
        }
        let Block { steps, accesses, writes, sums } = &self.block;
        self.before = Extent {
            steps: steps.len(),
            accesses: accesses.len(),
            writes: writes.len(),
            sums: sums.len(),
            cycles: self.before.cycles + shape.cycles,
            words: self.words,
        };
        Some(self.follow(flow))
    }

    fn follow(&mut self, flow: Flow) -> bool {
        match flow {
            Flow::Next => return true,
            Flow::Branch { condition, target, penalty } => {
                let extent = Extent { cycles: self.before.cycles + penalty, ..self.before };
                self.leave_if(condition, Exit { extent, penalty, next: Some(target), declines: false });
                return true;
            }
            Flow::Jump(target) => self.leave(Some(target)),
            Flow::Computed(target) => {
                self.set(NEXT, target);
                self.leave(None);
            }
        }
        false
    }

    /// Ends the block.
    pub(super) fn leave(&mut self, next: Option<u32>) {
        self.push_exit(Exit { extent: self.before, penalty: 0, next, declines: false });
        self.end_statement();
    }

    fn leave_if(&mut self, condition: impl Operand, exit: Exit) {
        self.push_exit(exit);
        condition.append_to(&mut self.text);
        self.text.sink().br_if(0).drop();
        self.end_statement();
    }

    fn push_exit(&mut self, exit: Exit) {
        ((self.first_exit + self.exits.len()) as u32).append_to(&mut self.text);
        self.text.flags = ALL_FLAGS;
        self.exits.push(exit);
    }

    fn log(&mut self, width: Width, value: impl Operand) {
        self.store(width, 4 * self.words, RECORD, value);
        self.words += 1;
    }

    fn end_statement(&mut self) {
        let reads = std::mem::take(&mut self.text.flags);
        self.statements.push(Statement { end: self.text.bytes.len(), reads, sets: 0 });
    }

    /// Leaves out each write of a flag that is overwritten unread.
    pub(super) fn finish(self) -> (Function, Block, Vec<Exit>) {
        let mut live = ALL_FLAGS;
        let mut is_needed = vec![false; self.statements.len()];
        for (statement, is_needed) in self.statements.iter().zip(&mut is_needed).rev() {
            *is_needed = statement.sets == 0 || statement.sets & live != 0;
            if *is_needed {
                live = live & !statement.sets | statement.reads;
            }
        }
        let (mut function, mut start) = (Function::new([(self.most_locals, ValType::I32)]), 0);
        for (statement, is_needed) in self.statements.iter().zip(is_needed) {
            if is_needed {
                function.raw(self.text.bytes[start..statement.end].iter().copied());
            }
            start = statement.end;
        }
        function.instructions().end();
        (function, self.block, self.exits)
    }
}
