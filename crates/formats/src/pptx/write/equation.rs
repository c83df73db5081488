//! MathML, translated to Office's equations (OMML).

use kinedeck_model::resolve::math::Formula;
use kinedeck_model::{
    Align, Anchor, Autofit, Color, Content, Emu, Equation, Fill, Font, Paragraph, Run, Shape, Sides, TextSize,
};

use super::drawing::{New, around};
use crate::write::Xml;
use crate::xml::{Element, Walk};

/// Signs that take limits, and after them the term that they apply to.
const OPERATORS: &str = "∑∏∐∫∬∭∮∯∰⋀⋁⋂⋃";

/// PowerPoint has equations only in text, so one that stands alone becomes a text box of the same size.
pub fn text_box(shape: &Shape, equation: &Equation) -> Option<Shape> {
    let (formula, bounds) = (Formula::new(&equation.mathml)?, shape.placement.bounds);
    let document = roxmltree::Document::parse(&equation.mathml).ok()?;
    let text = document.descendants().filter(|node| is_token(*node)).filter_map(|token| token.text()).collect();
    let mut run = Run { text, equation: Some(equation.mathml.clone()), ..Run::default() };
    run.style.fill = Some(Fill::Solid(Color::rgb([0; 3])));
    run.style.latin.font = Some(Font::Family("Cambria Math".into()));
    run.style.latin.size = Some(TextSize::Points(formula.size_within(bounds.width.points(), bounds.height.points())));
    let mut line = Paragraph { runs: vec![run], ..Paragraph::default() };
    line.style.align = Some(Align::Center);
    let mut shape = Shape { content: Content::Plain, text: vec![line], placeholder: None, ..shape.clone() };
    let (text_box, none) = (&mut shape.style.text_box, Some(Emu(0)));
    text_box.insets = Sides { left: none, top: none, right: none, bottom: none };
    (text_box.wrap, text_box.autofit) = (Some(false), Some(Autofit::None));
    (text_box.vertical_anchor, text_box.horizontal_anchor) = (Some(Anchor::Middle), Some(Anchor::Middle));
    Some(shape)
}

/// What stands for an equation in a paragraph. `properties` is its `a:rPr`, and `fallback` its run as plain text.
pub fn alternatives(mathml: &str, properties: &New, fallback: New) -> Option<New> {
    Formula::new(mathml)?;
    let document = roxmltree::Document::parse(mathml).ok()?;
    let root = document.root_element();
    let mut equation = Xml::new("m:oMath").with_children(Translator { properties }.row(root.elements().collect()));
    if root.text_of("display") == Some("block") {
        equation = around("m:oMathPara", equation);
    }
    let choice = around("mc:Choice", around("a14:m", equation)).with("Requires", "a14").declaring("a14");
    Some(Xml::new("mc:AlternateContent").with_children([choice, around("mc:Fallback", fallback)]))
}

fn is_token(element: Element) -> bool {
    matches!(element.name(), "mi" | "mn" | "mo" | "mtext" | "ms")
}

/// The sign that an element is, with nothing else in it.
fn sign<'a>(element: Element<'a>) -> Option<&'a str> {
    match (element.name(), &element.elements().collect::<Vec<_>>()[..]) {
        ("mo", _) => element.text().map(str::trim),
        ("mrow" | "mstyle", [only]) => sign(*only),
        _ => None,
    }
}

fn built(name: &str, settings: &[(&str, &str)], parts: impl IntoIterator<Item = New>) -> New {
    let settings = settings.iter().map(|(name, value)| Xml::new(&format!("m:{name}")).with("m:val", value));
    around(&format!("m:{name}"), Xml::new(&format!("m:{name}Pr")).with_children(settings)).with_children(parts)
}

struct Translator<'w> {
    properties: &'w New,
}

