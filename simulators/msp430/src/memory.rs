//! The address space, apart from the multiplier.

use std::rc::Rc;

use machine::Image;
use machine::load::LoadError;

use crate::Chip;
use crate::program::Program;

#[derive(Clone)]
pub struct Memory {
    chip: &'static Chip,
    pub ram: Box<[u8]>,
    /// The peripherals and the spare RAM, by address. Few programs write there, so copies share them until one does.
    low: Rc<Vec<u8>>,
    pub program: Rc<Program>,
}

enum Cell {
    Ram(usize),
    Low(usize),
}

impl Memory {
    pub fn new(chip: &'static Chip, image: &Image) -> Result<Self, LoadError> {
        let (mut ram, mut low) = (vec![0; chip.device.ram.len()], vec![0; chip.device.ram.start as usize]);
        let mut flash = Vec::new();
        for segment in &image.segments {
            for (offset, &byte) in segment.bytes.iter().enumerate() {
                let address = segment.address.saturating_add(offset as u32);
                match writable_cell(chip, address) {
                    Some(Cell::Ram(cell)) => ram[cell] = byte,
                    Some(Cell::Low(cell)) => low[cell] = byte,
                    None if is_flash(chip, address) => flash.push((address, byte)),
                    None => return Err(LoadError::DoesNotFit { address, device: chip.device.title }),
                }
            }
        }
        Ok(Self { chip, ram: ram.into(), low: Rc::new(low), program: Rc::new(Program::new(chip, &flash)) })
    }

    pub fn byte(&self, address: u32) -> Option<u8> {
        match writable_cell(self.chip, address) {
            Some(Cell::Ram(cell)) => Some(self.ram[cell]),
            Some(Cell::Low(cell)) => Some(self.low[cell]),
            None => is_flash(self.chip, address).then(|| self.program.byte(address)),
        }
    }

    /// A word access ignores bit 0 of its address.
    #[inline]
    pub fn word(&self, address: u32) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte(address & !1)?, self.byte(address | 1)?]))
    }

    #[inline]
    pub fn byte_mut(&mut self, address: u32) -> Option<&mut u8> {
        writable_cell(self.chip, address).map(|cell| match cell {
            Cell::Ram(cell) => &mut self.ram[cell],
            Cell::Low(cell) => &mut Rc::make_mut(&mut self.low)[cell],
        })
    }

    /// Whether code can run and a stack can lie there.
    pub fn is_ram(&self, address: u32) -> bool {
        [&self.chip.device.ram, &self.chip.spare_ram, &self.chip.mirror]
            .iter()
            .any(|ram| ram.contains(&address))
    }
}

#[inline]
fn writable_cell(chip: &Chip, address: u32) -> Option<Cell> {
    if let Some(ram) = [&chip.device.ram, &chip.mirror].into_iter().find(|ram| ram.contains(&address)) {
        return Some(Cell::Ram((address - ram.start) as usize));
    }
    (chip.spare_ram.contains(&address) || chip.peripherals.contains(&address))
        .then_some(Cell::Low(address as usize))
}

fn is_flash(chip: &Chip, address: u32) -> bool {
    chip.device.flash.contains(&address) || chip.low_flash.contains(&address)
}
