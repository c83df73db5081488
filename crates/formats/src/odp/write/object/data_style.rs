//! A spreadsheet's number format as a data style. Only its form for positive numbers is kept.

use super::chart::New;
use crate::write::Xml;

enum Piece {
    Literal(String),
    /// Digits' places with their separators, or one letter of a date repeated.
    Code(String),
}

fn pieces(code: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), code.chars().peekable());
    while let Some(first) = rest.next() {
        let mut until = |end| rest.by_ref().take_while(|character| *character != end).collect::<String>();
        pieces.push(match first.to_ascii_lowercase() {
            ';' => break,
            '"' => Piece::Literal(until('"')),
            // Of what stands in brackets, only a currency shows.
            '[' => Piece::Literal(
                until(']').strip_prefix('$').and_then(|own| own.split('-').next()).unwrap_or_default().into(),
            ),
            '\\' => Piece::Literal(rest.next().into_iter().collect()),
            '_' | '*' => {
                rest.next();
                continue;
            }
            letter @ ('0' | '#' | '?' | 'y' | 'm' | 'd' | 'h' | 's') => {
                let continues = |next: &char| {
                    if letter.is_alphabetic() { next.eq_ignore_ascii_case(&letter) } else { "0#?,.E+".contains(*next) }
                };
                Piece::Code(std::iter::once(letter).chain(std::iter::from_fn(|| rest.next_if(continues))).collect())
            }
            _ => Piece::Literal(first.into()),
        });
    }
    pieces
}

pub fn of_code(code: &str) -> New {
    if code.is_empty() || code.to_lowercase().contains("general") {
        return Xml::new("number:number-style")
            .with_child(Xml::new("number:number").with("number:min-integer-digits", 1));
    }
    let pieces = pieces(code);
    let has =
        |letters: &[char]| pieces.iter().any(|piece| matches!(piece, Piece::Code(code) if code.starts_with(letters)));
    let kind = match (has(&['y', 'm', 'd', 'h', 's']), code.contains('%')) {
        (true, _) => "date",
        (_, true) => "percentage",
        _ => "number",
    };
    let (mut style, mut text) = (Xml::new(&format!("number:{kind}-style")), String::new());
    let (mut follows_hours, mut has_number) = (false, kind == "date");
    let flush = |style: &mut New, text: &mut String| {
        if !text.is_empty() {
            style.push(Xml::new("number:text").with_text(&std::mem::take(text)));
        }
    };
    for piece in &pieces {
        let code = match piece {
            Piece::Code(code) => code,
            Piece::Literal(literal) => {
                text.push_str(literal);
                continue;
            }
        };
        let part = |name: &str, long_from| {
            Xml::new(&format!("number:{name}"))
                .with_optional("number:style", (code.len() >= long_from).then_some("long"))
        };
        let element = match (code.as_bytes()[0], code.len()) {
            (b'y', _) => part("year", 3),
            (b'm', ..3) if follows_hours => part("minutes", 2),
            (b'm', ..3) => part("month", 2),
            (b'm', _) => part("month", 4).with("number:textual", true),
            (b'd', ..3) => part("day", 2),
            (b'd', _) => part("day-of-week", 4),
            (b'h', _) => part("hours", 2),
            (b's', _) => part("seconds", 2),
            _ if std::mem::replace(&mut has_number, true) => continue,
            _ => number(code, kind == "number"),
        };
        follows_hours = code.starts_with('h');
        flush(&mut style, &mut text);
        style.push(element);
    }
    flush(&mut style, &mut text);
    style
}

fn number(code: &str, may_be_scientific: bool) -> New {
    let (digits, exponent) = code.split_once('E').map_or((code, false), |(digits, _)| (digits, may_be_scientific));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let xml = Xml::new(if exponent { "number:scientific-number" } else { "number:number" });
    xml.with("number:decimal-places", fraction.trim_end_matches(',').len())
        .with("number:min-integer-digits", whole.matches('0').count())
        .with_optional("number:grouping", whole.trim_end_matches(',').contains(',').then_some(true))
}
