//! Code in RAM always takes the general path, so running it from both places compares the two.

use arithmetic::random::Random;
use machine::{Executed, Image, Observer, Processor};
use msp430::isa::Operand::{Absolute, Immediate, PostIncrement, Register};
use msp430::isa::{Instruction, Op};
use msp430::multiplier::Port;
use msp430::{F1611, F5529, Msp430};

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

#[test]
fn the_short_path_agrees_with_the_general_one() {
    let mut random = Random::new(3);
    for chip in [&F5529, &F1611].repeat(40) {
        let mut code: Vec<Instruction> = Vec::new();
        for _ in 0..100 {
            code.extend(random_code::snippet(&mut random));
            let port = chip.address_of(Port::ALL[random.index(chip.multiplier.len() / 2)]);
            code.extend(match random.index(3) {
                0 => vec![two(Op::Mov, Register(7), Absolute(port))],
                1 => vec![
                    two(Op::Mov, Immediate(port), Register(4)),
                    two(Op::Addc, PostIncrement(4), Register(8)),
                ],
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
