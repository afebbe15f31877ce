//! Flash as a list in the order of execution, so that finding the next instruction is no look-up.

use super::form::Quick;
use super::pair;
use crate::Chip;
use crate::program::Decoded;

pub struct Track {
    quicks: Vec<Quick>,
    /// By word address, the place in `quicks` of what begins there, or one beyond its end.
    places: Vec<u32>,
}

impl Track {
    /// Sweeps `code` from the start. Data may put the sweep out of step for a few instructions, and
    /// those take the general path.
    pub fn new(code: &[Option<Decoded>], chip: &Chip, joins_pairs: bool) -> Self {
        let quick_at = |word: usize| Some(Quick::new(code.get(word)?.as_ref()?, chip));
        let mut track = Self { quicks: Vec::new(), places: vec![u32::MAX; code.len()] };
        let mut word = 0;
        while word < code.len() {
            let Some(single) = quick_at(word) else {
                // Nothing may run on over a gap.
                track.quicks.extend(track.quicks.last().filter(|last| last.length > 0).map(|_| Quick::NONE));
                word += 1;
                continue;
            };
            let next = quick_at(word + usize::from(single.length / 2)).filter(|_| joins_pairs);
            let quick = next.and_then(|next| pair::join(&single, &next)).unwrap_or(single);
            track.places[word] = track.quicks.len() as u32;
            track.quicks.push(quick);
            word += usize::from(quick.length / 2);
        }
        track
    }

    /// What follows from `address` on, if no jump is taken.
    #[inline(always)]
    pub fn from(&self, address: u32) -> &[Quick] {
        let place = self.places.get(address as usize / 2);
        place.and_then(|&place| self.quicks.get(place as usize..)).unwrap_or_default()
    }
}
