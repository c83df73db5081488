//! The text of a node, and the size at which it fits.
//!
//! A reader has no fonts, so letters are given the widths of a usual sans-serif. Layout shrinks what still overflows.

use kinedeck_model::resolve::Figure;
use kinedeck_model::{Geometry, Paragraph, TextSize};
use kurbo::{Affine, Rect, Size};

use super::POINTS_PER_MILLIMETRE;
use super::arrange::{along, oriented};
use super::tree::{Node, Tree};
use crate::xml::{Element, Walk};

/// Points.
pub const LARGEST_FONT: f64 = 65.0;
pub const SMALLEST_FONT: f64 = 5.0;
/// In lines.
pub const LINE_SPACING: f64 = 0.9;
/// Of bulleted text, in font sizes.
pub const INDENT: f64 = 0.75;
/// Margins, and the size of bulleted text, as shares of the font size where nothing sets them.
const USUAL_MARGIN: f64 = 0.56;
const USUAL_SECONDARY: f64 = 0.78;
/// A text of more letters than this is measured by its start.
const MOST_LETTERS: usize = 2000;

/// Working an outline out takes as long as looking at this many nodes.
const GROWTH_COST: usize = 1500;

pub struct TextLine<'a> {
    pub paragraph: &'a Paragraph,
    /// 0 for a heading, and from 1 for bullets.
    pub level: usize,
    /// Points.
    pub size: f64,
    /// In lines.
    pub space_after: f64,
}

fn width(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' => 0.25,
        'f' | 'r' | 't' | '(' | ')' | '-' => 0.35,
        'm' | 'w' | 'M' | 'W' => 0.85,
        '\u{2E80}'.. => 1.0,
        _ if letter.is_uppercase() => 0.66,
        _ => 0.54,
    }
}

/// How many lines of this many ems the text takes. `None` if a word is longer than one.
fn line_count(text: &str, room: f64) -> Option<f64> {
    let text: String = text.chars().take(MOST_LETTERS).collect();
    let (mut lines, mut filled) = (1.0, 0.0);
    for word in text.split_inclusive(|letter| matches!(letter, ' ' | '-' | '\n' | '\u{2E80}'..)) {
        let length = Some(word.trim_end().chars().map(width).sum::<f64>()).filter(|length| *length <= room)?;
        if filled + length > room {
            (lines, filled) = (lines + 1.0, 0.0);
        }
        filled += if word.ends_with('\n') { room } else { word.chars().map(width).sum() };
    }
    Some(lines)
}

