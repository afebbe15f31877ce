//! The MPY32 peripheral, and the 16-bit multiplier as the part of it that the F1611 can address.
//!
//! It always yields the finished values. An access that comes too early is reported instead, since
//! what silicon returns then is not specified.

mod latency;
mod port;
pub(crate) mod translate;
mod view;

pub use latency::{CARRY, Mistiming, Operation};
pub use port::{Mode, Port, Role, control};
pub use view::{MultiplierOutput, MultiplierView};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Multiplier {
    pub first: u32,
    pub second: u32,
    pub mode: Mode,
    pub first_is_wide: bool,
    pub second_is_wide: bool,
    pub operation: Option<Operation>,
    /// As stored: the fractional and saturating modes change only what is read.
    result: u64,
    carry: bool,
    /// The mode that gave the result, which decides what SUMEXT holds.
    result_mode: Mode,
    /// Whether the result has 64 bits rather than 32.
    result_is_wide: bool,
    options: u16,
    /// The cycle in which the carry is ready, and from which no write can be early.
    idle_from: u64,
}

impl Multiplier {
    /// What a port holds, whatever the time.
    #[inline]
    pub fn peek(&self, port: Port) -> u16 {
        match port.role() {
            Role::Result(0) if self.awaits_high_word() => self.early_low_word(),
            Role::Result(word) => (self.visible_result() >> (16 * word)) as u16,
            Role::SumExt => self.sum_extension(),
            Role::FirstLow(_) => self.first as u16,
            Role::FirstHigh(_) => (self.first >> 16) as u16,
            Role::Second | Role::SecondLow => self.second as u16,
            Role::SecondHigh => (self.second >> 16) as u16,
            Role::Control => {
                self.options
                    | (u16::from(self.carry) * control::CARRY)
                    | (self.mode as u16) << control::MODE_SHIFT
                    | (u16::from(self.first_is_wide) * control::FIRST_IS_WIDE)
                    | (u16::from(self.second_is_wide) * control::SECOND_IS_WIDE)
            }
        }
    }

    /// Whether reading `port` in cycle `now` is too early.
    #[inline]
    pub fn check_read(&self, port: Port, now: u64) -> Option<Mistiming> {
        let output = match port.role() {
            // Saturation depends on the top of the result.
            Role::Result(word) if self.options & control::SATURATING == 0 => word.into(),
            Role::Result(_) | Role::SumExt | Role::Control => CARRY,
            _ => return None,
        };
        match self.operation?.ready(output) {
            Some(ready) if now >= ready && self.operation?.is_too_soon_for_pointer(now) => {
                Some(Mistiming::NoPauseBeforePointer(port))
            }
            Some(ready) if now >= ready => None,
            ready => Some(Mistiming::Read { port, early: ready.map(|ready| (ready - now) as u8) }),
        }
    }

    /// Writes a word in cycle `now`.
    #[inline]
    pub fn write(&mut self, port: Port, value: u16, now: u64) -> Option<Mistiming> {
        let role = port.role();
        if role == Role::SecondHigh {
            return self.complete(value, now);
        }
        let (now, mistiming) =
            if now >= self.idle_from { (now, None) } else { self.write_while_busy(port, now) };
        match role {
            Role::FirstLow(mode) => {
                (self.mode, self.first_is_wide) = (mode, false);
                self.first = self.first & 0xFFFF_0000 | u32::from(value);
            }
            Role::FirstHigh(mode) => {
                (self.mode, self.first_is_wide) = (mode, true);
                self.first = self.first & 0xFFFF | u32::from(value) << 16;
            }
            Role::Second => {
                self.start(value, false, now);
                self.multiply();
            }
            Role::SecondLow => self.start(value, true, now),
            Role::Result(word) => {
                self.result = self.result & !(0xFFFF << (16 * word)) | u64::from(value) << (16 * word);
            }
            Role::Control => self.configure(value),
            Role::SecondHigh | Role::SumExt => {}
        }
        mistiming
    }

    /// The word that the MPY32 makes of a byte: in a signed mode it extends an operand's sign.
    pub fn widen(&self, port: Port, byte: u8) -> u16 {
        let is_signed = match port.role() {
            Role::FirstLow(mode) | Role::FirstHigh(mode) => mode.is_signed(),
            Role::Second | Role::SecondLow | Role::SecondHigh => self.mode.is_signed(),
            _ => false,
        };
        if is_signed { byte as i8 as u16 } else { byte.into() }
    }

    #[inline]
    fn awaits_high_word(&self) -> bool {
        self.idle_from == u64::MAX
    }

    /// When the write takes effect, and what is wrong with it.
    #[cold]
    fn write_while_busy(&self, port: Port, now: u64) -> (u64, Option<Mistiming>) {
        let awaited = if self.options & control::DELAY_FOR_32_BITS != 0 { 1 } else { CARRY };
        match self.operation.and_then(|operation| operation.ready(awaited)) {
            None => (now, Some(Mistiming::Write { port, early: None })),
            Some(ready) if self.options & control::DELAY_WRITES != 0 => (now.max(ready), None),
            Some(_) => (now, Some(Mistiming::Write { port, early: Some((self.idle_from - now) as u8) })),
        }
    }

