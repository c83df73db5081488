//! What is saved only as parameters: the physics settings of slides and shapes, and a transition's shader.

use std::sync::Arc;

use kinedeck_model::physics::{Joint, ShapePhysics, SlidePhysics};
use kinedeck_model::transition::Effect;
use kinedeck_model::{Shape, ShapeId, Slide, all_shapes, change_shapes};
use serde::{Deserialize, Serialize};

use crate::extension::{Extension, Tag, Tags};

const PHYSICS: &str = "physics";
const SHADER: &str = "shader";

#[derive(Serialize, Deserialize)]
struct Shader {
    file: Arc<str>,
    source: Arc<str>,
    /// The name of the ordinary transition that stands in for it.
    fallback: String,
}

fn has_settings(shape: &Shape) -> bool {
    shape.physics != ShapePhysics::default()
}

pub fn has_any(slide: &Slide) -> bool {
    slide.physics != SlidePhysics::default()
        || slide.transition.as_ref().is_some_and(|transition| matches!(transition.effect, Effect::Shader { .. }))
        || all_shapes(&slide.page.shapes).any(|shape| has_settings(shape))
}

pub fn bake(slide: &mut Slide, extension: &mut Extension, tags: &mut Tags) {
    let physics = std::mem::take(&mut slide.physics);
    if physics != SlidePhysics::default() {
        extension.add(PHYSICS, &renamed(physics, |shape| Some(ShapeId(tags.tag(shape).into()))));
    }
    change_shapes(&mut slide.page.shapes, &has_settings, &mut |shape| {
        let physics = std::mem::take(&mut shape.physics);
        Extension::of_shape(shape, |extension| extension.add(PHYSICS, &physics));
    });
    if let Some(transition) = &mut slide.transition
        && let Effect::Shader { file, source, fallback } = transition.effect.clone()
    {
        extension.add(SHADER, &Shader { file, source, fallback: kinedeck_transitions::name_of(&fallback) });
        transition.effect = *fallback;
    }
}

pub fn fold(slide: &mut Slide, extension: &mut Extension, tags: &Tags) {
    let Slide { page, warnings, transition, .. } = slide;
    if let Some(physics) = extension.take(PHYSICS, warnings) {
        slide.physics = renamed(physics, |tag| tags.shape(Tag::try_from(tag.0).ok()?));
    }
    change_shapes(&mut page.shapes, &|shape| shape.extension.is_some(), &mut |shape| {
        let mut physics = None;
        Extension::of_shape(shape, |extension| physics = extension.take(PHYSICS, warnings));
        shape.physics = physics.unwrap_or_default();
    });
    if let Some(Shader { file, source, fallback }) = extension.take(SHADER, warnings)
        && let Some(transition) =
            transition.as_mut().filter(|found| kinedeck_transitions::name_of(&found.effect) == fallback)
    {
        transition.effect = Effect::Shader { file, source, fallback: Box::new(transition.effect.clone()) };
    }
}

/// With other names for the shapes of its joints. A joint goes when one of its shapes has none.
fn renamed(physics: SlidePhysics, mut name: impl FnMut(ShapeId) -> Option<ShapeId>) -> SlidePhysics {
    let joints = physics.joints.iter().filter_map(|joint| {
        let other = joint.other.map_or(Some(None), |other| name(other).map(Some))?;
        Some(Joint { shape: name(joint.shape)?, other, ..*joint })
    });
    SlidePhysics { joints: joints.collect(), ..physics }
}
