use std::collections::HashSet;
use std::process::Command;

use machine::asm::assemble;
use msp430::isa::{Format, Instruction, Op, Operand, PC, SP, decode};
use msp430::{Core, F5529, Msp430Syntax};

use crate::{scratch, tool, try_tool};

/// The forms that LLVM 19 is known to lack.
fn llvm_lacks(instruction: &Instruction) -> bool {
    let Instruction { op, source, destination, .. } = *instruction;
    let is_pointer = matches!(source, Operand::Indirect(_) | Operand::PostIncrement(_));
    match op {
        Op::Mov if destination == Operand::Register(PC) => is_pointer && source != Operand::PostIncrement(SP),
        Op::Mov => {
            matches!(source, Operand::PostIncrement(_)) && destination.is_memory()
                || instruction.to_string().starts_with("pop.b")
        }
        Op::Push => !matches!(source, Operand::Register(_)),
        _ => false,
    }
}

#[test]
fn every_classic_opcode_assembles_from_our_text() {
    let all = (0..=u16::MAX).filter_map(|opcode| decode(&[opcode, 0x0246, 0xF358], Core::Classic));
    let instructions: Vec<Instruction> = all.filter(Instruction::is_writable).collect();
    let (source, object, binary) = (scratch("all.s"), scratch("all.o"), scratch("all.bin"));
    let llvm = |instructions: &[Instruction]| {
        std::fs::write(&source, instructions.iter().map(|found| format!("{found}\n")).collect::<String>())
            .unwrap();
        try_tool(
            Command::new("llvm-mc-19")
                .args(["-triple=msp430", "-filetype=obj", "-o"])
                .args([&object, &source]),
        )
    };

    let errors = llvm(&instructions).2;
    let refused: HashSet<usize> = errors
        .lines()
        .filter(|line| line.contains(": error:"))
        .map(|line| line.split(':').nth(1).unwrap().parse().unwrap())
        .collect();
    let mut accepted = Vec::new();
    for (line, instruction) in (1..).zip(instructions) {
        if refused.contains(&line) {
            assert!(llvm_lacks(&instruction), "llvm-mc refuses {instruction}");
        } else {
            accepted.push(instruction);
        }
    }
    assert!(accepted.len() > 50_000 && accepted.iter().any(|found| found.op.format() == Format::Jump));

    assert!(llvm(&accepted).0);
    tool(Command::new("llvm-objcopy-19").args(["-O", "binary", "-j", ".text"]).args([&object, &binary]));
    let bytes = std::fs::read(&binary).unwrap();
    let mut theirs = bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    for instruction in accepted {
        let ours = instruction.encode().unwrap();
        assert_eq!(theirs.by_ref().take(ours.len()).collect::<Vec<_>>(), ours, "{instruction}");
    }
    assert_eq!(theirs.next(), None);
}

#[test]
fn our_assembler_gives_the_same_program() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracles/source.s");
    let [object, binary] = ["source.o", "source.bin"].map(scratch);
    tool(Command::new("llvm-mc-19").args(["-triple=msp430", "-filetype=obj", source, "-o"]).arg(&object));
    tool(
        Command::new("ld.lld-19")
            .args(["-Ttext=0x4400", "-estart", "--oformat=binary", "-o"])
            .args([&binary, &object]),
    );
    let ours = assemble(&std::fs::read_to_string(source).unwrap(), &Msp430Syntax::new(&F5529)).unwrap().image;
    assert_eq!(ours.segments[0].bytes, std::fs::read(binary).unwrap());
}
