//! Forms from what is drawn, so that bodies match the picture by construction.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_picture::kurbo::{self, Affine, BezPath, Shape, Stroke, StrokeOpts};
use kinedeck_picture::peniko::{Extend, Fill};
use kinedeck_picture::{Filter, Item, Layer, Paint, Picture};

use super::region::Region;
use super::{Form, Piece, alpha, glyph, is_in_reach};

/// Ink that is fainter than this holds nothing.
const FAINTEST: f32 = 0.02;
/// Points. A hairline is given this width, to have something to collide with.
const THINNEST_LINE: f64 = 0.75;
/// Points by which a piece may stray from its outline.
const TOLERANCE: f64 = 0.2;
/// A drawing with more corners than this, such as a map, is one convex piece.
const MOST_CORNERS: usize = 20_000;

/// Finds the forms of layers, and remembers the form of each picture. Its clones remember together.
#[derive(Clone, Debug, Default)]
pub struct Tracer(Arc<Mutex<Traced>>);

#[derive(Debug, Default)]
struct Traced {
    /// By the picture's address, which holding the picture keeps its own.
    known: BTreeMap<usize, (Arc<Picture>, Form)>,
    /// How many pictures were still in use when `known` was last swept.
    in_use: usize,
}

impl Tracer {
    /// The ink of `layers`, after `transform`. Their own clips and masks, which are wipes under way, are ignored.
    pub fn form(&self, layers: &[Layer], transform: Affine) -> Form {
        let (mut form, mut traced) = (Form::default(), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for layer in layers.iter().filter(|layer| Self::is_solid(layer)) {
            form.add(traced.picture_form(&layer.picture).transformed(transform * layer.transform));
        }
        form
    }

    /// Whether it is more than a shadow, a glow or a trace.
    pub fn is_solid(layer: &Layer) -> bool {
        layer.opacity > FAINTEST && !matches!(layer.filter, Some(Filter::Silhouette { .. }))
    }
}

impl Traced {
    fn picture_form(&mut self, picture: &Arc<Picture>) -> &Form {
        if self.known.len() > 2 * self.in_use + 256 {
            self.known.retain(|_, (picture, _)| Arc::strong_count(picture) > 1);
            self.in_use = self.known.len();
        }
        let trace = || (picture.clone(), Ink::of(picture).into_form());
        &self.known.entry(Arc::as_ptr(picture).addr()).or_insert_with(trace).1
    }
}

/// Letters are kept apart from the rest, since they seldom overlap and are many.
#[derive(Default)]
struct Ink {
    region: Region,
    letters: Vec<Piece>,
}

impl Ink {
    fn of(picture: &Picture) -> Self {
        let mut ink = Self::default();
        for item in picture.items() {
            match item {
                Item::Fill { path, rule, paint } if shows(paint) => ink.region.add(painted(path, *rule, paint)),
                Item::Stroke { path, stroke, paint } if shows(paint) => ink.region.add(stroked(path, stroke)),
                Item::Glyphs(run) if shows(&run.paint) => ink.letters.extend(glyph::pieces(run)),
                // A masked layer within a shape is its reflection.
                Item::Layer(layer) if Tracer::is_solid(layer) && layer.mask.is_none() => ink.add_layer(layer),
                _ => {}
            }
        }
        ink
    }

    fn add_layer(&mut self, layer: &Layer) {
        let Self { mut region, mut letters } = Self::of(&layer.picture);
        if let Some(clip) = &layer.clip {
            region = bounded(region).within(&Region::filled(&clip.path, clip.rule));
            letters.retain(|piece| clip.path.contains(piece.bounds().center()));
        }
        self.region.add(region.transformed(layer.transform));
        self.letters.extend(letters.iter().filter_map(|piece| piece.transformed(layer.transform)));
    }

    fn into_form(self) -> Form {
        let mut form = Form { pieces: bounded(self.region).pieces(TOLERANCE) };
        form.add(Form { pieces: self.letters });
        form
    }
}

fn bounded(region: Region) -> Region {
    if region.corner_count() <= MOST_CORNERS {
        return region;
    }
    Region::filled(&Form { pieces: region.hull().into_iter().collect() }.path(), Fill::NonZero)
}

fn shows(paint: &Paint) -> bool {
    match paint {
        Paint::Solid(color) => color.components[3] > FAINTEST,
        Paint::Gradient { gradient, .. } => gradient.stops.iter().any(|stop| stop.color.components[3] > FAINTEST),
        Paint::Image { .. } => true,
    }
}

fn painted(path: &BezPath, rule: Fill, paint: &Paint) -> Region {
    let area = Region::filled(path, rule);
    match paint {
        Paint::Image { image, transform, extend: Extend::Pad } if let Some(opaque) = alpha::opaque_part(image) => {
            opaque.transformed(*transform).within(&area)
        }
        _ => area,
    }
}

/// A dashed line is as solid as a whole one.
fn stroked(path: &BezPath, stroke: &Stroke) -> Region {
    if !is_in_reach(path.control_box().inflate(stroke.width, stroke.width)) {
        return Region::default();
    }
    let solid = Stroke { width: stroke.width.max(THINNEST_LINE), dash_pattern: Default::default(), ..stroke.clone() };
    Region::filled(&kurbo::stroke(path, &solid, &StrokeOpts::default(), 0.02), Fill::NonZero)
}
