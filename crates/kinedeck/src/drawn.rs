//! Parts of a slide as PNG files, for a format that cannot draw them itself.

use std::sync::Arc;

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::{Bounds, Deck, Emu, Fill, Media, Page, Shape, Slide, SlideCell};
use kinedeck_picture::kurbo::{Affine, Rect, Size};
use kinedeck_picture::{Item, Layer, Picture, Sheet};

/// What `layers` show within `area`, at `scale` pixels to the point.
pub fn layers(layers: Vec<Layer>, area: Rect, scale: f64) -> Option<Arc<Media>> {
    let [width, height] = [area.width(), area.height()].map(|side| (side * scale).round().max(1.0));
    let to_pixels = Affine::scale_non_uniform(width / area.width(), height / area.height());
    let picture = Picture::new(layers.into_iter().map(Item::Layer).collect());
    let layers = vec![Layer::placed(picture, to_pixels * Affine::translate(-area.origin().to_vec2()))];
    let pixels = kinedeck_render::rasterize(
        &Sheet { size: Size::new(width, height), layers },
        width as u32,
        height as u32,
        false,
    );
    let bytes = kinedeck_export::stills::encode_clear_png(pixels).ok()?;
    Some(Arc::new(Media { name: "picture.png".into(), bytes: bytes.into() }))
}

/// A box of this size in points, filled in the colours of `page`.
pub fn fill(fill: Fill, size: Size, scale: f64, page: &Page, deck: &Deck, fonts: &Arc<Fonts>) -> Option<Arc<Media>> {
    let [width, height] = [size.width, size.height].map(|side| Emu::from_points(side.round().max(1.0)));
    let mut shape = Shape::default();
    (shape.placement.bounds, shape.style.fill) = (Bounds { width, height, ..Bounds::default() }, Some(fill));
    let theme = page.chain().find_map(|page| page.theme.clone());
    let color_map = page.chain().find_map(|page| page.color_map);
    let slide =
        Slide { page: Page { shapes: vec![shape.into()], theme, color_map, ..Page::default() }, ..Slide::default() };
    let alone = Deck { slides: vec![SlideCell::loaded(slide)], width, height, ..deck.clone() };
    let sheet = Stage::new(&alone, 0, fonts).sheet();
    layers(sheet.layers[1..].to_vec(), sheet.size.to_rect(), scale)
}
