//! The addressing modes.

use crate::Core;
use crate::isa::{CG, Instruction, Op, Operand, PC, SP, Size};

/// An operand once its address is known.
#[derive(Clone, Copy)]
pub enum Location {
    Register(u8),
    Memory(u32),
    Number(u32),
}

/// Moves the PC past the operand's word, and an `@Rn+` past its data. The PC must stand at the first
/// word not yet fetched.
pub fn locate(
    instruction: &Instruction,
    operand: Operand,
    registers: &mut [u32; 16],
    core: Core,
) -> Location {
    let &Instruction { op, size, extension, .. } = instruction;
    let value = |register: u8| registers[usize::from(register)];
    let location = match operand {
        Operand::Register(register) => Location::Register(register),
        Operand::Indexed(register, offset) => {
            // A classic instruction keeps a base in the low 64 KB inside them.
            let is_classic = extension.is_none() && !matches!(op, Op::Mova | Op::Calla);
            let mask = if is_classic && value(register) <= 0xFFFF { 0xFFFF } else { 0xF_FFFF };
            Location::Memory(value(register).wrapping_add_signed(offset) & mask)
        }
        Operand::Absolute(address) => Location::Memory(address),
        Operand::Indirect(register) | Operand::PostIncrement(register) => Location::Memory(value(register)),
        Operand::Immediate(value) => Location::Number(value),
        Operand::Constant(value) => Location::Number(value as u32),
        Operand::None | Operand::Relative(_) => Location::Number(0),
    };
    let (stepped, bytes) = match operand {
        Operand::PostIncrement(SP) => (SP, size.bytes().max(2)),
        Operand::PostIncrement(register) if register != CG => (register, size.bytes()),
        _ => (PC, 2 * u32::from(operand.has_word())),
    };
    registers[usize::from(stepped)] = (value(stepped) + bytes) & core.mask();
    location
}

/// An access of more than a byte ignores bit 0 of its address.
pub fn aligned(address: u32, size: Size) -> u32 {
    if size == Size::Byte { address } else { address & !1 }
}
