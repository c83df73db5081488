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

/// [`Effects`] with their colours settled.
pub struct Finish {
    /// Applied to the body in turn.
    filters: Vec<Filter>,
    reflection: Option<Reflection>,
    shadow: Option<CastShadow>,
    glow: Option<Filter>,
}

impl Finish {
    /// `extent` is the shape's upright box on the slide.
    pub fn new(effects: &Effects, extent: Rect, context: Context) -> Self {
        let inner_shadow = effects.inner_shadow.as_ref().map(|inner| {
            // Its direction is where it lies in the shape, so what casts it is moved the other way.
            let offset = (-inner.offset.0.points(), -inner.offset.1.points());
            Filter::InnerShadow { color: context.color(&inner.color), sigma: sigma(inner.blur), offset }
        });
        let soft_edge =
            effects.soft_edge.map(radius).filter(|radius| *radius > 0.0).map(|radius| Filter::SoftEdge { radius });
        let glow = effects.glow.as_ref().filter(|(reach, _)| reach.0 > 0).map(|(reach, color)| Filter::Silhouette {
            color: context.color(color),
            sigma: radius(*reach) / 4.5,
            spread: radius(*reach) / 2.0,
        });
        let shadow = effects.shadow.as_ref().map(|shadow| CastShadow::new(shadow, extent, context));
        Self {
            filters: inner_shadow.into_iter().chain(soft_edge).collect(),
            reflection: effects.reflection,
            shadow,
            glow,
        }
    }

    /// What lies behind `items`, and last the items themselves as one. A reflection hangs from `extent`.
    pub fn apply(&self, items: Vec<Item>, extent: Rect) -> Vec<Item> {
        let filtered = |picture, filter| Item::Layer(Layer { filter: Some(filter), ..Layer::new(picture) });
        let body =
            self.filters.iter().fold(Picture::new(items), |body, filter| Picture::new(vec![filtered(body, *filter)]));
        let mut items = Vec::from_iter(self.reflection.map(|reflection| reflect(&body, reflection, extent)));
        items.extend(self.shadow.map(|shadow| shadow.under(&body)));
        items.extend(self.glow.map(|glow| filtered(body.clone(), glow)));
        items.push(Item::Layer(Layer::new(body)));
        items
    }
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
            * Affine::skew(shadow.skew.0, shadow.skew.1)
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
