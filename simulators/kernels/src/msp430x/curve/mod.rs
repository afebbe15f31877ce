//! Scalar multiplication on y² = x³ − 3x + b. It takes the scalar and the affine point (x, then y)
//! as plain numbers and gives the product likewise. No branch or address depends on the scalar.

pub mod ladder;
mod scalar;
pub mod window;

use arithmetic::curves::Curve;
use arithmetic::words;
use msp430::isa::Operand;

use super::code::{Code, FIRST, RESULT, SECOND, STACK};
use super::field::{BYTES, bytes_of};
use super::frame::{Frame, Layout, Var, Word};
use scalar::Scalar;

const MODULUS: Var = Var::Constant("modulus");
/// 1, R and R², where R = 2^256 mod p is the Montgomery form of 1.
const PLAIN_ONE: Var = Var::Constant("plain_one");
const ONE: Var = Var::Constant("one");
const R_SQUARED: Var = Var::Constant("r_squared");

/// Jacobian X and Y, one after the other. Points that are added share their Z.
#[derive(Clone, Copy)]
struct Point {
    x: Var,
    y: Var,
}

impl Point {
    fn new(layout: &mut Layout) -> Self {
        let [x, y] = layout.elements();
        Self { x, y }
    }

    fn via(pointer: Word, offset: i32) -> Self {
        Self { x: Var::Via(pointer, offset), y: Var::Via(pointer, offset + BYTES) }
    }
}

/// The variables that both methods have.
struct Common {
    result: Word,
    base: Word,
    counter: Word,
    scalar: Scalar,
    temporaries: [Var; 4],
}

impl Common {
    fn new(layout: &mut Layout) -> Self {
        Self {
            temporaries: layout.elements(),
            result: layout.word(),
            base: layout.word(),
            counter: layout.word(),
            scalar: Scalar::new(layout),
        }
    }

    /// Opens the frame, and keeps the arguments in it.
    fn enter<'a>(&self, code: &'a mut Code, curve: &Curve, layout: &Layout) -> Frame<'a> {
        let one = words::power_of_two(256) % &curve.p;
        let constants = [
            (MODULUS, curve.p.clone()),
            (PLAIN_ONE, 1u8.into()),
            (R_SQUARED, &one * &one % &curve.p),
            (ONE, one),
        ];
        for (var, value) in constants {
            if let Var::Constant(name) = var {
                code.constant(name, bytes_of(&value));
            }
        }
        let mut frame = Frame::new(code, 0);
        frame.code.block("Set-up");
        frame.code.advance(STACK, -layout.bytes);
        frame.code.mov(RESULT, frame.word(self.result));
        frame.code.mov(SECOND, frame.word(self.base));
        frame.code.mov(FIRST, frame.word(self.counter));
        frame.copy(self.scalar.value, Var::Via(self.counter, 0));
        frame
    }

    /// From the affine argument P, makes `single` = P and `double` = 2P, both with Z = 2y.
    fn begin(&self, frame: &mut Frame, single: Point, double: Point, z: Var) {
        let (base, [slope, t, ..]) = (Point::via(self.base, 0), self.temporaries);
        frame.code.block("P and 2P, with one Z");
        frame.mul(single.x, base.x, R_SQUARED);
        frame.mul(single.y, base.y, R_SQUARED);
        frame.dbl(z, single.y);
        frame.sqr(slope, single.x);
        frame.sub(slope, slope, ONE);
        frame.dbl(t, slope);
        frame.add(slope, slope, t); // 3x² − 3
        frame.sqr(t, z);
        frame.mul(single.x, single.x, t);
        frame.mul(t, t, z);
        frame.mul(single.y, single.y, t);
        frame.sqr(double.x, slope);
        frame.sub(double.x, double.x, single.x);
        frame.sub(double.x, double.x, single.x);
        frame.sub(t, single.x, double.x);
        frame.mul(t, t, slope);
        frame.sub(double.y, t, single.y);
    }

    /// Meloni's addition of two points with one Z: `other` becomes the sum, and `kept` stays the same
    /// point at the sum's Z, which is the old one times `ratio`. 4M + 2S.
    fn add_co_z(&self, frame: &mut Frame, kept: Point, other: Point, ratio: Var) {
        let [t, u, ..] = self.temporaries;
        frame.sub(ratio, other.x, kept.x);
        frame.sqr(t, ratio);
        frame.mul(kept.x, kept.x, t);
        frame.mul(other.x, other.x, t);
        frame.sub(other.y, other.y, kept.y);
        frame.sub(u, other.x, kept.x);
        frame.mul(kept.y, kept.y, u);
        frame.sqr(t, other.y);
        frame.sub(t, t, kept.x);
        frame.sub(other.x, t, other.x);
        frame.sub(u, kept.x, other.x);
        frame.mul(other.y, other.y, u);
        frame.sub(other.y, other.y, kept.y);
    }

    /// Writes `point`, given 1/Z, as plain affine numbers below p. Negates it where `negation` is FFFF.
    fn finish(&self, frame: &mut Frame, point: Point, inverse_z: Var, negation: Operand) {
        let (result, [t, ..]) = (Point::via(self.result, 0), self.temporaries);
        frame.sqr(t, inverse_z);
        // A Montgomery product with one plain factor is plain.
        frame.mul(t, t, PLAIN_ONE);
        frame.mul(point.y, point.y, inverse_z);
        for (plain, coordinate) in [(result.x, point.x), (result.y, point.y)] {
            frame.mul(plain, coordinate, t);
            // Subtracting p, and adding it back on a borrow, also mends a carry-only reduction.
            frame.sub(plain, plain, MODULUS);
        }
        self.negate_if(frame, result.y, negation);
    }

    /// No point of either curve has y = 0, so p − y is in range.
    fn negate_if(&self, frame: &mut Frame, y: Var, mask: Operand) {
        let [negated, ..] = self.temporaries;
        frame.sub(negated, MODULUS, y);
        scalar::swap_if(frame, y, negated, 1, mask);
    }
}
