//! The multiplier in translated code: unsigned products, used on time. The rest is declined.

use machine::translate::{Code, Instance, Operand, Place, Value, Width};

use super::latency::{AFTER_HIGH_WORD, AFTER_START, POINTER_PAUSE};
use super::{CARRY, Mode, Multiplier, Operation, Port, Role, control};
use crate::Chip;
use crate::translate::MULTIPLIER;

pub const WORDS: usize = 16;

/// The fields of [`Multiplier`], in the order of [`Multiplier::words`].
const FIRST: Place = cell(0);
const SECOND: Place = cell(1);
const RESULT_LOW: Place = cell(2);
const RESULT_HIGH: Place = cell(3);
const SUM_EXTENSION: Place = cell(4);
const RESULT_CARRY: Place = cell(5);
const ACCUMULATES: Place = cell(6);
const FIRST_IS_WIDE: Place = cell(7);
const SECOND_IS_WIDE: Place = cell(8);
const RESULT_ACCUMULATED: Place = cell(9);
const RESULT_IS_WIDE: Place = cell(10);
const OPTIONS: Place = cell(11);
const IDLE_FROM: Place = cell(12);
/// Those of its [`Operation`]. The widths count two for the first operand and one for the second.
const WIDTHS: Place = cell(13);
const STARTED: Place = cell(14);
const HIGH_WORD: Place = cell(15);

/// The time at which the state is copied in. Time 0 stands for all that is longer ago.
const ENTRY: u32 = 64;
const NEVER: u32 = 1 << 30;

/// For each of the four widths and each port, three words: how long after the start and after OP2H
/// it can be read, and where its value is.
const TABLE: u32 = MULTIPLIER - 4 * WIDTHS_BYTES;
const PORT_BYTES: u32 = 16;
const WIDTHS_BYTES: u32 = 32 * PORT_BYTES;

const fn cell(word: u32) -> Place {
    Place::Memory(Width::Word, MULTIPLIER + 4 * word)
}

/// One of the 16-bit parts of the cells from `first` on.
fn part(first: Place, index: u8) -> Place {
    Place::Memory(Width::Half, first.address() + 2 * u32::from(index))
}

fn entry(widths: usize, port: Option<&Port>) -> [u32; 4] {
    let (output, place) = match port.map(|port| port.role()) {
        Some(Role::Result(word)) => (word.into(), part(RESULT_LOW, word)),
        Some(Role::SumExt) => (CARRY, SUM_EXTENSION),
        _ => return [NEVER, 0, 0, 0],
    };
    let after_high_word = AFTER_HIGH_WORD[widths / 2][output].max(POINTER_PAUSE);
    [AFTER_START[widths / 2][widths % 2][output].into(), after_high_word.into(), place.address(), 0]
}

