//! Paragraphs whose clusters have their places, drawn whole or letter by letter.

use std::sync::Arc;

use kinedeck_model::Action;
use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Shape};
use kinedeck_picture::{Color, Item, Layer, Picture};

use super::bullet::Mark;
use super::ink::SetText;
use super::lines::{self, Slot};
use super::paragraph::ShapedParagraph;
use super::shaping::{ClusterKind, ShapedText};
use super::spacing::Measure;
use super::stack::Stack;
use super::warp::Warp;
use crate::Letter;
use crate::context::Context;
use crate::frame::onto;
use crate::paint::solid::Body;
use crate::paint::{distort, graphic};

/// Where a stack of lines goes.
pub struct Placing {
    pub origin: Point,
    /// Of the room in which lines are aligned.
    pub width: f64,
    pub column_step: f64,
    pub to_slide: Affine,
}

pub struct SetParagraph {
    pub(super) text: SetText,
    pub(super) measure: Measure,
    /// Where a caret stands on a last line that has nothing on it.
    pub(super) empty_line: Option<Slot>,
    /// Its label, its picture before `to_slide`, its box and its colour.
    mark: Option<(String, Vec<Item>, Rect, Color)>,
    area: Rect,
    pub to_slide: Affine,
    pub color: Color,
    /// With its row, as [`Warp::map`] takes it.
    pub warp: Option<(Warp, f64)>,
    pub body: Option<Body>,
}

impl SetParagraph {
    pub fn all(shaped: &[ShapedParagraph], stack: &Stack, placing: &Placing, context: Context) -> Vec<Self> {
        // Level text is set straight on the slide; other text in its own coordinates, under a layer.
        let (origin, to_slide) = match placing.to_slide.as_coeffs() {
            [1.0, 0.0, 0.0, 1.0, ..] => (placing.to_slide * placing.origin, Affine::IDENTITY),
            _ => (placing.origin, placing.to_slide),
        };
        let block = Rect::from_origin_size(origin, (placing.width, stack.size.height));
        let mut rows = stack.rows.iter();
        let set = |(paragraph, lines): (&ShapedParagraph, &lines::Lines)| {
            let mut slots = Vec::with_capacity(paragraph.text.clusters.len());
            let (mut mark, mut area, mut empty_line) = (None, None, None);
            for ((index, line), (column, baseline)) in lines.lines.iter().enumerate().zip(rows.by_ref()) {
                let (left, baseline) = (origin.x + placing.column_step * *column as f64, origin.y + baseline);
                let first = slots.len();
                let mark_left = lines.place(paragraph, index, left..left + placing.width, baseline, &mut slots);
                let lead = Slot { x: mark_left, width: lines.mark.1, baseline, extents: line.extents, trails: false };
                if line.clusters.is_empty() {
                    let gap = line.start - lines.mark.0;
                    let x = mark_left + if paragraph.right_to_left { lines.mark.1 - gap } else { gap };
                    empty_line = Some(Slot { x, width: 0.0, ..lead });
                }
                if index == 0 {
                    mark = paragraph
                        .mark
                        .as_ref()
                        .map(|mark| set_mark((mark, paragraph.is_numbered), lead, &stack.measure, block, context));
                    area = (mark.is_some() || first == slots.len()).then(|| lead.area());
                }
                area = slots[first..].iter().map(Slot::area).chain(area).reduce(|a, b| a.union(b));
            }
            let text = SetText::new(&paragraph.text, slots, &stack.measure, block, context);
            let (area, measure, color) = (area.unwrap_or(block), stack.measure, paragraph.color);
            Self { text, measure, empty_line, mark, area, to_slide, color, warp: None, body: None }
        };
        shaped.iter().zip(&stack.paragraphs).map(set).collect()
    }

    fn finish(&self, mut items: Vec<Item>) -> Arc<Picture> {
        let mut lettering = self.body.as_ref().map(|_| self.to_slide * distort::lettering(&items)).unwrap_or_default();
        if self.to_slide != Affine::IDENTITY {
            items = vec![Item::Layer(Layer::placed(Picture::new(items), self.to_slide))];
        }
        if self.warp.is_some() {
            items = distort::picture(&Picture::new(items), &|point| self.warped(point)).items().to_vec();
            lettering = distort::path(&lettering, &|point| self.warped(point));
        }
        Picture::new(match &self.body {
            Some(body) => body.build(items, &lettering, self.color),
            None => items,
        })
    }

