//! Effects that Impress lacks, as pictures and Fontwork. Whatever can stay a shape with text in it does.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use kinedeck_layout::{Fonts, Stage, StagedShape};
use kinedeck_model::resolve::{Chain, Frame, Palette, Space};
use kinedeck_model::timing::{Attribute, Behavior, Leaf, NodeKind, Part};
use kinedeck_model::{
    Content, Deck, Effects, Fill, Group, PictureFill, Placement, Relief, RunStyle, Shape, ShapeId, Solid, Style,
    TextShadow, View, Warning,
};
use kinedeck_picture::kurbo::{Rect, Shape as _};
use kinedeck_picture::{Filter, Item, Layer, Picture};

use crate::drawn;

/// Pixels to the point, and the most along a side.
const SCALE: f64 = 2.0;
const LONGEST_SIDE: f64 = 2000.0;
/// Mark the ids of the picture that is added to a shape, and of the shape once another has taken its id.
const PICTURE: u64 = 1 << 59;
const ORIGINAL: u64 = 1 << 58;

pub struct StandIns<'a> {
    deck: &'a Deck,
    index: usize,
    fonts: &'a Arc<Fonts>,
    stage: OnceCell<Stage>,
    effects: Vec<&'a Leaf>,
    warnings: RefCell<Vec<Warning>>,
}

fn solid<'s>(solids: impl Iterator<Item = &'s Solid> + Clone) -> (View, Relief) {
    let view = solids.clone().find_map(|solid| solid.view).unwrap_or_default();
    (view, solids.clone().find_map(|solid| solid.relief.clone()).unwrap_or_default())
}

fn body_solid(shape: &Shape) -> (View, Relief) {
    solid(shape.style.chain().filter_map(|style| style.solid.as_deref()))
}

/// Whether it, or its text, shows more than its front.
fn is_turned(shape: &Shape) -> bool {
    let of_text = solid(shape.style.chain().filter_map(|style| style.text_box.solid.as_deref()));
    [Some(body_solid(shape)), has_text(shape).then_some(of_text)].into_iter().flatten().any(|(view, relief)| {
        [view.longitude, view.latitude, view.revolution].iter().any(|degrees| degrees % 360.0 != 0.0)
            || relief.depth.0 > 0 && view.slant != (0.0, 0.0)
    })
}

fn has_text(shape: &Shape) -> bool {
    shape.text.iter().any(|paragraph| !paragraph.runs.is_empty())
        || shape.members().iter().any(|member| has_text(member))
}

fn effects_of(shape: &Shape) -> Effects {
    shape.style.chain().find_map(|style| style.effects.as_deref()).cloned().unwrap_or_default()
}

fn runs(shape: &Shape) -> impl Iterator<Item = Chain<'_, RunStyle>> {
    shape.text.iter().flat_map(|paragraph| {
        let chain = Chain::of_paragraph(paragraph, &shape.style);
        paragraph.runs.iter().filter(|run| !run.text.trim().is_empty()).map(move |run| chain.of_run(&run.style))
    })
}

fn flatten(style: &mut Style) {
    let flat = Some(Arc::new(Solid { view: Some(View::default()), relief: Some(Relief::default()) }));
    (style.solid, style.text_box.solid) = (flat.clone(), flat);
}

/// The reflections in a picture, and with `all` its glows and soft shadows too.
fn backdrop(picture: &Picture, all: bool) -> Vec<Layer> {
    let kept = |item: &Item| match item {
        Item::Layer(layer) if layer.mask.is_some() => Some(layer.clone()),
        Item::Layer(layer @ Layer { filter: Some(Filter::Silhouette { .. }), .. }) => all.then(|| layer.clone()),
        Item::Layer(layer) if layer.filter.is_none() => {
            let inner = backdrop(&layer.picture, all).into_iter().map(Item::Layer);
            Some(Layer { picture: Picture::new(inner.collect()), ..layer.clone() })
        }
        _ => None,
    };
    picture.items().iter().filter_map(kept).collect()
}

fn picture_of(layers: Vec<Layer>, area: Rect) -> Option<Arc<PictureFill>> {
    let scale = (area.area() > 0.0).then(|| SCALE.min(LONGEST_SIDE / area.size().max_side()))?;
    Some(PictureFill::whole(vec![drawn::layers(layers, area, scale)?]).into())
}

impl<'a> StandIns<'a> {
    /// For the slide at `index`, or for its layout or master.
    pub fn new(deck: &'a Deck, index: usize, fonts: &'a Arc<Fonts>) -> Self {
        let (mut effects, mut waiting) = (Vec::new(), Vec::from_iter(deck.slides[index].get().timing.as_deref()));
        while let Some(node) = waiting.pop() {
            waiting.extend(&node.children);
            if let NodeKind::Leaf(leaf) = &node.kind {
                effects.push(&**leaf);
            }
        }
        Self { deck, index, fonts, stage: OnceCell::new(), effects, warnings: RefCell::default() }
    }

