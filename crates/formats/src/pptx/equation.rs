//! Office's equations (OMML), translated to MathML.

use crate::xml::{Element, Walk, escape};

/// Of an `m:oMathPara`, which stands on its own line, or an `m:oMath`.
pub fn mathml(element: Element) -> String {
    let (display, body) = match element.name() {
        "oMathPara" if element.all("oMath").count() > 1 => ("block", rows(element.all("oMath"))),
        "oMathPara" => ("block", row(element.child("oMath"))),
        _ => ("inline", row(Some(element))),
    };
    format!(r#"<math xmlns="http://www.w3.org/1998/Math/MathML" display="{display}">{body}</math>"#)
}

/// On one line, as in `(a+b)/2`: for titles, searches and applications that cannot set it.
pub fn plain_text(element: Element) -> String {
    let part = |name| element.child(name).map(plain_text).unwrap_or_default();
    let grouped = |name| {
        let text = part(name);
        if text.chars().all(char::is_alphanumeric) { text } else { format!("({text})") }
    };
    let script = |sign, name| {
        Some(grouped(name)).filter(|text| !text.is_empty()).map(|text| format!("{sign}{text}")).unwrap_or_default()
    };
    let setting = |name, usual| element.elements().next().child(name).text_of("val").unwrap_or(usual);
    let joined = |name, between| element.all(name).map(plain_text).collect::<Vec<_>>().join(between);
    match element.name() {
        "t" => element.text().unwrap_or_default().into(),
        "f" => format!("{}/{}", grouped("num"), grouped("den")),
        "sSub" | "sSup" | "sSubSup" => part("e") + &script('_', "sub") + &script('^', "sup"),
        "limLow" => part("e") + &script('_', "lim") + " ",
        "rad" => format!("{}√{}", part("deg"), grouped("e")),
        "nary" => format!("{}{}{} {}", setting("chr", "∫"), script('_', "sub"), script('^', "sup"), part("e")),
        "d" => [setting("begChr", "("), &joined("e", setting("sepChr", "|")), setting("endChr", ")")].concat(),
        "m" if element.child("mr").is_some() => joined("mr", "; "),
        "mr" | "eqArr" => joined("e", ", "),
        _ => element.elements().map(plain_text).collect(),
    }
}

fn tag(name: &str, attributes: &str, content: &str) -> String {
    let space = if attributes.is_empty() { "" } else { " " };
    format!("<{name}{space}{attributes}>{content}</{name}>")
}

fn token(name: &str, attributes: &str, text: &str) -> String {
    tag(name, attributes, &escape(text))
}

fn row(parent: Option<Element>) -> String {
    tag("mrow", "", &parent.elements().map(node).collect::<String>())
}

/// Equations one under another. An `&` in them marks a place that lines up.
fn rows<'a>(lines: impl Iterator<Item = Element<'a>>) -> String {
    let line = |line: Element| {
        let content: String = line.elements().map(node).collect();
        let is_top_level = |text: &Element| text.parent_element().and_then(|run| run.parent_element()) == Some(line);
        let mut marked =
            line.descendants().filter(|text| text.name() == "t" && text.text().is_some_and(|text| text.contains('&')));
        let cells: Vec<_> =
            if marked.all(|text| is_top_level(&text)) { content.split(ALIGN_MARK).collect() } else { vec![&content] };
        let cell = |(index, content): (usize, &&str)| {
            let align = if cells.len() == 1 { "center" } else { ["right", "left"][index % 2] };
            tag("mtd", &format!(r#"columnalign="{align}""#), &tag("mstyle", r#"displaystyle="true""#, content))
        };
        tag("mtr", "", &cells.iter().enumerate().map(cell).collect::<String>())
    };
    tag("mtable", "", &lines.map(line).collect::<String>())
}

const ALIGN_MARK: &str = r#"<mspace width="0em"/>"#;

fn node(element: Element) -> String {
    let properties = element.elements().find(|child| child.name().ends_with("Pr"));
    let setting = |name| properties.child(name).text_of("val");
    let is_on = |name| properties.child(name).is_some_and(|switch| switch.flag("val") != Some(false));
    let part = |name| row(element.child(name));
    let built = |name, attributes, parts: &[&str]| {
        tag(name, attributes, &parts.iter().map(|name| row(element.child(name))).collect::<String>())
    };
    let marked = |above: bool, attributes: &str, mark: &str| {
        let (name, accent) = if above { ("mover", r#"accent="true""#) } else { ("munder", r#"accentunder="true""#) };
        tag(name, accent, &(part("e") + &token("mo", attributes, mark)))
    };
    match element.name() {
        "r" => run(element),
        "f" => match setting("type") {
            Some("lin" | "skw") => {
                tag("mrow", "", &[part("num"), token("mo", r#"lspace="0" rspace="0""#, "/"), part("den")].concat())
            }
            Some("noBar") => built("mfrac", r#"linethickness="0""#, &["num", "den"]),
            _ => built("mfrac", "", &["num", "den"]),
        },
        "sSub" => built("msub", "", &["e", "sub"]),
        "sSup" => built("msup", "", &["e", "sup"]),
        "sSubSup" => built("msubsup", "", &["e", "sub", "sup"]),
        "sPre" => tag("mmultiscripts", "", &[part("e"), "<mprescripts/>".into(), part("sub"), part("sup")].concat()),
        "rad" if is_on("degHide") || is_empty(element.child("deg")) => built("msqrt", "", &["e"]),
        "rad" => built("mroot", "", &["e", "deg"]),
        "limLow" => built("munder", "", &["e", "lim"]),
        "limUpp" => built("mover", "", &["e", "lim"]),
        "func" => {
            let is_bracketed = element.child("e").elements().next().name() == "d";
            let gap = if is_bracketed { "" } else { r#"<mspace width="0.17em"/>"# };
            tag("mrow", "", &[&part("fName"), gap, &part("e")].concat())
        }
        "acc" => marked(true, r#"stretchy="true""#, spacing_accent(setting("chr").unwrap_or("\u{302}"))),
        "bar" if setting("pos") == Some("top") => marked(true, r#"stretchy="true""#, "\u{203E}"),
        "bar" => marked(false, r#"stretchy="true""#, "_"),
        "groupChr" => marked(setting("pos") == Some("top"), r#"stretchy="true""#, setting("chr").unwrap_or("\u{23DF}")),
        "d" => {
            // Scripts alone do not make brackets grow.
            let grows = element
                .descendants()
                .any(|inner| matches!(inner.name(), "f" | "m" | "nary" | "eqArr" | "rad" | "limLow"));
            let attributes = &format!(r#"stretchy="{grows}" symmetric="true" lspace="0" rspace="0""#);
            let fence = |name, usual| Some(setting(name).unwrap_or(usual)).filter(|mark| !mark.is_empty());
            let [open, between, close] = [("begChr", "("), ("sepChr", "|"), ("endChr", ")")]
                .map(|(name, usual)| fence(name, usual).map(|mark| token("mo", attributes, mark)).unwrap_or_default());
            let inside: Vec<_> = element.all("e").map(|inner| row(Some(inner))).collect();
            tag("mrow", "", &[open, inside.join(&between), close].concat())
        }
        "nary" => {
            let sign = setting("chr").unwrap_or("∫");
            let is_integral = sign.starts_with(|sign| ('∫'..='∳').contains(&sign));
            let is_beside = setting("limLoc").map_or(is_integral, |place| place == "subSup");
            let limit = |name, hide| if is_on(hide) { row(None) } else { part(name) };
            let limits = [token("mo", r#"largeop="true""#, sign), limit("sub", "subHide"), limit("sup", "supHide")];
            tag("mrow", "", &(tag(if is_beside { "msubsup" } else { "munderover" }, "", &limits.concat()) + &part("e")))
        }
        "m" => {
            let cells = |line: Element| line.all("e").map(|cell| tag("mtd", "", &row(Some(cell)))).collect::<String>();
            tag("mtable", "", &element.all("mr").map(|line| tag("mtr", "", &cells(line))).collect::<String>())
        }
        "eqArr" => rows(element.all("e")),
        "phant" if properties.child("show").is_some() && !is_on("show") => built("mphantom", "", &["e"]),
        "box" | "borderBox" | "phant" => part("e"),
        _ => String::new(),
    }
}

fn is_empty(part: Option<Element>) -> bool {
    part.elements().all(|child| child.name().ends_with("Pr"))
}

/// OMML names an accent by its combining form, and MathML by the one that stands alone.
const ACCENTS: [(&str, &str); 10] = [
    ("\u{300}", "`"),
    ("\u{301}", "´"),
    ("\u{302}", "ˆ"),
    ("\u{303}", "˜"),
    ("\u{304}", "\u{203E}"),
    ("\u{305}", "\u{203E}"),
    ("\u{306}", "˘"),
    ("\u{307}", "˙"),
    ("\u{308}", "¨"),
    ("\u{30C}", "ˇ"),
];

fn spacing_accent(mark: &str) -> &str {
    ACCENTS.iter().find(|(combining, _)| *combining == mark).map_or(mark, |(_, spacing)| spacing)
}

pub fn combining_accent(mark: &str) -> &str {
    let mark = [("^", "ˆ"), ("~", "˜")].into_iter().find(|(typed, _)| *typed == mark).map_or(mark, |(_, own)| own);
    ACCENTS.iter().find(|(_, spacing)| *spacing == mark).map_or(mark, |(combining, _)| combining)
}

/// Whether it is set smaller than the equation's own size. Signs there have no space around them.
fn is_script(run: Element) -> bool {
    let count = |names: &[&str]| run.ancestors().filter(|outer| names.contains(&outer.name())).count();
    count(&["sub", "sup", "lim", "deg"]) > 0 || count(&["f"]) > count(&["oMathPara"])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Digit,
    Letter,
    Space,
    Sign,
}

fn run(element: Element) -> String {
    let setting = |name| element.all("rPr").find_map(|properties| properties.child(name));
    let text: Vec<char> = plain_text(element).chars().collect();
    if setting("nor").is_some_and(|switch| switch.flag("val") != Some(false)) {
        return token("mtext", "", &String::from_iter(text).replace(' ', "\u{A0}"));
    }
    let variant = match (setting("scr").text_of("val"), setting("sty").text_of("val")) {
        (Some(script @ ("script" | "fraktur" | "double-struck" | "sans-serif" | "monospace")), _) => script,
        (_, Some("p")) => "normal",
        (_, Some("b")) => "bold",
        (_, Some("bi")) => "bold-italic",
        _ => "italic",
    };
    let class = |index: usize| match text[index] {
        '0'..='9' => Class::Digit,
        '.' if text.get(index + 1).is_some_and(char::is_ascii_digit) => Class::Digit,
        '∞' | '∂' | '∇' | '∅' | '…' | '⋯' | '%' => Class::Letter,
        letter if letter.is_alphanumeric() => Class::Letter,
        blank if blank.is_whitespace() => Class::Space,
        _ => Class::Sign,
    };
    let classed: Vec<_> = (0..text.len()).map(|index| (class(index), text[index])).collect();
    let piece = |piece: &[(Class, char)]| {
        let text: String = piece.iter().map(|(_, character)| character).collect();
        match (piece[0].0, text.as_str()) {
            (Class::Digit, _) => {
                token("mn", if variant.starts_with("bold") { r#"mathvariant="bold""# } else { "" }, &text)
            }
            (Class::Letter, _) => token("mi", &format!(r#"mathvariant="{variant}""#), &text),
            (Class::Space, _) => r#"<mspace width="0.22em"/>"#.repeat(piece.len()),
            (Class::Sign, "&") => ALIGN_MARK.into(),
            (Class::Sign, sign) => {
                let is_tight = matches!(sign, "/" | "|" | "." | "_") || is_script(element);
                let attributes =
                    if is_tight { r#"stretchy="false" lspace="0" rspace="0""# } else { r#"stretchy="false""# };
                token("mo", attributes, if sign == "-" { "−" } else { sign })
            }
        }
    };
    classed.chunk_by(|a, b| a.0 == b.0 && a.0 != Class::Sign).map(piece).collect()
}
