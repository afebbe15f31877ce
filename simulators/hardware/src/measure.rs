//! Cycle counts for sweeps: clocks a model to its end, and keeps nothing else.

use arithmetic::Refusal;
use arithmetic::limits::MAX_BITS;
use arithmetic::random::Random;
use arithmetic::settings::Assignment;
use arithmetic::words::hex;
use serde::{Deserialize, Serialize};
use timeline::Stepper;
use tsify::Tsify;

use crate::igloo2::PAPER_PROGRAM;
use crate::run::{Circuit, HardwareOperation, HardwareRequest};

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct CycleQuery {
    pub design: String,
    /// The length of the modulus. No design's timing depends on the values.
    pub bits: u32,
    /// `program` stands for the paper's (a+b)·(c−d).
    #[serde(default)]
    pub operation: HardwareOperation,
    #[serde(default)]
    pub settings: Vec<Assignment>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CycleCount {
    /// As in [`HardwareSummary`](crate::HardwareSummary).
    pub cycles: usize,
    pub steps: usize,
    /// l or e.
    pub words: usize,
    /// Math Blocks or PEs.
    pub units: usize,
    pub utilisation: f64,
    /// The run that was clocked, for opening on the Hardware page.
    pub request: HardwareRequest,
}

pub fn measure(query: &CycleQuery) -> Result<CycleCount, Refusal> {
    let bits = u64::from(query.bits);
    if !(2..=MAX_BITS).contains(&bits) {
        return Err(Refusal::new("bits", format!("A modulus may have 2 to {MAX_BITS} bits, not {bits}.")));
    }
    let mut random = Random::new(bits);
    let modulus = random.odd(bits);
    let [a, b, c, d] = std::array::from_fn(|_| hex(&random.below(&modulus)));
    let CycleQuery { design, operation, settings, .. } = query.clone();
    let request = HardwareRequest {
        design,
        modulus: hex(&modulus),
        a,
        b,
        c,
        d,
        operation,
        program: PAPER_PROGRAM.into(),
        settings,
    };

    match Circuit::build(&request)? {
        Circuit::Igloo2(mut machine) => {
            let cycles = machine.advance(u64::MAX) as usize;
            if let Some(fault) = machine.fault {
                return Err(fault);
            }
            let busy = machine.rom.utilisation();
            let utilisation = busy.iter().sum::<f64>() / busy.len() as f64;
            Ok(CycleCount {
                cycles,
                steps: cycles,
                words: machine.rom.size.l,
                units: busy.len(),
                utilisation,
                request,
            })
        }
        Circuit::Radix2(mut ring) => {
            let steps = ring.advance(u64::MAX) as usize;
            let (cycles, utilisation) = (ring.tally.kernel_cycles, ring.utilisation());
            Ok(CycleCount {
                cycles,
                steps,
                words: ring.shape.words(),
                units: ring.shape.p,
                utilisation,
                request,
            })
        }
    }
}
