mod alu;
mod execute;
mod flash;
mod flow;
mod translate;

use std::rc::Rc;

use alu::Status;
use flash::Flash;
use machine::load::LoadError;
use machine::{Device, Disassembly, Halt, Image, Observer, Processor};

use crate::{Chip, io};

/// The linker puts EEPROM, fuses and lock bits from here up. The core has none of them.
const EEPROM_OFFSET: u32 = 0x81_0000;
/// The word address that the outermost routine returns to.
const CALLER: u16 = 0xFFFF;

#[derive(Clone)]
pub struct Avr {
    chip: &'static Chip,
    flash: Rc<Flash>,
    /// Registers, I/O and RAM, as the chip maps them. Only SREG is kept apart.
    data: Box<[u8]>,
    status: Status,
    /// Counts words, so code must lie in the first 128 KiB.
    pc: u16,
    cycles: u64,
    halt: Option<Halt>,
}

impl Avr {
    /// A chip just out of reset, with its registers and RAM cleared.
    pub fn new(chip: &'static Chip, image: &Image) -> Result<Self, LoadError> {
        let device = &chip.device;
        let mut data = vec![0; device.ram.end as usize].into_boxed_slice();
        let mut code = Vec::new();
        for segment in image.segments.iter().filter(|segment| segment.address < EEPROM_OFFSET) {
            let in_ram = segment.address >= device.data_offset;
            let end = if in_ram { device.data_offset + device.ram.end } else { device.flash.end };
            if segment.end() > end.into() {
                return Err(LoadError::DoesNotFit {
                    address: segment.address.max(end),
                    device: device.title,
                });
            }
            if in_ram {
                let start = (segment.address - device.data_offset) as usize;
                data[start..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
            } else {
                code.push((segment.address as usize, &segment.bytes[..]));
            }
        }
        let flash = Rc::new(Flash::new(chip, &code));
        Ok(Self { chip, flash, data, status: Status::from_byte(0), pc: 0, cycles: 0, halt: None })
    }
}

impl Processor for Avr {
    fn device(&self) -> &'static Device {
        &self.chip.device
    }

    fn call(&mut self, entry: u32) {
        let Device { ref ram, call_bytes, .. } = self.chip.device;
        let (top, length) = (ram.end as usize, call_bytes as usize);
        self.data[top - length..top].copy_from_slice(&u32::from(CALLER).to_be_bytes()[4 - length..]);
        self.data[io::SPL.into()..][..2].copy_from_slice(&((top - length - 1) as u16).to_le_bytes());
        self.pc = (entry / 2) as u16;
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
        2 * u32::from(self.pc)
    }

    fn stack_pointer(&self) -> u32 {
        u16::from_le_bytes([io::SPL, io::SPH].map(|address| self.data[usize::from(address)])).into()
    }

    fn status(&self) -> u32 {
        self.status.byte().into()
    }

    fn set_carry(&mut self, carry: bool) {
        self.status.carry = carry.into();
    }

    fn register(&self, index: usize) -> u32 {
        self.data[..32][index].into()
    }

    fn set_register(&mut self, index: usize, value: u32) {
        self.data[..32][index] = value as u8;
    }

    fn peek(&self, address: u32) -> Option<u8> {
        if address == io::SREG.into() {
            return Some(self.status.byte());
        }
        self.data.get(address as usize).copied()
    }

    fn poke(&mut self, address: u32, value: u8) -> bool {
        if address == io::SREG.into() {
            self.status = Status::from_byte(value);
        }
        self.data.get_mut(address as usize).map(|byte| *byte = value).is_some()
    }

    fn ram(&self) -> &[u8] {
        &self.data[self.chip.device.ram.start as usize..]
    }

    fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.data[self.chip.device.ram.start as usize..]
    }

    fn disassemble(&self, address: u32) -> Option<Disassembly> {
        self.flash.disassemble(address)
    }
}
