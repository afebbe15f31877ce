//! Register-level models of five Montgomery multipliers.
//!
//! Each tick moves values between named registers and memories. The product is read out of them at
//! the end, and a cycle count is a number of ticks. [`Run`] is the way in; [`measure`] only counts.

mod design;
pub mod igloo2;
mod measure;
pub mod radix2;
mod run;
mod text;
mod view;
mod waveform;

pub use design::{Design, DesignInfo, Family};
pub use measure::{CycleCount, CycleQuery, measure};
pub use run::{HardwareOperation, HardwareRequest, Run};
pub use view::{CircuitFrame, CircuitSummary, ClockExplanation, ClockPhase, FrameOptions, HardwareSummary};
