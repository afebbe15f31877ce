//! What `pairwise` and `lookahead` share: the rhombus folded on its diagonal, and products that are
//! formed once however often they are used.

use crate::rhombus::{DotGroup, DotShape, Tone};
use crate::schedule::{Array, Builder, SignedOp, Term};

pub fn pair_group() -> DotGroup {
    DotGroup::new("A·B: one product for (i, j) and (j, i)", Tone::Blue, DotShape::Circle).folding(&[
        Array::A,
        Array::ScaledA,
        Array::B,
    ])
}

pub struct Folder<'a> {
    pub s: &'a mut Builder,
    /// The words of this row stay in their registers while it lasts.
    pub row: usize,
    normalised: bool,
    kept: Vec<Term>,
}

impl<'a> Folder<'a> {
    pub fn new(s: &'a mut Builder, normalised: bool) -> Self {
        Self { s, row: 0, normalised, kept: Vec::new() }
    }

    pub fn add(&mut self, term: Term) {
        self.form(term);
        self.s.signed(SignedOp::Add { term, subtract: false });
    }

    pub fn subtract(&mut self, term: Term) {
        self.form(term);
        self.s.signed(SignedOp::Add { term, subtract: true });
    }

    pub fn forget(&mut self, is_spent: impl Fn(Term) -> bool) {
        for term in self.kept.extract_if(.., |term| is_spent(*term)) {
            self.s.signed(SignedOp::Forget(term));
        }
    }

    fn form(&mut self, term: Term) {
        if self.kept.contains(&term) {
            return;
        }
        for addends in term.factors(self.normalised) {
            // A pair always has a word of the current row, so two registers an array are enough.
            for word in addends.words() {
                self.s.keep(word, usize::from(usize::from(word.index) != self.row));
            }
        }
        self.s.signed(SignedOp::Form(term));
        self.kept.push(term);
    }
}
