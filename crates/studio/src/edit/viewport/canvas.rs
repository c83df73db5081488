//! The picture of the slide. Only what the panel shows is drawn, at the screen's own pixels, so any zoom is sharp.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Pos2, Rect, Shadow, pos2};
use kinedeck_picture::kurbo::{self, Affine, Size};
use kinedeck_picture::{Color, Frame, Item, Layer, Paint, Picture, Sheet};

use super::camera::View;
use crate::edit::Screen;

const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
/// Points. The desk reaches this far around the slide.
const DESK: f64 = 1e5;
/// Pixels. A transition is drawn whole, so at a high zoom it is stretched instead.
const LONGEST_TRANSITION_SIDE: f32 = 2560.0;

#[derive(Default)]
pub struct Canvas {
    screen: Screen,
    transition: Screen,
    /// The desk with a white slide on it, and what it was made for.
    desk: Option<((Size, Color32), Arc<Picture>)>,
}

impl Canvas {
    /// `extras` lie over the slide's own layers.
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        slide: Size,
        frame: &Frame,
        extras: Vec<Layer>,
        desk: Color32,
    ) {
        let pixels_per_point = painter.pixels_per_point();
        let area = view.area_on_screen(slide.to_rect()).round_to_pixels(pixels_per_point);
        let pixels = |size: egui::Vec2| [size.x, size.y].map(|side| side.round() as u32);
        if let Frame::Sheet(sheet) = frame {
            let corner = view.on_slide(view.panel.min);
            // White in a pixel that the background only partly covers would show as a hairline.
            let density = view.scale * f64::from(pixels_per_point);
            let paper = (slide * density + Size::new(0.01, 0.01)).floor() / density;
            let shift = Affine::translate(-corner.to_vec2());
            let layers = [Layer::new(self.desk(paper, desk))].into_iter().chain(sheet.layers.iter().cloned());
            let layers = layers.chain(extras).map(|layer| Layer { transform: shift * layer.transform, ..layer });
            let size = Size::new(view.panel.width().into(), view.panel.height().into()) / view.scale;
            let window = Frame::Sheet(Arc::new(Sheet { size, layers: layers.collect() }));
            let texture = self.screen.draw(painter.ctx(), &window, pixels(view.panel.size() * pixels_per_point));
            painter.image(texture, view.panel, WHOLE_TEXTURE, Color32::WHITE);
        } else {
            let size = area.size() * pixels_per_point.min(LONGEST_TRANSITION_SIDE / area.size().max_elem());
            painter.rect_filled(view.panel, 0, desk);
            painter.image(
                self.transition.draw(painter.ctx(), frame, pixels(size)),
                area,
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        }
        // Shapes show faintly where they leave the slide.
        let shadow = Shadow { offset: [0, 3], blur: 18, spread: 0, color: Color32::from_black_alpha(60) };
        for margin in margins(view.panel, area).into_iter().filter(Rect::is_positive) {
            let painter = painter.with_clip_rect(margin);
            painter.rect_filled(margin.expand(1.0), 0, desk.gamma_multiply(0.6));
            painter.add(shadow.as_shape(area, 0));
        }
    }

    fn desk(&mut self, slide: Size, color: Color32) -> Arc<Picture> {
        self.desk.take_if(|(made_for, _)| *made_for != (slide, color));
        let fill = |area: kurbo::Rect, color| Item::fill(&area, Paint::Solid(color));
        let make = || {
            let desk = fill(slide.to_rect().inflate(DESK, DESK), Color::from_rgb8(color.r(), color.g(), color.b()));
            ((slide, color), Picture::new(vec![desk, fill(slide.to_rect(), Color::WHITE)]))
        };
        self.desk.get_or_insert_with(make).1.clone()
    }
}

/// The parts of `panel` above, below and beside `area`.
fn margins(panel: Rect, area: Rect) -> [Rect; 4] {
    let level = Rect::from_x_y_ranges(panel.x_range(), area.y_range());
    let parts = [
        panel.with_max_y(area.top()),
        panel.with_min_y(area.bottom()),
        level.with_max_x(area.left()),
        level.with_min_x(area.right()),
    ];
    parts.map(|part| part.intersect(panel))
}
