//! The multiplier as the debugger shows it.

use serde::Serialize;
use tsify::Tsify;

use super::{CARRY, Multiplier, Port, control};
use crate::{Core, Msp430};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MultiplierView {
    pub title: String,
    /// MPY, MPYS, MAC or MACS, and what that means.
    pub mode: String,
    pub meaning: String,
    /// In hexadecimal, with as many digits as each is wide. A half that is still due is dots.
    pub first: String,
    pub second: String,
    /// Highest first, as a number is written.
    pub outputs: Vec<MultiplierOutput>,
    /// Those bits of MPY32CTL0 that software has set.
    pub options: Vec<String>,
    pub is_busy: bool,
    pub sentence: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MultiplierOutput {
    pub name: String,
    /// What it holds once it is ready. `None` while it waits for OP2H.
    pub value: Option<String>,
    /// Cycles until then, or 0.
    pub wait: u32,
}

const OPTIONS: [(u16, &str); 4] = [
    (control::FRACTIONAL, "MPYFRAC"),
    (control::SATURATING, "MPYSAT"),
    (control::DELAY_WRITES, "MPYDLYWRTEN"),
    (control::DELAY_FOR_32_BITS, "MPYDLY32"),
];

impl Msp430 {
    pub fn multiplier_view(&self) -> MultiplierView {
        let (multiplier, now) = (&self.multiplier, self.cycles);
        let (title, ports): (_, &[_]) = match self.chip.core {
            Core::Extended => (
                "MPY32",
                &[(Port::SumExt, CARRY), (Port::Res3, 3), (Port::Res2, 2), (Port::Res1, 1), (Port::Res0, 0)],
            ),
            Core::Classic => {
                ("16-bit multiplier", &[(Port::SumExt, CARRY), (Port::ResHi, 1), (Port::ResLo, 0)])
            }
        };
        let output = |&(port, index): &(Port, usize)| {
            let ready = multiplier.operation.map_or(Some(0), |operation| operation.ready(index));
            MultiplierOutput {
                name: port.name().into(),
                value: ready.map(|_| format!("{:04X}", multiplier.peek(port))),
                wait: ready.map_or(0, |ready| ready.saturating_sub(now) as u32),
            }
        };
        let hex = |value: u32, is_wide| {
            if is_wide { format!("{value:08X}") } else { format!("{:04X}", value as u16) }
        };
        let second = match multiplier.awaits_high_word() {
            true => format!("····{}", hex(multiplier.second, false)),
            false => hex(multiplier.second, multiplier.second_is_wide),
        };
        let sign = if multiplier.mode.is_signed() { "signed" } else { "unsigned" };
        let options = OPTIONS.iter().filter(|(bit, _)| multiplier.options & bit != 0);
        MultiplierView {
            title: title.into(),
            mode: multiplier.mode.name().into(),
            meaning: format!(
                "{sign} multiply{}",
                if multiplier.mode.accumulates() { " and add" } else { "" }
            ),
            first: hex(multiplier.first, multiplier.first_is_wide),
            second,
            outputs: ports.iter().map(output).collect(),
            options: options.map(|&(_, name)| name.into()).collect(),
            is_busy: now < multiplier.idle_from,
            sentence: multiplier.sentence(now),
        }
    }
}

impl Multiplier {
    fn sentence(&self, now: u64) -> String {
        match (self.operation, self.idle_from.saturating_sub(now)) {
            (None, _) => "Idle. Writing the second operand starts a multiplication.".into(),
            _ if self.awaits_high_word() => "Started by OP2L, and waiting for OP2H.".into(),
            (_, 0) => "Done: the result may be read, and new operands written.".into(),
            (_, 1) => "Busy for 1 more cycle.".into(),
            (_, left) => format!("Busy for {left} more cycles."),
        }
    }
}
