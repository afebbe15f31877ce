//! Reads ELF, Intel HEX and TI-TXT files into an [`Image`].

mod elf;
mod intel_hex;
mod ti_txt;

use serde::Serialize;
use thiserror::Error;
use tsify::Tsify;

use crate::{Device, Image};

pub const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum LoadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of 16 MiB")]
    TooLarge,
    #[error("the file is not ELF, Intel HEX, TI-TXT or assembler source")]
    UnknownFormat,
    #[error("the ELF file is damaged or cut short ({0})")]
    DamagedElf(String),
    #[error("the ELF file is for {found}, not for the {wanted}")]
    WrongProcessor { found: String, wanted: &'static str },
    #[error("the ELF file is an object file with addresses left open: link it first")]
    NotLinked,
    #[error("line {line}: {problem}")]
    Line { line: usize, problem: String },
    #[error("the file is cut short: {0} is missing")]
    CutShort(&'static str),
    #[error("the file holds no code")]
    NoCode,
    #[error("the program has bytes at {address:#06x}, where the {device} has no memory")]
    DoesNotFit { address: u32, device: &'static str },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Elf,
    IntelHex,
    TiTxt,
    Source,
}

impl Format {
    /// Goes by the contents, not by the name.
    pub fn of(file: &[u8]) -> Result<Self, LoadError> {
        if file.len() > MAX_FILE_BYTES {
            return Err(LoadError::TooLarge);
        }
        match without_byte_order_mark(file).trim_ascii_start() {
            [] => Err(LoadError::Empty),
            [0x7F, b'E', b'L', b'F', ..] => Ok(Self::Elf),
            text if text.contains(&0) => Err(LoadError::UnknownFormat),
            [b':', ..] => Ok(Self::IntelHex),
            [b'@', ..] => Ok(Self::TiTxt),
            _ => Ok(Self::Source),
        }
    }
}

fn without_byte_order_mark(file: &[u8]) -> &[u8] {
    file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file)
}

/// The text of a file, whatever its comments are encoded in.
pub fn text(file: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(without_byte_order_mark(file))
}

/// Reads a file of machine code.
pub fn load(file: &[u8], device: &Device) -> Result<Image, LoadError> {
    let image = match Format::of(file)? {
        Format::Elf => elf::read(file, device)?,
        Format::IntelHex => intel_hex::read(&text(file))?,
        Format::TiTxt => ti_txt::read(&text(file))?,
        Format::Source => return Err(LoadError::UnknownFormat),
    };
    if image.segments.is_empty() { Err(LoadError::NoCode) } else { Ok(image) }
}

/// The lines that are not blank, numbered from 1.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
