//! The deck in the terms that commands use, for scripts and panels to read.

mod style;

use kinedeck_model::instrument::Instrument;
use kinedeck_model::physics::{PhysicsEffect, ShapePhysics, SlidePhysics};
use kinedeck_model::resolve::{Chain, Palette};
use kinedeck_model::rig::Rig;
use kinedeck_model::timing::{Behavior, Node, NodeId, Part, PresetClass};
use kinedeck_model::{
    Action, Align, BaseColor, Bullet, Color, Content, Deck, Fill, Paragraph, Placeholder, Run, ScriptClass, Shape,
    ShapeId, Slide, SlideId, Style, THEME_COLORS, TextLine, all_shapes,
};
use kinedeck_motion::catalogue::{EffectOptions, Parameter};
use rayon::prelude::*;
use serde::Serialize;

pub use self::style::*;
use crate::apply;
use crate::sequence::{self, Sequences};
use crate::tree::Path;
use crate::{Alignment, ColorName, Link, Refusal, Start, TextPlace, options};

pub fn slide_index(deck: &Deck, id: SlideId) -> Result<usize, Refusal> {
    apply::index_of(deck, id)
}

/// Reads every slide that has not been read, on all cores.
pub fn load_all(deck: &Deck) {
    let unread: Vec<_> = deck.slides.iter().filter(|cell| !cell.is_loaded()).collect();
    // The stacks of the global pool are too small for deeply nested slides.
    let pool = || rayon::ThreadPoolBuilder::new().stack_size(deck.limits.stack_bytes()).build().ok();
    if let Some(pool) = (unread.len() > 1).then(pool).flatten() {
        pool.install(|| unread.par_iter().for_each(|cell| _ = cell.get()));
    }
}

/// How many replacements [`crate::DeckCommand::ReplaceText`] would make.
pub fn count_text(deck: &Deck, sought: &[&str]) -> usize {
    load_all(deck);
    deck.slides.iter().map(|cell| apply::matches(cell.get(), sought).len()).sum()
}

