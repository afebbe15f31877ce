//! Inversion by Fermat's little theorem: a^(p − 2), by a fixed chain of squarings and multiplications.

use crate::msp430x::code::{Code, FIRST, RESULT, STACK};
use crate::msp430x::frame::{Frame, Layout, Var};

/// The variables of a chain. X(k) holds a^(2^n − 1) for some n, an exponent of n ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Power {
    A,
    X(usize),
    T,
}

use Power::{A, T, X};

/// `(result, base, squarings, factor)`: the result is base^(2^squarings) · factor.
pub type Link = (Power, Power, u16, Option<Power>);

/// p − 2 is FFFFFFFF 00000001 00000000 00000000 00000000 FFFFFFFF FFFFFFFF FFFFFFFD.
/// 255 squarings and 13 multiplications.
pub const P256: &[Link] = &[
    (X(0), A, 1, Some(A)),        // 2 ones
    (X(1), X(0), 2, Some(X(0))),  // 4
    (X(2), X(1), 4, Some(X(1))),  // 8
    (X(3), X(2), 8, Some(X(2))),  // 16
    (X(4), X(3), 16, Some(X(3))), // 32
    (T, X(4), 32, Some(A)),
    (T, T, 128, Some(X(4))),
    (T, T, 32, Some(X(4))),
    (T, T, 16, Some(X(3))),
    (T, T, 8, Some(X(2))),
    (T, T, 4, Some(X(1))),
    (T, T, 2, Some(X(0))),
    (T, T, 2, Some(A)),
];

/// p − 2 is 31 ones, a zero, 128 ones, 32 zeros, 62 ones, a zero and a one.
/// 255 squarings and 15 multiplications.
pub const SM2: &[Link] = &[
    (T, A, 1, Some(A)),          // 2 ones
    (X(0), T, 1, Some(A)),       // 3
    (X(1), X(0), 3, Some(X(0))), // 6
    (X(0), X(1), 6, Some(X(1))), // 12
    (T, X(0), 12, Some(X(0))),   // 24
    (X(0), T, 6, Some(X(1))),    // 30
    (T, X(0), 1, Some(A)),       // 31
    (T, T, 1, None),             // 31, and the zero
    (X(1), T, 0, Some(A)),       // 32
    (T, T, 32, Some(X(1))),
    (T, T, 32, Some(X(1))),
    (T, T, 32, Some(X(1))),
    (T, T, 32, Some(X(1))),
    (T, T, 64, Some(X(1))),
    (T, T, 30, Some(X(0))),
    (T, T, 2, Some(A)),
];

/// The result is written by the last multiplication alone, so it may overwrite the operand.
pub fn invert(code: &mut Code, chain: &[Link]) {
    let mut layout = Layout::default();
    let [running] = layout.elements();
    let count =
        chain.iter().filter_map(|link| if let X(index) = link.0 { Some(index + 1) } else { None }).max();
    let powers: Vec<Var> = (0..count.unwrap_or(0)).map(|_| layout.elements::<1>()[0]).collect();
    let (result, operand, counter) = (layout.word(), layout.word(), layout.word());
    let var = |power| match power {
        A => Var::Via(operand, 0),
        X(index) => powers[index],
        T => running,
    };

    let mut frame = Frame::new(code, 0);
    frame.code.block("Chain for p − 2");
    frame.code.advance(STACK, -layout.bytes);
    frame.code.mov(RESULT, frame.word(result));
    frame.code.mov(FIRST, frame.word(operand));
    for (index, &(target, base, squarings, factor)) in chain.iter().enumerate() {
        let (target, mut value) = (var(target), var(base));
        if squarings > 0 {
            frame.sqr(target, value);
            frame.sqr_times(counter, squarings - 1, target);
            value = target;
        }
        if let Some(factor) = factor {
            frame.mul(
                if index + 1 == chain.len() { Var::Via(result, 0) } else { target },
                value,
                var(factor),
            );
        }
    }
    code.advance(STACK, layout.bytes);
}
