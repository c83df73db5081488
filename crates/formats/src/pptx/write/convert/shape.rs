//! Shapes, with nothing left to inherit but what their new placeholder or the deck's defaults give them.

use std::sync::Arc;

use kinedeck_model::resolve::{Figure, Palette};
use kinedeck_model::{
    Anchor, Autofit, Bounds, Cell, Color, Content, Deck, Emu, Fill, Footers, Geometry, Group, LineCap, LineJoin,
    LineStyle, Page, Paragraph, PathFill, Placeholder, Shape, ShapeId, Sides, Style, Table, TextBoxStyle, Warning,
};
use kurbo::{PathEl, Shape as _, Size};

use super::text::Setting;
use super::{connector, master, picture};
use crate::pptx::write::flatten::{self, Differing, Rule};
use crate::pptx::write::shape::{has_body, has_text};

/// Marks the ids of shapes that come from a master, and of those that one shape is split into.
const INHERITED: u64 = 1 << 62;
const OUTLINE: u64 = 1 << 61;
const LABEL: u64 = 1 << 60;

pub struct Adapter<'a> {
    page: &'a Page,
    footers: &'a Footers,
    deck: &'a Deck,
    palette: Palette,
    pub losses: Vec<Warning>,
}

impl<'a> Adapter<'a> {
    pub fn new(page: &'a Page, footers: &'a Footers, deck: &'a Deck) -> Self {
        Self { page, footers, deck, palette: Palette::of(page), losses: Vec::new() }
    }

    pub fn lose(&mut self, warning: Warning) {
        self.losses.push(warning);
    }

    pub fn background(&self, fill: &Fill) -> Fill {
        let slide = Bounds { width: self.deck.width, height: self.deck.height, ..Bounds::default() };
        if *fill == Fill::None { Fill::Solid(Color::rgb([255; 3])) } else { self.fill(fill, slide) }
    }

    fn fill(&self, fill: &Fill, bounds: Bounds) -> Fill {
        match fill {
            Fill::Picture(own) => Fill::Picture(picture::adapt(own, bounds, self.deck.limits)),
            other => other.clone(),
        }
    }

    /// In PresentationML a slide has its own copy of each footer that it shows.
    pub fn footer(&mut self, of_master: &Shape) -> Option<Arc<Shape>> {
        let mut shape = Arc::unwrap_or_clone(self.shape(of_master, None));
        shape.id.0 |= INHERITED;
        let has_words = shape
            .text
            .iter()
            .flat_map(|paragraph| &paragraph.runs)
            .any(|run| !run.text.is_empty() || run.field.is_some());
        if !has_words || shape.placeholder == Some(Placeholder::Header) {
            shape.placeholder = None;
        }
        (has_words || (has_text(of_master) && has_body(&shape))).then(|| shape.into())
    }

    /// A master's placeholder, with `depth` levels in its style.
    pub fn prompt(&mut self, shape: &Shape, depth: usize) -> Shape {
        let mut flat = self.flat(&shape.style, shape.placement.bounds);
        flat.levels = Setting { font_scale: 1.0, ..self.setting(&shape.style, &flat) }.levels(&shape.text, depth);
        let name = if shape.name.is_empty() { name_of(shape).into() } else { shape.name.clone() };
        let Shape { id, placeholder, placement, .. } = *shape;
        Shape { id, name, placeholder, placement, style: flat, text: master::prompt_text(depth), ..Shape::default() }
    }

    /// `slot` is the empty placeholder of the new layout that the shape is to fill.
    pub fn shape(&mut self, shape: &Shape, slot: Option<&Shape>) -> Arc<Shape> {
        if has_text(shape) && (shape.text_placement.is_some() || !shape.members().is_empty()) {
            return self.with_label(shape);
        }
        let bounds = shape.placement.bounds;
        let content = match &shape.content {
            Content::Group(group) => {
                let members = group.members.iter().map(|member| self.shape(member, None)).collect();
                Content::Group(Group { members, ..*group })
            }
            Content::Picture(own) => Content::Picture(picture::adapt(own, bounds, self.deck.limits)),
            Content::Table(table) => Content::Table(self.table(table, bounds).into()),
            _ if shape.recording.is_some() => Content::Picture(picture::plain_poster()),
            other => other.clone(),
        };
        self.shape_with(shape, content, slot)
    }

