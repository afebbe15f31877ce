//! Kernels for the ATmega128.

pub mod best;
pub mod emitter;
mod lower;

use arithmetic::methods::{self, Shape};
use arithmetic::moduli;
use arithmetic::settings::Assignment;
use avr::ATMEGA128;
use num_bigint::BigUint;

use crate::{Function, Kernel, Operation, Options, Recipe};

pub const SIZES: [usize; 4] = [160, 192, 224, 256];

/// A method whose schedule is lowered to machine code as it stands.
#[derive(Clone, Copy)]
pub struct Variant {
    pub id: &'static str,
    name: &'static str,
    /// Its id on the Algorithms page.
    pub method: &'static str,
    summary: &'static str,
}

pub const MONTGOMERY: [Variant; 3] = [
    Variant {
        id: "fips",
        name: "OPF-FIPS",
        method: "opf-fips",
        summary: "Product scanning in hybrid blocks of 4 by 4 bytes, each column reduced as it completes.",
    },
    Variant {
        id: "cioc",
        name: "OPF-CIOC",
        method: "opf-cioc",
        summary: "Operand caching, with the reduction folded into a last row 4 bytes wide.",
    },
    Variant {
        id: "cicoc",
        name: "OPF-CICOC",
        method: "opf-cicoc",
        summary: "Consecutive operand caching (a reconstruction), with the reduction folded into the last row.",
    },
];

pub const PLAIN: [Variant; 5] = [
    Variant {
        id: "operand-scanning",
        name: "Operand scanning",
        method: "operand-scanning",
        summary: "Row by row. Every product loads and stores a byte of the result.",
    },
    Variant {
        id: "product-scanning",
        name: "Product scanning",
        method: "product-scanning",
        summary: "Column by column. Every product loads both its bytes.",
    },
    Variant {
        id: "hybrid",
        name: "Hybrid scanning",
        method: "hybrid",
        summary: "Columns of 4 by 4 blocks. Each load serves four products.",
    },
    Variant {
        id: "oc",
        name: "Operand caching",
        method: "oc",
        summary: "Rows 10 bytes wide, with 20 operand bytes held in registers.",
    },
    Variant {
        id: "coc",
        name: "Consecutive operand caching",
        method: "coc",
        summary: "Operand caching in which a row starts on the bytes the last one held (a reconstruction).",
    },
];

pub fn recipes() -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for bits in SIZES {
        for variant in MONTGOMERY {
            let id = format!("avr/opf-{bits}/mul/{}", variant.id);
            recipes.push(Recipe::new(id, variant.name, variant.summary, move |options| {
                variant.build(Function::new(Operation::Mul, bits / 8, Some(opf_modulus(bits, options))))
            }));
        }
        recipes.extend(best::recipes(bits));
    }
    for bits in SIZES {
        for variant in PLAIN {
            let id = format!("avr/plain-{bits}/mul/{}", variant.id);
            recipes.push(Recipe::new(id, variant.name, variant.summary, move |_| {
                variant.build(Function::new(Operation::Product, bits / 8, None))
            }));
        }
    }
    recipes
}

/// u·2^(bits − 16) + 1, with the preset's u unless another is chosen.
pub fn opf_modulus(bits: usize, options: Options) -> BigUint {
    match options.u {
        Some(u) => (BigUint::from(u) << (bits - 16)) + 1u8,
        None => moduli::find(&format!("OPF-{bits}")).expect("each size has a preset").value(),
    }
}

impl Variant {
    pub fn settings(self) -> Vec<Assignment> {
        if self.id == "fips" { vec![Assignment::new("d", 4)] } else { Vec::new() }
    }

    pub fn schedule(self, bits: usize) -> arithmetic::schedule::Schedule {
        let method = methods::find(self.method).expect("the method exists");
        // The schedule does not depend on u, and the preset's is sure to fill the top byte.
        let modulus = method.computes.is_modular().then(|| opf_modulus(bits, Options::default()));
        let shape = Shape::new(method, 8, modulus.as_ref(), bits as u64, &self.settings());
        method.schedule(&shape.expect("the method takes these sizes"))
    }

    fn build(self, function: Function) -> Kernel {
        let modulus = function.modulus.as_ref().map(BigUint::to_bytes_le).unwrap_or_default();
        Kernel::new(&ATMEGA128, function.clone(), lower::lower(&self.schedule(8 * function.bytes), &modulus))
    }
}
