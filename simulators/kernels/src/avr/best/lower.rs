//! Writes an allocated program as instructions, inside a stack frame and the C calling convention.

use avr::isa::{Op, Y, Z};

use super::allocate::{Action, Allocation};
use super::frame::{FAR, Frame, REACH, RESULT, Slot};
use super::program::{Origin, Program, Step, Value};
use crate::Listing;
use crate::avr::emitter::{ARGUMENTS, Emitter};

const TARGET_NAMES: [&str; 4] = ["R", "A", "B", "far frame"];

pub fn lower(name: &str, program: &Program, allocation: &Allocation, frame: &Frame) -> Listing {
    let mut lowering = Lowering { out: Emitter::default(), program, frame, target: None };
    lowering.out.enter(name, |_| true);
    lowering.open_frame();
    let mut sections = program.sections.iter().peekable();
    for &(step, action) in allocation {
        while let Some((_, section)) = sections.next_if(|(start, _)| *start <= step) {
            lowering.out.listing.section(&*section.phase, &*section.title);
            lowering.out.listing.step(0);
        }
        if let Step::Multiply { dot, .. } = program.steps[step] {
            lowering.out.listing.step(dot);
        }
        lowering.write(action, &program.steps[step]);
    }
    let mut out = lowering.out;
    out.listing.section("Stack frame", "close");
    out.move_pointer(Y, frame.bytes as i32);
    out.write_stack_pointer(Y);
    out.leave(|_| true);
    out.listing.rhombus(program.rhombus.clone());
    out.listing
}

struct Lowering<'a> {
    out: Emitter,
    program: &'a Program,
    frame: &'a Frame,
    /// What Z points at.
    target: Option<usize>,
}

impl Lowering<'_> {
    fn open_frame(&mut self) {
        let out = &mut self.out;
        out.listing.section("Stack frame", "open");
        out.read_stack_pointer(Y);
        out.move_pointer(Y, -(self.frame.bytes as i32));
        out.points_at(Y, "frame");
        out.write_stack_pointer(Y);
        for (target, place) in
            self.frame.pointers.iter().enumerate().filter_map(|(target, place)| Some((target, (*place)?)))
        {
            if target == FAR {
                out.binary(Op::Movw, Z, Y);
                out.move_pointer(Z, REACH as i32);
            }
            for half in 0..2 {
                let pointer = ARGUMENTS.get(target).unwrap_or(&Z);
                out.emit(Op::St, pointer + half, Y, (place + usize::from(half)) as i32);
            }
            out.listing.last().comment(format!("keep the pointer to {}", TARGET_NAMES[target]));
        }
        out.binary(Op::Movw, Z, ARGUMENTS[1]);
        out.points_at(Z, TARGET_NAMES[1]);
        self.target = Some(1);
    }

    fn write(&mut self, action: Action, step: &Step) {
        let name = |value: Value| &*self.program.names[value.0];
        match action {
            Action::Compute { op, d, r, results } => {
                let line = self.out.binary(op, d, r);
                let first = if op == Op::Mul { 0 } else { d };
                (first..)
                    .zip(results.into_iter().flatten())
                    .for_each(|(register, value)| _ = line.holds(register, name(value)));
                if let (Op::Mul, &Step::Multiply { factors: [a, b], .. }) = (op, step) {
                    line.comment(format!("{} · {}", name(a), name(b)));
                }
            }
            Action::Load(register, value) => {
                match self.program.origins[value.0] {
                    Origin::Zero => _ = self.out.clear(register),
                    Origin::Constant(byte) => _ = self.out.immediate(Op::Ldi, register, byte),
                    Origin::Argument(argument, index) => self.through_z(Op::Ld, register, argument, index),
                    Origin::Computed => self.in_frame(Op::Ld, register, value),
                }
                self.out.listing.last().holds(register, name(value)).comment(name(value));
            }
            Action::Spill(register, value) => self.in_frame(Op::St, register, value),
            Action::Output(register, index) => self.through_z(Op::St, register, RESULT, index),
        }
    }

    fn in_frame(&mut self, op: Op, register: u8, value: Value) {
        match self.frame.slots[&value] {
            Slot::Near(offset) => _ = self.out.emit(op, register, Y, offset as i32),
            Slot::Far(offset) => self.through_z(op, register, FAR, offset),
        }
    }

    /// Z is loaded from the frame, not computed, since a carry may be on its way.
    fn through_z(&mut self, op: Op, register: u8, target: usize, offset: usize) {
        if self.target.replace(target) != Some(target) {
            let place =
                self.frame.pointers[target].expect("the frame keeps every pointer that is used") as i32;
            self.out.emit(Op::Ld, Z, Y, place);
            self.out.emit(Op::Ld, Z + 1, Y, place + 1);
            self.out.points_at(Z, TARGET_NAMES[target]);
        }
        self.out.emit(op, register, Z, offset as i32);
    }
}
