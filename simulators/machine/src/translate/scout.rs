//! Notes what the interpreter meets, so that only code that runs is translated.

use super::translation::Translation;
use crate::{Class, Executed, Observer};

/// Instructions are aligned to words, and one that may or may not branch is a word long.
const WORD: u32 = 2;

#[derive(Default)]
pub struct Map {
    /// By word.
    spots: Vec<Spot>,
    pub instructions: u64,
    /// Rises with each discovery.
    pub edition: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// `None` if it has never run.
    pub class: Option<Class>,
    pub is_jumped_to: bool,
}

impl Map {
    pub fn at(&self, address: u32) -> Spot {
        self.spots.get((address / WORD) as usize).copied().unwrap_or_default()
    }

    /// Of the instructions that have run, in order.
    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        (0..)
            .step_by(WORD as usize)
            .zip(&self.spots)
            .filter_map(|(address, spot)| spot.class.map(|_| address))
    }

    #[cold]
    fn discover(&mut self, address: u32) -> &mut Spot {
        let index = (address / WORD) as usize;
        self.spots.resize(self.spots.len().max(index + 1), Spot::default());
        self.edition += 1;
        &mut self.spots[index]
    }
}

/// Passes everything on to `observer`, and pauses where translated code can take over.
pub struct Scout<'a, O> {
    pub map: &'a mut Map,
    pub translation: Option<&'a Translation>,
    /// The steps to take before that.
    pub at_least: u64,
    pub observer: &'a mut O,
}

impl<O: Observer> Observer for Scout<'_, O> {
    crate::processor::forward_accesses!(observer);

    #[inline]
    fn executed(&mut self, instruction: Executed) -> bool {
        let Executed { address, next, class, .. } = instruction;
        if self.map.at(address).class.is_none() {
            self.map.discover(address).class = Some(class);
            self.map.instructions += 1;
        }
        let jumps =
            matches!(class, Class::Call | Class::Return) || class == Class::Branch && next != address + WORD;
        if jumps && !self.map.at(next).is_jumped_to {
            self.map.discover(next).is_jumped_to = true;
        }
        self.observer.executed(instruction);
        self.at_least = self.at_least.saturating_sub(1);
        self.at_least > 0 || !self.translation.is_some_and(|translation| translation.begins_block(next))
    }
}
