//! The fastest method: a regular signed window of five bits.
//!
//! An odd scalar is a sum of odd digits from −31 to 31 times powers of 32. No digit is zero, so every
//! window costs five doublings and one addition. The table of P, 3P, …, 31P is brought to one common
//! Z. That makes its entries affine points of an isomorphic curve, with no inversion, and the whole
//! loop runs on that curve. Every look-up reads the whole table under masks.

use arithmetic::curves::Curve;
use arithmetic::words;
use msp430::isa::Op;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::scalar::{self, Reflect};
use super::{Common, ONE, Point};
use crate::msp430x::code::{Code, FIRST, RESULT, Reg, SECOND, STACK, number};
use crate::msp430x::field::{BYTES, WORDS};
use crate::msp430x::frame::{Frame, Layout, Var, Word};
use crate::msp430x::phase;

const WIDTH: u16 = 5;
const ENTRIES: u16 = 1 << (WIDTH - 1);
/// Enough for 257 bits.
const WINDOWS: u16 = 52;
/// X, Y, and the ratio of the entry's Z to that of the one before.
const ENTRY_BYTES: i32 = 3 * BYTES;

const TABLE: &str = "build_table";
const FIRST_STEP: &str = "first_window";
const STEP: &str = "window_step";
const DOUBLE: &str = "point_double";
const ADD: &str = "point_add";
const LOOK_UP: &str = "look_up";

pub struct Window<'a> {
    curve: &'a Curve,
    layout: Layout,
    common: Common,
    sum: Point,
    z: Var,
    /// (z · table_z)⁴, so that the isomorphic curve's a·Z⁴ is −3 times this.
    w: Var,
    table_z: Var,
    addend: Point,
    table: i32,
    entry: Word,
    inner_counter: Word,
    is_digit_negative: Word,
}

impl<'a> Window<'a> {
    pub fn new(curve: &'a Curve) -> Self {
        let mut layout = Layout::default();
        let common = Common::new(&mut layout);
        let (sum, addend) = (Point::new(&mut layout), Point::new(&mut layout));
        let [z, w, table_z] = layout.elements();
        let (entry, inner_counter, is_digit_negative) = (layout.word(), layout.word(), layout.word());
        let table = layout.reserve(i32::from(ENTRIES) * ENTRY_BYTES);
        Self {
            curve,
            layout,
            common,
            sum,
            z,
            w,
            table_z,
            addend,
            table,
            entry,
            inner_counter,
            is_digit_negative,
        }
    }

    pub fn body(&self, code: &mut Code) {
        let Self { curve, common, sum, z, .. } = self;
        let frame = &mut common.enter(code, curve, &self.layout);
        let (reflect, lift) = self.odd_form();
        // The digit of bits b + 1 to b + 5 is twice their value, less 31. A set bit on top makes the
        // first digit positive, and the sum of all digits the scalar.
        let top_bit = words::power_of_two((WIDTH * WINDOWS).into());
        common.scalar.prepare(
            frame,
            &curve.n,
            reflect,
            &(lift + top_bit),
            WIDTH * WINDOWS + 1,
            common.temporaries[0],
        );
        common.begin(frame, self.entry_at(0), *sum, Var::Local(self.table + 2 * BYTES));

        frame.code.block("Windows");
        frame.call(TABLE);
        frame.call(FIRST_STEP);
        frame.repeat(common.counter, WINDOWS - 1, |frame| frame.call(STEP));

        frame.code.block("Affine result");
        frame.mul(*z, *z, self.table_z);
        frame.inv(*z, *z);
        common.finish(frame, *sum, *z, frame.word(common.scalar.is_negated));
        frame.code.advance(STACK, self.layout.bytes);
    }

    pub fn routines(&self, code: &mut Code) {
        code.routine(TABLE, |code| self.build_table(&mut Frame::new(code, 1)));
        code.routine(FIRST_STEP, |code| self.first_step(&mut Frame::new(code, 1)));
        code.routine(STEP, |code| self.step(&mut Frame::new(code, 1)));
        code.routine(DOUBLE, |code| self.double(&mut Frame::new(code, 2)));
        code.routine(ADD, |code| self.add(&mut Frame::new(code, 2)));
        code.routine(LOOK_UP, |code| self.look_up(&mut Frame::new(code, 2)));
        scalar::routines(code);
    }

    /// How to get an odd scalar, and what to add to it.
    ///
    /// Only the last addition can meet two equal points: if the scalar is n + 2d and its last digit
    /// is d. One d fits that. The odd scalars below n avoid it if it is positive (P-256), and those
    /// between n and 2n if it is negative (SM2).
    fn odd_form(&self) -> (Reflect, BigUint) {
        let (n, half) = (&self.curve.n, 1 << WIDTH);
        let low_bits = (n % (2u32 << WIDTH)).to_u32().expect("it is a remainder");
        let is_positive = low_bits < half;
        if is_positive { (Reflect::Even, BigUint::ZERO) } else { (Reflect::Odd, n.clone()) }
    }

    fn entry_at(&self, index: u16) -> Point {
        let start = self.table + i32::from(index) * ENTRY_BYTES;
        Point { x: Var::Local(start), y: Var::Local(start + BYTES) }
    }