    #[inline(never)]
    fn shape_with(&mut self, shape: &Shape, content: Content, slot: Option<&Shape>) -> Arc<Shape> {
        let mut style = self.flat(&shape.style, shape.placement.bounds);
        let setting = self.setting(&shape.style, &style);
        let inherits = slot.filter(|_| content == Content::Plain);
        // A placeholder that is written anew may inherit anything, so it has to say everything.
        let inherited = match (inherits, shape.placeholder) {
            (Some(slot), _) => flatten::style(&slot.style, flatten::depth(&shape.text)),
            (None, Some(_)) => Style::default(),
            (None, None) => super::text::deck_defaults(),
        };
        let text = setting.paragraphs(&shape.text, &inherited.levels);
        if let Some(slot) = inherits {
            style = Style {
                parent: slot.style.parent.clone(),
                fill: Differing::pick(&style.fill, &inherited.fill),
                line: flatten::line_by::<Differing>(&style.line, &inherited.line),
                effects: Differing::pick(&style.effects, &inherited.effects),
                solid: style.solid,
                text_box: flatten::text_box_by::<Differing>(&style.text_box, &inherited.text_box),
                ..Style::default()
            };
        } else if shape.placeholder.is_none() {
            style.line = if style.line.fill == Some(Fill::None) {
                LineStyle { fill: Some(Fill::None), ..LineStyle::default() }
            } else {
                style.line
            };
            style.effects = style.effects.filter(|effects| **effects != Default::default());
        }
        let mut adapted = Shape {
            origin: slot.and_then(|slot| slot.origin),
            name: if shape.name.is_empty() { name_of(shape).into() } else { shape.name.clone() },
            placeholder: slot.map_or(shape.placeholder, |slot| slot.placeholder),
            geometry: if is_rectangle(shape) { Geometry::Rectangle } else { shape.geometry.clone() },
            text_placement: None,
            style: if shape.members().is_empty() { style } else { Style::default() },
            content,
            text,
            ..shape.clone()
        };
        self.losses.extend(connector::adapt(&mut adapted, self.page));
        adapted.into()
    }

    /// Text that lies apart from its shape, as along a line, becomes a text box grouped with it.
    fn with_label(&mut self, shape: &Shape) -> Arc<Shape> {
        let outline = Shape { id: ShapeId(shape.id.0 | OUTLINE), text: Vec::new(), action: None, ..shape.clone() };
        let line = LineStyle { fill: Some(Fill::None), ..LineStyle::default() };
        let label = Shape {
            id: ShapeId(shape.id.0 | LABEL),
            placement: shape.text_placement.unwrap_or(shape.placement),
            style: Style { fill: Some(Fill::None), line, ..shape.style.clone() },
            text: shape.text.clone(),
            ..Shape::default()
        };
        let members = [outline, label].iter().map(|member| self.shape(member, None)).collect();
        let placement = kinedeck_model::Placement { bounds: shape.placement.bounds, ..Default::default() };
        let group = Shape { text: Vec::new(), placement, geometry: Geometry::Rectangle, ..shape.clone() };
        let group = self.shape_with(&group, Content::Group(Group { member_space: None, members }), None);
        Arc::new(Shape { style: Style::default(), ..Arc::unwrap_or_clone(group) })
    }

    fn table(&self, table: &Table, bounds: Bounds) -> Table {
        let cell = |cell: &Cell| {
            let style = self.flat(&cell.style, bounds);
            let text = self.setting(&cell.style, &style).paragraphs(&cell.text, &super::text::deck_defaults().levels);
            // With no table style, a border that says nothing would be PowerPoint's black one.
            let side = |pick: fn(&Sides<LineStyle>) -> &LineStyle| {
                flatten::line(
                    pick(&cell.inherited_borders),
                    &LineStyle { fill: Some(Fill::None), ..LineStyle::default() },
                )
            };
            let inherited_borders = Sides {
                left: side(|of| &of.left),
                top: side(|of| &of.top),
                right: side(|of| &of.right),
                bottom: side(|of| &of.bottom),
            };
            Cell { origin: None, style, text, inherited_borders, ..cell.clone() }
        };
        let mut adapted = table.clone();
        for row in &mut adapted.rows {
            row.cells.iter_mut().for_each(|own| *own = cell(own));
            // An empty cell has a line in PowerPoint, which must not make its row any taller.
            let like = row.cells.iter().flat_map(|cell| &cell.text).find_map(|paragraph| {
                let end_style = paragraph.runs.first()?.style.clone();
                Some(Paragraph { style: paragraph.style.clone(), end_style, ..Paragraph::default() })
            });
            row.cells.iter_mut().filter(|cell| cell.text.is_empty()).for_each(|cell| cell.text.extend(like.clone()));
        }
        adapted
    }

