//! The numbers around a run: its constants, the way into and out of the domain, and the check.

use crate::methods::Computes;
use crate::montgomery::negated_inverse;
use crate::problem::Problem;
use crate::words::{Radix, power_of_two};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Fact {
    pub stage: FactStage,
    pub label: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FactStage {
    Constants,
    Entry,
    Product,
    Exit,
}

/// The result beside the same product from big-integer arithmetic, which shares no code with it.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Verdict {
    pub formula: &'static str,
    pub expected: String,
    pub agrees: bool,
}

pub(super) fn list(
    problem: &Problem,
    unreduced: Option<&BigUint>,
    result: &BigUint,
    radix: Radix,
) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut note = |stage, label: &str, value: &BigUint| {
        facts.push(Fact { stage, label: label.into(), value: radix.literal(value) });
    };
    if let Some(domain) = &problem.domain {
        let (base, bits) = match problem.method.computes {
            Computes::BitwiseMontgomery => ("R", domain.r_bits),
            _ => ("W", problem.shape.word_bits.into()),
        };
        note(FactStage::Constants, &format!("R = 2^{}", domain.r_bits), &power_of_two(domain.r_bits));
        note(FactStage::Constants, "R² mod M", &domain.r_squared);
        note(FactStage::Constants, &format!("M′ = −M⁻¹ mod {base}"), &negated_inverse(&domain.modulus, bits));
    }
    if problem.converted {
        note(FactStage::Entry, "A·R mod M", &problem.operands[0]);
        note(FactStage::Entry, "B·R mod M", &problem.operands[1]);
    }
    if let Some(unreduced) = unreduced {
        note(FactStage::Product, "Before subtracting", unreduced);
    }
    note(
        FactStage::Product,
        if problem.method.computes.is_modular() { "Result Z" } else { "Result C" },
        result,
    );
    if let Some(domain) = problem.domain.as_ref().filter(|_| problem.converted) {
        note(FactStage::Exit, "Z·R⁻¹ mod M", &domain.leave(result));
    }
    facts
}

pub(super) fn verdict(problem: &Problem, result: &BigUint, radix: Radix) -> Verdict {
    let product = &problem.given[0] * &problem.given[1];
    let (formula, expected, found) = match (&problem.domain, problem.method.computes) {
        (Some(domain), _) if problem.converted => {
            ("A·B mod M", product % &domain.modulus, domain.leave(result))
        }
        (Some(domain), _) => {
            let modulus = &domain.modulus;
            let inverse = power_of_two(domain.r_bits).modinv(modulus).expect("the modulus is odd");
            ("A·B·R⁻¹ mod M", product * inverse % modulus, result % modulus)
        }
        (None, Computes::Remainder) => ("A·B mod M", product % problem.shape.modulus(), result.clone()),
        (None, Computes::Square) => ("A²", product, result.clone()),
        (None, _) => ("A·B", product, result.clone()),
    };
    Verdict { formula, expected: radix.literal(&expected), agrees: found == expected }
}
