//! Morph: what two slides share moves from its old place to its new one, and the rest fades.
//!
//! It works on the two sheets as they stand, so what an effect has hidden stays hidden, and it starts and ends on them.

mod body;
mod outline;
mod pairing;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::transition::MorphUnit;
use kinedeck_picture::kurbo::Affine;
use kinedeck_picture::{Frame, Layer, Picture, Sheet};

use self::body::Body;
use self::text::Glide;
use crate::compose::BACKDROP_LAYERS;

/// One side of a morph.
pub struct Side {
    stage: Arc<Stage>,
    sheet: Arc<Sheet>,
    /// The layers that have no part yet: the index of each, by the address of its picture.
    free: BTreeMap<usize, usize>,
}

impl Side {
    pub fn new(stage: Arc<Stage>, sheet: Arc<Sheet>) -> Self {
        let layers = sheet.layers.iter().enumerate().skip(BACKDROP_LAYERS);
        let free = layers.map(|(index, layer)| (Arc::as_ptr(&layer.picture).addr(), index)).collect();
        Self { stage, sheet, free }
    }

    /// Without those that effects have hidden.
    fn shown_shapes(&self) -> Vec<Arc<StagedShape>> {
        let shows = |shape: &&Arc<StagedShape>| {
            let mut layers = Vec::new();
            shape.push_layers(&mut layers);
            layers.is_empty() || layers.iter().any(|layer| self.free.contains_key(&Arc::as_ptr(&layer.picture).addr()))
        };
        self.stage.shapes.iter().filter(shows).cloned().collect()
    }

    /// The layer that shows `picture`, with its index.
    fn take(&mut self, picture: &Arc<Picture>) -> Option<(usize, Layer)> {
        let index = self.free.remove(&Arc::as_ptr(picture).addr())?;
        Some((index, self.sheet.layers[index].clone()))
    }
}

enum Part {
    Body(Box<Body>),
    Text(Box<Glide>),
    Leaving(Layer),
    Arriving(Layer),
}

/// A part, with the index of its layer on each sheet that it is on.
type Ranked = ([Option<usize>; 2], Part);

pub struct Morph {
    sides: [Side; 2],
    parts: Vec<Part>,
    /// Indices into `parts`, back to front, for each half of the transition.
    orders: [Vec<usize>; 2],
}

impl Morph {
    pub fn new(unit: MorphUnit, mut sides: [Side; 2]) -> Self {
        let pairs = pairing::pairs(&sides[0].shown_shapes(), &sides[1].shown_shapes());
        let mut parts = text::parts(unit, &pairs, &mut sides);
        parts.extend(pairs.iter().filter_map(|pair| Body::part(pair, &mut sides)));
        let [old, new] = &sides;
        parts.extend(
            old.free.values().map(|&index| ([Some(index), None], Part::Leaving(old.sheet.layers[index].clone()))),
        );
        parts.extend(
            new.free.values().map(|&index| ([None, Some(index)], Part::Arriving(new.sheet.layers[index].clone()))),
        );
        let orders = [0, 1].map(|side| order(&parts, side));
        Self { sides, parts: parts.into_iter().map(|(_, part)| part).collect(), orders }
    }

    pub fn frame(&self, progress: f64) -> Frame {
        let [old, new] = &self.sides;
        if progress.is_nan() || progress <= 0.0 || progress >= 1.0 {
            return Frame::Sheet(if progress >= 1.0 { new.sheet.clone() } else { old.sheet.clone() });
        }
        let t = progress * progress * (3.0 - 2.0 * progress);
        let mut layers = self.backdrop(t);
        for part in self.orders[nearer(t)].iter().map(|&index| &self.parts[index]) {
            match part {
                Part::Body(body) => layers.extend(body.layers([&old.stage, &new.stage], t)),
                Part::Text(glide) => layers.extend(glide.layers(t)),
                Part::Leaving(layer) => layers.push(faded(layer.clone(), presence(1.0 - t))),
                Part::Arriving(layer) => layers.push(faded(layer.clone(), presence(t))),
            }
        }
        layers.retain(|layer| layer.opacity > 0.0);
        Frame::Sheet(Arc::new(Sheet { size: new.sheet.size, layers }))
    }

    fn backdrop(&self, t: f64) -> Vec<Layer> {
        let [old, new] = self.sides.each_ref().map(|side| &side.stage.slide.page);
        let layer = |side: usize, index: usize| self.sides[side].sheet.layers[index].clone();
        let parents = [old, new].map(|page| page.parent.as_ref().map(|parent| (parent.origin, &parent.name)));
        let same_master = parents[0] == parents[1]
            && old.hides_parent_shapes == new.hides_parent_shapes
            && old.color_map == new.color_map;
        let mut layers = match same_master && old.background == new.background {
            true => vec![layer(nearer(t), 0)],
            false => vec![layer(0, 0), faded(layer(1, 0), t)],
        };
        if same_master {
            layers.push(layer(nearer(t), 1))
        } else {
            layers.extend(crossfaded([layer(0, 1), layer(1, 1)], t))
        }
        layers
    }
}

/// Parts go as on one sheet. One that the sheet lacks goes over the part that it covers on the other.
fn order(parts: &[Ranked], side: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| parts[index].0[1 - side]);
    let (mut keys, mut under) = (vec![(0, false); parts.len()], 0);
    for &index in &order {
        let ranks = parts[index].0;
        under = ranks[1 - side].and(ranks[side]).unwrap_or(under);
        keys[index] = ranks[side].map_or((under, true), |rank| (rank, false));
    }
    order.sort_by_key(|&index| keys[index]);
    order
}

/// The side that the moment `t` is closer to.
fn nearer(t: f64) -> usize {
    usize::from(t >= 0.5)
}

/// The opacity of something that has no partner, when the morph is `t` of the way to its side.
fn presence(t: f64) -> f64 {
    ((t - 0.3) / 0.7).max(0.0)
}

fn faded(layer: Layer, opacity: f64) -> Layer {
    Layer { opacity: layer.opacity * opacity as f32, ..layer }
}

/// Where both are opaque, little shows through at any moment.
fn crossfaded([old, new]: [Layer; 2], t: f64) -> [Layer; 2] {
    [faded(old, (3.0 - 3.0 * t).min(1.0)), faded(new, t)]
}

fn mix(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

/// The shorter way round, in degrees.
fn mix_angle(from: f64, to: f64, t: f64) -> f64 {
    from + ((to - from + 180.0).rem_euclid(360.0) - 180.0) * t
}

/// `picture` under `transform`, with what effects have done to the two layers blended on top.
fn carried(layers: [&Layer; 2], picture: Arc<Picture>, transform: Affine, t: f64) -> Layer {
    let [from, to] = layers.map(|layer| layer.transform.as_coeffs());
    let effects = Affine::new(std::array::from_fn(|index| mix(from[index], to[index], t)));
    let opacity = mix(layers[0].opacity.into(), layers[1].opacity.into(), t) as f32;
    Layer { opacity, ..Layer::placed(picture, effects * transform) }
}
