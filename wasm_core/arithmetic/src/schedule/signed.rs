//! The further operations of the folded methods, `pairwise` and `lookahead`. Their terms are signed,
//! their factors may be wider than a word, and they keep products for later.
//!
//! Besides t they have two signed registers: r, which every column of a row takes, and the head h,
//! which is all of the running sum C from some column up.

use std::fmt;

use super::{Array, Word};

/// One word multiplication. X is A and P is M, shifted up if M had to be normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// X[i]·B[i].
    Diagonal(u16),
    /// (X[i] + X[j])·(B[i] + B[j]).
    Pair(u16, u16),
    /// P[i]·Q[j].
    Single(u16, u16),
    /// (P[i] + P[j])·(Q[i] + Q[j]).
    QuotientPair(u16, u16),
}

/// A factor of a term: one word, or the sum of two words of an array.
#[derive(Clone, Copy, Debug)]
pub struct Addends(pub Word, pub Option<Word>);

impl Term {
    pub fn factors(self, normalised: bool) -> [Addends; 2] {
        let (x, p) = if normalised { (Array::ScaledA, Array::ScaledM) } else { (Array::A, Array::M) };
        let one = |array, index| Addends(Word { array, index }, None);
        let two = |array, i, j| Addends(Word { array, index: i }, Some(Word { array, index: j }));
        match self {
            Self::Diagonal(i) => [one(x, i), one(Array::B, i)],
            Self::Pair(i, j) => [two(x, i, j), two(Array::B, i, j)],
            Self::Single(i, j) => [one(p, i), one(Array::Q, j)],
            Self::QuotientPair(i, j) => [two(p, i, j), two(Array::Q, i, j)],
        }
    }
}

impl Addends {
    pub fn words(self) -> impl Iterator<Item = Word> {
        std::iter::once(self.0).chain(self.1)
    }
}

impl fmt::Display for Addends {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self(only, None) => write!(out, "{only}"),
            Self(first, Some(second)) => write!(out, "({first}+{second})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedOp {
    /// Multiplies words that are in registers, and keeps the product: one multiplication, and two
    /// additions for a pair.
    Form(Term),
    /// t ±= a kept product: one addition.
    Add { term: Term, subtract: bool },
    /// Free.
    Forget(Term),
    /// r ← t, t ← 0. Free.
    SetR,
    /// t ±= r: one addition.
    AddR { subtract: bool },
    /// t += h·W^at: one addition.
    AddHead { at: u8 },
    /// h ← t, t ← 0, where t weighs W^column. Free.
    SetHead { column: u16 },
    /// Shifts A up, as M was: a load and a store for each word.
    Normalise { bits: u8 },
    /// Estimates Q[row] as t·μ / 2^(c+w), and clears t. Loads μ, and takes three multiplications
    /// for every two words of c and two for an odd one.
    Estimate { row: u16, c: u16 },
    /// Stores the estimate in Q[row]. Unless `over_long`, what does not fit a word is first taken
    /// from C as corrections, each a pass over M.
    Digit { row: u16, over_long: bool },
    /// Adds or subtracts M until 0 ≤ C < M.
    Finish,
}
