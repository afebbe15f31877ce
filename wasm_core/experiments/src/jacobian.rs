//! The projective point formulas of IEEE 1363, Annex A.10, in their general forms: ten field
//! multiplications a doubling and sixteen an addition, as the paper counts them.

use arithmetic::curves::{Curve, Point};
use num_bigint::BigUint;

use crate::field::{Field, FieldMultiplier};

/// (X/Z², Y/Z³). The point at infinity is `None`.
#[derive(Clone, Debug)]
pub struct Jacobian {
    x: BigUint,
    y: BigUint,
    z: BigUint,
}

pub struct Group {
    pub field: Field,
    a: BigUint,
}

impl Group {
    pub fn new(curve: &Curve, multiplier: FieldMultiplier) -> Self {
        let mut field = Field::new(&curve.p, multiplier);
        Self { a: field.enter(&curve.a), field }
    }

    pub fn project(&mut self, point: &Point) -> Jacobian {
        let [x, y, z] = [&point.x, &point.y, &1u8.into()].map(|value| self.field.enter(value));
        Jacobian { x, y, z }
    }

    pub fn affine(&mut self, Jacobian { x, y, z }: &Jacobian) -> Point {
        let f = &mut self.field;
        let inverse = f.invert(z);
        let squared = f.square(&inverse);
        let cubed = f.multiply(&squared, &inverse);
        let (x, y) = (f.multiply(x, &squared), f.multiply(y, &cubed));
        Point { x: f.leave(&x), y: f.leave(&y) }
    }

    /// The curves have odd order, so no double is the point at infinity.
    pub fn double(&mut self, Jacobian { x, y, z }: &Jacobian) -> Jacobian {
        let f = &mut self.field;
        f.work.doublings += 1;
        let (xx, yy, zz) = (f.square(x), f.square(y), f.square(z));
        let (yyyy, zzzz) = (f.square(&yy), f.square(&zz));
        let (azzzz, xyy, yz) = (f.multiply(&self.a, &zzzz), f.multiply(x, &yy), f.multiply(y, z));
        let (m, s) = (f.add(&f.times(3, &xx), &azzzz), f.times(4, &xyy));
        let mm = f.square(&m);
        let x = f.subtract(&mm, &f.times(2, &s));
        let rise = f.multiply(&m, &f.subtract(&s, &x));
        Jacobian { x, y: f.subtract(&rise, &f.times(8, &yyyy)), z: f.times(2, &yz) }
    }

    pub fn add(&mut self, first: &Jacobian, second: &Jacobian) -> Option<Jacobian> {
        let f = &mut self.field;
        f.work.additions += 1;
        let mut scale = |point: &Jacobian, z: &BigUint| {
            let squared = f.square(z);
            let cubed = f.multiply(&squared, z);
            (f.multiply(&point.x, &squared), f.multiply(&point.y, &cubed))
        };
        let ((u0, s0), (u1, s1)) = (scale(first, &second.z), scale(second, &first.z));
        if u0 == u1 {
            return (s0 == s1).then(|| self.double(first));
        }
        let (w, r, t, m) = (f.subtract(&u0, &u1), f.subtract(&s0, &s1), f.add(&u0, &u1), f.add(&s0, &s1));
        let (ww, rr, zz) = (f.square(&w), f.square(&r), f.multiply(&first.z, &second.z));
        let (www, tww, z) = (f.multiply(&ww, &w), f.multiply(&t, &ww), f.multiply(&zz, &w));
        let x = f.subtract(&rr, &tww);
        let v = f.subtract(&tww, &f.times(2, &x));
        let (vr, mwww) = (f.multiply(&v, &r), f.multiply(&m, &www));
        Some(Jacobian { x, y: f.halve(&f.subtract(&vr, &mwww)), z })
    }

    pub fn sum(&mut self, first: Option<&Jacobian>, second: Option<&Jacobian>) -> Option<Jacobian> {
        match (first, second) {
            (Some(first), Some(second)) => self.add(first, second),
            _ => first.or(second).cloned(),
        }
    }
}
