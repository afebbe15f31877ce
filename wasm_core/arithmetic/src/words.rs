//! Numbers as little-endian words of any width, and as text.

use num_bigint::{BigInt, BigUint, Sign};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The largest word: all ones.
pub fn mask(word_bits: u32) -> u64 {
    u64::MAX >> (64 - word_bits)
}

/// How many words hold `bits` bits; zero still takes one.
pub fn count(bits: u64, word_bits: u32) -> usize {
    bits.div_ceil(word_bits.into()).max(1) as usize
}

pub fn power_of_two(exponent: u64) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// `value` mod 2^`bits`, with no division.
pub fn low_bits(value: BigUint, bits: u64) -> BigUint {
    if value.bits() <= bits { value } else { value & (power_of_two(bits) - 1u8) }
}

/// The lowest `len` words of `value`.
pub fn split(value: &BigUint, word_bits: u32, len: usize) -> Vec<u64> {
    let mut limbs = value.iter_u64_digits();
    let (mut buffer, mut buffered) = (0u128, 0);
    (0..len)
        .map(|_| {
            if buffered < word_bits {
                buffer |= u128::from(limbs.next().unwrap_or(0)) << buffered;
                buffered += 64;
            }
            let word = buffer as u64 & mask(word_bits);
            buffer >>= word_bits;
            buffered -= word_bits;
            word
        })
        .collect()
}

pub fn join(words: &[u64], word_bits: u32) -> BigUint {
    let mut limbs = Vec::with_capacity(words.len() * word_bits as usize / 32 + 1);
    let (mut buffer, mut buffered) = (0u128, 0);
    for &word in words {
        buffer |= u128::from(word) << buffered;
        buffered += word_bits;
        while buffered >= 32 {
            limbs.push(buffer as u32);
            buffer >>= 32;
            buffered -= 32;
        }
    }
    limbs.push(buffer as u32);
    BigUint::new(limbs)
}

/// The form in which big numbers cross into JavaScript and JSON.
pub fn hex(value: &BigUint) -> String {
    format!("{value:#x}")
}

pub fn signed_hex(value: &BigInt) -> String {
    format!("{value:#x}")
}

/// How numbers are shown to the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Radix {
    #[default]
    Hex,
    Decimal,
    Binary,
}

impl Radix {
    /// Bare digits, padded in hex and binary to the width of a `bits`-bit register.
    pub fn digits(self, value: &BigUint, bits: u64) -> String {
        match self {
            Self::Hex => format!("{value:0width$X}", width = bits.div_ceil(4) as usize),
            Self::Decimal => value.to_string(),
            Self::Binary => format!("{value:0width$b}", width = bits as usize),
        }
    }

    pub fn word(self, word: u64, word_bits: u32) -> String {
        self.digits(&word.into(), word_bits.into())
    }

    /// With the prefix that makes it read back as the same number.
    pub fn literal(self, value: &BigUint) -> String {
        let prefix = match self {
            Self::Hex => "0x",
            Self::Decimal => "",
            Self::Binary => "0b",
        };
        format!("{prefix}{}", self.digits(value, 1))
    }

    pub fn signed_literal(self, value: &BigInt) -> String {
        format!("{}{}", if value.sign() == Sign::Minus { "−" } else { "" }, self.literal(value.magnitude()))
    }
}
