//! Restates text that follows one application's rules in values that come out alike under the other's, for converting.
//!
//! This is the part of a conversion that needs fonts: how far apart lines are, how large a box grows, how small its
//! text shrinks. A shrunk text keeps its factor, which the writer multiplies out.

use std::cell::RefCell;
use std::sync::Arc;

use kinedeck_model::{Content, Deck, Emu, Fill, Page, Paragraph, Shape, Style};
use kinedeck_picture::kurbo::Rect;

use crate::context::{Context, Setting};
use crate::frame::{Frame, Space};
use crate::geometry::Figure;
use crate::shape::{self, Surroundings};
use crate::text::{Block, Text};
use crate::{Fonts, Restyle, restate_for_impress};

/// `page` is that of `deck.slides[index]`, or its master.
pub fn restate(page: &Page, deck: &Deck, index: usize, fonts: &Arc<Fonts>) -> Page {
    let (setting, report) = (Setting::new(deck, index, fonts), RefCell::default());
    let context = Context { setting: &setting, report: &report, shape_name: "" };
    let mut page = page.clone();
    page.shapes.iter_mut().for_each(|shape| restate_shape(Arc::make_mut(shape), context));
    page
}

fn restate_shape(shape: &mut Shape, context: Context) {
    match &mut shape.content {
        Content::Group(group) => {
            group.members.iter_mut().for_each(|member| restate_shape(Arc::make_mut(member), context))
        }
        Content::Table(table) => {
            let heights = crate::table::row_heights(table, shape.placement.bounds.height.points(), context);
            let table = Arc::make_mut(table);
            table.rows.iter_mut().zip(&heights).for_each(|(row, height)| row.height = Emu::from_points(*height));
            shape.placement.bounds.height = Emu::from_points(heights.iter().sum());
            for row in &mut table.rows {
                for (column, cell) in row.cells.iter_mut().enumerate() {
                    let widths = table.column_widths.iter().skip(column).take(cell.merged_columns as usize + 1);
                    let area = Rect::new(0.0, 0.0, widths.map(|width| width.points()).sum(), row.height.points());
                    restate_text(&mut cell.text, &mut cell.style, &Frame::upright(area), context);
                }
            }
        }
        _ => {}
    }
    // Warped text fills its box wherever its baselines are.
    let warp = shape.style.chain().find_map(|style| style.text_box.warp.as_ref());
    if shape.text.is_empty() || !context.is_impress() && warp.is_some_and(|warp| !warp.is_empty()) {
        return;
    }
    let mut frame = Space::SLIDE.place(&shape.placement);
    if shape.content == Content::Plain && context.is_impress() {
        let unfilled = Style { fill: Some(Fill::None), effects: Some(Arc::default()), ..shape.style.clone() };
        let bare = Arc::new(Shape { style: unfilled, ..shape.clone() });
        let staged = shape::stage(&bare, &Surroundings::SLIDE, &Restyle::default(), context);
        if staged.size != frame.size {
            (frame.center, frame.size) = (staged.center, staged.size);
            shape.placement = frame.placement();
        }
    }
    let inside =
        || frame.part(Figure::evaluate(&shape.geometry, frame.size).map_or(frame.own_box(), |figure| figure.text_area));
    let area = shape.text_placement.map_or_else(inside, |placement| Space::SLIDE.place(&placement));
    let left_over = restate_text(&mut shape.text, &mut shape.style, &area, context);
    restate_for_impress::shift(shape, left_over);
}

/// Gives how far the text has yet to be moved down, in points.
fn restate_text(paragraphs: &mut [Paragraph], style: &mut Style, area: &Frame, context: Context) -> f64 {
    if !context.is_impress() {
        return restate_for_impress::text(paragraphs, style, area, context);
    }
    let text = Text::plain(paragraphs, style);
    let (text_box, styles) = Block::new(&text, context).restated(area, &style.text_box, paragraphs, context);
    style.text_box = text_box;
    paragraphs.iter_mut().zip(styles).for_each(|(paragraph, style)| paragraph.style = style);
    0.0
}
