//! Lays out one shape, and the members of a group.

use std::sync::Arc;

use kinedeck_model::{Content, Fill, Group, PathFill, Shape, Style};
use kinedeck_picture::kurbo::{BezPath, Shape as _};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture, peniko};

use crate::context::Context;
use crate::frame::{Frame, Space};
use crate::geometry::Figure;
use crate::paint::effects::Finish;
use crate::paint::solid::{Body, Camera};
use crate::paint::{color, distort, effects_of, fill, fill_of, graphic, line, line_of};
use crate::text::{Block, Text};
use crate::{Restyle, StagedShape, chart, math, table};

/// What a shape takes from the groups around it.
#[derive(Clone)]
pub struct Surroundings {
    pub space: Space,
    /// For members whose fill is the group's, with the box that it spans.
    group_fill: Option<(Fill, Frame)>,
    depth: u32,
    /// Of the outermost group that is turned in three dimensions.
    camera: Option<Camera>,
}

impl Surroundings {
    pub const SLIDE: Self = Self { space: Space::SLIDE, group_fill: None, depth: 0, camera: None };
}

/// Hidden shapes and empty placeholders are not staged.
pub fn is_shown(shape: &Shape) -> bool {
    let has_text =
        shape.text.iter().flat_map(|paragraph| &paragraph.runs).any(|run| !run.text.is_empty() || run.field.is_some());
    let is_empty_placeholder = shape.placeholder.is_some() && shape.content == Content::Plain && !has_text;
    !shape.hidden && !is_empty_placeholder
}

pub fn stage(shape: &Arc<Shape>, around: &Surroundings, changes: &Restyle, context: Context) -> Arc<StagedShape> {
    let context = Context { shape_name: &shape.name, ..context };
    let mut frame = around.space.place(&shape.placement);
    if let Some((across, down)) = changes.stretch {
        frame.size = (frame.size.width * across.abs(), frame.size.height * down.abs()).into();
        frame.flip = (frame.flip.x * across.signum(), frame.flip.y * down.signum()).into();
    }
    let mut staged = StagedShape {
        shape: shape.clone(),
        center: frame.center,
        size: frame.size,
        rotation: frame.rotation,
        body: Arc::default(),
        pieces: Vec::new(),
        paragraphs: Vec::new(),
        members: Vec::new(),
        outline: frame.transform() * frame.own_box().to_path(0.0),
        fill_color: None,
        line_color: None,
        links: Vec::new(),
        overflows: false,
        font_scale: 1.0,
        surroundings: around.clone(),
    };
    match &shape.content {
        Content::Group(group) => stage_group(&mut staged, group, frame, changes, context),
        Content::Table(source) => {
            let drawn = table::draw(source, &frame, changes, context);
            (staged.center, staged.size) = (drawn.frame.center, drawn.frame.size);
            staged.outline = drawn.frame.transform() * drawn.frame.own_box().to_path(0.0);
            staged.body = Picture::new(with_effects(&shape.style, drawn.items, &drawn.frame, context));
            staged.links = drawn.links;
        }
        Content::Chart(source) => chart::stage(&mut staged, source, &frame, context),
        Content::Equation(source) => staged.body = Picture::new(math::draw(source, &staged.outline, &frame, context)),
        Content::Unsupported => {}
        Content::Plain | Content::Picture(_) | Content::Connector { .. } => {
            stage_figure(&mut staged, shape, frame, changes, context);
        }
    }
    Arc::new(staged)
}

fn body_of(shape: &Shape, frame: &Frame, around: &Surroundings, context: Context) -> Option<Body> {
    Body::new(shape.style.chain().filter_map(|style| style.solid.as_deref()), frame.center, around.camera, context)
}

fn with_effects(style: &Style, items: Vec<Item>, frame: &Frame, context: Context) -> Vec<Item> {
    match effects_of(style) {
        Some(own) if !items.is_empty() => Finish::new(own, frame.extent(), context).apply(items, frame.extent()),
        _ => items,
    }
}

/// The shape's fill, and the box that it spans if that is a group's.
fn spanned_fill(shape: &Shape, around: &Surroundings) -> (Fill, Option<Frame>) {
    match (fill_of(&shape.style), &around.group_fill) {
        (Fill::Group, Some((fill, frame))) => (fill.clone(), Some(*frame)),
        (Fill::Group, None) => (Fill::None, None),
        (fill, _) => (fill.clone(), None),
    }
}

fn stage_group(staged: &mut StagedShape, group: &Group, frame: Frame, changes: &Restyle, context: Context) {
    let around = &staged.surroundings;
    if u64::from(around.depth) >= context.setting.limits.nesting {
        context.warn(context.setting.limits.refusal(kinedeck_model::Limit::NESTING, "the group").into());
        return;
    }
    let (fill, fill_frame) = spanned_fill(&staged.shape, around);
    let inside = Surroundings {
        space: group.member_space.map_or(around.space, |members| Space::within(&frame, members)),
        group_fill: Some((fill, fill_frame.unwrap_or(frame))),
        depth: around.depth + 1,
        camera: body_of(&staged.shape, &frame, around, context).map(|body| body.camera),
    };
    let shown = group.members.iter().filter(|member| is_shown(member));
    staged.members = shown.map(|member| stage(member, &inside, changes, context)).collect();
    staged.outline = staged.members.iter().flat_map(|member| member.outline.iter()).collect();
    // Members draw themselves, so a group's body is only the effects that lie behind them. Nesting those would
    // double the work at each level, so only the outermost few have any.
    if let Some(own) = effects_of(&staged.shape.style).filter(|_| around.depth < 3) {
        let mut layers: Vec<Layer> = Vec::new();
        staged.members.iter().for_each(|member| member.push_layers(&mut layers));
        let mut items = Finish::new(own, frame.extent(), context)
            .apply(layers.into_iter().map(Item::Layer).collect(), frame.extent());
        items.pop();
        staged.body = Picture::new(items);
    }
}

