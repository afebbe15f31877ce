use arithmetic::Refusal;
use machine::{DEFAULT_MAX_CYCLES, Device, Hazard, Processor, Profile, Run};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::Tsify;

use crate::{Cpu, Function, Harness, Listing};

#[derive(Clone)]
pub struct Kernel {
    pub id: String,
    /// One or two sentences on how it works.
    pub summary: String,
    pub function: Function,
    pub listing: Listing,
    pub harness: Harness,
    /// Inputs worth trying besides the usual edge cases: a label, a and b.
    pub examples: Vec<(String, BigUint, BigUint)>,
    /// What else its user must know, a sentence each.
    pub cautions: Vec<&'static str>,
    /// What firmware that calls it must see to. Only the export says these.
    pub conditions: Vec<&'static str>,
    /// It shows a published flaw: operands from the modulus up can give a wrong result.
    pub is_flawed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Cycles {
    /// Without CALL, RET and the calling convention's saves and moves.
    pub body: u64,
    /// All that a C caller pays.
    pub call: u64,
}

#[derive(Clone, Debug)]
pub struct Measurement {
    pub result: BigUint,
    pub cycles: Cycles,
    /// With the return address.
    pub stack_bytes: u32,
    pub hazards: Vec<Hazard>,
}

impl Kernel {
    /// The registry fills in the id and the summary.
    pub fn new(device: &'static Device, function: Function, listing: Listing) -> Self {
        let cpu = Cpu::new(device, &listing.image()).expect("a generated kernel fits its device");
        let harness = Harness::new(cpu, listing.lines[0].address, &function, device.ram.start);
        Self {
            id: String::new(),
            summary: String::new(),
            function,
            listing,
            harness,
            examples: Vec::new(),
            cautions: Vec::new(),
            conditions: Vec::new(),
            is_flawed: false,
        }
    }

    pub fn device(&self) -> &'static Device {
        self.harness.cpu.device()
    }

    pub fn code_bytes(&self) -> usize {
        self.listing.lines.iter().filter(|line| !line.data).map(|line| line.bytes.len()).sum()
    }

    pub fn constant_bytes(&self) -> usize {
        self.listing.lines.iter().filter(|line| line.data).map(|line| line.bytes.len()).sum()
    }

    /// Runs it in the emulator.
    pub fn measure(&self, a: &BigUint, b: &BigUint) -> Result<Measurement, Refusal> {
        self.function.admit(a, b)?;
        let mut run = Run::new(self.harness.start(a, b), DEFAULT_MAX_CYCLES);
        let mut profile = Profile::new(&run.cpu);
        run.finish(&mut profile).map_err(|fault| Refusal::general(format!("The kernel {fault}.")))?;
        Ok(self.measurement(&run.cpu, &profile))
    }

    /// Reads the figures off a finished run.
    pub fn measurement(&self, cpu: &Cpu, profile: &Profile) -> Measurement {
        let overhead = self.listing.lines.iter().filter(|line| line.overhead);
        let overhead: u64 = overhead.map(|line| profile.at(line.address).cycles).sum();
        let cycles = cpu.cycles();
        Measurement {
            result: self.harness.result(cpu),
            cycles: Cycles { body: cycles - overhead, call: cycles + u64::from(self.device().call_cycles) },
            stack_bytes: profile.stack_bytes(),
            hazards: profile.hazards(),
        }
    }
}
