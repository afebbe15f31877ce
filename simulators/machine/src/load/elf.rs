use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, SectionTable, Sym};
use object::{LittleEndian, SectionIndex};

use super::{LoadError, MAX_FILE_BYTES};
use crate::{Device, Image, Symbol};

type Header = FileHeader32<LittleEndian>;
const LE: LittleEndian = LittleEndian;

impl From<object::Error> for LoadError {
    fn from(error: object::Error) -> Self {
        Self::DamagedElf(error.to_string())
    }
}

pub fn read(file: &[u8], device: &Device) -> Result<Image, LoadError> {
    check_processor(file, device)?;
    let header = Header::parse(file)?;
    let sections = header.sections(LE, file)?;
    let mut image = Image::default();
    let bases = if header.e_type(LE) == elf::ET_REL {
        place_sections(&sections, file, device, &mut image)?
    } else {
        load_segments(header, &sections, file, &mut image)?;
        vec![0; sections.len()]
    };
    let symbols = sections.symbols(LE, file, elf::SHT_SYMTAB)?;
    for symbol in symbols.iter() {
        let index = usize::from(symbol.st_shndx(LE));
        let name = String::from_utf8_lossy(symbols.symbol_name(LE, symbol)?);
        let Ok(section) = sections.section(SectionIndex(index)) else { continue };
        if !name.is_empty() && !name.starts_with(".L") && has_flag(section, elf::SHF_ALLOC) {
            image.symbols.push(Symbol {
                name: name.chars().take(256).collect(),
                address: symbol.st_value(LE).wrapping_add(bases[index]),
                global: symbol.st_bind() != elf::STB_LOCAL,
                code: has_flag(section, elf::SHF_EXECINSTR),
            });
        }
    }
    Ok(image)
}

/// Comes before parsing, so that a 64-bit or big-endian file is named for what it is.
fn check_processor(file: &[u8], device: &Device) -> Result<(), LoadError> {
    let Some(&[low, high]) = file.get(18..20) else { return Err(LoadError::CutShort("the ELF header")) };
    let order = if file[5] == elf::ELFDATA2MSB { u16::from_be_bytes } else { u16::from_le_bytes };
    let found = match order([low, high]) {
        machine if machine == device.elf_machine => return Ok(()),
        elf::EM_AVR => "AVR".into(),
        elf::EM_MSP430 => "MSP430".into(),
        elf::EM_ARM | elf::EM_AARCH64 => "Arm".into(),
        elf::EM_386 | elf::EM_X86_64 => "x86".into(),
        elf::EM_RISCV => "RISC-V".into(),
        other => format!("processor type {other}"),
    };
    Err(LoadError::WrongProcessor { found, wanted: device.title })
}

fn has_flag(section: &elf::SectionHeader32<LittleEndian>, flag: u32) -> bool {
    section.sh_flags(LE) & flag != 0
}

/// Loads each section where the program uses it and where it is stored. A routine called directly
/// thus finds its initialised data, though no start-up code has copied it.
fn load_segments(
    header: &Header,
    sections: &SectionTable<Header>,
    file: &[u8],
    image: &mut Image,
) -> Result<(), LoadError> {
    let mut pieces = Vec::new();
    let segments = header.program_headers(LE, file)?;
    for segment in segments.iter().filter(|segment| segment.p_type(LE) == elf::PT_LOAD) {
        let bytes = segment.data(LE, file).map_err(|()| LoadError::CutShort("part of the program"))?;
        if sections.is_empty() || segment.p_paddr(LE) != segment.p_vaddr(LE) {
            pieces.push((segment.p_paddr(LE), bytes));
        }
    }
    // Sections, because a linker may put the file's own headers in a segment.
    for section in sections.iter().filter(|section| has_flag(section, elf::SHF_ALLOC)) {
        pieces.push((section.sh_addr(LE), section.data(LE, file)?));
    }
    let mut total = 0;
    for (address, bytes) in pieces {
        total += bytes.len();
        if total > MAX_FILE_BYTES {
            return Err(LoadError::TooLarge);
        }
        image.append(address, bytes);
    }
    Ok(())
}

/// Lays the code of an object file out in flash, and returns where each section went.
fn place_sections(
    sections: &SectionTable<Header>,
    file: &[u8],
    device: &Device,
    image: &mut Image,
) -> Result<Vec<u32>, LoadError> {
    let mut next = device.flash.start;
    let mut bases = Vec::new();
    for section in sections.iter() {
        let patched = sections.section(SectionIndex(section.sh_info(LE) as usize));
        let relocates = matches!(section.sh_type(LE), elf::SHT_REL | elf::SHT_RELA);
        if relocates && patched.is_ok_and(|patched| has_flag(patched, elf::SHF_ALLOC)) {
            return Err(LoadError::NotLinked);
        }
        bases.push(next);
        if has_flag(section, elf::SHF_EXECINSTR) {
            let bytes = section.data(LE, file)?;
            image.append(next, bytes);
            next += bytes.len().next_multiple_of(2) as u32;
            if next > device.flash.end {
                return Err(LoadError::DoesNotFit { address: device.flash.end, device: device.title });
            }
        }
    }
    Ok(bases)
}
