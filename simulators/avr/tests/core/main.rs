mod alu;
mod assembler;
mod control;
mod debugger;
mod fusing;
mod loading;

use avr::{Atmega128, AvrSyntax};
use machine::asm::assemble;
use machine::{Processor, Run};

/// A processor about to run `source` from its first line.
fn start(source: &str) -> Run<Atmega128> {
    let mut cpu = Atmega128::new(&assemble(source, &AvrSyntax).unwrap().image).unwrap();
    cpu.call(0);
    Run::new(cpu, 1_000_000)
}
