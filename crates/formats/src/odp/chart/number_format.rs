//! Data styles, as the codes that spreadsheets write them in.

use crate::xml::{Element, Walk};

/// Of a `number:number-style` or one of its kin.
pub fn code(style: Element) -> String {
    let part = |part: Element| {
        let count = |attribute| part.value::<usize>(attribute).map(|count| count.min(20));
        let either =
            |short: &str, long: &str| if part.text_of("style") == Some("long") { long } else { short }.to_owned();
        let decimals = |places: usize| if places == 0 { String::new() } else { format!(".{}", "0".repeat(places)) };
        match part.name() {
            "number" => {
                let is_grouped = part.flag("grouping") == Some(true);
                match count("decimal-places") {
                    None if !is_grouped && style.elements().count() == 1 => "General".into(),
                    places => format!("{}{}", if is_grouped { "#,##0" } else { "0" }, decimals(places.unwrap_or(0))),
                }
            }
            "scientific-number" => format!("0{}E+00", decimals(count("decimal-places").unwrap_or(2))),
            "fraction" => "# ?/?".into(),
            "year" => either("yy", "yyyy"),
            "month" if part.flag("textual") == Some(true) => either("mmm", "mmmm"),
            "month" | "minutes" => either("m", "mm"),
            "day" => either("d", "dd"),
            "day-of-week" => either("ddd", "dddd"),
            "hours" => either("h", "hh"),
            "seconds" => either("s", "ss"),
            "am-pm" => "AM/PM".into(),
            "text" | "currency-symbol" => {
                let is_sign = |character| character == '%' && style.name() == "percentage-style";
                let literal = |character| if is_sign(character) { "%".into() } else { format!("\\{character}") };
                part.text().unwrap_or_default().chars().map(literal).collect()
            }
            _ => String::new(),
        }
    };
    // A style that maps others is the one for negative numbers, and has the sign written in.
    let code: String = style.elements().map(part).collect();
    if style.child("map").is_some() { code.replacen("\\-", "", 1) } else { code }
}
