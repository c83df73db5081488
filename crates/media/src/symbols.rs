//! The Unicode characters that the codes of symbol fonts stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Symbol,
    Wingdings,
    Wingdings2,
    Wingdings3,
    Webdings,
    OpenSymbol,
    Dingbats,
    /// The further signs of Microsoft's old equation editor.
    MtExtra,
}

/// Codes 0x20 to 0x7E, then 0xA0 to 0xFE.
const SYMBOL: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼\
    €ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

/// Codes 0x20 to 0xFF, sixteen to a line, with the nearest character that common fonts have.
const WINGDINGS: &str = " ✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭\
    📁📂📄📄📄🗄⌛⌨🖱🖲💻🖴💾💾✇✍\
    ✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐\
    ⚑✈☼💧❄✝✞✝✠✡☪☯ॐ☸♈♉\
    ♊♋♌♍♎♏♐♑♒♓&&●❍■□\
    □❑❒⬧⧫◆❖⬥⌧⌂⌘❀✿❝❞ \
    ⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹\
    ❺❻❼❽❾❿❧❧❧❧❧❧❧❧·•\
    ▪○○○◉◎❍▪◻✦✦★✶✴✹✵\
    ⊞⌖⟡⌑◇✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘\
    🕙🕚🕛↲↳↰↱⬑⬏⬐⬎❦❦❦❦❦\
    ❦❦❦❦❦⌫⌦◀➢▲▼⮈➲⮉⮋←\
    →↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦\
    ⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑⊞";

/// Codes, and what each shows.
const MT_EXTRA: [&str; 2] = ["$%&:;<=>?@CDIKLMNOQUabcfghlmoprsuv¡¢£¤¥", "ˆ˜˙∼≃⊲≪⊳≫≜∐ƛ∩…⋯⋮⋰⋱∵∪↦↕⇕≻·ℏℓ∓∘≺→←¯⇀ℝℤℂℚℕ"];

impl Encoding {
    /// `name` is in lower case.
    pub fn of_family(name: &str) -> Option<Self> {
        Some(match name {
            "symbol" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 2" => Self::Wingdings2,
            "wingdings 3" => Self::Wingdings3,
            "webdings" => Self::Webdings,
            "dingbats" | "zapf dingbats" | "zapfdingbats" | "itc zapf dingbats" | "monotype sorts" => Self::Dingbats,
            "mt extra" => Self::MtExtra,
            "opensymbol" | "starsymbol" | "starbats" => Self::OpenSymbol,
            _ if name.starts_with("wingdings") || name.starts_with("noto sans symbols") => Self::Wingdings,
            _ => return None,
        })
    }

