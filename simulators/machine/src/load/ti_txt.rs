use super::{LoadError, numbered_lines};
use crate::Image;

pub fn read(text: &str) -> Result<Image, LoadError> {
    let mut image = Image::default();
    let mut address = 0u32;
    for (line, content) in numbered_lines(text) {
        let expected = |what: &str, found: &str| {
            let found: String = found.chars().take(20).collect();
            LoadError::Line { line, problem: format!("expected {what} in hex, found \"{found}\"") }
        };
        if content.eq_ignore_ascii_case("q") {
            return Ok(image);
        }
        if let Some(digits) = content.strip_prefix('@') {
            address = u32::from_str_radix(digits, 16).map_err(|_| expected("an address", digits))?;
            continue;
        }
        for digits in content.split_whitespace() {
            let byte = u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
            image.append(address, &[byte.ok_or_else(|| expected("a two-digit byte", digits))?]);
            address = address.wrapping_add(1);
        }
    }
    Err(LoadError::CutShort("the q that ends a TI-TXT file"))
}
