//! Random classic code that stays inside a small area of RAM and always runs forwards.

use std::ops::Range;

use arithmetic::random::Random;
use msp430::isa::Operand::{
    Absolute, Constant, Immediate, Indexed, Indirect, PostIncrement, Register, Relative,
};
use msp430::isa::{Format, Instruction, Op, Operand, PC, SP, SR, Size};

pub const DATA: Range<u32> = 0x2400..0x2460;
pub const RETURN: Instruction = Instruction::new(Op::Mov, PostIncrement(SP), Register(PC));

/// One random instruction, with those that point r4 and r5 at the data or balance the stack.
pub fn snippet(random: &mut Random) -> Vec<Instruction> {
    let ops: Vec<Op> = Op::ALL.iter().copied().filter(|op| is_drawn(*op)).collect();
    let op = ops[random.index(ops.len())];
    let size = if op.takes_bytes() && random.index(3) == 0 { Size::Byte } else { Size::Word };
    let mut code: Vec<Instruction> = [4, 5]
        .map(|pointer| Instruction::new(Op::Mov, Immediate(address(random, size)), Register(pointer)))
        .into();
    let mut add = |op, source, destination| {
        code.push(Instruction { size, ..Instruction::new(op, source, destination) })
    };
    match op.format() {
        Format::Jump => {
            add(op, Relative(4), Operand::None);
            add(Op::Xor, data_register(random), data_register(random));
        }
        Format::Single if op == Op::Push => {
            add(op, source(random, size), Operand::None);
            code.push(Instruction::new(Op::Mov, PostIncrement(SP), Register(4)));
            // Simulators differ on the byte above a pushed one.
            code.push(Instruction { size, ..Instruction::new(Op::Mov, Register(4), data_register(random)) });
            code.push(Instruction::new(Op::Mov, Constant(0), Register(4)));
        }
        Format::Single => add(op, place(random, size, 5), Operand::None),
        _ => add(op, source(random, size), place(random, size, 3)),
    }
    code
}

/// DADD is left out, since it is undefined on random digits.
fn is_drawn(op: Op) -> bool {
    matches!(op.format(), Format::Double | Format::Single | Format::Jump)
        && !matches!(op, Op::Call | Op::Dadd)
}

fn address(random: &mut Random, size: Size) -> u32 {
    (DATA.start + 16 + random.index(DATA.len() - 36) as u32) & !(size.bytes() - 1)
}

fn data_register(random: &mut Random) -> Operand {
    Register(6 + random.index(10) as u8)
}

/// One of the first `modes` ways to name something writable.
fn place(random: &mut Random, size: Size, modes: usize) -> Operand {
    let pointer = 4 + random.index(2) as u8;
    match random.index(modes) {
        0 => data_register(random),
        1 => Indexed(pointer, 2 * random.index(16) as i32 - 16),
        2 => Absolute(address(random, size)),
        3 => Indirect(pointer),
        _ => PostIncrement(pointer),
    }
}

fn source(random: &mut Random, size: Size) -> Operand {
    match random.index(8) {
        0 | 1 => Operand::number(random.next_u64() as u32, size),
        2 => Constant([0, 1, 2, 4, 8, -1][random.index(6)]),
        3 => Register(SR),
        _ => place(random, size, 5),
    }
}
