//! The papers' listings word by word, each with a switch for one misprint. With no switch set a
//! listing must agree with big integers; with one set, it must not.

use arithmetic::random::Random;
use arithmetic::words::{join, split};
use num_bigint::BigUint;

use crate::support::montgomery;

const TRIALS: usize = 200;

/// How many of the random products come out right.
fn score(bits: u64, r_bits: usize, multiply: impl Fn([&BigUint; 3]) -> BigUint) -> usize {
    let mut random = Random::new(7);
    let mut is_right = || {
        let n = random.odd(bits);
        let (a, b) = (random.below(&n), random.below(&n));
        multiply([&n, &a, &b]) == montgomery(&a, &b, &n, r_bits)
    };
    (0..TRIALS).filter(|_| is_right()).count()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Misprint {
    /// Algorithm 2, lines 7–9, and Algorithm 3, lines 12–16: i for l.
    TopIndexIsI,
    /// Algorithm 2, line 16: oₗ for pₗ.
    CarryAddedToO,
    /// IR2WMM, line 2: q reads bit 0 of a word that has not been halved.
    QuotientFromBit0,
    /// IR2WMM, line 3: the guess SM = 1 lacks + q·M.
    ModulusMissing,
    /// IR2WMM: e = ⌈(n+1)/w⌉.
    OneBitShort,
    /// Tasks D and E: the selected carry is not put into SRC.
    TopCarryDropped,
}

const L: usize = 8;
const W: u64 = 1 << 17;

fn igloo2_words(numbers: [&BigUint; 3]) -> ([Vec<u64>; 3], u64) {
    let inverse = numbers[0].modinv(&W.into()).unwrap();
    (numbers.map(|number| split(number, 17, L)), W - split(&inverse, 17, 1)[0])
}

fn cios(numbers: [&BigUint; 3], misprint: Option<Misprint>) -> BigUint {
    let ([n, a, b], n_prime) = igloo2_words(numbers);
    let (mut o, mut p) = ([0; L + 1], [0; L + 2]);
    for (i, b_i) in b.into_iter().enumerate() {
        let mut t = 0;
        for j in 0..L {
            t = o[j] + a[j] * b_i + t / W;
            p[j] = t % W;
        }
        let top = if misprint == Some(Misprint::TopIndexIsI) { i } else { L };
        t = o[top] + t / W;
        (p[top], p[top + 1]) = (t % W, t / W);
        let m = n_prime * p[0] % W;
        t = p[0] + m * n[0];
        for j in 1..L {
            t = p[j] + m * n[j] + t / W;
            o[j - 1] = t % W;
        }
        t = if misprint == Some(Misprint::CarryAddedToO) { o[L] } else { p[L] } + t / W;
        (o[L - 1], o[L]) = (t % W, t / W);
    }
    join(&o, 17)
}

fn fios(numbers: [&BigUint; 3], misprint: Option<Misprint>) -> BigUint {
    let ([n, a, b], n_prime) = igloo2_words(numbers);
    let mut o = [0; L + 1];
    for (i, b_i) in b.into_iter().enumerate() {
        let mut first = o[0] + a[0] * b_i;
        let m = n_prime * (first % W) % W;
        let mut second = first % W + m * n[0];
        for j in 1..L {
            first = o[j] + a[j] * b_i + first / W;
            second = first % W + m * n[j] + second / W;
            o[j - 1] = second % W;
        }
        // The printed oᵢ₋₁ does not even exist in round 0.
        let top = if misprint == Some(Misprint::TopIndexIsI) { i.max(1) } else { L };
        first = o[top] + first / W;
        second = first % W + second / W;
        (o[top - 1], o[top]) = (second % W, (first / W + second / W) % W);
    }
    join(&o, 17)
}

/// n = 63 and w = 8, so that w divides n + 1.
const N: u64 = 63;

fn ir2wmm([m, x, y]: [&BigUint; 3], misprint: Option<Misprint>) -> BigUint {
    let e = if misprint == Some(Misprint::OneBitShort) { 8 } else { 9 };
    let (m, y) = (split(m, 8, e), split(y, 8, e));
    // As in the listing, S is kept unhalved and shifted as it is read.
    let mut s = vec![0; e + 1];
    for i in 0..N {
        let x = u64::from(x.bit(i));
        let q =
            ((x * y[0]) ^ if misprint == Some(Misprint::QuotientFromBit0) { s[0] } else { s[0] >> 1 }) & 1;
        let mut total = 0;
        for j in 0..e {
            let sm = s[j + 1] & 1;
            let q = if misprint == Some(Misprint::ModulusMissing) && j == 0 && sm == 1 { 0 } else { q };
            total = (sm << 7 | s[j] >> 1) + x * y[j] + q * m[j] + (total >> 8);
            s[j] = total & 0xFF;
        }
    }
    join(&s, 8) >> 1
}

fn pp_r2wmm([m, x, y]: [&BigUint; 3], misprint: Option<Misprint>) -> BigUint {
    const E: usize = 8;
    let table = [&BigUint::default(), y, m, &(y + m)].map(|addend| split(addend, 8, E));
    let (mut sums, mut carries) = ([0; E + 1], [0; E]);
    for i in 0..N {
        let x = u64::from(x.bit(i));
        let q = (sums[0] >> 1 ^ carries[0] ^ (x * table[1][0])) & 1;
        for j in 0..E {
            let (u, c, addend) =
                ((sums[j + 1] & 1) << 7 | sums[j] >> 1, carries[j], table[(2 * q + x) as usize][j]);
            sums[j] = u ^ c ^ addend;
            carries[j] = (u & c) | (u & addend) | (c & addend);
            if misprint == Some(Misprint::TopCarryDropped) {
                carries[j] &= 0x7F;
            }
        }
    }
    (join(&sums, 8) >> 1) + join(&carries, 8)
}

#[test]
fn listings_work_once_mended_and_not_as_printed() {
    use Misprint::*;
    type Listing = fn([&BigUint; 3], Option<Misprint>) -> BigUint;
    let cases: [(Listing, u64, usize, &[Misprint]); 4] = [
        (cios, 132, 136, &[TopIndexIsI, CarryAddedToO]),
        (fios, 132, 136, &[TopIndexIsI]),
        (ir2wmm, N, 63, &[QuotientFromBit0, ModulusMissing, OneBitShort]),
        (pp_r2wmm, N, 63, &[TopCarryDropped]),
    ];
    for (listing, bits, r_bits, misprints) in cases {
        assert_eq!(score(bits, r_bits, |numbers| listing(numbers, None)), TRIALS);
        for &misprint in misprints {
            let right = score(bits, r_bits, |numbers| listing(numbers, Some(misprint)));
            assert!(right < TRIALS * 3 / 4, "{misprint:?} still gave {right} right");
        }
    }
}
