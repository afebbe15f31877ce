//! What the CPU and the multiplier each do over a stretch of cycles.

use machine::{Class, Executed, Observer, Processor};
use serde::Serialize;
use tsify::Tsify;

use crate::multiplier::CARRY;
use crate::{Chip, Msp430};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Lanes {
    pub instructions: Vec<InstructionSpan>,
    pub multiplications: Vec<BusySpan>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct InstructionSpan {
    /// How many instructions have run before it.
    pub position: u64,
    pub address: u32,
    pub start: u64,
    pub cycles: u32,
    pub work: CpuWork,
    pub hazard: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum CpuWork {
    /// Writes to the multiplier.
    Feed,
    /// Reads from it.
    Collect,
    Alu,
    /// Moves, loads, stores and control flow.
    Transfer,
    /// A NOP.
    Wait,
}

/// From the write that starts a multiplication until its last output is ready.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct BusySpan {
    pub start: u64,
    pub end: u64,
    pub mode: String,
    /// The position of the instruction that started it.
    pub position: u64,
}

impl Lanes {
    /// Runs `cpu`, which has done `position` instructions, up to cycle `end` or its own end.
    pub fn record(mut cpu: Msp430, position: u64, end: u64) -> Self {
        let mut lanes = Self::default();
        for position in position.. {
            let (start, earlier) = (cpu.cycles, cpu.multiplier.operation);
            let mut watch = Watch { chip: cpu.chip, work: None, hazard: None, done: None };
            if start >= end || cpu.execute(1, &mut watch) == 0 {
                break;
            }
            let Some(Executed { address, cycles, class, .. }) = watch.done else { break };
            let work = watch.work.unwrap_or(match class {
                Class::Arithmetic | Class::Logic => CpuWork::Alu,
                Class::Other => CpuWork::Wait,
                _ => CpuWork::Transfer,
            });
            lanes.instructions.push(InstructionSpan {
                position,
                address,
                start,
                cycles,
                work,
                hazard: watch.hazard,
            });

            let Some(operation) = cpu.multiplier.operation else { continue };
            if earlier.is_none_or(|earlier| earlier.started != operation.started) {
                let mode = cpu.multiplier.mode.name().into();
                lanes.multiplications.push(BusySpan {
                    start: operation.started,
                    end: operation.started,
                    mode,
                    position,
                });
            }
            if let Some(latest) = lanes.multiplications.last_mut() {
                latest.end = operation.ready(CARRY).unwrap_or(cpu.cycles);
            }
        }
        lanes
    }
}

struct Watch {
    chip: &'static Chip,
    work: Option<CpuWork>,
    hazard: Option<String>,
    done: Option<Executed>,
}

impl Observer for Watch {
    fn read(&mut self, address: u32, _bytes: u32) {
        self.work = self.work.or(self.chip.port_at(address).map(|_| CpuWork::Collect));
    }

    fn write(&mut self, address: u32, _bytes: u32) {
        self.work = self.chip.port_at(address).map(|_| CpuWork::Feed).or(self.work);
    }

    fn hazard(&mut self, _address: u32, describe: impl FnOnce() -> String) {
        self.hazard = Some(describe());
    }

    fn executed(&mut self, instruction: Executed) -> bool {
        self.done = Some(instruction);
        true
    }
}