pub fn write_tables(instance: &mut dyn Instance) {
    let entries = (0..4).flat_map(|widths| (0..32).flat_map(move |port| entry(widths, Port::ALL.get(port))));
    instance.write(TABLE, &entries.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
}

/// Whether a read of the even `address` is early or of no output, and else where its value is.
pub fn read(code: &mut Code, chip: &Chip, address: Place, cycle: u32) -> (Value, Value) {
    let port = (address - chip.multiplier.start) & 0x3E;
    let entry = code.keep(port * (PORT_BYTES / 2) + WIDTHS * WIDTHS_BYTES);
    let column = |index: u32| entry.load(Width::Word, TABLE + 4 * index);
    let now = code.keep(code.time(ENTRY + cycle));
    let is_early = now.is_below(STARTED + column(0)) | now.is_below(HIGH_WORD + column(1));
    (address.is_outside(&chip.multiplier) | is_early, column(2))
}

/// As [`Multiplier::write`]. It may decline, so it comes before any other change.
pub fn write(code: &mut Code, port: Port, value: Place, cycle: u32) -> Option<()> {
    let (role, now) = (port.role(), code.keep(code.time(ENTRY + cycle)));
    if role == Role::SecondHigh {
        code.decline_if(IDLE_FROM.differs_from(NEVER));
    } else {
        code.decline_if(now.is_below(IDLE_FROM) & (OPTIONS.equals(0) | IDLE_FROM.equals(NEVER)));
    }
    match role {
        Role::FirstLow(mode) | Role::FirstHigh(mode) => {
            let is_high = matches!(role, Role::FirstHigh(_));
            code.set(ACCUMULATES, u32::from(Some(mode).filter(|mode| !mode.is_signed())?.accumulates()));
            code.set(FIRST_IS_WIDE, u32::from(is_high));
            code.set(part(FIRST, is_high.into()), value);
        }
        Role::Second => {
            start(code, value, false, now);
            code.set(IDLE_FROM, STARTED + by_first_width(AFTER_START.map(|by_second| by_second[0])));
            multiply(code, value, FIRST_IS_WIDE);
        }
        Role::SecondLow => {
            start(code, value, true, now);
            code.set(IDLE_FROM, NEVER);
        }
        Role::SecondHigh => {
            code.set(HIGH_WORD, later(now, STARTED));
            let after_start = code.keep(STARTED + by_first_width(AFTER_START.map(|by_second| by_second[1])));
            let after_high_word = code.keep(HIGH_WORD + by_first_width(AFTER_HIGH_WORD));
            code.set(IDLE_FROM, later(after_start, after_high_word));
            let second = code.keep(part(SECOND, 0) | value << 16);
            code.set(SECOND, second);
            multiply(code, second, 1);
        }
        Role::Result(word) => code.set(part(RESULT_LOW, word), value),
        Role::Control => configure(code, value),
        Role::SumExt => {}
    }
    Some(())
}

fn later(one: Place, other: Place) -> Value {
    one.is_below(other).choose(other, one)
}

/// The cycles until the carry is ready.
fn by_first_width([narrow, wide]: [[u8; 5]; 2]) -> Value {
    FIRST_IS_WIDE.choose(u32::from(wide[CARRY]), u32::from(narrow[CARRY]))
}

fn start(code: &mut Code, low_word: Place, second_is_wide: bool, now: Place) {
    code.set(part(SECOND, 0), low_word);
    code.set(SECOND_IS_WIDE, u32::from(second_is_wide));
    code.set(WIDTHS, FIRST_IS_WIDE << 1 | u32::from(second_is_wide));
    code.set(STARTED, later(now, IDLE_FROM));
    code.set(HIGH_WORD, if second_is_wide { NEVER } else { 0 });
}

fn multiply(code: &mut Code, second: Place, is_wide: impl Operand + Copy) {
    let first = code.keep(part(FIRST, 0) | FIRST_IS_WIDE.choose(part(FIRST, 1) << 16, 0));
    let [low_addend, high_addend] =
        [RESULT_LOW, RESULT_HIGH].map(|half| code.keep(ACCUMULATES.choose(half, 0)));
    let low = code.keep(first * second + low_addend);
    let middle_carry = code.keep(low.is_below(low_addend));
    let high = code.keep(first.times_high(second) + middle_carry + high_addend);
    code.set(RESULT_LOW, low);
    code.set(RESULT_HIGH, is_wide.choose(high, 0));
    code.set(RESULT_CARRY, is_wide.choose(high.is_below(high_addend), middle_carry));
    code.set(RESULT_IS_WIDE, is_wide);
    code.set(RESULT_ACCUMULATED, ACCUMULATES);
    code.set(SUM_EXTENSION, RESULT_CARRY & ACCUMULATES);
}

fn configure(code: &mut Code, value: Place) {
    let is_set = |bit: u16| (value & u32::from(bit)).differs_from(0);
    let [signed, accumulating] = [Mode::Mpys, Mode::Mac].map(|mode| (mode as u16) << control::MODE_SHIFT);
    code.decline_if(is_set(control::OPTIONS & !control::DELAY_WRITES | signed));
    code.set(OPTIONS, value & u32::from(control::OPTIONS));
    code.set(RESULT_CARRY, is_set(control::CARRY));
    code.set(ACCUMULATES, is_set(accumulating));
    code.set(FIRST_IS_WIDE, is_set(control::FIRST_IS_WIDE));
    code.set(SECOND_IS_WIDE, is_set(control::SECOND_IS_WIDE));
    code.set(SUM_EXTENSION, RESULT_CARRY & RESULT_ACCUMULATED);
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
            self.sum_extension().into(),
            self.carry.into(),
            self.mode.accumulates().into(),
            self.first_is_wide.into(),
            self.second_is_wide.into(),
            self.result_mode.accumulates().into(),
            self.result_is_wide.into(),
            self.options.into(),
            time(self.idle_from),
            operation.map_or(0, |last| 2 * u32::from(last.first_is_wide) + u32::from(last.second_is_wide)),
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
                first_is_wide: word(WIDTHS) & 2 != 0,
                second_is_wide: word(WIDTHS) & 1 != 0,
                started: cycle(STARTED),
                high_word: (!matches!(word(HIGH_WORD), 0 | NEVER)).then(|| cycle(HIGH_WORD)),
            };
            (self.operation, self.idle_from) = (Some(operation), operation.ready(CARRY).unwrap_or(u64::MAX));
        }
    }
}
