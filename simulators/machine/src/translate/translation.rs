//! One translation of all the code that has run: making it, and running it.

use std::rc::Rc;

use super::Translatable;
use super::code::Code;
use super::engine::{self, Instance};
use super::module::{
    self, BLOCK_TABLE, DECLINED, EXIT_TABLE, LOG, LOG_BYTES, LONGEST_BLOCK, MOST_BLOCKS, PROGRESS,
};
use super::pass::{Pass, Stretch};
use super::scout::{Map, Spot};
use crate::{Observer, Pace};

/// Going from block to block costs as much as a dozen instructions, so a block that is shorter than
/// this runs on through the start of another.
const SHORT_BLOCK: usize = 32;

pub struct Translation {
    /// Of the map that it was made from.
    pub edition: u64,
    /// `None` if the engine has refused it.
    instance: Option<Box<dyn Instance>>,
    /// As in the module's [`BLOCK_TABLE`].
    blocks: Vec<[u8; 2]>,
    /// By exit.
    stretches: Vec<Rc<Stretch>>,
    log: Vec<[u8; 4]>,
}

impl Translation {
    pub fn new<P: Translatable>(cpu: &P, map: &Map, is_detailed: bool, first_id: usize) -> Self {
        let (mut functions, mut blocks, mut stretches, mut rows) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        // Where blocks go on to without a jump.
        let (mut covered, mut sequels) = (0, std::collections::BTreeSet::new());
        for start in map.addresses() {
            let begins = map.at(start).is_jumped_to || start >= covered || sequels.contains(&start);
            if !begins || functions.len() == MOST_BLOCKS {
                continue;
            }
            let mut code = Code::new(P::STACK_POINTER, is_detailed, stretches.len());
            let end = write_block(cpu, map, start, &mut code);
            if end == start {
                continue;
            }
            covered = covered.max(end);
            sequels.insert(end);
            let (function, block, exits) = code.finish();
            functions.push(function);
            blocks.resize(start as usize / 2, [0; 2]);
            blocks.push((functions.len() as u16).to_le_bytes());
            let block = Rc::new(block);
            for exit in exits {
                rows.extend(module::row(&exit).map(u32::to_le_bytes));
                let (id, block) = (first_id + stretches.len(), block.clone());
                stretches.push(Rc::new(Stretch { id, block, extent: exit.extent, penalty: exit.penalty }));
            }
        }
        let mut instance = engine::instantiate(&module::assemble(&functions, stretches.len()));
        match &mut instance {
            Some(instance) => {
                instance.write(BLOCK_TABLE, blocks.as_flattened());
                instance.write(EXIT_TABLE, rows.as_flattened());
                cpu.write_constants(&mut **instance);
            }
            None => blocks.clear(),
        }
        Self { edition: map.edition, instance, blocks, stretches, log: vec![[0; 4]; LOG_BYTES as usize / 2] }
    }

    pub fn stretches(&self) -> usize {
        self.stretches.len()
    }

    #[inline]
    pub fn begins_block(&self, address: u32) -> bool {
        self.blocks.get(address as usize / 2).is_some_and(|&block| block != [0; 2])
    }

    /// Takes up to `steps` steps, and returns how many it did.
    pub fn run<O: Observer>(&mut self, cpu: &mut impl Translatable, steps: u32, observer: &mut O) -> u64 {
        let Some(instance) = self.instance.as_deref_mut() else { return 0 };
        if (steps as usize) < LONGEST_BLOCK || !cpu.write_state(instance) {
            return 0;
        }
        let ram = cpu.device().ram.start;
        instance.write(ram, cpu.ram());
        let [mut next, mut left, mut cycles, mut lowest, mut log_end] =
            [cpu.pc(), steps, 0, u32::MAX, u32::MAX];
        while log_end > LOG + LOG_BYTES {
            instance.write_words(PROGRESS, [next, left, cycles, lowest, LOG]);
            instance.run();
            [next, left, cycles, lowest, log_end] = instance.read_words(PROGRESS);
            if O::PACE != Pace::Unwatched {
                let log = &mut self.log[..(log_end - LOG) as usize / 4];
                instance.read(LOG, log.as_flattened_mut());
                replay(log, &self.stretches, observer);
            }
        }
        observer.stack_reached(lowest);
        instance.read(ram, cpu.ram_mut());
        cpu.read_state(instance, next & !DECLINED, cycles);
        (steps - left).into()
    }
}

/// Returns the address after its last instruction.
fn write_block(cpu: &impl Translatable, map: &Map, start: u32, code: &mut Code) -> u32 {
    let mut address = start;
    while code.steps() < if map.at(address).is_jumped_to { SHORT_BLOCK } else { LONGEST_BLOCK } {
        let Spot { has_run, sources, .. } = map.at(address);
        let Some(shape) = cpu.shape(address, sources).filter(|_| has_run) else { break };
        let Some(goes_on) = code.add(address, shape, |code| cpu.translate(address, sources, code)) else {
            break;
        };
        address += shape.bytes;
        if !goes_on {
            return address;
        }
    }
    code.leave(Some(address));
    address
}

fn replay(mut log: &[[u8; 4]], stretches: &[Rc<Stretch>], observer: &mut impl Observer) {
    while let [exit, next, ..] = *log {
        let stretch = &stretches[u32::from_le_bytes(exit) as usize];
        let record;
        (record, log) = log.split_at(stretch.extent.words as usize);
        if stretch.extent.steps > 0 {
            observer.passed(Pass { stretch, next: u32::from_le_bytes(next) & !DECLINED, record });
        }
    }
}
