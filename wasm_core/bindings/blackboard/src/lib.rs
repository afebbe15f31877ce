//! The lessons' worked calculations, for JavaScript.

use blackboard::{Board, BoardRequest};
use boundary::{Answer, give, take};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    boundary::throw_panics();
}

#[wasm_bindgen]
pub fn work(request: Ts<BoardRequest>) -> Answer<Board> {
    give(blackboard::work(&take(request)?)?)
}
