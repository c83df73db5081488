//! Office spells a character that XML forbids as `_x0007_`, and a `_` that could be misread as `_x005F_`.

use crate::write::is_forbidden;

pub fn encode(text: &str) -> String {
    let mut encoded = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        if is_forbidden(letter) || (letter == '_' && code(&text[at + 1..]).is_some()) {
            encoded.push_str(&format!("_x{:04X}_", u32::from(letter)));
        } else {
            encoded.push(letter);
        }
    }
    encoded
}

pub fn decode(mut text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('_') {
        let letter = code(after).filter(|_| after[5..].starts_with('_'));
        decoded.push_str(before);
        decoded.push(letter.unwrap_or('_'));
        text = if letter.is_some() { &after[6..] } else { after };
    }
    decoded + text
}

/// Of text that starts as `x0007` does.
fn code(text: &str) -> Option<char> {
    let digits = text.strip_prefix('x')?.get(..4)?;
    char::from_u32(digits.chars().try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?)
}
