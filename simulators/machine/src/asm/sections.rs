//! The linker's part: sections lie one after another in flash and in RAM, in order of appearance.

use super::text::{Problem, Text};
use crate::{Device, Image};

struct Section {
    name: String,
    in_flash: bool,
    base: u32,
    alignment: u32,
    bytes: Vec<u8>,
}

pub(super) struct Sections<'a> {
    device: &'static Device,
    /// Where the pass before put them.
    bases: &'a [u32],
    list: Vec<Section>,
    current: usize,
    /// The bytes used in RAM and in flash.
    used: [usize; 2],
}

const MAX_SECTIONS: usize = 4096;

impl<'a> Sections<'a> {
    pub fn new(device: &'static Device, bases: &'a [u32]) -> Self {
        let text = Section {
            name: ".text".into(),
            in_flash: true,
            base: device.flash.start,
            alignment: 2,
            bytes: Vec::new(),
        };
        Self { device, bases, list: vec![text], current: 0, used: [0; 2] }
    }

    pub fn select(&mut self, name: Text) -> Result<(), Problem> {
        self.current = self.list.iter().take_while(|section| section.name != name.text).count();
        if self.current == MAX_SECTIONS {
            self.current = 0;
            return Err(name.problem(format!("there are more than {MAX_SECTIONS} sections")));
        }
        if self.current == self.list.len() {
            let starts = |prefix| name.text.starts_with(prefix);
            // Where code and data have separate address spaces, constants too are read from RAM.
            let in_ram = [".data", ".bss", ".noinit"].into_iter().any(starts)
                || starts(".rodata") && self.device.data_offset != 0;
            let base = self.bases.get(self.current).copied().unwrap_or(self.start(!in_ram));
            self.list.push(Section {
                name: name.text.into(),
                in_flash: !in_ram,
                base,
                alignment: 2,
                bytes: Vec::new(),
            });
        }
        Ok(())
    }

    fn start(&self, in_flash: bool) -> u32 {
        if in_flash { self.device.flash.start } else { self.device.data_offset + self.device.ram.start }
    }

    pub fn name(&self) -> &str {
        &self.list[self.current].name
    }

    pub fn in_flash(&self) -> bool {
        self.list[self.current].in_flash
    }

    pub fn offset(&self) -> u32 {
        self.list[self.current].bytes.len() as u32
    }

    pub fn address(&self) -> u32 {
        self.list[self.current].base + self.offset()
    }

    /// The padding up to a boundary.
    pub fn align(&mut self, boundary: u32) -> u32 {
        let section = &mut self.list[self.current];
        section.alignment = section.alignment.max(boundary);
        self.offset().next_multiple_of(boundary) - self.offset()
    }

    pub fn emit(&mut self, bytes: &[u8], times: usize, at: Text) -> Result<(), Problem> {
        let in_flash = self.in_flash();
        let (memory, name) = if in_flash { (&self.device.flash, "flash") } else { (&self.device.ram, "RAM") };
        let used = self.used[usize::from(in_flash)].saturating_add(bytes.len().saturating_mul(times));
        if used > memory.len() {
            let message = format!(
                "the program outgrows the {} bytes of {name} on the {}",
                memory.len(),
                self.device.title
            );
            return Err(at.problem(message));
        }
        self.used[usize::from(in_flash)] = used;
        self.list[self.current].bytes.extend(bytes.repeat(times));
        Ok(())
    }

    /// Where each belongs, now that all the sizes are known.
    pub fn bases(&self) -> Vec<u32> {
        let mut next = [false, true].map(|in_flash| self.start(in_flash));
        let place = |section: &Section| {
            let next = &mut next[usize::from(section.in_flash)];
            let base = next.next_multiple_of(section.alignment);
            *next = base + section.bytes.len() as u32;
            base
        };
        self.list.iter().map(place).collect()
    }

    pub fn are_in_place(&self) -> bool {
        self.list.iter().map(|section| section.base).eq(self.bases())
    }

    pub fn image(&self) -> Image {
        let mut image = Image::default();
        self.list.iter().for_each(|section| image.append(section.base, &section.bytes));
        image
    }
}
