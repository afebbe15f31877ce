use timeline::Stepper;

use crate::translate::Pass;
use crate::{Cause, Executed, Fault, Halt, Observer, Pace, Processor};

pub const DEFAULT_MAX_CYCLES: u64 = 200_000_000;

/// No instruction of either processor takes longer.
const LONGEST_INSTRUCTION: u64 = 64;

/// A processor under a cycle budget. One step of its timeline is one instruction.
#[derive(Clone)]
pub struct Run<P> {
    pub cpu: P,
    max_cycles: u64,
}

impl<P: Processor> Run<P> {
    pub fn new(cpu: P, max_cycles: u64) -> Self {
        Self { cpu, max_cycles }
    }

    /// Why the run is over, if it is.
    pub fn halt(&self) -> Option<Halt> {
        let spent = Fault { address: self.cpu.pc(), cause: Cause::CycleBudget(self.max_cycles) };
        self.cpu.halt().cloned().or((self.cpu.cycles() >= self.max_cycles).then_some(Halt::Fault(spent)))
    }

    /// Like [`Processor::execute`], but begins no instruction once the budget is spent.
    pub fn observe<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64 {
        let mut observer = NotePause { inner: observer, paused: false };
        let mut taken = 0;
        while taken < steps && !observer.paused && self.halt().is_none() {
            // Slices that cannot overrun keep the budget out of the cores' inner loops.
            let safe = (self.max_cycles - self.cpu.cycles()).div_ceil(LONGEST_INSTRUCTION);
            taken += self.cpu.execute(safe.min(steps - taken), &mut observer);
        }
        taken
    }

    /// Runs to the return.
    pub fn finish<O: Observer>(&mut self, observer: &mut O) -> Result<(), Fault> {
        loop {
            match self.halt() {
                Some(Halt::Returned) => return Ok(()),
                Some(Halt::Fault(fault)) => return Err(fault),
                None => self.observe(u64::MAX, observer),
            };
        }
    }
}

impl<P: Processor> Stepper for Run<P> {
    fn step(&mut self) -> bool {
        self.advance(1) == 1
    }

    fn advance(&mut self, steps: u64) -> u64 {
        self.observe(steps, &mut ())
    }
}

struct NotePause<'a, O> {
    inner: &'a mut O,
    paused: bool,
}

impl<O: Observer> Observer for NotePause<'_, O> {
    const PACE: Pace = O::PACE;

    #[inline]
    fn read(&mut self, address: u32, bytes: u32) {
        self.inner.read(address, bytes);
    }

    crate::processor::forward_all_but_reads!(inner);

    #[inline]
    fn passed(&mut self, pass: Pass) {
        self.inner.passed(pass);
    }

    fn stack_reached(&mut self, stack_pointer: u32) {
        self.inner.stack_reached(stack_pointer);
    }

    #[inline]
    fn executed(&mut self, instruction: Executed) -> bool {
        let go_on = self.inner.executed(instruction);
        if !go_on {
            self.paused = true;
        }
        go_on
    }
}
