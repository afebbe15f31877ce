//! The word-level methods, for JavaScript.
//!
//! Every call names its multiplication in full, so a restarted worker needs nothing restored.
//! Recent runs are cached.

mod cache;

use arithmetic::estimates::{self, CorrectionExample};
use arithmetic::examples::{self, OperandPair};
use arithmetic::methods::{METHODS, Method};
use arithmetic::moduli::{PRESETS, Preset};
use arithmetic::problem::{self, FieldNote, MulOutcome, MulRequest, Problem};
use arithmetic::rhombus::{RhombusView, Viewport};
use arithmetic::track::Stride;
use arithmetic::walkthrough::{Outline, WordFrame};
use arithmetic::words::Radix;
use boundary::{Answer, Thrown, give, take};
use cache::with_walkthrough;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    boundary::throw_panics();
}

#[derive(Serialize, Tsify)]
pub struct MethodCatalogue {
    methods: Vec<Method>,
    moduli: Vec<Preset>,
}

#[wasm_bindgen]
pub fn catalogue() -> Answer<MethodCatalogue> {
    give(MethodCatalogue { methods: METHODS.into(), moduli: PRESETS.into() })
}

#[wasm_bindgen]
pub fn multiply(request: Ts<MulRequest>) -> Answer<MulOutcome> {
    give(Problem::read(&take(request)?)?.solve())
}

#[wasm_bindgen(js_name = fieldNotes)]
pub fn field_notes(request: Ts<MulRequest>) -> Result<Vec<Ts<FieldNote>>, Thrown> {
    problem::field_notes(&take(request)?).into_iter().map(give).collect()
}

#[wasm_bindgen(js_name = operandPairs)]
pub fn operand_pairs(
    request: Ts<MulRequest>,
    seed: u32,
    radix: Ts<Radix>,
) -> Result<Vec<Ts<OperandPair>>, Thrown> {
    examples::operand_pairs(&take(request)?, seed.into(), take(radix)?)?.into_iter().map(give).collect()
}

#[wasm_bindgen(js_name = findCorrection)]
pub fn find_correction(request: Ts<MulRequest>, seed: u32, radix: Ts<Radix>) -> Answer<CorrectionExample> {
    give(estimates::find_correction(&Problem::read(&take(request)?)?, seed.into(), take(radix)?)?)
}

#[wasm_bindgen]
pub fn outline(request: Ts<MulRequest>, radix: Ts<Radix>) -> Answer<Outline> {
    let radix = take(radix)?;
    give(with_walkthrough(take(request)?, |run| run.outline(radix))?)
}

#[wasm_bindgen]
pub fn frame(request: Ts<MulRequest>, position: u32, radix: Ts<Radix>) -> Answer<WordFrame> {
    let radix = take(radix)?;
    give(with_walkthrough(take(request)?, |run| run.frame(position, radix))?)
}

#[wasm_bindgen]
pub fn rhombus(request: Ts<MulRequest>, viewports: Vec<Ts<Viewport>>) -> Answer<RhombusView> {
    let viewports: Vec<Viewport> = viewports.into_iter().map(take).collect::<Result<_, _>>()?;
    give(with_walkthrough(take(request)?, |run| run.track().rhombus.view(&viewports))?)
}

#[wasm_bindgen]
pub fn travel(request: Ts<MulRequest>, from: u32, stride: Ts<Stride>, count: i32) -> Result<u32, Thrown> {
    let stride = take(stride)?;
    Ok(with_walkthrough(take(request)?, |run| run.track().travel(from, stride, count))?)
}
