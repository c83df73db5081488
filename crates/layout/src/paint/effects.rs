//! Shadows, glow, soft edges and reflections.

use std::sync::Arc;

use kinedeck_model::{Effects, Emu, Reflection, Shadow};
use kinedeck_picture::kurbo::{Affine, Point, Rect};
use kinedeck_picture::{Color, Filter, Item, Layer, Paint, Picture, peniko};

use super::faded;
use crate::context::Context;
use crate::frame::onto;

/// PowerPoint's largest radius for any effect is less than this, in points.
const MOST_RADIUS: f64 = 200.0;

/// `items` with their effects. `extent` is the shape's upright box on the slide.
pub fn apply(effects: &Effects, items: Vec<Item>, extent: Rect, context: Context) -> Vec<Item> {
    let mut body = Picture::new(items);
    let filtered = |picture: &Arc<Picture>, filter| Layer { filter: Some(filter), ..Layer::new(picture.clone()) };
    if let Some(inner) = &effects.inner_shadow {
        let offset = (inner.offset.0.points(), inner.offset.1.points());
        let filter = Filter::InnerShadow { color: context.color(&inner.color), sigma: sigma(inner.blur), offset };
        body = Picture::new(vec![Item::Layer(filtered(&body, filter))]);
    }
    if let Some(radius) = effects.soft_edge.map(radius).filter(|radius| *radius > 0.0) {
        body = Picture::new(vec![Item::Layer(filtered(&body, Filter::SoftEdge { radius }))]);
    }
    let mut items = Vec::new();
    items.extend(effects.reflection.map(|reflection| reflect(&body, reflection, extent)));
    items.extend(effects.shadow.as_ref().map(|shadow| CastShadow::new(shadow, extent, context).under(&body)));
    if let Some((reach, color)) = effects.glow.as_ref().filter(|(reach, _)| reach.0 > 0) {
        let (color, reach) = (context.color(color), radius(*reach));
        items.push(Item::Layer(filtered(&body, Filter::Silhouette { color, sigma: reach / 4.5, spread: reach / 2.0 })));
    }
    items.push(Item::Layer(Layer::new(body)));
    items
}

fn radius(length: Emu) -> f64 {
    length.points().clamp(0.0, MOST_RADIUS)
}

/// A blur's radius is about three standard deviations.
fn sigma(blur: Emu) -> f64 {
    radius(blur) / 3.0
}

/// An outer shadow, ready to put under any picture.
#[derive(Clone, Copy, PartialEq)]
pub struct CastShadow {
    pub color: Color,
    pub sigma: f64,
    pub transform: Affine,
}

impl CastShadow {
    pub fn new(shadow: &Shadow, extent: Rect, context: Context) -> Self {
        let anchor = (onto(extent) * Point::from(shadow.anchor)).to_vec2();
        let transform = Affine::translate((shadow.offset.0.points(), shadow.offset.1.points()))
            * Affine::translate(anchor)
            * Affine::scale_non_uniform(shadow.scale.0, shadow.scale.1)
            * Affine::translate(-anchor);
        Self { color: context.color(&shadow.color), sigma: sigma(shadow.blur), transform }
    }

    pub fn under(&self, picture: &Arc<Picture>) -> Item {
        // A hard shadow of plain colours needs no filter, and stays vector in a PDF.
        let opaque = self.color.with_alpha(1.0);
        let hard = (self.sigma == 0.0).then(|| picture.items().iter().map(|item| recolored(item, opaque)).collect());
        Item::Layer(match hard.flatten() {
            Some(items) => Layer::placed(Picture::new(faded(items, self.color.components[3])), self.transform),
            None => Layer {
                filter: Some(Filter::Silhouette { color: self.color, sigma: self.sigma, spread: 0.0 }),
                ..Layer::placed(picture.clone(), self.transform)
            },
        })
    }
}

fn recolored(item: &Item, color: Color) -> Option<Item> {
    let mut item = item.clone();
    let paint = match &mut item {
        Item::Fill { paint, .. } | Item::Stroke { paint, .. } => paint,
        Item::Glyphs(glyphs) => &mut glyphs.paint,
        Item::Layer(_) => return None,
    };
    let Paint::Solid(own) = paint else { return None };
    *own = color.with_alpha(own.components[3]);
    Some(item)
}

fn reflect(body: &Arc<Picture>, reflection: Reflection, extent: Rect) -> Item {
    let faded_out = extent.y1 - (extent.height() * reflection.length).max(0.01);
    let opacities = [reflection.start_opacity, reflection.end_opacity];
    let stops = opacities.map(|opacity| Color::BLACK.with_alpha((opacity as f32).clamp(0.0, 1.0)));
    let gradient = Arc::new(peniko::Gradient::new_linear((0.0, extent.y1), (0.0, faded_out)).with_stops(stops));
    let shown = Rect { y0: faded_out, ..body.bounds().unwrap_or(extent) };
    let mask = Picture::new(vec![Item::fill(&shown, Paint::Gradient { gradient, transform: Affine::IDENTITY })]);
    let mirror = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * extent.y1 + reflection.gap.points()]);
    Item::Layer(Layer { mask: Some(mask), ..Layer::placed(body.clone(), mirror) })
}
