//! Sums, products, powers and shifts of literals, by recursive descent.

use super::{Notation, Reading, literal};
use crate::Refusal;
use crate::limits::{MAX_BITS, MAX_NESTING};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(super) fn evaluate(field: &str, text: &str, modulus: Option<&BigUint>) -> Result<Reading, Refusal> {
    let mut parser = Parser { field, text, rest: text, modulus, depth: 0, notation: Notation::Expression };
    let value = parser.shift()?;
    if !parser.rest.trim().is_empty() {
        return Err(parser.unexpected());
    }
    let value = value.to_biguint().ok_or_else(|| parser.refuse("This is negative. Use zero or more."))?;
    Ok(Reading { value, notation: parser.notation })
}

struct Parser<'a> {
    field: &'a str,
    text: &'a str,
    rest: &'a str,
    modulus: Option<&'a BigUint>,
    depth: usize,
    notation: Notation,
}

type Parsed = Result<BigInt, Refusal>;

impl Parser<'_> {
    fn shift(&mut self) -> Parsed {
        let mut value = self.sum()?;
        while self.eat("<<") {
            let distance = self.sum()?;
            value = self.bounded(value * self.raise(2.into(), &distance)?)?;
        }
        Ok(value)
    }

    fn sum(&mut self) -> Parsed {
        let mut value = if self.eat("-") {
            -self.product()?
        } else {
            self.eat("+");
            self.product()?
        };
        loop {
            if self.eat("+") {
                value += self.product()?;
            } else if self.eat("-") {
                value -= self.product()?;
            } else {
                return Ok(value);
            }
            value = self.bounded(value)?;
        }
    }

    fn product(&mut self) -> Parsed {
        let mut value = self.power(true)?;
        while self.eat("*") {
            value *= self.power(true)?;
            value = self.bounded(value)?;
        }
        Ok(value)
    }

    /// An exponent is not `grouped`, or a lost sign would turn `2^25 19` into 2^2519.
    fn power(&mut self, grouped: bool) -> Parsed {
        let base = self.atom(grouped)?;
        if self.eat("^") {
            let exponent = self.nested(|parser| parser.power(false))?;
            return self.raise(base, &exponent);
        }
        let after = self.rest.trim_start_matches(SUPERSCRIPTS);
        let raised = &self.rest[..self.rest.len() - after.len()];
        if raised.is_empty() {
            return Ok(base);
        }
        self.rest = after;
        let digits =
            raised.chars().filter_map(|raised| SUPERSCRIPTS.iter().position(|&digit| digit == raised));
        let exponent = digits.fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add(digit as u64));
        self.raise(base, &exponent.into())
    }

    fn atom(&mut self, grouped: bool) -> Parsed {
        for (open, close) in [("(", ")"), ("{", "}"), ("[", "]")] {
            if self.eat(open) {
                let value = self.nested(Self::shift)?;
                return match self.eat(close) {
                    true => Ok(value),
                    false if self.rest.is_empty() => {
                        Err(self.refuse(format!("A \"{open}\" is never closed.")))
                    }
                    false => Err(self.unexpected()),
                };
            }
        }
        let start = self.text.len() - self.rest.len();
        let belongs =
            |c: char| c.is_ascii_alphanumeric() || c == '$' || (grouped && literal::is_separator(c));
        let token = self.rest[..self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len())].trim_end();
        if token.chars().all(literal::is_separator) {
            return Err(self.unexpected());
        }
        self.rest = &self.rest[token.len()..];
        if let (Some(modulus), "M" | "m" | "P" | "p") = (self.modulus, token) {
            return Ok(modulus.clone().into());
        }
        let (value, notation) = literal::read(token).map_err(|misread| {
            misread.spellings.into_iter().fold(self.refuse(misread.message), |refusal, (label, spelling)| {
                refusal.remedy(label, self.field, format!("{}{spelling}{}", &self.text[..start], self.rest))
            })
        })?;
        if token.len() == self.text.len() {
            self.notation = notation;
        }
        self.bounded(value.into())
    }

    fn raise(&self, base: BigInt, exponent: &BigInt) -> Parsed {
        if exponent.is_negative() {
            return Err(self.refuse("An exponent is negative, so this is not a whole number."));
        }
        // The lower bound on the size spares us computing a power that is far too large.
        let fits = |exponent: &u32| base.bits().saturating_sub(1) * u64::from(*exponent) < MAX_BITS;
        let exponent = exponent.to_u32().filter(fits).ok_or_else(|| self.too_large())?;
        self.bounded(base.pow(exponent))
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_NESTING {
            return Err(self.refuse(format!("Brackets and powers may nest at most {MAX_NESTING} deep.")));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn bounded(&self, value: BigInt) -> Parsed {
        if value.bits() <= MAX_BITS { Ok(value) } else { Err(self.too_large()) }
    }

    fn too_large(&self) -> Refusal {
        self.refuse(format!(
            "A number, and each value inside an expression, may have at most {MAX_BITS} bits."
        ))
    }

    fn unexpected(&self) -> Refusal {
        let rest = self.rest.trim();
        self.refuse(match rest.chars().next() {
            None => "This ends where a number should follow.".into(),
            Some('.') => "This has a decimal point. Use a whole number, without dots.".into(),
            Some(_) => format!(
                "Cannot read on from \"{}\". Use whole numbers with + − · ^ ( ).",
                literal::abridge(rest)
            ),
        })
    }

    fn refuse(&self, message: impl Into<String>) -> Refusal {
        Refusal::new(self.field, message)
    }
}
