//! How the kernels' products are drawn, in the colours of the Friendly method.

use arithmetic::rhombus::{DotGroup, DotShape, Factor, RhombusPanel, Tone};

use super::DIGITS;
use crate::msp430x::code::Pen;

pub fn product(is_square: bool) -> Pen {
    let (title, j, label) = if is_square {
        ("Squaring A·A", "A", "A[i]²: multiply")
    } else {
        ("Multiplication A·B", "B", "A·B: multiply")
    };
    Pen {
        panel: RhombusPanel::square(title, "A", j, DIGITS),
        group: DotGroup::new(label, Tone::Blue, DotShape::Circle),
    }
}

/// A product of two different digits in a square.
pub fn cross_product(label: &str) -> Pen {
    Pen { group: DotGroup::new(label, Tone::Sky, DotShape::Circle), ..product(true) }
}

pub fn multiplied_reduction() -> Pen {
    let panel = RhombusPanel::square("Reduction Q·M", "Q", "M", DIGITS);
    Pen { panel, group: DotGroup::new("Q·M: multiply", Tone::Orange, DotShape::Diamond) }
}

/// By a digit of M + 1 in the paper's unsigned form.
pub fn pattern(digit: u32) -> Pen {
    let group = match digit {
        1 => DotGroup::new("1: add", Tone::Green, DotShape::Square),
        0xFFFF_FFFF => DotGroup::new("FFFFFFFF: add, subtract", Tone::Vermillion, DotShape::Diamond),
        _ => DotGroup::new("FFFFFFFE: add, subtract twice", Tone::Pink, DotShape::Triangle),
    };
    Pen { panel: plus_one("Reduction Q·(M + 1)", DIGITS), group }
}

/// By a digit of M + 1 written with digits 0, 1 and −1.
pub fn signed_digit(is_negative: bool) -> Pen {
    let group = if is_negative {
        DotGroup::new("−1: add the complement", Tone::Vermillion, DotShape::Diamond)
    } else {
        DotGroup::new("1: add", Tone::Green, DotShape::Square)
    };
    Pen { panel: plus_one("Reduction Q·(M + 1), signed digits", DIGITS + 1), group }
}

fn plus_one(title: &str, digits: usize) -> RhombusPanel {
    RhombusPanel { title: title.into(), i: Factor::words("Q", DIGITS), j: Factor::words("M⁺", digits) }
}
