//! What a method writes its schedule with.

use super::{Array, Op, Pass, Register, Rule, Schedule, SignedOp, Span, Subtraction, Word};
use crate::rhombus::{Dot, DotGroup, RhombusPanel};
use crate::track::{Phase, Step};
use crate::words;
use num_bigint::BigUint;

/// Where a dot goes and how it looks.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    panel: u8,
    group: u8,
    block: u16,
}

impl Pen {
    pub fn in_block(self, block: usize) -> Self {
        Self { block: block as u16, ..self }
    }
}

pub struct Builder {
    schedule: Schedule,
    /// Where the listing in use starts within the whole one.
    first_line: usize,
    held: [Vec<Option<u16>>; Array::ALL.len()],
    written: [Vec<bool>; Array::ALL.len()],
}

/// Labelling: what the reader sees of the operations that follow.
impl Builder {
    pub fn new(n: usize, word_bits: u32) -> Self {
        let schedule = Schedule {
            word_bits,
            n,
            ops: Vec::new(),
            passes: Vec::new(),
            track: Default::default(),
            constants: Vec::new(),
            result: Array::C.span(0),
            unreduced: None,
            step_starts: Vec::new(),
            lens: Default::default(),
        };
        Self { schedule, first_line: 0, held: Default::default(), written: Default::default() }
    }

    pub fn finish(mut self, result: Span) -> Schedule {
        self.schedule.result = result;
        self.schedule.ops.shrink_to_fit();
        self.schedule
    }

    /// Appends pseudo-code. Steps name their line by its number in the latest listing, from 1.
    pub fn listing(&mut self, lines: &[&'static str]) {
        self.first_line = self.schedule.track.listing.len();
        self.schedule.track.listing.extend(lines);
    }

    pub fn phase(&mut self, name: impl Into<String>) {
        let track = &mut self.schedule.track;
        let first = track.end() + 1;
        track.phases.pop_if(|empty| empty.first == first);
        track.phases.push(Phase { name: name.into(), first });
    }

    /// Adds the panel and the legend entry, unless they are there already.
    pub fn pen(&mut self, panel: &RhombusPanel, group: DotGroup) -> Pen {
        fn index_of<T: PartialEq + Clone>(list: &mut Vec<T>, item: &T) -> u8 {
            if !list.contains(item) {
                list.push(item.clone());
            }
            list.iter().take_while(|known| *known != item).count() as u8
        }
        let rhombus = &mut self.schedule.track.rhombus;
        Pen {
            panel: index_of(&mut rhombus.panels, panel),
            group: index_of(&mut rhombus.groups, &group),
            block: 0,
        }
    }

    /// Begins a step that has no dot.
    pub fn step(&mut self, line: usize, column: impl Into<Option<usize>>) {
        let line = (self.first_line + line - 1) as u8;
        self.schedule.step_starts.push(self.schedule.ops.len() as u32);
        self.schedule.track.steps.push(Step { line, column: column.into().map(|column| column as u16) });
    }

    /// Begins the step of dot (i, j).
    pub fn dot(&mut self, line: usize, pen: Pen, i: usize, j: usize) {
        self.dots(line, pen, i..i + 1, j..j + 1);
    }

    /// Begins one step for a whole run of dots.
    pub fn dots(&mut self, line: usize, pen: Pen, i: std::ops::Range<usize>, j: std::ops::Range<usize>) {
        self.step(line, i.start + j.start);
        let track = &mut self.schedule.track;
        track.rhombus.dots.push(Dot {
            step: track.end(),
            panel: pen.panel,
            group: pen.group,
            block: pen.block,
            i: i.start as u16,
            j: j.start as u16,
            more_i: i.len() as u16 - 1,
            more_j: j.len() as u16 - 1,
            phase: track.phases.len() as u16 - 1,
            line: (self.first_line + line - 1) as u8,
        });
    }
}

/// Operations: see [`Op`] for what each does and costs.
impl Builder {
    pub fn constant(&mut self, array: Array, value: &BigUint, len: usize) -> Span {
        self.schedule.constants.push((array, words::split(value, self.schedule.word_bits, len)));
        self.write(array.span(len));
        array.span(len)
    }

    pub fn load(&mut self, word: Word, slot: usize) -> Register {
        self.push(Op::Load { word, slot: slot as u8 });
        self.hold(word, slot)
    }

