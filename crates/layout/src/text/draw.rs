//! Paragraphs whose clusters have their places, drawn whole or letter by letter.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Action, TextLine, TextShadow};
use kinedeck_picture::kurbo::{Affine, BezPath, Cap, Point, Rect, Stroke};
use kinedeck_picture::{Color, Glyph, Glyphs, Item, Layer, Paint, Picture};

use super::bullet::Mark;
use super::lines::{self, Slot};
use super::paragraph::ShapedParagraph;
use super::shaping::{ClusterKind, ShapedText};
use super::spacing::Measure;
use super::spans::Span;
use super::stack::Stack;
use crate::Letter;
use crate::context::Context;
use crate::frame::{Frame, onto, turn};
use crate::paint::color::is_dark;
use crate::paint::effects::CastShadow;
use crate::paint::{fill, graphic, line};

/// The lean of a false italic, as x for each unit of y.
const SLANT: f64 = 0.21;
/// The stroke of a false bold, in ems.
const EMBOLDEN: f64 = 0.03;

/// Where a stack of lines goes.
pub struct Placing {
    pub origin: Point,
    /// Of the room in which lines are aligned.
    pub width: f64,
    pub column_step: f64,
    pub to_slide: Affine,
}

pub struct SetParagraph {
    text: SetText,
    /// Its label, its picture before `to_slide`, its box and its colour.
    mark: Option<(String, Vec<Item>, Rect, Color)>,
    area: Rect,
    to_slide: Affine,
    pub color: Color,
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
            let (mut mark, mut area) = (None, None);
            for ((index, line), (column, baseline)) in lines.lines.iter().enumerate().zip(rows.by_ref()) {
                let (left, baseline) = (origin.x + placing.column_step * *column as f64, origin.y + baseline);
                let first = slots.len();
                let mark_left = lines.place(paragraph, index, left..left + placing.width, baseline, &mut slots);
                let lead = Slot { x: mark_left, width: lines.mark.1, baseline, extents: line.extents, trails: false };
                if index == 0 {
                    mark = paragraph.mark.as_ref().map(|mark| set_mark(mark, lead, &stack.measure, block, context));
                    area = (mark.is_some() || first == slots.len()).then(|| lead.area());
                }
                area = slots[first..].iter().map(Slot::area).chain(area).reduce(|a, b| a.union(b));
            }
            let text = SetText::new(&paragraph.text, slots, &stack.measure, block, context);
            Self { text, mark, area: area.unwrap_or(block), to_slide, color: paragraph.color }
        };
        shaped.iter().zip(&stack.paragraphs).map(set).collect()
    }

    fn finish(&self, items: Vec<Item>) -> Arc<Picture> {
        let picture = Picture::new(items);
        if self.to_slide == Affine::IDENTITY {
            picture
        } else {
            Picture::new(vec![Item::Layer(Layer::placed(picture, self.to_slide))])
        }
    }

    pub fn picture(&self) -> Arc<Picture> {
        let mark = self.mark.iter().flat_map(|(_, items, ..)| items.iter().cloned());
        self.finish(mark.chain(self.text.draw(0..self.text.slots.len())).collect())
    }

    pub fn bounds(&self) -> Rect {
        self.to_slide.transform_rect_bbox(self.area)
    }

    pub fn push_links(&self, links: &mut Vec<(Rect, Action)>) {
        for stretch in self.text.stretches(0..self.text.slots.len()) {
            if let Some(action) = &self.text.span(stretch.start).look.link {
                links.push((self.to_slide.transform_rect_bbox(self.text.area(stretch)), action.clone()));
            }
        }
    }

    /// Each letter carries the spaces after it, so that underlines stay whole.
    pub fn letters(&self) -> Vec<Letter> {
        let letter = |text: &str, (offset, word), items, area, color| {
            let (picture, bounds) = (self.finish(items), self.to_slide.transform_rect_bbox(area));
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
    fn area(&self) -> Rect {
        Rect::new(
            self.x,
            self.baseline - self.extents.ascent,
            self.x + self.width,
            self.baseline + self.extents.descent,
        )
    }
}

fn set_mark(
    mark: &Mark,
    lead: Slot,
    measure: &Measure,
    block: Rect,
    context: Context,
) -> (String, Vec<Item>, Rect, Color) {
    match mark {
        Mark::Text(label) => {
            let mut slots: Vec<Slot> =
                lines::natural_widths(label, measure).into_iter().map(|width| Slot { width, ..lead }).collect();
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

struct SetText {
    shaped: Arc<ShapedText>,
    /// One for each cluster.
    slots: Vec<Slot>,
    /// One for each span.
    inks: Vec<Ink>,
}

/// What a span is drawn with, now that its size and its block's box are known.
struct Ink {
    /// Points, after autofit but before raising or lowering.
    size: f64,
    paint: Option<Paint>,
    outline: Option<(Stroke, Paint)>,
    shadow: Option<CastShadow>,
}

impl Ink {
    fn new(span: &Span, measure: &Measure, block: Rect, context: Context) -> Self {
        let (look, size, frame) = (&span.look, measure.size(span.size), Frame::upright(block));
        let shadow = match &look.shadow {
            TextShadow::None => None,
            TextShadow::Custom(shadow) => Some(CastShadow::new(shadow, block, context)),
            TextShadow::Automatic => Some(CastShadow {
                color: if is_dark(look.color) { Color::from_rgb8(192, 192, 192) } else { Color::BLACK },
                sigma: 0.0,
                transform: Affine::translate((size / 24.0, size / 24.0)),
            }),
        };
        let outline = look.outline.as_ref().and_then(|own| {
            let stroke = line::stroke(own, &BezPath::new());
            Some((stroke, fill::paint(&own.fill, &frame, context)?))
        });
        Self { size, paint: fill::paint(&look.fill, &frame, context), outline, shadow }
    }
}

impl SetText {
    fn new(shaped: &Arc<ShapedText>, slots: Vec<Slot>, measure: &Measure, block: Rect, context: Context) -> Self {
        let inks = shaped.spans.iter().map(|span| Ink::new(span, measure, block, context)).collect();
        Self { shaped: shaped.clone(), slots, inks }
    }

    fn span(&self, cluster: usize) -> &Span {
        &self.shaped.spans[self.shaped.clusters[cluster].span]
    }

    fn area(&self, clusters: Range<usize>) -> Rect {
        self.slots[clusters].iter().map(Slot::area).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// The parts of `clusters` that share a span and a line, without spaces that trail.
    fn stretches(&self, clusters: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let key = |index: usize| {
            (self.shaped.clusters[index].span, self.slots[index].baseline.to_bits(), self.slots[index].trails)
        };
        let mut start = clusters.start;
        let all = std::iter::from_fn(move || {
            let first = (start < clusters.end).then(|| key(start))?;
            let end = (start + 1..clusters.end).find(|index| key(*index) != first).unwrap_or(clusters.end);
            Some(std::mem::replace(&mut start, end)..end)
        });
        all.filter(|stretch| !self.slots[stretch.start].trails)
    }

    fn draw(&self, clusters: Range<usize>) -> Vec<Item> {
        let (mut behind, mut front) = (Vec::new(), Vec::new());
        let mut shadows: Vec<(CastShadow, Vec<Item>)> = Vec::new();
        for stretch in self.stretches(clusters) {
            let (span, ink) = (self.span(stretch.start), &self.inks[self.shaped.clusters[stretch.start].span]);
            if let Some(color) = span.look.highlight {
                behind.push(Item::fill(&self.area(stretch.clone()), Paint::Solid(color)));
            }
            let first = front.len();
            self.draw_stretch(stretch, span, ink, &mut front);
            match (ink.shadow, shadows.last_mut()) {
                (Some(shadow), Some((last, items))) if shadow == *last => items.extend_from_slice(&front[first..]),
                (Some(shadow), _) => shadows.push((shadow, front[first..].to_vec())),
                (None, _) => {}
            }
        }
        behind.extend(shadows.into_iter().map(|(shadow, items)| shadow.under(&Picture::new(items))));
        behind.extend(front);
        behind
    }

    fn draw_stretch(&self, stretch: Range<usize>, span: &Span, ink: &Ink, items: &mut Vec<Item>) {
        let (typeface, look, face) = (&span.typeface, &span.look, &span.typeface.face);
        let (clusters, slots) = (&self.shaped.clusters[stretch.clone()], &self.slots[stretch.clone()]);
        let (size, baseline) = (ink.size * span.glyph_scale, slots[0].baseline - look.baseline.rise * ink.size);
        if let Some((formula, paint)) = look.formula.as_ref().zip(ink.paint.as_ref()) {
            return items.extend(formula.draw(Point::new(slots[0].x, baseline), size, paint));
        }
        let text = clusters[0].text.start..clusters[clusters.len() - 1].text.end;
        let mut glyphs = Vec::with_capacity(clusters.len());
        for (cluster, slot) in clusters.iter().zip(slots) {
            let spelled = (cluster.text.start - text.start) as u32..(cluster.text.end - text.start) as u32;
            glyphs.extend(self.shaped.glyphs[cluster.glyphs.clone()].iter().map(|glyph| Glyph {
                id: glyph.id,
                x: (slot.x + glyph.x * size) as f32,
                y: (baseline + glyph.y * size) as f32,
                text: spelled.clone(),
            }));
        }
        let upright = if span.upright { turn(-90.0) } else { Affine::IDENTITY };
        let form =
            upright * Affine::new([typeface.stretch, 0.0, if typeface.slant { -SLANT } else { 0.0 }, 1.0, 0.0, 0.0]);
        let outline = ink.outline.as_ref().map(|(stroke, paint)| {
            let placed = |glyph: &Glyph| {
                Some(
                    Affine::translate((f64::from(glyph.x), f64::from(glyph.y)))
                        * form
                        * face.outline(glyph.id, size as f32)?,
                )
            };
            Item::Stroke {
                path: glyphs.iter().filter_map(placed).flatten().collect(),
                stroke: stroke.clone(),
                paint: paint.clone(),
            }
        });
        if let Some(paint) = &ink.paint {
            let origins = glyphs
                .iter()
                .map(|glyph| Rect::from_origin_size((glyph.x, glyph.y), (0.0, 0.0)))
                .reduce(|a, b| a.union(b));
            let reach = (form * Affine::scale(size)).transform_rect_bbox(face.ink);
            items.extend(origins.map(|origins| {
                Item::Glyphs(Glyphs {
                    font: face.data.clone(),
                    size: size as f32,
                    variations: face.variations.clone(),
                    glyph_transform: (form != Affine::IDENTITY).then_some(form),
                    embolden: if typeface.embolden { (size * EMBOLDEN) as f32 } else { 0.0 },
                    glyphs,
                    text: self.shaped.text[text].into(),
                    paint: paint.clone(),
                    bounds: origins + (reach - Rect::ZERO),
                })
            }));
            let area = self.area(stretch);
            let measures = &span.asked.face;
            let underline_paint = look.underline_color.map_or_else(|| paint.clone(), Paint::Solid);
            for (kind, (offset, thickness), paint) in
                [(look.underline, measures.underline, &underline_paint), (look.strike, measures.strike, paint)]
            {
                items.extend(rule(kind, area.x0..area.x1, baseline + offset * size, thickness * size, paint));
            }
        }
        items.extend(outline);
    }
}

/// An underline or a strike. Dashes and waves are in step with the slide, so that pieces join.
fn rule(kind: TextLine, along: Range<f64>, y: f64, thickness: f64, paint: &Paint) -> Option<Item> {
    let mut path = BezPath::new();
    let mut level = |y: f64| {
        path.move_to((along.start, y));
        path.line_to((along.end, y));
    };
    let mut stroke = Stroke::new(thickness).with_caps(Cap::Butt);
    let is_countable = (along.end - along.start) / thickness < 20_000.0;
    match kind {
        TextLine::None => return None,
        TextLine::Heavy => {
            level(y);
            stroke.width *= 2.0;
        }
        TextLine::Double => {
            [-0.7, 0.7].into_iter().for_each(|offset| level(y + offset * thickness));
            stroke.width *= 0.65;
        }
        TextLine::Dotted | TextLine::Dashed if is_countable => {
            level(y);
            let dashes =
                if kind == TextLine::Dotted { [1.0, 1.0] } else { [4.0, 2.0] }.map(|length| length * thickness);
            stroke = stroke.with_dashes(along.start.rem_euclid(dashes[0] + dashes[1]), dashes);
        }
        TextLine::Wavy if is_countable => {
            let steps = ((along.end - along.start) / thickness * 2.0).ceil().max(1.0);
            let point = |step: u32| {
                let x = along.start + (along.end - along.start) * f64::from(step) / steps;
                Point::new(x, y + 0.7 * thickness * libm::sin(x / thickness * 1.2))
            };
            path.move_to(point(0));
            (1..=steps as u32).for_each(|step| path.line_to(point(step)));
            stroke.width *= 0.7;
        }
        _ => level(y),
    }
    Some(Item::Stroke { path, stroke, paint: paint.clone() })
}
