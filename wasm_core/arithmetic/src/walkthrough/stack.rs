//! The numbers of the block form: each partial product, and what they add up to.

use super::Style;
use crate::machine::WordMachine;
use crate::methods::Computes;
use crate::problem::Problem;
use crate::schedule::{Op, SignedOp};
use crate::words;
use num_bigint::BigUint;
use serde::Serialize;
use tsify::Tsify;

/// Beyond this many words the figure has no room for digits.
const MOST_WORDS: usize = 12;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Stack {
    pub terms: Vec<StackTerm>,
    /// The total of each panel, low word first.
    pub sums: Vec<Vec<String>>,
    /// A·B + Q·M, whose low half is zero.
    pub total: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct StackTerm {
    pub step: u32,
    /// Low word first.
    pub words: [String; 2],
}

impl Stack {
    /// `machine` stands at the start, and `unreduced` is the result before any final subtraction.
    pub(super) fn new(
        problem: &Problem,
        mut machine: WordMachine,
        unreduced: &BigUint,
        style: Style,
    ) -> Option<Self> {
        let schedule = machine.schedule().clone();
        let rhombus = &schedule.track.rhombus;
        if schedule.n > MOST_WORDS || rhombus.panels[0].i.bitwise {
            return None;
        }
        let word_bits = style.word_bits;
        let mut terms = Vec::new();
        let mut sums = vec![BigUint::ZERO; rhombus.panels.len()];
        for (step, ops) in schedule.steps() {
            let term = run_step(&mut machine, ops);
            let Some(dot) = schedule.track.dot_at(step) else { continue };
            let high = &term >> word_bits;
            let words = [style.word(words::split(&term, word_bits, 1)[0]), style.padded(&high, 1)];
            terms.push(StackTerm { step, words });
            sums[usize::from(dot.panel)] += term << (u32::from(dot.i + dot.j) * word_bits);
        }
        if rhombus.groups.iter().any(|group| group.derived) {
            // Products of differences are not terms of A·B, so they do not simply add up.
            sums[0] = machine.result();
        }
        let spell = |value: &BigUint| {
            let len = words::count(value.bits(), word_bits).max(2 * schedule.n);
            words::split(value, word_bits, len).into_iter().map(|word| style.word(word)).collect()
        };
        let by_words = matches!(problem.method.computes, Computes::Montgomery | Computes::OpfMontgomery);
        let total = by_words.then(|| spell(&(unreduced << problem.shape.r_bits)));
        Some(Self { terms, sums: sums.iter().map(spell).collect(), total })
    }
}

/// Carries a step out, and returns what its registers added to the accumulator.
fn run_step(machine: &mut WordMachine, ops: &[Op]) -> BigUint {
    let word_bits = machine.schedule().word_bits;
    let mut term = BigUint::ZERO;
    for &op in ops {
        let value = |register| BigUint::from(machine.register(register).value);
        match op {
            Op::Multiply { x, y, twice, .. } => term += (value(x) * value(y)) << u8::from(twice),
            Op::Add { x, at, subtract: false } => term += value(x) << (u32::from(at) * word_bits),
            Op::Add { x, subtract: true, .. } => term -= value(x),
            Op::Signed(SignedOp::Add { term: kept, .. }) => {
                term = machine.signed().product(kept).magnitude().clone()
            }
            _ => {}
        }
        machine.apply(op);
    }
    term
}
