//! Arithmetic on unsigned 32-bit words, written with Rust's operators and kept as WebAssembly.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

use super::code::CYCLES;
use super::module::FLAG_CELLS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Byte,
    Half,
    Word,
}

/// Somewhere that holds a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Memory(Width, u32),
    /// One of eight words from [`FLAG_CELLS`] on. A write to it is dropped if nothing can read it.
    Flag(u8),
    Local(u32),
    /// It needs no room.
    Known(Known),
}

/// A value that is worked out while translating.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Known {
    Number(u32),
    /// So many cycles after the block began.
    Time(u32),
}

/// Code that leaves one word on the stack. A condition is 0 or 1.
#[derive(Clone, Default)]
pub struct Value {
    pub(super) bytes: Vec<u8>,
    /// A bit for each flag that it reads.
    pub(super) flags: u8,
    pub(super) known: Option<Known>,
}

/// A number, a [`Place`] or a [`Value`].
pub trait Operand: Sized {
    fn append_to(self, value: &mut Value);

    fn known(&self) -> Option<Known>;

    fn value(self) -> Value {
        let mut value = Value { bytes: Vec::with_capacity(48), flags: 0, known: self.known() };
        self.append_to(&mut value);
        value
    }

    fn equals(self, other: impl Operand) -> Value {
        compare(self, other, u32::eq, |sink| _ = sink.i32_eq())
    }

    fn differs_from(self, other: impl Operand) -> Value {
        compare(self, other, u32::ne, |sink| _ = sink.i32_ne())
    }

    fn lies_below(self, other: impl Operand) -> Value {
        compare(self, other, u32::lt, |sink| _ = sink.i32_lt_u())
    }

    fn lies_outside(self, range: &std::ops::Range<u32>) -> Value {
        (range.end - range.start - 1).lies_below(self.value() - range.start)
    }

    /// `yes` unless it is zero.
    fn choose(self, yes: impl Operand, no: impl Operand) -> Value {
        match self.known() {
            Some(Known::Number(0)) => no.value(),
            Some(Known::Number(_)) => yes.value(),
            _ => yes.value().with(no).with(self).then(|sink| _ = sink.select()),
        }
    }

    /// Its low byte, as a signed number.
    fn signed_byte(self) -> Value {
        self.value().then(|sink| _ = sink.i32_extend8_s())
    }

    /// The top half of the 64-bit product.
    fn times_high(self, other: impl Operand) -> Value {
        let first = self.value().then(|sink| _ = sink.i64_extend_i32_u());
        first
            .with(other)
            .then(|sink| _ = sink.i64_extend_i32_u().i64_mul().i64_const(32).i64_shr_u().i32_wrap_i64())
    }

    /// What memory holds at `base` plus this.
    fn load(self, width: Width, base: u32) -> Value {
        self.value().then(|sink| width.load(sink, base))
    }
}

fn compare(
    left: impl Operand,
    right: impl Operand,
    holds: fn(&u32, &u32) -> bool,
    write: impl FnOnce(&mut InstructionSink),
) -> Value {
    match left.known().zip(right.known()) {
        Some((Known::Number(a), Known::Number(b)) | (Known::Time(a), Known::Time(b))) => {
            u32::from(holds(&a, &b)).value()
        }
        _ => left.value().with(right).then(write),
    }
}

impl Value {
    fn with(mut self, operand: impl Operand) -> Self {
        operand.append_to(&mut self);
        self
    }

    fn then(mut self, write: impl FnOnce(&mut InstructionSink)) -> Self {
        write(&mut self.sink());
        self.known = None;
        self
    }

    pub(super) fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }
}

impl Width {
    pub(super) fn load(self, sink: &mut InstructionSink, base: u32) {
        match self {
            Self::Byte => sink.i32_load8_u(offset(base)),
            Self::Half => sink.i32_load16_u(offset(base)),
            Self::Word => sink.i32_load(offset(base)),
        };
    }

    pub(super) fn store(self, sink: &mut InstructionSink, base: u32) {
        match self {
            Self::Byte => sink.i32_store8(offset(base)),
            Self::Half => sink.i32_store16(offset(base)),
            Self::Word => sink.i32_store(offset(base)),
        };
    }
}

fn offset(base: u32) -> MemArg {
    MemArg { offset: base.into(), align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

impl Place {
    /// Of one in memory.
    pub fn address(self) -> u32 {
        match self {
            Self::Memory(_, address) => address,
            Self::Flag(flag) => FLAG_CELLS + 4 * u32::from(flag),
            Self::Local(_) | Self::Known(_) => panic!("{self:?} has no address"),
        }
    }
}

impl Operand for u32 {
    fn append_to(self, value: &mut Value) {
        value.sink().i32_const(self as i32);
    }

    fn known(&self) -> Option<Known> {
        Some(Known::Number(*self))
    }
}

impl Operand for Place {
    fn append_to(self, value: &mut Value) {
        match self {
            Self::Memory(width, address) => width.load(value.sink().i32_const(0), address),
            Self::Flag(flag) => {
                value.flags |= 1 << flag;
                Width::Word.load(value.sink().i32_const(0), self.address());
            }
            Self::Local(index) => _ = value.sink().local_get(index),
            Self::Known(Known::Number(number)) => number.append_to(value),
            Self::Known(Known::Time(cycles)) => {
                _ = value.sink().local_get(CYCLES).i32_const(cycles as i32).i32_add()
            }
        }
    }

    fn known(&self) -> Option<Known> {
        if let Self::Known(known) = *self { Some(known) } else { None }
    }
}

impl Operand for Value {
    fn append_to(self, value: &mut Value) {
        value.bytes.extend_from_slice(&self.bytes);
        value.flags |= self.flags;
    }

    fn known(&self) -> Option<Known> {
        self.known
    }

    fn value(self) -> Value {
        self
    }
}

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Sub,
    Mul,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
}

impl Operator {
    fn apply(self, left: impl Operand, right: impl Operand) -> Value {
        use Known::{Number, Time};
        match (self, left.known(), right.known()) {
            (_, Some(Number(a)), Some(Number(b))) => self.on_numbers(a, b).value(),
            (Self::Add, Some(Time(time)), Some(Number(more))) => Place::Known(Time(time + more)).value(),
            (Self::Mul | Self::BitAnd, Some(Number(0)), _)
            | (Self::Mul | Self::BitAnd, _, Some(Number(0))) => 0.value(),
            (_, _, Some(Number(0))) => left.value(),
            (Self::Add | Self::BitOr | Self::BitXor, Some(Number(0)), _) => right.value(),
            _ => left.value().with(right).then(|sink| self.write(sink)),
        }
    }

    fn on_numbers(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::Shl => a.wrapping_shl(b),
            Self::Shr => a.wrapping_shr(b),
        }
    }

    fn write(self, sink: &mut InstructionSink) {
        match self {
            Self::Add => sink.i32_add(),
            Self::Sub => sink.i32_sub(),
            Self::Mul => sink.i32_mul(),
            Self::BitAnd => sink.i32_and(),
            Self::BitOr => sink.i32_or(),
            Self::BitXor => sink.i32_xor(),
            Self::Shl => sink.i32_shl(),
            Self::Shr => sink.i32_shr_u(),
        };
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        operators!(Value: $name $method);
        operators!(Place: $name $method);
    )*};
    ($left:ty: $name:ident $method:ident) => {
        impl<Right: Operand> $name<Right> for $left {
            type Output = Value;

            fn $method(self, right: Right) -> Value {
                Operator::$name.apply(self, right)
            }
        }
    };
}

operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);
