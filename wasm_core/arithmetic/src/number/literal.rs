//! One run of digits, with its prefix, suffix and separators.

use super::Notation;
use num_bigint::BigUint;

pub(super) struct Misread {
    pub message: String,
    /// Labelled spellings that would each read one way only.
    pub spellings: Vec<(&'static str, String)>,
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '_' | ':' | ',' | '\'')
}

pub(super) fn read(text: &str) -> Result<(BigUint, Notation), Misread> {
    let lower = text.to_ascii_lowercase();
    let groups: Vec<&str> = lower.split(is_separator).filter(|group| !group.is_empty()).collect();
    let joined = groups.concat();
    let body = joined.strip_suffix(['n', 'l']).unwrap_or(&joined);
    let shown = abridge(text);

    let thousands = groups.iter().skip(1).all(|group| group.len() == 3) && is_decimal(body);
    if text.contains(',') && !(thousands && groups[0].len() <= 3) {
        return Err(plain(format!(
            "\"{shown}\" has a comma that does not mark thousands. Use one whole number."
        )));
    }
    if let Some(digits) = body.strip_prefix("0x").or(body.strip_prefix('$')).or(body.strip_suffix('h')) {
        return convert(digits, Notation::Hex, &shown);
    }
    if let Some(doubt) = doubt(body, &groups, text.contains(':'), text.contains(char::is_whitespace), &shown)
    {
        return Err(doubt);
    }
    match body.strip_prefix("0b") {
        Some(digits) if is_binary(digits) => convert(digits, Notation::Binary, &shown),
        _ if is_decimal(body) => convert(body, Notation::Decimal, &shown),
        _ => convert(body, Notation::Hex, &shown),
    }
}

/// The question to ask, if `body` could be hex but could as well be something else.
fn doubt(body: &str, groups: &[&str], colons: bool, spaces: bool, shown: &str) -> Option<Misread> {
    let as_hex = ("Read as hex", format!("0x{}", body.to_ascii_uppercase()));
    let ask = |other: &str, label, spelling| Misread {
        message: format!("\"{shown}\" could be hex or {other}. Say which: start hex with 0x."),
        spellings: vec![as_hex.clone(), (label, spelling)],
    };
    // Standards and OpenSSL print hex in groups of whole bytes; decimals come in threes or fives.
    let byte_groups =
        groups.len() > 1 && groups[1..].iter().all(|group| matches!(group.len(), 2 | 4 | 8 | 16));
    if is_decimal(body) && byte_groups && (colons || spaces) {
        return Some(ask("decimal", "Read as decimal", body.into()));
    }
    if let Some(digits) = body.strip_prefix("0b") {
        if is_binary(digits) && colons && groups[0] == "0b" {
            return Some(ask("binary", "Read as binary", body.into()));
        }
        if !is_binary(digits) && !colons && digits.bytes().all(|digit| digit.is_ascii_digit()) {
            let message = format!("\"{shown}\" starts like binary, whose digits are 0 and 1 only.");
            return Some(Misread { message, spellings: vec![as_hex] });
        }
    }
    if let Some(digits) =
        body.strip_suffix('b').filter(|digits| is_binary(digits) && digits.len() > 2 && !colons)
    {
        return Some(ask("binary", "Read as binary", format!("0b{digits}")));
    }
    let (mantissa, exponent) = body.split_once('e').filter(|_| groups.len() == 1)?;
    let scientific = mantissa.len() == 1 && mantissa != "0" && is_decimal(mantissa) && is_decimal(exponent);
    (scientific && exponent.len() <= 2)
        .then(|| ask("a power of ten", "Read as a power of ten", format!("({mantissa}·10^{exponent})")))
}

fn convert(digits: &str, notation: Notation, shown: &str) -> Result<(BigUint, Notation), Misread> {
    let radix = match notation {
        Notation::Hex => 16,
        Notation::Binary => 2,
        _ => 10,
    };
    match BigUint::parse_bytes(digits.as_bytes(), radix) {
        Some(value) => Ok((value, notation)),
        None => Err(plain(match digits.chars().find(|digit| !digit.is_digit(radix)) {
            Some(stray) => {
                format!("\"{shown}\" is neither a number nor a known name: \"{stray}\" is not a digit.")
            }
            None => format!("\"{shown}\" has no digits."),
        })),
    }
}

fn is_decimal(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
}

fn is_binary(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

fn plain(message: String) -> Misread {
    Misread { message, spellings: Vec::new() }
}

pub(super) fn abridge(text: &str) -> String {
    let line = text.replace(['\r', '\n'], " ");
    if line.chars().count() <= 24 { line } else { line.chars().take(20).chain(['…']).collect() }
}