fn find(deck: &Deck, id: SlideId) -> Result<&Slide, Refusal> {
    apply::whole_slide(deck, slide_index(deck, id)?)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SlideView {
    pub name: String,
    pub layout: String,
    pub hidden: bool,
    pub background: Option<ColorName>,
    pub transition: Option<String>,
    pub transition_duration: Option<f64>,
    pub advance: Option<f64>,
    pub physics: SlidePhysics,
    pub rig: Rig,
}

pub fn slide(deck: &Deck, id: SlideId) -> Result<SlideView, Refusal> {
    let slide = find(deck, id)?;
    Ok(SlideView {
        name: slide.page.name.clone(),
        layout: slide.page.parent.as_ref().map(|layout| layout.name.clone()).unwrap_or_default(),
        hidden: slide.hidden,
        background: fill_name(slide, slide.page.chain().find_map(|page| page.background.as_ref())),
        transition: slide.transition.as_ref().map(|transition| kinedeck_transitions::name_of(&transition.effect)),
        transition_duration: slide.transition.as_ref().map(|transition| transition.duration.seconds()),
        advance: slide.advance.after.map(|after| after.seconds()),
        physics: slide.physics.clone(),
        rig: slide.rig.clone(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Shape,
    Picture,
    Connector,
    Table,
    Group,
    Other,
}

impl Kind {
    pub fn of(shape: &Shape) -> Self {
        match shape.content {
            Content::Plain => Self::Shape,
            Content::Picture(_) => Self::Picture,
            Content::Connector { .. } => Self::Connector,
            Content::Table(_) => Self::Table,
            Content::Group(_) => Self::Group,
            _ => Self::Other,
        }
    }
}

/// The slide's own shapes, or the members of a group, back to front.
pub fn shapes(deck: &Deck, slide: SlideId, group: Option<ShapeId>) -> Result<&[std::sync::Arc<Shape>], Refusal> {
    let slide = find(deck, slide)?;
    group.map_or(Ok(&slide.page.shapes), |group| Ok(Path::to(slide, group)?.shape(slide).members()))
}

pub fn find_shape(deck: &Deck, slide: SlideId, id: ShapeId) -> Result<&Shape, Refusal> {
    let slide = find(deck, slide)?;
    Ok(Path::to(slide, id)?.shape(slide))
}

/// A shape's box on the slide, with the groups around it applied.
pub fn frame(deck: &Deck, slide: SlideId, id: ShapeId) -> Result<kinedeck_model::resolve::Frame, Refusal> {
    let slide = find(deck, slide)?;
    Ok(Path::to(slide, id)?.frame(slide))
}

/// The width and the height, in points, that a picture's file asks for.
pub fn natural_size(deck: &Deck, picture: &crate::PictureData) -> Result<(f64, f64), Refusal> {
    apply::Picture::open(deck, picture).map(|picture| picture.natural_size)
}

/// The two ends on the slide of a line or a connector that lies in `frame`. `None` for any other shape.
pub fn line_ends(shape: &Shape, frame: &kinedeck_model::resolve::Frame) -> Option<[kinedeck_picture::kurbo::Point; 2]> {
    apply::ends_of(shape, frame)
}

/// The one shape with this name, at any depth.
pub fn shape_named<'a>(shapes: &'a [std::sync::Arc<Shape>], name: &str) -> Result<&'a Shape, Refusal> {
    let named: Vec<_> = all_shapes(shapes).filter(|shape| shape.name == name).collect();
    match named[..] {
        [shape] => Ok(shape),
        [] => Err(Refusal::unknown("shape", name, all_shapes(shapes).map(|shape| shape.name.as_str()))),
        _ => {
            let message = format!("{} shapes are called {name:?}; take one by its index, or rename it", named.len());
            Err(Refusal::new(crate::Fault::UnknownName, "shape", message))
        }
    }
}

pub fn placeholder_name(placeholder: Placeholder) -> &'static str {
    match placeholder {
        Placeholder::Title => "title",
        Placeholder::Subtitle => "subtitle",
        Placeholder::Body => "body",
        Placeholder::Object => "content",
        Placeholder::Header => "header",
        Placeholder::Footer => "footer",
        Placeholder::DateTime => "date",
        Placeholder::SlideNumber => "slide-number",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShapeView {
    pub name: String,
    pub kind: Kind,
    pub placeholder: Option<&'static str>,
    pub description: String,
    pub hidden: bool,
    /// Its place among its neighbours, from the back.
    pub order: usize,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub flip_horizontal: bool,
    pub flip_vertical: bool,
    /// `None` unless it is one colour.
    pub fill: Option<ColorName>,
    pub line_color: Option<ColorName>,
    pub line_width: f64,
    pub link: Option<Link>,
    pub row_heights: Vec<f64>,
    pub column_widths: Vec<f64>,
    pub physics: ShapePhysics,
}

pub fn shape(deck: &Deck, slide: SlideId, id: ShapeId) -> Result<ShapeView, Refusal> {
    let slide = find(deck, slide)?;
    let path = Path::to(slide, id)?;
    let shape = path.shape(slide);
    let placement = path.frame(slide).placement();
    let table = if let Content::Table(table) = &shape.content { Some(table) } else { None };
    let styles = shape.style.chain();
    Ok(ShapeView {
        name: shape.name.clone(),
        kind: Kind::of(shape),
        placeholder: shape.placeholder.map(placeholder_name),
        description: shape.description.clone(),
        hidden: shape.hidden,
        order: path.index,
        x: rounded(placement.bounds.x.points()),
        y: rounded(placement.bounds.y.points()),
        width: rounded(placement.bounds.width.points()),
        height: rounded(placement.bounds.height.points()),
        rotation: placement.rotation.rem_euclid(360.0),
        flip_horizontal: placement.flip_horizontal,
        flip_vertical: placement.flip_vertical,
        fill: fill_name(slide, styles.clone().find_map(|style| style.fill.as_ref())),
        line_color: fill_name(slide, styles.clone().find_map(|style| style.line.fill.as_ref())),
        line_width: styles.clone().find_map(|style| style.line.width).map_or(0.0, |width| rounded(width.points())),
        link: link(shape.action.as_ref()),
        row_heights: table.iter().flat_map(|table| &table.rows).map(|row| rounded(row.height.points())).collect(),
        column_widths: table
            .iter()
            .flat_map(|table| &table.column_widths)
            .map(|width| rounded(width.points()))
            .collect(),
        physics: shape.physics.clone(),
    })
}

/// To a thousandth, so that a value reads back as it was set although it is kept in EMU.
fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}

/// The bytes of a picture's file.
pub fn picture(deck: &Deck, slide: SlideId, id: ShapeId) -> Result<&[u8], Refusal> {
    let source = match &find_shape(deck, slide, id)?.content {
        Content::Picture(picture) => picture.sources.first(),
        _ => None,
    };
    source.map(|media| &*media.bytes).ok_or_else(|| Refusal::impossible("shape", "it is not a picture"))
}

fn link(action: Option<&Action>) -> Option<Link> {
    match action? {
        Action::Url(url) => Some(Link::Url(url.clone())),
        Action::GoTo(slide) => Some(Link::Slide(*slide)),
        _ => None,
    }
}

fn fill_name(slide: &Slide, fill: Option<&Fill>) -> Option<ColorName> {
    if let Fill::Solid(color) = fill? { Some(color_name(slide, color)) } else { None }
}

fn color_name(slide: &Slide, color: &Color) -> ColorName {
    let plain_role = |(_, role): &&(_, _)| color.base == BaseColor::Theme(*role) && color.changes.is_empty();
    if let Some((name, _)) = THEME_COLORS.iter().find(plain_role) {
        return (*name).into();
    }
    let [red, green, blue, alpha] = Palette::of(&slide.page).resolve(color).to_rgba8().to_u8_array();
    format!("#{red:02x}{green:02x}{blue:02x}{}", if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") })
}

/// With `\n` between paragraphs, and `\u{b}` for a line break.
pub fn text(deck: &Deck, slide: SlideId, place: TextPlace) -> Result<String, Refusal> {
    Ok(apply::plain_text(apply::paragraphs_at(find(deck, slide)?, place)?.0))
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ParagraphView {
    pub level: u8,
    pub align: Alignment,
    /// As [`crate::ParagraphFormat::bullet`], or `picture`.
    pub bullet: String,
    pub runs: Vec<RunView>,
}

/// With all that it inherits.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunView {
    pub text: String,
    pub font: Option<String>,
    pub size: f64,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub color: Option<ColorName>,
    pub link: Option<Link>,
}

pub fn paragraphs(deck: &Deck, slide: SlideId, place: TextPlace) -> Result<Vec<ParagraphView>, Refusal> {
    let (slide, bare) = (find(deck, slide)?, Style::default());
    let (paragraphs, style) = apply::paragraphs_at(slide, place)?;
    Ok(paragraphs.iter().map(|each| paragraph(slide, each, style.unwrap_or(&bare))).collect())
}

fn paragraph(slide: &Slide, paragraph: &Paragraph, style: &Style) -> ParagraphView {
    let chain = Chain::of_paragraph(paragraph, style);
    let theme = slide.page.chain().find_map(|page| page.theme.as_deref());
    let run = |run: &Run| {
        let chain = chain.of_run(&run.style);
        let face = chain.face(ScriptClass::Latin);
        RunView {
            text: run.text.replace('\n', "\u{b}"),
            font: face.font.and_then(|font| apply::font_of(font, theme)),
            size: face.size,
            bold: face.weight >= 600,
            italic: face.italic,
            underline: chain.value(|run| run.underline).is_some_and(|line| line != TextLine::None),
            color: fill_name(slide, chain.get(|run| &run.fill)),
            link: link(run.link.as_ref()),
        }
    };
    let is_right_to_left = chain.value(|style| style.right_to_left) == Some(true);
    let align = match (chain.value(|style| style.align).unwrap_or(Align::Start), is_right_to_left) {
        (Align::Center, _) => Alignment::Center,
        (Align::Justify | Align::Distribute, _) => Alignment::Justify,
        (Align::Right, _) | (Align::End, false) | (Align::Start, true) => Alignment::Right,
        _ => Alignment::Left,
    };
    let bullet = match chain.get(|style| &style.bullet.mark) {
        None | Some(Bullet::None) => "none",
        Some(Bullet::Text(mark)) => mark,
        Some(Bullet::Number { .. }) => "number",
        Some(Bullet::Picture { .. }) => "picture",
    };
    ParagraphView {
        level: paragraph.level,
        align,
        bullet: bullet.into(),
        runs: paragraph.runs.iter().map(run).collect(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffectView {
    pub id: NodeId,
    /// Its name in the catalogue, or else the name that Impress has for it. Pose keys are `keys`.
    pub name: String,
    /// `entrance`, `emphasis`, `exit`, `path`, `media` or `other`.
    pub class: &'static str,
    pub shape: Option<ShapeId>,
    pub paragraph: Option<u32>,
    pub start: Start,
    pub trigger: Option<ShapeId>,
    /// Its place in its sequence.
    pub order: usize,
    pub delay: f64,
    pub duration: f64,
    pub physics: Option<PhysicsEffect>,
    pub instrument: Option<Instrument>,
}

/// Those of the slide's own sequence, then those that shapes trigger.
pub fn effects(deck: &Deck, slide: SlideId) -> Result<Vec<EffectView>, Refusal> {
    let mut sequences = Sequences::of(find(deck, slide)?);
    sequences.lists.sort_by_key(|list| list.trigger().is_some());
    let mut views = Vec::new();
    for list in &sequences.lists {
        for (order, effect) in list.effects.iter().enumerate() {
            let node = &effect.node;
            let target = node.leaves().find_map(|leaf| leaf.target);
            views.push(EffectView {
                id: node.id,
                name: effect_name(node),
                class: class_name(node.preset.as_ref().map_or(PresetClass::Other, |preset| preset.class)),
                shape: target.map(|target| target.shape),
                paragraph: target.and_then(|target| {
                    if let Part::Paragraphs { first, .. } = target.part { Some(first) } else { None }
                }),
                start: effect.start,
                trigger: list.trigger(),
                order,
                delay: sequence::delay(node).seconds(),
                duration: sequence::duration(node).seconds(),
                physics: sequence::physics_of(node).cloned(),
                instrument: node.leaves().find_map(|leaf| match &leaf.behavior {
                    Behavior::Instrument(instrument) => Some(Instrument::clone(instrument)),
                    _ => None,
                }),
            });
        }
    }
    Ok(views)
}

fn effect_name(effect: &Node) -> String {
    match (options::entry_of(effect), &effect.preset) {
        (Some(entry), _) => entry.name.into(),
        _ if effect.nodes().any(|node| node.instrument().is_some()) => "keys".into(),
        (_, Some(preset)) => {
            let name = kinedeck_formats::as_impress(preset).id;
            let name = name.strip_prefix("ooo-").and_then(|name| name.split_once('-')).map_or(&*name, |parts| parts.1);
            if name.is_empty() { "custom".into() } else { name.into() }
        }
        (_, None) => "custom".into(),
    }
}

/// The options that [`crate::EffectCommand::SetOptions`] takes for it, and the values of those that can be told.
pub fn effect_options(
    deck: &Deck,
    slide: SlideId,
    id: NodeId,
) -> Result<(Vec<&'static Parameter>, EffectOptions), Refusal> {
    let slide = find(deck, slide)?;
    let effect = slide.timing.iter().flat_map(|root| root.nodes()).find(|node| node.id == id);
    let effect = effect.ok_or_else(|| Refusal::stale("effect"))?;
    Ok((options::parameters(effect), options_of(deck, slide, effect)))
}

pub(crate) fn options_of(deck: &Deck, slide: &Slide, effect: &Node) -> EffectOptions {
    options::read(deck, effect, &|color| color_name(slide, color))
}

fn class_name(class: PresetClass) -> &'static str {
    match class {
        PresetClass::Entrance => "entrance",
        PresetClass::Emphasis => "emphasis",
        PresetClass::Exit => "exit",
        PresetClass::Path => "path",
        PresetClass::Media => "media",
        PresetClass::Other => "other",
    }
}
