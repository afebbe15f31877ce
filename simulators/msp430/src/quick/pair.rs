//! Two instructions that handle the halves of a 32-bit digit, done at once when nobody watches.

use machine::Observer;

use super::Stretch;
use super::form::{Path, Quick};
use crate::isa::Op;
use crate::multiplier::Port;

/// Both must read through the same pointer, as `@R+`. No short path writes to the pointer it steps.
pub fn join(low: &Quick, high: &Quick) -> Option<Quick> {
    if low.source.increment == 0 || high.source != low.source {
        return None;
    }
    let carries_on =
        matches!((low.op, high.op), (Op::Add | Op::Addc, Op::Addc) | (Op::Sub | Op::Subc, Op::Subc));
    let path = match (low.path, high.path) {
        (Path::FeedFirstLow, Path::FeedFirstHigh) => Path::FeedFirstPair,
        (Path::FeedSecondLow, Path::FeedSecondHigh) => Path::FeedSecondPair,
        (Path::AddMemory, Path::AddMemory) if carries_on && low.destination != high.destination => {
            Path::AddPair
        }
        _ => return None,
    };
    Some(Quick {
        path,
        instructions: 2,
        cycles: low.cycles + high.cycles,
        length: low.length + high.length,
        mode: high.mode,
        high_register: high.destination.register,
        ..*low
    })
}

impl<O: Observer> Stretch<'_, O> {
    #[inline(always)]
    pub(super) fn feed_first_pair(&mut self, pair: &Quick) -> Option<()> {
        let digit = self.cpu.memory.ram_digit(self.cpu.get(pair.source.register))?;
        self.cpu.multiplier.feed_first(pair.mode, digit);
        *self.register(pair.source) += 4;
        Some(())
    }

    #[inline(always)]
    pub(super) fn feed_second_pair(&mut self, pair: &Quick) -> Option<()> {
        let digit = self.cpu.memory.ram_digit(self.cpu.get(pair.source.register))?;
        let times = [pair.cycles / 2, pair.cycles].map(|cycles| self.cycles + u64::from(cycles));
        self.cpu.multiplier.feed_second(digit, times)?;
        *self.register(pair.source) += 4;
        Some(())
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, pair: &Quick) -> Option<()> {
        let address = self.cpu.get(pair.source.register);
        let digit = self.cpu.memory.ram_digit(address).or_else(|| {
            let word = address.wrapping_sub(self.cpu.chip.address_of(Port::Res0)) / 2;
            self.cpu.multiplier.plain_digit(word).filter(|_| self.cpu.chip.multiplier.contains(&address))
        })?;
        *self.register(pair.source) += 4;
        let [low, high] =
            [pair.destination.register, pair.high_register].map(|number| usize::from(number & 15));
        let carry = self.carry & u32::from(pair.carry_kept) | u32::from(pair.carry_forced);
        let sum = u32::from(digit as u16 ^ pair.invert) + (self.cpu.registers[low] & 0xFFFF) + carry;
        self.cpu.registers[low] = sum & 0xFFFF;
        let top = self.add((digit >> 16) as u16 ^ pair.invert, self.cpu.registers[high] as u16, sum >> 16);
        self.cpu.registers[high] = top.into();
        Some(())
    }
}
