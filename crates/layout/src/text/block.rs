//! Fits text to its box: insets, autofit, anchors and rotation.

use std::sync::OnceLock;

use kinedeck_model::{Action, Anchor, Autofit, Style, TextFlow, Warning};
use kinedeck_picture::kurbo::{Affine, BezPath, Insets, Point, Rect, Shape, Size, Vec2};

use super::draw::{Placing, SetParagraph};
use super::paragraph::ShapedParagraph;
use super::spacing::Measure;
use super::stack::Stack;
use super::warp::Warp;
use super::{Text, impress};
use crate::StagedParagraph;
use crate::context::Context;
use crate::frame::Frame;
use crate::paint::solid::{Body, Camera};
use crate::style::TextBox;

/// Text that passes its box by less than this, in points, is not said to overflow.
const TOLERANCE: f64 = 1.0;

/// The text of a shape or a cell, shaped.
pub struct Block<'a> {
    pub(super) text_box: TextBox<'a>,
    pub(super) paragraphs: Vec<ShapedParagraph>,
    pub(super) measure: Measure,
    style: &'a Style,
}

pub struct PlacedText {
    pub paragraphs: Vec<StagedParagraph>,
    pub links: Vec<(Rect, Action)>,
    pub overflows: bool,
    pub font_scale: f64,
    /// The area that the text needs, if its shape grows to hold it.
    pub grown: Option<Frame>,
}

impl<'a> Block<'a> {
    pub fn new(text: &Text<'a>, context: Context) -> Self {
        let rules = context.setting.rules;
        let mut text_box = TextBox::resolve(text.style, rules);
        text_box.wrap &= !matches!(text_box.autofit, Autofit::Grow { width: true, .. } | Autofit::Stretch);
        let within = |value: f64, least: f64, most: f64| value.max(least).min(most);
        let (font_scale, spacing_reduction) = match text_box.autofit {
            Autofit::Shrunk { font_scale, spacing_reduction } => {
                (within(font_scale, 0.01, 1.0), within(spacing_reduction, 0.0, 0.9))
            }
            _ => (1.0, 0.0),
        };
        let measure = Measure {
            rules,
            font_independent: text_box.font_independent_spacing,
            font_scale,
            spacing_reduction,
            em_ascent: context.setting.old_mac_text,
            adds_paragraph_spaces: context.setting.adds_paragraph_spaces,
        };
        let paragraphs = ShapedParagraph::all(text, text_box.flow, context);

        Self { text_box, paragraphs, measure, style: text.style }
    }

    /// The height, with insets, that a cell of this width needs.
    pub fn height_at(&self, width: f64) -> f64 {
        let insets = self.text_box.insets;
        if self.text_box.flow != TextFlow::Horizontal {
            return insets.y_value();
        }
        let room = Size::new(width - insets.x_value(), f64::INFINITY);
        Stack::new(&self.paragraphs, &self.text_box, room, self.measure).size.height + insets.y_value()
    }

    /// The room for the lines within the geometry's text area, and the degrees by which their flow turns it.
    pub(super) fn room(&self, area: &Frame) -> (Frame, f64) {
        let text_box = &self.text_box;
        let mut outer = area.unmirrored();
        if text_box.upright {
            outer = outer.turned_within(-outer.rotation);
        }
        outer = outer.turned_within(text_box.rotation);
        let flow_turn = match text_box.flow {
            TextFlow::Horizontal => 0.0,
            TextFlow::Up => -90.0,
            TextFlow::Down | TextFlow::EastAsianVertical | TextFlow::Stacked => 90.0,
        };
        (outer.part(inset(outer.own_box(), text_box.insets)).turned_within(flow_turn), flow_turn)
    }

    /// `area` is the geometry's text area.
    pub fn place(&self, area: &Frame, context: Context) -> PlacedText {
        self.place_in_view(area, None, context)
    }

