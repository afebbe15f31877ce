use arithmetic::curves::{Curve, Point};
use arithmetic::words::{hex, power_of_two};
use arithmetic::{Refusal, montgomery::Domain};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Field operations work on Montgomery residues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    /// a·b, twice as long as an operand.
    Product,
    /// a², twice as long as the operand.
    Square,
    Mul,
    Sqr,
    Add,
    Dbl,
    Sub,
    Inv,
    /// a is the scalar. b and the result are points: x, with y above it.
    ScalarMul,
}

/// What `void f(uint8_t *r, const uint8_t *a, const uint8_t *b)` must compute.
#[derive(Clone, Debug)]
pub struct Function {
    pub operation: Operation,
    /// The length of a, and the exponent of R = 256^`bytes`.
    pub bytes: usize,
    pub modulus: Option<BigUint>,
    /// Operands lie below this. If it is the modulus, so must the result.
    pub bound: BigUint,
    pub curve: Option<Curve>,
}

impl Function {
    /// Takes any operands of `bytes` bytes.
    pub fn new(operation: Operation, bytes: usize, modulus: Option<BigUint>) -> Self {
        Self { operation, bytes, modulus, bound: power_of_two(8 * bytes as u64), curve: None }
    }

    /// The lengths of r, a and b. That of b is 0 if it is not read.
    pub fn lengths(&self) -> [usize; 3] {
        let n = self.bytes;
        match self.operation {
            Operation::Product => [2 * n, n, n],
            Operation::Square => [2 * n, n, 0],
            Operation::Mul | Operation::Add | Operation::Sub => [n, n, n],
            Operation::Sqr | Operation::Dbl | Operation::Inv => [n, n, 0],
            Operation::ScalarMul => [2 * n, n, 2 * n],
        }
    }

    /// The power of two that the result is divided by.
    pub fn r_bits(&self) -> u64 {
        if self.modulus.is_some() { 8 * self.bytes as u64 } else { 0 }
    }

    pub fn pack(&self, point: &Point) -> BigUint {
        &point.x + (&point.y << (8 * self.bytes))
    }

    pub fn unpack(&self, packed: &BigUint) -> Point {
        Point { x: packed % power_of_two(8 * self.bytes as u64), y: packed >> (8 * self.bytes) }
    }

    /// Refuses operands outside the stated range.
    pub fn admit(&self, a: &BigUint, b: &BigUint) -> Result<(), Refusal> {
        if let Some(curve) = &self.curve {
            return self.admit_on_curve(curve, a, b);
        }
        let used = [("a", a), ("b", b)].into_iter().take(if self.lengths()[2] == 0 { 1 } else { 2 });
        let Some((field, value)) = used.into_iter().find(|(_, value)| **value >= self.bound) else {
            return Ok(());
        };
        let name = field.to_uppercase();
        let refusal = Refusal::new(field, format!("{name} must be below {}.", self.bound_name()));
        Err(match &self.modulus {
            Some(modulus) => refusal.remedy(format!("Reduce {name} mod M"), field, hex(&(value % modulus))),
            None => refusal.remedy(
                format!("Keep the low {} bytes", self.bytes),
                field,
                hex(&(value % &self.bound)),
            ),
        })
    }

    fn admit_on_curve(&self, curve: &Curve, scalar: &BigUint, point: &BigUint) -> Result<(), Refusal> {
        if !curve.accepts_scalar(scalar) {
            let message =
                format!("The scalar must be from 1 to n − 1, where n is the order of {}.", curve.name);
            return Err(Refusal::new("scalar", message));
        }
        if !curve.contains(&self.unpack(point)) {
            return Err(Refusal::new("x", format!("The point (x, y) is not on {}.", curve.name)));
        }
        Ok(())
    }

    pub fn bound_name(&self) -> String {
        if self.is_reduced() { "the modulus M".into() } else { format!("2^{}", 8 * self.bytes) }
    }

    fn is_reduced(&self) -> bool {
        self.modulus.as_ref() == Some(&self.bound)
    }

    /// The answer by big integers, fully reduced. The operands must have been admitted.
    pub fn expected(&self, a: &BigUint, b: &BigUint) -> BigUint {
        let modulus = || self.modulus.as_ref().expect("a field operation has a modulus");
        let domain = || Domain::new(modulus(), self.r_bits());
        match self.operation {
            Operation::Product => a * b,
            Operation::Square => a * a,
            Operation::Mul => domain().leave(&(a * b % modulus())),
            Operation::Sqr => domain().leave(&(a * a % modulus())),
            Operation::Add => (a + b) % modulus(),
            Operation::Dbl => (a + a) % modulus(),
            Operation::Sub => (a + modulus() - b % modulus()) % modulus(),
            Operation::Inv => a.modinv(modulus()).unwrap_or_default() * domain().r_squared % modulus(),
            Operation::ScalarMul => {
                let curve = self.curve.as_ref().expect("a scalar multiplication has a curve");
                curve.multiply(a, &self.unpack(b)).map(|point| self.pack(&point)).unwrap_or_default()
            }
        }
    }

    /// Whether `result` is right. It need only be congruent, unless operands are fully reduced too.
    pub fn accepts(&self, a: &BigUint, b: &BigUint, result: &BigUint) -> bool {
        match &self.modulus {
            Some(modulus) if self.curve.is_none() && !self.is_reduced() => {
                result % modulus == self.expected(a, b)
            }
            _ => *result == self.expected(a, b),
        }
    }
}
