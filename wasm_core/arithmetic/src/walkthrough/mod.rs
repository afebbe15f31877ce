//! One multiplication, laid out to be stepped through: what is known of the whole run, and what
//! the reader sees at each position.

mod explain;
mod explain_pass;
mod explain_signed;
mod facts;
mod frame;
mod stack;
mod style;

pub use facts::{Fact, FactStage, Verdict};
pub use frame::{DotPlace, Explanation, WordFrame, WordRow};
pub use stack::Stack;
pub use style::Style;

use crate::estimates::{self, EstimateReport};
use crate::machine::{Counts, WordMachine};
use crate::problem::Problem;
use crate::schedule::Schedule;
use crate::track::Track;
use crate::words::Radix;
use serde::Serialize;
use std::rc::Rc;
use timeline::Timeline;
use tsify::Tsify;

/// The most segments in the player's strip.
const STRIP_SEGMENTS: u32 = 360;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub method: &'static str,
    pub word_bits: u32,
    pub words: usize,
    /// The last position.
    pub length: u32,
    pub listing: Vec<&'static str>,
    /// The dot group at evenly spaced steps, or none where a step has no dot.
    pub strip: Vec<Option<u8>>,
    pub totals: Counts,
    pub facts: Vec<Fact>,
    pub verdict: Verdict,
    pub remarks: Vec<String>,
    /// The partial products' values, if there are few enough to write out.
    pub stack: Option<Stack>,
}

pub struct Walkthrough {
    problem: Problem,
    schedule: Rc<Schedule>,
    timeline: Timeline<WordMachine>,
}

impl Walkthrough {
    pub fn new(problem: Problem) -> Self {
        let start = problem.start();
        Self { problem, schedule: Rc::clone(start.schedule()), timeline: Timeline::complete(start) }
    }

    pub fn track(&self) -> &Track {
        &self.schedule.track
    }

    pub fn outline(&mut self, radix: Radix) -> Outline {
        let style = Style { radix, word_bits: self.schedule.word_bits };
        let unreduced =
            self.schedule.unreduced.map(|(position, span)| self.timeline.seek(position.into()).number(span));
        let result = self.timeline.last().result();
        let sum = unreduced.as_ref().unwrap_or(&result);
        Outline {
            method: self.problem.method.id,
            word_bits: style.word_bits,
            words: self.schedule.n,
            length: self.track().end(),
            listing: self.track().listing.clone(),
            strip: strip(self.track()),
            totals: self.timeline.last().counts(),
            facts: facts::list(&self.problem, unreduced.as_ref(), &result, radix),
            verdict: facts::verdict(&self.problem, &result, radix),
            remarks: estimates::remarks(&self.problem, self.timeline.last()),
            stack: Stack::new(&self.problem, self.timeline.seek(0).clone(), sum, style),
        }
    }

    /// A position past the end gives the last frame.
    pub fn frame(&mut self, position: u32, radix: Radix) -> WordFrame {
        let position = position.min(self.track().end());
        let mut machine = self.timeline.seek(position.saturating_sub(1).into()).clone();
        let style = Style { radix, word_bits: self.schedule.word_bits };
        let story = match position {
            0 => explain::opening(&self.problem, self.track()),
            _ => explain::step(&mut machine, position, style),
        };
        let estimates = EstimateReport::new(&self.problem, &machine, style);
        WordFrame { estimates, ..WordFrame::new(&machine, position, story, style) }
    }
}

fn strip(track: &Track) -> Vec<Option<u8>> {
    let end = u64::from(track.end());
    let segments = end.min(STRIP_SEGMENTS.into());
    let dots = &track.rhombus.dots;
    (0..segments)
        .map(|segment| {
            let [after, until] = [segment, segment + 1].map(|edge| (edge * end / segments) as u32);
            dots.get(dots.partition_point(|dot| dot.step <= after))
                .filter(|dot| dot.step <= until)
                .map(|dot| dot.group)
        })
        .collect()
}
