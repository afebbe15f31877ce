//! The MSP430F5529 (CPUXV2 core, MPY32 multiplier) and the MSP430F1611 (classic core, 16-bit
//! multiplier), run from machine code. Timing follows TI's tables and was not checked on silicon.

mod addressing;
mod alu;
mod chip;
mod cpu;
mod execute;
mod flow;
pub mod isa;
mod lanes;
mod memory;
pub mod multiplier;
mod program;
mod syntax;
pub mod timing;
mod translate;

pub use chip::{CHIPS, Chip, Core, F1611, F5529, FR5994};
pub use cpu::Msp430;
pub use lanes::{BusySpan, CpuWork, InstructionSpan, Lanes};
pub use syntax::Msp430Syntax;
