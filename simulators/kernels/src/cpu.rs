use avr::Avr;
use machine::load::LoadError;
use machine::{Device, Disassembly, Halt, Image, Observer, Processor};
use msp430::Msp430;

use crate::Target;

/// Any of the processors.
#[derive(Clone)]
pub enum Cpu {
    Avr(Box<Avr>),
    Msp430(Box<Msp430>),
}

impl Cpu {
    pub fn new(device: &'static Device, image: &Image) -> Result<Self, LoadError> {
        (Target::of(device).boot)(device, image)
    }
}

macro_rules! on_core {
    ($cpu:expr, $core:ident => $call:expr) => {
        match $cpu {
            Cpu::Avr($core) => $call,
            Cpu::Msp430($core) => $call,
        }
    };
}

impl Processor for Cpu {
    fn device(&self) -> &'static Device {
        on_core!(self, core => core.device())
    }

    fn call(&mut self, entry: u32) {
        on_core!(self, core => core.call(entry))
    }

    fn execute<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64 {
        on_core!(self, core => core.execute(steps, observer))
    }

    fn halt(&self) -> Option<&Halt> {
        on_core!(self, core => core.halt())
    }

    fn cycles(&self) -> u64 {
        on_core!(self, core => core.cycles())
    }

    fn pc(&self) -> u32 {
        on_core!(self, core => core.pc())
    }

    fn stack_pointer(&self) -> u32 {
        on_core!(self, core => core.stack_pointer())
    }

    fn status(&self) -> u32 {
        on_core!(self, core => core.status())
    }

    fn set_carry(&mut self, carry: bool) {
        on_core!(self, core => core.set_carry(carry))
    }

    fn register(&self, index: usize) -> u32 {
        on_core!(self, core => core.register(index))
    }

    fn set_register(&mut self, index: usize, value: u32) {
        on_core!(self, core => core.set_register(index, value))
    }

    fn peek(&self, address: u32) -> Option<u8> {
        on_core!(self, core => core.peek(address))
    }

    fn poke(&mut self, address: u32, value: u8) -> bool {
        on_core!(self, core => core.poke(address, value))
    }

    fn ram(&self) -> &[u8] {
        on_core!(self, core => core.ram())
    }

    fn ram_mut(&mut self) -> &mut [u8] {
        on_core!(self, core => core.ram_mut())
    }

    fn disassemble(&self, address: u32) -> Option<Disassembly> {
        on_core!(self, core => core.disassemble(address))
    }
}