impl Translator<'_> {
    fn part(&self, name: &str, content: Option<&Element>) -> New {
        Xml::new(&format!("m:{name}")).with_children(self.row(Vec::from_iter(content.copied())))
    }

    fn row(&self, elements: Vec<Element>) -> Vec<New> {
        let is_fence = |element: &Element| {
            element.name() == "mo" && [element.flag("stretchy"), element.flag("fence")].contains(&Some(true))
        };
        if let [open, inside @ .., close] = &elements[..]
            && is_fence(open)
        {
            let (inside, close) = if is_fence(close) { (inside, sign(*close)) } else { (&elements[1..], None) };
            let settings = [("begChr", sign(*open).unwrap_or_default()), ("endChr", close.unwrap_or_default())];
            return vec![built("d", &settings, [Xml::new("m:e").with_children(self.row(inside.to_vec()))])];
        }
        let (mut written, mut rest) = (Vec::new(), elements.iter());
        while let Some(element) = rest.next() {
            let operator =
                element.elements().next().and_then(sign).filter(|sign| !sign.is_empty() && OPERATORS.contains(sign));
            match operator.zip(limits(*element)) {
                Some((sign, (place, below, above))) => {
                    let hidden = |limit: Option<Element>| if limit.is_some() { "0" } else { "1" };
                    let settings =
                        [("chr", sign), ("limLoc", place), ("subHide", hidden(below)), ("supHide", hidden(above))];
                    let parts = [
                        self.part("sub", below.as_ref()),
                        self.part("sup", above.as_ref()),
                        self.part("e", rest.next()),
                    ];
                    written.push(built("nary", &settings, parts));
                }
                None => written.extend(self.node(*element)),
            }
        }
        written
    }

    fn node(&self, element: Element) -> Vec<New> {
        let children: Vec<_> = element.elements().collect();
        let parts = |names: &[&str]| {
            names.iter().enumerate().map(|(index, name)| self.part(name, children.get(index))).collect::<Vec<_>>()
        };
        let all = || Xml::new("m:e").with_children(self.row(children.clone()));
        let mark = children.get(1).copied().and_then(sign);
        vec![match element.name() {
            _ if is_token(element) => self.run(element),
            "mfrac"
                if element
                    .text_of("linethickness")
                    .is_some_and(|width| width.starts_with('0') && !width.contains('.')) =>
            {
                built("f", &[("type", "noBar")], parts(&["num", "den"]))
            }
            "mfrac" => built("f", &[], parts(&["num", "den"])),
            "msub" => built("sSub", &[], parts(&["e", "sub"])),
            "msup" => built("sSup", &[], parts(&["e", "sup"])),
            "msubsup" => built("sSubSup", &[], parts(&["e", "sub", "sup"])),
            "msqrt" => built("rad", &[("degHide", "1")], [Xml::new("m:deg"), all()]),
            "mroot" => built("rad", &[], parts(&["e", "deg"]).into_iter().rev()),
            "mover" if matches!(mark, Some("¯" | "‾")) => built("bar", &[("pos", "top")], parts(&["e"])),
            "mover" if element.flag("accent") == Some(true) && mark.is_some() => built(
                "acc",
                &[("chr", crate::pptx::equation::combining_accent(mark.unwrap_or_default()))],
                parts(&["e"]),
            ),
            "mover" => built("limUpp", &[], parts(&["e", "lim"])),
            "munder" => built("limLow", &[], parts(&["e", "lim"])),
            "munderover" => built(
                "limUpp",
                &[],
                [around("m:e", built("limLow", &[], parts(&["e", "lim"]))), self.part("lim", children.get(2))],
            ),
            "mtable" => {
                let cell = |cell: Element| Xml::new("m:e").with_children(self.row(cell.elements().collect()));
                built("m", &[], children.iter().map(|line| Xml::new("m:mr").with_children(line.elements().map(cell))))
            }
            "mfenced" => {
                let settings = [
                    ("begChr", element.text_of("open").unwrap_or("(")),
                    ("endChr", element.text_of("close").unwrap_or(")")),
                ];
                built("d", &settings, [all()])
            }
            "mphantom" => built("phant", &[("show", "0")], [all()]),
            "annotation" | "annotation-xml" => return Vec::new(),
            _ => return self.row(children),
        }]
    }

    fn run(&self, token: Element) -> New {
        let text = token.text().unwrap_or_default();
        let is_italic =
            token.text_of("mathvariant").map_or(text.chars().count() == 1, |variant| variant.contains("italic"));
        let style = match token.name() {
            "mtext" | "ms" => Some(Xml::new("m:nor")),
            "mi" if !is_italic => Some(Xml::new("m:sty").with("m:val", "p")),
            _ => None,
        };
        let own = style.map(|style| around("m:rPr", style));
        Xml::new("m:r").with_children(own).with_children([self.properties.clone(), Xml::new("m:t").with_text(text)])
    }
}

/// Where an element has limits on its first child, and the lower and the upper one.
fn limits<'a>(element: Element<'a>) -> Option<(&'static str, Option<Element<'a>>, Option<Element<'a>>)> {
    let [second, third] = [1, 2].map(|index| element.elements().nth(index));
    Some(match element.name() {
        "munder" | "munderover" => ("undOvr", second, third),
        "msub" | "msubsup" => ("subSup", second, third),
        "mover" => ("undOvr", None, second),
        "msup" => ("subSup", None, second),
        _ => return None,
    })
}
