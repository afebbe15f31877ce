//! Small pieces of the sentences that explain a clock cycle.

pub fn subscript(index: usize) -> String {
    const DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
    index.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Joins clauses with semicolons, and adds the capital and the full stop.
pub fn sentence(clauses: &[String]) -> String {
    let mut text = clauses.join("; ") + ".";
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