    /// A code is written either as itself or as a private-use character from U+F000. Others stay as they are.
    /// `None` for a code whose picture is not known.
    pub fn translate(self, character: char) -> Option<char> {
        let code = match (self, character as u32) {
            (Self::OpenSymbol, 0xE000..=0xE8FF) => return open_symbol(character),
            (Self::OpenSymbol, 0xF020..=0xF0FF) => return Self::Wingdings.translate(character),
            (Self::OpenSymbol, _) => return Some(character),
            (_, code @ (0x20..=0xFF | 0xF020..=0xF0FF)) => code as usize & 0xFF,
            _ => return Some(character),
        };
        match (self, code) {
            (_, 0x20) => Some(' '),
            (Self::Symbol, 0x21..=0x7E) => SYMBOL.chars().nth(code - 0x20),
            (Self::Symbol, 0xA0..) => SYMBOL.chars().nth(code - 0xA0 + 95),
            (Self::Wingdings, _) => WINGDINGS.chars().nth(code - 0x20),
            (Self::Dingbats, _) => dingbat(code as u8),
            (Self::MtExtra, _) => {
                MT_EXTRA[0].chars().position(|own| own as usize == code).and_then(|at| MT_EXTRA[1].chars().nth(at))
            }
            (Self::Wingdings2, 0x4F) => Some('✗'),
            (Self::Wingdings2, 0x50) | (Self::Webdings, 0x61) => Some('✓'),
            (Self::Wingdings2, 0x52) => Some('☑'),
            (Self::Wingdings2, 0x51 | 0x53 | 0x54) => Some('☒'),
            (Self::Wingdings2, 0x69..=0x73) => "⓪①②③④⑤⑥⑦⑧⑨⑩".chars().nth(code - 0x69),
            (Self::Wingdings2, 0x74..=0x7E) => "⓿❶❷❸❹❺❻❼❽❾❿".chars().nth(code - 0x74),
            (Self::Wingdings2, 0x95..=0xAE) => "·••●○○○○◉◎·▪■■□□□□▣▣▣▣⬩⬥◆◇".chars().nth(code - 0x95),
            (Self::Wingdings2, 0xE8..=0xEB) => Some('★'),
            (Self::Wingdings3, 0x21..=0x28) => "←→↑↓↖↗↙↘".chars().nth(code - 0x21),
            (Self::Wingdings3, 0x66..=0x69) => "←→↑↓".chars().nth(code - 0x66),
            (Self::Wingdings3, 0x70..=0x77) => "▲▼△▽◄►◁▷".chars().nth(code - 0x70),
            (Self::Wingdings3, 0x7C..=0x86) => "◂▸▴ ▾▲▼◄►◄►".chars().nth(code - 0x7C),
            (Self::Wingdings3, 0xB4) => Some('➔'),
            (Self::Webdings, 0x33..=0x36) => "◂▸▴▾".chars().nth(code - 0x33),
            (Self::Webdings, 0x3C | 0x67) => Some('■'),
            (Self::Webdings, 0x3D | 0x6E) => Some('●'),
            (Self::Webdings, 0x63) => Some('□'),
            (Self::Webdings, 0x72) => Some('✗'),
            _ => None,
        }
    }
}

/// Unicode's block of dingbats is in this font's order, less the signs that it has elsewhere.
fn dingbat(code: u8) -> Option<char> {
    match (b"%*+Hlnstuw".iter().position(|own| *own == code), code) {
        (Some(index), _) => "☎☛☞★●■▲▼◆◗".chars().nth(index),
        (_, 0xA8..=0xB5) => "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩".chars().nth(usize::from(code - 0xA8)),
        (_, 0xD5..=0xD7) => "→↔↕".chars().nth(usize::from(code - 0xD5)),
        (_, 0x21..=0x7E) => char::from_u32(0x26E0 + u32::from(code)),
        (_, 0xA1..=0xFE) => char::from_u32(0x26C0 + u32::from(code)),
        _ => None,
    }
}

/// The private-use characters that Impress offers as bullets.
fn open_symbol(character: char) -> Option<char> {
    match character {
        '\u{E00A}' => Some('■'),
        '\u{E00C}' => Some('◆'),
        _ => None,
    }
}

/// A built-in character that looks like `character`, for when no font has it.
pub fn look_alike(character: char) -> Option<char> {
    Some(match character {
        '✔' | '🗸' => '✓',
        '✘' | '✕' | '✖' => '✗',
        '▶' | '▸' | '‣' | '▷' | '⯈' => '►',
        '◀' | '◂' | '◁' => '◄',
        '➤' | '➣' | '⮚' => '➢',
        '➜' | '➡' | '➙' | '➞' | '➝' => '➔',
        '⇒' | '⟹' => '⇨',
        '⬅' | '⇦' | '⇐' => '←',
        '⬆' | '⇧' => '↑',
        '⬇' | '⇩' => '↓',
        '⚫' | '⬤' | '◉' => '●',
        '◼' | '◾' | '⬛' => '■',
        '⁃' => '-',
        '⦁' | '∙' | '⋅' => '•',
        _ => return None,
    })
}
