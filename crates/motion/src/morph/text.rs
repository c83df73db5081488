//! Text that morphs: paragraphs, words and letters glide to their twins, or ride with their shapes as they fade.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use kinedeck_layout::{Letter, StagedShape};
use kinedeck_model::resolve::Frame;
use kinedeck_model::transition::MorphUnit;
use kinedeck_picture::kurbo::{Affine, Point, Rect, Size};
use kinedeck_picture::{Glyphs, Item, Layer, Picture};

use super::pairing::{Pair, flattened};
use super::{Part, Ranked, Side, carried, crossfaded, faded, mix, mix_angle, nearer, presence};

/// A paragraph, a word or a letter, as one slide shows it.
#[derive(Clone)]
struct Sprite {
    text: String,
    picture: Arc<Picture>,
    /// That of its paragraph, with its index.
    layer: (usize, Layer),
    /// The centre and turn of its shape's text, on its own slide and then on the other.
    seats: [Frame; 2],
    center: Point,
    /// Its font's, in points.
    size: f64,
    /// Equal for those that differ only in place and size.
    look: Vec<(u32, [u8; 4])>,
}

/// One or both of the sprites; never neither.
pub struct Glide([Option<Sprite>; 2]);

/// A paragraph that shows.
struct Passage {
    shape: Arc<StagedShape>,
    index: usize,
    text: String,
    /// The number of its shape's pair.
    pair: Option<usize>,
    layer: (usize, Layer),
    seats: [Frame; 2],
}

fn first_glyphs(picture: &Picture) -> Option<&Glyphs> {
    picture.items().iter().find_map(|item| match item {
        Item::Glyphs(glyphs) => Some(glyphs),
        Item::Layer(layer) => first_glyphs(&layer.picture),
        _ => None,
    })
}

/// From coordinates about a shape's centre to the slide's.
fn seat(frame: &Frame) -> Affine {
    Frame { size: Size::ZERO, shear: 0.0, ..*frame }.transform()
}

impl Passage {
    fn letters(&self) -> &[Letter] {
        self.shape.paragraphs[self.index].letters()
    }

    /// `letters` are not empty.
    fn sprite(&self, letters: &[Letter]) -> Sprite {
        let glyph = |letter: &Letter| {
            first_glyphs(&letter.picture).and_then(|run| run.glyphs.first()).map_or(0, |glyph| glyph.id)
        };
        let picture = match letters {
            all if all.len() == self.letters().len() => self.layer.1.picture.clone(),
            [letter] => letter.picture.clone(),
            word => Picture::new(word.iter().map(|letter| Item::Layer(Layer::new(letter.picture.clone()))).collect()),
        };
        Sprite {
            text: letters.iter().map(|letter| letter.text.as_str()).collect(),
            center: letters.iter().map(|letter| letter.bounds).reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO).center(),
            size: first_glyphs(&picture).map_or(1.0, |run| f64::from(run.size).max(0.01)),
            look: letters.iter().map(|letter| (glyph(letter), letter.color.to_rgba8().to_u8_array())).collect(),
            picture,
            layer: self.layer.clone(),
            seats: self.seats,
        }
    }

    fn sprites(&self, unit: MorphUnit) -> Vec<Sprite> {
        let together =
            |a: &Letter, b: &Letter| unit == MorphUnit::Object || unit == MorphUnit::Word && a.word == b.word;
        self.letters().chunk_by(together).map(|letters| self.sprite(letters)).collect()
    }

    /// Its lines break at the same places as `other`'s, so that one is the other, scaled.
    fn flows_like(&self, other: &Self) -> bool {
        let places = |passage: &Self| {
            let (whole, unseat) = (passage.sprite(passage.letters()), seat(&passage.seats[0]).inverse());
            let place = |letter: &Letter| {
                (unseat * letter.bounds.center() - unseat * passage.letters()[0].bounds.center()) / whole.size
            };
            passage.letters().iter().map(place).collect::<Vec<_>>()
        };
        let (own, others) = (places(self), places(other));
        own.len() == others.len() && own.iter().zip(others).all(|(own, other)| (*own - other).length() < 0.05)
    }
}

fn passages(side: usize, pairs: &[Pair], sides: &mut [Side; 2]) -> Vec<Passage> {
    let numbers: BTreeMap<_, _> =
        pairs.iter().enumerate().map(|(number, pair)| (Arc::as_ptr(&pair[side]), number)).collect();
    let mut passages = Vec::new();
    for shape in flattened(&sides[side].stage.shapes) {
        let pair = numbers.get(&Arc::as_ptr(&shape)).copied();
        let seats =
            [&shape, pair.map_or(&shape, |number| &pairs[number][1 - side])].map(|shape| shape.frame().unmirrored());
        for (index, paragraph) in
            shape.paragraphs.iter().enumerate().filter(|(_, paragraph)| !paragraph.letters().is_empty())
        {
            let text: String = paragraph.letters().iter().map(|letter| letter.text.as_str()).collect();
            let layer = sides[side].take(&paragraph.picture);
            passages.extend(layer.map(|layer| Passage { shape: shape.clone(), index, text, pair, layer, seats }));
        }
    }
    passages
}

