//! From a request, as typed, to a finished run that can be viewed at any cycle and exported.

use arithmetic::settings::Assignment;
use arithmetic::words::Radix;
use arithmetic::{Refusal, number};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use timeline::Timeline;
use tsify::Tsify;

use crate::design::{Design, Family};
use crate::igloo2::{self, Machine};
use crate::radix2::{self, Ring};
use crate::view::{CircuitFrame, FrameOptions, HardwareSummary};
use crate::waveform;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HardwareOperation {
    #[default]
    Mul,
    Add,
    Sub,
    Program,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct HardwareRequest {
    pub design: String,
    pub modulus: String,
    pub a: String,
    pub b: String,
    /// Read only by a program that names it, as is `d`.
    pub c: String,
    pub d: String,
    pub operation: HardwareOperation,
    pub program: String,
    pub settings: Vec<Assignment>,
}

pub(crate) enum Circuit {
    Igloo2(Machine),
    Radix2(Ring),
}

impl Circuit {
    pub fn build(request: &HardwareRequest) -> Result<Self, Refusal> {
        let design = Design::named(&request.design)?;
        let chosen = design.choose(&request.settings)?;
        let modulus = &number::parse("modulus", &request.modulus)?.value;
        let operand = |name: &str| {
            let text = match name {
                "a" => &request.a,
                "b" => &request.b,
                "c" => &request.c,
                _ => &request.d,
            };
            Ok(number::parse_operand(name, text, Some(modulus))?.value)
        };
        check_modulus(modulus)?;
        match design.family {
            Family::Igloo2(architecture) => {
                let job = (request.operation, request.program.as_str());
                igloo2::build(architecture, modulus, &chosen, job, &operand).map(Self::Igloo2)
            }
            Family::Radix2(_) if request.operation != HardwareOperation::Mul => {
                let message =
                    format!("{} only multiplies. The IGLOO 2 designs also add and subtract.", design.id);
                Err(Refusal::new("operation", message).remedy("Multiply", "operation", "mul"))
            }
            Family::Radix2(variant) => {
                radix2::build(variant, modulus, &chosen, [&operand("a")?, &operand("b")?]).map(Self::Radix2)
            }
        }
    }
}

fn check_modulus(modulus: &BigUint) -> Result<(), Refusal> {
    if modulus.bits() < 2 {
        return Err(Refusal::new("modulus", "The modulus must be at least 3."));
    }
    if !modulus.bit(0) {
        let message = "The modulus must be odd: Montgomery multiplication divides by a power of two.";
        return Err(Refusal::new("modulus", message).remedy(
            "Add 1",
            "modulus",
            Radix::Hex.literal(&(modulus + 1u8)),
        ));
    }
    Ok(())
}

enum Recording {
    Igloo2(Timeline<Machine>),
    Radix2(Timeline<Ring>),
}

pub struct Run {
    summary: HardwareSummary,
    recording: Recording,
}

impl Run {
    pub fn new(request: &HardwareRequest) -> Result<Self, Refusal> {
        let id = Design::named(&request.design)?.id;
        match Circuit::build(request)? {
            Circuit::Igloo2(machine) => {
                let mut timeline = Timeline::complete(machine);
                if let Some(fault) = &timeline.last().fault {
                    return Err(fault.clone());
                }
                Ok(Self {
                    summary: igloo2::summarise(id, &mut timeline),
                    recording: Recording::Igloo2(timeline),
                })
            }
            Circuit::Radix2(ring) => {
                let (timeline, summary) = radix2::record(id, ring);
                Ok(Self { summary, recording: Recording::Radix2(timeline) })
            }
        }
    }

    pub fn summary(&self) -> &HardwareSummary {
        &self.summary
    }

    /// The result as the circuit leaves it, and then fully reduced.
    pub fn spell_result(&self, radix: Radix) -> [String; 2] {
        [&self.summary.result, &self.summary.reduced].map(|hex| {
            radix.literal(
                &BigUint::parse_bytes(&hex.as_bytes()[2..], 16).expect("a summary's numbers are 0x…"),
            )
        })
    }

    /// Cycle `position`, or the last one if the run is shorter.
    pub fn frame(&mut self, position: usize, options: FrameOptions) -> CircuitFrame {
        match &mut self.recording {
            Recording::Igloo2(timeline) => CircuitFrame::Igloo2(igloo2::frame(timeline, position, options)),
            Recording::Radix2(timeline) => {
                CircuitFrame::Radix2(radix2::frame(timeline, position, options).into())
            }
        }
    }

    /// The schedule: a line for each cycle of an IGLOO 2 design, or each task of a radix-2 design.
    pub fn csv(&mut self) -> Result<String, Refusal> {
        Ok(match self.rewound_for_export()? {
            Circuit::Igloo2(machine) => igloo2::csv(machine),
            Circuit::Radix2(ring) => radix2::csv(ring),
        })
    }

    pub fn vcd(&mut self) -> Result<String, Refusal> {
        Ok(match self.rewound_for_export()? {
            Circuit::Igloo2(machine) => waveform::dump(self.summary.design, machine),
            Circuit::Radix2(ring) => waveform::dump(self.summary.design, ring),
        })
    }

    fn rewound_for_export(&mut self) -> Result<Circuit, Refusal> {
        match &mut self.recording {
            Recording::Igloo2(timeline) => Ok(Circuit::Igloo2(timeline.seek(0).clone())),
            Recording::Radix2(timeline) => {
                radix2::check_exportable(timeline.last())?;
                Ok(Circuit::Radix2(timeline.seek(0).clone()))
            }
        }
    }
}
