//! New shapes, styled to suit any theme.

use std::sync::Arc;

use heck::ToLowerCamelCase;
use kinedeck_model::resolve::{Figure, frame};
use kinedeck_model::{
    Align, Anchor, Color, ColorRole, Content, Deck, Emu, FaceStyle, Fill, Font, Geometry, LineStyle, Placement,
    ScriptClass, Shape, ShapeId, Sides, Slide, Style, TextBoxStyle, TextSize,
};
use kinedeck_picture::kurbo::{Point, Rect, Size};

use super::paint::{self, Picture};
use super::{Taken, format, position, shape, table};
use crate::refusal::{below, require};
use crate::tree::Path;
use crate::{End, Fit, Frame, NewShape, Outline, Refusal, Route};

/// Everyday names for DrawingML's presets.
const FIGURES: [(&str, &str); 12] = [
    ("rectangle", "rect"),
    ("square", "rect"),
    ("rounded-rectangle", "roundRect"),
    ("ellipse", "ellipse"),
    ("circle", "ellipse"),
    ("oval", "ellipse"),
    ("triangle", "triangle"),
    ("right-triangle", "rtTriangle"),
    ("diamond", "diamond"),
    ("star", "star5"),
    ("arrow", "rightArrow"),
    ("speech-bubble", "wedgeRoundRectCallout"),
];

pub fn add(
    deck: &Deck,
    slide: &mut Slide,
    taken: &mut Taken,
    id: ShapeId,
    kind: &NewShape,
    frame: &Frame,
    name: Option<&str>,
) -> Result<(), Refusal> {
    let page = Size::new(deck.width.points(), deck.height.points());
    let (mut shape, label, size) = match kind {
        NewShape::Figure(figure) => (self::figure(figure)?, "Shape", Size::new(120.0, 120.0)),
        NewShape::TextBox => (
            text_box(deck, if frame.height.is_some() { Fit::None } else { Fit::Grow }),
            "Text",
            Size::new(page.width / 2.0, 30.0),
        ),
        NewShape::Picture(data) => {
            let picture = Picture::open(deck, data)?;
            let natural = Size::from(picture.natural_size);
            let given =
                frame.width.map(|width| width / natural.width).or(frame.height.map(|height| height / natural.height));
            let fitting = (page.width / natural.width).min(page.height / natural.height).min(1.0);
            let shape = Shape { content: Content::Picture(Arc::new(picture.stretched())), ..unpainted() };
            (shape, "Picture", natural * given.filter(|scale| scale.is_finite() && *scale >= 0.0).unwrap_or(fitting))
        }
        NewShape::Table { rows, columns } => {
            let shape = Shape {
                content: Content::Table(Arc::new(table::new(*rows, *columns, &deck.limits)?)),
                ..Shape::default()
            };
            (shape, "Table", Size::new(page.width * 0.8, (*rows as f64 * 32.0).min(page.height)))
        }
        NewShape::Connector { from, to, route } => (connector(slide, *from, *to, *route)?, "Connector", Size::ZERO),
    };
    taken.admit(slide, &mut shape, id, name, label)?;
    if !matches!(kind, NewShape::Connector { .. }) {
        let size = Size::new(frame.width.unwrap_or(size.width), frame.height.unwrap_or(size.height));
        let centred = frame::Frame::upright(Rect::from_center_size(page.to_rect().center(), size));
        let whole = Frame { width: Some(size.width), height: Some(size.height), ..*frame };
        shape::set_placement(&mut shape, shape::framed(centred, &whole)?.placement());
    }
    slide.page.shapes.push(Arc::new(shape));
    Ok(())
}

fn figure(name: &str) -> Result<Shape, Refusal> {
    let everyday = FIGURES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let preset = everyday.map_or_else(|| name.to_lower_camel_case(), |(_, preset)| (*preset).to_owned());
    let Some(preset) =
        [name, &preset].into_iter().find(|preset| Figure::evaluate(&geometry(preset), Size::new(100.0, 100.0)).is_ok())
    else {
        return Err(Refusal::unknown("shape", name, FIGURES.map(|(known, _)| known)));
    };
    if preset == "line" {
        return Ok(Shape { geometry: geometry(preset), style: stroke(), ..Shape::default() });
    }
    let mut style = text_style(ColorRole::Background1, Anchor::Middle);
    style.fill = Some(Fill::Solid(Color::theme(ColorRole::Accent1)));
    style.line.fill = Some(Fill::None);
    style.paragraph.align = Some(Align::Center);
    Ok(Shape { geometry: geometry(preset), style, ..Shape::default() })
}

fn geometry(preset: &str) -> Geometry {
    if preset == "rect" {
        Geometry::Rectangle
    } else {
        Geometry::Preset { name: preset.into(), adjustments: Vec::new() }
    }
}