/// Takes out, in reading order, those of the two sides that have the same key.
fn twins<T, Key: Ord>(sides: &mut [Vec<T>; 2], key: impl Fn(&T) -> Option<Key>) -> Vec<[T; 2]> {
    let [old, new] = std::mem::take(sides);
    let mut old: Vec<Option<T>> = old.into_iter().map(Some).collect();
    let mut waiting: BTreeMap<Key, VecDeque<usize>> = BTreeMap::new();
    for (index, key) in old.iter().flatten().enumerate().filter_map(|(index, one)| Some((index, key(one)?))) {
        waiting.entry(key).or_default().push_back(index);
    }
    let mut found = Vec::new();
    for one in new {
        match key(&one).and_then(|key| old[waiting.get_mut(&key)?.pop_front()?].take()) {
            Some(twin) => found.push([twin, one]),
            None => sides[1].push(one),
        }
    }
    sides[0].extend(old.into_iter().flatten());
    found
}

pub fn parts(unit: MorphUnit, pairs: &[Pair], sides: &mut [Side; 2]) -> Vec<Ranked> {
    let mut passages = [0, 1].map(|side| passages(side, pairs, sides));
    let mut matched = Vec::new();
    for [old, new] in twins(&mut passages, |passage| Some((passage.pair?, passage.text.clone()))) {
        let unit = if old.flows_like(&new) { MorphUnit::Object } else { MorphUnit::Word };
        matched.extend(
            old.sprites(unit).into_iter().map(Some).zip(new.sprites(unit).into_iter().map(Some)).map(<[_; 2]>::from),
        );
    }
    let pieces =
        |passage: &Passage| passage.sprites(unit).into_iter().map(|sprite| (passage.pair, sprite)).collect::<Vec<_>>();
    let mut sprites = passages.map(|passages| passages.iter().flat_map(pieces).collect::<Vec<_>>());
    if unit != MorphUnit::Object {
        let mut found = twins(&mut sprites, |(pair, sprite)| Some(((*pair)?, sprite.text.clone())));
        found.extend(twins(&mut sprites, |(_, sprite)| Some(sprite.text.clone())));
        matched.extend(found.into_iter().map(|twins| twins.map(|(_, sprite)| Some(sprite))));
    }
    let [leaving, arriving] = sprites;
    matched.extend(leaving.into_iter().map(|(_, sprite)| [Some(sprite), None]));
    matched.extend(arriving.into_iter().map(|(_, sprite)| [None, Some(sprite)]));
    let part = |sprites: [Option<Sprite>; 2]| {
        (
            sprites.each_ref().map(|sprite| sprite.as_ref().map(|sprite| sprite.layer.0)),
            Part::Text(Box::new(Glide(sprites))),
        )
    };
    matched.into_iter().map(part).collect()
}

impl Sprite {
    fn anchor(&self) -> Point {
        seat(&self.seats[0]).inverse() * self.center
    }

    /// Moves it `t` of the way to `anchor` and `size` on `other`, the seat that it ends on.
    fn transform(&self, other: &Frame, anchor: Point, size: f64, t: f64) -> Affine {
        let (own, start) = (&self.seats[0], self.anchor());
        if (own.center, own.rotation, start, self.size) == (other.center, other.rotation, anchor, size) {
            return Affine::IDENTITY;
        }
        let now = Frame {
            center: own.center.lerp(other.center, t),
            rotation: mix_angle(own.rotation, other.rotation, t),
            ..*own
        };
        let within = Affine::translate(start.lerp(anchor, t).to_vec2()) * Affine::scale(mix(1.0, size / self.size, t));
        seat(&now) * within * Affine::translate(-start.to_vec2()) * seat(own).inverse()
    }

    /// With no twin, it stays in its place on its shape as that moves `t` of the way to the other slide.
    fn riding(&self, t: f64) -> Layer {
        let transform = self.transform(&self.seats[1], self.anchor(), self.size, t);
        faded(carried([&self.layer.1; 2], self.picture.clone(), transform, t), presence(1.0 - t))
    }
}

impl Glide {
    pub fn layers(&self, t: f64) -> Vec<Layer> {
        let [Some(old), Some(new)] = &self.0 else {
            return self
                .0
                .iter()
                .zip([t, 1.0 - t])
                .filter_map(|(sprite, away)| Some(sprite.as_ref()?.riding(away)))
                .collect();
        };
        let layer = |side: usize| {
            let (own, twin, away) = [(old, new, t), (new, old, 1.0 - t)][side];
            let transform = own.transform(&twin.seats[0], twin.anchor(), twin.size, away);
            carried([&old.layer.1, &new.layer.1], own.picture.clone(), transform, t)
        };
        if old.look == new.look { vec![layer(nearer(t))] } else { crossfaded([layer(0), layer(1)], t).into() }
    }
}
