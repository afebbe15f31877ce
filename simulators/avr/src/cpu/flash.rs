use std::cell::RefCell;
use std::rc::Rc;

use machine::translate::Translator;
use machine::{Class, Disassembly};

use crate::Chip;
use crate::isa::{Instruction, Op};

const WORDS: usize = 1 << 16;

/// Program memory, decoded once.
pub struct Flash {
    chip: &'static Chip,
    pub bytes: Vec<u8>,
    loaded: Vec<bool>,
    /// One for each value of the program counter, so that a fetch needs no bounds check.
    pub code: Box<[Decoded; WORDS]>,
    pub translator: Rc<RefCell<Translator>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Decoded {
    pub op: Op,
    pub d: u8,
    pub r: u8,
    pub cycles: u8,
    pub k: u16,
    pub class: Class,
}

impl Decoded {
    pub fn words(self) -> u8 {
        1 + u8::from(matches!(self.op, Op::Lds | Op::Sts | Op::Jmp | Op::Call))
    }
}

const INVALID: Decoded = Decoded { op: Op::Invalid, d: 0, r: 0, cycles: 0, k: 0, class: Class::Other };

impl Flash {
    /// Each piece must lie inside the flash.
    pub fn new(chip: &'static Chip, pieces: &[(usize, &[u8])]) -> Self {
        let code = vec![INVALID; WORDS].try_into().expect("the length is right");
        let size = (chip.device.flash.end as usize).max(2 * WORDS);
        let mut flash = Self {
            chip,
            bytes: vec![0xFF; size],
            loaded: vec![false; size / 2],
            code,
            translator: Rc::default(),
        };
        for &(address, bytes) in pieces {
            flash.bytes[address..][..bytes.len()].copy_from_slice(bytes);
            flash.loaded[address / 2..(address + bytes.len()).div_ceil(2)].fill(true);
        }
        let end = pieces
            .iter()
            .map(|(address, bytes)| (address + bytes.len()).div_ceil(2))
            .max()
            .unwrap_or(0)
            .min(WORDS);
        for pc in (0..=u16::MAX).take(end) {
            if let Some((Instruction { op, d, r, k }, form)) = flash.decode(pc) {
                let class = form.class;
                let cycles = form.cycles
                    + u8::from(chip.has_long_returns() && matches!(class, Class::Call | Class::Return));
                // The program counter has 16 bits, so a jump past them is left to fault.
                if chip.has_long_returns() && matches!(op, Op::Jmp | Op::Call) && k as usize >= WORDS {
                    continue;
                }
                flash.code[usize::from(pc)] = Decoded { op, d, r, cycles, k: k as u16, class };
            }
        }
        flash
    }

    pub fn byte(&self, address: u32) -> u8 {
        self.bytes[address as usize % self.chip.device.flash.end as usize]
    }

    /// `None` where nothing was loaded.
    pub fn word(&self, pc: u16) -> Option<u16> {
        let address = 2 * u32::from(pc);
        self.loaded[usize::from(pc)].then(|| u16::from_le_bytes([self.byte(address), self.byte(address + 1)]))
    }

    pub fn decode(&self, pc: u16) -> Option<(Instruction, &'static crate::isa::Form)> {
        Instruction::decode(self.word(pc)?, self.word(pc.wrapping_add(1)).unwrap_or(0xFFFF))
            .filter(|(instruction, _)| self.chip.has(instruction.op))
    }

    pub fn disassemble(&self, address: u32) -> Option<Disassembly> {
        let pc = u16::try_from(address / 2).ok()?;
        let word = self.word(pc)?;
        Some(match self.decode(pc) {
            Some((instruction, form)) => Disassembly {
                bytes: form.encode(instruction),
                text: instruction.to_string(),
                class: form.class,
                target: instruction.target(address),
                takes_carry: instruction.op.takes_carry(),
                is_conditional: matches!(
                    instruction.op,
                    Op::Brbs | Op::Brbc | Op::Cpse | Op::Sbrc | Op::Sbrs
                ),
            },
            None => Disassembly {
                bytes: word.to_le_bytes().to_vec(),
                text: format!(".word {word:#06x}"),
                class: Class::Other,
                target: None,
                takes_carry: false,
                is_conditional: false,
            },
        })
    }
}
