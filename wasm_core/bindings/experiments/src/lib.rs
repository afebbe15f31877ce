//! The look-ahead paper's experiments, for JavaScript. Each call is one short slice of work, so the
//! caller can show progress and stop between calls.

use std::cell::RefCell;

use boundary::{Answer, Thrown, give, take};
use experiments::corrections::{CorrectionExperiment, CorrectionSetup, CorrectionTally};
use experiments::costs::{self, CostSetup, MethodCost};
use experiments::lim_lee::{self, LimLeeOutcome, LimLeeSetup};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// More than the cells of any table, whose slices take turns.
const MOST_EXPERIMENTS: usize = 64;

thread_local! {
    /// The latest comes last.
    static UNDER_WAY: RefCell<Vec<(CorrectionSetup, CorrectionExperiment)>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen(start)]
fn start() {
    boundary::throw_panics();
}

#[wasm_bindgen]
pub fn costs(setup: Ts<CostSetup>) -> Result<Vec<Ts<MethodCost>>, Thrown> {
    costs::count(take(setup)?)?.into_iter().map(give).collect()
}

/// The tally of the first `trials` trials. It carries on from an earlier call that asked for fewer.
#[wasm_bindgen]
pub fn corrections(setup: Ts<CorrectionSetup>, trials: u32) -> Answer<CorrectionTally> {
    let setup = take(setup)?;
    UNDER_WAY.with_borrow_mut(|under_way| {
        let earlier =
            under_way.iter().position(|(known, _)| *known == setup).map(|index| under_way.remove(index).1);
        let mut experiment = match earlier {
            Some(earlier) if earlier.trials() <= trials => earlier,
            _ => CorrectionExperiment::new(&setup)?,
        };
        let tally = experiment.run(trials - experiment.trials());
        if under_way.len() == MOST_EXPERIMENTS {
            under_way.remove(0);
        }
        under_way.push((setup, experiment));
        give(tally)
    })
}

#[wasm_bindgen(js_name = limLee)]
pub fn lim_lee(setup: Ts<LimLeeSetup>) -> Answer<LimLeeOutcome> {
    give(lim_lee::run(&take(setup)?)?)
}
