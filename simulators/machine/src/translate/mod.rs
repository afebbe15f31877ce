//! Runs hot code as WebAssembly that is written while the program runs.
//!
//! The interpreter scouts ahead. Once it has done enough work, what it has met is cut into blocks, and
//! each becomes a function. These work on a copy of the state in a memory of their own, and leave a log
//! of the [`Pass`]es that they made. Whatever is unusual (a fault, a hazard, a rare instruction) they
//! decline before changing anything, and the interpreter does it.

mod code;
mod engine;
mod module;
mod pass;
mod scout;
mod translation;
mod value;

use std::cell::RefCell;
use std::rc::Rc;

pub use code::{Code, Flow, Shape};
pub use engine::{Engine, Instance, use_engine};
pub use module::FLAG_CELLS;
pub use pass::{Pass, Step, Stretch};
use scout::{Map, Scout};
use translation::Translation;
pub use value::{Operand, Place, Value, Width};

use crate::{Device, Observer, Pace, Processor};

/// Copying the state in and out takes about as long as interpreting this many instructions.
const WORTH_ENTERING: u64 = 256;
/// Translating is put off until interpreting has cost about as much: these steps, and so many for each instruction met.
const FIXED_PATIENCE: u64 = 16_000;
const PATIENCE_EACH: u64 = 16;
/// Keeps the counts of one visit within 32 bits.
const LONGEST_VISIT: u64 = 1 << 24;

/// A core that can be translated. Its RAM lies at its own addresses. It lays the rest of its state out
/// below the [`FLAG_CELLS`], and in them.
pub trait Translatable: Processor {
    const STACK_POINTER: Place;

    /// [`Processor::execute`], one instruction at a time. It is the reference for translated code.
    fn interpret<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64;

    /// Shared by all copies of the processor, like its program.
    fn translator(&self) -> Rc<RefCell<Translator>>;

    /// One bit for the kind of memory that a read of `address` reaches.
    fn source(device: &Device, address: u32) -> u32;

    /// `None` where the code may change.
    fn shape(&self, address: u32, sources: u32) -> Option<Shape>;

    /// Writes what the instruction at `address` does, or gives `None` to leave it to the interpreter.
    /// It need only cope with the [`source`](Self::source)s in `sources`, and may decline the others.
    fn translate(&self, address: u32, sources: u32, code: &mut Code) -> Option<Flow>;

    /// Copies in what never changes.
    fn write_constants(&self, instance: &mut dyn Instance);

    /// Copies the state in, apart from RAM, unless translated code cannot work on it.
    fn write_state(&self, instance: &mut dyn Instance) -> bool;

    /// Copies it back, after `cycles` more cycles.
    fn read_state(&mut self, instance: &mut dyn Instance, pc: u32, cycles: u32);
}

/// What is known of a program, and its translations.
#[derive(Default)]
pub struct Translator {
    map: Map,
    /// Without and with the log of accesses and carries.
    translations: [Option<Translation>; 2],
    /// Since the last translation.
    interpreted: u64,
    /// How many stretches all translations have had, so that each has an id of its own.
    stretches: usize,
}

/// [`Processor::execute`], as fast as the observer allows.
pub fn execute<P: Translatable, O: Observer>(cpu: &mut P, steps: u64, observer: &mut O) -> u64 {
    if O::PACE == Pace::Instruction || steps < WORTH_ENTERING || !engine::is_present() {
        return cpu.interpret(steps, observer);
    }
    let translator = cpu.translator();
    let translator = &mut *translator.borrow_mut();
    let is_detailed = O::PACE == Pace::DetailedPass;
    let mut left = steps;
    while left > 0 && cpu.halt().is_none() {
        translator.translate_if_due(cpu, is_detailed);
        let translation = &mut translator.translations[usize::from(is_detailed)];
        let mut at_least = 1;
        if let Some(translation) = translation.as_mut().filter(|found| found.begins_block(cpu.pc())) {
            let taken = translation.run(cpu, left.min(LONGEST_VISIT) as u32, observer);
            left -= taken;
            if taken < WORTH_ENTERING {
                at_least = 2 * WORTH_ENTERING;
            }
        }
        let (map, translation) = (&mut translator.map, translation.as_ref());
        let (device, source) = (cpu.device(), P::source);
        let mut scout = Scout { map, translation, at_least, observer, device, source, sources: 0 };
        let taken = cpu.interpret(left.min(FIXED_PATIENCE), &mut scout);
        translator.interpreted += taken;
        left -= taken;
    }
    steps - left
}

impl Translator {
    fn translate_if_due(&mut self, cpu: &impl Translatable, is_detailed: bool) {
        let translation = &mut self.translations[usize::from(is_detailed)];
        let is_current = translation.as_ref().is_some_and(|found| found.edition == self.map.edition);
        // Once there has been a translation, the code is known to be hot.
        let is_due = self.interpreted >= FIXED_PATIENCE + PATIENCE_EACH * self.map.instructions
            || translation.is_none() && self.stretches > 0;
        if is_due && !is_current {
            let new = translation.insert(Translation::new(cpu, &self.map, is_detailed, self.stretches));
            (self.stretches, self.interpreted) = (self.stretches + new.stretches(), 0);
        }
    }
}
