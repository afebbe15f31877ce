//! All that a schedule depends on: sizes, settings and the modulus, checked against the method.

use super::{Computes, Method, final_subtraction, lookahead};
use crate::rhombus::{DotGroup, DotShape, RhombusPanel, Tone};
use crate::schedule::{Array, Builder, Pen, Subtraction};
use crate::settings::{Assignment, Setting, SettingValues, Settings};
use crate::{Refusal, limits, moduli, montgomery, words};
use num_bigint::BigUint;

pub const WORD: Setting = Setting {
    key: "word",
    label: "Word size",
    help: "Bits in a word.",
    values: SettingValues::Number {
        min: *limits::WORD_BITS.start(),
        max: *limits::WORD_BITS.end(),
        default: 8,
    },
};

#[derive(Clone, Debug)]
pub struct Shape {
    pub word_bits: u32,
    /// Words in an operand.
    pub n: usize,
    /// The result is A·B·2^−`r_bits`, so this is 0 outside Montgomery's methods.
    pub r_bits: u64,
    pub settings: Settings,
    modulus: Option<BigUint>,
}

impl Shape {
    /// A plain method is sized by `operand_bits`, or by the modulus if there is a longer one.
    pub fn new(
        method: &Method,
        word_bits: u32,
        modulus: Option<&BigUint>,
        operand_bits: u64,
        settings: &[Assignment],
    ) -> Result<Self, Refusal> {
        WORD.check(&word_bits.to_string())?;
        let settings = Settings::resolve(method.name, method.settings, settings)?;
        if method.id == lookahead::METHOD.id {
            lookahead::Tuning::read(&settings, word_bits).check(word_bits)?;
        }
        let mut bits = modulus.map_or(0, BigUint::bits);
        if method.computes.is_modular() {
            check_modulus(method, modulus, word_bits)?;
        } else {
            bits = bits.max(operand_bits);
        }
        check_length(bits, word_bits)?;
        if method.computes.is_montgomery() && final_subtraction::chosen(&settings).is_none() {
            // Walter's bound: with R > 4M, operands below 2M give a result below 2M.
            bits += 2;
        }
        let n = words::count(bits, word_bits);
        let r_bits = match method.computes {
            Computes::Product | Computes::Square | Computes::Remainder => 0,
            Computes::BitwiseMontgomery => bits,
            Computes::Montgomery | Computes::OpfMontgomery => n as u64 * u64::from(word_bits),
        };
        Ok(Self { word_bits, n, r_bits, settings, modulus: modulus.cloned() })
    }

    pub fn modulus(&self) -> &BigUint {
        self.modulus.as_ref().expect("a modular method's shape has a modulus")
    }

    /// For a modular method: its operands lie below this, and so does its result.
    pub fn bound(&self) -> (BigUint, &'static str) {
        match final_subtraction::chosen(&self.settings) {
            Some(Subtraction::Branching | Subtraction::Masked) => (self.modulus().clone(), "M"),
            Some(Subtraction::Carry) => (words::power_of_two(self.r_bits), "R"),
            None if self.r_bits == 0 => (self.modulus().clone(), "M"),
            None => (self.modulus() * 2u8, "2M"),
        }
    }

    pub(super) fn product_panel(&self) -> RhombusPanel {
        RhombusPanel::square("Multiplication A·B", "A", "B", self.n)
    }

    pub(super) fn reduction_panel(&self) -> RhombusPanel {
        RhombusPanel::square("Reduction Q·M", "Q", "M", self.n)
    }

    pub(super) fn product_pen(&self, s: &mut Builder) -> Pen {
        s.pen(&self.product_panel(), DotGroup::new("A·B: multiply", Tone::Blue, DotShape::Circle))
    }

    pub(super) fn reduction_pen(&self, s: &mut Builder) -> Pen {
        s.pen(&self.reduction_panel(), DotGroup::new("Q·M: reduce", Tone::Orange, DotShape::Diamond))
    }

    /// Puts the one-word M′ into memory.
    pub(super) fn provide_inverse(&self, s: &mut Builder) {
        s.constant(Array::Inverse, &montgomery::negated_inverse(self.modulus(), self.word_bits.into()), 1);
    }
}

fn check_length(bits: u64, word_bits: u32) -> Result<(), Refusal> {
    let n = words::count(bits, word_bits);
    if n <= limits::MAX_WORDS {
        return Ok(());
    }
    let enough = bits.div_ceil(limits::MAX_WORDS as u64).next_power_of_two();
    let message =
        format!("{bits} bits make {n} words of {word_bits} bits; the limit is {} words.", limits::MAX_WORDS);
    Err(Refusal::new("word", message).remedy(format!("Use {enough}-bit words"), "word", enough.to_string()))
}

fn check_modulus(method: &Method, modulus: Option<&BigUint>, word_bits: u32) -> Result<(), Refusal> {
    let name = method.name;
    let refuse = |message: String| Refusal::new("modulus", message);
    let modulus = modulus.ok_or_else(|| refuse(format!("{name} needs a modulus.")))?;
    if modulus.bits() < 2 {
        return Err(refuse(format!("The modulus must be at least 2, not {modulus}.")));
    }
    if method.computes.is_montgomery() && !modulus.bit(0) {
        return Err(refuse(format!(
            "The modulus is even, and {name} needs an odd one: R has no inverse otherwise."
        ))
        .remedy("Use M + 1", "modulus", words::Radix::Hex.literal(&(modulus + 1u8)))
        .remedy("Use Barrett", "method", "barrett"));
    }
    if method.computes != Computes::OpfMontgomery || moduli::opf_words(modulus, word_bits).is_some() {
        return Ok(());
    }
    let u_bits = moduli::OPF_U_BITS.max(word_bits);
    let refusal = refuse(format!(
        "{name} needs a modulus of the shape u·2^k + 1, with u of at most {u_bits} bits and k at least the word \
         size, {word_bits}."
    ));
    let suits = |preset: &&moduli::Preset| {
        preset.family == moduli::OPF
            && preset.value() > *modulus
            && moduli::opf_words(&preset.value(), word_bits).is_some()
    };
    let name = moduli::PRESETS.iter().find(suits).map_or("OPF-256", |preset| preset.name);
    Err(refusal.remedy(format!("Use {name}"), "modulus", name))
}
