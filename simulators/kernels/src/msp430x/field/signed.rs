//! p + 1 in signed digits, and the constant that makes up for adding complements.

use arithmetic::words;
use num_bigint::{BigInt, BigUint};

use super::DIGITS;

/// The places of the non-zero digits when `value` is written in base 2^32 with digits 0, 1 and −1,
/// and whether each is −1.
pub fn digits(value: &BigUint) -> Vec<(usize, bool)> {
    let mut borrowed = 0;
    let digits = words::split(value, 32, DIGITS + 1).into_iter().map(|digit| {
        let signed = (digit + borrowed) as u32 as i32;
        borrowed = u64::from(digit + borrowed >= 1 << 31);
        assert!(signed.abs() <= 1, "p + 1 has only such digits");
        signed
    });
    digits.enumerate().filter(|&(_, digit)| digit != 0).map(|(place, digit)| (place, digit < 0)).collect()
}

/// What is added to the sum besides products and terms: 2^256 − p at the result's place, less the
/// W − 1 that each digit of a negative term adds too much.
pub fn bias(p: &BigUint, terms: &[(usize, bool)]) -> BigInt {
    let radix = words::power_of_two(256);
    let surplus: BigUint =
        terms.iter().filter(|term| term.1).map(|&(offset, _)| (&radix - 1u8) << (32 * offset)).sum();
    BigInt::from((&radix - p) * &radix) - BigInt::from(surplus)
}
