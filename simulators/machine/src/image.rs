use serde::Serialize;
use tsify::Tsify;

/// A program as a linker leaves it: bytes at addresses, and names for some of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// Data addresses include the device's `data_offset`.
    pub segments: Vec<Segment>,
    pub symbols: Vec<Symbol>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub address: u32,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Symbol {
    pub name: String,
    pub address: u32,
    pub global: bool,
    /// Whether it lies in an executable section.
    pub code: bool,
}

impl Segment {
    pub fn end(&self) -> u64 {
        u64::from(self.address) + self.bytes.len() as u64
    }
}

impl Image {
    pub fn from_bytes(address: u32, bytes: &[u8]) -> Self {
        let mut image = Self::default();
        image.append(address, bytes);
        image
    }

    /// Adds bytes, to the last segment if they follow on from it.
    pub fn append(&mut self, address: u32, bytes: &[u8]) {
        match self.segments.last_mut() {
            _ if bytes.is_empty() => {}
            Some(last) if last.end() == u64::from(address) => last.bytes.extend_from_slice(bytes),
            _ => self.segments.push(Segment { address, bytes: bytes.to_vec() }),
        }
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().filter(|symbol| symbol.name == name).max_by_key(|symbol| symbol.global)
    }

    /// The best name for a code address: a global one, if it has several.
    pub fn name_at(&self, address: u32) -> Option<&str> {
        let here = self.symbols.iter().filter(|symbol| symbol.code && symbol.address == address);
        here.max_by_key(|symbol| (!symbol.name.starts_with("__"), symbol.global)).map(|symbol| &*symbol.name)
    }
}
