//! Brings a shape's saved autofit up to date after an edit, as its own application would.

use std::cell::RefCell;
use std::sync::Arc;

use kinedeck_model::{Autofit, Bounds, Content, Deck, Emu, Placeholder, Shape, ShapeId, locate_shape};
use kinedeck_picture::kurbo::{Point, Rect, Size};

use crate::context::{Context, Setting};
use crate::frame::{Frame, Space};
use crate::shape::figure_of;
use crate::style::Chain;
use crate::text::{Block, Text};
use crate::{Fonts, table};

/// Points. A smaller change of size is rounding, and not worth an edit.
const TOLERANCE: f64 = 0.1;

/// `shape`, of `deck.slides[slide]`, with its text's scale or its own size fitted to its text. A table takes the
/// height of its rows. `None` if nothing changes, as with autofit that is worked out whenever the slide is laid out.
pub fn refit(deck: &Deck, slide: usize, shape: &Shape, fonts: &Arc<Fonts>) -> Option<Shape> {
    let autofit = Chain::new(shape.style.chain()).value(|style| style.text_box.autofit);
    let is_saved = matches!(autofit, Some(Autofit::Shrunk { .. } | Autofit::GrownWhenSaved)) && !shape.text.is_empty();
    if !is_saved && !matches!(shape.content, Content::Table(_)) {
        return None;
    }
    let setting = Setting::new(deck, slide, fonts);
    let context = Context { setting: &setting, report: &RefCell::default(), shape_name: "" };
    let space = space_of(shape.id, &setting.slide.page.shapes);
    let frame = space.place(&shape.placement);
    if let Content::Table(source) = &shape.content {
        return resized(shape, &frame, table::size(source, context).to_rect());
    }
    let block = Block::new(&Text::plain(&shape.text, &shape.style), context);
    let own_area = shape.text_placement.map(|placement| space.place(&placement));
    let text_area = |frame: &Frame| figure_of(shape, frame, context).text_area;
    if autofit != Some(Autofit::GrownWhenSaved) {
        let area = own_area.unwrap_or_else(|| frame.part(text_area(&frame)));
        let fitted = Some(block.shrunk(&area, shape.placeholder == Some(Placeholder::Title)));
        let mut shape = (fitted != autofit).then(|| shape.clone())?;
        shape.style.text_box.autofit = fitted;
        return Some(shape);
    }
    // In shapes other than rectangles the text area gains less than the shape does, so it takes a few rounds.
    let mut whole = frame.own_box();
    for _ in 0..if own_area.is_some() { 0 } else { 12 } {
        let trial = frame.part(whole);
        let area = text_area(&trial);
        let growth = block.snug(&trial.part(area)) - area.size().to_rect();
        whole = whole + growth;
        if growth.x_value().abs().max(growth.y_value().abs()) < TOLERANCE {
            break;
        }
    }
    resized(shape, &frame, whole)
}

/// The space that the shape with this id is placed in.
fn space_of(id: ShapeId, mut shapes: &[Arc<Shape>]) -> Space {
    let ((groups, _), mut space) = (locate_shape(shapes, id).unwrap_or_default(), Space::SLIDE);
    for index in groups {
        (space, shapes) = (space.of_members(&shapes[index]), shapes[index].members());
    }
    space
}

/// `shape`, which now fills `frame`, moved to fill `area` of that frame.
fn resized(shape: &Shape, frame: &Frame, area: Rect) -> Option<Shape> {
    let change = area.size() - frame.size;
    if !area.is_finite() || change.width.abs().max(change.height.abs()) < TOLERANCE {
        return None;
    }
    // A group may have stretched the frame.
    let own = Space::SLIDE.place(&shape.placement);
    let ratio = |own: f64, shown: f64| if shown > 0.0 { own / shown } else { 1.0 };
    let (x, y) = (ratio(own.size.width, frame.size.width), ratio(own.size.height, frame.size.height));
    let size = Size::new(area.width() * x, area.height() * y);
    let corner = own.transform() * Point::new(area.center().x * x, area.center().y * y) - size.to_vec2() / 2.0;
    let [x, y, width, height] = [corner.x, corner.y, size.width, size.height].map(Emu::from_points);
    let mut shape = shape.clone();
    shape.placement.bounds = Bounds { x, y, width, height };
    Some(shape)
}
