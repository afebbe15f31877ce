//! The generator's choices, and those that ship. `cargo run --release --example tune_avr` searches
//! for them, with the emulator as judge.

use crate::Operation;

/// Any plan gives a right kernel; they differ in cycles and stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The levels of Karatsuba, from the top. Below them come schoolbook rows.
    pub levels: Vec<Level>,
    /// How many of the bytes' own squares are added in one carry chain.
    pub squares_in_a_chain: usize,
    /// How readily a value that needs no store gives up its register, where 4 is like any other.
    pub safe_weight: usize,
    /// Of the register allocator.
    pub passes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// Multiplies the differences as they are and corrects for their signs, rather than taking
    /// magnitudes. That is less arithmetic, but holds the differences longer.
    pub signed: bool,
    /// The order is L, H, D rather than L, D, H.
    pub middle_last: bool,
    /// Whether the sums within L, H and D are done at once, or only as this level needs their bytes.
    pub settles: [bool; 3],
    /// How many bytes of a sum are worked out at a time.
    pub block: usize,
}

impl Plan {
    pub fn chosen(operation: Operation, bytes: usize) -> Self {
        #[rustfmt::skip]
        let (levels, squares_in_a_chain, safe_weight, passes) = match (operation, bytes) {
            (Operation::Mul, 20) => (vec![level("LDH", MAGNITUDES, 15), level("LDH", SIGNED, 10)], 1, 6, 4),
            (Operation::Mul, 24) => (vec![level("LDH", MAGNITUDES, 9), level("ldH", SIGNED, 12)], 1, 9, 2),
            (Operation::Mul, 28) => (vec![level("LHD", MAGNITUDES, 7), level("Lhd", MAGNITUDES, 4)], 1, 11, 4),
            (Operation::Mul, 32) => (vec![level("LHd", MAGNITUDES, 8), level("lHD", MAGNITUDES, 8)], 1, 13, 2),
            (Operation::Sqr, 20) => (vec![level("ldH", MAGNITUDES, 7)], 3, 14, 3),
            (Operation::Sqr, 24) => (vec![level("LHd", MAGNITUDES, 6), level("lDH", MAGNITUDES, 12)], 2, 6, 2),
            (Operation::Sqr, 28) => (vec![level("LHd", MAGNITUDES, 7), level("lDH", MAGNITUDES, 14)], 3, 6, 4),
            (Operation::Sqr, 32) => (vec![level("LHd", MAGNITUDES, 8), level("LdH", MAGNITUDES, 16)], 2, 7, 3),
            _ => unreachable!("no plan was chosen for {operation:?} on {bytes} bytes"),
        };
        Self { levels, squares_in_a_chain, safe_weight, passes }
    }
}

const SIGNED: bool = true;
const MAGNITUDES: bool = false;

/// `order` names the three products in turn, with a capital for each that settles at once.
fn level(order: &str, signed: bool, block: usize) -> Level {
    let settles = ['L', 'H', 'D'].map(|name| order.contains(name));
    Level { signed, middle_last: order.ends_with(['D', 'd']), settles, block }
}
