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

/// Chains through one pointer, which a run that nobody watches does in pairs.
fn chain(random: &mut Random) -> Vec<Instruction> {
    let start = random_code::DATA.start + random.index(32) as u32;
    let mut code = vec![two(Op::Mov, Immediate(start), Register(4))];
    for _ in 0..2 + random.index(4) {
        let op = [Op::Add, Op::Addc, Op::Addc, Op::Sub, Op::Subc, Op::Subc, Op::Mov][random.index(7)];
        code.push(two(op, PostIncrement(4), Register(6 + random.index(4) as u8)));
    }
    code
}

fn random_program(chip: &Chip, random: &mut Random) -> Vec<u8> {
    let mut code: Vec<Instruction> = Vec::new();
    for _ in 0..100 {
        code.extend(random_code::snippet(random));
        let port = chip.address_of(Port::ALL[random.index(chip.multiplier.len() / 2)]);
        code.extend(match random.index(9) {
            0 => vec![two(Op::Mov, Register(7), Absolute(port))],
            1 => {
                vec![two(Op::Mov, Immediate(port), Register(4)), two(Op::Addc, PostIncrement(4), Register(8))]
            }
            2 | 3 => product(chip, random),
            4 if chip == &F5529 => [Op::Pushm, Op::Popm]
                .map(|op| two(op, Constant(3), Register(8 + random.index(8) as u8)))
                .into(),
            5 => vec![two(Op::Bic, Constant(1), Register(SR)), two(Op::Mov, Constant(0), Register(CG))],
            6 => chain(random),
            7 if chip == &F5529 => vec![
                two(Op::Mov, Register(7), Absolute(chip.address_of(Port::Mpy))),
                two(Op::Mov, Register(8), Absolute(chip.address_of(Port::Op2))),
                two(Op::Mov, Absolute(chip.address_of(Port::Res0) + 4), Register(9)),
            ],
            _ => vec![],
        });
    }
    code.push(random_code::RETURN);
    bytes(&code)
}

/// The same code in flash, where it takes the short path, and in RAM.
fn both_ways(chip: &'static Chip, code: &[u8]) -> [Msp430; 2] {
    [CODE, IN_RAM].map(|origin| {
        let mut cpu = Msp430::new(chip, &Image::from_bytes(origin, code)).unwrap();
        cpu.call(origin);
        cpu
    })
}

fn state(cpu: &Msp430) -> impl PartialEq + std::fmt::Debug {
    let registers: Vec<u32> = (1..16).map(|index| cpu.register(index)).collect();
    let data = cpu.read_bytes(random_code::DATA.start, random_code::DATA.len() as u32);
    (registers, data, cpu.cycles(), cpu.multiplier().clone())
}

#[test]
fn the_short_path_agrees_with_the_general_one() {
    let mut random = Random::new(3);
    for chip in [&F5529, &F1611].repeat(40) {
        let [quick, general] = both_ways(chip, &random_program(chip, &mut random)).map(|mut cpu| {
            let mut log = Log::default();
            cpu.execute(u64::MAX, &mut log);
            assert_eq!(cpu.halt(), Some(&machine::Halt::Returned));
            (log, cpu)
        });
        assert_eq!((quick.0, state(&quick.1)), (general.0, state(&general.1)));
    }
}

#[test]
fn so_does_an_unwatched_run_wherever_it_is_paused() {
    let mut random = Random::new(4);
    for chip in [&F5529, &F1611].repeat(40) {
        let [mut quick, mut general] = both_ways(chip, &random_program(chip, &mut random));
        while general.halt().is_none() {
            let steps = 1 + random.index(24) as u64;
            assert_eq!(quick.execute(steps, &mut ()), general.execute(steps, &mut ()));
            assert_eq!(state(&quick), state(&general));
        }
        assert_eq!(quick.halt(), Some(&machine::Halt::Returned));
    }
}