    /// Adds 2P again and again, then scales each entry by the ratios of those after it.
    fn build_table(&self, frame: &mut Frame) {
        let (entry, next) = (Point::via(self.entry, 0), Point::via(self.entry, ENTRY_BYTES));
        let ratio = |offset| Var::Via(self.entry, offset + 2 * BYTES);
        let (scale, [t, ..]) = (self.table_z, self.common.temporaries);
        frame.aim(self.entry, self.entry_at(0).x);
        frame.repeat(self.inner_counter, ENTRIES - 1, |frame| {
            frame.copy(next.x, entry.x);
            frame.copy(next.y, entry.y);
            self.common.add_co_z(frame, self.sum, next, ratio(ENTRY_BYTES));
            frame.code.add(number(ENTRY_BYTES), frame.word(self.entry));
        });
        frame.copy(scale, ratio(0));
        frame.repeat(self.inner_counter, ENTRIES - 1, |frame| {
            frame.code.sub(number(ENTRY_BYTES), frame.word(self.entry));
            frame.sqr(t, scale);
            frame.mul(entry.x, entry.x, t);
            frame.mul(t, t, scale);
            frame.mul(entry.y, entry.y, t);
            // The first entry's ratio is its own Z, so the product of them all is the table's.
            frame.mul(scale, scale, ratio(0));
        });
    }

    fn first_step(&self, frame: &mut Frame) {
        frame.call(LOOK_UP);
        frame.copy(self.sum.x, self.addend.x);
        frame.copy(self.sum.y, self.addend.y);
        frame.copy(self.z, ONE);
    }

    fn step(&self, frame: &mut Frame) {
        let (w, [.., y_fourth]) = (self.w, self.common.temporaries);
        frame.mul(w, self.z, self.table_z);
        frame.sqr(w, w);
        frame.sqr(w, w);
        frame.repeat(self.inner_counter, WIDTH - 1, |frame| {
            frame.call(DOUBLE);
            frame.mul(w, w, y_fourth);
        });
        frame.call(DOUBLE);
        frame.call(LOOK_UP);
        frame.call(ADD);
    }

    /// With the slope halved, no small multiples are needed, and Z becomes Y·Z. Leaves the old Y⁴
    /// in the last temporary. 3M + 4S.
    fn double(&self, frame: &mut Frame) {
        let (Point { x, y }, [slope, t, _, y_power]) = (self.sum, self.common.temporaries);
        frame.sqr(slope, x);
        frame.sub(slope, slope, self.w);
        frame.half(t, slope);
        frame.add(slope, slope, t);
        frame.mul(self.z, self.z, y);
        frame.sqr(y_power, y);
        frame.mul(t, x, y_power);
        frame.sqr(y_power, y_power);
        frame.sqr(x, slope);
        frame.sub(x, x, t);
        frame.sub(x, x, t);
        frame.sub(t, t, x);
        frame.mul(y, t, slope);
        frame.sub(y, y, y_power);
    }

    /// Adds the affine `addend`. 8M + 3S.
    fn add(&self, frame: &mut Frame) {
        let (Point { x, y }, Point { x: run, y: rise }, [t, u, ..]) =
            (self.sum, self.addend, self.common.temporaries);
        frame.sqr(t, self.z);
        frame.mul(run, run, t);
        frame.sub(run, run, x);
        frame.mul(t, t, self.z);
        frame.mul(rise, rise, t);
        frame.sub(rise, rise, y);
        frame.mul(self.z, self.z, run);
        frame.sqr(t, run);
        frame.mul(u, t, run);
        frame.mul(t, t, x);
        frame.sqr(x, rise);
        frame.sub(x, x, u);
        frame.sub(x, x, t);
        frame.sub(x, x, t);
        frame.sub(t, t, x);
        frame.mul(t, t, rise);
        frame.mul(y, y, u);
        frame.sub(y, t, y);
    }

    /// Takes the next digit, and puts that multiple of P into `addend`.
    fn look_up(&self, frame: &mut Frame) {
        let (index, cursor, mask, masked) = (SECOND, FIRST, RESULT, Reg(15));
        let gathered: [Reg; WORDS / 2] = std::array::from_fn(|word| Reg(4 + word as u8));
        let (pass_bytes, table_bytes) = (2 * gathered.len() as i32, i32::from(ENTRIES) * ENTRY_BYTES);
        let Var::Local(addend) = self.addend.x else { unreachable!("it lies in the frame") };
        self.common.scalar.take_bits(frame, WIDTH);
        frame.aim(self.entry, Var::Local(self.table + table_bytes));
        frame.point(cursor, self.entry_at(0).x);
        frame.code.phase(phase::SCALAR);
        frame.code.bit(number(ENTRIES), index);
        frame.code.mask_unless_carry(mask);
        frame.code.mov(mask, frame.word(self.is_digit_negative));
        frame.code.xor(mask, index);
        for pass in 0..2 * BYTES / pass_bytes {
            let (end, place) = (frame.word(self.entry), addend + pass * pass_bytes);
            frame.code.and(number(ENTRIES - 1), index);
            gathered.into_iter().for_each(|register| frame.code.clr(register));
            let start = frame.code.loop_start();
            // The index borrows just once, at its own entry. Its low bits come round again.
            frame.code.sub(number(1), index);
            frame.code.mask_unless_carry(mask);
            for register in gathered {
                frame.code.mov(cursor.next(), masked);
                frame.code.and(mask, masked);
                frame.code.bis(masked, register);
            }
            frame.code.advance(cursor, ENTRY_BYTES - pass_bytes);
            frame.code.cmp(end, cursor);
            frame.code.jump(Op::Jnc, &start);
            for (register, offset) in gathered.into_iter().zip((place..).step_by(2)) {
                frame.code.mov(register, frame.word(Word(offset)));
            }
            frame.code.advance(cursor, pass_bytes - table_bytes);
        }
        frame.code.phase(phase::CALLS);
        self.common.negate_if(frame, self.addend.y, frame.word(self.is_digit_negative));
    }
}
