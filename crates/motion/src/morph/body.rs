//! All of a shape but its text, on its way to becoming another.

use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::resolve::{Chain, Frame, Line, color};
use kinedeck_model::{Content, Crop, Emu, Fill, LineStyle, PictureFill, Shape, Sides, Style};
use kinedeck_picture::kurbo::{Affine, Size, Vec2};
use kinedeck_picture::{Color, Layer};

use super::pairing::Pair;
use super::{Part, Ranked, Side, carried, crossfaded, faded, mix, mix_angle, nearer, outline};

pub struct Body {
    shapes: Pair,
    layers: [Layer; 2],
    frames: [Frame; 2],
    way: Way,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// It looks the same on both slides, so one picture serves throughout.
    Slide,
    /// One shape is laid out afresh with blended properties.
    Blend,
    /// Both are, and one fades into the other.
    BlendBoth,
    /// Their pictures are stretched, and one fades into the other.
    Stretch,
}

fn fill(shape: &StagedShape) -> Fill {
    Chain::new(shape.shape.style.chain()).get(|style| &style.fill).cloned().unwrap_or(Fill::None)
}

fn line(shape: &StagedShape) -> Line {
    Line::resolve(shape.shape.style.chain().map(|style| &style.line))
}

fn picture(shape: &StagedShape) -> Option<&PictureFill> {
    if let Content::Picture(picture) = &shape.shape.content { Some(picture) } else { None }
}

fn is_plain(fill: &Fill) -> bool {
    matches!(fill, Fill::None | Fill::Solid(_))
}

fn way(shapes: &Pair, [from, to]: &[Frame; 2]) -> Way {
    let ([old, new], fills, lines) =
        (shapes, shapes.each_ref().map(|shape| fill(shape)), shapes.each_ref().map(|shape| line(shape)));
    let is_figure = |shape: &Arc<StagedShape>| {
        matches!(shape.shape.content, Content::Plain | Content::Picture(_) | Content::Connector { .. })
    };
    if !shapes.iter().all(is_figure) || fills.contains(&Fill::Group) {
        return Way::Stretch;
    }
    let effects = shapes.each_ref().map(|shape| shape.shape.style.chain().find_map(|style| style.effects.as_deref()));
    let pictures = shapes.each_ref().map(|shape| picture(shape).map(|picture| (&picture.sources, &picture.recolor)));
    let blends = |a: &Fill, b: &Fill| a == b || is_plain(a) && is_plain(b);
    let trim = lines.each_ref().map(|line| (&line.dashes, line.compound, &line.start, &line.end));
    if !blends(&fills[0], &fills[1])
        || !blends(&lines[0].fill, &lines[1].fill)
        || trim[0] != trim[1]
        || pictures[0] != pictures[1]
        || effects[0] != effects[1]
    {
        return Way::BlendBoth;
    }
    let same_form = (from.size - to.size).to_vec2().length() < 0.01
        && (from.rotation, from.shear, from.flip) == (to.rotation, to.shear, to.flip);
    let same_paint =
        (old.fill_color, old.line_color, lines[0].width) == (new.fill_color, new.line_color, lines[1].width);
    let same = same_form && same_paint && picture(old) == picture(new) && old.shape.geometry == new.shape.geometry;
    if same && fills[0] != Fill::SlideBackground { Way::Slide } else { Way::Blend }
}

/// No colour is the other one, unseen.
fn mix_color(from: Option<Color>, to: Option<Color>, t: f64) -> Fill {
    let unseen = |color: Color| color.with_alpha(0.0);
    let both = from.or(to.map(unseen)).zip(to.or(from.map(unseen)));
    both.map_or(Fill::None, |(from, to)| color::solid(color::mix(from, to, t as f32)))
}

impl Body {
    pub fn part(shapes: &Pair, sides: &mut [Side; 2]) -> Option<Ranked> {
        let taken = [0, 1].map(|side| sides[side].take(&shapes[side].body));
        let ranks = taken.each_ref().map(|taken| taken.as_ref().map(|(rank, _)| *rank));
        // A body with no ink has no layer, and still tweens. One that an effect has hidden does not.
        let layer = |side: usize| {
            let body = &shapes[side].body;
            taken[side]
                .clone()
                .map(|(_, layer)| layer)
                .or_else(|| body.bounds().is_none().then(|| Layer::new(body.clone())))
        };
        let part = match (layer(0), layer(1)) {
            _ if ranks == [None, None] => return None,
            (Some(old), Some(new)) => {
                let frames = shapes.each_ref().map(|shape| shape.frame());
                Part::Body(Box::new(Self {
                    shapes: shapes.clone(),
                    layers: [old, new],
                    frames,
                    way: way(shapes, &frames),
                }))
            }
            (old, new) => old.map(Part::Leaving).or(new.map(Part::Arriving))?,
        };
        Some((ranks, part))
    }

