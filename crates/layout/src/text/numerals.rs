use kinedeck_model::Numerals;

/// `number` as a list shows it. What a system cannot write comes out in Arabic digits.
pub fn spell(number: u32, numerals: Numerals) -> String {
    let digits = || number.to_string();
    let nth = |symbols: &str, index: u32| symbols.chars().nth(index as usize).map(String::from).unwrap_or_default();
    // After z come aa, bb and so on.
    let lettered = |alphabet: &str| {
        let count = alphabet.chars().count() as u32;
        nth(alphabet, (number - 1) % count).repeat(((number - 1) / count + 1) as usize)
    };
    match (numerals, number) {
        (Numerals::FullWidthArabic, _) => {
            digits().bytes().map(|digit| nth("０１２３４５６７８９", u32::from(digit - b'0'))).collect()
        }
        (Numerals::Circled, 1..=20) => char::from_u32('①' as u32 + number - 1).map_or_else(digits, String::from),
        (Numerals::LowerLatin, 1..=780) => lettered("abcdefghijklmnopqrstuvwxyz"),
        (Numerals::UpperLatin, _) => spell(number, Numerals::LowerLatin).to_uppercase(),
        (Numerals::LowerRoman, 1..=3999) => roman(number),
        (Numerals::UpperRoman, _) => spell(number, Numerals::LowerRoman).to_uppercase(),
        (Numerals::Chinese, 1..=99) => {
            let digit =
                |value: u32| if value == 0 { String::new() } else { nth("一二三四五六七八九", value - 1) };
            match number / 10 {
                0 => digit(number),
                1 => format!("十{}", digit(number % 10)),
                tens => format!("{}十{}", digit(tens), digit(number % 10)),
            }
        }
        (Numerals::Hebrew, 1..=660) => lettered("אבגדהוזחטיכלמנסעפצקרשת"),
        (Numerals::ArabicLetters, 1..=840) => lettered("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
        _ => digits(),
    }
}

fn roman(mut number: u32) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (value, symbol) in values.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        text += &symbol.repeat((number / value) as usize);
        number %= value;
    }
    text
}