    #[inline(always)]
    fn start(&mut self, low_word: u16, second_is_wide: bool, started: u64) {
        let operation =
            Operation { first_is_wide: self.first_is_wide, second_is_wide, started, high_word: None };
        self.second = self.second & 0xFFFF_0000 | u32::from(low_word);
        self.second_is_wide = second_is_wide;
        self.operation = Some(operation);
        self.idle_from = operation.ready(CARRY).unwrap_or(u64::MAX);
    }

    #[inline(always)]
    fn complete(&mut self, high_word: u16, now: u64) -> Option<Mistiming> {
        let Some(operation) = self.operation.as_mut().filter(|operation| operation.awaits_high_word()) else {
            return Some(Mistiming::StrayHighWord);
        };
        operation.high_word = Some(now.max(operation.started));
        self.idle_from = operation.ready(CARRY).unwrap_or(now);
        self.second = self.second & 0xFFFF | u32::from(high_word) << 16;
        self.multiply();
        None
    }

    fn configure(&mut self, value: u16) {
        self.options = value & control::OPTIONS;
        self.carry = value & control::CARRY != 0;
        self.mode = Mode::ALL[usize::from(value >> control::MODE_SHIFT & 3)];
        self.first_is_wide = value & control::FIRST_IS_WIDE != 0;
        self.second_is_wide = value & control::SECOND_IS_WIDE != 0;
    }

    #[inline(always)]
    fn multiply(&mut self) {
        self.result_mode = self.mode;
        self.result_is_wide = self.first_is_wide || self.second_is_wide;
        if self.first_is_wide && self.second_is_wide && !self.mode.is_signed() {
            let addend = if self.mode.accumulates() { self.result } else { 0 };
            (self.result, self.carry) =
                addend.overflowing_add(u64::from(self.first) * u64::from(self.second));
        } else {
            self.multiply_signed_or_narrow();
        }
    }

    #[inline(never)]
    fn multiply_signed_or_narrow(&mut self) {
        let is_signed = self.mode.is_signed();
        let read = |value: u64, bits: u32| {
            let top_aligned = value << (64 - bits);
            let extended = if is_signed { i128::from(top_aligned as i64) } else { i128::from(top_aligned) };
            extended >> (64 - bits)
        };
        let operand = |value: u32, is_wide| read(value.into(), if is_wide { 32 } else { 16 });
        let bits = self.result_bits();
        let addend =
            if self.mode.accumulates() { read(self.saturated(self.result, self.carry), bits) } else { 0 };
        let sum =
            addend + operand(self.first, self.first_is_wide) * operand(self.second, self.second_is_wide);
        self.result = read(sum as u64, bits) as u64;
        self.carry = sum >> bits & 1 != 0;
    }

    /// RES0 does not depend on OP2H, and can be read before it is written.
    #[cold]
    fn early_low_word(&self) -> u16 {
        let mut finished = self.clone();
        finished.multiply();
        finished.visible_result() as u16
    }

    #[inline(always)]
    fn shows_result_as_stored(&self) -> bool {
        self.options & (control::FRACTIONAL | control::SATURATING) == 0
    }

    fn result_bits(&self) -> u32 {
        if self.result_is_wide { 64 } else { 32 }
    }

    fn is_negative(&self) -> bool {
        self.result >> (self.result_bits() - 1) & 1 != 0
    }

    /// In saturating mode, a signed `value` whose top bit is not its true sign gives way to the
    /// nearest number that fits.
    fn saturated(&self, value: u64, is_negative: bool) -> u64 {
        let top = self.result_bits() - 1;
        let saturates = self.options & control::SATURATING != 0 && self.result_mode.is_signed();
        match (is_negative, value >> top & 1 != 0) {
            (false, true) if saturates => (1 << top) - 1,
            (true, false) if saturates => u64::MAX << top,
            _ => value,
        }
    }

    #[inline]
    fn visible_result(&self) -> u64 {
        if self.shows_result_as_stored() {
            return self.result;
        }
        let whole = self.saturated(self.result, self.carry);
        let is_shifted = self.options & control::FRACTIONAL != 0;
        if is_shifted { self.saturated(whole << 1, self.carry) } else { whole }
    }

    #[inline]
    fn sum_extension(&self) -> u16 {
        let unsigned_carry = u16::from(self.carry && self.result_mode == Mode::Mac);
        if self.result_mode.is_signed() {
            0u16.wrapping_sub(self.is_negative().into())
        } else if self.options & control::FRACTIONAL != 0 {
            unsigned_carry << 1 | u16::from(self.is_negative())
        } else {
            unsigned_carry
        }
    }
}
