//! Flash, decoded once.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use machine::Class;
use machine::translate::Translator;

use crate::isa::{self, Format, Instruction, Op, Operand, PC, SP};
use crate::{Chip, timing};

const ERASED: u8 = 0xFF;
/// An extension word, an opcode and two operands.
pub const LONGEST_INSTRUCTION: usize = 4;

pub struct Program {
    /// From address 0 to the last byte loaded.
    bytes: Vec<u8>,
    /// By word, like `decoded`.
    loaded: Vec<bool>,
    decoded: Vec<Option<Decoded>>,
    pub translator: Rc<RefCell<Translator>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Decoded {
    pub instruction: Instruction,
    pub cycles: u8,
    pub class: Class,
}

impl Decoded {
    pub fn new(words: &[u16], chip: &Chip) -> Option<Self> {
        let instruction = isa::decode(words, chip.core)?;
        Some(Self {
            instruction,
            cycles: timing::cycles(&instruction, chip.core),
            class: class_of(&instruction, chip),
        })
    }
}

impl Program {
    /// `contents` pairs addresses with bytes.
    pub fn new(chip: &Chip, contents: &[(u32, u8)]) -> Self {
        let words = contents.iter().map(|&(address, _)| address as usize / 2 + 1).max().unwrap_or(0);
        let (mut bytes, mut loaded) = (vec![ERASED; 2 * words], vec![false; words]);
        for &(address, byte) in contents {
            bytes[address as usize] = byte;
            loaded[address as usize / 2] = true;
        }
        let word = |index: usize| {
            loaded[index].then(|| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
        };
        let decode = |index: usize| {
            let run: Vec<u16> = (index..words).take(LONGEST_INSTRUCTION).map_while(word).collect();
            Decoded::new(&run, chip)
        };
        let decoded = (0..words).map(decode).collect();
        Self { bytes, loaded, decoded, translator: Rc::default() }
    }

    pub fn byte(&self, address: u32) -> u8 {
        self.bytes.get(address as usize).copied().unwrap_or(ERASED)
    }

    pub fn bytes_in(&self, addresses: &Range<u32>) -> Vec<u8> {
        addresses.clone().map(|address| self.byte(address)).collect()
    }

    /// `None` where nothing was loaded.
    pub fn word(&self, address: u32) -> Option<u16> {
        let is_loaded = *self.loaded.get(address as usize / 2)?;
        is_loaded.then(|| u16::from_le_bytes([self.byte(address & !1), self.byte(address | 1)]))
    }

    #[inline]
    pub fn decoded(&self, address: u32) -> Option<Decoded> {
        *self.decoded.get(address as usize / 2)?
    }
}

/// What `instruction` spends its cycles on. A run also counts as [`Class::Multiply`] one that
/// reaches the multiplier through a pointer.
fn class_of(instruction: &Instruction, chip: &Chip) -> Class {
    let &Instruction { op, source, destination, .. } = instruction;
    let is_port =
        |operand| matches!(operand, Operand::Absolute(address) if chip.multiplier.contains(&address));
    let is_move = matches!(op, Op::Mov | Op::Mova);
    let pops = is_move && source == Operand::PostIncrement(SP);
    let sets_pc = destination == Operand::Register(PC) && !op.only_tests() && op != Op::Pushm;
    match op {
        Op::Call | Op::Calla => Class::Call,
        Op::Reti => Class::Return,
        _ if pops && sets_pc => Class::Return,
        _ if sets_pc || op.format() == Format::Jump => Class::Branch,
        _ if is_port(source) || is_port(destination) => Class::Multiply,
        Op::Push | Op::Pushm | Op::Popm => Class::Stack,
        _ if pops => Class::Stack,
        _ if is_move && destination == Operand::Register(isa::CG) => Class::Other,
        _ if is_move && destination.is_memory() => Class::Store,
        _ if is_move && source.is_memory() => Class::Load,
        _ if is_move => Class::Move,
        Op::Add | Op::Addc | Op::Sub | Op::Subc | Op::Cmp | Op::Dadd | Op::Adda | Op::Suba | Op::Cmpa => {
            Class::Arithmetic
        }
        _ => Class::Logic,
    }
}
