//! Text and boxes for a window's own use, set by the engine that sets slides.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck::Fonts;
use kinedeck::model::resolve::{Frame, color};
use kinedeck::model::{Align, Deck, Emu, Font, Paragraph, Run, RunStyle, Shape, Slide, SlideCell, TextSize};
use kinedeck_layout::Stage;
use kinedeck_picture::kurbo::{self, Affine, Rect};
use kinedeck_picture::peniko::Fill;
use kinedeck_picture::{Color, Item, Layer, Paint, Picture, Sheet};

/// Pictures that are kept, so that what has not changed is not painted again.
const MOST_KEPT: usize = 256;

pub const PALE: Color = Color::from_rgb8(236, 238, 242);
pub const DIM: Color = Color::from_rgb8(150, 156, 168);
pub const PANEL: Color = Color::from_rgb8(28, 30, 36);
pub const ACCENT: Color = Color::from_rgb8(255, 184, 48);

#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub size: f64,
    pub color: Color,
    pub align: Align,
}

impl Type {
    pub const fn new(size: f64, color: Color) -> Self {
        Self { size, color, align: Align::Start }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

pub struct Labels {
    stage: Stage,
    kept: BTreeMap<String, Arc<Picture>>,
}

impl Labels {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        let side = Emu::from_points(1000.0);
        let deck =
            Deck { width: side, height: side, slides: vec![SlideCell::loaded(Slide::default())], ..Deck::default() };
        Self { stage: Stage::new(&deck, 0, fonts), kept: BTreeMap::new() }
    }

    fn keep(&mut self, key: String, make: impl FnOnce(&Stage) -> Vec<Item>) -> Layer {
        if self.kept.len() > MOST_KEPT {
            self.kept.clear();
        }
        Layer::new(self.kept.entry(key).or_insert_with(|| Picture::new(make(&self.stage))).clone())
    }

    /// Wraps within the width of `area`, from its top.
    pub fn text(&mut self, text: &str, area: Rect, look: Type) -> Layer {
        self.keep(format!("{area:?}{look:?}{text}"), |stage| {
            let mut style = RunStyle { fill: Some(color::solid(look.color)), ..RunStyle::default() };
            for face in [&mut style.latin, &mut style.east_asian, &mut style.complex] {
                (face.size, face.font) = (Some(TextSize::Points(look.size)), Some(Font::Family("Carlito".into())));
            }
            let mut shape = Shape { placement: Frame::upright(area).placement(), ..Shape::default() };
            (shape.style.paragraph.align, shape.style.paragraph.run) = (Some(look.align), style);
            let line = |line: &str| Paragraph {
                runs: vec![Run { text: line.into(), ..Run::default() }],
                ..Paragraph::default()
            };
            shape.text = text.lines().map(line).collect();
            let mut layers = Vec::new();
            stage.lay_out(&Arc::new(shape)).push_layers(&mut layers);
            layers.into_iter().map(Item::Layer).collect()
        })
    }

    pub fn fill(&mut self, shape: impl kurbo::Shape + std::fmt::Debug, color: Color) -> Layer {
        self.keep(format!("{shape:?}{color:?}"), |_| vec![Item::fill(&shape, Paint::Solid(color))])
    }
}

/// The largest box of this shape in the middle of `area`.
pub fn fitted(size: kurbo::Size, area: Rect) -> Rect {
    Rect::from_center_size(area.center(), size * (area.width() / size.width).min(area.height() / size.height))
}

/// From a sheet of `size` onto `area`.
pub fn onto(size: kurbo::Size, area: Rect) -> Affine {
    Affine::translate(area.origin().to_vec2())
        * Affine::scale_non_uniform(area.width() / size.width, area.height() / size.height)
}

/// A whole sheet as one picture, to be placed with [`onto`].
pub fn miniature(sheet: &Sheet) -> Arc<Picture> {
    let paper = Item::fill(&sheet.size.to_rect(), Paint::Solid(Color::WHITE));
    let whole = Picture::new([paper].into_iter().chain(sheet.layers.iter().cloned().map(Item::Layer)).collect());
    Picture::new(vec![Item::Layer(
        Layer::new(whole).clipped(kurbo::Shape::to_path(&sheet.size.to_rect(), 0.0), Fill::NonZero),
    )])
}
