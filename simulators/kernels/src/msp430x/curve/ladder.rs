//! The paper's method: the Montgomery ladder on X and Y alone, with co-Z additions (Rivain 2011).
//!
//! The ladder holds mP and (m + 1)P for ever longer beginnings m of the scalar. Its formulas fail if
//! m, m + 1 or 2m + 1 is a multiple of n. So it runs on k + 3n, with k at most 2^255 (n − k serves
//! otherwise): that always has 258 bits, and none of its beginnings is such an m.

use arithmetic::curves::Curve;

use super::scalar::{self, Reflect};
use super::{Common, Point};
use crate::msp430x::code::{Code, FIRST, SECOND, STACK, number};
use crate::msp430x::frame::{Frame, Layout, Var, Word};

const BITS: u16 = 258;
const STEP: &str = "ladder_step";
const LAST_STEP: &str = "last_step";
const BEGIN_STEP: &str = "sum_and_difference";
const END_STEP: &str = "add_co_z";

pub struct Ladder<'a> {
    curve: &'a Curve,
    layout: Layout,
    common: Common,
    /// The point that the latest bit doubles, and the other one.
    doubled: Point,
    other: Point,
    /// FFFF if the latest bit was set, so that `doubled` is (m + 1)P.
    bit_mask: Word,
    /// Z is never computed on the way. These two give its inverse in the end.
    numerator: Var,
    denominator: Var,
}

impl<'a> Ladder<'a> {
    pub fn new(curve: &'a Curve) -> Self {
        let mut layout = Layout::default();
        let common = Common::new(&mut layout);
        let (doubled, other, bit_mask) = (Point::new(&mut layout), Point::new(&mut layout), layout.word());
        let [numerator, denominator] = layout.elements();
        Self { curve, layout, common, doubled, other, bit_mask, numerator, denominator }
    }

    pub fn body(&self, code: &mut Code) {
        let Self { curve, common, doubled, other, .. } = self;
        let frame = &mut common.enter(code, curve, &self.layout);
        let offset = 3u8 * &curve.n;
        // The top bit is set, and P and 2P stand for it.
        common.scalar.prepare(frame, &curve.n, Reflect::Large, &offset, BITS - 1, common.temporaries[0]);
        common.begin(frame, *doubled, *other, self.denominator);

        frame.code.block("Ladder");
        frame.code.clr(frame.word(self.bit_mask));
        frame.repeat(common.counter, BITS - 2, |frame| frame.call(STEP));

        frame.code.block("Last step, and 1/Z");
        frame.call(LAST_STEP);
        frame.inv(self.denominator, self.denominator);
        frame.mul(self.numerator, self.numerator, self.denominator);

        frame.code.block("Affine result");
        scalar::swap_if(frame, doubled.x, other.x, 2, frame.word(self.bit_mask));
        // The difference was −P if the last bit was clear, and then so is the sign of 1/Z.
        let negation = frame.word(common.scalar.is_negated);
        frame.code.xor(frame.word(self.bit_mask), negation);
        frame.code.xor(number(-1), negation);
        common.finish(frame, *doubled, self.numerator, negation);
        frame.code.advance(STACK, self.layout.bytes);
    }

    pub fn routines(&self, code: &mut Code) {
        code.routine(STEP, |code| self.step(&mut Frame::new(code, 1), |_| {}));
        code.routine(LAST_STEP, |code| {
            self.step(&mut Frame::new(code, 1), |frame| self.express_inverse_z(frame))
        });
        code.routine(BEGIN_STEP, |code| self.sum_and_difference(&mut Frame::new(code, 2)));
        code.routine(END_STEP, |code| {
            let ratio = self.common.temporaries[0];
            self.common.add_co_z(&mut Frame::new(code, 2), self.other, self.doubled, ratio);
        });
        scalar::routines(code);
    }

    /// Swaps the points if this bit differs from the last. Then (D + O) + (D − O) doubles D.
    fn step(&self, frame: &mut Frame, halfway: impl FnOnce(&mut Frame)) {
        self.common.scalar.take_bits(frame, 1);
        frame.code.clr(FIRST);
        frame.code.sub(SECOND, FIRST);
        frame.code.mov(frame.word(self.bit_mask), SECOND);
        frame.code.mov(FIRST, frame.word(self.bit_mask));
        frame.code.xor(FIRST, SECOND);
        scalar::swap_if(frame, self.doubled.x, self.other.x, 2, SECOND.into());
        frame.call(BEGIN_STEP);
        halfway(frame);
        frame.call(END_STEP);
    }

    /// D becomes D − O and O becomes D + O, with one Z. 5M + 3S.
    fn sum_and_difference(&self, frame: &mut Frame) {
        let (Self { doubled, other, .. }, [t, u, y_sum, _]) = (self, self.common.temporaries);
        frame.sub(t, other.x, doubled.x);
        frame.sqr(t, t);
        frame.mul(doubled.x, doubled.x, t);
        frame.mul(other.x, other.x, t);
        frame.add(y_sum, doubled.y, other.y);
        frame.sub(other.y, other.y, doubled.y);
        frame.sub(u, other.x, doubled.x);
        frame.mul(doubled.y, doubled.y, u);
        frame.add(u, doubled.x, other.x);

        frame.sqr(other.x, other.y);
        frame.sub(other.x, other.x, u);
        frame.sub(t, doubled.x, other.x);
        frame.mul(other.y, other.y, t);
        frame.sub(other.y, other.y, doubled.y);

        frame.sqr(t, y_sum);
        frame.sub(t, t, u);
        frame.sub(u, t, doubled.x);
        frame.mul(u, u, y_sum);
        frame.sub(doubled.y, u, doubled.y);
        frame.copy(doubled.x, t);
    }

    /// Halfway through a step D is ±P, so Z³ = ±Yd/y. The curve's equation for both points gives
    /// Δ = (Yo² − Xo³) − (Yd² − Xd³) = 3(Xd − Xo)Z⁴, and the step ends with Z times Xd − Xo. So the
    /// final 1/Z is ±3Yd/(yΔ). Unlike the usual formula, this also holds where x = 0.
    fn express_inverse_z(&self, frame: &mut Frame) {
        let (Self { numerator, denominator, .. }, [t, u, ..]) = (self, self.common.temporaries);
        for (point, difference) in [(self.other, *denominator), (self.doubled, u)] {
            frame.sqr(t, point.x);
            frame.mul(t, t, point.x);
            frame.sqr(difference, point.y);
            frame.sub(difference, difference, t);
        }
        frame.sub(*denominator, *denominator, u);
        frame.mul(t, Point::via(self.common.base, 0).y, super::R_SQUARED);
        frame.mul(*denominator, *denominator, t);
        frame.dbl(*numerator, self.doubled.y);
        frame.add(*numerator, *numerator, self.doubled.y);
    }
}
