//! Straight-line code on bytes that have no registers yet. Each step makes new values and changes
//! none, so the arithmetic can be written without a thought for where anything is kept.
//!
//! The carry flag flows from step to step as on the chip. Moves, loads and stores leave it alone,
//! so the allocator may put them anywhere.

use arithmetic::rhombus::{Dot, Rhombus};
use avr::isa::Op;

use crate::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub usize);

pub const ZERO: Value = Value(0);

/// Where a value can be had without having been computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Computed,
    Zero,
    Constant(u8),
    /// A byte of argument 1 (a) or 2 (b).
    Argument(usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Multiply {
        factors: [Value; 2],
        product: [Value; 2],
        dot: u32,
    },
    /// ADD, ADC, SUB, SBC, AND or EOR.
    Combine {
        op: Op,
        result: Value,
        operands: [Value; 2],
    },
    /// FF if the carry is set, else 0. The carry stays as it is.
    SaveCarry(Value),
    /// Sets the carry if the first is less.
    Compare([Value; 2]),
    /// Brings a value into a register ahead of its use.
    Fetch(Value),
    Output(Value, usize),
}

impl Step {
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Multiply { factors: values, .. }
            | Self::Combine { operands: values, .. }
            | Self::Compare(values) => values,
            Self::Fetch(value) | Self::Output(value, _) => std::slice::from_ref(value),
            Self::SaveCarry(_) => &[],
        }
    }
}

/// The dot of a product X[i]·Y[j], or of the first in a block of them.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub panel: u8,
    pub group: u8,
    pub i: usize,
    pub j: usize,
}

impl Spot {
    pub fn shifted(self, i: usize, j: usize) -> Self {
        Self { i: self.i + i, j: self.j + j, ..self }
    }
}

pub struct Program {
    pub steps: Vec<Step>,
    /// By value.
    pub origins: Vec<Origin>,
    pub names: Vec<String>,
    /// Each with the step that it begins at.
    pub sections: Vec<(usize, Section)>,
    pub rhombus: Rhombus,
}

impl Program {
    pub fn new(rhombus: Rhombus) -> Self {
        let (origins, names) = (vec![Origin::Zero], vec!["0".into()]);
        Self { steps: Vec::new(), origins, names, sections: Vec::new(), rhombus }
    }

    pub fn value(&mut self, origin: Origin, name: impl Into<String>) -> Value {
        self.origins.push(origin);
        self.names.push(name.into());
        Value(self.origins.len() - 1)
    }

    /// Calls `values` name[first], name[first + 1], ….
    pub fn name(&mut self, values: &[Value], name: &str, first: usize) {
        for (index, value) in (first..).zip(values) {
            self.names[value.0] = format!("{name}[{index}]");
        }
    }

    pub fn section(&mut self, phase: &str, title: &str) {
        self.sections.push((self.steps.len(), Section { phase: phase.into(), title: title.into() }));
    }

    /// The low byte and the high byte. It changes the carry.
    pub fn multiply(&mut self, a: Value, b: Value, Spot { panel, group, i, j }: Spot) -> [Value; 2] {
        let dot = self.rhombus.dots.len() as u32 + 1;
        let (i, j, phase) = (i as u16, j as u16, self.sections.len() as u16);
        self.rhombus.dots.push(Dot { step: dot, panel, group, i, j, phase, ..Dot::default() });
        let product = ["mul low", "mul high"].map(|name| self.value(Origin::Computed, name));
        self.steps.push(Step::Multiply { factors: [a, b], product, dot });
        product
    }

    pub fn combine(&mut self, op: Op, a: Value, b: Value) -> Value {
        let result = self.value(Origin::Computed, "sum");
        self.steps.push(Step::Combine { op, result, operands: [a, b] });
        result
    }

    /// Replaces `target` by its sum with `other`, or difference, in one chain of carries. `first` is
    /// ADD or SUB, or ADC or SBC to go on from the carry as it is. A short `other` ends in zeros.
    pub fn chain(&mut self, first: Op, target: &mut [Value], other: &[Value]) {
        let rest = if matches!(first, Op::Add | Op::Adc) { Op::Adc } else { Op::Sbc };
        for (index, byte) in target.iter_mut().enumerate() {
            let op = if index == 0 { first } else { rest };
            *byte = self.combine(op, *byte, other.get(index).copied().unwrap_or(ZERO));
        }
    }

    pub fn save_carry(&mut self, name: &str) -> Value {
        let mask = self.value(Origin::Computed, name);
        self.steps.push(Step::SaveCarry(mask));
        mask
    }

    pub fn restore_carry(&mut self, mask: Value) {
        self.steps.push(Step::Compare([ZERO, mask]));
    }

    /// Like [`Self::restore_carry`], for a carry saved only for this. If nothing has happened since,
    /// neither step is needed.
    pub fn resume_carry(&mut self, saved: Value) {
        match self.steps.last() {
            Some(&Step::SaveCarry(latest)) if latest == saved => _ = self.steps.pop(),
            _ => self.restore_carry(saved),
        }
    }

    pub fn fetch(&mut self, values: &[Value]) {
        self.steps.extend(values.iter().copied().map(Step::Fetch));
    }
}