    /// Gives a warning for each shape that has changed.
    pub fn add_to(self, shapes: &mut Vec<Arc<Shape>>) -> Vec<Warning> {
        *shapes = self.shapes(shapes, &Space::SLIDE);
        self.warnings.into_inner()
    }

    fn shapes(&self, shapes: &[Arc<Shape>], space: &Space) -> Vec<Arc<Shape>> {
        let replaced = |shape: &Arc<Shape>| {
            // Our own features are found again by their shapes.
            let can_change = !shape.hidden && shape.extension.is_none() && shape.recording.is_none();
            let replaced = can_change.then(|| self.replaced(shape, space)).flatten();
            replaced.map_or(vec![shape.clone()], |shapes| shapes.into_iter().map(Arc::new).collect())
        };
        shapes.iter().flat_map(replaced).collect()
    }

    fn aimed_at(&self, shape: &Shape) -> impl Iterator<Item = &Leaf> {
        self.effects.iter().copied().filter(move |leaf| leaf.target.is_some_and(|target| target.shape == shape.id))
    }

    fn moves_as_one(&self, shape: &Shape) -> bool {
        self.aimed_at(shape).all(|leaf| leaf.target.is_some_and(|target| target.part == Part::Whole))
            && shape.members().iter().all(|member| self.aimed_at(member).next().is_none() && self.moves_as_one(member))
    }

    fn staged(&self, shape: &Shape, space: &Space) -> Arc<StagedShape> {
        let place = |placement: Placement| space.place(&placement).placement();
        let placed = Shape {
            placement: place(shape.placement),
            text_placement: shape.text_placement.map(place),
            ..shape.clone()
        };
        self.stage.get_or_init(|| Stage::new(self.deck, self.index, self.fonts)).lay_out(&Arc::new(placed))
    }

    fn warn(&self, shape: &Shape, code: &'static str, message: &str) {
        self.warnings.borrow_mut().push(Warning::approximated(code, message).on_shape(&shape.name));
    }

    fn picture(&self, layers: Vec<Layer>, space: &Space, id: ShapeId) -> Option<Shape> {
        let area = layers.iter().filter_map(Layer::bounds).reduce(|a, b| a.union(b))?;
        let content = Content::Picture(picture_of(layers, area)?);
        Some(Shape { id, placement: space.unplace(&Frame::upright(area)), content, ..Shape::default() })
    }

    /// `None` if it stays as it is.
    fn replaced(&self, shape: &Shape, space: &Space) -> Option<Vec<Shape>> {
        if shape.placeholder.is_some() && shape.content == Content::Plain && !has_text(shape) {
            return None;
        }
        if is_turned(shape) {
            return self.as_picture(shape, space);
        }
        match &shape.content {
            Content::Group(group) => {
                let inside =
                    group.member_space.map_or(*space, |members| Space::within(&space.place(&shape.placement), members));
                let content = Content::Group(Group { members: self.shapes(&group.members, &inside), ..*group });
                Some(vec![Shape { content, ..shape.clone() }])
            }
            Content::Plain | Content::Picture(_) => {
                let mut own = shape.clone();
                let behind = self.take_backdrop(&mut own, space);
                self.paint_face(&mut own, space);
                self.make_fontwork(&mut own, space);
                let Some(behind) = behind else { return Some(vec![own]) };
                if self.aimed_at(shape).next().is_none() {
                    return Some(vec![behind, own]);
                }
                // Effects move the two together.
                let members = [behind, Shape { id: ShapeId(shape.id.0 | ORIGINAL), name: String::new(), ..own }];
                let content = Content::Group(Group { member_space: None, members: members.map(Arc::new).into() });
                Some(vec![Shape {
                    id: shape.id,
                    name: shape.name.clone(),
                    placement: shape.placement,
                    content,
                    ..Shape::default()
                }])
            }
            _ => None,
        }
    }

    /// A shape that has text is kept too, hidden.
    fn as_picture(&self, shape: &Shape, space: &Space) -> Option<Vec<Shape>> {
        let mut layers = Vec::new();
        self.moves_as_one(shape).then(|| self.staged(shape, space))?.push_layers(&mut layers);
        let Shape { id, name, description, action, .. } = shape.clone();
        let picture = Shape { name, description, action, ..self.picture(layers, space, id)? };
        let mut original = Shape { id: ShapeId(id.0 | ORIGINAL), name: String::new(), hidden: true, ..shape.clone() };
        flatten(&mut original.style);
        self.warn(shape, "three-d-shape", "it is turned in space, and becomes a picture");
        Some(has_text(shape).then_some(original).into_iter().chain([picture]).collect())
    }