/// Applies an effect's choice of colour, and of whether there is any, to a fill or a line.
fn restyled(authored: Fill, new_color: Option<Color>, shown: Option<bool>, context: Context) -> Fill {
    let accent = || Fill::Solid(kinedeck_model::Color::theme(kinedeck_model::ColorRole::Accent1));
    let opacity = context.setting.palette.average(&authored).map_or(1.0, |color| color.components[3]);
    match (shown, new_color) {
        (Some(false), _) => Fill::None,
        (None, _) if authored == Fill::None => Fill::None,
        (_, Some(new)) => color::solid(new.with_alpha(new.components[3].min(opacity))),
        (_, None) if authored == Fill::None => accent(),
        (_, None) => authored,
    }
}

/// A geometry that cannot be worked out becomes a rectangle, with a warning.
pub fn figure_of(shape: &Shape, frame: &Frame, context: Context) -> Figure {
    Figure::evaluate(&shape.geometry, frame.size).unwrap_or_else(|cause| {
        let message = format!("it is drawn as a rectangle: {cause}");
        context.warn(kinedeck_model::Warning::approximated("broken-geometry", message));
        Figure::rectangle(frame.size)
    })
}

fn stage_figure(staged: &mut StagedShape, shape: &Shape, mut frame: Frame, changes: &Restyle, context: Context) {
    let palette = &context.setting.palette;
    let (fill, fill_frame) = spanned_fill(shape, &staged.surroundings);
    let fill = restyled(fill, changes.fill_color, changes.filled, context);
    let mut line = line_of(&shape.style);
    line.fill = restyled(line.fill, changes.line_color, changes.stroked, context);
    (staged.fill_color, staged.line_color) = (palette.average(&fill), palette.average(&line.fill));

    let body = body_of(shape, &frame, &staged.surroundings, context);
    let mut figure = figure_of(shape, &frame, context);
    if !shape.text.is_empty() {
        let own_area = shape.text_placement.map(|placement| staged.surroundings.space.place(&placement));
        let area = own_area.unwrap_or_else(|| frame.part(figure.text_area));
        // With no fill to cast it, the shape's shadow falls from its text.
        let is_bare = fill == Fill::None && shape.content == Content::Plain;
        let shadow = effects_of(&shape.style).and_then(|effects| effects.shadow.as_ref()).filter(|_| is_bare);
        let text = Text { paragraphs: &shape.text, style: &shape.style, behind: staged.fill_color, shadow, changes };
        let camera = body.as_ref().map(|body| body.camera);
        let placed = Block::new(&text, context).place_in_view(&area, camera, context);
        staged.font_scale = placed.font_scale;
        (staged.paragraphs, staged.links, staged.overflows) = (placed.paragraphs, placed.links, placed.overflows);
        if let Some(grown) = placed.grown.filter(|_| own_area.is_none()) {
            let grown = (frame.transform().inverse() * grown.transform()).transform_rect_bbox(grown.own_box());
            frame = frame.part(frame.own_box() + (grown - figure.text_area));
            figure = figure_of(shape, &frame, context);
            (staged.center, staged.size) = (frame.center, frame.size);
        }
    }

    let to_slide = frame.transform();
    staged.outline = to_slide * figure.outline();
    let paths: Vec<BezPath> = figure.paths.iter().map(|own| to_slide * &own.path).collect();
    let mut items = Vec::new();
    for (own, path) in figure.paths.iter().zip(&paths).filter(|(own, _)| own.fill != PathFill::None) {
        let filling = fill::draw(&fill, path, &fill_frame.unwrap_or(frame), context);
        let shading = shading(own.fill).filter(|_| !filling.is_empty());
        items.extend(filling);
        items.extend(shading.map(|paint| Item::Fill { path: path.clone(), rule: peniko::Fill::EvenOdd, paint }));
    }
    if let Content::Picture(picture) = &shape.content {
        items.extend(graphic::draw(picture, &staged.outline, &frame, context));
    }
    for (_, path) in figure.paths.iter().zip(paths).filter(|(own, _)| own.stroked) {
        items.extend(line::draw(&line, path, &frame, context));
    }
    if let Some(body) = body.filter(|_| !items.is_empty()) {
        items = body.build(items, &staged.outline, staged.line_color.or(staged.fill_color).unwrap_or(Color::WHITE));
        if !body.camera.is_straight() {
            staged.outline = distort::path(&staged.outline, &|point| body.camera.sees(point));
            frame = Frame::upright(staged.outline.control_box());
        }
    }
    staged.body = Picture::new(with_effects(&shape.style, items, &frame, context));
}

/// The veil over the lit and shaded faces of a figure such as a cube.
fn shading(fill: PathFill) -> Option<Paint> {
    let (color, opacity) = match fill {
        PathFill::None | PathFill::Normal => return None,
        PathFill::Lighten => (Color::WHITE, 0.4),
        PathFill::LightenLess => (Color::WHITE, 0.2),
        PathFill::Darken => (Color::BLACK, 0.4),
        PathFill::DarkenLess => (Color::BLACK, 0.2),
    };
    Some(Paint::Solid(color.with_alpha(opacity)))
}
