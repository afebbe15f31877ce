//! P-256 and SM2 on the MSP430F5529, from field addition to scalar multiplication.

mod code;
mod compose;
mod curve;
mod field;
mod frame;
mod link;
mod phase;

use arithmetic::curves::{Curve, Point};
use arithmetic::words::power_of_two;
use compose::Variant;
use msp430::F5529;
use num_bigint::BigUint;

use crate::{Function, Kernel, Operation, Recipe};

type Entry = (&'static str, Operation, Variant, &'static str);

#[rustfmt::skip]
const KERNELS: [Entry; 15] = [
    ("mul", Operation::Mul, Variant::Paper,
        "Algorithm 4: products by columns in the multiplier, reduction by the digits of p + 1 in the ALU."),
    ("mul", Operation::Mul, Variant::Best,
        "Columns run up and down in turn, and the ALU reduces while the multiplier is busy."),
    ("mul", Operation::Mul, Variant::Generic,
        "Montgomery multiplication for any modulus: all 136 products go through the multiplier."),
    ("sqr", Operation::Sqr, Variant::Paper,
        "Algorithm 5: each cross product is computed twice, with the first operand written once."),
    ("sqr", Operation::Sqr, Variant::Best,
        "36 products: the cross products of a column are summed once, and that sum is read twice."),
    ("add", Operation::Add, Variant::Paper,
        "Adds, then subtracts p under a mask if the sum carried out (Algorithms 2 and 3)."),
    ("add", Operation::Add, Variant::Best,
        "Adds a, b and -p, then adds p back under a mask, so the result is always below p."),
    ("dbl", Operation::Dbl, Variant::Paper,
        "Algorithm 6: doubles with nine words in registers, then subtracts p under the carry's mask."),
    ("dbl", Operation::Dbl, Variant::Best,
        "Doubles and subtracts p, then adds p back under a mask, so the result is always below p."),
    ("sub", Operation::Sub, Variant::Paper,
        "Subtracts, then adds p under the borrow's mask."),
    ("sub", Operation::Sub, Variant::Best,
        "Subtracts, then adds p under the borrow's mask, with half the words still in registers."),
    ("inv", Operation::Inv, Variant::Paper,
        "Raises a to the power p - 2 by a fixed chain of the paper's squarings and multiplications."),
    ("inv", Operation::Inv, Variant::Best,
        "Raises a to the power p - 2 by a fixed chain of the fastest squarings and multiplications."),
    ("scalarmul", Operation::ScalarMul, Variant::Paper,
        "The Montgomery ladder with co-Z additions, on the paper's field operations."),
    ("scalarmul", Operation::ScalarMul, Variant::Best,
        "A regular signed window of five bits. Each look-up reads the whole table under masks."),
];

pub fn recipes() -> Vec<Recipe> {
    let fields = [("p256", Curve::p256 as fn() -> Curve), ("sm2", Curve::sm2)];
    let recipe = |(field, curve): (&'static str, fn() -> Curve),
                  (name, operation, variant, summary): Entry| {
        let (id, title) = match variant {
            Variant::Paper => ("paper", "As in the paper"),
            Variant::Best => ("best", "Fastest"),
            Variant::Generic => ("generic", "Generic Montgomery"),
        };
        let generate = move |_| build(&format!("{field}_{name}"), curve(), operation, variant);
        Recipe::new(format!("msp430x/{field}/{name}/{id}"), title, summary, generate)
    };
    fields.into_iter().flat_map(|field| KERNELS.map(|entry| recipe(field, entry))).collect()
}

fn build(name: &str, curve: Curve, operation: Operation, variant: Variant) -> Kernel {
    let listing = link::link(&compose::generate(name, &curve, operation, variant));
    let is_additive = matches!(operation, Operation::Add | Operation::Dbl | Operation::Sub);
    let is_paper = variant == Variant::Paper;
    let mut function = Function::new(operation, field::BYTES as usize, Some(curve.p.clone()));
    if operation == Operation::ScalarMul {
        function.curve = Some(curve.clone());
    } else if !is_paper {
        function.bound = curve.p.clone();
    }
    let examples = if function.curve.is_some() {
        edge_scalars(&curve, &function)
    } else {
        edge_elements(&curve.p, operation, is_paper)
    };
    let cautions = [
        (
            !is_additive && is_paper,
            "It keeps the paper's early accesses to the multiplier, so it may fail on silicon.",
        ),
        (
            is_additive && is_paper,
            "It reduces only on a carry, so operands from M up can give a wrong result.",
        ),
        (operation == Operation::Inv, "0 has no inverse, and gives 0."),
    ];
    let conditions = [
        (true, "It is for the small code and data model: CALL, RET and 16-bit pointers."),
        (
            !is_additive,
            "MPYFRAC and MPYSAT must be off, and an interrupt must leave the MPY32 as it finds it.",
        ),
        (
            operation == Operation::ScalarMul,
            "The caller must check the scalar's range, and that the point is on the curve.",
        ),
    ];
    let that_apply = |notes: [(bool, &'static str); 3]| {
        notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
    };
    Kernel {
        examples,
        cautions: that_apply(cautions),
        conditions: that_apply(conditions),
        is_flawed: is_additive && is_paper,
        ..Kernel::new(&F5529.device, function, listing)
    }
}

type Example = (String, BigUint, BigUint);

/// A sum from p to 2^256 does not carry, so the paper leaves it unreduced. The next operation on it
/// can then go wrong.
fn edge_elements(p: &BigUint, operation: Operation, is_paper: bool) -> Vec<Example> {
    let (radix, zero) = (power_of_two(256), BigUint::ZERO);
    let ones = &radix - 1u8;
    let mut examples = Vec::new();
    let mut add =
        |label: &str, a: &BigUint, b: &BigUint| examples.push((label.to_owned(), a.clone(), b.clone()));
    match operation {
        Operation::Add => add("A sum above M that does not carry", &(p - 1u8), &(&radix - p)),
        Operation::Dbl => add("A double above M that does not carry", &(&ones >> 1), &zero),
        _ => {}
    }
    match operation {
        Operation::Add if is_paper => add("Goes wrong: (2^256 − 1) + (2^256 − 1)", &ones, &ones),
        Operation::Dbl if is_paper => add("Goes wrong: 2·(2^256 − 1)", &ones, &zero),
        Operation::Sub if is_paper => add("Goes wrong: 0 − (M + 1)", &zero, &(p + 1u8)),
        _ => {}
    }
    examples
}

/// Those on which simpler ladders and windows fail.
fn edge_scalars(curve: &Curve, function: &Function) -> Vec<Example> {
    let (n, p) = (&curve.n, &curve.p);
    let scalars = [
        ("1·G", 1u8.into()),
        ("2·G", 2u8.into()),
        ("(n − 2)·G", n - 2u8),
        ("(n − 1)·G", n - 1u8),
        ("(n − 1)/2·G", n >> 1),
        ("A scalar with 128 leading zeros", n >> 128),
    ];
    let mut examples: Vec<Example> = scalars
        .into_iter()
        .map(|(label, scalar)| (label.to_owned(), scalar, function.pack(&curve.generator)))
        .collect();
    // p ≡ 3 (mod 4), so this power is a square root of b if there is one.
    let on_axis = Point { x: BigUint::ZERO, y: curve.b.modpow(&((p + 1u8) >> 2), p) };
    if curve.contains(&on_axis) {
        examples.push(("A point with x = 0".to_owned(), n >> 2, function.pack(&on_axis)));
    }
    examples
}
