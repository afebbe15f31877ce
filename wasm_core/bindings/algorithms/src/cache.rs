//! The runs that were asked about last.

use arithmetic::Refusal;
use arithmetic::problem::{MulRequest, Problem};
use arithmetic::walkthrough::Walkthrough;
use std::cell::RefCell;

const MOST_RUNS: usize = 12;
/// The latest two runs stay whatever their size, since two can stand side by side.
const MOST_STEPS: u32 = 500_000;

thread_local! {
    /// The latest comes last.
    static RUNS: RefCell<Vec<(MulRequest, Walkthrough)>> = const { RefCell::new(Vec::new()) };
}

pub fn with_walkthrough<T>(
    request: MulRequest,
    read: impl FnOnce(&mut Walkthrough) -> T,
) -> Result<T, Refusal> {
    RUNS.with_borrow_mut(|runs| {
        let mut run = match runs.iter().position(|(known, _)| *known == request) {
            Some(index) => runs.remove(index).1,
            None => {
                let problem = Problem::read(&request)?;
                make_room(runs);
                Walkthrough::new(problem)
            }
        };
        let answer = read(&mut run);
        runs.push((request, run));
        Ok(answer)
    })
}

fn make_room(runs: &mut Vec<(MulRequest, Walkthrough)>) {
    let steps = |runs: &[(_, Walkthrough)]| runs.iter().map(|(_, run)| run.track().end()).sum::<u32>();
    while runs.len() > 1 && (runs.len() >= MOST_RUNS || steps(runs) > MOST_STEPS) {
        runs.remove(0);
    }
}