impl Node<'_> {
    pub fn rotation(&self) -> f64 {
        self.turn + self.shape.number("rot").unwrap_or(0.0)
    }

    /// Text turns with its shape only as far as leaves it upright, unless it is told to lie on its side or upside down.
    pub fn text_rotation(&self) -> f64 {
        let step = match self.parameter("autoTxRot") {
            Some("none") => 360.0,
            Some("grav") => 180.0,
            _ => 90.0,
        };
        self.rotation() - (self.rotation() / step - 1e-9 * self.rotation().signum()).round() * step
    }

    /// A shape that the definition turns on its side still fills the node's area.
    pub fn shape_size(&self, size: Size) -> Size {
        let is_sideways = self.shape.number("rot").is_some_and(|degrees| degrees.rem_euclid(180.0) == 90.0);
        if is_sideways { Size::new(size.height, size.width) } else { size }
    }

    pub fn geometry(&self) -> Geometry {
        let count = self.shape.child("adjLst").elements().count();
        let adjustment = |name: &str, handle: Element| {
            let (number, value) = (handle.value::<u8>("idx")?, handle.number("val")?);
            let is_angle = matches!(name, "pie" | "arc" | "chord") || name == "blockArc" && number < 3;
            let is_angle = is_angle || name.ends_with("ircularArrow") && (2..=4).contains(&number);
            let value = if is_angle { value.rem_euclid(360.0) * 60_000.0 } else { value * 100_000.0 };
            let names = [Some(format!("adj{number}")), (count == 1).then(|| "adj".into())];
            Some(names.into_iter().flatten().map(move |name| (name, value)))
        };
        self.outline.clone().unwrap_or_else(|| match self.figure() {
            None | Some("rect" | "conn") => Geometry::Rectangle,
            Some(name) => {
                let handles = self.shape.child("adjLst").elements().take(8);
                let adjustments = handles.filter_map(|handle| adjustment(name, handle)).flatten().collect();
                Geometry::Preset { name: name.into(), adjustments }
            }
        })
    }

    /// Before the text's own rotation, in points from the middle of a node of this size.
    pub fn text_area(&self, size: Size) -> Rect {
        let size = self.shape_size(size).max(Size::ZERO) * POINTS_PER_MILLIMETRE;
        let area = Figure::evaluate(&self.geometry(), size).map_or(size.to_rect(), |figure| figure.text_area);
        let area = area - size.to_vec2() / 2.0;
        let turn = |degrees: f64| {
            let way = super::connector::heading(degrees);
            Affine::new([way.x, way.y, -way.y, way.x, 0.0, 0.0])
        };
        let size = turn(self.rotation() - self.text_rotation()).transform_rect_bbox(area).size();
        Rect::from_center_size(turn(self.rotation()) * area.center(), size)
    }

    fn given_font(&self) -> Option<f64> {
        self.values.get("primFontSz").or(self.values.get("secFontSz")).map(|size| size.clamp(1.0, 400.0))
    }

    /// Left, top, right and bottom, in points. Those that follow the font size shrink with it.
    pub fn margins(&self, font_size: f64) -> [f64; 4] {
        ["lMarg", "tMarg", "rMarg", "bMarg"].map(|side| {
            let own = self.constraints.iter().find(|own| own.target.quantity == side);
            let (own, given) =
                (own.filter(|own| own.reference.is_some_and(|aim| aim.is_font())), self.values.get(side));
            // An ancestor may have overruled it.
            let holds =
                |factor: &f64| given.zip(self.given_font()).is_none_or(|(given, size)| given <= 1.5 * factor * size);
            own.map(|own| own.factor)
                .filter(holds)
                .map(|factor| factor * font_size)
                .or(given)
                .unwrap_or(USUAL_MARGIN * font_size)
        })
    }
}

