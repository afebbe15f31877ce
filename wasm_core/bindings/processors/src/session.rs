//! The one routine that is open, its run and its check.
//!
//! Long work comes in slices, so that the page can show progress and the engine can swap in
//! optimised code between calls.

use std::cell::RefCell;
use std::rc::Rc;

use arithmetic::Refusal;
use arithmetic::rhombus::{RhombusView, Viewport};
use boundary::{Answer, Thrown, give, take};
use inspector::check::{CheckOptions, CheckReport};
use inspector::operands::{self, Operands};
use inspector::session::{Arrival, CodeStride, ProcessorFrame, RunOutline};
use inspector::{Checker, Session, Subject, SubjectChoice};
use machine::Processor;
use machine::debug::{Motion, Stops};
use tsify::Ts;
use wasm_bindgen::prelude::*;

const STEPS_A_SLICE: u64 = 1 << 20;
const CYCLES_A_SLICE: u64 = 1 << 20;

thread_local! {
    static SUBJECT: RefCell<Option<Rc<Subject>>> = const { RefCell::new(None) };
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static CHECKER: RefCell<Option<Checker>> = const { RefCell::new(None) };
}

fn missing(what: &str) -> Refusal {
    Refusal::general(format!("No {what} is open."))
}

fn subject() -> Result<Rc<Subject>, Refusal> {
    SUBJECT.with_borrow(Option::clone).ok_or_else(|| missing("routine"))
}

pub fn with_session<T>(action: impl FnOnce(&mut Session) -> T) -> Result<T, Refusal> {
    SESSION.with_borrow_mut(|session| session.as_mut().map(action)).ok_or_else(|| missing("run"))
}

fn with_checker<T>(action: impl FnOnce(&mut Checker) -> T) -> Result<T, Refusal> {
    CHECKER.with_borrow_mut(|checker| checker.as_mut().map(action)).ok_or_else(|| missing("check"))
}

/// Sets what the next run or check is of. `file` holds the user's own program.
#[wasm_bindgen]
pub fn choose(choice: Ts<SubjectChoice>, file: &[u8]) -> Result<(), Thrown> {
    SUBJECT.set(Some(Rc::new(Subject::read(&take(choice)?, file)?)));
    Ok(())
}

#[wasm_bindgen(js_name = randomOperands)]
pub fn random_operands(seed: u32) -> Answer<Operands> {
    give(operands::examples(&subject()?.kernel, seed.into()).swap_remove(0).operands)
}

#[wasm_bindgen(js_name = beginRun)]
pub fn begin_run(operands: Ts<Operands>) -> Result<(), Thrown> {
    SESSION.set(Some(Session::new(subject()?, &take(operands)?)?));
    Ok(())
}

/// Runs one more slice. Gives the cycles so far, or nothing once the run is over.
#[wasm_bindgen(js_name = continueRun)]
pub fn continue_run() -> Result<Option<f64>, Thrown> {
    Ok(with_session(|session| {
        let is_over = session.debugger.explore(STEPS_A_SLICE);
        (!is_over).then(|| session.debugger.last().cpu.cycles() as f64)
    })?)
}

#[wasm_bindgen]
pub fn outline() -> Answer<RunOutline> {
    give(with_session(Session::outline)?)
}

#[wasm_bindgen]
pub fn frame(position: f64, window: Option<u32>) -> Answer<ProcessorFrame> {
    give(with_session(|session| session.frame(position as u64, window))?)
}

#[wasm_bindgen]
pub fn rhombus(routine: usize, viewports: Vec<Ts<Viewport>>) -> Answer<RhombusView> {
    let viewports: Vec<Viewport> = viewports.into_iter().map(take).collect::<Result<_, _>>()?;
    let view = with_session(|session| session.rhombus(routine).map(|rhombus| rhombus.view(&viewports)))?;
    give(view.ok_or_else(|| missing("rhombus"))?)
}

#[wasm_bindgen]
pub fn go(from: f64, motion: Ts<Motion>, stops: Ts<Stops>) -> Answer<Arrival> {
    let (motion, stops) = (take(motion)?, take(stops)?);
    give(with_session(|session| session.go(from as u64, motion, &stops))?)
}

#[wasm_bindgen]
pub fn travel(from: f64, stride: Ts<CodeStride>, count: i32) -> Result<f64, Thrown> {
    let stride = take(stride)?;
    Ok(with_session(|session| session.travel(from as u64, stride, count))? as f64)
}

#[wasm_bindgen(js_name = positionOfCycle)]
pub fn position_of_cycle(cycle: f64) -> Result<f64, Thrown> {
    Ok(with_session(|session| session.debugger.position_of_cycle(cycle as u64))? as f64)
}

#[wasm_bindgen(js_name = positionOfAddress)]
pub fn position_of_address(from: f64, address: u32) -> Result<f64, Thrown> {
    Ok(with_session(|session| session.position_of_address(from as u64, address))? as f64)
}

#[wasm_bindgen(js_name = positionOfDot)]
pub fn position_of_dot(from: f64, routine: usize, step: u32) -> Result<f64, Thrown> {
    Ok(with_session(|session| session.position_of_dot(from as u64, routine, step))? as f64)
}

#[wasm_bindgen(js_name = beginCheck)]
pub fn begin_check(options: Ts<CheckOptions>) -> Result<(), Thrown> {
    CHECKER.set(Some(Checker::new(subject()?, &take(options)?)?));
    Ok(())
}

/// Runs one more slice, and gives the share that is done: 1 at the end.
#[wasm_bindgen(js_name = continueCheck)]
pub fn continue_check() -> Result<f64, Thrown> {
    Ok(with_checker(|checker| checker.advance(CYCLES_A_SLICE))?)
}

#[wasm_bindgen(js_name = checkReport)]
pub fn check_report() -> Answer<CheckReport> {
    give(with_checker(|checker| checker.report())?)
}
