//! Notes what the interpreter meets, so that only code that runs is translated.

use super::translation::Translation;
use crate::{Class, Device, Executed, Observer};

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
    pub has_run: bool,
    /// The kinds of memory that it has read.
    pub sources: u32,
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
            .filter_map(|(address, spot)| spot.has_run.then_some(address))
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
    pub device: &'static Device,
    pub source: fn(&Device, u32) -> u32,
    /// Of the instruction that is running.
    pub sources: u32,
}

impl<O: Observer> Observer for Scout<'_, O> {
    #[inline]
    fn read(&mut self, address: u32, bytes: u32) {
        self.sources |= (self.source)(self.device, address);
        self.observer.read(address, bytes);
    }

    crate::processor::forward_all_but_reads!(observer);

    #[inline]
    fn executed(&mut self, instruction: Executed) -> bool {
        let Executed { address, next, class, .. } = instruction;
        let (spot, sources) = (self.map.at(address), std::mem::take(&mut self.sources));
        if !spot.has_run || sources & !spot.sources != 0 {
            *self.map.discover(address) = Spot { has_run: true, sources: spot.sources | sources, ..spot };
            self.map.instructions += u64::from(!spot.has_run);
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
