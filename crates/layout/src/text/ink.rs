//! Clusters in their places become glyphs, rules, highlights and effects.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{TextLine, TextShadow};
use kinedeck_picture::kurbo::{Affine, BezPath, Cap, Point, Rect, Stroke};
use kinedeck_picture::{Color, Glyph, Glyphs, Item, Paint, Picture};

use super::lines::Slot;
use super::shaping::ShapedText;
use super::spacing::Measure;
use super::spans::Span;
use crate::context::Context;
use crate::frame::{Frame, turn};
use crate::paint::color::is_dark;
use crate::paint::effects::{CastShadow, Finish};
use crate::paint::{fill, line};

/// The lean of a false italic, as x for each unit of y.
const SLANT: f64 = 0.21;
/// The stroke of a false bold, in ems.
const EMBOLDEN: f64 = 0.03;

pub struct SetText {
    pub shaped: Arc<ShapedText>,
    /// One for each cluster.
    pub slots: Vec<Slot>,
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
    finish: Option<Finish>,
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
        Self {
            size,
            paint: fill::paint(&look.fill, &frame, context),
            outline,
            shadow,
            finish: look.effects.as_ref().map(|own| Finish::new(own, block, context)),
        }
    }
}

impl SetText {
    pub fn new(shaped: &Arc<ShapedText>, slots: Vec<Slot>, measure: &Measure, block: Rect, context: Context) -> Self {
        let inks = shaped.spans.iter().map(|span| Ink::new(span, measure, block, context)).collect();
        Self { shaped: shaped.clone(), slots, inks }
    }

    pub fn span(&self, cluster: usize) -> &Span {
        &self.shaped.spans[self.shaped.clusters[cluster].span]
    }

    pub fn area(&self, clusters: Range<usize>) -> Rect {
        self.slots[clusters].iter().map(Slot::area).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// The parts of `clusters` that share a span and a line, without spaces that trail.
    pub fn stretches(&self, clusters: Range<usize>) -> impl Iterator<Item = Range<usize>> {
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

    pub fn draw(&self, clusters: Range<usize>) -> Vec<Item> {
        let (mut behind, mut front) = (Vec::new(), Vec::new());
        let mut shadows: Vec<(CastShadow, Vec<Item>)> = Vec::new();
        for stretch in self.stretches(clusters) {
            let (span, ink) = (self.span(stretch.start), &self.inks[self.shaped.clusters[stretch.start].span]);
            if let Some(color) = span.look.highlight {
                behind.push(Item::fill(&self.area(stretch.clone()), Paint::Solid(color)));
            }
            let first = front.len();
            self.draw_stretch(stretch.clone(), span, ink, &mut front);
            match (ink.shadow, shadows.last_mut()) {
                (Some(shadow), Some((last, items))) if shadow == *last => items.extend_from_slice(&front[first..]),
                (Some(shadow), _) => shadows.push((shadow, front[first..].to_vec())),
                (None, _) => {}
            }
            if let Some(finish) = &ink.finish {
                // A reflection starts at the baseline.
                let area = Rect { y1: self.slots[stretch.start].baseline, ..self.area(stretch) };
                let mut finished = finish.apply(front.split_off(first), area);
                front.extend(finished.pop());
                behind.extend(finished);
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
            return items.extend(crate::math::items(formula, Point::new(slots[0].x, baseline), size, paint));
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
        let form = upright * Affine::new([span.stretch, 0.0, if typeface.slant { -SLANT } else { 0.0 }, 1.0, 0.0, 0.0]);
        let origin = |glyph: &Glyph| Rect::from_origin_size((glyph.x, glyph.y), (0.0, 0.0));
        let origins = glyphs.iter().map(origin).reduce(|a, b| a.union(b)).unwrap_or_default();
        let run = Glyphs {
            font: face.data.clone(),
            size: size as f32,
            variations: face.variations.clone(),
            glyph_transform: (form != Affine::IDENTITY).then_some(form),
            embolden: if typeface.embolden { (size * EMBOLDEN) as f32 } else { 0.0 },
            glyphs,
            text: self.shaped.text[text].into(),
            paint: ink.paint.clone().unwrap_or(Paint::Solid(Color::TRANSPARENT)),
            bounds: origins + ((form * Affine::scale(size)).transform_rect_bbox(face.ink) - Rect::ZERO),
        };
        let outline = ink.outline.clone().map(|(stroke, paint)| Item::Stroke {
            path: run.outlines().flatten().collect(),
            stroke,
            paint,
        });
        items.push(Item::Glyphs(run));
        if let Some(paint) = &ink.paint {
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
