//! Code in RAM always takes the general path, so running it from both places compares the two.

use arithmetic::random::Random;
use machine::{Executed, Image, Observer, Processor};
use msp430::isa::Operand::{Absolute, Constant, Immediate, PostIncrement, Register};
use msp430::isa::{CG, Instruction, Op, SR};
use msp430::multiplier::Port;
use msp430::{Chip, F1611, F5529, Msp430};

use crate::{CODE, bytes, random_code, two};

const IN_RAM: u32 = 0x2800;

/// Everything that an observer is told, but for code addresses.
#[derive(Default, PartialEq, Debug)]
struct Log(Vec<String>);

impl Observer for Log {
    fn read(&mut self, address: u32, bytes: u32) {
        self.0.push(format!("read {address} {bytes}"));
    }

    fn write(&mut self, address: u32, bytes: u32) {
        self.0.push(format!("write {address} {bytes}"));
    }

    fn hazard(&mut self, _address: u32, describe: impl FnOnce() -> String) {
        self.0.push(describe());
    }

    fn executed(&mut self, done: Executed) -> bool {
        self.0.push(format!("{:?} {} {}", done.class, done.cycles, done.stack_pointer));
        true
    }
}

/// A 32-bit product as a kernel makes it, with its reads early or on time.
fn product(chip: &Chip, random: &mut Random) -> Vec<Instruction> {
    if chip != &F5529 {
        return Vec::new();
    }
    let first = Port::Mpy32L as usize + 2 * random.index(4);
    let ports = [Port::ALL[first], Port::ALL[first + 1], Port::Op2L, Port::Op2H];
    let mut code = vec![
        two(Op::Mov, Constant(0), Absolute(chip.address_of(Port::Control))),
        two(Op::Mov, Immediate(random_code::DATA.start + 32), Register(4)),
        two(Op::Mov, Immediate(chip.address_of(Port::Res0) + 2 * random.index(2) as u32), Register(5)),
    ];
    code.extend(ports.map(|port| two(Op::Mov, PostIncrement(4), Absolute(chip.address_of(port)))));
    code.extend(
        (6..7 + random.index(4) as u8).map(|register| two(Op::Addc, PostIncrement(5), Register(register))),
    );
    code.push(two(Op::Add, Absolute(chip.address_of(Port::SumExt)), Register(10)));
    code
}

#[test]
fn the_short_path_agrees_with_the_general_one() {
    let mut random = Random::new(3);
    for chip in [&F5529, &F1611].repeat(40) {
        let mut code: Vec<Instruction> = Vec::new();
        for _ in 0..100 {
            code.extend(random_code::snippet(&mut random));
            let port = chip.address_of(Port::ALL[random.index(chip.multiplier.len() / 2)]);
            code.extend(match random.index(8) {
                0 => vec![two(Op::Mov, Register(7), Absolute(port))],
                1 => vec![
                    two(Op::Mov, Immediate(port), Register(4)),
                    two(Op::Addc, PostIncrement(4), Register(8)),
                ],
                2 | 3 => product(chip, &mut random),
                4 if chip == &F5529 => [Op::Pushm, Op::Popm]
                    .map(|op| two(op, Constant(3), Register(8 + random.index(8) as u8)))
                    .into(),
                5 => vec![two(Op::Bic, Constant(1), Register(SR)), two(Op::Mov, Constant(0), Register(CG))],
                _ => vec![],
            });
        }
        code.push(random_code::RETURN);
        let [quick, general] = [CODE, IN_RAM].map(|origin| {
            let mut cpu = Msp430::new(chip, &Image::from_bytes(origin, &bytes(&code))).unwrap();
            cpu.call(origin);
            let mut log = Log::default();
            cpu.execute(u64::MAX, &mut log);
            let registers: Vec<u32> = (1..16).map(|index| cpu.register(index)).collect();
            let data = cpu.read_bytes(random_code::DATA.start, random_code::DATA.len() as u32);
            assert_eq!(cpu.halt(), Some(&machine::Halt::Returned));
            (log, registers, data, cpu.cycles(), cpu.multiplier().clone())
        });
        assert_eq!(quick, general);
    }
}
