//! What only the presenter sees: the slide, the next step, the notes, the clock and the timer.

use std::sync::Arc;

use kinedeck::Ticks;
use kinedeck::model::Align;
use kinedeck_picture::kurbo::{Affine, Rect, Shape, Size, Vec2};
use kinedeck_picture::peniko::Fill;
use kinedeck_picture::{Color, Item, Layer, Picture, Sheet};

use super::keys::HELP;
use crate::label::{ACCENT, DIM, Labels, PALE, PANEL, Type, fitted, onto};

pub const CONSOLE_SIZE: Size = Size::new(1280.0, 760.0);

const CURRENT: Rect = Rect::new(20.0, 80.0, 820.0, 530.0);
const NEXT: Rect = Rect::new(840.0, 80.0, 1260.0, 330.0);
const NOTES: Rect = Rect::new(20.0, 546.0, 1260.0, 744.0);
const TIMES: Rect = Rect::new(840.0, 360.0, 1260.0, 530.0);

pub struct Console<'a> {
    pub current: &'a Sheet,
    /// A [`crate::label::miniature`]; `None` until it is ready.
    pub next: Option<Arc<Picture>>,
    pub is_last: bool,
    pub status: String,
    pub notes: String,
    /// In points; held to what there is to scroll.
    pub scroll: &'a mut f64,
    pub elapsed: Ticks,
    pub clock: &'a str,
}

/// Where a slide of this size lies on the console.
pub fn current_slide_area(slide: Size) -> Rect {
    fitted(slide, CURRENT).round()
}

impl Console<'_> {
    pub fn layers(mut self, labels: &mut Labels) -> Vec<Layer> {
        let (slide, whole) = (self.current.size, CONSOLE_SIZE.to_rect());
        let area = current_slide_area(slide);
        // The slide keeps its layers, so that only what moves is repainted. Black borders hide what lies off it.
        let mut layers = vec![labels.fill(area, Color::WHITE)];
        layers.extend(
            self.current
                .layers
                .iter()
                .map(|layer| Layer { transform: onto(slide, area) * layer.transform, ..layer.clone() }),
        );
        let borders = [
            Rect { x1: area.x0, ..whole },
            Rect { x0: area.x1, ..whole },
            Rect { y1: area.y0, ..whole },
            Rect { y0: area.y1, ..whole },
        ];
        layers.extend(borders.map(|border| labels.fill(border, Color::BLACK)));

        let heading = |area: Rect| Rect { y0: 26.0, y1: area.y0, ..area };
        layers.push(labels.text(&self.status, heading(CURRENT), Type::new(28.0, PALE)));
        layers.push(labels.text(
            if self.is_last { "Next: the end" } else { "Next" },
            heading(NEXT),
            Type::new(28.0, DIM),
        ));
        layers.push(labels.fill(fitted(slide, NEXT), PANEL));
        layers.extend(self.next.take().map(|next| Layer::placed(next, onto(slide, fitted(slide, NEXT)))));

        let seconds = self.elapsed.seconds() as u64;
        let timer = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        layers.push(labels.text(&timer, TIMES, Type::new(80.0, ACCENT).aligned(Align::Center)));
        layers.push(labels.text(
            self.clock,
            Rect { y0: TIMES.y0 + 104.0, ..TIMES },
            Type::new(36.0, DIM).aligned(Align::Center),
        ));
        layers.extend([labels.fill(NOTES.to_rounded_rect(8.0), PANEL), self.notes(labels)]);
        layers
    }

    /// Long notes are set smaller, and then scroll.
    fn notes(&mut self, labels: &mut Labels) -> Layer {
        let area = NOTES.inset(-8.0);
        let overflow = |text: &Layer| text.bounds().map_or(0.0, |bounds| (bounds.y1 - area.y1).max(0.0));
        let mut text = labels.text(&self.notes, area, Type::new(26.0, PALE));
        if overflow(&text) == 0.0 {
            return text;
        }
        text = labels.text(&self.notes, area, Type::new(20.0, PALE));
        *self.scroll = self.scroll.clamp(0.0, overflow(&text));
        let moved = Layer { transform: Affine::translate((0.0, -*self.scroll)), ..text };
        Layer::new(Picture::new(vec![Item::Layer(moved)])).clipped(area.to_path(0.0), Fill::NonZero)
    }
}

/// The list of keys, over a view of this size.
pub fn help(view: Size, labels: &mut Labels) -> Vec<Layer> {
    let panel = fitted(Size::new(16.0, 9.0), view.to_rect().inset(-0.06 * view.min_side()));
    let line = panel.height() / (HELP.len() + 2) as f64;
    let mut layers = vec![labels.fill(panel.to_rounded_rect(line / 3.0), PANEL.with_alpha(0.96))];
    for ((keys, action), row) in HELP.into_iter().zip(1u8..) {
        let (top, middle) = (panel.y0 + f64::from(row) * line, panel.x0 + 0.58 * panel.width());
        let look = Type::new(0.55 * line, ACCENT).aligned(Align::End);
        layers.push(labels.text(keys, Rect::new(panel.x0, top, middle - line / 4.0, top + line), look));
        layers.push(labels.text(
            action,
            Rect::new(middle + line / 4.0, top, panel.x1, top + line),
            Type::new(0.55 * line, PALE),
        ));
    }
    layers
}

/// A short message at the foot of a view of this size.
pub fn notice(text: &str, view: Size, labels: &mut Labels) -> [Layer; 2] {
    let unit = view.height / 100.0;
    let area = Rect::from_center_size((view.width / 2.0, 91.0 * unit), (0.7 * view.width, 7.0 * unit));
    [
        labels.fill(area.to_rounded_rect(unit), PANEL),
        labels.text(text, area + Vec2::new(0.0, unit), Type::new(3.2 * unit, PALE).aligned(Align::Center)),
    ]
}