    /// A picture of its reflection, and of the glow and the reflection of its letters.
    fn take_backdrop(&self, shape: &mut Shape, space: &Space) -> Option<Shape> {
        let effects = effects_of(shape);
        let is_behind = |effects: &Arc<Effects>| effects.glow.is_some() || effects.reflection.is_some();
        let has_lettering = runs(shape).any(|run| run.get(|run| &run.effects).is_some_and(is_behind));
        let can_be_grouped = self.moves_as_one(shape) && shape.placeholder.is_none();
        if effects.reflection.is_none() && !has_lettering || !can_be_grouped && self.aimed_at(shape).next().is_some() {
            return None;
        }
        let staged = self.staged(shape, space);
        let lettering =
            staged.paragraphs.iter().filter(|_| has_lettering).flat_map(|paragraph| backdrop(&paragraph.picture, true));
        let layers = backdrop(&staged.body, false).into_iter().chain(lettering).collect();
        let picture = self.picture(layers, space, ShapeId(shape.id.0 | PICTURE))?;
        shape.style.effects = Some(Arc::new(Effects { reflection: None, ..effects }));
        for run in shape.text.iter_mut().flat_map(|paragraph| &mut paragraph.runs).filter(|_| has_lettering) {
            (run.style.effects, run.style.shadow) = (Some(Arc::default()), Some(TextShadow::None));
        }
        self.warn(shape, "shape-effect", "its reflection, or the glow of its letters, becomes a picture behind it");
        Some(picture)
    }

    /// Draws a bevel and an inner shadow into the fill.
    fn paint_face(&self, shape: &mut Shape, space: &Space) -> Option<()> {
        let effects = effects_of(shape);
        let recolors = |leaf: &Leaf| {
            matches!(
                leaf.behavior,
                Behavior::Set { attribute: Attribute::FillColor, .. }
                    | Behavior::Animate { attribute: Attribute::FillColor, .. }
            )
        };
        if effects.inner_shadow.is_none() && body_solid(shape).1.bevel.is_none() || self.aimed_at(shape).any(recolors) {
            return None;
        }
        let upright = Frame::upright(space.place(&shape.placement).own_box());
        let mut face = Shape { placement: upright.placement(), text: Vec::new(), ..shape.clone() };
        face.style.effects =
            Some(Arc::new(Effects { inner_shadow: effects.inner_shadow.clone(), ..Effects::default() }));
        face.style.line.fill = Some(Fill::None);
        let staged = self.staged(&face, &Space::SLIDE);
        // A fill spans all of a callout, and not only its box.
        let area = staged.body.bounds().map(|_| staged.outline.bounding_box())?;
        let is_boxed = upright.own_box().inflate(0.5, 0.5).contains_rect(area);
        let picture = picture_of(vec![Layer::new(is_boxed.then(|| staged.body.clone())?)], upright.own_box())?;
        match &mut shape.content {
            Content::Picture(own) => *own = picture,
            _ => shape.style.fill = Some(Fill::Picture(picture)),
        }
        shape.style.effects = Some(Arc::new(Effects { inner_shadow: None, ..effects }));
        flatten(&mut shape.style);
        self.warn(shape, "shape-effect", "its bevel or inner shadow is drawn into its fill");
        Some(())
    }

    /// Only Fontwork can outline letters or shade them. It stretches its line over its box, which is cut to fit.
    fn make_fontwork(&self, shape: &mut Shape, space: &Space) -> Option<()> {
        let palette = Palette::of(&self.deck.slides[self.index].get().page);
        let look = |run: Chain<RunStyle>| {
            let outline =
                run.get(|run| &run.outline).and_then(|line| line.fill.clone()).filter(|fill| *fill != Fill::None);
            (run.get(|run| &run.fill).cloned(), outline, run.face(kinedeck_model::ScriptClass::Latin).size)
        };
        let first = runs(shape).next().map(look)?;
        let is_shaded = match &first.0 {
            Some(Fill::Gradient(own)) => {
                own.stops.windows(2).any(|pair| palette.resolve(&pair[0].1) != palette.resolve(&pair[1].1))
            }
            other => matches!(other, Some(Fill::Picture(_) | Fill::Pattern(_))),
        };
        let is_warped =
            shape.style.chain().find_map(|style| style.text_box.warp.as_ref()).is_some_and(|warp| !warp.is_empty());
        let is_word_art =
            shape.placeholder.is_none() && shape.text.len() == 1 && self.moves_as_one(shape) && !is_warped;
        if !is_word_art || !is_shaded && first.1.is_none() || runs(shape).any(|run| look(run) != first) {
            return None;
        }
        let frame = space.place(&shape.placement).unmirrored();
        let level = Frame::upright(frame.own_box());
        let staged = self.staged(&Shape { placement: level.placement(), ..shape.clone() }, &Space::SLIDE);
        let line = staged
            .paragraphs
            .first()
            .filter(|line| line.bounds.height() < 1.9 * first.2 && staged.body.bounds().is_none())?;
        shape.placement = space.unplace(&frame.part(line.lettering().bounding_box()));
        shape.style.text_box.warp = Some("textPlain".into());
        Some(())
    }
}
