//! How words and numbers are written in explanations.

use crate::words::Radix;
use num_bigint::{BigInt, BigUint, Sign};

/// Longer numbers lose their middle, so that an equation stays readable.
const MOST_DIGITS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub radix: Radix,
    pub word_bits: u32,
}

impl Style {
    pub fn word(self, word: u64) -> String {
        self.radix.word(word, self.word_bits)
    }

    /// Padded to `words` words.
    pub fn padded(self, value: &BigUint, words: u64) -> String {
        self.radix.digits(value, words * u64::from(self.word_bits))
    }

    pub fn signed_padded(self, value: &BigInt, words: u64) -> String {
        format!("{}{}", minus(value), self.padded(value.magnitude(), words))
    }

    pub fn signed(self, value: &BigInt) -> String {
        format!("{}{}", minus(value), self.number(value.magnitude()))
    }

    pub fn number(self, value: &BigUint) -> String {
        let digits = self.radix.digits(value, 1);
        match digits.len() {
            ..=MOST_DIGITS => digits,
            len => format!("{}…{}", &digits[..12], &digits[len - 12..]),
        }
    }
}

fn minus(value: &BigInt) -> &'static str {
    if value.sign() == Sign::Minus { "−" } else { "" }
}
