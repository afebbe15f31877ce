//! Field arithmetic as machine code. A [`Recipe`] generates a [`Kernel`], whose [`Listing`] ties each
//! instruction to its step of the schedule, and whose cycles are measured by running it.

pub mod avr;
mod cpu;
mod export;
mod function;
mod harness;
mod kernel;
mod listing;
pub mod msp430x;
mod registry;

pub use cpu::{Cpu, DEVICES, device_named};
pub use function::{Function, Operation};
pub use harness::{Buffer, Harness};
pub use kernel::{Cycles, Kernel, Measurement};
pub use listing::{Line, Listing, Routine, Section};
pub use registry::{Options, Recipe, find, recipes};
