//! The address space, apart from the multiplier.

use std::rc::Rc;

use machine::Image;
use machine::load::LoadError;

use crate::Chip;
use crate::program::Program;

/// On both chips, everything writable lies below this address. A power of two spares bounds checks.
const LOW_BYTES: usize = 0x8000;

#[derive(Clone)]
pub struct Memory {
    chip: &'static Chip,
    /// A copy of the chip's RAM range, one pointer closer for the inner loop.
    ram_start: u32,
    ram_bytes: u32,
    low: Box<[u8; LOW_BYTES]>,
    pub program: Rc<Program>,
}

impl Memory {
    pub fn new(chip: &'static Chip, image: &Image) -> Result<Self, LoadError> {
        let mut low = Box::new([0; LOW_BYTES]);
        let mut flash = Vec::new();
        for segment in &image.segments {
            for (offset, &byte) in segment.bytes.iter().enumerate() {
                let address = segment.address.saturating_add(offset as u32);
                match writable_cell(chip, address) {
                    Some(cell) => low[cell] = byte,
                    None if is_flash(chip, address) => flash.push((address, byte)),
                    None => return Err(LoadError::DoesNotFit { address, device: chip.device.title }),
                }
            }
        }
        let ram = &chip.device.ram;
        let program = Rc::new(Program::new(chip, &flash));
        Ok(Self { chip, ram_start: ram.start, ram_bytes: ram.end - ram.start, low, program })
    }

    pub fn byte(&self, address: u32) -> Option<u8> {
        match writable_cell(self.chip, address) {
            Some(cell) => Some(self.low[cell]),
            None => is_flash(self.chip, address).then(|| self.program.byte(address)),
        }
    }

    /// A word access ignores bit 0 of its address.
    pub fn word(&self, address: u32) -> Option<u16> {
        self.ram_word(address)
            .or_else(|| Some(u16::from_le_bytes([self.byte(address & !1)?, self.byte(address | 1)?])))
    }

    pub fn byte_mut(&mut self, address: u32) -> Option<&mut u8> {
        writable_cell(self.chip, address).map(|cell| &mut self.low[cell])
    }

    /// Whether code can run and a stack can lie there.
    pub fn is_ram(&self, address: u32) -> bool {
        [&self.chip.device.ram, &self.chip.spare_ram, &self.chip.mirror]
            .iter()
            .any(|ram| ram.contains(&address))
    }

    /// `None` outside the main RAM.
    #[inline(always)]
    fn ram_word(&self, address: u32) -> Option<u16> {
        let cell = self.ram_cell(address)?;
        Some(u16::from_le_bytes([self.low[cell], self.low[cell + 1]]))
    }

    pub fn ram(&self) -> &[u8] {
        &self.low[self.ram_start as usize..][..self.ram_bytes as usize]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.low[self.ram_start as usize..][..self.ram_bytes as usize]
    }

    #[inline(always)]
    pub fn set_ram_word(&mut self, address: u32, value: u16) -> Option<()> {
        let cell = self.ram_cell(address)?;
        self.low[cell..cell + 2].copy_from_slice(&value.to_le_bytes());
        Some(())
    }

    #[inline(always)]
    fn ram_cell(&self, address: u32) -> Option<usize> {
        (address.wrapping_sub(self.ram_start) < self.ram_bytes).then_some(address as usize & (LOW_BYTES - 2))
    }
}

fn writable_cell(chip: &Chip, address: u32) -> Option<usize> {
    if chip.mirror.contains(&address) {
        return Some((address - chip.mirror.start + chip.device.ram.start) as usize);
    }
    let areas = [&chip.device.ram, &chip.spare_ram, &chip.peripherals];
    areas.iter().any(|area| area.contains(&address)).then_some(address as usize)
}

fn is_flash(chip: &Chip, address: u32) -> bool {
    chip.device.flash.contains(&address) || chip.low_flash.contains(&address)
}
