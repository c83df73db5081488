//! Arranged nodes as shapes, in the diagram's style and colours.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::resolve::Palette;
use kinedeck_model::{
    Align, Anchor, ArrowKind, Arrowhead, Autofit, Bounds, Bullet, Color, ColorRole, Emu, Fill, Geometry, LineSpacing,
    Paragraph, ParagraphStyle, Placement, Shape, ShapeId, Sides, Spacing, Style, TextSize,
};
use kurbo::Rect;

use super::POINTS_PER_MILLIMETRE;
use super::text::{INDENT, LINE_SPACING, TextLine};
use super::tree::{Node, Tree};
use crate::pptx::drawing::{color, effects, fill, geometry, line, solid};
use crate::pptx::part::Part;
use crate::pptx::theme::{self, Formats};
use crate::pptx::units::emu;
use crate::xml::{Element, Walk};

pub struct Looks<'a> {
    /// The data's.
    pub part: &'a Part<'a>,
    pub formats: &'a Formats,
    pub base: &'a Arc<Style>,
    /// The `dgm:styleDef` and the `dgm:colorsDef`.
    pub styles: Option<Element<'a>>,
    pub colors: Option<Element<'a>>,
}

/// The name of a node's entry in the lists of styles and colours.
fn label(tree: &Tree, node: &Node) -> String {
    let point = &tree.data.points[node.point];
    let (depth, dimensions) = (point.depth.clamp(1, 4), if node.is_line() { 1 } else { 2 });
    let named = node.presented.child("prSet").text_of("presStyleLbl").or(node.definition.text_of("styleLbl"));
    named.map(Into::into).unwrap_or_else(|| match point.kind {
        "sibTrans" => format!("sibTrans{dimensions}D1"),
        "parTrans" => format!("parChTrans{dimensions}D{depth}"),
        "asst" => format!("asst{}", depth - 1),
        _ => format!("node{depth}"),
    })
}

fn entry<'a>(list: Option<Element<'a>>, label: &str) -> Option<Element<'a>> {
    list.all("styleLbl").find(|entry| entry.text_of("name") == Some(label))
}

/// What the `dgm:colorsDef` gives the text of a point that PowerPoint has presented.
pub fn text_color(colors: Option<Element>, point: Element, palette: Palette) -> Option<Color> {
    let settings = point.child("prSet");
    let place = settings.value("presStyleIdx").zip(settings.value("presStyleCnt")).unwrap_or((0, 1));
    pick(entry(colors, settings.text_of("presStyleLbl")?).child("txFillClrLst"), place, palette)
}

fn placed(area: Rect, rotation: f64) -> Placement {
    let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(|side| emu(side * Emu::PER_POINT));
    Placement { bounds: Bounds { x, y, width, height }, rotation, ..Placement::default() }
}

