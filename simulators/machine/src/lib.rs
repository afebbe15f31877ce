//! What the emulated processors share. A core implements [`Processor`]; everything else here works
//! on any core and lives outside it.

pub mod asm;
mod call_bars;
pub mod debug;
mod device;
pub mod flow;
mod halt;
mod image;
pub mod link;
pub mod load;
mod processor;
mod profile;
pub mod project;
mod run;
pub mod translate;

pub use call_bars::CallBar;
pub use device::{Argument, Device, Flag};
pub use halt::{Cause, Fault, Halt, Hazard};
pub use image::{Image, Segment, SourceLine, Symbol};
pub use processor::{Class, Disassembly, Executed, Observer, Pace, Processor};
pub use profile::{Call, Cost, Profile};
pub use run::{DEFAULT_MAX_CYCLES, Run};
