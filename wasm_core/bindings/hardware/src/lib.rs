//! The clocked multipliers, for JavaScript.
//!
//! Every call names its run in full, so a restarted worker needs nothing restored. Recent runs are
//! cached.

use std::cell::RefCell;

use arithmetic::Refusal;
use arithmetic::words::Radix;
use boundary::{Answer, Thrown, give, take};
use hardware::{
    CircuitFrame, CycleCount, CycleQuery, Design, DesignInfo, FrameOptions, HardwareRequest, HardwareSummary,
    Run,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Two runs can stand side by side, while the two that will replace them are worked out.
const MOST_RUNS: usize = 4;

thread_local! {
    /// The latest comes last.
    static RUNS: RefCell<Vec<(HardwareRequest, Run)>> = const { RefCell::new(Vec::new()) };
}

fn with_run<T>(request: HardwareRequest, read: impl FnOnce(&mut Run) -> T) -> Result<T, Refusal> {
    RUNS.with_borrow_mut(|runs| {
        let mut run = match runs.iter().position(|(known, _)| *known == request) {
            Some(index) => runs.remove(index).1,
            None => Run::new(&request)?,
        };
        let answer = read(&mut run);
        if runs.len() == MOST_RUNS {
            runs.remove(0);
        }
        runs.push((request, run));
        Ok(answer)
    })
}

#[wasm_bindgen(start)]
fn start() {
    boundary::throw_panics();
}

#[wasm_bindgen]
pub fn designs() -> Result<Vec<Ts<DesignInfo>>, Thrown> {
    Design::ALL.into_iter().map(|design| give(design.info())).collect()
}

#[wasm_bindgen]
pub fn summary(request: Ts<HardwareRequest>) -> Answer<HardwareSummary> {
    give(with_run(take(request)?, |run| run.summary().clone())?)
}

#[wasm_bindgen]
pub fn frame(
    request: Ts<HardwareRequest>,
    position: usize,
    options: Ts<FrameOptions>,
) -> Answer<CircuitFrame> {
    let options = take(options)?;
    give(with_run(take(request)?, |run| run.frame(position, options))?)
}

/// The result as the circuit leaves it, and then fully reduced.
#[wasm_bindgen(js_name = spellResult)]
pub fn spell_result(request: Ts<HardwareRequest>, radix: Ts<Radix>) -> Result<Vec<String>, Thrown> {
    let radix = take(radix)?;
    Ok(with_run(take(request)?, |run| run.spell_result(radix))?.into())
}

#[wasm_bindgen]
pub fn csv(request: Ts<HardwareRequest>) -> Result<String, Thrown> {
    Ok(with_run(take(request)?, Run::csv)??)
}

#[wasm_bindgen]
pub fn vcd(request: Ts<HardwareRequest>) -> Result<String, Thrown> {
    Ok(with_run(take(request)?, Run::vcd)??)
}

/// Clocks a model for its cycle count alone, which is what a sweep needs.
#[wasm_bindgen]
pub fn measure(query: Ts<CycleQuery>) -> Answer<CycleCount> {
    give(hardware::measure(&take(query)?)?)
}
