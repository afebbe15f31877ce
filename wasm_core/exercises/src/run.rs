//! A method on random operands, from which an exercise takes its numbers and its answer.

use std::rc::Rc;

use arithmetic::machine::WordMachine;
use arithmetic::methods::{self, Method, Shape};
use arithmetic::random::Random;
use arithmetic::rhombus::Tile;
use arithmetic::schedule::{Array, Op, Schedule};
use arithmetic::settings::Assignment;
use arithmetic::words::hex;
use num_bigint::BigUint;
use timeline::Stepper;

use crate::ExerciseLevel;
use crate::exercise::{ExerciseSource, GivenPicture, GivenTable};

pub struct Run {
    pub method: &'static Method,
    pub schedule: Rc<Schedule>,
    level: ExerciseLevel,
    settings: Vec<Assignment>,
    modulus: BigUint,
    operands: [BigUint; 2],
}

/// The exercises' numbers have at most five words of 16 bits.
pub fn small(value: BigUint) -> u128 {
    value.try_into().expect("the numbers are small")
}

impl Run {
    pub fn new(
        id: &str,
        settings: Vec<Assignment>,
        level: ExerciseLevel,
        words: usize,
        random: &mut Random,
    ) -> Self {
        let method = methods::find(id).expect("the method exists");
        let modulus = random.odd(words as u64 * u64::from(level.word_bits()));
        let shape = Shape::new(method, level.word_bits(), Some(&modulus), 0, &settings);
        let schedule = Rc::new(method.schedule(&shape.expect("the method takes any odd modulus")));
        // With their top bits set, the operands size a method that has no modulus.
        let top = BigUint::from(1u8) << (modulus.bits() - 1);
        let operands = [(); 2].map(|()| &top + random.below(&(&modulus - &top)));
        Self { method, schedule, level, settings, modulus, operands }
    }

    pub fn modulus(&self) -> u128 {
        small(self.modulus.clone())
    }

    /// The state after `position` steps.
    pub fn at(&self, position: u32) -> WordMachine {
        let mut machine = WordMachine::new(Rc::clone(&self.schedule), &self.operands[0], &self.operands[1]);
        machine.advance(position.into());
        machine
    }

    /// A word that is set before the run, or once during it.
    pub fn word(&self, array: Array, index: usize) -> u128 {
        self.at(self.schedule.track.end()).word(array.at(index)).into()
    }

    /// The steps that work out Q[0], Q[1], ….
    pub fn digit_steps(&self) -> Vec<u32> {
        let derives = |ops: &[Op]| ops.iter().any(|op| matches!(op, Op::Derive { .. }));
        self.schedule.steps().filter(|(_, ops)| derives(ops)).map(|(position, _)| position).collect()
    }

    /// The words of `arrays`, highest first.
    pub fn table(&self, arrays: &[Array]) -> GivenTable {
        let indices = || (0..self.schedule.n).rev();
        let row = |&array: &Array| {
            let words = indices().map(|index| self.level.write(self.word(array, index)));
            std::iter::once(array.name().to_owned()).chain(words).collect()
        };
        let columns = std::iter::once("Word".to_owned()).chain(indices().map(|index| index.to_string()));
        GivenTable { columns: columns.collect(), rows: arrays.iter().map(row).collect() }
    }

    /// The rhombus after `position` steps, with the dot of step `ringed` marked.
    pub fn picture(&self, position: u32, ringed: u32) -> GivenPicture {
        let mut view = self.schedule.track.rhombus.view(&[]);
        // Arrows and block numbers would give the order away.
        view.tiles
            .iter_mut()
            .for_each(|tile| (tile.follows, tile.block) = (tile.follows && tile.first <= position, 0));
        let name = |tile: &Tile| {
            let panel = &view.panels[usize::from(tile.panel)];
            format!("{}[{}]·{}[{}]", panel.i.name, tile.i, panel.j.name, tile.j)
        };
        let current = view.tiles.iter().position(|tile| tile.first == ringed).expect("that step has a dot");
        GivenPicture {
            title: self.method.name.into(),
            position,
            current,
            names: view.tiles.iter().map(name).collect(),
            view,
        }
    }

    pub fn source(&self, step: u32) -> Option<ExerciseSource> {
        let [a, b] = self.operands.each_ref().map(hex);
        let (method, word) = (self.method.id.into(), self.level.word_bits().to_string());
        Some(ExerciseSource {
            method,
            settings: self.settings.clone(),
            modulus: hex(&self.modulus),
            a,
            b,
            word,
            step,
        })
    }
}