    /// Loads the word only if the slot does not hold it already.
    pub fn keep(&mut self, word: Word, slot: usize) -> Register {
        match self.held[word.array as usize].get(slot) {
            Some(&Some(index)) if index == word.index => Register { bank: word.array, slot: slot as u8 },
            _ => self.load(word, slot),
        }
    }

    pub fn save(&mut self, register: Register) {
        self.push(Op::Save(register));
    }

    pub fn release(&mut self) {
        self.held = Default::default();
        self.push(Op::Release);
    }

    pub fn multiply(&mut self, x: Register, y: Register) {
        self.multiply_at(x, y, 0);
    }

    pub fn multiply_at(&mut self, x: Register, y: Register, at: usize) {
        self.push(Op::Multiply { x, y, at: at as u8, twice: false });
    }

    pub fn multiply_twice(&mut self, x: Register, y: Register) {
        self.push(Op::Multiply { x, y, at: 0, twice: true });
    }

    pub fn add(&mut self, x: Register, at: usize) {
        self.push(Op::Add { x, at: at as u8, subtract: false });
    }

    pub fn subtract(&mut self, x: Register) {
        self.push(Op::Add { x, at: 0, subtract: true });
    }

    /// Adds a stored word. One that nothing has been stored in counts as zero, and costs nothing.
    pub fn gather(&mut self, word: Word) {
        if self.is_written(word) {
            self.push(Op::Gather(word));
        }
    }

    pub fn is_written(&self, word: Word) -> bool {
        self.written[word.array as usize].get(usize::from(word.index)) == Some(&true)
    }

    pub fn derive(&mut self, word: Word, slot: usize, rule: Rule) -> Register {
        self.push(Op::Derive { word, slot: slot as u8, rule });
        self.hold(word, slot)
    }

    /// Moves a one-word carry out of the accumulator, into a register.
    pub fn park_carry(&mut self) -> Register {
        let carry = self.derive(Array::Carry.at(0), 0, Rule::Copy);
        self.clear();
        carry
    }

    pub fn emit(&mut self, word: Word) {
        self.write(Span { array: word.array, start: word.index.into(), len: 1 });
        self.push(Op::Emit(word));
    }

    pub fn shift(&mut self) {
        self.push(Op::Shift);
    }

    pub fn clear(&mut self) {
        self.push(Op::Clear);
    }

    pub fn pass(&mut self, pass: Pass) {
        match pass {
            Pass::Zero(into)
            | Pass::Add { into, .. }
            | Pass::Subtract { into, .. }
            | Pass::ShiftDown { into, .. } => self.write(into),
            Pass::Distance { into, sign, .. } => {
                self.write(into);
                self.reach(sign);
            }
            Pass::Parity { bit, .. } => self.reach(Array::Q.at((bit / self.schedule.word_bits) as usize)),
            Pass::AddIfBit { .. }
            | Pass::SubtractSigned { .. }
            | Pass::Truncate { .. }
            | Pass::Reduce { .. } => {}
        }
        self.push(Op::Pass(self.schedule.passes.len() as u32));
        self.schedule.passes.push(pass);
    }

    pub fn signed(&mut self, op: SignedOp) {
        self.push(Op::Signed(op));
    }

    /// Makes room for words that a signed operation writes.
    pub fn reserve(&mut self, span: Span) {
        self.reach(span.at(span.len - 1));
    }

    /// A step of its own that conditionally takes M from `value`.
    pub fn reduce(&mut self, line: usize, value: Span, when: Subtraction) {
        self.schedule.unreduced.get_or_insert((self.schedule.track.end(), value));
        self.step(line, None);
        self.pass(Pass::Reduce { value, when });
    }

    /// Notes that `array` holds an operand.
    pub fn operand(&mut self, array: Array) {
        self.write(array.span(self.schedule.n));
    }

    fn push(&mut self, op: Op) {
        self.schedule.ops.push(op);
    }

    fn hold(&mut self, word: Word, slot: usize) -> Register {
        self.reach(word);
        let bank = &mut self.held[word.array as usize];
        bank.resize(bank.len().max(slot + 1), None);
        bank[slot] = Some(word.index);
        Register { bank: word.array, slot: slot as u8 }
    }

    fn write(&mut self, span: Span) {
        self.reach(span.at(span.len - 1));
        let written = &mut self.written[span.array as usize];
        written.resize(written.len().max(span.start + span.len), false);
        written[span.start..][..span.len].fill(true);
    }

    fn reach(&mut self, word: Word) {
        let len = &mut self.schedule.lens[word.array as usize];
        *len = (*len).max(usize::from(word.index) + 1);
    }
}
