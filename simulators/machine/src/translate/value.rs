//! Arithmetic on unsigned 32-bit words, written with Rust's operators and kept as WebAssembly.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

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
}

/// Code that leaves one word on the stack. A condition is 0 or 1.
#[derive(Clone, Default)]
pub struct Value {
    pub(super) bytes: Vec<u8>,
    /// A bit for each flag that it reads.
    pub(super) flags: u8,
}

/// A number, a [`Place`] or a [`Value`].
pub trait Operand: Sized {
    fn append_to(self, value: &mut Value);

    fn value(self) -> Value {
        let mut value = Value { bytes: Vec::with_capacity(48), flags: 0 };
        self.append_to(&mut value);
        value
    }

    fn equals(self, other: impl Operand) -> Value {
        self.value().with(other).then(|sink| _ = sink.i32_eq())
    }

    fn differs_from(self, other: impl Operand) -> Value {
        self.value().with(other).then(|sink| _ = sink.i32_ne())
    }

    fn is_below(self, other: impl Operand) -> Value {
        self.value().with(other).then(|sink| _ = sink.i32_lt_u())
    }

    fn is_outside(self, range: &std::ops::Range<u32>) -> Value {
        (self.value() - range.start).with(range.end - range.start).then(|sink| _ = sink.i32_ge_u())
    }

    /// `yes` unless it is zero.
    fn choose(self, yes: impl Operand, no: impl Operand) -> Value {
        yes.value().with(no).with(self).then(|sink| _ = sink.select())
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

impl Value {
    fn with(mut self, operand: impl Operand) -> Self {
        operand.append_to(&mut self);
        self
    }

    fn then(mut self, write: impl FnOnce(&mut InstructionSink)) -> Self {
        write(&mut self.sink());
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
    /// Of one that is not a local.
    pub fn address(self) -> u32 {
        match self {
            Self::Memory(_, address) => address,
            Self::Flag(flag) => FLAG_CELLS + 4 * u32::from(flag),
            Self::Local(_) => panic!("a local has no address"),
        }
    }
}

impl Operand for u32 {
    fn append_to(self, value: &mut Value) {
        value.sink().i32_const(self as i32);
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
        }
    }
}

impl Operand for Value {
    fn append_to(self, value: &mut Value) {
        value.bytes.extend_from_slice(&self.bytes);
        value.flags |= self.flags;
    }

    fn value(self) -> Value {
        self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $instruction:ident,)*) => {$(
        operators!(Value, $name $method $instruction);
        operators!(Place, $name $method $instruction);
    )*};
    ($left:ty, $name:ident $method:ident $instruction:ident) => {
        impl<Right: Operand> $name<Right> for $left {
            type Output = Value;

            fn $method(self, right: Right) -> Value {
                self.value().with(right).then(|sink| _ = sink.$instruction())
            }
        }
    };
}

operators! {
    Add add i32_add,
    Sub sub i32_sub,
    Mul mul i32_mul,
    BitAnd bitand i32_and,
    BitOr bitor i32_or,
    BitXor bitxor i32_xor,
    Shl shl i32_shl,
    Shr shr i32_shr_u,
}
