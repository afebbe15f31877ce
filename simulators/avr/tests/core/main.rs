mod alu;
mod assembler;
mod control;
mod debugger;
mod flow;
mod loading;

use avr::{Avr, AvrSyntax};
use machine::asm::assemble;
use machine::{Processor, Run};

/// A processor about to run `source` from its first line.
fn start(source: &str) -> Run<Avr> {
    let mut cpu =
        Avr::new(&avr::ATMEGA128, &assemble(source, &AvrSyntax(&avr::ATMEGA128)).unwrap().image).unwrap();
    cpu.call(0);
    Run::new(cpu, 1_000_000)
}
