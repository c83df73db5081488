//! What the audience and the presenter see.

use std::sync::Arc;

use kinedeck::Ticks;
use kinedeck::model::Paragraph;
use kinedeck::motion::Position;
use kinedeck_picture::{Frame, Layer, Sheet};

use super::preview::Preview;
use super::{Show, Tool, View};
use crate::play::console::{self, CONSOLE_SIZE, Console};

impl Show {
    /// Such as `Slide 3 of 20, step 2`.
    pub fn status(&mut self, now: Ticks) -> String {
        let (place, count) = (self.position(now), self.player.deck().slides.len());
        match place.clicks {
            _ if place.ended => "End of the show".into(),
            0 => format!("Slide {} of {count}", place.slide + 1),
            clicks => format!("Slide {} of {count}, step {clicks}", place.slide + 1),
        }
    }

    /// The audience's frame, and the presenter's if `clock` is given. Both come from one moment of the player.
    pub fn views(&mut self, now: Ticks, clock: Option<&str>) -> (Frame, Option<Frame>) {
        let (place, size) = (self.position(now), self.size(View::Audience));
        let frame;
        (frame, self.media_still_until) = self.media.frame(&mut self.player, now - self.began);
        let mut slide = match &frame {
            Frame::Sheet(sheet) => Sheet::clone(sheet),
            // The slide that is coming: its backdrop, if that is apart, and the rest.
            Frame::Scene(scene) => Sheet {
                size,
                layers: scene.sheets.iter().skip(1).step_by(2).rev().flat_map(|sheet| sheet.layers.clone()).collect(),
            },
        };
        let laser = self.on_slide().filter(|_| self.tool == Some(Tool::Laser));
        slide.layers.extend(self.ink.layers(if place.ended { usize::MAX } else { place.slide }, laser));
        let presenter = clock.map(|clock| {
            let mut layers = self.console(now, &slide, clock);
            layers.extend(self.overlay(View::Presenter, place));
            Frame::Sheet(Arc::new(Sheet { size: CONSOLE_SIZE, layers }))
        });
        self.next.take_if(|_| clock.is_none());
        let overlay = self.overlay(View::Audience, place);
        match (self.blank, &frame) {
            (None, Frame::Scene(_)) if overlay.is_empty() => return (frame, presenter),
            (Some(color), _) => slide.layers = vec![self.labels.fill(size.to_rect(), color)],
            _ => {}
        }
        slide.layers.extend(overlay);
        (Frame::Sheet(Arc::new(slide)), presenter)
    }

    fn console(&mut self, now: Ticks, current: &Sheet, clock: &str) -> Vec<Layer> {
        let place = self.position(now);
        let step = (place.slide, if place.ended { usize::MAX } else { place.clicks });
        self.next.take_if(|next| next.step != step);
        let limits = self.player.deck().limits;
        let next = self
            .next
            .get_or_insert_with(|| Preview::start(step, &limits, self.player.upcoming_later(now - self.began)));
        let (next, is_last) = (next.picture(), next.is_end());
        let status = self.status(now) + if self.blank.is_some() { " (the screen is blank)" } else { "" };
        let notes = self.player.deck().slides[place.slide]
            .get()
            .notes
            .iter()
            .map(Paragraph::plain_text)
            .collect::<Vec<_>>()
            .join("\n");
        Console {
            current,
            next,
            is_last,
            status,
            notes,
            scroll: &mut self.scroll,
            elapsed: now - self.timer_began,
            clock,
        }
        .layers(&mut self.labels)
    }

    fn overlay(&mut self, view: View, place: Position) -> Vec<Layer> {
        let (size, mut layers) = (self.size(view), Vec::new());
        if view != self.private {
            return layers;
        }
        if let Some(overview) = &mut self.overview {
            layers = overview.layers(size, self.player.deck(), &self.fonts, &mut self.labels);
        } else if place.ended {
            layers.extend(console::notice("End of the show. Click to leave.", size, &mut self.labels));
        }
        if self.shows_help {
            layers.extend(console::help(size, &mut self.labels));
        }
        if let Some(number) = self.typed {
            layers.extend(console::notice(&format!("Go to slide {number}"), size, &mut self.labels));
        }
        layers
    }
}
