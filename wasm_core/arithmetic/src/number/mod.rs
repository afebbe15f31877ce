//! Reads numbers as people bring them: typed, pasted from OpenSSL or a standard, or copied from a
//! paper. Where two readings are plausible it asks.

mod expression;
mod literal;

use crate::{Refusal, limits, moduli};
use num_bigint::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub value: BigUint,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Decimal,
    Hex,
    Binary,
    Expression,
    Preset(&'static str),
}

impl Reading {
    /// How the text was understood, to be shown under its field.
    pub fn describe(&self) -> String {
        let notation = match self.notation {
            Notation::Decimal => "decimal",
            Notation::Hex => "hex",
            Notation::Binary => "binary",
            Notation::Expression => "an expression",
            Notation::Preset(name) => name,
        };
        let bits = self.value.bits();
        format!("Read as {notation}, {bits} bit{}", if bits == 1 { "" } else { "s" })
    }
}

/// `field` names the input in a refusal.
pub fn parse(field: &str, text: &str) -> Result<Reading, Refusal> {
    parse_operand(field, text, None)
}

/// Like [`parse`], but an expression may call the modulus `M` or `p`, as in `M − 1`.
pub fn parse_operand(field: &str, text: &str, modulus: Option<&BigUint>) -> Result<Reading, Refusal> {
    if text.len() > limits::MAX_TEXT_BYTES {
        let message = format!("This is far too long: a number may have at most {} bits.", limits::MAX_BITS);
        return Err(Refusal::new(field, message));
    }
    let text = tidy(text);
    if text.is_empty() {
        return Err(Refusal::new(field, "Enter a number, such as 109, 0x6D or 2^255 − 19."));
    }
    match moduli::find(&text) {
        Some(preset) => Ok(Reading { value: preset.value(), notation: Notation::Preset(preset.name) }),
        None => expression::evaluate(field, &text, modulus),
    }
}

/// Drops what comes along with a paste, and leaves one spelling of each operator.
fn tidy(text: &str) -> String {
    let visible =
        text.replace(['\u{feff}', '\u{200b}', '\u{ad}'], "").replace("\\\r\n", "").replace("\\\n", "");
    let mut text = visible.trim().trim_end_matches([';', ',', '.']).trim_matches(['"', '\'', '`']);
    if let Some(formula) = text.strip_prefix('$').and_then(|rest| rest.strip_suffix('$')) {
        text = formula;
    }
    if let Some((name, value)) = text.split_once('=')
        && name.trim_start().starts_with(char::is_alphabetic)
    {
        text = value;
    }
    let mut text = text.replace("**", "^").replace(['−', '–', '—', '‐', '‑'], "-");
    for times in ["\\cdot", "\\times", " x ", "·", "×", "⋅", "∙", "∗"] {
        text = text.replace(times, "*");
    }
    text.trim().into()
}
