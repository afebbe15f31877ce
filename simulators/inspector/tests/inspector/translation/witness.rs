use std::ops::Range;

use machine::translate::Pass;
use machine::{Class, Executed, Observer, Pace};

/// All that a detailed pass tells, whether it comes from one or from single instructions.
#[derive(Default, PartialEq)]
pub struct Heard {
    /// Address, next address, cycles and class.
    pub steps: Vec<(u32, u32, u32, Class)>,
    accesses: Vec<u32>,
    /// Of those below the stack pointer, which no push is.
    writes: Vec<(u32, Range<u32>, u32)>,
    carries: Vec<(u32, [bool; 2])>,
}

#[derive(Default)]
pub struct Witness {
    pub heard: Heard,
    pub translated: u64,
    written: Vec<Range<u32>>,
}

impl Observer for Witness {
    const PACE: Pace = Pace::DetailedPass;

    fn read(&mut self, address: u32, _: u32) {
        self.heard.accesses.push(address);
    }

    fn read_program(&mut self, address: u32) {
        self.heard.accesses.push(address);
    }

    fn write(&mut self, address: u32, bytes: u32) {
        self.heard.accesses.push(address);
        self.written.push(address..address + bytes);
    }

    fn executed(
        &mut self,
        Executed { address, next, cycles, class, stack_pointer, carries }: Executed,
    ) -> bool {
        self.heard.steps.push((address, next, cycles, class));
        let below = self.written.drain(..).filter(|bytes| bytes.start < stack_pointer);
        self.heard.writes.extend(below.map(|bytes| (address, bytes, stack_pointer)));
        self.heard.carries.extend((class == Class::Arithmetic).then_some((address, carries)));
        true
    }

    fn passed(&mut self, pass: Pass) {
        self.translated += pass.stretch.cost().instructions;
        let nexts = pass.stretch.steps().skip(1).map(|step| step.address).chain([pass.next]);
        let steps = pass.stretch.steps().zip(nexts);
        self.heard.steps.extend(steps.map(|(step, next)| (step.address, next, step.cycles, step.class)));
        self.heard.accesses.extend(pass.accesses());
        self.heard
            .writes
            .extend(pass.writes().filter(|(_, bytes, stack_pointer)| bytes.start < *stack_pointer));
        let sums = pass.sums().filter(|(step, _)| step.class == Class::Arithmetic);
        self.heard.carries.extend(sums.map(|(step, carries)| (step.address, carries)));
    }
}
