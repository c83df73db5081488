//! Charts, drawn from their data.
//!
//! The titles and the legend take their room first. The axes (`ruler`, `grid`) then take what their labels need, and
//! each kind of plot draws its marks on a `canvas`, which keeps them apart by series and category for effects.

mod bars;
mod canvas;
mod data;
mod depth;
mod grid;
mod legend;
mod lettering;
mod lines;
mod marker;
mod pie;
mod point_label;
mod radar;
mod ruler;
mod scale;
mod table;
mod trend;

use std::sync::Arc;

use kinedeck_model::chart::{Caption, Chart, PlotKind};
use kinedeck_model::{Bounds, Content, Emu, Page, Placement, Shape};
use kinedeck_picture::kurbo::{Point, Rect, Shape as _, Size, Vec2};
use kinedeck_picture::{Item, Layer, Picture};

use self::canvas::{Canvas, GROUND};
use self::data::Plotted;
use self::lettering::Lettering;
use crate::context::{Context, Setting};
use crate::frame::Frame;
use crate::paint::color::Palette;
use crate::paint::graphic;
use crate::shape::{self, Surroundings};
use crate::{Restyle, StagedShape};

/// Fills in the shape's body, or its pieces if effects build it.
pub fn stage(staged: &mut StagedShape, chart: &Chart, frame: &Frame, context: Context) {
    let parts = canvas::animated_parts(staged.shape.id, context);
    if let Some(saved) = chart.picture.as_ref().filter(|_| parts.is_empty()) {
        // A picture that cannot be decoded is no loss here, so its warnings go nowhere.
        let quiet = Context { report: &Default::default(), ..context };
        let items = graphic::draw(saved, &staged.outline, frame, quiet);
        if !items.is_empty() {
            staged.body = Picture::new(items);
            return;
        }
    }
    let setting = themed(chart, context.setting);
    let mut canvas = Canvas::new(frame.size, parts, Context { setting: &setting, ..context });
    draw(chart, &mut canvas);
    (staged.body, staged.pieces) = canvas.finish(frame.transform());
}

/// A chart pasted from a spreadsheet may have brought its theme with it.
fn themed(chart: &Chart, slide: &Setting) -> Setting {
    let theme = chart.theme.clone().or_else(|| slide.theme.clone());
    let color_map = chart.color_map.or_else(|| slide.slide.page.chain().find_map(|page| page.color_map));
    let page = Page { theme, color_map, ..Page::default() };
    Setting { palette: Palette::of(&page), theme: page.theme, ..slide.clone() }
}

fn draw(chart: &Chart, canvas: &mut Canvas) {
    let whole = canvas.size.to_rect();
    canvas.shape(GROUND, whole.to_path(0.0), &chart.style);
    let mut room = whole.inflate(-canvas.gap(), -canvas.gap());
    let mut front = Vec::new();
    for title in &chart.titles {
        let lettering = Lettering::of_caption(title, 0.8 * whole.width(), canvas.context);
        let usual = Point::new(whole.center().x, room.y0 + lettering.size().height / 2.0);
        front.extend(place_caption(title, &lettering, usual, canvas));
        if !title.overlays {
            room.y0 += lettering.size().height + canvas.gap();
        }
    }
    let plots = Plotted::all(chart);
    if let Some(legend) = &chart.legend {
        front.extend(legend::draw(legend, chart, &mut room, canvas));
    }
    let room = Rect::from_origin_size(room.origin(), room.size().max(Size::new(1.0, 1.0)));
    match plots.first().map(|first| first.plot.kind) {
        Some(PlotKind::Radar { .. }) => radar::draw(chart, &plots, room, canvas),
        _ if plots.iter().any(|plotted| plotted.plot.axes.is_some()) => grid::draw(chart, &plots, room, canvas),
        _ => {}
    }
    for plotted in &plots {
        pie::draw(chart, plotted, room, canvas);
    }
    canvas.flush_labels();
    front.extend(annotations(chart, canvas));
    canvas.extend(GROUND, front);
}

/// Draws a title where its author put it, or else centred on `usual`.
fn place_caption(caption: &Caption, lettering: &Lettering, usual: Point, canvas: &Canvas) -> Vec<Item> {
    let moved = caption.position.map(|corner| canvas.point(corner) + lettering.size().to_vec2() / 2.0);
    lettering.boxed(moved.unwrap_or(usual), &caption.style, canvas.context)
}

/// The box that the author gave the plot, and whether the axes' labels lie within it.
fn plot_box(chart: &Chart, canvas: &Canvas) -> Option<(Rect, bool)> {
    let own = chart.plot_box?;
    let size = canvas.point(own.size).to_vec2();
    let area =
        Rect::from_origin_size(canvas.point(own.position), Vec2::new(size.x.max(1.0), size.y.max(1.0)).to_size());
    Some((area, own.holds_labels))
}

fn annotations(chart: &Chart, canvas: &Canvas) -> Vec<Item> {
    if chart.annotations.members.is_empty() {
        return Vec::new();
    }
    let [width, height] = [canvas.size.width, canvas.size.height].map(Emu::from_points);
    let placement = Placement { bounds: Bounds { width, height, ..Bounds::default() }, ..Placement::default() };
    let group = Arc::new(Shape { placement, content: Content::Group(chart.annotations.clone()), ..Shape::default() });
    let mut layers: Vec<Layer> = Vec::new();
    shape::stage(&group, &Surroundings::SLIDE, &Restyle::default(), canvas.context).push_layers(&mut layers);
    layers.into_iter().map(Item::Layer).collect()
}