    /// As [`Self::place`], on a shape that is seen through `camera`.
    pub fn place_in_view(&self, area: &Frame, camera: Option<Camera>, context: Context) -> PlacedText {
        let (text_box, (frame, flow_turn)) = (&self.text_box, self.room(area));
        let stack = self.fit(frame.size);
        let (widening, stack) = self.with_saved_breaks(frame.size, &stack).unwrap_or((1.0, stack));
        let room = Size::new(frame.size.width * widening, frame.size.height);

        let spare = room - stack.size;
        let mut shares = Vec2::new(share(text_box.horizontal_anchor), share(text_box.vertical_anchor));
        let mut is_tight = text_box.horizontal_anchor != Anchor::Full && text_box.columns == 1;
        // Impress fits such a shape to its text whenever it opens the deck, be that larger or smaller.
        let is_snug = context.is_impress() && text_box.autofit == Autofit::GrownWhenSaved && text_box.warp.is_none();
        if is_snug && !is_tight && !text_box.wrap {
            (is_tight, shares.x) = (true, 0.5);
        } else if context.is_impress() && !is_tight && !text_box.wrap && spare.width < 0.0 {
            (is_tight, shares.x) = (true, impress::overhang(&self.paragraphs));
        }
        let mut origin = Point::new(if is_tight { spare.width * shares.x } else { 0.0 }, spare.height * shares.y);
        let mut width = if is_tight { stack.size.width } else { stack.column_width };
        let mut to_slide = frame.transform() * Affine::scale_non_uniform(1.0 / widening, 1.0);
        if text_box.autofit == Autofit::Stretch && stack.size.area() > 0.0 {
            to_slide *= Affine::scale_non_uniform(room.width / stack.size.width, room.height / stack.size.height);
            (origin, width) = (Point::ZERO, stack.size.width);
        }

        let placing = Placing { origin, width, column_step: stack.column_width + text_box.column_gap, to_slide };
        let mut links = Vec::new();
        let staged = |source: SetParagraph| {
            source.push_links(&mut links);
            let (picture, bounds, color) = (source.picture(), source.bounds(), source.color);
            StagedParagraph { picture, bounds, color, source, letters: OnceLock::new() }
        };
        let mut set = SetParagraph::all(&self.paragraphs, &stack, &placing, context);
        self.bend(&mut set, &frame, camera, context);
        let paragraphs = set.into_iter().map(staged).collect();

        let has_text = self.paragraphs.iter().any(|paragraph| !paragraph.text.text.is_empty());
        let (grows_wider, grows_taller) = match text_box.autofit {
            Autofit::Grow { width, height } => (width, height),
            _ => (is_snug && !text_box.wrap, is_snug),
        };
        let least = if is_snug { f64::NEG_INFINITY } else { 0.0 };
        let lack = |spare: f64, grows: bool| if grows && has_text { (-spare).max(least) } else { 0.0 };
        let (wider, taller) = (lack(spare.width, grows_wider), lack(spare.height, grows_taller));
        let growth =
            Insets::new(wider * shares.x, taller * shares.y, wider * (1.0 - shares.x), taller * (1.0 - shares.y));
        let grown = ((wider, taller) != (0.0, 0.0)).then(|| {
            let inner = frame.part(frame.own_box() + growth).turned_within(-flow_turn);
            inner.part(inner.own_box() + text_box.insets)
        });
        let excess =
            (stack.size.width - stack.column_width - wider).max(-spare.height - taller - text_box.insets.y_value());
        let overflows =
            has_text && text_box.autofit != Autofit::Stretch && text_box.warp.is_none() && excess > TOLERANCE;
        PlacedText { paragraphs, links, overflows, font_scale: stack.measure.font_scale, grown }
    }

    /// Gives the paragraphs their warp and their third dimension.
    fn bend(&self, paragraphs: &mut [SetParagraph], frame: &Frame, camera: Option<Camera>, context: Context) {
        let solids = self.style.chain().filter_map(|style| style.text_box.solid.as_deref());
        let body = Body::new(solids, frame.center, camera, context);
        let warp = self.text_box.warp.and_then(|(name, handles)| {
            let lettering: BezPath = paragraphs.iter().flat_map(SetParagraph::lettering).collect();
            let warp = Warp::new(name, handles, frame, (frame.transform().inverse() * lettering).bounding_box());
            if warp.is_none() {
                context.warn(Warning::approximated("text-warp", format!("the text warp {name:?} is unknown")));
            }
            warp
        });
        let count = paragraphs.len();
        for (index, paragraph) in paragraphs.iter_mut().enumerate() {
            let row = if index == 0 { -1.0 } else { f64::from(index + 1 == count && count > 2) };
            (paragraph.warp, paragraph.body) = (warp.clone().map(|warp| (warp, row)), body.clone());
        }
    }

    pub(super) fn fit(&self, room: Size) -> Stack {
        let stack = |paragraphs: &[ShapedParagraph], font_scale| {
            Stack::new(paragraphs, &self.text_box, room, Measure { font_scale, ..self.measure })
        };
        let whole = stack(&self.paragraphs, self.measure.font_scale);
        if self.text_box.autofit != Autofit::Shrink || whole.size.height <= room.height {
            return whole;
        }
        stack(&self.paragraphs, impress::shrunk_scale(&self.paragraphs, room.height, stack))
    }
}

/// How much of the room that text leaves lies before it.
pub(super) fn share(anchor: Anchor) -> f64 {
    match anchor {
        Anchor::Start | Anchor::Full => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    }
}

/// Insets that cross meet halfway.
fn inset(area: Rect, insets: Insets) -> Rect {
    let side = |from: f64, to: f64| if from <= to { (from, to) } else { ((from + to) / 2.0, (from + to) / 2.0) };
    let ((x0, x1), (y0, y1)) =
        (side(area.x0 + insets.x0, area.x1 - insets.x1), side(area.y0 + insets.y0, area.y1 - insets.y1));
    Rect { x0, y0, x1, y1 }
}
