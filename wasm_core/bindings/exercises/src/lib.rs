//! The exercises, for JavaScript. Nothing is kept between calls: a seed makes its sheet again.

use boundary::{Answer, give, take};
use exercises::{Marking, Sheet, SheetRequest};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    boundary::throw_panics();
}

#[wasm_bindgen]
pub fn sheet(request: Ts<SheetRequest>) -> Answer<Sheet> {
    give(take(request)?.sheet()?)
}

/// Marks the answers to exercise `index` of a sheet, counted from 0.
#[wasm_bindgen]
pub fn mark(request: Ts<SheetRequest>, index: usize, answers: Vec<String>) -> Answer<Marking> {
    give(take(request)?.exercise(index).mark(&answers))
}