impl<'a> Tree<'a> {
    pub fn text(&self, node: usize, font_size: f64) -> Vec<TextLine<'a>> {
        let (own, data) = (&self.nodes[node], self.data);
        let points = || own.shown.iter().filter(|_| own.kind() == "tx").map(|point| &data.points[*point]);
        let top = points().map(|point| point.depth).min().unwrap_or(0);
        let first_bullets = own.amount("stBulletLvl").unwrap_or(2.0).max(1.0) as usize;
        let is_sized = own.values.get("secFontSz").is_some() && first_bullets == 1;
        let secondary = if is_sized { font_size } else { (USUAL_SECONDARY * font_size).round() };
        let mut lines = Vec::new();
        for point in points().filter(|point| point.text.iter().any(|paragraph| !paragraph.runs.is_empty())) {
            let level = (point.depth - top + 2).saturating_sub(first_bullets);
            let (size, space_after) = if level == 0 { (font_size, 0.35) } else { (secondary, 0.15) };
            lines.extend(point.text.iter().map(|paragraph| TextLine { paragraph, level, size, space_after }));
        }
        lines
    }

    /// How many points the text lacks below it, in an area of this size. Infinite if a word is too long.
    fn shortfall(&self, node: usize, area: Size, font_size: f64) -> f64 {
        let [left, top, right, bottom] = self.nodes[node].margins(font_size);
        let (mut height, mut space) = (0.0, 0.0);
        for line in self.text(node, font_size) {
            let size = match line.paragraph.runs.first().and_then(|run| run.style.latin.size) {
                Some(TextSize::Points(size)) => size,
                _ => line.size,
            };
            let (text, room) =
                (line.paragraph.plain_text(), area.width - left - right - line.level as f64 * INDENT * size);
            self.spend(text.len());
            let count = line_count(&text, room / size).unwrap_or(f64::INFINITY);
            height += space + count * 1.22 * LINE_SPACING * size;
            space = 1.22 * size * line.space_after;
        }
        if height == 0.0 { 0.0 } else { height + top + bottom - area.height }
    }

    /// A box's size, after those of its rules that let it grow around its text.
    pub fn grown(&mut self, node: usize, mut size: Size) -> Size {
        let own = &self.nodes[node];
        let (given, mut font_size) = (size, own.given_font().unwrap_or(self.largest_font));
        let mut follows_font = false;
        for rule in own.rules.iter().filter(|_| own.kind() == "tx") {
            let axis = ["w", "h"].iter().position(|side| rule.text_of("type") == Some(side));
            let Some(axis) = axis else {
                font_size = font_size.min(rule.number("val").unwrap_or(font_size));
                continue;
            };
            let is_endless = rule.text_of("val") == Some("INF");
            follows_font |= is_endless && own.given_font().is_none_or(|given| given == font_size);
            let most = if is_endless { f64::INFINITY } else { along(size, axis) * rule.number("fact").unwrap_or(1.0) };
            let most = own.values.bounded(["w", "h"][axis], most);
            for _ in (0..8).take_while(|_| self.spend(GROWTH_COST)) {
                let (lack, length) = (self.shortfall(node, own.text_area(size).size(), font_size), along(size, axis));
                if lack <= 0.0 || length >= most || axis == 1 && lack.is_infinite() {
                    break;
                }
                let more = if axis == 1 { 1.02 * lack / POINTS_PER_MILLIMETRE + 0.05 } else { 0.25 * length };
                size += oriented(axis, more.min(most - length), 0.0).to_size();
            }
        }
        let own = &mut self.nodes[node];
        own.values.follows_font |= follows_font;
        let gained = |axis| if along(size, axis) > along(given, axis) { along(size, axis) } else { 0.0 };
        let equaled = |axis| if along(own.least, axis) > 0.0 { along(own.least, axis) } else { f64::NEG_INFINITY };
        own.needed = Size::new(gained(0), gained(1));
        size.max(Size::new(equaled(0), equaled(1)))
    }

    /// False if its text overflows, and it has no rule of its own to shrink it.
    pub fn holds_unshrinkable_text(&self, node: usize) -> bool {
        let own = &self.nodes[node];
        let font_size = own.given_font().unwrap_or(self.largest_font);
        !own.values.follows_font
            || own.rules.iter().any(|rule| rule.text_of("type").is_some_and(|kind| kind.ends_with("FontSz")))
            || self.shortfall(node, own.text_area(own.area.size()).size(), font_size) <= 0.5
    }

    /// Each text gets the largest whole size that fits, and then those that have to agree get the least of theirs.
    pub fn size_text(&mut self) {
        for node in 0..self.nodes.len() {
            let own = &self.nodes[node];
            let mut size = own.given_font().unwrap_or(self.largest_font).floor();
            if own.kind() == "tx" {
                let area = own.text_area(own.area.size()).size();
                while size > SMALLEST_FONT && self.shortfall(node, area, size) > 0.5 {
                    size = if self.spend(0) { size - 1.0 } else { SMALLEST_FONT };
                }
            }
            self.nodes[node].font_size = size;
        }
        for owner in (0..self.nodes.len()).flat_map(|owner| [owner; 2]) {
            for constraint in self.nodes[owner].constraints.clone().iter().filter(|own| own.target.is_font()) {
                let texts = |aim| self.aimed_at(owner, aim).into_iter().filter(|node| self.nodes[*node].kind() == "tx");
                let least = |aim| texts(aim).map(|node| self.nodes[node].font_size).fold(f64::INFINITY, f64::min);
                let referred = constraint.reference.filter(|aim| aim.is_font() && constraint.operator != "gte");
                let bound = referred.map_or(f64::INFINITY, |aim| least(aim) * constraint.factor);
                let size = least(constraint.target).min(bound).floor().max(SMALLEST_FONT);
                texts(constraint.target)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|node| self.nodes[node].font_size = size);
            }
        }
    }
}
