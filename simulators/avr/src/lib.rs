//! The ATmega128's core, exact in flags and cycles, run from machine code. It has no peripherals:
//! I/O registers other than SREG, SP and RAMPZ are plain memory.

mod cpu;
pub mod isa;
mod syntax;

pub use cpu::Atmega128;
use machine::{Device, Flag};
pub use syntax::AvrSyntax;

pub static ATMEGA128: Device = Device {
    name: "atmega128",
    title: "ATmega128",
    clock_hz: 7_372_800,
    elf_machine: 83,
    registers: 32,
    register_bits: 8,
    register_aliases: &[("xl", 26), ("xh", 27), ("yl", 28), ("yh", 29), ("zl", 30), ("zh", 31)],
    flags: &[
        Flag { name: "I", bit: 7 },
        Flag { name: "T", bit: 6 },
        Flag { name: "H", bit: 5 },
        Flag { name: "S", bit: 4 },
        Flag { name: "V", bit: 3 },
        Flag { name: "N", bit: 2 },
        Flag { name: "Z", bit: 1 },
        Flag { name: "C", bit: 0 },
    ],
    ram: 0x100..0x1100,
    flash: 0..0x2_0000,
    data_offset: 0x80_0000,
    call_cycles: 4,
    call_bytes: 2,
    arguments: &[24, 22, 20, 18],
    callee_saved: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29],
    zero_register: Some(1),
};

/// Data addresses of the I/O registers that the core itself uses.
pub mod io {
    /// `in` and `out` count from here.
    pub const BASE: u16 = 0x20;
    pub const MCUCR: u16 = 0x55;
    pub const RAMPZ: u16 = 0x5B;
    pub const SPL: u16 = 0x5D;
    pub const SPH: u16 = 0x5E;
    pub const SREG: u16 = 0x5F;
    pub const SPMCSR: u16 = 0x68;
}