    pub fn layers(&self, stages: [&Stage; 2], t: f64) -> Vec<Layer> {
        let frame = self.frame(t);
        let carry = |picture, transform| carried(self.layers.each_ref(), picture, transform, t);
        let stretched = |side: usize| {
            let own = &self.frames[side];
            let ratio = |now: f64, own: f64| if own > 0.01 { now / own } else { 1.0 };
            let stretch = Affine::scale_non_uniform(
                ratio(frame.size.width, own.size.width),
                ratio(frame.size.height, own.size.height),
            );
            let moved = match self.way {
                Way::Slide => Affine::translate(frame.center - own.center),
                _ => frame.transform() * stretch * own.transform().inverse(),
            };
            carry(self.shapes[side].body.clone(), moved)
        };
        let blended = |side: usize| {
            carry(stages[side].lay_out(&Arc::new(self.blended(side, &frame, t))).body.clone(), Affine::IDENTITY)
        };
        match self.way {
            Way::Slide => vec![stretched(0)],
            Way::Blend => vec![blended(nearer(t))],
            Way::BlendBoth => crossfaded([blended(0), blended(1)], t).into(),
            Way::Stretch => {
                vec![faded(stretched(0), (2.0 - 2.0 * t).min(1.0)), faded(stretched(1), (2.0 * t).min(1.0))]
            }
        }
    }

    /// A flip is a turn through no width at all.
    fn frame(&self, t: f64) -> Frame {
        let [from, to] = &self.frames;
        let signed = |frame: &Frame| Vec2::new(frame.size.width * frame.flip.x, frame.size.height * frame.flip.y);
        let size = signed(from).lerp(signed(to), t);
        Frame {
            center: from.center.lerp(to.center, t),
            size: Size::new(size.x.abs(), size.y.abs()),
            rotation: mix_angle(from.rotation, to.rotation, t),
            shear: mix(from.shear, to.shear, t),
            flip: Vec2::new(size.x.signum(), size.y.signum()),
        }
    }

    /// One side's shape, with all that can be blended as it is at `t`.
    fn blended(&self, side: usize, frame: &Frame, t: f64) -> Shape {
        let ([old, new], own) = (&self.shapes, &self.shapes[side].shape);
        let lines = [line(old), line(new)];
        let style = Style {
            fill: (is_plain(&fill(old)) && is_plain(&fill(new))).then(|| mix_color(old.fill_color, new.fill_color, t)),
            line: LineStyle {
                fill: lines
                    .iter()
                    .all(|line| is_plain(&line.fill))
                    .then(|| mix_color(old.line_color, new.line_color, t)),
                width: Some(Emu::from_points(mix(lines[0].width, lines[1].width, t))),
                ..LineStyle::default()
            },
            parent: Some(Arc::new(own.style.clone())),
            ..Style::default()
        };
        let content = match (picture(old), picture(new)) {
            (Some(from), Some(to)) if from.sources == to.sources => {
                let (crop, opacity) = (mix_crop(from.crop, to.crop, t), mix(from.opacity, to.opacity, t));
                Content::Picture(Arc::new(PictureFill { crop, opacity, ..[from, to][side].clone() }))
            }
            _ => own.content.clone(),
        };
        let geometry = outline::between(&old.shape.geometry, &new.shape.geometry, frame.size, t);
        Shape {
            placement: frame.placement(),
            geometry: geometry.unwrap_or_else(|| own.geometry.clone()),
            style,
            content,
            ..Shape::default()
        }
    }
}

fn mix_crop(from: Crop, to: Crop, t: f64) -> Crop {
    fn sides<T>(from: Sides<T>, to: Sides<T>, mix: impl Fn(T, T) -> T) -> Sides<T> {
        Sides {
            left: mix(from.left, to.left),
            top: mix(from.top, to.top),
            right: mix(from.right, to.right),
            bottom: mix(from.bottom, to.bottom),
        }
    }
    match (from, to) {
        (Crop::Fractions(from), Crop::Fractions(to)) => Crop::Fractions(sides(from, to, |from, to| mix(from, to, t))),
        (Crop::Lengths(from), Crop::Lengths(to)) => {
            Crop::Lengths(sides(from, to, |from, to| Emu::from_points(mix(from.points(), to.points(), t))))
        }
        _ => [from, to][nearer(t)],
    }
}
