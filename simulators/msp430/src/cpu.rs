//! The chip's state, and its face to the shared debugger.

use machine::load::LoadError;
use machine::{Cause, Class, Device, Disassembly, Halt, Image, Observer, Processor};

use crate::Chip;
use crate::isa::{CG, Format, Op, PC, SP, SR};
use crate::memory::Memory;
use crate::multiplier::Multiplier;
use crate::program::{Decoded, LONGEST_INSTRUCTION};

/// Where the outermost routine returns to. Neither chip has memory for code there.
pub(crate) const CALLER: u32 = 0x0FFE;

#[derive(Clone)]
pub struct Msp430 {
    pub(crate) chip: &'static Chip,
    pub(crate) registers: [u32; 16],
    pub(crate) cycles: u64,
    pub(crate) memory: Memory,
    pub(crate) multiplier: Multiplier,
    pub(crate) halt: Option<Halt>,
}

impl Msp430 {
    /// A chip with `image` loaded, and its registers and the rest of its RAM cleared.
    pub fn new(chip: &'static Chip, image: &Image) -> Result<Self, LoadError> {
        let memory = Memory::new(chip, image)?;
        Ok(Self {
            chip,
            registers: [0; 16],
            cycles: 0,
            memory,
            multiplier: Multiplier::default(),
            halt: None,
        })
    }

    pub fn chip(&self) -> &'static Chip {
        self.chip
    }

    pub fn multiplier(&self) -> &Multiplier {
        &self.multiplier
    }

    /// For playing an interrupt handler that multiplies.
    pub fn multiplier_mut(&mut self) -> &mut Multiplier {
        &mut self.multiplier
    }

    /// Code in RAM is decoded each time it runs, since it may have changed.
    #[inline]
    pub(crate) fn fetch(&self, address: u32) -> Result<Decoded, Cause> {
        if let Some(decoded) = self.memory.program.decoded(address) {
            return Ok(decoded);
        }
        let words = self.code_words(address);
        let &opcode = words.first().ok_or(Cause::NoCode)?;
        Decoded::new(&words, self.chip).ok_or(Cause::IllegalOpcode(opcode))
    }

    fn code_words(&self, address: u32) -> Vec<u16> {
        let word =
            |at| if self.memory.is_ram(at) { self.memory.word(at) } else { self.memory.program.word(at) };
        (0..LONGEST_INSTRUCTION as u32).map_while(|index| word(address.checked_add(2 * index)?)).collect()
    }

    #[inline]
    pub(crate) fn get(&self, register: u8) -> u32 {
        self.registers[usize::from(register & 15)]
    }

    #[inline]
    pub(crate) fn set(&mut self, register: u8, value: u32) {
        let kept = match register {
            PC | SP => self.chip.core.mask() & !1,
            SR => 0xFFFF,
            CG => 0,
            _ => self.chip.core.mask(),
        };
        self.registers[usize::from(register & 15)] = value & kept;
    }
}

impl Processor for Msp430 {
    fn device(&self) -> &'static Device {
        &self.chip.device
    }

    fn call(&mut self, entry: u32) {
        // A return address of four bytes suits both RET and RETA.
        let top = self.chip.device.ram.end - 4;
        self.write_bytes(top, &CALLER.to_le_bytes()).expect("it is in RAM");
        self.set(SP, top);
        self.set(PC, entry);
        self.halt = None;
    }

    fn execute<O: Observer>(&mut self, steps: u64, observer: &mut O) -> u64 {
        machine::translate::execute(self, steps, observer)
    }

    fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn pc(&self) -> u32 {
        self.get(PC)
    }

    fn stack_pointer(&self) -> u32 {
        self.get(SP)
    }

    fn status(&self) -> u32 {
        self.get(SR)
    }

    fn set_carry(&mut self, carry: bool) {
        self.set(SR, self.get(SR) & !1 | u32::from(carry));
    }

    fn register(&self, index: usize) -> u32 {
        self.registers[index]
    }

    fn set_register(&mut self, index: usize, value: u32) {
        self.set(index as u8, value);
    }

    fn peek(&self, address: u32) -> Option<u8> {
        match self.chip.port_at(address) {
            Some(port) => Some(self.multiplier.peek(port).to_le_bytes()[address as usize % 2]),
            None => self.memory.byte(address),
        }
    }

    /// The multiplier is not writable this way: a write to it is an event in time.
    fn poke(&mut self, address: u32, value: u8) -> bool {
        self.chip.port_at(address).is_none()
            && self.memory.byte_mut(address).map(|byte| *byte = value).is_some()
    }

    fn ram(&self) -> &[u8] {
        &self.memory.ram
    }

    fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.memory.ram
    }

    fn disassemble(&self, address: u32) -> Option<Disassembly> {
        let words = self.code_words(address);
        let bytes = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let as_data = |words: &[u16]| {
            let numbers: Vec<String> = words.iter().map(|word| format!("{word:#06x}")).collect();
            format!(".word {}", numbers.join(", "))
        };
        let Some(Decoded { instruction, class, .. }) = Decoded::new(&words, self.chip) else {
            let word = words.get(..1)?;
            return Some(Disassembly {
                bytes: bytes(word),
                text: as_data(word),
                class: Class::Other,
                target: None,
                takes_carry: false,
                is_conditional: false,
            });
        };
        let words = &words[..instruction.length() as usize / 2];
        let text = if instruction.is_writable() && instruction.encode().is_ok_and(|encoded| encoded == words)
        {
            instruction.to_string()
        } else {
            format!("{} ; {instruction}", as_data(words))
        };
        Some(Disassembly {
            bytes: bytes(words),
            text,
            class,
            target: instruction.target(address),
            takes_carry: instruction.op.takes_carry(),
            is_conditional: instruction.op.format() == Format::Jump && instruction.op != Op::Jmp,
        })
    }
}
