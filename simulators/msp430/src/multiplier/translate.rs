//! The multiplier in translated code: unsigned products, used on time. The rest is declined.

use machine::translate::{Code, Operand, Place, Value, Width};

use super::latency::{AFTER_HIGH_WORD, AFTER_START, POINTER_PAUSE};
use super::{CARRY, Mode, Multiplier, Operation, Port, Role, control};
use crate::translate::MULTIPLIER;

pub const WORDS: usize = 16;

/// The fields of [`Multiplier`], in the order of [`Multiplier::words`].
const FIRST: Place = cell(0);
const SECOND: Place = cell(1);
const RESULT_LOW: Place = cell(2);
const RESULT_HIGH: Place = cell(3);
const RESULT_CARRY: Place = cell(4);
const ACCUMULATES: Place = cell(5);
const FIRST_IS_WIDE: Place = cell(6);
const SECOND_IS_WIDE: Place = cell(7);
const RESULT_ACCUMULATED: Place = cell(8);
const RESULT_IS_WIDE: Place = cell(9);
const OPTIONS: Place = cell(10);
/// Those of its [`Operation`].
const OPERATION_IS_WIDE: [Place; 2] = [cell(11), cell(12)];
const AWAITS_HIGH_WORD: Place = cell(13);
const STARTED: Place = cell(14);
const HIGH_WORD: Place = cell(15);

/// The time at which the state is copied in. Time 0 stands for all that is longer ago.
const ENTRY: u32 = 64;
const NEVER: u32 = 1 << 30;

const fn cell(word: u32) -> Place {
    Place::Memory(Width::Word, MULTIPLIER + 4 * word)
}

/// One of the 16-bit parts of the cells from `first` on.
fn part(first: Place, index: u8) -> Place {
    Place::Memory(Width::Half, first.address() + 2 * u32::from(index))
}

/// As [`Multiplier::peek`], for a read that is not early.
pub fn peek(code: &Code, port: Port) -> Value {
    let bit = |cell, bit: u16| code.recall(cell) * u32::from(bit);
    match port.role() {
        Role::Result(word) => part(RESULT_LOW, word).value(),
        Role::SumExt => RESULT_CARRY & code.recall(RESULT_ACCUMULATED),
        Role::FirstLow(_) => part(FIRST, 0).value(),
        Role::FirstHigh(_) => part(FIRST, 1).value(),
        Role::Second | Role::SecondLow => part(SECOND, 0).value(),
        Role::SecondHigh => part(SECOND, 1).value(),
        Role::Control => {
            let widths =
                bit(FIRST_IS_WIDE, control::FIRST_IS_WIDE) | bit(SECOND_IS_WIDE, control::SECOND_IS_WIDE);
            widths | bit(RESULT_CARRY, control::CARRY) | bit(ACCUMULATES, mode_bits(Mode::Mac)) | OPTIONS
        }
    }
}

/// As [`Multiplier::check_read`], except that nothing is on time while OP2H is due.
pub fn is_early(code: &Code, port: Port, cycle: u32) -> Value {
    let output = match port.role() {
        Role::Result(word) => word.into(),
        Role::SumExt | Role::Control => CARRY,
        _ => return 0.value(),
    };
    let now = code.time(ENTRY + cycle);
    let [after_start, after_high_word] = ready(code, output);
    now.lies_below(after_start) | now.lies_below(after_high_word)
}

/// An output is ready at the later of these times.
fn ready(code: &Code, output: usize) -> [Value; 2] {
    let [first, second] = OPERATION_IS_WIDE.map(|cell| code.recall(cell));
    let by = |is_wide: Place, [narrow, wide]: [Value; 2]| is_wide.choose(wide, narrow);
    let after_start = AFTER_START.map(|row| by(second, row.map(|cycles| u32::from(cycles[output]).value())));
    let after_high_word = AFTER_HIGH_WORD.map(|cycles| u32::from(cycles[output].max(POINTER_PAUSE)).value());
    [code.recall(STARTED) + by(first, after_start), code.recall(HIGH_WORD) + by(first, after_high_word)]
}

/// As [`Multiplier::write`]. It may decline, so it comes before any other change.
pub fn write(code: &mut Code, port: Port, value: Place, cycle: u32) -> Option<()> {
    let (role, now) = (port.role(), code.time(ENTRY + cycle));
    let awaits_high_word = code.recall(AWAITS_HIGH_WORD);
    code.decline_if(match role {
        Role::SecondHigh => awaits_high_word ^ 1,
        Role::Second | Role::SecondLow => is_early(code, Port::SumExt, cycle),
        // Delaying a write that starts nothing has no effect.
        _ => is_early(code, Port::SumExt, cycle) & (code.recall(OPTIONS).equals(0) | awaits_high_word),
    });
    match role {
        Role::FirstLow(mode) | Role::FirstHigh(mode) => {
            let is_high = matches!(role, Role::FirstHigh(_));
            code.remember(ACCUMULATES, u32::from(Some(mode).filter(|mode| !mode.is_signed())?.accumulates()));
            code.remember(FIRST_IS_WIDE, u32::from(is_high));
            code.set(part(FIRST, is_high.into()), value);
        }
        Role::Second | Role::SecondLow => {
            let is_wide = u32::from(role == Role::SecondLow);
            code.set(part(SECOND, 0), value);
            code.remember(SECOND_IS_WIDE, is_wide);
            code.remember(OPERATION_IS_WIDE[0], code.recall(FIRST_IS_WIDE));
            code.remember(OPERATION_IS_WIDE[1], is_wide);
            code.remember(STARTED, now);
            code.remember(HIGH_WORD, is_wide * NEVER);
            code.remember(AWAITS_HIGH_WORD, is_wide);
            if role == Role::Second {
                multiply(code, value, code.recall(FIRST_IS_WIDE));
            }
        }
        Role::SecondHigh => {
            code.remember(HIGH_WORD, now);
            code.remember(AWAITS_HIGH_WORD, 0);
            code.set(part(SECOND, 1), value);
            let second = code.keep(part(SECOND, 0) | value << 16);
            multiply(code, second, 1);
        }
        Role::Result(word) => code.set(part(RESULT_LOW, word), value),
        Role::Control => configure(code, value),
        Role::SumExt => {}
    }
    Some(())
}

