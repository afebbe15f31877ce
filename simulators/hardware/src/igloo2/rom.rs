//! A whole program as control words, one for each clock cycle.

use std::ops::Range;

use arithmetic::words;
use num_bigint::BigUint;

use super::control::{Chore, ControlWord, CycleBasis, Store, StoreSource};
use super::memory::Read;
use super::program::{Instruction, Operator};
use super::{Architecture, Size, cios, fios};

pub struct Placed {
    pub instruction: Instruction,
    /// Counted from 1. Empty for the loads that open a program: they are the RAM's initial contents.
    pub cycles: Range<usize>,
}

pub struct Rom {
    pub size: Size,
    pub modulus: BigUint,
    pub program: Vec<Placed>,
    pub words: Vec<ControlWord>,
}

impl Rom {
    pub fn new(size: Size, modulus: BigUint, instructions: Vec<Instruction>) -> Self {
        let (mut program, mut words) = (Vec::new(), Vec::new());
        for instruction in instructions {
            let first = words.len() + 1;
            if !(words.is_empty() && matches!(instruction, Instruction::Load { .. })) {
                words.extend(expand(size, &instruction));
            }
            program.push(Placed { instruction, cycles: first..words.len() + 1 });
        }
        Self { size, modulus, program, words }
    }

    pub fn preloads(&self) -> impl Iterator<Item = (usize, &'static str, &BigUint)> {
        self.program.iter().filter_map(|placed| match &placed.instruction {
            Instruction::Load { slot, name, value } if placed.cycles.is_empty() => {
                Some((*slot, *name, value))
            }
            _ => None,
        })
    }

    /// The index of the instruction that runs in `cycle`.
    pub fn instruction_at(&self, cycle: usize) -> Option<usize> {
        self.program.iter().position(|placed| placed.cycles.contains(&cycle))
    }
}

fn expand(Size { architecture, w, l }: Size, instruction: &Instruction) -> Vec<ControlWord> {
    let chore = |chore, store| ControlWord {
        chore: Some(chore),
        store,
        basis: CycleBasis::Inferred,
        ..Default::default()
    };
    match *instruction {
        Instruction::Nop => vec![chore(Chore::Idle, None)],
        Instruction::Load { slot, name, ref value } => {
            let write = |(index, word)| {
                let Read { address, stamp } = Read::operand(name, slot, index);
                chore(Chore::HostWrite, Some(Store { address, source: StoreSource::Host(word), stamp }))
            };
            words::split(value, w, l).into_iter().enumerate().map(write).collect()
        }
        Instruction::Compute(operator, slots) => {
            let microcode = match (architecture, operator) {
                (Architecture::Cios, Operator::Multiply) => cios::multiply,
                (Architecture::Cios, Operator::Add) => cios::add,
                (Architecture::Cios, Operator::Subtract) => cios::subtract,
                (Architecture::Fios, Operator::Multiply) => fios::multiply,
                (Architecture::Fios, Operator::Add) => fios::add,
                (Architecture::Fios, Operator::Subtract) => fios::subtract,
            };
            microcode(l, slots).finish()
        }
    }
}