    /// With every value of its fill, line and text box set, and no levels.
    fn flat(&self, style: &Style, bounds: Bounds) -> Style {
        let none = Some(Emu(0));
        let usual = Style {
            fill: Some(Fill::None),
            line: LineStyle {
                fill: Some(Fill::None),
                cap: Some(LineCap::Flat),
                join: Some(LineJoin::Round),
                ..LineStyle::default()
            },
            text_box: TextBoxStyle {
                insets: Sides { left: none, top: none, right: none, bottom: none },
                vertical_anchor: Some(Anchor::Start),
                horizontal_anchor: Some(Anchor::Full),
                wrap: Some(true),
                autofit: Some(Autofit::None),
                ..TextBoxStyle::default()
            },
            ..Style::default()
        };
        let mut flat = flatten::style(&Style { parent: Some(usual.into()), ..flatten::style(style, 0) }, 0);
        flat.fill = flat.fill.map(|fill| self.fill(&fill, bounds));
        flat.effects.get_or_insert_default();
        // The text is multiplied out instead, since PowerPoint scales in steps and leaves indents alone.
        if let Some(Autofit::Shrunk { .. }) = flat.text_box.autofit {
            flat.text_box.autofit = Some(Autofit::Shrunk { font_scale: 1.0, spacing_reduction: 0.0 });
        }
        flat
    }

    fn setting<'s>(&self, style: &'s Style, flat: &Style) -> Setting<'s>
    where
        'a: 's,
    {
        let background = self.page.chain().find_map(|page| page.background.as_ref());
        let behind = [flat.fill.as_ref(), background].into_iter().flatten().find_map(|fill| self.palette.average(fill));
        let font_scale = match style.chain().find_map(|style| style.text_box.autofit) {
            Some(Autofit::Shrunk { font_scale, .. }) => font_scale,
            _ => 1.0,
        };
        let is_on_dark = behind.is_some_and(kinedeck_model::resolve::color::is_dark);
        Setting { style, footers: self.footers, palette: self.palette, is_on_dark, font_scale }
    }
}

/// Impress leaves most shapes without a name, and PowerPoint lists them by theirs.
fn name_of(shape: &Shape) -> &'static str {
    match (shape.placeholder, &shape.content) {
        (_, Content::Picture(_)) => "Picture",
        (_, Content::Table(_)) => "Table",
        (_, Content::Group(_)) => "Group",
        (_, Content::Connector { .. }) => "Connector",
        (Some(Placeholder::Title), _) => "Title",
        (Some(Placeholder::Subtitle), _) => "Subtitle",
        (Some(Placeholder::DateTime), _) => "Date",
        (Some(Placeholder::Footer), _) => "Footer",
        (Some(Placeholder::SlideNumber), _) => "Slide Number",
        _ if has_body(shape) => "Shape",
        _ => "Text",
    }
}

/// Impress spells out the path even of a plain rectangle.
fn is_rectangle(shape: &Shape) -> bool {
    let size = Size::new(shape.placement.bounds.width.points(), shape.placement.bounds.height.points());
    let is_whole = |area: f64| (area.abs() - size.area()).abs() < size.area() * 1e-6;
    matches!(shape.geometry, Geometry::Custom(_))
        && Figure::evaluate(&shape.geometry, size).is_ok_and(|figure| match &figure.paths[..] {
            [only] => {
                (only.fill, only.stroked, only.path.elements().last())
                    == (PathFill::Normal, true, Some(&PathEl::ClosePath))
                    && [only.path.area(), only.path.bounding_box().area(), figure.text_area.area()]
                        .into_iter()
                        .all(is_whole)
            }
            _ => false,
        })
}