fn multiply(code: &mut Code, second: Place, is_wide: impl Operand + Copy) {
    let accumulates = code.recall(ACCUMULATES);
    let first = code.keep(part(FIRST, 0) | code.recall(FIRST_IS_WIDE).choose(part(FIRST, 1) << 16, 0));
    let [low_addend, high_addend] =
        [RESULT_LOW, RESULT_HIGH].map(|half| code.keep(accumulates.choose(half, 0)));
    let low = code.keep(first * second + low_addend);
    let high = code.keep(first.times_high(second) + low.lies_below(low_addend) + high_addend);
    code.set(RESULT_LOW, low);
    code.set(RESULT_HIGH, is_wide.choose(high, 0));
    code.set(RESULT_CARRY, is_wide.choose(high.lies_below(high_addend), low.lies_below(low_addend)));
    code.remember(RESULT_IS_WIDE, is_wide);
    code.remember(RESULT_ACCUMULATED, accumulates);
}

fn mode_bits(mode: Mode) -> u16 {
    (mode as u16) << control::MODE_SHIFT
}

fn configure(code: &mut Code, value: Place) {
    let is_set = |bit: u16| (value & u32::from(bit)).differs_from(0);
    code.decline_if(is_set(control::OPTIONS & !control::DELAY_WRITES | mode_bits(Mode::Mpys)));
    code.set(RESULT_CARRY, is_set(control::CARRY));
    code.remember(OPTIONS, value & u32::from(control::OPTIONS));
    code.remember(ACCUMULATES, is_set(mode_bits(Mode::Mac)));
    code.remember(FIRST_IS_WIDE, is_set(control::FIRST_IS_WIDE));
    code.remember(SECOND_IS_WIDE, is_set(control::SECOND_IS_WIDE));
}

impl Multiplier {
    /// Its cells when it is copied in at cycle `now`, if translated code can work on it.
    pub(crate) fn words(&self, now: u64) -> Option<[u32; WORDS]> {
        let is_signed = self.mode.is_signed() || self.result_mode.is_signed();
        if is_signed || self.options & !control::DELAY_WRITES != 0 || self.awaits_high_word() {
            return None;
        }
        let time = |cycle: u64| (cycle + u64::from(ENTRY)).saturating_sub(now) as u32;
        let operation = self.operation;
        Some([
            self.first,
            self.second,
            self.result as u32,
            (self.result >> 32) as u32,
            self.carry.into(),
            self.mode.accumulates().into(),
            self.first_is_wide.into(),
            self.second_is_wide.into(),
            self.result_mode.accumulates().into(),
            self.result_is_wide.into(),
            self.options.into(),
            operation.is_some_and(|last| last.first_is_wide).into(),
            operation.is_some_and(|last| last.second_is_wide).into(),
            0,
            operation.map_or(0, |last| time(last.started)),
            operation.and_then(|last| last.high_word).map_or(0, time),
        ])
    }

    /// Takes its cells back. They were copied in at cycle `then`.
    pub(crate) fn set_words(&mut self, words: &[u32; WORDS], then: u64) {
        let word = |cell: Place| words[(cell.address() - MULTIPLIER) as usize / 4];
        let is_set = |cell| word(cell) != 0;
        let mode = |cell| if is_set(cell) { Mode::Mac } else { Mode::Mpy };
        let cycle = |cell| then + u64::from(word(cell)) - u64::from(ENTRY);
        (self.first, self.second, self.options) = (word(FIRST), word(SECOND), word(OPTIONS) as u16);
        (self.first_is_wide, self.second_is_wide) = (is_set(FIRST_IS_WIDE), is_set(SECOND_IS_WIDE));
        self.result = u64::from(word(RESULT_HIGH)) << 32 | u64::from(word(RESULT_LOW));
        (self.carry, self.result_is_wide) = (is_set(RESULT_CARRY), is_set(RESULT_IS_WIDE));
        (self.mode, self.result_mode) = (mode(ACCUMULATES), mode(RESULT_ACCUMULATED));
        if is_set(STARTED) {
            let operation = Operation {
                first_is_wide: is_set(OPERATION_IS_WIDE[0]),
                second_is_wide: is_set(OPERATION_IS_WIDE[1]),
                started: cycle(STARTED),
                high_word: (!matches!(word(HIGH_WORD), 0 | NEVER)).then(|| cycle(HIGH_WORD)),
            };
            (self.operation, self.idle_from) = (Some(operation), operation.ready(CARRY).unwrap_or(u64::MAX));
        }
    }
}
