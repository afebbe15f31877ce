//! The open run over time.

use boundary::{Answer, give};
use inspector::session::{CallTimeline, Lanes};
use wasm_bindgen::prelude::*;

use crate::session::with_session;

#[wasm_bindgen]
pub fn lanes(from: f64, to: f64) -> Answer<Lanes> {
    give(with_session(|session| session.lanes(from as u64, to as u64))?)
}

#[wasm_bindgen(js_name = callTimeline)]
pub fn call_timeline(from: f64, to: f64, cursor: f64) -> Answer<CallTimeline> {
    give(with_session(|session| session.call_timeline(from as u64, to as u64, cursor as u64))?)
}