fn unpainted() -> Shape {
    let line = LineStyle { fill: Some(Fill::None), ..LineStyle::default() };
    Shape { style: Style { fill: Some(Fill::None), line, ..Style::default() }, ..Shape::default() }
}

fn text_box(deck: &Deck, fit: Fit) -> Shape {
    let Style { fill, line, .. } = unpainted().style;
    let mut style = Style { fill, line, ..text_style(ColorRole::Text1, Anchor::Start) };
    style.text_box.autofit = Some(format::autofit(deck.text_rules, fit));
    Shape { style, ..Shape::default() }
}

pub fn text_style(color: ColorRole, anchor: Anchor) -> Style {
    let (across, down) = (Some(Emu::from_points(7.2)), Some(Emu::from_points(3.6)));
    let insets = Sides { left: across, top: down, right: across, bottom: down };
    let text_box = TextBoxStyle { insets, vertical_anchor: Some(anchor), wrap: Some(true), ..TextBoxStyle::default() };
    let mut style = Style { text_box, ..Style::default() };
    let font = Some(Font::Theme { heading: false, script: ScriptClass::Latin });
    style.paragraph.run.latin = FaceStyle { font, size: Some(TextSize::Points(18.0)), ..FaceStyle::default() };
    style.paragraph.run.fill = Some(Fill::Solid(Color::theme(color)));
    style
}

fn stroke() -> Style {
    let fill = Some(Fill::Solid(Color::theme(ColorRole::Text1)));
    let line = LineStyle { fill, width: Some(Emu::from_points(2.0)), ..LineStyle::default() };
    Style { fill: Some(Fill::None), line, ..Style::default() }
}

fn connector(slide: &Slide, from: End, to: End, route: Route) -> Result<Shape, Refusal> {
    require(from != to, "to", "a connector's ends must differ")?;
    let (starts, ends) = (sites(slide, "from", from)?, sites(slide, "to", to)?);
    let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (*start, *end)));
    let nearest = pairs.min_by(|a, b| a.0.0.distance(a.1.0).total_cmp(&b.0.0.distance(b.1.0)));
    let ((start, start_glue), (end, end_glue)) = nearest.ok_or_else(|| Refusal::stale("shape"))?;
    let preset = match route {
        Route::Straight => "straightConnector1",
        Route::Elbow => "bentConnector3",
        Route::Curved => "curvedConnector3",
    };
    // The presets leave their start sideways, so one that leaves a top or a bottom is turned a quarter.
    let sides = start_glue.map_or(Ok(Vec::new()), |(shape, _)| sites(slide, "from", End::Shape(shape)))?;
    let leaves_upright = sides.iter().step_by(2).any(|(site, _)| *site == start);
    let rotation = if route != Route::Straight && leaves_upright { 90.0 } else { 0.0 };
    let mut style = stroke();
    paint::outline(&mut style.line, &Outline { end_arrow: Some(true), ..Outline::default() })?;
    Ok(Shape {
        placement: between(start, end, rotation),
        geometry: geometry(preset),
        content: Content::Connector { start: start_glue, end: end_glue },
        style,
        ..Shape::default()
    })
}

/// A place on the slide, and what an end there is glued to.
pub type Site = (Point, Option<(ShapeId, u32)>);

/// For a shape: its top, left, bottom and right, numbered as DrawingML does.
pub fn sites(slide: &Slide, field: &'static str, end: End) -> Result<Vec<Site>, Refusal> {
    let id = match end {
        End::Point(x, y) => return Ok(vec![(Point::new(position(field, x)?, position(field, y)?), None)]),
        End::Side(id, side) => return Ok(vec![sites(slide, field, End::Shape(id))?[below(field, side, 4)?]]),
        End::Shape(id) => id,
    };
    let path = Path::to(slide, id)?;
    let frame = path.frame(slide);
    // An ellipse has a site between each two of these.
    let stride =
        if matches!(&path.shape(slide).geometry, Geometry::Preset { name, .. } if name == "ellipse") { 2 } else { 1 };
    let site = |(number, (x, y)): (u32, (f64, f64))| {
        (frame.transform() * Point::new(x * frame.size.width, y * frame.size.height), Some((id, number * stride)))
    };
    Ok((0..).zip([(0.5, 0.0), (0.0, 0.5), (0.5, 1.0), (1.0, 0.5)]).map(site).collect())
}

/// The box, turned by `rotation`, whose own top left corner is at `start` and whose bottom right is at `end`.
pub fn between(start: Point, end: Point, rotation: f64) -> Placement {
    let span = (frame::turn(-rotation) * (end - start).to_point()).to_vec2();
    let area = Rect::from_center_size(start.midpoint(end), (span.x.abs(), span.y.abs()));
    let (flip_horizontal, flip_vertical) = (span.x < 0.0, span.y < 0.0);
    Placement { rotation, flip_horizontal, flip_vertical, ..frame::Frame::upright(area).placement() }
}
