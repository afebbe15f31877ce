//! The chip as translated code sees it. RAM and flash lie at their own addresses, and the registers
//! and the multiplier above them.

mod alu;
mod instruction;

use std::cell::RefCell;
use std::rc::Rc;

use instruction::Writer;
use machine::translate::{Code, FLAG_CELLS, Flow, Instance, Place, Shape, Translatable, Translator, Width};
use machine::{Class, Device, Observer};

use crate::alu::{CPU_OFF, FLAGS};
use crate::isa::{PC, Repeat, SP, SR};
use crate::multiplier::translate as multiplier;
use crate::{Msp430, execute};

/// The multiplier's words, the registers and the flags follow one another, so that one copy takes all.
const REGISTERS: u32 = FLAG_CELLS - 4 * 16;
pub const MULTIPLIER: u32 = REGISTERS - 4 * multiplier::WORDS as u32;
const STATE_WORDS: usize = multiplier::WORDS + 16 + alu::FLAG_WORDS;

/// The sources of a read: a bit for each of the multiplier's ports, and two more.
const FROM_PORTS: u32 = FROM_RAM - 1;
const FROM_RAM: u32 = 1 << 30;
const FROM_ELSEWHERE: u32 = 1 << 31;

/// SR holds all but its four flags here.
const fn register(number: u8) -> Place {
    Place::Memory(Width::Word, REGISTERS + 4 * number as u32)
}

impl Translatable for Msp430 {
    const STACK_POINTER: Place = register(SP);

    fn interpret<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64 {
        execute::run(self, steps, observer)
    }

    fn translator(&self) -> Rc<RefCell<Translator>> {
        self.memory.program.translator.clone()
    }

    fn source(device: &Device, address: u32) -> u32 {
        // The multiplier is an MSP430's only scratch port.
        let multiplier = &device.scratch_ports[0];
        match address {
            _ if device.ram.contains(&address) => FROM_RAM,
            _ if multiplier.contains(&address) => 1 << ((address - multiplier.start) / 2),
            _ => FROM_ELSEWHERE,
        }
    }

    fn shape(&self, address: u32, sources: u32) -> Option<Shape> {
        let decoded = self.memory.program.decoded(address)?;
        let instruction = decoded.instruction;
        let Repeat::Times(times) = instruction.extension.unwrap_or_default().repeat else { return None };
        let cycles = u32::from(decoded.cycles + times - 1);
        let class = if sources & FROM_PORTS != 0 { Class::Multiply } else { decoded.class };
        Some(Shape { bytes: instruction.length(), cycles, class, takes_carry: instruction.op.takes_carry() })
    }

    fn translate(&self, address: u32, sources: u32, code: &mut Code) -> Option<Flow> {
        Writer::new(self.chip, address, self.memory.program.decoded(address)?, sources, code).write()
    }

    fn write_constants(&self, instance: &mut dyn Instance) {
        let flash = &self.chip.device.flash;
        instance.write(flash.start, &self.memory.program.bytes_in(flash));
    }

    fn write_state(&self, instance: &mut dyn Instance) -> bool {
        let status = self.get(SR);
        let Some(multiplier) = self.multiplier.words(self.cycles).filter(|_| status & CPU_OFF == 0) else {
            return false;
        };
        let mut registers = self.registers;
        registers[usize::from(SR)] &= !FLAGS;
        let mut words = multiplier.into_iter().chain(registers).chain(alu::flag_words(status));
        instance.write_words::<STATE_WORDS>(MULTIPLIER, std::array::from_fn(|_| words.next().unwrap_or(0)));
        true
    }

    fn read_state(&mut self, instance: &mut dyn Instance, pc: u32, cycles: u32) {
        let words: [u32; STATE_WORDS] = instance.read_words(MULTIPLIER);
        let (multiplier, rest) = words.split_first_chunk().expect("the state begins with them");
        let (registers, flags) = rest.split_first_chunk().expect("the registers follow");
        self.multiplier.set_words(multiplier, self.cycles);
        self.registers = *registers;
        self.set(SR, self.get(SR) | alu::flags_of(flags));
        self.set(PC, pc);
        self.cycles += u64::from(cycles);
    }
}