    fn warped(&self, point: Point) -> Point {
        let Some((warp, row)) = &self.warp else { return point };
        warp.map(point, (*row, self.to_slide.transform_rect_bbox(self.area)))
    }

    /// The upright box on the slide of an area among its lines.
    fn placed(&self, area: Rect) -> Rect {
        if self.warp.is_none() && self.body.is_none() {
            return self.to_slide.transform_rect_bbox(area);
        }
        let seen = |point| self.body.as_ref().map_or(point, |body| body.camera.sees(point));
        distort::path(&area.to_path(0.0), &|point| seen(self.warped(self.to_slide * point))).control_box()
    }

    fn items(&self) -> Vec<Item> {
        let mark = self.mark.iter().flat_map(|(_, items, ..)| items.iter().cloned());
        mark.chain(self.text.draw(0..self.text.slots.len())).collect()
    }

    pub fn picture(&self) -> Arc<Picture> {
        self.finish(self.items())
    }

    /// The outlines of its letters on the slide, before any warp.
    pub fn lettering(&self) -> BezPath {
        self.to_slide * distort::lettering(&self.items())
    }

    pub fn bounds(&self) -> Rect {
        self.placed(self.area)
    }

    pub fn push_links(&self, links: &mut Vec<(Rect, Action)>) {
        for stretch in self.text.stretches(0..self.text.slots.len()) {
            if let Some(action) = &self.text.span(stretch.start).look.link {
                links.push((self.placed(self.text.area(stretch)), action.clone()));
            }
        }
    }

    /// Each letter carries the spaces after it, so that underlines stay whole.
    pub fn letters(&self) -> Vec<Letter> {
        let letter = |text: &str, (offset, word), items, area, color| {
            let (picture, bounds) = (self.finish(items), self.placed(area));
            Letter { text: text.to_owned(), offset, word, picture, bounds, color }
        };
        let mark =
            self.mark.iter().map(|(label, items, area, color)| letter(label, (0, 0), items.clone(), *area, *color));
        let mut letters: Vec<Letter> = mark.collect();
        let ShapedText { text, clusters, .. } = &*self.text.shaped;
        let (mut offset, mut word, mut drawn) = (0, 0, 0);
        for (index, cluster) in clusters.iter().enumerate() {
            let own = &text[cluster.text.clone()];
            if cluster.kind == ClusterKind::Ink {
                let next = clusters[index + 1..].iter().position(|later| later.kind == ClusterKind::Ink);
                let end = next.map_or(clusters.len(), |distance| index + 1 + distance);
                let (area, color) = (self.text.slots[index].area(), self.text.span(index).look.color);
                letters.push(letter(own, (offset, word), self.text.draw(drawn..end), area, color));
                word += u32::from(end > index + 1 || cluster.may_break_after && !own.is_ascii());
                drawn = end;
            }
            offset += own.chars().count() as u32;
        }
        letters
    }
}

impl Slot {
    pub fn area(&self) -> Rect {
        Rect::new(
            self.x,
            self.baseline - self.extents.ascent,
            self.x + self.width,
            self.baseline + self.extents.descent,
        )
    }
}

fn set_mark(
    (mark, is_number): (&Mark, bool),
    lead: Slot,
    measure: &Measure,
    block: Rect,
    context: Context,
) -> (String, Vec<Item>, Rect, Color) {
    match mark {
        Mark::Text(label) => {
            let is_centered = measure.is_impress() && !is_number;
            let baseline =
                if is_centered { super::impress::symbol_baseline(label, &lead, measure) } else { lead.baseline };
            let mut slots: Vec<Slot> = lines::natural_widths(label, measure)
                .into_iter()
                .map(|width| Slot { width, baseline, ..lead })
                .collect();
            lines::arrange(label, &label.clusters, &mut slots, lead.x);
            let items = SetText::new(label, slots, measure, block, context).draw(0..label.clusters.len());
            (label.text.clone(), items, lead.area(), label.spans.first().map_or(Color::BLACK, |span| span.look.color))
        }
        Mark::Picture(picture, size) => {
            let size = *size * measure.font_scale;
            // Impress centres it on the line; PowerPoint stands it on the baseline.
            let top = if measure.is_impress() {
                lead.area().center().y - size.height / 2.0
            } else {
                lead.baseline - size.height
            };
            let item = graphic::place(picture, onto(Rect::from_origin_size((lead.x, top), size)));
            (String::new(), vec![item], lead.area(), Color::BLACK)
        }
    }
}