impl Looks<'_> {
    /// Back to front, each with the name that effects know it by. Ids follow on from `first_id`.
    pub fn shapes<'t>(&self, tree: &Tree<'t>, first_id: u64) -> Vec<(Option<&'t str>, Shape)> {
        let is_shown = |index: &usize| {
            let node = &tree.nodes[*index];
            node.area.is_finite() && (node.is_drawn() || !tree.text(*index, node.font_size).is_empty())
        };
        let mut shown: Vec<_> = (0..tree.nodes.len()).filter(is_shown).collect();
        let mut peers: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for index in &shown {
            let points = peers.entry(label(tree, &tree.nodes[*index])).or_default();
            points.extend(Some(tree.nodes[*index].point).filter(|point| points.last() != Some(point)));
        }
        let depth =
            |index: usize| index as i64 + tree.nodes[index].shape.value::<i32>("zOrderOff").map_or(0, i64::from);
        shown.sort_by_key(|index| (!tree.nodes[*index].is_drawn(), depth(*index), std::cmp::Reverse(*index)));
        let shape = |index: usize| {
            let (node, label) = (&tree.nodes[index], label(tree, &tree.nodes[index]));
            let (settings, peers) = (node.presented.child("prSet"), &peers[&label]);
            let place = (peers.iter().position(|point| *point == node.point).unwrap_or(0), peers.len());
            let place = settings.value("presStyleIdx").zip(settings.value("presStyleCnt")).unwrap_or(place);
            let shape = self.shape(tree, index, self.labelled(&label, place));
            (node.presented.text_of("modelId"), Shape { id: ShapeId(first_id + 1 + index as u64), ..shape })
        };
        shown.into_iter().map(shape).collect()
    }

    /// The style of one shape among so many with this label.
    fn labelled(&self, label: &str, place: (usize, usize)) -> Style {
        let [entry, colors] = [self.styles, self.colors].map(|list| entry(list, label));
        let color = |name| pick(colors.child(name), place, self.formats.palette());
        let accent = || Color::theme(ColorRole::Accent1);
        let [fill, line] = ["fillClrLst", "linClrLst"].map(|name| color(name).unwrap_or_else(accent));
        let mut style = match entry.child("style") {
            Some(references) => self.formats.style_in(references, [Some(fill), Some(line), color("effectClrLst")]),
            None => Style { fill: Some(Fill::Solid(fill)), ..Style::default() },
        };
        theme::apply_font_reference(&mut style, entry.child("style").child("fontRef"));
        let run = &mut style.paragraph.run;
        run.fill = color("txFillClrLst").map(Fill::Solid).or(run.fill.take());
        let relief = entry.child("sp3d").elements().next().and_then(|_| solid::read(entry));
        Style { parent: Some(self.base.clone()), solid: relief.or(style.solid), ..style }
    }

    fn shape(&self, tree: &Tree, index: usize, labelled: Style) -> Shape {
        let node = &tree.nodes[index];
        let own_point = node.shown.first().and_then(|point| tree.data.points[*point].element);
        let mut holders = [node.presented, own_point].into_iter().filter_map(|point| point.child("spPr"));
        let properties = holders.find(|properties| properties.elements().next().is_some());
        let mut style = Style {
            parent: Some(Arc::new(labelled)),
            fill: fill::read(self.part, properties),
            line: line::read(self.part, properties.child("ln")),
            effects: effects::read(properties).map(Arc::new),
            ..Style::default()
        };
        if !node.is_drawn() {
            (style.fill, style.line.fill, style.effects) = (Some(Fill::None), Some(Fill::None), Some(Arc::default()));
        } else if node.is_line() {
            let head = || Arrowhead::Preset { kind: ArrowKind::Open, width: 3.0, length: 3.0 };
            [style.line.start, style.line.end] = node.arrowheads().map(|has_one| has_one.then(head));
        }
        let lines = tree.text(index, node.font_size);
        let has_bullets = lines.iter().any(|line| line.level > 0);
        let anchor =
            if has_bullets { node.parameter("txAnchorVertCh").or(Some("t")) } else { node.parameter("txAnchorVert") };
        style.text_box.vertical_anchor = Some(match anchor {
            Some("t") => Anchor::Start,
            Some("b") => Anchor::End,
            _ => Anchor::Middle,
        });
        let is_centered = has_bullets && node.parameter("txAnchorHorzCh") == Some("ctr");
        style.text_box.horizontal_anchor = is_centered.then_some(Anchor::Middle);
        let [left, top, right, bottom] = node.margins(node.font_size).map(|side| Some(emu(side * Emu::PER_POINT)));
        (style.text_box.insets, style.text_box.autofit) = (Sides { left, top, right, bottom }, Some(Autofit::Shrink));
        let align = match node.parameter("parTxLTRAlign") {
            Some("r") => Align::Right,
            _ if has_bullets => Align::Start,
            Some("l") => Align::Start,
            _ => Align::Center,
        };
        let center = (node.area.center().to_vec2() * POINTS_PER_MILLIMETRE).to_point();
        let size = node.shape_size(node.area.abs().size()) * POINTS_PER_MILLIMETRE;
        let outline = geometry::read(self.part, properties).filter(|_| node.outline.is_none());
        Shape {
            placement: placed(Rect::from_center_size(center, size), node.rotation()),
            geometry: if node.is_drawn() { outline.unwrap_or_else(|| node.geometry()) } else { Geometry::Rectangle },
            text_placement: (!lines.is_empty())
                .then(|| placed(node.text_area(node.area.size()) + center.to_vec2(), node.text_rotation())),
            text: lines.iter().map(|line| paragraph(line, align)).collect(),
            style,
            ..Shape::default()
        }
    }
}

fn paragraph(line: &TextLine, align: Align) -> Paragraph {
    let (own, indent) = (&line.paragraph.style, INDENT * line.size);
    let mut style = ParagraphStyle {
        align: own.align.or(Some(align)),
        line_spacing: own.line_spacing.or(Some(LineSpacing::Lines(LINE_SPACING))),
        space_after: own.space_after.or(Some(Spacing::Lines(line.space_after))),
        ..own.clone()
    };
    if line.level > 0 {
        style.bullet.mark.get_or_insert(Bullet::Text("•".into()));
        style.indent = Some(Emu::from_points(line.level as f64 * indent));
        style.first_line_indent = Some(Emu::from_points(-indent));
    }
    let mut paragraph = Paragraph { origin: None, level: 0, style, ..line.paragraph.clone() };
    for run in paragraph.runs.iter_mut().map(|run| &mut run.style).chain([&mut paragraph.end_style]) {
        run.latin.size.get_or_insert(TextSize::Points(line.size));
    }
    paragraph
}

/// From a list of colours, which shapes take in turn, or are spread over, or go out and back over.
fn pick(list: Option<Element>, (index, count): (usize, usize), palette: Palette) -> Option<Color> {
    let colors: Vec<_> = list.elements().filter_map(color::from_element).take(64).collect();
    let last = colors.len().checked_sub(1)?;
    let share = match list.text_of("meth") {
        Some("repeat") => return Some(colors[index % colors.len()].clone()),
        Some("cycle") => 1.0 - (2.0 * index as f64 / count.max(1) as f64 - 1.0).abs(),
        _ => index as f64 / count.saturating_sub(1).max(1) as f64,
    };
    let position = share.clamp(0.0, 1.0) * last as f64;
    let (before, after, rest) = (&colors[position as usize], &colors[position.ceil() as usize], position.fract());
    Some(if rest == 0.0 { before.clone() } else { palette.mixed(before, after, rest) })
}
